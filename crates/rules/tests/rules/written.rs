//! What each condition and effect of a written rule means.

use ladders_dice::DiceSpec;
use ladders_rules::*;
use serde_json::{Value, json};

use crate::{notes, play, small, written};

fn rule(on: &str, condition: Value, then: Value) -> Value {
    let name = format!("{on} {}", then.as_object().unwrap().keys().next().unwrap());
    match condition {
        Value::Null => json!({"name": name, "on": on, "then": then}),
        _ => json!({"name": name, "on": on, "if": condition, "then": then}),
    }
}

fn at(cells: &[u32], then: Value) -> Value {
    rule("arrive", json!({ "cell": cells }), then)
}

fn story(rules: RuleSet, cells: &[u32], script: &str) -> String {
    play(&small(rules), cells, script).story()
}

#[test]
fn steps_may_be_any_number_or_come_from_the_faces() {
    for (steps, to) in [
        (json!(0), 7),
        (json!(-3), 4),
        (json!(-9), 0),
        (json!("largest"), 12),
        (json!("smallest"), 8),
        (json!("difference"), 11),
        (json!("back"), 1),
    ] {
        let rules = written(json!([rule("roll", Value::Null, json!({ "steps": steps }))]));
        let played = play(&small(rules), &[7], "1+5");
        assert_eq!((played.last().landed(), played.last().to()), (Some(to), to), "{steps}");
    }
}

#[test]
fn the_overshoot_follows_the_steps_and_the_streak_the_faces() {
    let rules = written(json!([rule("roll", Value::Null, json!({"steps": 4}))]))
        .with_overshoot(Overshoot::Bounce)
        .with_doubles(ExtraRoll::on_totals([1]));
    let played = play(&small(rules), &[19, 0], "1");
    assert_eq!(
        (played.last().to(), played.last().bounced(), played.last().rolls_again()),
        (17, true, true)
    );
}

#[test]
fn a_goose_flies_again_and_backwards_after_a_bounce() {
    let geese = || written(json!([at(&[2, 4, 17, 19], json!({"move_again": true}))]));
    let played = play(&small(geese()), &[0], "2");
    assert_eq!((played.last().landed(), played.last().to()), (Some(2), 6));
    assert_eq!(notes(played.last()), ["arrive move_again: 2 -> 4", "arrive move_again: 4 -> 6"]);

    let played = play(&small(geese().with_overshoot(Overshoot::Bounce)), &[15], "4");
    assert_eq!(
        notes(played.last()),
        [
            "arrive move_again: 19 -> 17 on the bounce",
            "arrive move_again: 17 -> 13",
            "snake: 13 -> 5"
        ]
    );
    assert_eq!((played.last().bounced(), played.last().reason()), (false, Reason::Snake));
}

#[test]
fn a_move_that_stay_forbids_leaves_the_pawn_where_it_is_without_its_jump() {
    let rules = written(json!([at(&[18], json!({"move_by": 5}))]));
    assert_eq!(story(rules, &[16], "2"), "a 16>18 moved");
}

#[test]
fn move_again_repeats_steps_that_the_start_cut_short_and_land_on_keeps_them() {
    let rules = written(json!([
        at(&[2], json!({"move_by": -5})),
        at(&[0], json!({"land_on": 12})),
        at(&[12], json!({"move_again": true})),
    ]));
    assert_eq!(story(rules, &[1], "1"), "a 1>7 moved");
}

#[test]
fn go_to_ends_the_landings_but_land_on_makes_one() {
    let with = |then| written(json!([at(&[2], then), at(&[2, 3], json!({"skip": 1}))]));
    let played = play(&small(with(json!({"go_to": 3}))), &[0, 0], "2");
    assert_eq!((played.story().as_str(), played.last().loses_turn()), ("a 0>3 moved", false));
    let played = play(&small(with(json!({"land_on": 3}))), &[0, 0], "2");
    assert_eq!((played.story().as_str(), played.last().loses_turn()), ("a 0>11 ladder", true));
    assert_eq!(story(with(json!({"land_on": 20})), &[0], "2"), "a 0>20 win");
}

#[test]
fn the_last_landing_of_a_roll_takes_its_jump() {
    let rules = written(json!([at(&[3], json!({"move_by": 0}))]));
    let played = play(&small(rules), &[0], "3");
    assert_eq!((played.story().as_str(), played.last().notes().len()), ("a 0>11 ladder", 31 + 1));
}

#[test]
fn a_jump_is_seen_until_it_is_ignored_or_the_pawn_is_moved() {
    let marker = |on| rule(on, json!({"jump": "ladder"}), json!({"say": "seen"}));
    let rules =
        written(json!([at(&[3], json!({"ignore_jump": true})), marker("arrive"), marker("rest")]));
    assert_eq!(notes(play(&small(rules), &[0], "3").last()), ["arrive ignore_jump: no jump"]);

    let moved_to = |cell| {
        written(json!([rule("rest", Value::Null, json!({ "go_to": cell })), marker("rest")]))
    };
    let played = play(&small(moved_to(11)), &[0], "3");
    assert_eq!(
        (played.last().reason(), notes(played.last())),
        (Reason::Ladder, ["ladder: 3 -> 11", "rest say: seen"].map(String::from).into())
    );
    let played = play(&small(moved_to(13)), &[0], "3");
    assert_eq!(
        (played.last().reason(), notes(played.last())),
        (Reason::Moved, ["ladder: 3 -> 11", "rest go_to: 11 -> 13"].map(String::from).into())
    );
}

#[test]
fn cells_and_collision_act_where_the_rest_rules_leave_the_pawn() {
    let rules = written(json!([rule("rest", json!({"cell": [2]}), json!({"go_to": 7}))]))
        .with_skip_cells([7])
        .with_again_cells([2])
        .with_interaction(Collision::Swap);
    let played = play(&small(rules), &[1, 7, 2], "1");
    assert_eq!((played.displaced(), played.last().loses_turn()), (vec![(1, 7, 1)], true));
}

#[test]
fn the_largest_skip_counts_and_each_lost_turn_is_listed() {
    let rules = written(json!([
        at(&[2], json!({"skip": 3})),
        rule("rest", json!({"cell": [2]}), json!({"skip": 2}))
    ]));
    let alone = play(&small(rules.clone()), &[0], "2");
    assert_eq!(alone.last().passed_over(), [0, 0, 0]);
    assert_eq!(play(&small(rules.clone()), &[0, 0], "2").state.owed_turns(), [3, 0]);
    let seats = play(&small(rules), &[0, 6], "2,1,1,1,1,2").transitions;
    assert_eq!(Vec::from_iter(seats.iter().map(Transition::seat)), [0, 1, 1, 1, 1, 0]);
}

#[test]
fn again_overrules_the_dice_and_yields_to_a_skip_or_a_win() {
    let rolls_again =
        |rules: RuleSet, from, script| play(&small(rules), &[from, 0], script).last().rolls_again();
    let again = |again: bool| rule("roll", Value::Null, json!({ "again": again }));
    let sixes = ExtraRoll::on_totals([6]);
    assert!(rolls_again(written(json!([again(true)])), 0, "1"));
    assert!(!rolls_again(written(json!([again(false)])).with_doubles(sixes.clone()), 0, "6"));
    assert!(!rolls_again(written(json!([again(false)])).with_again_cells([1]), 0, "1"));
    assert!(!rolls_again(written(json!([again(true), at(&[1], json!({"again": false}))])), 0, "1"));
    assert!(!rolls_again(written(json!([again(true)])).with_skip_cells([1]), 0, "1"));
    assert!(!rolls_again(written(json!([again(true)])).with_finish(Finish::Ranked), 19, "1"));
    // It adds nothing to a streak, so the third roll of the turn stands.
    assert_eq!(
        story(written(json!([again(true)])).with_doubles(sixes), &[0], "1,6,6"),
        "a 0>1 moved, a 1>7 moved, a 7>5 snake"
    );
}

#[test]
fn a_void_roll_has_its_own_moment_and_no_later_one() {
    let rules = written(json!([
        rule("void", json!({"cell": [0], "from": [6]}), json!({"skip": 2})),
        rule("roll", Value::Null, json!({"say": "stands"})),
    ]));
    let sixes = ExtraRoll::on_totals([6]).with_limit(2).with_penalty(StreakPenalty::Restart);
    let played = play(&small(rules.with_doubles(sixes)), &[0, 0], "6,6");
    assert_eq!(
        (notes(played.last()), played.state.owed_turns()),
        (vec!["void skip: loses 2 turns".to_owned()], &[2, 0][..])
    );
}

#[test]
fn a_roll_that_entry_refuses_has_no_roll_moment() {
    let rules = written(json!([rule("roll", Value::Null, json!({"again": true}))])).with_entry([6]);
    assert!(!play(&small(rules), &[0, 0], "1").last().rolls_again());
}

#[test]
fn conditions_on_the_roll() {
    let holds = |condition: Value, roll| {
        let rules = written(json!([rule("roll", condition, json!({"stay": true}))]));
        play(&small(rules), &[1], roll).last().reason() == Reason::NoMove
    };
    assert!(holds(json!({"faces": [5, 4]}), "4+5") && !holds(json!({"faces": [4, 5]}), "3+6"));
    assert!(!holds(json!({"faces": [4]}), "4+4"));
    assert!(holds(json!({"total": [2, "7-9"]}), "4+5") && !holds(json!({"total": ["7-9"]}), "5+5"));
    assert!(holds(json!({"doubles": true}), "2+2") && !holds(json!({"doubles": true}), "2"));
    assert!(!holds(json!({"doubles": true, "from": [2]}), "2+2"));
}

#[test]
fn unless_holds_a_rule_back_only_when_all_of_it_holds() {
    let rules = written(json!([
        {"name": "wait", "on": "roll", "unless": {"cell": [1], "total": [1]}, "then": {"stay": true}}
    ]));
    assert_eq!(story(rules, &[1], "2,1,1"), "a 1>1 no_move, a 1>2 moved, a 2>2 no_move");
}

#[test]
fn counters_stop_at_their_ends_and_belong_to_a_player_or_the_table() {
    let variant = small(written(json!([
        at(&[1], json!({"add": {"lives": 5, "used": 1}})),
        rule(
            "rest",
            json!({"counters": {"used": [1], "lives": ["0-2"]}}),
            json!({"set": {"lives": 1}, "add": {"lives": -7}})
        ),
    ])));
    let start = variant.start(2).unwrap();
    assert_eq!(
        (variant.counters(&start, 1), variant.shared_counters(&start)),
        (vec![("lives", 2)], vec![("used", 0)])
    );
    let state = play(&variant, &[0, 0], "1,2").state;
    assert_eq!([0, 1].map(|seat| variant.counters(&state, seat)[0].1), [3, 0]);
    assert_eq!(variant.shared_counters(&state), [("used", 1)]);
}

#[test]
fn rivals_are_moved_within_the_board_and_only_net_moves_are_listed() {
    let after = |effects: &[Value], cells: &[u32]| {
        let rules = effects.iter().enumerate().map(|(index, rivals)| {
            json!({"name": index.to_string(), "on": "rest", "then": {"rivals": rivals}})
        });
        play(&small(written(rules.collect())), cells, "1")
    };
    let all = |steps: i32| json!({"who": "all", "move_by": steps});
    assert_eq!(after(&[all(-4)], &[0, 2, 7]).displaced(), [(1, 2, 0), (2, 7, 3)]);
    assert_eq!(after(&[all(9)], &[0, 17]).displaced(), [(1, 17, 19)]);
    assert_eq!(after(&[all(2), all(-2)], &[0, 7]).displaced(), []);
    let here = json!({"who": "here", "go_to": "from"});
    assert_eq!(after(&[here], &[6, 7, 9, 7]).displaced(), [(1, 7, 6), (3, 7, 6)]);
    let leader = json!({"who": "leader", "skip": 2});
    assert_eq!(after(&[leader], &[0, 4, 9, 9]).state.owed_turns(), [0, 0, 2, 0]);
}

#[test]
fn the_leader_is_the_next_of_equals_and_never_a_finisher() {
    let swap = written(json!([rule("rest", json!({"cell": [2]}), json!({"swap": "leader"}))]));
    let variant = small(swap.with_finish(Finish::Ranked));
    assert_eq!(play(&variant, &[8, 1, 9], "1,1").displaced(), [(2, 9, 2)]);
    assert_eq!(play(&variant, &[19, 1, 7], "1,1").state.positions(), [20, 7, 2]);
    assert_eq!(play(&variant, &[1, 1], "1").state.positions(), [2, 1]);
}

#[test]
fn only_rules_that_name_a_rival_or_share_a_counter_couple_the_players() {
    let is_independent = |all: Value| {
        RuleSet::new().with_written_rules(serde_json::from_value(all).unwrap()).is_independent()
    };
    let nested = json!({"chance": [{"label": "a"}, {"label": "b", "swap": "leader"}]});
    assert!(is_independent(
        json!({"counters": {"own": {"max": 1}}, "house_rules": [at(&[2], json!({"skip": 1}))]})
    ));
    assert!(!is_independent(json!({"counters": {"all": {"max": 1, "shared": true}}})));
    assert!(!is_independent(json!({"house_rules": [rule("rest", Value::Null, nested)]})));
    assert!(!is_independent(
        json!({"house_rules": [rule("roll", json!({"rival": false}), json!({"skip": 1}))]})
    ));
}

#[test]
fn a_rule_set_keeps_them_when_it_is_serialised_and_shown() {
    let rules = written(json!([
        {"name": "dice", "on": "throw", "if": {"cell": [9, 1, "2-5"]}, "then": {"dice": {"faces": [4, 0]}}}
    ]));
    let text = serde_json::to_string(&rules).unwrap();
    assert!(
        text.contains(r#""if":{"cell":["1-5",9]},"then":{"dice":{"count":1,"faces":[0,4]}}"#),
        "{text}"
    );
    assert_eq!(serde_json::from_str::<RuleSet>(&text).unwrap(), rules);
    assert_eq!(
        (rules.built_in(), rules.to_string().ends_with("share, dice")),
        (rules.clone(), true)
    );

    let variant = small(rules);
    let need = variant.need(&variant.start_from(&[9]).unwrap(), None, &[]);
    assert_eq!(need, Ok(Some(Need::Roll(DiceSpec::with_faces(1, &[0, 4]).unwrap()))));
}

#[test]
fn a_void_roll_and_a_landing_can_ask_what_was_rolled() {
    let on_a_six = |on| written(json!([rule(on, json!({"total": [6]}), json!({"skip": 1}))]));
    let loses_turn = |rules, script| play(&small(rules), &[0], script).last().loses_turn();
    assert_eq!(["6", "4"].map(|script| loses_turn(on_a_six("arrive"), script)), [true, false]);
    let void = || on_a_six("void").with_doubles(ExtraRoll::on_totals([4, 6]).with_limit(2));
    assert_eq!(["4,6", "6,4"].map(|script| loses_turn(void(), script)), [true, false]);
}

#[test]
fn nobody_swaps_with_a_leader_who_is_only_level() {
    let rules = written(json!([
        rule("rest", Value::Null, json!({"swap": "leader"})),
        rule("rest", json!({"jump": "ladder"}), json!({"say": "Still here"})),
    ]));
    let played = play(&small(rules), &[0, 11], "3");
    assert_eq!(notes(played.last()), ["ladder: 3 -> 11", "rest say: Still here"]);
}

#[test]
fn rolls_are_told_apart_only_as_far_as_the_rules_read_them() {
    let distinct = |condition, then| {
        let variant = small(written(json!([rule("roll", condition, then)])));
        let variant = variant.with_dice(DiceSpec::standard(2, 6).unwrap());
        internal::Explore::distinct_rolls(&variant).unwrap().len()
    };
    assert_eq!(distinct(json!({"total": [7]}), json!({"steps": "back"})), 15);
    assert_eq!(distinct(json!({"faces": [3, 4]}), json!({"steps": "back"})), 21);
    assert_eq!(distinct(json!({"total": [7]}), json!({"steps": "largest"})), 21);
}
