//! A grid's cells, numbered in grid order: the last axis varies fastest.

use std::sync::Arc;

use indexmap::IndexSet;

use super::appearing::{Appearing, COUNT};
use super::axis::{Axis, AxisName, Points, member};
use super::limits::MOST_LEVEL;
use crate::creature::HitDice;
use crate::rule::{Foe, HIT_POINTS, Scope, Situation, View};

/// Cheap to clone, so that every answer can own its grid.
#[derive(Clone, Debug, Hash)]
pub struct Cells {
    pub axes: Arc<[Axis]>,
    /// Whether any of the rules that it is for uses hit points.
    pub has_hit_points: bool,
}

impl Cells {
    pub fn len(&self) -> usize {
        self.axes.iter().map(Axis::len).product()
    }

    pub fn axis(&self, name: &AxisName) -> Option<usize> {
        self.axes.iter().position(|axis| axis.name == *name)
    }

    /// The axis that a user means by this name.
    pub fn axis_called(&self, name: &str) -> Option<usize> {
        self.axes.iter().position(|axis| axis.name.as_str() == name)
    }

    pub fn level_axis(&self) -> usize {
        self.axis(&AxisName::Level).expect("every grid has levels")
    }

    /// In the order of their axis.
    pub fn levels(&self) -> &[i64] {
        match &self.axes[self.level_axis()].points {
            Points::Numbers(levels) => levels,
            _ => unreachable!("levels are whole numbers"),
        }
    }

    /// Whether the grid has several values along this axis.
    pub fn varies(&self, name: &AxisName) -> bool {
        self.axis(name)
            .is_some_and(|axis| self.axes[axis].len() > 1)
    }

    /// A cell's value along an axis.
    pub fn label(&self, axis: usize, cell: usize) -> String {
        self.axes[axis].label(self.along(axis, cell))
    }

    /// How far apart the cells are that differ by one step along an axis.
    pub fn stride(&self, axis: usize) -> usize {
        self.axes[axis + 1..].iter().map(Axis::len).product()
    }

    /// A cell's place along an axis.
    pub fn along(&self, axis: usize, cell: usize) -> usize {
        cell / self.stride(axis) % self.axes[axis].len()
    }

    /// The cells along an axis, from one that is at its start.
    pub fn line(&self, axis: usize, start: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (start..)
            .step_by(self.stride(axis))
            .take(self.axes[axis].len())
    }

    /// The cell that differs from this one only in being at the start of an axis.
    pub fn first_along(&self, axis: usize, cell: usize) -> usize {
        cell - self.along(axis, cell) * self.stride(axis)
    }

    /// Whether what was found in these cells was also found at every other value of an axis.
    pub fn is_throughout(&self, axis: usize, found: &IndexSet<usize>) -> bool {
        found.iter().all(|&cell| {
            let mut line = self.line(axis, self.first_along(axis, cell));
            line.all(|cell| found.contains(&cell))
        })
    }

    /// The cells that differ only along these axes, and are at the start of the others.
    pub fn across(&self, axes: &[usize]) -> Vec<usize> {
        axes.iter().fold(vec![0], |cells, &axis| {
            cells
                .into_iter()
                .flat_map(|cell| self.line(axis, cell))
                .collect()
        })
    }

    /// The axes along which anything changes. `same` compares two cells.
    pub fn changing(&self, same: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let changes = |&axis: &usize| {
            let stride = self.stride(axis);
            let length = self.axes[axis].len();
            (0..self.len())
                .any(|cell| !(cell / stride).is_multiple_of(length) && !same(cell - stride, cell))
        };
        (0..self.axes.len()).filter(changes).collect()
    }

    /// Where a cell is along some axes, in words.
    pub fn describe(&self, cell: usize, axes: impl IntoIterator<Item = usize>) -> String {
        let phrase = |axis: usize| self.axes[axis].name.phrase(&self.label(axis, cell));
        let has_value = |&axis: &usize| !self.label(axis, cell).is_empty();
        let axes = axes.into_iter().filter(has_value);
        axes.map(phrase).collect::<Vec<_>>().join(", ")
    }

    /// The axes that have a single value.
    pub fn fixed(&self) -> impl Iterator<Item = usize> {
        (0..self.axes.len()).filter(|&axis| self.axes[axis].len() == 1)
    }

    /// How many creatures a cell speaks of, at most.
    pub fn creatures(&self, cell: usize) -> f64 {
        let (situation, view) = self.situation(cell);
        let foes = situation.foes.iter().enumerate();
        let foes = foes.filter(|(index, _)| view.only.is_none_or(|only| only == *index));
        foes.map(|(_, foe)| foe.count as f64).sum()
    }

    /// The same grid with other points on one of its axes.
    pub fn with(&self, axis: usize, points: Points) -> Self {
        let mut axes = self.axes.to_vec();
        axes[axis].points = points;
        Self {
            axes: axes.into(),
            ..*self
        }
    }

    pub fn at_levels(&self, levels: &[i64]) -> Self {
        self.with(self.level_axis(), Points::Numbers(levels.into()))
    }

    /// The axes that output has a column for, beyond those that every grid has.
    pub fn further_axes(&self) -> Vec<usize> {
        let is_further = |axis: &Axis| {
            axis.len() > 1
                && matches!(
                    axis.name,
                    AxisName::Rounds | AxisName::Fight | AxisName::Input(_)
                )
        };
        (0..self.axes.len())
            .filter(|&axis| is_further(&self.axes[axis]))
            .collect()
    }

    /// What heads an axis's column of data. A rule's own input keeps its name.
    pub fn heading(&self, axis: usize) -> &str {
        let name = &self.axes[axis].name;
        match name {
            AxisName::Fight if self.axis(&AxisName::of(name.as_str())).is_some() => "fight_",
            _ => name.as_str(),
        }
    }

    /// Whether output has a column of hit points, other than that of an axis.
    pub fn shows_hit_points(&self) -> bool {
        self.has_hit_points && !self.varies(&AxisName::of(HIT_POINTS))
    }

    /// How many there are of each of a cell's foes.
    pub fn appearing(&self, cell: usize) -> Vec<Appearing> {
        let Some(axis) = self.axis(&AxisName::Count) else {
            return match &self.axes[0].points {
                Points::Group(members) => {
                    members.iter().map(|member| member.count.clone()).collect()
                }
                _ => vec![Appearing::Fixed(1)],
            };
        };
        let at = self.along(axis, cell);
        vec![match &self.axes[axis].points {
            Points::Numbers(numbers) => Appearing::Fixed(numbers[at]),
            Points::Appearing(points) => points[at].clone(),
            Points::Listed(numbers) => {
                numbers[&listed_number(&self.situation(cell).0.foes[0])].clone()
            }
            _ => unreachable!("no other points count creatures"),
        }]
    }

    /// A grid of one encounter, once its numbers have been rolled.
    pub fn with_numbers(&self, numbers: &[i64]) -> Self {
        if let Points::Group(members) = &self.axes[0].points {
            let mut members = members.clone();
            for (member, &number) in members.iter_mut().zip(numbers) {
                member.count = Appearing::Fixed(number);
            }
            return self.with(0, Points::Group(members));
        }
        let axis = self.axis(&AxisName::Count).expect("only a group has none");
        self.with(axis, Points::Numbers(numbers.into()))
    }

    pub fn situation(&self, cell: usize) -> (Situation<'_>, View) {
        let mut situation = Situation::default();
        let mut view = View::default();
        let mut foe = Foe::unnamed(HitDice::ONE, 1);
        for (index, axis) in self.axes.iter().enumerate() {
            let at = self.along(index, cell);
            match &axis.points {
                Points::Numbers(numbers) => match axis.name {
                    AxisName::Level => situation.level = numbers[at],
                    AxisName::Turn => foe.turn = Some(numbers[at].into()),
                    AxisName::Specials => {
                        let specials = numbers[at];
                        foe.hit_dice = foe.hit_dice.map(|size| HitDice { specials, ..size });
                    }
                    AxisName::Count => foe.count = numbers[at],
                    AxisName::Rounds => situation.rounds = Some(numbers[at]),
                    AxisName::Fight => situation.fight = Some(numbers[at]),
                    AxisName::Creature | AxisName::Hd | AxisName::Input(_) => {
                        unreachable!("these axes have points of their own kinds")
                    }
                },
                Points::HitDice(hit_dice) => foe.hit_dice = Some(hit_dice[at]),
                Points::Settings(settings) => {
                    situation.settings.push((axis.name.as_str(), &settings[at]))
                }
                Points::Creatures(creatures) => foe = Foe::of(&creatures[at], 1),
                Points::Appearing(points) => foe = points[at].of(foe),
                Points::Listed(numbers) => foe = numbers[&listed_number(&foe)].of(foe),
                Points::Group(members) => {
                    situation.foes = members
                        .iter()
                        .map(|member| member.count.of(Foe::of(&member.creature, 1)))
                        .collect();
                    view.only = member(members, at).filter(|_| members.len() > 1);
                }
            }
        }
        if situation.foes.is_empty() {
            situation.foes.push(foe);
        }
        (situation, view)
    }

    /// The grid, as a rule is spoken of in it.
    pub fn scope(&self) -> Scope<'_> {
        let varying = self.axes.iter().filter(|axis| axis.len() > 1);
        let levels = self.levels().iter().min().zip(self.levels().iter().max());
        let (situation, _) = self.situation(0);
        let has_asterisks = self.axes.iter().any(|axis| match &axis.points {
            Points::HitDice(all) => all.iter().any(|size| size.specials != all[0].specials),
            _ => false,
        });
        let varying = varying.map(|axis| axis.name.as_str());
        Scope {
            varying: varying.chain(has_asterisks.then_some("specials")).collect(),
            creatures_vary: self.varies(&AxisName::Creature),
            may_be_mixed: situation.foes.len() > 1,
            situation,
            levels: levels.map_or(1..=MOST_LEVEL, |(least, most)| *least..=*most),
            entry: None,
        }
    }
}

fn listed_number(foe: &Foe) -> Option<String> {
    let (_, text) = foe.traits.iter().find(|(name, _)| name == COUNT)?;
    Some(text.clone())
}
