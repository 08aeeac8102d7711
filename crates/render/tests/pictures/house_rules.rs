//! Labels, rule cells, the rules by name, and cards.

use ladders_board::Board;
use ladders_render::internal::BareBoard;
use ladders_render::{BoardPicture, Ink, Paper, RenderError};
use ladders_rules::Variant;
use roxmltree::Document;
use serde_json::{Value, json};

use crate::{plain, quiz, texts, with_written};

/// The texts within the box of `cell`, in the order in which they are drawn.
fn on_cell(bare: &BareBoard, cell: u32) -> Vec<String> {
    let at = bare.cells.iter().find(|at| at.cell == cell).unwrap();
    let document = Document::parse(&bare.svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text")).filter(|&node| {
        // An icon is drawn around the origin, and moved into place.
        let moved = node.ancestors().find_map(|node| node.attribute("transform"));
        let [x, y] = moved.map_or(crate::position(node), |transform| {
            let mut numbers = transform.split(['(', ' ', ')']).filter_map(|part| part.parse().ok());
            [(); 2].map(|()| numbers.next().unwrap())
        });
        (x - at.x).abs() < at.width / 2.0 && (y - at.y).abs() < at.height / 2.0
    });
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

fn on_arrival(name: &str, cells: Value, then: Value) -> Value {
    json!({"name": name, "on": "arrive", "if": {"cell": cells}, "then": then})
}

fn page(picture: BoardPicture) -> String {
    texts(picture.draw().unwrap().svg()).join(" ")
}

#[test]
fn a_rules_cell_shows_what_it_does_and_its_label_or_name() {
    let board = Board::builder(30).jumps([(6, 12)]).build().unwrap();
    let rules = json!([
        on_arrival("goose", json!([5, 9]), json!({"move_again": true})),
        on_arrival("mud", json!([7]), json!({"move_by": -3})),
        on_arrival("door", json!([8]), json!({"go_to": "start"})),
        on_arrival("all over", json!(["10-29"]), json!({"skip": 1})),
    ]);
    let variant = with_written(board.into(), json!({"house_rules": rules}));
    let labels = [(9, "Gander"), (6, "Bridge"), (30, "Home"), (2, " "), (31, "Nowhere")];
    let bare = BareBoard::of(&BoardPicture::new(&variant).with_labels(labels)).unwrap();
    let cells = [2, 5, 6, 7, 8, 9, 11, 30].map(|cell| on_cell(&bare, cell).join("|"));
    assert_eq!(
        cells,
        [
            "2",
            "×2|goose|5",
            "Bridge ↑12|6",
            "−3|mud|7",
            "→Start|door|8",
            "×2|Gander|9",
            "11",
            "Home|30"
        ]
    );
    assert!(!bare.svg.contains("Nowhere"));
}

#[test]
fn a_rule_has_its_letter_on_each_of_its_cells_and_in_the_list() {
    let anywhere = json!({"name": "anywhere", "on": "roll", "then": {"steps": "back"}});
    let rules = json!([anywhere, on_arrival("mud", json!([7, 9]), json!({"move_by": -3}))]);
    let variant = with_written(plain(30), json!({"house_rules": rules}));
    let words = texts(BoardPicture::new(&variant).draw().unwrap().svg());
    let count = |letter: &str| words.iter().filter(|text| *text == letter).count();
    assert_eq!((count("A"), count("B")), (0, 3));
    assert!(words.contains(&"Mud. When you land on 7 or 9: move back 3.".to_owned()), "{words:?}");
}

#[test]
fn instructions_replace_the_sentences_and_their_letters() {
    let picture = || BoardPicture::new(&quiz(1));
    let words = texts(picture().with_instructions(["Be <kind>."]).draw().unwrap().svg());
    assert_eq!(words[words.len() - 2..], ["12", "Be <kind>."]);
    assert!(!words.contains(&"A".to_owned()));
    assert!(page(picture().with_instructions([""; 0])).ends_with("11 12"));
}

#[test]
fn a_label_too_long_for_its_cell_is_told_whole_under_the_board() {
    let label = "The old oak tree by the river, where the <owls> live";
    let words = page(BoardPicture::new(&plain(9)).with_labels([(4, label), (5, "Pond")]));
    assert!(words.contains("… Pond") && words.ends_with(&format!("wins! 4. {label}")), "{words}");
}

#[test]
fn a_label_that_no_page_could_hold_is_refused() {
    let picture = BoardPicture::new(&plain(9)).with_labels([(4, "W".repeat(5000))]);
    assert!(matches!(picture.draw(), Err(RenderError::TooManyRules { .. })));
}

#[test]
fn a_snake_to_the_pad_says_so() {
    let board = Board::builder(9).allow_jumps_to_start().jumps([(8, 0)]).build().unwrap();
    let variant = Variant::new(board);
    assert_eq!(on_cell(&BareBoard::new(&variant, None).unwrap(), 8), ["↓Start", "8"]);
    let heat_map = BoardPicture::new(&variant).draw_heat_map().unwrap();
    assert!(heat_map.svg().contains(r#"stroke-dasharray="9 8""#));
}

#[test]
fn many_rules_take_room_from_the_board_until_they_are_refused() {
    let picture = |count: u32| {
        let rule = |cell| on_arrival(&format!("rule {cell}"), json!([cell]), json!({"skip": 1}));
        let rules = Vec::from_iter((1..=count).map(rule));
        BoardPicture::new(&with_written(plain(64), json!({"house_rules": rules})))
    };
    assert!(page(picture(30)).contains("AD Rule 30. When you land on 30: miss a turn."));
    assert_eq!(picture(45).draw().unwrap_err(), RenderError::TooManyRules { lines: 48, most: 39 });
    assert!(picture(45).with_paper(Paper::A3).draw().is_ok());
    assert!(picture(45).with_instructions(["Play."]).draw().is_ok());
}

#[test]
fn cards_fill_pages_of_their_own() {
    let pages = |count| BoardPicture::new(&quiz(count)).draw().unwrap().cards().to_vec();
    assert_eq!([1, 15, 16].map(|count| pages(count).len()), [1, 1, 2]);
    assert_eq!(texts(pages(16)[1].svg()), ["quiz", "7 × 16", "112"]);
    assert!(BoardPicture::new(&plain(9)).draw().unwrap().cards().is_empty());
}

#[test]
fn low_ink_has_only_greys_here_too() {
    let picture = BoardPicture::new(&quiz(1)).with_labels([(2, "Inn")]).with_ink(Ink::Low);
    let picture = picture.draw().unwrap();
    let both = [picture.svg(), picture.cards()[0].svg()].concat();
    for colour in both.split('"').filter(|part| part.starts_with('#')) {
        assert_eq!(colour[1..], colour[1..][..colour.len() / 3].repeat(3));
    }
}
