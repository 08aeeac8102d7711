//! Each fast path against the step function, roll for roll.

use ladders_board::Board;
use ladders_dice::{DiceSpec, Roll, SeededRng};
use ladders_rules::{
    Collision, Context, ExtraRoll, HouseRule, Interaction, Landing, Overshoot, Reason, RuleSet,
    Rules, State, StreakPenalty, Variant,
};
use rand_core::Rng;

use super::batch::{Batch, RollLimits};
use super::draws::{Draws, LANES, Sampler};
use super::path::{Path, Plan};
use super::strides::digits;
use super::tally::{Ending, Tally};
use super::{Simulation, SimulationError, looked_up};

const LIMITS: RollLimits =
    RollLimits { rolls_per_game: 10_000, cuts_off: false, rolls_in_all: u64::MAX };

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

fn classic<R: Rules>(rules: R) -> Variant<R> {
    Variant::new(Board::classic()).with_rules(rules).unwrap()
}

fn independent_variants() -> Vec<Variant> {
    let sixes = ExtraRoll::on_totals([6]);
    let cells = RuleSet::new().with_skip_cells([2, 14, 40]).with_again_cells([3, 44]);
    let bounce = RuleSet::new().with_overshoot(Overshoot::Bounce);
    vec![
        classic(RuleSet::new()),
        classic(cells.clone().with_entry([1, 6]).with_doubles(sixes.clone().with_limit(None))),
        classic(cells.with_doubles(sixes.with_penalty(StreakPenalty::Rewind))),
        classic(bounce.with_doubles(ExtraRoll::on_doubles()))
            .with_dice(DiceSpec::standard(2, 6).unwrap()),
    ]
}

/// A game that is played by the step function alone, and counted as the rules say.
struct Referee<'a, R: Rules> {
    variant: &'a Variant<R>,
    state: State<R>,
    turns: u64,
    rolls: u64,
}

impl<'a, R: Rules> Referee<'a, R> {
    fn new(variant: &'a Variant<R>, first: &State<R>) -> Self {
        Self { variant, state: first.clone(), turns: 0, rolls: 0 }
    }

    fn play(&mut self, roll: Roll) -> Option<(Ending, u64)> {
        let transition = self.variant.step(&mut self.state, roll).unwrap();
        self.rolls += 1;
        self.turns += u64::from(!transition.rolls_again());
        let ending = Ending::Won { seat: transition.seat(), turns: self.turns };
        self.turns += transition.passed_over().len() as u64;
        (transition.reason() == Reason::Win).then_some((ending, self.rolls))
    }
}

fn batch<R: Rules>(first: &State<R>) -> Batch {
    let tally = Tally::new(first.positions().len());
    Batch { games: 200, rng: SeededRng::new(7), limits: LIMITS, tally }
}

fn assert_look_ups_follow_the_step_function<R: Rules>(variant: &Variant<R>, first: &State<R>) {
    let plan = Plan::new(variant, first, RollLimits { cuts_off: true, ..LIMITS });
    let Path::LookedUp(table) = &plan.path else { panic!("{variant} has no table") };
    for seed in 0..40 {
        let outcomes = || Draws::new(&table.sampler, SeededRng::new(seed)).one_by_one();
        let mut referee = Referee::new(variant, first);
        let expected = outcomes().find_map(|outcome| referee.play(table.rolls[outcome]));
        let played = looked_up::play_game(table, &mut table.first.clone(), &mut outcomes(), 10_000);
        assert_eq!(Some(played), expected, "{variant}, seed {seed}");
    }
}

/// Three players, of whom the second has just rolled a six and the first may owe a turn.
fn game_under_way<R: Rules>(variant: &Variant<R>) -> State<R> {
    let mut state = variant.start_from(&[38, 20, 60]).unwrap();
    for roll in ["2", "6"] {
        variant.step(&mut state, roll.parse().unwrap()).unwrap();
    }
    state
}

#[test]
fn look_ups_follow_the_step_function() {
    let weighted = DiceSpec::weighted(1, &[1.0, 2.0, 0.0, 0.5]).unwrap();
    for variant in independent_variants() {
        for variant in [variant.clone().with_dice(weighted.clone()), variant] {
            assert_look_ups_follow_the_step_function(&variant, &variant.start(1).unwrap());
            assert_look_ups_follow_the_step_function(&variant, &game_under_way(&variant));
        }
    }
    let shielded = classic(RuleSet::new().with_house_rule(Shield));
    assert_look_ups_follow_the_step_function(&shielded, &shielded.start(2).unwrap());
}

/// Plays a batch by its plan, and again with a referee in each lane, to whom a draw is `rolls`.
fn assert_side_by_side_games_match<R: Rules>(
    (variant, first): (&Variant<R>, &State<R>),
    plan: &Plan<'_, R>,
    sampler: &Sampler,
    rolls: impl Fn(usize) -> Vec<Roll>,
) {
    let (mut played, mut expected) = (batch(first), batch(first));
    plan.play(&mut played).unwrap();

    // The first word seeds the dice of the general path.
    expected.rng.next_u64();
    let mut draws = Draws::new(sampler, expected.rng.clone());
    let mut games = (0..expected.games).map(|_| Referee::new(variant, first));
    let mut lanes = Vec::from_iter((0..LANES).map(|_| games.next()));
    while lanes.iter().any(Option::is_some) {
        let round = Vec::from_iter(first.positions().iter().map(|_| draws.next_row()));
        for (index, lane) in lanes.iter_mut().enumerate() {
            let Some(game) = lane else { continue };
            let mut rolls = round.iter().flat_map(|row| rolls(row[index].into()));
            if let Some((ending, rolls)) = rolls.find_map(|roll| game.play(roll)) {
                expected.count(ending, rolls).unwrap();
                *lane = games.next();
            }
        }
    }
    assert_eq!(played.tally, expected.tally, "{variant}");
}

fn assert_strides_follow_the_step_function<R: Rules>(variant: &Variant<R>) {
    let first = variant.start(1).unwrap();
    let plan = Plan::new(variant, &first, LIMITS);
    let Path::Strides(table, strides) = &plan.path else { panic!("{variant} has no strides") };
    assert_side_by_side_games_match((variant, &first), &plan, &strides.sampler, |case| {
        digits(case, table.rolls.len(), strides.rolls).map(|digit| table.rolls[digit]).collect()
    });
}

#[test]
fn strides_follow_the_step_function() {
    independent_variants().iter().for_each(assert_strides_follow_the_step_function);
    assert_strides_follow_the_step_function(&classic(RuleSet::new().with_house_rule(Shield)));
}

#[test]
fn lanes_follow_the_step_function() {
    for collision in [Collision::Share, Collision::Bump, Collision::Swap] {
        for overshoot in [Overshoot::Stay, Overshoot::Bounce] {
            let rules = RuleSet::new().with_interaction(collision).with_overshoot(overshoot);
            let variant = classic(rules.with_entry([1, 2, 6]));
            assert_lanes_follow_the_step_function(&variant, &variant.start(4).unwrap());
            assert_lanes_follow_the_step_function(&variant, &game_under_way(&variant));
        }
    }
}

fn assert_lanes_follow_the_step_function(variant: &Variant, first: &State) {
    let plan = Plan::new(variant, first, LIMITS);
    let Path::Lanes(table, _) = &plan.path else { panic!("{variant} has no lanes") };
    assert_side_by_side_games_match((variant, first), &plan, &table.sampler, |draw| {
        vec![table.rolls[draw]]
    });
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
    fn is_stepped<R: Rules>(rules: R) -> bool {
        let variant = classic(rules);
        matches!(Plan::new(&variant, &variant.start(2).unwrap(), LIMITS).path, Path::Stepped)
    }
    let bump = RuleSet::new().with_interaction(Collision::Bump);
    assert!(is_stepped(RuleSet::new().with_interaction(Idle)));
    assert!(is_stepped(RuleSet::new().with_house_rule(Odometer)));
    assert!(is_stepped(bump.clone().with_house_rule(Shield)));
    assert!(is_stepped(bump.with_skip_cells([5])));
}

#[test]
fn a_game_that_may_yet_end_is_an_error_on_every_path() {
    // Only one face in six escapes each wall of snakes, so a game takes millions of rolls.
    let snakes = (1..60).filter(|cell| cell % 6 != 0 && *cell > 6).map(|cell| (cell, 1));
    let variant = Variant::new(Board::builder(60).snakes(snakes).build().unwrap());
    let sixes = RuleSet::new().with_doubles(ExtraRoll::on_totals([6]).with_limit(None));
    let both = sixes.clone().with_interaction(Collision::Bump);
    for (rules, players) in [(RuleSet::new(), 1), (RuleSet::new(), 2), (sixes, 2), (both, 2)] {
        let variant = variant.clone().with_rules(rules).unwrap();
        let simulation = Simulation { limits: LIMITS, ..Simulation::new(&variant) };
        let error = simulation.with_players(players).run().unwrap_err();
        assert_eq!(error, SimulationError::GameTooLong { rolls: 10_000 }, "{variant}");
    }
}
