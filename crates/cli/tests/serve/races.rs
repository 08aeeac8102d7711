//! Simultaneous requests, on one node and on two.

use std::sync::Barrier;
use std::time::Duration;

use serde_json::{Value, json};

use crate::api::{Api, Reply, long_game};
use crate::node::{Node, eventually};
use crate::playing::one_roll_game;
use crate::store::{Store, on_each_store, postgres};

on_each_store!(
    equal_rolls_on_one_node,
    equal_rolls_on_two_nodes,
    simultaneous_joins_all_count,
    simultaneous_rematches_make_one_game,
    a_late_player_and_two_timers_make_one_roll,
);

/// Does `act` on so many threads at once, which take the nodes in turn.
fn at_once<T: Send>(
    nodes: &[Node<'_>],
    threads: usize,
    act: impl Fn(&Api, usize) -> T + Sync,
) -> Vec<T> {
    let (start, act) = (&Barrier::new(threads), &act);
    std::thread::scope(|scope| {
        let spawn = |(index, node): (usize, &Node<'_>)| {
            let api = Api::clone(node);
            scope.spawn(move || (start.wait(), act(&api, index)).1)
        };
        let threads: Vec<_> = (0..threads).zip(nodes.iter().cycle()).map(spawn).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// The answer that one request made, and that the other seven were given.
#[track_caller]
fn one_of_eight(nodes: &[Node<'_>], send: impl Fn(&Api) -> Reply + Sync) -> Value {
    let mut replies = at_once(nodes, 8, |api, _| send(api));
    replies.sort_by_key(|reply| reply.status);
    let made = replies.pop().unwrap().json(201);
    for reply in replies {
        assert_eq!(reply.json(200), made);
    }
    made
}

fn race_for_rolls(nodes: &[Node<'_>], mut halfway: impl FnMut()) {
    // Every roll of the second game is doubles, so it is always the same player's turn.
    let (dice, rules) = (
        json!({ "count": 2, "weights": [1, 0] }),
        json!({ "extra_roll": "doubles", "streak_limit": "none" }),
    );
    let doubles = json!({ "game": { "size": 1_000, "dice": dice, "rules": rules } });
    for (settings, seats_that_roll) in [(long_game(), 2), (doubles, 1)] {
        let mut game = nodes[0].started(&settings, &["alice", "bob"]);
        game.tokens.truncate(seats_that_roll);
        let race = |number| one_of_eight(nodes, |api| api.roll(&game, number));
        let mut rolls: Vec<Value> = (1..=10).map(race).collect();
        halfway();
        rolls.extend((11..=20).map(race));
        assert_eq!(rolls[19]["rolls_again"], seats_that_roll == 1);
        for node in nodes {
            assert_eq!(node.history(&game), rolls);
        }
    }
}

fn equal_rolls_on_one_node(store: &Store) {
    race_for_rolls(&[store.node()], || {});
}

fn equal_rolls_on_two_nodes(store: &Store) {
    race_for_rolls(&store.two_nodes(), || {});
}

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn equal_rolls_on_two_nodes_across_a_crash_of_the_database() {
    let store = Store::postgres();
    let nodes = store.two_nodes();
    let all_answer = |status| {
        eventually(|| nodes.iter().all(|node| node.get("/healthz").status == status).then_some(()));
    };
    race_for_rolls(&nodes, || {
        postgres("crash");
        all_answer(503);
        postgres("start");
        all_answer(200);
    });
}

fn simultaneous_joins_all_count(store: &Store) {
    let nodes = store.two_nodes();
    let game = nodes[0].lobby(&long_game(), &[]);
    let mut joins = at_once(&nodes, 30, |api, index| api.join(&game, &format!("pupil {index}")));
    let mut namesakes = at_once(&nodes, 8, |api, _| api.join(&game, "twin"));
    namesakes.retain(|reply| reply.status != 422);
    joins.extend(namesakes);

    let seats = nodes[1].act(&game, "start", &game.host).json(200)["players"].clone();
    assert_eq!((joins.len(), seats.as_array().unwrap().len()), (31, 31));
    let joins: Vec<Value> = joins.iter().map(|reply| reply.json(201)).collect();
    for (number, seat) in (1..).zip(seats.as_array().unwrap()) {
        let token = &joins.iter().find(|join| join["name"] == seat["name"]).unwrap()["token"];
        nodes[0].try_roll(&game, number, token.as_str().unwrap()).unwrap().json(201);
    }
}

fn simultaneous_rematches_make_one_game(store: &Store) {
    let nodes = store.two_nodes();
    let game = nodes[0].started(&one_roll_game(), &["alice"]);
    nodes[0].roll(&game, 1).json(201);
    one_of_eight(&nodes, |api| api.act(&game, "rematch", &game.host));
    assert_eq!(nodes.iter().map(|node| node.metric("games_total")).sum::<usize>(), 2);
}

fn a_late_player_and_two_timers_make_one_roll(store: &Store) {
    const GAMES: usize = 16;
    let nodes = store.two_nodes();
    // Any one roll ends the game, and two rolls are hardly ever alike.
    let (dice, rules) = (json!({ "count": 8 }), json!({ "overshoot": "allow" }));
    let settings =
        json!({ "game": { "size": 8, "dice": dice, "rules": rules }, "turn_seconds": 1 });
    let apis = nodes.each_ref().map(|node| Api::clone(node));
    let made_by_players = at_once(&nodes, GAMES, |api, index| {
        let game = api.started(&settings, &["alice"]);
        let streams = apis.each_ref().map(|api| api.events(&game, "?state=true", &[]));
        // The players come from just before their deadline to just after it.
        let left = api.state(&game)["seconds_left"].as_f64().unwrap_or_default();
        std::thread::sleep(Duration::from_secs_f64((left + (index as f64 - 10.0) / 2e3).max(0.0)));
        let reply = api.roll(&game, 1);
        let event = reply.json(reply.status.clamp(200, 201));
        for mut stream in streams {
            assert_eq!(stream.find(|event| event.id.is_some()).unwrap().data, event);
        }
        assert_eq!(api.history(&game), [event]);
        usize::from(reply.status == 201)
    });
    let total = |name| nodes.iter().map(|node| node.metric(name)).sum::<usize>();
    let made_by_timers = GAMES - made_by_players.iter().sum::<usize>();
    eventually(|| (total("automatic_rolls_total") == made_by_timers).then_some(()));
    assert_eq!(total("rolls_total"), GAMES);
}
