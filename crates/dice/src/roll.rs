use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::DiceError;

/// One throw of all the dice. Serialised as its faces, and written as `4` or `2+2`.
///
/// ```
/// # use ladders_dice::Roll;
/// let roll: Roll = "3+3".parse()?;
/// assert_eq!((roll.faces(), roll.total(), roll.is_doubles()), (&[3, 3][..], 6, true));
/// # Ok::<(), ladders_dice::DiceError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll {
    faces: [u8; Self::MAX_DICE],
    count: u8,
    total: u16,
}

impl Roll {
    /// The most dice in one roll.
    pub const MAX_DICE: usize = 8;

    /// No dice yet: only for building a roll with `and`.
    pub(crate) const EMPTY: Self = Self { faces: [0; Self::MAX_DICE], count: 0, total: 0 };

    /// A roll with these faces.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 8 faces, none of them 0.
    #[inline]
    pub fn new(faces: &[u8]) -> Result<Self, DiceError> {
        let roll = Self::with_blanks(faces)?;
        if faces.contains(&0) { Err(DiceError::Face { face: 0 }) } else { Ok(roll) }
    }

    /// A roll of 1 to 8 faces that may be 0, for dice [with such faces](crate::DiceSpec::with_faces).
    ///
    /// # Errors
    ///
    /// If there are no faces, or too many.
    #[inline]
    pub fn with_blanks(faces: &[u8]) -> Result<Self, DiceError> {
        check_count(faces.len())?;
        Ok(faces.iter().fold(Self::EMPTY, |roll, &face| roll.and(face)))
    }

    /// This roll and one more die. The caller has checked the count.
    #[inline]
    pub(crate) fn and(self, face: u8) -> Self {
        // A shift keeps the faces in a register; an indexed store would stall the next read.
        let faces = u64::from_le_bytes(self.faces) | u64::from(face) << (8 * self.count);
        Self {
            faces: faces.to_le_bytes(),
            count: self.count + 1,
            total: self.total + u16::from(face),
        }
    }

    /// The faces, in the order thrown.
    #[inline]
    pub fn faces(&self) -> &[u8] {
        &self.faces[..usize::from(self.count)]
    }

    /// The sum of the faces.
    #[inline]
    pub fn total(&self) -> u32 {
        u32::from(self.total)
    }

    /// Whether there are two or more dice, all equal.
    #[inline]
    pub fn is_doubles(&self) -> bool {
        // Compared as one word, so that the roll can stay in a register.
        let all_alike = u64::from_le_bytes([self.faces[0]; Self::MAX_DICE]);
        self.count > 1 && u64::from_le_bytes(self.faces) == all_alike >> (64 - 8 * self.count)
    }
}

#[inline]
pub(crate) fn check_count(count: usize) -> Result<(), DiceError> {
    match count {
        1..=Roll::MAX_DICE => Ok(()),
        _ => Err(DiceError::Count { count }),
    }
}

#[inline]
pub(crate) fn checked_face(face: i64) -> Result<u8, DiceError> {
    u8::try_from(face).map_err(|_| DiceError::Face { face })
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<String> = self.faces().iter().map(u8::to_string).collect();
        f.pad(&faces.join("+"))
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Roll({self})")
    }
}

impl FromStr for Roll {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        Self::new(&faces_in(text)?)
    }
}

fn faces_in(text: &str) -> Result<Vec<u8>, DiceError> {
    let not_a_roll = |_| DiceError::NotARoll { text: text.trim().to_owned() };
    let faces = text.split('+').map(|face| face.trim().parse().map_err(not_a_roll));
    faces.map(|face| checked_face(face?)).collect()
}

/// Reads rolls that may have faces of 0, which a [`Roll`] by itself refuses.
pub mod with_blanks {
    use serde::{Deserialize, Deserializer, de};

    use crate::{DiceError, Roll};

    /// From text such as `0+4`.
    ///
    /// # Errors
    ///
    /// If it is no roll.
    pub fn parse(text: &str) -> Result<Roll, DiceError> {
        Roll::with_blanks(&super::faces_in(text)?)
    }

    /// For `#[serde(deserialize_with)]`.
    ///
    /// # Errors
    ///
    /// If it is no roll.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Roll, D::Error> {
        Roll::with_blanks(&Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.faces())
    }
}

impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// The ways to write a [`Roll`]: one face (`4`), several (`[2, 2]`) or text (`"2+2"`).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a roll",
    note = "write one face as `4`, and several as `[2, 2]` or `\"2+2\"`"
)]
pub trait IntoRoll {
    /// The roll.
    ///
    /// # Errors
    ///
    /// If no dice could show it, or it is text that is no roll.
    fn into_roll(self) -> Result<Roll, DiceError>;
}

impl IntoRoll for Roll {
    #[inline]
    fn into_roll(self) -> Result<Roll, DiceError> {
        Ok(self)
    }
}

// `i32` is the type of a bare literal, `u8` of a face and `u32` of a total.
macro_rules! one_face {
    ($($integer:ty),*) => {$(
        impl IntoRoll for $integer {
            #[inline]
            fn into_roll(self) -> Result<Roll, DiceError> {
                Roll::new(&[checked_face(self.into())?])
            }
        }
    )*};
}
one_face!(u8, u32, i32);

impl<const N: usize> IntoRoll for [u8; N] {
    fn into_roll(self) -> Result<Roll, DiceError> {
        Roll::new(&self)
    }
}

impl IntoRoll for &[u8] {
    fn into_roll(self) -> Result<Roll, DiceError> {
        Roll::new(self)
    }
}

impl IntoRoll for Vec<u8> {
    fn into_roll(self) -> Result<Roll, DiceError> {
        Roll::new(&self)
    }
}

impl IntoRoll for &str {
    fn into_roll(self) -> Result<Roll, DiceError> {
        self.parse()
    }
}
