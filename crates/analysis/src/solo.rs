use std::fmt;

use ladders_board::Jump;
use ladders_dice::Roll;
use ladders_rules::{RuleSet, Rules, Variant};

use crate::chain::{Node, PawnChain, Roller, unreachable_jumps};
use crate::error::{AnalysisError, Result};
use crate::solve::{Solver, exact_mean};
use crate::strategy::Guide;
use crate::{Advice, Distribution, Fraction, Limits, Strategy};

/// The exact figures for one pawn alone. Turns include skipped ones, and rolls void ones.
///
/// Making one finds every state that the pawn can reach. Each figure is worked out when it is
/// asked for, and is an error if it does not exist or would pass the [`Limits`]. Where the
/// rules offer a choice, the figures are those of one [`Strategy`]: the best, unless another is set.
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
    pub(crate) guide: Guide<R>,
    pub(crate) cell: u32,
    pub(crate) start: usize,
}

impl<R: Rules> Solo<R> {
    /// A pawn on the start, with the default limits.
    ///
    /// # Errors
    ///
    /// As [`following`](Self::following).
    pub fn new(variant: &Variant<R>) -> Result<Self> {
        Self::from_cell(variant, variant.board().start(), Limits::default())
    }

    /// A pawn on `cell`.
    ///
    /// # Errors
    ///
    /// As [`following`](Self::following).
    pub fn from_cell(variant: &Variant<R>, cell: u32, limits: Limits) -> Result<Self> {
        Self::following(variant, cell, Strategy::Best, limits)
    }

    /// A pawn on `cell`, whose player chooses by `strategy`.
    ///
    /// # Errors
    ///
    /// If no pawn can stand on `cell`, if a policy fails, if the pawn can reach a turn that cannot
    /// end, or if its states or its best play pass the `limits`.
    pub fn following(
        variant: &Variant<R>,
        cell: u32,
        strategy: Strategy,
        limits: Limits,
    ) -> Result<Self> {
        variant.start_from(&[cell])?;
        let (guide, pawn) = Guide::with_chain(variant, &[Node::fresh(cell)], strategy, limits)?;
        pawn.refuse_endless_turns(variant, limits)?;
        let (solver, start) = (Solver::new(&pawn.chain, limits), pawn.roots[0]);
        Ok(Self {
            variant: variant.clone(),
            pawn: pawn.without_index(),
            solver,
            guide,
            cell,
            start,
        })
    }

    /// Whether the player ever has a choice, so that the strategy may matter.
    pub fn has_choice(&self) -> bool {
        self.pawn.has_choice
    }

    /// The best option of each choice that the pawn can meet. `None` if it has no choice, or
    /// follows a strategy that needs no solving.
    ///
    /// # Errors
    ///
    /// If there are too many choices to list within the limits.
    pub fn advice(&self) -> Result<Option<Advice<R>>> {
        let advice = |play| Advice::of_lone_pawn(&self.variant, play, self.solver.limits());
        self.guide.lone_play().map(|play| advice(play)).transpose()
    }

    /// Whether the pawn finishes sooner or later, whatever it rolls on the way.
    pub fn is_certain_to_end(&self) -> bool {
        !self.pawn.chain.has_stranded_nodes()
    }

    /// The chance that the pawn ever finishes.
    ///
    /// # Errors
    ///
    /// If the work passes the limits, or is cancelled.
    pub fn finish_chance(&self) -> Result<f64> {
        if self.is_certain_to_end() { Ok(1.0) } else { Ok(self.solver.finish()?[self.start]) }
    }

    /// The mean number of turns.
    ///
    /// # Errors
    ///
    /// [`MayNeverEnd`](crate::AnalysisError::MayNeverEnd) unless the pawn is certain to finish; or
    /// if the work passes the limits, or is cancelled.
    pub fn mean_turns(&self) -> Result<f64> {
        Ok(self.if_certain()?.turns()?[self.start])
    }

    /// The standard deviation of the number of turns.
    ///
    /// # Errors
    ///
    /// [`MayNeverEnd`](crate::AnalysisError::MayNeverEnd) unless the pawn is certain to finish; or
    /// if the work passes the limits, or is cancelled.
    pub fn sd_turns(&self) -> Result<f64> {
        self.if_certain()?.sd(self.start)
    }

    /// The mean number of rolls.
    ///
    /// # Errors
    ///
    /// [`MayNeverEnd`](crate::AnalysisError::MayNeverEnd) unless the pawn is certain to finish; or
    /// if the work passes the limits, or is cancelled.
    pub fn mean_rolls(&self) -> Result<f64> {
        Ok(self.if_certain()?.rolls()?[self.start])
    }

    /// The mean number of turns as an exact fraction. A weight such as 0.1 counts as that decimal.
    ///
    /// # Errors
    ///
    /// [`MayNeverEnd`](crate::AnalysisError::MayNeverEnd) unless the pawn is certain to finish; or
    /// if the work passes the limits, or is cancelled.
    pub fn mean_turns_fraction(&self) -> Result<Fraction> {
        exact_mean(&self.variant, &self.pawn, &self.guide, self.if_certain()?.limits())
    }

    /// The fewest turns, or `None` if the pawn cannot finish.
    pub fn min_turns(&self) -> Option<usize> {
        self.pawn.chain.cheapest_path(self.start, |edge| edge.turns).map(|(turns, _)| turns)
    }

    pub(crate) fn min_rolls(&self) -> Option<usize> {
        self.pawn.chain.cheapest_path(self.start, |_| 1).map(|(rolls, _)| rolls)
    }

    /// A game of the fewest rolls, or `None` if the pawn cannot finish.
    pub fn shortest_game(&self) -> Option<Vec<Roll>> {
        Some(self.shortest_game_with_answers()?.into_iter().map(|(roll, _)| roll).collect())
    }

    /// The same game, with the answers that each roll needs, as [`Variant::step_with`] takes them.
    pub fn shortest_game_with_answers(&self) -> Option<Vec<(Roll, Vec<usize>)>> {
        let (chain, node_at) = (&self.pawn.chain, self.pawn.by_number());
        let (_, came_from) = chain.cheapest_path(self.start, |_| 1)?;
        // These rolls have all been played within the limits before.
        let mut roller = Roller::new(&self.variant, 1, self.solver.limits()).ok()?;
        let (mut game, mut node) = (Vec::new(), chain.goal());
        while node != self.start {
            let source = came_from[node] as usize;
            let (mut edges, mut way) = (chain.row(source), None);
            node_at(source).load(&mut roller.before);
            let played = roller.play(
                &self.guide,
                |_| {},
                |leaf| {
                    if edges.next().is_some_and(|edge| edge.target == node) && way.is_none() {
                        way = Some((leaf.step.roll(), leaf.tree.answers().collect()));
                    }
                    Ok(())
                },
            );
            game.push(played.ok().and(way)?);
            node = source;
        }
        game.reverse();
        Some(game)
    }

    /// The chance of finishing on each turn.
    ///
    /// # Errors
    ///
    /// If the work passes the limits, or is cancelled.
    pub fn distribution(&self) -> Result<Distribution> {
        self.solver.distribution(self.start)
    }

    /// The cells that the pawn can reach and cannot finish from, in ascending order.
    pub fn dead_ends(&self) -> Vec<u32> {
        self.pawn.dead_ends()
    }

    /// The jumps on whose start no roll ever lands.
    pub fn unreachable_jumps(&self) -> Vec<Jump> {
        unreachable_jumps(self.variant.board(), &self.pawn.landed_on)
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
