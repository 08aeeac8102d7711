use ladders_analysis::{AnalysisError, Strategy};
use ladders_board::Jump;
use ladders_rules::{RuleSet, Rules, Variant};

use crate::draft::Site;
use crate::kept::Kept;
use crate::looks::Looks;
use crate::random::Random;
use crate::scorer::{Scorer, Stop};
use crate::search::Search;
use crate::target::{Deadline, Target};
use crate::{Difficulty, Figures, GenerateError, budget};

/// By default there is a snake and a ladder for so many cells.
const CELLS_PER_PAIR: u32 = 12;

/// Searches for jumps that give a variant a certain length. Every board that it returns is certain
/// to end, and has no jump out of reach.
///
/// It scores boards on the current rayon pool. One seed gives one board on any number of threads.
/// A [`Watch`](ladders_analysis::Watch) sees the work, and can cancel it.
///
/// ```
/// # use {ladders_board::Board, ladders_generate::*, ladders_rules::Variant};
/// let blank = Variant::new(Board::builder(100).build()?);
/// let generated = Generator::new(&blank).with_snakes(10).with_ladders(9).with_turns(30.0).run()?;
/// assert_eq!(generated.variant().board().jumps().len(), 19);
/// assert!((generated.figures().mean_turns() - 30.0).abs() <= 0.05);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Generator<R: Rules = RuleSet> {
    variant: Variant<R>,
    snakes: Option<u32>,
    ladders: Option<u32>,
    kept: Vec<u32>,
    target: Target,
    difficulty: Option<Difficulty>,
    columns: Option<u32>,
    any_shape: bool,
    seed: u64,
    budget: Option<u64>,
}

/// A variant with new jumps, and what was measured of it.
#[derive(Debug)]
pub struct Generated<R: Rules = RuleSet> {
    variant: Variant<R>,
    figures: Figures,
    boards_scored: u64,
}

impl<R: Rules> Generated<R> {
    /// The size, dice and rules that were given, with the new jumps.
    pub fn variant(&self) -> &Variant<R> {
        &self.variant
    }

    /// The figures that the target was about.
    pub fn figures(&self) -> Figures {
        self.figures
    }

    /// How much of the budget it took.
    pub fn boards_scored(&self) -> u64 {
        self.boards_scored
    }
}

impl<R: Rules> Generator<R> {
    /// Keeps the size, start, dice and rules of `variant`, and replaces its jumps: by default with
    /// a snake and a ladder for every 12 cells. With no target or bound, a board of 30 cells or more
    /// is of medium difficulty. The cells that written rules single out are
    /// [kept](Self::with_kept_cells).
    pub fn new(variant: &Variant<R>) -> Self {
        let target = Target {
            turns: None,
            tolerance: 0.05,
            max_sd: None,
            players: 2,
            deadline: None,
            max_edge: None,
            strategy: Strategy::default(),
        };
        Self {
            variant: variant.clone(),
            snakes: None,
            ladders: None,
            kept: Vec::new(),
            target,
            difficulty: None,
            columns: None,
            any_shape: false,
            seed: 0,
            budget: None,
        }
    }

    /// Sets the number of snakes, with any that are kept.
    pub fn with_snakes(self, snakes: u32) -> Self {
        Self { snakes: Some(snakes), ..self }
    }

    /// Sets the number of ladders, with any that are kept.
    pub fn with_ladders(self, ladders: u32) -> Self {
        Self { ladders: Some(ladders), ..self }
    }

    /// Leaves these cells as they are: a jump that starts on one stays, and no new jump starts or
    /// ends on one. Name the cells on which a policy of your own acts, too.
    pub fn with_kept_cells(self, cells: impl IntoIterator<Item = u32>) -> Self {
        Self { kept: cells.into_iter().collect(), ..self }
    }

    /// Sets how players choose, where the rules offer a choice. The default is best play.
    pub fn with_strategy(mut self, strategy: Strategy) -> Self {
        self.target.strategy = strategy;
        self
    }

    /// Aims at this mean number of turns for one pawn alone, in place of a difficulty.
    pub fn with_turns(mut self, mean: f64) -> Self {
        (self.target.turns, self.difficulty) = (Some(mean), None);
        self
    }

    /// Aims at the mean that `difficulty` stands for, in place of a number of turns.
    pub fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        (self.target.turns, self.difficulty) = (None, Some(difficulty));
        self
    }

    /// Sets by how many turns the mean may miss. The default is 0.05.
    pub fn with_tolerance(mut self, turns: f64) -> Self {
        self.target.tolerance = turns;
        self
    }

    /// Bounds the standard deviation of one pawn's turns.
    pub fn with_max_sd(mut self, turns: f64) -> Self {
        self.target.max_sd = Some(turns);
        self
    }

    /// Sets the players for [`with_share_within`](Self::with_share_within) and
    /// [`with_max_edge`](Self::with_max_edge). The default is 2.
    pub fn with_players(mut self, players: usize) -> Self {
        self.target.players = players;
        self
    }

    /// Asks that at least this `share` of games, such as 0.9, have a winner within `rounds` rounds.
    pub fn with_share_within(mut self, share: f64, rounds: u32) -> Self {
        self.target.deadline = Some(Deadline { share, rounds });
        self
    }

    /// Bounds the first seat's chance of winning, less an equal share: with 0.01, the first of two
    /// players wins no more than 51% of games.
    pub fn with_max_edge(mut self, edge: f64) -> Self {
        self.target.max_edge = Some(edge);
        self
    }

    /// Sets the cells in a row of the drawing, on which the board's looks depend. With `None`,
    /// the default, the board is about square.
    pub fn with_columns(self, columns: impl Into<Option<u32>>) -> Self {
        Self { columns: columns.into(), ..self }
    }

    /// With `true`, drops the rules on looks, and takes any valid board.
    pub fn with_any_shape(self, any_shape: bool) -> Self {
        Self { any_shape, ..self }
    }

    /// Sets the seed of the search. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the most boards to score.
    pub fn with_budget(self, boards: u64) -> Self {
        Self { budget: Some(boards), ..self }
    }

    /// The most boards that will be scored. By default that is 200,000, or 5,000,000 for a
    /// tolerance under 0.001. It falls, as far as 1,000, where a board takes longer to score than
    /// the classic one.
    pub fn budget(&self) -> u64 {
        let bare = || Kept::new(&self.variant, &self.kept).with(&self.variant, &[]);
        self.budget.unwrap_or_else(|| budget::boards(&bare(), &self.target))
    }

    /// Searches until a board meets the target, or the budget is spent.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the goal is not the last cell, no board can be found, or the
    /// search is cancelled.
    pub fn run(&self) -> Result<Generated<R>, GenerateError> {
        self.run_with_progress(|_| {})
    }

    /// Searches, and now and then tells `progress` how many boards have been scored.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn run_with_progress(
        &self,
        mut progress: impl FnMut(u64),
    ) -> Result<Generated<R>, GenerateError> {
        let board = self.variant.board();
        if board.has_early_goal() {
            let (setting, expected) = ("the goal of a generated board", "its last cell");
            return Err(GenerateError::Setting { setting, value: board.goal().into(), expected });
        }
        let (target, site) = (self.checked_target()?, self.site()?);
        if self.budget.is_none() {
            budget::refuse_a_vain_search(&self.variant, &target)?;
        }
        site.kept.refuse_traps(&self.variant, target.strategy)?;
        let scorer = Scorer::new(&self.variant, &target, self.budget(), &mut progress);
        let mut search = Search { site: &site, scorer, random: Random::new(self.seed) };
        let Err(stop) = search.run();
        match stop {
            Stop::Found(variant, figures) => {
                Ok(Generated { variant: *variant, figures, boards_scored: search.scorer.boards() })
            }
            Stop::Failed(error) => Err(error),
        }
    }

    fn checked_target(&self) -> Result<Target, GenerateError> {
        self.target.check()?;
        self.variant.start(self.target.players).map_err(AnalysisError::from)?;
        if self.budget == Some(0) {
            return Err(GenerateError::Setting {
                setting: "the budget",
                value: 0.0,
                expected: "at least 1 board",
            });
        }
        let asks_nothing = self.target.turns.is_none() && !self.target.has_bounds();
        // A smaller board has too few choices to be held to a length that nobody asked for.
        let has_choices = self.variant.board().size() - self.variant.board().start() >= 30;
        let default = (asks_nothing && has_choices).then(Difficulty::default);
        let turns = match self.difficulty.or(default) {
            Some(difficulty) => Some(difficulty.turns(&self.variant, self.target.strategy)?),
            None => self.target.turns,
        };
        Ok(Target { turns, ..self.target })
    }

    fn site(&self) -> Result<Site, GenerateError> {
        let board = self.variant.board();
        let (size, start) = (board.size(), board.start());
        if let Some(&cell) = self.kept.iter().find(|cell| !(start..=size).contains(cell)) {
            let (setting, expected) = ("a kept cell", "on the board");
            return Err(GenerateError::Setting { setting, value: cell.into(), expected });
        }
        let kept = Kept::new(&self.variant, &self.kept);
        let new = |setting, wanted: Option<u32>, is_of_kind: fn(Jump) -> bool| {
            let kept = kept.jumps.iter().filter(|&&jump| is_of_kind(jump)).count() as u32;
            let all = wanted.unwrap_or(kept.max((size - start + 3) / CELLS_PER_PAIR));
            let expected = "no less than the number that are kept";
            all.checked_sub(kept).ok_or(GenerateError::Setting {
                setting,
                value: all.into(),
                expected,
            })
        };
        let snakes = new("the number of snakes", self.snakes, |jump| jump.is_snake())?;
        let ladders = new("the number of ladders", self.ladders, |jump| jump.is_ladder())?;
        // Where looks count, no two jumps share an end.
        let cells_each = if self.any_shape { 1 } else { 2 };
        if snakes.saturating_add(ladders).saturating_mul(cells_each) >= size - start {
            return Err(GenerateError::NoRoom { snakes, ladders, cells: size });
        }
        let rules = self.variant.rules().built_in();
        let mut special = [rules.skip_cells(), rules.again_cells()].concat();
        special.sort_unstable();
        let counts = [snakes, ladders, kept.jumps.len() as u32];
        let looks = (!self.any_shape).then(|| Looks::new(size, self.columns, counts));
        Ok(Site { size, start, snakes, ladders, special, kept, looks })
    }
}
