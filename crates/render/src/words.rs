//! The rules as one would tell them to a family.

use std::fmt;

use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::internal::{Choice, counters_in_words, dice_in_words, listed, spelt};
use ladders_rules::{CustomRule, ExtraRoll, RuleSet, Rules, Trigger, Variant};

/// One entry in the list under a board.
#[derive(Clone, Debug)]
pub(crate) struct Told {
    /// What the sentence is about, if it does not speak for itself.
    pub(crate) heading: Option<String>,
    pub(crate) sentence: String,
    /// Its place among the written rules, if it is one.
    pub(crate) written: Option<usize>,
}

impl Told {
    pub(crate) fn plain(sentence: String) -> Self {
        Self { heading: None, sentence, written: None }
    }

    pub(crate) fn named(name: &str, sentence: &str) -> Self {
        let mut letters = name.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        let mut heading: String = capital.chain(letters).collect();
        if !heading.ends_with(['.', '!', '?', ':']) {
            heading.push('.');
        }
        Self { heading: Some(heading), ..Self::plain(sentence.to_owned()) }
    }
}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heading.iter().try_for_each(|heading| write!(f, "{heading} "))?;
        f.write_str(&self.sentence)
    }
}

/// The rules of `variant` that act, a sentence or two for each.
pub fn rules_in_words<R: Rules>(variant: &Variant<R>) -> Vec<String> {
    tell(variant).iter().map(Told::to_string).collect()
}

pub(crate) fn tell<R: Rules>(variant: &Variant<R>) -> Vec<Told> {
    let in_force = variant.rules().in_force();
    let (rules, own) = (in_force.built_in(), in_force.custom());
    let board = variant.board();
    let own_overshoot = own.iter().any(|rule| rule.slot() == "overshoot");
    let passing = board.has_early_goal().then(|| {
        format!(
            "The goal is {}. Stop on it exactly: a larger roll takes you past it.",
            board.goal()
        )
    });
    let overshoot = rules.overshoot().wording().sentence_on(board);
    let written = rules.written_rules();
    let named = written.names().zip(written.sentences()).enumerate();
    built_in(variant, rules)
        .chain(passing)
        .chain(overshoot.filter(|_| !own_overshoot))
        .chain(counters_in_words(written))
        .map(Told::plain)
        .chain(named.map(|(index, (name, sentence))| Told {
            written: Some(index),
            ..Told::named(name, &sentence)
        }))
        .chain(own_rules(own, board.size()))
        .chain(rules.finish().wording().sentence_on(board).map(Told::plain))
        .collect()
}

fn built_in<R: Rules>(variant: &Variant<R>, rules: &RuleSet) -> impl Iterator<Item = String> {
    let only_if = |holds: bool, words: &str| holds.then(|| words.to_owned());
    let distance = if variant.dice().count() == 1 { "that far" } else { "the total" };
    let sentences = [
        Some(match dice_in_words(variant.dice()) {
            Some(dice) => format!("Take turns to roll {dice}, and move {distance}."),
            None => "Take turns to roll this game's own dice, and move that far.".to_owned(),
        }),
        (!rules.entry().is_empty())
            .then(|| format!("You must roll {} to leave the start.", any_of(rules.entry()))),
        jumping(variant.board()).map(str::to_owned),
        extra_roll(rules.doubles(), variant.dice()),
        only_if(!rules.again_cells().is_empty(), "Stop on a cell with a die, and you roll again."),
        only_if(
            !rules.skip_cells().is_empty(),
            "Stop on a cell with an hourglass, and you miss your next turn.",
        ),
        rules.interaction().and_then(|collision| collision.wording().sentence_on(variant.board())),
    ];
    sentences.into_iter().flatten()
}

/// A policy with no sentence goes by its name, on one line with the others of its slot.
fn own_rules(own: &[CustomRule], last: u32) -> impl Iterator<Item = Told> {
    let share_a_line = |a: &CustomRule, b: &CustomRule| {
        a.slot() == b.slot() && a.sentence().or(b.sentence()).is_none()
    };
    own.chunk_by(share_a_line).map(move |rules| {
        let names = Vec::from_iter(rules.iter().map(CustomRule::name)).join(" and ");
        match (rules[0].sentence(), rules[0].slot()) {
            (Some(sentence), _) => Told::named(&names, sentence),
            (None, "overshoot") => Told::plain(format!("If you roll past {last}: {names}.")),
            (None, "doubles") => Told::plain(format!("Extra rolls: {names}.")),
            (None, "interaction") => Told::plain(format!("Between players: {names}.")),
            (None, _) => Told::plain(format!("House rule: {names}.")),
        }
    })
}

fn jumping(board: &Board) -> Option<&'static str> {
    let ladders = board.jumps().iter().any(|jump| jump.is_ladder());
    let snakes = board.jumps().iter().any(|jump| jump.is_snake());
    match (ladders, snakes) {
        (true, true) => {
            Some("Land at a ladder's foot and climb up. Land on a snake's head and slide down.")
        }
        (true, false) => Some("Land at a ladder's foot and climb up."),
        (false, true) => Some("Land on a snake's head and slide down."),
        (false, false) => None,
    }
}

fn extra_roll(policy: &ExtraRoll, dice: &DiceSpec) -> Option<String> {
    let trigger = match policy.trigger() {
        Trigger::Doubles if dice.count() > 1 => "doubles".to_owned(),
        Trigger::Totals(totals) => any_of(totals),
        _ => return None,
    };
    let earning = format!("Roll {trigger}, and you roll again.");
    let Some(limit) = policy.limit() else { return Some(earning) };
    let penalty = policy.penalty().wording().sentence;
    Some(format!("{earning} But {} in a row end your turn, and {penalty}", spelt(limit)))
}

/// Ascending totals as in "1, 3 or 7 to 12".
fn any_of(totals: &[u32]) -> String {
    let mut parts = Vec::new();
    for run in totals.chunk_by(|a, b| a + 1 == *b) {
        match run {
            [first, _, _, .., last] => parts.push(format!("{first} to {last}")),
            _ => parts.extend(run.iter().map(u32::to_string)),
        }
    }
    listed(parts, "or")
}
