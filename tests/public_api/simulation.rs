//! What 0.2.0 added to simulation and generation.

use ladders::analysis::{Simulation, SimulationError, SimulationReport, Strategy};
use ladders::generate::{GenerateError, Generator};

#[test]
fn the_signatures_hold() {
    let _: fn(Simulation, Strategy) -> Simulation = Simulation::with_strategy;
    let _: fn(&SimulationReport) -> Option<Strategy> = SimulationReport::strategy;
    let _: fn(&SimulationReport) -> &[(u64, u64)] = SimulationReport::lengths;
    let _: fn(&SimulationReport, f64) -> Option<u64> = SimulationReport::turns_quantile;
    let _: fn(&SimulationReport, f64) -> Option<u64> = SimulationReport::rounds_quantile;
    let _: fn(Generator, Strategy) -> Generator = Generator::with_strategy;
    let _: fn(Generator, Vec<u32>) -> Generator = Generator::with_kept_cells;
    let _ = [
        GenerateError::Trap { cell: 31 },
        GenerateError::TooSlow { cells: 1_000_000, turns: 3e5, tolerance: 0.05 },
    ];
    assert_eq!(SimulationError::Cancelled.to_string(), "the simulation was cancelled");
}
