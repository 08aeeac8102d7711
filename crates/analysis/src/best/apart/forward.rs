//! Follows the chances of both pawns' whereabouts, turn by turn.

use std::ops::Range;

use ladders_rules::{Rules, State};

use super::{Apart, Target};
use crate::error::Result;
use crate::{Distribution, Limits, Odds};

/// Turns are played until so little of the game is left.
const LEFT_OUT: f64 = 1e-13;

/// A place is no longer followed if a pawn has less of a chance to be there.
const NEGLIGIBLE: f64 = 1e-18;

impl<R: Rules> Apart<R> {
    /// The odds and the lengths from a state that it covers.
    pub(in crate::best) fn play_out(
        &self,
        state: &State<R>,
        rival_is_random: bool,
        limits: Limits,
    ) -> Result<(Odds, Distribution)> {
        let [mover, rival] = self.find(state).expect("the duel covers the state");
        let (count, mut budget) = (self.states.len(), limits.budget());
        // A line for each place of the mover, before and after the roll.
        let (mut before, mut after) = (vec![0.0; count * count], vec![0.0; (count + 1) * count]);
        before[mover * count + rival] = 1.0;
        let (mut movers, mut rivals) = (mover..mover + 1, rival..rival + 1);
        let (mut pmf, mut left, mut lines) = (vec![0.0], 1.0, Vec::new());
        while left > LEFT_OUT {
            budget.spend(
                self.work_per_line() / count * (movers.len() + count / 8) * (rivals.len() + 20),
            )?;
            let at_random = rival_is_random && pmf.len() % 2 == 0;
            for place in movers.clone() {
                let chances = &before[place * count..][rivals.clone()];
                self.roll(self.states[place], chances, &rivals, at_random, &mut lines, &mut after);
            }
            let band = |place: usize| place * count + rivals.start..place * count + rivals.end;
            let totals: Vec<f64> = (0..=count).map(|place| sum(&after[band(place)])).collect();
            pmf.push(totals[count]);
            left = sum(&totals[..count]);

            // The rival becomes the mover.
            let is_likely = |&total: &f64| total > NEGLIGIBLE;
            let first = totals[..count].iter().position(is_likely).unwrap_or(0);
            let moved =
                first..totals[..count].iter().rposition(is_likely).map_or(0, |last| last + 1);
            for block in moved.clone().step_by(8).map(|first| first..moved.end.min(first + 8)) {
                for rival in rivals.clone() {
                    for place in block.clone() {
                        before[rival * count + place] = after[place * count + rival];
                    }
                }
            }
            (0..=count).filter(|&at| totals[at] > 0.0).for_each(|at| after[band(at)].fill(0.0));
            (movers, rivals) = (rivals, moved);
        }
        let won = |first: usize| pmf.iter().skip(first).step_by(2).sum::<f64>();
        let mut win = vec![won(1), won(2)];
        win.rotate_left(state.current_seat().unwrap_or(0));
        let mean = pmf.iter().zip(0u32..).map(|(chance, turns)| chance * f64::from(turns)).sum();
        Ok((Odds::exact(win, 0.0, Some(mean)), Distribution::of(pmf, left)))
    }

    /// Spreads the `chances` of one state of the mover, for each place of the `rivals`, over its
    /// tree and into `after`.
    fn roll(
        &self,
        state: usize,
        chances: &[f64],
        rivals: &Range<usize>,
        at_random: bool,
        lines: &mut Vec<f64>,
        after: &mut [f64],
    ) {
        let (choices, count, width) = (&self.lone.choices, self.states.len(), rivals.len());
        let tree = choices.rows_of(state);
        lines.clear();
        lines.resize((tree.len() - 1) * width, 0.0);
        lines.extend(chances);
        for row in tree.clone().rev() {
            let (earlier, rest) = lines.split_at_mut((row - tree.start) * width);
            let picks = self.picks[row].get(rivals.clone()).filter(|_| !at_random);
            for (option, edge) in choices.rows.row(row).enumerate() {
                let target = match self.target(edge, &tree) {
                    Target::Place(place) => &mut after[place * count..][rivals.clone()],
                    Target::Row(row) => &mut earlier[row * width..][..width],
                };
                let pairs = target.iter_mut().zip(&*rest);
                match picks {
                    Some(picks) => pairs.zip(picks).for_each(|((sum, &chance), &pick)| {
                        *sum += if pick == option as u8 { chance } else { 0.0 };
                    }),
                    None => pairs.for_each(|(sum, chance)| *sum += edge.chance * chance),
                }
            }
        }
    }
}

fn sum(chances: &[f64]) -> f64 {
    // Separate sums let the additions overlap.
    let (eights, rest) = chances.as_chunks::<8>();
    let add =
        |sums: [f64; 8], eight: &[f64; 8]| std::array::from_fn(|lane| sums[lane] + eight[lane]);
    eights.iter().fold([0.0; 8], add).iter().chain(rest).sum()
}
