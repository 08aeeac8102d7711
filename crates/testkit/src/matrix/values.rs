//! The values that a matrix can list: one function for each key.

#![allow(missing_docs, reason = "each function is the key of its name")]

use std::any::{Any, TypeId};
use std::fmt;

use ladders_board::Board;
use ladders_dice::{Dice, DiceSpec};
use ladders_rules::internal::{Choice, any_table_rule};
use ladders_rules::{
    AnyDoubles, DoublesPolicy, ExtraRoll, Finish, HouseRule, Interaction, NoHouseRule, NoTableRule,
    OvershootPolicy, TableRule, WrittenRules,
};

use super::setup::{AnyTableRule, Setup, any_house_rule, any_interaction, any_overshoot};

/// One entry of a list, and what it does to a combination.
pub struct Value {
    pub(super) key: &'static str,
    pub(super) name: String,
    pub(super) apply: Box<dyn Fn(&mut Setup) + Send + Sync>,
}

fn value(
    key: &'static str,
    name: String,
    apply: impl Fn(&mut Setup) + Send + Sync + 'static,
) -> Value {
    Value { key, name, apply: Box::new(apply) }
}

pub fn overshoot(policy: impl OvershootPolicy) -> Value {
    let policy = any_overshoot(policy);
    value("overshoot", policy.name(), move |setup| setup.overshoot = policy.clone())
}

pub fn doubles(policy: impl DoublesPolicy) -> Value {
    let extra_roll = (&policy as &dyn Any).downcast_ref::<ExtraRoll>().cloned();
    let policy = AnyDoubles::new(policy);
    value("doubles", policy.name(), move |setup| {
        (setup.doubles, setup.extra_roll) = (policy.clone(), extra_roll.clone());
    })
}

pub fn house_rule<P: HouseRule>(rule: P) -> Value {
    let name = rule.name();
    let rule = (TypeId::of::<P>() != TypeId::of::<NoHouseRule>()).then(|| any_house_rule(rule));
    value("house_rule", name, move |setup| setup.house_rule = rule.clone())
}

pub fn table_rule<P: TableRule>(rule: P) -> Value {
    let (name, is_rule) = (rule.name(), TypeId::of::<P>() != TypeId::of::<NoTableRule>());
    let rule: Option<AnyTableRule> = is_rule.then(|| any_table_rule(rule).into());
    value("table_rule", name, move |setup| setup.table_rule = rule.clone())
}

pub fn interaction(policy: impl Interaction) -> Value {
    let policy = any_interaction(policy);
    value("interaction", policy.name(), move |setup| setup.interaction = policy.clone())
}

pub fn written_rules(rules: WrittenRules) -> Value {
    // The name becomes part of a file name, which has no room for 200 rules.
    let name = match Vec::from_iter(rules.names())[..] {
        [] => "no written rules".to_owned(),
        [first, _, _, ..] => format!("{first} and {} more", rules.names().len() - 1),
        ref few => few.join(" and "),
    };
    value("written_rules", name, move |setup| {
        setup.settings = setup.settings.clone().with_written_rules(rules.clone());
    })
}

pub fn finish(finish: Finish) -> Value {
    value("finish", finish.wording().word.to_owned(), move |setup| {
        setup.settings = setup.settings.clone().with_finish(finish);
    })
}

pub fn dice<Marker>(dice: impl DescribedDice<Marker>) -> Value {
    let spec = dice.description();
    let name = spec.as_ref().map_or("dice".to_owned(), DiceSpec::to_string);
    value("dice", name, move |setup| setup.dice = spec.clone())
}

pub fn board(board: impl NamedBoard) -> Value {
    let (name, board) = board.name_and_board();
    value("board", name, move |setup| setup.board = board.clone())
}

/// A `DiceSpec` or a `Dice`. The marker keeps the two impls apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not describe dice",
    note = "list a `DiceSpec`, such as `DiceSpec::standard(2, 6).unwrap()`, or a `Dice`"
)]
pub trait DescribedDice<Marker> {
    /// What the dice can show, if that is known.
    fn description(self) -> Option<DiceSpec>;
}

impl DescribedDice<DiceSpec> for DiceSpec {
    fn description(self) -> Option<DiceSpec> {
        Some(self)
    }
}

impl<D: Dice> DescribedDice<()> for D {
    fn description(self) -> Option<DiceSpec> {
        self.spec()
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a board",
    note = "list a `Board`, or a name and a board, such as `(\"short\", board)`"
)]
pub trait NamedBoard {
    fn name_and_board(self) -> (String, Board);
}

impl NamedBoard for Board {
    fn name_and_board(self) -> (String, Board) {
        (format!("{} cells", self.size()), self)
    }
}

impl NamedBoard for (&str, Board) {
    fn name_and_board(self) -> (String, Board) {
        (self.0.to_owned(), self.1)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.key, self.name)
    }
}
