use ladders_dice::DiceSpec;
use ladders_engine::TurnResult;
use ladders_rules::*;
use ladders_testkit::{Search, SearchError, play};

use crate::small;

fn wins(turn: &TurnResult) -> bool {
    turn.reason() == Reason::Win
}

#[test]
fn the_classic_board_takes_seven_rolls() {
    // The minimum that Althoen, King and Schilling give (1993).
    let variant = Variant::new(ladders_board::Board::classic());
    let script = Search::new(&variant).with_players(1).reach(wins).unwrap();
    assert_eq!(script.remaining().len(), 7);
    assert_eq!(play(&variant, 1, script).unwrap().winner(), Some("red"));
}

#[test]
fn finds_a_bounce_onto_a_snake() {
    let variant = small(RuleSet::new().with_overshoot(Overshoot::Bounce));
    let wanted = |turn: &TurnResult| turn.bounced() && turn.reason() == Reason::Snake;
    assert_eq!(Search::new(&variant).with_players(1).reach(wanted).unwrap().to_string(), "3,5,6");
}

#[test]
fn tells_no_script_at_all_from_none_within_a_bound() {
    let variant = small(RuleSet::new());
    let search = || Search::new(&variant).with_players(1);
    assert_eq!(search().reach(TurnResult::bounced), Err(SearchError::Never));
    assert_eq!(search().with_max_rolls(2).reach(wins), Err(SearchError::NotWithin { rolls: 2 }));
    assert_eq!(search().with_max_rolls(3).reach(wins).unwrap().to_string(), "3,3,6");
    for (states, rolls) in [(0, 0), (1, 1), (6, 1), (7, 2)] {
        let result = search().with_max_states(states).reach(wins);
        assert_eq!(result, Err(SearchError::NotWithin { rolls }));
    }
}

#[test]
fn finds_where_two_variants_part() {
    let penalised = |penalty| {
        small(RuleSet::new().with_doubles(ExtraRoll::on_totals([6]).with_penalty(penalty)))
    };
    let (rewind, restart) = (penalised(StreakPenalty::Rewind), penalised(StreakPenalty::Restart));
    assert_eq!(Search::new(&rewind).differ(&restart).unwrap().to_string(), "1,1,6,6,6");

    let allow = small(RuleSet::new().with_overshoot(Overshoot::Allow));
    let with_other_dice = allow.with_dice(DiceSpec::standard(2, 6).unwrap());
    assert_eq!(Search::new(&restart).differ(&with_other_dice).unwrap().to_string(), "6");

    let one_die_has_no_doubles = small(RuleSet::new().with_doubles(ExtraRoll::on_doubles()));
    assert_eq!(
        Search::new(&small(RuleSet::new())).differ(&one_die_has_no_doubles),
        Err(SearchError::Never)
    );
}

#[test]
fn a_policy_that_reads_faces_is_shown_every_order_of_them() {
    struct NeedsLowFirst;
    impl HouseRule for NeedsLowFirst {
        type Memory = ();
        fn may_move(&self, cx: &Context<'_>, _: &mut ()) -> bool {
            cx.roll().faces() != [1, 1, 2, 1]
        }
    }
    let dice = DiceSpec::standard(4, 4).unwrap();
    let picky = small(RuleSet::new().with_house_rule(NeedsLowFirst)).with_dice(dice.clone());
    let script = Search::new(&small(RuleSet::new()).with_dice(dice)).differ(&picky).unwrap();
    assert_eq!(script.to_string(), "1+1+2+1");
}

#[test]
fn a_failing_policy_is_reported_with_its_script() {
    struct Broken;
    impl OvershootPolicy for Broken {
        fn resolve(&self, _: &Context<'_>) -> Move {
            Move::To(99)
        }
    }
    let variant = small(RuleSet::new().with_overshoot(Broken));
    let error = Search::new(&variant).with_players(1).reach(|_| false).unwrap_err();
    assert!(error.to_string().starts_with(r#"on the script 3,4,6: policy "broken""#), "{error}");
    assert!(matches!(Search::new(&variant).with_players(0).reach(wins), Err(SearchError::Game(_))));
}
