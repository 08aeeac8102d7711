//! A server in a process of its own, so that its CPU time can be told from its clients'.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use ladders_server::Server;

/// Set only for the child.
pub const STORE: &str = "LADDERS_BENCH_STORE";

pub struct Node {
    child: Child,
    pub url: String,
}

impl Node {
    pub fn start(store: &str) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.env(STORE, store).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, url }
    }

    /// User and system time of all threads, which Linux gives in hundredths of a second.
    pub fn cpu_time(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id()));
        let stat = stat.expect("this benchmark needs Linux");
        let times = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
        Duration::from_millis(times.map(|ticks| 10 * ticks.parse::<u64>().unwrap()).sum())
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        // Waiting closes the child's input.
        self.child.wait().unwrap();
    }
}

/// The child: it serves until its input closes.
#[tokio::main]
pub async fn serve(store: String) {
    let server = Server::builder(store).with_rate_limit(false).bind("127.0.0.1:0").await.unwrap();
    println!("http://{}", server.address());
    let closed = tokio::task::spawn_blocking(|| std::io::stdin().read(&mut [0]));
    server.run_until(async { drop(closed.await) }).await;
}
