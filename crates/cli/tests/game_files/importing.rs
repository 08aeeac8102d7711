//! The flags that say where the jumps are, joined files, and short refusals.

use std::fs;

use crate::{folder, run, text};

#[test]
fn tiles_are_read_with_the_advised_flags_and_joined_to_a_sheet() {
    let folder = folder();
    let tiles = r#"{"size": 40, "tiles": [{"id": 7}, {"id": 8, "fx": 9}, {"id": 19, "fx": -9}]}"#;
    fs::write(folder.path().join("tiles.json"), tiles).unwrap();
    let refusal = run(&folder, "check tiles.json").stderr;
    assert!(text(&refusal).ends_with("add --jump-from id --jump-by fx\n"), "{}", text(&refusal));

    let joined = run(&folder, "convert tiles.json sheet.csv --jump-from id --jump-by fx --to csv");
    let rows = "from,to,type\n3,22,ladder\n8,17,ladder\n19,10,snake\n27,5,snake\n";
    assert_eq!(text(&joined.stdout), rows);
    for half in ["--jump-from id", "--jump-to fx"] {
        assert_eq!(run(&folder, &format!("check tiles.json {half}")).status.code(), Some(2));
    }
}

#[test]
fn slips_are_each_listed_but_a_file_of_faults_is_not() {
    let folder = folder();
    let lines_of = |board: String| {
        fs::write(folder.path().join("board.txt"), board).unwrap();
        text(&run(&folder, "check board.txt").stderr).lines().count()
    };
    assert_eq!(lines_of("1 4 14\n".repeat(60)), 10);
    assert_eq!(lines_of("3 22\n".to_owned() + &"1 4 14\n".repeat(6)), 18);
}

#[test]
fn csv_says_what_it_leaves_out() {
    let folder = folder();
    fs::write(folder.path().join("inn.toml"), "size = 100\nlabels = { 19 = 'Inn' }").unwrap();
    assert!(text(&run(&folder, "convert inn.toml --to csv").stderr).contains("labels"));
    assert!(text(&run(&folder, "convert goose --to csv").stderr).contains("rules are left out"));
}
