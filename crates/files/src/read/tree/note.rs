//! Keys that only describe a file. They are passed over, but never in silence if they hold a game.

use super::{Entry, Node, Shape};
use crate::read::draft::Draft;
use crate::read::label::Label;
use crate::read::{Key, key, number};
use crate::text::quoted;
use crate::{FileFault, FileWarning};

pub(super) fn pass_over(entry: &Entry<'_>, draft: &mut Draft) {
    // A player may well have a start, or a cell under a number.
    if key::squeezed(&entry.key).contains("player") && !Label::within(&entry.key).names_jumps {
        return;
    }
    let key = quoted(&entry.key);
    if holds_jumps(entry) {
        let fault = FileFault::new(format!("the only jumps are under {key}, which marks a note"));
        draft.jumps_in_a_note = Some((entry.at, fault.with_help("rename it, or move them out")));
    } else if !holds_settings(&entry.value) {
        return;
    }
    if draft.warnings.iter().all(|warning| warning.code() != FileWarning::NOTE_IGNORED) {
        draft.warnings.push(FileWarning::note_ignored(&key));
    }
}

pub(super) fn holds_jumps(Entry { key, value, .. }: &Entry<'_>) -> bool {
    let is_end = Label::of(key).is_some_and(|label| label.definite_end().is_some());
    (number::is_whole(key) || is_end) && is_whole(value) || holds_pairs(value)
}

fn holds_pairs(node: &Node<'_>) -> bool {
    let is_pair =
        |item: &Node<'_>| matches!(item.items(), Some([a, b]) if is_whole(a) && is_whole(b));
    match &node.shape {
        Shape::List(items) => items.iter().any(|item| is_pair(item) || holds_pairs(item)),
        Shape::Table(entries) => entries.iter().any(holds_jumps),
        Shape::Null | Shape::Text(_) => false,
    }
}

fn holds_settings(node: &Node<'_>) -> bool {
    let is_setting = |entry: &Entry<'_>| Key::of(&entry.key).is_some_and(|key| key != Key::NAME);
    matches!(&node.shape, Shape::Table(entries)
        if entries.iter().any(|entry| is_setting(entry) || holds_settings(&entry.value)))
}

fn is_whole(node: &Node<'_>) -> bool {
    node.as_text().is_some_and(number::is_whole)
}
