//! Writing a game file for people to read: a jump, an option or a card to a line, and other lists
//! on one line. The keys and their order are those that the game is serialised with.

use std::fmt::Write;

use crate::read::node::{Entry, Node, Shape};
use crate::{GameFile, parsed};

/// The lists that have a line for each item.
const SPREAD: [&str; 7] =
    ["jumps", "instructions", "house_rules", "choose", "chance", "ask", "cards"];

impl GameFile {
    /// The canonical form as TOML.
    pub fn to_toml(&self) -> String {
        let lines = |entries: &[Entry<'_>]| -> String {
            entries.iter().map(|entry| Syntax::Toml.entry(entry, "") + "\n").collect()
        };
        self.written(|root| {
            let section = |entry @ Entry { key, value, .. }: &Entry<'_>| match &value.shape {
                Shape::Table(entries) => format!("\n[{key}]\n{}", lines(entries)),
                Shape::List(rules) if key == "house_rules" => String::from_iter(
                    rules.iter().map(|rule| format!("\n[[{key}]]\n{}", lines(rule.entries()))),
                ),
                _ => Syntax::Toml.entry(entry, "") + "\n",
            };
            root.entries().iter().map(section).collect()
        })
    }

    /// The canonical form as JSON.
    pub fn to_json(&self) -> String {
        self.written(|root| Syntax::Json.value("", root, "") + "\n")
    }

    /// The jumps as CSV, under the header `from,to,type`. The rest of the game is left out, so
    /// the text holds nothing that a spreadsheet could take for a formula.
    pub fn to_csv(&self) -> String {
        let rows = self.variant.board().jumps().iter().map(|jump| {
            let kind = if jump.is_snake() { "snake" } else { "ladder" };
            format!("{},{},{kind}\n", jump.from(), jump.to())
        });
        std::iter::once("from,to,type\n".to_owned()).chain(rows).collect()
    }

    fn written(&self, write: impl FnOnce(&Node<'_>) -> String) -> String {
        let compact = serde_json::to_string(self).expect("a game file is plain data");
        write(&parsed::json(&compact).expect("serde_json reads what it writes"))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Toml,
    Json,
}

impl Syntax {
    fn entry(self, Entry { key, value, .. }: &Entry<'_>, indent: &str) -> String {
        let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        let value = self.value(key, value, indent);
        match self {
            Self::Toml if is_bare => format!("{key} = {value}"),
            Self::Toml => format!("{} = {value}", quoted(key)),
            Self::Json => format!("{}: {value}", quoted(key)),
        }
    }

    /// The value of `key`, or an item of it, on a line that begins with `indent`.
    fn value(self, key: &str, node: &Node<'_>, indent: &str) -> String {
        let is_spread = match node.shape {
            Shape::List(_) => SPREAD.contains(&key),
            _ => self == Self::Json && (indent.len() <= 2 || key == "rule"),
        };
        let inner = if is_spread { &format!("{indent}  ") } else { indent };
        let (open, close, parts): (_, _, Vec<_>) = match &node.shape {
            Shape::Text(text) => return quoted(text),
            Shape::Null | Shape::Bare(_) => return node.as_str().to_owned(),
            Shape::List(items) => {
                let key = if key == "house_rules" { "rule" } else { "" };
                ('[', ']', items.iter().map(|item| self.value(key, item, inner)).collect())
            }
            Shape::Table(entries) => {
                ('{', '}', entries.iter().map(|entry| self.entry(entry, inner)).collect())
            }
        };
        match open {
            _ if parts.is_empty() => format!("{open}{close}"),
            _ if is_spread => {
                format!("{open}\n{inner}{}\n{indent}{close}", parts.join(&format!(",\n{inner}")))
            }
            '{' => format!("{{ {} }}", parts.join(", ")),
            _ => format!("[{}]", parts.join(", ")),
        }
    }
}

/// A string of both TOML and JSON. JSON would let some control characters stand.
fn quoted(text: &str) -> String {
    let mut quoted = String::new();
    for c in serde_json::Value::from(text).to_string().chars() {
        match c.is_control() {
            true => write!(quoted, "\\u{:04x}", u32::from(c)).expect("a string takes any text"),
            false => quoted.push(c),
        }
    }
    quoted
}
