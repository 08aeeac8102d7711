//! Scores drafts with the exact analyser, within a budget.

use ladders_analysis::{AnalysisError, Limits, Solo, Watch};
use ladders_board::Jump;
use ladders_rules::{Rules, Variant};
use rayon::prelude::*;

use crate::draft::Draft;
use crate::target::Target;
use crate::{Figures, GenerateError, players};

/// Any board that is certain to end, with every jump in reach, misses by less than this.
const UNSOUND: f64 = 1000.0;

/// A board whose mean misses by more is not worth measuring further.
const HOPELESS_MEAN: f64 = 0.7;

/// The most times that a search plays out a table of pawns that meet, which can take a second.
const MOST_TRIALS: u32 = 30;

/// A search that has measured no board gives up when so many have passed the limit on work.
const MOST_TOO_COSTLY: usize = 16;

/// Once the target is met, this many more boards are scored in search of a better looking one.
const MOST_FOR_LOOKS: u64 = 1500;

/// A draft with its score.
#[derive(Clone, Debug)]
pub(crate) struct Scored<'a> {
    pub(crate) draft: Draft<'a>,
    /// How far it is from the target: 0 if it meets it.
    pub(crate) miss: f64,
    /// `None` if it is unsound.
    pub(crate) figures: Option<Figures>,
    /// The cells from which a pawn cannot finish.
    pub(crate) dead_ends: Vec<u32>,
    is_too_costly: bool,
}

/// The end of a search.
pub(crate) enum Stop<R: Rules> {
    Found(Box<Variant<R>>, Figures),
    Failed(GenerateError),
}

impl<R: Rules> From<AnalysisError> for Stop<R> {
    fn from(error: AnalysisError) -> Self {
        Self::Failed(error.into())
    }
}

/// The best looking board so far that meets the target.
struct Found<R: Rules> {
    variant: Variant<R>,
    figures: Figures,
    ugliness: f64,
}

/// Measures one board against the target.
struct Judge<'a, R: Rules> {
    variant: &'a Variant<R>,
    target: &'a Target,
    /// What meetings between pawns added to the share in time and to the edge, at the last trial.
    correction: [f64; 2],
}

pub(crate) struct Scorer<'a, R: Rules> {
    judge: Judge<'a, R>,
    budget: u64,
    boards: u64,
    trials: u32,
    too_costly: usize,
    nearest: Option<(f64, Figures)>,
    found: Option<Found<R>>,
    progress: &'a mut dyn FnMut(u64),
}

impl<'a, R: Rules> Scorer<'a, R> {
    pub(crate) fn new(
        variant: &'a Variant<R>,
        target: &'a Target,
        budget: u64,
        progress: &'a mut dyn FnMut(u64),
    ) -> Self {
        let judge = Judge { variant, target, correction: [0.0; 2] };
        Self {
            judge,
            budget,
            boards: 0,
            trials: 0,
            too_costly: 0,
            nearest: None,
            found: None,
            progress,
        }
    }

    pub(crate) fn target(&self) -> &'a Target {
        self.judge.target
    }

    pub(crate) fn budget(&self) -> u64 {
        self.budget
    }

    pub(crate) fn boards(&self) -> u64 {
        self.boards
    }

    /// Scores the drafts on all cores, and keeps their order. Stops the search when the budget is
    /// spent, and cuts the budget short when the target is met.
    pub(crate) fn score<'d>(
        &mut self,
        mut drafts: Vec<Draft<'d>>,
    ) -> Result<Vec<Scored<'d>>, Stop<R>> {
        if self.boards == self.budget {
            return Err(self.stop());
        }
        drafts.truncate(usize::try_from(self.budget - self.boards).unwrap_or(usize::MAX));
        self.boards += drafts.len() as u64;
        let (judge, watch) = (&self.judge, Watch::current());
        let score = |draft| match &watch {
            Some(watch) => watch.over(|| judge.score(draft)),
            None => judge.score(draft),
        };
        let scored: Vec<_> = drafts.into_par_iter().map(score).collect();
        let mut scored = scored.into_iter().collect::<Result<Vec<_>, _>>()?;
        (self.progress)(self.boards);
        self.too_costly += scored.iter().filter(|scored| scored.is_too_costly).count();
        if self.too_costly >= MOST_TOO_COSTLY && self.nearest.is_none() && self.found.is_none() {
            return Err(AnalysisError::TooMuchWork { limit: Limits::default().work() }.into());
        }

        let rank = |scored: &Scored<'_>| (scored.miss, scored.draft.ugliness());
        let best =
            scored.iter().reduce(|best, next| if rank(next) < rank(best) { next } else { best });
        let Some(&Scored { ref draft, miss, figures: Some(figures), .. }) = best else {
            return Ok(scored);
        };
        if miss > 0.0 {
            self.note(figures);
            return Ok(scored);
        }
        if self.found.as_ref().is_some_and(|found| found.ugliness <= draft.ugliness()) {
            return Ok(scored);
        }
        if !self.confirm(draft, figures)? {
            // The correction has changed, and with it every score.
            for one in &mut scored {
                *one = self.judge.score(one.draft.clone())?;
            }
        }
        Ok(scored)
    }

    /// Keeps a draft that seems to meet the target, if it does. The search reckons as if pawns
    /// never met; where they do, a board must also pass a trial.
    fn confirm(&mut self, draft: &Draft<'_>, reckoned: Figures) -> Result<bool, Stop<R>> {
        let (target, variant, mut figures) =
            (self.target(), draft.put_into(self.judge.variant), reckoned);
        let needs_trial = target.is_about_a_table() && !variant.rules().is_independent();
        if needs_trial {
            players::measure_together(&variant, target, &mut figures)?;
        }
        if target.miss(&figures) == 0.0 {
            if self.found.is_none() {
                self.budget = self.boards
                    + MOST_FOR_LOOKS.min(self.budget / 4).min(self.budget - self.boards);
            }
            self.found = Some(Found { variant, figures, ugliness: draft.ugliness() });
            if needs_trial || !draft.is_drawn() {
                return Err(self.stop());
            }
            return Ok(true);
        }
        let errors = [
            figures.share_within.zip(reckoned.share_within),
            figures.first_seat_edge.zip(reckoned.first_seat_edge),
        ];
        for (correction, error) in self.judge.correction.iter_mut().zip(errors) {
            *correction += error.map_or(0.0, |(measured, reckoned)| measured - reckoned);
        }
        self.nearest = None;
        self.note(figures);
        self.trials += 1;
        if self.trials == MOST_TRIALS { Err(self.stop()) } else { Ok(false) }
    }

    fn note(&mut self, figures: Figures) {
        let miss = self.target().miss(&figures);
        if self.nearest.is_none_or(|(nearest, _)| miss < nearest) {
            self.nearest = Some((miss, figures));
        }
    }

    /// Ends the search with what it has.
    pub(crate) fn stop(&mut self) -> Stop<R> {
        if let Some(Found { variant, figures, .. }) = self.found.take() {
            return Stop::Found(Box::new(variant), figures);
        }
        Stop::Failed(match self.nearest {
            Some((_, nearest)) => GenerateError::Missed { boards: self.boards, nearest },
            None => GenerateError::NoSoundBoard { boards: self.boards },
        })
    }
}

impl<R: Rules> Judge<'_, R> {
    fn score<'d>(&self, draft: Draft<'d>) -> Result<Scored<'d>, AnalysisError> {
        let variant = draft.put_into(self.variant);
        let mut scored = Scored {
            draft,
            miss: f64::MAX,
            figures: None,
            dead_ends: Vec::new(),
            is_too_costly: false,
        };
        match self.measure(&variant, &mut scored) {
            // Other jumps may cure these, but no jumps cure the rest.
            Ok(()) | Err(AnalysisError::EndlessTurn { .. } | AnalysisError::TooLong) => Ok(scored),
            Err(AnalysisError::TooMuchWork { .. }) => Ok(Scored { is_too_costly: true, ..scored }),
            Err(error) => Err(error),
        }
    }

    fn measure(&self, variant: &Variant<R>, scored: &mut Scored<'_>) -> Result<(), AnalysisError> {
        let (board, target) = (variant.board(), self.target);
        let solo = Solo::following(variant, board.start(), target.strategy, Limits::default())?;
        let is_new = |jump: &Jump| !scored.draft.is_kept(*jump);
        let unreachable = solo.unreachable_jumps().into_iter().filter(is_new).count();
        if !solo.is_certain_to_end() || unreachable > 0 {
            scored.dead_ends = solo.dead_ends();
            scored.miss = UNSOUND * (1 + unreachable + scored.dead_ends.len()) as f64;
            return Ok(());
        }
        let mean_turns = solo.mean_turns()?;
        let mut figures =
            Figures { mean_turns, sd_turns: None, share_within: None, first_seat_edge: None };
        if target.mean_miss(mean_turns) < HOPELESS_MEAN {
            figures.sd_turns = target.max_sd.map(|_| solo.sd_turns()).transpose()?;
            if target.is_about_a_table() {
                players::measure_apart(solo.distribution()?.pmf(), target, &mut figures);
                let [share, edge] = self.correction;
                figures.share_within = figures.share_within.map(|apart| apart + share);
                figures.first_seat_edge = figures.first_seat_edge.map(|apart| apart + edge);
            }
        }
        (scored.miss, scored.figures) = (target.miss(&figures), Some(figures));
        Ok(())
    }
}
