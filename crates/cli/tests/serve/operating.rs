//! Starting and stopping, the log, and what the server says of itself.

use std::io::Write;
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};

use crate::api::long_game;
use crate::limits::{raw, status_on};
use crate::node::{LADDERS, Node, eventually};
use crate::store::Store;

#[test]
fn without_a_store_games_are_kept_in_a_file_that_the_log_names() {
    let store = Store::sqlite();
    let start =
        || Node::run(&store, Command::new(LADDERS).arg("serve").env_remove("LADDERS_STORE"));
    let game = start().started(&long_game(), &["alice"]);
    let node = start();
    node.roll(&game, 1).json(201);

    let first: Value = serde_json::from_str(node.log().lines().next().unwrap()).unwrap();
    let file = store.folder.path().canonicalize().unwrap().join("ladders.db");
    assert_eq!(first["store"], file.to_str().unwrap());
    assert_eq!(node.get("/v1/server").json(200)["network_url"], Value::Null);
}

#[test]
fn no_token_reaches_the_log_the_metrics_or_the_store() {
    let store = Store::sqlite();
    let node = Node::start(&store, &["--log-requests"]);
    let game = node.started(&long_game(), &["alice"]);
    node.roll(&game, 1).json(201);

    let all_entries = "SELECT group_concat(entry) FROM ladders_entries";
    let stored: String =
        store.sqlite_connection().query_one(all_entries, [], |row| row.get(0)).unwrap();
    let (log, metrics) = (node.log(), node.get("/metrics").text);
    assert!(stored.contains("alice"));
    assert!([&log, &metrics].iter().all(|text| text.contains("/v1/games/{id}/rolls/{number}")));
    for text in [stored, log, metrics, node.get(&game.path).text] {
        assert!(!text.contains(&game.host) && !text.contains(&game.tokens[0]), "{text}");
    }
}

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn the_store_may_come_from_the_environment_and_its_password_is_never_shown() {
    let store = Store::postgres();
    let url = &store.location;
    let password = url.split([':', '@']).nth(2).unwrap();
    let serve = |url: &str, flag| {
        let mut command = Command::new(LADDERS);
        command.args(["serve", flag]).env("LADDERS_STORE", url);
        command
    };
    let node = Node::run(&store, &mut serve(url, "--log-requests"));
    let game = node.started(&long_game(), &["alice"]);
    store.node().roll(&game, 1).json(201);
    assert!(node.log().contains("postgres://localhost:") && !node.log().contains(password));

    for (flag, status) in [("--help", 0), ("--listen=127.0.0.1:0", 1)] {
        let output = serve(&format!("{url}_missing"), flag).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(!format!("{output:?}").contains(password), "{output:?}");
    }
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let store = Store::sqlite();
    let node = store.node();
    let taken = node.url.strip_prefix("http://").unwrap();
    for (listen, location, message) in [
        (taken, "other.db", "cannot listen on 127.0.0.1:"),
        ("8080", "other.db", "cannot listen on 8080"),
        ("127.0.0.1:0", "missing/games.db", "cannot open the store /"),
        ("127.0.0.1:0", "redis://localhost", "starts with postgres://"),
    ] {
        let mut command = Command::new(LADDERS);
        command.args(["serve", "--listen", listen, "--store", location]).current_dir(&store.folder);
        let output = command.output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
    assert!(!store.folder.path().join("other.db").exists());
}

#[test]
fn shutdown_ends_streams_and_finishes_requests() {
    for signal in ["TERM", "INT"] {
        let store = Store::sqlite();
        let mut node = store.node();
        let stream = node.events(&node.lobby(&long_game(), &[]), "", &[]);
        let head =
            "POST /v1/games HTTP/1.1\r\nhost: x\r\nexpect: 100-continue\r\ncontent-length: 2";
        let mut in_flight = raw(&node, format!("{head}\r\n\r\n"));
        assert_eq!(status_on(&mut in_flight), "100");
        std::io::Read::read_exact(&mut in_flight, &mut [0; " Continue\r\n\r\n".len()]).unwrap();
        let idle = raw(&node, "");

        node.signal(signal);
        assert_eq!(stream.count(), 0);
        eventually(|| TcpStream::connect(in_flight.peer_addr().unwrap()).err());
        in_flight.write_all(b"{}").unwrap();
        assert_eq!(status_on(&mut in_flight), "201");
        assert!(node.wait().success());
        assert!(!node.log().contains("did not finish"), "{}", node.log());
        drop(idle);
    }
}

#[test]
fn the_openapi_document_describes_what_is_sent() {
    let store = Store::sqlite();
    let node = store.node();
    let document = node.get("/openapi.json");
    let api = document.json(200);
    for reference in document.text.split(r##""$ref":"#"##).skip(1) {
        assert!(api.pointer(reference.split('"').next().unwrap()).is_some(), "{reference}");
    }
    for (path, item) in api["paths"].as_object().unwrap() {
        for operation in item.as_object().unwrap().values() {
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            let in_path = parameters.filter(|parameter| parameter["in"] == "path");
            assert_eq!(in_path.count(), path.matches('{').count(), "{path}");
        }
    }

    let game = node.started(&long_game(), &["alice"]);
    let fields = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    for (schema, sent) in [("Event", node.roll(&game, 1).json(201)), ("State", node.state(&game))] {
        let mut pair = [&api["components"]["schemas"][schema]["properties"], &sent].map(fields);
        pair.iter_mut().for_each(|fields| fields.sort());
        assert_eq!(pair[0], pair[1]);
        // Only a stream leaves out `game`.
        let required = api["components"]["schemas"][schema]["required"].as_array().unwrap();
        assert!(pair[0].iter().all(|field| field == "game" || required.contains(&json!(field))));
    }
}

/// A release may add to this snapshot, and may take nothing from it.
#[test]
fn routes_and_their_fields() {
    let store = Store::sqlite();
    let api = store.node().get("/openapi.json").json(200);
    let keys = |object: &Value| {
        let keys = object.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
        Vec::from_iter(keys).join(" ")
    };
    let mut lines = Vec::new();
    for (path, item) in api["paths"].as_object().unwrap() {
        lines.push(format!("{path}: {}", keys(item)));
    }
    for (name, schema) in api["components"]["schemas"].as_object().unwrap() {
        lines.push(format!("{name}: {}", keys(&schema["properties"])).trim_end().to_owned());
    }
    insta::assert_snapshot!(lines.join("\n"));
}
