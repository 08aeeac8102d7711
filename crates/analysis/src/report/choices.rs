//! The parts of a report that are about choices.

use ladders_dice::Roll;
use ladders_rules::{Rules, Variant};
use serde::Serialize;

use crate::advice::{Facts, SeatFacts};
use crate::{Advice, Decision, Prospect};

/// Best play, for a lone pawn or for two players.
#[derive(Clone, Debug, Serialize)]
pub struct AdviceReport {
    pub advice: Vec<String>,
    /// Only on request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decisions: Option<Vec<DecisionReport>>,
}

/// Seats, answers and options count from 1.
#[derive(Clone, Debug, Serialize)]
pub struct DecisionReport {
    pub seat: usize,
    #[serde(flatten)]
    pub own: SeatFacts,
    pub streak: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<SeatFacts>,
    pub faces: Option<Roll>,
    pub answers: Vec<usize>,
    pub cell: u32,
    pub rule: String,
    pub question: String,
    pub options: Vec<OptionReport>,
    pub best: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct OptionReport {
    pub label: String,
    #[serde(flatten)]
    pub prospect: Prospect,
}

impl AdviceReport {
    pub(super) fn new<R: Rules>(variant: &Variant<R>, advice: &Advice<R>, in_full: bool) -> Self {
        let decisions = in_full.then(|| DecisionReport::of_each(variant, advice));
        Self { advice: advice.sentences().to_vec(), decisions }
    }
}

impl DecisionReport {
    /// A row for each decision of `advice`.
    pub fn of_each<R: Rules>(variant: &Variant<R>, advice: &Advice<R>) -> Vec<Self> {
        let report = |(decision, Facts { own, rival, streak }): (&Decision<R>, _)| {
            let question = decision.question();
            let options = question.options().iter().cloned().zip(decision.prospects());
            Self {
                seat: decision.seat() + 1,
                own,
                streak,
                rival,
                faces: question.roll(),
                answers: decision.answers().iter().map(|answer| answer + 1).collect(),
                cell: question.cell(),
                rule: question.rule().to_owned(),
                question: question.text().to_owned(),
                options: options
                    .map(|(label, &prospect)| OptionReport { label, prospect })
                    .collect(),
                best: decision.best() + 1,
            }
        };
        let decisions = advice.decisions();
        decisions.iter().zip(Facts::of_each(variant, decisions)).map(report).collect()
    }
}
