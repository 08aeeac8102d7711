//! A power-up as a house rule, with a memory for each player.
//!
//! `on_land` leaves no note in the event. `solve_shield` uses `on_arrive`, which does.

use ladders::prelude::*;

/// Climbing a ladder earns a shield, which is spent on the next snake.
pub(crate) struct Shield;

impl HouseRule for Shield {
    type Memory = bool;

    fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, has_shield: &mut bool) {
        let Some(jump) = landing.jump() else { return };
        if jump.is_snake() && *has_shield {
            landing.ignore_jump();
        }
        *has_shield = jump.is_ladder();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::builder(30).ladders([(4, 14)]).snakes([(17, 7), (19, 2)]).build()?;
    let variant = Variant::new(board).with_rules(RuleSet::new().with_house_rule(Shield))?;
    let mut game = Game::new(variant, ["alice"])?;
    for roll in [4, 3, 2] {
        let turn = game.roll(roll)?;
        println!("{turn} (shield: {})", game.state().memories()[0]);
    }
    Ok(())
}
