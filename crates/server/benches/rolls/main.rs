//! The server's CPU for a durable roll, against its CPU for `/healthz`, with 50 games at once.
//!
//! It uses SQLite, or PostgreSQL when it is run through `.ci/with-postgres`.

mod node;

use std::env;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use node::Node;
use serde_json::{Value, json};
use ureq::Agent;

const GAMES: usize = 50;
const ROLLS: usize = 400;
const LONG_GAME: usize = 2_000;
const STORED_GAMES: usize = 10_000;

/// One connection, which plays both seats of one game.
struct Client {
    agent: Agent,
    server: String,
    game: String,
    tokens: Vec<String>,
    rolls: usize,
}

impl Client {
    fn new(server: &str) -> Self {
        let agent = Agent::config_builder().proxy(None).build().new_agent();
        Self { agent, server: server.to_owned(), game: String::new(), tokens: Vec::new(), rolls: 0 }
    }

    fn post(&self, url: &str, token: &str, body: Value) -> Value {
        let request = self.agent.post(url).header("authorization", token);
        request.send_json(body).unwrap().body_mut().read_json().unwrap()
    }

    fn begin_game(&mut self, settings: &Value) {
        let bearer = |token: &Value| format!("Bearer {}", token.as_str().unwrap());
        let created = self.post(&format!("{}/v1/games", self.server), "", settings.clone());
        self.game = format!("{}/v1/games/{}", self.server, created["id"].as_str().unwrap());
        let join = |name| self.post(&format!("{}/players", self.game), "", json!({ "name": name }));
        self.tokens = ["alice", "bob"].map(|name| bearer(&join(name)["token"])).into();
        self.post(&format!("{}/start", self.game), &bearer(&created["host_token"]), json!({}));
        self.rolls = 0;
        // The first roll also finds out, once for the game, where it can get stuck.
        self.roll();
    }

    fn roll(&mut self) {
        let request = self.agent.put(format!("{}/rolls/{}", self.game, self.rolls + 1));
        let answer = request.header("authorization", &self.tokens[self.rolls % 2]).send_empty();
        let mut answer = answer.unwrap();
        assert_eq!(answer.status(), 201);
        answer.body_mut().read_to_vec().unwrap();
        self.rolls += 1;
    }

    fn check_health(&mut self) {
        let answer = self.agent.get(format!("{}/healthz", self.server)).call();
        answer.unwrap().body_mut().read_to_vec().unwrap();
    }
}

struct Figures {
    cpu_micros: f64,
    per_second: f64,
    p99: Duration,
}

struct Bench {
    node: Node,
    clients: Vec<Client>,
}

impl Bench {
    /// All clients do `action` so many `times`, at once.
    fn run(&mut self, times: usize, action: impl Fn(&mut Client) + Sync) -> Figures {
        let (cpu_before, began, action) = (self.node.cpu_time(), Instant::now(), &action);
        let repeat = |client: &mut Client| {
            let timed = |_| {
                let began = Instant::now();
                action(client);
                began.elapsed()
            };
            (0..times).map(timed).collect::<Vec<_>>()
        };
        let mut waits: Vec<Duration> = std::thread::scope(|scope| {
            let threads = self.clients.iter_mut().map(|client| scope.spawn(move || repeat(client)));
            threads.collect::<Vec<_>>().into_iter().flat_map(|it| it.join().unwrap()).collect()
        });
        let (took, count) = (began.elapsed(), waits.len() as f64);
        waits.sort();
        Figures {
            cpu_micros: (self.node.cpu_time() - cpu_before).as_secs_f64() * 1e6 / count,
            per_second: count / took.as_secs_f64(),
            p99: waits[waits.len() * 99 / 100],
        }
    }

    fn report(&mut self, case: &str) {
        let health = self.run(2 * ROLLS, Client::check_health).cpu_micros;
        let Figures { cpu_micros, per_second, p99 } = self.run(ROLLS, Client::roll);
        let ratio = cpu_micros / health;
        println!(
            "{case:<24}{cpu_micros:>9.1} µs{health:>9.1} µs{ratio:>7.1}x{per_second:>10.0}{p99:>10.1?}"
        );
    }
}

fn main() {
    if let Ok(store) = env::var(node::STORE) {
        return node::serve(store);
    }
    // The usual temporary folder may be in memory, where a sync costs nothing.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (name, store) = match env::var_os("LADDERS_TEST_POSTGRES") {
        Some(tools) => {
            let made = Command::new(Path::new(&tools).join("new-database")).output().unwrap();
            ("PostgreSQL", String::from_utf8(made.stdout).unwrap().trim().to_owned())
        }
        None => ("SQLite", folder.path().join("games.db").display().to_string()),
    };
    let node = Node::start(&store);
    let mut bench = Bench { clients: (0..GAMES).map(|_| Client::new(&node.url)).collect(), node };
    println!(
        "{name:<24}{:>12}{:>12}{:>8}{:>10}{:>10}",
        "roll", "/healthz", "ratio", "rolls/s", "p99"
    );

    let long = json!({ "game": { "size": 10_000 } });
    bench.run(1, |client| client.begin_game(&long));
    bench.report("new games");
    bench.run(LONG_GAME - ROLLS - 1, Client::roll);
    bench.report(&format!("after {LONG_GAME} rolls each"));

    let timed = json!({ "game": { "size": 10_000 }, "turn_seconds": 600 });
    bench.run(1, |client| client.begin_game(&timed));
    bench.report("with turn timers");

    bench.run(STORED_GAMES / GAMES, |client| client.begin_game(&json!({ "game": "classic" })));
    bench.run(1, |client| client.begin_game(&long));
    bench.report(&format!("{STORED_GAMES} stored games"));
}
