use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;

use ladders::analysis::AnalysisError;
use ladders::generate::*;
use ladders::{Board, RuleSet, Variant};

use crate::{Outcome, small};

implement! {
    [Sized] Generator, Generated, Generator<RuleSet>;
    [Copy + Default + Eq + Hash] Difficulty;
    [Copy + PartialEq + Display] Figures;
    [Clone + PartialEq + Error + From<AnalysisError>] GenerateError;
}

#[test]
fn a_target_with_every_bound() -> Outcome {
    let generator = Generator::new(&small())
        .with_snakes(1u32)
        .with_ladders(2u32)
        .with_turns(10.0)
        .with_tolerance(2.0)
        .with_max_sd(9.0)
        .with_players(3usize)
        .with_share_within(0.5, 20u32)
        .with_max_edge(0.2)
        .with_columns(5u32)
        .with_any_shape(true)
        .with_seed(7u64)
        .with_budget(500u64);
    let generated: Generated = generator.run()?;
    assert_eq!((generated.variant().board().jumps().len(), generator.budget()), (3, 500u64));
    assert!((1..=500u64).contains(&generated.boards_scored()));

    let figures: Figures = generated.figures();
    assert!((figures.mean_turns() - 10.0f64).abs() <= 2.0);
    assert!(figures.sd_turns().is_some_and(|sd: f64| sd <= 9.0));
    assert!(figures.share_within().is_some_and(|share: f64| share >= 0.5));
    assert!(figures.first_seat_edge().is_some_and(|edge: f64| edge <= 0.2));
    assert_messages! {
        GenerateError::Missed { boards: 99u64, nearest: figures } => "99",
        GenerateError::Setting { setting: "this", value: 0.0f64, expected: "more" } => "this",
        GenerateError::NoRoom { snakes: 1u32, ladders: 1u32, cells: 99u32 } => "99",
        GenerateError::NoSoundBoard { boards: 99u64 } => "99",
        GenerateError::Analysis(AnalysisError::MayNeverEnd) => "never",
    }
    Ok(())
}

#[test]
fn difficulties() -> Outcome {
    let blank = Variant::new(Board::builder(40).build()?);
    let mean = |difficulty| {
        let generator = Generator::new(&blank).with_any_shape(true).with_columns(None);
        let generator = generator.with_difficulty(difficulty).with_tolerance(1.0);
        generator.run_with_progress(|_: u64| {}).map(|generated| generated.figures().mean_turns())
    };
    assert!(
        [mean(Difficulty::Easy)?, mean(Difficulty::Medium)?, mean(Difficulty::Hard)?].is_sorted()
    );
    Ok(())
}
