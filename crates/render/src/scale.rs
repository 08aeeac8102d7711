/// An axis from 0 to a round number, with ticks that are 1, 2 or 5 times a power of ten apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    step: f64,
    steps: u32,
}

impl Scale {
    /// The finest scale that reaches `most` in no more than `most_steps` steps.
    pub(crate) fn covering(most: f64, most_steps: u32) -> Self {
        // A sum of chances may pass 1 by a rounding error, which must not add a step.
        let most = if most > 1e-300 { most * (1.0 - 1e-9) } else { 1.0 };
        let least_step = most / f64::from(most_steps);
        let power = 10f64.powf(least_step.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
        let step = steps.into_iter().find(|&step| step >= least_step).unwrap_or(10.0 * power);
        Self { step, steps: (most / step).ceil() as u32 }
    }

    pub(crate) fn end(self) -> f64 {
        self.step * f64::from(self.steps)
    }

    /// How far along `value` lies, from 0 to 1.
    pub(crate) fn share(self, value: f64) -> f64 {
        value / self.end()
    }

    /// Each tick's share and value.
    pub(crate) fn ticks(self) -> impl Iterator<Item = (f64, f64)> {
        let values = (0..=self.steps).map(move |tick| f64::from(tick) * self.step);
        values.map(move |value| (self.share(value), value))
    }

    /// A tick's value, with as many decimals as the step has.
    pub(crate) fn label(self, value: f64) -> String {
        match self.step {
            _ if value == 0.0 => "0".to_owned(),
            1e-5..1e7 => {
                format!("{value:.*}", (-self.step.log10() - 1e-9).ceil().max(0.0) as usize)
            }
            _ => format!("{value:.1e}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(most: f64) -> String {
        let scale = Scale::covering(most, 5);
        scale.ticks().map(|(_, value)| scale.label(value)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_reach_the_largest_value() {
        assert_eq!(labels(128.0), "0 50 100 150");
        assert_eq!(labels(0.31), "0 0.1 0.2 0.3 0.4");
        assert_eq!(labels(100.000_000_000_1), "0 20 40 60 80 100");
        assert_eq!(labels(2.2e10), "0 5.0e9 1.0e10 1.5e10 2.0e10 2.5e10");
        assert_eq!(labels(5e-324), labels(0.0));
        assert_eq!(labels(0.0), "0 0.2 0.4 0.6 0.8 1.0");
    }
}
