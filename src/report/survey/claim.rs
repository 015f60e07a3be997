//! The claim that the d20's odds map very closely to a d6, put as several questions.

use super::Brief;
use crate::error::Result;
use crate::metric::Metric;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::study::axis::{AxisName, Points};
use crate::study::cells::Cells;
use crate::study::compare::Pair;
use crate::study::contrast::Finding;
use crate::study::sweep::Sweep;

/// The source gives only the d6's margin that destroys, which could be meant for the d20 as it is.
pub const LITERAL_MARGIN: &str = "3";

/// In each finding, the d6 is the base.
pub struct SourceClaim {
    pub success: Finding,
    pub destroy: Finding,
    pub destroy_by_literal_margin: Finding,
    pub cleared: Finding,
    pub cleared_alone: Finding,
    pub skilled_success: Finding,
    pub skilled_cleared: Finding,
}

impl SourceClaim {
    pub fn of(brief: &Brief, sweeps: &[Sweep], progress: Progress) -> Result<Option<Self>> {
        let (Some(d6), Some(d20)) = (brief.built_in("d6"), brief.built_in("d20")) else {
            return Ok(None);
        };
        let pair = |base: Sweep, other: Sweep| Pair {
            base,
            other,
            tolerance: brief.tolerance,
        };
        let run = |rule: &Rule, cells: &Cells, metrics: &[Metric]| {
            Sweep::run(rule, cells, &brief.options.solving(metrics), progress)
        };
        let rules = [d6, d20].map(|rule| brief.rules[rule].clone());
        let over = |cells: &Cells, metrics: &[Metric]| -> Result<Pair> {
            Ok(pair(
                run(&rules[0], cells, metrics)?,
                run(&rules[1], cells, metrics)?,
            ))
        };

        let usual = pair(sweeps[d6].clone(), sweeps[d20].clone());
        let literal = rules[1].with("destroy_margin", LITERAL_MARGIN)?;
        let literal = pair(
            sweeps[d6].clone(),
            run(&literal, brief.cells, &[Metric::Destroy])?,
        );
        let count = brief.cells.axis(&AxisName::Count);
        let count = count.expect("a report has no mixed group");
        let alone = brief.cells.with(count, Points::Numbers(vec![1]));
        let alone = over(&alone, &[Metric::Cleared])?;
        let skilled = brief
            .grid
            .clone()
            .with("proficiency", "true")?
            .cells(&rules)?;
        let skilled = over(&skilled, &[Metric::Success, Metric::Cleared])?;

        let find = |pair, metric| Finding::new(pair, &metric, brief.options, progress);
        Ok(Some(Self {
            success: find(&usual, Metric::Success)?,
            destroy: find(&usual, Metric::Destroy)?,
            destroy_by_literal_margin: find(&literal, Metric::Destroy)?,
            cleared: find(&usual, Metric::Cleared)?,
            cleared_alone: find(&alone, Metric::Cleared)?,
            skilled_success: find(&skilled, Metric::Success)?,
            skilled_cleared: find(&skilled, Metric::Cleared)?,
        }))
    }
}
