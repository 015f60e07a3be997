//! A grid's cells, numbered in grid order: the last axis varies fastest.

use super::group::Member;
use crate::creature::{Creature, HitDice};
use crate::number::Number;
use crate::rule::{Foe, Setting, Situation, View};
use crate::text::{listed, thousands};

#[derive(Clone, Debug)]
pub struct Cells {
    pub axes: Vec<Axis>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub name: String,
    pub points: Points,
}

#[derive(Clone, Debug)]
pub enum Points {
    Numbers(Vec<i64>),
    HitDice(Vec<HitDice>),
    Settings(Vec<Setting>),
    Creatures(Vec<Creature>),
    /// One encounter, seen as a whole and then, if it is mixed, kind by kind.
    Group(Vec<Member>),
}

/// What a mixed group as a whole is called, where its kinds have their names.
pub const WHOLE_GROUP: &str = "all";

impl Axis {
    pub fn len(&self) -> usize {
        match &self.points {
            Points::Numbers(points) => points.len(),
            Points::HitDice(points) => points.len(),
            Points::Settings(points) => points.len(),
            Points::Creatures(points) => points.len(),
            Points::Group(members) => members.len() + usize::from(members.len() > 1),
        }
    }

    pub fn label(&self, at: usize) -> String {
        match &self.points {
            Points::Numbers(points) => points[at].to_string(),
            Points::HitDice(points) => points[at].to_string(),
            Points::Settings(points) => points[at].to_string(),
            Points::Creatures(points) => {
                let creature = &points[at];
                // A range of Hit Dice makes neighbours of one name.
                let neighbours = points[at.saturating_sub(1)..]
                    .iter()
                    .take(2 + usize::from(at > 0));
                match neighbours.filter(|it| it.name == creature.name).count() {
                    1 => creature.name.clone(),
                    _ => format!("{} {}", creature.name, creature.hit_dice),
                }
            }
            Points::Group(members) => member(members, at)
                .map_or(WHOLE_GROUP, |at| &members[at].creature.name)
                .into(),
        }
    }

    pub fn labels(&self) -> Vec<String> {
        (0..self.len()).map(|at| self.label(at)).collect()
    }

    pub fn title(&self) -> &str {
        match self.name.as_str() {
            "creature" => "Creature",
            "level" => "Level",
            "turn" => "Turn number",
            "hd" => "HD",
            "specials" => "Asterisks",
            "count" => "Creatures",
            "rounds" => "Rounds",
            input => input,
        }
    }

    /// Every value, such as `1 to 12 HD`.
    pub fn extent(&self) -> String {
        const MOST_LISTED: usize = 6;
        let (first, last) = (self.label(0), self.label(self.len() - 1));
        let is_run = first.parse().is_ok_and(|first: i64| {
            (first..)
                .zip(self.labels())
                .all(|(at, it)| at.to_string() == it)
        });
        match self.len() {
            3.. if is_run => self.phrase(&format!("{first} to {last}")),
            ..=MOST_LISTED => self.phrase(&listed(self.labels())),
            values => format!(
                "{} ({} values)",
                self.phrase(&format!("{first} to {last}")),
                thousands(values)
            ),
        }
    }

    /// Such as `level 3`.
    pub fn phrase(&self, label: &str) -> String {
        match self.name.as_str() {
            "creature" => label.into(),
            "level" => format!("level {label}"),
            "turn" => format!("Turn {label}"),
            "hd" => format!("{label} HD"),
            "count" if label == "1" => "1 creature".into(),
            "count" => format!("{label} creatures"),
            "rounds" if label == "1" => "1 round".into(),
            "rounds" => format!("{label} rounds"),
            name => format!("{name} {label}"),
        }
    }
}

/// The member that a point of a group's axis speaks of, unless it is all of them.
fn member(members: &[Member], at: usize) -> Option<usize> {
    if members.len() == 1 {
        Some(0)
    } else {
        at.checked_sub(1)
    }
}

impl Cells {
    pub fn len(&self) -> usize {
        self.axes.iter().map(Axis::len).product()
    }

    pub fn axis(&self, name: &str) -> Option<usize> {
        self.axes.iter().position(|axis| axis.name == name)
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
            let (stride, length) = (self.stride(axis), self.axes[axis].len());
            (0..self.len()).any(|cell| cell / stride % length > 0 && !same(cell - stride, cell))
        };
        (0..self.axes.len()).filter(changes).collect()
    }

    /// Where a cell is along some axes, in words.
    pub fn describe(&self, cell: usize, axes: impl IntoIterator<Item = usize>) -> String {
        let phrase =
            |axis: usize| self.axes[axis].phrase(&self.axes[axis].label(self.along(axis, cell)));
        axes.into_iter().map(phrase).collect::<Vec<_>>().join(", ")
    }

    /// Every axis, in words.
    pub fn extent(&self) -> String {
        let extent = |axis: &Axis| match axis.name.as_str() {
            "creature" if axis.len() > 1 => format!("{} kinds of creature", thousands(axis.len())),
            _ => axis.extent(),
        };
        self.axes.iter().map(extent).collect::<Vec<_>>().join("; ")
    }

    /// The axes that have a single value.
    pub fn fixed(&self) -> impl Iterator<Item = usize> {
        (0..self.axes.len()).filter(|&axis| self.axes[axis].len() == 1)
    }

    /// The same grid with other points on one of its axes.
    pub fn with(&self, axis: usize, points: Points) -> Self {
        let mut cells = self.clone();
        cells.axes[axis].points = points;
        cells
    }

    /// The axes that output has a column for, beyond those that every grid has.
    pub fn further_axes(&self) -> Vec<usize> {
        let is_further = |axis: &Axis| {
            axis.len() > 1 && (axis.name == "rounds" || matches!(axis.points, Points::Settings(_)))
        };
        (0..self.axes.len())
            .filter(|&axis| is_further(&self.axes[axis]))
            .collect()
    }

    pub fn situation(&self, cell: usize) -> (Situation<'_>, View) {
        let (mut situation, mut view) = (Situation::default(), View::default());
        let hit_dice = HitDice {
            hd: Number::ONE,
            specials: 0,
        };
        let mut foe = Foe {
            name: None,
            hit_dice,
            turn: None,
            count: 1,
            traits: &[],
        };
        for (index, axis) in self.axes.iter().enumerate() {
            let at = self.along(index, cell);
            match &axis.points {
                Points::Numbers(numbers) => match axis.name.as_str() {
                    "level" => situation.level = numbers[at],
                    "turn" => foe.turn = Some(numbers[at].into()),
                    "specials" => foe.hit_dice.specials = numbers[at],
                    "count" => foe.count = numbers[at],
                    _ => situation.rounds = Some(numbers[at]),
                },
                Points::HitDice(hit_dice) => foe.hit_dice = hit_dice[at],
                Points::Settings(settings) => situation.settings.push((&axis.name, &settings[at])),
                Points::Creatures(creatures) => foe = Foe::of(&creatures[at], 1),
                Points::Group(members) => {
                    situation.foes = members
                        .iter()
                        .map(|it| Foe::of(&it.creature, it.count))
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
}
