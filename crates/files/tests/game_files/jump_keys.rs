//! Saying where the jumps are, and the advice that leads there.

use ladders_files::Reader;

use crate::{codes, jumps};

const BOARD: [(u32, u32); 2] = [(2, 6), (7, 3)];

/// A reader with flags as the command takes them.
fn with_flags(flags: &str) -> Reader {
    let flags = flags.split("--jump-").skip(1).map(|flag| flag.split_once(' ').unwrap());
    flags.fold(Reader::new(), |reader, (flag, key)| {
        let key = key.trim_matches([' ', '\'']);
        match flag {
            "from" => reader.with_jump_from(key),
            "to" => reader.with_jump_to(key),
            _ => reader.with_jump_by(key),
        }
    })
}

/// Eight tiles, each from `plain` but for the second and the seventh. `#` is its number, and `@`
/// that of the next.
fn tiles(plain: &str, [second, seventh]: [&str; 2], between: &str) -> String {
    let tile = |n: u32| {
        match n {
            2 => second,
            7 => seventh,
            _ => plain,
        }
        .replace('#', &n.to_string())
        .replace('@', &(n + 1).to_string())
    };
    Vec::from_iter((1..=8).map(tile)).join(between)
}

fn lists_of_tiles() -> [String; 5] {
    let nested = [6, 3]
        .map(|to| format!(r#"{{"id": #, "nextTile": @, "action": {{"destinationId": {to}}}}}"#));
    let nested = tiles(r#"{"id": #, "nextTile": @}"#, [&nested[0], &nested[1]], ",");
    [
        format!(r#"{{"tiles": [{nested}]}}"#),
        format!(
            "[{}]",
            tiles(r#"{"nr": #}"#, [r#"{"nr": #, "fx": 4}"#, r#"{"nr": #, "fx": -4}"#], ",")
        ),
        tiles("- nr: #\n", ["- nr: #\n  ladder: 6\n", "- nr: #\n  snake: 3\n"], ""),
        format!("Ruutu;Sana;Mihin vie\n{}", tiles("#;aurinko;", ["#;sade;6", "#;jää;3"], "\n")),
        format!(
            "| Cell | Snake | Ladder |\n|--|--|--|\n{}",
            tiles("|#| | |", ["|#| |6|", "|#|3| |"], "\n")
        ),
    ]
}

#[test]
fn following_the_advice_gives_the_board() {
    for text in lists_of_tiles() {
        let error = Reader::new().read(&text).unwrap_err();
        let [fault] = error.faults() else { panic!("{text}\n=> {error}") };
        let reading = with_flags(fault.help().unwrap()).read(&text);
        let game = reading.unwrap_or_else(|again| panic!("{error}\n{again}")).into_game();
        assert_eq!((jumps(&game), game.variant().board().size()), (BOARD.to_vec(), 8), "{error}");
    }
}

#[test]
fn settings_count_and_other_keys_get_one_warning() {
    let reader = with_flags("--jump-from A --jump-to b --jump-by c");
    for text in [
        "size = 30\nskin = 'x'\n[rules]\novershoot = 'bounce'\n[[world.doors]]\na = 2\nb = 6\nname = 'up'\n\
         [[world.doors]]\na = 7\nhow = { c = -4 }",
        "{size: 30, overshoot: bounce, skin: 1, l: [{a: 2, b: 6, c: 0}, {a: 7, b: -1, c: -4}]}",
        "size,30\novershoot,bounce\nskin,a,b,c\nx,2,6,\ny,7,,-4\nz,9,9,0",
    ] {
        let reading = reader.read(text).unwrap();
        let expected = crate::read("size = 30\novershoot = 'bounce'\njumps = [[2, 6], [7, 3]]");
        assert_eq!((reading.game(), codes(&reading)), (expected.game(), vec!["key_guessed"]));
        assert!(reading.warnings()[0].to_string().contains("skin"));
    }
}

#[test]
fn keys_that_find_nothing_or_would_lose_a_rule_are_refused() {
    let refusal = |flags, text: &str| with_flags(flags).read(text).unwrap_err().to_string();
    let both = "--jump-from a --jump-to b";
    assert_eq!(
        refusal(both, "alku,loppu\n2,6"),
        r#"no row or object has a jump under "a", "b" (the file has "alku", "loppu")"#
    );
    assert!(refusal(both, r#"[{"a": 2, "b": "x"}]"#).contains(r#""x" is not a cell number"#));
    assert!(refusal("--jump-from a", "a,b\n2,6").contains("one for its end"));
    assert!(refusal("--jump-from a --jump-by A", "a,b\n2,6").contains("two parts"));
    let ruled = r#"{"doors": [{"a": 2, "b": 6}], "house_rules": [{"name": "inn"}]}"#;
    assert!(refusal(both, ruled).contains("house_rules"));
}

#[test]
fn a_file_that_is_no_board_gets_one_message() {
    let texts = [
        include_str!("../record/format-1.jsonl"),
        "<?xml version=\"1.0\"?>\n<game size=\"30\">\n<ladder from=\"4\" to=\"17\"/>\n</game>",
        "size <- 40\njumps <- rbind(\n  c(5, 18),\n  c(33, 9)\n)",
        "const snakes = {27: 5};\nlet pos = 0;\nlet turn = 1;\nlet w = 600;\nlet h = 400;",
        "size = 36;\nsnakes = [29 8; 34 17];",
        "import { Jump } from './types';\nconst snakes = [[44, 9]];\nfunction count() {\n  return 1;\n}",
        r#"[{"x": 1, "y": 0, "x2": 2, "y2": 2}, {"x": 1, "y": 3, "x2": 3, "y2": 1}]"#,
        "Square,Question,Answer\n2,5+4,9\n12,17+6,23",
        r#"{"size": 30, "snakes": [[25, 4]], "mines": [9]}"#,
    ];
    let message = |text| Reader::new().read(text).unwrap_err().to_string();
    insta::assert_snapshot!(texts.map(message).join("\n"));
}
