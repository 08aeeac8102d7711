use std::any::Any;
use std::fmt;

use crate::built_in::{SpecialCells, sorted_set};
use crate::{
    Collision, DoublesPolicy, ExtraRoll, Finish, HouseRule, Interaction, NoHouseRule, NoTableRule,
    Overshoot, OvershootPolicy, Properties, TableRule, WrittenRules,
};

/// Five policies, the built-in entry, cell and finish rules, and any written rules. Swapping a
/// policy is one call, whether it is built in or your own.
///
/// With only built-in policies it is serialised as the `rules` table of a game file, with the
/// `house_rules` and `counters` of any written rules added to it.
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
pub struct RuleSet<O = Overshoot, D = ExtraRoll, H = NoHouseRule, I = Collision, T = NoTableRule> {
    pub(crate) overshoot: O,
    pub(crate) doubles: D,
    pub(crate) house_rule: H,
    pub(crate) interaction: Option<I>,
    pub(crate) table_rule: T,
    pub(crate) acting: Acting,
    pub(crate) settings: Settings,
}

/// Which of the policies that see rivals are called. One that promises to do nothing is not, so
/// even a false promise cannot couple the players.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Acting {
    pub(crate) interaction: bool,
    pub(crate) table_rule: bool,
}

/// The rules that are data, not policies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) entry: Vec<u32>,
    pub(crate) special_cells: SpecialCells,
    pub(crate) finish: Finish,
    pub(crate) written: WrittenRules,
}

impl RuleSet {
    /// The plain game: an exact roll to finish, no extra rolls, shared cells, first home wins.
    pub fn new() -> Self {
        Self {
            overshoot: Overshoot::default(),
            doubles: ExtraRoll::default(),
            house_rule: NoHouseRule,
            interaction: None,
            table_rule: NoTableRule,
            acting: Acting::default(),
            settings: Settings::default(),
        }
    }
}

impl Default for RuleSet {
    fn default() -> Self {
        Self::new()
    }
}

impl<O, D, H, I, T> RuleSet<O, D, H, I, T> {
    /// Sets what becomes of a roll that would pass the last cell.
    pub fn with_overshoot<P: OvershootPolicy>(self, overshoot: P) -> RuleSet<P, D, H, I, T> {
        let Self { doubles, house_rule, interaction, table_rule, acting, settings, .. } = self;
        RuleSet { overshoot, doubles, house_rule, interaction, table_rule, acting, settings }
    }

    /// Sets which rolls earn another roll, and which are void.
    pub fn with_doubles<P: DoublesPolicy>(self, doubles: P) -> RuleSet<O, P, H, I, T> {
        let Self { overshoot, house_rule, interaction, table_rule, acting, settings, .. } = self;
        RuleSet { overshoot, doubles, house_rule, interaction, table_rule, acting, settings }
    }

    /// Sets how pawns affect each other. [`Collision::Share`] means not at all.
    pub fn with_interaction<P: Interaction>(self, interaction: P) -> RuleSet<O, D, H, P, T> {
        let Self { overshoot, doubles, house_rule, table_rule, mut acting, settings, .. } = self;
        let shares = (&interaction as &dyn Any).downcast_ref() == Some(&Collision::Share);
        acting.interaction = !interaction.properties().contains(Properties::NEVER_ACTS);
        let interaction = (!shares).then_some(interaction);
        RuleSet { overshoot, doubles, house_rule, interaction, table_rule, acting, settings }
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

    /// Sets the house rules that are written as data. At each moment they act before a house rule
    /// or a table rule does.
    pub fn with_written_rules(mut self, written: WrittenRules) -> Self {
        self.settings.written = written;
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

    /// The table rule.
    pub fn table_rule(&self) -> &T {
        &self.table_rule
    }

    /// The written rules, which may be none.
    pub fn written_rules(&self) -> &WrittenRules {
        &self.settings.written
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

impl<O, D, H, I, T> RuleSet<O, D, H, I, T> {
    /// Sets the house rule, or a tuple of them. It can be called once, so that a second rule
    /// never replaces the first unnoticed.
    pub fn with_house_rule<P: HouseRule>(self, house_rule: P) -> RuleSet<O, D, P, I, T>
    where
        H: FreeSlot,
    {
        let Self { overshoot, doubles, interaction, table_rule, acting, settings, .. } = self;
        RuleSet { overshoot, doubles, house_rule, interaction, table_rule, acting, settings }
    }

    /// Sets the table rule, or a tuple of them. Like `with_house_rule`, it can be called once.
    pub fn with_table_rule<P: TableRule>(self, table_rule: P) -> RuleSet<O, D, H, I, P>
    where
        T: FreeSlot,
    {
        let Self { overshoot, doubles, house_rule, interaction, mut acting, settings, .. } = self;
        acting.table_rule = !table_rule.properties().contains(Properties::NEVER_ACTS);
        RuleSet { overshoot, doubles, house_rule, interaction, table_rule, acting, settings }
    }
}

/// What stands in a slot that has no rule yet. It cannot be named outside this crate.
#[diagnostic::on_unimplemented(
    message = "this rule set has `{Self}` in that slot already",
    label = "a second call would replace the first",
    note = "give all the rules in one call, as a tuple such as `(Shield, Turbo)`, or house rules as an `AnyHouseRules` list"
)]
pub trait FreeSlot {}

impl FreeSlot for NoHouseRule {}
impl FreeSlot for NoTableRule {}

impl<O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction, T: TableRule>
    RuleSet<O, D, H, I, T>
{
    #[inline]
    pub(crate) fn acting_interaction(&self) -> Option<&I> {
        self.interaction.as_ref().filter(|_| self.acting.interaction)
    }

    #[inline]
    pub(crate) fn acting_table_rule(&self) -> Option<&T> {
        self.acting.table_rule.then_some(&self.table_rule)
    }

    /// The promises of the rule set as a whole. One about dice holds if every policy makes it. One
    /// about rivals holds if every policy that sees rivals makes it, except that an interaction
    /// which only displaces does not break `IGNORES_RIVALS`.
    pub(crate) fn properties(&self) -> Properties {
        let (written, idle) = (&self.settings.written, Properties::NEVER_ACTS);
        let interaction = self.acting_interaction().map_or(idle, I::properties);
        let table_rule = self.acting_table_rule().map_or(idle, T::properties);
        let about_rolls = Properties::of_all([
            self.overshoot.properties(),
            self.doubles.properties(),
            self.house_rule.properties(),
            written.properties(),
            table_rule,
            interaction,
        ]);
        let written = if written.is_independent() { idle } else { written.properties() };
        let others = Properties::of_all([written, table_rule]);
        let about_the_cell = Properties::ONLY_DISPLACES | Properties::CLEARS_THE_CELL;
        let mut all = (about_rolls & Properties::READS_ONLY_TOTALS)
            | (others & interaction & Properties::IGNORES_SEAT_NUMBERS);
        // The interaction speaks for the whole only if nothing else couples the players.
        if others == idle {
            all = all | (interaction & about_the_cell);
        }
        if interaction.contains(Properties::ONLY_DISPLACES) {
            all = all | (others & Properties::IGNORES_RIVALS);
        }
        all
    }

    /// Whether no policy sees a roll that stays on the board. Only those that act could tell where
    /// the pawn came from.
    pub(crate) fn sees_only_landings(&self) -> bool {
        let policies = [
            self.doubles.properties(),
            self.house_rule.properties(),
            self.settings.written.properties(),
        ];
        Properties::of_all(policies) == Properties::NEVER_ACTS
            && !self.acting.interaction
            && !self.acting.table_rule
    }
}

// Written out so that a user's policy needs no `Debug`.
impl<O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction, T: TableRule> fmt::Debug
    for RuleSet<O, D, H, I, T>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RuleSet({self})")
    }
}
