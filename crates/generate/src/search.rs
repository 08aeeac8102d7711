//! Lays out a board that looks well, and then trades as little of its looks as it must for the
//! target. When that stalls it polishes, and when that stalls it begins again.

use std::convert::Infallible;

use ladders_analysis::{AnalysisError, Watch};
use ladders_rules::Rules;

use crate::draft::{Change, Draft, Site};
use crate::random::Random;
use crate::scorer::{Scored, Scorer, Stop};
use crate::{GenerateError, polish};

/// The drafts that are scored at a time.
const BATCH: usize = 16;

/// The changes that are tried in order to find one draft worth scoring.
const TRIES: usize = 60;

/// The ugliness that is worth a miss of 1. Each batch that brings no gain raises it.
const FIRST_PRICE: f64 = 40.0;
const PRICE_RISE: f64 = 1.15;
const MOST_STALLS: i32 = 70;

/// Layouts in a row that may fail before the board is held to be too small.
const MOST_LAYOUTS: usize = 30;

/// With very many jumps each layout is slow, and fares much like the next, so there are fewer.
const MOST_JUMPS_LAID: usize = 300_000;

/// On a cramped board an attempt finds few drafts to score, so the budget limits attempts too.
const BOARDS_IN_AN_ATTEMPT: u64 = 500;
const FEWEST_ATTEMPTS: u64 = 30;

pub(crate) struct Search<'a, R: Rules> {
    pub(crate) site: &'a Site,
    pub(crate) scorer: Scorer<'a, R>,
    pub(crate) random: Random,
}

impl<'a, R: Rules> Search<'a, R> {
    pub(crate) fn run(&mut self) -> Result<Infallible, Stop<R>> {
        let mut attempts = 0;
        while attempts < FEWEST_ATTEMPTS + self.scorer.budget() / BOARDS_IN_AN_ATTEMPT {
            attempts += 1;
            let draft = self.lay_out()?;
            let first = self.scorer.score(vec![draft])?.swap_remove(0);
            if self.site.slots() == 0 {
                return Err(self.scorer.stop());
            }
            let near = self.steer(first)?;
            polish::polish(self, near)?;
        }
        Err(self.scorer.stop())
    }

    fn lay_out(&mut self) -> Result<Draft<'a>, Stop<R>> {
        for _ in 0..(MOST_JUMPS_LAID / self.site.slots().max(1)).clamp(1, MOST_LAYOUTS) {
            if Watch::current().is_some_and(|watch| watch.is_cancelled()) {
                return Err(AnalysisError::Cancelled.into());
            }
            let Some(mut draft) = Draft::scattered(self.site, &mut self.random) else { continue };
            draft.beautify(&mut self.random);
            if draft.has_few_crossings() {
                return Ok(draft);
            }
        }
        let Site { snakes, ladders, size: cells, .. } = *self.site;
        Err(match self.scorer.boards() {
            0 => Stop::Failed(GenerateError::NoRoom { snakes, ladders, cells }),
            _ => self.scorer.stop(),
        })
    }

    fn steer(&mut self, mut current: Scored<'a>) -> Result<Scored<'a>, Stop<R>> {
        let mut stalls = 0;
        while stalls < MOST_STALLS {
            let price = FIRST_PRICE * PRICE_RISE.powi(stalls);
            // A draft that is uglier by more than the whole miss is worth cannot be a gain.
            let leeway = price * current.miss + 0.3;
            let drafts = (0..BATCH).filter_map(|_| self.neighbour(&current, leeway)).collect();
            let gain = |next: &Scored<'_>| {
                price * (current.miss - next.miss) + current.draft.ugliness()
                    - next.draft.ugliness()
            };
            let scored = self.scorer.score(drafts)?.into_iter();
            match scored.max_by(|a, b| gain(a).total_cmp(&gain(b))) {
                Some(best) if gain(&best) > 1e-9 => current = best,
                _ => stalls += 1,
            }
        }
        Ok(current)
    }

    fn neighbour(&mut self, current: &Scored<'a>, leeway: f64) -> Option<Draft<'a>> {
        let mut draft = current.draft.clone();
        // Among hundreds of jumps one does little, so several are changed, all the same way.
        let changes = self.random.any_scale(self.site.slots() as u32 / 16) as usize;
        let too_short = self.scorer.target().turns.zip(current.figures);
        let too_short = too_short.map(|(turns, figures)| figures.mean_turns < turns);
        let mut made = 0;
        for _ in 0..TRIES * changes {
            let change = self.propose(current, &draft);
            let rise = |jump: ladders_board::Jump| i64::from(jump.to()) - i64::from(jump.from());
            let lengthens = rise(change.jump) < rise(draft.jumps()[change.slot]);
            if changes == 1 || too_short.is_none_or(|too_short| too_short == lengthens) {
                made += usize::from(draft.change(change, leeway / changes as f64));
            }
            if made == changes {
                break;
            }
        }
        (made > 0 && draft.has_few_crossings()).then_some(draft)
    }

    /// A snake's head on a dead end is often the only cure for it, and chance would be slow to
    /// find that.
    fn propose(&mut self, current: &Scored<'a>, draft: &Draft<'a>) -> Change {
        let (dead_ends, snakes) = (&current.dead_ends, self.site.snakes as usize);
        if dead_ends.is_empty() || snakes == 0 || self.random.below(2) == 0 {
            return draft.random_change(&mut self.random);
        }
        let from_the_top = self.random.any_scale(dead_ends.len() as u32) as usize;
        let slot = self.random.below(snakes);
        let head = dead_ends[dead_ends.len() - from_the_top];
        Change { slot, jump: draft.jump_from(slot, head, &mut self.random) }
    }
}
