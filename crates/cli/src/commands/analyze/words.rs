//! The report for people.

use std::fmt::{self, Formatter};

use ladders_analysis::internal::{CellReport, JumpReport, Report, Request, Spread, TableReport};
use ladders_files::GameFile;

use super::{choices, histogram};
use crate::figures::{Columns, counted, or_dash, percent, rounded};
use crate::output::BOLD;
use crate::terminal::Terminal;

pub struct InWords<'a> {
    pub file: &'a GameFile,
    pub request: &'a Request,
    pub report: &'a Report,
    pub terminal: Terminal,
}

impl fmt::Display for InWords<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { file, report, .. } = self;
        writeln!(f, "{BOLD}{}{BOLD:#}: {}", file.name().unwrap_or("The game"), file.variant())?;
        self.solo(f)?;
        if let Some(table) = report.table.as_ref().filter(|table| table.players > 1) {
            self.table(f, table)?;
        }
        choices::advise(f, &report.solo, report.table.as_ref())?;
        report.jumps.iter().try_for_each(|reports| jumps(f, reports))?;
        report.cells.iter().try_for_each(|reports| self.cells(f, reports))?;
        if !report.notes.is_empty() {
            heading(f, "Notes")?;
        }
        report.notes.iter().try_for_each(|note| writeln!(f, "  {note}"))
    }
}

pub(super) fn heading(f: &mut Formatter<'_>, text: impl fmt::Display) -> fmt::Result {
    writeln!(f, "\n{BOLD}{text}{BOLD:#}")
}

impl InWords<'_> {
    fn cell_of(&self, seat: usize) -> Option<u32> {
        self.request.from.as_ref().map(|cells| cells[seat])
    }

    fn solo(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let solo = &self.report.solo;
        let place = self.cell_of(0).map(|cell| format!(", from cell {cell}"));
        heading(
            f,
            format_args!(
                "One pawn alone{}{}",
                place.unwrap_or_default(),
                choices::manner(solo.strategy)
            ),
        )?;
        let (Some(min_turns), Some(min_rolls)) = (solo.turns.min, solo.rolls.min) else {
            return writeln!(f, "  It can never finish.");
        };
        if let Some(chance) = solo.finish_chance.filter(|&chance| chance < 1.0) {
            let (finishes, never) = (percent(chance, 2), percent(1.0 - chance, 2));
            writeln!(
                f,
                "  It finishes {finishes} of its games, and is stuck for ever in {never}."
            )?;
        }
        if let Some(mean) = solo.turns.mean {
            let sd = solo.turns.sd.map(|sd| format!(" (standard deviation {})", rounded(sd, 2)));
            writeln!(
                f,
                "  It takes {} turns on average{}.",
                rounded(mean, 2),
                sd.unwrap_or_default()
            )?;
            if let Some(rolls) = solo.rolls.mean.filter(|&rolls| rolls != mean) {
                writeln!(f, "  In those turns it rolls {} times.", rounded(rolls, 2))?;
            }
        }
        if let Some(Some(fraction)) = &solo.turns.fraction {
            writeln!(f, "  The mean is exactly {fraction} turns.")?;
        }
        write!(f, "  The shortest game has {}", counted(min_turns, "turn"))?;
        if min_rolls != min_turns {
            write!(f, ", and the fewest rolls are {min_rolls}")?;
        }
        match solo.rolls.shortest.as_ref().and_then(Option::as_ref).filter(|all| all.len() <= 20) {
            Some(rolls) => {
                writeln!(f, ": {}.", Vec::from_iter(rolls.iter().map(|r| r.to_string())).join(", "))
            }
            None => writeln!(f, "."),
        }?;
        solo.turns.spread.iter().try_for_each(|spread| self.spread(f, spread))
    }

    fn spread(&self, f: &mut Formatter<'_>, spread: &Spread) -> fmt::Result {
        let Some(mode) = spread.mode else { return Ok(()) };
        writeln!(f, "  The likeliest length is {}.", counted(mode, "turn"))?;
        quantiles(f, spread, "its games", "turn")?;
        self.bars(f, spread, "Turns")
    }

    fn bars(&self, f: &mut Formatter<'_>, spread: &Spread, heading: &str) -> fmt::Result {
        let bars =
            spread.pmf.as_ref().and_then(|pmf| histogram::draw(pmf, heading, &self.terminal));
        bars.map_or(Ok(()), |bars| write!(f, "\n{bars}"))
    }

    fn table(&self, f: &mut Formatter<'_>, table: &TableReport) -> fmt::Result {
        const SEATS_SHOWN: usize = 10;
        let (Some(win), players) = (&table.win, table.players) else { return Ok(()) };
        let method = table.sample.as_ref().map(|_| ", simulated (± is one standard error)");
        let manner = choices::manner(table.strategy);
        heading(f, format_args!("{players} players{manner}{}", method.unwrap_or_default()))?;
        if let Some(mean) = table.turns.mean {
            let error = table.turns.standard_error.map(|error| format!(" ± {}", rounded(error, 2)));
            let (turns, rounds) = (rounded(mean, 2), rounded(mean / players as f64, 1));
            let error = error.unwrap_or_default();
            writeln!(
                f,
                "  Somebody wins after {turns}{error} turns on average, or {rounds} each."
            )?;
        }
        if let Some(chance) = table.nobody_wins.filter(|&chance| chance > 0.0) {
            writeln!(f, "  In {} of games, nobody ever wins.", percent(chance, 2))?;
        }
        for (seat, &chance) in win.iter().enumerate() {
            if players > SEATS_SHOWN && (SEATS_SHOWN - 2..players - 1).contains(&seat) {
                if seat == players - 2 {
                    writeln!(f, "  ...")?;
                }
                continue;
            }
            let digits = if players > 20 { 4 } else { 2 };
            let place = self.cell_of(seat).map(|cell| format!(", on cell {cell},"));
            write!(
                f,
                "  Seat {}{} wins {}",
                seat + 1,
                place.unwrap_or_default(),
                percent(chance, digits)
            )?;
            if let Some(sample) = &table.sample {
                write!(f, " ± {}", percent(sample.win_standard_error[seat], digits))?;
            }
            writeln!(f, ".")?;
        }
        let Some((turns, rounds)) = table.turns.spread.as_ref().zip(table.rounds.as_ref()) else {
            return Ok(());
        };
        if let Some(games) = rounds.games.filter(|_| table.sample.is_none()) {
            writeln!(f, "  The lengths are those of {games} simulated games.")?;
        }
        quantiles(f, turns, "the games", "turn")?;
        quantiles(f, &rounds.spread, "the games", "round")?;
        self.bars(f, &rounds.spread, "Rounds")
    }

    fn cells(&self, f: &mut Formatter<'_>, cells: &[CellReport]) -> fmt::Result {
        heading(f, "Each cell")?;
        let board = self.file.variant().board();
        let rows =
            cells.iter().filter(|report| board.jump_from(report.cell).is_none()).map(|report| {
                let visits = or_dash(report.visits, |visits| rounded(visits, 3));
                [
                    report.cell.to_string(),
                    visits,
                    or_dash(report.mean_turns, |mean| rounded(mean, 2)),
                ]
            });
        write!(f, "{}", Columns::new(["Cell", "Visits in a game", "Turns to go"], rows))
    }
}

fn quantiles(f: &mut Formatter<'_>, spread: &Spread, games: &str, unit: &str) -> fmt::Result {
    let Some(median) = spread.median else { return Ok(()) };
    write!(f, "  Half of {games} end within {}", counted(median, unit))?;
    for (key, share) in [("0.9", "9 in 10"), ("0.99", "99 in 100")] {
        if let Some(Some(length)) = spread.quantiles.get(key) {
            write!(f, ", {share} within {length}")?;
        }
    }
    writeln!(f, ".")
}

fn jumps(f: &mut Formatter<'_>, jumps: &[JumpReport]) -> fmt::Result {
    heading(f, "Each jump")?;
    if jumps.is_empty() {
        return writeln!(f, "  The board has none.");
    }
    let rows = jumps.iter().map(|jump| {
        let is_ladder = jump.to > jump.from;
        let effect = or_dash(jump.effect, |turns| {
            let surprise = if is_ladder == (turns > 0.0) { ", surprisingly" } else { "" };
            match turns {
                ..=-0.005 => format!("saves {} turns{surprise}", rounded(-turns, 2)),
                0.005.. => format!("adds {} turns{surprise}", rounded(turns, 2)),
                _ => "next to none".to_owned(),
            }
        });
        [
            format!("{} {} -> {}", if is_ladder { "ladder" } else { "snake" }, jump.from, jump.to),
            or_dash(jump.uses, |uses| rounded(uses, 3)),
            or_dash(jump.mean_without, |mean| rounded(mean, 2)),
            effect,
        ]
    });
    let headings = ["Jump", "Uses in a game", "Mean without it", "Effect"];
    write!(f, "{}", Columns::new(headings, rows).with_text_column(0).with_text_column(3))
}
