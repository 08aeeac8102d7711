//! A game from its lobby to its rematch.

use std::process::Command;

use serde_json::{Value, json};

use crate::api::{Game, long_game, text};
use crate::node::LADDERS;
use crate::store::{Store, on_each_store};

/// The first roll wins it.
pub fn one_roll_game() -> Value {
    json!({ "game": { "size": 2, "dice": { "crooked": true }, "rules": { "overshoot": "allow" } } })
}

on_each_store!(a_whole_game_gives_a_record_that_replays);

fn a_whole_game_gives_a_record_that_replays(store: &Store) {
    let node = store.node();
    let file =
        json!({ "name": "Short", "size": 20, "ladders": { "3": 11 }, "snakes": { "15": 9 } });
    let game = node.lobby(&json!({ "game": file, "turn_seconds": 600 }), &[" zoë ", "<b>\"al\""]);
    let lobby = node.state(&game);
    assert_eq!((&lobby["status"], &lobby["current_player"]), (&json!("lobby"), &Value::Null));
    assert_eq!(lobby["positions"], json!({ "zoë": 0, "<b>\"al\"": 0 }));
    assert_eq!(lobby["game"]["jumps"], json!([[3, 11], [15, 9]]));

    let started = node.act(&game, "start", &game.host).json(200);
    assert_eq!((&started["current_player"], &started["next_roll"]), (&json!("zoë"), &json!(1)));
    assert!((1.0..=600.0).contains(&started["seconds_left"].as_f64().unwrap()));
    let mut rolls = (1..2_000).map(|number| node.roll(&game, number).json(201));
    let last = rolls.find(|event| event["next"].is_null()).unwrap();
    let over = node.state(&game);
    assert_eq!((&over["status"], &over["winner"]), (&json!("over"), &last["player"]));

    let record = store.folder.path().join("game.jsonl");
    std::fs::write(&record, node.get(&format!("{}/record", game.path)).text).unwrap();
    let replay = Command::new(LADDERS).args(["replay", "--json"]).arg(record).output().unwrap();
    let replayed: Value = serde_json::from_slice(&replay.stdout).unwrap();
    for field in ["positions", "winner", "ranking"] {
        assert_eq!(replayed[field], over[field]);
    }
}

#[test]
fn a_refused_roll_says_why_and_which_is_next() {
    let store = Store::sqlite();
    let node = store.node();
    let game = node.lobby(&long_game(), &["alice", "bob"]);
    let refused = |game: &Game, number, seat: usize, code| {
        let reply = node.try_roll(game, number, &game.tokens[seat]).unwrap();
        reply.problem(409, code)["next_roll"].as_u64().unwrap()
    };
    assert_eq!(refused(&game, 1, 0, "not_started"), 1);
    node.act(&game, "start", &game.host).json(200);
    assert_eq!(refused(&game, 1, 1, "not_your_turn"), 1);
    let first = node.roll(&game, 1).json(201);
    assert_eq!(refused(&game, 2, 0, "not_your_turn"), 2);
    for number in [0, 1, 3, usize::MAX] {
        assert_eq!(refused(&game, number, 1, "wrong_roll_number"), 2);
    }
    assert_eq!(node.history(&game), [first]);

    let ended = node.started(&one_roll_game(), &["alice", "bob"]);
    let win = node.roll(&ended, 1).json(201);
    assert_eq!(refused(&ended, 2, 1, "game_over"), 2);
    assert_eq!(node.roll(&ended, 1).json(200), win);
}

#[test]
fn a_token_works_only_for_its_own_part() {
    let store = Store::sqlite();
    let node = store.node();
    let [game, other] = [(); 2].map(|()| node.lobby(&long_game(), &["alice"]));
    for token in ["", "guess", &other.host, &game.tokens[0]] {
        node.act(&game, "start", token).problem(401, "unauthorized");
        let bot = json!({ "name": "robot", "bot": true });
        node.post(&format!("{}/players", game.path), token, &bot).problem(401, "unauthorized");
    }
    node.act(&game, "start", &game.host).json(200);
    for token in ["", "guess", &game.host, &other.tokens[0]] {
        let reply = node.try_roll(&game, 1, token).unwrap();
        reply.problem(401, "unauthorized");
        assert_eq!(reply.headers["www-authenticate"], "Bearer");
    }
    assert_eq!(node.state(&game)["next_roll"], 1);
}

#[test]
fn the_lobby_refuses_what_would_make_no_game() {
    let store = Store::sqlite();
    let node = store.node();
    let game = node.lobby(&json!({}), &[]);
    node.act(&game, "start", &game.host).problem(409, "no_players");
    node.get(&format!("{}/record", game.path)).problem(409, "not_started");
    for name in [" ", "a\0b", "a\nb", &"x".repeat(65)] {
        node.join(&game, name).problem(422, "invalid_name");
    }
    node.join(&game, "alice").json(201);
    node.join(&game, "alice ").problem(422, "name_taken");
    for _ in 0..2 {
        let state = node.act(&game, "start", &game.host).json(200);
        assert_eq!(state["players"], json!([{ "name": "alice", "bot": false }]));
    }
    node.join(&game, "bob").problem(409, "already_started");
}

#[test]
fn bad_requests_get_problems() {
    let store = Store::sqlite();
    let node = store.node();
    let deep = format!(r#"{{"game": {{"jumps": {}{}}}}}"#, "[".repeat(50_000), "]".repeat(50_000));
    for (body, status, code) in [
        ("{", 400, "malformed_request"),
        (r#"["classic"]"#, 400, "malformed_request"),
        (r#"{"gmae": "classic"}"#, 422, "invalid_request"),
        (r#"{"turn_seconds": 0}"#, 422, "invalid_request"),
        (r#"{"turn_seconds": -1}"#, 422, "invalid_request"),
        (r#"{"game": 7}"#, 422, "invalid_game"),
        (r#"{"game": "games.db"}"#, 422, "invalid_game"),
        (r#"{"game": {"size": 10001}}"#, 422, "invalid_game"),
        (r#"{"game": {"size": 30, "size": 40}}"#, 422, "invalid_game"),
        (&deep, 422, "invalid_game"),
    ] {
        node.send("POST /v1/games", &[], body).unwrap().problem(status, code);
    }
    let off_the_board =
        node.post("/v1/games", "", &json!({ "game": { "size": 9, "jumps": [[4, 12]] } }));
    assert_eq!(off_the_board.problem(422, "invalid_game")["faults"][0]["cells"][0], 4);

    for id in ["nope", "%00", "%ff", "0123456789abcdef01234567"] {
        for route in ["", "/events", "/record"] {
            node.get(&format!("/v1/games/{id}{route}")).problem(404, "unknown_game");
        }
    }
    let game = node.lobby(&json!({}), &[]);
    let roll = format!("PUT {}/rolls/first", game.path);
    node.send(&roll, &[], "").unwrap().problem(400, "malformed_request");
    node.get("/v1/games").problem(405, "wrong_method");
    node.get("/v1/nothing").problem(404, "not_found");
}

#[test]
fn a_rematch_keeps_the_seats_and_their_tokens() {
    let store = Store::sqlite();
    let node = store.node();
    let game = node.started(&one_roll_game(), &["alice", "bob"]);
    node.act(&game, "rematch", &game.host).problem(409, "not_over");
    node.roll(&game, 1).json(201);
    node.act(&game, "rematch", "spectator").problem(401, "unauthorized");

    let rematch = node.act(&game, "rematch", &game.tokens[1]).json(201);
    assert_eq!(node.act(&game, "rematch", &game.host).json(200), rematch);
    assert_eq!(node.state(&game)["rematch"], rematch["id"]);
    let next = Game { path: format!("/v1/games/{}", text(&rematch["id"])), ..game.clone() };
    assert_eq!(node.state(&next)["players"], node.state(&game)["players"]);
    assert_eq!(node.roll(&next, 1).json(201)["player"], "alice");
    assert_ne!(node.act(&next, "rematch", &next.host).json(201), rematch);
}

#[test]
fn analysis_is_the_commands() {
    let store = Store::sqlite();
    let node = store.node();
    let command = ["analyze", "classic", "--players", "3", "--json"];
    let printed = Command::new(LADDERS).args(command).output().unwrap().stdout;
    let served = node.post("/v1/analysis", "", &json!({ "game": "classic", "players": 3 }));
    assert_eq!(served.json(200), serde_json::from_slice::<Value>(&printed).unwrap());

    for wrong in [json!({ "players": 0 }), json!({ "players": 101 }), json!({ "from": [100] })] {
        node.post("/v1/analysis", "", &wrong).problem(422, "invalid_request");
    }
}
