//! `analyze` on games with choices, and the lengths of a table's game.

use std::fs;

use serde_json::{Value, json};

use crate::{folder, run, text};

/// The die always shows 1, and from the start a player may hurry to the goal.
const HURRY: &str = r#"
size = 2
dice = { sides = 1 }

[[house_rules]]
name = "hurry"
on = "roll"
if = { cell = [0] }
then.question = "Hurry?"
then.choose = [{ label = "No, thanks" }, { label = "=YES()", steps = 2 }]
"#;

fn analyze(flags: &str) -> String {
    let folder = folder();
    fs::write(folder.path().join("hurry.toml"), HURRY).unwrap();
    let output = run(&folder, &format!("analyze hurry.toml {flags}"));
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stdout).to_owned()
}

fn document(flags: &str) -> Value {
    serde_json::from_str(&analyze(&format!("--json {flags}"))).unwrap()
}

#[test]
fn the_report_says_what_to_do_and_what_skill_is_worth() {
    let report = analyze("");
    for line in [
        "One pawn alone, playing best",
        "2 players, playing best",
        r#"  Hurry? Choose "=YES()"."#,
        "  Alone, best play takes 1.00 turns on average, and random play 1.50.",
    ] {
        assert!(report.lines().any(|shown| shown == line), "{line} is not in {report}");
    }
}

#[test]
fn the_document_has_the_strategy_and_on_request_each_decision() {
    assert_eq!(document("--players 3")["table"]["strategy"], "solo");
    assert_eq!(document("--strategy first")["solo"]["turns"]["mean"], 2.0);
    assert_eq!(
        document("--decisions")["solo"]["decisions"],
        json!([{
            "seat": 1, "from": 0, "counters": {}, "memory": 0, "owed_turns": 0, "streak": 0,
            "faces": [1], "answers": [], "cell": 0, "rule": "hurry", "question": "Hurry?",
            "options": [
                { "label": "No, thanks", "finish_chance": 1.0, "mean_turns": 2.0 },
                { "label": "=YES()", "finish_chance": 1.0, "mean_turns": 1.0 },
            ],
            "best": 2,
        }])
    );
}

#[test]
fn a_label_stays_text_in_a_spreadsheet() {
    assert_eq!(
        analyze("--csv decisions"),
        "from,memory,streak,faces,answers,cell,rule,question,option,label,best,finish_chance,mean_turns\n\
         0,0,0,1,,0,hurry,Hurry?,1,\"No, thanks\",false,1,2\n\
         0,0,0,1,,0,hurry,Hurry?,2,'=YES(),true,1,1\n"
    );
}

#[test]
fn a_tables_lengths_are_in_turns_and_rounds() {
    let table = &document("--strategy random --lengths")["table"];
    assert_eq!(table["turns"]["pmf"], json!([0.0, 0.5, 0.25, 0.25, 0.0]));
    assert_eq!(table["rounds"]["pmf"], json!([0.0, 0.75, 0.25]));
    assert_eq!(
        (&table["rounds"]["mean"], &table["rounds"]["quantiles"]["0.9"]),
        (&json!(1.25), &json!(2))
    );
    let sheet = analyze("--strategy random --csv lengths --players 2");
    assert_eq!(sheet.lines().nth(4), Some("3,2,0.25,1"));
}
