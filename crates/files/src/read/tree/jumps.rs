//! The shapes in which a tree holds jumps: pairs, objects, parallel lists and matrices.

use std::slice;

use crate::read::columns::Columns;
use crate::read::draft::{Draft, PASSED_OVER};
use crate::read::key::{self, Key};
use crate::read::label::{Kind, kind_named};
use crate::read::node::{Entry, Field, Node};
use crate::read::{matrix, number};
use crate::text::quoted;

pub(super) const WRITE_PAIRS: &str = "write each jump as a pair, such as [4, 14]";

fn fields<'a>(row: &'a Node<'_>) -> Vec<Field<'a>> {
    row.children().map(Node::field).collect()
}

/// Reads a list of lists that is a matrix or has a header, and says whether it is one.
pub(super) fn grid(node: &Node<'_>, kind: Option<Kind>, draft: &mut Draft) -> bool {
    let rows = node.items();
    let (Some(first), true) = (rows.first(), rows.iter().all(Node::is_list)) else { return false };
    let cells = rows.iter().map(|row| row.children().map(Node::field));
    if !draft.jump_keys.are_given() && matrix::read(cells, draft) {
        return true;
    }
    let names = Vec::from_iter(first.children().map(|name| name.as_str()));
    let Some(Ok(columns)) = Columns::named(&names, draft, |_| {}) else { return false };
    rows[1..].iter().for_each(|row| columns.read(&fields(row), row.at, kind, draft));
    true
}

/// `[4, 14]`, perhaps with a word before or after.
pub(super) fn pair(node: &Node<'_>, kind: Option<Kind>, draft: &mut Draft) {
    let named = |word: &Node<'_>| kind_named(word.as_str()).flatten().or(kind);
    let has_digit = |node: &Node<'_>| number::has_digit(node.as_str());
    let (from, to, kind) = match node.items() {
        [from, to] if kind_named(from.as_str()).is_none() => (from, to, kind),
        [from, to, word] if has_digit(from) && !has_digit(word) => (from, to, named(word)),
        [word, from, to] if !has_digit(word) && word.as_str() != "null" => (from, to, named(word)),
        all => {
            let shown = Vec::from_iter(all.iter().take(8).map(Node::as_str)).join(", ");
            let message = format!("{} is not a start and an end", quoted(&format!("[{shown}]")));
            return draft.fault_with_help(node.at, message, WRITE_PAIRS);
        }
    };
    draft.add_jump(from.field(), to.field(), kind);
}

/// Whether two tables have the same keys and only scalars, as rows under one header have.
pub(super) fn are_alike(a: &Node<'_>, b: &Node<'_>) -> bool {
    !a.entries().is_empty() && a.keys().eq(b.keys()) && !a.is_nested() && !b.is_nested()
}

/// Reads tables such as `{from: 4, to: 14}`, which have the same keys, and says whether they are
/// such tables. If they have no start, `key` is their start.
pub(super) fn objects(
    alike: &[Node<'_>],
    key: Option<Field<'_>>,
    kind: Option<Kind>,
    draft: &mut Draft,
) -> bool {
    let mut names = Vec::from_iter(alike[0].keys());
    // A jump under a number is no note: the table is a list of jumps with a stray key.
    if names.iter().any(|name| number::is_whole(name)) {
        return false;
    }
    let mut columns = Columns::named(&names, draft, |_| {});
    let key = key.filter(|_| matches!(columns, Some(Err(_))));
    if key.is_some() {
        names.push("from");
        columns = Columns::named(&names, draft, |_| {});
    }
    match columns {
        Some(Ok(columns)) => {
            let is_known = |name| key::is_plain_note(name) || Key::of(name) == Some(Key::NAME);
            let foreign = Vec::from_iter(columns.others(&names).filter(|it| !is_known(it.1)));
            for node in alike {
                let row = Vec::from_iter(node.children().map(Node::field).chain(key));
                columns.read(&row, node.at, kind, draft);
                let notes = foreign.iter().filter(|it| kind_named(row[it.0].text).is_none());
                notes.for_each(|(_, name)| draft.guess(name, PASSED_OVER));
            }
        }
        Some(Err(fault)) => alike.iter().for_each(|it| draft.faults.add(it.at, fault.clone())),
        None => return false,
    }
    true
}

/// `4: 14`, or `4: {to: 14}`.
pub(super) fn keyed(entry: &Entry<'_>, kind: Option<Kind>, draft: &mut Draft) {
    let from = Field { text: &entry.key, at: entry.at };
    if entry.value.entries().is_empty()
        || !objects(slice::from_ref(&entry.value), Some(from), kind, draft)
    {
        draft.add_jump(from, entry.value.field(), kind);
    }
}

/// Whether `node` is a column: a list, or values under row numbers, as pandas writes them.
pub(super) fn is_column(node: &Node<'_>) -> bool {
    !node.is_scalar() && node.keys().all(number::is_whole)
}

/// `from: [4, 17]` beside `to: [14, 7]`.
pub(super) fn parallel(entries: &[&Entry<'_>], kind: Option<Kind>, draft: &mut Draft) {
    let Some(first) = entries.first() else { return };
    let names = Vec::from_iter(entries.iter().map(|entry| &*entry.key));
    let columns = match Columns::named(&names, draft, |_| {}) {
        _ if entries.iter().any(|entry| entry.value.keys().ne(first.value.keys())) => {
            return draft.fault(first.at, "these columns do not have the same row numbers");
        }
        Some(Ok(columns)) => columns,
        Some(Err(fault)) => return draft.faults.add(first.at, fault),
        None => return draft.faults.add(first.at, Key::unknown(&first.key)),
    };
    let lists = Vec::from_iter(entries.iter().map(|entry| fields(&entry.value)));
    let missing = Field { text: "", at: first.at };
    for index in 0..lists.iter().map(Vec::len).max().unwrap_or(0) {
        let row = Vec::from_iter(lists.iter().map(|list| *list.get(index).unwrap_or(&missing)));
        columns.read(&row, first.at, kind, draft);
    }
}
