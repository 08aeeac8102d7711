//! Reading and changing one game, telling its watchers, and rolling when its time is up.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Weak};

use futures_util::FutureExt;
use getrandom::SysRng;
use ladders_dice::{Dice, RandomDice};
use ladders_store::internal::Tip;
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::services::Services;
use super::slot::{Edition, Slot};
use crate::clock::{self, Millis};
use crate::hosted::{By, Decision, Entry, Fact, HostedGame};
use crate::limits;
use crate::problem::Problem;
use crate::rulebook::Solve;
use crate::secret::GameId;
use crate::throttle::Client;

pub(crate) struct Room {
    id: GameId,
    services: Arc<Services>,
    this: Weak<Self>,
    inside: Mutex<Inside>,
    /// The end of the log that watchers have been told of.
    told: watch::Sender<Tip>,
    last_used: AtomicI64,
    /// Held while the strategy of the game's bots is being solved.
    solving: Arc<Mutex<()>>,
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
            told: watch::Sender::default(),
            last_used: AtomicI64::new(0),
            solving: Arc::default(),
        })
    }

    pub(crate) fn id(&self) -> &GameId {
        &self.id
    }

    /// Begins the log with `facts`, unless it has begun already, and looks at the game.
    pub(crate) async fn create<T>(
        &self,
        facts: Vec<Fact>,
        view: impl FnOnce(&HostedGame) -> T,
    ) -> Result<T, Problem> {
        self.visit(async |slot| {
            if slot.hosted.is_some() {
                slot.catch_up(&self.id, &self.services).await?;
            }
            let entry = Entry::new(clock::now(), facts);
            if slot.hosted.is_none() && !slot.append(&self.id, entry, &self.services).await? {
                slot.catch_up(&self.id, &self.services).await?;
            }
            slot.hosted().map(view)
        })
        .await
    }

    /// Looks at the game as it stands in the store. Keep `view` short: rolls wait for it.
    pub(crate) async fn read<T>(&self, view: impl FnOnce(&HostedGame) -> T) -> Result<T, Problem> {
        self.read_edition(|hosted, _| view(hosted)).await
    }

    /// As [`read`](Self::read), for a caller that will come back for more.
    pub(crate) async fn read_edition<T>(
        &self,
        view: impl FnOnce(&HostedGame, Edition) -> T,
    ) -> Result<T, Problem> {
        self.visit(async |slot| {
            slot.catch_up(&self.id, &self.services).await?;
            Ok(view(slot.hosted()?, slot.edition))
        })
        .await
    }

    /// Looks at the game as this node knows it.
    pub(crate) async fn peek<T>(&self, view: impl FnOnce(&HostedGame, Edition) -> T) -> Option<T> {
        let slot = &self.inside.lock().await.slot;
        Some(view(slot.hosted.as_ref()?, slot.edition))
    }

    /// Stores the facts that `decide` gives for a request, and says whether there were any. If
    /// another node writes first, `decide` is asked again about the game as that node left it.
    pub(crate) async fn update<T>(
        &self,
        decide: impl Fn(&HostedGame) -> Decision,
        view: impl FnOnce(&HostedGame) -> T,
    ) -> Result<(bool, T), Problem> {
        let entry = |slot: &Slot| {
            let facts = decide(slot.hosted()?)?;
            let by = facts.first().is_some_and(Fact::is_move).then_some(By::Player);
            Ok(Entry { by, ..Entry::new(clock::now(), facts) })
        };
        self.write(entry, view).await
    }

    /// Erases the game, if it passes the `check`.
    pub(crate) async fn erase(
        &self,
        check: impl Fn(&HostedGame) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        self.visit(async move |slot| {
            loop {
                slot.catch_up(&self.id, &self.services).await?;
                slot.hosted().and_then(&check)?;
                let erased = self.services.store.erase(self.id.as_str(), slot.tip.clone()).await;
                if erased.map_err(|error| self.services.store_failed(&error))? {
                    slot.forget();
                    return Ok(());
                }
            }
        })
        .await
    }

    /// Wakes whenever the game has changed.
    pub(crate) fn watch(&self) -> watch::Receiver<Tip> {
        self.told.subscribe()
    }

    /// Moves if the game's deadline has passed. After a failure the alarm in the store stands.
    pub(super) async fn move_if_due(&self) -> Result<(), Problem> {
        let needed = |hosted: &HostedGame, at| hosted.strategy_needed(at, self.services.bot_pause);
        if let Some(solve) = self.move_unless(needed).await?
            && let Ok(solving) = Arc::clone(&self.solving).try_lock_owned()
            && let Some(room) = self.this.upgrade()
        {
            // In a task of its own, so that the moves of other games do not wait for it.
            tokio::spawn(async move {
                // With every solver busy, a poor choice is better than a stalled game.
                let _ = room
                    .services
                    .solvers
                    .run(Client::UNLIMITED, || {
                        solve();
                        Ok(())
                    })
                    .await;
                let _ = room.move_unless(|_, _| None).await;
                drop(solving);
            });
        }
        Ok(())
    }

    /// Makes the move that is due, unless work is `needed` first, which it then returns.
    async fn move_unless(
        &self,
        needed: impl Fn(&HostedGame, Millis) -> Option<Solve> + Sync,
    ) -> Result<Option<Solve>, Problem> {
        let Services { bot_pause, pace, .. } = &*self.services;
        let entry = |slot: &Slot| {
            let (hosted, at) = (slot.hosted()?, clock::now());
            let facts = match needed(hosted, at) {
                Some(_) => Vec::new(),
                None => hosted.roll_if_due(at, *bot_pause, &mut system_dice(hosted))?,
            };
            let alone = hosted.moves_alone().filter(|_| !facts.is_empty());
            let not_before =
                alone.map(|moves| pace.next_move(at, self.is_watched(), moves, slot.move_bytes));
            Ok(Entry { at, by: Some(hosted.stand_in()), not_before, facts })
        };
        Ok(self.write(entry, |hosted| needed(hosted, clock::now())).await?.1)
    }

    async fn write<T>(
        &self,
        decide: impl Fn(&Slot) -> Result<Entry, Problem>,
        view: impl FnOnce(&HostedGame) -> T,
    ) -> Result<(bool, T), Problem> {
        self.visit(async move |slot| {
            // A write is checked by the store, so it needs no read first. Any other answer does.
            let mut is_fresh = false;
            loop {
                let entry = decide(slot).map(|entry| Some(entry).filter(|it| !it.facts.is_empty()));
                if let Ok(Some(entry)) = entry {
                    if slot.append(&self.id, entry, &self.services).await? {
                        return Ok((true, view(slot.hosted()?)));
                    }
                } else if is_fresh {
                    return entry.and(slot.hosted()).map(|hosted| (false, view(hosted)));
                }
                slot.catch_up(&self.id, &self.services).await?;
                is_fresh = true;
            }
        })
        .await
    }

    /// The end of the log, if anyone is watching it.
    pub(super) fn watched_tip(&self) -> Option<Tip> {
        (self.is_watched() && !self.is_empty()).then(|| self.told.borrow().clone())
    }

    fn is_watched(&self) -> bool {
        self.told.receiver_count() > 0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.told.borrow().length() == 0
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
                inside.slot.forget();
                Err(Problem::internal(format!("a panic in game {}", self.id)))
            });
            if *self.told.borrow() != inside.slot.tip {
                self.told.send_modify(|told| told.clone_from(&inside.slot.tip));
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
                tokio::spawn(async move { room.move_if_due().await });
            }
        }))
    }
}
