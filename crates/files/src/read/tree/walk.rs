//! Finding the settings and the jumps in a tree.

use std::collections::HashSet;

use super::{Entry, Node, Shape, note};
use crate::read::columns::Columns;
use crate::read::draft::{Draft, Field, Promise};
use crate::read::key::{self, Key};
use crate::read::label::{Kind, Label, kind_named};
use crate::read::{lines, matrix, number};
use crate::text::quoted;

const WRITE_PAIRS: &str = "write each jump as a pair, such as [4, 14]";

pub(in crate::read) fn read(root: &Node<'_>, draft: &mut Draft) {
    match &root.shape {
        // The name of a lone variable does not matter, unless it is a key misspelt.
        Shape::Table(entries) => match &entries[..] {
            [only] if is_any_name(only) && only.value.as_text().is_none() => {
                read(&only.value, draft);
            }
            // What `check --json` and `generate --json` print.
            [first, rest @ ..] if first.key == "game" && is_report(rest) => {
                read(&first.value, draft)
            }
            _ => game(entries, None, draft),
        },
        Shape::List(items) if items.is_empty() => draft.fault(root.at, "the list is empty"),
        _ if is_one_pair(root) => jump(root, None, draft),
        _ => jumps(root, None, draft),
    }
    if let Some((at, fault)) = draft.jumps_in_a_note.take().filter(|_| draft.jumps.is_empty()) {
        draft.faults.add(at, fault);
    }
}

fn is_report(entries: &[Entry<'_>]) -> bool {
    let keys = ["warnings", "turns", "table", "seed", "boards_scored"];
    let is_figure = |entry: &Entry<'_>| keys.contains(&&*entry.key) && !note::holds_jumps(entry);
    !entries.is_empty() && entries.iter().all(is_figure)
}

fn is_any_name(entry: &Entry<'_>) -> bool {
    let key = &*entry.key;
    !number::is_whole(key)
        && Key::of(key).is_none()
        && Key::meant_by(key).is_none()
        && (!key::is_note(key) || key.starts_with('_') && note::holds_jumps(entry))
        && Label::within(key).kind.is_none()
}

fn is_one_pair(node: &Node<'_>) -> bool {
    matches!(node.items(), Some([first, _]) if !node.is_nested() && !is_phrase(first))
}

/// Text that may hold a whole jump, such as "4 -> 14".
fn is_phrase(node: &Node<'_>) -> bool {
    node.as_text().is_some_and(|text| {
        let numbers = text.split(|c: char| !c.is_numeric()).filter(|digits| !digits.is_empty());
        numbers.count() > 1 && !number::is_whole(text)
    })
}

/// The keys of a game, or of a table within it whose jumps are of this `kind`.
fn game(entries: &[Entry<'_>], kind: Option<Kind>, draft: &mut Draft) {
    let mut seen = HashSet::new();
    let mut lists_of_ends = Vec::new();
    for entry in entries {
        let Entry { key, at, value, is_partial } = entry;
        if draft.is_hopeless() {
            return;
        }
        if key.trim().starts_with(|c: char| c.is_numeric() || c == '-') || number::is_whole(key) {
            keyed_jump(entry, kind, draft);
            continue;
        }
        let label = Label::of(key);
        let holds_more = value.as_text().is_none();
        if holds_more && !is_partial && !key::is_note(key) && !seen.insert(key::squeezed(key)) {
            let message = format!("the key {} is given twice", quoted(key));
            draft.fault_with_help(*at, message, "join the two, or remove one");
        } else if label.is_some_and(|label| label.definite_end().is_some())
            && value.items().is_some()
            && Key::of(key) != Some(Key::FINISH)
        {
            lists_of_ends.push(entry);
        } else {
            setting_or_jumps(entry, label, kind, draft);
        }
    }
    parallel_lists(&lists_of_ends, kind, draft);
}

fn setting_or_jumps(
    entry: &Entry<'_>,
    label: Option<Label>,
    kind: Option<Kind>,
    draft: &mut Draft,
) {
    let Entry { key, at, value, .. } = entry;
    let heading = label.filter(|label| label.is_heading());
    let count = value.as_text().and_then(|text| number::whole(text).ok());
    match (Key::of(key), &value.shape, heading) {
        (Some(Key::DICE), Shape::Table(entries), _)
            if let Some(size) =
                entries.iter().find(|entry| Key::of(&entry.key) == Some(Key::SIZE)) =>
        {
            let help = "dice have count and sides; the size of the board goes outside them";
            draft.fault_with_help(size.at, format!("dice have no {}", quoted(&size.key)), help);
        }
        (Some(Key::DICE | Key::SIZE), Shape::Table(entries), _) => game(entries, None, draft),
        (Some(Key::ROWS | Key::SIZE), Shape::List(_), _) if value.is_nested() => {
            jumps(value, kind, draft);
        }
        (Some(Key::SIZE), Shape::List(sides), _)
            if sides.len() == 2 && Label::of(key).is_none() =>
        {
            let product = format!("{}x{}", sides[0].field().text, sides[1].field().text);
            draft.set(Key::SIZE, &Node::text(product, value.at));
        }
        (Some(key), ..) => draft.set(key, value),
        (None, _, Some(heading)) => match count {
            Some(count) => draft.promises.push(Promise { kind: heading.kind, count, at: *at }),
            None if !heading.is_plural && is_one_pair(value) => {
                jump(value, heading.kind.or(kind), draft)
            }
            None => jumps(value, heading.kind.or(kind), draft),
        },
        (None, Shape::Table(entries), _) if key::is_wrapper(key) => game(entries, kind, draft),
        (None, Shape::List(_), _) if key::is_wrapper(key) => jumps(value, kind, draft),
        _ if key::is_note(key) => note::pass_over(entry, draft),
        _ if key::squeezed(key) == "board" && number::has_digit(value.field().text) => {
            draft.set(Key::SIZE, value);
        }
        _ if key::is_wrapper(key) => {
            let (key, value) = (quoted(key), quoted(value.field().text));
            draft.fault(*at, format!("{key} must hold keys or jumps, not {value}"));
        }
        // A name of the writer's own: "BIG_SNAKES", or "viper" among the snakes.
        (None, Shape::List(_) | Shape::Table(_), _) if Key::meant_by(key).is_none() => {
            match (Label::within(key), kind) {
                (_, Some(_)) => jump(value, kind, draft),
                (within, _) if within.is_plural && (within.kind.is_some() || within.names_both) => {
                    jumps(value, within.kind, draft);
                }
                _ => draft.faults.add(*at, Key::unknown(key)),
            }
        }
        _ => draft.faults.add(*at, Key::unknown(key)),
    }
}

/// Any number of jumps.
fn jumps(node: &Node<'_>, kind: Option<Kind>, draft: &mut Draft) {
    let items = match &node.shape {
        Shape::Null => return,
        Shape::Text(text) if !number::has_digit(text) && key::squeezed(text) == "none" => return,
        Shape::Text(_) | Shape::Table(_) => return jump(node, kind, draft),
        Shape::List(items) => items,
    };
    let rows = || items.iter().filter_map(Node::items);
    let is_grid = rows().count() == items.len();
    if is_grid && matrix::is_matrix(rows().map(|row| row.iter().map(|cell| cell.field().text))) {
        let rows = Vec::from_iter(rows().map(fields));
        return matrix::read(&rows, node.at, draft);
    }
    let header = rows().next().filter(|_| is_grid).and_then(|header| {
        Columns::named(|label| header.iter().map(|name| label(name.field().text)).collect())?.ok()
    });
    if !items.is_empty() && !node.is_nested() && !items.iter().any(is_phrase) {
        let message = "a flat list of numbers does not say which cell leads to which";
        return draft.fault_with_help(node.at, message, WRITE_PAIRS);
    }
    for item in items.iter().skip(usize::from(header.is_some())) {
        match (&header, item.items()) {
            _ if draft.is_hopeless() => return,
            (Some(columns), Some(row)) => columns.read(&fields(row), item.at, kind, draft),
            _ => jump(item, kind, draft),
        }
    }
}

fn fields<'a>(row: &'a [Node<'_>]) -> Vec<Field<'a>> {
    row.iter().map(Node::field).collect()
}

/// One item of a list of jumps.
fn jump(node: &Node<'_>, kind: Option<Kind>, draft: &mut Draft) {
    match &node.shape {
        Shape::Null | Shape::Text(_) => lines::read_phrase(node.field(), kind, draft),
        Shape::Table(entries) => {
            if node.is_nested() && is_game(entries) || !record(entries, None, node.at, kind, draft)
            {
                game(entries, kind, draft);
            }
        }
        Shape::List(items) => match &fields(items)[..] {
            &[from, to] if kind_named(from.text).is_none() => draft.add_jump(from, to, kind),
            &[a, b, c] if !number::has_digit(c.text) && number::has_digit(a.text) => {
                draft.add_jump(a, b, kind_named(c.text).flatten().or(kind));
            }
            &[a, b, c] if !number::has_digit(a.text) && a.text != "null" => {
                draft.add_jump(b, c, kind_named(a.text).flatten().or(kind));
            }
            all => {
                let shown = Vec::from_iter(all.iter().take(8).map(|field| field.text)).join(", ");
                let message =
                    format!("{} is not a start and an end", quoted(&format!("[{shown}]")));
                draft.fault_with_help(node.at, message, WRITE_PAIRS);
            }
        },
    }
}

/// Whether a table holds lists of jumps or of their ends, which a record would take for notes.
fn is_game(entries: &[Entry<'_>]) -> bool {
    entries.iter().filter(|entry| entry.value.as_text().is_none()).any(|entry| {
        let label = Label::within(&entry.key);
        label.names_jumps || label.definite_end().is_some() && entry.value.items().is_some()
    })
}

/// Reads a table such as `{from: 4, to: 14}`, and says whether it is one. If it has no start,
/// `key` is its start.
fn record(
    entries: &[Entry<'_>],
    key: Option<Field<'_>>,
    at: usize,
    kind: Option<Kind>,
    draft: &mut Draft,
) -> bool {
    // A jump under a number is no note: the table is a list of jumps with a stray key.
    if entries.iter().any(|entry| number::is_whole(&entry.key)) {
        return false;
    }
    let names = || entries.iter().map(|entry| &*entry.key);
    let mut row = Vec::from_iter(entries.iter().map(|entry| entry.value.field()));
    let mut columns = Columns::named(|label| names().map(label).collect());
    if let (Some(Err(_)), Some(key)) = (&columns, key) {
        row.push(key);
        columns = Columns::named(|label| names().chain(["from"]).map(label).collect());
    }
    match columns {
        Some(Ok(columns)) => columns.read(&row, at, kind, draft),
        Some(Err(fault)) => draft.faults.add(at, fault),
        None => return false,
    }
    true
}

/// `4: 14`, or `4: {to: 14}`.
fn keyed_jump(entry: &Entry<'_>, kind: Option<Kind>, draft: &mut Draft) {
    let from = Field { text: &entry.key, at: entry.at };
    let is_read = matches!(&entry.value.shape,
        Shape::Table(entries) if record(entries, Some(from), entry.at, kind, draft));
    if !is_read {
        draft.add_jump(from, entry.value.field(), kind);
    }
}

/// `from: [4, 17]` beside `to: [14, 7]`.
fn parallel_lists(entries: &[&Entry<'_>], kind: Option<Kind>, draft: &mut Draft) {
    let columns =
        match Columns::named(|label| entries.iter().map(|entry| label(&entry.key)).collect()) {
            Some(Ok(columns)) => columns,
            Some(Err(fault)) => return draft.faults.add(entries[0].at, fault),
            None => return,
        };
    let lists = Vec::from_iter(entries.iter().filter_map(|entry| entry.value.items()));
    for index in 0..lists.iter().map(|list| list.len()).max().unwrap_or(0) {
        let at = entries[0].at;
        columns.read(
            &Vec::from_iter(lists.iter().copied().map(|list| match list.get(index) {
                Some(node) => node.field(),
                None => Field { text: "", at },
            })),
            at,
            kind,
            draft,
        );
        if draft.is_hopeless() {
            return;
        }
    }
}
