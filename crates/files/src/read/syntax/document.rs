//! JSON and TOML, as `serde_json` and `toml` have [`parsed`] them.

use std::borrow::Cow;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::parsed;
use crate::read::node::{Entry, MAX_VALUES, Node, Parsed, Shape, within_limits};

/// `None` unless `text` is a well-formed JSON object or array, or well-formed TOML with a key.
pub(crate) fn parse(text: &str) -> Option<Parsed<Node<'_>>> {
    let first = text.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with('#'))?;
    if let (true, Ok(root)) = (first.starts_with(['{', '[']), parsed::Node::json(text)) {
        return Some(tree(root, text, 0, &mut 0));
    }
    // The parser holds a whole text before it reports a fault, so it is spared what cannot be TOML.
    let values = || text.bytes().filter(|byte| b",=[".contains(byte)).count();
    let could_be = (first.starts_with('[') || first.contains('=')) && values() <= MAX_VALUES;
    let table = could_be.then(|| DeTable::parse(text).ok())??.into_inner();
    Some(tree(parsed::Node::Toml(&Spanned::new(0..0, DeValue::Table(table))), text, 0, &mut 0))
}

fn tree<'a>(
    node: parsed::Node<'_>,
    text: &'a str,
    depth: usize,
    values: &mut usize,
) -> Parsed<Node<'a>> {
    *values += 1;
    within_limits(depth, *values, node.at())?;
    let mut inner = |node| tree(node, text, depth + 1, values);
    let written = &text[node.span()];
    let shape = match (!node.is_bare()).then(|| node.shape()) {
        Some(parsed::Shape::List(items)) => {
            let mut nodes = Vec::with_capacity(items.len());
            items.into_iter().try_for_each(|item| inner(item).map(|node| nodes.push(node)))?;
            Shape::List(nodes)
        }
        Some(parsed::Shape::Table(mut members)) => {
            members.sort_by_key(|member| member.at);
            let mut entries = Vec::with_capacity(members.len());
            for parsed::Entry { key, at, value } in members {
                entries.push(Entry::new(borrowed(&key, &text[at..]), at, inner(value)?));
            }
            Shape::Table(entries)
        }
        Some(parsed::Shape::Scalar(Value::String(it))) => Shape::Text(borrowed(&it, written)),
        _ if written == "null" => Shape::Null,
        // A number keeps its spelling, and so does a string with half a surrogate pair. `toml`
        // takes a program's `1_000;` for a number, semicolon and all.
        _ => Shape::Text(written.trim_end_matches(';').trim_matches('"').into()),
    };
    Ok(shape.at(node.at()))
}

/// `string` as a part of the text where it is `written`, unless it has escapes there.
fn borrowed<'a>(string: &str, written: &'a str) -> Cow<'a, str> {
    let written = written.strip_prefix('"').unwrap_or(written).get(..string.len());
    written.filter(|&it| it == string).map_or_else(|| string.to_owned().into(), Cow::Borrowed)
}
