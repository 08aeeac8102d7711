//! Written rules that are refused.

use ladders_board::Board;
use ladders_rules::*;
use serde_json::{Value, json};

use crate::{small, written};

fn refusal(all: Value) -> String {
    serde_json::from_value::<WrittenRules>(all).unwrap_err().to_string()
}

fn one_rule(on: &str, then: Value) -> Value {
    json!({"counters": {"lives": {"max": 2}}, "house_rules": [{"name": "odd", "on": on, "then": then}]})
}

fn nested(depth: usize) -> Value {
    let innermost = json!({"label": "x"});
    let mut then = (0..depth)
        .fold(innermost, |inner, _| json!({"label": "x", "chance": [inner, {"label": "y"}]}));
    then.as_object_mut().unwrap().remove("label");
    then
}

#[test]
fn each_fault_names_its_rule_and_its_value() {
    let (a, b) = (json!({"label": "a"}), json!({"label": "b"}));
    let card = json!({"question": "q", "answer": "a"});
    for (on, then, message) in [
        (
            "throw",
            json!({"go_to": 5}),
            r#"go_to is not allowed with on = "throw": use "arrive" or "rest""#,
        ),
        ("void", json!({"choose": [a, {"label": "b", "again": true}]}), "again is not allowed"),
        ("arrive", json!({"go_to": 5, "move_by": 1}), "both go_to and move_by"),
        ("arrive", json!({"move_again": true, "ask": [a, b]}), "both move_again and ask"),
        ("rest", json!({"skip": 0}), "skip 0 is not from 1 to 255"),
        ("rest", json!({"rivals": {"who": "all", "skip": 256}}), "skip 256 is not"),
        ("rest", json!({"rivals": {"who": "all"}}), "rivals needs go_to"),
        ("rest", json!({"rivals": {"who": "all", "go_to": 1, "move_by": 1}}), "rivals has both"),
        ("rest", json!({"set": {"lives": 3}}), "set lives = 3 is not from 0 to its max, 2"),
        ("rest", json!({"add": {"livs": 1}}), r#"no counter is named "livs""#),
        ("rest", json!({"say": "x".repeat(201)}), "say has 201 characters"),
        ("rest", json!({"label": "a"}), "only an option of a question has a label"),
        ("rest", json!({"question": "Well?"}), "needs its options"),
        ("rest", json!({"choose": [a]}), "choose needs 2 to 16 options, and has 1"),
        ("rest", json!({"ask": vec![a.clone(); 17]}), "and has 17"),
        ("rest", json!({"choose": [a, {"skip": 1}]}), "an option needs a label"),
        ("rest", json!({"choose": [a, {"label": "b", "weight": 1}]}), "has no weight"),
        ("rest", json!({"chance": [a, {"label": "b", "weight": 0}]}), "weight 0 is not above 0"),
        ("rest", json!({"chance": [a, {"label": "b", "weight": 1e-40}]}), "weight 1e-40"),
        ("rest", json!({"chance": [a, b], "cards": [card]}), "only an ask has cards"),
        ("rest", json!({"ask": [a, b], "cards": vec![card.clone(); 1001]}), "1001 cards are over"),
        ("rest", nested(5), "nested 5 deep"),
    ] {
        let refusal = refusal(one_rule(on, then));
        assert!(refusal.starts_with("rule \"odd\": ") && refusal.contains(message), "{refusal}");
        assert_eq!(refusal.lines().count(), 1, "{refusal}");
    }
    assert!(serde_json::from_value::<WrittenRules>(one_rule("rest", nested(4))).is_ok());
}

#[test]
fn conditions_counters_and_limits_are_checked() {
    let rule = |name: &str, on: &str, condition: Value| json!({"name": name, "on": on, "unless": condition, "then": {}});
    let with_condition = |on, condition| json!({"house_rules": [rule("odd", on, condition)]});
    let fine = |name: usize| rule(&name.to_string(), "rest", json!({"cell": [1]}));
    let counters: serde_json::Map<_, _> =
        (0..17).map(|n| (n.to_string(), json!({"max": 1}))).collect();
    for (all, message) in [
        (with_condition("rest", json!({})), "unless is empty"),
        (with_condition("rest", json!({"counters": {}})), "unless is empty"),
        (with_condition("throw", json!({"total": [6]})), "total is not allowed"),
        (with_condition("roll", json!({"jump": "snake"})), "jump is not allowed"),
        (with_condition("roll", json!({"counters": {"x": [1]}})), "no counter is named \"x\""),
        (with_condition("roll", json!({"cell": ["9-4"]})), "write \"4-9\""),
        (with_condition("roll", json!({"cell": [-1]})), "\"-1\" is neither"),
        (with_condition("roll", json!({"faces": ["1-4000000000"]})), "1 to 8 dice"),
        (
            json!({"house_rules": [fine(1), fine(1)]}),
            "rule \"1\": an earlier rule has the same name",
        ),
        (
            json!({"house_rules": Vec::from_iter((0..201).map(fine))}),
            "201 house_rules are over the limit of 200",
        ),
        (json!({"counters": counters}), "17 counters are over the limit of 16"),
        (json!({"counters": {"x": {"max": 256}}}), "counter \"x\": max 256 is not from 0 to 255"),
        (json!({"counters": {"x": {"max": 1, "start": 2}}}), "start 2 is not from 0 to 1"),
        (
            one_rule("roll", json!({"steps": "larges"})),
            "unknown variant `larges`, expected one of `largest`",
        ),
    ] {
        let refusal = refusal(all);
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn cells_are_checked_against_each_board_that_the_rules_meet() {
    let rules = written(json!([
        {"name": "near", "on": "arrive", "then": {"land_on": 15}},
        {"name": "far", "on": "rest", "if": {"from": ["0-16"]}, "then": {"go_to": 15}},
    ]));
    let error = small(rules).with_board(Board::builder(15).build().unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "rule \"far\": from cannot be 16 on this board: use a cell from 0 to 15\n\
         rule \"far\": go_to cannot be 15 on this board: use a cell from 0 to 14"
    );
    let fault = RuleFault::WrittenCell { rule: 1, key: "go_to", cell: 15, first: 0, last: 14 };
    assert_eq!(error.faults()[1], fault);
}

#[test]
fn a_limit_may_be_met_and_holds_for_cards_too() {
    let quiz = |cards: usize, letters: usize| {
        let cards = vec![json!({"question": "q", "answer": "a".repeat(letters)}); cards];
        one_rule("rest", json!({"ask": [{"label": "a"}, {"label": "b"}], "cards": cards}))
    };
    serde_json::from_value::<WrittenRules>(quiz(1000, 200)).unwrap();
    assert!(refusal(quiz(1, 201)).contains("answer has 201 characters"));
}

#[test]
fn no_rival_may_be_sent_to_the_goal() {
    let then = json!({"rivals": {"who": "all", "go_to": 20}});
    let rules = written(json!([{"name": "gift", "on": "rest", "then": then}]));
    let error = Variant::new(crate::small_board()).with_rules(rules).unwrap_err();
    assert_eq!(
        format!("{error:?}"),
        r#"RulesError { faults: [WrittenCell { rule: 0, key: "go_to", cell: 20, first: 0, last: 19 }] }"#
    );
}
