//! A grid as it is asked for, before the rules are known.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::appearing::{Appearing, COUNT};
use super::axis::{Axis, AxisName, Points};
use super::cells::Cells;
use super::group::Member;
use super::limits::{
    LONGEST_FIGHT, MOST_CELLS, MOST_CREATURES, MOST_LEVEL, MOST_SPECIALS, MOST_TURN,
};
use super::values::Values;
use crate::creature::CreatureList;
use crate::encounter::MOST_ATTEMPTS;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::rule::{Rule, Setting};
use crate::text::{listed, same_name, thousands};

pub const USUAL_COUNT: &str = "10";

/// The cells to work out: every combination of the axes' values.
///
/// The default is levels 1 to 14 × Turn numbers 3 to 16 × 1 to 12 Hit Dice, against ten
/// creatures. Once `hd` is given and `turn` is not, each rule works its own Turn number out.
///
/// ```
/// use turnodds::Grid;
///
/// let grid = Grid::default().with("level", "1..5")?.with("hd", "2*,4**")?.with("bonus", "0..4:2")?;
/// assert!(grid.with("level", "0").is_err());
/// # Ok::<(), turnodds::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Grid {
    axes: IndexMap<AxisName, Values>,
    pub(crate) foes: Foes,
}

#[derive(Clone, Debug, Default)]
pub enum Foes {
    /// The `turn`, `hd` and `specials` axes describe them.
    #[default]
    Unnamed,
    Bestiary(CreatureList),
    Group(Vec<Member>),
}

impl Foes {
    pub(crate) fn names(&self) -> Vec<&str> {
        match self {
            Self::Unnamed => Vec::new(),
            Self::Bestiary(list) => list.iter().map(|creature| &*creature.name).collect(),
            Self::Group(members) => members
                .iter()
                .map(|member| &*member.creature.name)
                .collect(),
        }
    }

    /// The control that has brought creatures with their own value for this axis, if any has.
    fn source_of(&self, name: &AxisName) -> Option<&'static str> {
        let describes_creature = matches!(name, AxisName::Turn | AxisName::Hd | AxisName::Specials);
        match self {
            Self::Bestiary(_) if describes_creature => Some("bestiary"),
            Self::Group(_) if describes_creature || *name == AxisName::Count => Some("against"),
            _ => None,
        }
    }
}

impl Grid {
    /// Sets an axis: `level`, `turn`, `hd`, `specials`, `count`, `rounds`, `fight`, or any input
    /// of a rule. The values are written as on the command line.
    pub fn with(self, name: &str, values: &str) -> Result<Self> {
        let axis = AxisName::of(name);
        let about = |error: Error| error.about(name);
        // The library's rows have a whole number for their count.
        if axis == AxisName::Count {
            let ends = Values::parse(values).map_err(about)?.ends();
            ends.whole_numbers(1, MOST_CREATURES).map_err(about)?;
        }
        self.with_axis(axis, values).map_err(about)
    }

    pub(crate) fn with_axis(mut self, name: AxisName, text: &str) -> Result<Self> {
        let values = match name {
            AxisName::Hd => Values::parse_hd(text)?,
            _ => Values::parse(text)?,
        };
        // An input's values cannot be judged until the rules are known.
        if !matches!(name, AxisName::Input(_)) {
            points(&name, &values.ends(), &[])?;
        }
        self.axes.insert(name, values);
        Ok(self)
    }

    /// With just these values, whatever commas or dashes they have. They are judged later.
    pub(crate) fn with_each(
        mut self,
        name: AxisName,
        values: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.axes.insert(name, Values::each(values));
        self
    }

    pub(crate) fn has(&self, name: &AxisName) -> bool {
        self.axes.contains_key(name)
    }

    /// Settles the axes for these rules.
    pub(crate) fn cells<'r>(&self, rules: impl IntoIterator<Item = &'r Rule>) -> Result<Cells> {
        let rules: Vec<&Rule> = rules.into_iter().collect();
        self.require_specials_once()?;
        let asked = self.with_fight_named(&rules).with_defaults(&rules)?;
        let creatures = match &self.foes {
            Foes::Unnamed => None,
            Foes::Bestiary(creatures) => Some(Points::Creatures(creatures.clone())),
            Foes::Group(members) => Some(Points::Group(members.clone())),
        };
        let mut axes = Vec::from_iter(creatures.map(|points| Axis {
            name: AxisName::Creature,
            points,
        }));
        for (at, (name, values)) in asked.iter().enumerate() {
            // A range of Hit Dice may grow when it is read, so the size is judged at each step.
            within_limit(&axes, &asked[at..])?;
            axes.push(Axis {
                name: name.clone(),
                points: match self.listed_numbers(name)? {
                    Some(numbers) => Points::Listed(numbers),
                    None => points(name, values, &rules)?,
                },
            });
        }
        within_limit(&axes, &[])?;
        few_enough_encounters(&axes)?;
        Ok(Cells {
            axes: axes.into(),
            has_hit_points: have_hit_points(&rules),
        })
    }

    fn require_specials_once(&self) -> Result<()> {
        let sizes = self.axes.get(&AxisName::Hd).map(|hd| hd.hit_dice(false));
        let mut sizes = sizes.and_then(Result::ok).into_iter().flatten();
        let starred = sizes.find(|size| size.specials > 0);
        let Some(starred) = starred.filter(|_| self.has(&AxisName::Specials)) else {
            return Ok(());
        };
        let starred = starred.to_string();
        let hd = |spelling: &str| control("hd").set_to(spelling);
        let cause = phrase![
            control("specials"),
            " and ",
            hd(&starred),
            " both give the asterisks"
        ];
        Err(Error::new(cause).help(phrase![
            "give ",
            hd(starred.trim_end_matches('*')),
            " with ",
            control("specials"),
            ", or ",
            hd(&starred),
            " alone"
        ]))
    }

    /// A rule's own input named `fight` wins over the length of the fight.
    fn with_fight_named(&self, rules: &[&Rule]) -> Self {
        let mut grid = self.clone();
        let name = AxisName::Fight.as_str();
        if rules.iter().all(|rule| rule.input(name).is_none())
            && !grid.has(&AxisName::Fight)
            && let Some(values) = grid.axes.shift_remove(&AxisName::of(name))
        {
            grid.axes.insert(AxisName::Fight, values);
        }
        grid
    }

    /// The numbers appearing that a bestiary gives, if they are to make this axis.
    fn listed_numbers(
        &self,
        name: &AxisName,
    ) -> Result<Option<BTreeMap<Option<String>, Appearing>>> {
        let Foes::Bestiary(creatures) = &self.foes else {
            return Ok(None);
        };
        let texts: indexmap::IndexSet<_> = creatures
            .iter()
            .map(|creature| creature.get(COUNT))
            .collect();
        if *name != AxisName::Count || self.has(name) || texts.iter().all(Option::is_none) {
            return Ok(None);
        }
        let read = |text: Option<&str>| {
            let appearing = Appearing::of_listed(text.unwrap_or(USUAL_COUNT))?;
            Ok((text.map(String::from), appearing))
        };
        texts.into_iter().map(read).collect::<Result<_>>().map(Some)
    }

    /// In grid order.
    fn with_defaults(&self, rules: &[&Rule]) -> Result<Vec<(AxisName, Values)>> {
        let mut asked = Vec::new();
        for name in AxisName::STANDARD {
            let given = self.axes.get(&name);
            if let Some(source) = self.foes.source_of(&name) {
                if given.is_some() {
                    return Err(Error::new(phrase![
                        control(name.as_str()),
                        " cannot be given with ",
                        control(source),
                        ", whose creatures have their own"
                    ]));
                }
            } else if let Some(values) = given {
                asked.push((name, values.clone()));
            } else if let Some(default) = self.default_for(&name, rules) {
                asked.push((name, Values::parse(default)?));
            }
        }
        let inputs = self
            .axes
            .iter()
            .filter(|(name, _)| matches!(name, AxisName::Input(_)));
        asked.extend(inputs.map(|(name, values)| (name.clone(), values.clone())));
        Ok(asked)
    }

    fn default_for(&self, name: &AxisName, rules: &[&Rule]) -> Option<&'static str> {
        let all_read_turn = rules.iter().all(|rule| rule.uses("turn"));
        match name {
            AxisName::Level => Some("1..14"),
            AxisName::Turn if all_read_turn && !self.has(&AxisName::Hd) => Some("3..16"),
            AxisName::Hd => Some("1..12"),
            AxisName::Count => Some(USUAL_COUNT),
            _ => None,
        }
    }

    /// What the user may be expecting of this grid, but will not get.
    pub(crate) fn warnings(&self, rules: &[Rule]) -> Vec<Error> {
        let creatures = self.foes.names();
        let misspelt = rules
            .iter()
            .flat_map(|rule| rule.misspelt_creatures(&creatures));
        let mut warnings = Vec::from_iter(misspelt);
        for name in self.with_fight_named(&Vec::from_iter(rules)).axes.keys() {
            let heeds = |rule: &Rule| match name {
                AxisName::Turn => rule.uses("turn"),
                AxisName::Input(name) => {
                    rule.uses(name) && rule.input(name).is_some_and(|input| !input.fixed)
                }
                _ => true,
            };
            let deaf: Vec<_> = rules
                .iter()
                .filter(|rule| !heeds(rule))
                .map(Rule::name)
                .collect();
            if !deaf.is_empty() {
                warnings.push(Error::new(format!(
                    "setting {name} here has no effect on {}",
                    listed(deaf)
                )));
            }
        }
        let has_turn_axis = self.has(&AxisName::Turn) || !self.has(&AxisName::Hd);
        if self.has(&AxisName::Specials)
            && has_turn_axis
            && rules.iter().all(|rule| rule.uses("turn"))
        {
            let cause = phrase![
                "the Turn number is an axis here, so ",
                control("specials"),
                " does not change it"
            ];
            warnings.push(Error::new(cause).help(phrase![
                "give ",
                control("hd"),
                " and no ",
                control("turn")
            ]));
        }
        warnings
    }
}

fn have_hit_points(rules: &[&Rule]) -> bool {
    rules.iter().any(|rule| rule.reads_hit_points())
}

fn within_limit(settled: &[Axis], asked: &[(AxisName, Values)]) -> Result<()> {
    let settled = settled.iter().map(|axis| axis.len() as u128);
    let asked = asked.iter().map(|(_, values)| values.len());
    let cells = settled.chain(asked).fold(1, u128::saturating_mul);
    few_enough(cells, "cells", "give fewer values for an axis")
}

/// Each set of numbers that can appear is an encounter to work out, and counts as a cell.
fn few_enough_encounters(axes: &[Axis]) -> Result<()> {
    let sets = |appearing: &Appearing| appearing.numbers().len() as u128;
    let encounters = axes.iter().map(|axis| match &axis.points {
        Points::Appearing(points) => points.iter().map(sets).sum(),
        Points::Listed(numbers) => numbers.values().map(sets).max().unwrap_or(1),
        Points::Group(members) => {
            let sets: u128 = members.iter().map(|member| sets(&member.count)).product();
            sets * axis.len() as u128
        }
        _ => axis.len() as u128,
    });
    few_enough(
        encounters.product(),
        "cells, counting each number that can appear",
        "give fewer values for an axis, or smaller dice",
    )
}

fn few_enough(cells: u128, what: &str, help: &str) -> Result<()> {
    if cells <= MOST_CELLS {
        return Ok(());
    }
    let [cells, most] = [cells, MOST_CELLS].map(thousands);
    let cause = format!("the grid has {cells} {what}, past the limit of {most}");
    Err(Error::new(cause).help(help.to_string()))
}

fn counts(values: &Values) -> Result<Points> {
    let counts = values.read(|text| Appearing::parse(text).map(|count| [count]))?;
    Ok(if counts.iter().any(Appearing::is_rolled) {
        Points::Appearing(counts)
    } else {
        Points::Numbers(counts.iter().map(Appearing::most).collect())
    })
}

fn points(name: &AxisName, values: &Values, rules: &[&Rule]) -> Result<Points> {
    let between = |least, most| values.whole_numbers(least, most).map(Points::Numbers);
    match name {
        AxisName::Level => between(1, MOST_LEVEL),
        AxisName::Turn => between(-MOST_TURN, MOST_TURN),
        AxisName::Hd => values.hit_dice(have_hit_points(rules)).map(Points::HitDice),
        AxisName::Specials => between(0, MOST_SPECIALS),
        AxisName::Count => counts(values),
        AxisName::Rounds => between(0, MOST_ATTEMPTS),
        AxisName::Fight => between(1, LONGEST_FIGHT),
        AxisName::Input(name) => settings(name, values, rules).map(Points::Settings),
        AxisName::Creature => unreachable!("creatures come from a bestiary, and have no VALUES"),
    }
}

/// Refuses a bestiary's cell that is not one Turn number.
pub fn turn_number(text: &str) -> Result<()> {
    match crate::number::parse(text)
        .filter(|turn| turn.is_integer() && turn.to_integer().abs() <= MOST_TURN)
    {
        Some(_) => Ok(()),
        None => Err(Error::new(format!(
            "`{text}` is not a whole number within the limit of ±{}",
            thousands(MOST_TURN)
        ))),
    }
}

/// The values of an input, which every rule that has it must allow.
pub fn settings(name: &str, values: &Values, rules: &[&Rule]) -> Result<Vec<Setting>> {
    let owners: Vec<_> = rules
        .iter()
        .filter(|rule| rule.input(name).is_some())
        .collect();
    let Some((first, others)) = owners.split_first() else {
        let inputs = rules
            .iter()
            .flat_map(|rule| rule.inputs().map(|(name, _)| name));
        let names = listed(rules.iter().map(|rule| rule.name()));
        let error = Error::new(format!("there is no input `{name}` in {names}"))
            .suggest(name, inputs.collect::<indexmap::IndexSet<_>>());
        return Err(match rules.iter().find(|rule| rule.value(name).is_some()) {
            Some(rule) => error.help(format!(
                "it is a value, which is changed as in {}:{name}=…",
                rule.name()
            )),
            None => error,
        });
    };
    values.read(|text| {
        let setting = first.setting(name, text)?;
        for other in others {
            if !same_name(
                &other.setting(name, text)?.to_string(),
                &setting.to_string(),
            ) {
                return Err(Error::new(format!(
                    "`{name}` is not the same kind of input in {} and {}",
                    first.name(),
                    other.name()
                )));
            }
        }
        Ok([setting])
    })
}
