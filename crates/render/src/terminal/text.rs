//! Colour, and text that is measured in a terminal's columns.

use unicode_width::UnicodeWidthStr;

/// The parameters of an ANSI style.
pub(super) type Ink = &'static str;

pub(super) const FAINT: Ink = "2";
pub(super) const BOLD: Ink = "1";
pub(super) const RED: Ink = "31";
pub(super) const GREEN: Ink = "32";
pub(super) const YELLOW: Ink = "33";
pub(super) const REVERSE: Ink = "1;7";

/// What the terminal can show.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pen {
    pub(super) colour: bool,
    pub(super) ascii: bool,
}

impl Pen {
    pub(super) fn paint(self, ink: Ink, text: &str) -> String {
        match self.colour && !text.is_empty() {
            true => format!("\x1b[{ink}m{text}\x1b[0m"),
            false => text.to_owned(),
        }
    }

    pub(super) fn glyph<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }
}

/// `text` without the characters that would command the terminal or turn the line around.
pub(super) fn printable(text: &str) -> String {
    let is_bidi = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || is_bidi(c), "?")
}

/// `text`, made printable and shortened with dots if it is wider than `width`.
pub fn cut_to_width(text: &str, width: usize) -> String {
    let text = printable(text);
    if text.width() <= width {
        return text;
    }
    let dots = &"..."[..width.min(3)];
    format!("{}{dots}", longest_start(&text, width - dots.len()))
}

/// `text`, made printable and broken into lines of at most `width`, at spaces where it has any.
pub fn wrap_to_width(text: &str, width: usize) -> Vec<String> {
    let text = printable(text);
    // Any one character must fit.
    let (mut rest, width) = (text.as_str(), width.max(4));
    let mut lines = Vec::new();
    loop {
        let start = longest_start(rest, width);
        if start.len() == rest.len() {
            lines.push(rest.to_owned());
            return lines;
        }
        let inside_a_word = !rest[start.len()..].starts_with(' ');
        let end = start.rfind(' ').filter(|&space| inside_a_word && space > 0);
        let (line, after) = rest.split_at(end.unwrap_or(start.len()));
        lines.push(line.to_owned());
        rest = after.trim_start();
    }
}

pub(super) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

fn longest_start(text: &str, width: usize) -> &str {
    let ends = text.char_indices().map(|(index, c)| index + c.len_utf8());
    &text[..ends.take_while(|&end| text[..end].width() <= width).last().unwrap_or(0)]
}
