//! Snapshots of the built-in rules in every combination, and of the examples' policies.

#![allow(dead_code, reason = "the examples' `main` functions are not called here")]

#[path = "rule_matrix/covering.rs"]
mod covering;
#[path = "../examples/goose.rs"]
mod goose;
#[path = "../examples/questions.rs"]
mod questions;
#[path = "../examples/shield.rs"]
mod shield;
#[path = "../examples/solve_shield.rs"]
mod solve_shield;
#[path = "../examples/swap_with_leader.rs"]
mod swap_with_leader;
#[path = "../examples/wrap_around.rs"]
mod wrap_around;

use std::collections::HashSet;
use std::fs;

use ladders::prelude::*;
use ladders::testkit::{Laws, Matrix, Search, play, snapshot_matrix, transcript};
use shield::Shield;
use swap_with_leader::SwapWithLeader;
use wrap_around::WrapAround;

fn board() -> Board {
    Board::builder(20).ladders([(3, 11)]).snakes([(13, 5), (18, 8)]).build().unwrap()
}

fn variant<R: Rules>(rules: R) -> Variant<R> {
    Variant::new(board()).with_rules(rules).unwrap()
}

fn sixes(penalty: StreakPenalty) -> ExtraRoll {
    ExtraRoll::on_totals([6]).with_penalty(penalty)
}

#[test]
fn built_in() {
    use StreakPenalty::{Forfeit, Restart, Rewind};
    snapshot_matrix! {
        Matrix::new(board()).with_analysis(),
        overshoot: [Overshoot::Stay, Overshoot::Bounce, Overshoot::Allow],
        doubles: [ExtraRoll::never(), sixes(Forfeit), sixes(Rewind), sixes(Restart)],
        interaction: [Collision::Share, Collision::Bump, Collision::Swap],
    }
}

#[test]
fn no_two_built_in_snapshots_show_the_same_rolls() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots")).unwrap();
    let paths = files.map(|file| file.unwrap().path().to_str().unwrap().to_owned());
    let rolls_in = |path| {
        let text = fs::read_to_string(path).unwrap();
        text.lines().filter(|line| line.contains(" -> ")).collect::<String>()
    };
    let stored = paths.filter(|path| path.contains("__built_in@") && path.ends_with(".snap"));
    assert_eq!(stored.map(rolls_in).collect::<HashSet<_>>().len(), 3 * 4 * 3);
}

#[test]
fn dice() {
    snapshot_matrix! {
        Matrix::new(variant(RuleSet::new().with_overshoot(Overshoot::Bounce))).with_analysis(),
        dice: [DiceSpec::standard(2, 6).unwrap(), CrookedDice::seeded(1, 6, 0).unwrap()],
        doubles: [ExtraRoll::on_doubles(), ExtraRoll::on_totals([6]).with_limit(None)],
    }
}

#[test]
fn may_never_end() {
    snapshot_matrix!(Matrix::new(board()).with_analysis(), dice: [DiceSpec::standard(2, 6).unwrap()]);
}

#[test]
fn examples() {
    snapshot_matrix! {
        Matrix::new(board()).with_analysis(),
        overshoot: [Overshoot::Bounce, WrapAround],
        house_rule: [NoHouseRule, Shield],
        interaction: [Collision::Share, SwapWithLeader],
    }
}

#[test]
fn the_examples_policies_keep_the_laws() {
    let rules = RuleSet::new().with_overshoot(WrapAround).with_house_rule(Shield);
    Laws::new().check(&variant(rules.with_interaction(SwapWithLeader))).unwrap();
}

fn shortest_game(rules: RuleSet, players: usize, wanted: fn(&TurnResult) -> bool) -> String {
    let variant = variant(rules);
    let script = Search::new(&variant).with_players(players).reach(wanted).unwrap();
    transcript(&play(&variant, players, script).unwrap())
}

#[test]
fn a_bumped_pawn_must_enter_again() {
    let rules = RuleSet::new().with_entry([1, 6]).with_interaction(Collision::Bump);
    insta::assert_snapshot!(transcript(&play(&variant(rules), 2, "2,6,6,4,1,1").unwrap()));
}

#[test]
fn a_skip_cell_beats_a_six() {
    let rules = RuleSet::new().with_doubles(ExtraRoll::on_totals([6])).with_skip_cells([6]);
    insta::assert_snapshot!(shortest_game(rules, 2, |turn| turn.passed_over().len() > 0));
}

#[test]
fn an_again_cell_acts_at_a_snakes_tail() {
    let rules = RuleSet::new().with_again_cells([5]);
    let wanted = |turn: &TurnResult| turn.reason() == Reason::Snake && turn.rolls_again();
    insta::assert_snapshot!(shortest_game(rules, 2, wanted));
}

#[test]
fn a_ranked_game_ends_when_one_is_left() {
    let rules = RuleSet::new().with_finish(Finish::Ranked);
    insta::assert_snapshot!(shortest_game(rules, 3, |turn| turn.next_player().is_none()));
}
