//! What holds under random written rules, on top of random built-in ones.

use ladders::files::{GameFile, Reader, Record};
use ladders::house::Input;
use ladders::house::{Deed, Need, WrittenRules};
use ladders::prelude::*;
use ladders::testkit::Laws;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use crate::{config, variants};

/// Cell 3 is on every board that `variants` makes, short of the goal.
fn conditions(on: &str) -> Vec<Value> {
    let mut all = vec![
        json!({"cell": [2, 3]}),
        json!({"from": ["2-4"]}),
        json!({"rival": true}),
        json!({"counters": {"own": [0, 1]}}),
        json!({"counters": {"all": [1]}}),
    ];
    if on != "throw" {
        all.extend([
            json!({"total": ["0-4"]}),
            json!({"doubles": false}),
            json!({"faces": [2, 1]}),
        ]);
    }
    if ["arrive", "rest"].contains(&on) {
        all.extend([json!({"jump": "snake"}), json!({"jump": "ladder"})]);
    }
    all
}

/// Those that may stand together, and the moves, of which one may join them.
fn effects(on: &str) -> (Vec<Value>, Vec<Value>) {
    let (own, moves) = match on {
        "throw" => (json!([{"dice": {"faces": [0, 1, 3]}}]), json!([])),
        "void" => (json!([{"skip": 2}]), json!([])),
        "roll" => (
            json!([{"steps": "difference"}, {"steps": -2}, {"stay": true}, {"again": false}]),
            json!([]),
        ),
        "arrive" => (
            json!([{"ignore_jump": true}, {"skip": 3}]),
            json!([{"go_to": 3}, {"land_on": "from"}, {"move_by": -1}, {"move_by": 9}, {"move_again": true}]),
        ),
        _ => (
            json!([{"again": true}, {"rivals": {"who": "all", "move_by": 2}}, {"rivals": {"who": "leader", "go_to": "from", "skip": 2}}]),
            json!([{"go_to": "start"}, {"swap": "leader"}]),
        ),
    };
    let anywhere = [json!({"say": "Ha!"}), json!({"add": {"own": -1}}), json!({"set": {"all": 1}})];
    let list = |value: Value| value.as_array().unwrap().clone();
    ([list(own), anywhere.into()].concat(), [list(moves), vec![json!({})]].concat())
}

fn merged(tables: impl IntoIterator<Item = Value>) -> Value {
    tables.into_iter().flat_map(|table| table.as_object().unwrap().clone()).collect()
}

fn rule_at(on: &'static str) -> impl Strategy<Value = Value> {
    let (together, moves) = effects(on);
    let then = (subsequence(together, 0..3), select(moves))
        .prop_map(|(some, one)| merged(some.into_iter().chain([one])));
    let kinds = select(vec![None, None, Some("choose"), Some("chance"), Some("ask")]);
    (select(conditions(on)), select(vec!["if", "unless"]), kinds, then).prop_map(
        move |(condition, key, kind, then)| {
            let option = merged([then.clone(), json!({"label": "Do"})]);
            let then = kind.map_or(then, |kind| json!({kind: [{"label": "Leave"}, option]}));
            json!({"on": on, key: condition, "then": then})
        },
    )
}

fn games() -> impl Strategy<Value = Variant> {
    let rules =
        vec(select(vec!["throw", "void", "roll", "arrive", "rest"]).prop_flat_map(rule_at), 1..5);
    (variants(), rules).prop_map(|(variant, rules)| {
        let named = rules
            .into_iter()
            .enumerate()
            .map(|(index, rule)| merged([rule, json!({"name": format!("rule {index}")})]));
        let counters = json!({"own": {"max": 2, "start": 2}, "all": {"max": 1, "shared": true}});
        let all = json!({"counters": counters, "house_rules": Vec::from_iter(named)});
        let written: WrittenRules = serde_json::from_value(all).unwrap();
        let rules = variant.rules().clone().with_written_rules(written);
        variant.with_rules(rules).unwrap()
    })
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn they_keep_the_laws_of_a_game(variant in games()) {
        use ladders::testkit::Law::{InRange, Pure, Replay, Undo};
        for law in [InRange, Pure, Replay, Undo] {
            Laws::new().with_games(2).check_law(law, &variant)?;
        }
    }

    #[test]
    fn a_file_and_a_record_keep_them_and_the_hops_give_the_whole_way(variant in games(), seed: u64) {
        let file = GameFile::new(variant.clone());
        for text in [file.to_toml(), file.to_json()] {
            prop_assert_eq!(Reader::new().read(text)?.game().variant().clone(), variant.clone());
        }

        let mut game = Game::new(variant, ["a", "b", "c"])?.with_seed(seed);
        for input in 0..60 {
            match game.need() {
                Ok(Need::Answer(_)) => game.give(Input::Answer((seed >> input) as usize % 2))?,
                Ok(Need::Roll(_)) => game.advance()?,
                Err(_) => break,
            };
        }
        let replayed = Record::of(&game)?.replay()?;
        prop_assert_eq!((replayed.history(), replayed.question()), (game.history(), game.question()));

        for turn in game.history().iter().filter(|turn| !turn.notes().is_empty()) {
            let Some(mut cell) = turn.landed() else { continue };
            for note in turn.notes().iter().filter(|note| note.rival().is_none()) {
                if let &Deed::Hop { from, to, .. } = note.deed() {
                    prop_assert_eq!(std::mem::replace(&mut cell, to), from, "{}", turn);
                }
            }
            prop_assert_eq!(cell, turn.to(), "{}", turn);
        }
    }
}
