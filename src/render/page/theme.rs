//! Which ink each part of a page takes.

use crate::render::colour::{BLACK, Colour, MUTED, Palette, WHITE, rgb};
use crate::render::document::{Entry, Tone};

#[derive(Clone, Copy)]
pub struct Theme {
    pub palette: Palette,
    /// Titles, links and strong rules.
    pub accent: Colour,
    /// Small print.
    pub muted: Colour,
    /// Between rows.
    pub hairline: Colour,
    /// `None` where there is only solid ink, and rules do the work.
    pub tints: Option<Tints>,
}

/// What lies behind type.
#[derive(Clone, Copy)]
pub struct Tints {
    /// Every other row, and an example.
    pub band: Colour,
    turns: Colour,
    destroys: Colour,
}

impl Theme {
    pub fn of(palette: Palette) -> Self {
        match palette {
            Palette::Colour => Self {
                palette,
                accent: rgb(0x701c1c),
                muted: MUTED,
                hairline: rgb(0xcdbfae),
                tints: Some(Tints {
                    band: rgb(0xf6f1e8),
                    turns: rgb(0xf8ebc4),
                    destroys: rgb(0xecc5b6),
                }),
            },
            Palette::Grey => Self {
                palette,
                accent: BLACK,
                muted: MUTED,
                hairline: rgb(0xb4b4b4),
                tints: Some(Tints {
                    band: rgb(0xf0f0f0),
                    turns: rgb(0xe8e8e8),
                    destroys: rgb(0xc8c8c8),
                }),
            },
            Palette::OneColour => Self {
                palette,
                accent: BLACK,
                muted: BLACK,
                hairline: BLACK,
                tints: None,
            },
        }
    }

    /// A table's headings stand on the accent, where there are tints.
    pub fn heading_ink(self) -> Colour {
        if self.tints.is_some() { WHITE } else { BLACK }
    }

    /// What lies behind an entry.
    pub fn ground(self, entry: &Entry) -> Option<Colour> {
        let tints = self.tints?;
        match entry.tone {
            Tone::Turns => Some(tints.turns),
            Tone::Destroys => Some(tints.destroys),
            Tone::Plain | Tone::Cannot | Tone::Marked => Some(self.palette.wash(entry.share?)),
        }
    }
}
