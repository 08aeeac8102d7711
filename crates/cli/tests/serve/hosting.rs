//! Safe retries, leaving, ending and erasing, and games that people have walked away from.

use serde_json::{Value, json};

use crate::api::{Api, Game, Reply, long_game, text};
use crate::node::{Node, eventually};
use crate::playing::one_roll_game;
use crate::store::{Store, on_each_store};

on_each_store!(
    a_key_makes_creating_and_joining_safe_to_repeat_on_any_node,
    an_erased_game_is_gone_from_every_node,
    old_games_are_erased_only_when_asked,
);

const KEY: &str = "0123456789abcdefghijkl";

fn keyed(api: &Api, path: &str, key: &str, token: &str, body: &Value) -> Reply {
    let headers = [("idempotency-key", key), ("authorization", &format!("Bearer {token}"))];
    api.send(&format!("POST {path}"), &headers, &body.to_string()).unwrap()
}

fn remove(api: &Api, game: &Game, name: &str, token: &str) -> Reply {
    api.delete(&format!("{}/players/{name}", game.path), token)
}

pub fn with(mut settings: Value, field: &str, value: u32) -> Value {
    settings[field] = value.into();
    settings
}

fn names(state: &Value) -> Vec<String> {
    state["players"].as_array().unwrap().iter().map(|player| text(&player["name"])).collect()
}

fn a_key_makes_creating_and_joining_safe_to_repeat_on_any_node(store: &Store) {
    let nodes = store.two_nodes();
    let on_both = |path: &str, key: &str, token: &str, body: &Value| {
        let [first, again] = nodes.each_ref().map(|it| keyed(it, path, key, token, body).json(201));
        assert_eq!(first, again);
        first
    };
    let created = on_both("/v1/games", KEY, "", &long_game());
    keyed(&nodes[0], "/v1/games", KEY, "", &json!({})).problem(422, "key_reused");
    keyed(&nodes[0], "/v1/games", &KEY[1..], "", &json!({})).problem(400, "malformed_request");

    let (path, host) =
        (format!("/v1/games/{}", text(&created["id"])), text(&created["host_token"]));
    let (players, alice) = (format!("{path}/players"), json!({ "name": "alice" }));
    let seat = on_both(&players, KEY, "", &alice);
    on_both(&players, &KEY.repeat(2), &host, &json!({ "name": "robot", "bot": true }));
    keyed(&nodes[0], &players, KEY, "", &json!({ "name": "bob" })).problem(422, "key_reused");
    keyed(&nodes[0], &players, &KEY.repeat(3), "", &alice).problem(422, "name_taken");

    let game = Game { path, host, tokens: vec![text(&seat["token"])] };
    assert_eq!(names(&nodes[1].act(&game, "start", &game.host).json(200)), ["alice", "robot"]);
    assert_eq!(on_both(&players, KEY, "", &alice), seat);
    nodes[0].roll(&game, 1).json(201);
    let stored = store.query("SELECT entry FROM ladders_entries");
    assert!(stored.contains("alice"));
    assert!([KEY, &game.host, &game.tokens[0]].iter().all(|secret| !stored.contains(secret)));
}

#[test]
fn a_seat_goes_in_the_lobby_and_passes_to_a_bot_in_play() {
    let store = Store::sqlite();
    let node = Node::start(&store, &["--bot-pause", "0"]);
    let game = node.lobby(&long_game(), &["alice", "bob", "zoë/2", "dan"]);
    remove(&node, &game, "alice", &game.tokens[1]).problem(401, "unauthorized");
    remove(&node, &game, "nobody", &game.host).problem(404, "unknown_player");
    for _ in 0..2 {
        assert_eq!(remove(&node, &game, "zo%C3%AB%2F2", &game.tokens[2]).status, 204);
        assert_eq!(remove(&node, &game, "dan", &game.host).status, 204);
    }
    // The name is free again, and whoever had it cannot remove its new owner.
    node.join(&game, "dan").json(201);
    assert_eq!(remove(&node, &game, "dan", &game.tokens[3]).status, 204);
    assert_eq!(names(&node.act(&game, "start", &game.host).json(200)), ["alice", "bob", "dan"]);

    let mut rolls = node.events(&game, "", &[]).rolls();
    (0..2).for_each(|_| assert_eq!(remove(&node, &game, "alice", &game.tokens[0]).status, 204));
    let first = rolls.next().unwrap();
    assert_eq!([&first["player"], &first["by"]], ["alice", "bot"]);
    node.roll(&game, 1).problem(401, "unauthorized");
    assert_eq!(node.roll(&game, 2).json(201)["by"], "player");
    assert_eq!(store.node().state(&game)["players"][0], json!({ "name": "alice", "bot": true }));
}

#[test]
fn the_host_ends_a_game_in_its_lobby_or_in_play() {
    let store = Store::sqlite();
    let node = store.node();
    for game in [node.lobby(&long_game(), &["alice"]), node.started(&long_game(), &["alice"])] {
        let stream = node.events(&game, "", &[]);
        node.act(&game, "end", &game.tokens[0]).problem(401, "unauthorized");
        for _ in 0..2 {
            let state = node.act(&game, "end", &game.host).json(200);
            assert_eq!(
                [&state["status"], &state["abandoned_because"]],
                ["abandoned", "ended_by_host"]
            );
        }
        assert_eq!(stream.count(), 0);
        node.roll(&game, 1).problem(409, "game_over");
        assert_eq!(node.join(&game, "late").status, 409);
    }
    let won = node.started(&one_roll_game(), &["alice"]);
    node.roll(&won, 1).json(201);
    node.act(&won, "end", &won.host).problem(409, "game_over");
}

fn an_erased_game_is_gone_from_every_node(store: &Store) {
    let nodes = store.two_nodes();
    let game = nodes[0].started(&with(long_game(), "turn_seconds", 600), &["alice"]);
    let streams = nodes.each_ref().map(|node| node.events(&game, "", &[]));
    nodes[1].delete(&game.path, &game.tokens[0]).problem(401, "unauthorized");
    assert_eq!(nodes[1].delete(&game.path, &game.host).status, 204);

    assert_eq!(streams.map(Iterator::count), [0, 0]);
    for node in &nodes {
        node.roll(&game, 1).problem(404, "unknown_game");
        node.delete(&game.path, &game.host).problem(404, "unknown_game");
    }
    let rows = "SELECT game FROM ladders_entries UNION SELECT game FROM ladders_alarms";
    assert_eq!(store.query(rows), "");
}

/// The log is one that 0.1.0 wrote, cut off after two rolls and dated 1970.
fn old_games_are_erased_only_when_asked(store: &Store) {
    let node = store.node();
    let log = include_str!("log-1.jsonl");
    let [old, resumed] = ["a", "b"].map(|digit| {
        let id = digit.repeat(24);
        let row = |(number, entry)| format!("('{id}', {number}, '{entry}')");
        let rows: Vec<_> = log.lines().enumerate().map(row).collect();
        store.query(&format!("INSERT INTO ladders_entries VALUES {}", rows.join(",")));
        Game { path: format!("/v1/games/{id}"), host: "host".into(), tokens: vec!["alice".into()] }
    });
    assert_eq!(node.roll(&resumed, 3).json(201)["by"], "player");
    assert_eq!(node.roll(&resumed, 1).json(200).get("by"), None);
    assert_eq!(node.state(&old)["next_roll"], 3);

    let tidy = Node::start(store, &["--keep-days", "30"]);
    eventually(|| tidy.log().contains("idle games have been erased").then_some(()));
    node.get(&old.path).problem(404, "unknown_game");
    assert_eq!(tidy.history(&resumed)[2]["player"], "alice");
}

#[test]
fn a_game_in_which_no_person_rolls_is_abandoned() {
    let store = Store::sqlite();
    let node = Node::start(&store, &["--bot-pause", "0"]);
    node.post("/v1/games", "", &json!({ "idle_rounds": 0 })).problem(422, "invalid_request");
    let settings = with(with(long_game(), "turn_seconds", 1), "idle_rounds", 2);
    let game = node.started(&settings, &["alice", "bot"]);
    let makers: Vec<_> = node.events(&game, "", &[]).rolls().map(|it| text(&it["by"])).collect();
    assert_eq!(makers, ["timer", "bot", "timer", "bot"]);
    assert_eq!(node.state(&game)["abandoned_because"], "everyone_left");
}

#[test]
fn a_shuffled_order_is_drawn_once_and_kept() {
    let store = Store::sqlite();
    let node = store.node();
    let joined: Vec<String> = ('a'..='t').map(String::from).collect();
    let game = node.lobby(&long_game(), &Vec::from_iter(joined.iter().map(String::as_str)));
    let start =
        || node.post(&format!("{}/start", game.path), &game.host, &json!({ "shuffle": true }));
    let mut order = names(&start().json(200));
    assert_ne!(order, joined);
    assert_eq!([names(&start().json(200)), names(&store.node().state(&game))], [&*order; 2]);

    let first = joined.iter().position(|name| *name == order[0]).unwrap();
    node.try_roll(&game, 1, &game.tokens[first]).unwrap().json(201);
    order.sort();
    assert_eq!(order, joined);
}

#[test]
fn a_rematch_names_the_game_before_and_waits_for_each_person() {
    let store = Store::sqlite();
    let node = store.node();
    let game = node.started(&with(one_roll_game(), "turn_seconds", 600), &["alice", "bob", "bot"]);
    node.roll(&game, 1).json(201);
    let id = text(&node.act(&game, "rematch", &game.tokens[1]).json(201)["id"]);
    let next = Game { path: format!("/v1/games/{id}"), ..game.clone() };
    let state = node.state(&next);
    assert_eq!(state["rematch_of"], node.state(&game)["id"]);
    assert_eq!([&state["waiting_for"], &state["seconds_left"]], [&json!(["alice"]), &Value::Null]);
    assert_eq!(store.query("SELECT game FROM ladders_alarms"), "");

    node.act(&game, "rematch", &game.tokens[0]).json(200);
    let state = node.state(&next);
    assert!(state["waiting_for"] == json!([]) && state["seconds_left"].is_number(), "{state}");
    assert_eq!(store.query("SELECT game FROM ladders_alarms"), id);
}

#[test]
fn a_new_name_must_not_mislead() {
    let store = Store::sqlite();
    let node = store.node();
    let game = node.lobby(&json!({}), &["alice"]);
    for name in ["\u{200B}", "ali\u{200B}ce", "bob\u{202E}"] {
        node.join(&game, name).problem(422, "invalid_name");
    }
}
