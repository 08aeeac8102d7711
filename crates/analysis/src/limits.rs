use crate::chain::Rows;
use crate::error::{AnalysisError, Result};

/// How much work one figure may take. Work is counted, not timed, so a limit gives the same
/// answer on every machine.
///
/// A unit is about one multiplication and addition, and the default of 10¹⁰ is some seconds. It
/// also bounds memory: a roll from one state costs 100 units, and there may be one state for
/// every 1,000.
///
/// ```
/// # use {ladders_analysis::*, ladders_board::Board, ladders_rules::Variant};
/// let limits = Limits::default().with_work(1_000);
/// assert!(Solo::from_cell(&Variant::new(Board::classic()), 0, limits).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    work: u64,
    /// The most states, where that does not follow from the work.
    states: Option<u32>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { work: 10_000_000_000, states: None }
    }
}

impl Limits {
    /// Sets the units of work.
    pub const fn with_work(self, work: u64) -> Self {
        Self { work, ..self }
    }

    /// The units of work.
    pub const fn work(self) -> u64 {
        self.work
    }

    pub(crate) fn at_most(self, work: u64) -> Self {
        self.with_work(self.work.min(work))
    }

    pub(crate) fn with_states(self, states: u32) -> Self {
        Self { states: Some(states), ..self }
    }

    pub(crate) fn states(self) -> u32 {
        self.states.map_or(self.work / 1000, u64::from).min(Rows::MAX_NODES.into()) as u32
    }

    pub(crate) fn budget(self) -> Budget {
        Budget { left: self.work, limit: self.work }
    }
}

/// The work that one figure has left.
#[derive(Debug)]
pub(crate) struct Budget {
    left: u64,
    limit: u64,
}

impl Budget {
    /// The cost of playing one roll from one state, and keeping the result.
    pub(crate) const STEP: usize = 100;

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<()> {
        self.left = self.left.checked_sub(work as u64).ok_or_else(|| self.exceeded())?;
        Ok(())
    }

    /// Fails at once, and spends nothing, if an estimate of what lies ahead is too much.
    pub(crate) fn foresee(&self, work: f64) -> Result<()> {
        if work <= self.left as f64 { Ok(()) } else { Err(self.exceeded()) }
    }

    pub(crate) fn exceeded(&self) -> AnalysisError {
        AnalysisError::TooMuchWork { limit: self.limit }
    }
}
