use ladders_board::Board;
use ladders_render::internal::BareBoard;
use ladders_render::{BoardPicture, Ink, Paper, RenderError};
use ladders_rules::{RuleSet, Variant};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use roxmltree::Document;

use crate::{classic, plain, position, text, texts};

/// The cell whose box holds the text that says `words`.
fn cell_showing(bare: &BareBoard, document: &Document<'_>, words: &str) -> u32 {
    let [x, y] = position(text(document, words));
    let mut cells = bare.cells.iter();
    let found =
        cells.find(|at| (x - at.x).abs() < at.width / 2.0 && (y - at.y).abs() < at.height / 2.0);
    found.unwrap().cell
}

fn page_size(picture: &BoardPicture) -> String {
    let picture = picture.draw().unwrap();
    let document = Document::parse(picture.svg()).unwrap();
    ["width", "height"].map(|side| document.root_element().attribute(side).unwrap()).join(" ")
}

#[test]
fn cells_wind_up_from_the_bottom_left_with_the_pad_under_them() {
    let bare = BareBoard::new(&plain(7), Some(3)).unwrap();
    let centres: Vec<_> = bare.cells.iter().map(|at| (at.cell, at.x as u32, at.y as u32)).collect();
    #[rustfmt::skip]
    assert_eq!(centres, [
        (0, 62, 347),
        (1, 62, 262), (2, 162, 262), (3, 262, 262),
        (4, 262, 162), (5, 162, 162), (6, 62, 162),
        (7, 62, 62),
    ]);
    assert_eq!((bare.width, bare.height, bare.columns), (324.0, 394.0, 3));
    assert!(bare.svg.contains(r#"viewBox="0 0 324 394""#));
}

#[test]
fn marks_and_signposts_stand_on_their_cells() {
    let board = Board::builder(30).start(2).jumps([(4, 17), (28, 9)]).build().unwrap();
    let rules = RuleSet::new().with_skip_cells([9]).with_again_cells([20]);
    let bare = BareBoard::new(&Variant::new(board).with_rules(rules).unwrap(), None).unwrap();
    let document = Document::parse(&bare.svg).unwrap();
    let cells = ["START", "FINISH", "MISS A TURN", "ROLL AGAIN", "↑17", "↓9"]
        .map(|words| cell_showing(&bare, &document, words));
    assert_eq!(cells, [2, 30, 9, 20, 4, 28]);
    assert_eq!(bare.cells[0].cell, 1, "no pad");
}

#[test]
fn numbers_lie_over_every_snake_and_ladder() {
    let bare = BareBoard::new(&classic(), None).unwrap();
    let first_number = text(&Document::parse(&bare.svg).unwrap(), "1").range().start;
    assert!(bare.svg.rfind("<path").unwrap() < first_number);
}

#[test]
fn a_strict_content_security_policy_has_nothing_to_block() {
    let bare = BareBoard::new(&classic(), None).unwrap();
    for node in Document::parse(&bare.svg).unwrap().descendants().filter(|node| node.is_element()) {
        let name = node.tag_name().name();
        assert!(["svg", "g", "rect", "circle", "path", "text"].contains(&name), "{name}");
        for attribute in node.attributes() {
            assert!(!["style", "href", "id", "class"].contains(&attribute.name()), "{attribute:?}");
            assert!(!attribute.value().contains("url("), "{attribute:?}");
        }
    }
}

#[test]
fn a_name_stays_text() {
    for name in [r#"</text><script>&amp;"']]>"#, "Змеи 蛇 🐍", &"W".repeat(64)] {
        let picture = BoardPicture::new(&plain(9)).with_name(name).draw().unwrap();
        assert_eq!(texts(picture.svg())[0], name);
    }
    let picture = BoardPicture::new(&plain(9)).with_name("a\0\u{ffff}").draw().unwrap();
    assert_eq!(texts(picture.svg())[0], r"a\u{0}\u{ffff}");
}

#[test]
fn pages_are_true_size_and_turn_for_a_wide_board() {
    let sizes = [Paper::A4, Paper::A3, Paper::Letter]
        .map(|paper| page_size(&BoardPicture::new(&plain(100)).with_paper(paper)));
    assert_eq!(sizes, ["210mm 297mm", "297mm 420mm", "215.9mm 279.4mm"]);
    assert_eq!(page_size(&BoardPicture::new(&plain(60)).with_columns(15)), "297mm 210mm");
}

#[test]
fn low_ink_has_only_greys() {
    let rules = RuleSet::new().with_skip_cells([5]).with_again_cells([7]);
    let picture = BoardPicture::new(&classic().with_rules(rules).unwrap()).with_ink(Ink::Low);
    let picture = picture.draw().unwrap();
    let colours: Vec<&str> =
        picture.svg().split('"').filter(|part| part.starts_with('#')).collect();
    assert!(colours.contains(&"#222"));
    for colour in colours {
        assert_eq!(colour[1..], colour[1..][..colour.len() / 3].repeat(3));
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let refusal = |picture: BoardPicture| picture.draw().unwrap_err();
    assert!(BoardPicture::new(&plain(1000)).draw().is_ok());
    assert_eq!(
        refusal(BoardPicture::new(&plain(1001))).to_string(),
        "cannot draw 1001 cells: the limit is 1000"
    );
    assert_eq!(refusal(BoardPicture::new(&plain(9)).with_columns(0)), RenderError::NoColumns);
    let tangle =
        Board::builder(1000).snakes((1..=6).map(|tail| (900 + tail, tail))).build().unwrap();
    assert_eq!(
        refusal(BoardPicture::new(&tangle.into()).with_columns(1)),
        RenderError::TooTangled { length: 5400 }
    );
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_board_shows_each_number_once_in_its_own_cell(
        size in 2..130u32,
        start in 0..3u32,
        columns in proptest::option::of(1..20u32),
        ends in proptest::collection::vec((0..130u32, 0..130u32), 0..5),
    ) {
        let mut builder = Board::builder(size).start(start.min(size - 1));
        for (from, to) in ends {
            let longer = builder.clone().jumps([(from % size, 1 + to % size)]);
            if longer.clone().build().is_ok() {
                builder = longer;
            }
        }
        let bare = BareBoard::new(&builder.build().unwrap().into(), columns).unwrap();
        let document = Document::parse(&bare.svg).unwrap();
        for cell in 1..=size {
            prop_assert_eq!(cell_showing(&bare, &document, &cell.to_string()), cell);
        }
        prop_assert!(!bare.svg.contains("NaN") && !bare.svg.contains("inf"));
    }
}
