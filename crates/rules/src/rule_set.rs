use std::any::Any;
use std::fmt;

use crate::built_in::{SpecialCells, sorted_set};
use crate::{
    Collision, DoublesPolicy, ExtraRoll, Finish, HouseRule, Interaction, NoHouseRule, Overshoot,
    OvershootPolicy, Properties,
};

/// Four policies and the built-in entry, cell and finish rules. Swapping a policy is one call,
/// whether it is built in or your own.
///
/// With only built-in policies it is serialised as the `rules` table of a game file.
///
/// ```
/// # use ladders_rules::{Collision, ExtraRoll, Overshoot, RuleSet};
/// let rules = RuleSet::new()
///     .with_overshoot(Overshoot::Bounce)
///     .with_doubles(ExtraRoll::on_doubles())
///     .with_interaction(Collision::Bump);
/// assert_eq!(rules.to_string(), "overshoot bounce, again on doubles (forfeit at 3), bump");
/// ```
#[derive(Clone, PartialEq, Eq)]
#[must_use]
pub struct RuleSet<O = Overshoot, D = ExtraRoll, H = NoHouseRule, I = Collision> {
    pub(crate) overshoot: O,
    pub(crate) doubles: D,
    pub(crate) house_rule: H,
    pub(crate) interaction: Option<I>,
    /// An interaction that promises to do nothing is never called, so it cannot couple the players.
    pub(crate) interaction_acts: bool,
    pub(crate) settings: Settings,
}

/// The rules that are data, not policies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) entry: Vec<u32>,
    pub(crate) special_cells: SpecialCells,
    pub(crate) finish: Finish,
}

impl RuleSet {
    /// The plain game: an exact roll to finish, no extra rolls, shared cells, first home wins.
    pub fn new() -> Self {
        Self {
            overshoot: Overshoot::default(),
            doubles: ExtraRoll::default(),
            house_rule: NoHouseRule,
            interaction: None,
            interaction_acts: false,
            settings: Settings::default(),
        }
    }
}

impl Default for RuleSet {
    fn default() -> Self {
        Self::new()
    }
}

impl<O, D, H, I> RuleSet<O, D, H, I> {
    /// Sets what becomes of a roll that would pass the goal.
    pub fn with_overshoot<P: OvershootPolicy>(self, overshoot: P) -> RuleSet<P, D, H, I> {
        let Self { doubles, house_rule, interaction, interaction_acts, settings, .. } = self;
        RuleSet { overshoot, doubles, house_rule, interaction, interaction_acts, settings }
    }

    /// Sets which rolls earn another roll, and which are void.
    pub fn with_doubles<P: DoublesPolicy>(self, doubles: P) -> RuleSet<O, P, H, I> {
        let Self { overshoot, house_rule, interaction, interaction_acts, settings, .. } = self;
        RuleSet { overshoot, doubles, house_rule, interaction, interaction_acts, settings }
    }

    /// Sets how pawns affect each other. [`Collision::Share`] means not at all.
    pub fn with_interaction<P: Interaction>(self, interaction: P) -> RuleSet<O, D, H, P> {
        let Self { overshoot, doubles, house_rule, settings, .. } = self;
        let shares = (&interaction as &dyn Any).downcast_ref() == Some(&Collision::Share);
        let interaction_acts = !interaction.properties().contains(Properties::NEVER_ACTS);
        let interaction = (!shares).then_some(interaction);
        RuleSet { overshoot, doubles, house_rule, interaction, interaction_acts, settings }
    }

    /// Sets the totals that let a pawn leave the start. With none, any total does.
    pub fn with_entry(mut self, totals: impl IntoIterator<Item = u32>) -> Self {
        self.settings.entry = sorted_set(totals);
        self
    }

    /// Sets the cells that end the turn and cost the player their next one.
    pub fn with_skip_cells(mut self, cells: impl IntoIterator<Item = u32>) -> Self {
        self.settings.special_cells.skip = sorted_set(cells);
        self
    }

    /// Sets the cells that grant another roll.
    pub fn with_again_cells(mut self, cells: impl IntoIterator<Item = u32>) -> Self {
        self.settings.special_cells.again = sorted_set(cells);
        self
    }

    /// Sets when the game ends.
    pub fn with_finish(mut self, finish: Finish) -> Self {
        self.settings.finish = finish;
        self
    }

    /// The overshoot policy.
    pub fn overshoot(&self) -> &O {
        &self.overshoot
    }

    /// The doubles policy.
    pub fn doubles(&self) -> &D {
        &self.doubles
    }

    /// The house rule.
    pub fn house_rule(&self) -> &H {
        &self.house_rule
    }

    /// The interaction, or `None` when pawns share cells.
    pub fn interaction(&self) -> Option<&I> {
        self.interaction.as_ref()
    }

    /// The totals that let a pawn leave the start, in ascending order; empty if any does.
    pub fn entry(&self) -> &[u32] {
        &self.settings.entry
    }

    /// The skip cells, in ascending order.
    pub fn skip_cells(&self) -> &[u32] {
        &self.settings.special_cells.skip
    }

    /// The again cells, in ascending order.
    pub fn again_cells(&self) -> &[u32] {
        &self.settings.special_cells.again
    }

    /// When the game ends.
    pub fn finish(&self) -> Finish {
        self.settings.finish
    }
}

impl<O, D, I> RuleSet<O, D, NoHouseRule, I> {
    /// Sets the house rule, or a tuple of them. It can be called once, so that a second rule
    /// never replaces the first unnoticed.
    pub fn with_house_rule<P: HouseRule>(self, house_rule: P) -> RuleSet<O, D, P, I> {
        let Self { overshoot, doubles, interaction, interaction_acts, settings, .. } = self;
        RuleSet { overshoot, doubles, house_rule, interaction, interaction_acts, settings }
    }
}

impl<O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction> RuleSet<O, D, H, I> {
    #[inline]
    pub(crate) fn acting_interaction(&self) -> Option<&I> {
        self.interaction.as_ref().filter(|_| self.interaction_acts)
    }

    /// Every policy may read the roll, but only an interaction can do anything about rivals.
    pub(crate) fn properties(&self) -> Properties {
        let alone =
            self.overshoot.properties() & self.doubles.properties() & self.house_rule.properties();
        let together = self.acting_interaction().map_or(Properties::NEVER_ACTS, I::properties);
        let about_rivals = Properties::ONLY_DISPLACES | Properties::CLEARS_THE_CELL;
        together & (alone & Properties::READS_ONLY_TOTALS | about_rivals)
    }
}

// Written out so that a user's policy needs no `Debug`.
impl<O, D, H, I> fmt::Debug for RuleSet<O, D, H, I>
where
    O: OvershootPolicy,
    D: DoublesPolicy,
    H: HouseRule,
    I: Interaction,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RuleSet({self})")
    }
}
