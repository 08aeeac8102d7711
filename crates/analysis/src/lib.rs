//! Exact analysis and fast simulation of any Ladders variant.

mod simulation;

pub use simulation::{Simulation, SimulationError, SimulationReport};
