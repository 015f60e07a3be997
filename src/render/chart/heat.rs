//! Heat maps.

use plotters::style::text_anchor::HPos;
use plotters::style::{BLACK, WHITE};

use super::axis::{self, LABEL, Step};
use super::colour::{MUTED, ink_on};
use super::drawing::{Drawing, Mark, Pen, Xy};
use super::font::Font;
use super::frame::{self, Body, Grid, Panel, USUAL};
use super::{Chart, HeatMap, Scale, Tile};

/// Past this width, figures would print well under 5 points at 180 mm across.
const WIDEST: f64 = 1240.0;
const ROOMY: Font = Font::new(13.0);
const TIGHT: Font = Font::new(12.0).narrow();
/// From one line of row labels to the next.
const LINE: f64 = 15.0;
const LONGEST_ROW_LABEL: f64 = 230.0;
const UNLABELLED: &str = "There are too many columns to print a figure in each tile.";

/// What the panels share.
struct Layout {
    across: usize,
    tile: Xy,
    /// None where figures would be too small to read.
    font: Option<Font>,
    /// Only the first panel of each row needs row labels.
    same_rows: bool,
}

pub fn draw<'a>(chart: &'a Chart, scale: Scale, maps: &[HeatMap]) -> Body<'a> {
    let layout = Layout::new(maps);
    // A printed figure needs its column's label.
    let skip = layout.font.is_none();
    let panels = maps.iter().enumerate().map(|(index, map)| {
        let mut plot = layout.tiles(map, scale);
        let labelled = !layout.same_rows || index % layout.across == 0;
        if labelled {
            layout.label_rows(map, &mut plot);
        }
        let places = map.columns.iter().enumerate();
        let places = places.map(|(x, label)| ((x as f64 + 0.5) * layout.tile.0, label.as_str()));
        Panel {
            title: &map.title,
            gutter: if labelled { gutter(map) } else { 0.0 },
            foot: axis::labels(&Vec::from_iter(places), plot.width, 6.0, LABEL, skip),
            plot,
        }
    });
    let grid = Grid::new(panels.collect(), layout.across);
    Body {
        key: colour_bar(scale, &chart.unit, grid.zoom()),
        grid,
        y_title: &chart.y_title,
        note: layout.font.is_none().then_some(UNLABELLED),
    }
}

impl Layout {
    fn new(maps: &[HeatMap]) -> Self {
        let tiles = || {
            maps.iter()
                .flat_map(|map| map.tiles.iter().flatten().flatten())
        };
        let margins = || tiles().filter_map(|tile| tile.margin.as_ref());
        let outline = if tiles().any(|tile| tile.marked) {
            3.0
        } else {
            0.0
        };
        let needed = |font: Font, padding: f64| {
            let labels = font.widest(tiles().map(|tile| &tile.label));
            labels.max(smaller(font).widest(margins())).max(18.0) + padding + outline
        };
        let (roomy, tight) = (needed(ROOMY, 8.0), needed(TIGHT, 3.5));

        let same_rows = maps.array_windows().all(|[a, b]| a.rows == b.rows);
        let columns = maps.iter().map(|map| map.columns.len()).fold(1, usize::max);
        let gutters: Vec<f64> = maps.iter().map(gutter).collect();
        // The width of a tile, if so many panels fill so much.
        let share = |across: usize, width: f64| {
            let widest = |x| {
                gutters
                    .iter()
                    .copied()
                    .skip(x)
                    .step_by(across)
                    .fold(0.0, f64::max)
            };
            let labels: f64 = (0..if same_rows { 1 } else { across }).map(widest).sum();
            (width - labels - (across - 1) as f64 * frame::GAP) / (across * columns) as f64
        };
        let fit = (1..=maps.len().min(4))
            .rev()
            .find(|&n| share(n, WIDEST) >= tight);
        let across = frame::balanced(maps.len(), fit.unwrap_or(1));
        let width = share(across, USUAL).min(roomy.max(64.0));
        let (width, font) = match fit {
            Some(_) if width >= roomy => (width, Some(ROOMY)),
            Some(_) => (width.max(tight), Some(TIGHT)),
            None => (width, None),
        };

        let labels = || maps.iter().flat_map(|map| &map.rows);
        let lines = labels().map(|row| row_label(row).len()).fold(1, usize::max);
        let rows = maps.iter().map(|map| map.rows.len()).fold(1, usize::max);
        let stacked = (rows * maps.len().div_ceil(across)) as f64;
        // Rows close up to fit a page, as far as their text allows.
        let least = match font {
            _ if lines > 1 => lines as f64 * LINE + 6.0,
            None if labels().all(|row| axis::is_number(row)) => 4.0,
            Some(_) if margins().next().is_some() => 34.0,
            _ => LINE + 2.0 + outline,
        };
        let tile = (width, (USUAL / stacked).min(25.0).max(least));
        Self {
            across,
            tile,
            font,
            same_rows,
        }
    }

    fn tiles(&self, map: &HeatMap, scale: Scale) -> Drawing {
        let (width, height) = self.tile;
        let mut plot = Drawing::new(
            map.columns.len() as f64 * width,
            map.rows.len() as f64 * height,
        );
        let mut tiles: Vec<(Xy, &Tile)> = Vec::new();
        for (y, row) in map.tiles.iter().enumerate() {
            let present = row
                .iter()
                .enumerate()
                .filter_map(|(x, tile)| Some((x, tile.as_ref()?)));
            tiles.extend(present.map(|(x, tile)| ((x as f64 * width, y as f64 * height), tile)));
        }
        // Tiles that look alike share their style in the file.
        tiles.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));

        let seam = if self.font.is_some() { 0.5 } else { 0.25 };
        let inset = |by: f64| (width - 2.0 * by, height - 2.0 * by);
        for &((x, y), tile) in &tiles {
            plot.add(
                (x + seam, y + seam),
                Mark::Block(inset(seam), scale.colour(tile.value)),
            );
        }
        // White inside the black keeps the outline plain on dark tiles.
        for (by, pen) in [
            (1.25, Pen::solid(WHITE, 1.0)),
            (0.0, Pen::solid(BLACK, 1.75)),
        ] {
            for ((x, y), _) in tiles.iter().filter(|(_, tile)| tile.marked) {
                plot.outline((x + by, y + by), inset(by), pen);
            }
        }
        let Some(font) = self.font else { return plot };
        let mut margins = Drawing::default();
        for ((x, y), tile) in tiles {
            let font = font.coloured(ink_on(scale.colour(tile.value)));
            let (x, mut y) = (x + width / 2.0, y + height / 2.0);
            if let Some(margin) = &tile.margin {
                margins.text((x, y + 7.5), margin, smaller(font), HPos::Center);
                y -= 6.0;
            }
            plot.text((x, y), &tile.label, font, HPos::Center);
        }
        plot.place((0.0, 0.0), margins);
        plot
    }

    fn label_rows(&self, map: &HeatMap, plot: &mut Drawing) {
        let stride = (LINE / self.tile.1).ceil() as usize;
        for (row, label) in map.rows.iter().enumerate().step_by(stride) {
            let lines = row_label(label);
            for (index, line) in lines.iter().enumerate() {
                let offset = (index as f64 + 0.5 - lines.len() as f64 / 2.0) * LINE;
                let y = (row as f64 + 0.5) * self.tile.1 + offset;
                plot.text((-axis::GAP, y), line, LABEL, HPos::Right);
            }
        }
    }
}

fn smaller(font: Font) -> Font {
    Font {
        size: font.size - 2.0,
        ..font
    }
}

fn row_label(label: &str) -> Vec<String> {
    LABEL.wrap(label, LONGEST_ROW_LABEL, 3)
}

fn gutter(map: &HeatMap) -> f64 {
    LABEL.widest(map.rows.iter().flat_map(|row| row_label(row))) + axis::GAP
}

fn colour_bar(scale: Scale, unit: &str, zoom: f64) -> Drawing {
    const BANDS: u8 = 60;
    let font = Font::new((LABEL.size * zoom).round());
    let (low, high) = scale.ends();
    // A scale of 0 has one colour, and needs only a swatch.
    let (width, bands) = if high > low {
        (360.0 * zoom, BANDS)
    } else {
        (60.0, 1)
    };
    let height = 12.0 * zoom;
    let mut bar = Drawing::new(width, height + 4.0);
    for band in (0..bands).map(f64::from) {
        let x = width * band / f64::from(bands);
        let value = low + (high - low) * (band + 0.5) / f64::from(bands);
        // Each band runs under the next, so that no seam shows.
        bar.add(
            (x, 0.0),
            Mark::Block((width - x, height), scale.colour(value)),
        );
    }
    let edge = Pen::solid(MUTED, 0.75);
    bar.outline((0.0, 0.0), (width, height), edge);

    let mut ticks = Step::across(high - low).ticks(low, high);
    let mut places = Vec::new();
    for (value, label) in &mut ticks {
        if low < 0.0 && *value > 0.0 {
            label.insert(0, '+');
        }
        let x = width
            * if high > low {
                (*value - low) / (high - low)
            } else {
                0.5
            };
        bar.line([(x, height), (x, height + 4.0)], edge);
        places.push((x, label.as_str()));
    }
    bar.append(0.0, 1.0, axis::labels(&places, width, 100.0, font, true));

    let mut key = Drawing::new(560.0 * zoom, 0.0);
    key.append(
        0.0,
        0.0,
        Drawing::paragraph(unit, font, key.width, HPos::Center),
    );
    key.append((key.width - width) / 2.0, 3.0, bar);
    key
}
