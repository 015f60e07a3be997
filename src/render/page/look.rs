//! The ways in which a table can be set, and how close its entries stand in each.

use super::prose::PassageRow;

/// The smallest legible type.
pub const FLOOR: f32 = 7.0;
pub const STEP: f32 = 0.25;
#[derive(Clone, Copy)]
pub struct Look {
    pub size: f32,
    /// Whether `3+ (6+)` and long fractions take two lines.
    pub stacked: bool,
    /// Whether the table may come in two halves, one under the other.
    pub halved: bool,
    /// Whether the columns of figures are all one width, and the rows one height.
    pub even: bool,
    /// Ems to add above and below each row, where the page has height to spare.
    pub opening: f32,
}

impl Look {
    /// For a table that must be split whatever its size.
    pub const SPLIT: Self = Self {
        size: 8.5,
        stacked: true,
        halved: false,
        even: false,
        opening: 0.0,
    };

    /// Ems at each side of an entry. Small type means that space is short, and an entry with a
    /// space in it needs more to stand apart from the next.
    pub fn padding(self) -> f32 {
        let least = if self.stacked { 0.14 } else { 0.24 };
        least + (0.03 * (self.size - FLOOR)).min(0.12)
    }

    pub fn row(self) -> PassageRow {
        let padding = 0.1 + (0.035 * (self.size - FLOOR)).min(0.14);
        PassageRow {
            size: self.size,
            leading: if self.stacked { 0.98 } else { 1.05 } * self.size,
            padding: (padding + self.opening) * self.size,
            level: 0.5,
            least_lines: 1,
        }
    }

    /// The best first, for tables whose figures stack to as many as `lines`.
    pub fn choices(largest: f32, lines: usize) -> Vec<Self> {
        let sizes = (0..).map(|step| largest.max(FLOOR) - STEP * step as f32);
        let mut looks = Vec::new();
        for size in sizes.take_while(|&size| size >= FLOOR) {
            for even in [true, false] {
                let flat = Self {
                    size,
                    stacked: false,
                    halved: false,
                    even,
                    opening: 0.0,
                };
                looks.push(flat);
                looks.push(Self {
                    stacked: true,
                    ..flat
                });
                // Two halves are then shorter than the stacks would be.
                if lines > 2 {
                    looks.push(Self {
                        halved: true,
                        ..flat
                    });
                }
            }
        }
        looks.sort_by(|one, other| other.merit(lines).total_cmp(&one.merit(lines)));
        looks
    }

    /// Its size, less a share for each thing that makes it harder to read.
    fn merit(self, lines: usize) -> f32 {
        let mut merit = self.size;
        if self.stacked {
            merit *= if lines > 2 { 0.7 } else { 0.82 };
        }
        if self.halved {
            merit *= 0.78;
        }
        if !self.even {
            merit *= 0.55;
        }
        merit
    }
}
