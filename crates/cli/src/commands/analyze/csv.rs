//! The tables for spreadsheets. They hold only numbers and our own labels, so nothing is quoted.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use ladders_analysis::Solo;
use ladders_analysis::internal::{Matrix, Request};
use ladders_rules::Variant;

/// A square of this many is 8 MB of text.
const MAX_MATRIX_STATES: usize = 2000;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Sheet {
    /// The chance of going from each state (row) to each other (column) with one roll
    Matrix,
    /// The same as a list of from, to and chance, for large boards
    Transitions,
    /// The chance of finishing on each turn, and by then
    Distribution,
}

impl Sheet {
    pub fn of(self, variant: &Variant, request: &Request) -> Result<String> {
        let solo =
            Solo::from_cell(variant, request.state(variant)?.positions()[0], request.limits)?;
        match self {
            Self::Matrix => matrix(&solo),
            Self::Transitions => transitions(&solo),
            Self::Distribution => distribution(&solo),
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

fn distribution(solo: &Solo) -> Result<String> {
    let distribution = solo.distribution().context("cannot work out the distribution")?;
    let mut text = "turn,chance,cumulative\n".to_owned();
    let mut by_then = 0.0;
    for (turn, &chance) in distribution.pmf().iter().enumerate() {
        by_then += chance;
        writeln!(text, "{turn},{},{}", number(chance), number(by_then.min(1.0)))?;
    }
    Ok(text)
}

/// All of a chance's digits, without a long run of zeros.
fn number(chance: f64) -> String {
    if chance > 0.0 && chance < 1e-5 { format!("{chance:e}") } else { chance.to_string() }
}
