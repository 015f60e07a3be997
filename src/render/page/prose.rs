//! Lines of text to strips.

use std::rc::Rc;

use super::strip::{INK, Strip};
use crate::render::align::Align;
use crate::render::colour::Colour;
use crate::render::lettering::Font;
use crate::render::lettering::{Line, Shaper};
use crate::render::picture::{Mark, Text};

/// Longer text is cut into strips of like height, which leaves no line alone on a page.
const MOST_LINES: usize = 5;

#[derive(Clone, Copy)]
pub struct Style {
    pub font: Font,
    pub size: f32,
    /// From one baseline to the next.
    pub leading: f32,
    pub grey: Colour,
    pub align: Align,
}

impl Style {
    pub fn new(font: Font, size: f32) -> Self {
        Self {
            font,
            size,
            leading: size * if font == Font::Serif { 1.35 } else { 1.2 },
            grey: INK,
            align: Align::Left,
        }
    }
}

/// Text wrapped to a column.
pub struct Cell {
    lines: Vec<Rc<Line>>,
    style: Style,
    x: f32,
    width: f32,
}

impl Cell {
    /// Each of `texts` starts a new line.
    pub fn new(shaper: &Shaper, texts: &[&str], style: Style, x: f32, width: f32) -> Self {
        let wrap = |text: &&str| shaper.wrap(text, style.font, width / style.size);
        Self {
            lines: texts.iter().flat_map(wrap).collect(),
            style,
            x,
            width,
        }
    }

    fn mark(&self, line: &Rc<Line>, y: f32) -> Mark {
        let Style {
            size, grey, align, ..
        } = self.style;
        let width = line.width * size;
        let x = self.x + (self.width - width) * align.share();
        Mark::text(x, y, Text::new(line.clone(), size, grey))
    }
}

/// Where the shorter cells of a row stand.
#[derive(Clone, Copy)]
pub enum Level {
    Top,
    Middle,
    Bottom,
}

/// Cells side by side, with `padding` above and below.
pub fn row(cells: &[Cell], level: Level, padding: f32) -> Vec<Strip> {
    let lines = cells.iter().map(|cell| cell.lines.len()).max().unwrap_or(0);
    let leading = cells
        .iter()
        .map(|cell| cell.style.leading)
        .fold(0.0, f32::max);
    let count = lines.div_ceil(MOST_LINES);
    let strip = |at: usize| {
        let (first, end) = (at * lines / count, (at + 1) * lines / count);
        let above = if first == 0 { padding } else { 0.0 };
        let below = if end == lines { padding } else { 0.0 };
        let mut marks = Vec::new();
        for cell in cells {
            let spare = (lines - cell.lines.len()) as f32;
            let dropped = match level {
                Level::Middle if count == 1 => spare / 2.0,
                Level::Bottom if count == 1 => spare,
                _ => 0.0,
            };
            // This centres capitals and figures in their line.
            let baseline = above + (dropped + 0.5) * leading + 0.35 * cell.style.size;
            let shown = cell.lines.iter().take(end).skip(first).enumerate();
            marks.extend(shown.map(|(at, line)| cell.mark(line, baseline + at as f32 * leading)));
        }
        let height = above + (end - first) as f32 * leading + below;
        Strip {
            height,
            marks,
            ..Strip::default()
        }
    };
    (0..count).map(strip).collect()
}

pub fn paragraph(shaper: &Shaper, text: &str, style: Style, width: f32) -> Vec<Strip> {
    row(
        &[Cell::new(shaper, &[text], style, 0.0, width)],
        Level::Top,
        0.0,
    )
}

/// Terms or bullets in a narrow column, with their text beside them.
pub fn hanging(shaper: &Shaper, entries: &[(&str, &str)], size: f32, width: f32) -> Vec<Strip> {
    let (bold, plain) = (
        Style::new(Font::SerifBold, size),
        Style::new(Font::Serif, size),
    );
    let terms = entries
        .iter()
        .map(|(term, _)| shaper.line(term, bold.font).width * size);
    let widest = terms.fold(0.0, f32::max).min(width / 4.0);
    let indent = widest + 0.9 * size;
    let entry = |&(term, text): &(&str, &str)| {
        let cells = [
            Cell::new(shaper, &[term], bold, 0.0, widest),
            Cell::new(shaper, &[text], plain, indent, width - indent),
        ];
        row(&cells, Level::Top, 0.12 * size)
    };
    entries.iter().flat_map(entry).collect()
}
