//! A value that `toml` or `serde_json` has parsed, with its place in the text.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Toml(&'a Spanned<DeValue<'a>>),
    /// `value` is a part of `text`.
    Json {
        value: &'a RawValue,
        text: &'a str,
    },
}

pub(crate) enum Shape<'a> {
    /// JSON keeps its order, and any key that is repeated.
    Table(Vec<Entry<'a>>),
    List(Vec<Node<'a>>),
    /// Null stands for all that no game holds, such as a date or an infinite number.
    Scalar(Value),
}

pub(crate) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub at: usize,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn json(text: &'a str) -> serde_json::Result<Self> {
        Ok(Self::Json { value: serde_json::from_str(text)?, text })
    }

    pub fn span(self) -> Range<usize> {
        match self {
            Self::Toml(value) => value.span(),
            Self::Json { value, text } => {
                let start = value.get().as_ptr().addr() - text.as_ptr().addr();
                start..start + value.get().len()
            }
        }
    }

    pub fn at(self) -> usize {
        self.span().start
    }

    pub fn shape(self) -> Shape<'a> {
        match self {
            Self::Toml(value) => toml_shape(value),
            Self::Json { value, text } => {
                json_shape(value.get(), text).unwrap_or(Shape::Scalar(Value::Null))
            }
        }
    }

    /// Whether it is a number, a switch, a date or null. Cheaper than its [`Self::shape`].
    pub fn is_bare(self) -> bool {
        match self {
            Self::Toml(value) => !matches!(
                value.get_ref(),
                DeValue::String(_) | DeValue::Array(_) | DeValue::Table(_)
            ),
            Self::Json { value, .. } => !value.get().starts_with(['"', '[', '{']),
        }
    }

    /// None, unless it is a table.
    pub fn entries(self) -> Vec<Entry<'a>> {
        if let Shape::Table(entries) = self.shape() { entries } else { Vec::new() }
    }

    /// None, unless it is a list.
    pub fn items(self) -> Vec<Self> {
        if let Shape::List(items) = self.shape() { items } else { Vec::new() }
    }

    pub fn scalar(self) -> Value {
        if let Shape::Scalar(value) = self.shape() { value } else { Value::Null }
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().into_iter().find(|entry| entry.key == key).map(|entry| entry.value)
    }
}

fn toml_shape<'a>(value: &'a Spanned<DeValue<'a>>) -> Shape<'a> {
    match value.get_ref() {
        DeValue::Table(table) => Shape::Table(Vec::from_iter(table.iter().map(|(key, value)| {
            Entry { key: key.get_ref().clone(), at: key.span().start, value: Node::Toml(value) }
        }))),
        DeValue::Array(items) => Shape::List(items.iter().map(Node::Toml).collect()),
        DeValue::Datetime(_) => Shape::Scalar(Value::Null),
        _ => Shape::Scalar(
            Value::deserialize(ValueDeserializer::from(value.clone())).unwrap_or_default(),
        ),
    }
}

fn json_shape<'a>(part: &'a str, text: &'a str) -> serde_json::Result<Shape<'a>> {
    let node = |value| Node::Json { value, text };
    Ok(if part.starts_with('{') {
        let members = serde_json::Deserializer::from_str(part).deserialize_map(Members)?;
        let entry =
            |(key, value)| Entry { key: json_key(key), at: node(key).at(), value: node(value) };
        Shape::Table(members.into_iter().map(entry).collect())
    } else if part.starts_with('[') {
        Shape::List(serde_json::from_str::<Vec<_>>(part)?.into_iter().map(node).collect())
    } else {
        Shape::Scalar(serde_json::from_str(part)?)
    })
}

/// A key with half a surrogate pair keeps its spelling.
fn json_key(raw: &RawValue) -> Cow<'_, str> {
    let decoded = raw.get().contains('\\').then(|| serde_json::from_str(raw.get()).ok());
    decoded.flatten().map_or(raw.get().trim_matches('"').into(), Cow::Owned)
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
