//! What to do, and what skill is worth, in words.

use std::fmt::{self, Formatter};

use ladders_analysis::Strategy;
use ladders_analysis::internal::{SoloReport, TableReport};

use super::words::heading;
use crate::figures::{percent, rounded};

/// The end of a heading, for figures that follow this strategy.
pub fn manner(strategy: Option<Strategy>) -> String {
    match strategy {
        None => String::new(),
        Some(Strategy::Best) => ", playing best".to_owned(),
        Some(Strategy::Solo) => ", playing as is best alone".to_owned(),
        Some(Strategy::First) => ", taking the first option".to_owned(),
        Some(Strategy::Random) => ", choosing at random".to_owned(),
        Some(other) => format!(", by the strategy {other}"),
    }
}

pub fn advise(
    f: &mut Formatter<'_>,
    solo: &SoloReport,
    table: Option<&TableReport>,
) -> fmt::Result {
    let in_duel = table.and_then(|table| table.advice.as_ref());
    for (title, sheet, advice) in [
        ("What to do alone", "decisions", solo.advice.as_ref()),
        ("What to do against one rival", "duel", in_duel),
    ] {
        if let Some(advice) = advice.filter(|advice| !advice.advice.is_empty()) {
            heading(f, title)?;
            advice.advice.iter().try_for_each(|sentence| writeln!(f, "  {sentence}"))?;
            writeln!(f, "  (--csv {sheet} has the table of decisions.)")?;
        }
    }
    let duel = table.and_then(|table| table.win.as_ref().zip(table.against_random.as_ref()));
    if solo.at_random.is_some() || duel.is_some() {
        heading(f, "What skill is worth")?;
    }
    if let Some(random) = &solo.at_random {
        if let Some((best, random)) = solo.turns.mean.zip(random.mean_turns) {
            let (best, random) = (rounded(best, 2), rounded(random, 2));
            writeln!(
                f,
                "  Alone, best play takes {best} turns on average, and random play {random}."
            )?;
        } else if let Some((best, random)) = solo.finish_chance.zip(random.finish_chance) {
            let (best, random) = (percent(best, 2), percent(random, 2));
            writeln!(
                f,
                "  Alone, best play finishes {best} of its games, and random play {random}."
            )?;
        }
    }
    if let Some((best, random)) = duel {
        let (best, random) = (percent(best[0], 2), percent(random.win[0], 2));
        writeln!(
            f,
            "  Playing best, seat 1 wins {best} against best play, and {random} against random play."
        )?;
    }
    Ok(())
}
