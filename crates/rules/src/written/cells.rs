//! The cells that written rules single out.

use super::WrittenRules;
use super::data::Place;

/// A longer run of cells, such as the last ten, is a stretch of the board and no special place.
const LONGEST_RUN: u32 = 3;

/// The cells on which these rules act, or to which they move a pawn, in no order.
pub fn cells_singled_out(written: &WrittenRules) -> Vec<u32> {
    let mut cells = Vec::new();
    for rule in written.rules() {
        let listed = rule.only_if.iter().flat_map(|condition| &condition.cell);
        let runs = listed.flat_map(|cells| cells.ranges()).cloned();
        cells.extend(runs.filter(|run| run.end() - run.start() < LONGEST_RUN).flatten());
        for effects in rule.then.with_options() {
            let for_rivals = effects.rivals.as_ref().and_then(|rivals| rivals.go_to);
            for place in [effects.go_to, effects.land_on, for_rivals] {
                if let Some(Place::Cell(cell)) = place {
                    cells.push(cell);
                }
            }
        }
    }
    cells
}
