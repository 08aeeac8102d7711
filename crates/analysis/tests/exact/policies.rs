//! A user's own policies.

use ladders_analysis::{AnalysisError, Limits, LiveOdds, Odds, Solo};
use ladders_rules::{
    Collision, Context, ExtraRoll, HouseRule, Interaction, Landing, Move, OvershootPolicy,
    StepError, Table,
};

use crate::random_variants::{compare_solo, compare_table};
use crate::{board, classic_with, dice, rules};

/// Spares each player one snake, unless the first die shows a 1.
struct Shield;

impl HouseRule for Shield {
    type Memory = bool;

    fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, spent: &mut bool) {
        if !*spent && cx.roll().faces()[0] > 1 && landing.jump().is_some_and(|j| j.is_snake()) {
            landing.ignore_jump();
            *spent = true;
        }
    }
}

/// Only the last seat bumps, so the seats are not alike.
struct Bully;

impl Interaction for Bully {
    fn after_move(&self, table: &mut Table<'_>) {
        if table.rivals().all(|(seat, _)| seat < table.mover()) {
            Collision::Bump.after_move(table);
        }
    }
}

#[test]
fn a_house_rule_that_remembers_and_reads_faces() {
    for collision in [Collision::Share, Collision::Swap] {
        let rules = rules().with_doubles(ExtraRoll::on_doubles()).with_interaction(collision);
        let rules = rules.with_overshoot(ladders_rules::Overshoot::Allow).with_house_rule(Shield);
        let variant = board(10, &[(3, 1), (7, 2)]).with_dice(dice(2, 2)).with_rules(rules).unwrap();
        assert_eq!(compare_solo(&variant, 0), "certain");

        let mut live = LiveOdds::new(&variant, Limits::default());
        let mut state = variant.start(2).unwrap();
        assert_eq!(compare_table(&variant, &mut live, &state), "certain");
        variant.step(&mut state, "2+1".parse().unwrap()).unwrap();
        assert_eq!(state.memories(), [true, false]);
        assert_eq!(compare_table(&variant, &mut live, &state), "certain");
    }
}

#[test]
fn an_interaction_that_reads_seats() {
    let rules = rules().with_interaction(Bully).with_skip_cells([2]);
    let variant = board(6, &[(5, 1)]).with_dice(dice(1, 3)).with_rules(rules).unwrap();
    let mut live = LiveOdds::new(&variant, Limits::default());
    let mut state = variant.start(3).unwrap();
    for roll in ["2", "1"] {
        assert_eq!(compare_table(&variant, &mut live, &state), "certain");
        variant.step(&mut state, roll.parse().unwrap()).unwrap();
    }
}

#[test]
fn four_seats_that_swap() {
    let rules = rules().with_interaction(Collision::Swap).with_skip_cells([2]);
    let variant = board(5, &[]).with_dice(dice(1, 2)).with_rules(rules).unwrap();
    let mut live = LiveOdds::new(&variant, Limits::default());
    assert_eq!(compare_table(&variant, &mut live, &variant.start(4).unwrap()), "certain");
}

#[test]
fn a_memory_without_bounds_is_refused_or_simulated() {
    struct Tally;
    impl HouseRule for Tally {
        type Memory = u64;

        fn on_land(&self, _: &Context<'_>, _: &mut Landing<'_>, landings: &mut u64) {
            *landings += 1;
        }
    }
    let variant = classic_with(rules().with_house_rule(Tally));
    let limits = Limits::default().with_work(5_000_000);
    let error = Solo::from_cell(&variant, 0, limits).unwrap_err();
    assert_eq!(error, AnalysisError::TooManyStates { limit: 5000 });
    let odds = LiveOdds::new(&variant, limits).at(&variant.start(2).unwrap()).unwrap();
    assert!(odds.sample().is_some());
}

#[test]
fn a_faulty_policy_is_named() {
    struct OffTheEdge;
    impl OvershootPolicy for OffTheEdge {
        fn resolve(&self, _: &Context<'_>) -> Move {
            Move::To(500)
        }
    }
    let error = Odds::new(&classic_with(rules().with_overshoot(OffTheEdge)), 2).unwrap_err();
    assert!(matches!(error, AnalysisError::Step(StepError::BadCell { cell: 500, .. })));
}
