//! The list of rules under a board.

use ladders_rules::internal::Outline;

use crate::art::{badge, key_letter, star};
use crate::ink::ORANGE;
use crate::lettering::{width, wrap};
use crate::page::Footer;
use crate::paper::Sheet;
use crate::point::point;
use crate::svg::{Element, group, rect, text};
use crate::words::Told;
use crate::{Ink, RenderError};

const PADDING: f64 = 18.0;
const LEADING: f64 = 1.45;
const LARGEST_SIZE: f64 = 19.0;
/// What a square board leaves free on an upright page.
const USUAL_HEIGHT: f64 = 210.0;
/// About 9 points. A long list takes room from the board rather than go below this.
const EASY_MILLIMETRES: f64 = 3.1;
/// About 6 points. A list that would need smaller letters is refused.
const LEAST_MILLIMETRES: f64 = 2.1;
/// The share of a page's height that a long list may take.
const LARGEST_SHARE: f64 = 0.42;

/// Sentences, and how to show them.
pub(crate) struct Panel<'a> {
    pub(crate) entries: &'a [Told],
    /// The written rules. One that has cells is listed under its letter.
    pub(crate) rules: &'a [Outline],
    /// Whether it has more to tell than the built-in rules, and so may crowd the board.
    pub(crate) may_grow: bool,
    pub(crate) ink: Ink,
}

impl Panel<'_> {
    /// Draws the list for `sheet`, on which the board leaves `free` height.
    pub(crate) fn draw(&self, sheet: Sheet, free: f64) -> Result<Footer, RenderError> {
        if self.entries.is_empty() {
            return Ok(Footer { drawing: group(), height: 0.0 });
        }
        let largest_height = LARGEST_SHARE * sheet.size().y;
        let mut size = LARGEST_SIZE;
        loop {
            let millimetres = size * sheet.millimetres_per_unit();
            let height = match self.may_grow {
                false => USUAL_HEIGHT,
                true if 0.95 * millimetres < EASY_MILLIMETRES => largest_height.max(free),
                true => USUAL_HEIGHT.max(free - 2.0 * PADDING),
            };
            let wrapped = Vec::from_iter(self.entries.iter().map(|told| lines(told, sheet, size)));
            let (lines, most) = (wrapped.iter().map(Vec::len).sum(), height / (size * LEADING));
            if lines as f64 <= most || size < 1.0 {
                return Ok(self.draw_lines(&wrapped, sheet.room(), size));
            }
            if self.may_grow && 0.95 * millimetres < LEAST_MILLIMETRES {
                return Err(RenderError::TooManyRules { lines, most: most as usize });
            }
            size *= 0.95;
        }
    }

    fn draw_lines(&self, wrapped: &[Vec<String>], room: f64, size: f64) -> Footer {
        let ink = self.ink;
        let (mut list, mut y) = (group().fill(ink.dark()), PADDING - 0.4 * size);
        for (told, lines) in self.entries.iter().zip(wrapped) {
            let bullet = point(PADDING + 0.45 * size, y + (LEADING - 0.36) * size);
            list =
                list.child(match told.written.filter(|&rule| !self.rules[rule].cells.is_empty()) {
                    Some(rule) => badge(&key_letter(rule), ink)
                        .moved(bullet - point(0.1 * size, 0.0), size / 19.0),
                    None => star(bullet, 0.45 * size).fill(ink.line(ORANGE)),
                });
            // A long heading runs over several lines, which lose the spaces between them.
            let mut bold_left = told.heading.iter().flat_map(|heading| letters(heading)).count();
            for line in lines {
                y += LEADING * size;
                let end = letters(line).take(bold_left).last().unwrap_or(0);
                let (bold, plain) = line.split_at(end);
                bold_left -= letters(bold).count();
                let mut words = text(point(PADDING + 1.4 * size, y), size, "");
                if !bold.is_empty() {
                    words =
                        words.child(Element::new("tspan").set("font-weight", "bold").words(bold));
                }
                list = list.child(words.words(plain));
            }
        }
        let height = y + PADDING + 0.3 * size;
        let panel = rect(point(0.0, 0.0), point(room, height))
            .number("rx", 16.0)
            .fill(ink.area("#fffaeb"))
            .stroke(ink.either("#f0d48a", "#777"), ink.either(2.0, 1.0));
        Footer { drawing: group().child(panel).child(list), height }
    }
}

/// Where each letter of `words` ends, leaving out the spaces.
fn letters(words: &str) -> impl Iterator<Item = usize> {
    let letters = words.char_indices().filter(|&(_, letter)| letter != ' ');
    letters.map(|(start, letter)| start + letter.len_utf8())
}

fn lines(told: &Told, sheet: Sheet, size: f64) -> Vec<String> {
    // Plain letters are narrower than the bold ones that `width` allows for.
    const PLAIN: f64 = 0.92;
    let room = (sheet.room() - 2.0 * PADDING - 1.4 * size) / size;
    let bold = told.heading.as_deref().map_or(0.0, width).min(room);
    wrap(&told.to_string(), (room - (1.0 - PLAIN) * bold) / PLAIN)
}
