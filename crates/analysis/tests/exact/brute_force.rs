//! A reference that shares only the step function with the analyser: it lists whole states and
//! every order of the faces, and pushes chances forward one roll at a time.

use std::collections::HashMap;

use ladders_rules::{Reason, Rules, State, Transition, Variant};

struct Move {
    chance: f64,
    /// `None` if the roll wins.
    next: Option<usize>,
    turns: usize,
    step: Transition,
}

pub struct BruteForce<R: Rules> {
    states: Vec<State<R>>,
    moves: Vec<Vec<Move>>,
    can_finish: Vec<bool>,
}

/// Sums over all games, until the next finish or a stalemate.
#[derive(Default)]
pub struct Sums {
    pub win: Vec<f64>,
    pub turns: f64,
    pub turns_squared: f64,
    pub rolls: f64,
    pub rolls_from: HashMap<u32, f64>,
    pub landings_on: HashMap<u32, f64>,
}

impl<R: Rules> BruteForce<R> {
    pub fn new(variant: &Variant<R>, root: &State<R>) -> Self {
        let outcomes = variant.dice().outcomes().unwrap();
        let mut states = vec![root.clone()];
        let mut numbers = HashMap::from([(root.clone(), 0)]);
        let mut moves = Vec::new();
        while let Some(state) = states.get(moves.len()).cloned() {
            let play = |&(roll, chance)| {
                let mut state = state.clone();
                let step = variant.step(&mut state, roll).unwrap();
                if step.reason() == Reason::Win {
                    return Move { chance, next: None, turns: 1, step };
                }
                let next = *numbers.entry(state.clone()).or_insert_with(|| {
                    states.push(state);
                    states.len() - 1
                });
                let turns = if step.rolls_again() { 0 } else { 1 + step.passed_over().len() };
                Move { chance, next: Some(next), turns, step }
            };
            moves.push(outcomes.iter().map(play).collect());
        }
        let mut found = Self { states, moves, can_finish: Vec::new() };
        found.can_finish = found.reaches(|played| played.next.is_none());
        found
    }

    fn reaches(&self, is_wanted: impl Fn(&Move) -> bool) -> Vec<bool> {
        let mut reaches = vec![false; self.states.len()];
        loop {
            let leads_on = |m: &Move| is_wanted(m) || m.next.is_some_and(|next| reaches[next]);
            let further: Vec<_> = self.moves.iter().map(|all| all.iter().any(leads_on)).collect();
            if further == reaches {
                return reaches;
            }
            reaches = further;
        }
    }

    /// Each state, and whether anybody can finish from it.
    pub fn states(&self) -> impl Iterator<Item = (&State<R>, bool)> {
        self.states.iter().zip(self.can_finish.iter().copied())
    }

    pub fn is_certain(&self) -> bool {
        !self.can_finish.contains(&false)
    }

    pub fn has_an_endless_turn(&self) -> bool {
        self.reaches(|played| played.turns > 0).contains(&false)
    }

    pub fn lands_on(&self, cell: u32) -> bool {
        self.moves.iter().flatten().any(|played| played.step.landed() == Some(cell))
    }

    /// The fewest rolls, and the fewest turns.
    pub fn minima(&self) -> [Option<usize>; 2] {
        [|_: &Move| 1, |played: &Move| played.turns].map(|cost| {
            let mut least: Vec<Option<usize>> = vec![None; self.states.len()];
            loop {
                let through = |m: &Move| Some(cost(m) + m.next.map_or(Some(0), |n| least[n])?);
                let better: Vec<_> =
                    self.moves.iter().map(|all| all.iter().filter_map(through).min()).collect();
                if better == least {
                    return least[0];
                }
                least = better;
            }
        })
    }

    pub fn sums(&self) -> Sums {
        let mut sums = Sums { win: vec![0.0; self.states[0].positions().len()], ..Sums::default() };
        let mut visits = vec![0.0; self.states.len()];
        // For each state: its chance, times 1, the turns so far, and their square.
        let mut now = vec![[0.0; 3]; self.states.len()];
        now[0][0] = 1.0;
        while now.iter().map(|moments| moments[0]).sum::<f64>() > 1e-14 {
            let mut next = vec![[0.0; 3]; now.len()];
            for (state, &[mass, first, second]) in now.iter().enumerate() {
                if !self.can_finish[state] {
                    continue;
                }
                visits[state] += mass;
                for Move { chance, next: target, turns, step } in &self.moves[state] {
                    let turns = *turns as f64;
                    let [mass, first, second] = [
                        chance * mass,
                        chance * (first + turns * mass),
                        chance * (second + turns * (2.0 * first + turns * mass)),
                    ];
                    if let Some(target) = *target {
                        let sum = &mut next[target];
                        *sum = [sum[0] + mass, sum[1] + first, sum[2] + second];
                    } else {
                        sums.win[step.seat()] += mass;
                        sums.turns += first;
                        sums.turns_squared += second;
                    }
                }
            }
            now = next;
        }
        for (played, visits) in self.moves.iter().zip(visits) {
            sums.rolls += visits;
            *sums.rolls_from.entry(played[0].step.from()).or_default() += visits;
            for Move { chance, step, .. } in played {
                if let Some(cell) = step.landed().filter(|&cell| cell != step.to()) {
                    *sums.landings_on.entry(cell).or_default() += visits * chance;
                }
            }
        }
        sums
    }

    /// The chance that the game ends on each of its first `turns` turns, from turn 0.
    pub fn pmf(&self, turns: usize) -> Vec<f64> {
        let mut pmf = vec![0.0; turns];
        let mut masses = vec![vec![0.0; self.states.len()]; turns + 2];
        masses[0][0] = 1.0;
        for turn in 0..turns - 1 {
            while let Some(state) = masses[turn].iter().position(|&mass| mass > 1e-17) {
                let mass = std::mem::take(&mut masses[turn][state]);
                for played in &self.moves[state] {
                    *match played.next {
                        Some(next) => &mut masses[turn + played.turns][next],
                        None => &mut pmf[turn + 1],
                    } += mass * played.chance;
                }
            }
        }
        pmf
    }
}
