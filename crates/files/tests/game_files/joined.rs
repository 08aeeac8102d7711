//! One game from several files.

use ladders_files::{FileError, Reader, Reading};

use crate::{codes, jumps, read};

fn joined(reader: Reader, texts: &[&str]) -> Result<Reading, FileError> {
    reader.read_joined(["a", "b", "c"].into_iter().zip(texts))
}

#[test]
fn jumps_add_up_and_each_setting_comes_from_the_file_that_has_it() {
    let files = ["head,tail\n127,5", "size: 144\n3 -> 22", "size = 144\n[dice]\ncount = 2"];
    let whole = read("size = 144\njumps = [[3, 22], [127, 5]]\ndice = '2d6'");
    assert_eq!(joined(Reader::new(), &files).unwrap(), whole);
    assert_eq!(codes(&joined(Reader::new(), &["3,22", "27,5"]).unwrap()), ["size_assumed"]);
}

#[test]
fn settings_that_disagree_are_refused_unless_overridden() {
    let files = ["size: 30\n3 -> 22", "size: 40\n27 -> 5"];
    let error = joined(Reader::new(), &files).unwrap_err();
    assert_eq!(error.faults()[0].message(), "b: size is 40, but 30 in an earlier file");
    let game = joined(Reader::new().with_override("size", "50").unwrap(), &files).unwrap();
    assert_eq!(game.game().variant().board().size(), 50);
}

#[test]
fn a_slip_names_its_file_and_a_clash_its_jumps() {
    let message = |files| joined(Reader::new(), files).unwrap_err().to_string();
    assert_eq!(message(&["3,22", "9,31\n27,x5"]), "line 2: b: \"x5\" is not a cell number");
    assert_eq!(message(&["3,22", "3,9"]), "two jumps start on cell 3: 3 -> 22 and 3 -> 9");
}

#[test]
fn named_keys_need_be_in_one_file_only() {
    let reader = Reader::new().with_jump_from("alku").with_jump_to("loppu");
    let game = joined(reader.clone(), &["loppu,alku\n22,3", "snakes = { 27 = 5 }"]).unwrap();
    assert_eq!(jumps(game.game()), [(3, 22), (27, 5)]);
    assert!(
        joined(reader, &["3,22", "27,5"]).unwrap_err().to_string().contains("no row or object")
    );
}

#[test]
fn nothing_of_format_2_is_lost() {
    let top = "description = 'Mine'\ninstructions = ['Go on.']\nlabels = { 19 = 'Inn' }\n\
        counters = { coins = { max = 2 } }\n";
    let rule = |name| {
        format!(
            "[[house_rules]]\nname = '{name}'\non = 'rest'\nthen = {{ add = {{ coins = 1 }} }}\n"
        )
    };
    let (inn, well) = (rule("inn"), rule("well"));
    let second = format!("counters = {{ coins = {{ max = 2 }} }}\n{well}");
    let files = ["size: 30\novershoot: bounce\n3 -> 22", &format!("{top}{inn}"), &second];
    let whole =
        format!("size = 30\njumps = [[3, 22]]\nrules.overshoot = 'bounce'\n{top}{inn}{well}");
    assert_eq!(joined(Reader::new(), &files).unwrap(), read(&whole));
}
