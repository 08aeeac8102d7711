//! Each seat's chance of winning a game that is being played, and a hint for its open question.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use axum::{Extension, Json};
use ladders_dice::Roll;
use ladders_engine::TurnResult;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{InRoom, Work};
use crate::hosted::{HostedGame, StoredGame};
use crate::problem::Problem;
use crate::rooms::Edition;
use crate::rulebook::{Chances, Follower, Prospect, Rulebook};
use crate::workers::{Lane, on_one_core};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_chances))
        .routes(routes!(get_hint))
        .layer(Extension(Arc::new(Followers::default())))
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
    let course = room.read_edition(Course::of).await??;
    let job = move |rulebook: &Rulebook| {
        followers.ask(&course, rulebook, |follower| Ok(follower.chances()?))
    };
    work.run(Lane::Table, job).await.map(Json)
}

#[derive(Serialize, ToSchema)]
struct Hint {
    /// With `index`, it tells which question the hint is for.
    roll: u64,
    index: usize,
    options: Vec<Prospect>,
}

/// Get a hint for the open question
///
/// It is a 409 unless a question is open.
#[utoipa::path(get, path = "/v1/games/{id}/hint",
    responses((status = 200, description = "What each option leads to", body = Hint)))]
async fn get_hint(
    work: Work,
    Extension(followers): Extension<Arc<Followers>>,
    InRoom(room): InRoom,
) -> Result<Json<Hint>, Problem> {
    let no_question = || Problem::conflict("no_question", "no question waits for an answer");
    let look = |hosted: &HostedGame, edition| -> Result<_, Problem> {
        let course = Course::of(hosted, edition)?;
        let ((index, _), game) = hosted.question().zip(hosted.game()).ok_or_else(no_question)?;
        Ok((course, hosted.next_roll(), index, game.open_inputs().to_vec()))
    };
    let (course, roll, index, inputs) = room.read_edition(look).await??;
    let job = move |rulebook: &Rulebook| {
        followers.ask(&course, rulebook, |follower| {
            // The question may have been answered while this job waited.
            if follower.next_roll() != roll {
                return Err(no_question());
            }
            Ok(Hint { roll, index, options: follower.prospects(&inputs)? })
        })
    };
    work.run(Lane::Table, job).await.map(Json)
}

/// A game in play, as far as it has come.
struct Course {
    edition: Edition,
    game: StoredGame,
    seats: usize,
    rolls: Vec<(Roll, Vec<usize>)>,
}

impl Course {
    fn of(hosted: &HostedGame, edition: Edition) -> Result<Self, Problem> {
        if hosted.has_ended() {
            return Err(Problem::game_over());
        }
        let not_started = || Problem::conflict("not_started", "the game has not started");
        let history = hosted.game().ok_or_else(not_started)?.history();
        let inputs = |event: &TurnResult| (event.roll(), Vec::from_iter(event.answers()));
        let rolls = history.iter().map(inputs).collect();
        Ok(Self { edition, game: hosted.setup().game.clone(), seats: hosted.seats().len(), rolls })
    }
}

/// The followers of the games that were asked about last. Any other is made again from its rolls.
#[derive(Default)]
struct Followers(Mutex<VecDeque<(Edition, Box<dyn Follower>)>>);

impl Followers {
    const KEPT: usize = 64;

    fn ask<T: Send>(
        &self,
        course: &Course,
        rulebook: &Rulebook,
        question: impl FnOnce(&mut dyn Follower) -> Result<T, Problem> + Send,
    ) -> Result<T, Problem> {
        let mut follower = match self.take(course.edition) {
            Some(follower) => follower,
            None => rulebook.variant(&course.game)?.follower(course.seats)?,
        };
        follower.catch_up(&course.rolls)?;
        let answer = on_one_core(|| question(&mut *follower))?;
        self.keep(course.edition, follower);
        answer
    }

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
