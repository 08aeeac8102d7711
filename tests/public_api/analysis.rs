use std::error::Error;
use std::fmt::Display;

use ladders::analysis::*;
use ladders::*;
use serde::Serialize;

use crate::{Outcome, json, small};

implement! {
    [Sized] Solo, LiveOdds, Stalemate, Simulation, Solo<RuleSet>;
    [Clone + PartialEq] Distribution, Odds, Sample;
    [Copy + Default + Eq] Limits;
    [Clone + Eq + Display + Serialize] Fraction, Warning;
    [Clone + Eq + Serialize] SimulationReport;
    [Clone + Eq + Error] AnalysisError, SimulationError, Unwinnable;
}

/// Each turn, a coin decides whether the pawn finishes.
fn coin() -> Variant {
    let board = Board::builder(3).ladders([(1, 3)]).build().unwrap();
    Variant::new(board).with_dice(DiceSpec::standard(1, 2).unwrap())
}

#[test]
fn one_pawn() -> Outcome {
    let solo = Solo::new(&coin())?;
    assert_eq!((solo.is_certain_to_end(), solo.finish_chance()?), (true, 1.0f64));
    assert_eq!((solo.mean_turns()?, solo.mean_rolls()?), (2.0f64, 2.0f64));
    assert!((solo.sd_turns()? - 2f64.sqrt()).abs() < 1e-12);
    assert_eq!(
        (solo.min_turns(), solo.shortest_game()),
        (Some(1usize), Some(vec!["1".parse::<Roll>()?]))
    );
    assert_eq!(
        (solo.dead_ends(), solo.unreachable_jumps()),
        (Vec::<u32>::new(), Vec::<Jump>::new())
    );
    assert_eq!((solo.visits()?, solo.jump_uses()?), (vec![1.0f64, 0.0, 1.0, 1.0], vec![0.5f64]));
    assert_eq!(solo.mean_turns_by_cell()?, [Some(2.0f64), None, Some(2.0), Some(0.0)]);
    assert_eq!(solo.mean_turns_without_each_jump()?, [Some(3.0f64)]);

    let fraction: Fraction = solo.mean_turns_fraction()?;
    assert_eq!((fraction.numerator(), fraction.denominator()), ("2", "1"));

    let lengths: Distribution =
        Solo::from_cell(&coin(), 2u32, Limits::default())?.distribution()?;
    assert_eq!(lengths.pmf()[..3], [0.0f64, 0.5, 0.25]);
    assert_eq!([lengths.mode(), lengths.median(), lengths.quantile(0.7)], [1usize, 1, 2].map(Some));
    assert!(lengths.tail() < 1e-12f64);
    Ok(())
}

#[test]
fn a_table() -> Outcome {
    let odds = Odds::new(&coin(), 2usize)?;
    assert!((odds.win()[0] - 2.0f64 / 3.0).abs() < 1e-12);
    assert_eq!((odds.nobody_wins(), odds.mean_turns().map(f64::round)), (0.0f64, Some(2.0)));

    let limits = Limits::default().with_work(10_000_000u64);
    assert_eq!(limits.work(), 10_000_000u64);
    let bump = small().with_rules(RuleSet::new().with_interaction(Collision::Bump))?;
    let odds: Odds = LiveOdds::new(&bump, limits).at(&bump.start(9)?)?;
    let sample: &Sample = odds.sample().expect("nine players are too many to solve");
    let games: u64 = sample.games();
    assert_eq!(sample.standard_error_of(0.5), (0.25 / games as f64).sqrt());
    assert!(sample.turns_standard_error() > Some(0.0f64));
    Ok(())
}

#[test]
fn games_that_may_not_end() -> Outcome {
    let two_dice = small().with_dice(DiceSpec::standard(2, 6)?);
    let warnings: Vec<Warning> = check(&two_dice, Limits::default())?;
    assert_eq!((warnings[0].code(), warnings[0].cells()), ("may_never_end", &[19u32][..]));
    assert!(warnings[0].message().contains("19"));
    assert!(Stalemate::new(&two_dice, Limits::default()).is_reached(&two_dice.start_from(&[19])?));

    let odd = Variant::new(Board::builder(9).build()?).with_dice(DiceSpec::crooked(1, 6)?);
    let refusal: Unwinnable = check(&odd, Limits::default()).unwrap_err();
    assert!(refusal.to_string().contains("cell 9"));
    Ok(())
}

#[test]
fn a_simulation() -> Outcome {
    let variant = Variant::new(Board::builder(2).build()?).with_dice(DiceSpec::standard(1, 1)?);
    let simulation = Simulation::new(&variant).with_players(3usize).with_games(10u64);
    let simulation = simulation.with_seed(7u64).with_threads(1usize).with_max_rolls(9u64);
    let report: SimulationReport = simulation.run()?;
    assert_eq!([report.games(), report.seed(), report.rolls()], [10u64, 7, 40]);
    assert_eq!(
        (report.wins(), report.unfinished(), report.cut_off()),
        (&[10u64, 0, 0][..], 0u64, 0u64)
    );
    let figures = [report.mean_turns(), report.sd_turns(), report.turns_standard_error()];
    assert_eq!(figures, [4.0f64, 0.0, 0.0].map(Some));
    assert_eq!(
        json(report),
        r#"{"games":10,"seed":"7","rolls":40,"unfinished":0,"cut_off":0,"wins":[10,0,0],"turns":{"mean":4.0,"sd":0.0,"standard_error":0.0}}"#
    );

    let mut done = 0u64;
    let from_here = simulation.with_state(&variant.start_from(&[0, 1])?);
    assert_eq!(from_here.run_with_progress(|games| done = games)?.wins(), [0, 10]);
    assert_eq!(done, 10);
    Ok(())
}

#[test]
fn their_errors() {
    assert_messages! {
        AnalysisError::MayNeverEnd => "never",
        AnalysisError::EndlessTurn { cell: 99u32 } => "99",
        AnalysisError::TooManyStates { limit: 99u32 } => "99",
        AnalysisError::TooMuchWork { limit: 99u64 } => "99",
        AnalysisError::TooLong => "long",
        AnalysisError::Dice(DiceError::NoWeight) => "weight",
        AnalysisError::Seating(SeatingError::NoPlayers) => "player",
        AnalysisError::Step(StepError::GameOver) => "over",
        SimulationError::Games { games: 0u64, limit: 99u64 } => "99",
        SimulationError::Threads { threads: 99usize, cause: String::new() } => "99",
        SimulationError::Seating(SeatingError::NoPlayers) => "player",
        SimulationError::AlreadyWon { seat: 9usize } => "9",
        SimulationError::Step(StepError::GameOver) => "over",
        SimulationError::GameTooLong { rolls: 99u64 } => "99",
    }
}
