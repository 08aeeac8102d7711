//! Rolls a second against the loops that one would write by hand, and two threads against one.

use std::hint::black_box;
use std::time::Instant;

use ladders_analysis::Simulation;
use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::{Collision, ExtraRoll, RuleSet, Variant};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

const REPEATS: usize = 7;

fn destinations() -> [u32; 101] {
    let board = Board::classic();
    black_box(std::array::from_fn(|cell| board.resolve(cell as u32)))
}

fn plain_loop(games: u64) -> u64 {
    let (destinations, mut rng) = (destinations(), SmallRng::seed_from_u64(7));
    let mut rolls = 0;
    for _ in 0..games {
        let mut cell = 0;
        while cell != 100 {
            let landed = cell + rng.random_range(1..=6u32);
            if landed <= 100 {
                cell = destinations[landed as usize];
            }
            rolls += 1;
        }
    }
    rolls
}

fn plain_loop_with_bumping(games: u64) -> u64 {
    let (destinations, mut rng) = (destinations(), SmallRng::seed_from_u64(7));
    let (mut rolls, mut wins) = (0, [0u64; 4]);
    for _ in 0..games {
        let mut cells = [0; 4];
        'game: loop {
            for seat in 0..4 {
                let landed = cells[seat] + rng.random_range(1..=6u32);
                rolls += 1;
                if landed > 100 {
                    continue;
                }
                let cell = destinations[landed as usize];
                if cell == 100 {
                    wins[seat] += 1;
                    break 'game;
                }
                cells = cells.map(|rival| if rival == cell { 0 } else { rival });
                cells[seat] = cell;
            }
        }
    }
    black_box(wins);
    rolls
}

fn simulated(variant: &Variant, players: usize, games: u64, threads: usize) -> u64 {
    let simulation = Simulation::new(variant).with_players(players).with_games(games);
    simulation.with_threads(threads).run().expect("the variant can be simulated").rolls()
}

/// Millions of rolls a second.
fn speed(work: &dyn Fn() -> u64) -> f64 {
    let started = Instant::now();
    let rolls = black_box(work());
    rolls as f64 / started.elapsed().as_secs_f64() / 1e6
}

/// The two take turns, and the best run of each counts.
fn compare(name: &str, baseline: &dyn Fn() -> u64, ours: &dyn Fn() -> u64) {
    let runs = (0..REPEATS).map(|_| (speed(baseline), speed(ours)));
    let (baseline, ours) =
        runs.fold((0.0, 0.0), |best, run| (run.0.max(best.0), run.1.max(best.1)));
    println!("{name:<44}{baseline:>9.0}{ours:>9.0}{:>7.2}x", ours / baseline);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let classic = Variant::new(Board::classic());
    let bump = RuleSet::new().with_interaction(Collision::Bump);
    let sixes = ExtraRoll::on_totals([6]);
    let weighted = classic.clone().with_dice(DiceSpec::weighted(1, &[1., 1., 1., 1., 1., 2.])?);
    let with_sixes = classic.clone().with_rules(RuleSet::new().with_doubles(sixes.clone()))?;
    let with_both = classic.clone().with_rules(bump.clone().with_doubles(sixes))?;
    let with_bump = classic.clone().with_rules(bump)?;

    println!("{:<44}{:>9}{:>9}{:>8}", "millions of rolls a second", "baseline", "ladders", "ratio");
    let (plain, bumping) = (|| plain_loop(1_000_000), || plain_loop_with_bumping(500_000));
    compare("one pawn", &plain, &|| simulated(&classic, 1, 4_000_000, 1));
    compare("4 players, bump", &bumping, &|| simulated(&with_bump, 4, 1_000_000, 1));
    let on_threads = |threads| simulated(&classic, 1, 10_000_000, threads);
    compare("one pawn, two threads against one", &|| on_threads(1), &|| on_threads(2));
    compare("one pawn, a weighted die", &plain, &|| simulated(&weighted, 1, 500_000, 1));
    compare("4 players, sixes roll again", &plain, &|| simulated(&with_sixes, 4, 200_000, 1));
    compare("4 players, bump and sixes", &bumping, &|| simulated(&with_both, 4, 50_000, 1));
    Ok(())
}
