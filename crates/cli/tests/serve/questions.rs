//! Games with house rules, and the questions of their rolls.

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::api::{Api, Game, Reply, long_game};
use crate::hosting::with;
use crate::node::{LADDERS, Node, eventually};
use crate::store::{Store, on_each_store};

on_each_store!(an_answer_is_as_safe_to_repeat_as_a_roll, no_kill_changes_what_was_shown);

/// Each roll puts a choice before the throw, a question of chance, and a quiz card.
fn inquisitive_game() -> Value {
    let options = |first: Value| json!([first, { "label": "No" }]);
    let mut settings = long_game();
    settings["game"]["counters"] =
        json!({ "points": { "max": 1 }, "pot": { "max": 9, "start": 3, "shared": true } });
    settings["game"]["house_rules"] = json!([
        { "name": "die", "on": "throw", "then": {
            "question": "A d4?", "choose": options(json!({ "label": "Yes", "dice": { "sides": 4 } })) } },
        { "name": "coin", "on": "roll", "then": { "chance": options(json!({ "label": "Yes" })) } },
        { "name": "quiz", "on": "roll", "then": {
            "question": "Right?",
            "ask": options(json!({ "label": "Yes", "add": { "points": 1 } })),
            "cards": [{ "question": "7 × 3", "answer": "21" }, { "question": "7 × 8", "answer": "56" }] } },
    ]);
    settings
}

fn try_answer(
    api: &Api,
    game: &Game,
    token: &str,
    [roll, index, option]: [usize; 3],
) -> Option<Reply> {
    let line = format!("PUT {}/rolls/{roll}/answers/{index}", game.path);
    let headers = [("authorization", &*format!("Bearer {token}"))];
    api.send(&line, &headers, &json!({ "option": option }).to_string())
}

fn answer(api: &Api, game: &Game, answer: [usize; 3]) -> Reply {
    try_answer(api, game, game.token_for(answer[0]), answer).unwrap()
}

fn an_answer_is_as_safe_to_repeat_as_a_roll(store: &Store) {
    let nodes = store.two_nodes();
    let game = nodes[0].started(&inquisitive_game(), &["alice", "bob"]);
    let first = nodes[0].roll(&game, 1).json(202)["question"].clone();
    let expected = json!({
        "roll": 1, "index": 1, "player": "alice", "kind": "choose", "text": "A d4?",
        "options": ["Yes", "No"], "faces": null, "card": null, "rule": "die", "cell": 0, "notes": [],
    });
    assert_eq!([&first, &nodes[1].state(&game)["question"]], [&expected; 2]);
    answer(&nodes[0], &game, [1, 1, 3]).problem(422, "invalid_request");
    answer(&nodes[0], &game, [1, 1, 0]).problem(422, "invalid_request");
    answer(&nodes[0], &game, [1, 3, 1]).problem(409, "not_asked");

    let second = answer(&nodes[0], &game, [1, 1, 1]).json(202);
    let card = json!({ "question": "7 × 3", "answer": "21" });
    assert_eq!([&second["question"]["index"], &second["question"]["card"]], [&json!(3), &card]);
    assert_eq!(answer(&nodes[1], &game, [1, 1, 1]).json(202), second);
    assert_eq!(nodes[1].roll(&game, 1).json(202), second);
    answer(&nodes[1], &game, [1, 1, 2]).problem(409, "already_answered");
    let by_bob = || try_answer(&nodes[1], &game, &game.tokens[1], [1, 3, 1]).unwrap();
    by_bob().problem(409, "not_your_turn");

    let event = answer(&nodes[1], &game, [1, 3, 1]).json(201);
    assert_eq!([&event["faces"], &event["by"]], [&second["question"]["faces"], &json!("player")]);
    for repeated in [[1, 1, 1], [1, 3, 1]] {
        assert_eq!(answer(&nodes[0], &game, repeated).json(200), event);
    }
    assert_eq!(nodes[0].roll(&game, 1).json(200), event);
    answer(&nodes[0], &game, [1, 3, 2]).problem(409, "already_answered");
    [1, 2]
        .into_iter()
        .for_each(|side| drop(answer(&nodes[0], &game, [1, 2, side]).problem(409, "not_asked")));
    assert_eq!(by_bob().status, 409);
    assert_eq!(
        nodes[0].state(&game)["counters"],
        json!({ "points": { "alice": 1, "bob": 0 }, "pot": 3 })
    );
    assert_eq!(nodes[0].act(&game, "end", &game.host).json(200)["question"], Value::Null);
}

#[test]
fn timers_and_bots_answer_too_and_the_record_replays() {
    let store = Store::sqlite();
    let node = Node::start(&store, &["--bot-pause", "0"]);
    let mut settings = with(with(inquisitive_game(), "turn_seconds", 1), "idle_rounds", 1);
    // The best strategy is solved first, which is quick on a small board.
    (settings["game"]["size"], settings["game"]["jumps"]) = (json!(8), json!([]));
    let game = node.started(&settings, &["alice", "bot"]);
    let rolls: Vec<Value> = node.events(&game, "?sentences=true", &[]).rolls().collect();
    assert_eq!(Vec::from_iter(rolls.iter().map(|roll| &roll["by"])), ["timer", "bot"]);
    for roll in &rolls {
        let notes = roll["notes"].as_array().unwrap();
        assert_eq!(notes.iter().filter(|note| note["kind"] == "answer").count(), 3);
        assert!(roll["sentence"].as_str().unwrap().starts_with(roll["player"].as_str().unwrap()));
    }

    let record = store.folder.path().join("game.jsonl");
    std::fs::write(&record, node.get(&format!("{}/record", game.path)).text).unwrap();
    let replay = Command::new(LADDERS).args(["replay", "--json"]).arg(record).output().unwrap();
    let replayed: Value = serde_json::from_slice(&replay.stdout).unwrap();
    assert_eq!(replayed["positions"], node.state(&game)["positions"]);
}

#[test]
fn house_rules_are_kept_played_and_analysed() {
    let store = Store::sqlite();
    let inn = json!({ "name": "inn", "on": "rest", "if": { "cell": [1] }, "then": { "skip": 3 } });
    let file = json!({ "size": 5, "dice": { "faces": [1, 1] }, "labels": { "1": "Inn" }, "house_rules": [inn] });
    let game = store.node().started(&json!({ "game": file }), &["alice", "bob"]);

    let node = store.node();
    node.roll(&game, 1).json(201);
    let state = node.state(&game);
    assert_eq!(state["owed_turns"], json!({ "alice": 3, "bob": 0 }));
    assert_eq!(state["game"]["labels"], file["labels"]);
    let analysis = node.post("/v1/analysis", "", &json!({ "game": state["game"], "players": 1 }));
    assert_eq!(mean_turns(&analysis), 8.0);
}

/// To three decimals.
fn mean_turns(analysis: &Reply) -> f64 {
    (analysis.json(200)["solo"]["turns"]["mean"].as_f64().unwrap() * 1e3).round() / 1e3
}

/// A game, and what its players have been told.
struct Witness {
    game: Game,
    questions: Vec<Value>,
    rolls: Vec<Value>,
}

impl Witness {
    /// Asks for the current roll again, and plays on until the node fails.
    fn play_until_failure(&mut self, api: &Api, replies: &AtomicUsize) {
        let mut open = None;
        for _ in 0..5_000 {
            let number = self.rolls.len() + 1;
            let token = self.game.token_for(number);
            let reply = match open.take() {
                Some(index) => try_answer(api, &self.game, token, [number, index, 1 + number % 2]),
                None => api.try_roll(&self.game, number, token),
            };
            let Some(reply) = reply else { return };
            if reply.status == 202 {
                let question = reply.json(202)["question"].clone();
                open = question["index"].as_u64().map(|index| index as usize);
                self.questions.push(question);
            } else {
                self.rolls.push(reply.json(reply.status.clamp(200, 201)));
            }
            replies.fetch_add(1, Ordering::Relaxed);
        }
        panic!("nothing failed");
    }
}

fn no_kill_changes_what_was_shown(store: &Store) {
    let mut node = store.node();
    let mut witnesses = [(); 4].map(|()| Witness {
        game: node.started(&inquisitive_game(), &["alice", "bob"]),
        questions: Vec::new(),
        rolls: Vec::new(),
    });
    for _ in 0..20 {
        let (api, replies) = (&Api::clone(&node), &AtomicUsize::new(0));
        std::thread::scope(|scope| {
            for witness in &mut witnesses {
                scope.spawn(move || witness.play_until_failure(api, replies));
            }
            eventually(|| (replies.load(Ordering::Relaxed) > 12).then_some(()));
            node.kill();
        });
        node = store.node();
    }
    assert!(witnesses.iter().any(|witness| witness.rolls.len() > 5));
    for Witness { game, questions, rolls } in &witnesses {
        assert!(node.history(game).starts_with(rolls));
        for question in questions.iter().filter(|question| !question["faces"].is_null()) {
            let Some(roll) = rolls.iter().find(|it| it["number"] == question["roll"]) else {
                break;
            };
            assert_eq!(roll["faces"], question["faces"]);
            let [all, shown] = [roll, question].map(|it| it["notes"].as_array().unwrap());
            assert!(all.starts_with(shown), "{roll} {question}");
        }
    }
}

#[test]
fn bots_choose_by_the_best_strategy() {
    let store = Store::sqlite();
    let node = store.node();
    let options = json!([{ "label": "Crawl", "steps": 1 }, { "label": "Leap", "steps": 10 }]);
    let rule = json!({ "name": "gait", "on": "roll", "then": { "choose": options } });
    let game = node.started(&json!({ "game": { "size": 30, "house_rules": [rule] } }), &["bot"]);
    let cells: Vec<_> =
        node.events(&game, "", &[]).rolls().map(|roll| roll["to"].clone()).collect();
    assert_eq!(cells, [10, 20, 30]);

    for (strategy, turns) in [("best", 3.0), ("first", 30.0)] {
        let asked =
            json!({ "game": node.state(&game)["game"], "strategy": strategy, "brief": true });
        assert_eq!(mean_turns(&node.post("/v1/analysis", "", &asked)), turns);
    }

    // Whoever begins wins, unless they crawl.
    let duel = node.started(&json!({ "game": node.state(&game)["game"] }), &["alice", "bob"]);
    node.roll(&duel, 1).json(202);
    answer(&node, &duel, [1, 1, 1]).json(201);
    let chances = node.get(&format!("{}/chances", duel.path)).json(200);
    assert!(chances["win"][1].as_f64().unwrap() > 0.999, "{chances}");
}
