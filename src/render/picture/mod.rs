//! What a page or a chart comes to: marks at their places, written as SVG, PNG or PDF.

mod mark;
mod outline;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod png;
mod svg;

use std::collections::BTreeSet;

use super::lettering::Fonts;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::text::listed;
#[cfg(test)]
pub(super) use mark::Ink;
pub(super) use mark::{Mark, Pen, Picture, Shape, Text};
pub(super) use outline::Outline;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Svg,
    Png,
    Pdf,
}

#[derive(Debug)]
pub struct Rendered {
    pub bytes: Vec<u8>,
    /// Characters that no font has, which an SVG leaves to its reader's fonts.
    pub missing: Vec<char>,
}

/// All that a writer needs.
pub(super) struct Proof<'a> {
    pub title: &'a str,
    pub fonts: &'a Fonts<'a>,
    /// A PDF has a page for each. Any other medium has them one under another.
    pub pictures: Vec<Picture>,
    /// A PNG's pixels to the inch.
    pub resolution: f32,
}

impl Proof<'_> {
    pub fn print(self, medium: Medium) -> Result<Rendered> {
        let texts = self.pictures.iter().flat_map(Picture::texts);
        let missing: BTreeSet<char> = texts.flat_map(|text| text.line.missing()).collect();
        let missing: Vec<char> = missing.into_iter().collect();
        if !missing.is_empty() && medium != Medium::Svg {
            return Err(no_font_has(&missing));
        }
        let bytes = match medium {
            Medium::Svg => self.svg().into_bytes(),
            Medium::Png => cfg_select! {
                feature = "png" => png::write(&Picture::stack(self.pictures), self.fonts, self.resolution)?,
                _ => return Err(left_out("png")),
            },
            Medium::Pdf => cfg_select! {
                feature = "pdf" => pdf::write(self.title, &self.pictures, self.fonts)?,
                _ => return Err(left_out("pdf")),
            },
        };
        Ok(Rendered { bytes, missing })
    }

    pub fn svg(self) -> String {
        svg::write(self.title, &Picture::stack(self.pictures), self.fonts)
    }
}

pub fn font_lacks(characters: &[char]) -> String {
    const SHOWN: usize = 10;
    let name = |&character: &char| format!("{character} (U+{:04X})", u32::from(character));
    let named = characters.iter().take(SHOWN).map(name);
    let more = (characters.len() > SHOWN).then(|| "more".into());
    format!("the font lacks {}", listed(named.chain(more)))
}

/// They would be printed as boxes.
pub fn no_font_has(characters: &[char]) -> Error {
    Error::new(font_lacks(characters)).help(phrase![
        "write it as SVG or DOCX, which use the reader's fonts, or choose a font that has them with ",
        control("font")
    ])
}

#[cfg(not(all(feature = "png", feature = "pdf")))]
fn left_out(feature: &str) -> Error {
    Error::new(format!(
        "this turnodds was built without its `{feature}` feature"
    ))
}
