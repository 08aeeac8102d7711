//! The page's files, and the routes that only it needs.

use serde_json::{Value, json};

use crate::api::{Api, Reply, text};
use crate::store::Store;

/// A coin that shows 1 or 2, on a board that is small enough to solve by hand.
fn coin(size: u32) -> Value {
    json!({ "size": size, "dice": { "sides": 2 }, "rules": { "overshoot": "allow" } })
}

fn check(api: &Api, query: &str, file: &str) -> Reply {
    api.send(&format!("POST /v1/check{query}"), &[], file).unwrap()
}

#[track_caller]
fn assert_close(figures: &Value, expected: &[f64]) {
    let figures: Vec<f64> = serde_json::from_value(figures.clone()).unwrap();
    assert_eq!(figures.len(), expected.len());
    assert!(figures.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{figures:?}");
}

#[test]
fn the_page_is_confined_and_asked_for_again_only_when_it_changes() {
    let store = Store::sqlite();
    let node = store.node();
    for (path, kind) in [
        ("/", "text/html; charset=utf-8"),
        ("/web/js/main.js", "text/javascript; charset=utf-8"),
        ("/web/css/base.css", "text/css; charset=utf-8"),
        ("/web/icon.svg", "image/svg+xml"),
    ] {
        let file = node.get(path);
        let header = |name: &str| file.headers[name].to_str().unwrap();
        assert_eq!((file.status, header("content-type")), (200, kind));
        assert_eq!(header("x-content-type-options"), "nosniff");
        assert_eq!(header("referrer-policy"), "no-referrer");
        let policy = header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'; script-src 'self';"), "{policy}");
        assert!(policy.contains("frame-ancestors 'none'") && !policy.contains("unsafe"));

        let holding = |tag| node.send(&format!("GET {path}"), &[("if-none-match", tag)], "");
        assert_eq!(holding(header("etag")).unwrap().status, 304);
        assert_eq!(holding("\"older\"").unwrap().text, file.text);
    }
    node.get("/web/js/missing.js").problem(404, "not_found");
}

#[test]
fn each_preset_is_the_game_that_its_name_creates() {
    let store = Store::sqlite();
    let node = store.node();
    let presets = &node.get("/v1/presets").json(200)["presets"];
    assert_eq!(presets[0]["name"], "classic");
    for preset in presets.as_array().unwrap() {
        let lobby = node.lobby(&json!({ "game": preset["name"] }), &[]);
        assert_eq!(node.state(&lobby)["game"], preset["game"]);
    }
}

#[test]
fn a_file_is_read_and_converted_or_its_faults_are_data() {
    let store = Store::sqlite();
    let node = store.node();
    let spreadsheet = check(&node, "", "from,to\n4,14\n97,7\n").json(200);
    assert_eq!(spreadsheet["game"]["jumps"], json!([[4, 14], [97, 7]]));
    assert_eq!(spreadsheet["warnings"][0]["code"], "size_assumed");
    let again = check(&node, "", &text(&spreadsheet["toml"])).json(200);
    assert_eq!((&again["game"], &again["warnings"]), (&spreadsheet["game"], &json!([])));

    let chain = "size = 30\njumps = [[3, 9], [9, 20]]";
    let fault = &check(&node, "", chain).problem(422, "invalid_game")["faults"][0];
    assert_eq!((&fault["line"], &fault["cells"]), (&json!(2), &json!([3, 9])));
    let followed = &check(&node, "?chains=follow&size=40", chain).json(200)["game"];
    assert_eq!((&followed["size"], &followed["jumps"]), (&json!(40), &json!([[3, 20], [9, 20]])));

    check(&node, "?size=10001", "4,14").problem(422, "invalid_game");
    check(&node, "?chains=maybe", chain).problem(422, "invalid_game");
    check(&node, "?colour=red", chain).problem(400, "malformed_request");
    check(&node, "", &" ".repeat((1 << 20) + 1)).problem(413, "body_too_large");
}

#[test]
fn a_flawed_game_is_read_with_a_warning() {
    let store = Store::sqlite();
    let node = store.node();
    let stuck = &check(&node, "", "size = 100\n[dice]\ncount = 2").json(200)["warnings"][0];
    assert_eq!((&stuck["code"], &stuck["cells"]), (&json!("may_never_end"), &json!([99])));
    let odd_goal = check(&node, "", "size = 9\n[dice]\ncrooked = true").json(200);
    assert_eq!(odd_goal["warnings"][0]["code"], "unwinnable");
}

#[test]
fn a_board_comes_with_its_cells_and_their_visits() {
    let store = Store::sqlite();
    let node = store.node();
    let draw = |request: Value| node.post("/v1/pictures/board", "", &request);
    let mut game = coin(4);
    game["jumps"] = json!([[1, 3]]);
    let board = draw(json!({ "game": game, "visits": true })).json(200);
    assert_close(&board["visits"], &[1.0, 0.5, 0.5, 0.75, 1.0]);
    let side = board["cell_size"].as_f64().unwrap();
    let [x, y] = serde_json::from_value::<[f64; 2]>(board["centres"][1].clone()).unwrap();
    assert_close(&board["centres"][2], &[x + side, y]);
    assert_close(&board["centres"][4], &[x, y - side]);

    let on_board = draw(json!({ "game": { "size": 4, "start": 1 } })).json(200);
    assert_eq!((&on_board["centres"][0], &on_board["visits"]), (&Value::Null, &Value::Null));
    draw(json!({ "game": { "size": 1001 } })).problem(422, "cannot_draw");
}

#[test]
fn a_sheet_has_the_name_as_text() {
    let store = Store::sqlite();
    let request = json!({ "game": { "name": "<b>Tom & Jerry</b>", "size": 30 } });
    let sheet = text(&store.node().post("/v1/pictures/sheet", "", &request).json(200)["svg"]);
    assert!(sheet.contains("&lt;b&gt;Tom &amp; Jerry&lt;/b&gt;") && !sheet.contains("<b>"));
}

#[test]
fn a_generated_board_has_the_mean_that_was_asked_for() {
    let store = Store::sqlite();
    let node = store.node();
    let generate = |changes: Value| {
        let game = json!({ "name": "Short", "size": 40 });
        let mut request =
            json!({ "game": game, "snakes": 3, "ladders": 2, "turns": 16, "seed": "7" });
        request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        node.post("/v1/generate", "", &request)
    };
    let found = generate(json!({})).json(200);
    let game = &found["game"];
    assert_eq!((&game["name"], game["jumps"].as_array().unwrap().len()), (&json!("Short"), 5));
    let analysis = node.post("/v1/analysis", "", &json!({ "game": game, "brief": true })).json(200);
    assert!((analysis["solo"]["turns"]["mean"].as_f64().unwrap() - 16.0).abs() <= 0.004);
    assert_eq!(generate(json!({})).json(200), found);

    let suited = node.post("/v1/generate", "", &json!({ "game": { "size": 36 }, "seed": "1" }));
    assert_eq!(suited.json(200)["game"]["jumps"].as_array().unwrap().len(), 6);

    generate(json!({ "snakes": 0, "ladders": 0 })).problem(422, "no_board_found");
    generate(json!({ "turns": -1 })).problem(422, "invalid_request");
    generate(json!({ "seed": "seven" })).problem(422, "invalid_request");
    generate(json!({ "snakes": u32::MAX })).problem(422, "too_much_work");
    generate(json!({ "game": { "size": 1001 } })).problem(422, "too_much_work");
    let long_streaks = json!({ "extra_roll": [1, 2, 3, 4, 5], "streak_limit": 1000 });
    generate(json!({ "game": { "size": 1000, "rules": long_streaks } }))
        .problem(422, "too_much_work");
}

#[test]
fn a_qr_code_is_an_image_of_a_short_text() {
    let store = Store::sqlite();
    let node = store.node();
    let code = node.get(&format!("/v1/qr-code?text={}", "x".repeat(512)));
    assert_eq!(
        (code.status, code.headers["content-type"].as_bytes()),
        (200, &b"image/svg+xml"[..])
    );
    assert_ne!(code.text, node.get("/v1/qr-code?text=y").text);
    node.get(&format!("/v1/qr-code?text={}", "x".repeat(513))).problem(422, "invalid_request");
    node.get("/v1/qr-code").problem(400, "malformed_request");
}

#[test]
fn chances_follow_the_game_on_any_node() {
    let store = Store::sqlite();
    let mut node = store.node();
    let game = node.lobby(&json!({ "game": coin(3) }), &["alice", "bob"]);
    let path = format!("{}/chances", game.path);
    node.get(&path).problem(409, "not_started");
    node.act(&game, "start", &game.host).json(200);
    // A pawn takes 2 turns, or 3 if it begins with two 1s. Bob must be quicker than Alice.
    assert_close(&node.get(&path).json(200)["win"], &[13.0 / 16.0, 3.0 / 16.0]);

    let bob = if node.roll(&game, 1).json(201)["to"] == 1 { 3.0 / 8.0 } else { 0.0 };
    let chances = node.get(&path).json(200);
    assert_eq!((&chances["next_roll"], &chances["method"]), (&json!(2), &json!("exact")));
    assert_close(&chances["win"], &[1.0 - bob, bob]);
    node.kill();
    let node = store.node();
    assert_close(&node.get(&path).json(200)["win"], &[1.0 - bob, bob]);

    assert!((2..=5).any(|number| node.roll(&game, number).json(201)["next"].is_null()));
    node.get(&path).problem(409, "game_over");
}

#[test]
fn a_crowded_table_gets_simulated_chances() {
    let store = Store::sqlite();
    let node = store.node();
    let game = node.started(&json!({ "game": "cutthroat" }), &["a", "b", "c", "d"]);
    let chances = node.get(&format!("{}/chances", game.path)).json(200);
    assert_eq!(chances["method"], "simulated");
    let (games, first) = (chances["games"].as_f64().unwrap(), chances["win"][0].as_f64().unwrap());
    assert_eq!(chances["win_standard_error"][0], (first * (1.0 - first) / games).sqrt());
    let win: Vec<f64> = serde_json::from_value(chances["win"].clone()).unwrap();
    assert!(win.len() == 4 && win.iter().all(|chance| (chance - 0.25).abs() < 0.1), "{win:?}");
}

#[test]
fn a_hint_gives_what_each_option_leads_to() {
    let store = Store::sqlite();
    let node = store.node();
    let choose = json!([{ "label": "Walk" }, { "label": "Leap", "steps": 2 }]);
    let rule = json!({ "name": "gait", "on": "roll", "then": { "choose": choose } });
    let file = json!({ "size": 4, "dice": { "sides": 1 }, "house_rules": [rule] });
    let hint_for = |names: &[&str]| {
        let game = node.started(&json!({ "game": file }), names);
        let path = format!("{}/hint", game.path);
        node.get(&path).problem(409, "no_question");
        node.roll(&game, 1).json(202);
        node.get(&path).json(200)
    };
    // Two leaps finish, and a walk needs two more turns, in which a rival leaps twice.
    let options = json!([{ "win": 0.0, "mean_turns": null }, { "win": 1.0, "mean_turns": null }]);
    assert_eq!(hint_for(&["alice", "bob"]), json!({ "roll": 1, "index": 1, "options": options }));
    let alone = hint_for(&["alice"]);
    assert_close(
        &json!([alone["options"][0]["mean_turns"], alone["options"][1]["mean_turns"]]),
        &[3.0, 2.0],
    );
}

#[test]
fn each_ready_rule_is_sound_and_is_told_in_a_sentence() {
    let store = Store::sqlite();
    let node = store.node();
    let presets = node.get("/v1/presets").json(200);
    let ready_rules = presets["house_rules"].as_array().unwrap();
    assert_eq!(ready_rules.len(), 6);
    for ready in ready_rules {
        let mut file = json!({ "size": 20, "jumps": [[17, 4]], "house_rules": [ready["rule"]] });
        if let Some(cells) = file.pointer_mut("/house_rules/0/if/cell") {
            *cells = json!([10]);
        }
        file["counters"] = ready.get("counters").cloned().unwrap_or(json!({}));
        let checked = check(&node, "", &file.to_string()).json(200);
        assert_eq!(checked["warnings"], json!([]), "{file}");
        let told = &checked["played"]["house_rules"][0];
        assert_eq!(told["name"], ready["rule"]["name"]);
        assert!(text(&told["sentence"]).starts_with("When "), "{told}");
    }
}
