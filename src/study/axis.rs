//! One axis of a grid: what it sets, and the values that it takes.

use std::collections::BTreeMap;
use std::collections::HashMap;
use std::fmt;

use super::appearing::Appearing;
use super::group::Member;
use crate::creature::{Creature, CreatureList, HitDice};
use crate::number::Number;
use crate::rule::Setting;

/// What a mixed group as a whole is called, where its kinds have their names.
pub const WHOLE_GROUP: &str = "all";
const AS_LISTED: &str = "as listed";

#[derive(Clone, Debug, Hash)]
pub struct Axis {
    pub name: AxisName,
    pub points: Points,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AxisName {
    Creature,
    Level,
    Turn,
    Hd,
    Specials,
    Count,
    Rounds,
    /// The length of a fight in which creatures come back.
    Fight,
    /// An input of a rule, or in a search one of its values.
    Input(String),
}

#[derive(Clone, Debug, Hash)]
pub enum Points {
    Numbers(Vec<i64>),
    HitDice(Vec<HitDice>),
    Settings(Vec<Setting>),
    Creatures(CreatureList),
    /// One encounter, seen as a whole and then, if it is mixed, kind by kind.
    Group(Vec<Member>),
    /// Numbers of creatures, some of which are rolled.
    Appearing(Vec<Appearing>),
    /// One point: each creature has its own number, which is kept here by its text in the bestiary.
    Listed(BTreeMap<Option<String>, Appearing>),
}

impl AxisName {
    /// Those that take values whatever the rule, in grid order.
    pub const STANDARD: [Self; 7] = [
        Self::Level,
        Self::Turn,
        Self::Hd,
        Self::Specials,
        Self::Count,
        Self::Rounds,
        Self::Fight,
    ];

    /// Any name but a standard one is an input's. So is `fight`, until no rule is seen to have one.
    pub fn of(name: &str) -> Self {
        let standard = Self::STANDARD
            .into_iter()
            .find(|axis| axis.as_str() == name && *axis != Self::Fight);
        standard.unwrap_or_else(|| Self::Input(name.into()))
    }

    /// As it is typed, and as it heads a column of data.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Creature => "creature",
            Self::Level => "level",
            Self::Turn => "turn",
            Self::Hd => "hd",
            Self::Specials => "specials",
            Self::Count => "count",
            Self::Rounds => "rounds",
            Self::Fight => "fight",
            Self::Input(name) => name,
        }
    }

    /// A value with its unit, such as `level 3`. This is how an error names its place.
    pub fn phrase(&self, label: &str) -> String {
        match self {
            Self::Creature => label.into(),
            Self::Level => format!("level {label}"),
            Self::Turn => format!("Turn {label}"),
            Self::Hd => format!("{label} HD"),
            Self::Count if label == "1" => "1 creature".into(),
            Self::Count if label == AS_LISTED => "the number appearing".into(),
            Self::Count => format!("{label} creatures"),
            Self::Rounds if label == "1" => "1 round".into(),
            Self::Rounds => format!("{label} rounds"),
            Self::Fight if label == "1" => "a fight of 1 round".into(),
            Self::Fight => format!("a fight of {label} rounds"),
            Self::Specials | Self::Input(_) => format!("{self} {label}"),
        }
    }
}

impl fmt::Display for AxisName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Axis {
    pub fn len(&self) -> usize {
        match &self.points {
            Points::Numbers(points) => points.len(),
            Points::HitDice(points) => points.len(),
            Points::Settings(points) => points.len(),
            Points::Creatures(points) => points.len(),
            Points::Appearing(points) => points.len(),
            Points::Listed(_) => 1,
            Points::Group(members) if members.len() == 1 => 1,
            Points::Group(members) => 1 + members.len(),
        }
    }

    pub fn label(&self, at: usize) -> String {
        match &self.points {
            Points::Numbers(points) => points[at].to_string(),
            Points::HitDice(points) => points[at].spelling(),
            Points::Settings(points) => points[at].to_string(),
            Points::Appearing(points) => points[at].to_string(),
            Points::Listed(_) => AS_LISTED.into(),
            Points::Creatures(creatures) => creature_label(creatures, at),
            Points::Group(members) => match member(members, at) {
                Some(member) => members[member].creature.name.clone(),
                None => WHOLE_GROUP.into(),
            },
        }
    }

    pub fn labels(&self) -> Vec<String> {
        (0..self.len()).map(|at| self.label(at)).collect()
    }

    /// A value, if it is a plain number.
    pub fn number(&self, at: usize) -> Option<Number> {
        match &self.points {
            Points::Numbers(numbers) => Some(numbers[at].into()),
            Points::HitDice(hit_dice) => (hit_dice[at].specials == 0).then_some(hit_dice[at].hd),
            Points::Settings(settings) => match settings[at] {
                Setting::Number(number) => Some(number),
                _ => None,
            },
            Points::Creatures(_) | Points::Group(_) | Points::Appearing(_) | Points::Listed(_) => {
                None
            }
        }
    }

    /// Whether the values are whole numbers that go up in ones.
    pub fn is_run(&self) -> bool {
        let whole = |at| {
            self.number(at)
                .filter(Number::is_integer)
                .map(|number| number.to_integer())
        };
        whole(0).is_some_and(|first| {
            (0..self.len()).all(|at| whole(at) == first.checked_add(at as i64))
        })
    }
}

/// A range of Hit Dice makes neighbours of one name, which their Hit Dice then tell apart.
fn creature_label(creatures: &[Creature], at: usize) -> String {
    let creature = &creatures[at];
    let neighbours = [creatures[..at].last(), creatures.get(at + 1)];
    let mut neighbours = neighbours.into_iter().flatten();
    match creature.hit_dice {
        Some(hit_dice) if neighbours.any(|neighbour| neighbour.name == creature.name) => {
            format!("{} {hit_dice}", creature.name)
        }
        _ => creature.name.clone(),
    }
}

/// What asks for each creature alone: its name, and as much more as tells it from the others.
pub fn creature_keys(creatures: &[Creature]) -> Vec<String> {
    let size = |creature: &Creature| creature.hit_dice.map(|hit_dice| hit_dice.hd);
    let mut namesakes: HashMap<String, HashMap<_, usize>> = HashMap::new();
    let mut ordinals = Vec::new();
    for creature in creatures {
        let sizes = namesakes.entry(creature.name.to_lowercase()).or_default();
        let count = sizes.entry(size(creature)).or_default();
        *count += 1;
        ordinals.push(*count);
    }
    let key = |(creature, nth): (&Creature, usize)| {
        let name = &creature.name;
        let sizes = &namesakes[&name.to_lowercase()];
        match (
            creature.hit_dice,
            sizes.len() > 1,
            sizes[&size(creature)] > 1,
        ) {
            (Some(own), true, true) => format!("{name} {} (no. {nth})", HitDice::plain(own.hd)),
            (Some(own), true, false) => format!("{name} {own}"),
            (_, _, true) => format!("{name} (no. {nth})"),
            _ => name.clone(),
        }
    };
    creatures.iter().zip(ordinals).map(key).collect()
}

/// The name in a key such as `Ghoul (no. 2)`, and its place among those of that name.
pub fn nth_of_label(key: &str) -> Option<(&str, usize)> {
    let (label, nth) = key.strip_suffix(')')?.rsplit_once(" (no. ")?;
    Some((label, nth.parse::<usize>().ok()?.checked_sub(1)?))
}

/// The member that a point of a group's axis speaks of, unless it is all of them.
pub(super) fn member(members: &[Member], at: usize) -> Option<usize> {
    if members.len() == 1 {
        Some(0)
    } else {
        at.checked_sub(1)
    }
}
