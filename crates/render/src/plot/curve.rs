use ladders_analysis::{AnalysisError, Distribution, Solo};
use ladders_rules::{Rules, Variant};

/// The most points on a line. A longer game is drawn in steps of several turns.
const MOST_POINTS: usize = 600;

/// One variant's lengths.
#[derive(Clone, Debug)]
pub(super) struct Curve {
    pub(super) name: String,
    pub(super) summary: String,
    lengths: Distribution,
}

impl Curve {
    pub(super) fn solve<R: Rules>(name: &str, variant: &Variant<R>) -> Result<Self, AnalysisError> {
        let solo = Solo::new(variant)?;
        let lengths = solo.distribution()?;
        let mut summary = if solo.is_certain_to_end() {
            format!("mean {:.1} turns", solo.mean_turns()?)
        } else if lengths.mode().is_none() {
            "never finishes".to_owned()
        } else {
            match 100.0 * (1.0 - solo.finish_chance()?) {
                ..0.1 => "under 0.1% never finish".to_owned(),
                99.9.. => "over 99.9% never finish".to_owned(),
                stuck => format!("{stuck:.1}% never finish"),
            }
        };
        for (share, words) in [(0.5, "half"), (0.9, "9 in 10")] {
            summary
                .extend(lengths.quantile(share).map(|turns| format!(", {words} within {turns}")));
        }
        Ok(Self { name: name.to_owned(), summary, lengths })
    }

    /// The length of all but a hundredth of the games that end.
    pub(super) fn turns_worth_showing(&self) -> usize {
        self.lengths.quantile(0.99 * self.lengths.pmf().iter().sum::<f64>()).unwrap_or(0)
    }

    /// The chance of finishing on each turn up to `last`.
    pub(super) fn chances(&self, last: usize) -> Vec<(f64, f64)> {
        let stretches = self.stretches(last);
        let middles = stretches
            .map(|(first, end, chance)| ((first + end - 1.0) / 2.0, chance / (end - first)));
        [(0.0, 0.0)].into_iter().chain(middles).collect()
    }

    /// The same as the outline of bars, each centred on its turn.
    pub(super) fn bars(&self, last: usize) -> Vec<(f64, f64)> {
        let corners = self.stretches(last).flat_map(|(first, end, chance)| {
            [first, end].map(|turn| ((turn - 0.5).min(last as f64), chance / (end - first)))
        });
        [(0.0, 0.0), (0.5, 0.0)].into_iter().chain(corners).collect()
    }

    /// The chance of having finished by each turn up to `last`.
    pub(super) fn totals(&self, last: usize) -> Vec<(f64, f64)> {
        let totals = self.stretches(last).scan(0.0, |total, (_, end, chance)| {
            *total += chance;
            Some((end - 1.0, *total))
        });
        [(0.0, 0.0)].into_iter().chain(totals).collect()
    }

    /// Cuts the turns from 1 to `last` into stretches: the first turn of each, the first turn
    /// after it, and the chance of finishing within it.
    fn stretches(&self, last: usize) -> impl Iterator<Item = (f64, f64, f64)> {
        let (pmf, stride) = (self.lengths.pmf(), last.div_ceil(MOST_POINTS));
        (1..=last).step_by(stride).map(move |first| {
            let end = (first + stride).min(last + 1);
            (first as f64, end as f64, pmf.iter().take(end).skip(first).sum())
        })
    }
}
