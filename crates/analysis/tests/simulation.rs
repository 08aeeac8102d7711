//! Simulation from outside: against the exact figures, and on games that do not end.

use ladders_analysis::{
    Limits, LiveOdds, Odds, Simulation, SimulationError, SimulationReport, Solo, Strategy, Watch,
};
use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::{
    AtRest, Collision, ExtraRoll, Interaction, Rivals, RuleSet, Rules, State, StepError,
    StreakPenalty, Table, TableRule, Variant,
};
use serde_json::json;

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
    // A pawn finishes once in 1,000 turns, so games outlast the lanes' short counters.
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

fn written(data: serde_json::Value) -> Variant {
    small(RuleSet::new().with_written_rules(serde_json::from_value(data).unwrap()))
}

/// A die to choose, a shared counter and a lottery of lost turns, and perhaps a look at rivals.
fn busy(looks_at_rivals: bool) -> Variant {
    let mut rules = vec![
        json!({ "name": "die", "on": "throw", "then": { "choose":
            [{ "label": "big" }, { "label": "small", "dice": { "sides": 2 } }] } }),
        json!({ "name": "gone", "on": "arrive", "if": { "cell": [3], "counters": { "used": [1] } },
            "then": { "ignore_jump": true } }),
        json!({ "name": "used", "on": "arrive", "if": { "cell": [3] },
            "then": { "set": { "used": 1 } } }),
        json!({ "name": "mud", "on": "rest", "if": { "cell": [6, 12] }, "then": { "chance":
            [{ "label": "stuck", "skip": 3 }, { "label": "free", "weight": 2 }] } }),
    ];
    let push = json!({ "rivals": { "who": "leader", "move_by": -2, "skip": 2 } });
    let push = json!({ "name": "push", "on": "rest", "if": { "cell": [5] }, "then": push });
    rules.extend(looks_at_rivals.then_some(push));
    written(json!({ "counters": { "used": { "max": 1, "shared": true } }, "house_rules": rules }))
}

#[test]
fn written_rules_agree_with_the_exact_figures_under_each_strategy() {
    for (variant, games) in [(busy(false), 2100), (busy(true), 800)] {
        for strategy in [Strategy::Solo, Strategy::First, Strategy::Random] {
            let exact = Odds::following(&variant, 2, strategy).unwrap();
            let simulation = Simulation::new(&variant).with_players(2).with_strategy(strategy);
            let report = simulation.with_games(games).run().unwrap();
            assert_eq!((exact.sample(), report.strategy()), (None, Some(strategy)));
            let miss = report.mean_turns().unwrap() - exact.mean_turns().unwrap();
            assert!(
                miss.abs() < 4.0 * report.turns_standard_error().unwrap(),
                "{strategy}: {miss}"
            );
            let miss = report.wins()[0] as f64 / games as f64 - exact.win()[0];
            assert!(miss.abs() < 2.0 / (games as f64).sqrt(), "{strategy}: {miss}");
        }
    }
    assert_eq!(play(&small(bump()), 2, 10).strategy(), None);
}

#[test]
fn a_strategy_that_stalls_leaves_games_unfinished() {
    let options = json!([{ "label": "stay", "stay": true }, { "label": "go" }]);
    for condition in [json!({ "cell": [0] }), json!({ "cell": [0], "rival": true })] {
        let rule =
            json!({ "name": "idle", "on": "roll", "if": condition, "then": { "choose": options } });
        let variant = written(json!({ "house_rules": [rule] }));
        let unfinished = |strategy| {
            let simulation = Simulation::new(&variant).with_players(2).with_games(20);
            simulation.with_strategy(strategy).run().unwrap().unfinished()
        };
        assert_eq!((unfinished(Strategy::First), unfinished(Strategy::Random)), (20, 0));
    }
}

#[test]
fn games_side_by_side_are_proved_endless_too() {
    let ones = small(bump()).with_dice(DiceSpec::standard(1, 1).unwrap());
    assert_eq!(play(&ones, 2, 2100).unfinished(), 2100);
}

#[test]
fn quantiles_are_those_of_all_games() {
    let ones = small(RuleSet::new()).with_dice(DiceSpec::standard(1, 1).unwrap());
    let ones = ones.with_board(Board::builder(5).build().unwrap()).unwrap();
    let report = play(&ones, 3, 10);
    assert_eq!(report.lengths(), [(13, 10)]);
    assert_eq!((report.turns_quantile(0.9), report.rounds_quantile(0.9)), (Some(13), Some(5)));

    let variant = small(RuleSet::new());
    let exact = Solo::new(&variant).unwrap().distribution().unwrap().median().unwrap() as u64;
    let report =
        Simulation::new(&variant).with_games(GAMES).with_max_rolls(exact + 1).run().unwrap();
    assert_eq!((report.turns_quantile(0.5), report.turns_quantile(0.99)), (Some(exact), None));
}

#[test]
fn a_watch_counts_the_rolls_and_cancels_the_games() {
    for variant in [small(RuleSet::new()), busy(true)] {
        let watch = Watch::new();
        let simulation = Simulation::new(&variant).with_players(2).with_games(200).with_threads(2);
        let rolls = watch.over(|| simulation.run()).unwrap().rolls();
        assert!(watch.work() >= 100 * rolls);
        let cancelled = watch.over(|| simulation.run_with_progress(|_| watch.cancel()));
        assert_eq!(cancelled, Err(SimulationError::Cancelled));
    }
}

#[test]
fn one_long_game_can_be_cancelled() {
    /// Cancels the work from within, and sends every pawn back for as long as it can count.
    struct Treadmill(Watch);
    impl TableRule for Treadmill {
        type Memory = ();
        type Shared = u32;
        fn on_rest(&self, at: &mut AtRest<'_, Rivals>, _: &mut (), rolls: &mut u32) {
            self.0.cancel();
            *rolls += 1;
            at.go_to(0);
        }
    }
    let watch = Watch::new();
    let variant = small(RuleSet::new().with_table_rule(Treadmill(watch.clone())));
    let simulation = Simulation::new(&variant).with_players(2).with_games(1);
    assert_eq!(watch.over(|| simulation.run()), Err(SimulationError::Cancelled));
    assert!(watch.work() < 10_000_000);
}
