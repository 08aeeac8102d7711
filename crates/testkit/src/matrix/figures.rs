//! A variant's length and fairness, rounded so that a snapshot is the same on every machine.

use ladders_analysis::{AnalysisError, Odds, Solo};
use ladders_rules::{Rules, Variant};

use crate::table::names;

pub(super) fn figures<R: Rules>(
    variant: &Variant<R>,
    players: usize,
) -> Result<String, AnalysisError> {
    let solo = Solo::new(variant)?;
    let alone = if solo.is_certain_to_end() {
        format!("{:.2} turns, sd {:.2}", solo.mean_turns()?, solo.sd_turns()?)
    } else {
        format!("finishes {} of games", percent(solo.finish_chance()?))
    };

    let odds = Odds::new(variant, players)?;
    let length = match odds.mean_turns() {
        Some(turns) => format!("{turns:.2} turns"),
        None => format!("nobody wins {}", percent(odds.nobody_wins())),
    };
    let seats =
        names(players).zip(odds.win()).map(|(name, &win)| format!("{name} {}", percent(win)));
    let seats = seats.collect::<Vec<_>>().join(", ");
    let method = if odds.sample().is_some() { " (simulated)" } else { "" };
    Ok(format!("\nalone: {alone}\ntable: {length}; {seats}{method}\n"))
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance)
}
