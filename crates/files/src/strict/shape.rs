//! Holding a file against the table of keys. Serde would stop at the first fault, and would know
//! neither its rule nor what was meant.

use serde::Deserialize;
use serde_json::{Map, Value};
use toml::de::ValueDeserializer;

use crate::FileFault;
use crate::keys::{KEYS, KeySpec, Takes};
use crate::read::faults::Faults;
use crate::read::node::{Entry, Node, Shape};
use crate::text::{printable, quoted, suggestion};

/// Keys of the top level that say nothing of the game.
const NOTES: [&str; 2] = ["description", "$schema"];

/// The file as plain data, if every key is known and every value is of its kind.
pub(super) fn checked(root: &Node<'_>, text: &str) -> Result<Value, Faults> {
    let mut check = Check { text, subject: String::new(), depth: 0, faults: Faults::default() };
    let entries = root.entries().iter().filter(|entry| !NOTES.contains(&&*entry.key));
    let game = check.table(root, entries, &KEYS.keys);
    if check.faults.is_empty() { Ok(game) } else { Err(check.faults) }
}

/// What a value of JSON or TOML is. Null stands for all that no game holds, such as a date.
pub(super) fn scalar(node: &Node<'_>) -> Value {
    let of_toml = |written| Value::deserialize(ValueDeserializer::parse(written).ok()?).ok();
    match node.shape {
        Shape::Text(ref text) => Value::from(&**text),
        Shape::Bare(written) => {
            let value = serde_json::from_str(written).ok();
            value.or_else(|| of_toml(written).filter(Value::is_number)).unwrap_or_default()
        }
        _ => Value::Null,
    }
}

/// How a message about the rule at `index` begins.
pub(super) fn rule_subject(rule: &Node<'_>, index: usize) -> String {
    match rule.get("name").map(scalar) {
        Some(Value::String(name)) => format!("rule \"{}\": ", printable(&name, 200)),
        _ => format!("rule {}: ", index + 1),
    }
}

struct Check<'a> {
    text: &'a str,
    /// The rule or counter that is being checked.
    subject: String,
    depth: usize,
    faults: Faults,
}

impl Check<'_> {
    /// The value of `key`, or of one of its items. Null after a fault.
    fn value(&mut self, key: &str, node: &Node<'_>, takes: &Takes) -> Value {
        let (scalar, forms) = (scalar(node), forms_of(takes));
        let Some(&form) = forms.iter().find(|form| fits(&node.shape, &scalar, form)) else {
            return self.misfit(key, node, &forms);
        };
        self.depth += 1;
        let value = match (&node.shape, form) {
            (Shape::Table(entries), Takes::Table { keys }) => self.table(node, entries, keys),
            (Shape::Table(entries), Takes::Map { of, .. }) => self.map(key, entries, of),
            (Shape::List(items), Takes::List { of, .. }) => self.list(key, items, of),
            (Shape::List(items), Takes::Pair { of }) => {
                items.iter().zip(&**of).map(|(item, of)| self.value(key, item, of)).collect()
            }
            _ => scalar,
        };
        self.depth -= 1;
        value
    }

    fn table<'a>(
        &mut self,
        node: &Node<'_>,
        entries: impl IntoIterator<Item = &'a Entry<'a>>,
        keys: &[KeySpec],
    ) -> Value {
        let names = || keys.iter().map(|key| key.name);
        let (mut table, mut has_unknown_key) = (Map::new(), false);
        for entry in entries {
            if let Some(key) = keys.iter().find(|key| key.name == entry.key) {
                self.insert(&mut table, key.name, entry, &key.takes);
            } else if !self.faults.are_too_many() {
                let help = self.place_of(&entry.key).unwrap_or(suggestion(&entry.key, names()));
                self.fault(entry.at, &format!("unknown key {}", quoted(&entry.key)), Some(help));
                has_unknown_key = true;
            }
        }
        // A key that seems to be missing is most likely the one that is misspelt.
        for key in keys.iter().filter(|key| key.is_required && !has_unknown_key) {
            if !table.contains_key(key.name) {
                self.fault(node.at, &format!("{} is missing", key.name), None);
            }
        }
        table.into()
    }

    /// Where a key of the game belongs that has strayed, as one does that follows a TOML heading.
    fn place_of(&self, key: &str) -> Option<String> {
        let has_it = |keys: &[KeySpec]| keys.iter().any(|known| known.name == key);
        match KEYS.keys.iter().find(|table| has_it(table.takes.keys())) {
            Some(table) if self.depth < 2 => Some(format!("it belongs under {}", table.name)),
            _ if self.depth < 3 && has_it(&KEYS.keys) => {
                Some("it belongs at the top level, which in TOML is above any heading".to_owned())
            }
            _ => None,
        }
    }

    fn map(&mut self, key: &str, entries: &[Entry<'_>], of: &Takes) -> Value {
        let (mut map, declares_counters) = (Map::new(), key == "counters" && self.depth == 1);
        for entry in entries {
            if declares_counters {
                self.subject = format!("counter {}: ", quoted(&entry.key));
            }
            self.insert(&mut map, key, entry, of);
        }
        if declares_counters {
            self.subject.clear();
        }
        map.into()
    }

    fn insert(&mut self, to: &mut Map<String, Value>, key: &str, entry: &Entry<'_>, of: &Takes) {
        let value = self.value(key, &entry.value, of);
        if to.insert(entry.key.to_string(), value).is_some() {
            let help = Some("remove one of them".to_owned());
            self.fault(entry.at, &format!("{} is given twice", quoted(&entry.key)), help);
        }
    }

    fn list(&mut self, key: &str, items: &[Node<'_>], of: &Takes) -> Value {
        let mut list = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            if self.faults.are_too_many() {
                break;
            }
            if key == "house_rules" {
                self.subject = rule_subject(item, index);
            }
            list.push(self.value(key, item, of));
        }
        if key == "house_rules" {
            self.subject.clear();
        }
        list.into()
    }

    fn misfit(&mut self, key: &str, node: &Node<'_>, forms: &[&Takes]) -> Value {
        let found = match &node.shape {
            Shape::Table(_) => "a table".to_owned(),
            Shape::List(items) => format!("a list of {}", items.len()),
            Shape::Text(text) if self.text[node.at..].starts_with('\'') => {
                format!("'{}'", printable(text, 40))
            }
            Shape::Text(text) => quoted(text),
            _ => printable(node.as_str(), 40),
        };
        let wanted = Vec::from_iter(forms.iter().map(|form| in_words(form))).join(", or ");
        let words = forms.iter().flat_map(|form| form.words());
        let meant = match &node.shape {
            Shape::Text(word) => crate::text::nearest(word, words),
            _ => None,
        };
        let help = meant.map(|meant| format!("did you mean {meant}?"));
        self.fault(node.at, &format!("{key} has {found} where it needs {wanted}"), help)
    }

    fn fault(&mut self, at: usize, message: &str, help: Option<String>) -> Value {
        let fault = FileFault { help, ..FileFault::new(format!("{}{message}", self.subject)) };
        self.faults.add(at, fault);
        Value::Null
    }
}

/// The alternatives of `takes`, with its names looked up.
fn forms_of(takes: &Takes) -> Vec<&Takes> {
    match takes {
        Takes::Named { name } => forms_of(&KEYS.definitions[name]),
        Takes::Either { of } => of.iter().flat_map(forms_of).collect(),
        form => vec![form],
    }
}

/// The lengths of texts and lists are left to the types that hold them.
fn fits(shape: &Shape<'_>, scalar: &Value, form: &Takes) -> bool {
    match (shape, form) {
        (Shape::Table(_), Takes::Table { .. } | Takes::Map { .. }) => true,
        (Shape::List(_), Takes::List { .. }) => true,
        (Shape::List(items), Takes::Pair { .. }) => items.len() == 2,
        (Shape::Text(_), Takes::Text { .. } | Takes::Range) => true,
        (Shape::Text(word), Takes::Word { .. }) => form.words().contains(&&**word),
        (_, Takes::Whole { min, max }) => {
            scalar.as_i64().is_some_and(|number| (*min..=*max).contains(&number))
        }
        (_, Takes::Weight) => scalar.is_number(),
        (_, Takes::Switch) => scalar.is_boolean(),
        _ => false,
    }
}

fn in_words(form: &Takes) -> String {
    match form {
        Takes::Text { .. } => "text in quotes".to_owned(),
        Takes::Range => "a range such as \"4-9\"".to_owned(),
        Takes::Whole { min, max } if min == max => min.to_string(),
        Takes::Whole { min, max } => format!("a whole number from {min} to {max}"),
        Takes::Weight => "a number".to_owned(),
        Takes::Switch => "true or false".to_owned(),
        Takes::Word { .. } => format!("one of \"{}\"", form.words().join("\", \"")),
        Takes::List { .. } => "a list in [brackets]".to_owned(),
        Takes::Pair { .. } => "a list of 2".to_owned(),
        Takes::Table { .. } | Takes::Map { .. } => "a table".to_owned(),
        Takes::Either { .. } | Takes::Named { .. } => unreachable!("forms are looked up"),
    }
}
