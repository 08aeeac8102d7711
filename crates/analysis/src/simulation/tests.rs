//! Each fast path against the step function, roll for roll.

use ladders_board::Board;
use ladders_dice::internal::Outcomes;
use ladders_dice::{DiceSpec, Roll};
use ladders_rules::internal::{Asked, Explore, Inputs, Telling};
use ladders_rules::{
    AtArrive, Collision, Context, ExtraRoll, HouseRule, Interaction, Landing, Overshoot,
    Properties, Reason, Rivals, RuleSet, Rules, State, StreakPenalty, TableRule, Variant,
};
use pulp::Arch;
use rand_core::Rng;
use serde_json::{Value, json};

use super::batch::{Batch, RollLimits};
use super::chooser::Chooser;
use super::draws::{Draws, Sampler};
use super::lanes::SHORTEST_LAP;
use super::path::{Plan, SideBySide};
use super::row::LANES;
use super::strides::digits;
use super::tally::Ending;
use super::{Simulation, SimulationError, SimulationReport};
use crate::{Limits, Strategy};

const LIMITS: RollLimits =
    RollLimits { rolls_per_game: 10_000, cuts_off: false, rolls_in_all: None };

/// A user's rule with memory: the first snake does not bite.
struct Shield;

impl HouseRule for Shield {
    type Memory = bool;

    fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, used: &mut bool) {
        if !*used && landing.jump().is_some_and(|jump| jump.is_snake()) {
            landing.ignore_jump();
            *used = true;
        }
    }
}

/// A user's rule with a shared memory: ladders serve twice in a game.
struct Ropes;

impl TableRule for Ropes {
    type Memory = ();
    type Shared = u8;

    fn on_arrive(&self, at: &mut AtArrive<'_, Rivals>, _: &mut (), used: &mut u8) {
        match at.jump() {
            Some(jump) if jump.is_ladder() && *used == 2 => at.ignore_jump(),
            Some(jump) if jump.is_ladder() => *used += 1,
            _ => {}
        }
    }

    fn properties(&self) -> Properties {
        Properties::IGNORES_RIVALS
    }
}

fn small<R: Rules>(rules: R) -> Variant<R> {
    let board = Board::builder(30).jumps([(4, 12), (9, 21), (17, 6), (28, 11)]).build().unwrap();
    Variant::new(board).with_rules(rules).unwrap()
}

fn written(data: Value) -> RuleSet {
    RuleSet::new().with_written_rules(serde_json::from_value(data).unwrap())
}

/// Between them they have streaks, lost turns, counters, other dice and every kind of question.
fn rule_sets() -> Vec<RuleSet> {
    let sixes = ExtraRoll::on_totals([6]);
    let cells = RuleSet::new().with_skip_cells([2, 14]).with_again_cells([3, 19]);
    let options = |first: Value, second: Value| json!([first, second]);
    let mud = options(json!({ "label": "a", "skip": 3 }), json!({ "label": "b", "weight": 2 }));
    let dice = options(json!({ "label": "a" }), json!({ "label": "b", "dice": { "sides": 4 } }));
    let gate = options(json!({ "label": "a" }), json!({ "label": "b", "add": { "shut": 1 } }));
    vec![
        RuleSet::new().with_overshoot(Overshoot::Bounce),
        cells.clone().with_entry([1, 6]).with_doubles(sixes.clone().with_limit(None)),
        cells.with_doubles(sixes.clone().with_penalty(StreakPenalty::Rewind)),
        written(json!({ "house_rules": [
            { "name": "mud", "on": "rest", "if": { "cell": [2, 13] }, "then": { "chance": mud } },
            { "name": "dice", "on": "throw", "if": { "cell": ["22-29"] }, "then": { "choose": dice } },
        ]})),
        written(json!({ "counters": { "shut": { "max": 1, "shared": true } }, "house_rules": [
            { "name": "shut", "on": "arrive", "if": { "counters": { "shut": [1] } },
              "then": { "ignore_jump": true } },
            { "name": "gate", "on": "rest", "if": { "cell": [12] }, "then": { "ask": gate } },
        ]}))
        .with_doubles(sixes),
    ]
}

/// The inputs of the branch of a roll that lies at this point between 0 and 1.
struct AtPoint<'a, R: Rules>(f64, &'a Variant<R>);

impl<R: Rules> AtPoint<'_, R> {
    fn pick(&mut self, weights: Vec<f64>) -> Option<usize> {
        self.0 *= weights.iter().sum::<f64>();
        weights.iter().position(|weight| {
            let is_within = self.0 < *weight;
            self.0 = if is_within { self.0 / weight } else { self.0 - weight };
            is_within
        })
    }
}

impl<R: Rules> Inputs for AtPoint<'_, R> {
    fn roll(&mut self, other: Option<&DiceSpec>) -> Option<Roll> {
        let rolls = other.unwrap_or(self.1.dice()).chances(self.1.detail()).unwrap();
        Some(rolls[self.pick(rolls.iter().map(|&(_, chance)| chance).collect())?].0)
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        self.pick(asked.weights().collect())
    }
}

/// A game that is played by the step function alone, and counted as the rules say.
struct Referee<'a, R: Rules> {
    variant: &'a Variant<R>,
    state: State<R>,
    turns: u64,
    rolls: u64,
    /// The turns that were lost after the last roll.
    lost: usize,
}

impl<R: Rules> Referee<'_, R> {
    /// Plays the branch in the middle of the `outcome`. Returns the winner, if there is one.
    fn play(&mut self, chances: &[f64], outcome: usize) -> Option<usize> {
        let point = chances[..outcome].iter().sum::<f64>() + chances[outcome] / 2.0;
        let inputs = &mut AtPoint(point, self.variant);
        let step = self.variant.step_from(&mut self.state, inputs, Telling::Nothing).unwrap();
        self.turns += std::mem::take(&mut self.lost) as u64 + u64::from(!step.rolls_again());
        (self.rolls, self.lost) = (self.rolls + 1, step.passed_over().len());
        (step.reason() == Reason::Win).then_some(step.seat())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Path {
    Stepped,
    LookedUp,
    Strides,
    Lanes,
}

fn path_of<R: Rules>(plan: &Plan<'_, R>) -> Path {
    match (&plan.side_by_side, &plan.table) {
        (Some(SideBySide::Strides(_)), _) => Path::Strides,
        (Some(SideBySide::Lanes(_)), _) => Path::Lanes,
        (None, Some(_)) => Path::LookedUp,
        (None, None) => Path::Stepped,
    }
}

/// Plays a batch by its plan, and again with referees who get the same draws.
fn assert_follows_the_step_function<R: Rules>(variant: &Variant<R>, first: &State<R>, path: Path) {
    let limits = RollLimits { cuts_off: path == Path::LookedUp, ..LIMITS };
    let chooser = Chooser::new(variant, first, Strategy::Random, Limits::default());
    let mut plan = Plan::new(&chooser, limits);
    assert_eq!(path_of(&plan), path, "{variant}");
    let batch = || Batch::new(if path == Path::LookedUp { 40 } else { 150 }, 7, limits);
    let [mut played, mut without_vectors, mut expected] = [batch(), batch(), batch()];
    plan.play(&mut played).unwrap();
    plan.instructions = Arch::Scalar;
    plan.play(&mut without_vectors).unwrap();

    let table = &plan.table.as_ref().unwrap().0;
    let (chances, players) = (&table.chances[..], first.positions().len());
    let (sampler, rolls_a_draw): (&Sampler, _) = match &plan.side_by_side {
        Some(SideBySide::Strides(strides)) => (&strides.sampler, strides.rolls),
        _ => (&table.sampler, 1),
    };
    // The first word seeds the dice of the general path.
    expected.rng.next_u64();
    let mut draws = Draws::new(sampler, expected.rng.clone());
    let new_game = |_| Referee { variant, state: first.clone(), turns: 0, rolls: 0, lost: 0 };
    let (mut games, mut wins) = ((0..expected.games).map(new_game), vec![0; players]);
    let mut count = |game: &Referee<'_, R>, winner: usize| {
        expected.tally.count(Ending::Won { turns: game.turns });
        expected.tally.rolls += game.rolls;
        wins[winner] += 1;
    };
    if path == Path::LookedUp {
        let mut outcomes = draws.one_by_one();
        for mut game in games {
            let winner = outcomes.find_map(|outcome| game.play(chances, outcome)).unwrap();
            count(&game, winner);
        }
    } else {
        let lap = if path == Path::Lanes { players.max(SHORTEST_LAP) } else { 1 };
        let mut lanes = Vec::from_iter((0..LANES).map(|_| (games.next(), 0)));
        while lanes.iter().any(|(game, _)| game.is_some()) {
            let rows = Vec::from_iter((0..lap).map(|_| draws.next_row()));
            for (lane, (held, idle)) in lanes.iter_mut().enumerate() {
                let Some(game) = held else { continue };
                let of_row =
                    |row: &[u16; LANES]| digits(row[lane].into(), chances.len(), rolls_a_draw);
                let winner = rows.iter().flat_map(of_row).find_map(|outcome| {
                    // In lanes, each lost turn takes a draw.
                    if path == Path::Lanes && *idle < game.lost {
                        *idle += 1;
                        return None;
                    }
                    *idle = 0;
                    game.play(chances, outcome)
                });
                if let Some(winner) = winner {
                    count(game, winner);
                    *held = games.next();
                }
            }
        }
    }
    assert_eq!(played.tally, expected.tally, "{variant}");
    assert_eq!(without_vectors.tally, expected.tally, "{variant}");
    let seats = (first.current_seat().unwrap(), players);
    assert_eq!(SimulationReport::new(&played.tally, seats, 0, None).wins(), wins, "{variant}");
}

/// Three players, of whom the first may owe turns and the second has just rolled a six.
fn game_under_way<R: Rules>(variant: &Variant<R>) -> State<R> {
    let mut state = variant.start_from(&[1, 10, 20]).unwrap();
    for point in [0.001, 0.999] {
        variant.step_from(&mut state, &mut AtPoint(point, variant), Telling::Nothing).unwrap();
    }
    state
}

fn assert_tables_follow_the_step_function(path: Path) {
    for rules in rule_sets() {
        for collision in [Collision::Share, Collision::Bump, Collision::Swap] {
            let variant = small(rules.clone().with_interaction(collision));
            assert_follows_the_step_function(&variant, &game_under_way(&variant), path);
        }
    }
    let own = RuleSet::new().with_house_rule(Shield).with_table_rule(Ropes);
    let own = small(own.with_interaction(Collision::Bump));
    assert_follows_the_step_function(&own, &own.start(2).unwrap(), path);
    let crowd = small(RuleSet::new()).with_dice(DiceSpec::weighted(2, &[1., 2., 0., 3.]).unwrap());
    let crowd = crowd.with_rules(RuleSet::new().with_overshoot(Overshoot::Allow)).unwrap();
    assert_follows_the_step_function(&crowd, &crowd.start(11).unwrap(), path);
}

#[test]
fn look_ups_follow_the_step_function() {
    assert_tables_follow_the_step_function(Path::LookedUp);
}

#[test]
fn lanes_follow_the_step_function() {
    assert_tables_follow_the_step_function(Path::Lanes);
}

#[test]
fn strides_follow_the_step_function() {
    for variant in rule_sets().into_iter().map(small) {
        assert_follows_the_step_function(&variant, &variant.start(1).unwrap(), Path::Strides);
    }
    let own = small(RuleSet::new().with_house_rule(Shield).with_table_rule(Ropes));
    assert_follows_the_step_function(&own, &own.start(1).unwrap(), Path::Strides);
}

#[test]
fn long_games_keep_their_counts_in_lanes() {
    let slow = json!({ "house_rules": [{ "name": "slow", "on": "rest", "then": { "skip": 40 } }] });
    let variant = small(written(slow).with_again_cells([3]));
    assert_follows_the_step_function(&variant, &variant.start(1).unwrap(), Path::Lanes);
}

#[test]
fn what_no_table_can_hold_is_stepped() {
    struct Idle;
    impl Interaction for Idle {
        fn after_move(&self, _: &mut ladders_rules::Table<'_>) {}
    }
    struct Odometer;
    impl HouseRule for Odometer {
        type Memory = u64;
        fn on_land(&self, _: &Context<'_>, _: &mut Landing<'_>, landings: &mut u64) {
            *landings += 1;
        }
    }
    fn path<R: Rules>(rules: R) -> Path {
        let variant = small(rules);
        let first = variant.start(2).unwrap();
        let chooser = Chooser::new(&variant, &first, Strategy::Best, Limits::default());
        path_of(&Plan::new(&chooser, LIMITS))
    }
    let shy =
        json!({ "name": "shy", "on": "rest", "if": { "rival": true }, "then": { "skip": 1 } });
    assert_eq!(path(RuleSet::new().with_interaction(Idle)), Path::Stepped);
    assert_eq!(path(RuleSet::new().with_house_rule(Odometer)), Path::Stepped);
    assert_eq!(path(written(json!({ "house_rules": [shy] }))), Path::Stepped);
}

#[test]
fn a_game_that_may_yet_end_is_an_error_on_every_path() {
    // Only one face in six escapes each wall of snakes, so a game takes millions of rolls.
    let snakes = (1..60).filter(|cell| cell % 6 != 0 && *cell > 6).map(|cell| (cell, 1));
    let variant = Variant::new(Board::builder(60).snakes(snakes).build().unwrap());
    let shy =
        json!({ "name": "shy", "on": "rest", "if": { "rival": true }, "then": { "skip": 1 } });
    let (plain, shy) = (RuleSet::new(), written(json!({ "house_rules": [shy] })));
    for (rules, players, games) in
        [(&plain, 1, 3000), (&plain, 2, 3000), (&plain, 2, 9), (&shy, 2, 9)]
    {
        let variant = variant.clone().with_rules(rules.clone()).unwrap();
        let simulation = Simulation { limits: LIMITS, ..Simulation::new(&variant) };
        let error = simulation.with_players(players).with_games(games).run().unwrap_err();
        assert_eq!(error, SimulationError::GameTooLong { rolls: 10_000 }, "{variant}");
    }
}
