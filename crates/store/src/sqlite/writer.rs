//! The one writer. Writes that arrive during a commit share the next one, and its sync.

use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;

use super::{SharedConnection, reaches};
use crate::StoreError;
use crate::store::{Change, Write};

const LARGEST_BATCH: usize = 512;
/// A sync costs more CPU than several rolls, so a busy writer lets the next batch fill. A lone
/// caller never waits.
const GATHER: Duration = Duration::from_millis(1);

type Request = (Write, oneshot::Sender<Result<bool, StoreError>>);

pub(super) struct Writer(mpsc::Sender<Request>);

impl Writer {
    pub(super) fn spawn(connection: SharedConnection) -> Self {
        let (sender, receiver) = mpsc::channel(LARGEST_BATCH);
        tokio::spawn(write_batches(connection, receiver));
        Self(sender)
    }

    pub(super) async fn write(&self, write: Write) -> Result<bool, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.0.send((write, reply)).await.map_err(StoreError::unavailable)?;
        answer.await.map_err(StoreError::unavailable)?
    }
}

async fn write_batches(connection: SharedConnection, mut requests: mpsc::Receiver<Request>) {
    let mut batch = Vec::new();
    while requests.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
        let (writes, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
        let added = connection.run(move |connection| commit(connection, &writes)).await;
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

fn commit(connection: &mut Connection, writes: &[Write]) -> rusqlite::Result<Vec<bool>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let added = writes.iter().map(|write| perform(&transaction, write));
    let added = added.collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(added)
}

fn perform(connection: &Connection, write: &Write) -> rusqlite::Result<bool> {
    const INSERT: &str = "INSERT INTO ladders_entries VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
    const ERASE: &str = "DELETE FROM ladders_entries WHERE game = ?1";
    const SET_ALARM: &str = "INSERT OR REPLACE INTO ladders_alarms VALUES (?1, ?2)";
    const CLEAR_ALARM: &str = "DELETE FROM ladders_alarms WHERE game = ?1";

    let Write { game, after, change } = write;
    // An erasure too takes the next number, and so loses to a writer that has taken it.
    let (entry, alarm) = match change {
        Change::Append { entry, alarm } => (entry.as_str(), *alarm),
        Change::Erase => ("", None),
    };
    if !reaches(connection, game, after)?
        || connection.prepare_cached(INSERT)?.execute((game, after.length, entry))? == 0
    {
        return Ok(false);
    }
    match alarm {
        Some(due) => connection.prepare_cached(SET_ALARM)?.execute((game, due))?,
        None => connection.prepare_cached(CLEAR_ALARM)?.execute([game])?,
    };
    if matches!(change, Change::Erase) {
        connection.prepare_cached(ERASE)?.execute([game])?;
    }
    Ok(true)
}
