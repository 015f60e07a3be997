//! The sizes at which a table can be set, and how close its cells stand at each.

use super::prose::Style;
use crate::render::align::Align;
use crate::render::lettering::Font;

/// The smallest legible type.
const FLOOR: f32 = 6.5;
/// Stacked cells are harder to read, so they must gain this much in size.
const STACKING_COST: f32 = 1.75;

#[derive(Clone, Copy)]
pub struct Look {
    pub size: f32,
    /// Whether `3+ (6+)` and long fractions take two lines.
    pub stacked: bool,
}

impl Look {
    /// For a table that must be split whatever its size.
    pub const SPLIT: Self = Self {
        size: 7.5,
        stacked: true,
    };

    /// Ems at each side of a cell. Small type means that space is short, and a cell with a space
    /// in it needs more to stand apart from the next.
    pub fn padding(self) -> f32 {
        let least = if self.stacked { 0.2 } else { 0.4 };
        least + 0.06 * (self.size - FLOOR)
    }

    /// Points above and below a row.
    pub fn row_padding(self) -> f32 {
        0.8 + 0.6 * (self.size - FLOOR)
    }

    pub fn style(self, font: Font, align: Align) -> Style {
        let leading = self.size * if self.stacked { 1.08 } else { 1.25 };
        Style {
            align,
            leading,
            ..Style::new(font, self.size)
        }
    }

    /// The best first.
    pub fn choices(largest: f32) -> Vec<Self> {
        let sizes = (0..)
            .map(|step| largest - 0.5 * step as f32)
            .take_while(|&size| size >= FLOOR);
        let both = |size| [false, true].map(|stacked| Self { size, stacked });
        let mut looks: Vec<Self> = sizes.flat_map(both).collect();
        let merit = |look: &Self| look.size - STACKING_COST * f32::from(look.stacked);
        looks.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        looks
    }
}
