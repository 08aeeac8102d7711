//! The exact analyser against a brute force, published figures and closed forms.

mod best_play;
mod brute_force;
mod checks;
mod choices;
mod every_strategy;
mod house_rules;
mod large_boards;
mod lengths;
mod policies;
mod published;
mod random_variants;

use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::{RuleSet, Rules, Variant};
use serde_json::{Value, json};

/// Within `tolerance` of `expected`, relatively if that is over 1.
#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    let allowed = tolerance * expected.abs().max(1.0);
    assert!((actual - expected).abs() <= allowed, "{actual} is not {expected}");
}

fn classic() -> Variant {
    Variant::new(Board::classic())
}

fn classic_with<R: Rules>(rules: R) -> Variant<R> {
    classic().with_rules(rules).unwrap()
}

fn board(size: u32, jumps: &[(u32, u32)]) -> Variant {
    Variant::new(Board::builder(size).jumps(jumps.iter().copied()).build().unwrap())
}

fn dice(count: u32, sides: u32) -> DiceSpec {
    DiceSpec::standard(count, sides).unwrap()
}

fn rules() -> RuleSet {
    RuleSet::new()
}

/// `variant` with these house rules, and counters if it is a table that has both.
fn written(variant: Variant, house_rules: Value) -> Variant {
    let data =
        if house_rules.is_array() { json!({ "house_rules": house_rules }) } else { house_rules };
    let rules = variant.rules().clone().with_written_rules(serde_json::from_value(data).unwrap());
    variant.with_rules(rules).unwrap()
}

fn faces(faces: &[u32]) -> DiceSpec {
    serde_json::from_value(json!({ "faces": faces })).unwrap()
}
