//! The one writer. Writes that arrive during a commit share the next one, and its sync.

use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

use crate::StoreError;
use crate::store::Write;

const LARGEST_BATCH: usize = 512;
/// A sync costs more CPU than several rolls, so a busy writer lets the next batch fill. A lone
/// caller never waits.
const GATHER: Duration = Duration::from_millis(1);

type Request = (Write, oneshot::Sender<Result<bool, StoreError>>);

pub(crate) struct Writer(mpsc::Sender<Request>);

impl Writer {
    /// `commit` makes its writes in one transaction, and says of each whether it won. If that takes
    /// longer than `overlap_after`, the next batch begins beside it.
    pub(crate) fn spawn<F>(
        overlap_after: Option<Duration>,
        commit: impl Fn(Vec<Write>) -> F + Send + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Vec<bool>, StoreError>> + Send + 'static,
    {
        let (sender, mut requests) = mpsc::channel::<Request>(LARGEST_BATCH);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while requests.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
                // Nodes that lock games in the same order cannot deadlock.
                batch.sort_by(|(one, _), (other, _)| one.game.cmp(&other.game));
                let (writes, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                let is_busy = replies.len() > 1;
                let done = tell(commit(writes), replies);
                match overlap_after {
                    Some(time) => drop(timeout(time, tokio::spawn(done)).await),
                    None => done.await,
                }
                if is_busy {
                    sleep(GATHER).await;
                }
            }
        });
        Self(sender)
    }

    pub(crate) async fn write(&self, write: Write) -> Result<bool, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.0.send((write, reply)).await.map_err(StoreError::unavailable)?;
        answer.await.map_err(StoreError::unavailable)?
    }
}

async fn tell(
    commit: impl Future<Output = Result<Vec<bool>, StoreError>>,
    replies: Vec<oneshot::Sender<Result<bool, StoreError>>>,
) {
    let won = commit.await;
    for (index, reply) in replies.into_iter().enumerate() {
        // A caller that has left finds the entry when it next reads.
        let _ = reply.send(won.as_ref().map(|won| won[index]).map_err(Clone::clone));
    }
}
