//! Keeps the picture in the README current.

use ladders::prelude::*;
use ladders::render::BoardPicture;

#[test]
fn the_picture_of_the_classic_board_is_current() {
    let picture = BoardPicture::new(&Variant::new(Board::classic())).draw().unwrap();
    assert!(
        picture.svg_with_page_rule().lines().eq(include_str!("../docs/classic.svg").lines()),
        "docs/classic.svg is out of date; docs/printing.md ends with the command that renews it"
    );
}
