//! Best play, as a table of choices and in words.

mod facts;
mod words;

use std::fmt;

pub(crate) use facts::Facts;
pub use facts::SeatFacts;
use ladders_rules::internal::{Explore, Given, Telling};
use ladders_rules::{Need, Question, RuleSet, Rules, State, StepError, Variant};
use serde::Serialize;

use crate::best::{Duel, LonePlay, TIE};
use crate::error::Result;
use crate::limits::{Budget, Limits};
use crate::strategy::Point;

/// The cost of keeping one decision, which bounds memory.
const DECISION_COST: usize = 300 * Budget::STEP;

/// What to do at each choice. [`Solo::advice`](crate::Solo::advice) and
/// [`LiveOdds::advice`](crate::LiveOdds::advice) give it.
pub struct Advice<R: Rules = RuleSet> {
    decisions: Vec<Decision<R>>,
    sentences: Vec<String>,
}

/// One choice in one state, with its best option.
pub struct Decision<R: Rules = RuleSet> {
    state: State<R>,
    question: Question,
    answers: Vec<usize>,
    prospects: Vec<Prospect>,
    best: usize,
    matters: bool,
}

/// What an option leads to, if all later choices are the best.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Prospect {
    /// For a lone pawn.
    #[non_exhaustive]
    Alone {
        /// The chance that it ever finishes.
        finish_chance: f64,
        /// The mean turns of the games that finish, this one included, if any do.
        mean_turns: Option<f64>,
    },
    /// For one of two players.
    #[non_exhaustive]
    Duel {
        /// Their own chance of winning, less the rival's.
        lead: f64,
    },
}

impl<R: Rules> Advice<R> {
    pub(crate) fn of_lone_pawn(
        variant: &Variant<R>,
        play: &LonePlay<R>,
        limits: Limits,
    ) -> Result<Self> {
        let LonePlay { nodes, choices, picks, values } = play;
        let mut budget = limits.budget();
        budget.foresee((choices.each_choice().count() * DECISION_COST) as f64)?;
        let (mut state, mut decisions) = (variant.start(1)?, Vec::new());
        for (row, point) in choices.each_choice() {
            budget.spend(DECISION_COST)?;
            nodes.get(choices.owners[row] as usize).load(&mut state);
            let prospects = choices.rows.row(row).map(|edge| {
                let finish_chance = values.finish[edge.target];
                let mean_turns = (finish_chance > 0.0).then(|| values.turns_by(edge));
                Prospect::Alone { finish_chance, mean_turns }
            });
            let verdict = (picks[row], play.matters(row));
            decisions.push(Decision::new(variant, &state, point, prospects.collect(), verdict)?);
        }
        Ok(Self::new(variant, decisions))
    }

    pub(crate) fn of_duel(variant: &Variant<R>, duel: &Duel<R>, limits: Limits) -> Result<Self> {
        let mut budget = limits.budget();
        budget.foresee((duel.choice_count() * DECISION_COST) as f64)?;
        let mut decisions = Vec::new();
        duel.each_choice(&mut variant.start(2)?, &mut |state, point, best, leads| {
            budget.spend(DECISION_COST)?;
            let matters = leads.iter().any(|lead| lead + TIE < leads[best]);
            let prospects = leads.iter().map(|&lead| Prospect::Duel { lead }).collect();
            decisions.push(Decision::new(variant, state, point, prospects, (best, matters))?);
            Ok(())
        })?;
        Ok(Self::new(variant, decisions))
    }

    fn new(variant: &Variant<R>, mut decisions: Vec<Decision<R>>) -> Self {
        decisions.sort_by_cached_key(|decision| {
            let (seat, cells) = (decision.seat(), decision.state.positions());
            (seat, cells[seat], decision.rival().map(|rival| cells[rival]))
        });
        Self { sentences: words::sentences(variant, &decisions), decisions }
    }

    /// Every choice that any play can lead to, sorted by the cell on which its roll begins.
    pub fn decisions(&self) -> &[Decision<R>] {
        &self.decisions
    }

    /// The same in words that a player can follow, such as
    /// `Which die? Choose "1 to 3" on cells 41 to 46; otherwise "1 to 6".`
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }
}

impl<R: Rules> Decision<R> {
    fn new(
        variant: &Variant<R>,
        state: &State<R>,
        point: &Point,
        prospects: Vec<Prospect>,
        (best, matters): (usize, bool),
    ) -> Result<Self> {
        let (mut state, answers) = (state.clone(), point.answers.clone());
        let mut given = Given { roll: point.roll, answers: &answers };
        match variant.step_from(&mut state, &mut given, Telling::Nothing) {
            Err(StepError::Needs(ref need)) if let Need::Answer(question) = &**need => {
                Ok(Self { state, question: question.clone(), answers, prospects, best, matters })
            }
            // Only a policy that is not pure can fail to ask again.
            other => Err(other.err().unwrap_or(StepError::SpareAnswers { answers: 1 }).into()),
        }
    }

    pub(crate) fn seat(&self) -> usize {
        self.state.current_seat().unwrap_or(0)
    }

    pub(crate) fn rival(&self) -> Option<usize> {
        (self.state.positions().len() == 2).then(|| 1 - self.seat())
    }

    /// The state before the roll, with all that the policies remember.
    pub fn state(&self) -> &State<R> {
        &self.state
    }

    /// The question, with the pawn's cell and the throw so far.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The answers that the roll has had before this one.
    pub fn answers(&self) -> &[usize] {
        &self.answers
    }

    /// What each option leads to.
    pub fn prospects(&self) -> &[Prospect] {
        &self.prospects
    }

    /// The option to take, from 0.
    pub fn best(&self) -> usize {
        self.best
    }

    /// Whether some other option is worse.
    pub fn matters(&self) -> bool {
        self.matters
    }
}

impl<R: Rules> fmt::Debug for Advice<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Advice").field("sentences", &self.sentences).finish_non_exhaustive()
    }
}

impl<R: Rules> fmt::Debug for Decision<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { state, question, best, .. } = self;
        let mut fields = f.debug_struct("Decision");
        fields.field("state", state).field("question", question).field("best", best);
        fields.finish_non_exhaustive()
    }
}
