use ladders_board::Board;
use ladders_rules::{RuleSet, Variant};
use unicode_width::UnicodeWidthStr;

use super::{TerminalPicture, cut_to_width, wrap_to_width};

fn plain(size: u32) -> TerminalPicture {
    TerminalPicture::new(&Variant::new(Board::builder(size).build().unwrap()))
}

fn pocket() -> TerminalPicture {
    let board = Board::builder(11).jumps([(2, 7), (10, 4)]).build().unwrap();
    let rules = RuleSet::new().with_skip_cells([5]).with_again_cells([8]);
    TerminalPicture::new(&Variant::new(board).with_rules(rules).unwrap())
        .with_pawns([("mia", 3), ("zoë", 3), ("robo", 0)])
        .with_current_seat(Some(1))
        .with_notes(["40%", "45%", "15%"])
}

#[test]
fn shows_jumps_special_cells_and_pawns() {
    insta::assert_snapshot!(pocket().with_size(40, 40));
}

#[test]
fn a_short_screen_loses_the_rules_between_rows_and_ascii_says_the_same() {
    insta::assert_snapshot!(pocket().with_size(40, 10).with_ascii(true));
}

#[test]
fn colour_adds_nothing_but_colour() {
    let coloured = pocket().with_colour(true).to_string();
    assert!(coloured.contains("\x1b[31m10▼4\x1b[0m"), "{coloured}");
    let mut pieces = coloured.split('\x1b');
    let first = pieces.next().unwrap().to_owned();
    let text = pieces.fold(first, |text, piece| text + piece.split_once('m').unwrap().1);
    assert_eq!(text, pocket().to_string());
}

#[test]
fn a_large_board_is_folded_and_shown_around_the_current_pawn() {
    let picture = plain(10_000).with_pawns([("太郎", 17), ("Ελένη", 5003)]).with_size(60, 9);
    insta::assert_snapshot!(picture.with_current_seat(Some(1)));
}

#[test]
fn a_crowd_is_counted_and_its_leaders_are_listed() {
    let names = Vec::from_iter((1..=30).map(|seat| format!("p{seat}")));
    let cells = [[2; 3].as_slice(), &[5; 26], &[7]].concat();
    let picture = plain(8).with_pawns(names.iter().map(String::as_str).zip(cells));
    insta::assert_snapshot!(picture.with_current_seat(Some(0)).with_size(30, 12));
}

#[test]
fn it_fits_any_room_and_always_shows_the_current_pawn() {
    let long_name = "漢".repeat(64);
    for size in [2, 10, 97, 100, 1000, 1_000_000] {
        let cells = [size / 2, size, size, size, 1, 0, u32::MAX];
        let names = [long_name.as_str(), "👩‍👩‍👧", "e\u{301}", "\x1b[2J", "ß", "", "lost"];
        let table = plain(size)
            .with_pawns(names.into_iter().zip(cells))
            .with_notes(["a note that is long enough to crowd out all the rest"; 7])
            .with_current_seat(Some(0));
        for (width, height) in [(0, 0), (20, 8), (21, 9), (33, 13), (71, 16), (80, 24), (250, 70)] {
            for columns in [None, Some(0), Some(1), Some(u32::MAX)] {
                let text = table.clone().with_size(width, height).with_columns(columns).to_string();
                assert!(text.lines().count() <= height.max(8), "{text}");
                assert!(text.lines().all(|line| line.width() <= width.max(20)), "{text}");
                assert!(text.contains(&format!("{}[A", size / 2)), "{text}");
                assert!(!text.contains('\x1b'), "{text}");
            }
        }
    }
}

#[test]
fn text_is_cut_and_wrapped_by_its_width_on_screen() {
    assert_eq!(cut_to_width("太郎と花子", 10), "太郎と花子");
    assert_eq!(cut_to_width("太郎と花子", 8), "太郎...");
    assert_eq!(wrap_to_width("one two three", 7), ["one two", "three"]);
    assert_eq!(wrap_to_width("a 太郎と花子", 5), ["a", "太郎", "と花", "子"]);
}

/// A snake to the pad, two rules, and labels that are short, wide and far too long.
fn with_house_rules() -> TerminalPicture {
    let board = Board::builder(11).allow_jumps_to_start().jumps([(2, 7), (10, 0)]).build().unwrap();
    let written = r#"{"house_rules": [
        {"name": "inn", "on": "rest", "if": {"cell": [5]}, "then": {"skip": 2}},
        {"name": "mud", "on": "arrive", "if": {"cell": [2, "8-9"]}, "then": {"move_by": -1}}
    ]}"#;
    let rules = RuleSet::new().with_written_rules(serde_json::from_str(written).unwrap());
    TerminalPicture::new(&Variant::new(board).with_rules(rules).unwrap())
        .with_labels([(5, "Inn"), (6, "太郎の家"), (7, "The top of the hill"), (0, "\x1b[2J")])
        .with_pawns([("mia", 5), ("robo", 0)])
        .with_owed_turns([2, 0])
}

#[test]
fn shows_rule_cells_labels_the_pad_and_owed_turns() {
    insta::assert_snapshot!(with_house_rules().with_size(44, 40));
}

#[test]
fn labels_are_listed_when_the_rows_have_no_room_for_them() {
    insta::assert_snapshot!(with_house_rules().with_size(44, 13).with_ascii(true));
}

#[test]
fn house_rules_fit_any_room() {
    for (width, height) in
        (20..60).step_by(7).flat_map(|width| (8..30).map(move |height| (width, height)))
    {
        for columns in [None, Some(1), Some(11)] {
            let text =
                with_house_rules().with_size(width, height).with_columns(columns).to_string();
            assert!(text.lines().count() <= height, "{text}");
            assert!(text.lines().all(|line| line.width() <= width), "{text}");
            assert!(!text.contains('\x1b'), "{text}");
        }
    }
}
