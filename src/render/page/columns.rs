//! How wide a table's columns are.

use crate::render::align::Align;
use crate::render::document::Tabular;
use crate::render::fit;
use crate::render::lettering::Font;
use crate::render::lettering::Shaper;

// In ems.

const LEAST_LABEL: f32 = 9.0;
/// Names, and figures longer than this, get a gutter so as not to run into the next column.
const LONG_FIGURE: f32 = 5.0;
const GUTTER: f32 = 0.4;
const LONGEST_STACKED: f32 = 14.0;

/// In ems.
#[derive(Default)]
pub struct Widths {
    /// With labels and headings wrapped.
    pub least: Vec<f32>,
    /// With nothing wrapped.
    pub most: Vec<f32>,
}

/// In points.
pub struct Column {
    pub index: usize,
    pub x: f32,
    pub width: f32,
}

impl Widths {
    pub fn new(shaper: &Shaper, table: &Tabular, stacked: bool) -> Self {
        let mut widths = Self::default();
        for (column, heading) in table.header.iter().enumerate() {
            let figure = table.align(column, Align::Centre) != Align::Left;
            let cells = table.rows.iter().filter_map(|row| row.get(column));
            let lines = cells.flat_map(|cell| lines(&cell.text, stacked && figure));
            let cells = widest(shaper, lines, Font::Sans);
            let word = widest(shaper, heading.split(' '), Font::SansBold);
            let gutter = GUTTER * f32::from(column < table.labels || cells > LONG_FIGURE);
            let limit = match column < table.labels {
                true => LEAST_LABEL,
                false if stacked && figure => LONGEST_STACKED,
                false => f32::INFINITY,
            };
            let heading = shaper.line(heading, Font::SansBold).width;
            widths.least.push(cells.max(word).min(limit) + gutter);
            widths.most.push(cells.max(heading) + gutter);
        }
        widths
    }

    pub fn padded(&self, padding: f32) -> Self {
        let padded = |widths: &[f32]| widths.iter().map(|width| width + 2.0 * padding).collect();
        Self {
            least: padded(&self.least),
            most: padded(&self.most),
        }
    }

    /// Shares `room` among some columns, each of which may grow by `air` beyond its need.
    pub fn columns(&self, indices: &[usize], size: f32, room: f32, air: f32) -> Vec<Column> {
        let pick = |widths: &[f32]| indices.iter().map(|&at| widths[at]).collect::<Vec<_>>();
        let Self { least, most } = self;
        let snug = fit::widen(&pick(least), &pick(most), room);
        let airy: Vec<f32> = snug.iter().map(|width| width + air).collect();
        let widths = fit::widen(&snug, &airy, room);
        // What is still too wide wraps.
        let scale = size * (room / widths.iter().sum::<f32>()).min(1.0);
        let mut end = 0.0;
        let column = |(&index, width): (&usize, f32)| {
            let (x, width) = (end, width * scale);
            end += width;
            Column { index, x, width }
        };
        indices.iter().zip(widths).map(column).collect()
    }
}

fn widest<'t>(shaper: &Shaper, texts: impl Iterator<Item = &'t str>, font: Font) -> f32 {
    texts
        .map(|text| shaper.line(text, font).width)
        .fold(0.0, f32::max)
}

/// Stacking breaks a cell before its bracket, and a long fraction after its slash.
pub fn lines(cell: &str, stacked: bool) -> Vec<&str> {
    const SHORT_FRACTION: usize = 7;
    if !stacked {
        return vec![cell];
    }
    let (main, aside) = cell.split_at(cell.find(" (").unwrap_or(cell.len()));
    let mut lines = Vec::new();
    for part in [main, aside.trim_start()] {
        let slash = part.find('/').filter(|_| part.len() > SHORT_FRACTION);
        lines.extend(<[&str; 2]>::from(
            part.split_at(slash.map_or(0, |at| at + 1)),
        ));
    }
    lines.retain(|line| !line.is_empty());
    lines
}
