//! Sweeps as heat maps, curves and maps of differences.

use super::figure::supported;
use super::lexicon::Lexicon;
use super::metrics::MetricWords;
use super::{figure, place};
use crate::metric::{Figure, Metric};
use crate::notes;
use crate::number::to_f64;
use crate::render::chart::{Chart, Curve, Curves, HeatMap, Plot, Point, Scale, Tile};
use crate::rule::heading;
use crate::study::axis::{Axis, AxisName};
use crate::study::layout::Layout;
use crate::study::plausible::could_be;
use crate::study::sweep::Sweep;
use crate::text::{joined, listed, only_if, thousands};

pub fn heat(sweeps: &[Sweep], metric: &Metric, layout: &Layout) -> Chart {
    let subject = Subject::new(sweeps, metric, layout);
    let tile = |sweep: &Sweep, cell| {
        let figure = sweep.figure(cell, metric);

        let estimate = figure.only_estimate();
        Some(Tile {
            value: figure.value()? * metric.scale(),
            label: figure::in_matrix(figure, metric),
            margin: estimate.map(|estimate| plus_or_minus(estimate.half_width() * metric.scale())),
            marked: false,
        })
    };
    let mut panels = Vec::new();
    for &panel in &layout.panels {
        for (rule, sweep) in sweeps.iter().enumerate() {
            panels.push(subject.map(panel, &subject.own_label(rule), |cell| tile(sweep, cell)));
        }
    }
    let top = if metric.is_chance() {
        100.0
    } else {
        widest(&panels)
    };
    subject.framed(Plot::Heat {
        scale: Scale::Rising(top),
        panels,
    })
}

/// Each further rule minus the first.
pub fn difference(sweeps: &[Sweep], metric: &Metric, layout: &Layout) -> Chart {
    let subject = Subject::new(sweeps, metric, layout);
    let mut panels = Vec::new();
    for &panel in &layout.panels {
        for (at, other) in sweeps.iter().enumerate().skip(1) {
            let label = match sweeps.len() {
                2 => String::new(),
                _ => subject.lexicon.label(at),
            };
            let tile = |cell| gap(&sweeps[0], other, metric, cell);
            panels.push(subject.map(panel, &label, tile));
        }
    }
    let is_marked = tiles(&panels).any(|tile| tile.marked);
    let mut chart = subject.framed(Plot::Heat {
        scale: Scale::Diverging(widest(&panels)),
        panels,
    });
    let base = subject.lexicon.name(0);
    let others = listed((1..sweeps.len()).map(|other| subject.lexicon.name(other)));
    let noun = &subject.words.noun;
    chart.title = format!("How the {noun} changes from {base} to {others}");
    chart.unit = format!("Change{}", only_if(metric.is_chance(), " (points)"));
    if is_marked {
        let note = "What is outlined can happen under one rule, but not under the other.";
        chart.notes.insert(0, note.into());
    }
    chart
}

pub fn gap(base: &Sweep, other: &Sweep, metric: &Metric, cell: usize) -> Option<Tile> {
    let value = other.minus(base, cell, metric)? * metric.scale();
    let margin = other.margin_from(base, cell, metric);
    let margin = margin.map(|margin| margin * metric.scale());

    let places = margin.map_or(1, supported).min(metric.fine_places());
    let label = match margin {
        Some(_) if figure::round(value, places) == 0.0 => "≈0".into(),
        _ => figure::signed(value, places),
    };
    let [base, other] = [base, other].map(|sweep| sweep.compared(cell, metric));
    Some(Tile {
        value,
        label,
        margin: margin.map(plus_or_minus),
        marked: (base.is_impossible() && other.is_possible())
            || (other.is_impossible() && base.is_possible()),
    })
}

/// A curve for each row, or for each rule if the rows are all alike.
pub fn curves(sweeps: &[Sweep], metric: &Metric, layout: &Layout, rows_differ: bool) -> Chart {
    let mut subject = Subject::new(sweeps, metric, layout);
    subject.shows_rows = rows_differ || layout.further.contains(&layout.rows);
    let cells = &layout.cells;
    let ticks = ticks(&cells.axes[layout.columns]);
    let curve = |sweep: &Sweep, name: String, start| {
        let places = cells.line(layout.columns, start).zip(&ticks);
        let places = places.filter(|(cell, _)| subject.could_be(*cell));
        let points =
            places.filter_map(|(cell, (x, _))| point(*x, sweep.figure(cell, metric), metric));
        Curve {
            name,
            points: points.collect(),
        }
    };
    let mut panels = Vec::new();
    let mut add = |title, mut curves: Vec<Curve>| {
        curves.retain(|curve| !curve.points.is_empty());
        panels.push(Curves {
            title,
            ticks: ticks.clone(),
            curves,
        });
    };
    for &panel in &layout.panels {
        let rules = sweeps.iter().enumerate();
        if rows_differ {
            for (rule, sweep) in rules {
                let row = |start| curve(sweep, subject.tag(start, &[layout.rows]), start);
                let rows = cells.line(layout.rows, panel).map(row);
                add(
                    subject.panel_title(panel, &subject.own_label(rule)),
                    rows.collect(),
                );
            }
        } else {
            let of_rule = |(rule, sweep)| curve(sweep, subject.lexicon.label(rule), panel);
            add(subject.panel_title(panel, ""), rules.map(of_rule).collect());
        }
    }
    let top = metric.is_chance().then_some(100.0);
    subject.framed(match rising_numbers(&cells.axes[layout.columns]) {
        Some(_) => Plot::Curves { top, panels },
        None => Plot::Dots { top, panels },
    })
}

pub fn point(x: f64, figure: &Figure, metric: &Metric) -> Option<Point> {
    let scale = metric.scale();
    let estimate = figure.estimate.as_ref();
    Some(Point {
        x,
        y: figure.value()? * scale,
        interval: estimate.map(|estimate| (estimate.low * scale, estimate.high * scale)),
    })
}

/// Numbers stand at their values, and anything else at even steps.
fn ticks(axis: &Axis) -> Vec<(f64, String)> {
    let even_steps = || (0..axis.len()).map(|place| place as f64).collect();
    let places = rising_numbers(axis).unwrap_or_else(even_steps);
    places.into_iter().zip(place::labels(axis)).collect()
}

/// `None` for an axis of names, or of numbers in the user's own order.
fn rising_numbers(axis: &Axis) -> Option<Vec<f64>> {
    let numbers = (0..axis.len()).map(|place| axis.number(place).map(to_f64));
    let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
    numbers
        .is_sorted_by(|one, next| one < next)
        .then_some(numbers)
}

/// How the figures were made, unless they are simply exact.
fn method(sweeps: &[Sweep], metric: &Metric, has_bars: bool) -> Option<String> {
    let figures = Vec::from_iter(sweeps.iter().flat_map(|sweep| sweep.figures(metric)));
    let estimates = figures.iter().filter_map(|figure| figure.estimate.as_ref());
    let trials = thousands(estimates.clone().next()?.trials);
    let margins = estimates.map(|estimate| estimate.half_width());
    let widest = plus_or_minus(margins.fold(0.0, f64::max) * metric.scale());
    let bars = format!("the 95% margins of {trials} simulated trials, at most {widest}");
    let is_exact = figures
        .iter()
        .all(|figure| figure.only_estimate().is_none());
    Some(match (is_exact, has_bars) {
        (true, false) => return None,
        (true, true) => format!("The figures are exact. As a check, bars show {bars}."),
        (false, true) => format!("Bars show {bars}."),
        (false, false) => format!("A figure with ± is from {trials} trials, with its 95% margin."),
    })
}

/// What one chart is of.
struct Subject<'a> {
    sweeps: &'a [Sweep],
    metric: &'a Metric,
    layout: &'a Layout,
    lexicon: Lexicon<'a>,
    words: MetricWords,
    /// False where the rows are all alike, and are drawn once.
    shows_rows: bool,
}

impl<'a> Subject<'a> {
    fn new(sweeps: &'a [Sweep], metric: &'a Metric, layout: &'a Layout) -> Self {
        let lexicon = Lexicon::of_sweeps(sweeps);
        Self {
            sweeps,
            metric,
            layout,
            words: MetricWords::of(metric, &lexicon),
            lexicon,
            shows_rows: true,
        }
    }

    /// The axes whose several values can be told apart in the chart.
    fn shown(&self) -> Vec<usize> {
        let layout = self.layout;
        let rows = self.shows_rows.then_some(layout.rows);
        let axes = rows.into_iter().chain([layout.columns]);
        axes.chain(layout.further.iter().copied()).collect()
    }

    /// A chart that tells both a creature's Turn number and its Hit Dice shows only those that go
    /// together, under at least one of the rules.
    fn could_be(&self, cell: usize) -> bool {
        let cells = &self.layout.cells;
        let shown = self.shown();
        let is_shown = |name| cells.axis(name).is_some_and(|axis| shown.contains(&axis));
        let tells_both =
            is_shown(&AxisName::Turn) && cells.varies(&AxisName::Turn) && is_shown(&AxisName::Hd);
        let mut rules = self.sweeps.iter().map(|sweep| &sweep.rule);
        !tells_both || rules.any(|rule| could_be(rule, cells, cell))
    }

    fn own_label(&self, rule: usize) -> String {
        match self.sweeps.len() {
            1 => String::new(),
            _ => self.lexicon.label(rule),
        }
    }

    fn tag(&self, cell: usize, axes: &[usize]) -> String {
        heading(&place::tag(&self.layout.cells, cell, axes, &self.lexicon))
    }

    fn panel_title(&self, panel: usize, rule: &str) -> String {
        joined([rule, &self.tag(panel, &self.layout.further)], ": ")
    }

    fn map(&self, panel: usize, rule: &str, tile: impl Fn(usize) -> Option<Tile>) -> HeatMap {
        let layout = self.layout;
        let tile = |cell| self.could_be(cell).then(|| tile(cell)).flatten();
        let rows = layout.matrix(panel).map(|row| row.map(tile).collect());
        HeatMap {
            title: self.panel_title(panel, rule),
            columns: place::labels(&layout.cells.axes[layout.columns]),
            rows: place::labels(&layout.cells.axes[layout.rows]),
            tiles: rows.collect(),
        }
    }

    /// What is measured, what is held fixed, and what makes no difference.
    fn subtitle(&self) -> String {
        let cells = &self.layout.cells;
        let shown = self.shown();
        let unshown = (0..cells.axes.len()).filter(|axis| !shown.contains(axis));
        let (fixed, idle): (Vec<usize>, Vec<usize>) =
            unshown.partition(|&axis| cells.axes[axis].len() == 1);
        let fixed = place::extent(cells, fixed, &self.lexicon);
        let mut text = heading(&joined([&self.words.meaning, &fixed], ", ")) + ".";
        if !idle.is_empty() {
            text += &format!(" It is {}.", place::alike(cells, idle, &self.lexicon));
        }
        text
    }

    fn framed(&self, plot: Plot) -> Chart {
        let layout = self.layout;
        let axis_title = |axis: usize| place::title(&layout.cells.axes[axis], &self.lexicon);
        let is_map = matches!(plot, Plot::Heat { .. });
        let unit = self.words.unit();
        let mut notes = Vec::new();
        let mut cells = layout
            .panels
            .iter()
            .flat_map(|&panel| layout.matrix(panel).flatten());
        if !cells.all(|cell| self.could_be(cell)) {
            let words = &self.lexicon.words;
            notes.push(format!(
                "A {} is left out where no {} of those Hit Dice could have it.",
                words.turn, words.creature
            ));
        }
        notes.extend(self.sweeps.iter().flat_map(notes::of_sweep));
        notes.extend(method(self.sweeps, self.metric, !is_map));
        Chart {
            title: format!("{} under {}", self.words.title(), self.lexicon.all()),
            subtitle: self.subtitle(),
            notes,
            x_title: axis_title(layout.columns),
            y_title: if is_map {
                axis_title(layout.rows)
            } else {
                unit.clone()
            },
            unit,
            plot,
        }
    }
}

fn tiles(panels: &[HeatMap]) -> impl Iterator<Item = &Tile> {
    let rows = panels.iter().flat_map(|panel| &panel.tiles);
    rows.flatten().flatten()
}

/// A scale needs some width, even if every figure is 0.
pub fn widest(panels: &[HeatMap]) -> f64 {
    let sizes = tiles(panels).map(|tile| tile.value.abs());
    sizes
        .filter(|&size| size > 0.0)
        .reduce(f64::max)
        .unwrap_or(1.0)
}

fn plus_or_minus(margin: f64) -> String {
    format!("±{}", figure::rounded_up(margin))
}
