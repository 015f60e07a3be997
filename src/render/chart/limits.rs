//! What cannot be drawn, refused before any work.

use super::{Curves, HeatMap, Plot};
use crate::error::{Error, Result};
use crate::text::thousands;

pub const PANELS: usize = 24;
const ROWS: usize = 500;
pub const COLUMNS: usize = 200;
const TILES: usize = 40_000;
const POINTS: usize = 20_000;
pub const CURVES: usize = 16;
/// Far past any real figure, yet safe to add and subtract.
const LARGEST: f64 = 1e300;

pub fn enforce(plot: &Plot) -> Result<()> {
    match plot {
        Plot::Heat { scale, panels } => {
            count_panels(panels.len())?;
            numbers([scale.ends().1])?;
            heat(panels)
        }
        Plot::Curves { top, panels } | Plot::Dots { top, panels } | Plot::Bars { top, panels } => {
            count_panels(panels.len())?;
            numbers(*top)?;
            curves(panels)
        }
    }
}

fn count_panels(count: usize) -> Result<()> {
    if count == 0 {
        return Err(Error::new("the chart has nothing to show"));
    }
    at_most(PANELS, count, "panels")
}

fn heat(panels: &[HeatMap]) -> Result<()> {
    let mut tiles = 0;
    for panel in panels {
        let rows = panel.rows.len();
        let columns = panel.columns.len();
        at_most(ROWS, rows, "rows in a panel")?;
        at_most(COLUMNS, columns, "columns in a panel")?;
        if panel.tiles.len() != rows || panel.tiles.iter().any(|row| row.len() != columns) {
            return Err(Error::new("the chart's tiles do not match its labels"));
        }
        let present = panel.tiles.iter().flatten().flatten();
        numbers(present.map(|tile| tile.value))?;
        tiles += rows * columns;
    }
    at_most(TILES, tiles, "tiles")
}

fn curves(panels: &[Curves]) -> Result<()> {
    let mut points = 0;
    for panel in panels {
        at_most(CURVES, panel.curves.len(), "curves in a panel")?;
        at_most(POINTS, panel.ticks.len(), "places along an axis")?;
        numbers(panel.ticks.iter().map(|(x, _)| *x))?;
        for point in panel.curves.iter().flat_map(|curve| &curve.points) {
            let (low, high) = point.interval.unwrap_or_default();
            numbers([point.x, point.y, low, high])?;
            points += 1;
        }
    }
    at_most(POINTS, points, "points")
}

pub fn at_most(limit: usize, count: usize, things: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let count = thousands(count);
    let limit = thousands(limit);
    let cause = format!("the chart would have {count} {things}; the limit is {limit}");
    Err(Error::new(cause).help("ask for fewer creatures, values or rules, or for a table"))
}

fn numbers(values: impl IntoIterator<Item = f64>) -> Result<()> {
    match values
        .into_iter()
        .find(|value| !(..LARGEST).contains(&value.abs()))
    {
        Some(value) => Err(Error::new(format!(
            "a chart cannot show the value {value:e}"
        ))),
        None => Ok(()),
    }
}
