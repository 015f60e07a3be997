//! Colours that stay distinct under colour blindness, and pale enough to bear black type.

pub use plotters::style::RGBColor as Colour;
use serde::Deserialize;

/// The inks that a page or a chart may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Palette {
    /// A deep red, and warm tints
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "color"))]
    Colour,
    /// Black and its tints
    #[cfg_attr(feature = "cli", value(alias = "gray"))]
    Grey,
    /// Solid black, which a photocopier keeps crisp; only a chart has tints
    #[cfg_attr(feature = "cli", value(aliases = ["one-color", "black", "mono"]))]
    OneColour,
}

pub const BLACK: Colour = rgb(0x000000);
pub const WHITE: Colour = rgb(0xffffff);
pub const MUTED: Colour = rgb(0x444444);
pub const FAINT: Colour = rgb(0xdedede);

/// From pale to dark, so that more ink means more in a photocopy too.
pub const RISING: [Colour; 7] = [
    rgb(0xfffde8),
    rgb(0xedf6bb),
    rgb(0xcbeba6),
    rgb(0x9fdcac),
    rgb(0x74cabc),
    rgb(0x5db3d0),
    rgb(0x6599de),
];

/// Blue below zero, orange above.
pub const DIVERGING: [Colour; 7] = [
    rgb(0x549cd8),
    rgb(0x8abde4),
    rgb(0xc2ddf0),
    rgb(0xf4f4f4),
    rgb(0xfddcae),
    rgb(0xf9b165),
    rgb(0xec7a28),
];

const GREYS: [Colour; 2] = [rgb(0xf7f7f7), rgb(0xa6a6a6)];

pub const fn rgb(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    Colour(red, green, blue)
}

/// As CSS and SVG spell it.
pub fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Palette {
    /// For a share from 0 to 1.
    pub fn rising(self, share: f64) -> Colour {
        match self {
            Self::Colour => blend(&RISING, share),
            Self::Grey | Self::OneColour => blend(&GREYS, share),
        }
    }

    /// For a share from -1 to 1. A grey shows only its size.
    pub fn diverging(self, share: f64) -> Colour {
        match self {
            Self::Colour => blend(&DIVERGING, (share + 1.0) / 2.0),
            Self::Grey | Self::OneColour => blend(&GREYS, share.abs()),
        }
    }

    /// A paler shade, for an entry in a table. Blue always means less than zero.
    pub fn wash(self, share: f64) -> Colour {
        blend(&[WHITE, self.diverging(share)], 0.6)
    }
}

/// The colour that lies `share` of the way along evenly spaced stops.
pub fn blend(stops: &[Colour], share: f64) -> Colour {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let index = (place as usize).min(stops.len() - 2);
    let from = stops[index];
    let to = stops[index + 1];
    let part = place - index as f64;
    let mix = |from, to| (f64::from(from) * (1.0 - part) + f64::from(to) * part).round() as u8;
    Colour(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG defines it.
    fn luminance(Colour(red, green, blue): Colour) -> f64 {
        let linear = |channel| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        };
        0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
    }

    #[test]
    fn more_is_darker() {
        for palette in [Palette::Colour, Palette::Grey] {
            let shade = |step| luminance(palette.rising(f64::from(step) / 20.0));
            assert!((0..20).all(|step| shade(step) > shade(step + 1)));
        }
    }

    #[test]
    fn black_has_a_contrast_of_seven_to_one_on_every_shade() {
        for palette in [Palette::Colour, Palette::Grey] {
            for share in (-100..=100).map(|step| f64::from(step) / 100.0) {
                for ground in [palette.rising(share), palette.diverging(share)] {
                    assert!((luminance(ground) + 0.05) / 0.05 >= 7.0, "{ground:?}");
                }
            }
        }
    }
}
