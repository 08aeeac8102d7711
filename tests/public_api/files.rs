use std::error::Error;
use std::fmt::Display;

use ladders::files::*;
use ladders::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Outcome, json, small};

implement! {
    [Clone + Eq + Serialize + DeserializeOwned + Into<Variant>] GameFile;
    [Copy] Preset;
    [Clone + Default] Reader;
    [Clone + Eq] Reading;
    [Clone + Eq + Display + Serialize] FileFault, FileWarning;
    [Clone + Eq + Error + From<FileFault>] FileError;
    [Clone + Display] Record;
    [Sized] RecordFile;
    [Error + From<std::io::Error>] RecordError;
}

#[test]
fn a_game_file() -> Outcome {
    let file = GameFile::new(Board::classic()).with_variant(small());
    let file = file.with_name("Small")?.with_columns(5u32)?;
    assert_eq!(
        (file.name(), file.columns(), file.variant()),
        (Some("Small"), Some(5u32), &small())
    );
    assert_eq!(file.to_csv(), "from,to,type\n3,11,ladder\n18,8,snake\n");
    for text in [file.to_toml(), file.to_json(), json(&file)] {
        assert_eq!(Reader::new().read(text)?.into_game(), file);
    }
    assert!(GameFile::SCHEMA.contains("$schema"));
    Ok(())
}

#[test]
fn presets() -> Outcome {
    let names = ["classic", "classic-48", "quick", "sixes", "doubles", "cutthroat", "party"];
    for name in names {
        let preset: Preset = Preset::named(name)?;
        assert!(Preset::all().iter().any(|listed| listed.name() == name));
        assert!(!preset.description().is_empty());
        assert_eq!(Reader::new().read_preset(name)?.game(), &preset.game());
    }
    Ok(())
}

#[test]
fn a_reader() -> Outcome {
    let reading: Reading = Reader::new().with_override("dice", "2d6")?.read(b"4,14")?;
    let warning: &FileWarning = &reading.warnings()[0];
    assert_eq!((warning.code(), reading.game().variant().dice().count()), ("size_assumed", 2));
    assert!(Reader::new().with_max_size(50u32).read("size = 51").is_err());
    assert_eq!((Reader::MAX_BYTES, FileError::MAX_FAULTS), (64usize << 20, 50usize));

    let error: FileError = Reader::new().read("size = 8\njumps = [[27, 5]]").unwrap_err();
    let fault: &FileFault = &error.faults()[0];
    assert_eq!(
        (fault.line(), fault.excerpt(), error.omitted()),
        (Some(1usize), Some("size = 8"), 0usize)
    );
    assert_eq!(fault.cells(), [27u32, 5]);
    assert!(fault.message().contains("27") && fault.help().is_some_and(|help| help.contains("64")));
    Ok(())
}

#[test]
fn a_record() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("game.jsonl");
    let mut game = Game::new(small(), ["a", "b"])?.with_seed(7);
    let record = Record::of(&game)?.with_looks_of(&GameFile::new(small()).with_name("Small")?);
    drop(RecordFile::create(&path, &record)?);
    let mut file = RecordFile::replace(&path, &record)?;
    game.play_next()?;
    file.save(&game)?;
    drop(file);

    let (_, record): (RecordFile, Record) = RecordFile::open(&path)?;
    let record = Record::read(record.to_string().as_bytes())?;
    assert_eq!((record.game_file().name(), record.torn_line()), (Some("Small"), None::<usize>));
    assert_eq!(record.replay_with(RuleSet::new())?.history(), game.history());
    let dice: RandomDice = record.seeded_dice(7u64);
    assert_eq!(record.replay()?.with_dice(dice).play_next()?, game.play_next()?);
    Ok(())
}

#[test]
fn its_errors() -> Outcome {
    let text = || "this".to_owned();
    let cause = ReplayError::Refused { number: 1, cause: GameError::GameOver };
    let (roll, dice) = ("7".parse()?, DiceSpec::default());
    assert_eq!(RecordError::Malformed { line: 9usize, message: text() }.line(), Some(9usize));
    assert_messages! {
        RecordError::Io(std::io::Error::other(text())) => "this",
        RecordError::InUse => "in use",
        RecordError::NotARecord { reason: text() } => "this",
        RecordError::NewerFormat { format: 99u64 } => "99",
        RecordError::Differs { line: 99usize, cause } => "99",
        RecordError::BadUndo { line: 99usize, number: 1u64, standing: 0usize } => "99",
        RecordError::OtherRules { recorded: text(), given: text() } => "this",
        RecordError::OtherGame => "another",
        RecordError::ImpossibleRoll { number: 99u64, roll, dice } => "99",
    }
    Ok(())
}
