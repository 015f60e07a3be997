//! The typefaces, and which of them draws a character.

use harfrust::{Feature, Tag};

use super::face::FontFace;
use crate::error::{Error, Result};

/// A book serif for prose, and its sans for tables and charts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    Serif,
    SerifBold,
    SerifItalic,
    SerifBoldItalic,
    SmallCapitals,
    Sans,
    SansBold,
}

const BUILT_IN: [&[u8]; 7] = [
    include_bytes!("../../../fonts/Alegreya-Regular.ttf"),
    include_bytes!("../../../fonts/Alegreya-Bold.ttf"),
    include_bytes!("../../../fonts/Alegreya-Italic.ttf"),
    include_bytes!("../../../fonts/Alegreya-BoldItalic.ttf"),
    include_bytes!("../../../fonts/AlegreyaSans-Regular.ttf"),
    include_bytes!("../../../fonts/AlegreyaSans-Bold.ttf"),
    include_bytes!("../../../fonts/DejaVuSans.ttf"),
];
const FALLBACK: usize = BUILT_IN.len() - 1;
const USERS: usize = BUILT_IN.len();

impl Font {
    /// Its place in [`BUILT_IN`].
    fn face(self) -> usize {
        match self {
            Self::Serif => 0,
            Self::SerifBold | Self::SmallCapitals => 1,
            Self::SerifItalic => 2,
            Self::SerifBoldItalic => 3,
            Self::Sans => 4,
            Self::SansBold => 5,
        }
    }

    /// Figures stand as tall as capitals, as `1d10` needs, and in a table they line up.
    pub(super) fn features(self) -> Vec<Feature> {
        let tags: &[&[u8; 4]] = match self {
            Self::Sans | Self::SansBold => &[b"lnum", b"tnum"],
            Self::SmallCapitals => &[b"lnum", b"smcp"],
            _ => &[b"lnum"],
        };
        let feature = |tag: &&[u8; 4]| Feature::new(Tag::new(tag), 1, ..);
        tags.iter().map(feature).collect()
    }
}

pub struct Fonts<'a> {
    pub faces: Vec<FontFace<'a>>,
}

impl<'a> Fonts<'a> {
    pub fn new(users: Option<&'a [u8]>) -> Result<Self> {
        let files = BUILT_IN.into_iter().chain(users);
        let faces: Option<_> = files.map(FontFace::open).collect();
        let faces = faces.ok_or_else(Self::unreadable)?;
        Ok(Self { faces })
    }

    /// The first face that has the character, or else one that draws a box for it.
    pub(super) fn face_for(&self, character: char, font: Font) -> usize {
        [USERS, font.face()]
            .into_iter()
            .find(|&face| self.has(face, character))
            .unwrap_or(FALLBACK)
    }

    pub(super) fn has(&self, face: usize, character: char) -> bool {
        self.faces.get(face).is_some_and(|face| face.has(character))
    }

    /// The name of the user's font, if there is one.
    pub fn users_family(&self) -> Option<String> {
        self.faces.get(USERS)?.family()
    }

    pub fn unreadable() -> Error {
        Error::new("cannot read the font")
            .help("give a TrueType or OpenType file (.ttf, .otf or .ttc)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_font_that_is_cut_short_is_refused() {
        let whole = BUILT_IN[0];
        assert!(Fonts::new(Some(whole)).is_ok());
        for length in [0, 11, 400, whole.len() / 2] {
            assert!(Fonts::new(Some(&whole[..length])).is_err(), "{length}");
        }
    }
}
