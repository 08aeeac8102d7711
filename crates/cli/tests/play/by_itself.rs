//! `--rolls`, `--auto`, and no input at all.

use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::json;

use crate::Folder;

#[test]
fn a_list_of_rolls_is_told_and_drawn() {
    let arguments = "play pocket.toml --players mia,zoë,太郎 --collision bump --finish ranked \
                     --rolls 2,6,3,4,6,6,1,3,5,5";
    assert_snapshot!(Folder::new().run(arguments).transcript());
}

#[test]
fn the_document() {
    let run = Folder::new().run("play pocket.toml --players zoë,mia --rolls 2,1,5 --json");
    assert_snapshot!(run.transcript());
}

#[test]
fn refused_input() {
    assert_snapshot!(Folder::new().refusals(&[
        "play --rolls 3,7",
        "play --rolls 3,x",
        "play --rolls -1",
        "play --rolls 4 --dice 2d6 --overshoot bounce",
        "play --players alice,alice",
        "play --players alice,,bob",
        "play --players 0",
        "play --players 99999999999999999999999",
        "play --bots carol",
        "play pocket.toml --entry 7",
        "play pocket.toml --entry 7 --rolls 1",
        "play --save -",
    ]));
}

#[test]
fn flags_that_contradict_each_other_are_bad_usage() {
    for flags in ["--auto --rolls 1", "--resume a --players x", "classic --resume a", "--force"] {
        assert_eq!(Folder::new().run(&format!("play {flags}")).status, 2, "{flags}");
    }
}

#[test]
fn with_no_input_the_game_plays_itself_and_the_printed_seed_repeats_it() {
    let folder = Folder::new();
    let first = folder.run("play --json");
    assert!(first.json()["winner"].is_string());
    let seed = first.stderr.lines().find_map(|line| line.strip_prefix("The seed is ")).unwrap();
    let again = folder.run(&format!("play --json --auto --seed {}", seed.trim_end_matches('.')));
    assert_eq!((again.json(), again.stderr.as_str()), (first.json(), ""));
}

#[test]
fn a_stalemate_stops_the_game_at_once_unless_the_rolls_are_given() {
    // Only the first roll counts: a 2 leads on to the goal, and a 3 to a cell short of it.
    let folder = Folder::new();
    folder.write("trap.toml", "size = 4\n[dice]\nweights = [0, 1e-9, 1]\n");
    for mode in ["--auto", "--bots alice,bob", "--bots bob"] {
        let run = folder.type_into(&format!("play trap.toml --seed 1 --json {mode}"), "\n\n\n");
        assert_eq!(run.events("to"), [3, 3], "{mode}");
        assert_eq!(run.json()["winner"], json!(null));
        assert!(run.stderr.ends_with("stopped, as nobody can finish any more\n"), "{}", run.stderr);
    }
    assert_eq!(folder.run("play trap.toml --rolls 3,3,2,2 --json").events("to"), [3; 4]);
}

#[test]
fn every_way_of_playing_by_itself_is_bounded() {
    for (mode, input) in [(" --auto", ""), ("", ""), ("", "a\n"), (" --bots alice,bob", "\n")] {
        let arguments = format!("play --size 5000 --seed 1 --max-rolls 300 --json{mode}");
        let run = Folder::new().type_into(&arguments, input);
        assert_eq!(run.events("number").len(), 300);
        assert!(run.stderr.contains("limit of 300 rolls"), "{}", run.stderr);
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let mut command = folder.command("play --auto --seed 1");
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
