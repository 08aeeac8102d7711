//! The test kit, tested.

mod covering;
mod dice;
mod laws;
mod matrix;
mod questions;
mod search;

use ladders_board::Board;
use ladders_rules::{Rules, Variant};

fn small<R: Rules>(rules: R) -> Variant<R> {
    let board = Board::builder(20).jumps([(3, 11), (13, 5), (18, 8)]).build().unwrap();
    Variant::new(board).with_rules(rules).unwrap()
}
