//! Reads a rule's whole table as an editor would, and finds what is odd in it.

mod cliffs;
mod dead;
mod oddity;
mod reversals;
mod slivers;
mod table;
mod twins;

pub use oddity::{OddStep, Oddity, Sliver, Twins};
pub use twins::TWINS_WITHIN;

use super::axis::AxisName;
use super::cells::Cells;
use super::grid::{Foes, Grid};
use super::luck;
use super::options::Options;
use super::sweep::Sweep;
use crate::error::Result;
use crate::metric::Metric;
use crate::progress::Progress;
use crate::rule::{Rule, Setting};

pub struct Review {
    pub sweep: Sweep,
    /// Worst first.
    pub oddities: Vec<Oddity>,
    /// For each of the sweep's metrics, the axes along which it changes.
    changing: Vec<Vec<usize>>,
    /// The metrics of which more is better for the priest.
    merits: Vec<Metric>,
    /// The chances that a book would print, in which rows are compared.
    chances: Vec<Metric>,
    /// How many times its margin any of the sweep's estimates may be off.
    widening: f64,
}

impl Review {
    /// `chosen` are the metrics to judge the rule by, if not the usual ones.
    pub fn of(
        rule: &Rule,
        cells: &Cells,
        chosen: &[Metric],
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        let mut metrics = chosen.to_vec();
        metrics.retain(|metric| *metric != Metric::Attempts);
        let mut merits = metrics.clone();
        let mut chances = metrics.clone();
        chances.retain(Metric::is_chance);
        if metrics.is_empty() {
            metrics = rule.metrics();
            metrics.retain(|metric| *metric != Metric::Attempts);
            chances = vec![Metric::Success, Metric::Destroy];
            // A better priest may destroy or stun fewer, because more have already fled.
            merits = vec![Metric::Success, Metric::Destroy, Metric::Affected];
            if cells.axis(&AxisName::Fight).is_some() {
                // Who is away in a fight's last round says little, since creatures come back.
                merits.insert(0, Metric::Denied);
                metrics.push(Metric::Denied);
                chances.push(Metric::Denied);
            } else {
                merits.extend([Metric::Cleared, Metric::Removed]);
            }
        }
        let sweep = Sweep::run(rule, cells, &options.for_one_engine(&metrics), progress)?;
        let changing =
            |metric| cells.changing(|one, other| sweep.is_known_same(one, other, metric));
        let mut review = Self {
            oddities: Vec::new(),
            changing: metrics.iter().map(changing).collect(),
            widening: luck::widening(cells.len() * metrics.len()),
            sweep,
            merits,
            chances,
        };
        let found = [
            reversals::find(&review),
            cliffs::find(&review),
            dead::find(&review),
            twins::find(&review),
            slivers::find(&review, progress)?,
        ];
        review.oddities = found.into_iter().flatten().collect();
        Ok(review)
    }

    /// The axes that it takes to say where a figure of this metric is.
    pub fn bearing_on(&self, metric: &Metric) -> &[usize] {
        let place = self.sweep.metrics.iter().position(|own| own == metric);
        place.map_or(&[], |place| &self.changing[place])
    }

    /// Whether a finding is about one size of creature, and not the same at each that was tried.
    pub fn goes_by_size(&self, oddity: &Oddity) -> bool {
        let cells = &self.sweep.cells;
        let Some(size) = cells
            .axis(&AxisName::Hd)
            .filter(|_| cells.varies(&AxisName::Hd))
        else {
            return true;
        };
        let changes = |metric| self.bearing_on(metric).contains(&size);
        match oddity {
            Oddity::Reversal(steps) | Oddity::Cliff(steps) => {
                steps.iter().any(|step| changes(&step.metric))
            }
            Oddity::Twins(_) => self.chances.iter().any(changes),
            Oddity::Sliver(slivers) => {
                let found = slivers.iter().map(|sliver| sliver.cell).collect();
                self.sweep.metrics.iter().any(changes) && !cells.is_throughout(size, &found)
            }
            Oddity::Dead(_) => false,
        }
    }

    pub fn has_reversal(&self) -> bool {
        let is_reversal = |oddity: &Oddity| matches!(oddity, Oddity::Reversal(_));
        self.oddities.iter().any(is_reversal)
    }
}

/// Unless creatures have been chosen, a rule with rows of its own is read by those: then none is
/// missed, and each goes by its name.
pub fn whole_table(grid: Grid, rule: &Rule) -> Result<Grid> {
    let describes_creatures = [AxisName::Turn, AxisName::Hd, AxisName::Specials];
    if !matches!(grid.foes, Foes::Unnamed) || describes_creatures.iter().any(|name| grid.has(name))
    {
        return Ok(grid);
    }
    let rows = rule
        .inputs()
        .filter(|(name, input)| input.creature && !input.fixed && rule.uses(name))
        .filter(|(_, input)| rule.choices(input).len() > 1)
        .min_by_key(|(_, input)| input.row_of.is_none());
    let Some((name, input)) = rows else {
        return Ok(grid);
    };
    let name = AxisName::Input(name.into());
    let grid = grid.with_axis(AxisName::Hd, "1..12")?;
    if grid.has(&name) {
        return Ok(grid);
    }
    Ok(grid.with_each(name, rule.choices(input).iter().map(Setting::exactly)))
}
