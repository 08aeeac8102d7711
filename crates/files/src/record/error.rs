use std::io;

use ladders_dice::{DiceSpec, Roll};
use ladders_engine::ReplayError;
use thiserror::Error;

use super::header::FORMAT;

/// Why a record cannot be read, replayed or written. Lines are counted from 1.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum RecordError {
    /// Reading or writing failed. A file that is in the way has the kind `AlreadyExists`.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Another [`RecordFile`](super::RecordFile), in any process, has the file open.
    #[error("the record is in use: its game is being played elsewhere")]
    InUse,
    /// The input does not begin with a record's header, for this `reason`.
    #[error("not a record: {reason}")]
    NotARecord { reason: String },
    /// The record is in a `format` that came after this release.
    #[error(
        "the record is in format {format}, and this version of Ladders reads only format {FORMAT}"
    )]
    NewerFormat { format: u64 },
    /// `line` is not a valid header, event or undo, as `message` explains.
    #[error("line {line}: {message}")]
    Malformed { line: usize, message: String },
    /// The faces on `line` do not give the event that it holds, for this `cause`.
    #[error("line {line}: {cause}")]
    Differs { line: usize, cause: ReplayError },
    /// `line` undoes roll `number`, when `standing` rolls stand.
    #[error("line {line}: roll {number} cannot be undone, as {}", last_roll(*standing))]
    BadUndo { line: usize, number: u64, standing: usize },
    /// The game was played by the `recorded` rules, and the `given` ones are not the same.
    #[error("the record needs the rules ({recorded}), not ({given})")]
    OtherRules { recorded: String, given: String },
    /// The game to be saved has another board, dice, rules or players than the file.
    #[error("the record is of a game with another board, dice, rules or players")]
    OtherGame,
    /// Roll `number` is a `roll` that the variant's `dice` cannot show.
    #[error(
        "roll {number} cannot be recorded, as the dice ({dice}) cannot show {roll}: give the \
         variant a `DiceSpec` that covers the script"
    )]
    ImpossibleRoll { number: u64, roll: Roll, dice: DiceSpec },
}

impl RecordError {
    /// The line that is at fault, if one is.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::Malformed { line, .. }
            | Self::Differs { line, .. }
            | Self::BadUndo { line, .. } => Some(line),
            _ => None,
        }
    }
}

fn last_roll(standing: usize) -> String {
    match standing {
        0 => "no roll stands".to_owned(),
        _ => format!("the last that stands is roll {standing}"),
    }
}
