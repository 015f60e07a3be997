//! Documents set in type: one layout, drawn as PDF, SVG or PNG. Lengths are in points.

#[cfg(feature = "pdf")]
mod breaks;
mod columns;
mod fonts;
mod layout;
mod look;
#[cfg(feature = "pdf")]
mod pdf;
mod prose;
mod raster;
mod shape;
mod sheet;
mod strip;
mod svg;
mod table;
#[cfg(test)]
mod tests;

use super::document::Document;
use crate::error::Result;
use layout::Section;
use shape::Shaper;
use strip::{Page, Strip};

#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub paper: Paper,
    /// `None` is portrait, except for a sheet that only landscape fits unsplit.
    pub landscape: Option<bool>,
    /// A font file to use first. DejaVu supplies the characters that it lacks.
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

#[derive(Debug)]
pub struct Printed {
    pub bytes: Vec<u8>,
    /// Characters that no font has, which are printed as boxes.
    pub missing: Vec<char>,
}

#[cfg(feature = "pdf")]
pub fn pdf(document: &Document, setup: &Setup) -> Result<Printed> {
    print(document, setup, |sections, shaper| {
        pdf::write(
            document.name(),
            breaks::pages(sections, shaper),
            &shaper.fonts,
        )
    })
}

/// One picture, cropped to its content. It names its fonts and does not hold them.
pub fn svg(document: &Document, setup: &Setup) -> Result<Printed> {
    print(document, setup, |sections, shaper| {
        Ok(svg::write(&picture(sections), &shaper.fonts).into_bytes())
    })
}

/// One picture, cropped to its content.
pub fn png(document: &Document, setup: &Setup) -> Result<Printed> {
    print(document, setup, |sections, shaper| {
        raster::write(&picture(sections), &shaper.fonts)
    })
}

/// The characters of a chart's text that neither DejaVu nor this font has.
pub fn missing(text: &str, font: Option<&[u8]>) -> Result<Vec<char>> {
    let fonts = fonts::Fonts::new(font)?;
    let lacking = text
        .chars()
        .filter(|&c| !c.is_ascii() && !fonts.has(fonts.face_for(c, fonts::Font::Sans), c));
    Ok(std::collections::BTreeSet::from_iter(lacking)
        .into_iter()
        .collect())
}

fn print(
    document: &Document,
    setup: &Setup,
    write: impl FnOnce(Vec<Section>, &Shaper) -> Result<Vec<u8>>,
) -> Result<Printed> {
    let shaper = Shaper::new(setup.font.as_deref())?;
    let bytes = write(layout::sections(document, setup, &shaper)?, &shaper)?;
    Ok(Printed {
        bytes,
        missing: shaper.missing(),
    })
}

/// Everything on one page that is just large enough.
fn picture(sections: Vec<Section>) -> Page {
    const MARGIN: f32 = 6.0;
    let content = Strip::stack(sections.into_iter().map(|section| Strip {
        gap: section.frame.margin,
        ..Strip::stack(section.strips)
    }));
    let width = content
        .marks
        .iter()
        .map(|mark| mark.x + mark.width)
        .fold(0.0, f32::max);
    let height = content.height;
    Page::around(content, width, height, MARGIN)
}
