//! The games in this node's memory. They are only a cache: the store decides every race.

mod pace;
mod room;
mod services;
mod slot;
#[cfg(test)]
mod tests;
mod upkeep;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ladders_store::internal::Store;

pub(crate) use self::room::{Room, system_dice};
use self::services::Services;
pub(crate) use self::slot::Edition;
use crate::clock::{self, Millis};
use crate::limits;
use crate::metrics::Metrics;
use crate::rulebook::Rulebook;
use crate::secret::GameId;

pub(crate) struct Rooms {
    services: Arc<Services>,
    open: Mutex<HashMap<GameId, Arc<Room>>>,
    store_answers: AtomicBool,
}

impl Rooms {
    pub(crate) fn new(
        store: Store,
        rulebook: Arc<Rulebook>,
        bot_pause: Duration,
        metrics: Arc<Metrics>,
    ) -> Self {
        let services = Arc::new(Services::new(store, rulebook, bot_pause, metrics));
        Self { services, open: Mutex::default(), store_answers: AtomicBool::new(true) }
    }

    /// The room for `id`. Whether there is such a game shows when it is read.
    pub(crate) fn get(&self, id: GameId) -> Arc<Room> {
        let mut open = self.open();
        let room = open.entry(id).or_insert_with_key(|id| Room::new(id.clone(), &self.services));
        room.touch();
        Arc::clone(room)
    }

    pub(crate) fn in_memory(&self) -> usize {
        self.open().len()
    }

    /// Whether the store answered when it was last asked for overdue games.
    pub(crate) fn store_answers(&self) -> bool {
        self.store_answers.load(Ordering::Relaxed)
    }

    /// Lets go of the games that are idle at `now`. Their timers are in the store.
    fn evict(&self, now: Millis) {
        let mut open = self.open();
        let is_unused = |room: &Arc<Room>| Arc::strong_count(room) == 1;
        let mut oldest_kept = now - clock::millis(limits::IDLE_TIME);
        if open.len() > limits::GAMES_IN_MEMORY {
            let mut uses: Vec<Millis> = open.values().map(|room| room.last_used()).collect();
            let excess = open.len() - limits::GAMES_IN_MEMORY;
            oldest_kept = oldest_kept.max(*uses.select_nth_unstable(excess).1);
        }
        let is_idle = |room: &Room| room.is_empty() || room.last_used() < oldest_kept;
        let evicted: Vec<_> = open.extract_if(|_, room| is_unused(room) && is_idle(room)).collect();
        // Freeing long histories takes a while, and every request needs this lock.
        drop(open);
        drop(evicted);
    }

    fn open(&self) -> MutexGuard<'_, HashMap<GameId, Arc<Room>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
