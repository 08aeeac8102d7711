use std::io;

use ladders_files::{Record, RecordError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{FORMAT_1, first_lines, replay};

fn with_line(number: usize, change: impl Fn(&str) -> String) -> String {
    let line = |(at, line): (usize, &str)| if at == number { change(line) } else { line.into() };
    (1..).zip(FORMAT_1.lines()).map(|pair| line(pair) + "\n").collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    replay(bytes).unwrap_err().to_string()
}

#[test]
fn format_1_replays_and_is_what_is_written() {
    let record = Record::read(FORMAT_1.as_bytes()).unwrap();
    assert_eq!((record.game_file().name(), record.torn_line()), (Some("Pocket"), None));
    let game = record.replay().unwrap();
    assert_eq!(Vec::from_iter(game.positions()), [("alice", 5), ("zoë", 12)]);
    assert_eq!((game.winner(), game.history().len()), (Some("zoë"), 10));
    assert!(record.to_string().lines().eq(FORMAT_1.lines()));
}

#[test]
fn line_endings_a_byte_order_mark_and_blank_lines_change_nothing() {
    let clean = replay(FORMAT_1).unwrap();
    for text in [
        FORMAT_1.replace('\n', "\r\n"),
        format!("\u{feff}{FORMAT_1}"),
        format!("\u{feff}\n \n{}", FORMAT_1.replace('\n', " \n\t\r\n")),
        FORMAT_1.trim_end().to_owned(),
    ] {
        let record = Record::read(text.as_bytes()).unwrap();
        assert_eq!(record.torn_line(), None);
        assert_eq!(record.replay().unwrap().history(), clean.history());
    }
}

#[test]
fn a_line_that_is_cut_anywhere_costs_only_itself() {
    for (whole, last) in FORMAT_1.lines().enumerate().skip(1) {
        let before = first_lines(whole);
        let expected = replay(&before).unwrap();
        for cut in 1..last.len() {
            let ending: &[u8] = [&b""[..], b"\r\n\n", b"\0\0\0"][cut % 3];
            let bytes = [before.as_bytes(), &last.as_bytes()[..cut], ending].concat();
            let record = Record::read(&bytes[..]).unwrap();
            assert_eq!(record.torn_line(), Some(whole + 1));
            assert_eq!(record.replay().unwrap().history(), expected.history());
        }
    }
}

#[test]
fn only_the_start_of_a_last_line_counts_as_torn() {
    assert_eq!(refusal(with_line(3, |line| line[..20].into())), "line 3: the line is cut short");
    assert_eq!(refusal(first_lines(2) + "hello"), "line 3: not JSON at column 1: expected value");
    assert_eq!(refusal(first_lines(2) + "{}"), "line 3: missing field `number`");
    assert_eq!(refusal(&FORMAT_1[..40]), "line 1: the line is cut short");
}

#[test]
fn the_first_line_that_differs_is_named() {
    let edited = with_line(3, |line| line.replace("\"to\":6", "\"to\":9"));
    assert_eq!(refusal(&edited), "line 3: roll 2 differs: to is 9, but the rules give 6");
    assert_eq!(replay(format!("\n\n{edited}")).unwrap_err().line(), Some(5));
    assert_eq!(
        refusal(with_line(2, |line| line.replace("[2]", "[7]"))),
        "line 2: roll 1 cannot be played: the dice (1d6) cannot show 7"
    );
    let line_at_fault = |text: String| replay(text).unwrap_err().line();
    assert_eq!(line_at_fault(with_line(3, |_| String::new())), Some(4));
    assert_eq!(line_at_fault(with_line(3, |line| format!("{line}\n{line}"))), Some(4));
    // An undone roll is verified like any other.
    assert_eq!(line_at_fault(with_line(5, |line| line.replace("[3]", "[4]"))), Some(5));
}

#[test]
fn an_undo_must_name_the_last_roll_that_stands() {
    assert_eq!(
        refusal(first_lines(3) + r#"{"undo":1}"#),
        "line 4: roll 1 cannot be undone, as the last that stands is roll 2"
    );
    assert_eq!(
        refusal(first_lines(1) + r#"{"undo":0}"#),
        "line 2: roll 0 cannot be undone, as no roll stands"
    );
}

#[test]
fn a_newer_format_is_refused_by_name_whatever_else_it_holds() {
    let error = replay("{\"format\":2,\"table\":[]}\nanything").unwrap_err();
    assert!(matches!(error, RecordError::NewerFormat { format: 2 }), "{error}");
    assert_eq!(refusal(r#"{"format":"1"}"#), r#"line 1: format "1" is unknown: the only one is 1"#);
}

#[test]
fn a_header_must_hold_a_valid_game() {
    let header = |from: &str, to: &str| refusal(with_line(1, |line| line.replace(from, to)));
    assert_eq!(header("zoë", "alice"), "line 1: two players are named \"alice\"");
    assert!(header("[11,4]", "[13,4]").contains("13"));
    assert!(header("\"players\"", "\"palyers\"").contains("palyers"));
}

#[test]
fn other_files_are_not_records() {
    let utf_16 = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for bytes in [&b""[..], b"\n\n", b"size = 100", br#"{"size":100}"#, b"{\n}", b"[1]", &utf_16] {
        assert!(matches!(replay(bytes), Err(RecordError::NotARecord { .. })), "{bytes:?}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = Record::read(io::repeat(0)).unwrap_err();
    assert_eq!(error.to_string(), "line 1: the line is over the limit of 64 MiB");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_event_is_refused_or_read_as_it_was(at in 0..FORMAT_1.len(), byte: u8) {
        let mut bytes = FORMAT_1.as_bytes().to_vec();
        bytes[at] = byte;
        if let Ok(game) = replay(&bytes) {
            let clean = replay(FORMAT_1).unwrap();
            prop_assert!(clean.history().starts_with(game.history()));
            prop_assert!(clean.history().len() - game.history().len() <= 1);
        }
    }
}
