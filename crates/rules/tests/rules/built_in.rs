use ladders_board::Board;
use ladders_rules::*;

use crate::{play, small};

fn sixes() -> RuleSet {
    RuleSet::new().with_doubles(ExtraRoll::on_totals([6]))
}

#[test]
fn jumps_are_taken_and_a_ladder_may_win() {
    let played = play(&small(RuleSet::new()), &[0, 11], "3,1,2,3");
    assert_eq!(played.story(), "a 0>11 ladder, b 11>12 moved, a 11>5 snake, b 12>20 win");
    assert_eq!((played.last().landed(), played.last().roll().total()), (Some(15), 3));
    assert_eq!(played.state.current_seat(), None);
}

#[test]
fn a_finished_game_refuses_a_roll() {
    let variant = small(RuleSet::new());
    let mut state = play(&variant, &[19, 0], "1").state;
    assert_eq!(variant.step(&mut state, "1".parse().unwrap()), Err(StepError::GameOver));
    assert_eq!(state.positions(), [20, 0]);
}

#[test]
fn each_overshoot_rule() {
    for (overshoot, roll, story, landed, bounced) in [
        (Overshoot::Stay, "4", "a 17>17 no_move", None, false),
        (Overshoot::Stay, "3", "a 17>20 win", Some(20), false),
        (Overshoot::Allow, "4", "a 17>20 win", Some(20), false),
        (Overshoot::Bounce, "2", "a 17>19 moved", Some(19), false),
        (Overshoot::Bounce, "4", "a 17>19 moved", Some(19), true),
        (Overshoot::Bounce, "5", "a 17>8 snake", Some(18), true),
        (Overshoot::Bounce, "6", "a 17>17 moved", Some(17), true),
        (Overshoot::Bounce, "8", "a 17>20 win", Some(15), true),
        (Overshoot::Bounce, "99", "a 17>0 moved", Some(0), true),
    ] {
        let played = play(&small(RuleSet::new().with_overshoot(overshoot)), &[17], roll);
        assert_eq!(played.story(), story);
        assert_eq!((played.last().landed(), played.last().bounced()), (landed, bounced), "{story}");
    }
}

#[test]
fn a_bounce_stops_at_a_start_above_zero() {
    let board = Board::builder(6).start(3).build().unwrap();
    let variant = Variant::new(board).with_rules(RuleSet::new().with_overshoot(Overshoot::Bounce));
    assert_eq!(play(&variant.unwrap(), &[5], "6").story(), "a 5>3 moved");
}

#[test]
fn only_equal_faces_are_doubles() {
    let variant = small(RuleSet::new().with_doubles(ExtraRoll::on_doubles()));
    let played = play(&variant, &[0, 0], "1+3,2+2,1+1,1+3");
    assert_eq!(played.story(), "a 0>4 moved, b 0>4 moved, b 4>6 moved, b 6>10 moved");
    let again: Vec<bool> = played.transitions.iter().map(Transition::rolls_again).collect();
    assert_eq!(again, [false, true, true, false]);
}

#[test]
fn each_streak_penalty_is_no_landing() {
    for (penalty, cell) in
        [(StreakPenalty::Forfeit, 14), (StreakPenalty::Rewind, 2), (StreakPenalty::Restart, 0)]
    {
        let rules = RuleSet::new().with_doubles(ExtraRoll::on_totals([6]).with_penalty(penalty));
        let variant = small(rules.with_interaction(Collision::Bump).with_again_cells([2]));
        let played = play(&variant, &[2, 2], "6,6,6");
        assert_eq!(played.story(), format!("a 2>8 moved, a 8>14 moved, a 14>{cell} forfeit"));
        assert_eq!(
            (played.state.positions(), played.state.current_seat()),
            (&[cell, 2][..], Some(1))
        );
        assert_eq!(played.last().landed(), None);
    }
}

#[test]
fn a_streak_can_be_short_or_unlimited() {
    let limited =
        |limit| small(sixes().with_doubles(ExtraRoll::on_totals([1, 6]).with_limit(limit)));
    assert_eq!(play(&limited(Some(2)), &[0, 0], "6,1").story(), "a 0>6 moved, a 6>6 forfeit");
    let played = play(&limited(None), &[19, 0], "6,6,6,6,6");
    assert_eq!((played.last().reason(), played.state.current_seat()), (Reason::NoMove, Some(0)));
}

#[test]
fn a_plain_roll_resets_the_streak_even_within_a_turn() {
    let doubles = ExtraRoll::on_totals([1]).with_limit(2).with_penalty(StreakPenalty::Rewind);
    let variant = small(RuleSet::new().with_doubles(doubles).with_again_cells([5]));
    let played = play(&variant, &[0, 0], "1,4,1,1");
    assert_eq!(played.story(), "a 0>1 moved, a 1>5 moved, a 5>6 moved, a 6>5 forfeit");
}

#[test]
fn the_end_of_a_turn_resets_the_streak() {
    let doubles = ExtraRoll::on_totals([6]).with_limit(2);
    let variant = small(RuleSet::new().with_doubles(doubles).with_skip_cells([6]));
    assert_eq!(play(&variant, &[0, 1], "6,6").story(), "a 0>6 moved, b 1>7 moved");
}

#[test]
fn a_finisher_rolls_no_more() {
    let played = play(&small(sixes().with_finish(Finish::Ranked)), &[14, 0, 0], "6");
    assert_eq!((played.last().rolls_again(), played.state.current_seat()), (false, Some(1)));
}

#[test]
fn entry_holds_a_pawn_only_on_the_start() {
    let played = play(&small(sixes().with_entry([1])), &[0, 4], "6,2,2,1");
    assert_eq!(played.story(), "a 0>0 no_move, a 0>0 no_move, b 4>6 moved, a 0>1 moved");
}

#[test]
fn a_skip_cell_ends_the_turn_and_costs_the_next() {
    let played = play(&small(sixes().with_skip_cells([6])), &[0, 0], "6,1,1,1");
    assert_eq!(played.story(), "a 0>6 moved, b 0>1 moved, b 1>2 moved, a 6>7 moved");
    assert!(played.transitions[0].loses_turn() && !played.transitions[1].loses_turn());
    assert_eq!(played.transitions[1].passed_over(), [0]);
    assert_eq!(played.transitions[2].passed_over(), [0; 0]);
}

#[test]
fn a_cell_acts_at_the_end_of_a_jump_but_not_without_a_landing() {
    let variant = small(RuleSet::new().with_again_cells([11, 17]));
    let played = play(&variant, &[0, 0], "3,6,6,1");
    assert_eq!(played.story(), "a 0>11 ladder, a 11>17 moved, a 17>17 no_move, b 0>1 moved");
}

#[test]
fn collisions_move_every_rival_on_the_resting_cell() {
    for (collision, displaced) in [
        (Collision::Share, vec![]),
        (Collision::Bump, vec![(1, 11, 0), (3, 11, 0)]),
        (Collision::Swap, vec![(1, 11, 2), (3, 11, 2)]),
    ] {
        let played = play(&small(RuleSet::new().with_interaction(collision)), &[2, 11, 4, 11], "1");
        assert_eq!(played.displaced(), displaced);
        let moved_to = displaced.first().map_or(11, |&(_, _, to)| to);
        assert_eq!(played.state.positions(), [11, moved_to, 4, moved_to]);
    }
}

#[test]
fn collisions_spare_the_start_and_need_a_landing_and_a_change() {
    let bouncing =
        |collision| RuleSet::new().with_overshoot(Overshoot::Bounce).with_interaction(collision);
    assert_eq!(play(&small(bouncing(Collision::Swap)), &[17, 0], "99").displaced(), []);
    assert_eq!(play(&small(bouncing(Collision::Swap)), &[17, 17], "6").displaced(), []);
    assert_eq!(play(&small(bouncing(Collision::Bump)), &[17, 17], "6").displaced(), [(1, 17, 0)]);
    let staying = small(RuleSet::new().with_interaction(Collision::Bump));
    assert_eq!(play(&staying, &[17, 17], "6").displaced(), []);
}

#[test]
fn being_moved_triggers_nothing() {
    let variant = small(RuleSet::new().with_interaction(Collision::Swap).with_skip_cells([6]));
    let played = play(&variant, &[6, 7], "1,2");
    assert_eq!(played.story(), "a 6>7 moved, b 6>8 moved");
}

#[test]
fn a_ranked_game_goes_on_until_one_is_left() {
    let variant =
        small(RuleSet::new().with_finish(Finish::Ranked).with_interaction(Collision::Bump));
    let played = play(&variant, &[19, 0, 17], "1,1,2,1,1");
    assert_eq!(played.story(), "a 19>20 win, b 0>1 moved, c 17>19 moved, b 1>2 moved, c 19>20 win");
    assert_eq!((played.state.positions(), played.state.current_seat()), (&[20, 2, 20][..], None));
    assert_eq!(play(&variant, &[17], "2").state.current_seat(), Some(0));
    assert_eq!(play(&variant, &[17], "3").state.current_seat(), None);
}

#[test]
fn a_state_of_another_board_is_refused() {
    let mut state = Variant::new(Board::classic()).start_from(&[20]).unwrap();
    let result = small(RuleSet::new()).step(&mut state, "1".parse().unwrap());
    assert_eq!(result, Err(StepError::ForeignState { cell: 20 }));
}

#[test]
fn the_default_rules_allocate_nothing() {
    let variant = small(RuleSet::new());
    let mut state = variant.start(2).unwrap();
    let rolls = ["3", "3", "2", "6", "6", "6", "4"].map(|roll| roll.parse().unwrap());
    let allocations = allocation_counter::measure(|| {
        rolls.into_iter().for_each(|roll| drop(variant.step(&mut state, roll).unwrap()));
    });
    assert_eq!((allocations.count_total, state.current_seat()), (0, None));
}
