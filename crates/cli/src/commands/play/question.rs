//! A question, as it is put to a person.

use anstyle::Style;
use ladders_engine::Game;
use ladders_rules::{Deed, Question, RuleSet};

use super::frame::Message;
use crate::output::BOLD;

/// More options than this share their lines, to leave room for the board.
const MOST_LISTED: usize = 4;

/// The roll so far, the card, the question, and the options with their `hints`, if there are any.
pub fn lines<D>(
    game: &Game<RuleSet, D>,
    question: &Question,
    shows_answer: bool,
    hints: &[String],
) -> Vec<Message> {
    let plain = |text| (Style::new(), text);
    let mut lines = Vec::from_iter(so_far(game, question).map(plain));
    if let Some(card) = question.card() {
        lines.push((BOLD, format!("Card: {}", card.question())));
        lines.extend(shows_answer.then(|| plain(format!("Answer: {}", card.answer()))));
    }
    lines.push((BOLD, question.text().to_owned()));
    let option = |(index, label): (usize, &String)| match hints.get(index) {
        Some(hint) => format!("  {}) {label}: {hint}", index + 1),
        None => format!("  {}) {label}", index + 1),
    };
    let options = question.options().iter().enumerate().map(option);
    match options.len() {
        ..=MOST_LISTED => lines.extend(options.map(plain)),
        _ => lines.push(plain(options.collect())),
    }
    lines
}

/// The index of the option that `typed` is the number or the label of.
pub fn option(question: &Question, typed: &str) -> Option<usize> {
    let options = question.options();
    let numbered =
        typed.parse::<usize>().ok().filter(|number| (1..=options.len()).contains(number));
    let is_named = |label: &String| label.trim().to_lowercase() == typed.to_lowercase();
    numbered.map(|number| number - 1).or_else(|| options.iter().position(is_named))
}

/// As in "alice rolled 4 and is on 16 (goose: 12 -> 16)."
fn so_far<D>(game: &Game<RuleSet, D>, question: &Question) -> Option<String> {
    let names = Vec::from_iter(game.players());
    let player = game.current_player()?;
    let notes = question.notes().iter().map(|note| note.map_rival(|&seat| names[seat]));
    let notes = notes.map(|note| match note.deed() {
        Deed::Say { .. } => note.to_string(),
        _ => format!("{}: {note}", note.rule()),
    });
    let notes = match Vec::from_iter(notes).join("; ") {
        none if none.is_empty() => none,
        notes => format!(" ({notes})"),
    };
    match question.roll() {
        Some(roll) => Some(format!("{player} rolled {roll} and is on {}{notes}.", question.cell())),
        None => (!notes.is_empty()).then(|| format!("{player} is about to roll{notes}.")),
    }
}
