//! Sweeps as heat maps, curves and maps of differences.

use super::figure::{self, scale, supported};
use super::grid;
use crate::metric::{Figure, Metric};
use crate::notes;
use crate::render::chart::{Chart, Curve, Curves, HeatMap, Plot, Point, Scale, Tile};
use crate::study::axis::Axis;
use crate::study::compare::Pair;
use crate::study::layout::Layout;
use crate::study::sweep::Sweep;
use crate::text::{capital, joined, listed, thousands};

pub fn heat(sweeps: &[Sweep], metric: &Metric, layout: &Layout) -> Chart {
    let tile = |sweep: &Sweep, cell| {
        let figure = sweep.figure(cell, metric);
        let label = figure::shown(
            figure,
            metric.is_chance(),
            if metric.is_chance() { 0 } else { 1 },
        );
        let margin = figure.estimate.as_ref().filter(|_| figure.exact.is_none());
        let margin = margin.map(|it| plus_or_minus(it.half_width() * scale(metric)));
        Some(Tile {
            value: figure.value()? * scale(metric),
            label,
            margin,
            marked: false,
        })
    };
    let panels = layout.panels.iter().flat_map(|&panel| {
        sweeps.iter().map(move |sweep| {
            map(layout, panel, own_name(sweeps, sweep), |cell| {
                tile(sweep, cell)
            })
        })
    });
    let panels: Vec<HeatMap> = panels.collect();
    let top = if metric.is_chance() {
        100.0
    } else {
        widest(&panels)
    };
    let chart = framed(
        sweeps,
        metric,
        layout,
        Plot::Heat {
            scale: Scale::Rising(top),
            panels,
        },
    );
    Chart {
        y_title: layout.cells.axes[layout.rows].title().into(),
        ..chart
    }
}

/// Other minus base, for each pair.
pub fn difference(pairs: &[Pair], metric: &Metric, layout: &Layout) -> Chart {
    let tile = |pair: &Pair, cell| {
        let (value, [base, other]) = (
            pair.difference(cell, metric)? * scale(metric),
            pair.figures(cell, metric),
        );
        let margin = pair
            .margin(cell, metric)
            .map(|margin| margin * scale(metric));
        let places = margin
            .map_or(1, supported)
            .min(if metric.is_chance() { 1 } else { 2 });
        let label = match margin {
            Some(_) if figure::plain(value, places) == "0" => "≈0".into(),
            _ => figure::signed(value, places),
        };
        let marked = (base.is_impossible() && other.is_possible())
            || (other.is_impossible() && base.is_possible());
        Some(Tile {
            value,
            label,
            margin: margin.map(plus_or_minus),
            marked,
        })
    };
    let name = |pair: &Pair| format!("{} − {}", pair.other.rule.name, pair.base.rule.name);
    let panels = layout.panels.iter().flat_map(|&panel| {
        pairs.iter().map(move |pair| {
            map(
                layout,
                panel,
                &if pairs.len() > 1 {
                    name(pair)
                } else {
                    String::new()
                },
                |cell| tile(pair, cell),
            )
        })
    });
    let panels: Vec<HeatMap> = panels.collect();
    let is_marked = tiles(&panels).any(|tile| tile.marked);
    let others = pairs.iter().map(|pair| &pair.other);
    let sweeps: Vec<Sweep> = [&pairs[0].base]
        .into_iter()
        .chain(others)
        .cloned()
        .collect();
    let mut chart = framed(
        &sweeps,
        metric,
        layout,
        Plot::Heat {
            scale: Scale::Diverging(widest(&panels)),
            panels,
        },
    );
    chart.title = format!("{}: {}", measure(metric), listed(pairs.iter().map(name)));
    chart.unit = if metric.is_chance() {
        "Difference (percentage points)"
    } else {
        "Difference"
    }
    .into();
    chart.y_title = layout.cells.axes[layout.rows].title().into();
    chart.notes.splice(
        0..0,
        is_marked.then(|| "An outlined cell is impossible under one rule only.".into()),
    );
    chart
}

/// A curve for each row, or for each rule if the rows are all alike.
pub fn curves(sweeps: &[Sweep], metric: &Metric, layout: &Layout, rows_differ: bool) -> Chart {
    let (cells, down) = (&layout.cells, &layout.cells.axes[layout.rows]);
    let ticks = ticks(&cells.axes[layout.columns]);
    let curve = |sweep: &Sweep, name: String, start| {
        let points = cells.line(layout.columns, start).zip(&ticks);
        Curve {
            name,
            points: points
                .filter_map(|(cell, (x, _))| point(*x, sweep.figure(cell, metric), metric))
                .collect(),
        }
    };
    let mut panels = Vec::new();
    for &panel in &layout.panels {
        let place = cells.describe(panel, layout.further.iter().copied());
        let mut add = |title, curves| {
            panels.push(Curves {
                title,
                ticks: ticks.clone(),
                curves,
            })
        };
        if rows_differ {
            for sweep in sweeps {
                let row = |start| curve(sweep, cells.describe(start, [layout.rows]), start);
                add(
                    joined([own_name(sweeps, sweep), &place], ": "),
                    cells.line(layout.rows, panel).map(row).collect(),
                );
            }
        } else {
            add(
                place,
                sweeps
                    .iter()
                    .map(|sweep| curve(sweep, sweep.rule.name.clone(), panel))
                    .collect(),
            );
        }
    }
    let mut chart = framed(
        sweeps,
        metric,
        layout,
        Plot::Curves {
            top: metric.is_chance().then_some(100.0),
            panels,
        },
    );
    if !rows_differ && !layout.further.contains(&layout.rows) {
        let lead = if down.len() > 1 { "the same for " } else { "" };
        chart.subtitle = format!(
            "{} {}.",
            chart.subtitle,
            capital(&format!("{lead}{}", down.extent()))
        );
    }
    chart
}

pub fn point(x: f64, figure: &Figure, metric: &Metric) -> Option<Point> {
    let interval = figure
        .estimate
        .as_ref()
        .map(|it| (it.low * scale(metric), it.high * scale(metric)));
    Some(Point {
        x,
        y: figure.value()? * scale(metric),
        interval,
    })
}

/// Numbers stand at their values, and anything else at even steps.
pub fn ticks(axis: &Axis) -> Vec<(f64, String)> {
    let labels = axis.labels();
    let numbers: Option<Vec<f64>> = (0..axis.len())
        .map(|at| axis.number(at).map(crate::number::to_f64))
        .collect();
    let numbers = numbers.filter(|numbers| numbers.is_sorted_by(|a, b| a < b));
    numbers
        .unwrap_or_else(|| (0..labels.len()).map(|at| at as f64).collect())
        .into_iter()
        .zip(labels)
        .collect()
}

/// What a metric is called in a title.
pub fn measure(metric: &Metric) -> String {
    match metric {
        Metric::Success => "Chance of success".into(),
        Metric::Destroy => "Chance to destroy".into(),
        Metric::Cleared => "Chance to clear the group".into(),
        mean => capital(&mean.meaning()),
    }
}

pub fn unit(metric: &Metric) -> String {
    if metric.is_chance() {
        format!("{} (%)", measure(metric))
    } else {
        format!("{} (mean)", capital(metric.name()))
    }
}

/// How the figures were made.
pub fn method(sweeps: &[Sweep], metric: &Metric, has_bars: bool) -> String {
    let figures = || {
        sweeps
            .iter()
            .flat_map(|sweep| sweep.range.clone().map(|cell| sweep.figure(cell, metric)))
    };
    let trials = figures().find_map(|it| Some(thousands(it.estimate.as_ref()?.trials)));
    let margin = figures()
        .filter_map(|it| Some(it.estimate.as_ref()?.half_width() * scale(metric)))
        .fold(0.0, f64::max);
    let bars = |trials| {
        format!(
            "bars are 95% intervals from {trials} trials, at most {}.",
            plus_or_minus(margin)
        )
    };
    match (
        trials,
        figures().all(|it| it.exact.is_some() || it.estimate.is_none()),
        has_bars,
    ) {
        (Some(trials), true, true) => format!("Lines are exact; {}", bars(trials)),
        (Some(trials), false, true) => capital(&bars(trials)),
        (Some(trials), false, false) => {
            format!("A ± is the 95% margin of a figure from {trials} trials.")
        }
        _ => "Exact figures.".into(),
    }
}

fn framed(sweeps: &[Sweep], metric: &Metric, layout: &Layout, plot: Plot) -> Chart {
    let cells = &layout.cells;
    let scope = joined(
        [
            &cells.describe(0, layout.fixed()),
            &grid::alike(layout).unwrap_or_default(),
        ],
        "; ",
    );
    let method = method(sweeps, metric, matches!(plot, Plot::Curves { .. }));
    Chart {
        title: format!(
            "{}: {}",
            measure(metric),
            listed(sweeps.iter().map(|sweep| &sweep.rule.name))
        ),
        subtitle: joined(
            [&capital(&metric.meaning()), &capital(&scope), &method],
            ". ",
        ),
        notes: sweeps.iter().flat_map(notes::of_sweep).collect(),
        x_title: cells.axes[layout.columns].title().into(),
        y_title: unit(metric),
        unit: unit(metric),
        plot,
    }
}

fn own_name<'a>(sweeps: &[Sweep], sweep: &'a Sweep) -> &'a str {
    if sweeps.len() > 1 {
        &sweep.rule.name
    } else {
        ""
    }
}

fn map(layout: &Layout, panel: usize, name: &str, tile: impl Fn(usize) -> Option<Tile>) -> HeatMap {
    let cells = &layout.cells;
    HeatMap {
        title: joined(
            [name, &cells.describe(panel, layout.further.iter().copied())],
            ": ",
        ),
        columns: cells.axes[layout.columns].labels(),
        rows: cells.axes[layout.rows].labels(),
        tiles: layout
            .matrix(panel)
            .map(|row| row.map(&tile).collect())
            .collect(),
    }
}

fn tiles(panels: &[HeatMap]) -> impl Iterator<Item = &Tile> {
    panels
        .iter()
        .flat_map(|panel| panel.tiles.iter().flatten().flatten())
}

/// A scale needs some width, even if every figure is 0.
pub fn widest(panels: &[HeatMap]) -> f64 {
    tiles(panels)
        .map(|tile| tile.value.abs())
        .filter(|&size| size > 0.0)
        .reduce(f64::max)
        .unwrap_or(1.0)
}

/// One digit, rounded up.
fn plus_or_minus(margin: f64) -> String {
    format!(
        "±{}",
        figure::outward(0.0, margin, supported(margin).min(2)).1
    )
}
