//! Figures for people. None claims more than is known: a possible result is never 0, an uncertain
//! one is never 100, and an estimate shows only the digits that its trials support.

use std::cmp::Ordering;

use crate::metric::{Estimate, Figure, Metric, ROUNDING};
use crate::study::sweep::Sweep;
use crate::text::{only_if, thousands};

/// What turning tables print where no roll succeeds.
pub const DASH: &str = "–";
/// Stands where a figure was not computed.
pub const NONE: &str = "n/a";

/// How a metric's figures are shown.
impl Metric {
    /// Chances are in percent.
    pub fn scale(&self) -> f64 {
        if self.is_chance() { 100.0 } else { 1.0 }
    }

    pub fn unit(&self) -> &'static str {
        only_if(self.is_chance(), "%")
    }

    /// Whole points, or tenths of a creature.
    pub fn places(&self) -> i32 {
        i32::from(!self.is_chance())
    }

    /// One more, for an average or for a table that is read closely.
    pub fn fine_places(&self) -> i32 {
        self.places() + 1
    }

    /// The size of a gap, with its unit: `1 point` or `5 points` of a chance, and `4.5` of a mean.
    pub fn gap(&self, size: &str) -> String {
        match self.is_chance() {
            true => points(size),
            false => size.into(),
        }
    }
}

impl Sweep {
    /// One metric's figure in each cell that was run.
    pub fn figures(&self, metric: &Metric) -> impl Iterator<Item = &Figure> {
        self.range
            .clone()
            .map(move |cell| self.figure(cell, metric))
    }
}

pub fn points(size: &str) -> String {
    format!("{size} point{}", only_if(size != "1", "s"))
}

/// A number with commas between its thousands: `7,975.3`. Dice, such as `1000d6`, stay as they are.
pub fn grouped(number: &str) -> String {
    let (whole, decimals) = number.split_at(number.find('.').unwrap_or(number.len()));
    match whole.parse::<u64>() {
        Ok(whole) => thousands(whole) + decimals,
        Err(_) => number.into(),
    }
}

/// As it stands in a matrix, whose caption has the unit.
pub fn in_matrix(figure: &Figure, metric: &Metric) -> String {
    shown(figure, metric.is_chance(), metric.places())
}

/// With a `%` for a chance.
pub fn with_unit(figure: &Figure, metric: &Metric, places: i32) -> String {
    let unit = only_if(figure.value().is_some(), metric.unit());
    grouped(&shown(figure, metric.is_chance(), places)) + unit
}

pub fn percent(figure: &Figure, places: i32) -> String {
    with_unit(figure, &Metric::Success, places)
}

/// For a sentence, which has no use for zeros at the end, nor for signs such as `<`.
pub fn briefly(figure: &Figure, metric: &Metric, places: i32) -> String {
    briefly_below(None, figure, metric, places)
}

/// The same of a mean that falls short of a `total`, and so is never rounded up to it.
pub fn briefly_below(total: Option<f64>, figure: &Figure, metric: &Metric, places: i32) -> String {
    let Some(rounded) = Rounded::of(figure, metric.is_chance(), places, total) else {
        return NONE.into();
    };
    let hedge = match rounded.bound {
        Ordering::Less => "under ",
        Ordering::Greater => "over ",
        Ordering::Equal if figure.exact.is_none() => "about ",
        Ordering::Equal => "",
    };
    let number = grouped(&plain(rounded.value, rounded.places));
    format!("{hedge}{number}{}", metric.unit())
}

/// To at most this many decimal places.
pub fn shown(figure: &Figure, is_chance: bool, places: i32) -> String {
    shown_below(None, figure, is_chance, places)
}

/// The same of a mean that falls short of a `total`.
pub fn shown_below(total: Option<f64>, figure: &Figure, is_chance: bool, places: i32) -> String {
    let Some(rounded) = Rounded::of(figure, is_chance, places, total) else {
        return NONE.into();
    };
    let sign = match rounded.bound {
        Ordering::Less => "<",
        Ordering::Greater => ">",
        Ordering::Equal => "",
    };
    format!("{sign}{}", fixed(rounded.value, rounded.places))
}

struct Rounded {
    value: f64,
    places: i32,
    /// How the figure stands to `value`, where rounding would have made it none or all.
    bound: Ordering,
}

impl Rounded {
    fn of(figure: &Figure, is_chance: bool, places: i32, total: Option<f64>) -> Option<Self> {
        let scale = if is_chance { 100.0 } else { 1.0 };
        let value = figure.value()?;
        if figure.is_impossible() || figure.is_certain() {
            return Some(Self {
                value: if figure.is_certain() { scale } else { 0.0 },
                places: 0,
                bound: Ordering::Equal,
            });
        }
        let estimate = figure.only_estimate();
        let low = estimate.map_or(value, |estimate| estimate.low);
        let high = estimate.map_or(value, |estimate| estimate.high);
        let places = estimate.map_or(places, |_| places.min(supported((high - low) * scale)));
        let step = 10_f64.powi(-places);
        let steps_over = |size: f64| (size * scale / step).ceil().max(1.0) * step;
        let total = if is_chance { Some(1.0) } else { total };
        let (value, bound) = match (round(value * scale, places), total) {
            (0.0, _) => (steps_over(high), Ordering::Less),
            (rounded, Some(all)) if rounded >= all * scale => {
                let under = all * scale - steps_over(all - low);
                (under.max(0.0), Ordering::Greater)
            }
            (rounded, _) => (rounded, Ordering::Equal),
        };
        Some(Self {
            value,
            places,
            bound,
        })
    }
}

/// Two figures as `shown` gives them, to the usual places, or as many more as tell them apart.
pub fn told_apart(
    figures: [&Figure; 2],
    metric: &Metric,
    shown: impl Fn(&Figure, &Metric, i32) -> String,
) -> [String; 2] {
    const MOST_PLACES: i32 = 9;
    let both = |places| figures.map(|figure| shown(figure, metric, places));
    let mut tries = (metric.places()..=MOST_PLACES).map(both);
    let apart = tries.find(|[one, other]| one != other);
    apart.unwrap_or_else(|| both(metric.places()))
}

/// A margin, to one digit.
pub fn rounded_up(margin: f64) -> String {
    outward(0.0, margin, supported(margin).min(2)).1
}

/// Such as `66.5 to 67.1%`, rounded outward.
pub fn interval(estimate: &Estimate, is_chance: bool) -> String {
    let (scale, unit) = if is_chance { (100.0, "%") } else { (1.0, "") };
    let places = supported(estimate.half_width() * scale).clamp(0, 12);
    let (low, high) = outward(estimate.low * scale, estimate.high * scale, places);
    format!("{} to {}{unit}", grouped(&low), grouped(&high))
}

pub fn outward(low: f64, high: f64, places: i32) -> (String, String) {
    let steps = 10_f64.powi(places);
    (
        fixed((low * steps).floor() / steps, places),
        fixed((high * steps).ceil() / steps, places),
    )
}

/// The decimal place of a margin's first digit.
pub fn supported(margin: f64) -> i32 {
    -(margin.log10().floor().clamp(-15.0, 15.0) as i32)
}

/// Halves go away from zero, even where the arithmetic has left them a hair short.
pub fn round(value: f64, places: i32) -> f64 {
    let steps = 10_f64.powi(places);
    (value * (1.0 + ROUNDING / 10.0) * steps).round() / steps + 0.0
}

fn fixed(value: f64, places: i32) -> String {
    format!("{:.*}", places.max(0) as usize, value + 0.0)
}

/// Without the zeros at its end.
pub fn plain(value: f64, places: i32) -> String {
    round(value, places).to_string().replace('-', "−")
}

/// The size of a gap, which is 0 only if there is none.
pub fn size(gap: f64, places: i32) -> String {
    match round(gap.abs(), places) {
        0.0 if gap != 0.0 => format!("<{}", fixed(10_f64.powi(-places), places)),
        rounded => rounded.to_string(),
    }
}

pub fn signed(difference: f64, places: i32) -> String {
    let sign = match difference {
        0.0 => "",
        0.0.. => "+",
        _ => "−",
    };
    format!("{sign}{}", size(difference, places))
}

/// What the simulator says, whether or not there is an exact figure too.
pub fn trials_alone(figure: &Figure) -> Figure {
    Figure {
        exact: None,
        estimate: figure.estimate.clone(),
    }
}

/// The exact fraction, if it was asked for.
pub fn fraction(figure: &Figure) -> Option<String> {
    Some(figure.exact.as_ref()?.fraction.as_ref()?.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metric::Exact;
    use crate::simulate::chance;

    fn exact(digits: f64, exponent: i32, certain: bool) -> Figure {
        Figure {
            exact: Some(Exact {
                digits,
                exponent,
                certain,
                fraction: None,
            }),
            estimate: None,
        }
    }

    #[test]
    fn only_the_impossible_is_0_and_only_the_certain_100() {
        let figures = [
            (0.0, 0, false),
            (1.0, -400, false),
            (0.004, 0, false),
            (0.125, 0, false),
            (1.0, 0, false),
            (1.0, 0, true),
        ];
        let at = |places| {
            figures.map(|(digits, exponent, certain)| {
                shown(&exact(digits, exponent, certain), true, places)
            })
        };
        assert_eq!(at(0), ["0", "<1", "<1", "13", ">99", "100"]);
        assert_eq!(at(1), ["0", "<0.1", "0.4", "12.5", ">99.9", "100"]);
    }

    #[test]
    fn estimates_show_only_the_digits_that_their_trials_support() {
        let of = |hits, trials| {
            shown(
                &Figure {
                    exact: None,
                    estimate: Some(chance(hits, trials).into()),
                },
                true,
                3,
            )
        };
        assert_eq!(
            [of(13, 30), of(54, 100), of(434, 1000), of(43_421, 100_000)],
            ["40", "50", "43", "43.4"]
        );
        assert_eq!(
            [of(0, 100), of(100, 100), of(0, 100_000)],
            ["<4", ">96", "<0.004"]
        );
    }
}
