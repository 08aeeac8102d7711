//! A tree whose jumps are under keys that the user has named.

use super::jumps;
use crate::read::draft::{Draft, PASSED_OVER};
use crate::read::jump_keys::Role;
use crate::read::key::{self, Key};
use crate::read::label::{Kind, Label};
use crate::read::node::{Entry, Node};
use crate::read::number;

pub(crate) fn read(root: &Node<'_>, blank: &Draft) -> Draft {
    let mut draft = blank.clone();
    for (startless, _) in search(root, true, None, &mut draft) {
        draft.guess(&startless.key, PASSED_OVER);
    }
    draft
}

/// Reads the jumps within `node`, and returns the ends in it that have no start yet. Only the top
/// of a file, and tables such as `rules` there, hold settings.
fn search<'n>(
    node: &'n Node<'n>,
    is_top: bool,
    kind: Option<Kind>,
    draft: &mut Draft,
) -> Vec<(&'n Entry<'n>, Role)> {
    if jumps::grid(node, kind, draft) {
        return Vec::new();
    }
    let mut ends =
        Vec::from_iter(node.items().iter().flat_map(|it| search(it, false, kind, draft)));
    let (mut start, mut others) = (None, Vec::new());
    for entry @ Entry { key, value, .. } in node.entries() {
        match draft.jump_keys.role_of(key).filter(|_| value.is_scalar()) {
            Some(Role::From) => start = Some(entry),
            Some(role) => ends.push((entry, role)),
            None if is_top && key::is_of_format_2(key) && value.is_nested() && key != "labels" => {
                draft.faults.add(entry.at, Key::unknown(key));
            }
            None if value.is_nested() || !value.entries().is_empty() => {
                let holds_settings = key::is_wrapper(key) || Key::of(key) == Some(Key::DICE);
                let kind = Label::of(key).and_then(|label| label.kind).or(kind);
                let found = |draft: &Draft| (draft.rows(), draft.settings.iter().count());
                let before = found(draft);
                let inner = search(value, is_top && holds_settings, kind, draft);
                others.extend((inner.is_empty() && found(draft) == before).then_some(entry));
                ends.extend(inner);
            }
            None => others.push(entry),
        }
    }
    match start.map(|entry| (entry, entry.value.field())) {
        Some((_, from)) if !ends.is_empty() => {
            for (end, role) in ends.drain(..) {
                draft.add_row(from, end.value.field(), role == Role::By, kind);
            }
        }
        Some((entry, _)) if is_top => others.push(entry),
        Some((_, from)) => {
            draft.endless.extend(number::cell(from.text).map(|cell| (cell, from.at)))
        }
        None => {}
    }
    for Entry { key, value, .. } in others {
        match Key::of(key).filter(|_| is_top && !key.starts_with('_')) {
            Some(key) if value.is_scalar() || key.takes_a_list() => draft.set(key, value),
            _ => draft.guess(key, PASSED_OVER),
        }
    }
    ends
}
