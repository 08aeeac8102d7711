//! A letter and a colour for each player.

use std::collections::HashSet;

use unicode_width::UnicodeWidthChar;

use super::text::{Ink, printable};

/// Black on a light colour, which reads on dark and light screens. Red and green are the jumps'.
const INKS: [Ink; 6] = ["30;103", "30;106", "30;105", "97;44", "30;47", "97;45"];

#[derive(Clone, Debug)]
pub(super) struct Pawn {
    pub(super) name: String,
    pub(super) cell: u32,
    /// One column wide.
    pub(super) letter: char,
    pub(super) ink: Ink,
}

impl Pawn {
    /// The letters are the players' initials if those tell them apart, or else A, B, C...
    pub(super) fn all<'a>(pawns: impl IntoIterator<Item = (&'a str, u32)>) -> Vec<Self> {
        let pawns = Vec::from_iter(pawns);
        let initials: Vec<char> = pawns.iter().filter_map(|&(name, _)| initial(name)).collect();
        let letters = match HashSet::<&char>::from_iter(&initials).len() == pawns.len() {
            true => initials,
            false => ('A'..='Z').chain('a'..='z').collect(),
        };
        let pawn = |(seat, (name, cell))| Self {
            name: printable(name),
            cell,
            letter: *letters.get::<usize>(seat).unwrap_or(&'@'),
            ink: INKS[seat % INKS.len()],
        };
        pawns.into_iter().enumerate().map(pawn).collect()
    }
}

fn initial(name: &str) -> Option<char> {
    let capital = name.chars().next()?.to_uppercase().next()?;
    (capital.is_uppercase() && capital.width() == Some(1)).then_some(capital)
}
