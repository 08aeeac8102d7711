//! The breadth-first walk over reachable states that analysis and script search share.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};

use thiserror::Error;

/// Numbers states in the order that they are found, and hands each out once to be expanded.
#[derive(Debug)]
pub struct Walk<S, H = RandomState> {
    states: Vec<S>,
    numbers: HashMap<S, u32, H>,
    expanded: usize,
    limit: u32,
}

/// A walk has found more states than it may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("more than {limit} states can be reached")]
pub struct TooManyStates {
    /// The most that it may hold.
    pub limit: u32,
}

impl<S: Clone + Eq + Hash, H: BuildHasher + Default> Walk<S, H> {
    /// A walk that has found nothing yet, and may find `limit` states.
    pub fn new(limit: u32) -> Self {
        Self { states: Vec::with_capacity(128), numbers: HashMap::default(), expanded: 0, limit }
    }

    /// The number of `state`, which joins the queue if it is new.
    ///
    /// # Errors
    ///
    /// Past the limit on states.
    #[inline]
    pub fn reach(&mut self, state: &S) -> Result<u32, TooManyStates> {
        if let Some(&number) = self.numbers.get(state) {
            return Ok(number);
        }
        let number = self.append(state)?;
        self.numbers.insert(state.clone(), number);
        Ok(number)
    }

    /// Queues a new state without hashing it, for a caller that keeps a quicker index of its own.
    ///
    /// # Errors
    ///
    /// Past the limit on states.
    #[inline]
    pub fn append(&mut self, state: &S) -> Result<u32, TooManyStates> {
        let number = self.states.len() as u32;
        if number == self.limit {
            return Err(TooManyStates { limit: self.limit });
        }
        self.states.push(state.clone());
        Ok(number)
    }

    /// The number that [`Self::reach`] gave to `state`.
    pub fn number_of(&self, state: &S) -> Option<u32> {
        self.numbers.get(state).copied()
    }

    /// The oldest state not yet expanded, with its number.
    #[inline]
    pub fn expand(&mut self) -> Option<(u32, S)> {
        let state = self.states.get(self.expanded)?.clone();
        self.expanded += 1;
        Some((self.expanded as u32 - 1, state))
    }

    /// The states found so far, by number.
    pub fn states(&self) -> &[S] {
        &self.states
    }
}
