//! The runs of a check's totals that lead to the same thing.

use std::collections::{BTreeMap, BTreeSet};

use super::check::{Check, held};
use crate::encounter::{Handful, Range, Term};
use crate::error::{Error, Result};
use crate::exact::Moment;
use crate::number::Number;
use crate::rule::{Kind, Rule};
use crate::simulate::{DiceSource, Trial};

/// A check with more totals than this is not searched for further rolls.
const MOST_TOTALS: i64 = 1000;

#[derive(Clone, PartialEq)]
pub struct Stretch {
    pub low: Number,
    pub high: Number,
    /// Those that it can lead to.
    pub outcomes: BTreeSet<usize>,
    /// A roll that must follow before the outcome is known, unless one always must.
    pub calls_for: Option<Call>,
}

#[derive(Clone, PartialEq)]
pub struct Call {
    /// The value or the outcome in which the dice are written.
    pub name: String,
    pub dice: Handful,
}

/// From the lowest total up, if there is a check. `sites` name the dice.
pub fn stretches(
    check: Option<&Check>,
    moment: &Moment,
    rule: &Rule,
    kind: &Kind,
    sites: &[&str],
) -> Vec<Stretch> {
    let Some(check) = check else {
        return Vec::new();
    };
    let mut calls = further_rolls(moment, kind, held(rule, kind), sites).unwrap_or_default();
    if calls.len() == check.faces.len() {
        calls.clear();
    }
    let mut stretches: Vec<Stretch> = Vec::new();
    for face in &check.faces {
        let calls_for = calls.remove(&face.total);
        match stretches.last_mut() {
            Some(last) if last.outcomes == face.follows.outcomes && last.calls_for == calls_for => {
                last.high = face.total;
            }
            _ => stretches.push(Stretch {
                low: face.total,
                high: face.total,
                outcomes: face.follows.outcomes.clone(),
                calls_for,
            }),
        }
    }
    stretches
}

/// Gives one total, and notes what is asked for next.
struct Probe {
    total: Option<i64>,
    wanted: Option<(usize, Handful)>,
}

impl DiceSource for Probe {
    fn total(&mut self, site: usize, dice: Handful) -> Result<i64> {
        if dice.count == 0 {
            return Ok(0);
        }
        self.total.take().ok_or_else(|| {
            self.wanted = Some((site, dice));
            Error::new("the probe has no more dice")
        })
    }
}

/// By the check's total. `None` unless the check is one handful of dice.
pub fn further_rolls(
    moment: &Moment,
    kind: &Kind,
    outcomes: &[Term],
    sites: &[&str],
) -> Option<BTreeMap<Number, Call>> {
    let roll = kind.roll?;
    let trial_with = |total| {
        let probe = Probe {
            total,
            wanted: None,
        };
        let mut trial = Trial::new(moment.encounter, probe);
        trial.attempt = moment.attempt;
        trial.slots = moment.slots.to_vec();
        trial
    };
    let mut trial = trial_with(None);
    trial.value(roll.top).err()?;
    let (_, dice) = trial.dice.wanted?;
    let totals = dice.map(Range::only).range();
    if totals.most - totals.least > MOST_TOTALS {
        return None;
    }
    let mut calls = BTreeMap::new();
    for total in totals.least..=totals.most {
        let mut trial = trial_with(Some(total));
        let top = trial.value(roll.top).ok()?;
        let bottom = trial
            .value(roll.bottom)
            .ok()
            .filter(|&bottom| bottom != 0)?;
        if outcomes.iter().any(|&held| trial.value(held).is_err())
            && let Some((site, dice)) = trial.dice.wanted
        {
            let name = sites[site].into();
            calls.insert(Number::new(top, bottom), Call { name, dice });
        }
    }
    Some(calls)
}
