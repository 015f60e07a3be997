//! Charts, described as data and drawn as SVG.

mod axis;
pub(super) mod colour;
mod curves;
mod drawing;
mod font;
mod frame;
mod heat;
mod legend;
mod limits;
mod svg;
#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::error::Result;

/// One or more panels that share their axes' titles and their scale.
#[derive(Clone, Debug, Serialize)]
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

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "plot", rename_all = "snake_case")]
pub enum Plot {
    Heat {
        scale: Scale,
        panels: Vec<HeatMap>,
    },
    Curves {
        top: Option<f64>,
        panels: Vec<Curves>,
    },
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    /// From 0 up to this value.
    Rising(f64),
    /// From minus this value to plus it, neutral at 0.
    Diverging(f64),
}

#[derive(Clone, Debug, Serialize)]
pub struct HeatMap {
    pub title: String,
    pub columns: Vec<String>,
    /// From the top down.
    pub rows: Vec<String>,
    /// Row by row; `None` where there is no such cell.
    pub tiles: Vec<Vec<Option<Tile>>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tile {
    pub value: f64,
    pub label: String,
    /// A second, smaller line, such as `±0.3`.
    pub margin: Option<String>,
    /// Outlined, for a reason that the chart's notes give.
    pub marked: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Curves {
    pub title: String,
    /// The places along the x axis, with their labels.
    pub ticks: Vec<(f64, String)>,
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    pub name: String,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Point {
    pub x: f64,
    /// The line runs through this.
    pub y: f64,
    /// The low and high ends of a simulated interval.
    pub interval: Option<(f64, f64)>,
}

impl Chart {
    /// The same chart always gives the same bytes.
    pub fn svg(&self) -> Result<String> {
        limits::check(&self.plot)?;
        let body = match &self.plot {
            Plot::Heat { scale, panels } => heat::draw(self, *scale, panels),
            Plot::Curves { top, panels } => curves::draw(self, *top, panels)?,
        };
        svg::write(&frame::around(self, body))
    }
}
