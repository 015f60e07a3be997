//! The shape that some cells make in their grid, where it is simple enough to name.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::axis::AxisName;
use super::compare::Pair;
use super::sweep::Sweep;

/// More values than this must make one run.
const MOST_LISTED: usize = 3;

/// The cells that meet every condition. With none, it is the whole grid.
#[derive(Clone, Debug, Default)]
pub struct Region {
    /// How far the Turn number is above the level.
    pub steps: Option<RangeInclusive<i64>>,
    /// Axes, each with the places along it that are inside.
    pub bounds: Vec<(usize, Vec<usize>)>,
}

/// How far the Turn number is above the level, if all these rules go by the same whole one.
pub fn steps(sweeps: &[&Sweep], cell: usize) -> Option<i64> {
    let first = sweeps.first()?;
    let turn = first.at(cell).turn.filter(|turn| turn.is_integer())?;
    let agrees = |sweep: &&Sweep| sweep.at(cell).reads_turn && sweep.at(cell).turn == Some(turn);
    let (situation, _) = first.cells.situation(cell);
    let steps = turn.to_integer() - situation.level;
    sweeps.iter().all(agrees).then_some(steps)
}

impl Region {
    /// The region that holds just these cells, if there is one. Only `axes` tell cells apart.
    pub fn of(members: &[usize], axes: &[usize], pair: &Pair) -> Option<Self> {
        let cells = &pair.base.cells;
        let all = cells.across(axes);
        let fits = |region: &Self| {
            let inside = all.iter().filter(|&&cell| region.holds(cell, pair));
            inside.count() == members.len()
        };
        let mut bounds = Vec::new();
        for &axis in axes {
            let places = members.iter().map(|&cell| cells.along(axis, cell));
            let places: BTreeSet<usize> = places.collect();
            if places.len() < cells.axes[axis].len() {
                bounds.push((axis, Vec::from_iter(places)));
            }
        }
        let block = Self {
            steps: None,
            bounds,
        };
        if fits(&block) {
            return block.is_simple().then_some(block);
        }

        let steps = members.iter().map(|&cell| steps(&pair.sweeps(), cell));
        let steps: BTreeSet<i64> = steps.collect::<Option<_>>()?;
        let mut band = Self {
            steps: Some(*steps.first()?..=*steps.last()?),
            ..block
        };
        // The Turn number goes first, so that a bound on the level is the one to stay.
        let is_level = |axis: usize| cells.axes[axis].name == AxisName::Level;
        let mut bounded: Vec<usize> = band.bounds.iter().map(|(axis, _)| *axis).collect();
        bounded.sort_by_key(|&axis| is_level(axis));
        for needless in bounded {
            let mut looser = band.clone();
            looser.bounds.retain(|(axis, _)| *axis != needless);
            if fits(&looser) {
                band = looser;
            }
        }
        (fits(&band) && band.is_simple()).then_some(band)
    }

    pub fn is_everywhere(&self) -> bool {
        self.steps.is_none() && self.bounds.is_empty()
    }

    fn holds(&self, cell: usize, pair: &Pair) -> bool {
        let cells = &pair.base.cells;
        let is_within = |(axis, places): &(usize, Vec<usize>)| {
            places.binary_search(&cells.along(*axis, cell)).is_ok()
        };
        let is_in_band = |band: &RangeInclusive<i64>| {
            steps(&pair.sweeps(), cell).is_some_and(|steps| band.contains(&steps))
        };
        self.bounds.iter().all(is_within) && self.steps.as_ref().is_none_or(is_in_band)
    }

    fn is_simple(&self) -> bool {
        let is_simple = |places: &[usize]| places.len() <= MOST_LISTED || is_run(places);
        self.bounds.iter().all(|(_, places)| is_simple(places))
    }
}

/// Whether some rising places have no gap.
pub fn is_run(places: &[usize]) -> bool {
    places.windows(2).all(|pair| pair[1] == pair[0] + 1)
}
