//! Adds up all the sweeps that are still to come, once each is a fixed multiple of the last.
//!
//! A sweep is linear, and never lowers a value. So if it raised each lane by `rate` times what it
//! took off the node's lack, every later sweep does too, and together they add `rate` times the
//! whole lack. Where that holds only up to a misfit, the error is at most the largest misfit times
//! the sum of the largest lacks after 0, 1, 2 and more sweeps.

/// The bound on a chance's error, and on a mean's error relative to a typical mean.
pub(super) const TOLERANCE: f64 = 1e-12;

/// A node's lanes before and after one sweep.
pub(super) type Change<const LANES: usize> = ([f64; LANES], [f64; LANES]);

/// What the chances, which are the first `chances` lanes, lack of 1.
#[inline]
pub(super) fn lack<const LANES: usize>(lanes: &[f64; LANES], chances: usize) -> f64 {
    1.0 - lanes[..chances].iter().sum::<f64>()
}

/// What each lane gains for each unit that the lack falls.
pub(super) struct Remainder<const LANES: usize> {
    rates: [f64; LANES],
    chances: usize,
}

impl<const LANES: usize> Remainder<LANES> {
    /// The rates that fit these changes on the whole.
    pub(super) fn fit(changes: impl Iterator<Item = Change<LANES>>, chances: usize) -> Self {
        let mut gains = [0.0; LANES];
        for (old, new) in changes {
            (0..LANES).for_each(|lane| gains[lane] += new[lane] - old[lane]);
        }
        // Sweeps move chances from seat to seat, so the argument needs one rate for all seats.
        let (fall, seats) = (gains[..chances].iter().sum::<f64>(), &mut gains[..LANES - 1]);
        seats.fill(seats.iter().sum::<f64>() / seats.len() as f64);
        Self { rates: gains.map(|gain| gain / fall), chances }
    }

    /// Whether the error is within the tolerance, if the largest lacks add up to `sum_of_lacks`.
    pub(super) fn fits(&self, (old, new): Change<LANES>, sum_of_lacks: f64) -> bool {
        let fall = lack(&old, self.chances) - lack(&new, self.chances);
        (0..LANES).all(|lane| {
            let misfit = new[lane] - old[lane] - self.rates[lane] * fall;
            // A misfit can be lost in rounding, which a very long game then multiplies.
            let scale = self.rates[lane].max(1.0);
            misfit.abs().max(scale * f64::EPSILON / 4.0) * sum_of_lacks < TOLERANCE * scale
        })
    }

    pub(super) fn add_to(&self, lanes: &mut [f64; LANES]) {
        // A node that has settled is left alone, so that a chance of 0 stays 0.
        let lack = lack(lanes, self.chances);
        if lack >= TOLERANCE {
            (0..LANES).for_each(|lane| lanes[lane] += self.rates[lane] * lack);
        }
    }
}
