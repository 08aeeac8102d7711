//! `render`, run as a user runs it.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The exit status, standard output and standard error of `ladders render ARGUMENTS`.
fn render(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
    command.arg("render").args(arguments.split(' ')).current_dir(folder).env("NO_COLOR", "1");
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, file, magic) in [
        ("quick -o a.svg", "a.svg", &b"<svg"[..]),
        ("quick --dpi 10 -o a.PNG", "a.PNG", b"\x89PNG"),
        ("quick -o a.pdf", "a.pdf", b"%PDF"),
        ("quick --dpi 10 --to png -o a.bin", "a.bin", b"\x89PNG"),
    ] {
        assert_eq!(render(folder.path(), arguments), (0, String::new(), String::new()));
        assert!(fs::read(folder.path().join(file)).unwrap().starts_with(magic), "{arguments}");
    }
}

#[test]
fn the_flags_reach_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (_, usual, _) = render(folder.path(), "quick");
    for (flags, sign) in [
        ("--paper letter", "@page { size: 215.9mm 279.4mm; margin: 0 }"),
        ("--columns 10", r#"width="297mm" height="210mm""#),
        ("--low-ink", "#222"),
        ("--name a<b", ">a&lt;b</text>"),
        ("--overshoot bounce", "count the rest backwards"),
        ("--heat-map", "Visits to each cell"),
        ("--distribution", "Chance to finish"),
        ("--distribution --paper a3", r#"width="420mm""#),
        ("--distribution --low-ink", "#222"),
    ] {
        let (_, svg, _) = render(folder.path(), &format!("quick {flags}"));
        assert!(svg.contains(sign) && !usual.contains(sign), "{flags}");
    }
}

#[test]
fn games_of_one_name_are_told_apart_in_a_plot() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("copy.toml"), "name = \"Quick\"\nsize = 20").unwrap();
    let (_, svg, _) = render(folder.path(), "quick copy.toml classic --distribution");
    for label in [">quick<", ">copy.toml<", ">Classic<"] {
        assert!(svg.contains(label), "{label}");
    }
}

#[test]
fn a_board_that_would_disappoint_is_drawn_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, reason) in [
        ("quick --size 900", "the cells print only 6.3 mm wide"),
        ("--dice 2d6", "99"),
        ("--weights 0,0,0,0,0,0,1 --size 101", "101"),
    ] {
        let (status, svg, warning) = render(folder.path(), arguments);
        assert!(status == 0 && svg.starts_with("<svg"), "{arguments}");
        assert!(warning.starts_with("warning: ") && warning.contains(reason), "{warning}");
    }
}

#[test]
fn a_game_files_labels_instructions_and_cards_are_printed() {
    let folder = tempfile::tempdir().unwrap();
    let game = "size = 9\nlabels = { 4 = \"Pond\" }\ninstructions = [\"Be kind.\"]";
    fs::write(folder.path().join("own.toml"), game).unwrap();
    let (_, svg, _) = render(folder.path(), "own.toml");
    assert!(svg.contains(">Pond<") && svg.contains(">Be kind.<") && !svg.contains("Take turns"));

    assert!(render(folder.path(), "quiz").2.contains("the quiz cards are left out"));
    assert!(!render(folder.path(), "quiz -o quiz.pdf").2.contains("left out"));
    let pdf = fs::read(folder.path().join("quiz.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 2"));
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.svg"), "old").unwrap();
    for (arguments, expected, reason) in [
        ("-o old.svg", 1, "add --force"),
        ("--size 1001 -f -o old.svg", 1, "the limit is 1000"),
        ("quick --name 蛇 -o a.png", 1, "U+86C7"),
        ("--dpi 601 -o a.png", 2, "10..=600"),
        ("-o a.gif", 2, "cannot draw a .gif file"),
        ("quick --name 蛇 -o a.pdf", 1, "U+86C7"),
        ("--dpi 100 -o a.pdf", 2, "--dpi is for a PNG"),
        ("--dpi 100 -o a.svg", 2, "--dpi is for a PNG"),
        ("classic quick -o a.svg", 2, "only --distribution"),
        ("--heat-map --distribution", 2, "cannot be used with"),
    ] {
        let (status, stdout, stderr) = render(folder.path(), arguments);
        assert_eq!((status, stdout.as_str()), (expected, ""), "{arguments}");
        assert!(stderr.contains(reason), "{stderr}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("old.svg")).unwrap(), "old");
}
