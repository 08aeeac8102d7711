//! A list whose keys are not understood, and which of them may hold its jumps.

use std::collections::HashSet;

use super::columns::{Columns, names_a_length};
use super::draft::Draft;
use super::label::{End, Label, kind_named, words};
use super::node::Node;
use super::syntax::csv;
use super::{key, number};
use crate::FileFault;
use crate::text::{listed, printable};

/// The most lines, rows or objects that are looked at, and the most keys of each.
pub(super) const SAMPLE: usize = 2000;
const MAX_KEYS: usize = 32;
const HOW: &str = "with --jump-from KEY and --jump-to KEY, or --jump-by KEY for a length";

/// The rows under a header, or the objects of a list.
#[derive(Default)]
pub(super) struct Items {
    pub at: usize,
    count: usize,
    /// Each key, and the number that it has in each item that gives it one.
    keys: Vec<(String, Vec<(usize, i64)>)>,
    /// Whether its faults say enough, as when its keys name a start and an end.
    are_understood: bool,
}

impl Items {
    /// The longest list of objects in a tree.
    pub fn of_tree(node: &Node<'_>, draft: &Draft) -> Self {
        let mut items = Self { at: node.at, ..Self::default() };
        // The values of a table are a list too, if they are alike.
        let first_keys = Vec::from_iter(node.children().take(2).map(|it| it.keys().next()));
        let is_list = node.is_list() || matches!(first_keys[..], [Some(a), Some(b)] if a == b);
        if is_list && node.children().all(|item| !item.is_list()) {
            for item in node.children().take(SAMPLE).filter(|it| !it.entries().is_empty()) {
                items.count += 1;
                items.are_understood |= are_understood(item.keys(), draft);
                items.add_object(item);
            }
        }
        let inner =
            node.entries().iter().filter(|it| it.key.starts_with('_') || !key::is_note(&it.key));
        let inner = inner.take(MAX_KEYS).map(|entry| Self::of_tree(&entry.value, draft));
        inner.chain([items]).max_by_key(|items| items.count).unwrap_or_default()
    }

    /// The rows under the last line of names that stands above any number.
    pub fn of_table(text: &str, draft: &Draft) -> Self {
        let (mut items, mut names) = (Self::default(), Vec::<String>::new());
        csv::each_row(text, |row| {
            let cells = row.cells.iter().map(|cell| cell.text).take(MAX_KEYS);
            let words = cells.clone().filter(|it| it.contains(char::is_alphabetic));
            if cells.clone().any(number::is_whole) && !names.is_empty() {
                items.count += 1;
                names.iter().zip(&row.cells).for_each(|(name, cell)| items.add(name, cell.text));
            } else if items.count == 0 && words.count() > 1 {
                items.are_understood |= are_understood(cells.clone(), draft);
                (items.at, names) = (row.line.at, cells.map(str::to_owned).collect());
            }
            items.count < SAMPLE
        });
        // One row under some words is no sign of a list.
        items.are_understood |= items.count < 2;
        items
    }

    fn add_object(&mut self, node: &Node<'_>) {
        node.entries().iter().for_each(|entry| self.add(&entry.key, entry.value.as_str()));
        node.children().for_each(|child| self.add_object(child));
    }

    fn add(&mut self, name: &str, value: &str) {
        let is_new = !name.is_empty() && self.keys.iter().all(|(key, _)| key != name);
        if is_new && self.keys.len() < MAX_KEYS {
            self.keys.push((name.to_owned(), Vec::new()));
        }
        let number = number::signed(value).or(number::cell(value).ok().map(i64::from));
        if let Some((_, numbers)) = self.keys.iter_mut().find(|(key, _)| key == name) {
            numbers.extend(number.map(|number| (self.count, number)));
        }
    }

    /// `fault`, with the keys that there are as its help.
    pub fn with_keys(&self, fault: FileFault) -> FileFault {
        let keys = listed(self.keys.iter().map(|(key, _)| key));
        if keys.is_empty() { fault } else { fault.with_help(format!("the file has {keys}")) }
    }

    /// What was found and the way forward, if these look like a board whose keys are not known.
    pub fn advice(&self) -> Option<FileFault> {
        if self.are_understood || self.keys.iter().all(|(_, it)| it.is_empty()) {
            return None;
        }
        let keys = listed(self.keys.iter().map(|(key, _)| key));
        let is_axis =
            |key| matches!(words(key).rsplit(' ').next(), Some("x" | "y" | "row" | "col"));
        let help = match self.likely_flags() {
            Some(flags) => format!("if those keys hold the jumps, add {flags}"),
            None if self.keys.iter().any(|(key, _)| is_axis(key)) => {
                format!("coordinates are not read; write cell numbers, and name their keys {HOW}")
            }
            None => format!("if two of them hold a jump's cells, name them {HOW}"),
        };
        let message = format!("this list has {keys}, but it is not clear which make a jump");
        Some(FileFault::new(message).with_help(help))
    }

    /// Flags are offered only where the names or the numbers show the start and the ends.
    fn likely_flags(&self) -> Option<String> {
        let is_start = |(_, numbers): &&(String, Vec<(usize, i64)>)| {
            let cells: HashSet<_> = numbers.iter().map(|&(_, cell)| cell).collect();
            cells.len() == self.count && numbers.len() == self.count
        };
        let end_of = |key: &str| Label::of_column(key).unwrap_or_else(|| Label::within(key)).end;
        let starts = || self.keys.iter().filter(is_start);
        let named = |end| starts().find(|(key, _)| end_of(key) == Some(end));
        let (from, cells) = named(End::From).or(named(End::Place)).or(starts().next())?;
        let (mut named, mut unnamed, mut has_others) = (Vec::new(), Vec::new(), false);
        for (key, numbers) in self.keys.iter().filter(|(key, it)| key != from && !it.is_empty()) {
            let moves = numbers.iter().map(|&(item, end)| (cells[item - 1].1, end));
            let steps = moves.clone().filter(|&(start, end)| start.abs_diff(end) == 1).count();
            let jumps = moves.filter(|&(start, end)| ![start, 0, -1].contains(&end)).count();
            let is_length = names_a_length(key) || numbers.iter().any(|&(_, number)| number < -1);
            let flag = format!(" --jump-{} {}", if is_length { "by" } else { "to" }, argument(key));
            if numbers.len() > 1 && steps * 2 > self.count {
                // Such a key holds the next tile or the last.
            } else if is_length || end_of(key) == Some(End::To) || Label::within(key).names_jumps {
                named.push(flag);
            } else if jumps * 2 <= self.count {
                unnamed.push(flag);
            } else {
                has_others = true;
            }
        }
        let ends = if named.is_empty() && unnamed.len() == 1 { unnamed } else { named };
        let is_sure = !ends.is_empty() && (!has_others || end_of(from).is_some());
        is_sure.then(|| format!("--jump-from {}{}", argument(from), ends.concat()))
    }
}

fn are_understood<'a>(names: impl Iterator<Item = &'a str>, draft: &Draft) -> bool {
    let names = Vec::from_iter(names);
    names.iter().all(|name| name.is_empty() || kind_named(name).is_some())
        || matches!(Columns::named(&names, draft, |_| {}), Some(Ok(_)))
}

/// `key` as a shell takes it.
fn argument(key: &str) -> String {
    let key = printable(key, 60);
    let is_plain = key.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_plain { key } else { format!("'{}'", key.replace('\'', "'\\''")) }
}
