//! Each seat's chance of winning, from one roll to the next, and after each option of a question.

use ladders_analysis::{AnalysisError, LiveOdds, Odds, Sample};
use ladders_dice::Roll;
use ladders_engine::Input;
use ladders_engine::internal::split_inputs;
use ladders_rules::{Rules, Variant};
use serde::Serialize;
use utoipa::ToSchema;

use crate::limits;

#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct Chances {
    /// The chances are those before this roll.
    next_roll: u64,
    /// `exact` or `simulated`.
    method: &'static str,
    /// By seat, the chance of being the next to finish.
    win: Vec<f64>,
    nobody_wins: f64,
    /// The number of games that were simulated, unless the chances are exact.
    #[schema(required = true)]
    games: Option<u64>,
    /// The standard error of each seat's chance, unless the chances are exact.
    #[schema(required = true)]
    win_standard_error: Option<Vec<f64>>,
}

/// What an option of a question leads to.
#[derive(Serialize, ToSchema)]
pub(crate) struct Prospect {
    /// The chance that the player who is asked is the next to finish.
    win: f64,
    /// For a lone player who is sure to finish, the mean turns still to go.
    #[schema(required = true)]
    mean_turns: Option<f64>,
}

/// Follows one game of any rules, and keeps what it has solved from one roll to the next.
pub(crate) trait Follower: Send {
    /// Takes those of the game's `rolls`, each with its answers, that it has not had yet.
    fn catch_up(&mut self, rolls: &[(Roll, Vec<usize>)]) -> Result<(), AnalysisError>;

    /// The number of the roll that it stands before.
    fn next_roll(&self) -> u64;

    fn chances(&mut self) -> Result<Chances, AnalysisError>;

    /// One for each option of the question that the next roll comes to after `inputs`.
    fn prospects(&mut self, inputs: &[Input]) -> Result<Vec<Prospect>, AnalysisError>;
}

pub(super) struct Following<R: Rules> {
    variant: Variant<R>,
    odds: LiveOdds<R>,
    state: ladders_rules::State<R>,
    rolls_seen: usize,
    /// Every player and spectator asks the same question.
    answer: Option<Result<Chances, AnalysisError>>,
}

impl<R: Rules> Following<R> {
    pub(super) fn new(variant: &Variant<R>, seats: usize) -> Result<Self, AnalysisError> {
        let (odds, state) = (LiveOdds::new(variant, limits::chances()), variant.start(seats)?);
        Ok(Self { variant: variant.clone(), odds, state, rolls_seen: 0, answer: None })
    }
}

impl<R: Rules> Follower for Following<R> {
    fn catch_up(&mut self, rolls: &[(Roll, Vec<usize>)]) -> Result<(), AnalysisError> {
        for (roll, answers) in rolls.iter().skip(self.rolls_seen) {
            self.variant.step_with(&mut self.state, Some(*roll), answers)?;
            (self.rolls_seen, self.answer) = (self.rolls_seen + 1, None);
        }
        Ok(())
    }

    fn next_roll(&self) -> u64 {
        self.rolls_seen as u64 + 1
    }

    fn chances(&mut self) -> Result<Chances, AnalysisError> {
        if let Some(known) = &self.answer {
            return known.clone();
        }
        let answer = self.odds.at(&self.state).map(|odds| Chances {
            next_roll: self.next_roll(),
            method: if odds.sample().is_some() { "simulated" } else { "exact" },
            win: odds.win().to_vec(),
            nobody_wins: odds.nobody_wins(),
            games: odds.sample().map(Sample::games),
            win_standard_error: odds.sample().map(|sample| {
                odds.win().iter().map(|&chance| sample.standard_error_of(chance)).collect()
            }),
        });
        // That one client has gone says nothing of the game.
        if !matches!(answer, Err(AnalysisError::Cancelled)) {
            self.answer = Some(answer.clone());
        }
        answer
    }

    fn prospects(&mut self, inputs: &[Input]) -> Result<Vec<Prospect>, AnalysisError> {
        let Some(seat) = self.state.current_seat() else { return Ok(Vec::new()) };
        let (roll, answers) = split_inputs(inputs);
        let prospect = |odds: &Odds| Prospect {
            win: odds.win()[seat],
            mean_turns: odds.mean_turns().filter(|_| odds.win().len() == 1),
        };
        Ok(self.odds.of_options(&self.state, roll, &answers)?.iter().map(prospect).collect())
    }
}
