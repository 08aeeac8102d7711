//! What a node does unasked: follow the other nodes, take over their timers, and free memory.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use futures_util::{StreamExt, stream};
use tokio::time::sleep;

use super::Rooms;
use crate::clock::{self, Millis};
use crate::secret::GameId;

const TICK: Duration = Duration::from_millis(500);
const TICK_AMONG_NODES: Duration = Duration::from_millis(100);
/// How long a deadline is left to the node that set it.
const GRACE: Millis = 250;
const RETRY_BROKEN_AFTER: Duration = Duration::from_secs(60);
const GAMES_AT_ONCE: usize = 32;

impl Rooms {
    /// Never returns. Dropping it stops the work.
    pub(crate) async fn keep_up(&self) {
        let follow_every = if self.services.store.is_shared() { TICK_AMONG_NODES } else { TICK };
        let follow = async {
            loop {
                sleep(follow_every).await;
                self.follow_other_nodes().await;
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
        tokio::join!(follow, take_over, evict);
    }

    /// Stops every timer.
    pub(crate) fn close(&self) {
        self.open().clear();
    }

    /// One query for all watched games. Unlike a notification, it cannot be lost.
    async fn follow_other_nodes(&self) {
        let watched: Vec<_> = (self.open().iter())
            .filter_map(|(id, room)| Some((id.to_string(), room.watched_length()?)))
            .collect();
        if watched.is_empty() {
            return;
        }
        // An outage is reported by the search for overdue games, and the next round tries again.
        let grown = self.services.store.grown(watched).await.unwrap_or_default();
        let catch_up = |id| async move { drop(self.get(id).read(|_| ()).await) };
        stream::iter(ids(&grown)).for_each_concurrent(GAMES_AT_ONCE, catch_up).await;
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

        let roll = |id: GameId| async move { (self.get(id.clone()).roll_if_due().await, id) };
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
