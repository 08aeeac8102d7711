//! A bounded pool for work that takes a while, such as analysis, so that it never stalls play.

use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::limits;
use crate::problem::Problem;

pub(crate) struct Workers {
    running: Arc<Semaphore>,
    waiting: Semaphore,
}

impl Workers {
    /// Leaves half of the cores to the games.
    pub(crate) fn for_this_machine() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self::new((cores / 2).max(1), limits::WAITING_JOBS)
    }

    fn new(running: usize, waiting: usize) -> Self {
        Self { running: Arc::new(Semaphore::new(running)), waiting: Semaphore::new(waiting) }
    }

    /// Runs `job`, which must bound its own work, on another thread. It is refused with 503 if
    /// the queue is full or slow, and never starts if its client leaves while it waits.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let busy = || Problem::busy("the server has too much to work out; try again shortly");
        let place_in_queue = self.waiting.try_acquire().map_err(|_| busy())?;
        let worker = timeout(limits::JOB_WAIT, Arc::clone(&self.running).acquire_owned()).await;
        let worker = worker.map_err(|_| busy())?.map_err(Problem::internal)?;
        drop(place_in_queue);
        // The job keeps its worker even if the client leaves.
        let done = spawn_blocking(move || (job(), drop(worker)).0);
        done.await.map_err(Problem::internal)?
    }
}

/// Left to themselves, a search and a simulation take every core, and not only their worker's.
pub(crate) fn on_one_core<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    Ok(pool.map_err(Problem::internal)?.install(work))
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_and_a_job_outlives_its_client() {
        let workers = Workers::new(1, 1);
        let (release, released) = mpsc::channel::<()>();
        assert!(workers.run(move || Ok(released.recv())).now_or_never().is_none());

        let mut queued = pin!(workers.run(|| Ok(7)));
        assert!(queued.as_mut().now_or_never().is_none());
        assert_eq!(workers.run(|| Ok(8)).await.unwrap_err().status(), 503);

        release.send(()).unwrap();
        assert_eq!(queued.await.unwrap(), 7);
    }
}
