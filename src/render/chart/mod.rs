//! Charts, described as data and drawn by plotters.

mod canvas;
mod context;
mod frame;
mod heat;
mod legend;
mod limits;
mod look;
mod panel;
mod ruler;
mod series;
mod step;
#[cfg(test)]
mod tests;

pub use limits::{CURVES as MOST_CURVES, PANELS as MOST_PANELS};

use std::ops::Range;

use super::colour::Palette;
use super::lettering::Shaper;
use super::picture::{Medium, Picture, Proof, Rendered};
use crate::error::Result;
use context::ChartContext;
use look::Manner;

// For a chart that stands alone, in points.
const WIDTHS: Range<f32> = 640.0..1020.0;
const MARGIN: f32 = 14.0;
/// Twice that of a screen, which is 300 to the inch when the chart is printed 6 inches wide.
const RESOLUTION: f32 = 192.0;

/// One or more panels that share their axes' titles and their scale.
#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    /// What is held fixed, and how the figures were made.
    pub subtitle: String,
    /// Small print under the chart.
    pub notes: Vec<String>,
    pub x_title: String,
    pub y_title: String,
    /// Names the figures, such as `Chance of success (%)`.
    pub unit: String,
    pub plot: Plot,
}

#[derive(Clone, Debug)]
pub enum Plot {
    Heat {
        scale: Scale,
        panels: Vec<HeatMap>,
    },
    /// `top` is the highest value of the y axis, if that is not to be found from the points.
    Curves {
        top: Option<f64>,
        panels: Vec<Curves>,
    },
    /// For an x axis of names, where a line from one to the next would mean nothing.
    Dots {
        top: Option<f64>,
        panels: Vec<Curves>,
    },
    /// A panel's series stand side by side at each place.
    Bars {
        top: Option<f64>,
        panels: Vec<Curves>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Scale {
    /// From 0 up to this value.
    Rising(f64),
    /// From minus this value to plus it, neutral at 0.
    Diverging(f64),
}

#[derive(Clone, Debug)]
pub struct HeatMap {
    pub title: String,
    pub columns: Vec<String>,
    /// From the top down.
    pub rows: Vec<String>,
    /// Row by row; `None` where there is no such cell.
    pub tiles: Vec<Vec<Option<Tile>>>,
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub value: f64,
    pub label: String,
    /// A second line, such as `±0.3`.
    pub margin: Option<String>,
    /// Outlined, for a reason that the chart's notes give.
    pub marked: bool,
}

#[derive(Clone, Debug)]
pub struct Curves {
    pub title: String,
    /// The places along the x axis, with their labels.
    pub ticks: Vec<(f64, String)>,
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug)]
pub struct Curve {
    pub name: String,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    /// The line runs through this.
    pub y: f64,
    /// The low and high ends of a simulated interval.
    pub interval: Option<(f64, f64)>,
}

impl Chart {
    /// The same chart always gives the same bytes. `font` is a user's font file.
    pub fn print(&self, medium: Medium, palette: Palette, font: Option<&[u8]>) -> Result<Rendered> {
        let shaper = Shaper::new(font)?;
        self.proof(&shaper, palette, WIDTHS)?.print(medium)
    }

    pub fn svg(&self) -> Result<String> {
        self.svg_within(WIDTHS)
    }

    /// It fills the least of the `widths`, and may grow to the most to set panels side by side.
    pub(super) fn svg_within(&self, widths: Range<f32>) -> Result<String> {
        let shaper = Shaper::new(None)?;
        Ok(self.proof(&shaper, Palette::Colour, widths)?.svg())
    }

    /// For a page's column of this `width`, with type of this `size` unless the chart needs more room.
    pub(super) fn in_column(
        &self,
        shaper: &Shaper,
        palette: Palette,
        width: f32,
        size: f32,
    ) -> Result<Picture> {
        let scale = size / canvas::TYPE;
        let picture = self.draw(shaper, palette, width / scale..width / scale)?;
        let scale = scale.min(width / picture.width);
        Ok(picture.scaled(scale))
    }

    fn proof<'a>(
        &'a self,
        shaper: &'a Shaper,
        palette: Palette,
        widths: Range<f32>,
    ) -> Result<Proof<'a>> {
        let picture = self.draw(shaper, palette, widths)?;
        Ok(Proof {
            title: &self.title,
            fonts: &shaper.fonts,
            pictures: vec![picture.with_margin(MARGIN)],
            resolution: RESOLUTION,
        })
    }

    fn draw(&self, shaper: &Shaper, palette: Palette, widths: Range<f32>) -> Result<Picture> {
        let context = &ChartContext {
            shaper,
            palette,
            width: widths.start,
            widest: widths.end,
        };
        limits::enforce(&self.plot)?;
        let body = match &self.plot {
            Plot::Heat { scale, panels } => heat::draw(context, self, *scale, panels),
            Plot::Curves { top, panels } => {
                series::draw(context, self, Manner::Lines, *top, panels)
            }
            Plot::Dots { top, panels } => series::draw(context, self, Manner::Dots, *top, panels),
            Plot::Bars { top, panels } => series::draw(context, self, Manner::Bars, *top, panels),
        };
        Ok(frame::around(context, self, body?))
    }
}
