//! Empty databases for tests, and a way into them that goes round the store.

use std::path::PathBuf;
use std::process::Command;

use ladders_store::internal::Store;
use tempfile::TempDir;

pub struct Database {
    pub location: String,
    /// Only SQLite has one.
    folder: Option<TempDir>,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let location = folder.path().join("games.db").display().to_string();
        Self { location, folder: Some(folder) }
    }

    pub fn postgres() -> Self {
        Self { location: postgres_tool("new-database", &[]), folder: None }
    }

    pub fn is_sqlite(&self) -> bool {
        self.folder.is_some()
    }

    pub async fn open(&self) -> Store {
        Store::open(&self.location).await.unwrap()
    }

    pub fn execute(&self, sql: &str) {
        if self.is_sqlite() {
            rusqlite::Connection::open(&self.location).unwrap().execute_batch(sql).unwrap();
        } else {
            postgres_tool("psql", &[&self.location, "-c", sql]);
        }
    }
}

pub fn postgres_file(name: &str) -> PathBuf {
    let folder = std::env::var_os("LADDERS_TEST_POSTGRES");
    PathBuf::from(folder.expect("run this test through .ci/with-postgres")).join(name)
}

pub fn postgres_tool(name: &str, args: &[&str]) -> String {
    let output = Command::new(postgres_file(name)).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}
