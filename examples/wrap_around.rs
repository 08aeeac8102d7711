//! An overshoot policy of your own.

use ladders::prelude::*;

/// A pawn that passes the last cell counts on from the start.
pub(crate) struct WrapAround;

impl OvershootPolicy for WrapAround {
    fn resolve(&self, cx: &Context<'_>) -> Move {
        let (start, last) = (cx.board().start(), cx.board().size());
        Move::To(start + cx.excess() % (last - start))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::builder(10).ladders([(2, 7)]).build()?;
    let variant = Variant::new(board).with_rules(RuleSet::new().with_overshoot(WrapAround))?;
    let mut game = Game::new(variant, ["alice"])?;
    for roll in [2, 6, 6, 1] {
        println!("{}", game.roll(roll)?);
    }
    Ok(())
}
