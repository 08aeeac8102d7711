use ladders_board::Board;
use ladders_dice::{DiceSpec, ScriptedDice};
use ladders_engine::Game;
use ladders_files::{Record, RecordError};
use ladders_rules::{Collision, Context, Move, OvershootPolicy, RuleSet, Variant};

/// A roll past the goal lands on this cell.
struct BackTo(u32);

impl OvershootPolicy for BackTo {
    fn resolve(&self, _: &Context<'_>) -> Move {
        Move::To(self.0)
    }

    fn name(&self) -> String {
        format!("back to {}", self.0)
    }
}

fn short_board() -> Variant {
    Variant::new(Board::builder(8).build().unwrap())
}

fn record_of_an_overshoot() -> Record {
    let variant = short_board().with_rules(RuleSet::new().with_overshoot(BackTo(2))).unwrap();
    let mut game = Game::new(variant, ["alice"]).unwrap();
    game.roll(5).unwrap();
    game.roll(6).unwrap();
    let text = Record::of(&game).unwrap().to_string();
    assert!(text.contains(r#""policies":{"overshoot":"back to 2"}"#), "{text}");
    Record::read(text.as_bytes()).unwrap()
}

#[test]
fn a_policy_of_ones_own_replays_when_it_is_brought() {
    let game = record_of_an_overshoot().replay_with(RuleSet::new().with_overshoot(BackTo(2)));
    assert_eq!(game.unwrap().position("alice"), Some(2));
}

#[test]
fn any_other_rules_are_refused() {
    let record = record_of_an_overshoot();
    let rules = |cell| RuleSet::new().with_overshoot(BackTo(cell));
    for error in [
        record.replay().unwrap_err(),
        record.replay_with(rules(3)).unwrap_err(),
        record.replay_with(rules(2).with_interaction(Collision::Bump)).unwrap_err(),
        record.replay_with(rules(2).with_skip_cells([500])).unwrap_err(),
    ] {
        assert!(matches!(error, RecordError::OtherRules { .. }), "{error}");
        assert!(error.to_string().contains("back to 2"), "{error}");
    }
}

#[test]
fn a_script_is_recorded_only_if_the_variant_describes_it() {
    let play = |variant: Variant| {
        let script: ScriptedDice = "3, 2+2".parse().unwrap();
        let mut game = Game::new(variant, ["alice"]).unwrap().with_dice(script);
        game.play_next().unwrap();
        game.play_next().unwrap();
        Record::of(&game)
    };
    assert!(matches!(play(short_board()), Err(RecordError::ImpossibleRoll { number: 2, .. })));

    let described = DiceSpec::from_outcomes([("3", 1.0), ("2+2", 0.1)]).unwrap();
    let text = play(short_board().with_dice(described)).unwrap().to_string();
    assert_eq!(crate::replay(text).unwrap().position("alice"), Some(7));
}

#[test]
fn games_are_matched_by_the_rules_that_act() {
    use ladders_rules::{HouseRule, Overshoot};

    #[derive(Clone, Copy)]
    struct Shield;

    impl HouseRule for Shield {
        type Memory = ();

        fn name(&self) -> String {
            "shield".to_owned()
        }
    }

    let bounce: Box<dyn OvershootPolicy> = Box::new(Overshoot::Bounce);
    let rules =
        RuleSet::new().with_overshoot(bounce).with_house_rule((None::<Shield>, None::<Shield>));
    let mut game = Game::new(short_board().with_rules(rules).unwrap(), ["alice"]).unwrap();
    game.roll(5).unwrap();
    game.roll(6).unwrap();
    let text = Record::of(&game).unwrap().to_string();
    assert_eq!(crate::replay(&text).unwrap().position("alice"), Some(5));

    // Release 0.1.0 named an option that was switched off.
    let named = r#""policies":{"house_rule":"no house rule and shield"},"players""#;
    let old = Record::read(text.replace("\"players\"", named).as_bytes()).unwrap();
    let rules = || RuleSet::new().with_overshoot(Overshoot::Bounce);
    let off = None::<Shield>;
    assert!(old.replay_with(rules().with_house_rule((off, Some(Shield), off))).is_ok());
    assert!(old.replay_with(rules().with_house_rule(Shield)).is_ok());
    assert!(old.replay_with(rules().with_house_rule(off)).is_err());
}
