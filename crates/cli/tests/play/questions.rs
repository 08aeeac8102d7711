//! House rules at the terminal: questions, cards, counters, bots, and games begun from a position.

use insta::assert_snapshot;

use crate::Folder;

const TRICKS: &str = r#"
name = "Tricks"
size = 12
jumps = [[2, 7], [9, 0]]
rules.overshoot = "allow"
counters = { shields = { max = 1, start = 1 }, bells = { max = 9, shared = true } }

[[house_rules]]
name = "shield"
on = "arrive"
if = { jump = "snake", counters = { shields = [1] } }
then.question = "Use your shield?"
then.choose = [{ label = "Keep it" }, { label = "Use it", ignore_jump = true, add = { shields = -1 } }]

[[house_rules]]
name = "quiz"
on = "arrive"
if = { jump = "ladder" }
then.question = "Did you get it right?"
then.ask = [{ label = "Right" }, { label = "Wrong", ignore_jump = true }]
then.cards = [{ question = "7 × 3", answer = "21" }, { question = "7 × 8", answer = "56" }]

[[house_rules]]
name = "bell"
on = "rest"
if = { cell = [4] }
then.add.bells = 1
then.chance = [{ label = "Ding" }, { label = "Dong", skip = 3 }]
"#;

const PICK: &str = r#"
size = 12
[[house_rules]]
name = "pick"
on = "throw"
then.choose = [{ label = "Usual" }, { label = "Blank", dice.faces = [0, 4] }]
"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("tricks.toml", TRICKS);
    folder.write("pick.toml", PICK);
    folder
}

/// Without the boards, which other tests show.
fn without_boards(transcript: &str) -> String {
    let lines = transcript
        .lines()
        .filter(|line| !line.starts_with(['┌', '│', '├', '└']) && !line.contains(['▲', '*']));
    lines.map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn questions_are_put_in_words_with_cards_hints_and_counters() {
    let typed = "2\n\n1\n2\nwrong\n2\n\n3\nh\nu\n2\n2\n?\nq\n";
    let run = folder().type_into("play tricks.toml --seed 1", typed);
    assert_snapshot!(without_boards(&run.transcript()));
}

#[test]
fn check_tells_the_rules_in_words() {
    assert_snapshot!(folder().run("check tricks.toml").transcript());
}

#[test]
fn a_list_of_answers_serves_all_three_kinds() {
    let folder = folder();
    let run = folder.run("play tricks.toml --rolls 2,4,2 --answers 1,2,2,1 --json");
    assert_eq!(run.events("to"), [7, 4, 9]);
    assert_eq!(run.stderr, "warning: ignored 1 answer left over after the last roll\n");
    let blank = folder.run("play pick.toml --rolls 0,5 --answers 2,1 --json");
    assert_eq!((blank.events("to"), blank.stderr.as_str()), (vec![0.into(), 5.into()], ""));
    assert_snapshot!(folder.refusals(&[
        "play tricks.toml --rolls 2,4 --answers 1",
        "play tricks.toml --rolls 2 --answers 3",
        "play tricks.toml --rolls 2 --answers 0",
        "play pick.toml --rolls 5 --answers 2",
        "play --from 1,2,3 --auto",
        "play --from 100 --auto",
    ]));
}

#[test]
fn a_real_roll_can_follow_the_choice_of_a_die() {
    let run = folder().type_into("play pick.toml --seed 1", "2\n5\n0\n");
    assert!(run.stdout.contains("alice to roll 1d[0,4]>"), "{}", run.stdout);
    assert!(run.stdout.contains("1. alice rolls 0: 0 -> 0"), "{}", run.stdout);
    assert!(run.stderr.contains("cannot show 5"), "{}", run.stderr);
}

#[test]
fn neither_undo_nor_a_new_seed_changes_a_throw_that_waits_for_its_answer() {
    let folder = folder();
    folder.type_into("play tricks.toml --from 5 --save g --seed 1", "4\n");
    assert!(folder.read("g").unwrap().ends_with("{\"open\":1,\"faces\":[4]}\n"));
    for seed in 0..4 {
        folder.type_into(&format!("play --resume g --seed {seed}"), "u\n");
        folder.type_into(&format!("play --resume g --seed {seed}"), "\n");
    }
    assert_eq!(folder.type_into("play --resume g --json", "2\n").events("to"), [9]);
    assert_eq!(folder.run("replay g --json").events("from"), [5]);
}

#[test]
fn bots_follow_the_strategy() {
    let folder = folder();
    folder.type_into("play tricks.toml --from 5 --save g --seed 1", "4\n");
    let first_stop = |strategy: &str| {
        let flags = format!("--auto --seed 1 --json --save {strategy} --strategy {strategy}");
        folder.run(&format!("play --resume g {flags}")).events("to")[0].clone()
    };
    assert_eq!([first_stop("best"), first_stop("first")], [9, 0]);
}

#[test]
fn a_game_of_bots_that_is_stopped_and_resumed_goes_as_one_that_is_not() {
    let folder = folder();
    for (game, seed) in [("tricks.toml", 2), ("tricks.toml", 3), ("pick.toml", 4)] {
        let flags = format!("--auto --strategy random --seed {seed} --json");
        folder.run(&format!("play {game} {flags} --max-rolls 3 --save g --force"));
        let whole = folder.run(&format!("play {game} {flags}")).json();
        assert!(whole["events"].as_array().unwrap().len() > 3);
        assert_eq!(folder.run(&format!("play --resume g {flags}")).json(), whole);
        assert_eq!(folder.run("replay g --json").json(), whole);
    }
}

#[test]
fn the_goose_plays_to_a_win_or_until_nobody_can_move() {
    let folder = Folder::new();
    let ends = (0..8).map(|seed| {
        let run = folder.run(&format!("play goose --auto --seed {seed} --json"));
        let is_stuck = run.stderr.contains("stopped, as nobody can finish any more");
        assert_eq!(run.json()["winner"].is_null(), is_stuck, "{}", run.stderr);
        is_stuck
    });
    let ends = Vec::from_iter(ends);
    assert!(ends.contains(&true) && ends.contains(&false));
}

#[test]
fn the_text_of_a_rule_cannot_steer_the_terminal() {
    let folder = Folder::new();
    let mut marked = TRICKS.replace("Use your", r"\u001b[2J").replace("7 × 3", r"\u001b[2J");
    marked = marked.replace("name = \"quiz", r#"name = "\u001b[2J"#).replace("Right", r"\u001b[2J");
    folder.write(
        "g.toml",
        &marked.replace("bells = {", r#""\u001b[2J" = {"#).replace(".bells", r#"."\u001b[2J""#),
    );
    for arguments in ["check g.toml", "play g.toml --seed 1", "play g.toml --rolls 2"] {
        folder.write("input", "2\n\n1\n1\n2\n?\n");
        let input = std::fs::File::open(folder.0.path().join("input")).unwrap();
        let mut command = folder.command(arguments);
        let output = command.env("CLICOLOR_FORCE", "1").stdin(input).output().unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(shown.contains(r"\u{1b}[2J") && !shown.contains("\x1b[2J"), "{shown}");
    }
}
