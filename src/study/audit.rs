//! Tries a rule on many cells, to find errors and outcomes that never happen.

use super::cells::Cells;
use super::grid::Grid;
use super::sweep::each_cell;
use crate::dice::{Expr, ExprKind};
use crate::encounter::Summary;
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Unsolved};
use crate::metric::Exact;
use crate::rule::{Rule, Setting, Situation, View};

pub struct Audit {
    pub cells: usize,
    /// Those that were too large to try in full.
    pub skipped: usize,
    pub warnings: Vec<Error>,
}

/// An error in a cell of `grid` is an error. Other cells are tried only to look for outcomes.
pub fn audit(rule: &Rule, grid: &Grid) -> Result<Audit> {
    let cells = grid.cells([rule])?;
    let mut seen = vec![false; rule.all_outcomes().count()];
    let skipped = look(rule, &cells, &mut seen, true)?;
    let wider = Grid::default()
        .with("level", "1..20")?
        .with("hd", "1/2,1..4,6**,8,12****,20")?;
    for grid in [wider.clone().with("count", "1,2,50")?]
        .into_iter()
        .chain(other_inputs(rule, &wider))
    {
        if let (true, Ok(cells)) = (seen.contains(&false), grid.cells([rule])) {
            look(rule, &cells, &mut seen, false)?;
        }
    }
    let mut warnings = rule.warnings();
    warnings.extend(rule.misspelt_creatures(&grid.foes.names()));
    // A variant switches an outcome off with `when = false`.
    let is_off = |when: &Expr| matches!(when.kind, ExprKind::Truth(false));
    for (outcome, is_seen) in rule.all_outcomes().zip(seen) {
        if is_seen || skipped > 0 || outcome.when.as_ref().is_some_and(is_off) {
            continue;
        }
        let warning = outcome.span.error(format!(
            "the outcome `{}` can never happen in any cell that was tried",
            outcome.name
        ));
        warnings.push(
            warning
                .note("the first outcome whose `when` holds is the one that happens")
                .form_help("the first outcome whose condition holds is the one that happens"),
        );
    }
    Ok(Audit {
        cells: cells.len(),
        skipped,
        warnings,
    })
}

/// The grid again for other values of each input.
fn other_inputs(rule: &Rule, grid: &Grid) -> Vec<Grid> {
    const MOST_INPUTS: usize = 20;
    let mut grids = Vec::new();
    for (name, input) in rule.inputs().take(MOST_INPUTS) {
        let mut values = Vec::from_iter(rule.choices(input).iter().map(Setting::exactly));
        match input.plain_default() {
            _ if !values.is_empty() => values.truncate(MOST_INPUTS),
            Some(Setting::Truth(truth)) => values.push((!truth).to_string()),
            _ => values.extend(["1", "3", "-3"].map(String::from)),
        }
        grids.extend((values.iter()).filter_map(|value| grid.clone().with(name, value).ok()));
    }
    grids
}

/// Marks the outcomes that can happen, and gives how many cells were too large.
fn look(rule: &Rule, cells: &Cells, seen: &mut [bool], strict: bool) -> Result<usize> {
    let found = each_cell(rule, cells, 0..cells.len(), |cell| {
        let (situation, _) = cells.situation(cell);
        if strict && situation.fight.is_none() && has_doubtful_duration(rule) {
            let in_a_fight = Situation {
                fight: Some(2),
                ..situation.clone()
            };
            if let Err(Unsolved::Fault(error)) = possible_outcomes(rule, &in_a_fight) {
                return Err(error);
            }
        }
        match possible_outcomes(rule, &situation) {
            Ok(possible) => Ok(Some(possible)),
            Err(Unsolved::Fault(error)) if strict => Err(error),
            Err(_) => Ok(None),
        }
    })?;
    for possible in found.iter().flatten() {
        for (seen, possible) in seen.iter_mut().zip(possible) {
            *seen |= possible;
        }
    }
    Ok(found.iter().filter(|possible| possible.is_none()).count())
}

/// Whether it has a formula that only a fight works out, and that might be at fault.
fn has_doubtful_duration(rule: &Rule) -> bool {
    rule.all_outcomes().any(|outcome| {
        let mut durations = outcome.for_rounds.iter();
        outcome.until.is_some() || durations.any(|rounds| rounds.whole() < Some(1))
    })
}

/// Whether each outcome can happen in some attempt: the attempt's own, then each creature's.
fn possible_outcomes(rule: &Rule, situation: &Situation) -> Result<Vec<bool>, Unsolved> {
    let view = View {
        outcomes: true,
        ..View::default()
    };
    let encounter = rule
        .bind(situation, view)
        .map_err(Unsolved::Fault)?
        .encounter;
    let counted = &encounter.effect.results[rule.results().count()..];
    let measure = |&counted| encounter.every_time(counted).summed_up(Summary::Mean);
    let measures = counted.iter().map(measure).collect();
    let means = exact::solve(&encounter.measuring(measures), false, Budget::GLANCE)?;
    Ok(means.iter().map(Exact::possible).collect())
}
