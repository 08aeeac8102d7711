//! The length of a table's game, and work that is bounded or cancelled.

use ladders_analysis::{AnalysisError, Limits, LiveOdds, Odds, Solo, Watch};
use ladders_dice::DiceSpec;
use ladders_rules::{Collision, ExtraRoll, Overshoot};

use crate::brute_force::BruteForce;
use crate::{assert_near, board, classic, dice, rules};

#[test]
fn a_tables_lengths_are_those_of_the_brute_force() {
    for collision in [Collision::Share, Collision::Bump] {
        let rules = rules().with_interaction(collision).with_overshoot(Overshoot::Allow);
        let rules = rules.with_doubles(ExtraRoll::on_totals([1])).with_again_cells([4]);
        let variant = board(7, &[(5, 2)]).with_dice(dice(1, 2)).with_rules(rules).unwrap();
        let state = variant.start_from(&[1, 3]).unwrap();
        let lengths = LiveOdds::new(&variant, Limits::default()).distribution(&state).unwrap();
        let expected = BruteForce::new(&variant, &state).pmf(13);
        expected.iter().zip(lengths.pmf()).for_each(|(&a, &b)| assert_near(a, b, 1e-13));
        assert_near(lengths.pmf().iter().sum(), 1.0, 1e-11);
        assert_near(lengths.in_rounds(2).pmf()[3], expected[5] + expected[6], 1e-13);
    }
}

#[test]
fn lost_turns_count_in_a_tables_lengths() {
    for collision in [Collision::Share, Collision::Swap] {
        let rules = rules().with_interaction(collision).with_skip_cells([2, 3]);
        let variant = board(6, &[(5, 1)]).with_dice(dice(1, 3)).with_rules(rules).unwrap();
        let (mut live, state) =
            (LiveOdds::new(&variant, Limits::default()), variant.start(3).unwrap());
        let lengths = live.distribution(&state).unwrap();
        let mean = lengths.pmf().iter().enumerate().map(|(turns, chance)| turns as f64 * chance);
        assert_near(mean.sum(), live.at(&state).unwrap().mean_turns().unwrap(), 1e-9);
    }
}

#[test]
fn a_rare_roll_neither_slows_the_odds_nor_costs_digits() {
    for weight in [1e-6, 1e-12] {
        let dice = DiceSpec::weighted(1, &[weight, 0.0, 1.0]).unwrap();
        let with = |collision| {
            let variant = board(2, &[]).with_dice(dice.clone());
            variant.with_rules(rules().with_interaction(collision)).unwrap()
        };
        let watch = Watch::new();
        let odds = watch.over(|| Odds::new(&with(Collision::Bump), 2)).unwrap();
        assert!(odds.sample().is_none() && watch.work() < 10_000_000, "{watch:?}");
        assert_near(odds.win().iter().sum(), 1.0, 1e-14);
        // One of two pawns reaches cell 1, and then each 1 either wins or bumps.
        assert_near(odds.mean_turns().unwrap() * weight, 3.0, 1e-5);
    }
}

#[test]
fn the_effects_of_many_jumps_are_refused_before_any_work() {
    let solo =
        Solo::new(&board(20_000, &Vec::from_iter((1..20_000).map(|cell| (cell, 20_000))))).unwrap();
    let watch = Watch::new();
    let effects = watch.over(|| solo.mean_turns_without_each_jump());
    assert!(matches!(effects, Err(AnalysisError::TooMuchWork { .. })) && watch.work() == 0);
}

#[test]
fn a_figure_that_was_cancelled_can_be_asked_for_again() {
    let (solo, watch) = (Solo::new(&classic()).unwrap(), Watch::new());
    watch.cancel();
    assert_eq!(watch.over(|| solo.mean_turns()), Err(AnalysisError::Cancelled));
    assert_near(solo.mean_turns().unwrap(), 39.2251, 1e-5);
}

#[test]
fn past_the_limits_the_lengths_are_simulated_and_say_so() {
    let variant = board(40, &[(17, 4)]).with_rules(rules().with_interaction(Collision::Bump));
    let variant = variant.unwrap();
    let lengths = |limits| LiveOdds::new(&variant, limits).distribution(&variant.start(2).unwrap());
    let exact = lengths(Limits::default()).unwrap();
    let sampled = lengths(Limits::default().with_work(800_000)).unwrap();
    assert!(exact.sampled_games().is_none() && sampled.sampled_games() >= Some(100));
    assert!(sampled.median().unwrap().abs_diff(exact.median().unwrap()) <= 5);
    assert_near(sampled.pmf().iter().sum(), 1.0, 1e-12);
}

#[test]
fn a_jump_can_be_taken_away_beside_a_snake_to_the_start() {
    let board = |jumps: &[(u32, u32)]| {
        let builder = ladders_board::Board::builder(9).allow_jumps_to_start();
        Solo::new(&builder.jumps(jumps.iter().copied()).build().unwrap().into()).unwrap()
    };
    let without = board(&[(2, 7), (8, 0)]).mean_turns_without_each_jump().unwrap();
    assert_eq!(without[0], board(&[(8, 0)]).mean_turns().ok());
}
