//! The one writer. Appends that arrive during a commit share the next one, and its sync.

use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;

use super::{SharedConnection, has_entry};
use crate::StoreError;
use crate::store::Append;

const LARGEST_BATCH: usize = 512;
/// A sync costs more CPU than several rolls, so a busy writer lets the next batch fill. A lone
/// caller never waits.
const GATHER: Duration = Duration::from_millis(1);

type Request = (Append, oneshot::Sender<Result<bool, StoreError>>);

pub(super) struct Writer(mpsc::Sender<Request>);

impl Writer {
    pub(super) fn spawn(connection: SharedConnection) -> Self {
        let (sender, receiver) = mpsc::channel(LARGEST_BATCH);
        tokio::spawn(write_batches(connection, receiver));
        Self(sender)
    }

    pub(super) async fn append(&self, append: Append) -> Result<bool, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.0.send((append, reply)).await.map_err(StoreError::unavailable)?;
        answer.await.map_err(StoreError::unavailable)?
    }
}

async fn write_batches(connection: SharedConnection, mut requests: mpsc::Receiver<Request>) {
    let mut batch = Vec::new();
    while requests.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
        let (appends, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
        let added = connection.run(move |connection| commit(connection, &appends)).await;
        let is_busy = replies.len() > 1;
        for (index, reply) in replies.into_iter().enumerate() {
            // A caller that has left finds the entry when it next reads.
            let _ = reply.send(added.as_ref().map(|added| added[index]).map_err(Clone::clone));
        }
        if is_busy {
            sleep(GATHER).await;
        }
    }
}

fn commit(connection: &mut Connection, appends: &[Append]) -> rusqlite::Result<Vec<bool>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let added = appends.iter().map(|append| insert(&transaction, append));
    let added = added.collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(added)
}

fn insert(connection: &Connection, append: &Append) -> rusqlite::Result<bool> {
    const INSERT: &str = "INSERT INTO ladders_entries VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
    const SET_ALARM: &str = "INSERT OR REPLACE INTO ladders_alarms VALUES (?1, ?2)";
    const CLEAR_ALARM: &str = "DELETE FROM ladders_alarms WHERE game = ?1";

    let Append { game, number, entry, alarm } = append;
    let leaves_a_gap = *number > 0 && !has_entry(connection, game, number - 1)?;
    if leaves_a_gap || connection.prepare_cached(INSERT)?.execute((game, number, entry))? == 0 {
        return Ok(false);
    }
    match alarm {
        Some(due) => connection.prepare_cached(SET_ALARM)?.execute((game, due))?,
        None => connection.prepare_cached(CLEAR_ALARM)?.execute([game])?,
    };
    Ok(true)
}
