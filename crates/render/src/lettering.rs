//! Fits text without a font at hand: whoever opens an SVG brings their own.

use std::mem;

use crate::point::{Point, point};
use crate::svg::{Element, centred_text, group, is_unprintable};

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

/// Breaks `words` into lines no wider than `room` at size 1: at spaces, and within a word only if
/// that is wider than a line.
pub(crate) fn wrap(words: &str, room: f64) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
    for (index, word) in words.split(' ').enumerate() {
        let is_joined = index > 0 && used + width(" ") + width(word) <= room;
        if is_joined {
            line.push(' ');
            used += width(" ");
        } else if index > 0 {
            lines.push(mem::take(&mut line));
            used = 0.0;
        }
        for letter in word.chars() {
            if !is_joined && !line.is_empty() && used + letter_width(letter) > room {
                lines.push(mem::take(&mut line));
                used = 0.0;
            }
            line.push(letter);
            used += letter_width(letter);
        }
    }
    lines.push(line);
    lines
}

/// Centred lines that fit a box.
pub(crate) struct Block {
    lines: Vec<String>,
    size: f64,
    /// Whether the end of the text gave way to dots.
    pub(crate) is_cut: bool,
}

impl Block {
    const LEADING: f64 = 1.15;
    /// A word is broken only if it would otherwise be smaller than this.
    const SMALLEST_WHOLE_WORD: f64 = 9.0;

    /// All of `words` in `room`, at the `largest` size or as near to it as they fit.
    pub(crate) fn shrunk(words: &str, room: Point, largest: f64) -> Self {
        let longest_word = words.split(' ').map(width).fold(0.0, f64::max);
        let mut size = (0.999 * room.x / longest_word).clamp(Self::SMALLEST_WHOLE_WORD, largest);
        loop {
            let block = Self { lines: wrap(words, room.x / size), size, is_cut: false };
            if block.height() <= room.y {
                // One line reads better than several that are hardly larger.
                let single = size_to_fit(words, room.x, size);
                let one_line =
                    || Self { lines: vec![words.to_owned()], size: single, is_cut: false };
                return if single >= (0.85 * size).max(10.0) { one_line() } else { block };
            }
            size *= 0.95;
        }
    }

    /// As much of `words` as fits `room` at the `smallest` size or above, and then `ending`.
    pub(crate) fn cut(words: &str, ending: &str, room: Point, largest: f64, smallest: f64) -> Self {
        let fitted = |text: String| {
            Some(Self::shrunk(&text, room, largest)).filter(|block| block.size >= smallest)
        };
        // No letter is narrower than a third of its size.
        let most = (3.0 * room.x * room.y / (smallest * smallest)) as usize;
        let ends = Vec::from_iter(words.char_indices().map(|(end, _)| end).take(most));
        let shortened = |&end: &usize| format!("{}…{ending}", words[..end].trim_end());
        let whole = (ends.len() < most).then(|| format!("{words}{ending}"));
        whole.and_then(fitted).unwrap_or_else(|| {
            let count = ends.partition_point(|end| fitted(shortened(end)).is_some());
            let text = shortened(ends.get(count.saturating_sub(1)).unwrap_or(&0));
            Self { is_cut: true, ..Self::shrunk(&text, room, largest) }
        })
    }

    pub(crate) fn height(&self) -> f64 {
        self.lines.len() as f64 * self.size * Self::LEADING
    }

    pub(crate) fn draw(&self, centre: Point) -> Element {
        let step = self.size * Self::LEADING;
        let first = centre - point(0.0, (self.height() - step) / 2.0);
        let line = |(index, line): (usize, &String)| {
            centred_text(first + point(0.0, index as f64 * step), self.size, line)
        };
        group().children(self.lines.iter().enumerate().map(line))
    }
}
