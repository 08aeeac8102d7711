//! `--rolls` and `--answers`.

use anyhow::{Context, Result, anyhow, bail};
use ladders_dice::{DiceError, ScriptedDice};
use ladders_engine::{Game, Input};
use ladders_rules::{Need, RuleSet, Variant};

use crate::figures::counted;
use crate::output;

/// Plays until the rolls run out or the game ends.
pub fn play<D>(game: &mut Game<RuleSet, D>, rolls: &str, answers: &str) -> Result<()> {
    let script = read_rolls(game.variant(), rolls).context("--rolls")?;
    let mut rolls = script.remaining().iter().enumerate();
    let mut answers = read_answers(answers).context("--answers")?.into_iter().enumerate();
    while let Some(player) = game.current_player() {
        match game.need()? {
            Need::Roll(_) => {
                let Some((index, &roll)) = rolls.next() else { break };
                game.give(Input::Roll(roll))
                    .with_context(|| format!("--rolls: roll {}", index + 1))?;
            }
            // A question before the throw belongs to a roll that the list does not have.
            Need::Answer(question) if question.roll().is_none() && rolls.len() == 0 => break,
            Need::Answer(question) => {
                let Some((index, option)) = answers.next() else {
                    let number = game.history().len() + 1;
                    bail!(
                        "--answers has run out: roll {number}, by {player}, needs an answer to {question}"
                    );
                };
                game.give(Input::Answer(option))
                    .with_context(|| format!("--answers: answer {}", index + 1))?;
            }
        }
    }
    let end = if game.is_over() { "the end of the game" } else { "the last roll" };
    for (left, what) in [(rolls.len(), "roll"), (answers.len(), "answer")] {
        if left > 0 {
            output::warn(format_args!("ignored {} left over after {end}", counted(left, what)));
        }
    }
    Ok(())
}

/// Rolls between commas. A face may be 0 only in a game whose dice or rules could have one.
pub fn read_rolls(variant: &Variant, text: &str) -> Result<ScriptedDice, DiceError> {
    match variant.dice().faces().is_some() || !variant.rules().written_rules().is_empty() {
        true => ScriptedDice::with_blanks(text),
        false => text.parse(),
    }
}

/// The index of each option, which people count from 1.
fn read_answers(text: &str) -> Result<Vec<usize>> {
    let index = |word: &str| {
        let index = word.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        index.ok_or_else(|| anyhow!("{:?} is not the number of an option, from 1", word.trim()))
    };
    text.trim().split_terminator(',').map(index).collect()
}
