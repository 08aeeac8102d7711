//! The odds while a roll waits for a throw or an answer.

use std::collections::HashMap;

use ladders_dice::Roll;
use ladders_dice::internal::Outcomes;
use ladders_rules::internal::Explore;
use ladders_rules::{Need, Question, QuestionKind, Reason, Rules, State};

use super::method::Method;
use super::{LiveOdds, Odds};
use crate::chain::{listing_cost, turns_ended};
use crate::error::Result;
use crate::limits::Budget;
use crate::strategy::Point;

/// The cost of asking what a roll needs, for each input that it has had.
const ASKING: usize = 10 * Budget::STEP;

/// Where a roll can end, with the chance of it and the turns that it ends. `None` is a win.
type Ending<R> = (Option<State<R>>, usize, f64);

impl<R: Rules> LiveOdds<R> {
    /// The odds in the middle of the roll from `state`, which has had this throw and these
    /// `answers`, as [`Variant::need`](ladders_rules::Variant::need) takes them.
    ///
    /// # Errors
    ///
    /// As [`at`](Self::at), or if the inputs do not fit the roll.
    pub fn in_roll(
        &mut self,
        state: &State<R>,
        roll: Option<Roll>,
        answers: &[usize],
    ) -> Result<Odds> {
        if roll.is_none() && answers.is_empty() {
            return self.at(state);
        }
        Ok(self.after_each(state, roll, &[answers.to_vec()])?.swap_remove(0))
    }

    /// A hint: the odds after each option of the question that the roll waits for. It is empty if
    /// the roll waits for none.
    ///
    /// # Errors
    ///
    /// As [`in_roll`](Self::in_roll).
    pub fn of_options(
        &mut self,
        state: &State<R>,
        roll: Option<Roll>,
        answers: &[usize],
    ) -> Result<Vec<Odds>> {
        let Some(Need::Answer(question)) = self.variant.need(state, roll, answers)? else {
            return Ok(Vec::new());
        };
        let options = (0..question.options().len()).map(|option| [answers, &[option]].concat());
        self.after_each(state, roll, &Vec::from_iter(options))
    }

    /// The odds after each list of answers. They share one limit, and each state is solved once.
    fn after_each(
        &mut self,
        state: &State<R>,
        roll: Option<Roll>,
        lists: &[Vec<usize>],
    ) -> Result<Vec<Odds>> {
        self.playing(state)?;
        self.solve(state)?;
        let (strategy, mut budget) = (self.followed(state), self.limits.budget());
        let endings = lists.iter().map(|answers| self.endings(state, roll, answers, &mut budget));
        let endings: Vec<Vec<Ending<R>>> = endings.collect::<Result<_>>()?;

        let mut known = HashMap::new();
        let mut states: Vec<&State<R>> = endings.iter().flatten().flat_map(|end| &end.0).collect();
        states.retain(|&next| known.insert(next, None).is_none());
        let sampling = self.limits.with_work(self.limits.work() / states.len().max(1) as u64);
        for next in states {
            let odds = budget.lend(|_| self.sampling_within(next, sampling))?;
            known.insert(next, Some(odds));
        }
        let mut won = vec![0.0; state.positions().len()];
        won[state.current_seat().unwrap_or(0)] = 1.0;
        let won = Odds::exact(won, 0.0, Some(0.0));
        let mix = |endings: &Vec<Ending<R>>| {
            let parts = endings.iter().map(|(next, turns, chance)| {
                let odds = next.as_ref().and_then(|next| known[next].as_ref()).unwrap_or(&won);
                (odds, *turns, *chance)
            });
            Odds { strategy, ..Odds::mixed(parts, won.win.len()) }
        };
        Ok(endings.iter().map(mix).collect())
    }

    fn endings(
        &self,
        state: &State<R>,
        roll: Option<Roll>,
        answers: &[usize],
        budget: &mut Budget,
    ) -> Result<Vec<Ending<R>>> {
        let (mut open, mut endings) = (vec![(roll, answers.to_vec(), 1.0)], Vec::new());
        while let Some((roll, answers, chance)) = open.pop() {
            budget.spend(ASKING * (answers.len() + state.positions().len()))?;
            match self.variant.need(state, roll, &answers)? {
                Some(Need::Roll(dice)) => {
                    let throws = dice.chances(self.variant.detail())?;
                    budget.spend(listing_cost(&dice, throws.len()))?;
                    let thrown = |(roll, share)| (Some(roll), answers.clone(), chance * share);
                    open.extend(throws.into_iter().map(thrown));
                }
                Some(Need::Answer(question)) => {
                    let shares = self.shares(state, &question, &answers).into_iter().enumerate();
                    open.extend(shares.filter(|&(_, share)| share > 0.0).map(|(option, share)| {
                        (roll, [&answers[..], &[option]].concat(), chance * share)
                    }));
                }
                None => {
                    let mut next = state.clone();
                    let step = self.variant.step_with(&mut next, roll, &answers)?;
                    let next = (step.reason() != Reason::Win).then_some(next);
                    endings.push((next, turns_ended(&step), chance));
                }
            }
        }
        Ok(endings)
    }

    /// The chance of each option of a question in the roll from `state`, which has been solved.
    fn shares(&self, state: &State<R>, question: &Question, answers: &[usize]) -> Vec<f64> {
        let point = || Point::of_question(self.variant.detail(), question, answers);
        let solved = self.solved.as_ref().filter(|_| question.kind() == QuestionKind::Choose);
        let pick = solved.and_then(|solved| match &solved.method {
            Method::Duel(duel) => duel.pick(state, &point()),
            _ => solved.guide.pick(state, point),
        });
        let weights = question.weights();
        let share = |(option, weight): (usize, &f64)| match pick {
            Some(pick) => f64::from(pick == option),
            None => 1.0 / weights.iter().map(|other| other / weight).sum::<f64>(),
        };
        weights.iter().enumerate().map(share).collect()
    }
}
