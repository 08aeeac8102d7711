//! Each seat's chance of winning a game that is being played.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use axum::{Extension, Json};
use ladders_engine::TurnResult;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{InRoom, Work};
use crate::hosted::HostedGame;
use crate::problem::Problem;
use crate::rooms::Edition;
use crate::rulebook::{Chances, Follower, Rulebook};
use crate::workers::{Lane, on_one_core};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_chances)).layer(Extension(Arc::new(Followers::default())))
}

/// Get each seat's chance of winning
///
/// It is a 409 unless the game is being played.
#[utoipa::path(get, path = "/v1/games/{id}/chances",
    responses((status = 200, description = "The chances as the game stands", body = Chances)))]
async fn get_chances(
    work: Work,
    Extension(followers): Extension<Arc<Followers>>,
    InRoom(room): InRoom,
) -> Result<Json<Chances>, Problem> {
    let look = |hosted: &HostedGame, edition| {
        if hosted.has_ended() {
            return Err(Problem::game_over());
        }
        let not_started = || Problem::conflict("not_started", "the game has not started");
        let history = hosted.game().ok_or_else(not_started)?.history();
        let inputs = |event: &TurnResult| (event.roll(), Vec::from_iter(event.answers()));
        let rolls = Vec::from_iter(history.iter().map(inputs));
        Ok((edition, hosted.setup().game.clone(), hosted.seats().len(), rolls))
    };
    let (edition, game, seats, rolls) = room.read_edition(look).await??;
    let job = move |rulebook: &Rulebook| {
        let mut follower = match followers.take(edition) {
            Some(follower) => follower,
            None => rulebook.variant(&game)?.follower(seats)?,
        };
        let chances = on_one_core(|| follower.chances_after(&rolls))?;
        followers.keep(edition, follower);
        Ok(chances?)
    };
    work.run(Lane::Table, job).await.map(Json)
}

/// The followers of the games that were asked about last. Any other is made again from its rolls.
#[derive(Default)]
struct Followers(Mutex<VecDeque<(Edition, Box<dyn Follower>)>>);

impl Followers {
    const KEPT: usize = 64;

    fn take(&self, edition: Edition) -> Option<Box<dyn Follower>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = kept.iter().position(|(other, _)| *other == edition)?;
        kept.remove(place).map(|(_, follower)| follower)
    }

    fn keep(&self, edition: Edition, follower: Box<dyn Follower>) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|(other, _)| *other != edition);
        kept.push_front((edition, follower));
        kept.truncate(Self::KEPT);
    }
}
