use std::fs::File;

use crate::{folder, ladders, run, text};

#[test]
fn a_closed_pipe_is_not_an_error() {
    for words in ["check", "check --json", "convert", "presets", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = ladders(".", words).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""), "{words}");
    }
}

#[test]
fn a_game_comes_from_standard_input() {
    let folder = folder();
    let sheet = File::open(folder.path().join("sheet.csv")).unwrap();
    let piped = ladders(&folder, "convert -").stdin(sheet).output().unwrap();
    assert!(text(&piped.stdout).contains("[27, 5]"));
    assert_eq!(piped, run(&folder, "convert sheet.csv"));
}

#[test]
fn colour_is_for_those_who_want_it() {
    let has_colour = |settings: &[(&str, &str)]| {
        ["check", "check nonsense"].map(|words| {
            let output = ladders(".", words).envs(settings.iter().copied()).output().unwrap();
            [output.stdout, output.stderr].concat().contains(&0x1b)
        })
    };
    assert_eq!(has_colour(&[]), [false; 2]);
    assert_eq!(has_colour(&[("CLICOLOR_FORCE", "1")]), [true; 2]);
    assert_eq!(has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), [false; 2]);
}

#[test]
fn text_from_a_user_cannot_steer_the_terminal() {
    let folder = folder();
    for words in ["check escape.txt", "check \x1b]0;x\x07.csv", "check --name \x1b]0;x\x07"] {
        let output = ladders(&folder, words).env("CLICOLOR_FORCE", "1").output().unwrap();
        let message = text(&output.stderr);
        assert!(message.contains("\\u{1b}]0;x") && !message.contains("\x1b]"), "{message:?}");
    }
}

#[test]
fn a_mistaken_argument_cannot_steer_the_terminal() {
    for words in ["play --seed \x1b[2J", "\x1b[2J", "check --\x1b[2J", "check --finish \x1b[2J"] {
        let output = crate::ladders(".", words).env("CLICOLOR_FORCE", "1").output().unwrap();
        let errors = crate::text(&output.stderr);
        assert!(errors.contains(r"\u{1b}[2J") && !errors.contains("\x1b[2J"), "{errors}");
        assert_eq!(output.status.code(), Some(2));
    }
}
