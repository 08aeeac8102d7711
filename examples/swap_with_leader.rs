//! A rule between players, as an interaction.

use ladders::prelude::*;

/// Whoever rolls a one trades places with the leader.
pub(crate) struct SwapWithLeader;

impl Interaction for SwapWithLeader {
    fn after_move(&self, table: &mut Table<'_>) {
        let Some((leader, lead)) = table.rivals().max_by_key(|&(_, cell)| cell) else { return };
        if table.roll().total() == 1 && lead > table.to() {
            table.place(leader, table.to());
            table.place(table.mover(), lead);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = RuleSet::new().with_interaction(SwapWithLeader);
    let mut game = Game::new(Variant::new(Board::classic()).with_rules(rules)?, ["alice", "bob"])?;
    for roll in [4, 2, 6, 1] {
        println!("{}", game.roll(roll)?);
    }
    Ok(())
}
