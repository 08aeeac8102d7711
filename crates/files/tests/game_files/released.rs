//! Game files as release 0.1.0 wrote them. Every later release must read them, so they never change.

use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_files::GameFile;
use ladders_rules::*;

use crate::read;

#[test]
fn format_1_reads_whole() -> Result<(), Box<dyn std::error::Error>> {
    let doubles = ExtraRoll::on_totals([2, 6]).with_limit(4).with_penalty(StreakPenalty::Rewind);
    let rules = RuleSet::new()
        .with_overshoot(Overshoot::Bounce)
        .with_doubles(doubles)
        .with_entry([4])
        .with_skip_cells([6, 7])
        .with_again_cells([9])
        .with_interaction(Collision::Swap)
        .with_finish(Finish::Ranked);
    let variant = Variant::new(Board::builder(40).start(1).jumps([(3, 22), (27, 5)]).build()?)
        .with_dice(DiceSpec::weighted(2, &[1.0, 0.0, 2.5])?)
        .with_rules(rules)?;
    let game = GameFile::new(variant).with_name("Fixture")?.with_columns(8)?;

    for text in [include_str!("format-1.toml"), include_str!("format-1.json")] {
        assert_eq!((read(text).game(), read(text).warnings()), (&game, &[][..]));
    }
    assert_eq!(serde_json::from_str::<GameFile>(include_str!("format-1.json"))?, game);
    Ok(())
}
