//! Rolls in plain words.

use ladders_rules::*;
use serde_json::json;

use crate::{roll_all, small_game, written};

/// The story of the last roll, between `a` and `b`.
fn told(rules: impl Rules, script: &str) -> String {
    let mut game = small_game(rules, &["a", "b"]);
    let rolls = roll_all(&mut game, script).len() as u64;
    assert_eq!((game.narrate(0), game.narrate(rolls + 1)), (None, None));
    game.narrate(rolls).unwrap()
}

#[test]
fn each_built_in_rule_is_named_where_it_acts() {
    let plain = RuleSet::new;
    let sixes = || {
        plain().with_doubles(
            ExtraRoll::on_totals([6]).with_limit(2).with_penalty(StreakPenalty::Restart),
        )
    };
    for (rules, script, story) in [
        (plain(), "3", "a rolls 3 and moves to 3, then climbs a ladder to 11."),
        (plain(), "3,1,4", "a rolls 4 and moves to 15, then climbs a ladder to the goal."),
        (plain(), "3,1,6,1,5", "a rolls 5, but needs exactly 3 to finish."),
        (
            plain().with_overshoot(Overshoot::Bounce),
            "3,1,6,1,5",
            "a rolls 5 and bounces back to 18, then slides down a snake to 8.",
        ),
        (plain().with_entry([1, 6]), "2", "a rolls 2, but needs 1 or 6 to leave the start."),
        (sixes(), "6", "a rolls 6 and moves to 6. A roll of 6 earns another roll."),
        (sixes(), "6,6", "a rolls 6, but that is one too many in a row: back to the start."),
        (
            plain().with_again_cells([2]),
            "2",
            "a rolls 2 and moves to 2. That cell earns another roll.",
        ),
        (plain().with_skip_cells([2]), "2", "a rolls 2 and moves to 2. That cell costs a turn."),
        (plain().with_skip_cells([2]), "2,1", "b rolls 1 and moves to 1. a misses a turn."),
        (
            plain().with_interaction(Collision::Bump),
            "1,1",
            "b rolls 1 and moves to 1. a is sent to the start (bump to start).",
        ),
    ] {
        assert_eq!(told(rules, script), story);
    }
}

#[test]
fn a_users_policy_is_told_by_its_name_and_not_as_a_built_in_one() {
    struct WrapAround;
    impl OvershootPolicy for WrapAround {
        fn resolve(&self, cx: &Context<'_>) -> Move {
            Move::To(cx.excess())
        }
    }
    struct NoLadders;
    impl HouseRule for NoLadders {
        type Memory = ();
        fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, _: &mut ()) {
            landing.ignore_jump();
            landing.set_effect(Effect::RollAgain);
        }
    }
    assert_eq!(
        told(RuleSet::new().with_overshoot(WrapAround), "3,1,6,1,5"),
        "a rolls 5, passes the goal and goes to 2 (wrap around)."
    );
    assert_eq!(
        told(RuleSet::new().with_house_rule(NoLadders), "3"),
        "a rolls 3 and moves to 3, and stays there (no ladders). No ladders earns another roll."
    );
}

#[test]
fn notes_are_told_rule_by_rule() {
    let rules = || {
        written(json!([
            {"name": "goose", "on": "arrive", "if": {"cell": [1, 2]}, "then": {"say": "Honk!\u{1b}", "move_again": true}},
            {"name": "trick", "on": "rest", "then": {"rivals": {"who": "all", "move_by": 2, "skip": 2}}},
        ]))
    };
    assert_eq!(
        told(rules(), "1"),
        "a rolls 1 and moves to 1. Goose: Honk!\\u{1b} a goes on to 2. Honk!\\u{1b} a goes on to 3. \
         a climbs a ladder to 11. Trick: b goes on to 2. b loses 2 turns. b misses a turn."
    );
    assert_eq!(
        small_game(rules(), &["a"]).roll(1).unwrap().to_string(),
        "a rolls 1: 0 -> 1, then to 11 (goose: Honk!\\u{1b}, 1 -> 2, Honk!\\u{1b}, 2 -> 3; ladder: 3 -> 11)"
    );
}

#[test]
fn a_built_in_rule_is_not_blamed_for_what_a_house_rule_did() {
    let at_rest =
        |then| written(json!([{"name": "wind", "on": "rest", "if": {"from": [1]}, "then": then}]));
    let pushing = at_rest(json!({"rivals": {"who": "leader", "move_by": -1}}));
    let mut game = small_game(pushing.with_interaction(Collision::Bump), &["a", "b", "c"]);
    roll_all(&mut game, "1,6,2,1");
    assert_eq!(
        game.narrate(4).unwrap(),
        "a rolls 1 and moves to 2. Wind: b goes back to 5. c is sent to the start (bump to start)."
    );
    assert_eq!(
        told(at_rest(json!({"skip": 1})).with_again_cells([2]), "1,4,1"),
        "a rolls 1 and moves to 2. Wind: a loses a turn."
    );
}

#[test]
fn the_goal_a_double_and_a_move_back_are_told() {
    assert_eq!(told(RuleSet::new(), "3,1,6,1,3"), "a rolls 3 and reaches the goal.");
    let back = || {
        written(
            json!([{"name": "ebb", "on": "roll", "if": {"total": [2]}, "then": {"steps": "back"}}]),
        )
    };
    assert!(told(back(), "6,1,2").starts_with("a rolls 2 and moves back to 4."));
    assert!(told(back(), "2").starts_with("a rolls 2 and moves to the start."));

    let game = small_game(RuleSet::new().with_doubles(ExtraRoll::on_doubles()), &["a"]);
    let mut game = game.with_dice(ladders_dice::StandardDice::seeded(2, 6, 0).unwrap());
    game.roll([2, 2]).unwrap();
    assert_eq!(
        game.narrate(1).unwrap(),
        "a rolls 2 and 2 and moves to 4. A double earns another roll."
    );
}

/// Fills three slots, and leaves no notes.
struct Imp;

impl OvershootPolicy for Imp {
    fn resolve(&self, _: &Context<'_>) -> Move {
        Move::To(4)
    }
}

impl HouseRule for Imp {
    type Memory = ();

    fn may_move(&self, cx: &Context<'_>, _: &mut ()) -> bool {
        cx.roll().total() != 1
    }

    fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, _: &mut ()) {
        match cx.roll().total() {
            2 => landing.land_on(9),
            _ => landing.ignore_jump(),
        }
    }
}

impl Interaction for Imp {
    fn after_move(&self, table: &mut Table<'_>) {
        match table.roll().total() {
            1 => table.set_effect(Effect::RollAgain),
            _ => table.place(table.mover(), 9),
        }
    }
}

#[test]
fn a_policy_that_leaves_no_note_is_named_for_just_what_it_did() {
    let house = || RuleSet::new().with_house_rule(Imp);
    assert_eq!(told(house(), "1"), "a rolls 1, but cannot move (imp).");
    assert_eq!(told(house(), "2"), "a rolls 2 and moves to 2, then goes to 9 (imp).");
    assert_eq!(told(house(), "3"), "a rolls 3 and moves to 3, and stays there (imp).");
    assert_eq!(
        told(house().with_interaction(Collision::Bump), "2"),
        "a rolls 2 and moves to 2, then goes to 9 (imp)."
    );
    assert_eq!(told(RuleSet::new().with_overshoot(Imp), "1"), "a rolls 1 and moves to 1.");
    assert_eq!(
        told(RuleSet::new().with_interaction(Imp), "1"),
        "a rolls 1 and moves to 1. Imp earns another roll."
    );
}

#[test]
fn each_kind_of_note_has_its_words() {
    let on = |cell: u32, then| {
        written(json!([{"name": "elf", "on": "arrive", "if": {"cell": [cell]}, "then": then}]))
    };
    assert_eq!(
        told(on(3, json!({"ignore_jump": true})), "3"),
        "a rolls 3 and moves to 3. Elf: a does not take the jump."
    );
    assert_eq!(
        told(on(1, json!({"land_on": 13})), "1"),
        "a rolls 1 and moves to 1. Elf: a goes on to 13. a slides down a snake to 5."
    );
    assert_eq!(
        told(on(2, json!({"say": "Hi."})).with_interaction(Imp), "2"),
        "a rolls 2 and moves to 2. Elf: Hi. Imp: a goes on to 9."
    );
    assert_eq!(
        told(on(2, json!({"go_to": 2})), "2"),
        "a rolls 2 and moves to 2. Elf: a stays on 2."
    );
    let far = || on(1, json!({"move_by": 20}));
    assert_eq!(
        told(far().with_overshoot(Overshoot::Bounce), "1"),
        "a rolls 1 and moves to 1. Elf: a bounces back to 19."
    );
    assert_eq!(
        told(far().with_overshoot(Imp), "1"),
        "a rolls 1 and moves to 1. Elf: a passes the goal and goes to 4."
    );
    let greeting = on(3, json!({"say": "Go\nup!", "again": true}));
    assert_eq!(
        small_game(greeting, &["a", "b"]).roll(3).unwrap().to_string(),
        "a rolls 3: 0 -> 3, ladder to 11 (elf: Go up! earns a roll), rolls again"
    );
}

#[test]
fn what_follows_an_answer_is_told_by_that_answer() {
    let options = json!([{"label": "A"}, {"label": "B"}, {"label": "C", "go_to": 2}]);
    let rules = written(json!([{"name": "fork", "on": "arrive", "then": {"choose": options}}]));
    let mut game = small_game(rules.with_again_cells([2]), &["a"]).with_dice(crate::script("1"));
    game.advance().unwrap();
    game.answer(2).unwrap();
    assert_eq!(
        game.narrate(1).unwrap(),
        r#"a rolls 1 and moves to 1. Fork: "C". a goes on to 2. That cell earns another roll."#
    );
}

#[test]
fn the_movers_own_hop_is_not_taken_for_a_rivals() {
    let then = json!({"rivals": {"who": "leader", "move_by": -1}, "go_to": 4});
    let rules = written(json!([{"name": "wind", "on": "rest", "if": {"from": [1]}, "then": then}]));
    let mut game = small_game(rules.with_interaction(Collision::Bump), &["a", "b", "c"]);
    roll_all(&mut game, "1,6,4,1");
    assert_eq!(
        game.narrate(4).unwrap(),
        "a rolls 1 and moves to 2. Wind: b goes back to 5. a goes on to 4. \
         c is sent to the start (bump to start)."
    );
}

#[test]
fn a_roll_that_earns_another_is_not_blamed_for_a_lost_turn() {
    struct Nameless;
    impl HouseRule for Nameless {
        type Memory = ();
        fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, _: &mut ()) {
            landing.set_effect(Effect::SkipTurn);
        }
        fn describe(&self) -> Description {
            Description::default()
        }
    }
    let rules = RuleSet::new().with_doubles(ExtraRoll::on_totals([6])).with_house_rule(Nameless);
    assert_eq!(told(rules, "6"), "a rolls 6 and moves to 6.");
}
