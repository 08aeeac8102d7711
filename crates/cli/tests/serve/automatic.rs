//! What the server does by itself: bots, timers, and closing games that do not end.

use serde_json::{Value, json};

use crate::api::long_game;
use crate::node::{Node, eventually};
use crate::store::{Store, on_each_store};

on_each_store!(another_node_takes_over_timers_and_bots_unasked);

fn another_node_takes_over_timers_and_bots_unasked(store: &Store) {
    let mut first = store.node();
    let timed = json!({ "game": long_game()["game"], "turn_seconds": 1 });
    let game = first.started(&timed, &["alice", "bot"]);
    first.kill();

    let second = Node::start(store, &["--bot-pause", "0"]);
    eventually(|| (second.metric("automatic_rolls_total") >= 2).then_some(()));
    let history = second.history(&game);
    assert_eq!([&history[0]["player"], &history[1]["player"]], ["alice", "bot"]);
    assert_eq!(second.roll(&game, 1).json(200), history[0]);
}

#[test]
fn bots_wait_for_people_but_not_for_each_other() {
    let store = Store::sqlite();
    let node = Node::start(&store, &["--bot-pause", "3600000"]);
    let watched = node.started(&long_game(), &["bot", "alice"]);
    let quick = json!({ "game": { "size": 30, "rules": { "finish": "ranked" } } });
    let unwatched = node.started(&quick, &["bot 1", "bot 2"]);

    assert_eq!(node.events(&unwatched, "", &[]).rolls().last().unwrap()["reason"], "win");
    assert_eq!(node.state(&unwatched)["ranking"].as_array().unwrap().len(), 2);
    assert_eq!(node.state(&watched)["next_roll"], 1);
}

#[test]
fn a_game_that_cannot_end_or_goes_on_too_long_is_abandoned() {
    let store = Store::sqlite();
    let node = Node::start(&store, &["--max-rolls", "6"]);
    let even_steps = json!({ "game": { "size": 9, "dice": { "crooked": true } } });
    for (settings, rolls, why) in
        [(even_steps, 0, "cannot_end"), (long_game(), 6, "too_many_rolls")]
    {
        let game = node.started(&settings, &["bot 1", "bot 2"]);
        let state = eventually(|| Some(node.state(&game)).filter(|it| it["status"] != "playing"));
        assert_eq!([&state["status"], &state["abandoned_because"]], ["abandoned", why]);
        assert_eq!((&state["current_player"], &state["winner"]), (&Value::Null, &Value::Null));
        assert_eq!(node.history(&game).len(), rolls);
    }
}

#[test]
fn the_roll_that_strands_the_last_pawn_closes_the_game() {
    let store = Store::sqlite();
    let node = store.node();
    // Two dice cannot leave cell 12. Every first roll but a total of 2 is taken there.
    let jumps: Vec<_> = (3..12).map(|from| [from, 12]).collect();
    let trap = json!({ "game": { "size": 13, "jumps": jumps, "dice": { "count": 2 } } });
    let games = std::iter::repeat_with(|| node.started(&trap, &["alice", "bob"]));
    let stranded = games.take(50).find(|game| {
        let first = node.roll(game, 1).json(201);
        assert_eq!(node.state(game)["status"], "playing");
        [first, node.roll(game, 2).json(201)].iter().all(|event| event["to"] == 12)
    });
    let game = stranded.unwrap();
    assert_eq!(node.state(&game)["abandoned_because"], "cannot_end");
    node.roll(&game, 3).problem(409, "game_over");
}
