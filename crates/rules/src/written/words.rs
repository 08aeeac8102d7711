//! A written rule as one would tell it to a family.

use ladders_dice::DiceSpec;

use super::data::{Condition, Effects, JumpKind, OnRivals, Place, Steps, Who};
use super::{Counter, Numbers, On, Rule, WrittenRules};
use crate::QuestionKind;
use crate::question::share;

/// As in "When you stop on 19, if nobody else is there: miss a turn."
pub(super) fn sentence(rule: &Rule) -> String {
    let mut sentence = rule.on.phrase().to_owned();
    if let Some(mut condition) = rule.only_if.clone() {
        if matches!(rule.on, On::Arrive | On::Rest) {
            sentence += &take_place(&mut condition, rule.on).unwrap_or_default();
        }
        let clauses = clauses(&condition, rule.on);
        if !clauses.is_empty() {
            sentence += &format!(", if {}", listed(clauses, "and"));
        }
    }
    if let Some(condition) = &rule.unless {
        sentence += &format!(", unless {}", listed(clauses(condition, rule.on), "and"));
    }
    let jump = rule.only_if.as_ref().and_then(|condition| condition.jump);
    let mut effects = told(&rule.then, jump).unwrap_or_else(|| "nothing happens".to_owned());
    if !effects.trim_end_matches('"').ends_with(['.', '!', '?']) {
        effects.push('.');
    }
    format!("{sentence}: {effects}")
}

/// Takes the part of `condition` that says where the pawn has come to, to follow "When you land".
fn take_place(condition: &mut Condition, on: On) -> Option<String> {
    if let Some(cells) = condition.cell.take() {
        return Some(format!(" on {}", cells_in_words(&cells)));
    }
    let place = match (condition.jump.take()?, on) {
        (JumpKind::Snake, On::Rest) => " after sliding down a snake",
        (JumpKind::Ladder, On::Rest) => " after climbing a ladder",
        (JumpKind::Snake, _) => " on a snake's head",
        (JumpKind::Ladder, _) => " at a ladder's foot",
    };
    Some(place.to_owned())
}

/// No picture numbers cell 0: it is the start.
fn cells_in_words(cells: &Numbers) -> String {
    let numbers = cells.to_string();
    numbers.strip_prefix('0').map_or_else(|| numbers.clone(), |rest| format!("the start{rest}"))
}

fn clauses(condition: &Condition, on: On) -> Vec<String> {
    let Condition { cell, from, total, faces, doubles, jump, rival, counters } = condition;
    let either = |holds: &Option<bool>, yes: &str, no: &str| {
        holds.map(|holds| if holds { yes } else { no }.to_owned())
    };
    let jump = jump.map(|kind| match (kind, on) {
        (JumpKind::Snake, On::Rest) => "a snake brought you there",
        (JumpKind::Ladder, On::Rest) => "a ladder brought you there",
        (JumpKind::Snake, _) => "a snake starts there",
        (JumpKind::Ladder, _) => "a ladder starts there",
    });
    let clauses = [
        cell.as_ref().map(|cells| format!("you are on {}", cells_in_words(cells))),
        from.as_ref().map(|cells| format!("you came from {}", cells_in_words(cells))),
        total.as_ref().map(|totals| format!("you rolled {totals}")),
        faces.as_ref().map(|faces| format!("the dice show {}", listed(&faces.0, "and"))),
        either(doubles, "you rolled doubles", "you did not roll doubles"),
        jump.map(str::to_owned),
        either(rival, "another pawn is there", "nobody else is there"),
    ];
    let counters = counters.iter().flatten();
    let counters = counters.map(|(name, values)| format!("the \"{name}\" counter is {values}"));
    clauses.into_iter().flatten().chain(counters).collect()
}

/// A sentence for each counter: who keeps it, where it starts, and how high it goes.
pub fn counters_in_words(written: &WrittenRules) -> impl Iterator<Item = String> {
    written.counters().iter().map(|(name, Counter { max, start, shared })| {
        let keeper = if *shared { "All share one" } else { "Each player keeps a" };
        format!(
            "{keeper} counter called \"{name}\", which starts at {start} and runs from 0 to {max}."
        )
    })
}

/// As in "two 8-sided dice", unless they are a list of whole rolls.
pub fn dice_in_words(dice: &DiceSpec) -> Option<String> {
    let (count, sides) = (dice.count(), dice.sides());
    let noun = if count == 1 { "die" } else { "dice" };
    if let Some(faces) = dice.faces() {
        return Some(format!("{} {noun} with the faces {}", spelt(count), listed(faces, "and")));
    }
    let kind = match DiceSpec::standard(count, sides) {
        _ if dice.weights().is_some() => "loaded ",
        Ok(standard) if standard == *dice || dice.is_crooked() => "",
        _ => return None,
    };
    let sided = if sides == 6 { String::new() } else { format!("{sides}-sided ") };
    let even = if dice.is_crooked() { " with only even numbers" } else { "" };
    Some(format!("{} {kind}{sided}{noun}{even}", spelt(count)))
}

/// A saying is told only where the effects do nothing else, since it mostly repeats them.
fn told(effects: &Effects, jump: Option<JumpKind>) -> Option<String> {
    match deeds(effects, jump) {
        deeds if deeds.is_empty() => effects.say.as_ref().map(|text| format!("\"{text}\"")),
        deeds => Some(listed(deeds, "and")),
    }
}

/// `jump` is the kind that the rule is confined to, if any.
fn deeds(effects: &Effects, jump: Option<JumpKind>) -> Vec<String> {
    let when = |holds: Option<bool>, words: &str| (holds == Some(true)).then(|| words.to_owned());
    let sets =
        effects.set.iter().flatten().map(|(name, value)| format!("set \"{name}\" to {value}"));
    let sums = effects.add.iter().flatten().map(|(name, number)| match number {
        ..0 => format!("take {} from \"{name}\"", number.unsigned_abs()),
        _ => format!("add {number} to \"{name}\""),
    });
    let others = [
        effects.dice.as_ref().map(|dice| {
            format!("throw {}", dice_in_words(dice).unwrap_or_else(|| dice.to_string()))
        }),
        effects.steps.map(|steps| match steps {
            Steps::Exactly(0) => "move no steps".to_owned(),
            Steps::Exactly(steps) => format!("move {} instead", distance(steps)),
            Steps::Largest => "move by the largest die".to_owned(),
            Steps::Smallest => "move by the smallest die".to_owned(),
            Steps::Difference => "move by the difference of the dice".to_owned(),
            Steps::Back => "move backwards".to_owned(),
        }),
        when(effects.stay, "stay where you are"),
        when(
            effects.ignore_jump,
            match jump {
                Some(JumpKind::Snake) => "do not slide down",
                Some(JumpKind::Ladder) => "do not climb",
                None => "do not take the snake or ladder",
            },
        ),
        effects
            .again
            .map(|again| if again { "roll again" } else { "do not roll again" }.to_owned()),
        effects.skip.map(|turns| format!("miss {}", turns_in_words(turns))),
        effects.rivals.as_ref().map(on_rivals),
        effects.go_to.map(|place| format!("go to {}", place_in_words(place))),
        effects.land_on.map(|place| format!("land on {}", place_in_words(place))),
        effects.move_by.map(|steps| format!("move {}", distance(steps))),
        when(effects.move_again, "move as far again"),
        effects.swap.map(|_| "change places with the leader".to_owned()),
        effects.questions().next().map(|(kind, _, options)| question(effects, kind, options, jump)),
    ];
    sets.chain(sums).chain(others.into_iter().flatten()).collect()
}

fn question(
    effects: &Effects,
    kind: QuestionKind,
    options: &[Effects],
    jump: Option<JumpKind>,
) -> String {
    let label = |option: &Effects| format!("\"{}\"", option.label.as_deref().unwrap_or_default());
    let offered = |odds: &dyn Fn(&Effects) -> Option<String>| {
        let offer = |option| {
            let about = Vec::from_iter(odds(option).into_iter().chain(told(option, jump)));
            with_aside(label(option), &about.join(": "))
        };
        listed(options.iter().map(offer), "or")
    };
    match kind {
        QuestionKind::Choose => format!("choose {}", offered(&|_| None)),
        QuestionKind::Chance => {
            format!("chance picks {}", offered(&|option| Some(odds(option, options))))
        }
        QuestionKind::Ask => {
            let task = match &effects.question {
                _ if effects.cards.is_some() => "answer a card".to_owned(),
                Some(text) => format!("answer \"{text}\""),
                None => format!("say {}", listed(options.iter().map(label), "or")),
            };
            let outcome = |option| Some(format!("if {}, {}", label(option), told(option, jump)?));
            with_aside(task, &Vec::from_iter(options.iter().filter_map(outcome)).join("; "))
        }
    }
}

fn with_aside(words: String, aside: &str) -> String {
    if aside.is_empty() { words } else { format!("{words} ({aside})") }
}

/// The chance of one of `options`: as in "1 in 3" if their weights are small whole numbers.
fn odds(option: &Effects, options: &[Effects]) -> String {
    let weight = |option: &Effects| option.weight.unwrap_or(1.0);
    let total: f64 = options.iter().map(weight).sum();
    if total <= 100.0 && options.iter().all(|option| weight(option).fract() == 0.0) {
        return format!("{} in {total}", weight(option));
    }
    match 100.0 * share(weight(option), options.iter().map(weight)) {
        ..1.0 => "under 1%".to_owned(),
        99.5.. => "over 99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

fn on_rivals(effect: &OnRivals) -> String {
    let who = match effect.who {
        Who::Here => "anyone else on that cell",
        Who::Leader => "the leader",
        Who::All => "everyone else",
    };
    let fates = [
        effect.go_to.map(|place| format!("goes to {}", place_in_words(place))),
        effect.move_by.map(|steps| format!("moves {}", distance(steps))),
        effect.skip.map(|turns| format!("misses {}", turns_in_words(turns))),
    ];
    format!("{who} {}", listed(fates.into_iter().flatten(), "and"))
}

fn distance(steps: i32) -> String {
    format!("{} {}", if steps < 0 { "back" } else { "forward" }, steps.unsigned_abs())
}

/// "a turn", or "2 turns".
pub fn turns_in_words(turns: i64) -> String {
    if turns == 1 { "a turn".to_owned() } else { format!("{turns} turns") }
}

fn place_in_words(place: Place) -> String {
    match place {
        Place::Start | Place::Cell(0) => "the start".to_owned(),
        Place::Cell(cell) => cell.to_string(),
        Place::From => "the cell you came from".to_owned(),
    }
}

/// A small number as a word, and any other in digits.
pub fn spelt(number: u32) -> String {
    const WORDS: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    WORDS.get(number as usize).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// As in "a, b or c".
pub fn listed(parts: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} {conjunction} {last}", parts.join(", ")) }
}
