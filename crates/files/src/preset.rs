use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::{Collision, ExtraRoll, Finish, Overshoot, RuleSet, StreakPenalty, Variant};

use crate::text::{nearest, quoted};
use crate::{FileError, FileFault, GameFile};

/// A game that comes with Ladders. Each one is certain to end but `goose`, whose well and prison
/// can hold the last pawns for good.
///
/// ```
/// # use ladders_files::Preset;
/// let game = Preset::named("classic")?.game();
/// assert_eq!(game.variant().board().resolve(28), 84);
/// # Ok::<(), ladders_files::FileError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    game: fn() -> GameFile,
}

const PRESETS: &[Preset] = &[
    Preset {
        name: "classic",
        title: "Classic",
        description: "Milton Bradley's board: one die, and an exact roll to finish",
        game: || GameFile::new(Board::classic()),
    },
    Preset {
        name: "classic-48",
        title: "Classic 48",
        description: "The other edition in print, whose snake to 26 starts on 48",
        game: || GameFile::new(classic_48()),
    },
    Preset {
        name: "quick",
        title: "Quick",
        description: "30 cells for small children; any roll past the goal wins",
        game: || GameFile::new(quick()),
    },
    Preset {
        name: "sixes",
        title: "Sixes",
        description: "A 1 or a 6 to enter; a 6 rolls again, but a third undoes the turn",
        game: || GameFile::new(sixes()),
    },
    Preset {
        name: "doubles",
        title: "Doubles",
        description: "Two dice; doubles roll again, and pawns bounce back from the goal",
        game: || GameFile::new(doubles()),
    },
    Preset {
        name: "cutthroat",
        title: "Cutthroat",
        description: "Landing on a rival sends them back to the start",
        game: || GameFile::new(classic_with(RuleSet::new().with_interaction(Collision::Bump))),
    },
    Preset {
        name: "party",
        title: "Party",
        description: "Cells that cost a turn or give a roll; play goes on for every rank",
        game: || GameFile::new(party()),
    },
    Preset {
        name: "goose",
        title: "Game of the Goose",
        description: "The Game of the Goose: geese, an inn, a well and a prison",
        game: || written(include_str!("../presets/goose.toml")),
    },
    Preset {
        name: "shields",
        title: "Shields",
        description: "Each player has one shield, and decides which snake to spend it on",
        game: || written(include_str!("../presets/shields.toml")),
    },
    Preset {
        name: "quiz",
        title: "Seven times table",
        description: "30 cells; answer a card of the seven times table to climb a ladder",
        game: || written(include_str!("../presets/quiz.toml")),
    },
    Preset {
        name: "mischief",
        title: "Mischief",
        description: "24 cells; stop on a trick, and choose how to hold up your rivals",
        game: || written(include_str!("../presets/mischief.toml")),
    },
];

impl Preset {
    /// Every preset, `classic` first.
    pub fn all() -> &'static [Self] {
        PRESETS
    }

    /// The preset of this name, in any letter case.
    ///
    /// # Errors
    ///
    /// If there is none; the fault lists the presets.
    pub fn named(name: &str) -> Result<Self, FileError> {
        let found = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            let names = Vec::from_iter(PRESETS.iter().map(Self::name));
            let help = match nearest(name, names.iter().copied()) {
                Some(meant) => format!("did you mean {meant}?"),
                None => format!("the presets are {}", names.join(", ")),
            };
            FileFault::new(format!("there is no preset {}", quoted(name))).with_help(help).into()
        })
    }

    /// The name that it is asked for by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What sets it apart, in a line.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The game.
    pub fn game(&self) -> GameFile {
        GameFile { name: Some(self.title.to_owned()), ..(self.game)() }
    }
}

const VALID: &str = "presets are valid";

fn written(text: &str) -> GameFile {
    toml::from_str(text).expect(VALID)
}

fn classic_with(rules: RuleSet) -> Variant {
    Variant::new(Board::classic()).with_rules(rules).expect(VALID)
}

/// The classic board with the jump that starts on `old` starting on `new`.
fn classic_moving(old: u32, new: u32) -> Board {
    let classic = Board::classic();
    let moved = |cell| if cell == old { new } else { cell };
    let jumps = classic.jumps().iter().map(|jump| (moved(jump.from()), jump.to()));
    Board::builder(classic.size()).jumps(jumps).build().expect(VALID)
}

fn classic_48() -> Variant {
    classic_moving(47, 48).into()
}

fn quick() -> Variant {
    let board = Board::builder(30).ladders([(3, 11), (8, 17), (15, 26), (20, 28)]).snakes([
        (13, 5),
        (22, 10),
        (27, 18),
    ]);
    let rules = RuleSet::new().with_overshoot(Overshoot::Allow);
    Variant::new(board.build().expect(VALID)).with_rules(rules).expect(VALID)
}

fn sixes() -> Variant {
    let again = ExtraRoll::on_totals([6]).with_penalty(StreakPenalty::Rewind);
    let rules = RuleSet::new().with_entry([1, 6]).with_doubles(again);
    // A pawn that enters with a 1 or a 6 never lands on cell 4.
    Variant::new(classic_moving(4, 8)).with_rules(rules).expect(VALID)
}

fn doubles() -> Variant {
    let rules =
        RuleSet::new().with_overshoot(Overshoot::Bounce).with_doubles(ExtraRoll::on_doubles());
    // Two dice never land on cell 1.
    let variant = Variant::new(classic_moving(1, 2));
    variant.with_dice(DiceSpec::standard(2, 6).expect(VALID)).with_rules(rules).expect(VALID)
}

fn party() -> Variant {
    let rules = RuleSet::new().with_skip_cells([13, 39, 66, 89]).with_again_cells([7, 33, 55, 77]);
    classic_with(rules.with_overshoot(Overshoot::Allow).with_finish(Finish::Ranked))
}
