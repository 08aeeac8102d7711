//! House rules in a game file, and the strict reading that they bring.

use ladders_files::{GameFile, Preset, Reader};
use serde_json::{Value, json};

use crate::read;
use crate::schema::is_valid;

/// Format 2 as release 0.2.0 wrote it. Every later release must read these, so they never change.
const TOML: &str = include_str!("format-2.toml");
const JSON: &str = include_str!("format-2.json");

fn refusal(text: &str) -> String {
    Reader::new().read(text).expect_err(text).to_string()
}

fn overridden(text: &str, key: &str, value: &str) -> Result<GameFile, String> {
    let reading = Reader::new().with_override(key, value).unwrap().read(text);
    reading.map(|reading| reading.into_game()).map_err(|error| error.to_string())
}

#[test]
fn every_key_reads_and_is_written_back() {
    let game = read(TOML).into_game();
    assert_eq!((game.to_toml().as_str(), game.to_json().as_str()), (TOML, JSON));
    assert_eq!(read(JSON).game(), &game);
    assert_eq!(serde_json::from_str::<GameFile>(JSON).unwrap(), game);
    assert_eq!(toml::from_str::<GameFile>(TOML).unwrap(), game);
    assert_eq!(Vec::from_iter(game.labels()), [(9, "Crocodile"), (24, "Mud")]);
    assert_eq!(game.variant().rules().written_rules().names().len(), 6);
    assert!(is_valid(&serde_json::from_str(JSON).unwrap()));
}

#[test]
fn format_2_is_written_only_when_it_is_needed() {
    let is_format_2 = |text| read(text).game().to_toml().starts_with("format = 2\n");
    for text in [
        "labels = { 3 = 'x' }",
        "instructions = []",
        "dice.faces = [1, 2]",
        "counters.a.max = 1",
        "format = 2\nsnakes = { 5 = 0 }",
    ] {
        assert!(is_format_2(text), "{text}");
    }
    for text in ["format = 2\ndescription = 'x'", "house_rules = []", "format = 2\ndice.faces = 8"]
    {
        assert!(!is_format_2(text), "{text}");
    }
    assert_eq!(read("format = 2\ndice.faces = 8").game().variant().dice().sides(), 8);
}

#[test]
fn any_text_survives_both_syntaxes() {
    let text = "\"\\ ' ``` \u{7f}\u{9b}\u{1b}\n# = é";
    let rule = json!({ "name": text, "on": "roll", "then": { "say": text, "add": { text: 1 } } });
    let game = json!({ "counters": { text: { "max": 1 } }, "house_rules": [rule] });
    let game = read(&game.to_string()).into_game();
    for written in [game.to_toml(), game.to_json()] {
        assert!(!written.contains(|c: char| c.is_control() && c != '\n'));
        assert_eq!(read(&written).game(), &game);
    }
}

#[test]
fn overrides_keep_the_house_rules() {
    let whole = read(TOML).into_game();
    for (key, value) in [("size", "50"), ("dice", "d8"), ("weights", "1,2"), ("overshoot", "stay")]
    {
        let game = overridden(TOML, key, value).unwrap();
        let [kept, all] = [&game, &whole].map(|game| game.variant().rules().written_rules());
        assert_eq!(
            (kept, game.labels().len(), game.instructions()),
            (all, 2, whole.instructions())
        );
        assert_ne!(game, whole);
    }
    assert_eq!(
        overridden(TOML, "size", "30").unwrap_err(),
        "line 41: rule \"pick a die\": from cannot be 39 on this board: use a cell from 0 to 30"
    );
    assert!(Reader::new().with_max_size(39).read(TOML).is_err());
}

#[test]
fn a_fault_names_its_line_and_its_rule() {
    let rule = |rest: &str| format!("size = 30\n[[house_rules]]\nname = 'inn'\n{rest}");
    let texts = [
        "format = 2\ndisabled_snakes = [[17, 7]]\ntitle = 'x'\n_note = 1\novershoot = 'allow'"
            .into(),
        "format = 2\nsize = '30'\ndice = '2d6'\n[rules]\novershoot = 'bonce'\nentry = [0]".into(),
        "format = 2\njumps = [[4, 14, 2], [5, 1.5]]\n[rules]\nsize = 30".into(),
        "format = 2\nstart = 1\nsnakes = { 9 = 0, 017 = 7, 3 = 8 }".into(),
        "format = 2\nsize = 30\nsize = 40".into(),
        "format = 3\nnew = 1".into(),
        "size = 30\nlabels = { 31 = 'x', 3 = \"\\u0007\", a = 'y' }".into(),
        "dice = { faces = [1, 2], sides = 2 }".into(),
        "counters.a = { start = 1 }\ncounters.b = { max = 256 }".into(),
        "counters.a = { max = 1, start = 2 }".into(),
        rule("on = 'arive'\nif = { cells = [3] }\nthen = { skp = 1, say = 2026-01-01 }"),
        rule("then = ['skip']"),
        rule("on = 'throw'\nif = {}\nthen.say = 'x'\nthen.go_to = 5"),
        rule("on = 'rest'\nif.cell = [3, '9-4']\nthen.skip = 1"),
        rule("on = 'rest'\nthen.add.sheilds = 1\n[counters]\nshields.max = 1"),
        rule("on = 'rest'\nthen.add.shields = 1"),
        rule(
            "on = 'rest'\nthen.chance = [\n{ label = 'a', go_to = 4 },\n{ label = 'b', go_to = 30 }]",
        ),
        rule("on = 'rest'\nthen.chance = [\n{ label = 'a', weight = nan },\n{ go_to = 'strat' }]"),
        r#"{"format": 2,
            "house_rules": [{"name": "a", "on": "roll",
                "then": {"skip": 1,
                    "skip": 2}},
                {"on": "roll", "then": null}]}"#
            .into(),
        "{\"format\": 2,\n\"jumps\": [[4, 14],],\n\"size\": 30}".into(),
    ];
    let told =
        texts.map(|text: String| format!("{text}\n=> {}\n", refusal(&text).replace('\n', "\n   ")));
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn the_schema_and_the_reader_draw_each_limit_in_one_place() {
    let rule =
        |then: Value| json!({ "house_rules": [{ "name": "a", "on": "roll", "then": then }] });
    let rules = |n: usize| {
        let one = |n: usize| json!({ "name": n.to_string(), "on": "roll", "then": { "skip": 1 } });
        json!({ "house_rules": Vec::from_iter((0..n).map(one)) })
    };
    let counters = |n: usize| {
        let each = (0..n).map(|n| (n.to_string(), json!({ "max": 1 })));
        json!({ "counters": Value::from_iter(each) })
    };
    let options = |n: usize| vec![json!({ "label": "x" }); n];
    let card = json!({ "question": "q", "answer": "a" });
    type Game<'a> = &'a dyn Fn(usize) -> Value;
    let games: [(Game<'_>, usize, usize); 13] = [
        (&rules, 200, 201),
        (&counters, 16, 17),
        (&|n| json!({ "counters": { "a": { "max": n } } }), 255, 256),
        (&|n| rule(json!({ "choose": options(n) })), 16, 17),
        (&|n| rule(json!({ "choose": options(n) })), 2, 1),
        (&|n| rule(json!({ "ask": options(2), "cards": vec![&card; n] })), 1000, 1001),
        (&|n| rule(json!({ "skip": n })), 255, 256),
        (&|n| rule(json!({ "skip": n })), 1, 0),
        (&|n| rule(json!({ "say": "é".repeat(n) })), 200, 201),
        (&|n| json!({ "labels": { "3": "é".repeat(n) } }), 200, 201),
        (&|n| json!({ "instructions": ["é".repeat(n)] }), 200, 201),
        (&|n| json!({ "dice": { "faces": vec![0; n] } }), 1, 0),
        (&|n| json!({ "format": 2, ["description", "_note"][n]: "x" }), 0, 1),
    ];
    let verdicts = |game: Value| (is_valid(&game), Reader::new().read(game.to_string()).is_ok());
    for (game, good, bad) in games {
        assert_eq!(verdicts(game(good)), (true, true), "{}", game(good));
        assert_eq!(verdicts(game(bad)), (false, false), "{}", game(bad));
    }
}

#[test]
fn questions_nest_four_deep_and_endless_nesting_is_refused_at_once() {
    let nested = |depth: usize| {
        let open = r#""choose": [{"label": "a"}, {"label": "b", "#.repeat(depth);
        let then = format!("{open}\"skip\": 1{}", "}]".repeat(depth));
        format!(r#"{{"house_rules": [{{"name": "a", "on": "roll", "then": {{{then}}}}}]}}"#)
    };
    read(&nested(4));
    for depth in [5, 3_000] {
        assert!(refusal(&nested(depth)).contains("limit of 4"), "{depth}");
    }
    refusal(&format!("format = 2\njumps = {}", "[".repeat(100_000)));
}

#[test]
fn the_goose_is_a_preset() {
    let goose = Preset::named("goose").unwrap().game();
    let mut game = ladders_engine::Game::new(goose, ["alice"]).unwrap();
    assert_eq!(game.roll([2, 3]).unwrap().to(), 10);
}

#[test]
fn a_slip_of_syntax_is_named() {
    for (text, cause) in [
        ("// mine\n{\"format\": 2}", "line 1: format 2 must be valid JSON"),
        ("format = 2\nname = “Mine”", "curly quotes"),
        ("format\u{a0}= 2", "no-break space"),
        ("format = \"2\"", "format has \"2\" where it needs 2"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}
