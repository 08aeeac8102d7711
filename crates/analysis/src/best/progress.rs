//! Keeps play from circling for ever where a choice can prevent it.

use std::collections::VecDeque;

use super::Choices;
use crate::chain::Edge;

impl Choices {
    /// Finds the rows from which play has a chance of taking an edge that `is_exit`, and changes
    /// `picks` to that end where they would circle: to the first option that makes progress.
    ///
    /// A choice keeps to the options that are `allowed`, as its pick must be. One that `resists`
    /// is made by a player who would rather circle, so all its allowed options must lead out.
    pub(crate) fn make_progress(
        &self,
        picks: &mut [usize],
        allowed: impl Fn(usize, usize) -> bool,
        resists: impl Fn(usize) -> bool,
        is_exit: impl Fn(usize, Edge) -> bool,
    ) -> Vec<bool> {
        let count = self.rows.goal();
        let mut unsure: Vec<usize> = (0..count).collect();
        let sources = self.rows.sources(&unsure);
        let mut is_out = vec![false; count];
        // Rows that could get out by another pick. They change only when nothing else helps.
        let mut willing = VecDeque::new();
        loop {
            let (row, must_change) = match (unsure.pop(), &mut willing) {
                (Some(row), _) => (row, false),
                (None, willing) => match willing.pop_front() {
                    Some(row) => (row, true),
                    None => return is_out,
                },
            };
            if is_out[row] {
                continue;
            }
            let leads_out = |edge| is_exit(row, edge) || is_out.get(edge.target) == Some(&true);
            let edges = self.rows.row(row).enumerate();
            let mut options = edges.filter(|&(option, _)| allowed(row, option));
            let gets_out = if !self.is_choice(row) {
                self.rows.row(row).any(leads_out)
            } else if resists(row) {
                options.all(|(_, edge)| leads_out(edge))
            } else if self.rows.row(row).nth(picks[row]).is_some_and(leads_out) {
                true
            } else if let Some((option, _)) = options.find(|&(_, edge)| leads_out(edge)) {
                if must_change {
                    picks[row] = option
                } else {
                    willing.push_back(row)
                }
                must_change
            } else {
                false
            };
            if gets_out {
                is_out[row] = true;
                unsure.extend(sources.of(row));
            }
        }
    }

    /// The first option of each choice that is `allowed`.
    pub(crate) fn first_picks(&self, allowed: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let first = |row| (0..self.rows.row(row).len()).find(|&option| allowed(row, option));
        let pick = |row| self.is_choice(row).then(|| first(row)).flatten().unwrap_or(0);
        (0..self.rows.goal()).map(pick).collect()
    }

    /// Whether an option is within `margin` of the best one, by the `worth` of their edges.
    pub(crate) fn is_near_best(
        &self,
        (row, option): (usize, usize),
        margin: f64,
        worth: impl Fn(usize, Edge) -> f64,
    ) -> bool {
        let worths = || self.rows.row(row).enumerate().map(|(option, edge)| worth(option, edge));
        worths().nth(option).is_some_and(|own| worths().all(|other| own + margin >= other))
    }

    /// Gives each of `rows` its option of the highest `worth`, if that gains more than `margin`.
    /// Says whether any pick changed.
    pub(crate) fn improve(
        &self,
        picks: &mut [usize],
        rows: impl Iterator<Item = usize>,
        margin: impl Fn(usize) -> f64,
        worth: impl Fn(usize, usize, Edge) -> f64,
    ) -> bool {
        let mut changed = false;
        for row in rows.filter(|&row| self.is_choice(row)) {
            let worth = |option, edge| worth(row, option, edge);
            if !self.is_near_best((row, picks[row]), margin(row), worth) {
                let mut options = 0..self.rows.row(row).len();
                let best = options.find(|&option| self.is_near_best((row, option), 0.0, worth));
                changed |= best.is_some();
                picks[row] = best.unwrap_or(picks[row]);
            }
        }
        changed
    }
}
