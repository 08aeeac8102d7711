//! One game, kept in step with its log.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use ladders_store::StoreError;
use tokio::task::spawn_blocking;

use super::Services;
use crate::clock;
use crate::hosted::{Abandonment, Damage, Entry, Fact, HostedGame};
use crate::problem::Problem;
use crate::rulebook::Answer;
use crate::secret::GameId;

/// Entries read at a time, so that loading a long game lets other requests in.
const PAGE: u32 = 500;

/// In a rare game every roll needs a long search to tell whether it is stuck. Once that has cost
/// so much, it is searched only every so many rolls.
const FREE_SEARCH: Duration = Duration::from_millis(500);
const SEARCH_EVERY: u32 = 256;

/// It holds only what is stored, so a request may be dropped at any point.
#[derive(Default)]
pub(super) struct Slot {
    pub(super) hosted: Option<HostedGame>,
    /// How many entries the game has seen.
    pub(super) length: u32,
    searched: Duration,
}

impl Slot {
    pub(super) fn hosted(&self) -> Result<&HostedGame, Problem> {
        self.hosted.as_ref().ok_or_else(Problem::unknown_game)
    }

    /// Applies the entries that this node has not seen.
    pub(super) async fn catch_up(
        &mut self,
        id: &GameId,
        services: &Services,
    ) -> Result<(), Problem> {
        loop {
            let page = match services.store.read(id.as_str(), self.length, PAGE).await {
                Ok(page) => page,
                Err(gap @ StoreError::MissingEntry { .. }) => {
                    return Err(self.damaged(id, &gap.into(), services));
                }
                Err(error) => return Err(services.store_failed(&error)),
            };
            for text in &page {
                let entry = serde_json::from_str(text).map_err(Damage::from);
                let applied = entry.and_then(|entry| self.apply(entry, services));
                applied.map_err(|damage| self.damaged(id, &damage, services))?;
            }
            if page.len() < PAGE as usize {
                return Ok(());
            }
        }
    }

    /// Stores `facts` and then applies them, unless another writer has added an entry first.
    /// Facts that leave the game stuck close it in the same entry.
    pub(super) async fn append(
        &mut self,
        id: &GameId,
        mut facts: Vec<Fact>,
        services: &Services,
    ) -> Result<bool, Problem> {
        let is_stuck = self.is_stuck_after(&facts).await?;
        facts.extend(is_stuck.then_some(Fact::Abandoned(Abandonment::CannotEnd)));

        let entry = Entry { at: clock::now(), facts };
        let text = serde_json::to_string(&entry).map_err(Problem::internal)?;
        let alarm = match &self.hosted {
            Some(hosted) => hosted.deadline_after(&entry, services.bot_pause),
            // A rematch begins started, so even a first entry may have a deadline.
            None => HostedGame::open(entry.clone(), &services.rulebook)
                .map_err(Problem::internal)?
                .deadline(services.bot_pause),
        };
        let added = services.store.append(id.as_str(), self.length, &text, alarm).await;
        if !added.map_err(|error| services.store_failed(&error))? {
            services.metrics.conflicts.inc();
            return Ok(false);
        }
        services.metrics.count(&entry.facts);
        self.apply(entry, services).map_err(|damage| self.damaged(id, &damage, services))?;
        Ok(true)
    }

    async fn is_stuck_after(&mut self, facts: &[Fact]) -> Result<bool, Problem> {
        let may_search = self.searched < FREE_SEARCH || self.length.is_multiple_of(SEARCH_EVERY);
        match self.hosted.as_ref().map(|hosted| hosted.is_stuck_after(facts)) {
            Some(Answer::Ready(is_stuck)) => Ok(is_stuck),
            Some(Answer::Slow(search)) if may_search => {
                let timed = spawn_blocking(|| {
                    let began = Instant::now();
                    (search(), began.elapsed())
                });
                let (is_stuck, took) = timed.await.map_err(Problem::internal)?;
                self.searched += took;
                Ok(is_stuck)
            }
            _ => Ok(false),
        }
    }

    fn apply(&mut self, entry: Entry, services: &Services) -> Result<(), Damage> {
        match &mut self.hosted {
            Some(hosted) => hosted.apply(entry)?,
            None => self.hosted = Some(HostedGame::open(entry, &services.rulebook)?),
        }
        self.length += 1;
        Ok(())
    }

    /// Forgets the game, so that a log that has been mended is read afresh.
    fn damaged(&mut self, id: &GameId, damage: &Damage, services: &Services) -> Problem {
        let (game, entry) = (id.as_str(), self.length);
        tracing::error!(game, entry, cause = damage.to_string(), "a game cannot be loaded");
        services.metrics.damaged.inc();
        *self = Self::default();
        let detail = "the stored game is damaged, or has other rules than this server; see its log";
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "damaged_game", detail)
    }
}
