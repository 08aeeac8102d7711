use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use ladders_board::Board;
use ladders_dice::{RandomDice, ScriptedDice};
use ladders_engine::Game;
use ladders_files::{Record, RecordError, RecordFile};
use ladders_rules::RuleSet;
use tempfile::TempDir;

use crate::{FORMAT_1, first_lines, replay};

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    (folder, path)
}

fn classic() -> Game {
    Game::new(Board::classic(), ["alice", "bob"]).unwrap()
}

fn create(path: &Path) -> Result<RecordFile, RecordError> {
    RecordFile::create(path, &Record::of(&classic())?)
}

fn resume(path: &Path, seed: u64) -> (RecordFile, Game<RuleSet, RandomDice>) {
    let (file, record) = RecordFile::open(path).unwrap();
    (file, record.replay().unwrap().with_dice(record.seeded_dice(seed)))
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn each_save_only_appends_and_leaves_a_record_of_the_game() {
    let (_folder, path) = scratch();
    let (mut file, mut game) = (create(&path).unwrap(), classic());
    // 0 is an undo.
    for steps in [&[4, 2, 5][..], &[], &[0], &[0, 0, 6], &[1, 0], &[0, 6, 3]] {
        for &step in steps {
            if step == 0 { game.undo() } else { game.roll(step) }.unwrap();
        }
        let before = text(&path);
        file.save(&game).unwrap();
        assert!(text(&path).starts_with(&before));
        assert_eq!(replay(text(&path)).unwrap().history(), game.history());
    }
    let text = text(&path);
    let undos = Vec::from_iter(text.lines().filter(|line| line.contains("undo")));
    assert_eq!(undos, [r#"{"undo":3}"#, r#"{"undo":2}"#, r#"{"undo":1}"#]);
}

#[test]
fn resuming_mends_a_torn_or_unfinished_last_line() {
    let (_folder, path) = scratch();
    let whole = first_lines(3);
    let long_tear = format!("{{\"player\":\"{}", "x".repeat(900));
    for left in [whole.trim_end().to_owned(), format!("{whole}{{\"num"), whole + &long_tear] {
        fs::write(&path, &left).unwrap();
        let (mut file, mut game) = resume(&path, 0);
        file.save(&game).unwrap();
        assert_eq!(text(&path), left, "nothing is changed before there is something to save");
        game.roll(1).unwrap();
        file.save(&game).unwrap();
        assert_eq!(text(&path), first_lines(4));
    }
}

#[test]
fn a_seeded_game_goes_on_as_if_it_had_never_stopped_even_after_undos() {
    let mut unbroken = classic().with_seed(7);
    unbroken.play_to_end(10_000).unwrap();

    let (_folder, path) = scratch();
    drop(create(&path).unwrap());
    for (rolls, undos) in [(5, 0), (4, 3), (1, 0), (0, 2)] {
        let (mut file, mut game) = resume(&path, 7);
        (0..rolls).for_each(|_| drop(game.play_next().unwrap()));
        file.save(&game).unwrap();
        (0..undos).for_each(|_| drop(game.undo().unwrap()));
        file.save(&game).unwrap();
    }
    let (_, mut game) = resume(&path, 7);
    game.play_to_end(10_000).unwrap();
    assert_eq!(game.history(), unbroken.history());
}

#[test]
fn an_undone_roll_is_dealt_again_whatever_the_seed() {
    let (_folder, path) = scratch();
    fs::write(&path, first_lines(6)).unwrap();
    for seed in 0..10 {
        assert_eq!(resume(&path, seed).1.play_next().unwrap().roll().faces(), [3]);
    }
}

#[test]
fn a_record_has_one_writer_at_a_time() {
    let (_folder, path) = scratch();
    let first = create(&path).unwrap();
    let other = Record::read(FORMAT_1.as_bytes()).unwrap();
    assert!(matches!(RecordFile::open(&path), Err(RecordError::InUse)));
    assert!(matches!(RecordFile::replace(&path, &other), Err(RecordError::InUse)));
    drop(first);
    assert_eq!(resume(&path, 0).1.history(), []);
}

#[test]
fn only_replace_overwrites() {
    let (_folder, path) = scratch();
    fs::write(&path, FORMAT_1).unwrap();
    let error = create(&path).unwrap_err();
    assert!(matches!(error, RecordError::Io(error) if error.kind() == ErrorKind::AlreadyExists));
    assert_eq!(text(&path), FORMAT_1);

    let record = Record::of(&classic()).unwrap();
    drop(RecordFile::replace(&path, &record).unwrap());
    assert_eq!(text(&path), record.to_string());
}

#[test]
fn a_record_is_replaced_whole_or_not_at_all() {
    let (folder, path) = scratch();
    fs::write(&path, FORMAT_1).unwrap();
    let mut game = classic();
    let record = Record::of(&game).unwrap();

    let in_the_way = path.with_added_extension(format!("{}.new", std::process::id()));
    fs::create_dir(&in_the_way).unwrap();
    assert!(RecordFile::replace(&path, &record).is_err());
    assert_eq!(text(&path), FORMAT_1);
    fs::remove_dir(&in_the_way).unwrap();

    let mut file = RecordFile::replace(&path, &record).unwrap();
    game.roll(4).unwrap();
    file.save(&game).unwrap();
    assert_eq!(text(&path), Record::of(&game).unwrap().to_string());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn only_a_regular_file_is_opened() {
    let (folder, _) = scratch();
    let record = Record::of(&classic()).unwrap();
    let opened = RecordFile::open(folder.path()).unwrap_err();
    for error in [opened, RecordFile::replace(folder.path(), &record).unwrap_err()] {
        assert_eq!(error.to_string(), "it is not a regular file");
    }
}

#[test]
fn what_would_not_replay_is_not_saved() {
    let (_folder, path) = scratch();
    let mut file = create(&path).unwrap();
    let before = text(&path);

    let other_players = Game::new(Board::classic(), ["bob", "alice"]).unwrap();
    assert!(matches!(file.save(&other_players), Err(RecordError::OtherGame)));
    let other_board = Game::new(Board::builder(100).build().unwrap(), ["alice", "bob"]).unwrap();
    assert!(matches!(file.save(&other_board), Err(RecordError::OtherGame)));

    let mut scripted = classic().with_dice(ScriptedDice::new([3, 9]).unwrap());
    assert!(scripted.play_to_end(2).is_err());
    assert!(matches!(file.save(&scripted), Err(RecordError::ImpossibleRoll { number: 2, .. })));
    assert_eq!(text(&path), before);
}
