use std::fmt;
use std::sync::Arc;

use ladders_board::Board;
use ladders_dice::DiceSpec;

use crate::in_play::{is_in_play, last_in_play};
use crate::{RuleFault, RuleSet, Rules, RulesError, SeatingError, State, Trigger};

/// The most players in a game.
pub const MAX_PLAYERS: usize = 1000;

/// A board, a description of dice, and rules that fit that board. It is what a game is played
/// by, and what is tested, analysed and drawn. Cloning is cheap.
///
/// ```
/// # use {ladders_board::Board, ladders_dice::DiceSpec, ladders_rules::*};
/// let variant = Variant::new(Board::classic())
///     .with_dice(DiceSpec::standard(2, 6)?)
///     .with_rules(RuleSet::new().with_overshoot(Overshoot::Bounce))?;
/// assert_eq!(variant.to_string(), "100 cells, 2d6, overshoot bounce, no extra roll, share");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
#[must_use]
pub struct Variant<R = RuleSet> {
    board: Board,
    dice: DiceSpec,
    rules: Arc<R>,
}

impl Variant {
    /// `board` with one fair six-sided die and the plain rules.
    pub fn new(board: Board) -> Self {
        Self { board, dice: DiceSpec::default(), rules: Arc::default() }
    }
}

impl From<Board> for Variant {
    fn from(board: Board) -> Self {
        Self::new(board)
    }
}

impl<R: Rules> Variant<R> {
    /// Replaces the dice.
    pub fn with_dice(self, dice: DiceSpec) -> Self {
        Self { dice, ..self }
    }

    /// Replaces the rules.
    ///
    /// # Errors
    ///
    /// Every fault that they have on this board, such as a cell that it lacks.
    pub fn with_rules<S: Rules>(self, rules: S) -> Result<Variant<S>, RulesError> {
        Variant { board: self.board, dice: self.dice, rules: Arc::new(rules) }.checked()
    }

    /// Replaces the board.
    ///
    /// # Errors
    ///
    /// Every fault that the rules have on it.
    pub fn with_board(self, board: Board) -> Result<Self, RulesError> {
        Self { board, ..self }.checked()
    }

    fn checked(self) -> Result<Self, RulesError> {
        let rules = self.rules.built_in();
        let mut faults = rules.faults_on_any_board();
        faults.extend(rules.settings.special_cells.faults(&self.board));
        faults.extend(rules.written_rules().faults_on(&self.board));
        RulesError::unless_empty(faults, rules.written_rules()).map(|()| self)
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The description of the dice.
    pub fn dice(&self) -> &DiceSpec {
        &self.dice
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The state before the first roll, with `players` pawns on the start.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 1,000 players.
    pub fn start(&self, players: usize) -> Result<State<R>, SeatingError> {
        check_players(players)?;
        Ok(self.set_out(vec![self.board.start(); players]))
    }

    /// A state with a pawn on each of `cells`, the first seat to roll, and nothing remembered.
    ///
    /// # Errors
    ///
    /// As [`start`](Self::start), and for a cell that is the goal or is not on the board.
    pub fn start_from(&self, cells: &[u32]) -> Result<State<R>, SeatingError> {
        check_players(cells.len())?;
        let (first, last) = (self.board.start(), last_in_play(&self.board));
        match cells.iter().find(|&&cell| !is_in_play(&self.board, cell)) {
            Some(&cell) => Err(SeatingError::Cell { cell, first, last }),
            None => Ok(self.set_out(cells.to_vec())),
        }
    }

    fn set_out(&self, cells: Vec<u32>) -> State<R> {
        State::new(cells, self.rules.policies().written_rules().has_own_counters())
    }

    /// The name and value of each counter that the written rules keep for the player at `seat`.
    pub fn counters(&self, state: &State<R>, seat: usize) -> Vec<(&str, u8)> {
        self.rules.policies().written_rules().values(state.counters_of(seat), false)
    }

    /// The name and value of each counter that they keep for the table.
    pub fn shared_counters(&self, state: &State<R>) -> Vec<(&str, u8)> {
        self.rules.policies().written_rules().values(state.shared.1, true)
    }
}

fn check_players(players: usize) -> Result<(), SeatingError> {
    match players {
        0 => Err(SeatingError::NoPlayers),
        1..=MAX_PLAYERS => Ok(()),
        _ => Err(SeatingError::TooManyPlayers { players }),
    }
}

impl RuleSet {
    pub(crate) fn faults_on_any_board(&self) -> Vec<RuleFault> {
        let mut faults = Vec::new();
        if matches!(self.doubles.trigger(), Trigger::Totals(totals) if totals.contains(&0)) {
            faults.push(RuleFault::ZeroTotal { key: "extra_roll" });
        }
        if let Some(limit @ 0..2) = self.doubles.limit() {
            faults.push(RuleFault::StreakLimit { limit });
        }
        if self.entry().contains(&0) {
            faults.push(RuleFault::ZeroTotal { key: "entry" });
        }
        faults
    }
}

impl<R> Clone for Variant<R> {
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), dice: self.dice.clone(), rules: Arc::clone(&self.rules) }
    }
}

/// The size, the goal if it is not the last cell, the dice and the rules, in one line.
impl<R: Rules> fmt::Display for Variant<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cells, ", self.board.size())?;
        if self.board.has_early_goal() {
            write!(f, "goal {}, ", self.board.goal())?;
        }
        write!(f, "{}, {}", self.dice, self.rules)
    }
}
