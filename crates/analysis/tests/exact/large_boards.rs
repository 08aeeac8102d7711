//! Very long games, boards with long jumps, and the limits.

use ladders_analysis::internal::{Report, Request};
use ladders_analysis::{AnalysisError, Limits, LiveOdds, Odds, Solo};
use ladders_dice::SeededRng;
use ladders_rules::{Collision, ExtraRoll, Variant};
use rand::RngExt;

use crate::{assert_near, board, classic, classic_with, dice, rules};

/// A snake to cell 1 on every third cell.
fn snake_pit(size: u32) -> Variant {
    board(size, &Vec::from_iter((3..size).step_by(3).map(|head| (head, 1)))).with_dice(dice(1, 2))
}

/// A jump to anywhere from every tenth cell.
fn long_jumps(size: u32) -> Variant {
    let mut rng = SeededRng::new(1);
    let jump = |from| (from, rng.random_range(0..size / 10) * 10 + rng.random_range(1..10));
    board(size, &Vec::from_iter((10..size).step_by(10).map(jump)))
}

#[test]
fn an_enormous_mean_keeps_its_digits() {
    for size in [100, 200, 400] {
        let solo = Solo::new(&snake_pit(size)).unwrap();
        let (mean, exact) = (solo.mean_turns().unwrap(), solo.mean_turns_fraction().unwrap());
        let whole = |digits: &str| digits.parse::<f64>().unwrap();
        assert!(mean > 10f64.powi(size as i32 / 10 - 1), "{mean}");
        assert_near(mean, whole(exact.numerator()) / whole(exact.denominator()), 1e-13);
        // So long a wait is all but geometric.
        assert_near(solo.sd_turns().unwrap(), mean, 1e-6);
        assert!(matches!(solo.distribution(), Err(AnalysisError::TooMuchWork { .. })));
    }
}

#[test]
fn a_mean_past_any_float_is_no_number() {
    let report = Report::new(&snake_pit(4000), &Request::default()).unwrap();
    assert_eq!((report.solo.finish_chance, report.solo.turns.mean), (Some(1.0), None));
    assert!(report.notes[0].contains("1e300"), "{:?}", report.notes);
}

#[test]
fn iteration_satisfies_the_equations_of_long_jumps() {
    let variant = long_jumps(4000);
    // Too little work for elimination on this board.
    let solo = Solo::from_cell(&variant, 0, Limits::default().with_work(10_000_000)).unwrap();
    let (means, board) = (solo.mean_turns_by_cell().unwrap(), variant.board());
    for cell in (0..3994).filter(|&cell| board.jump_from(cell).is_none()) {
        let after = (1..=6).map(|face| means[board.resolve(cell + face) as usize].unwrap());
        assert_near(means[cell as usize].unwrap() - after.sum::<f64>() / 6.0, 1.0, 1e-9);
    }
    let mean = solo.mean_turns().unwrap();
    assert_near(mean, means[0].unwrap(), 1e-9);
    assert_near(solo.visits().unwrap().iter().sum(), mean + 1.0, 1e-9);
}

#[test]
fn iteration_agrees_with_elimination() {
    let sixes = rules().with_doubles(ExtraRoll::on_totals([6]).with_limit(None));
    let variant = long_jumps(3000).with_rules(sixes.with_skip_cells([7, 2998])).unwrap();
    let both = |variant: &Variant, figure: fn(&Solo) -> Result<f64, AnalysisError>| {
        let iterated = Solo::from_cell(variant, 0, Limits::default().with_work(12_000_000));
        let eliminated = figure(&Solo::new(variant).unwrap()).unwrap();
        assert_near(figure(&iterated.unwrap()).unwrap(), eliminated, 1e-9);
        eliminated
    };
    assert!(both(&variant, Solo::mean_turns) < both(&variant, Solo::mean_rolls));
    both(&variant, Solo::sd_turns);
    both(&variant, |solo| Ok(solo.visits()?[1501]));
    assert!(both(&variant.with_dice(dice(2, 3)), Solo::finish_chance) < 0.99);
}

#[test]
fn what_iteration_cannot_vouch_for_is_no_number() {
    let snakes = (10..3000).step_by(10).map(|head| (head, head / 30 * 10 + 1));
    let variant = board(3000, &Vec::from_iter(snakes));
    assert!(Solo::new(&variant).unwrap().mean_turns().unwrap() > 1e20);
    let solo = Solo::from_cell(&variant, 0, Limits::default().with_work(5_000_000)).unwrap();
    assert_eq!(solo.mean_turns(), Err(AnalysisError::TooMuchWork { limit: 5_000_000 }));
}

#[test]
fn a_thousand_seats_share_the_wins_in_order() {
    let odds = Odds::new(&classic(), 1000).unwrap();
    assert_near(odds.win().iter().sum(), 1.0, 1e-11);
    assert!(odds.win().is_sorted_by(|earlier, later| earlier > later));
}

#[test]
fn past_the_limits_the_odds_are_simulated_and_say_so() {
    let variant = classic_with(rules().with_interaction(Collision::Bump));
    let exact = Odds::new(&variant, 2).unwrap();
    let limits = Limits::default().with_work(5_000_000);
    let odds = LiveOdds::new(&variant, limits).at(&variant.start(2).unwrap()).unwrap();
    let sample = odds.sample().unwrap();
    assert!((odds.win()[0] - exact.win()[0]).abs() < 4.0 * sample.standard_error_of(0.5));
    let off_by = (odds.mean_turns().unwrap() - exact.mean_turns().unwrap()).abs();
    assert!(off_by < 4.0 * sample.turns_standard_error().unwrap());

    let report = Report::new(&variant, &Request { players: 9, limits, ..Request::default() });
    let report = report.unwrap();
    assert_eq!(report.table.unwrap().method, "simulated");
    assert!(report.notes[0].contains("simulated"));
}

#[test]
fn a_sample_gives_no_mean_to_a_game_that_may_never_end() {
    let limits = Limits::default().with_work(20_000_000);
    let odds = |variant: Variant| {
        let variant = variant.with_rules(rules().with_interaction(Collision::Bump)).unwrap();
        LiveOdds::new(&variant, limits).at(&variant.start(9).unwrap()).unwrap()
    };
    // Two dice strand one pawn at a time on 99, because the next one there bumps it.
    assert!(odds(classic().with_dice(dice(2, 6))).mean_turns().is_some());
    // Every pawn that misses the ladder is walled in.
    let walled = board(40, &[(3, 38), (30, 20), (31, 20), (32, 20)]).with_dice(dice(1, 3));
    assert_eq!(odds(walled).mean_turns(), None);
}

#[test]
fn too_much_work_leaves_a_note_for_each_missing_figure() {
    let limits = Limits::default().with_work(100_000);
    let request = Request { limits, jumps: true, fractions: true, ..Request::default() };
    let report = Report::new(&classic(), &request).unwrap();
    assert!(report.solo.turns.mean.is_some() && report.solo.turns.spread.unwrap().pmf.is_none());
    assert_eq!(report.table.unwrap().win, None);
    let missing = Vec::from_iter(report.notes.iter().map(|note| note.split(':').next().unwrap()));
    let expected = ["distribution", "fraction", "effects of jumps", "odds for the table"];
    assert_eq!(missing, expected.map(|figure| format!("No {figure}")));
}
