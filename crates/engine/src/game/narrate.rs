//! A roll as one would tell it to a family, with the rule behind each thing that happened.

use ladders_board::Board;
use ladders_dice::{DiceSpec, Roll};
use ladders_rules::internal::{
    Asked, Cause, Choice, Explore, Given, Inputs, Printable, Sighting, Telling, listed,
    turns_in_words,
};
use ladders_rules::{Deed, InForce, Note, Reason, Rules, Travel, Trigger};

use super::Game;
use crate::{Displaced, TurnResult};

impl<R: Rules, D> Game<R, D> {
    /// The roll with this `number`, from 1, in plain sentences that begin with the player's name.
    /// They say which rule did what, whether it is built in or your own. The wording may change.
    ///
    /// ```
    /// # use {ladders_board::Board, ladders_engine::Game};
    /// let mut game = Game::from_positions(Board::classic(), [("alice", 97)])?;
    /// game.roll(5)?;
    /// assert_eq!(game.narrate(1).unwrap(), "alice rolls 5, but needs exactly 3 to finish.");
    /// # Ok::<(), ladders_engine::GameError>(())
    /// ```
    pub fn narrate(&self, number: u64) -> Option<String> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        let (turn, board) = (self.history().get(index)?, self.variant().board());
        let is_ordinary = turn.landed().is_some_and(|cell| board.resolve(cell) == turn.to())
            && !(turn.bounced() || turn.rolls_again() || turn.loses_turn())
            && turn.displaced().is_empty();
        let causes = if is_ordinary { Vec::new() } else { self.causes_of(index) };
        let rules = self.variant().rules().in_force();
        Some(Narrator { turn, causes, rules, board }.story())
    }

    /// An event tells what the built-in rules did but not which, so the roll is played again.
    fn causes_of(&self, index: usize) -> Vec<Cause> {
        let (course, turn) = (&self.course, &self.history()[index]);
        let given = Given { roll: Some(turn.roll()), answers: &Vec::from_iter(turn.answers()) };
        let mut listener = Listener { given, causes: Vec::new() };
        // If an impure policy fails here, the story is still told, without its reasons.
        if let Ok(mut state) = course.timeline.state_after(&course.variant, &course.players, index)
        {
            let _ = course.variant.step_from(&mut state, &mut listener, Telling::Nothing);
        }
        listener.causes
    }
}

struct Listener<'a> {
    given: Given<'a>,
    causes: Vec<Cause>,
}

impl Inputs for Listener<'_> {
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        self.given.roll(other_dice)
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        self.given.answer(asked)
    }

    fn see(&mut self, sighting: Sighting<'_>) {
        if let Sighting::Cause(cause) = sighting {
            self.causes.push(cause);
        }
    }
}

struct Narrator<'a> {
    turn: &'a TurnResult,
    causes: Vec<Cause>,
    rules: InForce,
    board: &'a Board,
}

impl Narrator<'_> {
    fn story(&self) -> String {
        let turn = self.turn;
        let faces = listed(turn.roll().faces(), "and");
        let mut sentences = vec![format!("{} rolls {faces}{}.", turn.player(), self.movement())];
        let by_rule = turn.notes().chunk_by(|a, b| a.rule() == b.rule());
        sentences.extend(by_rule.map(|notes| self.notes(notes)));
        if turn.reason() == Reason::Win && !turn.notes().is_empty() {
            sentences.push(format!("{} reaches the goal.", turn.player()));
        }
        if self.causes.contains(&Cause::Interaction) {
            let moved = turn.displaced().iter().filter(|rival| !self.is_told_by_a_note(rival));
            let moved = moved.map(|rival| (rival.player(), self.cell(rival.to())));
            let rule = self.because("interaction");
            sentences.extend(moved.map(|(name, cell)| format!("{name} is sent to {cell}{rule}.")));
        }
        sentences.extend(self.what_becomes_of_the_turn());
        let passed_over = Vec::from_iter(turn.passed_over());
        for (index, name) in passed_over.iter().enumerate() {
            if !passed_over[..index].contains(name) {
                let missed = passed_over.iter().filter(|&other| other == name).count();
                sentences.push(format!("{name} misses {}.", turns_in_words(missed as i64)));
            }
        }
        sentences.join(" ")
    }

    /// Whether a house rule, and not the interaction, put `rival` where it ended.
    fn is_told_by_a_note(&self, rival: &Displaced) -> bool {
        let mut notes = self.turn.notes().iter().rev();
        let last_hop = notes.find_map(|note| match *note.deed() {
            Deed::Hop { to, .. } if note.rival().is_some_and(|name| **name == *rival.player()) => {
                Some(to)
            }
            _ => None,
        });
        last_hop == Some(rival.to())
    }

    /// As far as the first landing if there are notes, and otherwise the whole way.
    fn movement(&self) -> String {
        let turn = self.turn;
        let Some(landed) = turn.landed() else { return self.why_no_landing() };
        let (cell, to) = (self.cell(landed), self.cell(turn.to()));
        let goal = self.board.goal();
        let walk = match self.custom("overshoot") {
            Some(rule) if turn.bounced() => {
                format!(", passes {} and goes to {cell} ({rule})", self.end())
            }
            None if turn.bounced() && landed == goal => {
                ", passes the last cell and comes back to the goal".to_owned()
            }
            None if turn.bounced() => format!(" and bounces back to {cell}"),
            _ if landed == goal && turn.to() == goal => " and reaches the goal".to_owned(),
            _ if landed < turn.from() => format!(" and moves back to {cell}"),
            _ if turn.from() < goal && goal < landed => {
                format!(" and moves past the goal to {cell}")
            }
            _ => format!(" and moves to {cell}"),
        };
        if !turn.notes().is_empty() {
            return walk;
        }
        let by_policy =
            [(Cause::Interaction, "interaction"), (Cause::HouseRuleMoved, "house_rule")];
        let by_policy = by_policy.into_iter().find(|(cause, _)| self.causes.contains(cause));
        match (turn.reason(), by_policy) {
            (_, Some((Cause::HouseRuleMoved, slot))) if landed == turn.to() => {
                format!("{walk}, and stays there{}", self.because(slot))
            }
            _ if landed == turn.to() => walk,
            (Reason::Snake, _) => format!("{walk}, then slides down a snake to {to}"),
            (_, None) if turn.to() < landed => format!("{walk}, then slides down a snake to {to}"),
            (Reason::Ladder, _) | (_, None) => format!("{walk}, then climbs a ladder to {to}"),
            (_, Some((_, slot))) => format!("{walk}, then goes to {to}{}", self.because(slot)),
        }
    }

    fn why_no_landing(&self) -> String {
        let (turn, built_in) = (self.turn, self.rules.built_in());
        if turn.reason() == Reason::Forfeit {
            let void = match self.custom("doubles") {
                Some(rule) => format!(", but the roll is void ({rule})"),
                None => ", but that is one too many in a row".to_owned(),
            };
            let back = format!(": back to {}", self.cell(turn.to()));
            return if turn.to() == turn.from() { void } else { void + &back };
        }
        match self.causes.last() {
            Some(Cause::Entry) => {
                format!(", but needs {} to leave the start", listed(built_in.entry(), "or"))
            }
            Some(Cause::Overshoot) => match self.custom("overshoot") {
                Some(rule) => format!(", but would pass {} and cannot move ({rule})", self.end()),
                None if turn.from() > self.board.goal() => {
                    format!(", but would pass {} and cannot move", self.end())
                }
                None => {
                    format!(", but needs exactly {} to finish", self.board.goal() - turn.from())
                }
            },
            Some(Cause::HouseRuleHeld) => {
                format!(", but cannot move{}", self.because("house_rule"))
            }
            _ => ", but cannot move".to_owned(),
        }
    }

    /// What one rule did in a row, under its name. A jump of the board needs none.
    fn notes(&self, notes: &[Note]) -> String {
        let told = notes.iter().map(|note| self.note(note)).collect::<Vec<_>>().join(" ");
        let rule = capitalised(&Printable(notes[0].rule()).to_string());
        if notes[0].deed().is_jump() { told } else { format!("{rule}: {told}") }
    }

    fn note(&self, note: &Note) -> String {
        let who = note.rival().map_or(self.turn.player(), |name| name);
        let deed = match *note.deed() {
            Deed::Say { .. } => return note.to_string(),
            Deed::Answer { .. } | Deed::Count { .. } => return format!("{note}."),
            Deed::IgnoreJump => "does not take the jump".to_owned(),
            Deed::Skip { turns: lost } => format!("loses {}", turns_in_words(lost.into())),
            Deed::Hop { from, to, by } => {
                let verb = match by {
                    Travel::Snake => "slides down a snake",
                    Travel::Ladder => "climbs a ladder",
                    Travel::Bounce if self.custom("overshoot").is_none() => "bounces back",
                    Travel::Bounce => &format!("passes {} and goes", self.end()),
                    _ if to == from => return format!("{who} stays on {}.", self.cell(to)),
                    _ if to < from => "goes back",
                    _ => "goes on",
                };
                format!("{verb} to {}", self.cell(to))
            }
            _ => note.to_string(),
        };
        format!("{who} {deed}.")
    }

    /// Says what gave another roll or cost a turn, unless a note has said so already.
    fn what_becomes_of_the_turn(&self) -> Option<String> {
        let turn = self.turn;
        let deeds = || turn.notes().iter().filter(|note| note.rival().is_none()).map(Note::deed);
        let is_again_noted = deeds().any(|deed| matches!(deed, Deed::Again { .. }));
        let is_skip_noted = deeds().any(|deed| matches!(deed, Deed::Skip { .. }));
        let effect = if turn.rolls_again() && !is_again_noted {
            "earns another roll"
        } else if turn.loses_turn() && !is_skip_noted {
            "costs a turn"
        } else {
            return None;
        };
        let subject = self.causes.iter().rev().find_map(|cause| match cause {
            Cause::Cell => Some("That cell".to_owned()),
            Cause::HouseRuleEffect => self.custom("house_rule").map(|rule| capitalised(&rule)),
            Cause::InteractionEffect => self.custom("interaction").map(|rule| capitalised(&rule)),
            Cause::Doubles if turn.rolls_again() => Some(match self.custom("doubles") {
                Some(rule) => capitalised(&rule),
                None if *self.rules.built_in().doubles().trigger() == Trigger::Doubles => {
                    "A double".to_owned()
                }
                None => format!("A roll of {}", turn.roll().total()),
            }),
            _ => None,
        })?;
        Some(format!("{subject} {effect}."))
    }

    /// The names of the user's rules in a slot, if it has any.
    fn custom(&self, slot: &str) -> Option<String> {
        let names = self.rules.custom().iter().filter(|rule| rule.slot() == slot);
        let names = Vec::from_iter(names.map(|rule| Printable(rule.name())));
        (!names.is_empty()).then(|| listed(names, "or"))
    }

    /// The rule of a slot, in brackets.
    fn because(&self, slot: &str) -> String {
        let collision = self.rules.built_in().interaction().filter(|_| slot == "interaction");
        let built_in = collision.map(|rule| rule.wording().label.to_lowercase());
        self.custom(slot).or(built_in).map(|rule| format!(" ({rule})")).unwrap_or_default()
    }

    /// What an overshoot passes.
    fn end(&self) -> &'static str {
        if self.board.has_early_goal() { "the last cell" } else { "the goal" }
    }

    fn cell(&self, cell: u32) -> String {
        match cell {
            _ if cell == self.board.start() => "the start".to_owned(),
            _ if cell == self.board.goal() => "the goal".to_owned(),
            _ => cell.to_string(),
        }
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
