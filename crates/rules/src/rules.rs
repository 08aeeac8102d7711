//! The one bound that generic code needs for any [`RuleSet`].

use std::any::Any;
use std::fmt;

use crate::built_in::joined;
use crate::note::Printable;
use crate::rule_set::Acting;
use crate::{
    Collision, DoublesPolicy, ExtraRoll, Finish, HouseRule, InForce, Interaction, Memory,
    NoHouseRule, NoTableRule, Overshoot, OvershootPolicy, RuleSet, TableRule,
};

/// Any [`RuleSet`], whatever its policies. Write `R: Rules` in code that serves every variant.
/// It displays as the rules in one line, and `R::Memory` is its house rule's memory.
///
/// ```
/// # use ladders_rules::{RuleSet, Rules};
/// fn heading(rules: &impl Rules) -> String {
///     format!("Rules: {rules}")
/// }
/// assert_eq!(heading(&RuleSet::new()), "Rules: overshoot stay, no extra roll, share");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a rule set",
    note = "put a policy into one, as in `RuleSet::new().with_overshoot(policy)`",
    note = "there is no `dyn Rules`: to choose rules at run time, fill the slots with `Box<dyn OvershootPolicy>`, `AnyDoubles`, `AnyHouseRules` and `Box<dyn Interaction>`"
)]
pub trait Rules: Sealed + fmt::Display + fmt::Debug + Send + Sync + 'static {
    /// Whether no pawn can affect another.
    fn is_independent(&self) -> bool {
        let RuleSet { acting, settings, .. } = self.policies();
        *acting == Acting::default() && settings.written.is_independent()
    }

    /// The part that a game file can hold: these rules, with the default in place of each policy
    /// that is not built in. It goes by types, so a boxed [`Overshoot`] counts as a user's own:
    /// prefer [`in_force`](Self::in_force).
    fn built_in(&self) -> RuleSet {
        let rules = self.policies();
        let collision = rules.interaction.as_ref().and_then(|policy| cast(policy)).copied();
        RuleSet {
            overshoot: cast(&rules.overshoot).copied().unwrap_or_default(),
            doubles: cast(&rules.doubles).cloned().unwrap_or_default(),
            house_rule: NoHouseRule,
            interaction: collision,
            table_rule: NoTableRule,
            acting: Acting { interaction: collision.is_some(), table_rule: false },
            settings: rules.settings.clone(),
        }
    }

    /// The slot (`overshoot`, `doubles`, `house_rule`, `interaction` or `table_rule`) and the name
    /// of each policy whose type is not built in. Prefer [`in_force`](Self::in_force).
    fn custom_policies(&self) -> Vec<(&'static str, String)> {
        let RuleSet { overshoot, doubles, house_rule, interaction, table_rule, .. } =
            self.policies();
        let mut custom = Vec::new();
        if cast::<Overshoot>(overshoot).is_none() {
            custom.push(("overshoot", overshoot.name()));
        }
        if cast::<ExtraRoll>(doubles).is_none() {
            custom.push(("doubles", doubles.name()));
        }
        if cast::<NoHouseRule>(house_rule).is_none() {
            custom.push(("house_rule", house_rule.name()));
        }
        if let Some(policy) = interaction.as_ref().filter(|p| cast::<Collision>(*p).is_none()) {
            custom.push(("interaction", policy.name()));
        }
        if cast::<NoTableRule>(table_rule).is_none() {
            custom.push(("table_rule", table_rule.name()));
        }
        custom
    }

    /// The rules that act, whatever their types. Unlike [`built_in`](Self::built_in) and
    /// [`custom_policies`](Self::custom_policies), it sees through boxes, options and tuples.
    fn in_force(&self) -> InForce {
        let rules = self.policies();
        let descriptions = [
            ("overshoot", rules.overshoot.describe()),
            ("doubles", rules.doubles.describe()),
            ("house_rule", rules.house_rule.describe()),
            ("table_rule", rules.table_rule.describe()),
            ("interaction", rules.interaction.iter().map(Interaction::describe).collect()),
        ];
        InForce::new(RuleSet { settings: rules.settings.clone(), ..RuleSet::new() }, descriptions)
    }
}

fn cast<T: Any>(policy: &dyn Any) -> Option<&T> {
    policy.downcast_ref()
}

/// Opens a rule set to the step function. It cannot be named outside this crate.
#[allow(missing_docs, reason = "not public API")]
pub trait Sealed {
    type Overshoot: OvershootPolicy;
    type Doubles: DoublesPolicy<Streak = Self::Streak>;
    type HouseRule: HouseRule<Memory = Self::Memory>;
    type Interaction: Interaction;
    type TableRule: TableRule<Memory = Self::TableMemory, Shared = Self::Shared>;
    type Streak: Memory;
    type Memory: Memory;
    type TableMemory: Memory;
    type Shared: Memory;

    fn policies(&self) -> &Policies<Self>;
}

pub(crate) type Policies<R> = RuleSet<
    <R as Sealed>::Overshoot,
    <R as Sealed>::Doubles,
    <R as Sealed>::HouseRule,
    <R as Sealed>::Interaction,
    <R as Sealed>::TableRule,
>;

impl<O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction, T: TableRule> Sealed
    for RuleSet<O, D, H, I, T>
{
    type Overshoot = O;
    type Doubles = D;
    type HouseRule = H;
    type Interaction = I;
    type Streak = D::Streak;
    type TableRule = T;
    type Memory = H::Memory;
    type TableMemory = T::Memory;
    type Shared = T::Shared;

    #[inline]
    fn policies(&self) -> &Self {
        self
    }
}

impl<O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction, T: TableRule> Rules
    for RuleSet<O, D, H, I, T>
{
}

impl<O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction, T: TableRule> fmt::Display
    for RuleSet<O, D, H, I, T>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let interaction = self.interaction().map_or_else(|| Collision::Share.name(), I::name);
        write!(f, "overshoot {}, {}, {interaction}", self.overshoot.name(), self.doubles.name())?;
        for (label, numbers, separator) in [
            ("enter on", self.entry(), " or "),
            ("skip cells", self.skip_cells(), " "),
            ("again cells", self.again_cells(), " "),
        ] {
            if !numbers.is_empty() {
                write!(f, ", {label} {}", joined(numbers, separator))?;
            }
        }
        for name in self.written_rules().names() {
            write!(f, ", {}", Printable(name))?;
        }
        if cast::<NoHouseRule>(&self.house_rule).is_none() {
            write!(f, ", {}", self.house_rule.name())?;
        }
        if cast::<NoTableRule>(&self.table_rule).is_none() {
            write!(f, ", {}", self.table_rule.name())?;
        }
        match self.finish() {
            Finish::First => Ok(()),
            Finish::Ranked => f.write_str(", ranked"),
        }
    }
}
