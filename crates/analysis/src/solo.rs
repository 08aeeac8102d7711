use std::fmt;

use ladders_board::Jump;
use ladders_dice::Roll;
use ladders_rules::{RuleSet, Rules, Variant};

use crate::chain::{Node, PawnChain};
use crate::error::{AnalysisError, Result};
use crate::solve::{Solver, exact_mean};
use crate::{Distribution, Fraction, Limits};

/// The exact figures for one pawn alone. Turns include skipped ones, and rolls void ones.
///
/// Making one finds every state that the pawn can reach. Each figure is worked out when it is
/// asked for, and is an error if it does not exist or would pass the [`Limits`].
///
/// ```
/// # use {ladders_analysis::*, ladders_board::Board, ladders_dice::DiceSpec, ladders_rules::*};
/// let classic = Variant::new(Board::classic());
/// assert_eq!(format!("{:.4}", Solo::new(&classic)?.mean_turns()?), "39.2251");
///
/// // Two dice cannot roll the 1 that cell 99 needs.
/// let two_dice = Solo::new(&classic.with_dice(DiceSpec::standard(2, 6)?))?;
/// assert_eq!(two_dice.mean_turns(), Err(AnalysisError::MayNeverEnd));
/// assert_eq!(two_dice.dead_ends(), [99]);
/// # Ok::<(), AnalysisError>(())
/// ```
pub struct Solo<R: Rules = RuleSet> {
    pub(crate) variant: Variant<R>,
    pub(crate) pawn: PawnChain<R>,
    pub(crate) solver: Solver,
    pub(crate) cell: u32,
    pub(crate) start: usize,
}

impl<R: Rules> Solo<R> {
    /// A pawn on the start, with the default limits.
    pub fn new(variant: &Variant<R>) -> Result<Self> {
        Self::from_cell(variant, variant.board().start(), Limits::default())
    }

    /// A pawn on `cell`. Refuses rules under which it can reach a turn that cannot end.
    pub fn from_cell(variant: &Variant<R>, cell: u32, limits: Limits) -> Result<Self> {
        variant.start_from(&[cell])?;
        let pawn = PawnChain::explore(variant, [Node::fresh(cell)], limits)?;
        let pawn = pawn.refusing_endless_turns()?.without_index();
        let (solver, start) = (Solver::new(&pawn.chain, limits), pawn.roots[0]);
        Ok(Self { variant: variant.clone(), pawn, solver, cell, start })
    }

    /// Whether the pawn finishes sooner or later, whatever it rolls on the way.
    pub fn is_certain_to_end(&self) -> bool {
        !self.pawn.chain.has_stranded_nodes()
    }

    /// The chance that the pawn ever finishes.
    pub fn finish_chance(&self) -> Result<f64> {
        if self.is_certain_to_end() { Ok(1.0) } else { Ok(self.solver.finish()?[self.start]) }
    }

    /// The mean number of turns.
    pub fn mean_turns(&self) -> Result<f64> {
        Ok(self.if_certain()?.turns()?[self.start])
    }

    /// The standard deviation of the number of turns.
    pub fn sd_turns(&self) -> Result<f64> {
        self.if_certain()?.sd(self.start)
    }

    /// The mean number of rolls.
    pub fn mean_rolls(&self) -> Result<f64> {
        Ok(self.if_certain()?.rolls()?[self.start])
    }

    /// The mean number of turns as an exact fraction. A weight such as 0.1 counts as that decimal.
    pub fn mean_turns_fraction(&self) -> Result<Fraction> {
        exact_mean(&self.variant, self.if_certain()?.chain(), self.start, self.solver.limits())
    }

    /// The fewest turns, or `None` if the pawn cannot finish.
    pub fn min_turns(&self) -> Option<usize> {
        self.pawn.chain.cheapest_path(self.start, |edge| edge.turns).map(|(turns, _)| turns)
    }

    /// A game of the fewest rolls, or `None` if the pawn cannot finish.
    pub fn shortest_game(&self) -> Option<Vec<Roll>> {
        let (_, places) = self.pawn.chain.cheapest_path(self.start, |_| 1)?;
        Some(places.into_iter().map(|place| self.pawn.rolls[place]).collect())
    }

    /// The chance of finishing on each turn.
    pub fn distribution(&self) -> Result<Distribution> {
        Distribution::new(&self.solver, self.start)
    }

    /// The cells that the pawn can reach and cannot finish from, in ascending order.
    pub fn dead_ends(&self) -> Vec<u32> {
        self.pawn.dead_ends()
    }

    /// The jumps on whose start no roll ever lands.
    pub fn unreachable_jumps(&self) -> Vec<Jump> {
        self.pawn.unreachable_jumps(self.variant.board())
    }

    fn if_certain(&self) -> Result<&Solver> {
        if self.is_certain_to_end() { Ok(&self.solver) } else { Err(AnalysisError::MayNeverEnd) }
    }
}

impl<R: Rules> fmt::Debug for Solo<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.pawn.chain.goal();
        f.debug_struct("Solo").field("cell", &self.cell).field("states", &states).finish()
    }
}
