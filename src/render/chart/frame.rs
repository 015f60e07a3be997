//! What every chart has: a heading, rows of panels, axis titles, a key and notes.

use super::Chart;
use super::canvas::{LEADING, TYPE};
use super::context::{ChartContext, PLAIN};
use super::panel::Panel;
use crate::render::align::Align;
use crate::render::colour::{BLACK, MUTED, Palette};
use crate::render::lettering::{Font, TypeStyle};
use crate::render::picture::{Mark, Picture, Text};

/// Between panels.
pub const GAP: f32 = 10.0;
/// The room that the title of the y axis takes.
pub const SIDE: f32 = LEADING + 5.0;
const BOLD: TypeStyle = TypeStyle::new(Font::SansBold, TYPE);
/// A very narrow plot still leaves this room for its title.
const LEAST_TITLE: f32 = 100.0;

/// The part of a chart that depends on its plot.
pub struct Body<'a> {
    pub panels: Vec<Panel>,
    /// How many panels stand in a row.
    pub across: usize,
    pub y_title: &'a str,
    pub key: Picture,
    pub note: Option<&'a str>,
}

/// As many panels to a row as leave the rows most even, up to `most`.
pub fn balanced(panels: usize, most: usize) -> usize {
    panels.div_ceil(panels.div_ceil(most))
}

pub fn around(context: &ChartContext, chart: &Chart, body: Body) -> Picture {
    let plots = Plots::new(context, body.panels, body.across);
    let plots = plots.with_titles(context, &chart.x_title, body.y_title);
    let width = plots.width.max(body.key.width).max(0.7 * context.width);
    let title = TypeStyle::new(Font::SerifBold, 1.5 * TYPE);
    let aside = match context.palette {
        Palette::OneColour => PLAIN,
        Palette::Colour | Palette::Grey => PLAIN.coloured(MUTED),
    };

    let mut picture = context.paragraph(&chart.title, title, width);
    picture.append(0.0, 2.0, context.paragraph(&chart.subtitle, aside, width));
    picture.append((width - plots.width) / 2.0, GAP, plots);
    picture.append((width - body.key.width) / 2.0, GAP, body.key);
    let mut gap = GAP;
    for note in chart.notes.iter().map(String::as_str).chain(body.note) {
        picture.append(0.0, gap, context.paragraph(note, aside, width));
        gap = 2.0;
    }
    picture
}

/// The panels in their rows.
struct Plots {
    picture: Picture,
    /// Where the plots themselves begin and end, for centring the axis titles.
    left: f32,
    top: f32,
    bottom: f32,
}

/// Plots line up from row to row.
struct PlotColumn {
    left: f32,
    width: f32,
}

impl Plots {
    fn new(context: &ChartContext, panels: Vec<Panel>, across: usize) -> Self {
        let mut columns = Vec::new();
        let mut edge = -GAP;
        for column in 0..across {
            let members = || panels.iter().skip(column).step_by(across);
            let left = edge + GAP + members().map(|panel| panel.gutter).fold(0.0, f32::max);
            let width = members().map(room).fold(0.0, f32::max);
            columns.push(PlotColumn { left, width });
            edge = left + width;
        }
        let mut plots = Self {
            picture: Picture::blank(edge, 0.0),
            left: columns[0].left,
            top: f32::INFINITY,
            bottom: 0.0,
        };
        let mut panels = panels.into_iter().peekable();
        while panels.peek().is_some() {
            plots.add_row(context, panels.by_ref().take(across).collect(), &columns);
        }
        plots
    }

    fn add_row(&mut self, context: &ChartContext, row: Vec<Panel>, columns: &[PlotColumn]) {
        const UNDER_TITLE: f32 = 3.0;
        let titles = row.iter().zip(columns);
        let titles: Vec<Picture> = titles
            .map(|(panel, column)| context.paragraph(&panel.title, BOLD, column.width))
            .collect();
        let gap = if self.picture.height > 0.0 { GAP } else { 0.0 };
        let tallest = titles.iter().map(|title| title.height).fold(0.0, f32::max);
        let top = self.picture.height + gap + tallest + UNDER_TITLE;
        self.top = self.top.min(top);
        for ((panel, title), column) in row.into_iter().zip(titles).zip(columns) {
            self.bottom = self.bottom.max(top + panel.plot_height);
            let title_top = top - UNDER_TITLE - title.height;
            self.picture.place(column.left, title_top, title);
            let left = column.left - panel.gutter;
            self.picture.place(left, top, panel.picture);
        }
    }

    /// A title may be longer than a small plot. Then the plot moves to stay at its middle.
    fn with_titles(self, context: &ChartContext, x_title: &str, y_title: &str) -> Picture {
        let room = |title: &str, span: f32| {
            let whole = context.shaper.line(title, Font::Sans).width * TYPE;
            span.max(whole.min(180.0) + 1.0)
        };
        let y_room = room(y_title, self.bottom - self.top);
        let y_title = upright(context, y_title, y_room);
        let y_start = (self.top + self.bottom - y_room) / 2.0;
        let x_room = room(x_title, self.picture.width - self.left);
        let x_title = context.paragraph(x_title, PLAIN.aligned(Align::Centre), x_room);
        let x_start = (self.left + self.picture.width - x_room) / 2.0;
        let left = y_title.width + SIDE - LEADING + (-x_start).max(0.0);
        let top = (-y_start).max(0.0);

        let mut whole = Picture::default();
        whole.place(left, top, self.picture);
        whole.append(left + x_start, 3.0, x_title);
        whole.place(0.0, top + y_start, y_title);
        whole
    }
}

fn room(panel: &Panel) -> f32 {
    match panel.title.is_empty() {
        true => panel.plot_width(),
        false => panel.plot_width().max(LEAST_TITLE),
    }
}

/// Centred lines that read from the bottom up.
fn upright(context: &ChartContext, text: &str, room: f32) -> Picture {
    let mut picture = Picture::blank(0.0, room);
    for line in context.shaper.wrap(text, Font::Sans, room / TYPE) {
        let mut text = Text::new(line, TYPE, BLACK);
        text.upright = true;
        let x = picture.width + LEADING / 2.0 + Text::DROP * TYPE;
        let y = (room + text.width()) / 2.0;
        picture.marks.push(Mark::text(x, y, text));
        picture.width += LEADING;
    }
    picture
}
