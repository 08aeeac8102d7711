//! Lines of input, as a pipe gives them.

use insta::assert_snapshot;
use serde_json::json;

use crate::Folder;

#[test]
fn a_game_with_mistakes_and_an_undo() {
    let run = Folder::new().type_into("play pocket.toml --seed 1", "u\n2\n9\noops\n\nu\n3\n5\n");
    assert_snapshot!(run.transcript());
}

#[test]
fn enter_alone_plays_the_game_that_auto_plays() {
    let folder = Folder::new();
    let typed = folder.type_into("play --seed 7 --json", &"\r\n".repeat(2000));
    assert!(typed.json()["winner"].is_string());
    assert_eq!(typed.json(), folder.run("play --seed 7 --json --auto").json());
}

#[test]
fn quitting_and_the_end_of_input_leave_the_game_as_it_stands() {
    for input in ["4\nq\n5\n", "4\n", "\u{feff} 4 "] {
        let run = Folder::new().type_into("play --json", input);
        assert_eq!(run.json()["positions"], json!({"alice": 14, "bob": 0}), "{input:?}");
    }
}

#[test]
fn real_dice_are_typed_face_by_face() {
    let arguments = "play --dice 2d6 --overshoot bounce --json";
    let run = Folder::new().type_into(arguments, "5\n2+3\n1 6\n4, 4\n");
    assert_eq!(run.events("faces"), [json!([2, 3]), json!([1, 6]), json!([4, 4])]);
    assert!(run.stderr.contains("type all 2 faces"), "{}", run.stderr);
}

#[test]
fn undo_goes_back_to_a_persons_roll_and_gains_nothing() {
    let play = |input| {
        Folder::new().type_into("play --players b1,mia,b2 --bots b1,b2 --seed 5 --json", input)
    };
    assert_eq!(play("\n").events("player"), ["b1", "mia", "b2", "b1"]);
    assert_eq!(play("\nu\n").events("player"), ["b1"]);
    assert_eq!(play("\nu\n\n").json(), play("\n").json());
    let nothing = play("u\n");
    assert_eq!(nothing.events("player"), ["b1"]);
    assert!(nothing.stderr.contains("no roll to undo"), "{}", nothing.stderr);
}

#[test]
fn the_chances_are_those_of_the_state() {
    // Each needs a 1 of two faces from cell 1, so whoever rolls first wins 2 times in 3.
    let folder = Folder::new();
    folder.write("coin.toml", "size = 2\nstart = 1\n[dice]\nsides = 2\n");
    let run = folder.type_into("play coin.toml", "2\n");
    let chances = run.stdout.lines().filter_map(|line| line.strip_suffix("% to win"));
    let chances = Vec::from_iter(chances.filter_map(|line| line.rsplit(' ').next()));
    assert_eq!(chances, ["66.7", "33.3", "33.3", "66.7"]);
}

#[test]
fn what_is_typed_is_never_sent_back_as_a_command_to_the_terminal() {
    let run = Folder::new().type_into("play pocket.toml", "\x1b[2J\n1\x1b[2J\n");
    assert_eq!(run.stderr.matches("\\u{1b}[2J").count(), 2, "{}", run.stderr);
}

#[test]
fn an_endless_line_is_refused() {
    let run = Folder::new().type_into("play --json", &"1".repeat(5000));
    assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.contains("limit of 1024 bytes"), "{}", run.stderr);
}

#[test]
fn a_ranked_game_with_a_winner_shows_who_may_be_next() {
    let arguments = "play pocket.toml --players 3 --finish ranked";
    let shown = Folder::new().type_into(arguments, "2\n1\n1\n5\n").stdout;
    let last_board = shown.rsplit("▼ snake\n").next().unwrap();
    assert_eq!(last_board.matches("winner").count(), 1, "{last_board}");
    assert_eq!(last_board.matches("% to be next").count(), 2, "{last_board}");
    assert!(last_board.ends_with("p1 has won; p2 is next after 4 rolls.\n"), "{last_board}");
}
