//! Documents set in type: one layout, drawn as PDF, SVG or PNG. Lengths are in points.

mod breaks;
mod columns;
mod layout;
mod look;
mod prose;
mod sheet;
mod strip;
mod table;
#[cfg(test)]
mod tests;

use super::colour::Palette;
use super::document::Document;
use super::lettering::Shaper;
use super::picture::{Medium, Picture, Printed, Proof};
use crate::error::Result;
use layout::Section;
use strip::Strip;

#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub paper: Paper,
    /// `None` is portrait, except for a sheet that only landscape fits unsplit.
    pub landscape: Option<bool>,
    pub style: Palette,
    /// A font file to use first. Ours supply the characters that it lacks.
    pub font: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
    A5,
    HalfLetter,
}

/// Printers ask for this many pixels to the inch.
const RESOLUTION: f32 = 300.0;

/// A PDF has pages. An SVG or PNG is one picture, cropped to its content.
pub fn print(document: &Document, medium: Medium, setup: &Setup) -> Result<Printed> {
    let shaper = Shaper::new(setup.font.as_deref())?;
    let sections = layout::sections(document, setup, &shaper)?;
    let pictures = match medium {
        Medium::Pdf => breaks::pages(sections, &shaper),
        Medium::Svg | Medium::Png => vec![cropped(sections)],
    };
    let proof = Proof {
        title: document.name(),
        fonts: &shaper.fonts,
        pictures,
        resolution: RESOLUTION,
    };
    proof.print(medium)
}

/// Refuses a font file that cannot be used.
pub fn vet_font(file: &[u8]) -> Result<()> {
    Shaper::new(Some(file)).map(drop)
}

fn cropped(sections: Vec<Section>) -> Picture {
    const MARGIN: f32 = 6.0;
    let widths = sections.iter().map(|section| section.frame.width);
    let width = widths.fold(0.0, f32::max);
    let content = Strip::stack(sections.into_iter().map(|section| Strip {
        gap: section.frame.margin,
        ..Strip::stack(section.strips)
    }));
    let height = content.height;
    strip::page(content, width, height, MARGIN)
}
