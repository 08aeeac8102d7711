//! JSON and TOML, as `serde_json` and `toml` parse them.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::FileFault;
use crate::read::node::{Entry, MAX_VALUES, Node, Parsed, Shape, within_limits};

#[derive(Debug)]
pub(crate) enum Refusal {
    /// The byte where the text stops being well-formed, and why.
    Malformed(Option<usize>, String),
    OverLimit((usize, FileFault)),
}

/// `None` unless `text` is a well-formed JSON object or array, or well-formed TOML with a key.
pub(crate) fn either(text: &str) -> Option<Parsed<Node<'_>>> {
    let well_formed = |parsed| match parsed {
        Ok(root) => Some(Ok(root)),
        Err(Refusal::OverLimit(fault)) => Some(Err(fault)),
        Err(Refusal::Malformed(..)) => None,
    };
    let first = text.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with('#'))?;
    // `toml` holds a whole text before it reports a fault, so it is spared what cannot be TOML.
    let values = || text.bytes().filter(|byte| b",=[".contains(byte)).count();
    let may_be_toml = || (first.starts_with('[') || first.contains('=')) && values() <= MAX_VALUES;
    let as_json = first.starts_with(['{', '[']).then(|| json(text)).and_then(well_formed);
    as_json.or_else(|| may_be_toml().then(|| toml(text)).and_then(well_formed))
}

pub(crate) fn toml(text: &str) -> Result<Node<'_>, Refusal> {
    let table = DeTable::parse(text).map_err(|error| {
        Refusal::Malformed(error.span().map(|span| span.start), error.message().to_owned())
    })?;
    from_toml(Spanned::new(0..0, DeValue::Table(table.into_inner())), text, 0)
}

fn from_toml<'a>(
    value: Spanned<DeValue<'a>>,
    text: &'a str,
    depth: usize,
) -> Result<Node<'a>, Refusal> {
    let (at, written) = (value.span().start, &text[value.span()]);
    within_limits(depth, 0, at).map_err(Refusal::OverLimit)?;
    let inner = |value| from_toml(value, text, depth + 1);
    let shape = match value.into_inner() {
        DeValue::Array(items) => Shape::List(Result::from_iter(items.into_iter().map(inner))?),
        DeValue::Table(table) => {
            let mut entries: Vec<_> = Result::from_iter(table.into_iter().map(|(key, value)| {
                Ok(Entry::new(key.get_ref().clone(), key.span().start, inner(value)?))
            }))?;
            entries.sort_by_key(|entry| entry.at);
            Shape::Table(entries)
        }
        DeValue::String(text) => Shape::Text(text),
        // `toml` takes a program's `1_000;` for a number, semicolon and all.
        _ if written.contains(';') => return Err(Refusal::Malformed(Some(at), "stray `;`".into())),
        _ => Shape::Bare(written),
    };
    Ok(shape.at(at))
}

pub(crate) fn json(text: &str) -> Result<Node<'_>, Refusal> {
    let mut follower = Follower { text, passed: 0, depth: 0, values: 0, limit: Ok(()) };
    let mut parser = serde_json::Deserializer::from_str(text);
    let root = follower.deserialize(&mut parser).and_then(|root| parser.end().map(|()| root));
    follower.limit.map_err(Refusal::OverLimit)?;
    root.map_err(|error| {
        // A plain pass names the fault, so that its wording does not depend on the follower.
        let error = serde_json::from_str::<de::IgnoredAny>(text).err().unwrap_or(error);
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let place = format!(" at line {} column {}", error.line(), error.column());
        Refusal::Malformed(Some(at), error.to_string().replace(&place, ""))
    })
}

/// Follows `serde_json` through the text, since it does not say where a value is.
struct Follower<'a> {
    text: &'a str,
    /// The end of the last key, scalar or opening bracket. Only punctuation parts it from the next.
    passed: usize,
    depth: usize,
    values: usize,
    limit: Parsed<()>,
}

impl<'a> DeserializeSeed<'a> for &mut Follower<'a> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<Node<'a>, D::Error> {
        let is_between =
            |byte: &u8| matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',' | b':' | b']' | b'}');
        let at = self.passed + self.text[self.passed..].bytes().take_while(is_between).count();
        self.values += 1;
        if let Err(fault) = within_limits(self.depth, self.values, at) {
            self.limit = Err(fault);
            return Err(de::Error::custom("over a limit"));
        } else if !self.text[at..].starts_with(['[', '{']) {
            let written = <&RawValue>::deserialize(parser)?.get();
            self.passed = at + written.len();
            return Ok(scalar(written).at(at));
        }
        (self.passed, self.depth) = (at + 1, self.depth + 1);
        let shape = parser.deserialize_any(&mut *self)?;
        self.depth -= 1;
        Ok(shape.at(at))
    }
}

impl<'a> Visitor<'a> for &mut Follower<'a> {
    type Value = Shape<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a table")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut list: S) -> Result<Shape<'a>, S::Error> {
        // Most lists are pairs, which would otherwise keep room for four.
        let mut items = Vec::with_capacity(2);
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Shape::List(items))
    }

    fn visit_map<M: MapAccess<'a>>(self, mut table: M) -> Result<Shape<'a>, M::Error> {
        let mut entries = Vec::new();
        while let Some(key) = table.next_key_seed(&mut *self)? {
            // A key does not count as a value.
            self.values -= 1;
            entries.push(Entry::under(key, table.next_value_seed(&mut *self)?));
        }
        Ok(Shape::Table(entries))
    }
}

/// A string with half a surrogate pair keeps its spelling, as a number does.
fn scalar(written: &str) -> Shape<'_> {
    match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        None if written == "null" => Shape::Null,
        None => Shape::Bare(written),
        Some(text) if text.contains('\\') => {
            serde_json::from_str(written).map_or(Shape::Bare(text), Shape::Text)
        }
        Some(text) => Shape::Text(text.into()),
    }
}
