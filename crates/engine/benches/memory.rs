//! The memory that a game holds for each roll, in short and long games at small and large tables.

use ladders_board::Board;
use ladders_engine::Game;

fn main() {
    // No pawn gets past six snakes in a row, so the game lasts as long as it is played.
    let board = Board::builder(100).snakes((90..96).map(|head| (head, 1))).build().unwrap();
    println!("players      rolls  bytes a roll");
    for players in [2, 1000] {
        for rolls in [1 << 12, 1 << 16, 1 << 20] {
            let names = (0..players).map(|seat| format!("player {seat}"));
            let mut game = Game::new(board.clone(), names).unwrap().with_seed(7);
            let held = allocation_counter::measure(|| drop(game.play_to_end(rolls))).bytes_current;
            let played = game.history().len();
            println!("{players:>7} {played:>10} {:>13.1}", held as f64 / played as f64);
        }
    }
}
