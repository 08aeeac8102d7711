//! The keys that format 2 adds. A form reads the labels of a rule as the words of a sentence.

use ladders_board::Board;
use ladders_dice::{DiceSpec, Roll};
use ladders_rules::internal::{CONDITIONS, EFFECTS, On, RuleKey};

use super::{KeySpec, Takes};
use crate::game_file::{FORMAT, MAX_TEXT_LENGTH};

const TEXT: Takes = Takes::Text { max: MAX_TEXT_LENGTH };
const STEPS: Takes = Takes::Whole { min: i32::MIN as i64, max: i32::MAX as i64 };
const COUNT: Takes = Takes::Whole { min: 0, max: 255 };
const TURNS: Takes = Takes::Whole { min: 1, max: 255 };
const CELLS: Takes = Takes::Named { name: "cells" };
const NUMBERS: Takes = Takes::Named { name: "numbers" };
const PLACE: Takes = Takes::Named { name: "place" };
const CONDITION: Takes = Takes::Named { name: "condition" };

pub(super) fn game() -> [KeySpec; 5] {
    let labels = Takes::Map { pattern: "^(0|[1-9][0-9]*)$", of: Box::new(TEXT) };
    [
        KeySpec::new("format", "Format", Takes::whole(FORMAT as u32..=FORMAT as u32))
            .about("Has the file read strictly, as any key of house rules does."),
        KeySpec::new("house_rules", "House rules", Takes::Table { keys: rule() }.list(0, 200))
            .about("Rules of your own, in the order in which they act."),
        KeySpec::new("counters", "Counters", by_counter(Takes::Table { keys: counter() }))
            .about("Up to 16 numbers for house rules to read and change, each under its name."),
        KeySpec::new("labels", "Labels", labels).about("Text to show on cells."),
        KeySpec::new("instructions", "Instructions", TEXT.list(0, None))
            .about("Sentences to print under the board, in place of the generated ones."),
    ]
}

pub(super) fn definitions() -> [(&'static str, Takes); 7] {
    let cell = || Takes::whole(0..=Board::MAX_SIZE);
    let places = Takes::word_of(&[("start", "the start"), ("from", "where the roll began")]);
    let card = vec![
        KeySpec::new("question", "Question", TEXT).required().about("The side that is shown."),
        KeySpec::new("answer", "Answer", TEXT).required().about("The side that is asked for."),
    ];
    let of_option = [
        KeySpec::new("label", "Option", TEXT).required().about("The text of the option."),
        KeySpec::new("weight", "weight", Takes::Weight)
            .about("How often it is drawn: above 0, and 1 if absent. Not under choose."),
    ];
    [
        ("cells", cell().or(Takes::Range).list(0, None)),
        ("numbers", Takes::whole(0..=u32::MAX).or(Takes::Range).list(0, None)),
        ("place", cell().or(places)),
        ("dice", Takes::Table { keys: super::dice() }),
        ("condition", Takes::Table { keys: conditions() }),
        ("option", Takes::Table { keys: of_option.into_iter().chain(effects()).collect() }),
        ("cards", Takes::Table { keys: card }.list(0, 1000)),
    ]
}

fn by_counter(of: Takes) -> Takes {
    Takes::Map { pattern: r"\S", of: Box::new(of) }
}

fn counter() -> Vec<KeySpec> {
    vec![
        KeySpec::new("max", "Up to", COUNT).required().about("Its highest value."),
        KeySpec::new("start", "Starts at", COUNT).about("Its first value; 0 if absent."),
        KeySpec::new("shared", "One for the table", Takes::Switch)
            .about("Whether the players share it, or each has their own."),
    ]
}

fn rule() -> Vec<KeySpec> {
    let moment = |on: &On| match on {
        On::Throw => (on.word(), "the dice are about to be thrown"),
        On::Void => (on.word(), "a roll is void"),
        On::Roll => (on.word(), "the dice have been thrown"),
        On::Arrive => (on.word(), "a pawn lands"),
        On::Rest => (on.word(), "a pawn stops"),
    };
    vec![
        KeySpec::new("name", "Name", TEXT).required().about("Different for each rule."),
        KeySpec::new("on", "When", Takes::word_of(&Vec::from_iter(On::ALL.iter().map(moment))))
            .required()
            .about("The moment at which the rule is tried."),
        KeySpec::new("if", "If", CONDITION).about("The rule acts only if all of these hold."),
        KeySpec::new("unless", "Unless", CONDITION).about("It does not act if all of these hold."),
        KeySpec::new("then", "Then", Takes::Table { keys: effects() })
            .required()
            .about("What it does, with at most one move or question."),
    ]
}

fn conditions() -> Vec<KeySpec> {
    let faces = Takes::whole(0..=DiceSpec::MAX_SIDES).or(Takes::Range).list(1, Roll::MAX_DICE);
    let jumps = Takes::word_of(&[("snake", "a snake"), ("ladder", "a ladder")]);
    let keys = [
        KeySpec::new("cell", "the cell is", CELLS).about("The pawn is on one of these."),
        KeySpec::new("from", "the roll began on", CELLS).about("The pawn was on one of these."),
        KeySpec::new("total", "the total is", NUMBERS).about("The faces add up to one of these."),
        KeySpec::new("faces", "the faces are", faces).about("The dice show these, in any order."),
        KeySpec::new("doubles", "it is doubles", Takes::Switch).about("All the dice are equal."),
        KeySpec::new("jump", "there is", jumps)
            .about("At arrive, one starts here. At rest, one brought the pawn here."),
        KeySpec::new("rival", "a rival is there", Takes::Switch)
            .about("Another pawn is on this cell."),
        KeySpec::new("counters", "a counter is", by_counter(NUMBERS))
            .about("Each counter has one of its values."),
    ];
    keys.map(|key| with_moments(key, CONDITIONS)).into()
}

fn effects() -> Vec<KeySpec> {
    let of_faces = Takes::word_of(&[
        ("largest", "the largest face"),
        ("smallest", "the smallest face"),
        ("difference", "the difference of the faces"),
        ("back", "as many backwards"),
    ]);
    let options = || Takes::Named { name: "option" }.list(2, 16);
    let keys = [
        KeySpec::new("say", "say", TEXT).about("A sentence for the players."),
        KeySpec::new("set", "set a counter", by_counter(COUNT)).about("New values of counters."),
        KeySpec::new("add", "add to a counter", by_counter(STEPS))
            .about("Sums, which stop at 0 and at the counter's max."),
        KeySpec::new("dice", "throw", Takes::Named { name: "dice" })
            .about("Other dice for this roll."),
        KeySpec::new("steps", "set the steps to", STEPS.or(of_faces))
            .about("How far the pawn moves."),
        KeySpec::new("stay", "do not move", Takes::Switch).about("The pawn stays where it is."),
        KeySpec::new("ignore_jump", "ignore the snake or ladder", Takes::Switch)
            .about("The jump from this landing is not taken."),
        KeySpec::new("again", "roll again", Takes::Switch)
            .about("Whether the player rolls again, whatever the dice say."),
        KeySpec::new("skip", "lose turns:", TURNS).about("The turn ends, and so many are lost."),
        KeySpec::new("rivals", "act on rivals", Takes::Table { keys: rivals() })
            .about("Moves rivals, or makes them lose turns."),
        KeySpec::new("go_to", "go to", PLACE)
            .about("Puts the pawn on any cell but the goal, with no landing."),
        KeySpec::new("land_on", "land on", PLACE).about("A new landing, perhaps on the goal."),
        KeySpec::new("move_by", "move by", STEPS).about("Steps to a new landing."),
        KeySpec::new("move_again", "move as far again", Takes::Switch)
            .about("The last steps once more, to a new landing."),
        KeySpec::new("swap", "change places with", Takes::word_of(&[("leader", "the leader")]))
            .about("Changes places with the leader, if ahead."),
        KeySpec::new("question", "the question is", TEXT).about("The text above the options."),
        KeySpec::new("choose", "the player chooses", options()).about("The player picks one."),
        KeySpec::new("chance", "chance decides", options()).about("One is drawn by weight."),
        KeySpec::new("ask", "ask what happened", options())
            .about("The player reports one; bots and the analyser draw by weight."),
        KeySpec::new("cards", "show quiz cards", Takes::Named { name: "cards" })
            .about("Shown in turn with an ask."),
    ];
    keys.map(|key| with_moments(key, EFFECTS)).into()
}

fn rivals() -> Vec<KeySpec> {
    let who = [("here", "those on this cell"), ("leader", "the leader"), ("all", "all rivals")];
    vec![
        KeySpec::new("who", "who", Takes::word_of(&who)).required().about("Which rivals."),
        KeySpec::new("go_to", "go to", PLACE).about("Puts them on any cell but the goal."),
        KeySpec::new("move_by", "move by", STEPS)
            .about("Steps, which stay on the board and never end on the goal."),
        KeySpec::new("skip", "lose turns:", TURNS).about("Each owes at least so many turns."),
    ]
}

fn with_moments(key: KeySpec, table: &[RuleKey]) -> KeySpec {
    let moments = table.iter().filter(|it| it.word == key.name).flat_map(|it| it.moments);
    KeySpec { at: moments.map(|on| on.word()).collect(), ..key }
}
