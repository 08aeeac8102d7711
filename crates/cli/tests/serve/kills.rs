//! No roll that anyone has been told of is lost or changed, whatever dies under load.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use crate::api::{Api, Game, long_game};
use crate::node::{Node, eventually};
use crate::store::{Store, postgres};

/// 100 kills in all. Each restart replays the games, so they are replaced before they grow long.
const LOADS: usize = 10;
const KILLS_PER_LOAD: usize = 10;

/// A game, and what its players and a spectator have been told.
struct Witness {
    game: Game,
    acknowledged: Vec<Value>,
    broadcast: Vec<Value>,
}

impl Witness {
    /// Rolls on the nodes in turn until one fails. It first repeats its last acknowledged roll.
    fn roll_until_failure(&mut self, nodes: &[Api], rolls: &AtomicUsize) {
        let first = self.acknowledged.len().max(1);
        for (number, node) in (first..first + 2_000).zip(nodes.iter().cycle()) {
            let reply = node.try_roll(&self.game, number, self.game.token_for(number));
            let Some(reply) = reply.filter(|reply| reply.status != 503) else { return };
            match self.acknowledged.get(number - 1) {
                Some(event) => assert_eq!(&reply.json(200), event),
                // The first new roll may have been stored just before the last failure.
                None if number <= first + 1 && reply.status == 200 => {
                    self.acknowledged.push(reply.json(200));
                }
                None => self.acknowledged.push(reply.json(201)),
            }
            rolls.fetch_add(1, Ordering::Relaxed);
        }
        panic!("nothing failed");
    }
}

struct Load(Vec<Witness>);

impl Load {
    fn new(node: &Api) -> Self {
        let witness = |_| Witness {
            game: node.started(&long_game(), &["alice", "bob", "carol"]),
            acknowledged: Vec::new(),
            broadcast: Vec::new(),
        };
        Self((0..5).map(witness).collect())
    }

    /// Rolls in all games at once, and brings on the `fault` in the midst of that.
    fn suffer(&mut self, nodes: &[Api], fault: impl FnOnce()) {
        let (rolls, enough) = (&AtomicUsize::new(0), 2 * self.0.len());
        std::thread::scope(|scope| {
            for witness in &mut self.0 {
                scope.spawn(move || witness.roll_until_failure(nodes, rolls));
            }
            eventually(|| (rolls.load(Ordering::Relaxed) > enough).then_some(()));
            fault();
        });
    }

    /// Kills each node in turn, with a spectator on it who resumes where they left off.
    fn suffer_kills<'a>(&mut self, store: &'a Store, nodes: &mut [Node<'a>]) {
        for kill in 0..KILLS_PER_LOAD {
            let (victim, watched) = (kill % nodes.len(), kill % self.0.len());
            let Witness { game, broadcast, .. } = &self.0[watched];
            let stream = nodes[victim].events(game, &format!("?after={}", broadcast.len()), &[]);
            let spectator = std::thread::spawn(|| stream.rolls().collect::<Vec<_>>());

            self.suffer(&apis(nodes), || nodes[victim].kill());
            self.0[watched].broadcast.extend(spectator.join().unwrap());
            nodes[victim] = store.node();
        }
    }

    fn check(&self, nodes: &[Node<'_>]) {
        for Witness { game, acknowledged, broadcast } in &self.0 {
            for node in nodes {
                let history = node.history(game);
                assert!(history.starts_with(acknowledged) && history.starts_with(broadcast));
                assert!(history.len() <= acknowledged.len() + 1, "a roll that nobody asked for");
            }
        }
        assert!(self.0.iter().any(|witness| witness.acknowledged.len() > 1));
        assert!(self.0.iter().any(|witness| !witness.broadcast.is_empty()));
    }
}

fn apis(nodes: &[Node<'_>]) -> Vec<Api> {
    nodes.iter().map(|node| Api::clone(node)).collect()
}

fn a_hundred_kills<'a>(store: &'a Store, nodes: &mut [Node<'a>]) -> Vec<Load> {
    let suffer = |_| {
        let mut load = Load::new(&nodes[0]);
        load.suffer_kills(store, nodes);
        load
    };
    (0..LOADS).map(suffer).collect()
}

#[test]
fn one_node_on_sqlite() {
    let store = Store::sqlite();
    let mut nodes = [store.node()];
    a_hundred_kills(&store, &mut nodes).iter().for_each(|load| load.check(&nodes));
}

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn two_nodes_on_postgres_and_the_database_itself() {
    let store = Store::postgres();
    let mut nodes = store.two_nodes();
    let mut loads = a_hundred_kills(&store, &mut nodes);
    for load in &mut loads[..3] {
        load.suffer(&apis(&nodes), || drop(postgres("crash")));
        let reply = nodes[0].get(&load.0[0].game.path);
        postgres("start");
        reply.problem(503, "store_unavailable");
    }
    loads.iter().for_each(|load| load.check(&nodes));
}
