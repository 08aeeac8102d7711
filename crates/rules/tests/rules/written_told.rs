//! Written rules as sentences, and as outlines for a picture.

use ladders_dice::DiceSpec;
use ladders_rules::internal::{Gist, Outline, cells_singled_out, dice_in_words};
use ladders_rules::*;
use serde_json::{Value, json};

use crate::{small_board, written};

fn one_rule(on: &str, condition: Value, then: Value) -> WrittenRules {
    let rule = json!({"name": "it", "on": on, "if": condition, "then": then});
    written(json!([rule])).written_rules().clone()
}

fn sentence(on: &str, condition: Value, then: Value) -> String {
    one_rule(on, condition, then).sentences().collect()
}

fn outline(on: &str, condition: Value, then: Value) -> Outline {
    Outline::all(&one_rule(on, condition, then), &small_board()).remove(0)
}

#[test]
fn a_sentence_says_when_if_what_and_then() {
    assert_eq!(
        sentence("arrive", json!({"cell": [0, "4-7"]}), json!({"say": "Hello!"})),
        r#"When you land on the start or 4 to 7: "Hello!""#
    );
    assert_eq!(
        sentence("roll", json!({"total": []}), json!({"stay": true, "add": {"lives": -1}})),
        r#"When you roll, if you rolled nothing: take 1 from "lives" and stay where you are."#
    );
    assert_eq!(
        sentence(
            "rest",
            json!({"jump": "snake"}),
            json!({"rivals": {"who": "all", "move_by": -2}, "go_to": "from"})
        ),
        "When you stop after sliding down a snake: \
         everyone else moves back 2 and go to the cell you came from."
    );
}

#[test]
fn a_question_is_told_by_its_text_or_cards_and_chance_by_its_odds() {
    let told = |then| sentence("rest", Value::Null, then).replace("When you stop: ", "");
    let options = json!([{"label": "Yes"}, {"label": "No", "skip": 1}]);
    assert_eq!(
        told(json!({"question": "Sure?", "ask": options})),
        r#"answer "Sure?" (if "No", miss a turn)."#
    );
    assert_eq!(
        told(json!({"cards": [{"question": "1+1", "answer": "2"}], "ask": options})),
        r#"answer a card (if "No", miss a turn)."#
    );
    for (weights, odds) in [
        ([1.0, 99.0], ["1 in 100", "99 in 100"]),
        ([0.5, 1.5], ["25%", "75%"]),
        ([1.0, 999.0], ["under 1%", "over 99%"]),
    ] {
        let options =
            json!([{"label": "A", "weight": weights[0]}, {"label": "B", "weight": weights[1]}]);
        assert_eq!(
            told(json!({"chance": options})),
            format!(r#"chance picks "A" ({}) or "B" ({})."#, odds[0], odds[1])
        );
    }
}

#[test]
fn dice_have_words_unless_they_are_a_list_of_rolls() {
    for (dice, words) in [
        (DiceSpec::standard(1, 6), Some("one die")),
        (DiceSpec::crooked(2, 8), Some("two 8-sided dice with only even numbers")),
        (DiceSpec::weighted(1, &[1.0, 2.0]), Some("one loaded 2-sided die")),
        (DiceSpec::from_outcomes([("1", 1.0), ("6", 1.0)]), None),
    ] {
        assert_eq!(dice_in_words(&dice.unwrap()).as_deref(), words);
    }
}

#[test]
fn an_outline_has_the_cells_that_a_rule_is_confined_to() {
    for (on, condition, cells) in [
        ("arrive", json!({"cell": [2, "6-7", 9]}), vec![2, 6, 7, 9]),
        ("arrive", json!({"jump": "snake"}), vec![13, 18]),
        ("arrive", json!({"jump": "ladder", "cell": ["1-9"]}), vec![3]),
        ("rest", json!({"jump": "snake"}), vec![5, 8]),
        ("rest", json!({"total": [6]}), vec![]),
    ] {
        let outline = outline(on, condition, json!({}));
        assert_eq!(Vec::from_iter((0..=20).filter(|&cell| outline.has_cell(cell))), cells);
    }
}

#[test]
fn an_outline_has_the_gist_of_what_a_rule_does() {
    for (on, then, gist) in [
        ("rest", json!({"skip": 1, "choose": [{"label": "A"}, {"label": "B"}]}), Gist::Question),
        ("arrive", json!({"land_on": 7}), Gist::GoTo(7)),
        ("arrive", json!({"go_to": "start"}), Gist::GoTo(0)),
        ("arrive", json!({"move_by": -2}), Gist::MoveBy(-2)),
        ("arrive", json!({"move_again": true}), Gist::MoveAgain),
        ("roll", json!({"stay": true}), Gist::Wait),
        ("roll", json!({"steps": 0}), Gist::Wait),
        ("rest", json!({"skip": 1}), Gist::Wait),
        ("rest", json!({"again": true}), Gist::Other),
    ] {
        assert_eq!(outline(on, Value::Null, then).gist, gist);
    }
}

#[test]
fn short_runs_and_destinations_are_singled_out() {
    let rules = one_rule("arrive", json!({"cell": [2, "5-7", "10-13"]}), json!({"go_to": 17}));
    assert_eq!(cells_singled_out(&rules), [2, 5, 6, 7, 17]);
}
