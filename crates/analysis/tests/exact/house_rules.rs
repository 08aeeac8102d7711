//! Written rules without choices: known figures, and what `check` finds in them.

use ladders_analysis::{Limits, Odds, Solo, Stalemate, check};
use ladders_board::Board;
use ladders_rules::{ExtraRoll, Overshoot, StreakPenalty, Variant};
use serde_json::json;

use crate::{assert_near, board, classic, classic_with, dice, faces, rules, written};

fn goose() -> Variant {
    let board = Board::builder(63).allow_jumps_to_start().jumps([(6, 12), (42, 30), (58, 0)]);
    let variant = Variant::new(board.build().unwrap()).with_dice(dice(2, 6));
    let geese = [5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59];
    let house_rules = json!([
        { "name": "well", "on": "roll", "if": { "cell": [31, 52], "rival": false }, "then": { "stay": true } },
        { "name": "4 and 5", "on": "roll", "if": { "cell": [0], "faces": [4, 5] }, "then": { "steps": 53 } },
        { "name": "3 and 6", "on": "roll", "if": { "cell": [0], "faces": [3, 6] }, "then": { "steps": 26 } },
        { "name": "goose", "on": "arrive", "if": { "cell": geese }, "then": { "move_again": true } },
        { "name": "inn", "on": "rest", "if": { "cell": [19], "rival": false }, "then": { "skip": 1 } },
        { "name": "taken", "on": "rest", "if": { "rival": true }, "unless": { "cell": [31, 52] }, "then": { "go_to": "from" } },
    ]);
    written(variant.with_rules(rules().with_overshoot(Overshoot::Bounce)).unwrap(), house_rules)
}

fn warnings(variant: &Variant) -> Vec<String> {
    let warnings = check(variant, Limits::default()).unwrap();
    warnings
        .iter()
        .map(|w| format!("{}: {}", w.code(), w.message().split(':').next().unwrap()))
        .collect()
}

/// By the rules of Groote and Zantema's model.
#[test]
fn two_players_at_the_goose() {
    let odds = Odds::new(&goose(), 2).unwrap();
    assert_near(odds.win()[0], 0.393625137394, 1e-11);
    assert_near(odds.win()[1], 0.379985312079, 1e-11);
    assert_near(odds.nobody_wins(), 0.226389550527, 1e-11);
    assert_eq!(odds.strategy(), None);

    let stalemate = Stalemate::new(&goose(), Limits::default());
    let is_stuck = |cells: &[u32]| stalemate.is_reached(&goose().start_from(cells).unwrap());
    assert_eq!([&[31, 52][..], &[31, 31], &[31, 52, 1]].map(is_stuck), [true, false, false]);
    // The rule for a cell that is taken acts only with a rival, and is no fault for that.
    assert_eq!(warnings(&goose()), ["may_never_end: the game may never end"]);
}

/// The published mean is 15.8 spins.
#[test]
fn hi_ho_cherry_o() {
    let variant =
        board(10, &[]).with_dice(dice(1, 7)).with_rules(rules().with_overshoot(Overshoot::Allow));
    let house_rules = json!([
        { "name": "bird or dog", "on": "roll", "if": { "total": [5, 6] }, "then": { "steps": -2 } },
        { "name": "bucket", "on": "roll", "if": { "total": [7] }, "then": { "steps": -10 } },
    ]);
    let solo = Solo::new(&written(variant.unwrap(), house_rules)).unwrap();
    assert_near(solo.mean_turns().unwrap(), 15.80197929941, 1e-11);
}

#[test]
fn a_shared_counter_couples_the_players() {
    let swamp = json!([{ "label": "Stuck", "skip": 2 }, { "label": "Free", "weight": 2 }]);
    let house_rules = json!([
        { "name": "gone", "on": "arrive", "if": { "cell": [3], "counters": { "used": [1] } }, "then": { "ignore_jump": true } },
        { "name": "pull", "on": "arrive", "if": { "cell": [3] }, "then": { "set": { "used": 1 } } },
        { "name": "swamp", "on": "rest", "if": { "cell": [13, 25] }, "then": { "chance": swamp } },
    ]);
    let data =
        json!({ "counters": { "used": { "max": 1, "shared": true } }, "house_rules": house_rules });
    let variant = written(board(30, &[(3, 22), (11, 19), (17, 4), (27, 9)]), data);
    assert_near(Solo::new(&variant).unwrap().mean_turns().unwrap(), 14.99705061546, 1e-11);
    assert_near(Odds::new(&variant, 2).unwrap().win()[0], 0.526872636395, 1e-11);
}

#[test]
fn the_longest_wait_is_counted_in_full() {
    let jail =
        json!([{ "name": "jail", "on": "rest", "if": { "cell": [1] }, "then": { "skip": 255 } }]);
    let variant = written(board(2, &[]).with_dice(faces(&[1])), jail);
    let solo = Solo::new(&variant).unwrap();
    assert_eq!((solo.mean_turns(), solo.min_turns()), (Ok(257.0), Some(257)));
    assert_eq!(solo.distribution().unwrap().mode(), Some(257));
    assert_eq!(Odds::new(&variant, 3).unwrap().mean_turns(), Some(3.0 * 256.0 + 1.0));
}

#[test]
fn a_jump_from_a_later_landing_is_used() {
    let hop =
        json!([{ "name": "hop", "on": "arrive", "if": { "cell": [2] }, "then": { "move_by": 1 } }]);
    let variant = written(board(8, &[(3, 6)]).with_dice(faces(&[2])), hop);
    assert_eq!(Solo::new(&variant).unwrap().jump_uses(), Ok(vec![1.0]));
    assert_eq!(warnings(&variant), [""; 0]);
}

#[test]
fn rules_that_can_never_act_are_named() {
    let never = |rule: &str| format!("rule_never_acts: {rule} can never act");
    let with_extra = |extra_roll| classic_with(rules().with_doubles(extra_roll));
    assert_eq!(warnings(&with_extra(ExtraRoll::on_doubles())), [never("extra_roll on doubles")]);
    assert_eq!(warnings(&with_extra(ExtraRoll::on_totals([6, 7]))), [never("extra_roll on 7")]);
    let no_streak = ExtraRoll::never().with_penalty(StreakPenalty::Restart);
    assert_eq!(warnings(&with_extra(no_streak)), [never("streak_penalty")]);
    assert_eq!(warnings(&classic_with(rules().with_entry([1, 2, 12]))), [never("entry on 12")]);
    let even = board(8, &[]).with_dice(faces(&[2])).with_rules(rules().with_skip_cells([3, 4]));
    assert_eq!(warnings(&even.unwrap()), [never("skip_cells on cell 3")]);

    // Nobody rests at the foot of a ladder, and only the other die shows a 9.
    let house_rules = json!([
        { "name": "foot", "on": "rest", "if": { "cell": [4] }, "then": { "skip": 1 } },
        { "name": "d9", "on": "throw", "if": { "cell": [50] }, "then": { "dice": { "sides": 9 } } },
        { "name": "nine", "on": "roll", "if": { "total": [9] }, "then": { "again": false } },
    ]);
    assert_eq!(warnings(&written(classic(), house_rules)), [never("the rule \"foot\"")]);
}

#[test]
fn a_circle_of_landings_is_warned_of() {
    let circle = json!([{ "name": "spin", "on": "arrive", "if": { "cell": [5] }, "then": { "land_on": 5 } }]);
    let warnings = check(&written(classic(), circle), Limits::default()).unwrap();
    assert_eq!(Vec::from_iter(warnings.iter().map(|w| w.code())), ["too_many_landings"]);

    let ways = json!([{ "label": "Left", "land_on": 5 }, { "label": "Right", "land_on": 5 }]);
    let maze = json!([{ "name": "maze", "on": "arrive", "if": { "cell": [5] }, "then": { "choose": ways } }]);
    let warnings =
        check(&written(classic(), maze), Limits::default().with_work(1_000_000)).unwrap();
    let codes = Vec::from_iter(warnings.iter().map(|warning| warning.code()));
    assert_eq!(codes, ["too_many_landings", "not_checked"]);
}
