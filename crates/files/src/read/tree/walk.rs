//! What each key of a tree means.

use std::collections::HashSet;
use std::slice;

use super::{jumps, note};
use crate::FileFault;
use crate::read::draft::{Draft, PASSED_OVER, Promise};
use crate::read::key::{self, Key};
use crate::read::label::{Kind, Label, words};
use crate::read::node::{Entry, Field, Node, Shape};
use crate::read::number;
use crate::text::quoted;

/// Reads a value that holds jumps as text, such as "17 -> 7".
pub(crate) type ReadPhrase = fn(Field<'_>, Option<Kind>, &mut Draft);

/// The most parallel lists in one table.
const MAX_COLUMNS: usize = 48;
/// Words which say that a list of jumps is not in use.
const SWITCHED_OFF: [&str; 7] =
    ["disabled", "unused", "inactive", "removed", "retired", "old", "off"];

pub(crate) fn read(root: &Node<'_>, read_phrase: ReadPhrase, blank: &Draft) -> Draft {
    let walk = |obeys_underscores| {
        let mut walk = Walk { draft: blank.clone(), read_phrase, obeys_underscores, count: None };
        walk.root(root);
        walk.settle_count();
        walk.draft
    };
    // In a pasted class, `_snakes` and `_ladders` are no notes: they are the only jumps.
    let draft = walk(false);
    let again = (draft.rows() == 0 && draft.faults.is_empty()).then(|| walk(true));
    again.filter(|again| again.rows() > 0 || !again.faults.is_empty()).unwrap_or(draft)
}

struct Walk<'n> {
    draft: Draft,
    read_phrase: ReadPhrase,
    obeys_underscores: bool,
    /// A key `count` that stands neither among the dice nor among the snakes or the ladders.
    count: Option<&'n Entry<'n>>,
}

impl<'n> Walk<'n> {
    fn root(&mut self, root: &'n Node<'n>) {
        match (&root.shape, root.entries()) {
            (_, [only]) if has_any_name(only) => {
                let is_heading = Label::of(&only.key).is_some_and(Label::is_heading);
                if !is_heading && !key::is_wrapper(&only.key) {
                    self.draft.guess(&only.key, "read as the board");
                }
                self.root(&only.value);
            }
            // What `check --json` and `generate --json` print.
            (_, [first, rest @ ..]) if first.key == "game" && is_report(rest) => {
                self.root(&first.value)
            }
            (Shape::Table(entries), _) => self.table(entries, None),
            (Shape::List(items), _) if items.is_empty() => {
                self.draft.fault(root.at, "the list is empty")
            }
            _ if is_one_pair(root) => self.jump(root, None),
            _ => self.jumps(root, None),
        }
    }

    /// The keys of a game, or of a table within it whose jumps are of this `kind`.
    fn table(&mut self, entries: &'n [Entry<'n>], kind: Option<Kind>) {
        let (mut seen, mut columns) = (HashSet::new(), Vec::new());
        for entry @ Entry { key, at, value, is_partial } in entries {
            let is_numeric = key.trim().starts_with(|c: char| c.is_numeric() || c == '-');
            if self.draft.is_hopeless() {
                return;
            } else if is_numeric || number::is_whole(key) {
                jumps::keyed(entry, kind, &mut self.draft);
                continue;
            } else if key.starts_with('_') && !self.obeys_underscores {
                note::pass_over(entry, &mut self.draft);
                continue;
            }
            let (label, setting) = (Label::of(key).unwrap_or_default(), Key::of(key));
            if key.starts_with('_') && (label != Label::default() || setting.is_some()) {
                let done = "read as if without the _, since the only jumps are under one";
                self.draft.guess(key, done);
            }
            let may_repeat = value.is_scalar() || *is_partial || key::is_note(key);
            let is_column =
                (label.definite_end().is_some() || label.is_type) && jumps::is_column(value);
            if !may_repeat && !seen.insert(key::squeezed(key)) {
                let message = format!("the key {} is given twice", quoted(key));
                self.draft.fault_with_help(*at, message, "join the two, or remove one");
            } else if is_column && setting != Some(Key::FINISH) && columns.len() < MAX_COLUMNS {
                columns.push(entry);
            } else if let Some(key) = setting {
                self.setting(key, entry, kind);
            } else if label.is_heading() {
                self.heading(label, entry, kind);
            } else {
                self.other(entry, kind);
            }
        }
        jumps::parallel(&columns, kind, &mut self.draft);
    }

    fn setting(&mut self, key: Key, entry: &'n Entry<'n>, kind: Option<Kind>) {
        let (value, name) = (&entry.value, &*entry.key);
        let is_bare_count = key::squeezed(name) == "count";
        match (key, &value.shape) {
            (Key::DICE, Shape::Null) => {}
            (Key::DICE, Shape::Table(entries)) => self.dice(entries),
            (Key::SIZE, Shape::Table(entries)) => self.table(entries, None),
            (Key::ROWS | Key::SIZE, Shape::List(_)) if value.is_nested() => self.jumps(value, kind),
            (Key::SIZE, Shape::List(sides)) if sides.len() == 2 && Label::of(name).is_none() => {
                let product = format!("{}x{}", sides[0].as_str(), sides[1].as_str());
                self.draft.set(key, &Node::text(product, value.at));
            }
            (Key::COUNT, _) if is_bare_count && kind.is_some() => {
                self.heading(Label::default(), entry, kind);
            }
            (Key::COUNT, _) if is_bare_count && self.count.is_none() => self.count = Some(entry),
            (Key::NAME, _) if kind.is_some() => self.draft.guess(name, PASSED_OVER),
            _ => {
                if kind.is_some() {
                    self.draft.guess(name, "read as a setting of the game, though among jumps");
                }
                self.draft.set(key, value);
            }
        }
    }

    fn dice(&mut self, entries: &'n [Entry<'n>]) {
        if let Some(size) = entries.iter().find(|it| Key::of(&it.key) == Some(Key::SIZE)) {
            let help = "dice have count and sides; the size of the board goes outside them";
            let message = format!("dice have no {}", quoted(&size.key));
            return self.draft.fault_with_help(size.at, message, help);
        }
        let outside = self.count.take();
        self.table(entries, None);
        if let Some(inside) = std::mem::replace(&mut self.count, outside) {
            self.draft.set(Key::COUNT, &inside.value);
        }
    }

    fn settle_count(&mut self) {
        let Some(Entry { key, value, .. }) = self.count else { return };
        let has_sides = self.draft.settings.get(Key::SIDES).is_some();
        if !has_sides && number::whole(value.as_str()) == Ok(self.draft.jumps.len() as u64) {
            return self.draft.guess(key, "taken to count the jumps, not the dice");
        } else if !has_sides {
            self.draft.guess(key, "taken to count the dice");
        }
        self.draft.set(Key::COUNT, value);
    }

    /// A key such as `snakes`, which holds jumps or counts them.
    fn heading(&mut self, label: Label, entry: &'n Entry<'n>, kind: Option<Kind>) {
        let (Entry { at, value, .. }, kind) = (entry, label.kind.or(kind));
        match number::whole(value.as_str()) {
            Ok(count) => self.draft.promises.push(Promise { kind, count, at: *at }),
            _ if !label.is_plural && is_one_pair(value) => self.jump(value, kind),
            _ => self.jumps(value, kind),
        }
    }

    fn other(&mut self, entry: &'n Entry<'n>, kind: Option<Kind>) {
        let Entry { key, at, value, .. } = entry;
        let (within, is_wrapper) = (Label::within(key), key::is_wrapper(key));
        let is_own_name = !value.is_scalar() && Key::meant_by(key).is_none();
        let names_lists = within.is_plural && (within.kind.is_some() || within.names_both);
        match &value.shape {
            Shape::Table(entries) if is_wrapper => self.table(entries, kind),
            Shape::List(_) if is_wrapper => self.jumps(value, kind),
            Shape::Null if is_wrapper => {}
            _ if key::is_note(key) => note::pass_over(entry, &mut self.draft),
            _ if key::squeezed(key) == "board" && number::has_digit(value.as_str()) => {
                self.draft.set(Key::SIZE, value);
            }
            _ if is_wrapper => {
                let (key, value) = (quoted(key), quoted(value.as_str()));
                self.draft.fault(*at, format!("{key} must hold keys or jumps, not {value}"));
            }
            Shape::Null if Key::meant_by(key).is_none() => self.draft.guess(key, PASSED_OVER),
            _ if names_lists && words(key).split(' ').any(|word| SWITCHED_OFF.contains(&word)) => {
                self.draft.guess(key, "taken to be switched off, and left out");
            }
            // "BIG_SNAKES", or "viper" among the snakes.
            _ if is_own_name && (kind.is_some() || names_lists) => {
                self.draft.guess(key, "read as jumps");
                match kind {
                    Some(_) if !value.is_nested() => self.jump(value, kind),
                    _ => self.jumps(value, kind.or(within.kind)),
                }
            }
            _ if is_own_name && !key::is_of_format_2(key) => {
                let help =
                    "if it holds jumps, move them to jumps; if it is a note, begin its name with _";
                self.draft.faults.add(*at, Key::unknown(key).with_help(help));
            }
            _ => self.draft.faults.add(*at, Key::unknown(key)),
        }
    }

    /// Any number of jumps.
    fn jumps(&mut self, node: &'n Node<'n>, kind: Option<Kind>) {
        let items = match &node.shape {
            Shape::Null => return,
            Shape::Text(text) if key::squeezed(text) == "none" => return,
            Shape::List(_) if jumps::grid(node, kind, &mut self.draft) => return,
            Shape::List(items) => items,
            _ => return self.jump(node, kind),
        };
        if !items.is_empty() && !node.is_nested() && !items.iter().any(is_phrase) {
            let message = "a flat list of numbers does not say which cell leads to which";
            return self.draft.fault_with_help(node.at, message, jumps::WRITE_PAIRS);
        }
        let has_note = |item: &Node<'_>| item.keys().any(|key| key.starts_with('_'));
        if items.iter().any(|item| has_note(item) || items.len() > 1 && !item.entries().is_empty())
        {
            let fault = FileFault::new("no item of this list is a jump");
            self.draft.fault_if_no_jumps.get_or_insert((node.at, fault));
        }
        for alike in items.chunk_by(jumps::are_alike) {
            if alike.len() == 1 || !jumps::objects(alike, None, kind, &mut self.draft) {
                alike.iter().for_each(|item| self.jump(item, kind));
            }
        }
    }

    /// One item of a list of jumps.
    fn jump(&mut self, node: &'n Node<'n>, kind: Option<Kind>) {
        match &node.shape {
            _ if self.draft.is_hopeless() => {}
            Shape::List(_) => jumps::pair(node, kind, &mut self.draft),
            Shape::Table(entries) => {
                if is_game(entries)
                    || !jumps::objects(slice::from_ref(node), None, kind, &mut self.draft)
                {
                    self.table(entries, kind);
                }
            }
            _ => (self.read_phrase)(node.field(), kind, &mut self.draft),
        }
    }
}

fn is_report(entries: &[Entry<'_>]) -> bool {
    let keys = ["warnings", "turns", "table", "seed", "boards_scored"];
    let is_figure = |entry: &Entry<'_>| keys.contains(&&*entry.key) && !note::holds_jumps(entry);
    !entries.is_empty() && entries.iter().all(is_figure)
}

/// The name of a lone variable does not matter, unless it is a key, or one misspelt.
fn has_any_name(entry @ Entry { key, value, .. }: &Entry<'_>) -> bool {
    !value.is_scalar()
        && !number::is_whole(key)
        && Key::of(key).is_none()
        && Key::meant_by(key).is_none()
        && !key::is_of_format_2(key)
        && (!key::is_note(key) || key.starts_with('_') && note::holds_jumps(entry))
        && Label::within(key).kind.is_none()
}

fn is_one_pair(node: &Node<'_>) -> bool {
    matches!(node.items(), [first, _] if !node.is_nested() && !is_phrase(first))
}

/// Text that may hold a whole jump, such as "4 -> 14".
fn is_phrase(node: &Node<'_>) -> bool {
    let numbers = node.as_str().split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty());
    numbers.count() > 1 && !number::is_whole(node.as_str())
}

/// Whether a table holds lists of jumps or of their ends, which one jump would take for notes.
fn is_game(entries: &[Entry<'_>]) -> bool {
    entries.iter().filter(|entry| !entry.value.is_scalar()).any(|entry| {
        let label = Label::within(&entry.key);
        label.names_jumps || label.definite_end().is_some() && jumps::is_column(&entry.value)
    })
}
