//! All that can be wrong with written rules.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use ladders_board::Board;
use ladders_dice::internal::check_weights;
use thiserror::Error;

use super::counters::MAX_COUNTERS;
use super::data::{Condition, Effects, OnRivals, Place};
use super::words::listed;
use super::{CONDITIONS, Counter, EFFECTS, On, Rule, RuleKey, WrittenData, WrittenRules};
use crate::in_play::{is_in_play, last_in_play};
use crate::note::Printable;
use crate::{QuestionKind, RuleFault};

const MAX_RULES: usize = 200;
pub(super) const MAX_OPTIONS: usize = 16;
const MAX_NESTING: usize = 4;
const MAX_CARDS: usize = 1000;
const MAX_TEXT: usize = 200;

/// Everything that is wrong with written rules, on any board. Its message has a line for each fault.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", .0.iter().map(WrittenFault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct WrittenFaults(pub Vec<WrittenFault>);

/// One reason why written rules are refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenFault {
    /// The way to the value at fault, from `house_rules` or `counters` on.
    pub path: Vec<Key>,
    /// What is wrong, beginning with the name of the rule or counter.
    pub message: String,
    /// The name that is no counter's, if that is the fault.
    pub unknown_counter: Option<String>,
}

impl fmt::Display for WrittenFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printable(&self.message).fmt(f)
    }
}

/// A step on the way to a value in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// Into a table.
    Name(String),
    /// Into a list, from 0.
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

pub(super) fn check(data: &WrittenData) -> Result<(), WrittenFaults> {
    let WrittenData { counters, house_rules: rules } = data;
    let (path, faults) = (Vec::new(), Vec::new());
    let mut checker = Checker { counters, subject: String::new(), path, cards: 0, faults };
    if checker.at_most("counters", counters.len(), MAX_COUNTERS) {
        for (name, counter) in counters {
            checker.begin("counter", name, ["counters".into(), name.as_str().into()]);
            checker.counter(name, counter);
        }
    }
    checker.path.clear();
    checker.subject.clear();
    if checker.at_most("house_rules", rules.len(), MAX_RULES) {
        for (index, rule) in rules.iter().enumerate() {
            checker.begin("rule", &rule.name, ["house_rules".into(), index.into()]);
            checker.rule(rule, &rules[..index]);
        }
    }
    if checker.faults.is_empty() { Ok(()) } else { Err(WrittenFaults(checker.faults)) }
}

struct Checker<'a> {
    counters: &'a BTreeMap<String, Counter>,
    /// How a message about the present rule or counter begins.
    subject: String,
    path: Vec<Key>,
    cards: usize,
    faults: Vec<WrittenFault>,
}

impl Checker<'_> {
    fn counter(&mut self, name: &str, counter: &Counter) {
        self.text("name", name);
        if self.number("max", counter.max, 0..=u8::MAX.into()) {
            self.number("start", counter.start, 0..=counter.max);
        }
    }

    fn rule(&mut self, rule: &Rule, earlier: &[Rule]) {
        self.text("name", &rule.name);
        if earlier.iter().any(|other| other.name == rule.name) {
            self.fault("name", "an earlier rule has the same name");
        }
        for (key, condition) in rule.conditions() {
            let no_counters = condition.counters.as_ref().is_none_or(BTreeMap::is_empty);
            if no_counters && condition.keys().all(|key| key == "counters") {
                self.fault(key, format!("{key} is empty: give it a condition, or remove it"));
            }
            self.within(key, |checker| checker.condition(condition, rule.on));
        }
        self.within("then", |checker| {
            for key in rule.then.keys().filter(|key| ["label", "weight"].contains(key)) {
                checker.fault(key, format!("only an option of a question has a {key}"));
            }
            checker.effects(&rule.then, rule.on, 0);
        });
    }

    fn condition(&mut self, condition: &Condition, on: On) {
        self.allowed(condition.keys(), CONDITIONS, on);
        for (name, _) in condition.counters.iter().flatten() {
            self.within("counters", |checker| checker.known_counter(name));
        }
    }

    fn effects(&mut self, effects: &Effects, on: On, nesting: usize) {
        self.allowed(effects.keys(), EFFECTS, on);
        let is_sole =
            |word: &&str| EFFECTS.iter().any(|k| k.word == *word && k.is_move_or_question);
        if let [first, second, ..] = Vec::from_iter(effects.keys().filter(is_sole))[..] {
            let message =
                format!("has both {first} and {second}, and may have one move or question");
            self.fault(second, message);
        }
        for (key, text) in [("say", &effects.say), ("question", &effects.question)] {
            text.iter().for_each(|text| self.text(key, text));
        }
        for (name, &value) in effects.set.iter().flatten() {
            if let Some(counter) = self.within("set", |checker| checker.known_counter(name))
                && !(0..=counter.max).contains(&value)
            {
                let max = counter.max;
                self.fault("set", format!("set {name} = {value} is not from 0 to its max, {max}"));
            }
        }
        for (name, _) in effects.add.iter().flatten() {
            self.within("add", |checker| checker.known_counter(name));
        }
        self.skip(effects.skip);
        if let Some(rivals) = &effects.rivals {
            self.within("rivals", |checker| checker.rivals(rivals));
        }
        if effects.question.is_some() && effects.questions().next().is_none() {
            self.fault("question", "a question needs its options under choose, chance or ask");
        }
        self.cards(effects);
        for (kind, key, options) in effects.questions() {
            self.question(kind, key, options, on, nesting + 1);
        }
    }

    fn rivals(&mut self, rivals: &OnRivals) {
        match (rivals.go_to, rivals.move_by, rivals.skip) {
            (Some(_), Some(_), _) => self.fault("move_by", "rivals has both go_to and move_by"),
            (None, None, None) => self.fault("who", "rivals needs go_to, move_by or skip"),
            _ => {}
        }
        self.skip(rivals.skip);
    }

    fn cards(&mut self, effects: &Effects) {
        let Some(cards) = &effects.cards else { return };
        if effects.ask.is_none() {
            self.fault("cards", "only an ask has cards");
        }
        self.cards += cards.len();
        if !self.at_most("cards", self.cards, MAX_CARDS) {
            return;
        }
        self.path.push("cards".into());
        for (index, card) in cards.iter().enumerate() {
            self.within(index, |checker| {
                checker.text("question", card.question());
                checker.text("answer", card.answer());
            });
        }
        self.path.pop();
    }

    fn question(
        &mut self,
        kind: QuestionKind,
        key: &str,
        options: &[Effects],
        on: On,
        nesting: usize,
    ) {
        if nesting > MAX_NESTING {
            let message =
                format!("{key} is nested {nesting} deep, over the limit of {MAX_NESTING}");
            return self.fault(key, message);
        }
        if !(2..=MAX_OPTIONS).contains(&options.len()) {
            let count = options.len();
            return self
                .fault(key, format!("{key} needs 2 to {MAX_OPTIONS} options, and has {count}"));
        }
        let faults_before = self.faults.len();
        self.path.push(key.into());
        for (index, option) in options.iter().enumerate() {
            self.within(index, |checker| {
                checker.option(kind, option);
                checker.effects(option, on, nesting);
            });
        }
        self.path.pop();
        let weights = || options.iter().map(|option| option.weight.unwrap_or(1.0));
        if let Some(error) =
            check_weights(weights).err().filter(|_| self.faults.len() == faults_before)
        {
            self.fault(key, error);
        }
    }

    fn option(&mut self, kind: QuestionKind, option: &Effects) {
        match &option.label {
            Some(label) => self.text("label", label),
            None => self.fault("label", "an option needs a label"),
        }
        match option.weight {
            Some(_) if kind == QuestionKind::Choose => {
                self.fault("weight", "an option under choose has no weight: the player decides");
            }
            Some(weight) if weight <= 0.0 => {
                self.fault("weight", format!("weight {weight} is not above 0"));
            }
            _ => {}
        }
    }

    fn allowed(&mut self, used: impl Iterator<Item = &'static str>, table: &[RuleKey], on: On) {
        for key in used.filter_map(|word| table.iter().find(|key| key.word == word)) {
            if !key.moments.contains(&on) {
                let moments = listed(key.moments.iter().map(|on| format!("{:?}", on.word())), "or");
                let (word, on) = (key.word, on.word());
                self.fault(word, format!("{word} is not allowed with on = {on:?}: use {moments}"));
            }
        }
    }

    fn known_counter(&mut self, name: &str) -> Option<Counter> {
        let counter = self.counters.get(name).copied();
        if counter.is_none() {
            self.fault(name, format!("no counter is named {}", quoted(name)));
            self.faults.last_mut()?.unknown_counter = Some(name.to_owned());
        }
        counter
    }

    fn skip(&mut self, turns: Option<i64>) {
        if let Some(turns) = turns {
            self.number("skip", turns, 1..=u8::MAX.into());
        }
    }

    fn number(&mut self, key: &str, value: i64, range: RangeInclusive<i64>) -> bool {
        let fits = range.contains(&value);
        if !fits {
            self.fault(
                key,
                format!("{key} {value} is not from {} to {}", range.start(), range.end()),
            );
        }
        fits
    }

    fn text(&mut self, key: &str, text: &str) {
        let length = text.chars().count();
        if length > MAX_TEXT {
            self.fault(key, format!("{key} has {length} characters, over the limit of {MAX_TEXT}"));
        } else if ["name", "label"].contains(&key) && text.trim().is_empty() {
            self.fault(key, format!("the {key} is empty"));
        }
    }

    fn at_most(&mut self, key: &str, count: usize, limit: usize) -> bool {
        if count > limit {
            self.fault(key, format!("{count} {key} are over the limit of {limit}"));
        }
        count <= limit
    }

    fn begin(&mut self, what: &str, name: &str, path: [Key; 2]) {
        (self.subject, self.path) = (format!("{what} {}: ", quoted(name)), path.into());
    }

    fn within<T>(&mut self, key: impl Into<Key>, check: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(key.into());
        let result = check(self);
        self.path.pop();
        result
    }

    fn fault(&mut self, key: &str, message: impl fmt::Display) {
        let path = self.path.iter().cloned().chain([key.into()]).collect();
        let message = format!("{}{message}", self.subject);
        self.faults.push(WrittenFault { path, message, unknown_counter: None });
    }
}

/// A name for a message, cut short if it is over the limit.
fn quoted(name: &str) -> String {
    format!("{:?}", name.chars().take(MAX_TEXT).collect::<String>())
}

impl WrittenRules {
    /// The cells that the rules name and `board` does not have.
    pub(crate) fn faults_on(&self, board: &Board) -> Vec<RuleFault> {
        let first = board.start();
        let mut faults = Vec::new();
        for (index, rule) in self.rules().iter().enumerate() {
            let mut check = |key, cell, may_be_the_goal| {
                let (is_allowed, last) = match may_be_the_goal {
                    true => (board.contains(cell), board.size()),
                    false => (is_in_play(board, cell), last_in_play(board)),
                };
                let fault = RuleFault::WrittenCell { rule: index, key, cell, first, last };
                if !is_allowed && faults.last() != Some(&fault) {
                    faults.push(fault);
                }
            };
            for (_, condition) in rule.conditions() {
                for (key, cells) in [("cell", &condition.cell), ("from", &condition.from)] {
                    let ranges = cells.iter().flat_map(|cells| cells.ranges());
                    ranges.flat_map(|r| [*r.start(), *r.end()]).for_each(|c| check(key, c, true));
                }
            }
            for effects in rule.then.with_options() {
                let for_rivals = effects.rivals.as_ref().and_then(|rivals| rivals.go_to);
                for (key, place, may_be_the_goal) in [
                    ("go_to", effects.go_to, false),
                    ("go_to", for_rivals, false),
                    ("land_on", effects.land_on, true),
                ] {
                    if let Some(Place::Cell(cell)) = place {
                        check(key, cell, may_be_the_goal);
                    }
                }
            }
        }
        faults
    }
}
