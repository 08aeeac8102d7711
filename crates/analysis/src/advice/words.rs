//! Puts a table of decisions into few sentences.
//!
//! For each question it finds the facts that the best option depends on. One of them, a cell, is
//! told in ranges, and each combination of the others gets a sentence.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ladders_rules::internal::{Printable, Walk};
use ladders_rules::{Rules, Variant};

use super::Decision;
use super::facts::{Facts, SeatFacts};

/// The most for one question. Nobody would follow more.
const MOST_SENTENCES: usize = 24;
const MOST_RANGES: usize = 30;

/// A range may pass over so few cells on which the choice is not put, or does not matter.
const WIDEST_GAP: u32 = 3;

/// One fact: a number to order by, and the words. They are empty if it goes without saying.
type Fact = (u32, String);

/// Where these stand among a case's facts. The rest follow, the least useful last.
const CELL: usize = 0;
const RIVAL_CELL: usize = 1;
const STREAK: usize = 2;

struct Case {
    facts: Vec<Fact>,
    best: usize,
}

pub(super) fn sentences<R: Rules>(variant: &Variant<R>, decisions: &[Decision<R>]) -> Vec<String> {
    let (mut questions, mut cases) = (Walk::<_>::new(u32::MAX), BTreeMap::<_, Vec<Case>>::new());
    for (decision, facts) in decisions.iter().zip(Facts::of_each(variant, decisions)) {
        let question = decision.question();
        let cases = cases.entry(questions.reach(&(question.text(), question.options())).ok());
        let case = || Case { facts: told(decision, &facts), best: decision.best() };
        cases.or_default().extend(decision.matters().then(case));
    }
    let mut sentences = Vec::new();
    for (&(text, options), cases) in questions.states().iter().zip(cases.into_values()) {
        let stop = if text.ends_with(['?', '.', '!', ':']) { "" } else { ":" };
        let begin = |rest| format!("{}{stop} {rest}", Printable(text));
        sentences.extend(about_question(cases, options).into_iter().map(begin));
    }
    sentences
}

fn told<R: Rules>(decision: &Decision<R>, Facts { own, rival, streak }: &Facts) -> Vec<Fact> {
    let (question, rival_cell) =
        (decision.question(), rival.as_ref().map_or(0, |rival| rival.from));
    let answers = Vec::from_iter(decision.answers().iter().map(|answer| (answer + 1).to_string()));
    let mut facts = vec![
        (question.cell(), format!("on cell {}", question.cell())),
        (rival_cell, format!("with the rival on cell {rival_cell}")),
        (*streak, String::new()),
        question
            .roll()
            .map_or_else(Fact::default, |roll| (roll.total(), format!("after a throw of {roll}"))),
    ];
    let of_seat = |seat: &SeatFacts, whose: &str| {
        let counter = |(name, &value): (&String, &u8)| {
            (value.into(), format!("with {whose}{} at {value}", Printable(name)))
        };
        let mut facts: Vec<Fact> = seat.counters.iter().map(counter).collect();
        facts.push(match seat.memory {
            0 => (0, format!("with {whose}memory as at the start")),
            number => (number, format!("with {whose}memory number {number}")),
        });
        facts
    };
    facts.extend(of_seat(own, ""));
    if let Some(rival) = rival {
        facts.extend(of_seat(rival, "the rival's "));
        facts.push((
            rival.owed_turns.into(),
            format!("with the rival's turns to lose at {}", rival.owed_turns),
        ));
    }
    facts.push(match answers.is_empty() {
        true => (0, "as the roll's first answer".to_owned()),
        false => (1, format!("after answering {}", answers.join(", "))),
    });
    facts.push((own.from, format!("coming from cell {}", own.from)));
    facts.push((decision.seat() as u32, format!("in seat {}", decision.seat() + 1)));
    facts
}

fn about_question(mut cases: Vec<Case>, options: &[String]) -> Vec<String> {
    if cases.is_empty() {
        return vec!["It makes no difference.".to_owned()];
    }
    let depends_on_streak = needed_facts(&cases).contains(&STREAK);
    if depends_on_streak {
        let first = cases.iter().map(|case| case.facts[STREAK].0).min();
        cases.retain(|case| Some(case.facts[STREAK].0) == first);
    }
    let mut needed = needed_facts(&cases);
    let kinds =
        |&fact: &usize| BTreeSet::from_iter(cases.iter().map(|case| case.facts[fact].0)).len();
    let axis =
        [RIVAL_CELL, CELL].into_iter().filter(|fact| needed.contains(fact)).max_by_key(kinds);
    let axis = axis.unwrap_or(CELL);
    needed.retain(|&fact| fact != axis);

    let mut groups = BTreeMap::<_, BTreeMap<u32, usize>>::new();
    for case in &cases {
        groups.entry(case.only(&needed)).or_default().insert(case.facts[axis].0, case.best);
    }
    let sentence = |(facts, picks): (&Vec<&Fact>, _)| {
        let setting = Vec::from_iter(facts.iter().map(|(_, words)| words.as_str())).join(", ");
        let place = if axis == CELL { "on" } else { "if the rival is on" };
        let advice = by_cell(picks, options, place);
        match setting.trim_start_matches(", ").split_at_checked(1) {
            Some((first, rest)) => format!("{}{rest}, choose {advice}.", first.to_uppercase()),
            None => format!("Choose {advice}."),
        }
    };
    let mut sentences: Vec<String> = groups.iter().take(MOST_SENTENCES).map(sentence).collect();
    if groups.len() > MOST_SENTENCES {
        let cases = groups.len();
        sentences =
            vec![format!("It would take {cases} sentences to tell: see the table of decisions.")];
    } else if depends_on_streak {
        sentences.push("After an extra roll it can differ: see the table of decisions.".to_owned());
    }
    sentences
}

impl Case {
    fn only(&self, facts: &[usize]) -> Vec<&Fact> {
        facts.iter().map(|&fact| &self.facts[fact]).collect()
    }
}

/// Drops each fact in turn, from the last, if the others still tell the best option.
fn needed_facts(cases: &[Case]) -> Vec<usize> {
    let mut needed: Vec<usize> = (0..cases[0].facts.len()).collect();
    for fact in (0..needed.len()).rev() {
        let others = Vec::from_iter(needed.iter().copied().filter(|&other| other != fact));
        let mut seen = HashMap::new();
        if cases
            .iter()
            .all(|case| *seen.entry(case.only(&others)).or_insert(case.best) == case.best)
        {
            needed = others;
        }
    }
    needed
}

/// `"A" on cells 3 to 5 and 9; otherwise "B"`, where the commonest option comes last.
fn by_cell(picks: &BTreeMap<u32, usize>, options: &[String], place: &str) -> String {
    let label = |option: usize| format!("\"{}\"", Printable(&options[option]));
    let count = |option: &usize| picks.values().filter(|&pick| pick == option).count();
    let usual = (0..options.len()).rev().max_by_key(count).unwrap_or(0);
    let picks = Vec::from_iter(picks);
    let runs = || picks.chunk_by(|one, next| one.1 == next.1 && next.0 - one.0 <= WIDEST_GAP);
    let mut parts = Vec::new();
    for option in (0..options.len()).filter(|option| *option != usual && count(option) > 0) {
        let ranges = runs().filter(|run| *run[0].1 == option).flat_map(|run| match run {
            [(first, _), _, .., (last, _)] => vec![format!("{first} to {last}")],
            few => few.iter().map(|(cell, _)| cell.to_string()).collect(),
        });
        let mut ranges: Vec<String> = ranges.collect();
        if ranges.len() > MOST_RANGES {
            ranges.truncate(MOST_RANGES);
            ranges.push("more in the table of decisions".to_owned());
        }
        let cells = match &ranges[..] {
            [first @ .., last] if !first.is_empty() => {
                format!("cells {} and {last}", first.join(", "))
            }
            _ if count(&option) == 1 => format!("cell {}", ranges.concat()),
            _ => format!("cells {}", ranges.concat()),
        };
        parts.push(format!("{} {place} {cells}", label(option)));
    }
    parts.push(format!("{}{}", if parts.is_empty() { "" } else { "otherwise " }, label(usual)));
    parts.join("; ")
}
