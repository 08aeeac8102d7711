//! One client must not harm the others, at the default limits.

use std::net::TcpStream;

use serde_json::{Value, json};

use crate::api::long_game;
use crate::limits::{raw, status_on};
use crate::node::{Node, eventually};
use crate::store::Store;

/// Sends a request, and leaves its answer unread.
fn post_unread(node: &Node<'_>, path: &str, body: &Value) -> TcpStream {
    let body = body.to_string();
    raw(
        node,
        format!("POST {path} HTTP/1.1\r\nhost: x\r\ncontent-length: {}\r\n\r\n{body}", body.len()),
    )
}

fn is_unanswered(socket: &TcpStream) -> bool {
    socket.set_nonblocking(true).unwrap();
    let is_unanswered = socket.peek(&mut [0]).is_err();
    socket.set_nonblocking(false).unwrap();
    is_unanswered
}

/// A game whose file has so many outcomes, of about 15 bytes each.
fn large_game(outcomes: u32) -> Value {
    let outcome = |n: u32| json!([[1 + n % 50, 1 + n / 50 % 50, 1 + n / 2_500], 1]);
    json!({ "game": { "size": 10_000, "dice": { "outcomes": Vec::from_iter((0..outcomes).map(outcome)) } } })
}

#[test]
fn a_table_is_served_during_heavy_work_which_stops_when_its_client_leaves() {
    let store = Store::sqlite();
    let node = Node::start(&store, &[]);
    // Minutes of work: each of 1,992 jumps is solved for, with eight dice of 255 sides.
    let jumps: Vec<_> = (8..2_000).map(|cell| [cell, 2_000]).collect();
    let (dice, rules) = (json!({ "count": 8, "sides": 255 }), json!({ "overshoot": "allow" }));
    let game = json!({ "size": 2_000, "jumps": jumps, "dice": dice, "rules": rules });
    let heavy = json!({ "game": game, "brief": true, "jumps": true });
    let analyses = [(); 3].map(|()| post_unread(&node, "/v1/analysis", &heavy));
    eventually(|| (node.metric("jobs") >= 2).then_some(()));

    node.post("/v1/pictures/board", "", &json!({ "game": "classic" })).json(200);
    node.post("/v1/check", "", &json!({ "size": 30 })).json(200);
    assert!(analyses.iter().all(is_unanswered));
    drop(analyses);
    eventually(|| (node.metric("jobs") == 0).then_some(()));
}

#[cfg(target_os = "linux")]
#[test]
fn unread_records_and_states_cost_next_to_no_memory() {
    let store = Store::sqlite();
    let node = Node::start(&store, &[]);
    let game = node.started(&large_game(30_000), &["alice"]);
    let megabytes = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", node.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<i64>().unwrap() >> 10
    };
    assert!(node.get(&format!("{}/record", game.path)).text.len() > 400_000);
    let before = megabytes();
    // Requests are sent ahead until the answers fill what the kernel will hold for a socket.
    let download = |route| {
        let mut socket =
            raw(&node, format!("GET {}{route} HTTP/1.1\r\nhost: x\r\n\r\n", game.path).repeat(12));
        assert_eq!(status_on(&mut socket), "200");
        socket
    };
    let _unread: Vec<_> = ["", "/record"].repeat(50).into_iter().map(download).collect();
    assert!(megabytes() - before < 20, "{} MB more", megabytes() - before);
}

#[test]
fn rolls_and_small_games_do_not_wait_for_large_creations() {
    let store = Store::sqlite();
    let node = Node::start(&store, &[]);
    let large = large_game(20_000);
    let creations = [(); 30].map(|()| post_unread(&node, "/v1/games", &large));
    let game = node.started(&long_game(), &["alice"]);
    node.roll(&game, 1).json(201);
    assert!(creations.iter().filter(|it| is_unanswered(it)).count() >= 10);
}

#[test]
fn games_that_play_by_themselves_share_one_pace() {
    let store = Store::sqlite();
    let node = Node::start(&store, &[]);
    (0..20).for_each(|_| drop(node.started(&long_game(), &["bot"])));
    eventually(|| (node.metric("rolls_total") >= 200).then_some(()));

    // The log's own times tell the pace, however busy this machine is. A game's first roll is free.
    let rolls = "SELECT count(*), max(entry ->> 'at') - min(entry ->> 'at') FROM ladders_entries
        WHERE entry ->> 'by' = 'bot'";
    let (rolls, milliseconds): (i64, i64) =
        store.sqlite_connection().query_one(rolls, [], |row| row.try_into()).unwrap();
    assert!(rolls - 20 <= milliseconds / 5, "{rolls} rolls in {milliseconds} ms");
}
