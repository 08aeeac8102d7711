use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use ladders_board::{Board, Jump};
use ladders_rules::internal::StateParts;
use ladders_rules::*;
use serde_json::json;

use crate::{play, small, small_board};

#[test]
fn rules_from_a_file_are_the_rules_from_code() {
    let doubles = ExtraRoll::on_totals([6, 1]).with_limit(None).with_penalty(StreakPenalty::Rewind);
    let everything = RuleSet::new()
        .with_overshoot(Overshoot::Bounce)
        .with_doubles(doubles)
        .with_entry([6])
        .with_skip_cells([4])
        .with_again_cells([7])
        .with_interaction(Collision::Swap)
        .with_finish(Finish::Ranked);
    let file = json!({
        "overshoot": "bounce", "extra_roll": [1, 6], "streak_limit": "none",
        "streak_penalty": "rewind", "entry": [6], "skip_cells": [4], "again_cells": [7],
        "collision": "swap", "finish": "ranked",
    });
    assert_eq!(serde_json::to_value(&everything).unwrap(), file);

    let doubles = RuleSet::new().with_doubles(ExtraRoll::on_doubles().with_limit(2));
    for (file, rules) in [
        (file, everything),
        (json!({}), RuleSet::new()),
        (json!({ "extra_roll": [], "collision": "share" }), RuleSet::new()),
        (json!({ "extra_roll": "doubles", "streak_limit": 2 }), doubles),
    ] {
        assert_eq!(serde_json::from_value::<RuleSet>(file).unwrap(), rules);
    }
}

#[test]
fn bad_rules_in_a_file_name_their_value() {
    for (file, words) in [
        (json!({ "overshot": "bounce" }), "overshot"),
        (json!({ "overshoot": "wrap" }), "wrap"),
        (json!({ "extra_roll": "sixes" }), "sixes"),
        (json!({ "extra_roll": [0] }), "extra_roll has the total 0"),
        (json!({ "streak_limit": "never" }), "never"),
        (json!({ "streak_limit": 1 }), "streak_limit 1"),
    ] {
        let message = serde_json::from_value::<RuleSet>(file).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn all_faults_of_rules_on_a_board_come_together() {
    let rules = RuleSet::new()
        .with_doubles(ExtraRoll::on_doubles().with_limit(0))
        .with_entry([0])
        .with_skip_cells([0, 1, 3, 7])
        .with_again_cells([7, 19, 20]);
    let error = Variant::new(small_board()).with_rules(rules).unwrap_err();
    assert_eq!(
        error.faults(),
        [
            RuleFault::StreakLimit { limit: 0 },
            RuleFault::ZeroTotal { key: "entry" },
            RuleFault::CellOutOfRange { cell: 0, start: 0, goal: 20 },
            RuleFault::CellOnJump { cell: 3, jump: Jump::new(3, 11) },
            RuleFault::SkipAndAgain { cell: 7 },
            RuleFault::CellOutOfRange { cell: 20, start: 0, goal: 20 },
        ]
    );
    assert_eq!(error.to_string().lines().count(), 6);
}

#[test]
fn a_new_board_is_checked_against_the_rules() {
    assert!(small(RuleSet::new().with_skip_cells([4])).with_board(Board::classic()).is_err());
    let variant = small(RuleSet::new().with_skip_cells([5])).with_board(Board::classic());
    assert_eq!(variant.unwrap().board(), &Board::classic());
}

#[test]
fn seating_is_checked() {
    let variant = Variant::from(Board::builder(10).start(2).build().unwrap());
    assert_eq!(variant.start(MAX_PLAYERS).unwrap().positions(), [2; 1000]);
    assert_eq!(variant.start(0), Err(SeatingError::NoPlayers));
    assert_eq!(variant.start(1001), Err(SeatingError::TooManyPlayers { players: 1001 }));
    assert_eq!(variant.start_from(&[]), Err(SeatingError::NoPlayers));
    for cell in [1, 10] {
        let error = SeatingError::Cell { cell, first: 2, last: 9 };
        assert_eq!(variant.start_from(&[9, cell]), Err(error));
    }
}

#[test]
fn a_state_keeps_only_what_decides_the_future() {
    let states = |doubles: ExtraRoll| {
        let variant = small(RuleSet::new().with_doubles(doubles));
        let ways_to_cell_8 = [(2, "6"), (7, "1"), (1, "1,6"), (4, "4")];
        HashSet::from(ways_to_cell_8.map(|(cell, script)| play(&variant, &[cell], script).state))
            .len()
    };
    let doubles = ExtraRoll::on_totals([1, 6]);
    assert_eq!(states(doubles.clone().with_limit(None)), 1);
    assert_eq!(states(doubles.clone()), 3);
    assert_eq!(states(doubles.with_penalty(StreakPenalty::Rewind)), 4);
}

#[test]
fn states_that_differ_hash_apart() {
    let hash = |cell| {
        let state = small(RuleSet::new()).start_from(&[cell]).unwrap();
        BuildHasherDefault::<DefaultHasher>::default().hash_one(state)
    };
    assert_ne!(hash(1), hash(2));
}

#[test]
fn a_state_is_the_sum_of_its_parts() {
    let rules = RuleSet::new().with_doubles(ExtraRoll::on_totals([6])).with_skip_cells([4]);
    let variant = small(rules);
    let state = play(&variant, &[0, 0], "4,6").state;
    let (mut rebuilt, mut copied) = (variant.start(2).unwrap(), variant.start(1).unwrap());
    assert_ne!(rebuilt, state);
    (0..2).for_each(|seat| rebuilt.set_pawn(seat, state.pawn(seat)));
    rebuilt.set_turn(1, *state.streak());
    copied.clone_from(&state);
    assert_eq!((&rebuilt, &copied), (&state, &state));
    assert!(format!("{state:?}").contains("positions: [4, 6]"));
}

#[test]
fn a_walk_numbers_states_once_and_stops_at_its_limit() {
    let mut walk = internal::Walk::<char>::new(2);
    assert_eq!(['a', 'b', 'a'].map(|state| walk.reach(&state)), [Ok(0), Ok(1), Ok(0)]);
    assert_eq!(walk.reach(&'c'), Err(internal::TooManyStates { limit: 2 }));
    assert_eq!([(); 3].map(|()| walk.expand()), [Some((0, 'a')), Some((1, 'b')), None]);
    assert_eq!(walk.states(), ['a', 'b']);
    assert_eq!(['a', 'b', 'c'].map(|state| walk.number_of(&state)), [Some(0), Some(1), None]);
}

#[test]
fn a_variant_tells_its_size_dice_and_rules() {
    let doubles = ExtraRoll::on_totals([1, 6]).with_penalty(StreakPenalty::Rewind);
    let rules = RuleSet::new().with_overshoot(Overshoot::Allow).with_doubles(doubles);
    let dice = ladders_dice::DiceSpec::standard(2, 4).unwrap();
    let variant = small(rules.with_interaction(Collision::Swap)).with_dice(dice.clone());
    assert_eq!(variant.dice(), &dice);
    assert_eq!(
        variant.to_string(),
        "20 cells, 2d4, overshoot allow, again on 1 or 6 (rewind at 3), swap"
    );
}
