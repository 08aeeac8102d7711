//! Best play as CSV: a row for each option of each choice.

use anyhow::Result;
use ladders_analysis::Prospect;
use ladders_analysis::internal::{DecisionReport, SeatFacts};
use ladders_rules::internal::Printable;

/// The headings of a row, with its entries.
type Row = Vec<(String, String)>;

pub fn sheet(decisions: &[DecisionReport]) -> Result<String> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for (number, row) in decisions.iter().flat_map(rows).enumerate() {
        if number == 0 {
            sheet.write_record(row.iter().map(|(heading, _)| heading))?;
        }
        sheet.write_record(row.iter().map(|(_, entry)| entry))?;
    }
    Ok(String::from_utf8(sheet.into_inner()?)?)
}

fn rows(decision: &DecisionReport) -> impl Iterator<Item = Row> {
    let mut choice = seat("", &decision.own);
    choice.push(entry("streak", decision.streak));
    if let Some(rival) = &decision.rival {
        choice.push(entry("seat", decision.seat));
        choice.extend(seat("rival_", rival));
        choice.push(entry("rival_owed_turns", rival.owed_turns));
    }
    let answers = Vec::from_iter(decision.answers.iter().map(usize::to_string));
    choice.extend([
        entry("faces", decision.faces.map(|roll| roll.to_string()).unwrap_or_default()),
        entry("answers", answers.join(" ")),
        entry("cell", decision.cell),
        entry("rule", text(&decision.rule)),
        entry("question", text(&decision.question)),
    ]);
    decision.options.iter().zip(1..).map(move |(option, number)| {
        let mut row = choice.clone();
        row.extend([entry("option", number), entry("label", text(&option.label))]);
        row.push(entry("best", number == decision.best));
        match option.prospect {
            Prospect::Alone { finish_chance, mean_turns, .. } => row.extend([
                entry("finish_chance", finish_chance),
                entry("mean_turns", mean_turns.map(|mean| mean.to_string()).unwrap_or_default()),
            ]),
            Prospect::Duel { lead, .. } => row.push(entry("lead", lead)),
            _ => {}
        }
        row
    })
}

fn seat(prefix: &str, facts: &SeatFacts) -> Row {
    let mut row = vec![entry(format!("{prefix}from"), facts.from)];
    let counter =
        |(name, value): (&String, _)| entry(format!("{prefix}counter {}", Printable(name)), value);
    row.extend(facts.counters.iter().map(counter));
    row.push(entry(format!("{prefix}memory"), facts.memory));
    row
}

fn entry(heading: impl Into<String>, value: impl ToString) -> (String, String) {
    (heading.into(), value.to_string())
}

/// An author's text, which a spreadsheet must not take for a formula.
fn text(text: &str) -> String {
    let text = Printable(text).to_string();
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
