//! Policies whose types are hidden, and what all policies tell of themselves.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use ladders_rules::*;
use serde_json::json;

use crate::{play, small, written};

/// Counts the rolls of its total.
struct Seen(u32);

impl HouseRule for Seen {
    type Memory = u8;

    fn on_roll(&self, at: &mut AtRoll<'_>, times: &mut u8) {
        *times += u8::from(at.roll().total() == self.0);
    }

    fn properties(&self) -> Properties {
        Properties::READS_ONLY_TOTALS
    }
}

fn hash_of<R: Rules>(state: &State<R>) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(state)
}

#[test]
fn states_are_equal_when_the_memories_in_a_list_are_whichever_came_first() {
    let mut list = AnyHouseRules::new();
    [1, 2, 4].into_iter().for_each(|total| list.push(Seen(total)));
    assert_eq!(list.properties(), Properties::READS_ONLY_TOTALS);
    assert_eq!(format!("{list:?}"), "AnyHouseRules(seen and seen and seen)");
    let variant = small(RuleSet::new().with_house_rule(list));
    let after = |script| play(&variant, &[0], script).state;
    assert_eq!(after("1,4,2"), after("4,2,1"));
    assert_eq!(after("1,4,2"), after("2,4,1"));

    let (twice, once) = (after("1,5,1"), after("6,1"));
    assert_eq!(once.positions(), twice.positions());
    assert_ne!(once, twice);
    assert_ne!(hash_of(&once), hash_of(&twice));
}

#[test]
fn counters_tell_states_apart_until_they_are_back_at_their_start() {
    let rule = |total: u8, add: i8| json!({"name": total.to_string(), "on": "roll", "if": {"total": [total]}, "then": {"add": {"coins": add}}});
    let all = json!({"counters": {"coins": {"max": 1}}, "house_rules": [rule(1, 1), rule(5, -1)]});
    let variant = small(RuleSet::new().with_written_rules(serde_json::from_value(all).unwrap()));
    let after = |script| play(&variant, &[0], script).state;
    assert_eq!(after("1,5"), variant.start_from(&[6]).unwrap());
    assert_ne!(hash_of(&after("5,1")), hash_of(&after("6")));
}

#[test]
fn a_list_passes_on_void_rolls_and_refusals_to_move() {
    struct Sulk;
    impl HouseRule for Sulk {
        type Memory = bool;
        fn on_forfeit(&self, _: &Context<'_>, sulks: &mut bool) {
            *sulks = true;
        }
        fn may_move(&self, _: &Context<'_>, sulks: &mut bool) -> bool {
            !std::mem::take(sulks)
        }
    }
    let mut list = AnyHouseRules::new();
    list.push(Sulk);
    let rules = RuleSet::new().with_doubles(ExtraRoll::on_totals([6]).with_limit(2));
    assert_eq!(
        play(&small(rules.with_house_rule(list)), &[0], "6,6,1,1").story(),
        "a 0>6 moved, a 6>6 forfeit, a 6>6 no_move, a 6>7 moved"
    );
}

#[test]
fn a_policy_in_any_slot_is_in_force_under_its_name() {
    struct Idle;
    impl DoublesPolicy for Idle {
        type Streak = ();
        fn judge(&self, _: &Context<'_>, _: &mut ()) -> Verdict {
            Verdict::Pass
        }
    }
    impl TableRule for Idle {
        type Memory = ();
        type Shared = ();
    }
    impl Interaction for Idle {
        fn after_move(&self, _: &mut Table<'_>) {}
    }
    assert_eq!(format!("{:?}", AnyDoubles::new(Idle)), "AnyDoubles(idle)");
    let rules = RuleSet::new().with_doubles(Idle).with_table_rule(Idle).with_interaction(Idle);
    assert_eq!(
        Vec::from_iter(rules.in_force().custom().iter().map(|rule| (rule.slot(), rule.name()))),
        [("doubles", "idle"), ("table_rule", "idle"), ("interaction", "idle")]
    );
}

#[test]
fn debug_forms_show_notes_and_longer_debts_only_where_there_are_some() {
    let inn = |turns: u8| written(json!([{"name": "inn", "on": "rest", "then": {"skip": turns}}]));
    let plain = play(&small(RuleSet::new().with_skip_cells([1])), &[0, 0, 0], "1");
    let (step, state) = (format!("{:?}", plain.last()), format!("{:?}", plain.state));
    assert!(step.ends_with("loses_turn: true, displaced: [], passed_over: [] }"), "{step}");
    assert!(state.contains("owes_turn: [true, false, false]"), "{state}");

    let noted = play(&small(inn(2)), &[0, 0, 0], "1");
    let (step, state) = (format!("{:?}", noted.last()), format!("{:?}", noted.state));
    assert!(step.contains("passed_over: [], notes: [Note {"), "{step}");
    assert!(state.contains("owed_turns: [2, 0, 0]"), "{state}");
}
