//! What every chart has: a heading, a key, a grid of panels, axis titles and notes.

use plotters::style::text_anchor::HPos;

use super::Chart;
use super::colour::MUTED;
use super::drawing::Drawing;
use super::font::Font;

/// The width that panels aim to fill. At 180 mm across, 13 pixels are then about 7 points.
pub const USUAL: f64 = 840.0;
/// Between panels.
pub const GAP: f64 = 16.0;
const NARROWEST: f64 = 600.0;
const MARGIN: f64 = 18.0;

pub struct Panel<'a> {
    pub title: &'a str,
    /// The room that labels take to the left of the plot's origin.
    pub gutter: f64,
    pub plot: Drawing,
    /// The labels under the plot.
    pub foot: Drawing,
}

/// The part of a chart that depends on its kind.
pub struct Body<'a> {
    pub key: Drawing,
    pub grid: Grid,
    pub y_title: &'a str,
    pub note: Option<&'a str>,
}

pub struct Grid {
    drawing: Drawing,
    /// Where the plots themselves begin and end, for centring the axis titles.
    left: f64,
    top: f64,
    bottom: f64,
}

/// As many panels to a row as leave the rows most even, up to `most`.
pub fn balanced(panels: usize, most: usize) -> usize {
    panels.div_ceil(panels.div_ceil(most))
}

impl Grid {
    pub fn new(panels: Vec<Panel>, across: usize) -> Self {
        // Each column's left edge and width, so that plots line up from row to row.
        let mut columns = Vec::new();
        let mut edge = -GAP;
        for column in 0..across {
            let members = || panels.iter().skip(column).step_by(across);
            let left = edge + GAP + members().map(|p| p.gutter).fold(0.0, f64::max);
            let width = members().map(room).fold(0.0, f64::max);
            columns.push((left, width));
            edge = left + width;
        }
        let mut grid = Self {
            drawing: Drawing::new(edge, 0.0),
            left: columns.first().map_or(0.0, |(left, _)| *left),
            top: f64::INFINITY,
            bottom: 0.0,
        };
        let mut panels = panels.into_iter().peekable();
        while panels.peek().is_some() {
            grid.add_row(panels.by_ref().take(across).collect(), &columns);
        }
        grid
    }

    fn add_row(&mut self, row: Vec<Panel>, columns: &[(f64, f64)]) {
        let font = Font::new(15.0).bold();
        let title = |panel: &Panel| Drawing::paragraph(panel.title, font, room(panel), HPos::Left);
        let titles: Vec<_> = row.iter().map(title).collect();
        let gap = if self.drawing.height > 0.0 { GAP } else { 0.0 };
        let tallest = titles.iter().map(|title| title.height).fold(0.0, f64::max);
        let top = self.drawing.height + gap + tallest + 6.0;
        self.top = self.top.min(top);
        for ((mut panel, title), &(left, _)) in row.into_iter().zip(titles).zip(columns) {
            self.bottom = self.bottom.max(top + panel.plot.height);
            panel.plot.append(0.0, 4.0, panel.foot);
            self.drawing.height = self.drawing.height.max(top + panel.plot.height);
            self.drawing.place((left, top - 6.0 - title.height), title);
            self.drawing.place((left, top), panel.plot);
        }
    }

    pub fn width(&self) -> f64 {
        self.drawing.width
    }

    /// A wide chart is shrunk to fit a page, so the text around it starts larger.
    pub fn zoom(&self) -> f64 {
        (self.width() / USUAL).max(1.0)
    }

    fn with_titles(self, x_title: &str, y_title: &str) -> Drawing {
        let font = Font::new((14.0 * self.zoom()).round());
        let centred = |text, font: Font, span: f64| {
            let room = span.max(font.width(text).min(240.0) + 1.0);
            Drawing::paragraph(text, font, room, HPos::Center)
        };
        let y_title = centred(y_title, font.upright(), self.bottom - self.top);
        let x_title = centred(x_title, font, self.width() - self.left);
        // A title may be longer than a small plot; then the plot moves to stay at its middle.
        let y_start = (self.top + self.bottom - y_title.height) / 2.0;
        let x_start = (self.left + self.width() - x_title.width) / 2.0;
        let left = y_title.width + 6.0 + (-x_start).max(0.0);
        let top = (-y_start).max(0.0);

        let mut whole = Drawing::new(left + self.width().max(x_start + x_title.width), 0.0);
        let y_end = top + y_start + y_title.height;
        whole.append(left, top, self.drawing);
        whole.append(left + x_start, 4.0, x_title);
        whole.place((0.0, top + y_start), y_title);
        whole.height = whole.height.max(y_end);
        whole
    }
}

/// A very narrow plot leaves room for its title.
fn room(panel: &Panel) -> f64 {
    let least = if panel.title.is_empty() { 0.0 } else { 130.0 };
    panel.plot.width.max(least)
}

pub fn around(chart: &Chart, body: Body) -> Drawing {
    let zoom = body.grid.zoom();
    let font = |size: f64| Font::new((size * zoom).round());
    let panels = body.grid.with_titles(&chart.x_title, body.y_title);
    let width = panels.width.max(body.key.width).max(NARROWEST);
    let text = |text, font| Drawing::paragraph(text, font, width, HPos::Left);
    let centred = |part: &Drawing| MARGIN + (width - part.width) / 2.0;

    let mut page = Drawing::new(width + 2.0 * MARGIN, MARGIN);
    page.append(MARGIN, 0.0, text(&chart.title, font(20.0).bold()));
    page.append(
        MARGIN,
        4.0,
        text(&chart.subtitle, font(14.0).coloured(MUTED)),
    );
    page.append(centred(&panels), 14.0 * zoom, panels);
    page.append(centred(&body.key), 14.0 * zoom, body.key);
    let mut gap = 14.0 * zoom;
    for note in chart.notes.iter().map(String::as_str).chain(body.note) {
        page.append(MARGIN, gap, text(note, font(12.5).coloured(MUTED)));
        gap = 4.0;
    }
    page.height += MARGIN;
    page
}
