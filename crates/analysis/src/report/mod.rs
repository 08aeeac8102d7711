//! The document that `ladders analyze --json` prints and the server sends.

mod choices;
mod solo;
mod table;

use std::collections::BTreeMap;

pub use choices::{AdviceReport, DecisionReport};
use ladders_rules::{Rules, State, Variant};
use serde::Serialize;
pub use solo::{CellReport, JumpReport, SoloReport};
use solo::{cells, jumps, solo_report};
pub use table::TableReport;
use table::table_report;

use crate::error::{AnalysisError, Result};
use crate::{Distribution, Limits, Solo, Strategy};

/// What to analyse. The default is two players on the start.
#[derive(Clone, Debug)]
pub struct Request {
    pub players: usize,
    /// A cell for each seat, in place of `players`. The lone pawn begins on the first.
    pub from: Option<Vec<u32>>,
    /// Only the lone pawn's finish chance, means, deviation and minima.
    pub brief: bool,
    pub fractions: bool,
    pub jumps: bool,
    pub cells: bool,
    /// The distribution of the table's turns and rounds.
    pub lengths: bool,
    /// Every choice with its best option.
    pub decisions: bool,
    pub strategy: Strategy,
    pub limits: Limits,
}

impl Default for Request {
    fn default() -> Self {
        let limits = Limits::default();
        Self {
            players: 2,
            from: None,
            brief: false,
            fractions: false,
            jumps: false,
            cells: false,
            lengths: false,
            decisions: false,
            strategy: Strategy::Best,
            limits,
        }
    }
}

impl Request {
    /// The state to analyse.
    ///
    /// # Errors
    ///
    /// If the pawns cannot be set out.
    pub fn state<R: Rules>(&self, variant: &Variant<R>) -> Result<State<R>> {
        Ok(match &self.from {
            Some(cells) => variant.start_from(cells)?,
            None => variant.start(self.players)?,
        })
    }
}

/// A figure that does not exist, or would pass the limits, is `None`, and a note says why.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub solo: SoloReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<TableReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jumps: Option<Vec<JumpReport>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<CellReport>>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Spread {
    pub mode: Option<usize>,
    pub median: Option<usize>,
    pub quantiles: BTreeMap<String, Option<usize>>,
    pub pmf: Option<Vec<f64>>,
    pub tail: Option<f64>,
}

impl Spread {
    fn of(distribution: Option<&Distribution>) -> Self {
        let quantile =
            |share: f64| (share.to_string(), distribution.and_then(|d| d.quantile(share)));
        Self {
            mode: distribution.and_then(Distribution::mode),
            median: distribution.and_then(Distribution::median),
            quantiles: [0.25, 0.75, 0.9, 0.99].map(quantile).into(),
            pmf: distribution.map(|distribution| distribution.pmf().to_vec()),
            tail: distribution.map(Distribution::tail),
        }
    }
}

#[derive(Default)]
struct Notes(Vec<String>);

impl Notes {
    /// A missing figure becomes a note. Faulty rules are an error.
    fn figure<T>(&mut self, name: &str, figure: Result<T>) -> Result<Option<T>> {
        match figure {
            Ok(figure) => return Ok(Some(figure)),
            // One note, made beforehand, speaks for all the means.
            Err(AnalysisError::MayNeverEnd) => {}
            Err(error) if error.is_limit() || error == AnalysisError::TooLong => {
                self.0.push(format!("No {name}: {error}."));
            }
            Err(error) => return Err(error),
        }
        Ok(None)
    }
}

impl Report {
    /// Works out what the `request` asks for.
    ///
    /// # Errors
    ///
    /// If the pawns cannot be set out, if a turn can be endless, or if even a lone pawn's states
    /// pass the limits.
    pub fn new<R: Rules>(variant: &Variant<R>, request: &Request) -> Result<Self> {
        let state = request.state(variant)?;
        let solo =
            Solo::following(variant, state.positions()[0], request.strategy, request.limits)?;
        let mut notes = Notes::default();
        let solo_report = solo_report(&solo, request, &mut notes)?;
        let jumps = request.jumps.then(|| jumps(&solo, &mut notes)).transpose()?;
        let cells = request.cells.then(|| cells(&solo, &mut notes)).transpose()?;
        drop(solo);
        let table = (!request.brief).then(|| table_report(variant, &state, request, &mut notes));
        Ok(Self { solo: solo_report, table: table.transpose()?, jumps, cells, notes: notes.0 })
    }
}
