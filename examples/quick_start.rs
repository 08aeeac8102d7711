//! A board, two players, and a whole game.

use ladders::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::builder(30).snakes([(17, 7), (27, 12)]).ladders([(4, 14)]).build()?;
    let mut game = Game::new(board, ["alice", "bob"])?.with_seed(7);
    game.play_to_end(1000)?;
    for turn in game.history() {
        println!("{turn}");
    }
    Ok(())
}
