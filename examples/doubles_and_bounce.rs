//! Two dice, another roll after doubles, and a bounce off the goal: one line for each.

use ladders::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = RuleSet::new().with_doubles(ExtraRoll::on_doubles());
    let rules = rules.with_overshoot(Overshoot::Bounce);
    let variant = Variant::new(Board::classic()).with_rules(rules)?;
    let mut game = Game::new(variant, ["alice", "bob"])?.with_dice(StandardDice::seeded(2, 6, 7)?);
    game.play_to_end(1000)?;
    for turn in game.history().iter().filter(|turn| turn.rolls_again() || turn.bounced()) {
        println!("{turn}");
    }
    Ok(())
}
