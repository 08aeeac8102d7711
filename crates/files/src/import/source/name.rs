//! What the names in a program stand for: keys, titles, and the types that are called.

use crate::read::key::Key;
use crate::read::label::Label;
use crate::read::node::{Entry, MAX_DEPTH, Node, Shape};
use crate::read::number;

/// Words that begin the declaration of a variable.
#[rustfmt::skip]
const DECLARATIONS: &[&str] = &[
    "const", "let", "var", "val", "export", "static", "final", "public", "private", "pub", "int",
    "auto", "local",
];

/// A key and the keys that it lies within, the outermost first.
pub(super) fn path(text: &str) -> Option<Vec<&str>> {
    let is_number = number::has_digit(text) && !text.contains(char::is_alphabetic);
    let keys = match is_number {
        true => vec![text],
        false => text.trim().trim_end_matches(']').split(['.', '[']).collect(),
    };
    let keys =
        Vec::from_iter(keys.iter().map(|key| key.trim().trim_matches(['"', '\'', '“', '”'])));
    let is_key =
        |key: &&str| !key.is_empty() && !key.contains(['"', '{', '}', ']', ';', '|', '\t']);
    (keys.len() <= MAX_DEPTH / 4 && keys.iter().all(is_key)).then_some(keys)
}

/// The path of what is assigned to, as in `static int[][] snakes`.
pub(super) fn variable(text: &str) -> Option<Vec<&str>> {
    let mut name = text.trim_end();
    if DECLARATIONS.contains(&name.split(' ').next()?) || name.contains('<') || name.contains("[]")
    {
        name = name.rsplit(' ').next()?.split('[').next()?;
    }
    path(name).filter(|_| !name.contains([',', '(']))
}

/// `value` under each key of `path`.
pub(super) fn entry<'a>(path: &[&'a str], at: usize, value: Node<'a>, repeats: bool) -> Entry<'a> {
    let (&last, outer) = path.split_last().expect("a path has a key");
    outer.iter().rfold(Entry { key: last.into(), at, value, is_partial: repeats }, |inner, &key| {
        Entry { key: key.into(), at, value: Shape::Table(vec![inner]).at(at), is_partial: true }
    })
}

/// Whether a first line is a title or an import: it has no number, no bracket and no key.
pub(super) fn is_title(line: &str) -> bool {
    let is_sentence = |(key, rest): (&str, &str)| rest.is_empty() && key.contains(' ');
    !line.contains(['=', '{', '[', '(', ',', ';', '\t'])
        && line.trim_end().split_once(':').is_none_or(is_sentence)
        && !number::has_digit(line)
        && line.split([' ', ':']).next().and_then(Key::of).is_none()
        && !Label::is_about_jumps(line)
}

/// What a call of `name` stands for, with these arguments in brackets that `open` so.
pub(super) fn call<'a>(name: &'a str, open: &str, mut node: Node<'a>) -> Node<'a> {
    // `Map([...])` and `np.array([...])` stand for what they are given.
    if let ("(", Shape::List(items)) = (open, &mut node.shape)
        && matches!(&items[..], [only] if !only.is_scalar())
    {
        node = items.remove(0);
    }
    // `Snake(17, 7)` says what it is.
    let is_one = open != "[" && !name.ends_with(']') && Label::within(name).kind.is_some();
    let (mut parts, at) = (name.rsplit(['.', ':']), node.at);
    match parts.find(|part| is_one && Label::of(part).is_some_and(Label::is_heading)) {
        Some(key) => Shape::Table(vec![Entry::new(key, at, Shape::List(vec![node]).at(at))]).at(at),
        None => node,
    }
}
