//! A row that sums up the rows above it.

use super::split;
use crate::read::draft::Written;

const NAMES: [&str; 9] =
    ["total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "average", "mean"];

/// Whether `text` begins as such a row does.
pub(super) fn is_named(text: &str) -> bool {
    let first = split::filled(text).next().unwrap_or_default().split(':').next();
    first.is_some_and(|word| NAMES.iter().any(|name| word.eq_ignore_ascii_case(name)))
}

/// The jumps of a file, added up as far as has been needed.
#[derive(Default)]
pub(super) struct Totals {
    all: Total,
    above_header: Total,
}

#[derive(Clone, Copy, Default)]
struct Total {
    jumps: usize,
    sum_of_ends: f64,
}

impl Totals {
    /// A new table begins after `jumps`.
    pub fn begin_table(&mut self, jumps: &[Written]) {
        self.above_header = self.of(jumps);
    }

    /// Whether the `stated` sum of a row's ends is that of the sums, the means or the counts of
    /// the table's jumps, or of all `jumps`.
    pub fn agree_with(&mut self, stated: f64, jumps: &[Written]) -> bool {
        let all = self.of(jumps);
        [self.above_header, Total::default()].iter().any(|left_out| {
            let sum = all.sum_of_ends - left_out.sum_of_ends;
            let count = (all.jumps - left_out.jumps) as f64;
            stated == sum || stated == 2.0 * count || (stated - sum / count).abs() < 2.0
        })
    }

    fn of(&mut self, jumps: &[Written]) -> Total {
        for Written { jump, .. } in &jumps[self.all.jumps..] {
            self.all.sum_of_ends += f64::from(jump.from()) + f64::from(jump.to());
        }
        self.all.jumps = jumps.len();
        self.all
    }
}
