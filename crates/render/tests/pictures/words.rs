use ladders_dice::DiceSpec;
use ladders_render::BoardPicture;
use ladders_render::internal::rules_in_words;
use ladders_rules::{
    Collision, Context, Description, ExtraRoll, Finish, HouseRule, Move, NoHouseRule, Overshoot,
    OvershootPolicy, RuleSet, StreakPenalty,
};
use serde_json::json;

use crate::{classic, plain, quiz, texts, with_written};

#[test]
fn the_page_tells_the_plain_rules() {
    let picture = BoardPicture::new(&classic()).draw().unwrap();
    assert_eq!(
        texts(picture.svg()).last_chunk().unwrap(),
        &[
            "Take turns to roll one die, and move that far.",
            "Land at a ladder's foot and climb up. Land on a snake's head and slide down.",
            "If your roll would take you past 100, stay where you are.",
            "The first to reach 100 wins!",
        ]
    );
}

#[test]
fn each_house_rule_has_a_sentence() {
    let rules = RuleSet::new()
        .with_overshoot(Overshoot::Bounce)
        .with_doubles(ExtraRoll::on_doubles().with_penalty(StreakPenalty::Restart))
        .with_entry([2, 4, 7, 8, 9, 10])
        .with_skip_cells([5])
        .with_again_cells([6])
        .with_interaction(Collision::Swap)
        .with_finish(Finish::Ranked);
    let variant = plain(30).with_dice(DiceSpec::standard(2, 6).unwrap()).with_rules(rules).unwrap();
    assert_eq!(
        rules_in_words(&variant),
        [
            "Take turns to roll two dice, and move the total.",
            "You must roll 2, 4 or 7 to 10 to leave the start.",
            "Roll doubles, and you roll again. \
             But three in a row end your turn, and you go back to the start.",
            "Stop on a cell with a die, and you roll again.",
            "Stop on a cell with an hourglass, and you miss your next turn.",
            "Stop on another player, and they go to where you came from.",
            "If you roll past 30, count the rest backwards.",
            "The first to reach 30 wins. The rest play on for places.",
        ]
    );
}

#[test]
fn doubles_go_unmentioned_with_one_die() {
    let doubles = plain(9).with_rules(RuleSet::new().with_doubles(ExtraRoll::on_doubles()));
    assert_eq!(rules_in_words(&doubles.unwrap()), rules_in_words(&plain(9)));
}

#[test]
fn unusual_dice_are_named() {
    for (dice, words) in [
        (DiceSpec::standard(1, 20), "roll one 20-sided die,"),
        (DiceSpec::crooked(3, 6), "roll three dice with only even numbers,"),
        (DiceSpec::weighted(1, &[1.0, 2.0]), "roll one loaded 2-sided die,"),
        (DiceSpec::from_outcomes([("1", 1.0), ("6", 1.0)]), "roll this game's own dice,"),
    ] {
        let first = rules_in_words(&plain(9).with_dice(dice.unwrap())).remove(0);
        assert!(first.contains(words), "{first}");
    }
}

#[test]
fn a_users_policy_goes_by_its_name_in_place_of_the_default() {
    struct WrapAround;
    impl OvershootPolicy for WrapAround {
        fn resolve(&self, cx: &Context<'_>) -> Move {
            Move::To(cx.excess())
        }
    }
    struct LuckyCharm;
    impl HouseRule for LuckyCharm {
        type Memory = ();
    }

    let rules = RuleSet::new().with_overshoot(WrapAround).with_house_rule(LuckyCharm);
    assert_eq!(
        rules_in_words(&plain(9).with_rules(rules).unwrap())[1..],
        [
            "If you roll past 9: wrap around.",
            "House rule: lucky charm.",
            "The first to reach 9 wins!"
        ]
    );
}

#[test]
fn rules_chosen_at_run_time_are_told_as_those_that_act() {
    let boxed: Box<dyn OvershootPolicy> = Box::new(Overshoot::Bounce);
    let off = (None::<NoHouseRule>, None::<NoHouseRule>);
    let chosen = plain(9).with_rules(RuleSet::new().with_overshoot(boxed).with_house_rule(off));
    let direct = plain(9).with_rules(RuleSet::new().with_overshoot(Overshoot::Bounce));
    assert_eq!(rules_in_words(&chosen.unwrap()), rules_in_words(&direct.unwrap()));
}

#[test]
fn a_policy_with_a_sentence_is_told_by_name_and_those_without_share_a_line() {
    struct Quiet;
    impl HouseRule for Quiet {
        type Memory = ();
    }
    struct Shield;
    impl HouseRule for Shield {
        type Memory = ();

        fn describe(&self) -> Description {
            Description::new(self.name()).with_sentence("You shrug off a snake.")
        }
    }

    let rules = RuleSet::new().with_house_rule((Quiet, Quiet, Shield));
    assert_eq!(
        rules_in_words(&plain(9).with_rules(rules).unwrap())[2..4],
        ["House rule: quiet and quiet.", "Shield. You shrug off a snake."]
    );
}

#[test]
fn a_quiz_tells_only_the_answers_that_matter() {
    assert_eq!(
        rules_in_words(&quiz(1))[2],
        r#"Quiz. When you land on 3: answer a card (if "Wrong", move back 1)."#
    );
}

#[test]
fn listed_faces_are_told() {
    let efron = plain(9).with_dice(DiceSpec::with_faces(1, &[4, 0, 4]).unwrap());
    assert_eq!(
        rules_in_words(&efron)[0],
        "Take turns to roll one die with the faces 0, 4 and 4, and move that far."
    );
}

#[test]
fn written_rules_and_their_counters_are_told() {
    let written = json!({
        "counters": {"shields": {"max": 2, "start": 1}, "rope": {"max": 1, "shared": true}},
        "house_rules": [
            {"name": "shield", "on": "arrive", "if": {"jump": "snake", "counters": {"shields": [1, 2]}},
             "then": {"choose": [
                {"label": "Use it", "ignore_jump": true, "add": {"shields": -1}}, {"label": "Keep it"}]}},
            {"name": "opening", "on": "roll", "if": {"cell": [0, 10], "total": [6]}, "then": {"steps": 26}},
            {"name": "small die", "on": "throw", "if": {"cell": ["94-99"]}, "then": {"dice": {"sides": 3}}},
            {"name": "swamp", "on": "rest", "if": {"cell": [13]},
             "then": {"chance": [{"label": "Stuck", "skip": 2}, {"label": "Free", "weight": 2}]}},
            {"name": "luck?", "on": "rest", "if": {"jump": "ladder"}, "unless": {"rival": true},
             "then": {"chance": [{"label": "Yes", "weight": 0.1, "again": true}, {"label": "No", "weight": 0.2}]}},
        ],
    });
    assert_eq!(
        rules_in_words(&with_written(classic(), written))[3..10],
        [
            r#"All share one counter called "rope", which starts at 0 and runs from 0 to 1."#,
            r#"Each player keeps a counter called "shields", which starts at 1 and runs from 0 to 2."#,
            r#"Shield. When you land on a snake's head, if the "shields" counter is 1 or 2: choose "Use it" (take 1 from "shields" and do not slide down) or "Keep it"."#,
            "Opening. When you roll, if you are on the start or 10 and you rolled 6: move forward 26 instead.",
            "Small die. Before you throw, if you are on 94 to 99: throw one 3-sided die.",
            r#"Swamp. When you stop on 13: chance picks "Stuck" (1 in 3: miss 2 turns) or "Free" (2 in 3)."#,
            r#"Luck? When you stop after climbing a ladder, unless another pawn is there: chance picks "Yes" (33%: roll again) or "No" (67%)."#,
        ]
    );
}
