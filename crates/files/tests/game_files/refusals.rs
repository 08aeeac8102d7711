//! Broken and ambiguous files. The snapshots hold the messages.

use ladders_files::Reader;

fn messages(texts: &[&str]) -> String {
    let report = |text: &&str| match Reader::new().read(text) {
        Ok(reading) => panic!("{text:?} was read as {:?}", crate::jumps(reading.game())),
        Err(error) => format!("{text:?}\n    {}\n", error.to_string().replace('\n', "\n    ")),
    };
    texts.iter().map(report).collect()
}

#[test]
fn invalid_games() {
    insta::assert_snapshot!(messages(&[
        "size = 1",
        "size = 1000001",
        "size = 1e40",
        "size = 10\nstart = 10",
        "size = 50\njumps = [\n[33, 7],\n[33, 40],\n[46, 54],\n[25, 25],\n[50, 2],\n[0, 9]]",
        "snakes = {19 = 62}\nladders = {30 = 4}",
        "jumps = [[30, 52], [52, 17]]",
        "chains = 'follow'\njumps = [[5, 30], [30, 52], [52, 17], [17, 30], [60, 60]]",
        "size = 10\njumps = [[4, 14], [17, 7], [98, 78]]",
        "4,14\n117,7\n140,3",
        "rows = 8\ncolumns = 8\nsize = 100",
        "columns = 0\nname = \"a\\u001b[2Jb\"",
        &format!("name = '{}'", "x".repeat(65)),
        "[dice]\ncount = 9\nsides = 256",
        "[dice]\ncrooked = true\nweights = [1, 2]",
        "[dice]\nsides = 6\nweights = [1, 2]",
        "jumps = [[4, 14], [5, 5]]\n[rules]\nstreak_limit = 1\nskip_cells = [4, 100]\nentry = [0]",
    ]));
}

#[test]
fn keys_and_values() {
    insta::assert_snapshot!(messages(&[
        "siez = 64\nsnaks = {17 = 7}\n[rules]\novershoot = 'bonce'\nfinish = 2\nexact_win = true",
        "laders = {4: 14}",
        "{rules: bounce, jumps: [{from: 7, to: 17, category: snake}]}",
        "[dice]\nsize = 20",
        "Overshoot,bonce\nfrom,to\n4,14",
        "siez: 64\n4 -> 14",
        r#"{"size": 64, "board_size": 100}"#,
        r#"{"snakes": {"17": 7}, "Snakes": {"62": 19}}"#,
        r#"{"17": 7, "017": 3, "17.0": 2}"#,
        r#"{"size": "big", "dice": 2, "jumps": [[400, 14]]}"#,
        r#"{"num_snakes": 2, "snakes": [[17, 7]]}"#,
        r#"{"start": 1, "end": 100, "snakes": [[17, 7]]}"#,
        r#"{"jumps": [[4], [4, 14, 20], [5, null], [6, 1.5], [-7, 2], {"from": 8}, {"a": 9, "b": 1}]}"#,
        r#"[{"from": 4, "to": 14, "to": 15}, {"from": 17, "to": 70, "type": "snake"}]"#,
        r#"{"from": [4, 17], "to": [14]}"#,
        "[snakes]\n17 =\n62 = 19",
    ]));
}

#[test]
fn syntax() {
    insta::assert_snapshot!(messages(&[
        "{\"snakes\": {\n\"17\": 7,\n\"62\": 1",
        "snakes = [\n(17, 7),\n(62, 19)",
        "{\"17\": 7 \"62\": 19}",
        "[[4, 14], [9, 31] [17, 7]]",
        "[[4, 14}]",
        "{4: 14} 9 31",
        "name = \"open\nsize = 9",
        "name = \"\\q\"",
        "size = 100\n[rules\novershoot = \"stay\"",
        &"[".repeat(40),
    ]));
}

#[test]
fn no_jump_is_dropped() {
    insta::assert_snapshot!(messages(&[
        "4,l4\n9,31",
        "l4 4\n9 31",
        "four,14\n9,31",
        "4,\n9,31",
        "4\n9 31",
        "Ladder;4;\nSnake;17;7",
        "Big ladder 4\n9 31",
        "4 ->\n9 -> 31",
        "#REF!,14\n9,31",
        "#DIV/0! 14\n9 31",
        "9 31\nunknown start 14",
        "9 31\nsource: 4, target: l4\nSnakes and ladders 5-15, 17-7",
        "4,l4\nfrom,to\n9,31",
        "9,31\n,14\n17\nten,six\n20,n/a",
        "from,to\n4,\n,14\n9\n#N/A,7\nn/a,n/a\nabout 20,38",
        "type,from,to\nlader,4,14\nsnake,,\nsnake,7,17",
        "from,to\n4,14,9,31",
        "17,7,,4,14\n62,,,,31",
        "head,tail,foot,top\n17,7,4,",
        "3\n17 7\n62 19\n1\n4 14",
        "3\n17 7\n62 19\n24 87\n1\n4 14",
        "2\n17 7\n62 19\n3\n",
        "Snakes: 3\n17 7\n62 19",
        "# snakes\n19: 62",
        "from,to\n4,14\n#REF!,#REF!\n###,###\n?,?\n##,31\n9,31",
        "#N/A,#N/A\n4,14",
        "from,to,type\n?,?\n###,###,snake\n4,14,ladder",
        "Total,17,7\nx,4,14",
        "{size: 100, player_snakes: {17: 7}}",
        "ladder,4,14\nsnake,,\nladder,9,31",
        "name,from,to\nViper,17,7\nAverage,62,19",
        "_SNAKE_DEFS = {17: 7}\n_LADDER_DEFS = {4: 14}",
        "{size: 100, difficulty: {easy: {snakes: {17: 7}}}}",
        "2\n17 7\n19 62\n2\n4 14\n9 31",
    ]));
}

#[test]
fn nothing_is_guessed() {
    insta::assert_snapshot!(messages(&[
        "1,4,14\n2,9,31",
        "4 14 9 31",
        "4 -> 14 -> 20",
        "14 <- 4",
        "Ages 3-8\n4 14",
        "Snake board 1-100\n4 14",
        "size: 5000\n1,150 2,300",
        "4,14,see 5-6",
        "Ladder 1,150 -> 2,300",
        "from;to\n1.150;2.300",
        "from,length\n4,10",
        "from,start,to\n1,4,14",
        "from,to,low,high\n4,14,5,15",
        "Class,3,12\nfrom,to\n4,14",
        "where it ends up,where it was\n14,4",
        "from,to,S/L\n4,14,S",
        "{size: 20, jumps: [[3, 0], [4, 0]]}",
        "Snakes,Ladders\n17,4\n62,9",
        "snakes = [17, 62]",
        "[-1, -1, 21, -1, 7, -1]",
        "7 8 9\n6 5 4\n1 2 3",
        "[[-1, -1, -1], [-1, 2], [-1, -1, -1, -1]]",
        "4\n-1 2 -1\n-1 -1 -1\n-1 -1 7",
        "2\n1\n4 14\n1\n17 7\n1\n5 15\n1\n18 8",
    ]));
}

#[test]
fn files_with_no_game() {
    insta::assert_snapshot!(messages(&[
        "",
        "\u{feff} \r\n",
        "# nothing yet",
        "from,to\n",
        "[]",
        "Dear diary",
        "PK\x03\x04",
        "4,14\0",
    ]));
}

#[test]
fn a_fault_is_data() {
    let error = Reader::new().read("from,to\n4,14\n100,3").unwrap_err();
    let fault = &error.faults()[0];
    assert_eq!(
        (fault.line(), fault.excerpt(), fault.cells()),
        (Some(3), Some("100,3"), &[100, 3][..])
    );
    let json = serde_json::json!({ "message": fault.message(), "help": null, "line": 3, "cells": [100, 3] });
    assert_eq!(serde_json::to_value(fault).unwrap(), json);
}
