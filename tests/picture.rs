//! Keeps the picture in the README current.

use ladders::prelude::*;
use ladders::render::BoardPicture;
use ladders_render::internal::svg_with_page_rule;

#[test]
fn the_picture_of_the_classic_board_is_current() {
    let picture = BoardPicture::new(&Variant::new(Board::classic())).draw().unwrap();
    assert!(
        svg_with_page_rule(&picture).lines().eq(include_str!("../docs/classic.svg").lines()),
        "docs/classic.svg is out of date; docs/printing.md ends with the command that renews it"
    );
}
