//! The strategy that simulated players follow.

use std::sync::OnceLock;

use ladders_rules::{Rules, State, Variant};

use crate::strategy::Guide;
use crate::{Limits, Strategy};

/// Works a strategy out when the first choice comes up, so a game without choices pays nothing.
pub(super) struct Chooser<'a, R: Rules> {
    pub(super) variant: &'a Variant<R>,
    /// The state in which each game begins.
    pub(super) first: &'a State<R>,
    strategy: Strategy,
    limits: Limits,
    guide: OnceLock<Guide<R>>,
}

impl<'a, R: Rules> Chooser<'a, R> {
    pub(super) fn new(
        variant: &'a Variant<R>,
        first: &'a State<R>,
        strategy: Strategy,
        limits: Limits,
    ) -> Self {
        Self { variant, first, strategy, limits, guide: OnceLock::new() }
    }

    pub(super) fn guide(&self) -> &Guide<R> {
        let solve = || Guide::for_table(self.variant, self.first, self.strategy, self.limits);
        // It fails only if the work is cancelled, and then the games stop too.
        self.guide.get_or_init(|| solve().unwrap_or(Guide::First))
    }

    /// The guide, if anybody has had a choice.
    pub(super) fn consulted(&self) -> Option<&Guide<R>> {
        self.guide.get()
    }
}
