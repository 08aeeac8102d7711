//! A house rule is solved exactly, and simulated, with no code but the rule itself.

use std::error::Error;

use ladders::analysis::{Odds, Simulation, Solo};
use ladders::house::*;
use ladders::prelude::*;

/// Each player shrugs off their first snake.
pub(crate) struct Shield;

impl HouseRule for Shield {
    type Memory = bool;

    fn on_arrive(&self, at: &mut AtArrive<'_>, spent: &mut bool) {
        if !*spent && at.jump().is_some_and(Jump::is_snake) {
            at.ignore_jump();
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
