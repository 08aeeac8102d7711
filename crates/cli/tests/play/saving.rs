//! `--save`, `--resume` and `replay`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use insta::assert_snapshot;

use crate::Folder;

/// A folder with `game.jsonl`, which holds three rolls on the pocket board.
fn saved() -> (Folder, String) {
    let folder = Folder::new();
    assert_eq!(folder.run("play pocket.toml --rolls 2,1,1 --save game.jsonl").status, 0);
    let record = folder.read("game.jsonl").unwrap();
    (folder, record)
}

#[test]
fn replay_prints_what_play_printed() {
    let folder = Folder::new();
    for json in ["", " --json"] {
        let played = folder.run(&format!("play --auto --collision swap --save g --force{json}"));
        assert_eq!(folder.run(&format!("replay g{json}")).stdout, played.stdout);
        let piped = folder.type_into(&format!("replay -{json}"), &folder.read("g").unwrap());
        assert_eq!((piped.status, piped.stdout), (0, played.stdout));
    }
}

#[test]
fn the_same_seed_carries_a_resumed_game_on() {
    let folder = Folder::new();
    folder.type_into("play --seed 7 --save g", "\n\n\n\nu\nu\n");
    let begun = folder.read("g").unwrap();
    let resumed = folder.run("play --resume g --seed 7 --auto --json").json();
    assert_eq!(resumed, folder.run("play --seed 7 --auto --json").json());
    assert_eq!(resumed, folder.run("replay g --json").json());
    assert!(folder.read("g").unwrap().starts_with(&begun));
}

#[test]
fn a_resumed_game_goes_on_in_its_file_or_in_the_one_that_is_named() {
    let (folder, record) = saved();
    folder.run("play --resume game.jsonl --save copy --rolls 3");
    assert_eq!(folder.read("game.jsonl").unwrap(), record);
    folder.run("play --resume game.jsonl --save ./game.jsonl --rolls 3");
    assert_eq!(folder.read("game.jsonl"), folder.read("copy"));
    assert_eq!(folder.run("replay copy --json").events("to"), [7, 1, 8, 4]);
}

#[test]
fn a_resumed_game_never_plays_itself_unasked() {
    let (folder, record) = saved();
    assert_eq!(folder.run("play --resume game.jsonl --json").events("to"), [7, 1, 8]);
    assert_eq!(folder.read("game.jsonl").unwrap(), record);
}

#[test]
fn a_win_can_be_undone_after_a_resume() {
    let folder = Folder::new();
    folder.run("play pocket.toml --rolls 2,1,5 --save g");
    assert_eq!(folder.type_into("play --resume g --json", "\n").json()["winner"], "alice");
    assert_eq!(folder.type_into("play --resume g --json", "u\n3\n").events("to"), [7, 1, 10]);
}

#[test]
fn a_torn_line_is_a_warning_and_resuming_mends_it() {
    let (folder, record) = saved();
    folder.write("game.jsonl", &record[..record.len() - 30]);
    let torn = folder.run("replay game.jsonl --json");
    assert_eq!(torn.events("to"), [7, 1]);
    assert_eq!(
        torn.stderr,
        "warning: game.jsonl: line 4, the last, is cut short and was left out\n"
    );
    assert_eq!(folder.run("play --resume game.jsonl --rolls 1").stderr, torn.stderr);
    assert_eq!(folder.read("game.jsonl").unwrap(), record);
}

#[test]
fn refusals_change_no_file_and_leave_none_behind() {
    let (folder, record) = saved();
    folder.write("edited.jsonl", &record.replace("\"to\":1,", "\"to\":9,"));
    folder.write("newer.jsonl", &record.replace("\"format\":1", "\"format\":2"));
    let policies = r#""policies":{"house_rule":"shield"},"players""#;
    folder.write("shield.jsonl", &record.replace("\"players\"", policies));
    assert_snapshot!(folder.refusals(&[
        "play --auto --save game.jsonl",
        "play --rolls 1,7 --save game.jsonl --force",
        "play --rolls 1,7 --save new",
        "play pocket.toml --entry 7 --save new",
        "play --resume game.jsonl --rolls 1,7",
        "play --resume game.jsonl --overshoot bounce",
        "play --resume game.jsonl --save pocket.toml",
        "play --resume edited.jsonl --save new",
        "replay edited.jsonl",
        "replay newer.jsonl",
        "replay shield.jsonl",
        "replay pocket.toml",
    ]));
    assert_eq!((folder.read("game.jsonl"), folder.read("new")), (Some(record), None));
}

#[test]
fn a_game_in_play_is_locked_and_survives_a_kill() {
    let folder = Folder::new();
    let mut command = folder.command("play --seed 1 --save g");
    let mut first = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    first.stdin.as_mut().unwrap().write_all(b"4\n").unwrap();
    let mut lines = BufReader::new(first.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("bob to roll")));

    let refusals = folder.refusals(&["play --resume g --auto", "play --save g --force --auto"]);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(refusals.matches("is in use").count(), 2, "{refusals}");
    assert_eq!(folder.run("play --resume g --rolls 2 --json").events("to"), [14, 2]);
}

#[test]
fn no_command_replaces_a_record_in_play() {
    let folder = Folder::new();
    let mut command = folder.command("play --seed 1 --save g");
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdin.as_mut().unwrap().write_all(b"4\n").unwrap();
    let mut lines = BufReader::new(game.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("bob to roll")));

    let refusal = folder.refusals(&["convert -o g --force"]);
    assert!(refusal.contains("cannot write g: the record is in use"), "{refusal}");
    assert_eq!(folder.run("replay g --json").events("to"), [14]);
    assert!(game.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_game_that_plays_itself_is_saved_as_it_goes_and_when_it_is_terminated() {
    use std::os::unix::process::ExitStatusExt;

    let folder = Folder::new();
    // To win it takes nineteen sixes in a row.
    let snakes = (7..120).filter(|cell| cell % 6 != 0).map(|cell| format!("{cell} -> 1\n"));
    folder.write("long.txt", &format!("size: 120\n{}", String::from_iter(snakes)));
    let mut command = folder.command("play long.txt --auto --seed 1 --save g");
    let mut game = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let has_rolls = (0..6_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        folder.read("g").is_some_and(|record| record.lines().nth(1).is_some())
    });
    let kill = format!("kill {}", game.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!((has_rolls, game.wait().unwrap().signal()), (true, Some(15)));
    let record = folder.read("g").unwrap();
    assert!(record.ends_with("}\n") && record.lines().count() < 1_000_000);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_record() {
    let (folder, record) = saved();
    for rolls in ["--auto --seed 1", "--rolls 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1"] {
        // The limit leaves room for a header, and makes a longer write fail.
        let script =
            format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" play {rolls} -f --save game.jsonl");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_ladders")]).current_dir(folder.0.path());
        let errors = String::from_utf8(shell.output().unwrap().stderr).unwrap();
        assert!(errors.contains("cannot save to game.jsonl: File too large"), "{errors}");
        assert_eq!(folder.read("game.jsonl").unwrap(), record);
    }
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 3);
}

#[test]
fn a_misleading_name_is_refused_when_it_is_new_but_not_when_it_is_stored() {
    let (folder, record) = saved();
    for name in ["\u{200b}", "ali\u{200b}ce", "bob\u{202e}"] {
        let refusal = folder.run(&format!("play --auto --players alice,{name}"));
        assert!(refusal.status == 1 && refusal.stderr.is_ascii(), "{}", refusal.stderr);
        folder.write("old", &record.replace("bob", name));
        assert_eq!(folder.run("play --resume old --rolls 1 --json").events("player")[3], name);
    }
}
