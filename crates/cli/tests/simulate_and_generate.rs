//! `simulate` and `generate`, run as a user runs them.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// The exit status, standard output and standard error.
fn run(folder: &Path, words: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
    command.current_dir(folder).args(words.split(' ')).env("NO_COLOR", "1");
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn document(folder: &Path, words: &str) -> Value {
    let (status, stdout, stderr) = run(folder, &format!("{words} --json"));
    assert_eq!((status, &*stderr), (0, ""));
    serde_json::from_str(&stdout).unwrap()
}

#[test]
fn simulate_prints_the_same_figures_on_any_number_of_threads() {
    let here = Path::new(".");
    let report = document(here, "simulate --games 5000 --seed 7 --threads 1");
    assert_eq!(report, document(here, "simulate --games 5000 --seed 7 --threads 3"));
    assert_eq!(
        json!([report["games"], report["seed"], report["wins"], report["unfinished"]]),
        json!([5000, "7", [5000], 0])
    );
    let turns = |figure: &str| report["turns"][figure].as_f64().unwrap();
    assert!((turns("mean") - 39.2251).abs() < 4.0 * turns("standard_error"));
    assert_eq!(report["rolls"].as_f64(), Some((turns("mean") * 5000.0).round()));
}

#[test]
fn simulate_tells_games_that_cannot_end_from_those_that_it_stopped() {
    let here = Path::new(".");
    let (status, stdout, stderr) =
        run(here, "simulate --games 9 --weights 0,1 --entry 1 --players 2");
    assert_eq!((status, &*stderr), (0, ""));
    assert!(stdout.ends_with("No game ended.\n9 games (100.00%) could never end.\n"), "{stdout}");
    let (status, stdout, stderr) = run(here, "simulate --games 9 --max-rolls 3");
    assert!(status == 0 && stdout.ends_with("9 games (100.00%) met --max-rolls.\n"), "{stdout}");
    assert!(stderr.starts_with("warning: --max-rolls stopped 9 games"), "{stderr}");
}

#[test]
fn generate_writes_a_game_that_analyze_confirms() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let words = "generate --size 36 --overshoot bounce --snakes 3 --ladders 2 --turns 16 --budget 999 --seed 7";
    let generated = document(here, &format!("{words} -o mine.toml"));
    let mean = generated["turns"]["mean"].as_f64().unwrap();
    assert!((mean - 16.0).abs() <= 0.05);
    assert_eq!(document(here, "analyze mine.toml --brief")["solo"]["turns"]["mean"], mean);
    assert_eq!(
        document(here, "check mine.toml"),
        json!({ "game": generated["game"], "warnings": [] })
    );
    assert_eq!(generated["game"]["rules"]["overshoot"], "bounce");
    assert_eq!(generated["game"].get("name"), None);

    let (_, printed, _) = run(here, &format!("{words} --threads 1"));
    assert_eq!(printed, std::fs::read_to_string(here.join("mine.toml")).unwrap());
    let (status, _, stderr) = run(here, "generate -o mine.toml");
    assert!(status == 1 && stderr.contains("exists already"), "{stderr}");
}

#[test]
fn generate_prints_no_game_when_it_fails() {
    let here = Path::new(".");
    let (status, stdout, stderr) = run(here, "generate --size 36 --turns 2 --budget 100");
    assert_eq!((status, &*stdout), (1, ""));
    assert!(
        stderr.starts_with("error: no board met the target in a search of 100; the nearest had"),
        "{stderr}"
    );
    let (status, stdout, stderr) = run(here, "generate --tolerance 0");
    assert_eq!(
        (status, &*stdout, &*stderr),
        (2, "", "error: the tolerance must be a number above 0, not 0\n")
    );
}

#[test]
fn simulate_follows_a_strategy_and_tells_how_soon_games_end() {
    let here = Path::new(".");
    let words = "simulate shields --games 3000 --players 3 --seed 7";
    let (best, random) =
        (document(here, words), document(here, &format!("{words} --strategy random")));
    assert_eq!(json!([best["strategy"], random["strategy"]]), json!(["solo", "random"]));
    assert!(best["turns"]["mean"].as_f64() < random["turns"]["mean"].as_f64());
    let [turns, rounds] =
        ["turns", "rounds"].map(|unit| best["lengths"][unit]["0.9"].as_u64().unwrap());
    assert_eq!(rounds, turns.div_ceil(3));
    let (_, text, _) = run(here, words);
    assert!(
        text.contains(&format!("90% of games end within {turns} turns, or {rounds} rounds.")),
        "{text}"
    );
}

#[test]
fn generate_keeps_rules_labels_and_chosen_jumps() {
    let here = Path::new(".");
    let before = document(here, "check quiz")["game"].take();
    let words = "generate quiz --keep 24 --turns 11 --tolerance 1 --budget 200 --seed 7";
    let after = document(here, words)["game"].take();
    for key in ["house_rules", "labels"] {
        assert!(!after[key].is_null() && after[key] == before[key], "{key}");
    }
    let jumps = after["jumps"].as_array().unwrap();
    let kept = [[3, 12], [8, 18], [20, 27], [24, 13]];
    assert!(jumps.len() == 5 && kept.iter().all(|jump| jumps.contains(&json!(jump))), "{jumps:?}");
}
