//! Dice against their specs.

use ladders_dice::*;
use ladders_testkit::{DiceMismatch, check_dice};

/// Deals the faces 1 to 6, each `copies` times, and shuffles only when all are gone.
struct Deck {
    copies: usize,
    left: Vec<u8>,
    shuffler: StandardDice,
}

impl Dice for Deck {
    fn roll(&mut self) -> Result<Roll, DiceError> {
        if self.left.is_empty() {
            self.left = [1, 2, 3, 4, 5, 6].repeat(self.copies);
        }
        let pick = self.shuffler.roll_other(&DiceSpec::standard(1, self.left.len() as u32)?)?;
        Roll::new(&[self.left.swap_remove(pick.total() as usize - 1)])
    }

    fn spec(&self) -> Option<DiceSpec> {
        Some(DiceSpec::default())
    }
}

/// Any dice that claim to be one fair die.
struct Claims<D>(D);

impl<D: Dice> Dice for Claims<D> {
    fn roll(&mut self) -> Result<Roll, DiceError> {
        self.0.roll()
    }

    fn spec(&self) -> Option<DiceSpec> {
        Some(DiceSpec::default())
    }
}

#[test]
fn honest_dice_pass() {
    let weighted = DiceSpec::weighted(1, &[1.0, 1e-9, 5.0]).unwrap();
    let blanks = DiceSpec::with_faces(2, &[0, 0, 4]).unwrap();
    for spec in
        [DiceSpec::standard(2, 6).unwrap(), DiceSpec::standard(1, 1).unwrap(), weighted, blanks]
    {
        assert_eq!(check_dice(RandomDice::seeded(spec, 7)), Ok(()));
    }
}

#[test]
fn a_deck_a_bias_and_a_foreign_face_do_not() {
    for copies in [1, 40] {
        let deck =
            Deck { copies, left: Vec::new(), shuffler: StandardDice::seeded(1, 6, 7).unwrap() };
        assert_eq!(check_dice(deck), Err(DiceMismatch::Dependent));
    }
    let loaded =
        RandomDice::seeded(DiceSpec::weighted(1, &[1.0, 1.0, 1.0, 1.0, 1.1, 1.0]).unwrap(), 7);
    assert_eq!(
        check_dice(Claims(loaded)),
        Err(DiceMismatch::Frequency { roll: "5".parse().unwrap() })
    );
    let seven = ScriptedDice::new([7]).unwrap();
    assert_eq!(
        check_dice(Claims(seven.clone())),
        Err(DiceMismatch::CannotShow { roll: "7".parse().unwrap() })
    );
    assert_eq!(check_dice(seven), Err(DiceMismatch::NoSpec));
}
