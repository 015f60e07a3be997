//! Colours that stay distinct under colour blindness.

use plotters::style::{BLACK, RGBColor, WHITE};

use super::Scale;

pub const INK: RGBColor = rgb(0x1a1a1a);
pub const MUTED: RGBColor = rgb(0x505050);
pub const FAINT: RGBColor = rgb(0xe2e2e2);

/// The hues of viridis, from pale to dark, so that more ink means more in black and white too.
pub const RISING: [RGBColor; 7] = [
    rgb(0xfcfadc),
    rgb(0xcfe88f),
    rgb(0x82cf85),
    rgb(0x3bab8b),
    rgb(0x287c8e),
    rgb(0x3b4f8a),
    rgb(0x421a68),
];

/// Blue below zero, orange above.
pub const DIVERGING: [RGBColor; 7] = [
    rgb(0x17508f),
    rgb(0x5598cb),
    rgb(0xb0d2e8),
    rgb(0xf4f4f4),
    rgb(0xfdd09a),
    rgb(0xee9336),
    rgb(0xa84a05),
];

/// Okabe and Ito's palette, less the yellow that vanishes on white.
pub const CURVES: [RGBColor; 7] = [
    rgb(0x0072b2),
    rgb(0xd55e00),
    rgb(0x009e73),
    rgb(0x000000),
    rgb(0xcc79a7),
    rgb(0xe69f00),
    rgb(0x56b4e9),
];

const fn rgb(code: u32) -> RGBColor {
    let [_, red, green, blue] = code.to_be_bytes();
    RGBColor(red, green, blue)
}

impl Scale {
    /// The least and greatest values.
    pub(super) fn ends(self) -> (f64, f64) {
        match self {
            Self::Rising(most) => (0.0, most.abs()),
            Self::Diverging(most) => (-most.abs(), most.abs()),
        }
    }

    pub(super) fn colour(self, value: f64) -> RGBColor {
        let (_, most) = self.ends();
        let share = if value == 0.0 { 0.0 } else { value / most };
        match self {
            Self::Rising(_) => blend(&RISING, share),
            Self::Diverging(_) => blend(&DIVERGING, (share + 1.0) / 2.0),
        }
    }
}

fn blend(stops: &[RGBColor; 7], share: f64) -> RGBColor {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let index = (place as usize).min(stops.len() - 2);
    let (from, to, part) = (stops[index], stops[index + 1], place - index as f64);
    let mix = |a, b| (f64::from(a) * (1.0 - part) + f64::from(b) * part).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// Black or white, whichever has the more contrast. That is always at least 4.5 to 1.
pub fn ink_on(ground: RGBColor) -> RGBColor {
    if luminance(ground) > 0.179 {
        BLACK
    } else {
        WHITE
    }
}

/// As WCAG defines it.
fn luminance(RGBColor(red, green, blue): RGBColor) -> f64 {
    let linear = |channel| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_is_darker() {
        let grey = |value| luminance(Scale::Rising(20.0).colour(f64::from(value)));
        assert!((0..20).all(|value| grey(value) > grey(value + 1)));
    }

    #[test]
    fn zero_is_neutral_even_on_a_scale_of_zero() {
        assert_eq!(Scale::Diverging(5.0).colour(0.0), DIVERGING[3]);
        assert_eq!(Scale::Diverging(0.0).colour(0.0), DIVERGING[3]);
        assert_eq!(Scale::Rising(0.0).colour(0.0), RISING[0]);
    }
}
