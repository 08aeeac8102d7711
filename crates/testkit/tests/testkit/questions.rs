//! The kit on rules that put questions and set the dice.

use ladders_rules::*;
use ladders_testkit::{Law, Laws, Search, SearchError, play, transcript};
use serde_json::{Value, json};

use crate::small;

fn written(house_rules: Value) -> Variant {
    small(serde_json::from_value::<RuleSet>(json!({ "house_rules": house_rules })).unwrap())
}

fn gamble(faces: Value, weight: u32, label: &str) -> Variant {
    written(json!([
        {"name": "die", "on": "throw", "then": {"choose": [{"label": label}, {"label": "Blank", "dice": {"faces": faces}}]}},
        {"name": "luck", "on": "rest", "if": {"total": [0]}, "then": {"chance": [{"label": "None"}, {"label": "Leap", "weight": weight, "go_to": 19}]}},
    ]))
}

#[test]
fn a_script_holds_its_answers() {
    let variant = gamble(json!([0, 1]), 1, "Plain");
    let script =
        Search::new(&variant).with_players(1).reach(|turn| turn.reason() == Reason::Win).unwrap();
    assert_eq!(script.to_string(), "2,0,2,1,1");
    assert_eq!(
        transcript(&play(&variant, 1, script).unwrap()),
        r#"20 cells, 1d6, overshoot stay, no extra roll, share, die, luck
  1  red  0   0 -> 19  moved    lands on 0, [die: "Blank", throws 1d[0,1]] [luck: "Leap", 0 -> 19]
  2  red  1  19 -> 20  win      [die: "Plain"]
     red 20; red wins
"#
    );
    assert!(play(&variant, 1, "3,1").is_err() && play(&small(RuleSet::new()), 1, "0").is_err());
}

#[test]
fn other_dice_weights_and_questions_differ_but_other_words_do_not() {
    let search = Search::new(&gamble(json!([0, 1]), 1, "Plain")).with_players(1);
    let differ = |other: Variant| search.differ(&other).map(|script| script.to_string());
    assert_eq!(differ(gamble(json!([0, 1]), 1, "Usual")), Err(SearchError::Never));
    assert_eq!(differ(gamble(json!([0, 0, 1]), 1, "Plain")).unwrap(), "2,0,1");
    assert_eq!(differ(gamble(json!([0, 1]), 2, "Plain")).unwrap(), "2,0,1");
    assert_eq!(differ(small(RuleSet::new())).unwrap(), "1,1");
}

#[test]
fn a_roll_with_too_many_ways_ends_the_search() {
    let again = |label: &str| json!({"label": label, "move_by": 0});
    let variant = written(
        json!([{"name": "on", "on": "arrive", "then": {"choose": [again("a"), again("b")]}}]),
    );
    assert_eq!(Search::new(&variant).differ(&variant), Err(SearchError::NotWithin { rolls: 0 }));
}

#[test]
fn the_laws_reach_every_option() {
    struct Risky;
    impl HouseRule for Risky {
        type Memory = ();
        fn on_arrive(&self, at: &mut AtArrive<'_>, _: &mut ()) {
            if at.cell() == 9 && at.choose("Leap?", &["No", "Yes"]) == 1 {
                at.go_to(99);
            }
        }
    }
    Laws::new().with_games(4).check(&gamble(json!([0, 1]), 1, "Plain")).unwrap();
    let variant = small(RuleSet::new().with_house_rule(Risky));
    let violation = Laws::new().check(&variant).unwrap_err();
    assert_eq!(violation.law(), Law::InRange);
    let error = play(&variant, violation.players(), violation.script()).unwrap_err();
    assert!(error.to_string().contains("cell 99"), "{error}");
}
