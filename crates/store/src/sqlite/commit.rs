//! Writing a batch in one transaction.

use rusqlite::{Connection, TransactionBehavior};

use super::reaches;
use crate::store::{Change, Write};

pub(super) fn commit(connection: &mut Connection, writes: &[Write]) -> rusqlite::Result<Vec<bool>> {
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
