//! A number for each place of a pawn and each place of its rival.

use std::ops::Range;

use crate::vectors::Aligned;

/// So many places of the rival are worked on at once. Their numbers fit in a few registers.
pub(super) const WIDTH: usize = 16;

/// A number for each of [`WIDTH`] places of the rival.
pub(super) type Line = Aligned<f64, WIDTH>;

/// The rival's places are cut into *strips* of [`WIDTH`]. A strip has a line for each of the pawn's
/// own places, then one for the goal, and then room to work out the tree of one roll.
#[derive(Clone)]
pub(super) struct Grid {
    strips: Vec<Vec<Line>>,
}

impl Grid {
    pub(super) fn new(places: usize, tree_rows: usize, at_goal: f64) -> Self {
        let mut strip = vec![Line::of(0.0); Self::goal_line(places) + 1 + tree_rows];
        strip[Self::goal_line(places)] = Line::of(at_goal);
        Self { strips: vec![strip; places.div_ceil(WIDTH)] }
    }

    /// It comes after whole strips, so that writing [across](Self::across) never reaches it.
    pub(super) fn goal_line(places: usize) -> usize {
        places.next_multiple_of(WIDTH)
    }

    /// The strips that hold these places of the rival.
    pub(super) fn strips_of(rivals: &Range<usize>) -> Range<usize> {
        rivals.start / WIDTH..rivals.end.div_ceil(WIDTH)
    }

    #[inline(always)]
    pub(super) fn strip(&mut self, strip: usize) -> &mut [Line] {
        &mut self.strips[strip]
    }

    pub(super) fn at(&mut self, place: usize, rival: usize) -> &mut f64 {
        &mut self.strips[rival / WIDTH][place][rival % WIDTH]
    }

    pub(super) fn get(&self, place: usize, rival: usize) -> f64 {
        self.strips[rival / WIDTH][place][rival % WIDTH]
    }

    /// Where the line of `place` in `strip` goes when the pawn and its rival change roles.
    #[inline(always)]
    pub(super) fn across(&mut self, place: usize, strip: usize) -> impl Iterator<Item = &mut f64> {
        let lines = &mut self.strips[place / WIDTH][strip * WIDTH..][..WIDTH];
        lines.iter_mut().map(move |line| &mut line[place % WIDTH])
    }
}
