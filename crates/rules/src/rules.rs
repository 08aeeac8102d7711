//! The one bound that generic code needs for any [`RuleSet`].

use std::any::Any;
use std::fmt;

use crate::built_in::joined;
use crate::{
    Collision, DoublesPolicy, ExtraRoll, Finish, HouseRule, Interaction, Memory, NoHouseRule,
    Overshoot, OvershootPolicy, RuleSet,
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
    note = "put a policy into one, as in `RuleSet::new().with_overshoot(policy)`"
)]
pub trait Rules: Sealed + fmt::Display + fmt::Debug + Send + Sync + 'static {
    /// Whether no pawn can affect another.
    fn is_independent(&self) -> bool {
        self.policies().acting_interaction().is_none()
    }

    /// The part that a game file can hold: these rules, with the default in place of each policy
    /// that is not built in.
    fn built_in(&self) -> RuleSet {
        let rules = self.policies();
        let collision = rules.interaction.as_ref().and_then(|policy| cast(policy)).copied();
        RuleSet {
            overshoot: cast(&rules.overshoot).copied().unwrap_or_default(),
            doubles: cast(&rules.doubles).cloned().unwrap_or_default(),
            house_rule: NoHouseRule,
            interaction: collision,
            interaction_acts: collision.is_some(),
            settings: rules.settings.clone(),
        }
    }

    /// The slot (`overshoot`, `doubles`, `house_rule` or `interaction`) and the name of each
    /// policy that is not built in.
    fn custom_policies(&self) -> Vec<(&'static str, String)> {
        let RuleSet { overshoot, doubles, house_rule, interaction, .. } = self.policies();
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
        custom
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
    type Streak: Memory;
    type Memory: Memory;

    fn policies(&self) -> &Policies<Self>;
}

type Policies<R> = RuleSet<
    <R as Sealed>::Overshoot,
    <R as Sealed>::Doubles,
    <R as Sealed>::HouseRule,
    <R as Sealed>::Interaction,
>;

impl<O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction> Sealed
    for RuleSet<O, D, H, I>
{
    type Overshoot = O;
    type Doubles = D;
    type HouseRule = H;
    type Interaction = I;
    type Streak = D::Streak;
    type Memory = H::Memory;

    #[inline]
    fn policies(&self) -> &Self {
        self
    }
}

impl<O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction> Rules
    for RuleSet<O, D, H, I>
{
}

impl<O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction> fmt::Display
    for RuleSet<O, D, H, I>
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
        if cast::<NoHouseRule>(&self.house_rule).is_none() {
            write!(f, ", {}", self.house_rule.name())?;
        }
        match self.finish() {
            Finish::First => Ok(()),
            Finish::Ranked => f.write_str(", ranked"),
        }
    }
}
