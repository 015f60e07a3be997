//! A grid as it is asked for, before the rules are known.

use indexmap::IndexMap;

use super::cells::{Axis, Cells, Points};
use super::group::Member;
use super::values::Values;
use crate::creature::Creature;
use crate::encounter::MOST_ATTEMPTS;
use crate::error::{Error, Result};
use crate::rule::{Rule, Setting};
use crate::text::{listed, same_name, thousands};

pub const MOST_CELLS: u128 = 2_000_000;
pub const MOST_LEVEL: i64 = 100;
const MOST_TURN: i64 = 10_000;
pub const MOST_CREATURES: i64 = 10_000;

/// The axes that every grid may have, in grid order.
pub const AXES: [&str; 6] = ["level", "turn", "hd", "specials", "count", "rounds"];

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
    axes: IndexMap<String, Values>,
    pub(crate) foes: Foes,
}

#[derive(Clone, Debug, Default)]
pub enum Foes {
    /// The `turn`, `hd` and `specials` axes describe them.
    #[default]
    Unnamed,
    Bestiary(Vec<Creature>),
    Group(Vec<Member>),
}

impl Grid {
    /// Sets an axis: `level`, `turn`, `hd`, `specials`, `count`, `rounds`, or any input of a
    /// rule. The values are written as on the command line.
    pub fn with(mut self, name: &str, values: &str) -> Result<Self> {
        let parse = || {
            let values = if name == "hd" {
                Values::parse_hd(values)?
            } else {
                Values::parse(values)?
            };
            points(name, &values.ends()).transpose()?;
            Ok(values)
        };
        self.axes.insert(
            name.into(),
            parse().map_err(|error: Error| error.about(name))?,
        );
        Ok(self)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.axes.contains_key(name)
    }

    /// Settles the axes for these rules.
    pub(crate) fn cells<'r>(&self, rules: impl IntoIterator<Item = &'r Rule>) -> Result<Cells> {
        let rules: Vec<&Rule> = rules.into_iter().collect();
        let asked = self.with_defaults(&rules)?;
        let creatures = match &self.foes {
            Foes::Unnamed => None,
            Foes::Bestiary(creatures) => Some(Points::Creatures(creatures.clone())),
            Foes::Group(members) => Some(Points::Group(members.clone())),
        };
        let mut axes: Vec<Axis> = creatures
            .into_iter()
            .map(|points| Axis {
                name: "creature".into(),
                points,
            })
            .collect();
        let size = |axes: &[Axis], rest: &[(&str, Values)]| {
            let lengths = axes
                .iter()
                .map(|axis| axis.len() as u128)
                .chain(rest.iter().map(|(_, it)| it.len()));
            within_limit(lengths.fold(1, u128::saturating_mul))
        };
        for (at, (name, values)) in asked.iter().enumerate() {
            size(&axes, &asked[at..])?;
            let points = points(name, values)
                .unwrap_or_else(|| settings(name, values, &rules).map(Points::Settings));
            axes.push(Axis {
                name: name.to_string(),
                points: points?,
            });
        }
        size(&axes, &[])?;
        Ok(Cells { axes })
    }

    /// In grid order.
    fn with_defaults(&self, rules: &[&Rule]) -> Result<Vec<(&str, Values)>> {
        let (source, replaced): (_, &[&str]) = match self.foes {
            Foes::Unnamed => ("", &[]),
            Foes::Bestiary(_) => ("a bestiary", &["turn", "hd", "specials"]),
            Foes::Group(_) => ("--against", &["turn", "hd", "specials", "count"]),
        };
        let mut asked = Vec::new();
        for name in AXES {
            let default = match name {
                "level" => Some("1..14"),
                "turn" if !self.has("hd") && rules.iter().all(|rule| rule.uses("turn")) => {
                    Some("3..16")
                }
                "hd" => Some("1..12"),
                "count" => Some("10"),
                _ => None,
            };
            match (self.axes.get(name), replaced.contains(&name)) {
                (Some(_), true) => {
                    return Err(Error::new(format!(
                        "--{name} cannot be given with {source}, whose creatures have their own"
                    )));
                }
                (Some(values), false) => asked.push((name, values.clone())),
                (None, false) => {
                    asked.extend(default.map(Values::parse).transpose()?.map(|it| (name, it)))
                }
                (None, true) => {}
            }
        }
        let inputs = self
            .axes
            .iter()
            .filter(|(name, _)| !AXES.contains(&name.as_str()));
        asked.extend(inputs.map(|(name, values)| (name.as_str(), values.clone())));
        Ok(asked)
    }

    /// What the user may be expecting of this grid, but will not get.
    pub(crate) fn warnings(&self, rules: &[Rule]) -> Vec<String> {
        let mut warnings = Vec::new();
        for name in self
            .axes
            .keys()
            .filter(|name| *name == "turn" || !AXES.contains(&name.as_str()))
        {
            let heeds = |rule: &&Rule| {
                rule.uses(name) && (name == "turn" || rule.input(name).is_some_and(|it| !it.fixed))
            };
            let deaf: Vec<_> = rules
                .iter()
                .filter(|rule| !heeds(rule))
                .map(Rule::name)
                .collect();
            if !deaf.is_empty() {
                warnings.push(format!(
                    "setting {name} here has no effect on {}",
                    listed(deaf)
                ));
            }
        }
        if self.has("specials")
            && (self.has("turn") || !self.has("hd"))
            && rules.iter().all(|rule| rule.uses("turn"))
        {
            warnings.push(
                "the Turn number is an axis here, so --specials does not change it; give --hd and no --turn".into(),
            );
        }
        warnings
    }
}

fn within_limit(cells: u128) -> Result<()> {
    if cells <= MOST_CELLS {
        return Ok(());
    }
    let cause = format!(
        "the grid has {} cells, past the limit of {}",
        thousands(cells),
        thousands(MOST_CELLS)
    );
    Err(Error::new(cause).help("give fewer values for an axis"))
}

/// `None` unless this is one of `AXES`.
fn points(name: &str, values: &Values) -> Option<Result<Points>> {
    let (least, most) = match name {
        "hd" => return Some(values.hit_dice().map(Points::HitDice)),
        "level" => (1, MOST_LEVEL),
        "turn" => (-MOST_TURN, MOST_TURN),
        "specials" => (0, 100),
        "count" => (1, MOST_CREATURES),
        "rounds" => (0, MOST_ATTEMPTS),
        _ => return None,
    };
    Some(values.whole_numbers(least, most).map(Points::Numbers))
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
