//! The best play of any two players, by strategy iteration on the graph of both pawns.
//!
//! Sweeps of values give a first guess, which is nearly always right. It is no proof, because a
//! player who may stall can grab a short-lived gain just before the last sweep. So the picks are
//! evaluated exactly and improved, after Hoffman and Karp: the second seat answers the first as well
//! as it can, then the first seat improves once, and so on until neither can. A player who is behind
//! may also gain by never letting the game end, which no single option shows.

use ladders_rules::internal::Explore;
use ladders_rules::{Rules, State, Variant};

use super::{Choices, TIE, Visit};
use crate::chain::{Edge, Node, PawnChain, Roller};
use crate::error::Result;
use crate::limits::{Budget, Limits};
use crate::strategy::Point;
use crate::table::{Joint, Odds, Solution, Tables, foresee_joint_chain, shift_of};

pub(crate) struct Together<R: Rules> {
    pub(super) joint: Joint<R>,
    pub(super) choices: Choices,
    play: Play,
}

/// The picks of both seats, and what they are worth.
struct Play {
    order: Vec<usize>,
    /// For each row, the seat that is rolling.
    movers: Vec<usize>,
    picks: Vec<usize>,
    /// For each row, the first seat's lead.
    leads: Vec<f64>,
}

impl<R: Rules> Together<R> {
    /// `None` if nobody ever has a choice.
    pub(super) fn solve(
        variant: &Variant<R>,
        root: &State<R>,
        limits: Limits,
    ) -> Result<Option<Self>> {
        let alone = PawnChain::explore(variant, Node::all(root), limits)?;
        foresee_joint_chain(&alone, root, 2.0, limits)?;
        // The seats are kept apart even where the rules treat them alike, as they improve in turn.
        let mut tables =
            Tables::new(root, false, limits.with_states(limits.states().min(1 << 22)))?;
        let (mut choices, mut roller) = (Choices::new(), Roller::new(variant, 2, limits)?);
        let mut states = Vec::new();
        while let Some(mover) = tables.expand(&mut roller.before) {
            states.push((Tables::standing(&roller.before, variant.board()), mover));
            choices.add_state(&mut roller, variant.detail(), |leaf| {
                let next = tables
                    .key_after(leaf.after, leaf.step)?
                    .map(|key| tables.reach(key))
                    .transpose()?;
                Ok((next, shift_of(leaf.after, leaf.step)))
            })?;
        }
        if !roller.met_choice {
            return Ok(None);
        }
        choices.link_states();
        let count = choices.rows.goal();
        let mut play = Play {
            order: choices.ordered(|state| states[state].0),
            movers: choices.owners.iter().map(|&state| states[state as usize].1).collect(),
            picks: Vec::new(),
            leads: vec![0.0; count],
        };
        let budget = &mut limits.budget();
        play.sweep(&choices, limits, budget)?;
        play.picks = play.tidy_picks(&choices);
        let mut solution = play.evaluate(&choices, budget)?;
        while play.improve(&choices, 1) || play.improve(&choices, 0) {
            solution = play.evaluate(&choices, budget)?;
        }
        let tidy = play.tidy_picks(&choices);
        if std::mem::replace(&mut play.picks, tidy) != play.picks {
            solution = play.evaluate(&choices, budget)?;
        }
        let joint = Joint { tables, solution: solution.of_roots(&choices.roots), has_choice: true };
        Ok(Some(Self { joint, choices, play }))
    }

    pub(super) fn pick(&self, state: &State<R>, point: &Point) -> Option<usize> {
        Some(self.play.picks[self.choices.row_at(self.joint.tables.find(state)?, point)?])
    }

    pub(super) fn against_random(&self, state: &State<R>, limits: Limits) -> Result<Odds> {
        let (Play { order, movers, picks, .. }, choices) = (&self.play, &self.choices);
        let (number, seat) = self.joint.locate(state);
        let pick = |row: usize| (movers[row] == seat).then_some(picks[row]);
        let solution = Solution::new(choices.following(order, pick)?, 2, &mut limits.budget())?;
        Ok(solution.odds(choices.roots[number] as usize, seat))
    }

    pub(super) fn each_choice(&self, state: &mut State<R>, visit: &mut Visit<'_, R>) -> Result<()> {
        self.choices.each_choice().try_for_each(|(row, point)| {
            self.joint.tables.load(self.choices.owners[row], state);
            let leads = self.choices.rows.row(row).map(|edge| self.play.worth(row, edge));
            visit(state, point, self.play.picks[row], &Vec::from_iter(leads))
        })
    }
}

/// Turns the first seat's lead into that of `seat`, and back.
fn seen_by(seat: usize, lead: f64) -> f64 {
    if seat == 0 { lead } else { -lead }
}

impl Play {
    /// The lead, after `edge`, of the player who is rolling in `row`.
    #[inline]
    fn worth(&self, row: usize, edge: Edge) -> f64 {
        self.leads.get(edge.target).map_or(1.0, |&lead| seen_by(self.movers[row], lead))
    }

    fn keeps_lead(&self, choices: &Choices, row: usize, option: usize) -> bool {
        choices.is_near_best((row, option), TIE, |_, edge| self.worth(row, edge))
    }

    fn is_behind(&self, seat: usize, row: usize) -> bool {
        self.leads.get(row).is_some_and(|&lead| seen_by(seat, lead) < -TIE)
    }

    /// Guesses the leads, with up to a third of the work.
    fn sweep(&mut self, choices: &Choices, limits: Limits, budget: &mut Budget) -> Result<()> {
        let cost = 3 * choices.rows.edge_count();
        for _ in 0..(limits.work() / 3 / cost as u64).min(1000) {
            budget.spend(cost)?;
            let mut change = 0.0;
            for &row in self.order.iter().rev() {
                let worth = |edge| self.worth(row, edge);
                let lead = match choices.is_choice(row) {
                    true => choices.rows.row(row).map(worth).fold(-1.0, f64::max),
                    false => choices.rows.mean_over(row, worth),
                };
                let lead = seen_by(self.movers[row], lead);
                change = (lead - std::mem::replace(&mut self.leads[row], lead)).abs().max(change);
            }
            if change < TIE / 1000.0 {
                break;
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, choices: &Choices, budget: &mut Budget) -> Result<Solution> {
        budget.spend(choices.rows.edge_count() * Budget::STEP)?;
        let chain = choices.following(&self.order, |row| Some(self.picks[row]))?;
        let solution = Solution::new(chain, 2, budget)?;
        for (row, lead) in self.leads.iter_mut().enumerate() {
            let odds = solution.odds(row, self.movers[row]);
            *lead = odds.win()[0] - odds.win()[1];
        }
        Ok(solution)
    }

    /// Where `seat` is behind, makes the rival's `picks` bring the game on if they are `free` to.
    /// Returns whether that succeeds from each row, whatever `seat` does to delay it.
    fn press(&self, choices: &Choices, picks: &mut [usize], seat: usize, free: bool) -> Vec<bool> {
        let allowed = |row: usize, option| match free || self.movers[row] == seat {
            true => self.keeps_lead(choices, row, option),
            false => option == self.picks[row],
        };
        let is_exit =
            |row, edge: Edge| !self.is_behind(seat, row) || !self.is_behind(seat, edge.target);
        choices.make_progress(picks, allowed, |row| self.movers[row] == seat, is_exit)
    }

    /// Changes the picks of `seat` for the better, if it can.
    fn improve(&mut self, choices: &Choices, seat: usize) -> bool {
        let own_rows = (0..self.picks.len()).filter(|&row| self.movers[row] == seat);
        let mut picks = self.picks.clone();
        let worth = |row, _, edge| self.worth(row, edge);
        if !choices.improve(&mut picks, own_rows.clone(), |_| TIE, worth) {
            let must_end = self.press(choices, &mut self.picks.clone(), seat, seat == 0);
            for row in own_rows.filter(|&row| choices.is_choice(row) && !must_end[row]) {
                let stalls = |&(option, edge): &(usize, Edge)| {
                    self.keeps_lead(choices, row, option)
                        && must_end.get(edge.target) == Some(&false)
                };
                let stall = choices.rows.row(row).enumerate().find(stalls);
                picks[row] = stall.map_or(picks[row], |(option, _)| option);
            }
        }
        std::mem::replace(&mut self.picks, picks) != self.picks
    }

    /// Of equal options the first, unless play could then circle for ever.
    fn tidy_picks(&self, choices: &Choices) -> Vec<usize> {
        let keeps_lead = |row, option| self.keeps_lead(choices, row, option);
        let mut picks = choices.first_picks(keeps_lead);
        for seat in [0, 1] {
            self.press(choices, &mut picks, seat, true);
        }
        // Where neither is ahead, nobody gains by circling.
        let is_exit = |row: usize, edge: Edge| {
            self.leads[row].abs() > TIE || edge.target == choices.rows.goal()
        };
        choices.make_progress(&mut picks, keeps_lead, |_| false, is_exit);
        picks
    }
}
