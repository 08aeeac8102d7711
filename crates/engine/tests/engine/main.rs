//! Games as their callers use them.

mod applications;
mod field_count;
mod game;
mod history;
mod narration;
mod questions;
mod shared;

use std::sync::mpsc::{Receiver, Sender, channel};

use ladders_board::Board;
use ladders_dice::ScriptedDice;
use ladders_engine::{Game, GameObserver, TurnResult};
use ladders_rules::{Rules, Variant};

/// A game on 20 cells with ladders 3-11 and 15-20, and snakes 13-5 and 18-8.
fn small_game<R: Rules>(rules: R, players: &[&str]) -> Game<R> {
    let board = Board::builder(20).jumps([(3, 11), (13, 5), (15, 20), (18, 8)]).build().unwrap();
    Game::new(Variant::new(board).with_rules(rules).unwrap(), players).unwrap()
}

fn script(rolls: &str) -> ScriptedDice {
    rolls.parse().unwrap()
}

fn roll_all<R: Rules, D>(game: &mut Game<R, D>, rolls: &str) -> Vec<TurnResult> {
    script(rolls).remaining().iter().map(|&roll| game.roll(roll).unwrap()).collect()
}

/// Sends a line for each thing that it hears.
struct Listener(Sender<String>);

fn listener() -> (Listener, Receiver<String>) {
    let (sender, receiver) = channel();
    (Listener(sender), receiver)
}

fn heard(receiver: &Receiver<String>) -> Vec<String> {
    receiver.try_iter().collect()
}

impl GameObserver for Listener {
    fn on_turn(&mut self, turn: &TurnResult) {
        self.0.send(format!("turn {}", turn.number())).unwrap();
    }

    fn on_game_over(&mut self, ranking: &[&str]) {
        self.0.send(format!("over {}", ranking.join(" "))).unwrap();
    }

    fn on_undo(&mut self, turn: &TurnResult) {
        self.0.send(format!("undo {}", turn.number())).unwrap();
    }
}

/// Written rules from the JSON of `house_rules`.
fn written(house_rules: serde_json::Value) -> ladders_rules::RuleSet {
    serde_json::from_value(serde_json::json!({ "house_rules": house_rules })).unwrap()
}
