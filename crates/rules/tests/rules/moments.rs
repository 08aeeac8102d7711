//! The hooks that take a moment, and the wrappers that must pass them on.

use ladders_rules::*;
use serde_json::json;

use crate::{notes, play, small, written};

/// Says the name of each hook, and counts the calls.
struct Teller(&'static str);

macro_rules! telling_hooks {
    ($sees:ty $(, $shared:ident)?) => {
        telling_hooks!(@each $sees, [$($shared)?], on_throw AtThrow, on_void AtVoid, on_roll AtRoll, on_arrive AtArrive, on_rest AtRest);

        fn name(&self) -> String {
            self.0.to_owned()
        }
    };
    (@each $sees:ty, $shared:tt, $($hook:ident $at:ident),+) => {
        $(telling_hooks!(@one $sees, $shared, $hook $at);)+
    };
    (@one $sees:ty, [$($shared:ident)?], $hook:ident $at:ident) => {
        fn $hook(&self, at: &mut $at<'_, $sees>, calls: &mut u8 $(, $shared: &mut u8)?) {
            at.say(stringify!($hook));
            *calls += 1;
            $(*$shared += 1;)?
        }
    };
}

impl HouseRule for Teller {
    type Memory = u8;
    telling_hooks!(OwnPawn);
}

impl TableRule for Teller {
    type Memory = u8;
    type Shared = u8;
    telling_hooks!(Rivals, all_calls);
}

/// The notes of a roll that stands, and of a void one.
fn all_notes(rules: impl Rules) -> Vec<String> {
    play(&small(rules), &[0], "6,6").transitions.iter().flat_map(notes).collect()
}

fn told_by(names: &[&str]) -> Vec<String> {
    let hooks = ["on_throw", "on_roll", "on_arrive", "on_rest", "on_throw", "on_void"];
    hooks.iter().flat_map(|hook| names.iter().map(move |name| format!("{name}: {hook}"))).collect()
}

fn two_sixes() -> RuleSet {
    RuleSet::new().with_doubles(ExtraRoll::on_totals([6]).with_limit(2))
}

#[test]
fn every_wrapper_passes_on_every_hook_under_the_name_of_its_rule() {
    let boxed: Box<dyn HouseRule<Memory = u8>> = Box::new(Teller("boxed"));
    let mut list = AnyHouseRules::new();
    list.push(Teller("first"));
    list.push((Teller("second"), Teller("third")));
    let rules = two_sixes().with_house_rule((boxed, Some(Teller("some")), None::<Teller>, list));
    assert_eq!(all_notes(rules), told_by(&["boxed", "some", "first", "second", "third"]));

    let boxed: Box<dyn TableRule<Memory = u8, Shared = u8>> = Box::new(Teller("boxed"));
    let rules = two_sixes().with_table_rule((boxed, Some(Teller("some")), None::<Teller>));
    assert_eq!(
        all_notes(rules.with_house_rule(Teller("house"))),
        told_by(&["house", "boxed", "some"])
    );
}

#[test]
fn a_table_rule_remembers_each_seat_and_the_table() {
    let variant = small(RuleSet::new().with_table_rule(Teller("t")));
    let state = play(&variant, &[0, 19], "1,5").state;
    assert_eq!((state.table_memories(), *state.shared_memory()), (&[4, 2][..], 6));
    assert!(!variant.rules().is_independent());
    assert!(RuleSet::new().with_table_rule(None::<Teller>).is_independent());
}

struct OnArrive(fn(&mut AtArrive<'_>));

impl HouseRule for OnArrive {
    type Memory = ();

    fn on_arrive(&self, at: &mut AtArrive<'_>, _: &mut ()) {
        self.0(at);
    }
}

struct OnRest(fn(&mut AtRest<'_, Rivals>));

impl TableRule for OnRest {
    type Memory = ();
    type Shared = ();

    fn on_rest(&self, at: &mut AtRest<'_, Rivals>, _: &mut (), _: &mut ()) {
        self.0(at);
    }
}

#[test]
fn a_move_ends_the_landing_for_every_later_rule() {
    let shout = || OnArrive(|at| at.say("late"));
    let twice = OnArrive(|at| [7, 9].into_iter().for_each(|cell| at.go_to(cell)));
    let played = play(&small(RuleSet::new().with_house_rule((twice, shout()))), &[0], "3");
    assert_eq!(notes(played.last()), ["on arrive: 3 -> 7"]);

    let file = written(json!([{"name": "file", "on": "arrive", "then": {"go_to": 7}}]));
    assert_eq!(
        notes(play(&small(file.with_house_rule(shout())), &[0], "3").last()),
        ["file: 3 -> 7"]
    );
}

#[test]
fn a_rule_that_asks_for_the_impossible_is_named_and_changes_nothing() {
    fn failure(rules: impl Rules) -> StepError {
        let variant = small(rules);
        let mut state = variant.start_from(&[1, 4]).unwrap();
        let before = state.clone();
        let error = variant.step(&mut state, "1".parse().unwrap()).unwrap_err();
        assert_eq!(state, before);
        error
    }
    let arriving = |hook| failure(RuleSet::new().with_house_rule((Teller("t"), OnArrive(hook))));
    let resting = |hook| failure(RuleSet::new().with_table_rule(OnRest(hook)));
    let bad_cell = |policy: &str, cell, last| StepError::BadCell {
        policy: policy.to_owned(),
        cell,
        first: 0,
        last,
    };
    let bad_seat = |seat| StepError::BadSeat { policy: "on rest".to_owned(), seat };
    assert_eq!(arriving(|at| at.go_to(20)), bad_cell("on arrive", 20, 19));
    assert_eq!(arriving(|at| at.land_on(21)), bad_cell("on arrive", 21, 20));
    assert_eq!(resting(|at| at.go_to(20)), bad_cell("on rest", 20, 19));
    assert_eq!(resting(|at| at.place_rival(1, 20)), bad_cell("on rest", 20, 19));
    assert_eq!(resting(|at| at.place_rival(at.seat(), 5)), bad_seat(0));
    assert_eq!(resting(|at| at.skip_rival(2, 1)), bad_seat(2));
}

#[test]
fn the_interaction_sees_rivals_where_the_rules_left_them() {
    let fetch =
        OnRest(|at| at.rivals().into_iter().for_each(|(seat, _)| at.place_rival(seat, at.cell())));
    let rules = RuleSet::new().with_table_rule(fetch).with_interaction(Collision::Bump);
    assert_eq!(play(&small(rules), &[1, 9, 0], "1").displaced(), [(1, 9, 0)]);
}

#[test]
fn rivals_come_in_turn_order() {
    let list = OnRest(|at| at.say(format!("{:?}", at.rivals())));
    let played = play(&small(RuleSet::new().with_table_rule(list)), &[0, 0, 9], "1,2");
    assert_eq!(notes(played.last()), ["on rest: [(2, 9), (0, 1)]"]);
}

#[test]
fn where_there_are_notes_their_hops_give_the_whole_way() {
    struct Leap;
    impl HouseRule for Leap {
        type Memory = ();
        fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, _: &mut ()) {
            landing.land_on(3);
        }
    }
    let rules = RuleSet::new().with_house_rule(Leap).with_table_rule(OnRest(|at| at.go_to(12)));
    assert_eq!(
        notes(play(&small(rules), &[0], "1").last()),
        ["leap: 1 -> 3", "ladder: 3 -> 11", "on rest: 11 -> 12"]
    );
    assert_eq!(play(&small(RuleSet::new().with_house_rule(Leap)), &[0], "1").last().notes(), []);
}

#[test]
fn the_rules_in_force_are_seen_through_wrappers() {
    let overshoot: Box<dyn OvershootPolicy> = Box::new(Overshoot::Bounce);
    let collision: Box<dyn Interaction> = Box::new(Collision::Bump);
    let rules = RuleSet::new()
        .with_overshoot(overshoot)
        .with_doubles(AnyDoubles::new(ExtraRoll::on_doubles()))
        .with_interaction(collision)
        .with_house_rule((None::<Teller>, Some(Teller("kept")), AnyHouseRules::new()));
    let plain =
        RuleSet::new().with_overshoot(Overshoot::Bounce).with_doubles(ExtraRoll::on_doubles());
    let plain = plain.with_interaction(Collision::Bump);
    assert_eq!(rules.in_force(), plain.clone().with_house_rule(Teller("kept")).in_force());
    let in_force = rules.in_force();
    let own = Vec::from_iter(in_force.custom().iter().map(|rule| (rule.slot(), rule.name())));
    assert_eq!((in_force.built_in(), own), (&plain, vec![("house_rule", "kept")]));
}

#[test]
fn a_hidden_type_plays_as_it_would_in_the_open_and_forgets_what_it_no_longer_needs() {
    let sixes = ExtraRoll::on_totals([6]).with_penalty(StreakPenalty::Rewind);
    let hidden = small(RuleSet::new().with_doubles(AnyDoubles::new(sixes.clone())));
    let open = play(&small(RuleSet::new().with_doubles(sixes)), &[0], "1,6,6,6");
    let played = play(&hidden, &[0], "1,6,6,6");
    assert_eq!(
        (played.transitions, played.state),
        (open.transitions, hidden.start_from(&[1]).unwrap())
    );

    let mut list = AnyHouseRules::new();
    list.push(NoHouseRule);
    list.push(Teller("t"));
    let state = play(&small(RuleSet::new().with_house_rule(list)), &[0, 0], "1").state;
    assert_eq!(
        Vec::from_iter(state.memories().iter().map(|memory| memory.get::<u8>(1))),
        [Some(&4), None]
    );
}
