use std::io::Cursor;

use ladders_render::{BoardPicture, Ink, LengthPlot, Picture, RenderError};
use ladders_rules::RuleSet;
use serde_json::json;

use crate::{classic, plain, with_written};

/// How dark each pixel is, from 0 to 1, in rows.
fn darkness(picture: &Picture, dpi: u32) -> Vec<Vec<f64>> {
    let file = Cursor::new(picture.to_png(dpi).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let dark = |rgba: &[u8]| 1.0 - rgba[..3].iter().copied().map(f64::from).sum::<f64>() / 765.0;
    bytes.chunks(frame.line_size).map(|row| row.chunks(4).map(dark).collect()).collect()
}

fn named(name: &str) -> Picture {
    BoardPicture::new(&plain(4)).with_name(name).draw().unwrap()
}

/// Asserts that the outer 8 mm of an A4 page are blank.
fn assert_clear_margins(picture: &Picture) {
    const EDGE: usize = 9;
    let rows = darkness(picture, 30);
    for (y, row) in rows.iter().enumerate() {
        let inside = |at: usize, length: usize| (EDGE..length - EDGE).contains(&at);
        let blot = (0..row.len())
            .find(|&x| row[x] > 0.0 && !(inside(x, row.len()) && inside(y, rows.len())));
        assert_eq!(blot, None, "in row {y}");
    }
}

#[test]
fn a_png_prints_at_true_size() {
    let file = Cursor::new(named("A").to_png(50).unwrap());
    let reader = png::Decoder::new(file).read_info().unwrap();
    let info = reader.info();
    assert_eq!((info.width, info.height, info.pixel_dims.unwrap().xppu), (413, 585, 1969));
}

#[test]
fn letters_are_drawn_or_refused() {
    assert_ne!(darkness(&named("Змея"), 20), darkness(&named("Φίδι"), 20));
    let refusal = named("Snake 蛇").to_png(20).unwrap_err();
    assert_eq!(refusal, RenderError::MissingLetter { letter: '蛇' });
    assert!(refusal.to_string().contains("'蛇' (U+86C7)"));
}

#[test]
fn a_resolution_out_of_range_is_refused() {
    for dpi in [0, 9, 601, u32::MAX] {
        assert_eq!(named("A").to_png(dpi), Err(RenderError::Resolution { dpi }));
    }
}

#[test]
fn long_names_and_rules_keep_inside_the_margins() {
    for letter in ["W", "m", "Щ", "ш", "O", "i"] {
        assert_clear_margins(&named(&letter.repeat(64)));
    }
    let rules = RuleSet::new().with_entry((1..400).step_by(2));
    assert_clear_margins(&BoardPicture::new(&plain(4).with_rules(rules).unwrap()).draw().unwrap());
}

#[test]
fn a_full_plot_keeps_inside_the_margins() {
    let name = "W".repeat(64);
    let first = LengthPlot::new(&name, &classic());
    let plot = (2..9).try_fold(first.unwrap(), |plot, size| plot.with_variant(&name, &plain(size)));
    assert_clear_margins(&plot.unwrap().draw());
}

#[test]
fn low_ink_takes_under_half_the_ink() {
    let [full, low] = [Ink::Full, Ink::Low].map(|ink| {
        let picture = BoardPicture::new(&classic()).with_ink(ink).draw().unwrap();
        darkness(&picture, 30).concat().iter().sum::<f64>()
    });
    assert!(low < 0.5 * full, "{low} against {full}");
}

#[test]
fn the_longest_texts_of_a_game_file_keep_inside_the_margins() {
    let long = "W".repeat(200);
    let options = [json!({"label": long}), json!({"label": "m ".repeat(100)})];
    let then = json!({"ask": options, "cards": [{"question": long, "answer": long}]});
    let rule = json!({"name": long, "on": "arrive", "if": {"cell": [2]}, "then": then});
    let variant = with_written(plain(4), json!({"house_rules": [rule]}));
    let picture = BoardPicture::new(&variant).with_labels([(1, &long)]).draw().unwrap();
    assert_clear_margins(&picture);
    assert_clear_margins(&picture.cards()[0]);
}
