//! A question as clients see it.

use ladders_dice::Roll;
use ladders_rules::{Card, Note, QuestionKind};
use serde::Serialize;
use utoipa::ToSchema;

use crate::hosted::HostedGame;

/// What a roll waits for.
#[derive(Serialize, ToSchema)]
pub(super) struct OpenQuestion {
    /// The number of the roll.
    roll: u64,
    /// Its place among the roll's questions, from 1. Those that chance has answered count.
    index: usize,
    /// Who is to answer.
    player: String,
    /// `choose`, for the player to decide, or `ask`, for them to report what happened.
    #[schema(value_type = String)]
    kind: QuestionKind,
    text: String,
    /// The label of each option.
    options: Vec<String>,
    /// What was thrown, or `null` before the throw.
    #[schema(required = true, value_type = Option<Vec<u32>>)]
    faces: Option<Roll>,
    /// A quiz card, with its `question` and `answer`.
    #[schema(required = true, value_type = Option<Object>)]
    card: Option<Card>,
    /// The name of the rule that asks.
    rule: String,
    /// Where the pawn stands while the roll waits.
    cell: u32,
    /// What the rules have done in this roll so far, as in an event.
    #[schema(value_type = Vec<Object>)]
    notes: Vec<Note<String>>,
}

impl OpenQuestion {
    pub(super) fn of(hosted: &HostedGame) -> Option<Self> {
        let (index, question) = hosted.question()?;
        let name = |&seat: &usize| hosted.seats()[seat].name.clone();
        Some(Self {
            roll: hosted.next_roll(),
            index,
            player: hosted.current()?.name.clone(),
            kind: question.kind(),
            text: question.text().to_owned(),
            options: question.options().to_vec(),
            faces: question.roll(),
            card: question.card().cloned(),
            rule: question.rule().to_owned(),
            cell: question.cell(),
            notes: question.notes().iter().map(|note| note.map_rival(name)).collect(),
        })
    }
}
