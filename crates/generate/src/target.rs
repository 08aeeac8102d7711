//! What a board is asked to be, and how far from it a board is.

use ladders_analysis::Strategy;

use crate::{Figures, GenerateError};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    pub(crate) share: f64,
    pub(crate) rounds: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) turns: Option<f64>,
    pub(crate) tolerance: f64,
    pub(crate) max_sd: Option<f64>,
    /// Of the games that the next two are about.
    pub(crate) players: usize,
    pub(crate) deadline: Option<Deadline>,
    pub(crate) max_edge: Option<f64>,
    /// How players choose, in all of these games.
    pub(crate) strategy: Strategy,
}

impl Target {
    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        let above_zero = ("a number above 0", f64::MIN_POSITIVE..=f64::MAX);
        let below_one = ("above 0 and below 1", f64::MIN_POSITIVE..=1f64.next_down());
        let settings = [
            ("the mean turns", self.turns, ("a number of at least 1", 1.0..=f64::MAX)),
            ("the tolerance", Some(self.tolerance), above_zero.clone()),
            ("the largest standard deviation", self.max_sd, above_zero.clone()),
            ("the rounds", self.deadline.map(|deadline| deadline.rounds.into()), above_zero),
            ("the share of games", self.deadline.map(|deadline| deadline.share), below_one.clone()),
            ("the first seat's edge", self.max_edge, below_one),
        ];
        for (setting, value, (expected, range)) in settings {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                return Err(GenerateError::Setting { setting, value, expected });
            }
        }
        Ok(())
    }

    pub(crate) fn is_about_a_table(&self) -> bool {
        self.deadline.is_some() || self.max_edge.is_some()
    }

    pub(crate) fn has_bounds(&self) -> bool {
        self.max_sd.is_some() || self.is_about_a_table()
    }

    /// About the share by which `mean` lies outside the tolerance.
    pub(crate) fn mean_miss(&self, mean: f64) -> f64 {
        self.turns.map_or(0.0, |turns| {
            (((mean - turns).abs() - self.tolerance).max(0.0) / mean.min(turns)).ln_1p()
        })
    }

    /// 0 if and only if every bound is met. A bound that was not measured is missed by far.
    pub(crate) fn bounds_miss(&self, figures: &Figures) -> f64 {
        const FAR: f64 = 5.0;
        let over = |value: Option<f64>, most: Option<f64>| match (value, most) {
            (_, None) => 0.0,
            (None, Some(_)) => FAR,
            (Some(value), Some(most)) => ((value - most).max(0.0) / most).ln_1p().min(FAR),
        };
        let late = figures.share_within.map(|share| 1.0 - share);
        // The share of late games moves several times as fast as the other figures.
        over(figures.sd_turns, self.max_sd)
            + over(late, self.deadline.map(|deadline| 1.0 - deadline.share)) / 3.0
            + over(figures.first_seat_edge, self.max_edge)
    }

    pub(crate) fn miss(&self, figures: &Figures) -> f64 {
        self.mean_miss(figures.mean_turns) + self.bounds_miss(figures)
    }
}
