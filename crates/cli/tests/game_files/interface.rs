//! The flags and JSON fields that programs rely on. The snapshots show what a change adds. The lists
//! in `released/` are never updated, so accepting a snapshot cannot bless a removal.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{run, text};

fn flags_of(command: &str) -> BTreeSet<String> {
    let help = run(".", &format!("{command} -h")).stdout;
    let names = text(&help).lines().map(str::trim).flat_map(|line| {
        line.split([' ', ','])
            .filter(|word| !word.is_empty())
            .take_while(|word| word.starts_with('-'))
    });
    names.filter_map(|name| name.split('[').next()).map(str::to_owned).collect()
}

#[test]
fn flags() {
    let commands =
        "play replay check analyze compare simulate generate render convert serve presets";
    let line = |command| format!("{command}: {}\n", Vec::from_iter(flags_of(command)).join(" "));
    insta::assert_snapshot!(commands.split(' ').map(line).collect::<String>());
}

#[test]
fn the_flags_of_0_1_0_remain() {
    for line in include_str!("../released/flags-0.1.0.txt").lines() {
        let (command, released) = line.split_once(": ").unwrap();
        let flags = flags_of(command);
        let lost = Vec::from_iter(released.split(' ').filter(|&flag| !flags.contains(flag)));
        assert!(lost.is_empty(), "{command} has lost {lost:?}");
    }
    for with_alias in ["play --auto --bot bob", "convert --format json"] {
        assert!(run(".", with_alias).status.success(), "{with_alias}");
    }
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
    let released = include_str!("../released/json-fields-0.1.0.txt").lines();
    let lost = Vec::from_iter(released.filter(|&field| !fields.contains(field)));
    assert!(lost.is_empty(), "these fields of 0.1.0 are gone: {lost:?}");
    insta::assert_snapshot!(Vec::from_iter(fields).join("\n"));
}
