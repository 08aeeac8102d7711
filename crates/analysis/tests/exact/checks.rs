//! Warnings, unwinnable games and stalemates.

use ladders_analysis::{AnalysisError, Limits, LiveOdds, Stalemate, check};
use ladders_rules::{Collision, ExtraRoll, Finish, Overshoot, StepError, Variant};

use crate::{board, classic, classic_with, dice, rules};

fn messages(variant: &Variant) -> Vec<String> {
    let warnings = check(variant, Limits::default()).unwrap();
    warnings.iter().map(|w| format!("{} {:?}: {w}", w.code(), w.cells())).collect()
}

fn is_stalemate(variant: &Variant, cells: &[u32]) -> bool {
    Stalemate::new(variant, Limits::default()).is_reached(&variant.start_from(cells).unwrap())
}

#[test]
fn a_sound_game_has_no_warnings() {
    assert_eq!(messages(&classic()), [""; 0]);
}

#[test]
fn warnings_name_the_cells_and_a_remedy_that_works() {
    assert_eq!(
        messages(&classic().with_dice(dice(2, 6))),
        [
            "may_never_end [99]: the game may never end: a lone pawn cannot finish from cell 99; \
             with overshoot = \"bounce\" every pawn would finish",
            "unreachable_jump [1]: no roll ever lands on cell 1, so the ladder to 38 is never \
             taken; move or remove it",
        ]
    );
}

#[test]
fn a_wall_of_snakes_is_unwinnable_unless_a_ladder_passes_it() {
    let walled = |ladder| board(20, &[(10, 5), (11, 5), (2, ladder)]).with_dice(dice(1, 2));
    let error = check(&walled(6), Limits::default()).unwrap_err().to_string();
    assert!(error.contains("cell 20") && error.contains("move a snake"), "{error}");
    assert_eq!(check(&walled(15), Limits::default()).unwrap()[0].cells(), [3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn a_game_that_only_rivals_can_finish_is_not_refused() {
    // Alone, the third 1 of a turn always sends the pawn back from cell 2.
    let doubles = ExtraRoll::on_totals([1]).with_limit(3);
    let rules = rules().with_doubles(doubles.with_penalty(ladders_rules::StreakPenalty::Restart));
    let variant = board(3, &[]).with_dice(dice(1, 1)).with_rules(rules).unwrap();
    assert!(check(&variant, Limits::default()).is_err());

    struct Tow;
    impl ladders_rules::Interaction for Tow {
        fn after_move(&self, table: &mut ladders_rules::Table<'_>) {
            table.rivals().for_each(|(seat, _)| table.place(seat, table.to()));
        }
    }
    let towed = variant.clone().with_rules(variant.rules().clone().with_interaction(Tow)).unwrap();
    assert_eq!(check(&towed, Limits::default()).unwrap()[0].code(), "may_never_end");
}

#[test]
fn a_check_past_the_limits_says_so() {
    let warnings = check(&classic(), Limits::default().with_work(1000)).unwrap();
    assert_eq!(warnings[0].code(), "not_checked");
}

#[test]
fn a_rival_can_free_a_stranded_pawn() {
    // From 5 and 7 a crooked die never reaches 8, but a bump from 7 leads back to the start.
    let crooked = ladders_dice::DiceSpec::crooked(1, 4).unwrap();
    let shared = board(8, &[]).with_dice(crooked);
    assert!(is_stalemate(&shared, &[5, 7]));
    let bump = shared.with_rules(rules().with_interaction(Collision::Bump)).unwrap();
    assert!(!is_stalemate(&bump, &[5, 7]));
    assert!(is_stalemate(&bump, &[7, 7]));
}

#[test]
fn rivals_can_hold_each_other_back_for_ever() {
    let swap = rules().with_interaction(Collision::Swap);
    let variant = board(9, &[]).with_dice(dice(1, 1)).with_rules(swap).unwrap();
    assert!(!is_stalemate(&variant, &[0]));
    assert!(is_stalemate(&variant, &[0, 0]));
}

#[test]
fn a_ranked_game_can_stall_after_its_winner() {
    let ranked = rules().with_finish(Finish::Ranked).with_overshoot(Overshoot::Stay);
    let variant = classic_with(ranked).with_dice(dice(2, 6));
    let (stalemate, limits) = (Stalemate::new(&variant, Limits::default()), Limits::default());
    let mut state = variant.start_from(&[97, 99, 99]).unwrap();
    assert!(!stalemate.is_reached(&state));
    variant.step(&mut state, "1+2".parse().unwrap()).unwrap();
    assert!(stalemate.is_reached(&state));
    let odds = LiveOdds::new(&variant, limits).at(&state).unwrap();
    assert_eq!((odds.win(), odds.nobody_wins()), (&[0.0; 3][..], 1.0));
}

#[test]
fn a_game_that_is_over_has_no_odds_and_no_stalemate() {
    let mut state = classic().start_from(&[99, 0]).unwrap();
    classic().step(&mut state, "1".parse().unwrap()).unwrap();
    assert!(!Stalemate::new(&classic(), Limits::default()).is_reached(&state));
    let odds = LiveOdds::new(&classic(), Limits::default()).at(&state);
    assert_eq!(odds, Err(AnalysisError::Step(StepError::GameOver)));
}

#[test]
fn an_endless_turn_is_refused_at_any_table() {
    for collision in [Collision::Share, Collision::Bump] {
        let rules = rules().with_doubles(ExtraRoll::on_doubles().with_limit(None));
        let variant = board(21, &[]).with_dice(dice(2, 1));
        let variant = variant.with_rules(rules.with_interaction(collision)).unwrap();
        let odds = ladders_analysis::Odds::new(&variant, 2);
        assert!(matches!(odds, Err(AnalysisError::EndlessTurn { .. })), "{odds:?}");
        // The second seat could finish, but its turn never comes.
        assert!(is_stalemate(&variant, &[0, 19]));
    }
}
