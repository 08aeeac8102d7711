//! Keys that only describe a file. They are passed over, but never in silence if they hold a game.

use crate::FileFault;
use crate::read::draft::Draft;
use crate::read::key::{self, Key};
use crate::read::label::Label;
use crate::read::node::{Entry, Node};
use crate::read::number;
use crate::text::quoted;

pub(super) fn pass_over(entry: &Entry<'_>, draft: &mut Draft) {
    let Entry { key, at, value, .. } = entry;
    // A player may well have a start, or a cell under a number.
    let is_player = key::squeezed(key).contains("player") && !Label::within(key).names_jumps;
    if !is_player && holds_jumps(entry) {
        let message = format!("the only jumps are under {}, which marks a note", quoted(key));
        let fault = FileFault::new(message).with_help("rename it, or move them out");
        draft.fault_if_no_jumps = Some((*at, fault));
        draft.ignore_note(key);
    } else if !is_player && value.entries().iter().any(holds_settings) {
        draft.ignore_note(key);
    } else {
        if key.starts_with('_') && value.children().next().is_some() {
            draft.last_list_in_a_note = Some(key.to_string());
        }
        draft.pass_over_note(key);
    }
}

pub(super) fn holds_jumps(Entry { key, value, .. }: &Entry<'_>) -> bool {
    let is_end = Label::of_column(key).is_some_and(|label| label.definite_end().is_some());
    (number::is_whole(key) || is_end)
        && number::is_whole(value.as_str())
        && Key::of(key).is_none_or(|_| !key.starts_with('_'))
        || holds_pairs(value)
}

fn holds_pairs(node: &Node<'_>) -> bool {
    let is_whole = |item: &Node<'_>| number::is_whole(item.as_str());
    let is_pair = |item: &Node<'_>| item.items().len() == 2 && item.items().iter().all(is_whole);
    node.items().iter().any(|item| is_pair(item) || holds_pairs(item))
        || node.entries().iter().any(holds_jumps)
}

fn holds_settings(Entry { key, value, .. }: &Entry<'_>) -> bool {
    Key::of(key).is_some_and(|key| key != Key::NAME) || value.entries().iter().any(holds_settings)
}
