//! A store that loses rolls, hangs, or moves to another host.

use std::net::TcpListener;
use std::process::Command;

use serde_json::Value;

use crate::api::{Api, Game, long_game};
use crate::node::{LADDERS, Node, eventually};
use crate::store::{Store, on_each_store, postgres};

on_each_store!(a_node_does_not_build_on_rolls_that_were_replaced);

fn a_node_does_not_build_on_rolls_that_were_replaced(store: &Store) {
    let nodes = store.two_nodes();
    let games = [(); 4].map(|()| nodes[0].started(&long_game(), &["alice", "bob"]));
    lose_two_rolls(&nodes, &games, || {
        drop(store.query("DELETE FROM ladders_entries WHERE number > 4"))
    });
}

/// The first node makes three rolls in each game, of which `lose` takes the last two away. The
/// second node makes them anew, and then the first goes on.
fn lose_two_rolls(nodes: &[Node<'_>; 2], games: &[Game], lose: impl FnOnce()) {
    let roll = |node: &Node<'_>, game, number| {
        eventually(|| Some(node.roll(game, number)).filter(|reply| reply.status != 503))
    };
    for game in games {
        (1..=3).for_each(|number| drop(roll(&nodes[0], game, number)));
    }
    let mut stream = nodes[0].events(&games[0], "", &[]);
    assert_eq!(stream.nth(2).unwrap().id, Some(3));
    lose();

    for game in games {
        (2..=3).for_each(|number| drop(roll(&nodes[1], game, number).json(201)));
        let fourth = roll(&nodes[0], game, 4).json(201);
        let history = nodes[1].history(game);
        assert_eq!((&history, &history[3]), (&nodes[0].history(game), &fourth));
    }
    let reset = stream.next().unwrap();
    assert_eq!((reset.name.as_deref(), reset.id), (Some("reset"), Some(0)));
    assert_eq!(stream.rolls().take(4).collect::<Vec<Value>>(), nodes[1].history(&games[0]));
}

/// It runs when it is dropped, so that a failed test leaves the database fit for the next.
pub struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// The store's URL with these ports on `localhost` as its hosts. `None` is its own.
pub fn on_hosts(store: &Store, ports: &[Option<&str>]) -> String {
    let (user, rest) = store.location.split_once('@').unwrap();
    let (own, name) = rest.split_once('/').unwrap();
    let host =
        |port: &Option<&str>| port.map_or(own.to_owned(), |port| format!("localhost:{port}"));
    format!("{user}@{}/{name}", ports.iter().map(host).collect::<Vec<_>>().join(","))
}

pub fn serve(url: &str) -> Command {
    let mut command = Command::new(LADDERS);
    command.args(["serve", "--no-rate-limit", "--store", url]);
    command
}

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn games_go_on_when_a_standby_that_missed_rolls_is_promoted() {
    let store = Store::postgres();
    let games = {
        let node = store.node();
        let games = [(); 8].map(|()| node.started(&long_game(), &["alice", "bob"]));
        games.iter().for_each(|game| drop(node.roll(game, 1).json(201)));
        games
    };
    let standby = postgres("start-standby");
    let _stop = Finally(|| drop(postgres("stop-standby")));
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let silent_port = silent.local_addr().unwrap().port().to_string();
    let urls = [&[Some(&*standby), None][..], &[Some(&silent_port), None, Some(&standby)]];
    let nodes = urls.map(|hosts| Node::run(&store, &mut serve(&on_hosts(&store, hosts))));

    let only_standby =
        serve(&on_hosts(&store, &[Some(&standby)])).arg("--listen=127.0.0.1:0").output();
    let refusal = String::from_utf8(only_standby.unwrap().stderr).unwrap();
    assert!(refusal.contains("does not allow writes"), "{refusal}");

    let mut restart = None;
    lose_two_rolls(&nodes, &games, || {
        postgres("crash");
        restart = Some(Finally(|| drop(postgres("start"))));
        postgres("promote");
    });
}

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn a_database_that_turns_read_only_is_not_healthy() {
    let store = Store::postgres();
    let node = store.node();
    let reset = "ALTER SYSTEM RESET default_transaction_read_only";
    let mend = Finally(|| store.configure(reset));
    store.configure("ALTER SYSTEM SET default_transaction_read_only = on");
    eventually(|| (node.get("/healthz").status == 503).then_some(()));
    drop(mend);
    eventually(|| (node.get("/healthz").status == 200).then_some(()));
}

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn commits_that_hang_hold_no_more_than_sixteen_backends() {
    let store = Store::postgres();
    // The setting would let a commit pass without its standby, if the node left it alone.
    let name = store.query("SELECT current_database()");
    store.query(&format!("ALTER DATABASE {name} SET synchronous_commit = local"));
    let node = store.node();
    let games = [(); 20].map(|()| node.started(&long_game(), &["alice"]));

    let mend = Finally(|| store.configure("ALTER SYSTEM RESET synchronous_standby_names"));
    store.configure("ALTER SYSTEM SET synchronous_standby_names = 'absent'");
    let is_hanging = || node.post("/v1/games", "", &long_game()).status == 503;
    eventually(|| is_hanging().then_some(()));
    let backends = std::thread::scope(|scope| {
        // It waits behind the hanging commit, and every read then waits behind it.
        scope.spawn(|| store.query("BEGIN; LOCK TABLE ladders_entries; COMMIT"));
        let api: &Api = &node;
        let players = games.each_ref().map(|game| {
            scope.spawn(move || {
                for _ in 0..2 {
                    api.roll(game, 1).problem(503, "store_unavailable");
                    api.get(&game.path).problem(503, "store_unavailable");
                }
            })
        });
        let players = players.map(|player| player.join());
        let backends = store.query(
            "SELECT count(*) FROM pg_stat_activity
            WHERE application_name = 'ladders' AND datname = current_database()",
        );
        drop(mend);
        assert!(players.iter().all(Result::is_ok));
        backends
    });
    assert!(backends.parse::<u32>().unwrap() <= 16, "{backends}");

    for game in &games {
        eventually(|| (node.roll(game, 1).status < 300).then_some(()));
        assert_eq!(node.history(game).len(), 1);
    }
}

/// A stopped backend stands in for a proxy or a firewall that swallows a connection.
#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn a_connection_whose_answer_is_lost_is_given_up() {
    let store = Store::postgres();
    let node = store.node();
    let others =
        "FROM pg_stat_activity WHERE application_name = 'ladders' AND datname = current_database()";
    let signal = |name: &str, id: &str| {
        Command::new("sh").args(["-c", &format!("kill -s {name} {id}")]).status()
    };
    let (id, port) = eventually(|| {
        let row = store.query(&format!("SELECT pid, client_port {others} LIMIT 1"));
        let (id, port) = row.split_once('|')?;
        signal("STOP", id).unwrap();
        let is_idle = store.query(&format!("SELECT state {others} AND pid = {id}")) == "idle";
        if !is_idle {
            signal("CONT", id).unwrap();
        }
        is_idle.then(|| (id.to_owned(), port.parse::<u16>().unwrap()))
    });
    let _resume = Finally(|| drop(signal("CONT", &id)));
    // In the kernel's table, the state 01 is "established".
    let is_open = |line: &str| {
        let fields: Vec<_> = line.split_whitespace().collect();
        fields[1].ends_with(&format!(":{port:04X}")) && fields[3] == "01"
    };
    eventually(|| {
        (!std::fs::read_to_string("/proc/net/tcp").unwrap().lines().any(is_open)).then_some(())
    });
    eventually(|| (node.get("/healthz").status == 200).then_some(()));
}
