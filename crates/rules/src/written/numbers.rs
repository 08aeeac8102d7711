//! Lists of numbers that may hold ranges, such as `[5, 9, "94-99"]`.

use std::fmt;
use std::ops::RangeInclusive;

use ladders_dice::Roll;
use serde::{Deserialize, Serialize};

/// A value that is a number in one file and a word in another.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or text in quotes")]
pub(super) enum NumberOrText {
    Number(i64),
    Text(String),
}

impl NumberOrText {
    fn range(&self) -> Result<RangeInclusive<u32>, String> {
        let text = match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        };
        let (first, last) = text.split_once(['-', '–']).unwrap_or((&text, &text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
            (Ok(first), Ok(last)) => {
                Err(format!("the range {text:?} runs backwards: write \"{last}-{first}\""))
            }
            _ => Err(format!("{text:?} is neither a number from 0 up nor a range such as \"4-9\"")),
        }
    }
}

/// A set of numbers, kept as ranges, so that a wide one costs no more than a narrow one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<NumberOrText>", into = "Vec<NumberOrText>")]
pub struct Numbers(Vec<RangeInclusive<u32>>);

impl Numbers {
    /// The ranges, in ascending order and with a gap between each two.
    pub fn ranges(&self) -> &[RangeInclusive<u32>] {
        &self.0
    }

    #[inline]
    pub(super) fn contains(&self, number: u32) -> bool {
        let index = self.0.partition_point(|range| *range.end() < number);
        self.0.get(index).is_some_and(|range| *range.start() <= number)
    }

    /// Each number by itself, but a run of four or more as its first and last.
    fn runs(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().flat_map(|range| match (*range.start(), *range.end()) {
            (first, last) if last - first >= 3 => vec![(first, last)],
            _ => range.clone().map(|number| (number, number)).collect(),
        })
    }
}

impl TryFrom<Vec<NumberOrText>> for Numbers {
    type Error = String;

    fn try_from(items: Vec<NumberOrText>) -> Result<Self, String> {
        let mut ranges = items.iter().map(NumberOrText::range).collect::<Result<Vec<_>, _>>()?;
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end().saturating_add(1);
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Ok(Self(ranges))
    }
}

impl From<Numbers> for Vec<NumberOrText> {
    fn from(numbers: Numbers) -> Self {
        let item = |(first, last)| match first == last {
            true => NumberOrText::Number(i64::from(first)),
            false => NumberOrText::Text(format!("{first}-{last}")),
        };
        numbers.runs().map(item).collect()
    }
}

/// As in "1, 3 or 7 to 12".
impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |(first, last): (u32, u32)| match first == last {
            true => first.to_string(),
            false => format!("{first} to {last}"),
        };
        match self.0.as_slice() {
            [] => f.write_str("nothing"),
            _ => f.write_str(&super::words::listed(self.runs().map(part), "or")),
        }
    }
}

/// The faces of a roll, in ascending order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<NumberOrText>")]
pub(super) struct Faces(pub(super) Vec<u8>);

impl Faces {
    #[inline]
    pub(super) fn are_those_of(&self, roll: Roll) -> bool {
        let mut faces = [0; Roll::MAX_DICE];
        let faces = &mut faces[..roll.faces().len()];
        faces.copy_from_slice(roll.faces());
        faces.sort_unstable();
        *faces == *self.0
    }
}

impl TryFrom<Vec<NumberOrText>> for Faces {
    type Error = String;

    fn try_from(items: Vec<NumberOrText>) -> Result<Self, String> {
        let ranges = items.iter().map(NumberOrText::range).collect::<Result<Vec<_>, _>>()?;
        let face = |face| u8::try_from(face).map_err(|_| format!("no die shows {face}"));
        let faces = ranges.into_iter().flatten().take(Roll::MAX_DICE + 1).map(face);
        let mut faces = faces.collect::<Result<Vec<u8>, _>>()?;
        if !(1..=Roll::MAX_DICE).contains(&faces.len()) {
            return Err(format!("faces lists one face for each of 1 to {} dice", Roll::MAX_DICE));
        }
        faces.sort_unstable();
        Ok(Self(faces))
    }
}
