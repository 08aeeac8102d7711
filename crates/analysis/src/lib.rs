//! Exact analysis and fast simulation of any Ladders variant.
//!
//! Everything here is derived from the step function, so it serves a user's own policies too.
//!
//! - [`Solo`]: one pawn's chance of finishing, mean, [`Distribution`], visits and jumps.
//! - [`Odds`] and [`LiveOdds`]: each seat's chance of winning, from the start or from any state.
//! - [`Strategy`], [`Bot`] and [`Advice`]: best play, where the rules offer a choice.
//! - [`check`] and [`Stalemate`]: games that may never end, or cannot.
//! - [`Simulation`]: many games, really played.
//! - [`Limits`] and [`Watch`]: bound the work, see its progress, and cancel it.
//!
//! # Which path runs when
//!
//! | Question | When | Path |
//! |---|---|---|
//! | A lone pawn's chain | Only the cell that a roll reaches matters | One step for each cell |
//! | | Otherwise | One step for each state and each distinct roll |
//! | A lone pawn's figures | Jumps are short, or the board is small | Elimination on its chain |
//! | | Otherwise | GMRES, checked by the residual |
//! | A table's odds | Pawns are independent | A race of lone pawns, turn by turn |
//! | | They are not, and their states fit the [`Limits`] | Sweeps of the joint chain, or elimination if they are slow |
//! | | Otherwise | A simulation |
//! | Best play | One pawn | Policy iteration, and then its chain as above |
//! | | Two independent pawns that cannot stall | Sweeps of the lone pawn's graph, for all rivals at once |
//! | | Any other two | Strategy iteration on the graph of both |
//! | Can it still end? | Pawns are independent, or only collide | The lone pawn's chain |
//! | | Otherwise | A bounded search of whole states |
//! | A simulation | One pawn with few states | Strides: several rolls to a look-up |
//! | | No rule looks at a rival, and states are few | Lanes: many games side by side |
//! | | No rule looks at a rival | One look-up for each roll |
//! | | Otherwise | The step function |
//!
//! Most programs use this crate through the `analysis` feature of the `ladders` facade.

mod advice;
mod best;
mod cells;
mod chain;
mod check;
mod distribution;
mod error;
mod flow;
mod limits;
mod matrix;
#[allow(missing_docs, reason = "the fields are those of the JSON in the manual")]
mod report;
mod simulation;
mod solo;
mod solve;
mod stalemate;
mod strategy;
mod table;
mod vectors;
mod watch;

pub use advice::{Advice, Decision, Prospect};
pub use check::{Unwinnable, Warning, check};
pub use distribution::Distribution;
pub use error::AnalysisError;
pub use limits::Limits;
pub use simulation::{Simulation, SimulationError, SimulationReport};
pub use solo::Solo;
pub use solve::Fraction;
pub use stalemate::Stalemate;
pub use strategy::{Bot, Strategy, UnknownStrategy};
pub use table::{LiveOdds, Odds, Sample};
pub use watch::Watch;

/// What the other Ladders crates need beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::advice::SeatFacts;
    pub use crate::matrix::Matrix;
    pub use crate::report::*;
    pub use crate::simulation::share_within;
    pub use crate::stalemate::can_stall;
}
