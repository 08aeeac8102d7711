//! A written rule as one would tell it to a family.

use super::data::{Condition, Effects, JumpKind, OnRivals, Place, Steps, Who};
use super::{On, Rule};
use crate::QuestionKind;

/// As in "When you stop on 19, if nobody else is there: miss a turn."
pub(super) fn sentence(rule: &Rule) -> String {
    let mut sentence = rule.on.phrase().to_owned();
    if let Some(condition) = &rule.only_if {
        let mut clauses = clauses(condition, rule.on);
        if let (Some(cells), On::Arrive | On::Rest) = (&condition.cell, rule.on) {
            sentence += &format!(" on {cells}");
            clauses.remove(0);
        }
        if !clauses.is_empty() {
            sentence += &format!(", if {}", listed(clauses, "and"));
        }
    }
    if let Some(condition) = &rule.unless {
        sentence += &format!(", unless {}", listed(clauses(condition, rule.on), "and"));
    }
    let mut effects = told(&rule.then);
    if !effects.trim_end_matches('"').ends_with(['.', '!', '?']) {
        effects.push('.');
    }
    format!("{sentence}: {effects}")
}

/// The cell's clause, if there is one, comes first.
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
        cell.as_ref().map(|cells| format!("you are on {cells}")),
        from.as_ref().map(|cells| format!("you came from {cells}")),
        total.as_ref().map(|totals| format!("you rolled {totals}")),
        faces.as_ref().map(|faces| format!("the dice show {}", listed(&faces.0, "and"))),
        either(doubles, "you rolled doubles", "you did not roll doubles"),
        jump.map(str::to_owned),
        either(rival, "another pawn is there", "nobody else is there"),
    ];
    let counters = counters.iter().flatten().map(|(name, values)| format!("{name} is {values}"));
    clauses.into_iter().flatten().chain(counters).collect()
}

/// A saying is told only where the rule does nothing else, since it mostly repeats the rule.
fn told(effects: &Effects) -> String {
    let deeds = deeds(effects);
    match &effects.say {
        _ if !deeds.is_empty() => listed(deeds, "and"),
        Some(text) => format!("\"{text}\""),
        None => "nothing happens".to_owned(),
    }
}

fn deeds(effects: &Effects) -> Vec<String> {
    let when = |holds: Option<bool>, words: &str| (holds == Some(true)).then(|| words.to_owned());
    let sets = effects.set.iter().flatten().map(|(name, value)| format!("set {name} to {value}"));
    let sums = effects.add.iter().flatten().map(|(name, number)| match number {
        ..0 => format!("take {} from {name}", number.unsigned_abs()),
        _ => format!("add {number} to {name}"),
    });
    let others = [
        effects.dice.as_ref().map(|dice| format!("throw {dice}")),
        effects.steps.map(|steps| match steps {
            Steps::Exactly(steps) => format!("move {} instead", distance(steps)),
            Steps::Largest => "move by the largest die".to_owned(),
            Steps::Smallest => "move by the smallest die".to_owned(),
            Steps::Difference => "move by the difference of the dice".to_owned(),
            Steps::Back => "move backwards".to_owned(),
        }),
        when(effects.stay, "stay where you are"),
        when(effects.ignore_jump, "do not take the snake or ladder"),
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
        effects.questions().next().map(|(kind, _, options)| question(effects, kind, options)),
    ];
    sets.chain(sums).chain(others.into_iter().flatten()).collect()
}

fn question(effects: &Effects, kind: QuestionKind, options: &[Effects]) -> String {
    let weight = |option: &Effects| option.weight.unwrap_or(1.0);
    let total: f64 = options.iter().map(weight).sum();
    let option = |option: &Effects| {
        let odds = (kind == QuestionKind::Chance).then(|| format!("{} in {total}", weight(option)));
        let deeds = Some(deeds(option)).filter(|deeds| !deeds.is_empty());
        let about = Vec::from_iter(odds.into_iter().chain(deeds.map(|all| listed(all, "and"))));
        let label = option.label.as_deref().unwrap_or_default();
        match about.as_slice() {
            [] => format!("\"{label}\""),
            _ => format!("\"{label}\" ({})", about.join(": ")),
        }
    };
    let verb = match kind {
        QuestionKind::Choose => "choose",
        QuestionKind::Chance => "chance picks",
        QuestionKind::Ask if effects.cards.is_some() => "answer a card, then say",
        QuestionKind::Ask => "say",
    };
    let options = listed(options.iter().map(option), "or");
    match &effects.question {
        Some(text) if kind == QuestionKind::Ask && effects.cards.is_none() => {
            format!("answer \"{text}\" with {options}")
        }
        _ => format!("{verb} {options}"),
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

fn turns_in_words(turns: i64) -> String {
    if turns == 1 { "a turn".to_owned() } else { format!("{turns} turns") }
}

fn place_in_words(place: Place) -> String {
    match place {
        Place::Cell(cell) => cell.to_string(),
        Place::Start => "the start".to_owned(),
        Place::From => "the cell you came from".to_owned(),
    }
}

/// As in "a, b or c".
pub fn listed(parts: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} {conjunction} {last}", parts.join(", ")) }
}
