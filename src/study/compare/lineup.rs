//! A baseline, and a list of rules that are set against it.

use super::Pair;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::options::Options;
use crate::study::sweep::Sweep;

/// Sweeps of one grid, of which the first is the baseline's.
pub struct Lineup {
    pub sweeps: Vec<Sweep>,
    pub tolerance: f64,
}

impl Lineup {
    pub fn run(
        rules: &[Rule],
        cells: &Cells,
        tolerance: f64,
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        all_meet_turn_numbers(rules, cells)?;
        let sweeps = Sweep::of_each(rules, cells, options, progress)?;
        Ok(Self { sweeps, tolerance })
    }

    pub fn cells(&self) -> &Cells {
        &self.sweeps[0].cells
    }

    pub fn pair(&self, base: usize, other: usize) -> Pair {
        Pair {
            base: self.sweeps[base].clone(),
            other: self.sweeps[other].clone(),
            tolerance: self.tolerance,
        }
    }

    /// The baseline against each other rule.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        (1..self.sweeps.len()).map(|other| self.pair(0, other))
    }
}

/// Refuses a rule that reads no Turn number, where the grid sets it beside one that goes by those.
/// It would meet the same creatures in every row, and the other rule would not.
pub fn meets_turn_numbers(rule: &Rule, rules: &[Rule], cells: &Cells) -> Result<()> {
    let goes_by_turn = cells.axis(&AxisName::Turn).is_some()
        && (cells.varies(&AxisName::Turn) || cells.varies(&AxisName::Hd));
    if !goes_by_turn || rule.uses("turn") || !rules.iter().any(|other| other.uses("turn")) {
        return Ok(());
    }
    let cause = format!("{} reads no Turn number, so go by Hit Dice", rule.name);
    let help = phrase!["give ", control("hd"), " and no ", control("turn")];
    Err(Error::new(cause).help(help))
}

pub fn all_meet_turn_numbers(rules: &[Rule], cells: &Cells) -> Result<()> {
    (rules.iter()).try_for_each(|rule| meets_turn_numbers(rule, rules, cells))
}
