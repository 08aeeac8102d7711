//! The rules as one would tell them to a family.

use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::internal::Choice;
use ladders_rules::{ExtraRoll, Rules, Trigger, Variant};

/// The rules of `variant`, a sentence or two for each. A user's policy is given by its name.
pub fn rules_in_words<R: Rules>(variant: &Variant<R>) -> Vec<String> {
    let (rules, custom) = (variant.rules().built_in(), variant.rules().custom_policies());
    let goal = variant.board().size();
    let only_if = |holds: bool, words: &str| holds.then(|| words.to_owned());
    let own_overshoot = custom.iter().any(|&(slot, _)| slot == "overshoot");
    let built_in = [
        Some(rolling(variant.dice())),
        (!rules.entry().is_empty())
            .then(|| format!("You must roll {} to leave the start.", any_of(rules.entry()))),
        jumping(variant.board()).map(str::to_owned),
        extra_roll(rules.doubles(), variant.dice()),
        only_if(!rules.again_cells().is_empty(), "Stop on a cell with a die, and you roll again."),
        only_if(
            !rules.skip_cells().is_empty(),
            "Stop on a cell with an hourglass, and you miss your next turn.",
        ),
        rules.interaction().and_then(|&collision| told(collision, goal)),
        told(*rules.overshoot(), goal).filter(|_| !own_overshoot),
    ];
    let custom = custom.iter().map(|(slot, name)| match *slot {
        "overshoot" => format!("If you roll past {goal}: {name}."),
        "doubles" => format!("Extra rolls: {name}."),
        "interaction" => format!("Between players: {name}."),
        _ => format!("House rule: {name}."),
    });
    built_in.into_iter().flatten().chain(custom).chain(told(rules.finish(), goal)).collect()
}

fn told(rule: impl Choice, goal: u32) -> Option<String> {
    let sentence = rule.wording().sentence;
    (!sentence.is_empty()).then(|| sentence.replace("{goal}", &goal.to_string()))
}

fn rolling(dice: &DiceSpec) -> String {
    let (count, sides) = (dice.count(), dice.sides());
    let kind = match DiceSpec::standard(count, sides) {
        _ if dice.weights().is_some() => "loaded ",
        Ok(standard) if standard == *dice || dice.is_crooked() => "",
        _ => return "Take turns to roll this game's own dice, and move that far.".to_owned(),
    };
    let sided = if sides == 6 { String::new() } else { format!("{sides}-sided ") };
    let (noun, distance) = if count == 1 { ("die", "that far") } else { ("dice", "the total") };
    let even = if dice.is_crooked() { " with only even numbers" } else { "" };
    format!("Take turns to roll {} {kind}{sided}{noun}{even}, and move {distance}.", spelt(count))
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

fn spelt(number: u32) -> String {
    const WORDS: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    WORDS.get(number as usize).map_or_else(|| number.to_string(), |&word| word.to_owned())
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
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} or {last}", parts.join(", ")) }
}
