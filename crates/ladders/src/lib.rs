//! A Snakes and Ladders rules engine: write a rule once, and it is played, undone, replayed,
//! snapshot-tested, solved exactly and simulated.
//!
//! ```
//! use ladders::prelude::*;
//!
//! let board = Board::builder(100).snakes([(17, 7)]).ladders([(4, 14)]).build()?;
//! let variant = Variant::new(board).with_rules(RuleSet::new().with_overshoot(Overshoot::Bounce))?;
//! let mut game = Game::new(variant, ["alice", "bob"])?;
//!
//! let turn = game.roll(4)?;
//! assert_eq!((turn.from(), turn.to(), turn.reason()), (0, 14, Reason::Ladder));
//! assert_eq!(game.current_player(), Some("bob"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The parts
//!
//! A [`Variant`] is a [`Board`], a [`DiceSpec`] and a [`RuleSet`]. A [`Game`] plays one between
//! named players, and tells each roll as a [`TurnResult`]. The caller brings the rolls, or gives
//! the game [`Dice`]. A [`SharedGame`] is a game for threads.
//!
//! A rule set has five slots. Each takes a built-in value or a type of your own:
//!
//! | Trait | Decides | Built in |
//! |---|---|---|
//! | [`OvershootPolicy`] | a roll that passes the last cell | [`Overshoot`] |
//! | [`DoublesPolicy`] | extra rolls and void rolls | [`ExtraRoll`] |
//! | [`HouseRule`] | steps, cell effects, power-ups and questions | [`NoHouseRule`] |
//! | [`TableRule`](house::TableRule) | the same, with rivals and a shared memory | [`NoTableRule`](house::NoTableRule) |
//! | [`Interaction`] | what pawns do to each other | [`Collision`] |
//!
//! # Features
//!
//! None is on by default. `testkit`, `analysis`, `generate`, `files` and `render` each add the
//! module of that name. `png` and `pdf` add those formats to `render`, and `workbooks` adds xlsx
//! and ods to `files`.

pub use ladders_board::{Board, BoardBuilder, BoardError, BoardFault, Jump, Layout, Spot};
pub use ladders_dice::{
    CrookedDice, Dice, DiceError, DiceSpec, IntoRoll, RandomDice, Roll, ScriptedDice, SeededRng,
    StandardDice,
};
pub use ladders_engine::{
    Displaced, Game, GameError, GameObserver, GameView, NoDice, ReplayError, SavedGame, SharedGame,
    TurnResult,
};
pub use ladders_rules::{
    Collision, Context, CustomRule, Description, Displacement, DoublesPolicy, Effect, ExtraRoll,
    Finish, HouseRule, InForce, Interaction, Landing, MAX_PLAYERS, Memory, Move, NoHouseRule,
    Overshoot, OvershootPolicy, Properties, Reason, RuleFault, RuleSet, Rules, RulesError,
    SeatingError, State, StepError, Streak, StreakPenalty, Table, Transition, Trigger, Variant,
    Verdict,
};
/// The version of `rand_core` whose generators the dice take.
pub use rand_core;

/// What it takes to play a game and to write a policy: `use ladders::prelude::*`.
pub mod prelude {
    pub use crate::{
        Board, Collision, Context, CrookedDice, Dice, DiceError, DiceSpec, DoublesPolicy, Effect,
        ExtraRoll, Finish, Game, GameError, GameObserver, HouseRule, Interaction, Jump, Landing,
        Move, NoHouseRule, Overshoot, OvershootPolicy, RandomDice, Reason, Roll, RuleSet, Rules,
        ScriptedDice, SharedGame, StandardDice, StreakPenalty, Table, TurnResult, Variant, Verdict,
    };
}

/// What house rules are made of: the moments of a roll, rules for the whole table, rules as data,
/// questions, and the notes that tell what a rule did. `use ladders::house::*` beside the prelude.
pub mod house {
    pub use ladders_engine::Input;
    pub use ladders_rules::{
        AnyDoubles, AnyHouseRules, AnyMemory, AtArrive, AtRest, AtRoll, AtThrow, AtVoid, Card,
        Deed, Moment, Need, NoTableRule, Note, OwnPawn, Question, QuestionKind, Rivals, TableRule,
        Travel, WrittenRules, stage,
    };
}

/// Exact figures, live odds and simulation for any variant, a user's policies included.
#[cfg(feature = "analysis")]
pub mod analysis {
    pub use ladders_analysis::{
        Advice, AnalysisError, Bot, Decision, Distribution, Fraction, Limits, LiveOdds, Odds,
        Prospect, Sample, Simulation, SimulationError, SimulationReport, Solo, Stalemate, Strategy,
        UnknownStrategy, Unwinnable, Warning, Watch, check,
    };
}

/// Game files, presets and records.
#[cfg(feature = "files")]
pub mod files {
    pub use ladders_files::{
        FileError, FileFault, FileWarning, GameFile, Preset, Reader, Reading, Record, RecordError,
        RecordFile,
    };
}

/// Boards made to a target length, for any dice and rules.
#[cfg(feature = "generate")]
pub mod generate {
    pub use ladders_generate::{Difficulty, Figures, GenerateError, Generated, Generator};
}

/// Boards to print, heat maps, plots of game lengths, and boards for a terminal.
#[cfg(feature = "render")]
pub mod render {
    pub use ladders_render::{
        BoardPicture, Ink, LengthPlot, Paper, Picture, RenderError, TerminalPicture,
    };
}

/// Transcripts, snapshots of rule combinations, shortest scripts and laws.
#[cfg(feature = "testkit")]
pub mod testkit {
    pub use ladders_testkit::{
        DiceMismatch, Law, Laws, Matrix, Search, SearchError, Violation, check_dice, play,
        snapshot_matrix, transcript,
    };
}

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/analysis.md")]
    struct Analysis;
    #[doc = include_str!("../../../docs/game-files.md")]
    struct GameFiles;
    #[doc = include_str!("../../../docs/generate.md")]
    struct Generate;
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/printing.md")]
    struct Printing;
    #[doc = include_str!("../../../docs/records.md")]
    struct Records;
    #[doc = include_str!("../../../docs/simulation.md")]
    struct Simulation;
    #[doc = include_str!("../../../docs/testing.md")]
    struct Testing;
    #[doc = include_str!("../../../docs/variants.md")]
    struct Variants;
}
