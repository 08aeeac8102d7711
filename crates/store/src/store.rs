use std::fmt;

use crate::StoreError;
use crate::postgres::Postgres;
use crate::sqlite::Sqlite;
use crate::tip::Tip;
use crate::writer::Writer;

/// The logs of all games. It displays as its location, without any password.
///
/// ```
/// # use ladders_store::internal::Store;
/// # #[tokio::main]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("games.db").display().to_string();
/// let store = Store::open(&file).await?;
/// assert!(store.append("game", 0, "first", None).await?);
/// assert!(!store.append("game", 0, "too late", None).await?);
/// assert_eq!(store.read("game", 0, 10).await?, ["first"]);
/// # Ok(())
/// # }
/// ```
pub struct Store {
    backend: Backend,
    writer: Writer,
    description: String,
}

enum Backend {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

/// A change to the log of `game`, on condition that it ends where the writer thinks.
pub(crate) struct Write {
    pub(crate) game: String,
    pub(crate) after: Tip,
    pub(crate) change: Change,
}

pub(crate) enum Change {
    Append { entry: String, alarm: Option<i64> },
    Erase,
}

impl Store {
    /// Opens a `postgres://` URL, or else a SQLite file, which is created if it is missing. An
    /// empty or older schema is brought up to date, even if several processes try at once.
    ///
    /// # Errors
    ///
    /// If the location is malformed or cannot be reached, or its schema is newer than this release.
    pub async fn open(location: &str) -> Result<Self, StoreError> {
        let description = Self::describe(location)?;
        let (backend, writer) = if is_postgres(location) {
            let (store, writer) = Postgres::open(location).await?;
            (Backend::Postgres(store), writer)
        } else {
            let (store, writer) = Sqlite::open(location.into()).await?;
            (Backend::Sqlite(store), writer)
        };
        Ok(Self { backend, writer, description })
    }

    /// What a store at `location` would display as.
    ///
    /// # Errors
    ///
    /// If it is a malformed URL.
    pub fn describe(location: &str) -> Result<String, StoreError> {
        if is_postgres(location) {
            return Postgres::describe(location);
        }
        // A mistyped URL must not become a file, whose name would then be logged.
        let has_scheme = location.split_once(':').is_some_and(|(scheme, rest)| {
            scheme.len() > 1 && !scheme.contains(['/', '\\']) && rest.contains(['/', '@'])
        });
        if has_scheme || ["://", "password=", "host="].iter().any(|part| location.contains(part)) {
            return Err(StoreError::location("give a file, or a URL that starts with postgres://"));
        }
        if location.is_empty() || location == ":memory:" {
            return Err(StoreError::location(format!("{location:?} is not a file")));
        }
        let path = std::path::absolute(location).map_err(StoreError::unavailable)?;
        Ok(path.display().to_string())
    }

    /// Adds `entry` to the log of `game` if it comes right `after` its end, and says whether it
    /// did. Once this returns `true` the entry is durable.
    ///
    /// The same transaction sets or clears the game's `alarm`, the time from which
    /// [`due`](Self::due) lists it.
    ///
    /// # Errors
    ///
    /// If the database fails, or does not answer in time.
    pub async fn append(
        &self,
        game: &str,
        after: impl Into<Tip>,
        entry: &str,
        alarm: Option<i64>,
    ) -> Result<bool, StoreError> {
        refuse_nul([game, entry])?;
        self.write(game, after.into(), Change::Append { entry: entry.to_owned(), alarm }).await
    }

    /// Removes the log of `game` and its alarm if it ends at `tip`, and says whether it did.
    ///
    /// # Errors
    ///
    /// If the database fails, or does not answer in time.
    pub async fn erase(&self, game: &str, tip: Tip) -> Result<bool, StoreError> {
        refuse_nul([game])?;
        self.write(game, tip, Change::Erase).await
    }

    async fn write(&self, game: &str, after: Tip, change: Change) -> Result<bool, StoreError> {
        self.writer.write(Write { game: game.to_owned(), after, change }).await
    }

    /// Up to `limit` entries of `game`, in order, from the number `first`. An unknown game has none.
    ///
    /// # Errors
    ///
    /// If the database fails, or does not answer in time.
    pub async fn read(
        &self,
        game: &str,
        first: u32,
        limit: u32,
    ) -> Result<Vec<String>, StoreError> {
        refuse_nul([game])?;
        let rows = match &self.backend {
            Backend::Sqlite(store) => store.read(game.to_owned(), first, limit).await,
            Backend::Postgres(store) => store.read(game, first, limit).await,
        }?;
        let check = |((found, entry), number)| {
            if found == i64::from(number) {
                Ok(entry)
            } else {
                Err(StoreError::MissingEntry { game: game.to_owned(), number })
            }
        };
        rows.into_iter().zip(first..=u32::MAX).map(check).collect()
    }

    /// Of these games, each with the length that the caller knows, those whose log is longer.
    ///
    /// # Errors
    ///
    /// If the database fails, or does not answer in time.
    pub async fn grown(&self, known: Vec<(String, u32)>) -> Result<Vec<String>, StoreError> {
        refuse_nul(known.iter().map(|(game, _)| game.as_str()))?;
        match &self.backend {
            Backend::Sqlite(store) => store.grown(known).await,
            Backend::Postgres(store) => store.grown(known).await,
        }
    }

    /// Of these games, each with the end that the caller knows, those that have lost that entry.
    ///
    /// # Errors
    ///
    /// If the database fails, or does not answer in time.
    pub async fn replaced(&self, known: Vec<(String, Tip)>) -> Result<Vec<String>, StoreError> {
        refuse_nul(known.iter().map(|(game, _)| game.as_str()))?;
        match &self.backend {
            Backend::Sqlite(store) => store.replaced(known).await,
            Backend::Postgres(store) => store.replaced(known).await,
        }
    }

    /// Up to `limit` games with their ends, in order, from the first whose id comes `after` this.
    ///
    /// # Errors
    ///
    /// If the database fails, or does not answer in time.
    pub async fn tips(&self, after: &str, limit: u32) -> Result<Vec<(String, Tip)>, StoreError> {
        refuse_nul([after])?;
        match &self.backend {
            Backend::Sqlite(store) => store.tips(after.to_owned(), limit).await,
            Backend::Postgres(store) => store.tips(after, limit).await,
        }
    }

    /// The games whose alarm is at or before `time`, earliest first. It fails on a PostgreSQL
    /// server that takes no writes.
    ///
    /// # Errors
    ///
    /// If the database fails, or does not answer in time.
    pub async fn due(&self, time: i64) -> Result<Vec<String>, StoreError> {
        match &self.backend {
            Backend::Sqlite(store) => store.due(time).await,
            Backend::Postgres(store) => store.due(time).await,
        }
    }

    /// Whether other nodes are expected to write here too.
    pub fn is_shared(&self) -> bool {
        matches!(self.backend, Backend::Postgres(_))
    }
}

fn is_postgres(location: &str) -> bool {
    location.starts_with("postgres://") || location.starts_with("postgresql://")
}

fn refuse_nul<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<(), StoreError> {
    if texts.into_iter().any(|text| text.contains('\0')) { Err(StoreError::Nul) } else { Ok(()) }
}

impl fmt::Display for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Store").field(&self.description).finish()
    }
}
