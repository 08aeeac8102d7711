//! Which form a text is in. A standard format goes to its library, and the rest to [`import`].

use crate::read::draft::Draft;
use crate::read::faults;
use crate::read::jump_keys::JumpKeys;
use crate::read::key::{self, Key};
use crate::read::label::Label;
use crate::read::node::{Entry, Node, Parsed, Shape};
use crate::read::syntax::{csv, yaml};
use crate::read::table::rows::{Sort, Table};
use crate::read::tree::{pointed, walk};
use crate::read::{advice, ends, number};
use crate::{FileError, import, parsed};

/// What `text` says, with its slips. A file that cannot be read at all is an error of one fault.
pub(crate) fn draft(text: &str, jump_keys: &JumpKeys) -> Result<Draft, FileError> {
    let mut blank = Draft::new(text, jump_keys);
    let standard = parsed::either(text);
    blank.allows_jumps_to_start = standard.is_some();
    let tree = standard.or_else(|| as_yaml(text)).or_else(|| as_source(text)).transpose();
    let tree = tree.map_err(|(at, fault)| {
        faults::only(text, Some(at), advice::of_text(text, &fault).unwrap_or(fault))
    })?;
    let mut draft = match &tree {
        Some(root) if jump_keys.are_given() => pointed::read(root, &blank),
        Some(root) => walk::read(root, import::phrase::read, &blank),
        None => as_csv(text, &blank).unwrap_or_else(|| import::lines::read(text, &blank)),
    };
    ends::settle(&mut draft);
    draft.finish();
    match advice::of_draft(text, tree.as_ref(), &draft) {
        Some((at, fault)) => Err(faults::only(text, at, fault)),
        None => Ok(draft),
    }
}

/// Nearly any text is well-formed YAML, so it is taken for that only if it reads like YAML.
fn as_yaml(text: &str) -> Option<Parsed<Node<'_>>> {
    let opens_text = |line: &str| {
        let key = line.trim_end().trim_end_matches(['-', '+']).strip_suffix(['>', '|']);
        key.and_then(|key| key.split_once(": ")).is_some_and(|(_, rest)| rest.trim().is_empty())
    };
    let is_certain = || text.lines().any(opens_text);
    let first = text.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with('#'))?;
    if first.starts_with(['{', '[', '(']) || !first.contains([':', '-', '%']) && !is_certain() {
        return None;
    }
    let parsed = yaml::parse(text);
    let reads_like_yaml = parsed.as_ref().is_ok_and(|root| {
        (root.is_nested() || is_flat_game(root, text)) && !is_source_or_lines(root, text)
    });
    (reads_like_yaml || is_certain()).then_some(parsed)
}

/// Whether keys with no nesting are a game, and not loose lines under headings such as "# snakes".
fn is_flat_game(root: &Node<'_>, text: &str) -> bool {
    let is_jump = |Entry { key, value, .. }: &Entry<'_>| match Label::of(key) {
        _ if number::is_whole(key) => number::is_whole(value.as_str()),
        label => label.is_some_and(|it| it.is_plural) && number::within(value.as_str()).len() > 1,
    };
    let is_plain = |entry @ Entry { key, value, .. }: &Entry<'_>| match Key::of(key) {
        Some(Key::START) => number::is_whole(value.as_str()),
        Some(key) => key != Key::COUNT,
        None => is_jump(entry) || key::is_note(key) && !key::may_begin_a_jump(key),
    };
    let is_heading = |line: &str| line.starts_with('#') && Label::is_about_jumps(line);
    // An indented line goes on with the text above it, unless it could hold the only jumps.
    let is_game = match (text.lines().any(|line| line.starts_with(' ')), root.entries()) {
        (true, entries) => entries.iter().any(is_jump),
        (false, entries) => !entries.is_empty() && entries.iter().all(is_plain),
    };
    is_game && !text.lines().any(is_heading)
}

/// Whether YAML has misread `[(4, 14)]` or `{4:14}`, or folded the lines under "Snakes:" into one.
fn is_source_or_lines(node: &Node<'_>, text: &str) -> bool {
    let is_half_a_tuple = |it: &Node<'_>| it.as_str().contains('(') != it.as_str().contains(')');
    let is_misread = |Entry { key, at, value, .. }: &Entry<'_>| match &value.shape {
        _ if key.contains(['=', '{']) => true,
        Shape::Null => key.contains(':') && number::has_digit(key) || number::within(key).len() > 1,
        Shape::Text(it) if number::is_whole(key) => it.contains(['(', ',', '/']),
        Shape::Text(it) if Label::of(key).is_some_and(Label::is_heading) => text
            .get(*at..text.floor_char_boundary(value.at + it.len()))
            .is_some_and(|it| it.contains('\n')),
        _ => !key::is_note(key) && is_source_or_lines(value, text),
    };
    node.entries().iter().any(is_misread)
        || node.items().iter().any(|it| is_half_a_tuple(it) || is_source_or_lines(it, text))
}

/// YAML in braces comes last, since it would misread the literals of programs.
fn as_source(text: &str) -> Option<Parsed<Node<'_>>> {
    let in_braces =
        || yaml::parse(text).ok().filter(|it| it.is_nested() && !is_source_or_lines(it, text));
    Some(import::source::parse(text)?.or_else(|fault| in_braces().ok_or(fault)))
}

/// `None` unless `text` is well-formed CSV whose jumps all stand under a header.
fn as_csv(text: &str, blank: &Draft) -> Option<Draft> {
    let mut table = Table::new(blank);
    let is_table = csv::each_row(text, |row| {
        let before = table.rows;
        let sort = table.sort(row, |line| number::within(line.text).len() == 2);
        let is_placed = !matches!(sort, Sort::Loose | Sort::UnclearHeader(_));
        table.read(sort, row);
        is_placed && table.pass(row, before)
    });
    (is_table && table.rows > 0).then_some(table.draft)
}
