use std::fmt;

/// What was measured of a board: its mean, and whatever else the target set a bound on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub(crate) mean_turns: f64,
    pub(crate) sd_turns: Option<f64>,
    pub(crate) share_within: Option<f64>,
    pub(crate) first_seat_edge: Option<f64>,
}

impl Figures {
    /// The mean turns of one pawn alone.
    pub fn mean_turns(&self) -> f64 {
        self.mean_turns
    }

    /// The standard deviation of those turns.
    pub fn sd_turns(&self) -> Option<f64> {
        self.sd_turns
    }

    /// The share of games that end within the rounds asked for.
    pub fn share_within(&self) -> Option<f64> {
        self.share_within
    }

    /// The first seat's chance of winning, less an equal share.
    pub fn first_seat_edge(&self) -> Option<f64> {
        self.first_seat_edge
    }
}

/// A precision, as in `{:.6}`, applies to the mean. The default is three decimals.
impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a mean of {:.*} turns", f.precision().unwrap_or(3), self.mean_turns)?;
        if let Some(sd) = self.sd_turns {
            write!(f, ", a standard deviation of {sd:.2}")?;
        }
        if let Some(share) = self.share_within {
            write!(f, ", {:.1}% of games ending in time", 100.0 * share)?;
        }
        if let Some(edge) = self.first_seat_edge {
            write!(f, ", an edge of {edge:.4} for the first seat")?;
        }
        Ok(())
    }
}
