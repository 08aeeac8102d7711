//! A house rule is solved exactly, and simulated, with no code but the rule itself.

use std::error::Error;

use ladders::analysis::{Odds, Simulation, Solo};
use ladders::prelude::*;

/// Each player shrugs off their first snake.
struct Shield;

impl HouseRule for Shield {
    type Memory = bool;

    fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, spent: &mut bool) {
        if !*spent && landing.jump().is_some_and(|jump| jump.is_snake()) {
            landing.ignore_jump();
            *spent = true;
        }
    }
}

fn describe<R: Rules>(variant: &Variant<R>) -> Result<(), Box<dyn Error>> {
    let solo = Solo::new(variant)?;
    let simulated = Simulation::new(variant).with_games(10_000).run()?;
    println!("{variant}");
    println!("  one pawn takes {:.4} turns (sd {:.2})", solo.mean_turns()?, solo.sd_turns()?);
    println!("  10,000 simulated games took {:.2}", simulated.mean_turns().ok_or("none ended")?);
    println!("  the first of two players wins {:.2}%", 100.0 * Odds::new(variant, 2)?.win()[0]);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let classic = Variant::new(Board::classic());
    describe(&classic)?;
    describe(&classic.with_rules(RuleSet::new().with_house_rule(Shield))?)
}
