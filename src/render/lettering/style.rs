//! How a line or a paragraph is set.

use super::fonts::Font;
use crate::render::align::Align;
use crate::render::colour::{BLACK, Colour};

#[derive(Clone, Copy)]
pub struct TypeStyle {
    pub font: Font,
    /// In points.
    pub size: f32,
    pub colour: Colour,
    pub align: Align,
}

impl TypeStyle {
    pub const fn new(font: Font, size: f32) -> Self {
        Self {
            font,
            size,
            colour: BLACK,
            align: Align::Left,
        }
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}
