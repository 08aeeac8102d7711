//! Take back a win, then store the events and replay them on a new game.

use ladders::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Board::classic(), ["alice", "bob"])?.with_seed(7);
    game.play_to_end(1000)?;
    println!("undone:      {}", game.undo()?);
    println!("dealt again: {}", game.play_next()?);

    let stored = serde_json::to_string(game.history())?;
    let events: Vec<TurnResult> = serde_json::from_str(&stored)?;
    let mut copy = Game::new(Board::classic(), ["alice", "bob"])?;
    copy.replay(&events)?;
    println!("replayed {} rolls; the ranking is {:?}", events.len(), copy.ranking());

    let mut on_another_board = Game::new(Board::builder(100).build()?, ["alice", "bob"])?;
    if let Err(difference) = on_another_board.replay(&events) {
        println!("on another board, {difference}");
    }
    Ok(())
}
