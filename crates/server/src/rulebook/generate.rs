//! Searching for a board of a target length.

use ladders_analysis::{AnalysisError, Solo};
use ladders_board::Board;
use ladders_generate::{GenerateError, Generator};
use ladders_rules::internal::Explore;
use ladders_rules::{Rules, Variant};

use crate::limits;
use crate::problem::Problem;
use crate::workers::on_one_core;

/// Close enough that the mean, to two decimals, reads as the one that was asked for.
const TOLERANCE: f64 = 0.004;

/// A small board has few means to choose from, and no player could tell this much.
const LOOSE_TOLERANCE: f64 = 0.05;

/// What a search is to find. The generator chooses what is left out.
pub(crate) struct Target {
    pub(crate) snakes: Option<u32>,
    pub(crate) ladders: Option<u32>,
    pub(crate) turns: Option<f64>,
    pub(crate) keep: Vec<u32>,
    pub(crate) columns: Option<u32>,
    pub(crate) seed: u64,
}

/// A board that meets the target, and its mean.
pub(super) fn search<R: Rules>(
    variant: &Variant<R>,
    target: &Target,
) -> Result<(Board, f64), Problem> {
    let &Target { snakes, ladders, turns, ref keep, columns, seed } = target;
    within("cells", variant.board().size().into(), limits::GENERATED_CELLS)?;
    let jumps = [snakes, ladders].into_iter().flatten().map(u64::from).sum();
    within("jumps", jumps, limits::GENERATED_JUMPS)?;
    let mut generator = Generator::new(variant).with_columns(columns).with_seed(seed);
    generator = generator.with_kept_cells(keep.iter().copied());
    generator = snakes.into_iter().fold(generator, Generator::with_snakes);
    generator = ladders.into_iter().fold(generator, Generator::with_ladders);
    generator = turns.into_iter().fold(generator, Generator::with_turns);
    let tolerance = if turns.is_some() { TOLERANCE } else { LOOSE_TOLERANCE };
    let generator = generator.with_tolerance(tolerance).with_budget(budget(variant)?);
    let is_near = |mean: f64| turns.is_some_and(|turns| (mean - turns).abs() <= LOOSE_TOLERANCE);
    let found = on_one_core(|| match generator.run() {
        Err(GenerateError::Missed { nearest, .. }) if is_near(nearest.mean_turns()) => {
            generator.with_tolerance(LOOSE_TOLERANCE).run()
        }
        outcome => outcome,
    })??;
    Ok((found.variant().board().clone(), found.figures().mean_turns()))
}

fn within(things: &str, count: u64, limit: u64) -> Result<(), Problem> {
    let detail = format!("cannot generate a board of {count} {things}: the limit here is {limit}");
    if count <= limit { Ok(()) } else { Err(Problem::invalid("too_much_work", detail)) }
}

/// How many boards may be scored. Each plays every roll from every state of a pawn.
fn budget<R: Rules>(variant: &Variant<R>) -> Result<u64, Problem> {
    let (size, start) = (variant.board().size(), variant.board().start());
    let bare = variant.board().with_jumps([]).map_err(Problem::internal)?;
    let bare = variant.clone().with_board(bare).map_err(Problem::internal)?;
    let solo = Solo::from_cell(&bare, start, limits::stalemate())?;
    let states = ladders_analysis::internal::Matrix::size_of(&solo).max(size as usize);
    let rolls = bare.distinct_rolls().map_err(AnalysisError::from)?.len();
    Ok((limits::GENERATING_ROLLS / (states * rolls) as u64).clamp(1, limits::GENERATING_BOARDS))
}
