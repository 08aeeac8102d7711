//! The exact analyser against a brute force, published figures and closed forms.

mod brute_force;
mod checks;
mod large_boards;
mod policies;
mod published;
mod random_variants;

use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::{RuleSet, Rules, Variant};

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
