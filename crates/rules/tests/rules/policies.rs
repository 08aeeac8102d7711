use ladders_rules::internal::Explore;
use ladders_rules::*;

use crate::{play, small};

struct OvershootTo(u32);

impl OvershootPolicy for OvershootTo {
    fn resolve(&self, _: &Context<'_>) -> Move {
        Move::To(self.0)
    }
}

struct ForfeitTo(u32);

impl DoublesPolicy for ForfeitTo {
    type Streak = u8;

    fn judge(&self, _: &Context<'_>, streak: &mut u8) -> Verdict {
        *streak += 1;
        Verdict::Forfeit { to: self.0 }
    }
}

/// Applies a function to each landing, and counts the calls of each hook.
struct OnLand(fn(&mut Landing<'_>));

impl HouseRule for OnLand {
    type Memory = [u8; 3];

    fn may_move(&self, cx: &Context<'_>, calls: &mut [u8; 3]) -> bool {
        calls[0] += 1;
        cx.roll().total() != 9
    }

    fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, calls: &mut [u8; 3]) {
        calls[1] += 1;
        self.0(landing);
    }

    fn on_forfeit(&self, _: &Context<'_>, calls: &mut [u8; 3]) {
        calls[2] += 1;
    }
}

struct AfterMove(fn(&mut Table<'_>));

impl Interaction for AfterMove {
    fn after_move(&self, table: &mut Table<'_>) {
        self.0(table);
    }
}

/// The error for a roll of 2 from cell 17, or of 4 if `overshoots`. It must change nothing.
fn failure(rules: impl Rules, overshoots: bool) -> StepError {
    let variant = small(rules);
    let mut state = variant.start_from(&[17, 4]).unwrap();
    let before = state.clone();
    let roll = if overshoots { "4" } else { "2" };
    let error = variant.step(&mut state, roll.parse().unwrap()).unwrap_err();
    assert_eq!(state, before);
    error
}

#[test]
fn a_policy_that_asks_the_impossible_is_named_and_changes_nothing() {
    let bad_cell = |policy: &str, cell, last| StepError::BadCell {
        policy: policy.into(),
        cell,
        first: 0,
        last,
    };
    let rules = RuleSet::new;
    let counted = || rules().with_house_rule(OnLand(|_| {}));
    let after_move = |action| failure(counted().with_interaction(AfterMove(action)), false);

    assert_eq!(
        failure(counted().with_overshoot(OvershootTo(21)), true),
        bad_cell("overshoot to", 21, 20)
    );
    assert_eq!(failure(rules().with_doubles(ForfeitTo(20)), false), bad_cell("forfeit to", 20, 19));
    let off_the_board = OnLand(|landing| landing.land_on(u32::MAX));
    assert_eq!(
        failure(rules().with_house_rule(off_the_board), false),
        bad_cell("on land", u32::MAX, 20)
    );
    assert_eq!(after_move(|table| table.place(1, 20)), bad_cell("after move", 20, 19));
    assert_eq!(
        after_move(|table| table.place(2, 5)),
        StepError::BadSeat { policy: "after move".into(), seat: 2 }
    );
}

#[test]
fn a_finished_pawn_is_out_of_an_interactions_sight_and_reach() {
    let ranked = |action| {
        small(RuleSet::new().with_finish(Finish::Ranked).with_interaction(AfterMove(action)))
    };
    let everyone_home = ranked(|table| table.rivals().for_each(|(seat, _)| table.place(seat, 0)));
    assert_eq!(play(&everyone_home, &[19, 1, 7], "1,1").state.positions(), [20, 2, 0]);

    let pulls_the_winner = ranked(|table| table.place(0, 5));
    let mut state = play(&pulls_the_winner, &[19, 1, 7], "1").state;
    let result = pulls_the_winner.step(&mut state, "1".parse().unwrap());
    assert!(matches!(result, Err(StepError::BadSeat { seat: 0, .. })));
}

#[test]
fn an_interaction_moves_any_pawn_and_its_last_word_counts() {
    let shuffle = AfterMove(|table| {
        assert_eq!((table.mover(), table.from(), table.to(), table.roll().total()), (0, 1, 11, 2));
        for (seat, cell) in [(3, 1), (1, 9), (0, 13), (2, 0), (1, 2), (2, 6)] {
            table.place(seat, cell);
        }
    });
    let played = play(&small(RuleSet::new().with_interaction(shuffle)), &[1, 4, 6, 7], "2");
    assert_eq!((played.last().to(), played.state.positions()), (13, &[13, 2, 6, 1][..]));
    assert_eq!(played.displaced(), [(1, 4, 2), (3, 7, 1)]);
    assert_eq!(played.last().reason(), Reason::Moved);
}

#[test]
fn an_interaction_may_change_the_landings_effect() {
    let pardon = AfterMove(|table| {
        assert_eq!(table.effect(), Effect::SkipTurn);
        table.place(1, 0);
        table.set_effect(Effect::RollAgain);
    });
    let variant = small(RuleSet::new().with_skip_cells([11]).with_interaction(pardon));
    let played = play(&variant, &[0, 11], "3");
    assert_eq!((played.last().loses_turn(), played.last().rolls_again()), (false, true));
    assert_eq!(played.story(), "a 0>11 ladder");
}

#[test]
fn policies_chosen_at_run_time_act_as_they_do_alone() {
    let doubles = || ExtraRoll::on_totals([9]).with_limit(2);
    let back_one = || OnLand(|landing| landing.move_to(landing.cell() - 1));
    let direct = RuleSet::new()
        .with_overshoot(Overshoot::Bounce)
        .with_doubles(doubles())
        .with_house_rule(back_one())
        .with_interaction(Collision::Bump);
    let boxed = RuleSet::new()
        .with_overshoot::<Box<dyn OvershootPolicy>>(Box::new(Overshoot::Bounce))
        .with_doubles::<Box<dyn DoublesPolicy<Streak = Streak>>>(Box::new(doubles()))
        .with_house_rule::<Box<dyn HouseRule<Memory = [u8; 3]>>>(Box::new(Some(back_one())))
        .with_interaction::<Box<dyn Interaction>>(Box::new(Collision::Bump));
    assert_eq!(boxed.to_string(), direct.to_string());
    let (direct, boxed) =
        (play(&small(direct), &[19, 18], "2,9,9"), play(&small(boxed), &[19, 18], "2,9,9"));
    assert_eq!(boxed.story(), "a 19>18 moved, b 0>0 no_move, b 0>0 forfeit");
    assert_eq!(
        (&boxed.transitions, boxed.state.memories()),
        (&direct.transitions, direct.state.memories())
    );

    let absent = RuleSet::new().with_house_rule(None::<OnLand>);
    assert_eq!(absent.house_rule().name(), "no house rule");
    assert_eq!(play(&small(absent), &[0], "9").story(), "a 0>9 moved");
}

#[test]
fn a_house_rule_decides_where_the_pawn_rests_and_the_cell_there_acts() {
    let cases: [(fn(&mut Landing<'_>), _, _); 7] = [
        (|landing| assert_eq!(landing.effect(), Effect::SkipTurn), "a 12>5 snake", (true, false)),
        (|landing| landing.ignore_jump(), "a 12>13 moved", (false, false)),
        (|landing| landing.move_to(3), "a 12>3 moved", (false, false)),
        (|landing| landing.land_on(3), "a 12>11 ladder", (false, true)),
        (|landing| landing.set_effect(Effect::None), "a 12>5 snake", (false, false)),
        (|landing| landing.set_effect(Effect::RollAgain), "a 12>5 snake", (false, true)),
        (|landing| landing.move_to(20), "a 12>20 win", (false, false)),
    ];
    for (action, story, effects) in cases {
        let rules = RuleSet::new().with_skip_cells([5]).with_again_cells([11]);
        let played = play(&small(rules.with_house_rule(OnLand(action))), &[12, 0], "1");
        assert_eq!((played.story().as_str(), played.last().landed()), (story, Some(13)));
        assert_eq!((played.last().loses_turn(), played.last().rolls_again()), effects, "{story}");
    }
}

#[test]
fn the_goal_has_no_effect() {
    let skip = OnLand(|landing| landing.set_effect(Effect::SkipTurn));
    assert!(!play(&small(RuleSet::new().with_house_rule(skip)), &[19], "1").last().loses_turn());
}

#[test]
fn house_rules_run_in_order_with_a_memory_each_for_each_seat() {
    let forward = OnLand(|landing| landing.move_to(landing.cell() + 1));
    let double = OnLand(|landing| landing.move_to(landing.cell() * 2));
    let doubles = ExtraRoll::on_totals([9]).with_limit(2);
    let variant = small(RuleSet::new().with_doubles(doubles).with_house_rule((forward, double)));
    let played = play(&variant, &[0, 0], "1,9,9");
    assert_eq!(played.story(), "a 0>4 moved, b 0>0 no_move, b 0>0 forfeit");
    assert_eq!(played.state.memories(), [([1, 1, 0], [1, 1, 0]), ([1, 0, 1], [0, 0, 1])]);
}

#[test]
fn built_in_entry_is_asked_before_a_house_rule() {
    let variant = small(RuleSet::new().with_entry([6]).with_house_rule(OnLand(|_| {})));
    assert_eq!(play(&variant, &[0], "1").state.memories(), [[0, 0, 0]]);
}

#[test]
fn a_rule_set_tells_its_own_policies_from_the_built_in_ones() {
    let plain = RuleSet::new().with_entry([6, 1, 6]).with_skip_cells([2]).with_again_cells([7, 4]);
    let plain = plain.with_finish(Finish::Ranked);
    let custom = plain
        .clone()
        .with_overshoot(OvershootTo(1))
        .with_doubles(ForfeitTo(1))
        .with_house_rule((OnLand(|_| {}), NoHouseRule))
        .with_interaction(AfterMove(|_| {}));
    assert_eq!(
        format!("{custom:?}"),
        "RuleSet(overshoot overshoot to, forfeit to, after move, enter on 1 or 6, skip cells 2, \
         again cells 4 7, on land and no house rule, ranked)"
    );
    let slots: Vec<_> = custom.custom_policies().into_iter().map(|(slot, _)| slot).collect();
    assert_eq!(slots, ["overshoot", "doubles", "house_rule", "interaction"]);
    assert_eq!(custom.built_in(), plain);
    assert!(!custom.is_independent());
    assert!(custom.with_interaction(Collision::Share).is_independent());

    let built_in = plain.with_overshoot(Overshoot::Allow).with_interaction(Collision::Swap);
    assert_eq!((built_in.built_in(), built_in.custom_policies()), (built_in.clone(), vec![]));
}

#[test]
fn rolls_are_merged_only_when_no_policy_can_read_faces() {
    let dice = ladders_dice::DiceSpec::standard(2, 6).unwrap();
    assert_eq!(small(RuleSet::new()).with_dice(dice.clone()).distinct_rolls().unwrap().len(), 15);
    let custom = small(RuleSet::new().with_overshoot(OvershootTo(1)));
    assert_eq!(custom.with_dice(dice).distinct_rolls().unwrap().len(), 36);
}

#[test]
fn a_landing_shows_the_jump_that_was_taken() {
    let back_along_it =
        OnLand(|landing| landing.move_to(landing.jump().map_or(1, |it| it.from() - 1)));
    let played = play(&small(RuleSet::new().with_house_rule(back_along_it)), &[0, 0], "3,4");
    assert_eq!(played.story(), "a 0>2 moved, b 0>1 moved");
}

#[test]
fn a_table_shows_who_moved() {
    let to_ones_seat = AfterMove(|table| table.place(table.mover(), table.mover() as u32 + 4));
    let played = play(&small(RuleSet::new().with_interaction(to_ones_seat)), &[0, 0, 0], "1,1,1");
    assert_eq!(played.state.positions(), [4, 5, 6]);
}

#[test]
fn wrappers_keep_the_promises_of_their_policies() {
    let boxed = |collision| {
        let interaction: Box<dyn Interaction> = Box::new(collision);
        small(
            RuleSet::new()
                .with_house_rule((None::<OnLand>, NoHouseRule))
                .with_interaction(interaction),
        )
    };
    let (share, bump) = (boxed(Collision::Share), boxed(Collision::Bump));
    assert!(share.rules().is_independent() && !bump.rules().is_independent());
    assert_eq!(share.rules().custom_policies()[1], ("interaction", "share".to_owned()));
    assert_eq!(bump.properties(), Collision::Bump.properties() | Properties::IGNORES_RIVALS);

    let own = small(RuleSet::new().with_interaction(AfterMove(|_| {})));
    assert_eq!(own.properties(), Properties::NONE);
    let own = small(RuleSet::new().with_house_rule((OnLand(|_| {}), NoHouseRule)));
    assert_eq!(own.properties(), Properties::ONLY_DISPLACES | Properties::IGNORES_RIVALS);
}
