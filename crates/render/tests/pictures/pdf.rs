//! Reads a PDF back with an independent parser.

use ladders_render::{BoardPicture, LengthPlot, Paper, Picture, RenderError};
use lopdf::{Document, Object};

use crate::{plain, quiz};

fn read(picture: &Picture) -> Document {
    Document::load_mem(&picture.to_pdf().unwrap()).unwrap()
}

/// The width and height of each page.
fn millimetres(document: &Document) -> Vec<[f32; 2]> {
    let size = |page| {
        let corners = document.get_dictionary(page).unwrap().get(b"MediaBox").unwrap();
        let side = |index: usize| Object::as_float(&corners.as_array().unwrap()[index]).unwrap();
        [2, 3].map(|index| (side(index) / 72.0 * 254.0).round() / 10.0)
    };
    document.page_iter().map(size).collect()
}

#[test]
fn pages_are_true_size_and_cards_stay_upright_beside_a_wide_board() {
    let wide = BoardPicture::new(&quiz(16)).with_columns(6).draw().unwrap();
    assert_eq!(millimetres(&read(&wide)), [[297.0, 210.0], [210.0, 297.0], [210.0, 297.0]]);
    let plot = LengthPlot::new("Short", &plain(4)).unwrap().with_paper(Paper::Letter).draw();
    assert_eq!(millimetres(&read(&plot)), [[279.4, 215.9]]);
}

#[test]
fn text_stays_text() {
    let name = r"Змея) Tj \ (";
    let document = read(&BoardPicture::new(&quiz(1)).with_name(name).draw().unwrap());
    let [board, cards] = [1, 2].map(|page| document.extract_text(&[page]).unwrap());
    assert!(board.contains(name) && board.contains("The first to reach 12 wins!"), "{board}");
    assert!(cards.contains("7 × 1"), "{cards}");
}

#[test]
fn a_letter_that_the_font_lacks_is_refused() {
    let picture = BoardPicture::new(&plain(4)).with_labels([(2, "蛇")]).draw().unwrap();
    assert_eq!(picture.to_pdf(), Err(RenderError::MissingLetter { letter: '蛇' }));
}
