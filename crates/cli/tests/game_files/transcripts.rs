use serde_json::{Value, json};

use crate::{folder, run, text};

/// Each command with its status, its output and, after `!`, its standard error.
pub fn transcript(commands: &[&str]) -> String {
    let folder = folder();
    let one = |words: &&str| {
        let output = run(&folder, words);
        let errors =
            String::from_iter(text(&output.stderr).lines().map(|line| format!("! {line}\n")));
        let status = output.status.code().unwrap();
        assert!(status == 0 || output.stdout.is_empty(), "{words} failed, but printed a result");
        format!("$ ladders {words} [{status}]\n{}{errors}\n", text(&output.stdout))
    };
    commands.iter().map(one).collect::<String>().replace(" \n", "\n")
}

#[test]
fn check() {
    insta::assert_snapshot!(transcript(&[
        "check",
        "check party --dice 2d6 --overshoot stay",
        "check sheet.csv",
        "check sheet.csv --json",
        "check sheet.csv --size 30 --start 1 --name Mine --crooked --overshoot Allow --entry 2,4",
    ]));
}

#[test]
fn bad_input() {
    insta::assert_snapshot!(transcript(&[
        "check slips.csv --json",
        "check typo.toml",
        "check wall.txt --json",
        "check escape.txt",
        "check clasic",
        "check nonsense",
        "check -",
        "check classic --size 90",
        "check --dice 9d6 --streak-limit 1",
        "check --size 99999999999",
        "check --crooked --weights 1,2",
    ]));
}

#[test]
fn bad_usage() {
    insta::assert_snapshot!(transcript(&[
        "check --dice two",
        "check --extra-roll sixes",
        "check --overshoot bonce",
        "convert --force",
        "convert --schema --size 30",
    ]));
}

#[test]
fn convert() {
    insta::assert_snapshot!(transcript(&[
        "convert sheet.csv --size 30 --columns 6 --weights 1,1,2.5",
        "convert sheet.csv --json",
        "convert quick --to csv --name =1+1",
    ]));
}

#[test]
fn presets() {
    insta::assert_snapshot!(transcript(&["presets"]));
}

#[test]
fn help() {
    insta::assert_snapshot!(transcript(&["convert --help", "presets --help"]));
}

fn document(words: &str) -> Value {
    serde_json::from_slice(&run(".", words).stdout).unwrap()
}

#[test]
fn every_preset_is_certain_to_end() {
    let listed = document("presets --json");
    let presets = listed["presets"].as_array().unwrap();
    assert!(presets.len() > 2);
    // The well and the prison of the Goose can hold the last pawns for good.
    for preset in presets.iter().filter(|preset| preset["name"] != "goose") {
        let checked = document(&format!("check {} --json", preset["name"].as_str().unwrap()));
        assert_eq!(checked, json!({ "game": preset["game"], "warnings": [] }));
    }
}

#[test]
fn every_flag_sets_its_key() {
    let game = &document(
        "check quick --json --name N --size 40 --start 1 --chains follow --columns 8 --dice 2d3 \
         --weights 1,2,3 --overshoot bounce --extra-roll 6,2 --streak-limit none --entry 4 \
         --streak-penalty restart --skip-cells 6,7 --again-cells 9 --collision swap --finish ranked",
    )["game"];
    let board = ["name", "size", "start", "columns"].map(|key| &game[key]);
    assert_eq!(json!(board), json!(["N", 40, 1, 8]));
    assert_eq!(
        game["dice"],
        json!({ "count": 2, "sides": 3, "crooked": false, "weights": [1.0, 2.0, 3.0] })
    );
    let rules = json!({
        "overshoot": "bounce", "extra_roll": [2, 6], "streak_limit": "none", "entry": [4],
        "streak_penalty": "restart", "skip_cells": [6, 7], "again_cells": [9], "collision": "swap",
        "finish": "ranked",
    });
    assert_eq!(game["rules"], rules);
}

#[test]
fn the_schema_is_published() {
    assert_eq!(document("convert --schema")["title"], "Ladders game file");
}

#[test]
fn every_command_has_examples_and_completions() {
    let help = run(".", "--help").stdout;
    let listed = text(&help).lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = Vec::from_iter(listed.filter_map(|line| line.split_whitespace().next()));
    assert!(names.contains(&"completions"));
    let scripts =
        ["bash", "zsh", "fish"].map(|shell| run(".", &format!("completions {shell}")).stdout);
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = run(".", &format!("{name} --help")).stdout;
        let (_, examples) = text(&help).split_once("Examples:").expect(name);
        assert!(examples.contains(&format!("ladders {name}")), "{name}");
        assert!(scripts.iter().all(|script| text(script).contains(name)), "{name}");
    }
}

#[test]
fn no_command_drops_a_house_rule() {
    let whole = &document("check mischief --json")["game"];
    assert_eq!(whole["house_rules"][0]["name"], "trick");
    assert_eq!(&document("convert mischief --json"), whole);
    let compared = document("compare mischief --vary dice=d4,d6 --size 30 --players 1 --json");
    for variant in compared["variants"].as_array().unwrap() {
        assert_eq!(variant["game"]["house_rules"], whole["house_rules"]);
    }
    let mean = |strategy: &str| {
        let compared =
            document(&format!("compare shields --players 1 --json --strategy {strategy}"));
        compared["variants"][0]["solo"]["turns"]["mean"].as_f64().unwrap()
    };
    assert!(mean("best") < mean("first"));
}
