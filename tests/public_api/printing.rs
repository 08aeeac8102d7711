use ladders::render::*;

use crate::{Outcome, small};

#[test]
fn labels_instructions_cards_and_pdf() -> Outcome {
    let board = BoardPicture::new(&small()).with_labels([(5u32, "Inn")]);
    let picture = board.with_instructions(["Be kind."]).draw()?;
    assert!(picture.svg().contains(">Inn<") && picture.svg().contains(">Be kind.<"));
    let cards: &[Picture] = picture.cards();
    let pdf: Vec<u8> = picture.to_pdf()?;
    assert!(cards.is_empty() && pdf.starts_with(b"%PDF"));
    assert_messages! {
        RenderError::TooManyRules { lines: 99usize, most: 40usize } => "99",
    }
    Ok(())
}

#[test]
fn labels_and_owed_turns_in_a_terminal() {
    let picture = TerminalPicture::new(&small()).with_labels([(5u32, "Inn")]);
    let text = picture.with_pawns([("alice", 5u32)]).with_owed_turns([2u8]).to_string();
    assert!(text.contains("Inn") && text.contains("misses 2 turns"), "{text}");
}
