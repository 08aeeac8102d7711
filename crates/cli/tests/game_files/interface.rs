//! The flags and JSON fields that programs rely on. A release may add to these snapshots, and may
//! take nothing from them.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{run, text};

#[test]
fn flags() {
    let commands =
        "play replay check analyze compare simulate generate render convert serve presets";
    let line = |command: &str| {
        let help = run(".", &format!("{command} -h")).stdout;
        let names = text(&help).lines().map(str::trim).flat_map(|line| {
            line.split([' ', ','])
                .filter(|word| !word.is_empty())
                .take_while(|word| word.starts_with('-'))
        });
        let flags: BTreeSet<&str> = names.filter_map(|name| name.split('[').next()).collect();
        format!("{command}: {}\n", Vec::from_iter(flags).join(" "))
    };
    insta::assert_snapshot!(commands.split(' ').map(line).collect::<String>());
}

fn add_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    match value {
        // A game has fixtures of its own.
        Value::Object(object) if !path.ends_with(".game") => {
            object
                .iter()
                .for_each(|(key, value)| add_fields(&format!("{path}.{key}"), value, fields));
        }
        Value::Array(items) if items.first().is_some_and(Value::is_object) => {
            items.iter().for_each(|item| add_fields(&format!("{path}[]"), item, fields));
        }
        _ => drop(fields.insert(path.to_owned())),
    }
}

#[test]
fn json_fields() {
    let mut fields = BTreeSet::new();
    for words in [
        "play --rolls 2,2 --collision bump",
        "check --dice 2d6",
        "analyze quick --jumps --cells",
        "analyze quick --players 9 --collision bump --max-work 1e7",
        "compare quick quick",
        "simulate --games 10 --seed 1",
        "generate --size 30 --any-shape --max-sd 99 --within 99 --seed 1",
        "presets",
    ] {
        let document = serde_json::from_slice(&run(".", &format!("{words} --json")).stdout);
        add_fields(words.split(' ').next().unwrap(), &document.expect(words), &mut fields);
    }
    insta::assert_snapshot!(Vec::from_iter(fields).join("\n"));
}
