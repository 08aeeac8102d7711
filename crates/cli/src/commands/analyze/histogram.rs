//! The lengths of games, as a few bars.

use crate::figures::{Columns, percent};
use crate::terminal::Terminal;

const MOST_BARS: usize = 14;
const LONGEST_BAR: usize = 40;

/// The share of finished games at either end that need not have bars of their own.
const RARE: f64 = 0.01;

/// Bars of round widths for `pmf`, the chance of finishing on each turn or round, as the `heading`
/// says. `None` if it has none.
pub fn draw(pmf: &[f64], heading: &str, terminal: &Terminal) -> Option<Columns> {
    let total: f64 = pmf.iter().sum();
    let turn_reaching = |share: f64| {
        let mut by_then = 0.0;
        pmf.iter().position(|chance| {
            by_then += chance;
            by_then > share * total
        })
    };
    let (earliest, first, last) =
        (turn_reaching(0.0)?, turn_reaching(RARE / 10.0)?, turn_reaching(1.0 - RARE)?);
    let mut round_widths = (0..).flat_map(|power| [1, 2, 5].map(|lead| lead * 10usize.pow(power)));
    let width = round_widths.find(|width| (last - 1) / width - (first - 1) / width < MOST_BARS)?;
    let (low, high) = ((first - 1) / width * width, last.div_ceil(width) * width);

    let chance = |from: usize, to: usize| pmf.iter().take(to + 1).skip(from).sum::<f64>();
    let mut bars = Vec::new();
    if earliest <= low {
        bars.push((format!("up to {low}"), chance(0, low)));
    }
    bars.extend((low + 1..=high).step_by(width).map(|from| {
        let (from, to) = (from.max(earliest), from + width - 1);
        (if from == to { to.to_string() } else { format!("{from}-{to}") }, chance(from, to))
    }));
    if chance(high + 1, pmf.len()) > 0.0 {
        bars.push((format!("over {high}"), chance(high + 1, pmf.len())));
    }

    let peak = bars.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
    let room = LONGEST_BAR.min(terminal.width.saturating_sub(30)).max(5) as f64;
    let block = if terminal.ascii { "#" } else { "█" };
    let rows = bars.into_iter().map(|(turns, chance)| {
        [turns, percent(chance, 1), block.repeat((chance / peak * room).round() as usize)]
    });
    Some(Columns::new([heading, "Chance", ""], rows).with_text_column(2))
}
