//! Standard formats mean what their own libraries say, and foreign keys are never silent.

use ladders_files::Reader;

use crate::{codes, jumps, read};

const BOARD: [(u32, u32); 2] = [(3, 22), (27, 5)];

fn refusal(text: &str) -> String {
    Reader::new().read(text).unwrap_err().to_string()
}

#[test]
fn notes_and_comments_hold_no_jumps() {
    for text in [
        "size: 64\nsnakes:\n  27: 5\nladders:\n  3: 22\nnotes: >\n  Good for\n  2-4 players\n",
        "size: 64\n3: 22\n27: 5\nnotes: |-\n  40 -> 2\n",
        "description: Für Kinder, é\n  2-4 of them\nname:\njumps:\n- - 3\n  - 22\n- [27, 5]\nsize: 64",
        "---\nsize: 64\nmeta: &up {year: 2024}\nnote: *up\njumps: {3: 22, 27: 5}\n...\n",
        "size: 64\nnotes: 'Good for\n  2-4 players'\njumps: 3-22, 27-5",
        "{size: 64, note: a long way, jumps: [[3, 22], [27, 5]]}",
        "meta = { created = 2024-05-01T10:30:00Z }\nsize = 64\njumps = [[3, 22], [27, 5]]",
        "[board]\nsize = 64 ; cells\n[snakes]\n27 = 5 ; 30 = 1\n; 20 = 2\n;21=2\n[ladders]\n3 = 22",
        "size: 64\n; 20 -> 2\n3 -> 22\n27 -> 5",
        "size,64\nnote,from,to\n\"was 1, \"\"2-4\"\"\nonce\",3,22\n,27,5",
        r#"{"size": 64, "from": {"0": 3, "1": 27}, "to": {"0": 22, "1": 5}}"#,
    ] {
        let reading = read(text);
        assert_eq!((jumps(reading.game()), codes(&reading)), (BOARD.to_vec(), vec![]), "{text}");
    }
}

#[test]
fn what_is_only_nearly_a_standard_format_is_still_read() {
    for text in [
        "size = 1_000;\njumps = [[3, 22], [27, 5]]",
        "ladders:\n- {from:3, to:22}\nsnakes:\n- {from:27, to:5}",
        "\tsep=~\nto~from\n22~3\n5~27",
    ] {
        assert_eq!(jumps(read(text).game()), BOARD, "{text}");
    }
}

#[test]
fn rarer_spellings_are_read() {
    for text in [
        "{size: [8, 8], jumps: [[3, 22], [27, 5]]}",
        "{size: {rows: 8, columns: 8}, dice: null, jumps: [[3, 22], [27, 5]]}",
        "{size: 64, rules: null, snakes: none, ladders: null, jumps: [[3, 22], [27, 5]]}",
        "size = 64;\n[[jumps]]\nfrom = 3\nto = 22\n[[jumps]]\nfrom = 27\nto = 5",
        "size: 64\nsNAKES\n27 5\nlADDERS\n3 22",
    ] {
        let game = read(text).into_game();
        assert_eq!((jumps(&game), game.variant().board().size()), (BOARD.to_vec(), 64), "{text}");
    }
}

#[test]
fn a_name_is_read_whole() {
    for (text, name) in [
        ("name: C# club\nsnakes:\n  27: 5", "C# club"),
        ("name: 'Gran: her board' # mine\n27: 5", "Gran: her board"),
        ("name,\"Ann, \"\"Ben\"\"\"\nfrom,to\n27,5", "Ann, \"Ben\""),
    ] {
        assert_eq!(read(text).game().name(), Some(name));
    }
}

#[test]
fn yaml_merges_keys_and_limits_its_aliases() {
    let merged =
        "_base: &base {overshoot: bounce, finish: ranked}\nrules:\n  <<: *base\n  finish: first";
    assert_eq!(read(merged).game(), read("overshoot = 'bounce'").game());
    let levels = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1));
    let text = format!("note: >\n  x\na0: &a0 [1, 2]\n{}", String::from_iter(levels));
    assert!(refusal(&text).contains("aliases are over the limit"));
}

#[test]
fn broken_yaml_is_not_read_as_lines() {
    let message = refusal("snakes:\n    27: 5\n  30: 2\nnotes: >\n  2-4 players\n");
    assert!(message.starts_with("line 3: this YAML cannot be read"), "{message}");
}

#[test]
fn well_formed_files_are_limited_in_depth() {
    let list = "[".repeat(40) + &"]".repeat(40);
    for text in [list.clone(), format!("jumps = {list}"), format!("jumps: {list}")] {
        assert!(refusal(&text).contains("limit of 32 levels"), "{text}");
    }
}

#[test]
fn a_count_of_jumps_is_not_a_count_of_dice() {
    let dice = |text| read(text).game().variant().dice().count();
    assert_eq!(dice(r#"{"snakes": {"count": 2, "pairs": [[31, 7], [38, 19]]}}"#), 1);
    assert_eq!(dice(r#"{"count": 2, "jumps": [[31, 7], [38, 19]]}"#), 1);
    assert_eq!(dice(r#"{"dice": {"count": 2}, "jumps": [[31, 7], [38, 19]]}"#), 2);
    assert_eq!(dice("count = 2\nsides = 4\njumps = [[31, 7], [38, 19]]"), 2);
    assert!(refusal(r#"{"snakes": {"count": 3, "pairs": [[31, 7]]}}"#).contains("counts 3 snakes"));
}

#[test]
fn a_key_that_is_not_ours_is_named_with_what_was_done() {
    let board = "size = 64\njumps = [[3, 22]]\n";
    for (more, count, key, done) in [
        ("big_snakes = [[27, 5]]", 2, "big_snakes", "read as jumps"),
        ("disabled_snakes = [[27, 5]]", 1, "disabled_snakes", "left out"),
        ("[rules]\nswap_players = true", 1, "swap_players", "passed over"),
        ("snakes = [{ from = 27, to = 5, active = false }]", 2, "active", "passed over"),
        ("count = 2", 1, "count", "count the dice"),
    ] {
        let reading = read(&format!("{board}{more}"));
        assert_eq!((jumps(reading.game()).len(), codes(&reading)), (count, vec!["key_guessed"]));
        let warning = reading.warnings()[0].to_string();
        assert!(warning.contains(key) && warning.contains(done), "{warning}");
    }
    assert_eq!(codes(&read("size: 64\nexact win: yes\n3 -> 22")), ["key_guessed"]);
}

#[test]
fn an_underscore_marks_a_note_unless_the_only_jumps_are_under_one() {
    let plain = read("size = 64\nladders = { 3 = 22 }");
    for text in [
        "size = 64\nladders = { 3 = 22 }\n_snakes = { 27 = 5 }",
        "size = 64\nladders = { 3 = 22 }\n[rules]\n_overshoot = 'bounce'",
        "size: 64\n_overshoot: bounce\n3 -> 22",
    ] {
        assert_eq!((read(text).game(), codes(&read(text))), (plain.game(), vec!["note_ignored"]));
    }
    let class = read("self._size = 64\nself._snakes = {27: 5}\nself._ladders = {3: 22}");
    assert_eq!((jumps(class.game()), codes(&class)), (BOARD.to_vec(), vec!["key_guessed"]));
    assert_eq!(class.game().variant().board().size(), 64);
}

#[test]
fn notes_never_empty_a_board_in_silence() {
    assert!(refusal(r#"{"tiles": [{"id": 1}, {"id": 2, "_onLand": 4}]}"#).contains("_onLand"));
    assert_eq!(codes(&read("size = 64\n_portals_flat = [3, 22]")), ["key_guessed"]);
}

#[test]
fn a_row_for_every_cell() {
    for text in [
        "Square,Word,Goes to\n1,sun,\n2,rain,6\n3,fog,\n4,snow,\n5,wind,\n6,hail,\n7,ice,3\n8,dew,",
        "Word,Square,Goes to\nStart,1,\n,2,6\n,3,\n,4,\n,5,\n,6,\n,7,3\nFinish,8,",
        "from;to;type\n1;1;plain\n2;6;ladder\n3;3;plain\n4;4;\n5;5;\n6;6;\n7;3;snake\n8;8;",
        "from,to\n1,0\n2,6\n3,0\n4,0\n5,0\n6,0\n7,3\n8,0",
        "from,to\n1,-1\n2,6\n3,-1\n4,-1\n5,-1\n6,-1\n7,3\n8,-1",
        "Square,Move\n1,0\n2,+4\n3,\n4,0\n5,0\n6,0\n7,-4\n8,0",
    ] {
        let game = read(text).into_game();
        assert_eq!(
            (jumps(&game), game.variant().board().size()),
            (vec![(2, 6), (7, 3)], 8),
            "{text}"
        );
    }
    let slip = "Square,Word,Goes to\nl1,sun,\n2,rain,6\n3,fog,\n4,snow,\n5,wind,\n6,hail,";
    assert!(refusal(slip).ends_with("(did you mean 11?)"));
    // With a cell missing, an empty end is a slip.
    let message = refusal("from,to\n1,\n2,6\n3,\n4,\n6,");
    assert!(message.contains("has no end") && message.ends_with("5 is missing)"), "{message}");
}

#[test]
fn signed_lengths() {
    for text in [
        "Square,Move\n3,+19\n27,-22",
        "from,length\n3,19\n27,−22",
        "from,to\n3,+19\n27,-22",
        "3 +19\n27 -22",
        "3 = +19\n27 = -22",
        "board[3] = +19\nboard[27] = -22",
    ] {
        assert_eq!(jumps(read(text).game()), BOARD, "{text}");
    }
    assert!(refusal("from,to\n3,19\n27,-22").contains("has a sign, but others have none"));
    assert!(refusal("Square,Move\n3,-19").contains("leaves the board"));
}

#[test]
fn sums_are_not_jumps() {
    let under_names = |row| format!("Square,Question,Answer\n{row}");
    let [tight, spaced, product] = ["2,8/4,2", "3,8 / 4,2", "2,5 × 4,20"].map(under_names);
    for text in ["2,5+4,9", &tight, &spaced, &product] {
        assert!(refusal(text).starts_with("line "), "{text}");
    }
}

#[test]
fn house_rules_are_refused_outside_toml_and_json() {
    for text in ["house_rules:\n- name: inn\n  on: rest", "size: 30\nlabels:\n  4: Inn"] {
        assert!(refusal(text).contains("TOML"), "{text}");
    }
}
