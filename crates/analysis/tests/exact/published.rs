//! Figures that others have published.

use ladders_analysis::{Limits, LiveOdds, Odds, Solo};
use ladders_board::{Board, Jump};
use ladders_dice::DiceSpec;
use ladders_rules::{Overshoot, Variant};

use crate::{assert_near, board, classic, dice, rules};

fn mean(variant: &Variant) -> f64 {
    Solo::new(variant).unwrap().mean_turns().unwrap()
}

fn classic_but(removed: &[u32], added: &[(u32, u32)]) -> Variant {
    let mut jumps = Board::classic().jumps().to_vec();
    jumps.retain(|jump| !removed.contains(&jump.from()));
    Variant::new(Board::builder(100).jumps(jumps).jumps(added.to_vec()).build().unwrap())
}

/// Althoen, King and Schilling, "How long is a game of snakes and ladders?", 1993.
#[test]
fn the_classic_mean_as_a_fraction() {
    assert_eq!(
        Solo::new(&classic()).unwrap().mean_turns_fraction().unwrap().to_string(),
        "225837582538403273407117496273279920181931269186581786048583/\
         5757472998140039232950575874628786131130999406013041613400"
    );
}

/// Jake VanderPlas, "Simulating Chutes & Ladders", 2017.
#[test]
fn the_classic_distribution() {
    let solo = Solo::new(&classic()).unwrap();
    let lengths = solo.distribution().unwrap();
    assert_eq!((solo.min_turns(), lengths.mode()), (Some(7), Some(22)));
    assert_eq!([0.25, 0.5, 0.75, 0.9].map(|q| lengths.quantile(q).unwrap()), [22, 32, 50, 72]);
    assert_near(lengths.pmf()[7], 0.0015110596707818924, 1e-15);
}

/// IBM Research, Ponder This, February 2020.
#[test]
fn three_snakes_for_a_given_mean() {
    assert_eq!(format!("{:.6}", mean(&board(100, &[(35, 15), (67, 61), (99, 9)]))), "66.978705");
}

/// Cheteyan, Hengeveld and Jones, 2011.
#[test]
fn a_spinner_of_fifteen() {
    assert_eq!(format!("{:.2}", mean(&classic().with_dice(dice(1, 15)))), "25.81");
}

/// github.com/RobinFiveWords/chutes-and-ladders, for the edition with a chute from 48.
#[test]
fn the_first_players_edge() {
    let odds = Odds::new(&classic_but(&[47], &[(48, 26)]), 2).unwrap();
    assert_near(odds.win()[0], 0.507802773460914, 1e-12);
}

/// TopCoder SRM 258.
#[test]
fn a_race_with_a_head_start() {
    let rules = rules().with_overshoot(Overshoot::Allow);
    let variant = board(99, &[]).with_dice(dice(2, 6)).with_rules(rules).unwrap();
    let state = variant.start_from(&[0, 30]).unwrap();
    let odds = LiveOdds::new(&variant, Limits::default()).at(&state).unwrap();
    assert_near(odds.win()[0], 0.013280440302841312, 1e-12);
}

#[test]
fn a_ladder_can_lengthen_the_game() {
    let variant = classic_but(&[], &[(79, 81)]);
    let place = variant.board().jumps().binary_search(&Jump::new(79, 81)).unwrap();
    let without = Solo::new(&variant).unwrap().mean_turns_without_each_jump().unwrap();
    assert_eq!(format!("{:.1}", mean(&variant)), "41.9");
    assert_eq!(without[place], Some(mean(&classic())));
}

#[test]
fn a_weight_counts_as_its_decimal() {
    // On two cells, a 2 wins at once; a 1 needs another, which comes once in 3 rolls: 1 + 1/3 * 3.
    let fraction = |weights: &[f64]| {
        let variant = board(2, &[]).with_dice(DiceSpec::weighted(1, weights).unwrap());
        Solo::new(&variant).unwrap().mean_turns_fraction().unwrap().to_string()
    };
    assert_eq!(fraction(&[0.1, 0.2]), "2/1");
    // With a 3, which is too much: (1 + 0.1 / 2.8 * 28) / (0.3 / 2.8).
    assert_eq!(fraction(&[0.1, 0.2, 2.5]), "56/3");
    assert_eq!(fraction(&[1e20, 2e20, 25e20]), "56/3");
}

#[test]
fn ties_go_to_the_shorter_game() {
    // Half of the games take one turn, and the rest two.
    let variant = board(4, &[]).with_rules(rules().with_overshoot(Overshoot::Allow)).unwrap();
    let variant = variant.with_dice(DiceSpec::weighted(1, &[0.0, 0.1, 0.2, 0.3]).unwrap());
    let lengths = Solo::new(&variant).unwrap().distribution().unwrap();
    assert_eq!((lengths.mode(), lengths.median()), (Some(1), Some(1)));
    assert_eq!((lengths.quantile(0.51), lengths.tail()), (Some(2), 0.0));
}
