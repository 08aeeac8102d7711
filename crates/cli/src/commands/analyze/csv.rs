//! The tables for spreadsheets. Those that hold only numbers and our own labels need no quotes.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use ladders_analysis::internal::{DecisionReport, Matrix, Request};
use ladders_analysis::{Advice, Distribution, LiveOdds, Solo, Strategy};
use ladders_rules::Variant;

use super::decisions;

/// A square of this many is 8 MB of text.
const MAX_MATRIX_STATES: usize = 2000;

const NO_LENGTHS: &str = "cannot work out the distribution";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Sheet {
    /// The chance of going from each state (row) to each other (column) with one roll
    Matrix,
    /// The same as a list of from, to and chance, for large boards
    Transitions,
    /// The chance of finishing on each turn, and by then
    Distribution,
    /// The same for the first of a table's players to finish, with the round of each turn
    Lengths,
    /// Each choice of a lone pawn, with what each option leads to
    Decisions,
    /// The same for two players, who see both pawns
    Duel,
}

impl Sheet {
    pub fn of(self, variant: &Variant, request: &Request) -> Result<String> {
        let (state, Request { strategy, limits, .. }) = (request.state(variant)?, request);
        let solo = || Solo::following(variant, state.positions()[0], *strategy, *limits);
        let mut table = LiveOdds::new(variant, *limits).with_strategy(*strategy);
        let sheet = |advice: Option<Advice>, lacking: &'static str| {
            ensure!(*strategy == Strategy::Best, "only --strategy best has a table of decisions");
            decisions::sheet(&DecisionReport::of_each(variant, &advice.context(lacking)?))
        };
        match self {
            Self::Matrix => matrix(&solo()?),
            Self::Transitions => transitions(&solo()?),
            Self::Distribution => lengths(&solo()?.distribution().context(NO_LENGTHS)?, None),
            Self::Lengths => lengths(
                &table.distribution(&state).context(NO_LENGTHS)?,
                Some(state.positions().len()),
            ),
            Self::Decisions => sheet(solo()?.advice()?, "a lone pawn has no choice in this game"),
            Self::Duel => sheet(
                table.advice(&state)?,
                "best play for two needs two players with a choice, and must fit --max-work",
            ),
        }
    }
}

fn matrix(solo: &Solo) -> Result<String> {
    let states = Matrix::size_of(solo);
    ensure!(
        states <= MAX_MATRIX_STATES,
        "a matrix of {states} states is over the limit of {MAX_MATRIX_STATES}; use --csv transitions"
    );
    let matrix = Matrix::of(solo);
    let mut text = format!("from,{}\n", matrix.labels.join(","));
    for (label, entries) in matrix.labels.iter().zip(&matrix.rows) {
        let mut row = vec![0.0; states];
        entries.iter().for_each(|&(column, chance)| row[column] = chance);
        text.push_str(label);
        row.into_iter().try_for_each(|chance| write!(text, ",{}", number(chance)))?;
        text.push('\n');
    }
    Ok(text)
}

fn transitions(solo: &Solo) -> Result<String> {
    let matrix = Matrix::of(solo);
    let mut text = "from,to,chance\n".to_owned();
    for (from, entries) in matrix.labels.iter().zip(&matrix.rows) {
        for &(to, chance) in entries {
            writeln!(text, "{from},{},{}", matrix.labels[to], number(chance))?;
        }
    }
    Ok(text)
}

/// With a column of rounds if there is a number of `players`.
fn lengths(distribution: &Distribution, players: Option<usize>) -> Result<String> {
    let mut text = format!("turn,{}chance,cumulative\n", players.map_or("", |_| "round,"));
    let mut by_then = 0.0;
    for (turn, &chance) in distribution.pmf().iter().enumerate() {
        by_then += chance;
        let round =
            players.map(|players| format!("{},", turn.div_ceil(players))).unwrap_or_default();
        writeln!(text, "{turn},{round}{},{}", number(chance), number(by_then.min(1.0)))?;
    }
    Ok(text)
}

/// All of a chance's digits, without a long run of zeros.
fn number(chance: f64) -> String {
    if chance > 0.0 && chance < 1e-5 { format!("{chance:e}") } else { chance.to_string() }
}
