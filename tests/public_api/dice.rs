use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use ladders::rand_core::Rng;
use ladders::{
    CrookedDice, Dice, DiceError, DiceSpec, IntoRoll, RandomDice, Roll, ScriptedDice, SeededRng,
    StandardDice,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Outcome, json};

implement! {
    [Copy + Ord + Hash + Display + FromStr<Err = DiceError> + Serialize + DeserializeOwned] Roll;
    [Clone + Eq + Default + Display + Serialize + DeserializeOwned] DiceSpec;
    [Clone + Dice] StandardDice, CrookedDice, RandomDice, Box<RandomDice<SeededRng>>;
    [Clone + Eq + Dice + Display + FromStr<Err = DiceError> + FromIterator<Roll>] ScriptedDice;
    [Clone + Eq + Rng] SeededRng;
    [Clone + Eq + Error] DiceError;
}

#[test]
fn a_roll() -> Outcome {
    let roll = Roll::new(&[2, 2])?;
    assert_eq!((roll.faces(), roll.total(), roll.is_doubles()), (&[2u8, 2][..], 4u32, true));
    assert_eq!((json(roll), Roll::MAX_DICE), ("[2,2]".to_owned(), 8usize));

    let pairs = [[2, 2].into_roll(), [2, 2][..].into_roll(), vec![2, 2].into_roll()];
    assert_eq!(pairs, ["2+2".into_roll(), roll.into_roll(), "2+2".parse()]);
    assert_eq!([4u8.into_roll()?, 4u32.into_roll()?, 4i32.into_roll()?], [Roll::new(&[4])?; 3]);
    Ok(())
}

#[test]
fn a_description() -> Outcome {
    let (fair, crooked) = (DiceSpec::standard(2u32, 6u32)?, DiceSpec::crooked(1u32, 6u32)?);
    assert_eq!((fair.count(), fair.sides(), DiceSpec::MAX_SIDES), (2u32, 6u32, 255u32));
    assert_eq!((crooked.is_crooked(), crooked.can_show("3".parse()?)), (true, false));
    assert_eq!(DiceSpec::weighted(1u32, &[1.0, 3.0])?.weights(), Some(&[1.0f64, 3.0][..]));
    assert_eq!(json(&fair), r#"{"count":2,"sides":6,"crooked":false}"#);

    let outcomes: Vec<(Roll, f64)> =
        DiceSpec::from_outcomes([("1", 1.0), ("2+2", 3.0)])?.outcomes()?;
    assert_eq!(outcomes, [("1".parse()?, 0.25), ("2+2".parse()?, 0.75)]);
    Ok(())
}

#[test]
fn built_in_dice() -> Outcome {
    let rng = || SeededRng::new(7u64);
    let first = StandardDice::seeded(2, 6, 7u64)?.roll()?;
    assert_eq!(StandardDice::with_rng(2, 6, rng())?.roll()?, first);
    assert_eq!(RandomDice::seeded(DiceSpec::standard(2, 6)?, 7u64).roll()?, first);
    assert_eq!(RandomDice::with_rng(DiceSpec::standard(2, 6)?, rng()).roll()?, first);

    let mut crooked = CrookedDice::seeded(2, 6, 7u64)?;
    assert_eq!(CrookedDice::with_rng(2, 6, rng())?.roll()?, crooked.roll()?);
    assert_eq!(crooked.spec(), Some(DiceSpec::crooked(2, 6)?));

    let mut script = ScriptedDice::new([3, 5])?;
    assert_eq!((script.roll()?.total(), script.remaining()), (3, &[Roll::new(&[5])?][..]));
    Ok(())
}

#[test]
fn dice_and_rolls_of_ones_own() -> Outcome {
    struct Six;

    impl IntoRoll for Six {
        fn into_roll(self) -> Result<Roll, DiceError> {
            Roll::new(&[6])
        }
    }

    impl Dice for Six {
        fn roll(&mut self) -> Result<Roll, DiceError> {
            Six.into_roll()
        }
    }

    let mut dice: Box<dyn Dice> = Box::new(Six);
    assert_eq!((dice.roll()?.total(), dice.spec()), (6, None));
    Ok(())
}

#[test]
fn their_errors() {
    let text = || "this".to_owned();
    assert_messages! {
        DiceError::Count { count: 9usize } => "9",
        DiceError::Sides { sides: 256usize } => "256",
        DiceError::Face { face: -1i64 } => "-1",
        DiceError::NotARoll { text: text() } => "this",
        DiceError::NoEvenFace => "even",
        DiceError::Weight { place: 2usize, weight: text() } => "this",
        DiceError::NoWeight => "weight",
        DiceError::Conflict { key: text(), other: text() } => "this",
        DiceError::TooManyOutcomes { limit: 99usize } => "99",
        DiceError::ScriptRanOut { rolls: 99usize } => "99",
        DiceError::Source { message: text() } => "this",
    }
}
