//! Simulation from outside: against the exact figures, and on games that do not end.

use ladders_analysis::{Limits, LiveOdds, Simulation, SimulationError, SimulationReport, Solo};
use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::{
    Collision, ExtraRoll, Interaction, RuleSet, Rules, State, StepError, StreakPenalty, Table,
    Variant,
};

const GAMES: u64 = 12_000;

/// A user's interaction: a rival who is landed on goes to this cell.
struct SendTo(u32);

impl Interaction for SendTo {
    fn after_move(&self, table: &mut Table<'_>) {
        for (seat, cell) in table.rivals() {
            if cell == table.to() {
                table.place(seat, self.0);
            }
        }
    }
}

fn small<R: Rules>(rules: R) -> Variant<R> {
    let board = Board::builder(20).jumps([(3, 11), (13, 5), (18, 8)]).build().unwrap();
    Variant::new(board).with_rules(rules).unwrap()
}

fn bump() -> RuleSet {
    RuleSet::new().with_interaction(Collision::Bump)
}

fn play<R: Rules>(variant: &Variant<R>, players: usize, games: u64) -> SimulationReport {
    Simulation::new(variant).with_players(players).with_games(games).run().unwrap()
}

/// Each figure must lie within four standard errors of the exact one.
fn assert_agrees<R: Rules>(variant: &Variant<R>, state: &State<R>) {
    let exact = LiveOdds::new(variant, Limits::default()).at(state).unwrap();
    assert!(exact.sample().is_none());
    let report = Simulation::new(variant).with_state(state).with_games(GAMES).run().unwrap();
    assert_eq!((report.games(), report.cut_off()), (GAMES, 0));
    let counts = report.wins().iter().copied().chain([report.unfinished()]);
    for (count, chance) in counts.zip(exact.win().iter().copied().chain([exact.nobody_wins()])) {
        let error = (chance * (1.0 - chance) / GAMES as f64).sqrt();
        let share = count as f64 / GAMES as f64;
        assert!((share - chance).abs() <= 4.0 * error + 1e-9, "{variant}: {share} for {chance}");
    }
    if let Some(mean) = exact.mean_turns() {
        let miss = report.mean_turns().unwrap() - mean;
        assert!(miss.abs() <= 4.0 * report.turns_standard_error().unwrap(), "{variant}: {miss}");
    }
}

#[test]
fn every_path_agrees_with_the_exact_figures() {
    let sixes = ExtraRoll::on_totals([6]).with_penalty(StreakPenalty::Rewind);
    let busy = RuleSet::new().with_doubles(sixes).with_skip_cells([7]).with_again_cells([9]);
    let weighted = DiceSpec::weighted(1, &[3.0, 1.0, 0.0, 2.0, 0.5]).unwrap();
    let variants = [
        small(RuleSet::new()),
        small(RuleSet::new()).with_dice(DiceSpec::standard(2, 4).unwrap()),
        small(busy.clone()),
        small(busy.with_interaction(Collision::Bump)),
        small(bump()).with_dice(weighted),
        small(RuleSet::new().with_interaction(Collision::Swap)),
    ];
    for variant in variants {
        assert_agrees(&variant, &variant.start(1).unwrap());
        let mut under_way = variant.start_from(&[1, 4]).unwrap();
        variant.step(&mut under_way, "1".parse().unwrap()).unwrap();
        assert_agrees(&variant, &under_way);
    }
    let nudging = small(RuleSet::new().with_interaction(SendTo(2)));
    assert_agrees(&nudging, &nudging.start(2).unwrap());
}

#[test]
fn the_spread_and_the_rolls_agree_too() {
    let variant = small(RuleSet::new().with_doubles(ExtraRoll::on_totals([6])));
    let (solo, report) = (Solo::new(&variant).unwrap(), play(&variant, 1, 100_000));
    assert!((report.sd_turns().unwrap() / solo.sd_turns().unwrap() - 1.0).abs() < 0.02);
    assert!((report.rolls() as f64 / 1e5 / solo.mean_rolls().unwrap() - 1.0).abs() < 0.01);
}

#[test]
fn games_of_thousands_of_rounds_are_played_out() {
    // A pawn finishes once in 1,000 turns, so lanes hand some games to the general path.
    let dice = DiceSpec::weighted(1, &[0.0, 1.0, 999.0]).unwrap();
    let variant = Variant::new(Board::builder(2).build().unwrap()).with_dice(dice);
    let report = play(&variant, 2, 2100);
    assert!(
        (report.mean_turns().unwrap() - 1000.0).abs()
            < 4.0 * report.turns_standard_error().unwrap()
    );
    assert_eq!((report.mean_turns().unwrap() * 2100.0).round() as u64, report.rolls());
}

#[test]
fn one_seed_gives_one_report_on_any_number_of_threads() {
    let sixes = bump().with_doubles(ExtraRoll::on_totals([6]));
    for (rules, players) in [(RuleSet::new(), 1), (bump(), 4), (sixes, 2)] {
        let run = |seed, threads| {
            let simulation = Simulation::new(&small(rules.clone())).with_players(players);
            simulation.with_games(2500).with_seed(seed).with_threads(threads).run().unwrap()
        };
        assert_eq!(run(7, 1), run(7, 3));
        assert_ne!(run(7, 1).rolls(), run(8, 1).rolls());
    }
}

#[test]
fn games_that_cannot_end_are_counted_as_unfinished() {
    fn assert_none_ends<R: Rules>(variant: &Variant<R>, players: usize) {
        let report = play(variant, players, 100);
        assert_eq!((report.unfinished(), report.cut_off(), report.mean_turns()), (100, 0, None));
    }
    let wall = Board::builder(100).snakes((94..100).map(|cell| (cell, 1))).build().unwrap();
    for players in [1, 8] {
        assert_none_ends(&Variant::new(wall.clone()), players);
        assert_none_ends(&Variant::new(wall.clone()).with_rules(bump()).unwrap(), players);
    }
    // Each pawn could finish alone, but each sends the other back for ever.
    let ones = DiceSpec::standard(1, 1).unwrap();
    assert_none_ends(&small(bump()).with_dice(ones.clone()), 2);
    assert_none_ends(&small(RuleSet::new().with_interaction(SendTo(0))).with_dice(ones), 2);
    // The first player never stops rolling twos, and never leaves the start.
    let endless = RuleSet::new().with_doubles(ExtraRoll::on_totals([2]).with_limit(None));
    assert_none_ends(
        &small(endless.with_entry([1])).with_dice(DiceSpec::crooked(1, 2).unwrap()),
        2,
    );
}

#[test]
fn a_roll_limit_cuts_games_off_and_says_so() {
    let variant = small(RuleSet::new());
    let in_time: f64 =
        Solo::new(&variant).unwrap().distribution().unwrap().pmf()[..=8].iter().sum();
    let report = Simulation::new(&variant).with_games(GAMES).with_max_rolls(8).run().unwrap();
    assert_eq!(report.cut_off(), report.unfinished());
    assert!((report.wins()[0] as f64 / GAMES as f64 - in_time).abs() < 0.02);
}

#[test]
fn progress_rises_to_the_number_of_games() {
    let mut reports = Vec::new();
    let simulation = Simulation::new(&small(RuleSet::new())).with_games(1001);
    simulation.run_with_progress(|games| reports.push(games)).unwrap();
    assert!(reports.len() > 10 && reports.is_sorted() && reports.last() == Some(&1001));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let variant = small(RuleSet::new());
    let new = || Simulation::new(&variant);
    let refusal = |simulation: Simulation| simulation.run().unwrap_err().to_string();
    assert_eq!(refusal(new().with_games(0)), "cannot simulate 0 games: use 1 to 1000000000000");
    assert_eq!(refusal(new().with_threads(0)), "cannot run on 0 threads: use 1 to 1024");
    assert_eq!(refusal(new().with_players(0)), "a game needs at least one player");
    let mut won = variant.start_from(&[19]).unwrap();
    variant.step(&mut won, "1".parse().unwrap()).unwrap();
    assert_eq!(new().with_state(&won).run(), Err(SimulationError::AlreadyWon { seat: 0 }));

    let faulty = small(RuleSet::new().with_interaction(SendTo(99)));
    let error = Simulation::new(&faulty).with_players(2).run().unwrap_err();
    assert!(matches!(error, SimulationError::Step(StepError::BadCell { cell: 99, .. })));
}
