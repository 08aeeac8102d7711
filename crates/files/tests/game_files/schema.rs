//! The published schema, held against the writer and the reader.

use std::sync::LazyLock;

use boon::{Compiler, SchemaIndex, Schemas};
use ladders_files::internal::choices;
use ladders_files::{GameFile, Preset, Reader};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

fn schema() -> Value {
    serde_json::from_str(GameFile::SCHEMA).unwrap()
}

pub fn is_valid(game: &Value) -> bool {
    static COMPILED: LazyLock<(Schemas, SchemaIndex)> = LazyLock::new(|| {
        let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
        compiler.add_resource("urn:ladders:game", schema()).unwrap();
        let index = compiler.compile("urn:ladders:game", &mut schemas).unwrap();
        (schemas, index)
    });
    COMPILED.0.validate(game, COMPILED.1).is_ok()
}

#[test]
fn what_is_written_is_valid() {
    let (games, mut runner) = (crate::properties::game(), TestRunner::deterministic());
    let random = (0..100).map(|_| games.new_tree(&mut runner).unwrap().current());
    for game in Preset::all().iter().map(Preset::game).chain(random) {
        assert!(is_valid(&serde_json::to_value(&game).unwrap()), "{}", game.to_json());
    }
}

#[test]
fn its_defaults_and_words_are_the_readers() {
    let (schema, plain) = (schema(), serde_json::to_value(crate::read("{}").game()).unwrap());
    let tables = [
        (&schema, &plain),
        (&schema["properties"]["dice"], &plain["dice"]),
        (&schema["properties"]["rules"], &plain["rules"]),
    ];
    for (table, defaults) in tables {
        for (key, default) in defaults.as_object().unwrap().iter().filter(|(_, v)| !v.is_object()) {
            let property = &table["properties"][key];
            assert_eq!(&property["default"], default, "{key}");
            if default.is_string() && !choices(key).is_empty() {
                assert_eq!(property["enum"], json!(choices(key)), "{key}");
            }
        }
    }
}

#[test]
fn it_draws_each_limit_where_the_reader_does() {
    let dice = |dice| json!({ "dice": dice });
    let rules = |rules| json!({ "rules": rules });
    let cases = [
        (json!({ "size": 2 }), json!({ "size": 1 })),
        (json!({ "size": 1_000_000 }), json!({ "size": 1_000_001 })),
        (json!({ "start": 0 }), json!({ "start": -1 })),
        (json!({ "columns": 1 }), json!({ "columns": 0 })),
        (json!({ "name": "é".repeat(64) }), json!({ "name": "é".repeat(65) })),
        (json!({ "name": "a b" }), json!({ "name": "a\u{7}b" })),
        (json!({ "jumps": [[1, 2]] }), json!({ "jumps": [[0, 2]] })),
        (json!({ "ladders": [[1, 2]] }), json!({ "ladders": [[1, 2, 3]] })),
        (json!({ "snakes": { "17": 7 } }), json!({ "snakes": { "x": 7 } })),
        (json!({ "$schema": "game.schema.json", "_note": 1 }), json!({ "colour": 1 })),
        (dice(json!({ "count": 8 })), dice(json!({ "count": 9 }))),
        (dice(json!({ "sides": 255 })), dice(json!({ "sides": 256 }))),
        (dice(json!({ "weights": [0, 1] })), dice(json!({ "weights": [-1, 1] }))),
        (
            dice(json!({ "weights": [1], "crooked": false })),
            dice(json!({ "weights": [1], "crooked": true })),
        ),
        (
            dice(json!({ "outcomes": [[[2], 1]] })),
            dice(json!({ "outcomes": [[[2], 1]], "count": 1 })),
        ),
        (rules(json!({ "streak_limit": 2 })), rules(json!({ "streak_limit": 1 }))),
        (rules(json!({ "extra_roll": [1] })), rules(json!({ "extra_roll": [0] }))),
        (rules(json!({ "entry": [1] })), rules(json!({ "entry": [0] }))),
    ];
    let verdicts = |game: &Value| (is_valid(game), Reader::new().read(game.to_string()).is_ok());
    for (good, bad) in cases {
        assert_eq!(verdicts(&good), (true, true), "{good}");
        assert_eq!(verdicts(&bad), (false, false), "{bad}");
    }
}
