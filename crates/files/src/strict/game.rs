//! From a file of the right shape to a game. The board, the dice and the built-in rules are
//! assembled as those of any other file are, so they get the same flags and messages.

use ladders_board::Jump;
use ladders_rules::internal::{Key as Step, WrittenData, WrittenFault};
use ladders_rules::{RuleFault, WrittenRules};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Outcome;
use super::shape::{rule_subject, scalar};
use crate::game_file::cell_key;
use crate::read::assemble::{Options, assemble};
use crate::read::draft::{Draft, Written};
use crate::read::faults::Faults;
use crate::read::key::Key;
use crate::read::label::Kind;
use crate::read::node::{Entry, Node};
use crate::text::{printable, suggestion};
use crate::{FileFault, GameFile};

pub(super) fn read(
    root: &Node<'_>,
    mut data: Map<String, Value>,
    text: &str,
    options: &Options,
) -> Outcome {
    let mut draft = Draft { allows_jumps_to_start: true, ..Draft::default() };
    for Entry { key, value: node, .. } in root.entries() {
        match &**key {
            "jumps" => add_jumps(&mut draft, node, &data["jumps"], None),
            "snakes" => add_jumps(&mut draft, node, &data["snakes"], Some(Kind::Snake)),
            "ladders" => add_jumps(&mut draft, node, &data["ladders"], Some(Kind::Ladder)),
            table @ ("dice" | "rules") => {
                for key in Key::under(table) {
                    let Some(node) = node.get(key.name()) else { continue };
                    let value = data[table][key.name()].take();
                    let means_sides = key == Key::FACES
                        && value.is_number()
                        && draft.settings.get(Key::SIDES).is_none();
                    draft.settings.put(if means_sides { Key::SIDES } else { key }, value, node.at);
                }
            }
            name => {
                let settings =
                    [Key::NAME, Key::SIZE, Key::START, Key::GOAL, Key::CHAINS, Key::COLUMNS];
                if let Some(key) = settings.into_iter().find(|key| key.name() == name) {
                    draft.settings.put(key, data[name].take(), node.at);
                }
            }
        }
    }
    let written = written_rules(root, &data, &mut draft.faults);
    let (game, warnings) = assemble(draft, text, options)?;

    let mut faults = Faults::default();
    let game = with_texts(with_rules(game, written, root, &mut faults), root, &mut faults);
    if faults.is_empty() { Ok((game, warnings)) } else { Err(faults.into_error(text)) }
}

fn add_jumps(draft: &mut Draft, node: &Node<'_>, jumps: &Value, kind: Option<Kind>) {
    let cell = |value: &Value| value.as_u64().expect("cells were checked") as u32;
    for (pair, item) in jumps.as_array().into_iter().flatten().zip(node.items()) {
        let jump = Jump::new(cell(&pair[0]), cell(&pair[1]));
        draft.jumps.push(Written { jump, kind, at: item.at });
    }
    for &Entry { ref key, at, .. } in node.entries() {
        match cell_key(key) {
            Ok(from) => {
                draft.jumps.push(Written { jump: Jump::new(from, cell(&jumps[&**key])), kind, at })
            }
            Err(fault) => draft.faults.add(at, fault),
        }
    }
}

/// The rules and counters, or none after a fault.
fn written_rules(root: &Node<'_>, data: &Map<String, Value>, faults: &mut Faults) -> WrittenRules {
    let mut written = WrittenData::default();
    if let Some(counters) = data.get("counters") {
        written.counters = typed(counters).expect("counters are plain numbers");
    }
    let rules = data.get("house_rules").and_then(Value::as_array).into_iter().flatten();
    for (index, rule) in rules.enumerate() {
        match typed(rule) {
            Ok(rule) => written.house_rules.push(rule),
            Err((path, cause)) => faults.add_with(|| {
                let rule = find(root, &["house_rules".into(), index.into()]);
                let message = format!("{}{}", rule_subject(rule, index), printable(&cause, 200));
                (Some(find(rule, &path).at), FileFault::new(message))
            }),
        }
    }
    if !faults.is_empty() {
        return WrittenRules::default();
    }
    let counters = Vec::from_iter(written.counters.keys().cloned());
    WrittenRules::try_from(written).unwrap_or_else(|error| {
        for fault in &error.0 {
            faults.add_with(|| (Some(find(root, &fault.path).at), describe(fault, &counters)));
        }
        WrittenRules::default()
    })
}

/// A `T`, or the way to the value that it refuses and the cause.
fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, (Vec<Step>, String)> {
    use serde_path_to_error::Segment;

    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().iter().map_while(|segment| match segment {
            Segment::Seq { index } => Some(Step::Index(*index)),
            Segment::Map { key } => Some(Step::Name(key.clone())),
            _ => None,
        });
        (path.collect(), error.inner().to_string())
    })
}

fn describe(fault: &WrittenFault, counters: &[String]) -> FileFault {
    let described = FileFault::new(printable(&fault.message, 500));
    match &fault.unknown_counter {
        None => described,
        Some(_) if counters.is_empty() => {
            described.with_help("declare it at the top, as in counters.NAME = { max = 1 }")
        }
        Some(name) => described.with_help(suggestion(name, counters.iter().map(String::as_str))),
    }
}

fn with_rules(
    game: GameFile,
    written: WrittenRules,
    root: &Node<'_>,
    faults: &mut Faults,
) -> GameFile {
    let rules = game.variant.rules().clone().with_written_rules(written);
    let error = match game.variant.clone().with_rules(rules) {
        Ok(variant) => return game.with_variant(variant),
        Err(error) => error,
    };
    for fault in error.faults() {
        faults.add_with(|| match *fault {
            RuleFault::WrittenCell { rule: index, key, cell, .. } => {
                let rule = find(root, &["house_rules".into(), index.into()]);
                let message = format!("{}{fault}", rule_subject(rule, index));
                let at = holder_of(rule, key, cell).unwrap_or(rule).at;
                (Some(at), FileFault::new(message).with_cells([cell]))
            }
            other => (None, FileFault::new(other)),
        });
    }
    game
}

fn with_texts(mut game: GameFile, root: &Node<'_>, faults: &mut Faults) -> GameFile {
    for Entry { key, at, value, .. } in root.get("labels").map(Node::entries).unwrap_or_default() {
        if let Err(fault) = cell_key(key).and_then(|cell| game.set_label(cell, value.as_str())) {
            faults.add(*at, fault);
        }
    }
    if let Some(sentences) = root.get("instructions").map(Node::items) {
        game.instructions = Some(Vec::new());
        for sentence in sentences {
            if let Err(fault) = game.add_instruction(sentence.as_str()) {
                faults.add(sentence.at, fault);
            }
        }
    }
    game
}

/// The value at the end of `path`, or the last that there is on the way.
fn find<'a>(node: &'a Node<'a>, path: &[Step]) -> &'a Node<'a> {
    let next = match path.first() {
        Some(Step::Name(key)) => node.get(key),
        Some(Step::Index(index)) => node.items().get(*index),
        None => None,
    };
    next.map_or(node, |next| find(next, &path[1..]))
}

/// The first value under `key`, at any depth, that is `cell` or is a list.
fn holder_of<'a>(node: &'a Node<'a>, key: &str, cell: u32) -> Option<&'a Node<'a>> {
    let here = node.get(key).filter(|value| scalar(value) == cell || !value.items().is_empty());
    here.or_else(|| node.children().find_map(|node| holder_of(node, key, cell)))
}
