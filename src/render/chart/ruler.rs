//! One side of a plot, with labels that keep out of each other's way.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::canvas::{LEADING, TYPE};
use super::context::ChartContext;

/// The least space between labels that lie side by side.
const SPACE: f32 = 0.5 * TYPE;
/// How far a label may reach past the end of its plot.
const SPILL: f32 = 6.0;
const LONGEST_UPRIGHT: f32 = 150.0;

/// A value, and its label.
pub type Tick = (f64, String);

#[derive(Clone)]
pub struct Ruler {
    /// The values at the left and right edges, or at the bottom and top.
    pub ends: Range<f64>,
    /// In points.
    pub length: f32,
    /// In rising order.
    pub ticks: Vec<Tick>,
    pub upright: bool,
}

impl Ruler {
    pub fn new(ends: Range<f64>, length: f32, ticks: Vec<Tick>) -> Self {
        Self {
            ends,
            length,
            ticks,
            upright: false,
        }
    }

    /// How far along a value lies, from 0 to 1. A lone value stands in the middle.
    fn share(&self, value: f64) -> f64 {
        let Range { start, end } = self.ends;
        if start == end {
            0.5
        } else {
            (value - start) / (end - start)
        }
    }

    /// In points from its start.
    pub fn place(&self, value: f64) -> f32 {
        self.share(value) as f32 * self.length
    }

    fn labels(&self) -> impl Iterator<Item = &String> {
        self.ticks.iter().map(|(_, label)| label)
    }

    /// The room that its labels take beside a plot.
    pub fn breadth(&self, context: &ChartContext) -> f32 {
        context.measure(self.labels())
    }

    /// The room that its labels take under a plot.
    pub fn depth(&self, context: &ChartContext) -> f32 {
        if self.upright {
            return self.breadth(context);
        }
        let lines = self.labels().map(|label| label.lines().count());
        lines.fold(1, usize::max) as f32 * LEADING - 3.0
    }

    /// Makes the labels fit under a plot. Crowded ones wrap or stand upright, unless they are a
    /// `sequence`, in which a reader can fill in those that are left out.
    pub fn laid_out(self, context: &ChartContext, sequence: bool) -> Self {
        let width = |label: &String| context.measure([label]);
        let single = self.relabelled(|label| context.label(label, LONGEST_UPRIGHT, 1));
        if single.lies_flat(width) {
            return single;
        }
        if sequence {
            let mut inside = single.clone();
            inside.ticks.retain(|tick| single.holds(tick, width));
            let thinned = inside.thinned(|label| width(label) + 1.5 * SPACE);
            if thinned.ticks.len() > 2 {
                return thinned;
            }
        }
        let room = self.length / self.ticks.len() as f32 - SPACE;
        let words = self.labels().flat_map(|label| label.split(' '));
        if context.measure(&Vec::from_iter(words.map(String::from))) <= room {
            let wrapped = self.relabelled(|label| context.label(label, room, 3));
            if wrapped.lies_flat(width) {
                return wrapped;
            }
        }
        Self {
            upright: true,
            ..single.thinned(|_| TYPE)
        }
    }

    fn relabelled(&self, relabel: impl Fn(&str) -> String) -> Self {
        let ticks = self.ticks.iter();
        let ticks = ticks.map(|(value, label)| (*value, relabel(label)));
        Self::new(self.ends.clone(), self.length, ticks.collect())
    }

    fn lies_flat(&self, width: impl Fn(&String) -> f32 + Copy) -> bool {
        let room = |label: &String| width(label) + SPACE;
        let mut pairs = self.ticks.array_windows();
        self.ticks.iter().all(|tick| self.holds(tick, width))
            && pairs.all(|[one, next]| self.are_clear(one, next, &room))
    }

    fn holds(&self, (value, label): &Tick, width: impl Fn(&String) -> f32) -> bool {
        let place = self.place(*value);
        width(label) / 2.0 <= place.min(self.length - place) + SPILL
    }

    fn are_clear(&self, one: &Tick, next: &Tick, room: &impl Fn(&String) -> f32) -> bool {
        let apart = (self.place(next.0) - self.place(one.0)).abs();
        apart + 0.01 >= (room(&one.1) + room(&next.1)) / 2.0
    }

    /// Leaves out labels until each has its `room`. Even ticks keep an even stride.
    pub fn thinned(self, room: impl Fn(&String) -> f32) -> Self {
        let is_even = self.ticks.array_windows().all(|[one, two, three]| {
            let midway = f32::midpoint(self.place(one.0), self.place(three.0));
            (midway - self.place(two.0)).abs() < 0.01
        });
        let mut ticks = self.ticks.clone();
        if is_even {
            // Strides are easy to count in, and land on their own multiples if they can.
            let every = |stride: usize| {
                let mut starts = self.ticks.iter().take(stride);
                let start = starts.position(|(value, _)| value % stride as f64 == 0.0);
                let kept = self.ticks.iter().skip(start.unwrap_or(0));
                kept.step_by(stride).cloned().collect::<Vec<Tick>>()
            };
            let strides = (1..).filter(|stride| *stride < 5 || stride % 5 == 0);
            let is_clear = |kept: &Vec<Tick>| {
                let mut pairs = kept.array_windows();
                pairs.all(|[one, next]| self.are_clear(one, next, &room))
            };
            ticks = strides.map(every).find(is_clear).unwrap_or_default();
        } else {
            ticks.dedup_by(|next, last| !self.are_clear(last, next, &room));
        }
        Self { ticks, ..self }
    }
}

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.share(*value) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        self.ticks.iter().map(|(value, _)| *value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.ends.clone()
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(place, _)| place == value);
        tick.map(|(_, label)| label.clone()).unwrap_or_default()
    }
}
