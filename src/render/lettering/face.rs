//! One font file, opened.

use std::cell::OnceCell;

use harfrust::ShaperData;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, OutlineGlyphCollection};

pub struct FontFace<'a> {
    pub file: &'a [u8],
    pub units_per_em: f32,
    font: FontRef<'a>,
    charmap: Charmap<'a>,
    outlines: OutlineGlyphCollection<'a>,
    /// Most pictures use only a few of the faces.
    shaper_data: OnceCell<ShaperData>,
}

impl<'a> FontFace<'a> {
    /// The first of a collection. `None` if it cannot be drawn.
    pub(super) fn open(file: &'a [u8]) -> Option<Self> {
        let font = FontRef::from_index(file, 0).ok()?;
        let face = Self {
            file,
            units_per_em: font.head().ok()?.units_per_em().into(),
            charmap: font.charmap(),
            outlines: font.outline_glyphs(),
            shaper_data: OnceCell::new(),
            font,
        };
        // A file that is cut short, or holds only bitmaps, still parses, and would print blank pages.
        let is_drawable = face.units_per_em > 0.0
            && face.charmap.has_map()
            && face.font.hmtx().is_ok()
            && face.outlines.get(0_u16.into()).is_some();
        is_drawable.then_some(face)
    }

    /// What a word processor's menu of fonts calls it.
    pub(super) fn family(&self) -> Option<String> {
        let names = self.font.localized_strings(StringId::FAMILY_NAME);
        Some(names.english_or_first()?.to_string())
    }

    pub(super) fn has(&self, character: char) -> bool {
        let glyph = self.charmap.map(character);
        glyph.is_some_and(|glyph| glyph.to_u32() != 0)
    }

    pub(super) fn shaper(&self) -> harfrust::Shaper<'_> {
        let data = self.shaper_data.get_or_init(|| ShaperData::new(&self.font));
        data.shaper(&self.font).build()
    }

    /// In the font's own units. A glyph that is damaged is left blank.
    pub fn draw(&self, id: u16, pen: &mut impl OutlinePen) {
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        if let Some(glyph) = self.outlines.get(id.into()) {
            let _ = glyph.draw(settings, pen);
        }
    }
}
