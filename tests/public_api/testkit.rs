use std::error::Error;
use std::fmt::Display;

use ladders::testkit::*;
use ladders::*;

use crate::{Outcome, small};

implement! {
    [Sized] Search<RuleSet>;
    [Clone] Matrix;
    [Clone + Default] Laws;
    [Copy + Eq + Display] Law;
    [Clone + Eq + Error] SearchError, Violation;
}

struct OffTheEdge;

impl OvershootPolicy for OffTheEdge {
    fn resolve(&self, _: &Context<'_>) -> Move {
        Move::To(99)
    }
}

#[test]
fn scripts_and_transcripts() -> Outcome {
    let search = Search::new(&small()).with_players(1usize);
    let search = search.with_max_rolls(9usize).with_max_states(99u32);
    let script: ScriptedDice = search.reach(|turn: &TurnResult| turn.reason() == Reason::Ladder)?;
    assert_eq!(
        transcript(&play(&small(), 1usize, &script)?),
        "20 cells, 1d6, overshoot stay, no extra roll, share
  1  red  3   0 -> 11  ladder   lands on 3
     red 11; red to roll
"
    );
    assert_eq!(play(&small(), 2, "3,1")?.position("blue"), Some(1));
    assert_eq!(search.differ(&small()), Err(SearchError::Never));
    assert_messages! {
        SearchError::NotWithin { rolls: 99usize } => "99",
        SearchError::Policy { script, cause: StepError::GameOver } => "3",
        SearchError::Game(GameError::GameOver) => "over",
        SearchError::Dice(DiceError::NoWeight) => "weight",
    }
    Ok(())
}

#[test]
fn laws() -> Outcome {
    use Law::*;
    let laws = Laws::new().with_games(4u64).with_seed(7u64).with_max_memories(9usize);
    for law in
        [NoPanic, InRange, Pure, RefusalChangesNothing, EndIsFinal, Replay, Undo, BoundedMemory]
    {
        laws.check_law(law, &small())?;
    }
    let broken = small().with_rules(RuleSet::new().with_overshoot(OffTheEdge))?;
    let violation: Violation = laws.check(&broken).unwrap_err();
    assert_eq!(violation.law(), InRange);
    assert!(play(&broken, violation.players(), violation.script()).is_err());
    Ok(())
}

#[test]
fn a_matrix() {
    snapshot_matrix! {
        Matrix::new(small()).with_players(1usize).with_analysis(),
        overshoot: [Overshoot::Allow],
        doubles: [ExtraRoll::never()],
        house_rule: [NoHouseRule],
        interaction: [Collision::Share],
        dice: [DiceSpec::default()],
    }
}
