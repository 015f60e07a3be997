//! The ways in which a table can be set, and how close its entries stand in each.

use super::prose::Row;

/// The smallest legible type.
pub const FLOOR: f32 = 7.0;
pub const STEP: f32 = 0.25;
/// Stacked entries are harder to read, so they must gain this share in size.
const STACKING_COST: f32 = 0.2;
const UNEVEN_COST: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct Look {
    pub size: f32,
    /// Whether `3+ (6+)` and long fractions take two lines.
    pub stacked: bool,
    /// Whether the columns of figures are all one width.
    pub even: bool,
    /// Ems to add above and below each row, where the page has height to spare.
    pub opening: f32,
}

impl Look {
    /// For a table that must be split whatever its size.
    pub const SPLIT: Self = Self {
        size: 8.5,
        stacked: true,
        even: false,
        opening: 0.0,
    };

    /// Ems at each side of an entry. Small type means that space is short, and an entry with a
    /// space in it needs more to stand apart from the next.
    pub fn padding(self) -> f32 {
        let least = if self.stacked { 0.14 } else { 0.24 };
        least + (0.03 * (self.size - FLOOR)).min(0.12)
    }

    pub fn row(self) -> Row {
        let padding = 0.08 + (0.035 * (self.size - FLOOR)).min(0.14);
        Row {
            size: self.size,
            leading: 1.05 * self.size,
            padding: (padding + self.opening) * self.size,
            level: 0.5,
            least_lines: 1,
        }
    }

    /// The best first.
    pub fn choices(largest: f32) -> Vec<Self> {
        let sizes = (0..).map(|step| largest.max(FLOOR) - STEP * step as f32);
        let mut looks = Vec::new();
        for size in sizes.take_while(|&size| size >= FLOOR) {
            for stacked in [false, true] {
                looks.extend([true, false].map(|even| Self {
                    size,
                    stacked,
                    even,
                    opening: 0.0,
                }));
            }
        }
        looks.sort_by(|one, other| other.merit().total_cmp(&one.merit()));
        looks
    }

    fn merit(self) -> f32 {
        let stacking = STACKING_COST * f32::from(self.stacked);
        let unevenness = UNEVEN_COST * f32::from(!self.even);
        self.size * (1.0 - stacking - unevenness)
    }
}
