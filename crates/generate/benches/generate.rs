//! The work of a search, on one core. Arguments choose among `ordinary`, `scoring` and `ibm`, and
//! numbers are the seeds for `ibm`. `scoring` needs `python3` with NumPy.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use ladders_analysis::Solo;
use ladders_board::Board;
use ladders_generate::{GenerateError, Generator};
use ladders_rules::Variant;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn generator(snakes: u32, ladders: u32, turns: f64) -> Generator {
    let classic = Variant::new(Board::classic());
    Generator::new(&classic).with_snakes(snakes).with_ladders(ladders).with_turns(turns)
}

fn ordinary() -> Result {
    for turns in [20.0, 30.0, 40.0, 60.0] {
        let started = Instant::now();
        let run = |seed| Ok(generator(10, 9, turns).with_seed(seed).run()?.boards_scored());
        let mut boards = (0..100).map(run).collect::<Result<Vec<_>>>()?;
        boards.sort_unstable();
        let (median, most, each) = (boards[50], boards[99], started.elapsed() / 100);
        println!("{turns} turns, 100 seeds: median {median} boards, most {most}, {each:.0?} each");
    }
    Ok(())
}

/// The whole search is timed, with its changes to the drafts, against NumPy's solves alone.
fn scoring() -> Result {
    let sample = |seed| {
        Ok(generator(10, 9, 39.0).with_any_shape(true).with_tolerance(5.0).with_seed(seed).run()?)
    };
    let sample = (0..2000).map(sample).collect::<Result<Vec<_>>>()?;
    let boards: Vec<Vec<[u32; 2]>> = (sample.iter())
        .map(|one| one.variant().board().jumps().iter().map(|j| [j.from(), j.to()]).collect())
        .collect();

    // The two take turns, in runs of about the same length, and the best run of each counts.
    let (mut baseline, mut ours) = (0.0f64, 0.0f64);
    for _ in 0..7 {
        let printed = numpy(&format!("{boards:?}"))?;
        let (speed, means) = printed.split_first().ok_or("NumPy printed nothing")?;
        assert_eq!(means.len(), sample.len());
        for (one, mean) in sample.iter().zip(means) {
            assert!((Solo::new(one.variant())?.mean_turns()? - mean).abs() < 1e-9, "{one:?}");
        }
        baseline = baseline.max(*speed);
        for _ in 0..5 {
            ours = ours.max(boards_a_second()?);
        }
    }
    println!("boards a second: NumPy {baseline:.0}, ladders {ours:.0}, {:.2}x", ours / baseline);
    Ok(())
}

fn boards_a_second() -> Result<f64> {
    let never_met = generator(10, 9, 39.0).with_any_shape(true).with_tolerance(1e-13);
    let started = Instant::now();
    match never_met.with_budget(10_000).run() {
        Err(GenerateError::Missed { boards, .. }) => {
            Ok(boards as f64 / started.elapsed().as_secs_f64())
        }
        _ => Err("the search did not spend its budget".into()),
    }
}

fn numpy(boards: &str) -> Result<Vec<f64>> {
    let mut python = Command::new("python3")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/dense_solve.py"))
        .env("OPENBLAS_NUM_THREADS", "1")
        // These would hold OpenBLAS to an older processor's code.
        .env_remove("OPENBLAS_CORETYPE")
        .env_remove("OPENBLAS_L2_SIZE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    python.stdin.take().ok_or("no pipe to Python")?.write_all(boards.as_bytes())?;
    let printed = String::from_utf8(python.wait_with_output()?.stdout)?;
    printed.split_whitespace().map(|number| Ok(number.parse()?)).collect()
}

/// IBM's Ponder This challenge of February 2020.
fn ibm(seeds: &[u64]) -> Result {
    for &seed in seeds {
        let started = Instant::now();
        let challenge = generator(7, 3, 66.978705).with_tolerance(5e-7).with_any_shape(true);
        let generated = challenge.with_seed(seed).run()?;
        let (figures, boards) = (generated.figures(), generated.boards_scored());
        println!("seed {seed}: {figures:.8} after {boards} boards, {:.1?}", started.elapsed());
    }
    Ok(())
}

fn main() -> Result {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let arguments: Vec<String> = std::env::args().skip(1).filter(|a| a != "--bench").collect();
    let wants = |part: &str| arguments.is_empty() || arguments.iter().any(|a| a == part);
    if wants("ordinary") {
        ordinary()?;
    }
    if wants("scoring") {
        scoring()?;
    }
    if wants("ibm") {
        let seeds: Vec<u64> = arguments.iter().filter_map(|a| a.parse().ok()).collect();
        ibm(&if seeds.is_empty() { (1..=12).collect() } else { seeds })?;
    }
    Ok(())
}
