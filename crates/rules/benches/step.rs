//! The cost of a roll through the step function, beside a plain hand-written loop.

use std::hint::black_box;
use std::time::Instant;

use ladders_board::Board;
use ladders_dice::{Dice, StandardDice};
use ladders_rules::Variant;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

const GAMES: u32 = 300_000;
const REPEATS: usize = 7;

/// Plays lone pawns on the classic board, and returns the number of rolls.
fn plain_loop(jumps: &[u32; 101]) -> u64 {
    let mut rng = SmallRng::seed_from_u64(7);
    let mut rolls = 0;
    for _ in 0..GAMES {
        let mut cell = 0;
        while cell != 100 {
            let next = cell + rng.random_range(1..=6u32);
            if next <= 100 {
                cell = jumps[next as usize];
            }
            rolls += 1;
        }
    }
    rolls
}

/// The same games through dice and the step function, with every transition built in full.
fn step_loop(variant: &Variant) -> u64 {
    let mut dice = black_box(StandardDice::seeded(1, 6, 7).unwrap());
    let start = variant.start(1).unwrap();
    let mut state = start.clone();
    let mut rolls = 0;
    for _ in 0..GAMES {
        state.clone_from(&start);
        while state.current_seat().is_some() {
            black_box(&variant.step(&mut state, dice.roll().unwrap()).unwrap());
            rolls += 1;
        }
    }
    rolls
}

fn nanoseconds_per_roll(play: impl Fn() -> u64) -> f64 {
    let began = Instant::now();
    let rolls = black_box(play());
    began.elapsed().as_nanos() as f64 / rolls as f64
}

fn main() {
    let variant = Variant::new(Board::classic());
    let jumps = std::array::from_fn(|cell| variant.board().resolve(cell as u32));
    let (mut plain, mut step) = (f64::MAX, f64::MAX);
    for _ in 0..REPEATS {
        plain = plain.min(nanoseconds_per_roll(|| plain_loop(black_box(&jumps))));
        step = step.min(nanoseconds_per_roll(|| step_loop(black_box(&variant))));
    }
    println!("plain loop     {plain:.2} ns a roll");
    println!("step function  {step:.2} ns a roll, {:.1}x the plain loop", step / plain);

    let mut rolls = 0;
    let allocations = allocation_counter::measure(|| rolls = step_loop(&variant)).count_total;
    println!("{allocations} allocations in {rolls} rolls, setting up included");
}
