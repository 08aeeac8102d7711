//! One combination, with the types of its policies hidden.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};

use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::internal::{Slots, Within, any_table_rule};
use ladders_rules::{
    AnyDoubles, AnyHouseRules, AnyMemory, Collision, ExtraRoll, HouseRule, Interaction,
    NoHouseRule, OvershootPolicy, RuleSet, Rules, TableRule, Variant,
};

use super::Outcome;
use crate::transcript::kind;

pub(super) type AnyOvershoot = Within<dyn OvershootPolicy>;
pub(super) type AnyInteraction = Within<dyn Interaction>;
pub(super) type AnyTableRule = Within<dyn TableRule<Memory = AnyMemory, Shared = AnyMemory>>;
pub(super) type AnyRules =
    RuleSet<AnyOvershoot, AnyDoubles, Option<AnyHouseRules>, AnyInteraction, Option<AnyTableRule>>;

#[derive(Clone)]
pub(super) struct Setup {
    pub(super) board: Board,
    /// `None` for dice that have no description.
    pub(super) dice: Option<DiceSpec>,
    /// The rules that are data. Its policies are not used.
    pub(super) settings: RuleSet,
    pub(super) overshoot: AnyOvershoot,
    pub(super) doubles: AnyDoubles,
    /// The doubles policy again, if its type is the built-in one.
    pub(super) extra_roll: Option<ExtraRoll>,
    pub(super) house_rule: Option<AnyHouseRules>,
    pub(super) table_rule: Option<AnyTableRule>,
    pub(super) interaction: AnyInteraction,
}

// Policies are immutable, so a panic leaves none half changed. `Matrix` promises both traits.
impl UnwindSafe for Setup {}
impl RefUnwindSafe for Setup {}

impl Setup {
    pub(super) fn of<R: Rules>(variant: &Variant<R>) -> Self {
        let (slots, settings) = (Slots::of(variant), variant.rules().built_in());
        let custom = variant.rules().custom_policies();
        let is_custom = |slot| custom.iter().any(|&(custom, _)| custom == slot);
        Self {
            board: variant.board().clone(),
            dice: Some(variant.dice().clone()),
            overshoot: any_overshoot(slots.overshoot),
            doubles: AnyDoubles::new(slots.doubles),
            extra_roll: (!is_custom("doubles")).then(|| settings.doubles().clone()),
            house_rule: is_custom("house_rule").then(|| any_house_rule(slots.house_rule)),
            table_rule: is_custom("table_rule").then(|| any_table_rule(slots.table_rule).into()),
            interaction: slots
                .interaction
                .map_or(any_interaction(Collision::Share), any_interaction),
            settings,
        }
    }

    pub(super) fn variant(&self) -> Outcome<Variant<AnyRules>> {
        let rules = self.without_own_rules().with_house_rule(self.house_rule.clone());
        self.with_rules(rules.with_table_rule(self.table_rule.clone()))
    }

    /// The variant in a line, as it would display with its types in the open, and its jumps.
    pub(super) fn heading(&self) -> Outcome<String> {
        let rules = self.without_own_rules();
        let line = match (self.house_rule.clone(), self.table_rule.clone()) {
            (None, None) => self.with_rules(rules)?.to_string(),
            (Some(house), None) => self.with_rules(rules.with_house_rule(house))?.to_string(),
            (None, Some(table)) => self.with_rules(rules.with_table_rule(table))?.to_string(),
            (Some(_), Some(_)) => self.variant()?.to_string(),
        };
        let jumps = self.board.jumps().iter();
        let jumps = Vec::from_iter(
            jumps.map(|&jump| format!("{} {}-{}", kind(jump), jump.from(), jump.to())),
        );
        Ok(line + "\n" + &String::from_iter(jumps.chunks(8).map(|line| line.join(", ") + "\n")))
    }

    fn without_own_rules(&self) -> RuleSet<AnyOvershoot, AnyDoubles, NoHouseRule, AnyInteraction> {
        let rules = self.settings.clone().with_overshoot(self.overshoot.clone());
        rules.with_doubles(self.doubles.clone()).with_interaction(self.interaction.clone())
    }

    fn with_rules<R: Rules>(&self, rules: R) -> Outcome<Variant<R>> {
        let dice =
            self.dice.clone().ok_or("the dice have no description; implement `Dice::spec`")?;
        Ok(Variant::new(self.board.clone()).with_dice(dice).with_rules(rules)?)
    }
}

pub(super) fn any_overshoot(policy: impl OvershootPolicy) -> AnyOvershoot {
    Within::from(Box::new(policy) as Box<dyn OvershootPolicy>)
}

pub(super) fn any_interaction(policy: impl Interaction) -> AnyInteraction {
    Within::from(Box::new(policy) as Box<dyn Interaction>)
}

pub(super) fn any_house_rule(rule: impl HouseRule) -> AnyHouseRules {
    let mut list = AnyHouseRules::new();
    list.push(rule);
    list
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.heading().unwrap_or_else(|error| error.to_string()).trim_end())
    }
}
