use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;

use ladders::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Outcome, json, small};

implement! {
    [Copy + Default + Eq + Hash + Serialize + DeserializeOwned] Overshoot, Collision, Finish, StreakPenalty;
    [Copy + Default + Eq + Hash] NoHouseRule, Streak;
    [Clone + Default + Eq + Hash + DoublesPolicy<Streak = Streak>] ExtraRoll;
    [Clone + Default + Eq + Display + Rules + Serialize + DeserializeOwned] RuleSet;
    [Clone + Eq + Display + From<Board>] Variant, Variant<RuleSet<Overshoot, ExtraRoll, NoHouseRule, Collision>>;
    [Clone + Eq + Hash] State, State<RuleSet>, Transition, Trigger;
    [Copy + Eq + Hash] Displacement;
    [Copy + Eq + Hash + Display + Serialize + DeserializeOwned] Reason;
    [Clone + Eq + Error] RulesError, StepError;
    [Copy + Eq + Error] RuleFault, SeatingError;
}

#[test]
fn a_rule_set() {
    let sixes = ExtraRoll::on_totals([6u32]).with_limit(4u32).with_penalty(StreakPenalty::Rewind);
    assert_eq!(sixes.trigger(), &Trigger::Totals(vec![6u32]));
    assert_eq!((sixes.limit(), sixes.penalty()), (Some(4u32), StreakPenalty::Rewind));
    assert_eq!(ExtraRoll::on_doubles().with_limit(None).trigger(), &Trigger::Doubles);
    assert_eq!(ExtraRoll::never().trigger(), &Trigger::Never);

    let rules = RuleSet::new()
        .with_overshoot(Overshoot::Bounce)
        .with_doubles(sixes.clone())
        .with_house_rule(NoHouseRule)
        .with_interaction(Collision::Swap)
        .with_entry([1u32])
        .with_skip_cells([5u32])
        .with_again_cells([7u32])
        .with_finish(Finish::Ranked);
    assert_eq!((rules.overshoot(), rules.doubles()), (&Overshoot::Bounce, &sixes));
    assert_eq!((rules.house_rule(), rules.interaction()), (&NoHouseRule, Some(&Collision::Swap)));
    assert_eq!([rules.entry(), rules.skip_cells(), rules.again_cells()], [[1u32], [5], [7]]);
    assert_eq!((rules.finish(), rules.is_independent()), (Finish::Ranked, false));
    assert_eq!(
        json(rules),
        r#"{"overshoot":"bounce","extra_roll":[6],"streak_limit":4,"streak_penalty":"rewind","entry":[1],"skip_cells":[5],"again_cells":[7],"collision":"swap","finish":"ranked"}"#
    );
}

#[test]
fn the_names_of_built_in_values() {
    use {Collision::*, Finish::*, Overshoot::*, Reason::*};
    let penalties = [StreakPenalty::Forfeit, StreakPenalty::Rewind, StreakPenalty::Restart];
    assert_eq!(json([Stay, Bounce, Allow]), r#"["stay","bounce","allow"]"#);
    assert_eq!(json([Share, Bump, Swap]), r#"["share","bump","swap"]"#);
    assert_eq!(json([First, Ranked]), r#"["first","ranked"]"#);
    assert_eq!(json(penalties), r#"["forfeit","rewind","restart"]"#);
    assert_eq!(
        json([Forfeit, NoMove, Win, Snake, Ladder, Moved]),
        r#"["forfeit","no_move","win","snake","ladder","moved"]"#
    );
}

#[test]
fn a_variant_and_its_step() -> Outcome {
    let rules = RuleSet::new().with_interaction(Collision::Bump);
    let variant = Variant::new(Board::classic()).with_dice(DiceSpec::standard(1, 4)?);
    let variant = variant.with_board(small().board().clone())?.with_rules(rules.clone())?;
    assert_eq!((variant.dice().sides(), variant.rules()), (4, &rules));
    assert_eq!(variant.start(MAX_PLAYERS)?.positions(), [0u32; 1000]);

    let mut state: State = variant.start_from(&[1u32, 11])?;
    let step: Transition = variant.step(&mut state, Roll::new(&[2])?)?;
    assert_eq!((step.seat(), step.roll().total(), step.reason()), (0usize, 2, Reason::Ladder));
    assert_eq!((step.from(), step.landed(), step.to()), (1u32, Some(3u32), 11u32));
    assert_eq!([step.bounced(), step.rolls_again(), step.loses_turn()], [false; 3]);
    assert_eq!(step.passed_over(), [0usize; 0]);
    let rival: Displacement = step.displaced()[0];
    assert_eq!((rival.seat(), rival.from(), rival.to()), (1usize, 11u32, 0u32));
    assert_eq!((state.current_seat(), state.memories()), (Some(1usize), &[(), ()][..]));
    Ok(())
}

#[test]
fn their_errors() {
    let error: RulesError = small().with_rules(RuleSet::new().with_skip_cells([3])).unwrap_err();
    assert_eq!(error.faults(), [RuleFault::CellOnJump { cell: 3u32, jump: Jump::new(3, 11) }]);
    let policy = || "mine".to_owned();
    assert_messages! {
        RuleFault::StreakLimit { limit: 1u32 } => "1",
        RuleFault::ZeroTotal { key: "entry" } => "entry",
        RuleFault::CellOutOfRange { cell: 99u32, start: 0u32, goal: 20u32 } => "99",
        RuleFault::SkipAndAgain { cell: 99u32 } => "99",
        SeatingError::NoPlayers => "player",
        SeatingError::TooManyPlayers { players: 1001usize } => "1001",
        SeatingError::Cell { cell: 99u32, first: 0u32, last: 19u32 } => "99",
        StepError::GameOver => "over",
        StepError::ForeignState { cell: 99u32 } => "99",
        StepError::BadCell { policy: policy(), cell: 99u32, first: 0u32, last: 19u32 } => "99",
        StepError::BadSeat { policy: policy(), seat: 9usize } => "mine",
    }
}
