//! Live events.

use serde_json::{Value, json};

use crate::api::long_game;
use crate::node::eventually;
use crate::playing::one_roll_game;
use crate::store::{Store, on_each_store};

on_each_store!(a_stream_has_each_roll_once_whichever_node_took_it);

fn a_stream_has_each_roll_once_whichever_node_took_it(store: &Store) {
    let nodes = store.two_nodes();
    let game = nodes[0].lobby(&long_game(), &["alice", "bob"]);
    let streams = nodes.each_ref().map(|node| node.events(&game, "", &[]));
    nodes[1].act(&game, "start", &game.host).json(200);
    let rolls: Vec<Value> = (1..=20).map(|n| nodes[n / 3 % 2].roll(&game, n).json(201)).collect();
    for stream in streams {
        assert_eq!(stream.rolls().take(20).collect::<Vec<_>>(), rolls);
    }
}

#[test]
fn a_stream_resumes_after_any_roll_and_ends_with_the_game() {
    let store = Store::sqlite();
    let node = store.node();
    // More rolls than are sent, or read from the store, at a time.
    let steps = json!({ "game": { "size": 510, "dice": { "weights": [1, 0] } } });
    let game = node.started(&steps, &["alice"]);
    let rolls: Vec<Value> = (1..=510).map(|number| node.roll(&game, number).json(201)).collect();

    let node = store.node();
    for (query, header, skipped) in
        [("", "", 0), ("?after=7", "", 7), ("", "509", 509), ("?after=7", "300", 300)]
    {
        let stream = node.events(&game, query, &[("last-event-id", header)]);
        assert_eq!(stream.rolls().collect::<Vec<_>>(), rolls[skipped..]);
    }
    let events = format!("{}/events", game.path);
    assert_eq!(node.get(&format!("{events}?after=510")).status, 204);
    node.get(&format!("{events}?after=-1")).problem(400, "malformed_request");
    let bad_id = node.send(&format!("GET {events}"), &[("last-event-id", "x")], "");
    bad_id.unwrap().problem(400, "malformed_request");
}

#[test]
fn a_page_hears_of_every_change_without_ids() {
    let store = Store::sqlite();
    let node = store.node();
    let game = node.lobby(&one_roll_game(), &[]);
    let mut stream = node.events(&game, "?state=true", &[]);
    let mut next = |name: Option<&str>, id| {
        let event = stream.find(|event| event.name.as_deref() != Some("ping")).unwrap();
        assert_eq!((event.name.as_deref(), event.id), (name, id));
        event.data
    };
    assert_eq!(next(Some("state"), None), node.state(&game));
    let token = node.join(&game, "alice").json(201)["token"].clone();
    assert_eq!(next(Some("state"), None)["players"][0]["name"], "alice");
    node.act(&game, "start", &game.host).json(200);
    assert_eq!(next(Some("state"), None)["status"], "playing");
    let roll = node.try_roll(&game, 1, token.as_str().unwrap()).unwrap().json(201);
    assert_eq!(next(None, Some(1)), roll);
    assert_eq!(next(Some("state"), None)["ranking"], json!(["alice"]));
    let rematch = node.act(&game, "rematch", &game.host).json(201);
    assert_eq!(next(Some("state"), None)["rematch"], rematch["id"]);

    assert_eq!(node.metric("streams"), 1);
    drop(stream);
    eventually(|| (node.metric("streams") == 0).then_some(()));
}

#[test]
#[ignore = "it waits ten seconds"]
fn a_quiet_stream_pings_a_page() {
    let store = Store::sqlite();
    let node = store.node();
    let mut stream = node.events(&node.lobby(&long_game(), &[]), "?state=true", &[]);
    let ping = stream.nth(1).unwrap();
    assert_eq!((ping.name.as_deref(), ping.id), (Some("ping"), None));
}
