//! Figures as text of a fixed width, so that the page reads any one without unpacking the rest.
//!
//! A number is seven decimal digits, a sign and an exponent, written as one integer in base 36.
//! Decimal, unlike `f32`, keeps 0.045 exactly half way for rounding, and 1e-300 above 0.
//! `figures.js` reads it.

use super::Shown;

const MISSING: &str = "-------";
const DIGITS: u64 = 10_000_000;
const LEAST_EXPONENT: i64 = -324;
const NEARLY_ONE: f64 = 0.999_999_9;

/// The exact value, the estimate, and the ends of the interval.
pub fn figure(packed: &mut String, shown: &Shown, chance: bool) {
    let [estimate, low, high] = shown.simulated.map_or([None; 3], |all| all.map(Some));
    for value in [shown.exact, estimate, low, high] {
        // An uncertain chance must not round to a certain one.
        let value = value.map(|v| {
            if chance && v < 1.0 {
                v.min(NEARLY_ONE)
            } else {
                v
            }
        });
        match value.and_then(code) {
            Some(code) => packed.extend(base_36(code)),
            None => packed.push_str(MISSING),
        }
    }
}

fn code(value: f64) -> Option<u64> {
    let text = format!("{:.6e}", value.abs());
    let (digits, exponent) = text.split_once('e')?;
    let digits: u64 = digits.replace('.', "").parse().ok()?;
    let exponent = exponent.parse::<i64>().ok()?.abs_diff(LEAST_EXPONENT);
    Some((exponent * 2 + u64::from(value < 0.0)) * DIGITS + digits)
}

fn base_36(code: u64) -> impl Iterator<Item = char> {
    let places = (0..MISSING.len() as u32).rev();
    places.filter_map(move |place| char::from_digit((code / 36_u64.pow(place) % 36) as u32, 36))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round_trip(value: f64, chance: bool) -> Option<f64> {
        let mut packed = String::new();
        figure(
            &mut packed,
            &Shown {
                exact: Some(value),
                simulated: None,
            },
            chance,
        );
        assert_eq!(packed[7..], MISSING.repeat(3));
        let code = i64::from_str_radix(&packed[..7], 36).ok()?;
        let (digits, rest) = (code % 10_000_000, code / 10_000_000);
        let sign = if rest % 2 == 1 { "-" } else { "" };
        format!("{sign}{digits}e{}", rest / 2 - 330).parse().ok()
    }

    #[test]
    fn keeps_seven_digits_of_any_number() {
        for value in [0.0, 1.0, 0.045, -12.34567, 5e-324, 1e308] {
            assert_eq!(round_trip(value, false), Some(value));
        }
        assert_eq!(round_trip(2.0 / 3.0, true), Some(0.6666667));
        assert_eq!(round_trip(f64::NAN, true), None);
    }

    #[test]
    fn only_a_certain_chance_is_one() {
        assert_eq!(round_trip(1.0, true), Some(1.0));
        assert_eq!(round_trip(1.0 - 1e-15, true), Some(NEARLY_ONE));
    }
}
