//! Heat maps.

use plotters::prelude::{Color, Rectangle, Text};

use super::canvas::{Drawn, LEADING, TYPE, label_style, pen, units};
use super::context::{ChartContext, PLAIN};
use super::frame::{self, Body, GAP, SIDE};
use super::panel::{LABEL_GAP, Mesh, Panel, Plotter};
use super::ruler::{Ruler, Tick};
use super::step::RoundStep;
use super::{Chart, HeatMap, Scale, Tile};
use crate::error::Result;
use crate::render::align::Align;
use crate::render::colour::{BLACK, Colour, MUTED, Palette};
use crate::render::picture::Picture;

/// One panel may be this much wider than its room, if that keeps the figures in its tiles.
const MOST_GROWTH: f32 = 1.6;
/// Around a figure, so that it stands apart from the next.
const PADDING: f32 = 0.5 * TYPE;
const LONGEST_ROW_LABEL: f32 = 170.0;
/// Labels no wider than this are taken for a sequence, such as levels.
const SHORT_LABEL: f32 = 2.2 * TYPE;
const UNLABELLED: &str = "There are too many columns to print a figure in each tile.";

/// What the panels share.
struct HeatLayout {
    across: usize,
    tile_width: f32,
    tile_height: f32,
    has_figures: bool,
    /// Then only the first panel of each row needs row labels.
    same_rows: bool,
}

pub fn draw<'a>(
    context: &ChartContext,
    chart: &'a Chart,
    scale: Scale,
    maps: &[HeatMap],
) -> Result<Body<'a>> {
    let layout = HeatLayout::new(context, maps);
    let mut panels = Vec::new();
    for (index, map) in maps.iter().enumerate() {
        let mut rows = layout.rows(context, map);
        if layout.same_rows && index % layout.across > 0 {
            rows.ticks.clear();
        }
        let columns = layout.columns(context, map);
        let tiles = |plotter: &mut Plotter| layout.tiles(plotter, map, scale, context.palette);
        let panel = Panel::draw(context, &map.title, columns, rows, Mesh::None, tiles)?;
        panels.push(panel);
    }
    Ok(Body {
        panels,
        across: layout.across,
        y_title: &chart.y_title,
        key: colour_bar(context, scale, &chart.unit)?,
        note: (!layout.has_figures).then_some(UNLABELLED),
    })
}

impl HeatLayout {
    fn new(context: &ChartContext, maps: &[HeatMap]) -> Self {
        let tiles = || maps.iter().flat_map(HeatMap::placed).map(|(_, tile)| tile);
        let margins = || tiles().filter_map(|tile| tile.margin.as_ref());
        let figures = tiles().map(|tile| &tile.label).chain(margins());
        let needed = context.measure(figures).max(TYPE) + PADDING;

        let same_rows = maps
            .array_windows()
            .all(|[one, next]| one.rows == next.rows);
        let columns = maps.iter().map(|map| map.columns.len()).fold(1, usize::max);
        let rows = maps.iter().flat_map(|map| row_labels(context, map));
        let row_labels: Vec<String> = rows.collect();
        let gutter = context.measure(&row_labels);
        // The width of a tile, if so many panels fill so much.
        let share = |across: usize, width: f32| {
            let gutters = gutter * if same_rows { 1.0 } else { across as f32 };
            let gaps = across as f32 * (GAP + LABEL_GAP) - GAP;
            (width - SIDE - gutters - gaps) / (across * columns) as f32
        };
        let abreast =
            (2..=maps.len().min(4)).rfind(|&count| share(count, context.widest) >= needed);
        let across = frame::balanced(maps.len(), abreast.unwrap_or(1));
        let has_figures = share(1, MOST_GROWTH * context.width) >= needed;
        let mut tile_width = share(across, context.width).min(needed.max(4.5 * TYPE));
        if has_figures {
            tile_width = tile_width.max(needed);
        }

        let lines = row_labels.iter().map(|label| label.lines().count());
        let mut lines = lines.fold(1, usize::max);
        if has_figures && margins().next().is_some() {
            lines = lines.max(2);
        }
        // Rows close up to fit a page, as far as their text allows.
        let least = match has_figures || gutter > SHORT_LABEL {
            true => lines as f32 * (LEADING + 3.0) - 2.0,
            false => 3.0,
        };
        let rows = maps.iter().map(|map| map.rows.len()).fold(1, usize::max);
        let stacked = (rows * maps.len().div_ceil(across)) as f32;
        Self {
            across,
            tile_width,
            tile_height: (context.width / stacked).min(1.65 * TYPE).max(least),
            has_figures,
            same_rows,
        }
    }

    /// Column `n` has its middle at `n`.
    fn columns(&self, context: &ChartContext, map: &HeatMap) -> Ruler {
        let count = map.columns.len().max(1);
        let length = count as f32 * self.tile_width;
        let ticks = numbered(map.columns.clone());
        // A printed figure needs its column's label.
        let may_skip = !self.has_figures && context.measure(&map.columns) <= SHORT_LABEL;
        Ruler::new(-0.5..count as f64 - 0.5, length, ticks).laid_out(context, may_skip)
    }

    /// Row `n`, counted from the top, has its middle at `n`.
    fn rows(&self, context: &ChartContext, map: &HeatMap) -> Ruler {
        let count = map.rows.len().max(1);
        let length = count as f32 * self.tile_height;
        let ticks = numbered(row_labels(context, map));
        Ruler::new(count as f64 - 0.5..-0.5, length, ticks).thinned(|_| LEADING)
    }

    fn tiles(&self, plotter: &mut Plotter, map: &HeatMap, scale: Scale, palette: Palette) -> Drawn {
        let corners = |(x, y): (f64, f64)| [(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)];
        let seam = units(if self.has_figures { 0.4 } else { 0.15 }) as u32;
        plotter.draw_series(map.placed().map(|(middle, tile)| {
            let colour = scale.colour(tile.value, palette);
            let mut block = Rectangle::new(corners(middle), colour.filled());
            block.set_margin(seam, seam, seam, seam);
            block
        }))?;
        let marked = map.placed().filter(|(_, tile)| tile.marked);
        let outline = |(middle, _)| Rectangle::new(corners(middle), pen(BLACK, 1.2));
        plotter.draw_series(marked.map(outline))?;
        if self.has_figures {
            plotter.draw_series(map.placed().map(|(middle, tile)| {
                let figure = match &tile.margin {
                    Some(margin) => format!("{}\n{margin}", tile.label),
                    None => tile.label.clone(),
                };
                Text::new(figure, middle, label_style())
            }))?;
        }
        Ok(())
    }
}

impl HeatMap {
    /// Each tile, after its column and row.
    fn placed(&self) -> impl Iterator<Item = ((f64, f64), &Tile)> {
        self.tiles.iter().enumerate().flat_map(|(y, row)| {
            let tiles = row.iter().enumerate();
            tiles.filter_map(move |(x, tile)| Some(((x as f64, y as f64), tile.as_ref()?)))
        })
    }
}

impl Scale {
    /// The least and greatest values.
    pub(super) fn ends(self) -> (f64, f64) {
        match self {
            Self::Rising(most) => (0.0, most.abs()),
            Self::Diverging(most) => (-most.abs(), most.abs()),
        }
    }

    fn colour(self, value: f64, palette: Palette) -> Colour {
        let (_, most) = self.ends();
        let share = if value == 0.0 { 0.0 } else { value / most };
        match self {
            Self::Rising(_) => palette.rising(share),
            Self::Diverging(_) => palette.diverging(share),
        }
    }
}

fn numbered(labels: Vec<String>) -> Vec<Tick> {
    (0..).map(f64::from).zip(labels).collect()
}

fn row_labels(context: &ChartContext, map: &HeatMap) -> Vec<String> {
    let room = LONGEST_ROW_LABEL.min(context.width / 4.0);
    let labels = map.rows.iter();
    labels.map(|label| context.label(label, room, 3)).collect()
}

fn colour_bar(context: &ChartContext, scale: Scale, unit: &str) -> Result<Picture> {
    const BANDS: u8 = 60;
    let (low, high) = scale.ends();
    let mut ticks = RoundStep::across(high - low).ticks(low, high);
    for (value, label) in &mut ticks {
        if low < 0.0 && *value > 0.0 {
            label.insert(0, '+');
        }
    }
    let values =
        Ruler::new(low..high, 260.0, ticks).thinned(|label| context.measure([label]) + TYPE);
    let height = Ruler::new(0.0..1.0, 8.0, Vec::new());
    let bands = |plotter: &mut Plotter| {
        let value = |band: f64| low + (high - low) * band / f64::from(BANDS);
        plotter.draw_series((0..BANDS).map(f64::from).map(|band| {
            let colour = scale.colour(value(band + 0.5), context.palette);
            // Each band runs under the next, so that no seam shows.
            Rectangle::new([(value(band), 1.0), (high, 0.0)], colour.filled())
        }))?;
        let edge = Rectangle::new([(low, 1.0), (high, 0.0)], pen(MUTED, 0.4));
        plotter.draw_series([edge])?;
        Ok(())
    };
    let bar = Panel::draw(context, "", values, height, Mesh::None, bands)?;
    let mut key = context.paragraph(unit, PLAIN.aligned(Align::Centre), 0.7 * context.width);
    let left = (key.width - bar.plot_width()) / 2.0 - bar.gutter;
    key.append(left, 2.0, bar.picture);
    Ok(key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::colour::{DIVERGING, RISING};

    #[test]
    fn zero_is_neutral_even_on_a_scale_of_zero() {
        let zero = |scale: Scale| scale.colour(0.0, Palette::Colour);
        assert_eq!(zero(Scale::Diverging(5.0)), DIVERGING[3]);
        assert_eq!(zero(Scale::Diverging(0.0)), DIVERGING[3]);
        assert_eq!(zero(Scale::Rising(0.0)), RISING[0]);
    }
}
