//! Round numbers for an axis.

/// 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy)]
pub struct RoundStep {
    digit: i64,
    power: i32,
}

impl RoundStep {
    /// The finest step that divides the span into at most six.
    pub fn across(span: f64) -> Self {
        let least = (span / 6.0).max(1e-300);
        let power = least.log10().floor() as i32;
        let steps = [1, 2, 5].map(|digit| Self { digit, power });
        let fits = steps.into_iter().find(|step| step.times(1) >= least);
        fits.unwrap_or(Self {
            digit: 1,
            power: power + 1,
        })
    }

    /// Through decimal text, so that three tenths is 0.3 and not 0.30000000000000004.
    fn times(self, count: i64) -> f64 {
        let text = format!("{}e{}", count.saturating_mul(self.digit), self.power);
        text.parse().unwrap_or_default()
    }

    /// How many steps make this value, forgiving rounding errors.
    fn count(self, value: f64) -> f64 {
        (value / self.times(1) * 1e6).round() / 1e6
    }

    pub fn below(self, value: f64) -> f64 {
        self.times(self.count(value).floor() as i64)
    }

    pub fn above(self, value: f64) -> f64 {
        self.times(self.count(value).ceil() as i64)
    }

    /// Each multiple from `low` to `high`, with its label.
    pub fn ticks(self, low: f64, high: f64) -> Vec<(f64, String)> {
        let counts = self.count(low).ceil() as i64..=self.count(high).floor() as i64;
        let values = counts.map(|count| self.times(count));
        values.map(|value| (value, self.label(value))).collect()
    }

    fn label(self, value: f64) -> String {
        let sign = if value < 0.0 { "−" } else { "" };
        let size = value.abs();
        let places = self.power.min(0).unsigned_abs() as usize;
        match self.power {
            _ if value == 0.0 => "0".into(),
            -5..=6 => format!("{sign}{size:.places$}"),
            _ => format!("{sign}{size:e}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(low: f64, high: f64) -> String {
        let ticks = RoundStep::across(high - low).ticks(low, high);
        Vec::from_iter(ticks.into_iter().map(|(_, label)| label)).join(" ")
    }

    #[test]
    fn ticks_are_round_and_within_the_ends() {
        assert_eq!(ticks(0.0, 100.0), "0 20 40 60 80 100");
        assert_eq!(ticks(0.0, 0.6), "0 0.1 0.2 0.3 0.4 0.5 0.6");
        assert_eq!(ticks(-8.3, 8.3), "−5 0 5");
        assert_eq!(ticks(0.0, 2.5e-9), "0 5e-10 1e-9 1.5e-9 2e-9 2.5e-9");
        assert_eq!(ticks(0.0, 0.0), "0");
    }
}
