//! JSON, through `serde_json`. Each value is first taken as raw text, which shows where it is.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::node::{Entry, Node, Parsed, Shape, within_limits};

/// `None` unless `text` is a well-formed object or array.
pub(crate) fn parse(text: &str) -> Option<Parsed<Node<'_>>> {
    let root = serde_json::from_str::<&RawValue>(text).ok()?;
    root.get().starts_with(['{', '[']).then(|| node(root, text, 0, &mut 0))
}

fn node<'a>(raw: &'a RawValue, text: &str, depth: usize, values: &mut usize) -> Parsed<Node<'a>> {
    let place = |raw: &RawValue| raw.get().as_ptr().addr() - text.as_ptr().addr();
    let (json, at) = (raw.get(), place(raw));
    *values += 1;
    within_limits(depth, *values, at)?;
    let mut inner = |raw| node(raw, text, depth + 1, values);
    let shape = match json.as_bytes()[0] {
        b'n' => Shape::Null,
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(json).expect(CHECKED);
            let mut nodes = Vec::with_capacity(items.len());
            items.into_iter().try_for_each(|raw| inner(raw).map(|node| nodes.push(node)))?;
            Shape::List(nodes)
        }
        b'{' => {
            let pairs = serde_json::Deserializer::from_str(json).deserialize_map(Pairs);
            let entry = |(key, raw)| Ok(Entry::new(scalar(key), place(key), inner(raw)?));
            Shape::Table(pairs.expect(CHECKED).into_iter().map(entry).collect::<Parsed<_>>()?)
        }
        _ => Shape::Text(scalar(raw)),
    };
    Ok(Node { shape, at })
}

const CHECKED: &str = "the whole text is well-formed";

/// A number keeps its spelling, and so does a string with half a surrogate pair.
fn scalar(raw: &RawValue) -> Cow<'_, str> {
    let decoded = raw.get().contains('\\').then(|| serde_json::from_str(raw.get()).ok());
    decoded.flatten().map_or(raw.get().trim_matches('"').into(), Cow::Owned)
}

/// The entries of an object in their order, repeated keys included.
struct Pairs;

impl<'a> Visitor<'a> for Pairs {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
