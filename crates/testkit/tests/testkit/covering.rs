//! Bugs that are planted in policies must change their covering snapshots.

use std::collections::HashMap;

use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::*;
use ladders_testkit::Matrix;
use ladders_testkit::internal::Axes;

fn text_on<R: Rules>(size: u32, rules: R, max_states: u32) -> String {
    let board = Board::builder(size).jumps([(2, 6), (7, 3)]).build().unwrap();
    let matrix = Matrix::covering(Variant::new(board).with_rules(rules).unwrap());
    Axes::new(&matrix.with_max_states(max_states)).snapshots().remove(0).text.unwrap()
}

/// Each bug, and the rule without one, must have a text of its own.
#[track_caller]
fn assert_all_differ<R: Rules>(bugs: &[&'static str], rules: impl Fn(&'static str) -> R) {
    let mut texts = HashMap::new();
    for &bug in ["none"].iter().chain(bugs) {
        assert_eq!(texts.insert(text_on(8, rules(bug), 20_000), bug), None, "{bug} slips through");
    }
}

/// A pawn on cell 4 waits there for two rolls.
struct Inn(&'static str);

impl HouseRule for Inn {
    type Memory = u8;

    fn may_move(&self, cx: &Context<'_>, nights: &mut u8) -> bool {
        let stay = if self.0 == "off by one" { 3 } else { 2 };
        if cx.from() != 4 || *nights == stay && self.0 != "never releases" {
            *nights = if self.0 == "never forgets" { *nights } else { 0 };
            return true;
        }
        *nights = (*nights + 1).min(stay);
        false
    }
}

/// A one earns another roll, once in a turn.
struct SecondChance(&'static str);

impl DoublesPolicy for SecondChance {
    type Streak = bool;

    fn judge(&self, cx: &Context<'_>, used: &mut bool) -> Verdict {
        if cx.roll().total() > 1 || *used || self.0 == "not near the goal" && cx.from() == 6 {
            return Verdict::Pass;
        }
        *used = self.0 != "flag never set";
        Verdict::Again
    }
}

/// Rivals who are landed on step back one cell.
struct Nudge(&'static str);

impl Interaction for Nudge {
    fn after_move(&self, table: &mut Table<'_>) {
        let (to, most) = (table.to(), if self.0 == "only the first" { 1 } else { 9 });
        if self.0 == "not at a table of four" && table.rivals().count() > 2 {
            return;
        }
        let met = table
            .rivals()
            .filter(|&(seat, cell)| cell == to && (seat, self.0) != (2, "not the third seat"));
        met.take(most).for_each(|(seat, cell)| table.place(seat, cell - 1));
    }
}

#[test]
fn planted_bugs_are_all_caught() {
    assert_all_differ(&["never releases", "off by one", "never forgets"], |bug| {
        RuleSet::new().with_house_rule(Inn(bug))
    });
    assert_all_differ(&["flag never set", "not near the goal"], |bug| {
        RuleSet::new().with_doubles(SecondChance(bug))
    });
    assert_all_differ(&["only the first", "not the third seat", "not at a table of four"], |bug| {
        RuleSet::new().with_interaction(Nudge(bug))
    });
}

#[test]
fn a_snapshot_shows_a_rule_begin_and_end_and_names_those_that_never_act() {
    let rules = RuleSet::new().with_doubles(ExtraRoll::on_doubles()).with_house_rule(Inn("none"));
    insta::assert_snapshot!(text_on(8, rules.with_interaction(Nudge("none")), 20_000));
}

#[test]
fn a_bound_is_stated_and_seeded_games_look_beyond_it() {
    let text = |overshoot| text_on(40, RuleSet::new().with_overshoot(overshoot), 5);
    let (stay, bounce) = (text(Overshoot::Stay), text(Overshoot::Bounce));
    assert!(stay.contains("1 player, only the first roll, and 200 seeded games"), "{stay}");
    assert_ne!(stay.lines().last(), bounce.lines().last());
    assert!(text_on(40, RuleSet::new(), 0).contains("1 player, only 200 seeded games"));
}

#[test]
fn a_single_state_is_told_in_the_singular() {
    let variant = Variant::new(Board::builder(2).start(1).build().unwrap());
    let text = Axes::new(&Matrix::covering(variant)).snapshots().remove(0).text.unwrap();
    assert!(text.contains("1 player, its one state: "), "{text}");
}

/// On cell 4, a pawn moves by the first die, or by the smaller one.
struct OneDie {
    is_the_first: bool,
    promise: Properties,
}

impl HouseRule for OneDie {
    type Memory = ();

    fn on_roll(&self, at: &mut AtRoll<'_>, _: &mut ()) {
        if let (4, &[first, second]) = (at.cell(), at.roll().faces()) {
            at.set_steps(if self.is_the_first { first } else { first.min(second) }.into());
        }
    }

    fn properties(&self) -> Properties {
        self.promise
    }
}

#[test]
fn a_false_promise_about_the_dice_fails_with_a_script() {
    let failure = |is_the_first, promise| {
        let rules = RuleSet::new().with_house_rule(OneDie { is_the_first, promise });
        let variant = crate::small(rules).with_dice(DiceSpec::standard(2, 4).unwrap());
        Axes::new(&Matrix::covering(variant)).snapshots().remove(0).text.err()
    };
    assert_eq!(failure(true, Properties::NONE), None);
    assert_eq!(failure(false, Properties::IGNORES_FACE_ORDER), None);
    assert_eq!(
        failure(false, Properties::READS_ONLY_TOTALS).unwrap(),
        "with 1 playing, a policy breaks its promise READS_ONLY_TOTALS: \
         the last throw of \"1+3,2+3\" does not play as other faces with the same total do"
    );
    let by_order = failure(true, Properties::IGNORES_FACE_ORDER).unwrap();
    assert!(by_order.contains("IGNORES_FACE_ORDER: the last throw of \"1+3,2+1\""), "{by_order}");
}
