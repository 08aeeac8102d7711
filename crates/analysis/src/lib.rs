//! Exact analysis and fast simulation of any Ladders variant.
//!
//! Everything here is derived from the step function, so it serves a user's own policies too.
//!
//! - [`Solo`]: one pawn's chance of finishing, mean, [`Distribution`], visits and jumps.
//! - [`Odds`] and [`LiveOdds`]: each seat's chance of winning, from the start or from any state.
//! - [`check`] and [`Stalemate`]: games that may never end, or cannot.
//! - [`Simulation`]: many games, really played.
//!
//! Most programs use this crate through the `analysis` feature of the `ladders` facade.

mod ahead;
mod cells;
mod chain;
mod check;
mod distribution;
mod error;
mod flow;
mod limits;
mod matrix;
#[doc(hidden)]
pub mod report;
mod simulation;
mod solo;
mod solve;
mod stalemate;
mod table;

pub use check::{Unwinnable, Warning, check};
pub use distribution::Distribution;
pub use error::AnalysisError;
pub use limits::Limits;
#[doc(hidden)]
pub use matrix::Matrix;
pub use simulation::{Simulation, SimulationError, SimulationReport};
pub use solo::Solo;
pub use solve::Fraction;
pub use stalemate::Stalemate;
pub use table::{LiveOdds, Odds, Sample};
