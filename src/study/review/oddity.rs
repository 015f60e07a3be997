//! What a review can find. Like findings are one oddity, with the worst of them first.

use indexmap::IndexMap;

use crate::metric::Metric;
use crate::study::compare::sort_key;

/// With more groups of steps than this, the fault is a habit of the rule, and is told once.
const MOST_APART: usize = 3;

pub enum Oddity {
    /// A higher level does worse, or a stronger creature is easier.
    Reversal(Vec<OddStep>),
    /// One level changes a chance far more than its neighbours do.
    Cliff(Vec<OddStep>),
    /// The cells of the levels that gain nothing against anything, lowest level first.
    Dead(Vec<usize>),
    Twins(Twins),
    /// All are of one outcome.
    Sliver(Vec<Sliver>),
}

/// From one cell to the next along an axis: up a level, or on to a stronger creature.
#[derive(Clone)]
pub struct OddStep {
    pub metric: Metric,
    pub axis: usize,
    pub from: usize,
    pub to: usize,
    /// How much the figure changes, either way.
    pub size: f64,
}

/// Rows that are hardly to be told apart.
pub struct Twins {
    pub axis: usize,
    /// Each set of them, by their places along it.
    pub families: Vec<Vec<usize>>,
    /// The widest gap between any two of a set. In a chain of twins, it can pass the limit for a pair.
    pub widest: f64,
    pub cells: Vec<usize>,
}

/// An outcome that only a face or two of a large die can give, in one cell.
pub struct Sliver {
    pub outcome: String,
    pub cell: usize,
    pub faces: Vec<i64>,
    pub sides: i64,
}

impl Oddity {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Reversal(_) => "reversal",
            Self::Cliff(_) => "cliff",
            Self::Dead(_) => "dead",
            Self::Twins(_) => "twins",
            Self::Sliver(_) => "sliver",
        }
    }

    /// The cells to mark. The first is the one that stands for them all.
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Reversal(steps) | Self::Cliff(steps) => {
                steps.iter().map(|step| step.to).collect()
            }
            Self::Dead(cells) | Self::Twins(Twins { cells, .. }) => cells.clone(),
            Self::Sliver(slivers) => slivers.iter().map(|sliver| sliver.cell).collect(),
        }
    }
}

/// Steps of one metric along one axis, largest first.
pub fn worst_first(mut steps: Vec<OddStep>) -> Vec<OddStep> {
    steps.sort_by_key(|step| -sort_key(step.size));
    steps
}

/// Groups the steps that come to the same `place`, and keeps their order.
pub fn grouped(steps: Vec<OddStep>, place: impl Fn(&OddStep) -> usize) -> Vec<Vec<OddStep>> {
    let mut groups = IndexMap::<usize, Vec<OddStep>>::new();
    for step in &steps {
        groups.entry(place(step)).or_default().push(step.clone());
    }
    if groups.len() > MOST_APART {
        return vec![steps];
    }
    groups.into_values().collect()
}
