//! Tries every combination of some inputs, and ranks them by how close they come to a goal.

pub mod goal;

use rayon::prelude::*;

use super::axis::{Axis, AxisName, Points};
use super::cells::Cells;
use super::compare::sort_key;
use super::grid::settings;
use super::luck;
use super::options::Options;
use super::sweep::Sweep;
use super::values::Values;
use crate::error::{Error, Result};
use crate::number;
use crate::phrase::{control, phrase};
use crate::progress::Progress;
use crate::rule::{Rule, Setting};
use crate::text::thousands;
use goal::Goal;

const MOST_CELLS: u128 = 10_000_000;
const MOST_VARIANTS: u128 = 100_000;

pub struct Search {
    pub rule: Rule,
    /// Each of these cells is one variant.
    pub variants: Cells,
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub variant: usize,
    pub max_gap: f64,
    pub mean_gap: f64,
    pub is_exact: bool,
    /// How far off its gaps may be: a 95% margin as it is judged, and then widened for the search.
    pub blur: f64,
    /// Whether it does as well as any other, so far as can be told.
    pub is_best: bool,
}

impl Search {
    /// Refuses a search that is too large for a grid of this many cells.
    pub fn new(rule: &Rule, vary: &[(String, String)], cells: usize) -> Result<Self> {
        let values = vary
            .iter()
            .map(|(name, text)| Values::parse(text).map_err(|error| error.about(name)));
        let values = values.collect::<Result<Vec<_>>>()?;
        let variants = values.iter().map(Values::len).fold(1, u128::saturating_mul);
        let size = variants.saturating_mul(cells as u128);
        if size > MOST_CELLS || variants > MOST_VARIANTS {
            let [variants, cells, size] = [variants, cells as u128, size].map(thousands);
            return Err(Error::new(format!(
                "the search is too large: {variants} variants × {cells} cells make {size}"
            ))
            .note(format!(
                "the limit is {} variants, and {} cells in all",
                thousands(MOST_VARIANTS),
                thousands(MOST_CELLS)
            ))
            .help(phrase![
                "vary fewer values, or narrow the grid, as with ",
                control("hd").set_to("1"),
                " and ",
                control("turn").set_to("3..16")
            ]));
        }
        let mut axes: Vec<Axis> = Vec::new();
        for ((name, _), values) in vary.iter().zip(&values) {
            if axes.iter().any(|axis| axis.name.as_str() == name) {
                return Err(Error::new(format!("`{name}` is varied twice")));
            }
            axes.push(Axis {
                name: AxisName::Input(name.clone()),
                points: Points::Settings(settings_to_try(rule, name, values)?),
            });
        }
        Ok(Self {
            rule: rule.clone(),
            variants: Cells {
                axes: axes.into(),
                has_hit_points: false,
            },
        })
    }

    pub fn variant(&self, variant: usize) -> Result<Rule> {
        let settings = self.variants.situation(variant).0.settings;
        settings
            .iter()
            .try_fold(self.rule.clone(), |rule, (name, setting)| {
                rule.with(name, &setting.exactly())
            })
    }

    /// Best first: by the worst gap in any of the metrics, and then by the mean gap. Of those
    /// that do as well as each other, the one that changes the rule least is first.
    pub fn rank(
        &self,
        goal: &Goal,
        options: &Options,
        progress: Progress,
    ) -> Result<Vec<Candidate>> {
        let chances = options
            .metrics
            .iter()
            .filter(|metric| metric.is_chance())
            .count();
        if options.metrics.len() > 1 && chances < options.metrics.len() {
            return Err(
                Error::new("gaps in different units cannot be ranked together")
                    .help("fit to one mean, or to any number of chances"),
            );
        }
        let cells = &goal.cells;
        let try_variant = |variant| {
            let rule = self.variant(variant)?;
            Ok(goal.judge(variant, &Sweep::run(&rule, cells, options, progress)?))
        };
        let tried: Vec<Result<_>> = (0..self.variants.len())
            .into_par_iter()
            .map(try_variant)
            .collect();
        let mut candidates = tried.into_iter().collect::<Result<Vec<_>>>()?;
        let widening = luck::widening(candidates.len() * cells.len() * options.metrics.len());
        for candidate in &mut candidates {
            candidate.blur *= widening;
            candidate.is_best = true;
        }
        keep_best(&mut candidates, |candidate| candidate.max_gap);
        keep_best(&mut candidates, |candidate| candidate.mean_gap);
        candidates.sort_by_cached_key(|candidate| {
            let gaps = [candidate.max_gap, candidate.mean_gap].map(sort_key);
            let standing = (!candidate.is_best).then_some(gaps);
            (standing, self.change(candidate.variant), gaps)
        });
        Ok(candidates)
    }

    /// How many things a variant changes, and then by how much in all.
    fn change(&self, variant: usize) -> (usize, i64) {
        let distance = |(name, tried): (&str, &Setting)| {
            let own = match self.rule.value(name) {
                Some(formula) => Some(Setting::from_text(formula.span.text())),
                None => self.rule.input(name)?.plain_default(),
            };
            match (own, tried) {
                (Some(own), _) if own == *tried => None,
                (Some(Setting::Number(own)), Setting::Number(tried)) => {
                    Some((number::to_f64(own) - number::to_f64(*tried)).abs())
                }
                _ => Some(1.0),
            }
        };
        let settings = self.variants.situation(variant).0.settings;
        let distances: Vec<f64> = settings.into_iter().filter_map(distance).collect();
        (distances.len(), sort_key(distances.iter().sum()))
    }
}

/// For an input, or for a value with simple formulas.
pub fn settings_to_try(rule: &Rule, name: &str, values: &Values) -> Result<Vec<Setting>> {
    let formula = |text: &str| rule.with(name, text).map(|_| [Setting::from_text(text)]);
    match rule.value(name) {
        Some(_) => values.read(formula),
        None => settings(name, values, &[rule]),
    }
}

/// Of those that are still among the best, puts out any whose gap is surely wider than another's.
fn keep_best(candidates: &mut [Candidate], gap: fn(&Candidate) -> f64) {
    let best = candidates.iter().filter(|candidate| candidate.is_best);
    let bar = best.map(|best| sort_key(gap(best) + best.blur)).min();
    for candidate in candidates {
        candidate.is_best &= Some(sort_key(gap(candidate) - candidate.blur)) <= bar;
    }
}
