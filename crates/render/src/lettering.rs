//! Fits text without a font at hand: whoever opens an SVG brings their own.

use crate::svg::is_unprintable;

/// The width of `words` at size 1, on the generous side for DejaVu Sans Bold.
pub(crate) fn width(words: &str) -> f64 {
    words.chars().map(letter_width).sum()
}

fn letter_width(letter: char) -> f64 {
    match letter {
        _ if is_unprintable(letter) => 0.7 * letter.escape_unicode().len() as f64,
        ' ' | 'i' | 'j' | 'l' | 'I' | 'J' | '.' | ',' | ':' | ';' | '\'' => 0.38,
        'f' | 'r' | 't' | '(' | ')' | '!' | '-' => 0.5,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.11,
        'a'..='z' | '0'..='9' => 0.72,
        ' '..='~' => 0.88,
        'ж' | 'м' | 'ф' | 'ш' | 'щ' | 'ы' | 'ю' | 'љ' | 'њ' | 'æ' | 'œ' => 1.11,
        _ if letter.is_lowercase() => 0.8,
        _ if letter.is_uppercase() => 1.33,
        _ => 1.11,
    }
}

/// The size, up to `largest`, at which `words` take no more than `room`.
pub(crate) fn size_to_fit(words: &str, room: f64, largest: f64) -> f64 {
    ((room / width(words) * 10.0).floor() / 10.0).clamp(0.1, largest)
}

/// Breaks `words` at spaces into lines no wider than `room` at size 1, but for a longer word.
pub(crate) fn wrap(words: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + width(" ") + width(word) <= room => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
