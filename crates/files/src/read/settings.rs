//! The values of keys, from a file or from overrides, in their canonical spelling.

use std::collections::BTreeMap;

use serde_json::{Number, Value, json};

use super::key::{Key, squeezed};
use super::node::{MAX_LINE, Node, Shape};
use super::number;
use crate::FileFault;
use crate::keys::Takes;
use crate::text::{quoted, suggestion};

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings(BTreeMap<Key, Setting>);

#[derive(Clone, Debug)]
struct Setting {
    /// Of the type that the canonical form has, or null for "none".
    value: Value,
    /// The byte of the file, unless it is an override.
    at: Option<usize>,
}

impl Settings {
    pub fn get(&self, key: Key) -> Option<&Value> {
        self.0.get(&key).map(|setting| &setting.value).filter(|value| !value.is_null())
    }

    pub fn number(&self, key: Key) -> Option<u64> {
        self.get(key)?.as_u64()
    }

    pub fn at(&self, key: Key) -> Option<usize> {
        self.0.get(&key)?.at
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &Value)> {
        self.0.iter().map(|(&key, setting)| (key, &setting.value))
    }

    /// Sets a key that the file gives.
    pub fn set(&mut self, key: Key, node: &Node<'_>) -> Result<(), FileFault> {
        for (key, value) in values(key, node)? {
            if self.0.contains_key(&key) {
                let fault = FileFault::new(format!("{} is given twice", key.name()));
                return Err(fault.with_help("remove one of them"));
            }
            self.put(key, value, node.at);
        }
        Ok(())
    }

    /// Sets a key that the file gives in its canonical spelling, at this byte.
    pub fn put(&mut self, key: Key, value: Value, at: usize) {
        self.0.insert(key, Setting { value, at: Some(at) });
    }

    /// Sets a key that the file's shape decides.
    pub fn imply(&mut self, key: Key, number: u64) {
        self.0.insert(key, Setting { value: number.into(), at: self.at(key) });
    }

    /// Sets an override, in place of an earlier one.
    pub fn replace(&mut self, key: Key, text: &str) -> Result<(), FileFault> {
        let values = values(key, &Node::text(text, 0))?;
        self.0.extend(values.into_iter().map(|(key, value)| (key, Setting { value, at: None })));
        Ok(())
    }

    /// Applies `overrides`, and drops the keys of the dice that they contradict.
    pub fn override_with(&mut self, overrides: &Self) {
        let is_crooked = overrides.get(Key::CROOKED) == Some(&json!(true));
        if let Some(weights) = self.get(Key::WEIGHTS).and_then(Value::as_array)
            && (is_crooked || overrides.0.contains_key(&Key::WEIGHTS))
        {
            self.imply(Key::SIDES, weights.len() as u64);
        }
        let mut dropped = Vec::new();
        if is_crooked || overrides.get(Key::SIDES).is_some() {
            dropped.extend([Key::WEIGHTS, Key::OUTCOMES, Key::FACES]);
        }
        if overrides.get(Key::WEIGHTS).is_some() {
            dropped.extend([Key::SIDES, Key::CROOKED, Key::OUTCOMES, Key::FACES]);
        }
        if overrides.get(Key::OUTCOMES).is_some() {
            dropped.extend(Key::under("dice"));
        }
        self.0.retain(|key, _| !dropped.contains(key));
        self.0.extend(overrides.0.clone());
        if !is_crooked && overrides.get(Key::CROOKED).is_some() {
            self.0.remove(&Key::CROOKED);
        }
    }
}

/// The canonical keys and values that `key = node` stands for.
fn values(key: Key, node: &Node<'_>) -> Result<Vec<(Key, Value)>, FileFault> {
    let is_null = matches!(node.shape, Shape::Null);
    let word = squeezed(node.as_str());
    let is_none = is_null || matches!(&*word, "none" | "never" | "no" | "false" | "off");
    let value = match key {
        // Any other bare number could be the count or the sides.
        Key::DICE if node.as_str() == "1" => return Ok(vec![(Key::COUNT, 1.into())]),
        Key::DICE => return dice(text(key, node)?),
        Key::NAME | Key::SIZE | Key::COLUMNS if is_null => Value::Null,
        Key::SIZE => size(text(key, node)?)?.into(),
        Key::COLUMNS if is_none || word == "auto" => Value::Null,
        Key::WEIGHTS if is_none || node.as_str().is_empty() => Value::Null,
        Key::WEIGHTS => list(node, weight)?,
        Key::OUTCOMES => list(node, outcome)?,
        Key::EXTRA_ROLL if is_none => "never".into(),
        Key::EXTRA_ROLL if matches!(&*word, "doubles" | "double") => "doubles".into(),
        Key::EXTRA_ROLL => list(node, |total| whole(key, total)).map_err(|fault| {
            fault.with_help("use never, doubles, or a list of totals such as 1, 6")
        })?,
        Key::STREAK_LIMIT if is_none || word == "unlimited" => "none".into(),
        Key::STREAK_LIMIT => {
            whole(key, node).map_err(|fault| fault.with_help("use 2 or more, or none"))?
        }
        Key::ENTRY if word == "any" => json!([]),
        _ => match key.takes() {
            Takes::Text { .. } => text(key, node)?.into(),
            Takes::Whole { .. } => whole(key, node)?,
            Takes::Word { .. } => choice(key, node)?.into(),
            Takes::Switch if matches!(&*word, "yes" | "on" | "1") => true.into(),
            Takes::Switch if matches!(&*word, "no" | "off" | "0") => false.into(),
            Takes::Switch => (choice(key, node)? == "true").into(),
            // The rest are lists of cells or of totals.
            _ if is_none => json!([]),
            _ => list(node, |item| whole(key, item))?,
        },
    };
    Ok(vec![(key, value)])
}

fn text<'a>(key: Key, node: &'a Node<'_>) -> Result<&'a str, FileFault> {
    let refuse =
        || FileFault::new(format!("{} takes one value, not a list or a table", key.name()));
    node.is_scalar().then(|| node.as_str()).ok_or_else(refuse)
}

fn whole(key: Key, node: &Node<'_>) -> Result<Value, FileFault> {
    let (text, name) = (text(key, node)?, key.name());
    let number = u32::try_from(number::expect(text, &format!("a number for {name}"))?);
    let too_large = |_| FileFault::new(format!("{} is too large for {name}", quoted(text)));
    number.map(Value::from).map_err(too_large)
}

/// A number of cells, or rows by columns.
pub(crate) fn size(text: &str) -> Result<u64, FileFault> {
    let mut units = ["cells", "squares"].iter();
    let text = units.find_map(|unit| text.trim_end().strip_suffix(unit)).unwrap_or(text);
    let sides = text.split_once(['x', 'X', '×', '*']).map(|(a, b)| [a, b].map(number::whole));
    match sides {
        Some([Ok(rows @ 1..), Ok(columns)]) => Ok(rows.saturating_mul(columns)),
        _ => number::expect(text, "a number for size"),
    }
}

fn choice(key: Key, node: &Node<'_>) -> Result<&'static str, FileFault> {
    let (text, choices) = (text(key, node)?, key.choices());
    let word = squeezed(text);
    choices.iter().copied().find(|&choice| choice == word).ok_or_else(|| {
        let fault = FileFault::new(format!("{} cannot be {}", key.name(), quoted(text)));
        fault.with_help(suggestion(&word, choices.iter().copied()))
    })
}

fn dice(text: &str) -> Result<Vec<(Key, Value)>, FileFault> {
    let parsed = text.trim().split_once(['d', 'D']).and_then(|(count, sides)| {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(Value::from);
        let count = if count.is_empty() { 1.into() } else { number(count)? };
        Some(vec![(Key::COUNT, count), (Key::SIDES, number(sides)?)])
    });
    parsed.ok_or_else(|| {
        FileFault::new(format!("{} does not say how many dice of how many sides", quoted(text)))
            .with_help("write 2d6 for two dice with six sides")
    })
}

/// The items of a list, or of text such as `1, 6`.
fn list(
    node: &Node<'_>,
    read: impl Fn(&Node<'_>) -> Result<Value, FileFault>,
) -> Result<Value, FileFault> {
    match &node.shape {
        Shape::List(items) => items.iter().map(read).collect(),
        Shape::Text(_) | Shape::Bare(_) if node.as_str().len() <= MAX_LINE => {
            let items = node.as_str().split(|c: char| c.is_whitespace() || ",;[]".contains(c));
            items.filter(|item| !item.is_empty()).map(|item| read(&Node::text(item, 0))).collect()
        }
        _ => Err(FileFault::new("a list in brackets was expected here")),
    }
}

fn weight(node: &Node<'_>) -> Result<Value, FileFault> {
    let text = text(Key::WEIGHTS, node)?;
    let weight = text.trim().replace('_', "").parse().ok().and_then(Number::from_f64);
    Ok(weight.ok_or_else(|| FileFault::new(format!("{} is not a weight", quoted(text))))?.into())
}

fn outcome(node: &Node<'_>) -> Result<Value, FileFault> {
    let [faces, chance] = node.items() else {
        let message = "an outcome is its faces and its weight, such as [[2, 2], 0.5]";
        return Err(FileFault::new(message));
    };
    Ok(json!([list(faces, |face| whole(Key::OUTCOMES, face))?, weight(chance)?]))
}
