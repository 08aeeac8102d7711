//! A full disk, a damaged game and a restored backup.

use serde_json::Value;

use crate::api::long_game;
use crate::store::Store;

/// A limit on the size of its files stands in for a full disk.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_503_until_there_is_room_again() {
    use crate::node::{LADDERS, Node};

    let store = Store::sqlite();
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh", LADDERS, "serve", "--no-rate-limit"]);
    let node = Node::run(&store, command.args(["--store", &store.location]));
    let limit_files_to = |bytes| {
        let limits = Some((bytes, rlimit::INFINITY));
        rlimit::prlimit(node.id().cast_signed(), rlimit::Resource::FSIZE, limits, None).unwrap();
    };
    let game = node.started(&long_game(), &["alice", "bob"]);
    let stream = node.events(&game, "", &[]);

    limit_files_to(150_000);
    let replies = (1..1_000).map(|number| node.roll(&game, number));
    let accepted = replies.take_while(|reply| reply.status == 201);
    let mut rolls: Vec<Value> = accepted.map(|reply| reply.json(201)).collect();
    let refused = node.roll(&game, rolls.len() + 1);
    refused.problem(503, "store_unavailable");
    assert_eq!(refused.headers["retry-after"], "1");
    assert_eq!(node.history(&game), rolls);

    limit_files_to(rlimit::INFINITY);
    rolls.push(node.roll(&game, rolls.len() + 1).json(201));
    assert_eq!(stream.rolls().take(rolls.len()).collect::<Vec<_>>(), rolls);
    assert_eq!(store.node().history(&game), rolls);
}

#[test]
fn a_damaged_game_harms_no_other() {
    let store = Store::sqlite();
    let first = store.node();
    let damages = [
        "UPDATE ladders_entries SET entry = 'rubbish'",
        "UPDATE ladders_entries SET entry = CAST(x'ff00' AS TEXT)",
        r#"UPDATE ladders_entries SET entry = replace(entry, '"to":', '"to":1')"#,
        "DELETE FROM ladders_entries",
    ];
    let games = [(); 5].map(|()| first.started(&long_game(), &["alice"]));
    for game in &games {
        (1..=2).for_each(|number| drop(first.roll(game, number).json(201)));
    }
    drop(first);
    for (damage, game) in damages.iter().zip(&games) {
        let damage = format!("{damage} WHERE number = 3 AND '/v1/games/' || game = ?");
        assert_eq!(store.sqlite_connection().execute(&damage, [&game.path]), Ok(1));
    }

    let node = store.node();
    for game in &games[..4] {
        node.get(&game.path).problem(500, "damaged_game");
        node.roll(game, 1).problem(500, "damaged_game");
    }
    node.roll(&games[4], 3).json(201);
    assert_eq!(node.get("/healthz").status, 200);
    assert!(node.log().contains("roll 1 differs"), "{}", node.log());
}

#[test]
fn a_backup_of_a_running_server_opens() {
    let (store, backup) = (Store::sqlite(), Store::sqlite());
    let node = store.node();
    let game = node.started(&long_game(), &["alice"]);
    let first = node.roll(&game, 1).json(201);
    store.sqlite_connection().execute("VACUUM INTO ?", [&backup.location]).unwrap();
    node.roll(&game, 2).json(201);

    let restored = backup.node();
    assert_eq!(restored.history(&game), [first]);
    restored.roll(&game, 2).json(201);
}

#[test]
fn a_node_that_is_ahead_of_its_store_falls_back_to_it() {
    let store = Store::sqlite();
    let node = store.node();
    let game = node.started(&long_game(), &["alice"]);
    (1..=2).for_each(|number| drop(node.roll(&game, number).json(201)));
    store.sqlite_connection().execute("DELETE FROM ladders_entries WHERE number > 3", []).unwrap();
    assert_eq!(node.roll(&game, 3).problem(409, "wrong_roll_number")["next_roll"], 2);
}
