//! Documents set in type: one layout, drawn as PDF, SVG or PNG. Lengths are in points.

mod blocks;
mod breaks;
mod columns;
mod flow;
mod look;
mod paper;
mod prose;
mod sections;
mod sheet;
mod strip;
mod table;
#[cfg(test)]
mod tests;
mod theme;
mod typesetter;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer};

use super::colour::Palette;
use super::document::Document;
use super::lettering::Shaper;
use super::picture::{Medium, Picture, Proof, Rendered};
use crate::error::Result;
pub(super) use paper::Frame;
pub use paper::Paper;
pub(super) use theme::Theme;

/// Printers ask for this many pixels to the inch.
const RESOLUTION: f32 = 300.0;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    #[cfg_attr(test, ts(type = "string"))]
    pub paper: Paper,
    /// `None` leaves the page as it is, but may turn a named paper to keep a table whole.
    pub landscape: Option<bool>,
    pub style: Palette,
    /// Whether an SVG or PNG shows the PDF's pages, rather than being cropped to its content.
    pub whole_page: bool,
    /// A font file to use first. Ours supply the characters that it lacks.
    #[serde(deserialize_with = "from_base64")]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub font: Option<Vec<u8>>,
}

/// A font is too large to send as a list of numbers.
fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<u8>>, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?;
    let bytes = text.map(|text| BASE64_STANDARD.decode(text));
    bytes.transpose().map_err(serde::de::Error::custom)
}

pub fn print(document: &Document, medium: Medium, setup: &Setup) -> Result<Rendered> {
    let shaper = Shaper::new(setup.font.as_deref())?;
    let proof = Proof {
        title: document.name(),
        fonts: &shaper.fonts,
        pictures: pictures(document, medium, setup, &shaper)?,
        resolution: RESOLUTION,
    };
    proof.print(medium)
}

/// Refuses a font file that cannot be used.
pub fn vet_font(file: &[u8]) -> Result<()> {
    Shaper::new(Some(file)).map(drop)
}

fn pictures(
    document: &Document,
    medium: Medium,
    setup: &Setup,
    shaper: &Shaper,
) -> Result<Vec<Picture>> {
    let sections = sections::sections(document, setup, shaper)?;
    Ok(match medium {
        Medium::Pdf => breaks::pages(sections),
        Medium::Svg | Medium::Png if setup.whole_page => breaks::parted(breaks::pages(sections)),
        Medium::Svg | Medium::Png => vec![breaks::cropped(sections)],
    })
}
