//! Round numbers for an axis, and labels that keep out of each other's way.

use plotters::style::text_anchor::HPos;

use super::drawing::Drawing;
use super::font::Font;

pub const LABEL: Font = Font::new(13.0);
/// Between a label and what it names.
pub const GAP: f64 = 6.0;
const LONGEST_UPRIGHT: f64 = 220.0;

/// 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy)]
pub struct Step {
    digit: i64,
    power: i32,
}

impl Step {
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
        let label = |value: f64| match self.power {
            _ if value == 0.0 => "0".into(),
            -5..=6 => format!("{value:.*}", self.power.min(0).unsigned_abs() as usize),
            _ => format!("{value:e}"),
        };
        let counts = self.count(low).ceil() as i64..=self.count(high).floor() as i64;
        let values = counts.map(|count| self.times(count));
        values.map(|value| (value, label(value))).collect()
    }
}

/// Labels under places that run from left to right, none reaching more than `spill` past `width`
/// or before 0. Crowded labels stand upright, but numbers may `skip`, as a reader can fill them in.
pub fn labels(places: &[(f64, &str)], width: f64, spill: f64, font: Font, skip: bool) -> Drawing {
    let inside = |x: f64, text| font.width(text) / 2.0 <= x.min(width - x) + spill;
    let lying: Vec<_> = places
        .iter()
        .copied()
        .filter(|&(x, text)| inside(x, text))
        .collect();
    let mut flat = thin(&lying, |text| font.width(text) + 4.0);
    let crowded = flat.len() < places.len();
    let numbers = places.iter().all(|(_, text)| is_number(text));
    if !crowded || (skip && numbers && flat.len() > 2) {
        if crowded {
            flat = thin(&lying, |text| font.width(text) + 12.0);
        }
        let mut drawing = Drawing::new(width, font.leading());
        for (x, text) in flat {
            drawing.text((x, font.leading() / 2.0), text, font, HPos::Center);
        }
        return drawing;
    }
    let mut drawing = Drawing::new(width, 0.0);
    for (x, text) in thin(places, |_| font.size * 1.15) {
        let text = font.shorten(text, LONGEST_UPRIGHT);
        drawing.height = drawing.height.max(font.width(&text) + 2.0);
        drawing.text((x, 2.0), &text, font.upright(), HPos::Right);
    }
    drawing
}

/// Such as `-3` or `6 (16)`.
pub fn is_number(label: &str) -> bool {
    let first = label.split(" (").next().unwrap_or_default();
    first.replace('−', "-").parse::<f64>().is_ok()
}

/// Evenly spaced places keep an even stride; others keep each that clears the one before.
fn thin<'a>(places: &[(f64, &'a str)], room: impl Fn(&str) -> f64) -> Vec<(f64, &'a str)> {
    let clear = |a: &(f64, &str), b: &(f64, &str)| b.0 - a.0 >= (room(a.1) + room(b.1)) / 2.0;
    let even = places
        .array_windows()
        .all(|[a, b, c]| (a.0 + c.0 - 2.0 * b.0).abs() < 0.01);
    if !even {
        let mut kept = places.to_vec();
        kept.dedup_by(|next, last| !clear(last, next));
        return kept;
    }
    // Strides are easy to count in, and land on 0 if it is there.
    let zero = places
        .iter()
        .position(|(_, text)| *text == "0")
        .unwrap_or(0);
    let strides = (1..=places.len() + 5).filter(|stride| *stride < 5 || stride % 5 == 0);
    let every = |stride| places.iter().copied().skip(zero % stride).step_by(stride);
    let mut choices = strides.map(every).map(Vec::from_iter);
    let fit = choices.find(|kept| kept.array_windows().all(|[a, b]| clear(a, b)));
    fit.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(low: f64, high: f64) -> String {
        let ticks = Step::across(high - low).ticks(low, high);
        Vec::from_iter(ticks.into_iter().map(|(_, label)| label)).join(" ")
    }

    #[test]
    fn ticks_are_round_and_within_the_ends() {
        assert_eq!(ticks(0.0, 100.0), "0 20 40 60 80 100");
        assert_eq!(ticks(0.0, 0.6), "0 0.1 0.2 0.3 0.4 0.5 0.6");
        assert_eq!(ticks(-8.3, 8.3), "-5 0 5");
        assert_eq!(ticks(0.0, 2.5e-9), "0 5e-10 1e-9 1.5e-9 2e-9 2.5e-9");
        assert_eq!(ticks(0.0, 0.0), "0");
    }
}
