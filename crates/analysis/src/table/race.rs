//! The odds of pawns that cannot affect each other, from each one's own turns.

use ladders_rules::{Rules, State};

use super::Odds;
use crate::chain::{Node, PawnChain};
use crate::error::Result;
use crate::flow::{Flow, TurnPlayer};
use crate::solve::Solver;

/// Rounds are played until later ones can add no more than this to any figure.
const NEGLIGIBLE: f64 = 1e-13;

/// A lone pawn's chain that holds the pawn of every seat.
pub(super) struct Race<R: Rules> {
    pub(super) pawn: PawnChain<R>,
    pub(super) solver: Solver,
}

/// A seat that has not finished.
struct Runner {
    seat: usize,
    node: usize,
    owes_turn: bool,
}

impl<R: Rules> Race<R> {
    /// `seats` are those still playing, in the order of their turns. `None` if the chain lacks
    /// one of their pawns.
    pub(super) fn odds(&self, state: &State<R>, seats: &[usize]) -> Option<Result<Odds>> {
        let runner = |&seat: &usize| {
            let node = self.pawn.number_of(&Node::of(state, seat))?;
            Some(Runner { seat, node, owes_turn: state.owed_turns()[seat] > 0 })
        };
        let runners: Vec<Runner> = seats.iter().map(runner).collect::<Option<_>>()?;
        Some(run(&self.solver, &runners, state.positions().len()))
    }
}

/// The pawns that begin alike.
struct Group {
    flow: Flow,
    stranding: f64,
    /// The chances of not having finished before this round, of finishing in it, and of neither.
    round: (f64, f64, f64),
}

fn run(solver: &Solver, runners: &[Runner], seats: usize) -> Result<Odds> {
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
    let player = TurnPlayer::new(solver, &mut budget)?;
    let mut starts: Vec<_> = runners.iter().map(|r| (r.node, r.owes_turn)).collect();
    starts.sort_unstable();
    starts.dedup();
    let group_of: Vec<usize> =
        runners.iter().map(|r| starts.partition_point(|&s| s < (r.node, r.owes_turn))).collect();
    let means = solver.turns()?;
    let hopeful = runners.iter().map(|r| r.node).filter(|&node| !solver.chain().is_stranded(node));
    if let Some(leader) = hopeful.min_by(|&a, &b| means[a].total_cmp(&means[b])) {
        budget.foresee(player.work_from(leader)? * starts.len() as f64 / runners.len() as f64)?;
    }
    let mut groups = Vec::new();
    for (node, owes_turn) in starts {
        let flow = player.begin(node, owes_turn, &mut budget)?;
        groups.push(Group { flow, stranding: stranding[node], round: (1.0, 0.0, 1.0) });
    }

    // No pawn expects more than two turns for each roll, and one that it owes.
    let most_turns_left = (2.0 * solver.most_rolls()? + 1.0) * runners.len() as f64;
    let mut turns = 0.0;
    let mut later_still_playing = vec![1.0; runners.len()];
    loop {
        budget.spend(8 * runners.len())?;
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
            undecided = undecided * stranding + still_playing * flow.tail;
            still_playing *= after;
        }
        if undecided * if is_certain { most_turns_left } else { 1.0 } < NEGLIGIBLE {
            return Ok(Odds::exact(win, nobody_wins, is_certain.then_some(turns)));
        }
    }
}
