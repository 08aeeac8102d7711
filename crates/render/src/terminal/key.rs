//! The lines under the board that explain it.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::TerminalPicture;
use super::text::{FAINT, cut_to_width};

/// More would crowd out whatever stands under the picture.
const MOST_LEGEND_LINES: usize = 3;

/// Explains the signs that this board uses.
pub(super) fn signs(picture: &TerminalPicture) -> Option<String> {
    let TerminalPicture { board, rules, outlines, pen, width, .. } = picture;
    let signs = [
        (board.jumps().iter().any(|jump| jump.is_ladder()), pen.glyph("▲ ladder", "^ ladder")),
        (board.jumps().iter().any(|jump| jump.is_snake()), pen.glyph("▼ snake", "v snake")),
        (board.has_early_goal(), pen.glyph("◆ goal", "# goal")),
        (!rules.skip_cells().is_empty(), "! skip"),
        (!rules.again_cells().is_empty(), "+ again"),
        (outlines.iter().any(|rule| !rule.cells.is_empty()), "* house rule"),
    ];
    let used = Vec::from_iter(signs.iter().filter(|(used, _)| *used).map(|&(_, sign)| sign));
    let key = cut_to_width(&format!(" {}", used.join("  ")), *width);
    (!used.is_empty()).then(|| pen.paint(FAINT, &key))
}

/// Lists `labels`, and then the rules that have a cell with no label, as far as `height` allows.
pub(super) fn legend<'a>(
    picture: &TerminalPicture,
    labels: impl Iterator<Item = (u32, &'a str)>,
    height: usize,
) -> Vec<String> {
    let mut by_label = BTreeMap::<&str, Vec<u32>>::new();
    labels.for_each(|(cell, label)| by_label.entry(label).or_default().push(cell));
    let mut by_label = Vec::from_iter(by_label);
    by_label.sort_by_key(|(_, cells)| cells[0]);
    let labels =
        by_label.iter().map(|(label, cells)| entry(label, cells.iter().map(u32::to_string)));

    let is_labelled = |cell| picture.labels.contains_key(&cell);
    let rules = picture
        .outlines
        .iter()
        .filter(|rule| !rule.cells.iter().cloned().flatten().all(is_labelled));
    let rules = rules.map(|rule| {
        let ranges = rule.cells.iter().map(|range| match range.start() == range.end() {
            true => range.start().to_string(),
            false => format!("{}-{}", range.start(), range.end()),
        });
        entry(&format!("* {}", rule.name), ranges)
    });

    let (mut lines, height) = (Vec::<String>::new(), height.min(MOST_LEGEND_LINES));
    for entry in labels.chain(rules) {
        let is_last = lines.len() == height;
        match lines.last_mut() {
            Some(line) if is_last || line.width() + 2 + entry.width() <= picture.width => {
                line.extend(["  ", &entry]);
            }
            None if is_last => break,
            _ => lines.push(format!(" {entry}")),
        }
    }
    lines.iter().map(|line| picture.pen.paint(FAINT, &cut_to_width(line, picture.width))).collect()
}

fn entry(name: &str, cells: impl Iterator<Item = String>) -> String {
    format!("{name}: {}", Vec::from_iter(cells).join(" "))
}
