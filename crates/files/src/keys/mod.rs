//! The one table of a game file's keys. The reader, the writer, the command's flags, the JSON
//! Schema and the page's form are all made from it.

mod house_rules;
mod spec;

use std::collections::BTreeMap;
use std::iter::once;
use std::sync::LazyLock;

use ladders_board::Board;
use ladders_dice::{DiceSpec, Roll};
use ladders_rules::{Collision, Finish, Overshoot, StreakPenalty};
use serde::Serialize;
pub use spec::{Flag, KeySpec, Takes};

use crate::game_file::MAX_NAME_LENGTH;

/// All that a game file may hold.
#[derive(Debug, Serialize)]
pub struct Keys {
    /// The keys of the top level.
    pub keys: Vec<KeySpec>,
    /// What [`Takes::Named`] refers to.
    pub definitions: BTreeMap<&'static str, Takes>,
}

/// The table.
pub static KEYS: LazyLock<Keys> = LazyLock::new(|| Keys {
    keys: game().into_iter().chain(house_rules::game()).collect(),
    definitions: definitions().into_iter().chain(house_rules::definitions()).collect(),
});

impl Keys {
    /// The keys of the top level, each followed by those of its table.
    pub fn all(&self) -> impl Iterator<Item = &KeySpec> {
        self.keys.iter().flat_map(|key| once(key).chain(key.takes.keys()))
    }

    /// The keys within the top-level table of this name.
    pub fn under(&self, name: &str) -> &[KeySpec] {
        self.keys.iter().find(|key| key.name == name).map_or(&[], |key| key.takes.keys())
    }
}

const CELL: Takes = Takes::Named { name: "cell" };
const TOTALS: Takes = Takes::Named { name: "totals" };
const JUMPS: Takes = Takes::Named { name: "jumps" };

fn definitions() -> [(&'static str, Takes); 3] {
    let end = || Takes::whole(0..=Board::MAX_SIZE);
    let ends_under_starts = Takes::Map { pattern: "^[1-9][0-9]*$", of: Box::new(end()) };
    [
        ("cell", Takes::whole(1..=Board::MAX_SIZE)),
        ("totals", Takes::whole(1..=u32::MAX).list(0, None)),
        ("jumps", CELL.pair(end()).list(0, None).or(ends_under_starts)),
    ]
}

fn game() -> Vec<KeySpec> {
    let chains = Takes::word_of(&[("reject", "Refuse them"), ("follow", "Follow them to the end")]);
    vec![
        KeySpec::new("name", "Name", Takes::Text { max: MAX_NAME_LENGTH })
            .about("The title of the game.")
            .flag("TEXT", "The game's name"),
        KeySpec::new("size", "Cells", Takes::whole(2..=Board::MAX_SIZE))
            .about("The number of cells, which is also the last cell.")
            .flag("CELLS", "The number of cells"),
        KeySpec::new("start", "Start on cell", Takes::whole(0..=Board::MAX_SIZE - 1))
            .about("The cell where pawns begin; 0 is off the board.")
            .flag("CELL", "The cell where pawns begin; 0 is off the board"),
        KeySpec::new("goal", "Goal on cell", CELL)
            .about("The cell on which a pawn finishes, if not the last. Needs format 2."),
        KeySpec::new("jumps", "Jumps", JUMPS)
            .about("Snakes and ladders, as [from, to] or from = to; the direction tells which."),
        KeySpec::new("snakes", "Snakes", JUMPS).about("Jumps that must lead down."),
        KeySpec::new("ladders", "Ladders", JUMPS).about("Jumps that must lead up."),
        KeySpec::new("chains", "Chains", chains)
            .about("What becomes of a jump that ends where another starts.")
            .flag("RULE", "A jump that ends where another starts"),
        KeySpec::new("columns", "Columns", Takes::whole(1..=Board::MAX_SIZE))
            .about("The cells in a row of a drawing; chosen from the size if absent.")
            .flag("N", "The cells in a row of a drawing"),
        KeySpec::new("dice", "Dice", Takes::Table { keys: dice() })
            .about("What is thrown for a roll.")
            .flag("NdS", "The dice, such as 2d6 or d20; drops the game's weights"),
        KeySpec::new("rules", "Rules", Takes::Table { keys: rules() }).about("The built-in rules."),
    ]
}

fn dice() -> Vec<KeySpec> {
    let face = || Takes::whole(1..=DiceSpec::MAX_SIDES);
    let weights = Takes::Weight.list(1, DiceSpec::MAX_SIDES as usize);
    let faces = Takes::whole(0..=DiceSpec::MAX_SIDES).list(1, DiceSpec::MAX_SIDES as usize);
    let outcome = face().list(1, Roll::MAX_DICE).pair(Takes::Weight);
    vec![
        KeySpec::new("count", "Dice", Takes::whole(1..=Roll::MAX_DICE as u32))
            .about("The number of dice in a roll."),
        KeySpec::new("sides", "Sides", face()).about("The sides of each die."),
        KeySpec::new("crooked", "Even only", Takes::Switch)
            .about("Whether only the even faces come up.")
            .flag("BOOL", "Dice show only their even faces"),
        KeySpec::new("weights", "Weight of each face", weights)
            .about("A weight for each face from 1; 0 for never. Sets the sides.")
            .flag("LIST", "A weight for each face from 1, such as 1,1,1,1,1,2.5; or none"),
        KeySpec::new("outcomes", "Outcomes", outcome.list(1, None))
            .about("Any other dice, as [faces, weight] for each roll. Excludes the other keys."),
        KeySpec::new("faces", "Faces", faces.or(face()))
            .about("Equally likely faces, which may repeat and be 0. One number means sides."),
    ]
}

fn rules() -> Vec<KeySpec> {
    let trigger = Takes::word_of(&[("never", "Never"), ("doubles", "On doubles")]).or(TOTALS);
    let limit = Takes::whole(2..=u32::MAX).or(Takes::word_of(&[("none", "No limit")]));
    vec![
        KeySpec::new("overshoot", "Past the last cell", Takes::choice::<Overshoot>())
            .about("What a roll that would pass the last cell does.")
            .flag("RULE", "A roll that would pass the last cell"),
        KeySpec::new("extra_roll", "Roll again", trigger)
            .about("The rolls that earn another.")
            .flag("ROLLS", "What earns another roll: never, doubles, or totals such as 6 or 1,5,6"),
        KeySpec::new("streak_limit", "Limit in a row", limit)
            .about("The length of a streak of extra rolls whose last roll is void.")
            .flag("N", "The extra-roll streak whose last roll is void: 2 or more, or none"),
        KeySpec::new("streak_penalty", "At the limit", Takes::choice::<StreakPenalty>())
            .about("Where a void roll leaves the pawn.")
            .flag("RULE", "What a void roll costs"),
        KeySpec::new("entry", "Roll needed to start", TOTALS)
            .about("The totals that let a pawn leave the start; if none, any does.")
            .flag("LIST", "The totals that let a pawn leave the start, such as 1,6; or any"),
        KeySpec::new("skip_cells", "Miss-a-turn cells", CELL.list(0, None))
            .about("Cells that end the turn and cost the next one.")
            .flag("LIST", "The cells that cost the next turn, such as 13,39; or none"),
        KeySpec::new("again_cells", "Roll-again cells", CELL.list(0, None))
            .about("Cells that grant another roll.")
            .flag("LIST", "The cells that grant another roll, such as 7,33; or none"),
        KeySpec::new("collision", "Landing on a rival", Takes::choice::<Collision>())
            .about("What becomes of a rival who is landed on.")
            .flag("RULE", "Landing on a rival"),
        KeySpec::new("finish", "Play until", Takes::choice::<Finish>())
            .about("When the game ends.")
            .flag("RULE", "When the game ends"),
    ]
}
