//! The step function, under the built-in rules and under a user's policies.

mod any;
mod built_in;
mod choices;
mod data;
mod moments;
mod policies;
mod questions;
mod written;
mod written_faults;
mod written_told;

use ladders_board::Board;
use ladders_dice::ScriptedDice;
use ladders_rules::{Rules, State, Transition, Variant};

/// Ladders 3-11 and 15-20, snakes 13-5 and 18-8, on 20 cells.
fn small_board() -> Board {
    Board::builder(20).jumps([(3, 11), (13, 5), (15, 20), (18, 8)]).build().unwrap()
}

fn small<R: Rules>(rules: R) -> Variant<R> {
    Variant::new(small_board()).with_rules(rules).unwrap()
}

struct Played<R: Rules> {
    state: State<R>,
    transitions: Vec<Transition>,
}

/// Plays `script` with a pawn on each of `cells`.
fn play<R: Rules>(variant: &Variant<R>, cells: &[u32], script: &str) -> Played<R> {
    let mut state = variant.start_from(cells).unwrap();
    let dice: ScriptedDice = script.parse().unwrap();
    let step = |&roll| variant.step(&mut state, roll).unwrap();
    let transitions = dice.remaining().iter().map(step).collect();
    Played { state, transitions }
}

impl<R: Rules> Played<R> {
    /// Each roll as the seat's letter, the move and the reason, such as `a 0>11 ladder`.
    fn story(&self) -> String {
        let tell = |step: &Transition| {
            let seat = char::from(b'a' + step.seat() as u8);
            format!("{seat} {}>{} {}", step.from(), step.to(), step.reason())
        };
        self.transitions.iter().map(tell).collect::<Vec<_>>().join(", ")
    }

    fn last(&self) -> &Transition {
        self.transitions.last().unwrap()
    }

    /// The seat, and the cells before and after, of each rival that the last roll moved.
    fn displaced(&self) -> Vec<(usize, u32, u32)> {
        let rivals = self.last().displaced().iter();
        rivals.map(|rival| (rival.seat(), rival.from(), rival.to())).collect()
    }
}

/// Written rules from the JSON of `house_rules`, with a counter for each player and a shared one.
fn written(house_rules: serde_json::Value) -> ladders_rules::RuleSet {
    let counters = serde_json::json!({
        "lives": {"max": 3, "start": 2},
        "used": {"max": 1, "shared": true},
    });
    let all = serde_json::json!({"counters": counters, "house_rules": house_rules});
    ladders_rules::RuleSet::new().with_written_rules(serde_json::from_value(all).unwrap())
}

/// Each note as its rule's name and its deed.
fn notes(step: &Transition) -> Vec<String> {
    step.notes().iter().map(|note| format!("{}: {note}", note.rule())).collect()
}
