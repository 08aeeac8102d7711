//! The best play of a lone pawn, by policy iteration.
//!
//! It begins with picks that finish wherever any do, and changes one only for a clear gain, so no
//! round can fall into a circle that costs no turns. First it raises the chance of finishing. Then,
//! among the options that keep that chance, it lowers the mean turns of the games that finish.

use ladders_rules::internal::Explore;
use ladders_rules::{Reason, Rules, Variant};

use super::{Choices, TIE};
use crate::chain::{Edge, Node, Nodes, Roller};
use crate::error::Result;
use crate::limits::{Budget, Limits};
use crate::solve::Solver;
use crate::strategy::Point;

/// A smaller gain, as a share of the figure, may be rounding.
const NOISE: f64 = 1e-11;

pub(crate) struct LonePlay<R: Rules> {
    pub(crate) nodes: Nodes<R>,
    pub(crate) choices: Choices,
    pub(crate) picks: Vec<usize>,
    pub(crate) values: Values,
}

/// What lies ahead of each row, and of the goal.
pub(crate) struct Values {
    /// The chance of finishing.
    pub(crate) finish: Vec<f64>,
    /// Its log odds, which tell a tiny risk from none and a tiny hope from none.
    safety: Vec<f64>,
    /// The mean turns of the games that finish.
    turns: Vec<f64>,
}

impl Values {
    /// The mean turns of the games that finish after `edge`, its own included.
    pub(crate) fn turns_by(&self, edge: Edge) -> f64 {
        edge.turns as f64 + self.turns[edge.target]
    }
}

impl<R: Rules> LonePlay<R> {
    /// Solves every state that any choices lead to from `roots`.
    pub(crate) fn solve(variant: &Variant<R>, roots: &[Node<R>], limits: Limits) -> Result<Self> {
        let board = variant.board();
        let (mut nodes, mut choices) = (Nodes::new(board.size(), limits), Choices::new());
        roots.iter().try_for_each(|root| nodes.reach(root.clone()).map(drop))?;
        let mut roller = Roller::new(variant, 1, limits)?;
        while let Some(node) = nodes.expand() {
            node.load(&mut roller.before);
            choices.add_state(&mut roller, variant.detail(), |leaf| match leaf.step.reason() {
                Reason::Win => Ok((None, 0)),
                _ => Ok((Some(nodes.reach(Node::of(leaf.after, 0))?), 0)),
            })?;
        }
        choices.link_states();
        let order = choices.ordered(|state| nodes.cell(state));
        let cells_to_go =
            choices.owners.iter().map(|&state| board.goal().abs_diff(nodes.cell(state as usize)));
        let guess = cells_to_go.map(f64::from).chain([0.0]).collect();
        let search = Search { choices: &choices, order, budget: roller.budget };
        let (picks, values) = search.run(guess)?;
        Ok(Self { nodes, choices, picks, values })
    }

    /// `None` if the lone pawn never has this choice.
    pub(crate) fn pick(&self, node: &Node<R>, point: &Point) -> Option<usize> {
        Some(self.picks[self.choices.row_at(self.nodes.number_of(node)?, point)?])
    }

    /// Whether some option of this choice is worse than another.
    pub(crate) fn matters(&self, row: usize) -> bool {
        let mut options = 0..self.choices.rows.row(row).len();
        !options.all(|option| is_best(&self.choices, &self.values, row, option))
    }
}

fn is_safest(choices: &Choices, values: &Values, row: usize, option: usize) -> bool {
    choices.is_near_best((row, option), TIE, |_, edge| values.safety[edge.target])
}

fn is_best(choices: &Choices, values: &Values, row: usize, option: usize) -> bool {
    let speed = |option, edge| match is_safest(choices, values, row, option) {
        true if values.finish[row] == 0.0 => 0.0,
        true => -values.turns_by(edge),
        false => f64::NEG_INFINITY,
    };
    choices.is_near_best((row, option), TIE.max(NOISE * values.turns[row]), speed)
}

struct Search<'a> {
    choices: &'a Choices,
    order: Vec<usize>,
    budget: Budget,
}

impl Search<'_> {
    fn run(mut self, guess: Vec<f64>) -> Result<(Vec<usize>, Values)> {
        let (choices, rows) = (self.choices, 0..self.choices.rows.goal());
        let mut picks = self.finishing(choices.first_picks(|_, _| true), |_, _| true);
        let safest = loop {
            let values = self.evaluate(&picks, false)?;
            let safety = |_, _, edge: Edge| values.safety[edge.target];
            if !choices.improve(&mut picks, rows.clone(), |_| NOISE, safety) {
                break values;
            }
        };
        let is_safe = |row, option| is_safest(choices, &safest, row, option);
        self.aim_at_the_goal(&mut picks, guess, is_safe)?;
        picks = self.finishing(picks, is_safe);
        let values = loop {
            let values = self.evaluate(&picks, true)?;
            let hopeful = rows.clone().filter(|&row| values.finish[row] > 0.0);
            let speed = |row, option, edge| match is_safe(row, option) {
                true => -values.turns_by(edge),
                false => f64::NEG_INFINITY,
            };
            if !choices.improve(&mut picks, hopeful, |row| NOISE * values.turns[row], speed) {
                break values;
            }
        };
        let is_best = |row, option| is_best(choices, &values, row, option);
        Ok((self.finishing(choices.first_picks(is_best), is_best), values))
    }

    /// Mends `picks` so that they can finish wherever allowed options can, and elsewhere at least
    /// end the turn.
    fn finishing(
        &self,
        mut picks: Vec<usize>,
        allowed: impl Fn(usize, usize) -> bool,
    ) -> Vec<usize> {
        let (choices, goal) = (self.choices, self.choices.rows.goal());
        let wins = |_, edge: Edge| edge.target == goal;
        let is_live = choices.make_progress(&mut picks, &allowed, |_| false, wins);
        if is_live.contains(&false) {
            let passes = |row: usize, edge: Edge| is_live[row] || edge.turns > 0;
            choices.make_progress(&mut picks, &allowed, |_| false, passes);
        }
        picks
    }

    /// Picks by a few sweeps from a `guess` at the rolls to go. Picks that merely finish can take
    /// so many turns that rounding would hide every gain.
    fn aim_at_the_goal(
        &mut self,
        picks: &mut [usize],
        mut guess: Vec<f64>,
        allowed: impl Fn(usize, usize) -> bool,
    ) -> Result<()> {
        const SWEEPS: usize = 10;
        let choices = self.choices;
        self.budget.spend(10 * SWEEPS * choices.rows.edge_count())?;
        for &row in (0..SWEEPS).flat_map(|_| self.order.iter().rev()) {
            let rolls = |edge: Edge| f64::from(choices.ends_roll(edge.target)) + guess[edge.target];
            guess[row] = if choices.is_choice(row) {
                let options = choices.rows.row(row).map(rolls).enumerate();
                let options = options.filter(|&(option, _)| allowed(row, option));
                let Some((option, rolls)) = options.min_by(|a, b| a.1.total_cmp(&b.1)) else {
                    continue;
                };
                picks[row] = option;
                rolls
            } else {
                choices.rows.mean_over(row, rolls)
            };
        }
        Ok(())
    }

    fn evaluate(&mut self, picks: &[usize], with_turns: bool) -> Result<Values> {
        self.budget.spend(self.choices.rows.edge_count() * Budget::STEP / 2)?;
        let (chain, numbers) = self.choices.following(&self.order, |row| Some(picks[row]))?;
        self.budget.lend(|limits| {
            let solver = Solver::new(&chain.into(), limits);
            let (finish, stranding) = (solver.finish()?, solver.stranding()?);
            let certain = solver.chain().certain_to_finish();
            let turns = with_turns.then(|| solver.turns_if_finished()).transpose()?;
            let by_row = |value: &dyn Fn(usize) -> f64, at_goal| {
                numbers.iter().map(|&node| value(node as usize)).chain([at_goal]).collect()
            };
            let safety = |node: usize| match certain[node] {
                true => f64::INFINITY,
                false => finish[node].ln() - stranding[node].max(f64::MIN_POSITIVE).ln(),
            };
            Ok(Values {
                finish: by_row(&|node| finish[node], 1.0),
                safety: by_row(&safety, f64::INFINITY),
                turns: by_row(&|node| turns.as_ref().map_or(0.0, |turns| turns[node]), 0.0),
            })
        })
    }
}
