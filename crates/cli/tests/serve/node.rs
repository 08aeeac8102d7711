//! A running `ladders serve`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use crate::api::Api;
use crate::store::Store;

pub const LADDERS: &str = env!("CARGO_BIN_EXE_ladders");

/// Dropping it kills the process.
pub struct Node<'a> {
    store: &'a Store,
    child: Child,
    api: Api,
}

impl<'a> Node<'a> {
    pub fn start(store: &'a Store, flags: &[&str]) -> Self {
        let mut command = Command::new(LADDERS);
        Self::run(store, command.args(["serve", "--store", &store.location]).args(flags))
    }

    /// Runs `command` in the store's folder, on a free port.
    pub fn run(store: &'a Store, command: &mut Command) -> Self {
        let log = File::options().create(true).append(true).open(store.folder.path().join("log"));
        command.args(["--listen", "127.0.0.1:0"]).current_dir(&store.folder);
        let mut child = command.stdout(Stdio::piped()).stderr(log.unwrap()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = line.trim_end().strip_prefix("listening on ");
        let node = Self { store, child, api: Api::new(url.unwrap_or_default()) };
        assert!(url.is_some(), "{line}{}", node.log());
        node
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// What all nodes on the store have logged.
    pub fn log(&self) -> String {
        fs::read_to_string(self.store.folder.path().join("log")).unwrap()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn wait(&mut self) -> ExitStatus {
        eventually(|| self.child.try_wait().unwrap())
    }
}

impl Deref for Node<'_> {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Drop for Node<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Asks until there is an answer, for a minute or so.
#[track_caller]
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let mut tries = (0..3_000).inspect(|&tried| {
        std::thread::sleep(Duration::from_millis(tried.min(20)));
    });
    tries.find_map(|_| ask()).expect("it never happened")
}
