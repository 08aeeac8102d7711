//! What a board says of its house rules and labels: a colour, a caption and letters on a cell.

use std::collections::BTreeMap;

use ladders_board::Board;
use ladders_rules::internal::{Gist, Outline};

use super::grid::Grid;
use super::marks::{Mark, star};
use super::tiles::destination;
use crate::Ink;
use crate::ink::WHITE;
use crate::lettering::{Block, size_to_fit};
use crate::point::{Point, point};
use crate::svg::{Element, centred_text, circle, group, rounded_rect};

/// Stronger than the plain tiles, and apart from those of the start and the goal.
const COLOURS: [&str; 5] = ["#f5a9d0", "#ffb866", "#b9a2f2", "#b5dc6a", "#6fd3e0"];
/// Where a cell's badges stand, from its centre: clear of its number and its icon.
const BADGES: [Point; 3] = [point(33.0, -33.0), point(-34.0, -1.0), point(-34.0, 20.0)];
const BADGES_ON_THE_PAD: [Point; 3] = [point(-34.0, -21.0), point(-34.0, 0.0), point(34.0, -21.0)];

/// The house rules and the labels of a board.
pub(crate) struct Captions<'a> {
    board: &'a Board,
    pub(crate) rules: Vec<Outline>,
    /// The indexes of the rules that single out their cells. One that holds on much of the board
    /// does not.
    narrow: Vec<usize>,
    labels: BTreeMap<u32, &'a str>,
}

impl<'a> Captions<'a> {
    /// Labels that are blank, or whose cells are not drawn, are left out.
    pub(super) fn new(
        board: &'a Board,
        rules: Vec<Outline>,
        labels: &'a BTreeMap<u32, String>,
    ) -> Self {
        let is_narrow = |&index: &usize| {
            let counts = rules[index].cells.iter().map(|range| range.end() - range.start() + 1);
            counts.sum::<u32>() <= (board.size() / 3).max(3)
        };
        let narrow = (0..rules.len()).filter(is_narrow).collect();
        let labels = labels.range(board.start().min(1)..=board.size());
        let labels = labels.map(|(&cell, label)| (cell, label.trim()));
        Self {
            board,
            rules,
            narrow,
            labels: labels.filter(|(_, label)| !label.is_empty()).collect(),
        }
    }

    /// The rules that single out `cell`, each with its index.
    fn special(&self, cell: u32) -> impl Iterator<Item = (usize, &Outline)> {
        let narrow = self.narrow.iter().map(|&index| (index, &self.rules[index]));
        narrow.filter(move |(_, rule)| rule.has_cell(cell))
    }

    /// The rule that singles out `cell`, if there is just one.
    fn sole(&self, cell: u32) -> Option<&Outline> {
        let mut rules = self.special(cell).map(|(_, rule)| rule);
        rules.next().filter(|_| rules.next().is_none())
    }

    pub(super) fn colour(&self, cell: u32) -> Option<&'static str> {
        self.special(cell).next().map(|(index, _)| COLOURS[index % COLOURS.len()])
    }

    /// The icon of a rule's cell, unless it would hide a snake's head or a ladder's foot.
    pub(super) fn mark(&self, cell: u32) -> Option<Mark> {
        self.special(cell).next().filter(|_| self.board.jump_from(cell).is_none())?;
        Some(Mark::Rule(self.sole(cell).map_or(Gist::Other, |rule| rule.gist)))
    }

    /// The words at the foot of `cell`: its label, or else the name of its rule if that fits.
    /// They take the place of a signpost, and so end with where a jump leads.
    pub(super) fn caption(&self, cell: u32, mark: Option<Mark>) -> Option<Block> {
        if let Some(label) = self.labels.get(&cell) {
            return Some(self.fitted(cell, label));
        }
        let rule = self.sole(cell).filter(|_| mark.and_then(Mark::label).is_none())?;
        Some(self.fitted(cell, &rule.name)).filter(|block| !block.is_cut)
    }

    /// The labels that their cells cannot hold whole.
    pub(crate) fn long_labels(&self) -> impl Iterator<Item = (u32, &str)> {
        let labels = self.labels.iter().map(|(&cell, label)| (cell, *label));
        labels.filter(|&(cell, label)| self.fitted(cell, label).is_cut)
    }

    fn fitted(&self, cell: u32, words: &str) -> Block {
        let sign = self.board.jump_from(cell).map(|jump| format!(" {}", destination(jump)));
        Block::cut(words, &sign.unwrap_or_default(), point(88.0, 27.0), 16.0, 9.0)
    }

    /// A letter for each rule of `cell`. With no key to the letters, a star if it has no `icon`.
    pub(super) fn badges(
        &self,
        grid: Grid,
        cell: u32,
        has_key: bool,
        icon: Option<Mark>,
        ink: Ink,
    ) -> Vec<Element> {
        let rules = self.rules.iter().enumerate().filter(|(_, rule)| rule.has_cell(cell));
        let mut letters: Vec<String> = rules.map(|(index, _)| key_letter(index)).collect();
        let places = if cell == 0 { BADGES_ON_THE_PAD } else { BADGES };
        if !has_key {
            let is_due = !letters.is_empty() && !matches!(icon, Some(Mark::Rule(_)));
            let starred = || badge("", ink).child(star(point(0.0, 0.0), 8.0).fill(ink.dark()));
            return Vec::from_iter(
                is_due.then(|| starred().moved(grid.centre(cell) + places[0], 1.0)),
            );
        }
        if letters.len() > places.len() {
            letters[places.len() - 1] = "+".to_owned();
        }
        let placed = letters.iter().zip(places);
        placed.map(|(letter, at)| badge(letter, ink).moved(grid.centre(cell) + at, 1.0)).collect()
    }
}

/// `caption` on a plate at the foot of `cell`.
pub(super) fn plate(grid: Grid, cell: u32, caption: &Block, ink: Ink) -> [Element; 2] {
    let size = point(92.0, (caption.height() + 2.0).max(18.0));
    let centre = grid.centre(cell) + point(0.0, (grid.extent(cell).y - size.y) / 2.0 - 4.0);
    [
        rounded_rect(centre, size, 9.0)
            .fill(ink.area(ink.dark()))
            .stroke(ink.either("none", "#bbb"), 1.0),
        caption.draw(centre).fill(ink.either(WHITE, ink.dark())),
    ]
}

/// A, B, ..., Z, AA, AB, ... for the written rule with this index.
pub(crate) fn key_letter(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(key_letter).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

/// `letter` in a ring around the origin.
pub(crate) fn badge(letter: &str, ink: Ink) -> Element {
    let origin = point(0.0, 0.0);
    let words = centred_text(origin, size_to_fit(letter, 18.0, 14.0), letter);
    group()
        .child(circle(origin, 10.5).fill(WHITE).stroke(ink.dark(), 1.8))
        .children((!letter.is_empty()).then(|| words.set("font-weight", "bold").fill(ink.dark())))
}
