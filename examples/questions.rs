//! Rules that ask: the presets `shields`, `quiz` and `mischief` in Rust, and a game that answers.

use ladders::house::*;
use ladders::prelude::*;

/// Each player has one shield, and decides which snake to spend it on.
pub(crate) struct OneShield;

impl HouseRule for OneShield {
    type Memory = bool;

    fn on_arrive(&self, at: &mut AtArrive<'_>, spent: &mut bool) {
        let is_snake = at.jump().is_some_and(Jump::is_snake);
        if is_snake && !*spent && at.choose("Use your shield?", &["Use it", "Keep it"]) == 0 {
            at.ignore_jump();
            *spent = true;
        }
    }
}

/// A ladder is climbed only after a right answer, which analysis expects 7 times in 10.
pub(crate) struct Quiz;

impl HouseRule for Quiz {
    type Memory = ();

    fn on_arrive(&self, at: &mut AtArrive<'_>, _: &mut ()) {
        let is_ladder = at.jump().is_some_and(Jump::is_ladder);
        if is_ladder && at.ask("Did you get it right?", &[("Right", 7.0), ("Wrong", 3.0)]) == 1 {
            at.ignore_jump();
        }
    }
}

/// On some cells the player picks a trick to play on the others.
pub(crate) struct Mischief;

impl TableRule for Mischief {
    type Memory = ();
    type Shared = ();

    fn on_rest(&self, at: &mut AtRest<'_, Rivals>, _: &mut (), _: &mut ()) {
        if ![5, 11, 16].contains(&at.cell()) {
            return;
        }
        let tricks = ["The leader goes back 4", "Everyone else loses a turn"];
        if at.choose("Which trick?", &tricks) == 1 {
            at.rivals().into_iter().for_each(|(seat, _)| at.skip_rival(seat, 1));
        } else if let Some((leader, cell)) = at.leader() {
            at.place_rival(leader, cell.saturating_sub(4));
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = RuleSet::new().with_house_rule((OneShield, Quiz)).with_table_rule(Mischief);
    let variant = Variant::new(Board::classic()).with_rules(rules)?;
    let mut game = Game::new(variant, ["alice", "bob"])?.with_seed(7);
    for _ in 0..12 {
        let turn = match game.question() {
            Some(question) => {
                println!("  {question}");
                game.answer(0)?
            }
            None => game.advance()?,
        };
        turn.inspect(|turn| println!("{turn}"));
    }
    Ok(())
}
