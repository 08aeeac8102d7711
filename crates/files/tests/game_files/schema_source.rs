//! Makes `game.schema.json` from the table of keys. `GameFile::SCHEMA` is a constant, so the file is
//! kept in the repository; run this test with `UPDATE_SCHEMA=1` to write it again.

use ladders_files::GameFile;
use ladders_files::internal::{KEYS, KeySpec, Takes};
use serde_json::{Map, Value, json};

fn of_value(takes: &Takes) -> Value {
    match takes {
        Takes::Text { max } => {
            json!({ "type": "string", "maxLength": max, "pattern": r"^[^\x00-\x1f\x7f-\x9f]*$" })
        }
        Takes::Whole { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Takes::Range => json!({ "type": "string", "pattern": "^ *[0-9]+ *([-–] *[0-9]+ *)?$" }),
        Takes::Weight => json!({ "type": "number", "minimum": 0 }),
        Takes::Switch => json!({ "type": "boolean" }),
        Takes::Word { .. } => json!({ "enum": takes.words() }),
        Takes::List { of, min, max } => {
            let mut list = json!({ "type": "array", "items": of_value(of), "minItems": min });
            max.iter().for_each(|&max| list["maxItems"] = max.into());
            list
        }
        Takes::Pair { of } => {
            let items = of.each_ref().map(of_value);
            json!({ "type": "array", "items": items, "minItems": 2, "maxItems": 2 })
        }
        Takes::Map { pattern, of } => json!({
            "type": "object",
            "propertyNames": { "pattern": pattern },
            "additionalProperties": of_value(of),
        }),
        Takes::Table { keys } => of_table(keys),
        Takes::Either { of } => json!({ "anyOf": Vec::from_iter(of.iter().map(of_value)) }),
        // In draft 7, whatever stands beside a `$ref` is ignored.
        Takes::Named { name } => json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] }),
    }
}

fn of_table(keys: &[KeySpec]) -> Value {
    let property = |key: &KeySpec| {
        let (mut property, mut about) = (of_value(&key.takes), key.about.to_owned());
        if let Takes::Word { choices } = &key.takes {
            about.extend(choices.iter().map(|it| format!("\n{}: {}", it.word, it.label)));
        }
        property["description"] = about.into();
        (key.name.to_owned(), property)
    };
    json!({
        "type": "object",
        "properties": Map::from_iter(keys.iter().map(property)),
        "required": Vec::from_iter(keys.iter().filter(|key| key.is_required).map(|key| key.name)),
        "additionalProperties": false,
    })
}

fn add_defaults(schema: &mut Value, default: &Value) {
    match default.as_object() {
        Some(table) => table
            .iter()
            .for_each(|(key, value)| add_defaults(&mut schema["properties"][key], value)),
        None => schema["default"] = default.clone(),
    }
}

/// Format 2 has no notes but `description` and `$schema`.
fn add_notes(schema: &mut Value) {
    let note = json!({ "description": "A note, which is ignored." });
    let no_notes = json!({ "propertyNames": { "pattern": r"^([^_$]|\$schema$)" } });
    let mut strict = no_notes.clone();
    schema["patternProperties"] = json!({ "^([_$]|description$)": note });
    for table in ["dice", "rules"] {
        schema["properties"][table]["patternProperties"] = json!({ "^_": note });
        strict["properties"][table] = no_notes.clone();
    }
    let of_format_2 = ["format", "house_rules", "counters", "labels", "instructions"];
    schema["if"] = json!({ "anyOf": of_format_2.map(|key| json!({ "required": [key] })) });
    schema["then"] = strict;
    schema["properties"]["counters"]["maxProperties"] = 16.into();
}

fn schema() -> Value {
    let mut schema = of_table(&KEYS.keys);
    add_notes(&mut schema);
    add_defaults(&mut schema, &json!(crate::read("{}").game()));
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Ladders game file".into();
    schema["description"] =
        "A Snakes and Ladders board, its dice and its rules. Every key is optional.".into();
    schema["definitions"] =
        KEYS.definitions.iter().map(|(&name, it)| (name, of_value(it))).collect();
    schema["definitions"]["condition"]["minProperties"] = 1.into();
    let exclusions = json!({
        "faces": { "properties": { "sides": false, "outcomes": false } },
        "weights": { "properties": { "crooked": { "const": false } } },
        "outcomes": {
            "properties": { "count": false, "sides": false, "crooked": false, "weights": false }
        }
    });
    schema["properties"]["dice"]["dependencies"] = exclusions.clone();
    schema["definitions"]["dice"]["dependencies"] = exclusions;
    schema
}

#[test]
fn the_published_schema_is_made_from_the_table_of_keys() {
    let made = format!("{:#}\n", schema());
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/game.schema.json"), &made).unwrap();
    }
    let published: Value = serde_json::from_str(GameFile::SCHEMA).unwrap();
    assert!(published == schema(), "game.schema.json is stale: run this with UPDATE_SCHEMA=1");
}
