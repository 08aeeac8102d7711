//! The table's part of a report.

use ladders_rules::{Rules, State, Variant};
use serde::Serialize;

use super::{AdviceReport, Notes, Request, Spread};
use crate::best::TIE;
use crate::error::Result;
use crate::{Distribution, LiveOdds, Odds, Strategy};

/// The work of listing a duel's decisions when only its sentences are wanted. Longer lists do not
/// come down to a few sentences.
const WORK_FOR_WORDS: u64 = 300_000_000;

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
    /// Only on request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<TableRounds>,
    /// Absent if the players have no choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Strategy>,
    /// This and the rest are only for the best play of two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against_random: Option<AgainstRandom>,
    #[serde(flatten)]
    pub advice: Option<AdviceReport>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TableTurns {
    pub mean: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<f64>,
    /// Only on request.
    #[serde(flatten)]
    pub spread: Option<Spread>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SampleReport {
    pub games: u64,
    pub win_standard_error: Vec<f64>,
    pub nobody_wins_standard_error: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct TableRounds {
    pub mean: Option<f64>,
    #[serde(flatten)]
    pub spread: Spread,
    /// The games behind the lengths in turns and rounds, if they were simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<u64>,
}

/// How the first seat does by best play against a rival who chooses at random.
#[derive(Clone, Debug, Serialize)]
pub struct AgainstRandom {
    pub win: Vec<f64>,
    pub nobody_wins: f64,
}

pub(super) fn table_report<R: Rules>(
    variant: &Variant<R>,
    state: &State<R>,
    request: &Request,
    notes: &mut Notes,
) -> Result<TableReport> {
    let mut live = LiveOdds::new(variant, request.limits).with_strategy(request.strategy);
    let odds = notes.figure("odds for the table", live.at(state))?;
    let mut table = of_odds(state.positions().len(), odds.as_ref(), notes);
    if odds.is_none() {
        return Ok(table);
    }
    match (request.strategy, table.strategy, table.players) {
        (Strategy::Best, Some(Strategy::Solo), 2) => notes.0.push(
            "Best play for two would pass the work limit, so each follows the lone pawn's."
                .to_owned(),
        ),
        (Strategy::Best | Strategy::Solo, Some(Strategy::First), _) => notes.0.push(
            "Best play from the start would pass the work limit, so each takes the first option."
                .to_owned(),
        ),
        (_, Some(Strategy::Best), 2) => {
            add_skill(&mut table, &mut live, variant, state, request, notes)?
        }
        _ => {}
    }
    if request.lengths {
        let turns = notes.figure("lengths for the table", live.distribution(state))?;
        let rounds = turns.as_ref().map(|turns| turns.in_rounds(table.players));
        let mean = rounds.as_ref().filter(|_| table.turns.mean.is_some()).map(mean_of);
        let games = turns.as_ref().and_then(Distribution::sampled_games);
        table.turns.spread = Some(Spread::of(turns.as_ref()));
        table.rounds = Some(TableRounds { mean, spread: Spread::of(rounds.as_ref()), games });
    }
    Ok(table)
}

fn mean_of(lengths: &Distribution) -> f64 {
    lengths.pmf().iter().enumerate().map(|(length, chance)| length as f64 * chance).sum()
}

fn add_skill<R: Rules>(
    table: &mut TableReport,
    live: &mut LiveOdds<R>,
    variant: &Variant<R>,
    state: &State<R>,
    request: &Request,
    notes: &mut Notes,
) -> Result<()> {
    let win = notes.figure("odds against random play", live.against_random(state))?.flatten();
    table.against_random = win.map(|win| {
        let rest = 1.0 - win.iter().sum::<f64>();
        AgainstRandom { win, nobody_wins: if rest > TIE { rest } else { 0.0 } }
    });
    let advice = match request.decisions {
        true => notes.figure("decisions for two players", live.advice(state))?.flatten(),
        false => match live.advice_within(state, request.limits.at_most(WORK_FOR_WORDS)) {
            Err(error) if error.is_limit() => None,
            advice => advice?,
        },
    };
    table.advice = advice.map(|advice| AdviceReport::new(variant, &advice, request.decisions));
    Ok(())
}

fn of_odds(players: usize, odds: Option<&Odds>, notes: &mut Notes) -> TableReport {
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
            spread: None,
        },
        rounds: None,
        strategy: odds.and_then(Odds::strategy),
        against_random: None,
        advice: None,
        sample: sampled.map(|(odds, sample)| SampleReport {
            games: sample.games(),
            win_standard_error: odds.win().iter().map(|&p| sample.standard_error_of(p)).collect(),
            nobody_wins_standard_error: sample.standard_error_of(odds.nobody_wins()),
        }),
    }
}
