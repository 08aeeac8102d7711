//! Written rules at work: they use only the methods of a moment that any table rule may.

use ladders_board::{Board, Jump};
use ladders_dice::Roll;

use super::check::MAX_OPTIONS;
use super::counters::InReach;
use super::data::{Condition, Effects, JumpKind, OnRivals, Place, Steps, Who};
use super::{Counters, On, Rule, WrittenRules};
use crate::stage::{self, HasSteps};
use crate::{AtArrive, AtRest, AtRoll, AtThrow, AtVoid, Moment, QuestionKind, Rivals};

/// The hooks of a table rule. The trait is left out on purpose: in that slot the rules would be
/// neither checked against the board nor saved.
impl WrittenRules {
    pub(crate) fn on_throw(
        &self,
        at: &mut AtThrow<'_, Rivals>,
        own: &mut Counters,
        shared: &mut Counters,
    ) {
        try_rules(at, InReach { written: self, own, shared });
    }

    pub(crate) fn on_void(
        &self,
        at: &mut AtVoid<'_, Rivals>,
        own: &mut Counters,
        shared: &mut Counters,
    ) {
        try_rules(at, InReach { written: self, own, shared });
    }

    pub(crate) fn on_roll(
        &self,
        at: &mut AtRoll<'_, Rivals>,
        own: &mut Counters,
        shared: &mut Counters,
    ) {
        try_rules(at, InReach { written: self, own, shared });
    }

    pub(crate) fn on_arrive(
        &self,
        at: &mut AtArrive<'_, Rivals>,
        own: &mut Counters,
        shared: &mut Counters,
    ) {
        try_rules(at, InReach { written: self, own, shared });
    }

    pub(crate) fn on_rest(
        &self,
        at: &mut AtRest<'_, Rivals>,
        own: &mut Counters,
        shared: &mut Counters,
    ) {
        try_rules(at, InReach { written: self, own, shared });
    }
}

fn try_rules<S: Stage>(at: &mut Moment<'_, S, Rivals>, mut counters: InReach<'_>) {
    for rule in counters.written.rules().iter().filter(|rule| rule.on == S::ON) {
        let mut holds = |condition| holds(condition, at, &mut counters);
        if rule.only_if.as_ref().is_none_or(&mut holds) && !rule.unless.as_ref().is_some_and(holds)
        {
            act(rule, at, &mut counters);
            at.credit(|| &rule.name);
            if at.is_cut_short() {
                break;
            }
        }
    }
}

#[inline]
fn holds<S: Stage>(
    condition: &Condition,
    at: &Moment<'_, S, Rivals>,
    counters: &mut InReach<'_>,
) -> bool {
    let Condition { cell, from, total, faces, doubles, jump, rival, counters: values } = condition;
    let kind_of = |jump: Jump| if jump.is_snake() { JumpKind::Snake } else { JumpKind::Ladder };
    let fits = |roll: Roll| {
        total.as_ref().is_none_or(|totals| totals.contains(roll.total()))
            && faces.as_ref().is_none_or(|faces| faces.are_those_of(roll))
            && doubles.is_none_or(|wanted| wanted == roll.is_doubles())
    };
    cell.as_ref().is_none_or(|cells| cells.contains(at.cell()))
        && from.as_ref().is_none_or(|cells| cells.contains(at.from()))
        && S::roll(at).is_none_or(fits)
        && jump.is_none_or(|kind| S::jump(at).map(kind_of) == Some(kind))
        && rival.is_none_or(|wanted| wanted == at.has_rival())
        && values.iter().flatten().all(|(name, values)| values.contains(counters.get(name).into()))
}

/// Applies the rule's `then`, and after each question the option that was taken.
fn act<S: Stage>(rule: &Rule, at: &mut Moment<'_, S, Rivals>, counters: &mut InReach<'_>) {
    // Each nested question has its own deck, so `answers` encodes the options that lead to it.
    let (mut effects, mut answers) = (&rule.then, 0);
    loop {
        if let Some(text) = &effects.say {
            at.say(text);
        }
        let sets = effects.set.iter().flatten().map(|(name, value)| (name, value, false));
        let sums = effects.add.iter().flatten().map(|(name, value)| (name, value, true));
        for (name, &number, adds) in sets.chain(sums) {
            let to = |value: i64| if adds { value.saturating_add(number) } else { number };
            if let Some(value) = counters.change(name, to) {
                at.say_count(name, value.into());
            }
        }
        S::apply(effects, at);

        let Some((kind, _, options)) = effects.questions().next() else { return };
        if let Some(cards) = &effects.cards {
            at.draw_card(format_args!("{} {answers}", rule.name), cards);
        }
        let taken = put(at, kind, effects.question.as_ref().unwrap_or(&rule.name), options);
        (effects, answers) = (&options[taken], answers * (MAX_OPTIONS + 1) + taken + 1);
    }
}

fn put<S>(
    at: &mut Moment<'_, S, Rivals>,
    kind: QuestionKind,
    text: &str,
    options: &[Effects],
) -> usize {
    let mut weighted = [("", 0.0); MAX_OPTIONS];
    for (slot, option) in weighted.iter_mut().zip(options) {
        *slot = (option.label.as_deref().unwrap_or_default(), option.weight.unwrap_or(1.0));
    }
    match kind {
        QuestionKind::Choose => at.choose(text, &weighted.map(|(label, _)| label)[..options.len()]),
        QuestionKind::Chance => at.chance(text, &weighted[..options.len()]),
        QuestionKind::Ask => at.ask(text, &weighted[..options.len()]),
    }
}

/// What differs between the moments. `check` has refused any key that a moment does not allow.
trait Stage: Sized {
    const ON: On;

    fn roll(_: &Moment<'_, Self, Rivals>) -> Option<Roll>;

    fn jump(_: &Moment<'_, Self, Rivals>) -> Option<Jump> {
        None
    }

    fn apply(effects: &Effects, at: &mut Moment<'_, Self, Rivals>);
}

impl Stage for stage::Throw {
    const ON: On = On::Throw;

    fn roll(_: &AtThrow<'_, Rivals>) -> Option<Roll> {
        None
    }

    fn apply(effects: &Effects, at: &mut AtThrow<'_, Rivals>) {
        if let Some(dice) = &effects.dice {
            at.set_dice(dice);
        }
    }
}

impl Stage for stage::Void {
    const ON: On = On::Void;

    fn roll(at: &AtVoid<'_, Rivals>) -> Option<Roll> {
        Some(at.roll())
    }

    fn apply(effects: &Effects, at: &mut AtVoid<'_, Rivals>) {
        at.skip(turns(effects.skip));
    }
}

impl Stage for stage::Roll {
    const ON: On = On::Roll;

    fn roll(at: &AtRoll<'_, Rivals>) -> Option<Roll> {
        Some(at.roll())
    }

    fn apply(effects: &Effects, at: &mut AtRoll<'_, Rivals>) {
        if let Some(steps) = effects.steps {
            let roll = at.roll();
            let faces = || roll.faces().iter().map(|&face| i32::from(face));
            let (largest, smallest) = (faces().fold(0, i32::max), faces().fold(i32::MAX, i32::min));
            at.set_steps(match steps {
                Steps::Exactly(steps) => steps,
                Steps::Largest => largest,
                Steps::Smallest => smallest,
                Steps::Difference => largest - smallest,
                Steps::Back => at.steps().saturating_neg(),
            });
        }
        if effects.stay == Some(true) {
            at.stay();
        }
        change_the_turn(effects, at);
    }
}

impl Stage for stage::Arrive {
    const ON: On = On::Arrive;

    fn roll(at: &AtArrive<'_, Rivals>) -> Option<Roll> {
        Some(at.roll())
    }

    fn jump(at: &AtArrive<'_, Rivals>) -> Option<Jump> {
        at.jump()
    }

    fn apply(effects: &Effects, at: &mut AtArrive<'_, Rivals>) {
        if effects.ignore_jump == Some(true) {
            at.ignore_jump();
        }
        change_the_turn(effects, at);
        if let Some(place) = effects.go_to {
            at.go_to(cell_at(place, at));
        } else if let Some(place) = effects.land_on {
            at.land_on(cell_at(place, at));
        } else if let Some(steps) = effects.move_by {
            at.move_by(steps);
        } else if effects.move_again == Some(true) {
            at.move_by(at.steps());
        }
    }
}

impl Stage for stage::Rest {
    const ON: On = On::Rest;

    fn roll(at: &AtRest<'_, Rivals>) -> Option<Roll> {
        Some(at.roll())
    }

    fn jump(at: &AtRest<'_, Rivals>) -> Option<Jump> {
        at.jump()
    }

    fn apply(effects: &Effects, at: &mut AtRest<'_, Rivals>) {
        change_the_turn(effects, at);
        if let Some(rivals) = &effects.rivals {
            act_on_rivals(rivals, at);
        }
        if let Some(place) = effects.go_to {
            at.go_to(cell_at(place, at));
        } else if effects.swap.is_some()
            && let Some((leader, cell)) = at.leader().filter(|&(_, cell)| cell > at.cell())
        {
            at.place_rival(leader, at.cell());
            at.go_to(cell);
        }
    }
}

fn change_the_turn<S: HasSteps>(effects: &Effects, at: &mut Moment<'_, S, Rivals>) {
    if let Some(again) = effects.again {
        at.set_again(again);
    }
    at.skip(turns(effects.skip));
}

fn act_on_rivals(effect: &OnRivals, at: &mut AtRest<'_, Rivals>) {
    let rivals = match effect.who {
        Who::Here => at.rivals().into_iter().filter(|&(_, cell)| cell == at.cell()).collect(),
        Who::Leader => Vec::from_iter(at.leader()),
        Who::All => at.rivals(),
    };
    for (seat, cell) in rivals {
        if let Some(place) = effect.go_to {
            at.place_rival(seat, cell_at(place, at));
        } else if let Some(steps) = effect.move_by {
            at.place_rival(seat, pushed(at.board(), cell, steps));
        }
        at.skip_rival(seat, turns(effect.skip));
    }
}

/// Where `steps` leave a rival who is on `from`: on the board, and one cell short of the goal if
/// they would end on it.
fn pushed(board: &Board, from: u32, steps: i32) -> u32 {
    let to = from.saturating_add_signed(steps).clamp(board.start(), board.size());
    if to == board.goal() { to.saturating_add_signed(-steps.signum()) } else { to }
}

fn cell_at<S>(place: Place, at: &Moment<'_, S, Rivals>) -> u32 {
    match place {
        Place::Cell(cell) => cell,
        Place::Start => at.board().start(),
        Place::From => at.from(),
    }
}

fn turns(checked_skip: Option<i64>) -> u8 {
    checked_skip.unwrap_or(0) as u8
}
