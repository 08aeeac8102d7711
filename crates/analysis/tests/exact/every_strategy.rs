//! A reference for games with questions. It shares only the step function with the analyser: it
//! lists whole states, and solves each strategy on its own by Gaussian elimination.

use ladders_analysis::Bot;
use ladders_dice::Roll;
use ladders_rules::{Need, Question, QuestionKind, Reason, State, Variant};

enum Tree {
    Chance(Vec<(f64, Tree)>),
    /// The number of the decision, and its options.
    Choice(usize, Vec<Tree>),
    /// The next state, or `None` for a win, and the turns that end.
    End(Option<usize>, usize),
}

pub struct Decision {
    pub state: State,
    pub question: Question,
    pub answers: Vec<usize>,
}

pub struct TinyGame {
    states: Vec<State>,
    trees: Vec<Tree>,
    pub decisions: Vec<Decision>,
}

/// From the start: each seat's chance, and the mean turns of the games that somebody wins.
#[derive(Debug)]
pub struct Outcome {
    pub win: Vec<f64>,
    pub turns: f64,
}

impl TinyGame {
    pub fn new(variant: &Variant, players: usize) -> Self {
        let states = vec![variant.start(players).unwrap()];
        let mut game = Self { states, trees: Vec::new(), decisions: Vec::new() };
        while let Some(state) = game.states.get(game.trees.len()).cloned() {
            let tree = game.grow(variant, &state, None, &[]);
            game.trees.push(tree);
        }
        game
    }

    fn grow(
        &mut self,
        variant: &Variant,
        state: &State,
        roll: Option<Roll>,
        answers: &[usize],
    ) -> Tree {
        match variant.need(state, roll, answers).unwrap() {
            Some(Need::Roll(dice)) => {
                let grow =
                    |(roll, chance)| (chance, self.grow(variant, state, Some(roll), answers));
                Tree::Chance(dice.outcomes().unwrap().into_iter().map(grow).collect())
            }
            Some(Need::Answer(question)) => {
                let grow = |option| self.grow(variant, state, roll, &[answers, &[option]].concat());
                let options: Vec<Tree> = (0..question.options().len()).map(grow).collect();
                if question.kind() != QuestionKind::Choose {
                    let sum: f64 = question.weights().iter().sum();
                    return Tree::Chance(
                        question.weights().iter().map(|w| w / sum).zip(options).collect(),
                    );
                }
                self.decisions.push(Decision {
                    state: state.clone(),
                    question,
                    answers: answers.to_vec(),
                });
                Tree::Choice(self.decisions.len() - 1, options)
            }
            None => {
                let mut next = state.clone();
                let step = variant.step_with(&mut next, roll, answers).unwrap();
                if step.reason() == Reason::Win {
                    return Tree::End(None, 1);
                }
                if !self.states.contains(&next) {
                    self.states.push(next.clone());
                }
                let turns = if step.rolls_again() { 0 } else { 1 + step.passed_over().len() };
                Tree::End(self.states.iter().position(|known| *known == next), turns)
            }
        }
    }

    /// What `bot` picks at each decision.
    pub fn picks_of(&self, bot: &Bot) -> Vec<Option<usize>> {
        self.decisions
            .iter()
            .map(|d| Some(bot.answer(&d.state, &d.question, &d.answers, 0)))
            .collect()
    }

    /// Every way in which `seat` can change its own `picks`.
    pub fn strategies(&self, seat: usize, picks: &[Option<usize>]) -> Vec<Vec<Option<usize>>> {
        let mut all = vec![picks.to_vec()];
        for (number, decision) in self.decisions.iter().enumerate() {
            if decision.state.current_seat() == Some(seat) {
                let vary = |picks: &Vec<Option<usize>>, option| {
                    let mut picks = picks.clone();
                    picks[number] = Some(option);
                    picks
                };
                let options = 0..decision.question.options().len();
                all = options
                    .flat_map(|option| Vec::from_iter(all.iter().map(|p| vary(p, option))))
                    .collect();
            }
        }
        all
    }

    /// A decision without a pick is made at random.
    pub fn outcome(&self, picks: &[Option<usize>]) -> Outcome {
        let rows = Vec::from_iter(self.trees.iter().map(|tree| ends(tree, 1.0, picks)));
        let mut can_win = vec![false; rows.len()];
        for state in (0..rows.len()).flat_map(|_| 0..rows.len()) {
            can_win[state] = rows[state].iter().any(|end| end.0.is_none_or(|next| can_win[next]));
        }
        let solve = |reward: &dyn Fn(usize, &End) -> f64| {
            let mut system = vec![vec![0.0; rows.len() + 1]; rows.len()];
            for (state, row) in rows.iter().enumerate() {
                system[state][state] = 1.0;
                for end in row.iter().filter(|_| can_win[state]) {
                    end.0.into_iter().for_each(|next| system[state][next] -= end.2);
                    system[state][rows.len()] += end.2 * reward(state, end);
                }
            }
            eliminate(system)
        };
        let wins = |seat| {
            solve(&|state, end| {
                f64::from(end.0.is_none() && self.states[state].current_seat() == Some(seat))
            })
        };
        let wins = Vec::from_iter((0..self.states[0].positions().len()).map(wins));
        let finish = |state: usize| wins.iter().map(|win| win[state]).sum::<f64>();
        let turns = solve(&|_, end| end.1 as f64 * end.0.map_or(1.0, finish))[0] / finish(0);
        Outcome { win: wins.iter().map(|win| win[0]).collect(), turns }
    }
}

/// The next state, the turns and the chance.
type End = (Option<usize>, usize, f64);

fn ends(tree: &Tree, chance: f64, picks: &[Option<usize>]) -> Vec<End> {
    match tree {
        Tree::End(next, turns) => vec![(*next, *turns, chance)],
        Tree::Chance(ways) => {
            ways.iter().flat_map(|(p, tree)| ends(tree, chance * p, picks)).collect()
        }
        Tree::Choice(number, options) => match picks[*number] {
            Some(pick) => ends(&options[pick], chance, picks),
            None => options
                .iter()
                .flat_map(|tree| ends(tree, chance / options.len() as f64, picks))
                .collect(),
        },
    }
}

/// The diagonal dominates, so no pivot need be sought.
fn eliminate(mut system: Vec<Vec<f64>>) -> Vec<f64> {
    for pivot in 0..system.len() {
        let row = system[pivot].clone();
        for (_, other) in
            system.iter_mut().enumerate().filter(|(at, other)| *at != pivot && other[pivot] != 0.0)
        {
            let factor = other[pivot] / row[pivot];
            other.iter_mut().zip(&row).for_each(|(entry, own)| *entry -= factor * own);
        }
    }
    system.iter().enumerate().map(|(at, row)| row[system.len()] / row[at]).collect()
}
