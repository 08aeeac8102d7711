//! Each seat's chance of winning a game that is being played.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::State;
use axum::{Extension, Json};
use ladders_analysis::{AnalysisError, LiveOdds, Sample};
use ladders_dice::Roll;
use ladders_engine::TurnResult;
use ladders_rules::{Rules, Variant};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::on_one_core;
use crate::app::App;
use crate::http::Routes;
use crate::http::extract::InRoom;
use crate::limits;
use crate::problem::Problem;
use crate::secret::GameId;
use crate::table::Table;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_chances)).layer(Extension(Arc::new(Followers::default())))
}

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

/// Get each seat's chance of winning
///
/// It is a 409 unless the game is being played.
#[utoipa::path(get, path = "/v1/games/{id}/chances",
    responses((status = 200, description = "The chances as the game stands", body = Chances)))]
async fn get_chances(
    State(app): State<Arc<App>>,
    Extension(followers): Extension<Arc<Followers>>,
    InRoom(room): InRoom,
) -> Result<Json<Chances>, Problem> {
    let look = |table: &Table| {
        if table.has_ended() {
            return Err(Problem::conflict("game_over", "the game has ended"));
        }
        let not_started = || Problem::conflict("not_started", "the game has not started");
        let history = table.game().ok_or_else(not_started)?.history();
        let rolls: Vec<Roll> = history.iter().map(TurnResult::roll).collect();
        Ok((table.setup().game.clone(), table.seats().len(), rolls))
    };
    let (game, seats, rolls) = room.read(look).await??;
    let (id, rulebook) = (room.id().clone(), Arc::clone(&app.rulebook));
    let job = move || {
        let mut follower = match followers.take(&id) {
            Some(follower) => follower,
            None => rulebook.variant(&game)?.follower(seats)?,
        };
        let chances = on_one_core(|| follower.chances_after(&rolls))?;
        followers.keep(id, follower);
        Ok(chances?)
    };
    app.workers.run(job).await.map(Json)
}

/// Follows one game of any rules, and keeps what it has solved from one roll to the next.
pub(crate) trait Follower: Send {
    /// The chances after the game's `rolls` so far, or after more if it has been given more before.
    fn chances_after(&mut self, rolls: &[Roll]) -> Result<Chances, AnalysisError>;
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
    fn chances_after(&mut self, rolls: &[Roll]) -> Result<Chances, AnalysisError> {
        for &roll in rolls.iter().skip(self.rolls_seen) {
            self.variant.step(&mut self.state, roll)?;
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

/// The followers of the games that were asked about last. Any other is made again from its rolls.
#[derive(Default)]
struct Followers(Mutex<VecDeque<(GameId, Box<dyn Follower>)>>);

impl Followers {
    const KEPT: usize = 64;

    fn take(&self, id: &GameId) -> Option<Box<dyn Follower>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = kept.iter().position(|(other, _)| other == id)?;
        kept.remove(place).map(|(_, follower)| follower)
    }

    fn keep(&self, id: GameId, follower: Box<dyn Follower>) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|(other, _)| *other != id);
        kept.push_front((id, follower));
        kept.truncate(Self::KEPT);
    }
}
