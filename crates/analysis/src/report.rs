//! The document that `ladders analyze --json` prints and the server sends.

use std::collections::BTreeMap;

use ladders_dice::Roll;
use ladders_rules::{Rules, State, Variant};
use serde::Serialize;

use crate::check::listed;
use crate::error::{AnalysisError, Result};
use crate::{Distribution, Fraction, Limits, LiveOdds, Odds, Solo};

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
            limits,
        }
    }
}

impl Request {
    /// The state to analyse.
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
pub struct SoloReport {
    pub finish_chance: Option<f64>,
    pub turns: Turns,
    pub rolls: Rolls,
}

#[derive(Clone, Debug, Serialize)]
pub struct Turns {
    pub mean: Option<f64>,
    pub sd: Option<f64>,
    pub min: Option<usize>,
    /// Absent from a brief report.
    #[serde(flatten)]
    pub spread: Option<Spread>,
    /// Absent from a brief report that did not ask for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<Option<Fraction>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Spread {
    pub mode: Option<usize>,
    pub median: Option<usize>,
    pub quantiles: BTreeMap<String, Option<usize>>,
    pub pmf: Option<Vec<f64>>,
    pub tail: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rolls {
    pub mean: Option<f64>,
    pub min: Option<usize>,
    /// A game of the fewest rolls. Absent from a brief report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<Option<Vec<Roll>>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TableReport {
    pub players: usize,
    /// `exact` or `simulated`.
    pub method: &'static str,
    pub win: Option<Vec<f64>>,
    pub nobody_wins: Option<f64>,
    pub turns: TableTurns,
    #[serde(flatten)]
    pub sample: Option<SampleReport>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TableTurns {
    pub mean: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SampleReport {
    pub games: u64,
    pub win_standard_error: Vec<f64>,
    pub nobody_wins_standard_error: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct JumpReport {
    pub from: u32,
    pub to: u32,
    pub uses: Option<f64>,
    pub mean_without: Option<f64>,
    /// The turns that the jump adds to the mean; negative if it saves some.
    pub effect: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CellReport {
    pub cell: u32,
    pub visits: Option<f64>,
    pub mean_turns: Option<f64>,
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
    /// Fails if the pawns cannot be set out, if a turn can be endless, or if even a lone pawn's
    /// states pass the limits.
    pub fn new<R: Rules>(variant: &Variant<R>, request: &Request) -> Result<Self> {
        let state = request.state(variant)?;
        let solo = Solo::from_cell(variant, state.positions()[0], request.limits)?;
        let mut notes = Notes::default();
        let solo_report = solo_report(&solo, request, &mut notes)?;
        let jumps = request.jumps.then(|| jumps(&solo, &mut notes)).transpose()?;
        let cells = request.cells.then(|| cells(&solo, &mut notes)).transpose()?;
        drop(solo);
        let mut table = None;
        if !request.brief {
            let odds = LiveOdds::new(variant, request.limits).at(&state);
            let odds = notes.figure("odds for the table", odds)?;
            table = Some(table_report(state.positions().len(), odds, &mut notes));
        }
        Ok(Self { solo: solo_report, table, jumps, cells, notes: notes.0 })
    }
}

fn solo_report<R: Rules>(
    solo: &Solo<R>,
    request: &Request,
    notes: &mut Notes,
) -> Result<SoloReport> {
    let shortest = solo.shortest_game();
    let min_rolls = shortest.as_ref().map(Vec::len);
    if shortest.is_none() {
        notes.0.push("A lone pawn can never finish, so its game has no length.".to_owned());
    } else if !solo.is_certain_to_end() {
        let cells = listed(&solo.dead_ends());
        notes.0.push(format!(
            "A lone pawn cannot finish from {cells}, so its game has no mean, and no quantile above its chance of finishing."
        ));
    }
    let mean = notes.figure("mean", solo.mean_turns())?;
    let (sd, mean_rolls) = match mean {
        Some(_) => (
            notes.figure("standard deviation", solo.sd_turns())?,
            notes.figure("mean of rolls", solo.mean_rolls())?,
        ),
        None => (None, None),
    };
    let in_full = !request.brief;
    let distribution = in_full.then(|| notes.figure("distribution", solo.distribution()));
    let spread = distribution.transpose()?.map(|found| spread(found.as_ref()));
    let fraction = match request.fractions {
        true => Some(notes.figure("fraction", solo.mean_turns_fraction())?),
        false => in_full.then_some(None),
    };
    let min = if solo.solver.each_roll_is_a_turn() { min_rolls } else { solo.min_turns() };
    Ok(SoloReport {
        finish_chance: notes.figure("chance of finishing", solo.finish_chance())?,
        turns: Turns { mean, sd, min, spread, fraction },
        rolls: Rolls { mean: mean_rolls, min: min_rolls, shortest: in_full.then_some(shortest) },
    })
}

fn spread(distribution: Option<&Distribution>) -> Spread {
    let quantile = |share: f64| (share.to_string(), distribution.and_then(|d| d.quantile(share)));
    Spread {
        mode: distribution.and_then(Distribution::mode),
        median: distribution.and_then(Distribution::median),
        quantiles: [0.25, 0.75, 0.9, 0.99].map(quantile).into(),
        pmf: distribution.map(|distribution| distribution.pmf().to_vec()),
        tail: distribution.map(Distribution::tail),
    }
}

fn table_report(players: usize, odds: Option<Odds>, notes: &mut Notes) -> TableReport {
    let odds = odds.as_ref();
    let sampled = odds.and_then(|odds| Some((odds, odds.sample()?)));
    if let Some((_, sample)) = sampled {
        notes.0.push(format!(
            "Exact odds for {players} players would pass the work limit, so {} games were simulated.",
            sample.games()
        ));
    }
    if odds.is_some_and(|odds| odds.mean_turns().is_none()) {
        notes.0.push("The table's game may never end, so it has no mean.".to_owned());
    }
    TableReport {
        players,
        method: if sampled.is_some() { "simulated" } else { "exact" },
        win: odds.map(|odds| odds.win().to_vec()),
        nobody_wins: odds.map(Odds::nobody_wins),
        turns: TableTurns {
            mean: odds.and_then(Odds::mean_turns),
            standard_error: sampled.and_then(|(_, sample)| sample.turns_standard_error()),
        },
        sample: sampled.map(|(odds, sample)| SampleReport {
            games: sample.games(),
            win_standard_error: odds.win().iter().map(|&p| sample.standard_error_of(p)).collect(),
            nobody_wins_standard_error: sample.standard_error_of(odds.nobody_wins()),
        }),
    }
}

fn jumps<R: Rules>(solo: &Solo<R>, notes: &mut Notes) -> Result<Vec<JumpReport>> {
    let uses = notes.figure("uses of jumps", solo.jump_uses())?;
    let without = notes.figure("effects of jumps", solo.mean_turns_without_each_jump())?;
    let mean = solo.mean_turns().ok();
    let jumps = solo.variant.board().jumps().iter().enumerate();
    let reports = jumps.map(|(index, jump)| {
        let mean_without = without.as_ref().and_then(|means| means[index]);
        JumpReport {
            from: jump.from(),
            to: jump.to(),
            uses: uses.as_ref().map(|uses| uses[index]),
            mean_without,
            effect: mean.zip(mean_without).map(|(with, without)| with - without),
        }
    });
    Ok(reports.collect())
}

fn cells<R: Rules>(solo: &Solo<R>, notes: &mut Notes) -> Result<Vec<CellReport>> {
    let visits = notes.figure("visits to cells", solo.visits())?;
    let means = notes.figure("means from cells", solo.mean_turns_by_cell())?;
    let board = solo.variant.board();
    let reports = (board.start()..=board.size()).map(|cell| CellReport {
        cell,
        visits: visits.as_ref().map(|visits| visits[cell as usize]),
        mean_turns: means.as_ref().and_then(|means| means[cell as usize]),
    });
    Ok(reports.collect())
}
