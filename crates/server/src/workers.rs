//! Bounded pools for work that takes a while, such as analysis, so that it never stalls play.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use ladders_analysis::Watch;
use tokio::sync::{AcquireError, OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::limits;
use crate::problem::Problem;
use crate::throttle::{Client, Places};

/// Each kind of work has its own workers, so that none waits for a heavier kind.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    /// What people at a game wait for: its picture, its QR code and its chances.
    Table,
    /// What follows each edit of a design.
    Design,
    /// Analysis and generation.
    Heavy,
    /// Reading a large game in order to host it.
    Upload,
}

pub(crate) struct Workers([Pool; 4]);

pub(crate) struct Pool {
    waiting: Arc<Places>,
    patience: Duration,
    /// There is one more than a client's share, so that one client cannot take them all.
    workers: Arc<Semaphore>,
    share: usize,
    shares: Mutex<HashMap<Client, Weak<Semaphore>>>,
}

impl Workers {
    pub(crate) fn for_this_machine() -> Self {
        let [table, design, heavy, upload] = std::array::from_fn(|_| Pool::for_this_machine());
        Self([table, design, heavy, Pool { patience: limits::UPLOAD_WAIT, ..upload }])
    }

    pub(crate) fn running(&self) -> usize {
        self.0.iter().map(|pool| pool.share + 1 - pool.workers.available_permits()).sum()
    }

    /// Runs `job`, which must bound its own work, on another thread. It is refused with 503 if
    /// the queue is full or slow. If its client leaves, it never starts, or its analysis stops.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        client: Client,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.0[lane as usize].run(client, job).await
    }
}

impl Pool {
    pub(crate) fn for_this_machine() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // With two, a client's quick job need not wait for the same client's slow one.
        Self::new((cores / 2).max(2), limits::WAITING_JOBS)
    }

    fn new(share: usize, waiting: usize) -> Self {
        let workers = Arc::new(Semaphore::new(share + 1));
        Self {
            waiting: Places::new(2 * waiting, waiting),
            patience: limits::JOB_WAIT,
            workers,
            share,
            shares: Mutex::default(),
        }
    }

    pub(crate) async fn run<T: Send + 'static>(
        &self,
        client: Client,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let busy = || Problem::busy("the server has too much to work out; try again shortly");
        let place_in_queue = self.waiting.take(client).map_err(|_| busy())?;
        let worker = timeout(self.patience, self.worker_for(client)).await;
        let worker = worker.map_err(|_| busy())?.map_err(Problem::internal)?;
        drop(place_in_queue);
        // The job keeps its worker until it has really stopped.
        cancelled_on_drop(move || (job(), drop(worker)).0).await?
    }

    async fn worker_for(&self, client: Client) -> Result<[OwnedSemaphorePermit; 2], AcquireError> {
        let of_share = self.share_of(client).acquire_owned().await?;
        Ok([of_share, Arc::clone(&self.workers).acquire_owned().await?])
    }

    fn share_of(&self, client: Client) -> Arc<Semaphore> {
        let mut shares = self.shares.lock().unwrap_or_else(PoisonError::into_inner);
        shares.retain(|_, share| share.strong_count() > 0);
        shares.get(&client).and_then(Weak::upgrade).unwrap_or_else(|| {
            let share = Arc::new(Semaphore::new(self.share));
            shares.insert(client, Arc::downgrade(&share));
            share
        })
    }
}

/// Does `work` on another thread. Dropping the future stops any analysis in it.
async fn cancelled_on_drop<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Problem> {
    struct CancelOnDrop(Watch);
    impl Drop for CancelOnDrop {
        fn drop(&mut self) {
            self.0.cancel();
        }
    }
    let watch = Watch::new();
    let _cancel = CancelOnDrop(watch.clone());
    spawn_blocking(move || watch.over(work)).await.map_err(Problem::internal)
}

/// Left to themselves, a search and a simulation take every core, and not only their worker's.
pub(crate) fn on_one_core<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
    let (pool, watch) = (
        rayon::ThreadPoolBuilder::new().num_threads(1).build(),
        Watch::current().unwrap_or_default(),
    );
    Ok(pool.map_err(Problem::internal)?.install(|| watch.over(work)))
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_and_a_job_outlives_its_client() {
        let pool = Pool::new(1, 1);
        let [greedy, other] = ["192.0.2.1", "192.0.2.2"].map(|it| Client::at(it.parse().unwrap()));
        let (release, released) = mpsc::channel::<()>();
        assert!(pool.run(greedy, move || Ok(released.recv())).now_or_never().is_none());

        let mut queued = pin!(pool.run(greedy, || Ok(7)));
        assert!(queued.as_mut().now_or_never().is_none());
        assert_eq!(pool.run(greedy, || Ok(8)).await.unwrap_err().status(), 503);
        assert_eq!(pool.run(other, || Ok(9)).await.unwrap(), 9);

        release.send(()).unwrap();
        assert_eq!(queued.await.unwrap(), 7);
    }
}
