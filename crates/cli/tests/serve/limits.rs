//! What one client may ask.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::api::{Api, Reply, long_game};
use crate::node::{Node, eventually};
use crate::store::Store;

/// A connection on which `bytes` have been sent.
pub fn raw(api: &Api, bytes: impl AsRef<[u8]>) -> TcpStream {
    let mut socket = TcpStream::connect(api.url.strip_prefix("http://").unwrap()).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    socket.write_all(bytes.as_ref()).unwrap();
    socket
}

pub fn status_on(socket: &mut TcpStream) -> String {
    let mut line = [0; 12];
    socket.read_exact(&mut line).unwrap();
    String::from_utf8_lossy(&line[9..]).into_owned()
}

#[test]
fn bodies_and_tables_have_a_size() {
    let store = Store::sqlite();
    let node = store.node();
    let body = |bytes: usize| format!("{{{}}}", " ".repeat(bytes - 2));
    node.send("POST /v1/games", &[], &body(1 << 20)).unwrap().json(201);
    for bytes in [(1 << 20) + 1, 8 << 20] {
        node.send("POST /v1/games", &[], &body(bytes)).unwrap().problem(413, "body_too_large");
    }
    let head = "POST /v1/games HTTP/1.1\r\nhost: x\r\ntransfer-encoding: chunked\r\n\r\n";
    let chunked = format!("{head}200000\r\n{}\r\n0\r\n\r\n", body(0x20_0000));
    assert_eq!(status_on(&mut raw(&node, chunked)), "413");

    let game = node.lobby(&json!({ "game": { "size": 10_000 } }), &[]);
    (1..=100).for_each(|seat| drop(node.join(&game, &seat.to_string()).json(201)));
    node.join(&game, "101").problem(409, "game_full");
}

/// How many requests were let through before one was refused.
fn allowed(send: impl FnMut(usize) -> Reply) -> usize {
    let refused = (0..1_000).map(send).enumerate().find(|(_, reply)| reply.status == 429);
    let (allowed, reply) = refused.expect("no request was refused");
    reply.problem(429, "rate_limited");
    assert_eq!(reply.headers["retry-after"], "1");
    allowed
}

/// It is refused in any case, and counts as a new game.
fn create_from(api: &Api, forwarded: &str) -> Reply {
    api.send("POST /v1/games", &[("x-forwarded-for", forwarded)], r#"{"turn_seconds":0}"#).unwrap()
}

#[test]
fn a_classroom_fits_the_rate_limit_and_a_flood_does_not() {
    let store = Store::sqlite();
    let node = Node::start(&store, &[]);
    // Sent in batches, so that a busy machine still outruns the limit.
    let mut socket = raw(&node, "");
    let mut lines = BufReader::new(socket.try_clone().unwrap()).lines().map(Result::unwrap);
    let mut batch = |path: &str| -> Vec<String> {
        let requests = format!("GET {path} HTTP/1.1\r\nhost: x\r\n\r\n").repeat(250);
        socket.write_all(requests.as_bytes()).unwrap();
        let status = |line: String| Some(line.split_once("HTTP/1.1 ")?.1[..3].to_owned());
        lines.by_ref().filter_map(status).take(250).collect()
    };
    let refused = (0..40).flat_map(|_| batch("/v1/server")).position(|status| status == "429");
    assert!(refused.unwrap() >= 2_000);
    assert_eq!(batch("/healthz"), ["200"; 250]);
}

#[test]
fn a_forwarded_address_counts_only_behind_a_proxy() {
    let store = Store::sqlite();
    let direct = Node::start(&store, &[]);
    assert!(allowed(|sent| create_from(&direct, &format!("192.0.2.{}", sent % 250))) >= 200);

    let proxied = Node::start(&store, &["--behind-proxy"]);
    let forged = |sent| format!("192.0.2.{}, 198.51.100.1", sent % 250);
    assert!(allowed(|sent| create_from(&proxied, &forged(sent))) >= 200);
    assert!((0..20).all(|_| create_from(&proxied, "198.51.100.2:4000").status == 422));

    let unlimited = store.node();
    assert!((0..300).all(|_| create_from(&unlimited, "198.51.100.1").status == 422));
}

#[test]
fn an_address_holds_only_so_many_streams() {
    rlimit::increase_nofile_limit(4_096).unwrap();
    let store = Store::sqlite();
    let node = Node::start(&store, &[]);
    let game = node.started(&long_game(), &["alice"]);
    let request = format!("GET {}/events HTTP/1.1\r\nhost: x\r\n\r\n", game.path);
    let open = |_| {
        let mut stream = raw(&node, &request);
        assert_eq!(status_on(&mut stream), "200");
        stream
    };
    let mut streams: Vec<_> = (0..500).map(open).collect();
    node.get(&format!("{}/events", game.path)).problem(429, "too_many_streams");
    node.roll(&game, 1).json(201);

    streams.pop();
    eventually(|| (status_on(&mut raw(&node, &request)) == "200").then_some(()));
}

#[test]
fn play_goes_on_while_analyses_queue() {
    let store = Store::sqlite();
    let node = store.node();
    let game = node.started(&long_game(), &["alice"]);
    let slow = json!({ "game": { "size": 400, "rules": { "collision": "bump" } }, "players": 50 });
    let slow = slow.to_string();
    let head = format!("POST /v1/analysis HTTP/1.1\r\nhost: x\r\ncontent-length: {}", slow.len());
    let analyses = [(); 8].map(|()| raw(&node, format!("{head}\r\n\r\n{slow}")));

    (1..=10).for_each(|number| drop(node.roll(&game, number).json(201)));
    for socket in analyses {
        socket.set_nonblocking(true).unwrap();
        assert!(socket.peek(&mut [0]).is_err(), "an analysis was answered before the rolls");
    }
}

#[test]
#[ignore = "it waits for the server's time limits, half a minute"]
fn slow_clients_are_dropped() {
    let store = Store::sqlite();
    let node = store.node();
    let deaf = raw(&node, "GET /openapi.json HTTP/1.1\r\nhost: x\r\n\r\n".repeat(2_000));
    let mut body = raw(&node, "POST /v1/games HTTP/1.1\r\nhost: x\r\ncontent-length: 9\r\n\r\n{");
    for mut socket in [raw(&node, ""), raw(&node, "GET /healthz HTTP/1.1\r\nho")] {
        socket.read_to_end(&mut Vec::new()).unwrap();
    }
    assert_eq!(status_on(&mut body), "408");
    // A write fails once the server has closed its end.
    eventually(|| (&deaf).write(b"\n").err());
}
