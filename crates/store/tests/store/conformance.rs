//! What every back end must do.

use std::sync::Arc;

use ladders_store::StoreError;
use ladders_store::internal::{Store, Tip};
use tokio::task::JoinSet;

use crate::database::Database;

macro_rules! on_each_back_end {
    ($($check:ident),+ $(,)?) => {$(
        mod $check {
            #[tokio::test]
            async fn sqlite() {
                super::$check(super::Database::sqlite()).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
            async fn postgres() {
                super::$check(super::Database::postgres()).await;
            }
        }
    )+};
}

on_each_back_end!(
    entries_come_back_in_order_and_in_pages,
    only_the_next_number_is_written,
    of_racing_writers_on_two_nodes_one_wins,
    nodes_start_at_once_on_an_empty_database,
    an_alarm_follows_the_last_write_that_won,
    longer_logs_are_found,
    a_write_depends_on_what_the_last_entry_is,
    an_erasure_races_like_any_write,
    the_ends_of_all_logs_come_in_pages,
    text_is_kept_as_it_is,
    a_gap_harms_only_its_own_game,
    every_released_schema_opens,
    a_newer_schema_is_refused,
);

async fn write(store: &Store, game: &str, entries: &[&str]) {
    for (number, entry) in (0..).zip(entries) {
        assert_eq!(store.append(game, number, entry, None).await, Ok(true));
    }
}

async fn whole(store: &Store, game: &str) -> Vec<String> {
    store.read(game, 0, 100).await.unwrap()
}

async fn entries_come_back_in_order_and_in_pages(database: Database) {
    write(&database.open().await, "game", &["a", "b", "c", "d"]).await;
    let reopened = database.open().await;
    assert_eq!(whole(&reopened, "game").await, ["a", "b", "c", "d"]);
    assert_eq!(reopened.read("game", 1, 2).await.unwrap(), ["b", "c"]);
    assert_eq!(reopened.read("game", 4, 2).await, Ok(vec![]));
    assert_eq!(reopened.read("other", 0, 2).await, Ok(vec![]));
}

async fn only_the_next_number_is_written(database: Database) {
    let store = database.open().await;
    assert_eq!(store.append("game", 1, "no beginning", None).await, Ok(false));
    write(&store, "game", &["a", "b"]).await;
    for number in [0, 1, 3, u32::MAX] {
        assert_eq!(store.append("game", number, "wrong", None).await, Ok(false), "{number}");
    }
    assert_eq!(whole(&store, "game").await, ["a", "b"]);
}

async fn of_racing_writers_on_two_nodes_one_wins(database: Database) {
    let nodes = [Arc::new(database.open().await), Arc::new(database.open().await)];
    let mut winners = Vec::new();
    for number in 0..10 {
        let mut race = JoinSet::new();
        for writer in 0..8 {
            let (store, entry) = (Arc::clone(&nodes[writer % 2]), format!("writer {writer}"));
            race.spawn(async move {
                store.append("game", number, &entry, None).await.unwrap().then_some(entry)
            });
        }
        winners.extend(race.join_all().await.into_iter().flatten());
        assert_eq!(winners.len(), number as usize + 1);
    }
    assert_eq!(whole(&nodes[0], "game").await, winners);
}

async fn nodes_start_at_once_on_an_empty_database(database: Database) {
    let mut nodes = JoinSet::new();
    for location in vec![database.location.clone(); 8] {
        nodes
            .spawn(async move { Store::open(&location).await?.append("game", 0, "a", None).await });
    }
    let wins: Result<Vec<bool>, _> = nodes.join_all().await.into_iter().collect();
    assert_eq!(wins.unwrap().into_iter().filter(|&won| won).count(), 1);
}

async fn an_alarm_follows_the_last_write_that_won(database: Database) {
    let store = database.open().await;
    store.append("late", 0, "a", Some(200)).await.unwrap();
    store.append("soon", 0, "a", Some(100)).await.unwrap();
    assert_eq!(store.due(99).await, Ok(vec![]));
    assert_eq!(store.due(200).await.unwrap(), ["soon", "late"]);

    assert_eq!(store.append("soon", 0, "loser", None).await, Ok(false));
    assert_eq!(store.append("late", 0, "loser", Some(1)).await, Ok(false));
    assert_eq!(store.due(100).await.unwrap(), ["soon"]);

    store.append("soon", 1, "b", Some(300)).await.unwrap();
    store.append("late", 1, "b", None).await.unwrap();
    assert_eq!(store.due(299).await, Ok(vec![]));
    assert_eq!(store.due(i64::MAX).await.unwrap(), ["soon"]);
}

async fn longer_logs_are_found(database: Database) {
    let store = database.open().await;
    write(&store, "same", &["a", "b"]).await;
    write(&store, "longer", &["a", "b", "c"]).await;
    let known = [("same", 2), ("longer", 2), ("unknown", 0)].map(|(id, n)| (id.to_owned(), n));
    assert_eq!(store.grown(known.into()).await.unwrap(), ["longer"]);
}

fn tip(entries: &[&str]) -> Tip {
    let mut tip = Tip::default();
    entries.iter().for_each(|entry| tip.push(entry));
    tip
}

async fn a_write_depends_on_what_the_last_entry_is(database: Database) {
    let (store, long) = (database.open().await, "蛇".repeat(500));
    write(&store, "game", &["a", &long]).await;
    assert_eq!(store.append("game", tip(&["a", "lost"]), "c", None).await, Ok(false));
    assert_eq!(store.append("game", tip(&["a", &long]), "c", None).await, Ok(true));

    for (known, is_replaced) in [
        (tip(&["a", &long]), false),
        (tip(&["a", &long, "c"]), false),
        (tip(&["a", &long, "lost"]), true),
        (tip(&["a", &long, "c", "lost"]), true),
    ] {
        let replaced = store.replaced(vec![("game".to_owned(), known)]).await.unwrap();
        assert_eq!(replaced.len(), usize::from(is_replaced));
    }
}

async fn an_erasure_races_like_any_write(database: Database) {
    let nodes = [database.open().await, database.open().await];
    write(&nodes[0], "kept", &["a", "b"]).await;
    assert_eq!(nodes[0].erase("kept", tip(&["a"])).await, Ok(false));
    for game in (0..30).map(|game| game.to_string()) {
        nodes[0].append(&game, 0, "a", Some(1)).await.unwrap();
        let (erased, added) = tokio::join!(
            nodes[0].erase(&game, tip(&["a"])),
            nodes[1].append(&game, tip(&["a"]), "b", Some(1))
        );
        assert_ne!(erased.unwrap(), added.clone().unwrap());
        assert_eq!(nodes[0].erase(&game, tip(&["a", "b"])).await, added);
        assert_eq!(nodes[1].read(&game, 0, 9).await, Ok(vec![]));
    }
    assert_eq!(nodes[0].due(1).await, Ok(vec![]));
    assert_eq!(whole(&nodes[0], "kept").await, ["a", "b"]);
}

async fn the_ends_of_all_logs_come_in_pages(database: Database) {
    let store = database.open().await;
    let logs: [(_, &[_]); 3] = [("x", &["a", "b"]), ("y", &["c"]), ("z", &["d", "e", "f"])];
    for (game, entries) in logs {
        write(&store, game, entries).await;
    }
    let tips = logs.map(|(game, entries)| (game.to_owned(), tip(entries)));
    assert_eq!(store.tips("", 2).await.unwrap(), tips[..2]);
    assert_eq!(store.tips("y", 2).await.unwrap(), tips[2..]);
}

async fn text_is_kept_as_it_is(database: Database) {
    let (store, long) = (database.open().await, "é".repeat(1 << 19));
    let entries = ["", "'); DROP TABLE ladders_entries; --", "蛇\n🐍 \\u0000", &long];
    write(&store, "it's", &entries).await;
    assert_eq!(store.append("it's", 4, "a\0b", None).await, Err(StoreError::Nul));
    assert_eq!(store.read("it's\0", 0, 1).await, Err(StoreError::Nul));
    assert_eq!(whole(&store, "it's").await, entries);
}

async fn a_gap_harms_only_its_own_game(database: Database) {
    let store = database.open().await;
    write(&store, "hurt", &["a", "b", "c"]).await;
    write(&store, "well", &["a", "b"]).await;
    database.execute("DELETE FROM ladders_entries WHERE game = 'hurt' AND number = 1");
    let gap = StoreError::MissingEntry { game: "hurt".into(), number: 1 };
    assert_eq!(store.read("hurt", 0, 10).await, Err(gap));
    assert_eq!(whole(&store, "well").await, ["a", "b"]);
}

/// For SQLite and for PostgreSQL, by version.
const FIXTURES: [[&str; 2]; 2] = [
    [include_str!("../fixtures/sqlite-1.sql"), include_str!("../fixtures/postgres-1.sql")],
    [include_str!("../fixtures/sqlite-2.sql"), include_str!("../fixtures/postgres-2.sql")],
];

async fn every_released_schema_opens(like: Database) {
    for [sqlite, postgres] in FIXTURES {
        let database = if like.is_sqlite() { Database::sqlite() } else { Database::postgres() };
        database.execute(if like.is_sqlite() { sqlite } else { postgres });
        let store = database.open().await;
        assert_eq!(store.due(1000).await.unwrap(), ["old"]);
        assert_eq!(store.append("old", 2, "third", None).await, Ok(true));
        assert_eq!(whole(&store, "old").await, ["first", "second", "third"]);
    }
}

async fn a_newer_schema_is_refused(database: Database) {
    drop(database.open().await);
    database.execute(match database.is_sqlite() {
        true => "PRAGMA user_version = 99",
        false => "UPDATE ladders_schema SET version = 99",
    });
    // This also fails when a migration comes without its fixture.
    let newer = StoreError::NewerSchema { found: 99, known: FIXTURES.len() as u32 };
    assert_eq!(Store::open(&database.location).await.unwrap_err(), newer);
}
