//! TOML, through the `toml` crate.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::read::node::{Entry, MAX_VALUES, Node, Parsed, Shape, within_limits};

/// `None` unless `text` is well-formed TOML with a key.
pub(crate) fn parse(text: &str) -> Option<Parsed<Node<'_>>> {
    // The parser holds a whole text before it reports a fault, so it is spared what cannot be TOML.
    let first = text.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with('#'))?;
    let values = || text.bytes().filter(|byte| b",=[".contains(byte)).count();
    let could_be = (first.starts_with('[') || first.contains('=')) && values() <= MAX_VALUES;
    let root = could_be.then(|| DeTable::parse(text).ok())??;
    Some(node(Spanned::new(0..0, DeValue::Table(root.into_inner())), text, 0))
}

fn node<'a>(value: Spanned<DeValue<'a>>, text: &'a str, depth: usize) -> Parsed<Node<'a>> {
    let span = value.span();
    within_limits(depth, 0, span.start)?;
    let inner = |value| node(value, text, depth + 1);
    let shape = match value.into_inner() {
        DeValue::String(string) => Shape::Text(string),
        DeValue::Array(items) => Shape::List(items.into_iter().map(inner).collect::<Parsed<_>>()?),
        DeValue::Table(table) => {
            let mut entries = Vec::with_capacity(table.len());
            for (key, value) in table {
                let at = key.span().start;
                entries.push(Entry::new(key.into_inner(), at, inner(value)?));
            }
            entries.sort_by_key(|entry| entry.at);
            Shape::Table(entries)
        }
        // A number keeps its spelling, and so its sign.
        _ => Shape::Text(text[span.clone()].into()),
    };
    Ok(Node { shape, at: span.start })
}
