//! What a node does unasked: follow the other nodes, take over their timers, and free memory
//! and disk.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use futures_util::{StreamExt, stream};
use ladders_store::StoreError;
use ladders_store::internal::Tip;
use tokio::time::sleep;

use super::{Room, Rooms};
use crate::clock::{self, Millis};
use crate::hosted::Entry;
use crate::secret::GameId;

const TICK: Duration = Duration::from_millis(500);
const TICK_AMONG_NODES: Duration = Duration::from_millis(100);
/// How long a deadline is left to the node that set it.
const GRACE: Millis = 250;
const RETRY_BROKEN_AFTER: Duration = Duration::from_secs(60);
const ERASE_EVERY: Duration = Duration::from_secs(3_600);
const GAMES_AT_ONCE: usize = 32;

impl Rooms {
    /// Never returns. Dropping it stops the work.
    pub(crate) async fn keep_up(&self) {
        let follow_every = if self.services.store.is_shared() { TICK_AMONG_NODES } else { TICK };
        let follow = async {
            loop {
                sleep(follow_every).await;
                let lengths = self.watched().into_iter().map(|(id, tip)| (id, tip.length()));
                self.catch_up_on(lengths.collect(), |known| self.services.store.grown(known)).await;
            }
        };
        // It is the dearer question, and a rare event.
        let verify = async {
            loop {
                sleep(TICK).await;
                self.catch_up_on(self.watched(), |known| self.services.store.replaced(known)).await;
            }
        };
        let take_over = async {
            let mut broken = HashMap::new();
            loop {
                self.roll_overdue(&mut broken).await;
                sleep(TICK).await;
            }
        };
        let evict = async {
            loop {
                sleep(TICK).await;
                self.evict(clock::now());
            }
        };
        tokio::join!(follow, verify, take_over, evict);
    }

    /// Stops every timer.
    pub(crate) fn close(&self) {
        self.open().clear();
    }

    /// Never returns. It erases the games in which nothing has happened for so long.
    pub(crate) async fn erase_after(&self, idle: Duration) {
        loop {
            let before = clock::now().saturating_sub(clock::millis(idle));
            let swept = self.erase_idle_since(before).await;
            let failed = swept.map_err(|error| self.services.store_failed(&error)).is_err();
            sleep(if failed { RETRY_BROKEN_AFTER } else { ERASE_EVERY }).await;
        }
    }

    /// It loads no game, so it erases damaged ones too. Rooms find out as after another node's
    /// erasure, and a game that moves meanwhile stays.
    async fn erase_idle_since(&self, time: Millis) -> Result<(), StoreError> {
        let (store, mut after, mut erased) = (&self.services.store, String::new(), 0);
        loop {
            let tips = store.tips(&after, GAMES_AT_ONCE as u32).await?;
            let Some((last, _)) = tips.last() else { break };
            after = last.clone();
            for (game, tip) in tips {
                if Entry::time_in(tip.mark()).is_some_and(|at| at < time) {
                    erased += u64::from(store.erase(&game, tip).await?);
                }
            }
        }
        if erased > 0 {
            tracing::info!(games = erased, "idle games have been erased");
        }
        Ok(())
    }

    fn watched(&self) -> Vec<(String, Tip)> {
        let tip =
            |(id, room): (&GameId, &Arc<Room>)| room.watched_tip().map(|tip| (id.to_string(), tip));
        self.open().iter().filter_map(tip).collect()
    }

    /// Asks which of the `known` games have `changed`. It is one query for all, and unlike a
    /// notification it cannot be lost.
    async fn catch_up_on<T, F: Future<Output = Result<Vec<String>, StoreError>>>(
        &self,
        known: Vec<T>,
        changed: impl FnOnce(Vec<T>) -> F,
    ) {
        if known.is_empty() {
            return;
        }
        // An outage is reported by the search for overdue games, and the next round tries again.
        let changed = changed(known).await.unwrap_or_default();
        let catch_up = |id| async move { drop(self.get(id).read(|_| ()).await) };
        stream::iter(ids(&changed)).for_each_concurrent(GAMES_AT_ONCE, catch_up).await;
    }

    /// Rolls in the games whose node has stopped, restarted or let go of them. A game that fails
    /// for a reason of its own is noted as `broken`, and left alone for a while.
    async fn roll_overdue(&self, broken: &mut HashMap<GameId, Instant>) {
        let due = self.services.store.due(clock::now() - GRACE).await;
        let answered_before = self.store_answers.swap(due.is_ok(), Ordering::Relaxed);
        let mut due = match due {
            Ok(due) => ids(&due),
            Err(error) => return drop(self.services.store_failed(&error)),
        };
        if !answered_before {
            tracing::info!("the store answers again");
        }
        broken.retain(|_, since| since.elapsed() < RETRY_BROKEN_AFTER);
        due.retain(|id| !broken.contains_key(id));

        let roll = |id: GameId| async move { (self.get(id.clone()).move_if_due().await, id) };
        let mut outcomes = stream::iter(due).map(roll).buffer_unordered(GAMES_AT_ONCE);
        while let Some((outcome, id)) = outcomes.next().await {
            if outcome.is_err_and(|problem| problem.status() != StatusCode::SERVICE_UNAVAILABLE) {
                broken.insert(id, Instant::now());
            }
        }
    }
}

fn ids(games: &[String]) -> Vec<GameId> {
    games.iter().filter_map(|game| GameId::parse(game)).collect()
}
