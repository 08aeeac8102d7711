//! `analyze` and `compare`.

use std::fs;

use serde_json::{Value, json};

use crate::transcripts::transcript;
use crate::{folder, run};

fn document(words: &str) -> Value {
    let folder = folder();
    serde_json::from_slice(&run(&folder, words).stdout).unwrap()
}

#[test]
fn reports() {
    insta::assert_snapshot!(transcript(&[
        "analyze --jumps --fractions",
        "analyze --dice 2d6 --players 12",
        "analyze sheet.csv --size 30 --from 20,25 --collision swap --extra-roll 6 --skip-cells 26",
        "analyze --players 9 --collision bump --max-work 1e7",
        "analyze wall.txt --cells",
        "analyze wall.txt --dice d7 --brief --cells",
    ]));
}

#[test]
fn tables_for_spreadsheets() {
    insta::assert_snapshot!(transcript(&[
        "analyze wall.txt --dice d8 --csv matrix",
        "analyze wall.txt --weights 1,0,0,0,0,0,0,3 --extra-roll 1 --csv transitions",
        "analyze sheet.csv --size 30 --from 28 --dice d2 --overshoot allow --csv distribution",
    ]));
}

#[test]
fn comparisons() {
    insta::assert_snapshot!(transcript(&[
        "compare classic classic-48",
        "compare --vary overshoot --vary dice=d6,2d6 --players 3",
        "compare --vary extra-roll=never/6/1,6 --players 1",
    ]));
}

#[test]
fn refusals() {
    insta::assert_snapshot!(transcript(&[
        "analyze --players 0",
        "analyze --from 5,100",
        "analyze --from 5,6 --players 3",
        "analyze --dice 2d1 --size 101 --extra-roll doubles --streak-limit none --from 98",
        "analyze --size 3000 --csv matrix",
        "analyze --csv distribution -o sheet.csv",
        "compare --vary dice",
        "compare --vary overshoot=stay,wrap",
        "compare --vary overshoot --overshoot stay",
        "compare --vary size=100,50",
    ]));
}

#[test]
fn a_brief_document_has_only_the_quick_figures() {
    assert_eq!(
        document("analyze --from 99 --dice d2 --brief --fractions --json"),
        json!({
            "solo": {
                "finish_chance": 1.0,
                "turns": { "mean": 2.0, "sd": 2f64.sqrt(), "min": 1, "fraction": "2/1" },
                "rolls": { "mean": 2.0, "min": 1 },
            },
            "notes": [],
        })
    );
}

#[test]
fn a_figure_that_does_not_exist_is_present_and_null() {
    let quantiles = json!({ "0.25": null, "0.75": null, "0.9": null, "0.99": null });
    let document = document("analyze wall.txt --json");
    assert_eq!(
        document["solo"],
        json!({
            "finish_chance": 0.0,
            "turns": {
                "mean": null, "sd": null, "min": null, "mode": null, "median": null,
                "quantiles": quantiles, "pmf": [0.0], "tail": 0.0, "fraction": null,
            },
            "rolls": { "mean": null, "min": null, "shortest": null },
        })
    );
    assert_eq!(
        document["table"],
        json!({
            "players": 2, "method": "exact", "win": [0.0, 0.0], "nobody_wins": 1.0,
            "turns": { "mean": null },
        })
    );
}

#[test]
fn a_compared_variant_has_the_figures_of_its_analysis() {
    let compared = &document("compare --vary overshoot --json")["variants"][1];
    assert_eq!(compared["label"], "overshoot bounce");
    assert_eq!(compared["game"]["rules"]["overshoot"], "bounce");
    assert_eq!(compared["table"], document("analyze --overshoot bounce --json")["table"]);
}

#[test]
fn a_table_is_saved_to_a_file() {
    let folder = folder();
    assert!(run(&folder, "analyze --csv matrix -o out.csv").status.success());
    let saved = fs::read(folder.path().join("out.csv")).unwrap();
    assert_eq!(saved, run(&folder, "analyze --csv matrix").stdout);
    assert_eq!(saved.iter().filter(|&&byte| byte == b'\n').count(), 83);
}
