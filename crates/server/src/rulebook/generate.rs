//! Searching for a board of a target length.

use ladders_analysis::{AnalysisError, Solo};
use ladders_board::Board;
use ladders_generate::Generator;
use ladders_rules::internal::Explore;
use ladders_rules::{Rules, Variant};

use crate::limits;
use crate::problem::Problem;
use crate::workers::on_one_core;

/// Close enough that the mean, to two decimals, reads as the one that was asked for.
const TOLERANCE: f64 = 0.004;

/// What a search is to find.
pub(crate) struct Target {
    pub(crate) snakes: u32,
    pub(crate) ladders: u32,
    pub(crate) turns: f64,
    pub(crate) columns: Option<u32>,
    pub(crate) seed: u64,
}

/// A board that meets the target, and its mean.
pub(super) fn search<R: Rules>(
    variant: &Variant<R>,
    target: &Target,
) -> Result<(Board, f64), Problem> {
    let &Target { snakes, ladders, turns, columns, seed } = target;
    within("cells", variant.board().size().into(), limits::GENERATED_CELLS)?;
    within("jumps", u64::from(snakes) + u64::from(ladders), limits::GENERATED_JUMPS)?;
    let generator = Generator::new(variant)
        .with_snakes(snakes)
        .with_ladders(ladders)
        .with_turns(turns)
        .with_tolerance(TOLERANCE)
        .with_seed(seed)
        .with_budget(budget(variant)?);
    let generator = generator.with_columns(columns);
    let found = on_one_core(|| generator.run())??;
    Ok((found.variant().board().clone(), found.figures().mean_turns()))
}

fn within(things: &str, count: u64, limit: u64) -> Result<(), Problem> {
    let detail = format!("cannot generate a board of {count} {things}: the limit here is {limit}");
    if count <= limit { Ok(()) } else { Err(Problem::invalid("too_much_work", detail)) }
}

/// How many boards may be scored. Each plays every roll from every state of a pawn.
fn budget<R: Rules>(variant: &Variant<R>) -> Result<u64, Problem> {
    let (size, start) = (variant.board().size(), variant.board().start());
    let bare = Board::builder(size).start(start).build().map_err(Problem::internal)?;
    let bare = variant.clone().with_board(bare).map_err(Problem::internal)?;
    let solo = Solo::from_cell(&bare, start, limits::stalemate())?;
    let states = ladders_analysis::internal::Matrix::size_of(&solo).max(size as usize);
    let rolls = bare.distinct_rolls().map_err(AnalysisError::from)?.len();
    Ok((limits::GENERATING_ROLLS / (states * rolls) as u64).clamp(1, limits::GENERATING_BOARDS))
}
