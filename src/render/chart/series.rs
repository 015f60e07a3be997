//! Curves, dots and bars, with the intervals of simulated points.

use plotters::prelude::{PathElement, ShapeStyle};

use super::canvas::{Drawn, LEADING, pen};
use super::context::ChartContext;
use super::frame::{self, Body, GAP, SIDE};
use super::legend::Legend;
use super::look::{ChartLook, Manner};
use super::panel::{LABEL_GAP, Mesh, Panel, Plotter};
use super::ruler::Ruler;
use super::step::RoundStep;
use super::{Chart, Curves, Point, limits};
use crate::error::Result;
use crate::render::colour::{BLACK, MUTED};

/// Keeps markers at the ends of an axis inside the plot.
const INSET: f32 = 8.0;
/// Markers any closer would hide their line.
const MARKER_ROOM: f32 = 10.0;

pub fn draw<'a>(
    context: &ChartContext,
    chart: &'a Chart,
    manner: Manner,
    top: Option<f64>,
    panels: &[Curves],
) -> Result<Body<'a>> {
    let legend = Legend::new(panels, context.palette)?;
    let heights = Heights::new(top, panels);
    let gutter = heights.ruler(1.0, manner).breadth(context);
    let share =
        |across: usize| (context.width - SIDE - gutter + GAP) / across as f32 - GAP - LABEL_GAP;
    let least = least_width(manner, panels);
    let most = (2..=3).rfind(|&across| share(across) >= least);
    let across = frame::balanced(panels.len(), most.unwrap_or(1));
    let width = share(across).max(least);
    let height = (0.7 * width).clamp(160.0, 280.0);

    let mut drawn = Vec::new();
    for (index, panel) in panels.iter().enumerate() {
        let mut y = heights.ruler(height, manner);
        if index % across > 0 {
            y.ticks.iter_mut().for_each(|(_, label)| label.clear());
        }
        let spacing = Spacing::new(panel, manner, width);
        let x = spacing.ruler.clone();
        let x = x.laid_out(context, manner != Manner::Dots);
        let mesh = match manner {
            Manner::Lines | Manner::Bars => Mesh::Level,
            Manner::Dots => Mesh::Crossed,
        };
        let series = |plotter: &mut Plotter| {
            if heights.low < 0.0 {
                let ends = &spacing.ruler.ends;
                let zero = [(ends.start, 0.0), (ends.end, 0.0)];
                plotter.draw_series([PathElement::new(zero, pen(MUTED, 0.7))])?;
            }
            let looks = legend.looks(index);
            for (place, (curve, look)) in panel.curves.iter().zip(looks).enumerate() {
                let points = spacing.moved_aside(&curve.points, place);
                match manner {
                    Manner::Lines => line(plotter, &spacing, &points, look)?,
                    Manner::Dots => dots(plotter, &spacing, &points, look)?,
                    Manner::Bars => bars(plotter, &spacing, &points, look)?,
                }
            }
            Ok(())
        };
        drawn.push(Panel::draw(context, &panel.title, x, y, mesh, series)?);
    }
    Ok(Body {
        panels: drawn,
        across,
        y_title: match chart.y_title.as_str() {
            "" => &chart.unit,
            title => title,
        },
        key: legend.draw(context, manner)?,
        note: None,
    })
}

/// Every name needs its label, so many names make a wide plot.
fn least_width(manner: Manner, panels: &[Curves]) -> f32 {
    const NARROWEST: f32 = 170.0;
    let needed = |panel: &Curves| {
        let places = panel.ticks.len().min(limits::COLUMNS) as f32;
        let abreast = panel.curves.len() as f32;
        match manner {
            Manner::Lines => 0.0,
            Manner::Dots => places * LEADING,
            Manner::Bars => (places * abreast * 5.0).min(400.0),
        }
    };
    panels.iter().map(needed).fold(NARROWEST, f32::max)
}

fn points(panel: &Curves) -> impl Iterator<Item = &Point> {
    panel.curves.iter().flat_map(|curve| &curve.points)
}

/// The ends of the y axis. They take in 0 and every value, even one past the `top` asked for.
struct Heights {
    low: f64,
    high: f64,
    step: RoundStep,
}

impl Heights {
    fn new(top: Option<f64>, panels: &[Curves]) -> Self {
        let values = panels.iter().flat_map(points).flat_map(|point| {
            let (low, high) = point.interval.unwrap_or_default();
            [point.y, low, high]
        });
        let values: Vec<f64> = values.collect();
        let low = values.iter().copied().fold(0.0, f64::min);
        let high = values.iter().copied().fold(0.0, f64::max);
        let top = top.filter(|top| *top > 1e-290 && high <= top * (1.0 + 1e-9));
        let high = top.unwrap_or(if high - low > 1e-290 { high } else { 1.0 });
        let step = RoundStep::across(high - low);
        Self {
            low: step.below(low),
            high: top.unwrap_or(step.above(high)),
            step,
        }
    }

    fn ruler(&self, length: f32, manner: Manner) -> Ruler {
        let inset = (self.high - self.low) * f64::from(0.75 * INSET / length);
        let bottom = match manner {
            Manner::Bars => self.low,
            Manner::Lines | Manner::Dots => self.low - inset,
        };
        let ticks = self.step.ticks(self.low, self.high);
        Ruler::new(bottom..self.high + inset, length, ticks)
    }
}

/// Where things stand along the x axis. Lengths are in its values.
struct Spacing {
    ruler: Ruler,
    /// From one series to the next, where they stand side by side.
    pitch: f64,
    series: usize,
    /// The length of one point of type.
    point: f64,
}

impl Spacing {
    fn new(panel: &Curves, manner: Manner, length: f32) -> Self {
        let mut ticks = panel.ticks.clone();
        ticks.sort_by(|one, other| one.0.total_cmp(&other.0));
        let ticked = ticks.iter().map(|(x, _)| *x);
        let mut places: Vec<f64> = ticked.chain(points(panel).map(|point| point.x)).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        let first = places.first().copied().unwrap_or_default();
        let last = places.last().copied().unwrap_or_default();
        let gaps = places.array_windows().map(|[one, next]| next - one);
        let slot = gaps.reduce(f64::min).unwrap_or(1.0);

        let inset = match manner {
            Manner::Lines => (last - first) * f64::from(INSET / (length - 2.0 * INSET)),
            Manner::Dots | Manner::Bars => slot / 2.0,
        };
        let point = (last - first + 2.0 * inset) / f64::from(length);
        let series = panel.curves.len().max(1);
        let pitch = match manner {
            Manner::Lines => 0.0,
            Manner::Dots => (0.6 * slot / series as f64).min(f64::from(MARKER_ROOM) * point),
            Manner::Bars => (0.8 * slot / series as f64).min(48.0 * point),
        };
        Self {
            ruler: Ruler::new(first - inset..last + inset, length, ticks),
            pitch,
            series,
            point,
        }
    }

    /// The points of the series at this `place` among its panel's, from the left.
    fn moved_aside(&self, points: &[Point], place: usize) -> Vec<Point> {
        let aside = (place as f64 - (self.series - 1) as f64 / 2.0) * self.pitch;
        let mut points = points.to_vec();
        points.sort_by(|one, other| one.x.total_cmp(&other.x));
        points.iter_mut().for_each(|point| point.x += aside);
        points
    }
}

fn line(plotter: &mut Plotter, spacing: &Spacing, points: &[Point], look: ChartLook) -> Drawn {
    let mut path: Vec<(f64, f64)> = points.iter().map(|point| (point.x, point.y)).collect();
    look.line(plotter.plotting_area(), path.clone())?;
    intervals(plotter, points, 2.0 * spacing.point, look.thin())?;
    path.dedup_by(|next, last| {
        spacing.ruler.place(next.0) - spacing.ruler.place(last.0) < 0.7 * MARKER_ROOM
    });
    let mut places = path.into_iter();
    places.try_for_each(|place| look.marker(plotter.plotting_area(), place))
}

fn dots(plotter: &mut Plotter, spacing: &Spacing, points: &[Point], look: ChartLook) -> Drawn {
    intervals(plotter, points, 2.0 * spacing.point, look.thin())?;
    let mut points = points.iter();
    points.try_for_each(|point| look.marker(plotter.plotting_area(), (point.x, point.y)))
}

fn bars(plotter: &mut Plotter, spacing: &Spacing, points: &[Point], look: ChartLook) -> Drawn {
    let half = (0.47 * spacing.pitch).max(0.1 * spacing.point);
    for point in points {
        let corners = [(point.x - half, point.y), (point.x + half, 0.0)];
        look.bar(plotter.plotting_area(), corners)?;
    }
    let cap = half.min(2.0 * spacing.point);
    intervals(plotter, points, cap, pen(BLACK, 0.7))
}

/// `cap` is how far an interval's ends reach to each side.
fn intervals(plotter: &mut Plotter, points: &[Point], cap: f64, pen: ShapeStyle) -> Drawn {
    plotter.draw_series(points.iter().filter_map(|&Point { x, interval, .. }| {
        let (low, high) = interval?;
        let whisker = [
            (x - cap, low),
            (x + cap, low),
            (x, low),
            (x, high),
            (x - cap, high),
            (x + cap, high),
        ];
        Some(PathElement::new(whisker, pen))
    }))?;
    Ok(())
}
