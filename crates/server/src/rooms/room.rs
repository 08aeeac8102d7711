//! Reading and changing one game, telling its watchers, and rolling when its time is up.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Weak};

use futures_util::FutureExt;
use getrandom::SysRng;
use ladders_dice::{Dice, RandomDice};
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::Services;
use super::slot::Slot;
use crate::clock::{self, Millis};
use crate::hosted::{Fact, HostedGame};
use crate::limits;
use crate::problem::Problem;
use crate::secret::GameId;

pub(crate) struct Room {
    id: GameId,
    services: Arc<Services>,
    this: Weak<Self>,
    inside: Mutex<Inside>,
    /// The length of the log that watchers have been told of.
    length: watch::Sender<u32>,
    last_used: AtomicI64,
}

#[derive(Default)]
struct Inside {
    slot: Slot,
    timer: Option<AbortOnDropHandle<()>>,
}

/// The game's dice, thrown by the operating system. There is no seed to leak.
pub(crate) fn system_dice(hosted: &HostedGame) -> impl Dice + use<> {
    RandomDice::with_rng(hosted.setup().game.variant().dice().clone(), SysRng)
}

impl Room {
    pub(super) fn new(id: GameId, services: &Arc<Services>) -> Arc<Self> {
        Arc::new_cyclic(|this| Self {
            id,
            services: Arc::clone(services),
            this: this.clone(),
            inside: Mutex::default(),
            length: watch::Sender::new(0),
            last_used: AtomicI64::new(0),
        })
    }

    pub(crate) fn id(&self) -> &GameId {
        &self.id
    }

    /// Begins the log with `facts`, unless it has begun already.
    pub(crate) async fn create(&self, facts: Vec<Fact>) -> Result<(), Problem> {
        self.visit(async |slot| {
            if slot.length == 0 && !slot.append(&self.id, facts, &self.services).await? {
                slot.catch_up(&self.id, &self.services).await?;
            }
            Ok(())
        })
        .await
    }

    /// Looks at the game as it stands in the store. Keep `view` short: rolls wait for it.
    pub(crate) async fn read<T>(&self, view: impl FnOnce(&HostedGame) -> T) -> Result<T, Problem> {
        self.visit(async |slot| {
            slot.catch_up(&self.id, &self.services).await?;
            slot.hosted().map(view)
        })
        .await
    }

    /// Looks at the game as this node knows it.
    pub(crate) async fn peek<T>(&self, view: impl FnOnce(&HostedGame) -> T) -> Option<T> {
        self.inside.lock().await.slot.hosted.as_ref().map(view)
    }

    /// Stores the facts that `decide` gives, and says whether there were any. If another node
    /// writes first, `decide` is asked again about the game as that node left it.
    pub(crate) async fn update<T>(
        &self,
        decide: impl Fn(&HostedGame) -> Result<Vec<Fact>, Problem>,
        view: impl FnOnce(&HostedGame) -> T,
    ) -> Result<(bool, T), Problem> {
        self.visit(async move |slot| {
            // A write is checked by the store, so it needs no read first. Any other answer does.
            let mut is_fresh = false;
            loop {
                let (known, mut lost) = (slot.length, false);
                match slot.hosted().and_then(&decide) {
                    Ok(facts) if !facts.is_empty() => {
                        if slot.append(&self.id, facts, &self.services).await? {
                            return Ok((true, view(slot.hosted()?)));
                        }
                        lost = true;
                    }
                    answer if is_fresh => {
                        return answer.and(slot.hosted()).map(|t| (false, view(t)));
                    }
                    _ => {}
                }
                slot.catch_up(&self.id, &self.services).await?;
                if lost && slot.length == known {
                    // The log is shorter than this node remembers: a backup has been restored.
                    *slot = Slot::default();
                    slot.catch_up(&self.id, &self.services).await?;
                }
                is_fresh = true;
            }
        })
        .await
    }

    /// Wakes whenever the game has changed.
    pub(crate) fn watch(&self) -> watch::Receiver<u32> {
        self.length.subscribe()
    }

    /// Rolls if the game's deadline has passed. After a failure the alarm in the store stands.
    pub(super) async fn roll_if_due(&self) -> Result<(), Problem> {
        let pause = self.services.bot_pause;
        let decide =
            |hosted: &HostedGame| hosted.roll_if_due(clock::now(), pause, &mut system_dice(hosted));
        if self.update(decide, |_| ()).await?.0 {
            self.services.metrics.automatic_rolls.inc();
        }
        Ok(())
    }

    /// The length of the log, if anyone is watching it.
    pub(super) fn watched_length(&self) -> Option<u32> {
        (self.length.receiver_count() > 0 && !self.is_empty()).then(|| *self.length.borrow())
    }

    pub(super) fn is_empty(&self) -> bool {
        *self.length.borrow() == 0
    }

    pub(super) fn touch(&self) {
        self.last_used.store(clock::now(), Ordering::Relaxed);
    }

    pub(super) fn last_used(&self) -> Millis {
        self.last_used.load(Ordering::Relaxed)
    }

    /// Gives `work` the game to itself, and then acts on whatever has changed.
    async fn visit<T>(
        &self,
        work: impl AsyncFnOnce(&mut Slot) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let visit = async {
            let mut inside = self.inside.lock().await;
            // A user's policy that panics must not take the node's upkeep with it.
            let outcome = AssertUnwindSafe(work(&mut inside.slot)).catch_unwind().await;
            let outcome = outcome.unwrap_or_else(|_| {
                inside.slot = Slot::default();
                Err(Problem::internal(format!("a panic in game {}", self.id)))
            });
            if *self.length.borrow() != inside.slot.length {
                self.length.send_replace(inside.slot.length);
                self.touch();
                let hosted = inside.slot.hosted.as_ref();
                let deadline = hosted.and_then(|hosted| hosted.deadline(self.services.bot_pause));
                inside.timer = deadline.map(|deadline| self.timer(deadline));
            }
            outcome
        };
        timeout(limits::STORE_TIME, visit)
            .await
            .unwrap_or_else(|_| Err(Problem::store_unavailable()))
    }

    fn timer(&self, deadline: Millis) -> AbortOnDropHandle<()> {
        let room = self.this.clone();
        AbortOnDropHandle::new(tokio::spawn(async move {
            sleep(clock::left(deadline, clock::now())).await;
            if let Some(room) = room.upgrade() {
                // In a task of its own, since the roll replaces this timer.
                tokio::spawn(async move { room.roll_if_due().await });
            }
        }))
    }
}
