//! The typefaces, and which of them draws a character.

use rustybuzz::Face;
use rustybuzz::ttf_parser::name_id;

use crate::error::{Error, Result};

/// Condensed serif for prose, and condensed sans for tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    Serif,
    SerifBold,
    SerifItalic,
    Sans,
    SansBold,
}

/// The files behind each [`Font`] in order, and then the one with the most characters.
const BUILT_IN: [fn() -> &'static [u8]; 6] = [
    dejavu::serif_condensed::regular,
    dejavu::serif_condensed::bold,
    dejavu::serif_condensed::italic,
    dejavu::sans_condensed::regular,
    dejavu::sans_condensed::bold,
    dejavu::sans::regular,
];
const LAST_RESORT: usize = BUILT_IN.len() - 1;
const USERS: usize = BUILT_IN.len();

pub struct Fonts<'a> {
    pub faces: Vec<Face<'a>>,
}

impl<'a> Fonts<'a> {
    pub fn new(users: Option<&'a [u8]>) -> Result<Self> {
        let files = BUILT_IN.iter().map(|file| file()).chain(users);
        let faces = files.map(|data| Face::from_slice(data, 0).filter(is_drawable));
        let faces = faces.collect::<Option<_>>().ok_or_else(unreadable)?;
        Ok(Self { faces })
    }

    /// The first face that has `c`, or else one that draws a box for it.
    pub fn face_for(&self, c: char, font: Font) -> usize {
        let sans = match font {
            Font::SerifBold => Font::SansBold,
            _ => Font::Sans,
        };
        let mut faces = [USERS, font as usize, sans as usize].into_iter();
        faces.find(|&face| self.has(face, c)).unwrap_or(LAST_RESORT)
    }

    pub fn has(&self, face: usize, c: char) -> bool {
        let glyph = self.faces.get(face).and_then(|face| face.glyph_index(c));
        glyph.is_some_and(|glyph| glyph.0 != 0)
    }

    /// The name of the user's font, if there is one.
    pub fn users_family(&self) -> Option<String> {
        let names = self.faces.get(USERS)?.names().into_iter();
        names
            .filter(|name| name.name_id == name_id::FAMILY)
            .find_map(|name| name.to_string())
    }
}

/// A file that is cut short, or holds only bitmaps, still parses, and would print blank pages.
fn is_drawable(face: &Face) -> bool {
    let tables = face.tables();
    tables.cmap.is_some()
        && tables.hmtx.is_some()
        && (tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some())
}

pub fn unreadable() -> Error {
    Error::new("cannot read the font")
        .help("give `--font` a TrueType or OpenType file (.ttf, .otf or .ttc)")
}
