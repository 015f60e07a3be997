//! Curves, with the intervals of simulated points.

use plotters::style::text_anchor::HPos;

use super::axis::{self, LABEL, Step};
use super::colour::{FAINT, MUTED};
use super::drawing::{Drawing, Pen, Xy};
use super::frame::{self, Body, Grid, Panel, USUAL};
use super::legend::{Legend, Look};
use super::{Chart, Curve, Curves, Point};
use crate::error::Result;

/// Keeps markers at the ends of an axis inside the plot.
const INSET: Xy = (14.0, 8.0);
const AXIS: Pen = Pen::solid(MUTED, 1.0);

pub fn draw<'a>(chart: &'a Chart, top: Option<f64>, panels: &[Curves]) -> Result<Body<'a>> {
    let legend = Legend::new(panels)?;
    let (ends, ticks) = y_axis(top, panels);
    let gutter = LABEL.widest(ticks.iter().map(|(_, label)| label)) + axis::GAP;
    let across = frame::balanced(panels.len(), 3);
    let width = (USUAL - gutter + frame::GAP) / across as f64 - frame::GAP;
    let size = (width, (width * 0.75).clamp(230.0, 400.0));

    let drawn = panels
        .iter()
        .zip(&legend.looks)
        .enumerate()
        .map(|(index, (panel, looks))| {
            let space = Space {
                size,
                x: x_ends(panel),
                y: ends,
            };
            let first = index % across == 0;
            let mut plot = Drawing::new(size.0, size.1 + 4.0);
            space.rule(&mut plot, &ticks, first);
            let foot = space.x_axis(&mut plot, panel);
            for (curve, look) in panel.curves.iter().zip(looks) {
                space.trace(&mut plot, curve, *look);
            }
            Panel {
                title: &panel.title,
                gutter: if first { gutter } else { 0.0 },
                plot,
                foot,
            }
        });
    let grid = Grid::new(drawn.collect(), across);
    Ok(Body {
        key: legend.draw(grid.width()),
        grid,
        y_title: if chart.y_title.is_empty() {
            &chart.unit
        } else {
            &chart.y_title
        },
        note: None,
    })
}

fn points(panel: &Curves) -> impl Iterator<Item = &Point> {
    panel.curves.iter().flat_map(|curve| &curve.points)
}

fn extremes(start: Xy, values: impl Iterator<Item = f64>) -> Xy {
    values.fold(start, |(low, high), value| {
        (low.min(value), high.max(value))
    })
}

fn x_ends(panel: &Curves) -> Xy {
    let ticks = panel.ticks.iter().map(|(x, _)| *x);
    let places = ticks.chain(points(panel).map(|point| point.x));
    extremes((f64::INFINITY, f64::NEG_INFINITY), places)
}

/// The ends and the ticks. They take in 0 and every value, even one past `top`.
fn y_axis(top: Option<f64>, panels: &[Curves]) -> (Xy, Vec<(f64, String)>) {
    let values = panels.iter().flat_map(points).flat_map(|point| {
        let (low, high) = point.interval.unwrap_or_default();
        [point.y, low, high]
    });
    let (low, high) = extremes((0.0, 0.0), values);
    let top = top.filter(|top| *top > 0.0 && high <= top * (1.0 + 1e-9));
    let high = top.unwrap_or(if high - low > 1e-290 { high } else { 1.0 });
    let step = Step::across(high - low);
    let (low, high) = (step.below(low), top.unwrap_or(step.above(high)));
    ((low, high), step.ticks(low, high))
}

/// Where values fall in a plot.
struct Space {
    size: Xy,
    x: Xy,
    y: Xy,
}

impl Space {
    fn x(&self, value: f64) -> f64 {
        INSET.0 + share(value, self.x) * (self.size.0 - 2.0 * INSET.0)
    }

    fn y(&self, value: f64) -> f64 {
        INSET.1 + (1.0 - share(value, self.y)) * (self.size.1 - 2.0 * INSET.1)
    }

    fn rule(&self, plot: &mut Drawing, ticks: &[(f64, String)], labelled: bool) {
        for (value, _) in ticks {
            let y = self.y(*value);
            let divides = *value == 0.0 && self.y.0 < 0.0;
            let pen = if divides {
                AXIS
            } else {
                Pen::solid(FAINT, 1.0)
            };
            plot.line([(0.0, y), (self.size.0, y)], pen);
        }
        for (value, label) in ticks.iter().filter(|_| labelled) {
            plot.text((-axis::GAP, self.y(*value)), label, LABEL, HPos::Right);
        }
    }

    /// Draws the axes, and returns the labels to go under them.
    fn x_axis(&self, plot: &mut Drawing, panel: &Curves) -> Drawing {
        let (width, height) = self.size;
        plot.line([(0.0, 0.0), (0.0, height), (width, height)], AXIS);
        let places = panel
            .ticks
            .iter()
            .map(|(x, label)| (self.x(*x), label.as_str()));
        let mut places: Vec<_> = places.collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let labels = axis::labels(&places, width, 6.0, LABEL, true);
        for &((x, _), _) in &labels.marks {
            plot.line([(x, height), (x, height + 4.0)], AXIS);
        }
        labels
    }

    fn trace(&self, plot: &mut Drawing, curve: &Curve, look: Look) {
        let mut points = curve.points.clone();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        let mut path: Vec<Xy> = points.iter().map(|p| (self.x(p.x), self.y(p.y))).collect();
        plot.line(path.clone(), look.line());
        for point in &points {
            if let Some((low, high)) = point.interval {
                let (x, low, high) = (self.x(point.x), self.y(low), self.y(high));
                let cap = |y| [(x - 3.0, y), (x + 3.0, y), (x, y)];
                let [left, right, middle] = cap(high);
                let whisker = [cap(low), [middle, left, right]].concat();
                plot.line(
                    whisker,
                    Pen {
                        width: 1.0,
                        ..look.thin()
                    },
                );
            }
        }
        // Markers that touched would hide the line.
        path.dedup_by(|next, last| (next.0 - last.0).hypot(next.1 - last.1) < 14.0);
        for at in path {
            plot.add(at, look.marker());
        }
    }
}

/// How far along its ends a value lies. A lone value stands in the middle.
fn share(value: f64, (low, high): Xy) -> f64 {
    if high > low {
        (value - low) / (high - low)
    } else {
        0.5
    }
}
