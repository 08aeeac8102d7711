use std::cell::Cell;

use crate::Watch;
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
        Budget { limits: self, spent: 0, reported: 0, next_report: 0 }
    }
}

thread_local! {
    /// The work that all budgets on this thread have reported.
    static METER: Cell<u64> = const { Cell::new(0) };
}

/// The work that one figure has left. Now and then it reports to the [`Watch`], if there is one.
#[derive(Debug)]
pub(crate) struct Budget {
    limits: Limits,
    spent: u64,
    reported: u64,
    next_report: u64,
}

impl Budget {
    /// The cost of playing one roll from one state, and keeping the result.
    pub(crate) const STEP: usize = 100;

    /// About a millisecond.
    const BETWEEN_REPORTS: u64 = 1_000_000;

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(work as u64);
        if self.spent > self.next_report { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        if self.report().is_some_and(|watch| watch.is_cancelled()) {
            return Err(AnalysisError::Cancelled);
        }
        self.next_report = self.limits.work.min(self.spent.saturating_add(Self::BETWEEN_REPORTS));
        if self.spent > self.limits.work { Err(self.exceeded()) } else { Ok(()) }
    }

    fn report(&mut self) -> Option<Watch> {
        let done = self.spent.min(self.limits.work);
        let news = done.saturating_sub(std::mem::replace(&mut self.reported, done));
        METER.set(METER.get().wrapping_add(news));
        Watch::current().inspect(|watch| watch.count(news))
    }

    /// Gives what is left to `work`, which makes budgets of its own, and pays for all they spend.
    pub(crate) fn lend<T>(&mut self, work: impl FnOnce(Limits) -> Result<T>) -> Result<T> {
        let (before, left) = (METER.get(), self.limits.work.saturating_sub(self.spent));
        let outcome = work(self.limits.with_states(self.limits.states()).with_work(left));
        let lent = METER.get().wrapping_sub(before);
        (self.spent, self.reported) = (self.spent + lent, self.reported + lent);
        match outcome {
            Err(AnalysisError::TooMuchWork { .. }) => Err(self.exceeded()),
            outcome => self.check().and(outcome),
        }
    }

    /// Fails at once, and spends nothing, if an estimate of what lies ahead is too much.
    pub(crate) fn foresee(&self, work: f64) -> Result<()> {
        let left = self.limits.work.saturating_sub(self.spent);
        if work <= left as f64 { Ok(()) } else { Err(self.exceeded()) }
    }

    pub(crate) fn exceeded(&self) -> AnalysisError {
        AnalysisError::TooMuchWork { limit: self.limits.work }
    }
}

impl Drop for Budget {
    fn drop(&mut self) {
        self.report();
    }
}
