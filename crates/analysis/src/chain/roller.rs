//! Plays every way in which one roll can go, within a budget.

use std::cell::RefCell;

use ladders_dice::internal::Detail;
use ladders_dice::{DiceSpec, Roll};
use ladders_rules::internal::{
    Asked, Explore, Fork, Inputs, RollTree, Sighting, StateParts, Telling,
};
use ladders_rules::{Rules, State, StepError, Transition, Variant};

use crate::error::Result;
use crate::limits::{Budget, Limits};
use crate::strategy::{Guide, Point};

/// The work of trying one written rule at one moment.
const RULE_COST: usize = 4;

/// One way in which a roll went.
pub(crate) struct Leaf<'a, R: Rules> {
    pub(crate) after: &'a State<R>,
    pub(crate) step: &'a Transition,
    pub(crate) tree: &'a RollTree,
}

impl<R: Rules> Leaf<'_, R> {
    #[inline]
    pub(crate) fn chance(&self) -> f64 {
        self.tree.path().iter().map(|fork| fork.chance).product()
    }
}

pub(crate) struct Roller<'a, R: Rules> {
    variant: &'a Variant<R>,
    /// The state that the next roll is played from.
    pub(crate) before: State<R>,
    pub(crate) telling: Telling,
    pub(crate) tree: RollTree,
    pub(crate) budget: Budget,
    /// Whether a player has had a choice in any roll so far.
    pub(crate) met_choice: bool,
    /// Whether each roll so far was a throw of the variant's dice, and no more.
    pub(crate) is_plain: bool,
    after: State<R>,
    /// The most ways in which one roll may go, so that a vast tree is refused at once.
    most_leaves: u64,
    /// The kinds of dice whose outcomes have been paid for.
    dice_paid: usize,
    /// The number of written rules, all of which are tried at each moment.
    written: usize,
    /// The outcomes of the variant's dice.
    pub(crate) throws: Vec<Roll>,
    /// The chances of the [`ways`](Self::ways) of the last roll.
    pub(crate) chances: Vec<f64>,
}

impl<'a, R: Rules> Roller<'a, R> {
    pub(crate) fn new(variant: &'a Variant<R>, seats: usize, limits: Limits) -> Result<Self> {
        let (before, tree) = (variant.start(seats)?, tree_of(variant)?);
        let (throws, chances) = tree.dice()[0].1.iter().copied().unzip();
        Ok(Self {
            variant,
            after: before.clone(),
            before,
            telling: Telling::Nothing,
            tree,
            budget: limits.budget(),
            met_choice: false,
            is_plain: true,
            most_leaves: (limits.work() / 10_000).max(100_000),
            dice_paid: 1,
            written: variant.rules().built_in().written_rules().names().len(),
            throws,
            chances,
        })
    }

    /// Fills `ways` with what `read` makes of each way of the roll, from the state after it.
    ///
    /// As long as no rule has asked anything, it just plays each throw whose way is not `known`,
    /// which is far quicker than walking a tree.
    #[inline(always)]
    pub(crate) fn ways<T>(
        &mut self,
        guide: &Guide<R>,
        ways: &mut Vec<T>,
        known: impl Fn(Roll) -> Option<T>,
        mut see: impl FnMut(Sighting<'_>),
        mut read: impl FnMut(&State<R>, &Transition) -> Result<T>,
    ) -> Result<()> {
        ways.clear();
        if self.is_plain && self.written == 0 {
            self.budget.spend(self.throws.len() * Budget::STEP)?;
            for &roll in &self.throws {
                if let Some(way) = known(roll) {
                    ways.push(way);
                    continue;
                }
                restore(&mut self.after, &self.before);
                match self.variant.step_unwritten(&mut self.after, Throw { roll, see: &mut see }) {
                    Ok(step) => ways.push(read(&self.after, &step)?),
                    Err(StepError::Needs(_)) => break,
                    Err(error) => return Err(error.into()),
                }
            }
            if ways.len() == self.throws.len() {
                return Ok(());
            }
        }
        self.ways_of_tree(guide, ways, &mut see, &mut read)
    }

    #[inline(never)]
    fn ways_of_tree<T>(
        &mut self,
        guide: &Guide<R>,
        ways: &mut Vec<T>,
        see: impl FnMut(Sighting<'_>),
        mut read: impl FnMut(&State<R>, &Transition) -> Result<T>,
    ) -> Result<()> {
        let mut chances = std::mem::take(&mut self.chances);
        chances.clear();
        ways.clear();
        self.play(guide, see, |leaf| {
            chances.push(leaf.chance());
            read(leaf.after, leaf.step).map(|way| ways.push(way))
        })?;
        self.chances = chances;
        Ok(())
    }

    /// Plays a roll in every way that the `guide` leaves open.
    #[inline(always)]
    pub(crate) fn play(
        &mut self,
        guide: &Guide<R>,
        see: impl FnMut(Sighting<'_>),
        leaf: impl FnMut(Leaf<'_, R>) -> Result<()>,
    ) -> Result<()> {
        let variant = self.variant;
        let choose = |state: &State<R>, asked: &Asked<'_>, roll, path: &[Fork]| {
            guide.pick(state, || Point::on_path(variant.detail(), asked, roll, path))
        };
        self.play_choosing(choose, see, leaf)
    }

    /// `choose` is asked once at each choice, and gives the option to take, or `None` for all.
    #[inline(always)]
    pub(crate) fn play_choosing(
        &mut self,
        mut choose: impl FnMut(&State<R>, &Asked<'_>, Option<Roll>, &[Fork]) -> Option<usize>,
        mut see: impl FnMut(Sighting<'_>),
        mut leaf: impl FnMut(Leaf<'_, R>) -> Result<()>,
    ) -> Result<()> {
        let Self { before, after, tree, budget, met_choice, .. } = self;
        tree.restart();
        for _ in 0..self.most_leaves {
            restore(after, before);
            // The throw, the roll and the rest are moments, and so is each landing.
            let mut moments = 3;
            let see = |sighting: Sighting<'_>| {
                moments += usize::from(matches!(sighting, Sighting::Landing(_)));
                see(sighting);
            };
            let choose = |asked: &Asked<'_>, roll, path: &[Fork]| {
                *met_choice = true;
                choose(before, asked, roll, path)
            };
            let step = tree.play_watched(self.variant, after, self.telling, choose, see)?;
            // Each leaf is played from the root, so it costs as much as all the forks on its way.
            budget.spend(tree.path().len() * Budget::STEP + moments * self.written * RULE_COST)?;
            self.is_plain &= tree.path().len() == 1 && tree.dice().len() == 1;
            while let Some((dice, outcomes)) = tree.dice().get(self.dice_paid) {
                self.dice_paid += 1;
                budget.spend(listing_cost(dice, outcomes.len()))?;
            }
            leaf(Leaf { after, step: &step, tree })?;
            if !tree.advance() {
                return Ok(());
            }
        }
        Err(budget.exceeded())
    }
}

/// Undoes a roll, which is quicker than a copy of the whole state.
#[inline(always)]
fn restore<R: Rules>(state: &mut State<R>, before: &State<R>) {
    for seat in 0..before.positions().len() {
        state.set_pawn(seat, before.pawn(seat));
    }
    state.set_shared(before.shared().clone());
    if let Some(mover) = before.current_seat() {
        state.set_turn(mover, before.streak().clone());
    }
}

/// A throw of the variant's dice, and no other input.
struct Throw<F> {
    roll: Roll,
    see: F,
}

impl<F: FnMut(Sighting<'_>)> Inputs for Throw<F> {
    #[inline(always)]
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        other_dice.is_none().then_some(self.roll)
    }

    fn answer(&mut self, _: &Asked<'_>) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn see(&mut self, sighting: Sighting<'_>) {
        (self.see)(sighting);
    }
}

/// The work of listing so many `outcomes`: each die meets the outcomes of those before it.
pub(crate) fn listing_cost(dice: &DiceSpec, outcomes: usize) -> usize {
    (dice.count() as usize - 1) * dice.sides() as usize * outcomes * Budget::STEP / 4
}

/// Listing the outcomes of many dice can take longer than all the rest of an analysis, and boards
/// are analysed by the thousand with the same dice. So each thread keeps its last list.
fn tree_of<R: Rules>(variant: &Variant<R>) -> Result<RollTree> {
    thread_local! {
        static LAST: RefCell<Option<(Detail, RollTree)>> = const { RefCell::new(None) };
    }
    let detail = variant.detail();
    LAST.with_borrow_mut(|last| match last {
        Some((kept, tree)) if *kept == detail && tree.dice()[0].0 == *variant.dice() => {
            Ok(tree.clone())
        }
        _ => Ok(last.insert((detail, RollTree::new(variant)?)).1.clone()),
    })
}
