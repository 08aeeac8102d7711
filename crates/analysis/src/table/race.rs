//! The odds of pawns that cannot affect each other, from each one's own turns.

use ladders_rules::{Rules, State};

use super::Odds;
use crate::chain::{Node, PawnChain};
use crate::distribution::ENTRY_COST;
use crate::error::Result;
use crate::flow::{Flow, TurnPlayer};
use crate::solve::Solver;
use crate::{Distribution, Limits};

/// Rounds are played until later ones can add no more than this to any figure.
const NEGLIGIBLE: f64 = 1e-13;

/// A lone pawn's chain that holds the pawn of every seat.
pub(super) struct Race<R: Rules> {
    pawn: PawnChain<R>,
    solver: Solver,
    seats: usize,
}

/// A seat that has not finished.
struct Runner {
    seat: usize,
    node: usize,
    owed: usize,
}

impl<R: Rules> Race<R> {
    pub(super) fn new(pawn: PawnChain<R>, state: &State<R>, limits: Limits) -> Self {
        Self { solver: Solver::new(&pawn.chain, limits), pawn, seats: state.positions().len() }
    }

    pub(super) fn covers(&self, state: &State<R>) -> bool {
        let goal = self.pawn.goal;
        let is_known = |node: Node<R>| node.cell == goal || self.pawn.number_of(&node).is_some();
        state.positions().len() == self.seats && Node::all(state).all(is_known)
    }

    /// `playing` are the seats of a state that it covers, in the order of their turns.
    pub(super) fn odds(&self, state: &State<R>, playing: &[usize]) -> Result<Odds> {
        run(&self.solver, &self.runners(state, playing), self.seats, None)
    }

    pub(super) fn lengths(&self, state: &State<R>, playing: &[usize]) -> Result<Distribution> {
        let (runners, mut pmf) = (self.runners(state, playing), vec![0.0]);
        if let [alone] = &runners[..] {
            return self.solver.distribution(alone.node);
        }
        run(&self.solver, &runners, self.seats, Some(&mut pmf))?;
        let tail = pmf.pop().unwrap_or(0.0);
        Ok(Distribution::of(pmf, tail))
    }

    fn runners(&self, state: &State<R>, playing: &[usize]) -> Vec<Runner> {
        let runner = |&seat: &usize| {
            let node = self.pawn.number_of(&Node::of(state, seat)).expect("it covers the state");
            Runner { seat, node, owed: state.owed_turns()[seat].into() }
        };
        playing.iter().map(runner).collect()
    }
}

/// The pawns that begin alike.
struct Group {
    flow: Flow,
    stranding: f64,
    /// The chances of not having finished before this round, of finishing in it, and of neither.
    round: (f64, f64, f64),
}

/// Adds to `pmf`, if there is one, the chance of a first finisher on each turn, and then the tail.
fn run(
    solver: &Solver,
    runners: &[Runner],
    seats: usize,
    mut pmf: Option<&mut Vec<f64>>,
) -> Result<Odds> {
    let stranding = solver.stranding()?;
    let certain = solver.chain().certain_to_finish();
    let is_certain = runners.iter().any(|runner| certain[runner.node]);
    let nobody_wins =
        if is_certain { 0.0 } else { runners.iter().map(|r| stranding[r.node]).product() };
    let mut win = vec![0.0; seats];
    if let [Runner { seat, node, .. }] = *runners {
        win[seat] = solver.finish()?[node];
        let turns = is_certain.then(|| solver.turns().map(|turns| turns[node])).transpose()?;
        return Ok(Odds::exact(win, nobody_wins, turns));
    }

    let mut budget = solver.limits().budget();
    let player = TurnPlayer::new(solver.chain(), solver.finish()?, &mut budget)?;
    let mut starts: Vec<_> = runners.iter().map(|r| (r.node, r.owed)).collect();
    starts.sort_unstable();
    starts.dedup();
    let group_of: Vec<usize> =
        runners.iter().map(|r| starts.partition_point(|&s| s < (r.node, r.owed))).collect();
    let means = solver.turns()?;
    let hopeful = runners.iter().map(|r| r.node).filter(|&node| !solver.chain().is_stranded(node));
    if let Some(leader) = hopeful.min_by(|&a, &b| means[a].total_cmp(&means[b])) {
        let work = solver.turns_to_follow(leader)? * player.work_per_turn as f64;
        budget.foresee(work * starts.len() as f64 / runners.len() as f64)?;
    }
    let mut groups = Vec::new();
    for (node, owed) in starts {
        let flow = player.begin(node, owed, &mut budget)?;
        groups.push(Group { flow, stranding: stranding[node], round: (1.0, 0.0, 1.0) });
    }

    // No pawn expects more turns than the longest wait for each roll, and for one more.
    let waits = solver.chain().kinds_of_turns().chain(runners.iter().map(|runner| runner.owed));
    let longest_wait = waits.fold(2, usize::max) as f64;
    let most_turns_left = longest_wait * (solver.most_rolls()? + 1.0) * runners.len() as f64;
    let mut turns = 0.0;
    let mut later_still_playing = vec![1.0; runners.len()];
    loop {
        budget.spend(if pmf.is_some() { ENTRY_COST } else { 8 } * runners.len())?;
        for group in &mut groups {
            let finishes = player.play(&mut group.flow, &mut budget)?;
            group.round = (group.round.2, finishes, group.flow.tail + group.stranding);
        }
        for place in (1..runners.len()).rev() {
            let (before, ..) = groups[group_of[place]].round;
            later_still_playing[place - 1] = later_still_playing[place] * before;
        }
        // The chances that no seat so far has finished, and that one of them yet will.
        let (mut still_playing, mut undecided) = (1.0, 0.0);
        for (place, runner) in runners.iter().enumerate() {
            let Group { flow, stranding, round: (before, finishes, after) } =
                &groups[group_of[place]];
            let rivals = still_playing * later_still_playing[place];
            turns += rivals * before;
            win[runner.seat] += rivals * finishes;
            pmf.iter_mut().for_each(|pmf| pmf.push(rivals * finishes));
            undecided = undecided * stranding + still_playing * flow.tail;
            still_playing *= after;
        }
        if undecided * if is_certain { most_turns_left } else { 1.0 } < NEGLIGIBLE {
            pmf.iter_mut().for_each(|pmf| pmf.push(undecided));
            return Ok(Odds::exact(win, nobody_wins, is_certain.then_some(turns)));
        }
    }
}
