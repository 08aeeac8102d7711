use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;

use ladders::RuleSet;
use ladders::analysis::AnalysisError;
use ladders::render::*;

use crate::{Outcome, small};

implement! {
    [Sized] BoardPicture, BoardPicture<RuleSet>;
    [Clone] LengthPlot, Picture;
    [Clone + Display] TerminalPicture;
    [Copy + Default + Eq + Hash] Ink, Paper;
    [Clone + Eq + Error + From<AnalysisError>] RenderError;
}

#[test]
fn a_page() -> Outcome {
    let board = BoardPicture::new(&small()).with_name("Small").with_columns(4u32);
    let board = board.with_paper(Paper::A3).with_ink(Ink::Low);
    let picture: Picture = board.draw()?;
    assert!(picture.svg().contains(">Small<") && picture.svg().contains("420mm"));
    let png: Vec<u8> = picture.to_png(10u32)?;
    assert!(png.starts_with(b"\x89PNG"));
    assert!(
        board.with_columns(None).with_paper(Paper::A4).draw_heat_map()?.svg().contains("210mm")
    );

    let plot = LengthPlot::new("One", &small())?.with_variant("Two", &small())?;
    assert!(plot.with_paper(Paper::Letter).with_ink(Ink::Full).draw().svg().contains(">Two<"));
    assert_eq!((BoardPicture::MAX_SIZE, LengthPlot::MAX_VARIANTS), (1000u32, 8usize));
    Ok(())
}

#[test]
fn a_terminal() {
    let picture = TerminalPicture::new(&small())
        .with_columns(5u32)
        .with_pawns([("alice", 11u32)])
        .with_current_seat(Some(0usize))
        .with_notes(["ahead"])
        .with_size(60usize, 20usize)
        .with_colour(false)
        .with_ascii(true)
        .to_string();
    assert!(
        picture.is_ascii() && picture.contains("11[A]") && picture.contains("ahead"),
        "{picture}"
    );
}

#[test]
fn their_errors() {
    assert_messages! {
        RenderError::TooManyCells { size: 9999u32 } => "9999",
        RenderError::TooTangled { length: 9999u32 } => "9999",
        RenderError::NoColumns => "columns",
        RenderError::TooManyVariants => "variants",
        RenderError::Analysis(AnalysisError::MayNeverEnd) => "never",
        RenderError::Resolution { dpi: 9999u32 } => "9999",
        RenderError::MissingLetter { letter: '蛇' } => "蛇",
    }
}
