//! Each seat's chance of winning, from one roll to the next.

use ladders_analysis::{AnalysisError, LiveOdds, Sample};
use ladders_dice::Roll;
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

/// Follows one game of any rules, and keeps what it has solved from one roll to the next.
pub(crate) trait Follower: Send {
    /// The chances after the game's `rolls` so far, each with its answers, or after more if it has
    /// been given more before.
    fn chances_after(&mut self, rolls: &[(Roll, Vec<usize>)]) -> Result<Chances, AnalysisError>;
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
    fn chances_after(&mut self, rolls: &[(Roll, Vec<usize>)]) -> Result<Chances, AnalysisError> {
        for (roll, answers) in rolls.iter().skip(self.rolls_seen) {
            self.variant.step_with(&mut self.state, Some(*roll), answers)?;
            (self.rolls_seen, self.answer) = (self.rolls_seen + 1, None);
        }
        let solve = || {
            self.odds.at(&self.state).map(|odds| Chances {
                next_roll: self.rolls_seen as u64 + 1,
                method: if odds.sample().is_some() { "simulated" } else { "exact" },
                win: odds.win().to_vec(),
                nobody_wins: odds.nobody_wins(),
                games: odds.sample().map(Sample::games),
                win_standard_error: odds.sample().map(|sample| {
                    odds.win().iter().map(|&chance| sample.standard_error_of(chance)).collect()
                }),
            })
        };
        self.answer.get_or_insert_with(solve).clone()
    }
}
