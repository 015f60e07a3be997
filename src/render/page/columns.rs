//! How wide a table's columns are.

use crate::render::align::Align;
use crate::render::document::{Entry, Tabular};
use crate::render::fit::Widths;
use crate::render::lettering::{Font, Shaper};

// In ems.
const LEAST_LABEL: f32 = 8.0;
/// Names, and figures longer than this, get a gutter so as not to run into the next column.
const LONG_FIGURE: f32 = 5.0;
pub const GUTTER: f32 = 0.5;
const LONGEST_STACKED: f32 = 12.0;
/// The size of what follows a figure in brackets.
const ASIDE: f32 = 0.84;
/// Between a figure and those brackets.
pub const ASIDE_GAP: f32 = 0.18;

/// In points.
pub(super) struct PlacedColumn {
    pub index: usize,
    pub x: f32,
    pub width: f32,
}

/// A stretch of a figure.
pub struct FigurePart<'a> {
    pub text: &'a str,
    /// Its size, in ems of the table's type.
    pub scale: f32,
}

/// A page measures in ems.
impl Widths {
    pub(super) fn new(shaper: &Shaper, table: &Tabular, figures: Align, stacked: bool) -> Self {
        let mut widths = Self::default();
        for (column, heading) in table.header.iter().enumerate() {
            let is_figure = table.align(column, Align::Centre) != Align::Left;
            let width = |entry: &Entry| match is_figure {
                true => figure_width(shaper, entry, stacked),
                false if names_rows(table, figures, column) => {
                    shaper.line(&entry.text, Font::SansBold).width
                }
                false => shaper.line(&entry.text, font(entry)).width,
            };
            let widest = table.column(column).map(width).fold(0.0, f32::max);
            let word = shaper.widest(heading.split(' '), Font::SansBold);
            let gutter = GUTTER * f32::from(!is_figure || widest > LONG_FIGURE);
            let limit = match is_figure {
                true if stacked => LONGEST_STACKED,
                true => f32::INFINITY,
                false => LEAST_LABEL,
            };
            // Beside a spanner, two words may as well take two lines.
            let is_beside = column < table.labels && table.has_spanner();
            let heading = match heading.split(' ').count() {
                2 if is_beside => word,
                _ => shaper.line(heading, Font::SansBold).width,
            };
            widths.least.push(widest.max(word).min(limit) + gutter);
            widths.most.push(widest.max(heading) + gutter);
        }
        widths
    }

    /// Of each column, among several tables.
    pub(super) fn widest<'w>(all: impl Iterator<Item = &'w Self>) -> Self {
        let wider = |one: &[f32], other: &[f32]| {
            let pairs = one.iter().zip(other);
            pairs.map(|(one, other)| one.max(*other)).collect()
        };
        let widest = all.cloned().reduce(|one, other| Self {
            least: wider(&one.least, &other.least),
            most: wider(&one.most, &other.most),
        });
        widest.unwrap_or_default()
    }

    pub(super) fn padded(mut self, padding: f32) -> Self {
        for width in self.least.iter_mut().chain(&mut self.most) {
            *width += 2.0 * padding;
        }
        self
    }

    /// With each column from the `first` on as wide as the widest of them.
    pub(super) fn evened(mut self, first: usize) -> Self {
        for widths in [&mut self.least[first..], &mut self.most[first..]] {
            let widest = widths.iter().copied().fold(0.0, f32::max);
            widths.fill(widest);
        }
        self
    }

    /// Shares `room` among some columns, each of which may grow by `air` beyond its need.
    pub(super) fn columns(
        &self,
        indices: &[usize],
        size: f32,
        room: f32,
        air: f32,
    ) -> Vec<PlacedColumn> {
        let mut columns = Vec::new();
        let mut x = 0.0;
        for (&index, width) in indices.iter().zip(self.filling(indices, room, air, size)) {
            columns.push(PlacedColumn { index, x, width });
            x += width;
        }
        columns
    }
}

/// The first column of a matrix is a heading to each row, and as bold as those above.
pub fn names_rows(table: &Tabular, figures: Align, column: usize) -> bool {
    column == 0 && figures == Align::Centre && table.has_spanner() && table.labels > 0
}

pub fn font(entry: &Entry) -> Font {
    match entry.tone.is_bold() {
        true => Font::SansBold,
        false => Font::Sans,
    }
}

pub fn figure_width(shaper: &Shaper, entry: &Entry, stacked: bool) -> f32 {
    let stretches = stretches(&entry.text, stacked);
    let width = |stretch: &FigurePart| shaper.line(stretch.text, font(entry)).width * stretch.scale;
    if stacked {
        stretches.iter().map(width).fold(0.0, f32::max)
    } else {
        // It must stand further from its neighbours than from its own brackets.
        stretches.iter().map(width).sum::<f32>() + 2.5 * ASIDE_GAP * f32::from(stretches.len() > 1)
    }
}

/// A figure, and what follows it in brackets. Stacking also breaks a long fraction after its slash,
/// and sets a run such as `13/55/65` one under another.
pub fn stretches(text: &str, stacked: bool) -> Vec<FigurePart<'_>> {
    const SHORT_FRACTION: usize = 7;
    let bracket = text.find(" (").filter(|_| text.ends_with(')'));
    let (main, aside) = text.split_at(bracket.unwrap_or(text.len()));
    let mut stretches = Vec::new();
    for (whole, scale) in [(main, 1.0), (aside.trim_start(), ASIDE)] {
        let pieces: Vec<&str> = match whole.matches('/').count() {
            2.. if stacked => whole.split('/').collect(),
            1 if stacked && whole.chars().count() > SHORT_FRACTION => {
                whole.split_inclusive('/').collect()
            }
            _ => vec![whole],
        };
        let pieces = pieces
            .into_iter()
            .map(str::trim)
            .filter(|text| !text.is_empty());
        stretches.extend(pieces.map(|text| FigurePart { text, scale }));
    }
    stretches
}
