//! Numbers and tables of them, for people.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::output::BOLD;

/// `value` to so many decimals, or in scientific notation where those would be noise.
pub fn rounded(value: f64, decimals: usize) -> String {
    if value.abs() < 1e9 { format!("{value:.decimals$}") } else { format!("{value:.5e}") }
}

/// A chance that is neither impossible nor certain is never rounded to look so.
pub fn percent(chance: f64, decimals: usize) -> String {
    let least = 0.1_f64.powi(decimals as i32);
    match chance * 100.0 {
        _ if chance == 0.0 || chance == 1.0 => format!("{}%", chance.abs() * 100.0),
        share if share < least / 2.0 => format!("<{least:.decimals$}%"),
        share if share >= 100.0 - least / 2.0 => format!(">{:.decimals$}%", 100.0 - least),
        share => format!("{share:.decimals$}%"),
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn or_dash<T>(figure: Option<T>, show: impl FnOnce(T) -> String) -> String {
    figure.map_or_else(|| "-".to_owned(), show)
}

/// An indented table with headings. Columns are aligned on the right unless they hold text.
pub struct Columns {
    lines: Vec<Vec<String>>,
    text_columns: Vec<usize>,
}

impl Columns {
    pub fn new<const N: usize>(
        headings: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        let lines = [headings.map(str::to_owned)].into_iter().chain(rows);
        Self { lines: lines.map(Vec::from).collect(), text_columns: Vec::new() }
    }

    pub fn with_text_column(mut self, column: usize) -> Self {
        self.text_columns.push(column);
        self
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column: usize| self.lines.iter().map(|line| line[column].width()).max();
        let widths: Vec<usize> = (0..self.lines[0].len()).filter_map(widest).collect();
        for (number, line) in self.lines.iter().enumerate() {
            let mut text = String::new();
            for (column, (entry, width)) in line.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - entry.width());
                let is_text = self.text_columns.contains(&column);
                text.extend(if is_text {
                    ["  ", entry, &padding]
                } else {
                    ["  ", &padding, entry]
                });
            }
            match number {
                0 => writeln!(f, "{BOLD}{}{BOLD:#}", text.trim_end()),
                _ => writeln!(f, "{}", text.trim_end()),
            }?;
        }
        Ok(())
    }
}
