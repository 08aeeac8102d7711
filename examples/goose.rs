//! The Game of the Goose, as a table rule. The preset `goose` has the same rules as a file.

use ladders::house::*;
use ladders::prelude::*;

const INN: u32 = 19;
const WELL_AND_PRISON: [u32; 2] = [31, 52];

pub(crate) struct Goose;

impl TableRule for Goose {
    type Memory = ();
    type Shared = ();

    fn on_roll(&self, at: &mut AtRoll<'_, Rivals>, _: &mut (), _: &mut ()) {
        match (at.cell(), at.roll().faces()) {
            (cell, _) if WELL_AND_PRISON.contains(&cell) && !at.has_rival() => at.stay(),
            (0, [4, 5] | [5, 4]) => at.set_steps(53),
            (0, [3, 6] | [6, 3]) => at.set_steps(26),
            _ => {}
        }
    }

    fn on_arrive(&self, at: &mut AtArrive<'_, Rivals>, _: &mut (), _: &mut ()) {
        if matches!(at.cell() % 9, 0 | 5) && at.cell() != 0 {
            at.move_by(at.steps());
        }
    }

    fn on_rest(&self, at: &mut AtRest<'_, Rivals>, _: &mut (), _: &mut ()) {
        match (at.cell(), at.has_rival()) {
            (INN, false) => at.skip(1),
            (cell, true) if !WELL_AND_PRISON.contains(&cell) => at.go_to(at.from()),
            _ => {}
        }
    }
}

pub(crate) fn variant() -> Result<Variant<impl Rules>, Box<dyn std::error::Error>> {
    let board = Board::builder(63).allow_jumps_to_start().jumps([(6, 12), (42, 30), (58, 0)]);
    let rules = RuleSet::new().with_overshoot(Overshoot::Bounce).with_table_rule(Goose);
    Ok(Variant::new(board.build()?).with_dice(DiceSpec::standard(2, 6)?).with_rules(rules)?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(variant()?, ["alice", "bob"])?;
    for roll in [[2, 3], [2, 5], [4, 4], [6, 6]] {
        println!("{}", game.roll(roll)?);
    }
    Ok(())
}
