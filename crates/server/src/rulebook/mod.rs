//! The server's one generic part. It hides `R: Rules` behind trait objects, so that routes,
//! timers and the log are written, and compiled, once.

mod chances;
mod game;
mod generate;
mod inputs;
mod study;

use std::collections::BTreeMap;
use std::sync::Arc;

use ladders_analysis::AnalysisError;
use ladders_analysis::internal::{Report, Request};
use ladders_engine::GameError;
use ladders_files::GameFile;
use ladders_rules::{RuleSet, Rules, RulesError, Variant};

pub(crate) use self::chances::{Chances, Follower, Prospect};
use self::game::Seated;
pub(crate) use self::game::{AnyGame, Progress, Solve, Stuck};
pub(crate) use self::generate::Target;
use self::study::Study;
use crate::problem::Problem;

/// Turns the variant in a game file into the one that this server plays.
pub(crate) struct Rulebook(Box<MakeVariant>);

type MakeVariant = dyn Fn(&Variant) -> Result<Arc<dyn AnyVariant>, RulesError> + Send + Sync;

impl Rulebook {
    pub(crate) fn new<R: Rules>(rules: impl Fn(RuleSet) -> R + Send + Sync + 'static) -> Self {
        Self(Box::new(move |variant| {
            Ok(Arc::new(variant.clone().with_rules(rules(variant.rules().clone()))?))
        }))
    }

    pub(crate) fn variant(&self, file: &GameFile) -> Result<Arc<dyn AnyVariant>, Problem> {
        (self.0)(file.variant()).map_err(|error| Problem::invalid("invalid_game", error))
    }
}

/// A [`Variant`] of any rules.
pub(crate) trait AnyVariant: Study + Send + Sync {
    /// The name of the user's policy in each slot that has one.
    fn policies(&self) -> BTreeMap<String, String>;

    fn seat(&self, names: &[&str]) -> Result<Box<dyn AnyGame>, GameError>;

    /// It takes a while, so it is for the [`Workers`](crate::workers::Workers).
    fn analyze(&self, request: &Request) -> Result<Report, AnalysisError>;
}

impl<R: Rules> AnyVariant for Variant<R> {
    fn policies(&self) -> BTreeMap<String, String> {
        let policies = self.rules().custom_policies().into_iter();
        policies.map(|(slot, name)| (slot.to_owned(), name)).collect()
    }

    fn seat(&self, names: &[&str]) -> Result<Box<dyn AnyGame>, GameError> {
        Ok(Box::new(Seated::new(self, names)?))
    }

    fn analyze(&self, request: &Request) -> Result<Report, AnalysisError> {
        Report::new(self, request)
    }
}
