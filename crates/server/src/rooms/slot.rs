//! One game, kept in step with its log.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use ladders_store::StoreError;
use ladders_store::internal::Tip;
use tokio::task::spawn_blocking;

use super::services::Services;
use crate::hosted::{Abandonment, Damage, Entry, Fact, HostedGame};
use crate::problem::Problem;
use crate::rulebook::Stuck;
use crate::secret::GameId;

/// Entries read at a time, so that loading a long game lets other requests in.
const PAGE: u32 = 500;

/// Room for a plain roll, so that writing it takes one allocation.
const USUAL_ENTRY_BYTES: usize = 384;

/// In a rare game every roll needs a long search to tell whether it is stuck. Once that has cost
/// so much, it is searched only every so many rolls.
const FREE_SEARCH: Duration = Duration::from_millis(500);
const SEARCH_EVERY: u32 = 256;

/// One reading of one game's log. Within an edition rolls are only added, and between two they
/// may have been replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Edition(u64);

/// One that there has never been.
impl Default for Edition {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// It holds only what is stored, so a request may be dropped at any point.
#[derive(Default)]
pub(super) struct Slot {
    pub(super) hosted: Option<HostedGame>,
    /// The end of the entries that the game has seen.
    pub(super) tip: Tip,
    pub(super) edition: Edition,
    /// The size of the last entry that held a roll or an answer.
    pub(super) move_bytes: usize,
    searched: Duration,
}

impl Slot {
    pub(super) fn hosted(&self) -> Result<&HostedGame, Problem> {
        self.hosted.as_ref().ok_or_else(Problem::unknown_game)
    }

    pub(super) fn forget(&mut self) {
        *self = Self::default();
    }

    /// Applies the entries that this node has not seen. If the store has lost the last one that it
    /// has seen, to a failover, a restore or an erasure, the game is read afresh.
    pub(super) fn catch_up(
        &mut self,
        id: &GameId,
        services: &Services,
    ) -> impl Future<Output = Result<(), Problem>> {
        // Boxed, since most rolls need no read, and their futures are copied about.
        Box::pin(self.read_to_end(id, services))
    }

    async fn read_to_end(&mut self, id: &GameId, services: &Services) -> Result<(), Problem> {
        loop {
            let last = self.tip.length().checked_sub(1);
            let mut page = self.read(id, last.unwrap_or(0), services).await?;
            let mut known = usize::from(last.is_some());
            if last.is_some() && !page.first().is_some_and(|it| it.starts_with(self.tip.mark())) {
                // Read first, so that an outage now does not look like an erasure to the streams.
                (page, known) = (self.read(id, 0, services).await?, 0);
                if !page.is_empty() {
                    tracing::warn!(game = id.as_str(), "the store has lost entries of a game");
                }
                self.forget();
            }
            for text in &page[known..] {
                let entry = parse(text, services).await?.map_err(Damage::from);
                let applied = entry.and_then(|entry| self.apply(entry, text, services));
                applied.map_err(|damage| self.damaged(id, &damage, services))?;
            }
            if page.len() < PAGE as usize {
                return Ok(());
            }
        }
    }

    async fn read(
        &mut self,
        id: &GameId,
        first: u32,
        services: &Services,
    ) -> Result<Vec<String>, Problem> {
        services.store.read(id.as_str(), first, PAGE).await.map_err(|error| match error {
            StoreError::MissingEntry { .. } => self.damaged(id, &error.into(), services),
            _ => services.store_failed(&error),
        })
    }

    /// Stores `entry` and then applies it, unless the log no longer ends where this node thinks.
    /// Facts that leave the game stuck close it in the same entry.
    pub(super) async fn append(
        &mut self,
        id: &GameId,
        mut entry: Entry,
        services: &Services,
    ) -> Result<bool, Problem> {
        let is_stuck = self.is_stuck_after(&entry.facts).await?;
        entry.facts.extend(is_stuck.then_some(Fact::Abandoned(Abandonment::CannotEnd)));

        let mut text = Vec::with_capacity(USUAL_ENTRY_BYTES);
        serde_json::to_writer(&mut text, &entry).map_err(Problem::internal)?;
        let text = String::from_utf8(text).map_err(Problem::internal)?;
        let _turn = services.turn_for(&text).await;
        let alarm = match &self.hosted {
            Some(hosted) => hosted.deadline_after(&entry, services.bot_pause),
            // A rematch begins started, so even a first entry may have a deadline.
            None => HostedGame::open(entry.clone(), &services.rulebook)
                .map_err(Problem::internal)?
                .deadline(services.bot_pause),
        };
        let added = services.store.append(id.as_str(), self.tip.clone(), &text, alarm).await;
        if !added.map_err(|error| services.store_failed(&error))? {
            services.metrics.conflicts.inc();
            return Ok(false);
        }
        services.metrics.count(&entry);
        self.apply(entry, &text, services).map_err(|damage| self.damaged(id, &damage, services))?;
        Ok(true)
    }

    async fn is_stuck_after(&mut self, facts: &[Fact]) -> Result<bool, Problem> {
        let may_search =
            self.searched < FREE_SEARCH || self.tip.length().is_multiple_of(SEARCH_EVERY);
        match self.hosted.as_ref().map(|hosted| hosted.is_stuck_after(facts)) {
            Some(Stuck::Known(is_stuck)) => Ok(is_stuck),
            Some(Stuck::Search(search)) if may_search => {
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

    fn apply(&mut self, entry: Entry, text: &str, services: &Services) -> Result<(), Damage> {
        if entry.by.is_some() {
            self.move_bytes = text.len();
        }
        let hosted = match &mut self.hosted {
            Some(hosted) => hosted.apply(entry).map(|()| hosted)?,
            none => none.insert(HostedGame::open(entry, &services.rulebook)?),
        };
        hosted.add_bytes(text.len());
        self.tip.push(text);
        Ok(())
    }

    /// Forgets the game, so that a log that has been mended is read afresh.
    fn damaged(&mut self, id: &GameId, damage: &Damage, services: &Services) -> Problem {
        let (game, entry) = (id.as_str(), self.tip.length());
        tracing::error!(game, entry, cause = damage.to_string(), "a game cannot be loaded");
        services.metrics.damaged.inc();
        self.forget();
        let detail = "the stored game is damaged, or has other rules than this server; see its log";
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "damaged_game", detail)
    }
}

async fn parse(text: &str, services: &Services) -> Result<serde_json::Result<Entry>, Problem> {
    let Some(_turn) = services.turn_for(text).await else { return Ok(serde_json::from_str(text)) };
    let text = text.to_owned();
    spawn_blocking(move || serde_json::from_str(&text)).await.map_err(Problem::internal)
}
