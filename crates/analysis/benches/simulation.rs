//! Rolls a second against the loops that one would write by hand, and two threads against one.
//!
//! An argument picks the games whose names hold it.

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ProcessTime;
use ladders_analysis::Simulation;
use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::{Collision, ExtraRoll, RuleSet, Variant};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

const REPEATS: usize = 9;

type PlainLoop = fn(&[usize], u64) -> u64;

/// With `SIXES` a six rolls again, and a third is void. With `ROPE` the ladder on 28 serves once a game.
fn plain_loop<const PLAYERS: usize, const BUMP: bool, const SIXES: bool, const ROPE: bool>(
    board: &[usize],
    games: u64,
) -> u64 {
    let (mut rng, mut rolls) = (SmallRng::seed_from_u64(1), 0);
    for _ in 0..games {
        let (mut cells, mut rope_is_gone) = ([0; PLAYERS], false);
        'game: loop {
            for seat in 0..PLAYERS {
                for sixes in 0..3 {
                    rolls += 1;
                    let face = rng.random_range(1..=6u32) as usize;
                    let again = SIXES && face == 6;
                    if again && sixes == 2 {
                        break;
                    }
                    let target = cells[seat] + face;
                    if target <= 100 {
                        let is_stopped =
                            ROPE && target == 28 && std::mem::replace(&mut rope_is_gone, true);
                        let rest = if is_stopped { target } else { board[target] };
                        if rest == 100 {
                            break 'game;
                        }
                        for cell in &mut cells {
                            if BUMP && *cell == rest {
                                *cell = 0;
                            }
                        }
                        cells[seat] = rest;
                    }
                    if !again {
                        break;
                    }
                }
            }
        }
    }
    rolls
}

fn simulated(variant: &Variant, players: usize, games: u64, threads: usize) -> u64 {
    let simulation = Simulation::new(variant).with_players(players).with_games(games);
    simulation.with_threads(threads).run().expect("the variant can be simulated").rolls()
}

/// Millions of rolls a second of processor time.
fn speed(work: impl Fn() -> u64) -> f64 {
    let started = ProcessTime::now();
    black_box(work()) as f64 / started.elapsed().as_secs_f64() / 1e6
}

/// The same by the clock.
fn wall_speed(work: impl Fn() -> u64) -> f64 {
    let started = Instant::now();
    black_box(work()) as f64 / started.elapsed().as_secs_f64() / 1e6
}

/// Prints the median and the range of the ratios of pairs of speeds.
fn compare(name: &str, pair: impl Fn() -> (f64, f64)) {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if wanted.is_some_and(|wanted| !name.contains(&wanted)) {
        return;
    }
    let ratio = |(baseline, ours): (f64, f64)| ours / baseline;
    let mut pairs = [(); REPEATS].map(|()| pair());
    pairs.sort_by(|&a, &b| ratio(a).total_cmp(&ratio(b)));
    let (baseline, ours) = pairs[REPEATS / 2];
    let [least, median, most] = [0, REPEATS / 2, REPEATS - 1].map(|rank| ratio(pairs[rank]));
    println!("{name:<28}{baseline:>9.0}{ours:>9.0}{median:>7.2}x ({least:.2} to {most:.2})");
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let classic = Variant::new(Board::classic());
    let board = Vec::from_iter((0..=100).map(|cell| classic.board().resolve(cell) as usize));
    let with = |rules: RuleSet| classic.clone().with_rules(rules);
    let (bump, sixes) =
        (RuleSet::new().with_interaction(Collision::Bump), ExtraRoll::on_totals([6]));
    let rope = serde_json::from_value(json!({
        "counters": { "used": { "max": 1, "shared": true } },
        "house_rules": [
            { "name": "gone", "on": "arrive", "if": { "cell": [28], "counters": { "used": [1] } },
              "then": { "ignore_jump": true } },
            { "name": "pulled up", "on": "arrive", "if": { "cell": [28] },
              "then": { "set": { "used": 1 } } },
        ],
    }))?;
    let weighted = classic.clone().with_dice(DiceSpec::weighted(1, &[1., 1., 1., 1., 1., 2.])?);
    let games: [(&str, Variant, usize, PlainLoop); 6] = [
        ("alone", classic.clone(), 1, plain_loop::<1, false, false, false>),
        ("bump", with(bump.clone())?, 4, plain_loop::<4, true, false, false>),
        (
            "sixes",
            with(RuleSet::new().with_doubles(sixes.clone()))?,
            4,
            plain_loop::<4, false, true, false>,
        ),
        ("bump-sixes", with(bump.with_doubles(sixes))?, 4, plain_loop::<4, true, true, false>),
        (
            "rope",
            with(RuleSet::new().with_written_rules(rope))?,
            4,
            plain_loop::<4, false, false, true>,
        ),
        ("a weighted die", weighted, 1, plain_loop::<1, false, false, false>),
    ];

    println!("{:<28}{:>9}{:>9}{:>8}", "millions of rolls a second", "baseline", "ladders", "ratio");
    for (name, variant, players, plain_loop) in games {
        let games = 2_000_000 / players as u64;
        compare(name, || {
            let baseline = speed(|| plain_loop(black_box(&board), games / 2));
            (baseline, speed(|| simulated(&variant, players, 2 * games, 1)))
        });
    }
    let on_threads = |threads| wall_speed(|| simulated(&classic, 1, 10_000_000, threads));
    compare("two threads against one", || (on_threads(1), on_threads(2)));
    Ok(())
}
