//! What release 0.2.0 added to `ladders::files`.

use ladders::files::{GameFile, Preset, Record};
use ladders::prelude::*;

use crate::{Outcome, small};

#[test]
fn labels_and_instructions() -> Outcome {
    let file = GameFile::new(small()).with_label(3, "Up")?.with_instructions(["Roll."])?;
    assert_eq!(Vec::from_iter(file.labels()), [(3, "Up")]);
    assert_eq!(file.instructions(), Some(&["Roll.".to_owned()][..]));
    assert!(file.with_label(21, "Off the board").is_err());
    Ok(())
}

#[test]
fn presets_with_house_rules() -> Outcome {
    for name in ["goose", "shields", "quiz", "mischief"] {
        assert!(!Preset::named(name)?.game().variant().rules().written_rules().is_empty());
    }
    Ok(())
}

#[test]
fn a_record_follows_its_game() -> Outcome {
    let mut game = Game::new(small(), ["alice"])?;
    let mut record = Record::of(&game)?;
    game.roll(3)?;
    record.update(&game)?;
    assert_eq!(record.replay()?.position("alice"), Some(11));
    Ok(())
}
