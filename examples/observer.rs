//! An observer that commentates. The engine itself never prints.

use ladders::prelude::*;

#[derive(Default)]
struct Commentator {
    snakes: u32,
}

impl GameObserver for Commentator {
    fn on_turn(&mut self, turn: &TurnResult) {
        if turn.reason() == Reason::Snake {
            self.snakes += 1;
            println!("Oh no! {turn}");
        }
    }

    fn on_game_over(&mut self, ranking: &[&str]) {
        println!("{} wins a game with {} snakes.", ranking[0], self.snakes);
    }
}

fn main() -> Result<(), GameError> {
    let mut game = Game::new(Board::classic(), ["alice", "bob"])?.with_seed(7);
    game.observe(Commentator::default());
    game.play_to_end(1000)
}
