//! Empty stores for tests.

use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::node::Node;

pub struct Store {
    pub location: String,
    /// For SQLite's file and the nodes' logs.
    pub folder: TempDir,
    /// Some tests stop the one PostgreSQL server, so all take turns on it.
    _turn: Option<MutexGuard<'static, ()>>,
}

impl Store {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { location: folder.path().join("games.db").display().to_string(), folder, _turn: None }
    }

    pub fn postgres() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = Some(TURN.lock().unwrap_or_else(PoisonError::into_inner));
        Self { location: postgres("new-database"), folder: tempfile::tempdir().unwrap(), _turn }
    }

    /// A node with no limits by address.
    pub fn node(&self) -> Node<'_> {
        Node::start(self, &["--no-rate-limit"])
    }

    /// Two nodes that start at the same moment.
    pub fn two_nodes(&self) -> [Node<'_>; 2] {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| self.node());
            [self.node(), other.join().unwrap()]
        })
    }

    /// Runs `sql` behind the nodes' backs, and gives a line for each row of text.
    pub fn query(&self, sql: &str) -> String {
        if self.location.starts_with("postgres://") {
            return postgres_with("psql", &[&self.location, "-c", sql]);
        }
        let connection = self.sqlite_connection();
        let mut statement = connection.prepare(sql).unwrap();
        let rows = statement.query_map([], |row| row.get(0)).unwrap();
        rows.collect::<Result<Vec<String>, _>>().unwrap().join("\n")
    }

    /// Changes a setting of the whole PostgreSQL server.
    pub fn configure(&self, alter_system: &str) {
        self.query(alter_system);
        self.query("SELECT pg_reload_conf()");
    }

    pub fn sqlite_connection(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(&self.location).unwrap()
    }
}

/// Runs one of the tools of `.ci/with-postgres`.
pub fn postgres(tool: &str) -> String {
    postgres_with(tool, &[])
}

pub fn postgres_with(tool: &str, args: &[&str]) -> String {
    let tools = std::env::var_os("LADDERS_TEST_POSTGRES").expect("run through .ci/with-postgres");
    let output = Command::new(Path::new(&tools).join(tool)).args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Makes a test of each `fn(&Store)` for each back end.
macro_rules! on_each_store {
    ($($check:ident),+ $(,)?) => {$(
        mod $check {
            #[test]
            fn sqlite() {
                super::$check(&$crate::store::Store::sqlite());
            }

            #[test]
            #[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
            fn postgres() {
                super::$check(&$crate::store::Store::postgres());
            }
        }
    )+};
}
pub(crate) use on_each_store;
