//! Puts one encounter to whichever engines the options call for.

use std::collections::BTreeMap;

use super::options::{Engine, Options};
use super::solutions::Solutions;
use crate::encounter::Encounter;
use crate::error::{Error, Result};
use crate::exact::{Budget, Limit, Unsolved, ValueChance};
use crate::metric::Figure;
use crate::phrase::{control, phrase};
use crate::progress::Progress;
use crate::simulate::chance;

/// What was found, with the exact engine's limit if that was passed on the way.
#[derive(Default)]
pub struct Worked<T> {
    pub found: T,
    pub too_large: Option<Limit>,
}

/// Each value's chance, and the chance of at least that.
pub type Chances<K> = BTreeMap<K, [Figure; 2]>;

impl Options {
    /// Runs `solve`, with fractions or without, if the engine calls for it. Nothing is found if
    /// it is too large, and simulation may step in.
    pub(super) fn try_exact<T>(
        &self,
        solve: impl Fn(bool) -> Result<T, Unsolved>,
    ) -> Result<Worked<Option<T>>> {
        let tries: &[bool] = match self.engine {
            Some(Engine::Simulate) => &[],
            _ if self.fractions => &[true, false],
            _ => &[false],
        };
        let mut worked = Worked {
            found: None,
            too_large: None,
        };
        for &fractions in tries {
            match solve(fractions) {
                Ok(solved) => {
                    worked.found = Some(solved);
                    break;
                }
                Err(Unsolved::Fault(error)) => return Err(error),
                Err(Unsolved::TooLarge(limit)) if self.engine == Some(Engine::Exact) => {
                    return Err(too_large(limit));
                }
                Err(Unsolved::TooLarge(limit)) => worked.too_large = Some(limit),
            }
        }
        Ok(worked)
    }

    /// A figure for each of the encounter's measures.
    pub(super) fn figures(
        &self,
        encounter: &Encounter,
        solutions: &Solutions,
        progress: Progress,
    ) -> Result<Worked<Vec<Figure>>> {
        // Trials could miss a rare fault, and cannot show that an encounter might never end.
        if self.engine == Some(Engine::Simulate)
            && encounter.may_fail()
            && let Err(Unsolved::Fault(error)) = solutions.solve(encounter, false, Budget::GLANCE)
        {
            return Err(error);
        }
        let solved =
            self.try_exact(|fractions| solutions.solve(encounter, fractions, self.budget))?;
        let mut figures = vec![Figure::default(); encounter.measures.len()];
        if let Some(progress) = self.trials_due(solved.found.is_some(), progress)? {
            let estimates = self.simulation.run(encounter, progress)?;
            for (figure, estimate) in figures.iter_mut().zip(estimates) {
                figure.estimate = Some(estimate.into());
            }
        }
        for (figure, exact) in figures.iter_mut().zip(solved.found.into_iter().flatten()) {
            figure.exact = Some(exact);
        }
        Ok(Worked {
            found: figures,
            too_large: solved.too_large,
        })
    }

    /// The whole distribution of the quantity that an encounter has for its one measure.
    pub(super) fn spread(
        &self,
        encounter: &Encounter,
        solutions: &Solutions,
        progress: Progress,
    ) -> Result<Worked<Chances<i64>>> {
        let quantity = encounter.measures[0].quantity;
        let solved =
            self.try_exact(|fractions| solutions.spread(encounter, fractions, self.budget))?;
        let hits = self
            .trials_due(solved.found.is_some(), progress)?
            .map(|progress| self.simulation.spread(encounter, quantity, progress))
            .transpose()?;
        Ok(Worked {
            found: chances(solved.found, hits),
            too_large: solved.too_large,
        })
    }

    /// Where trials are to tell of their progress, if any are to run. Unless they always do, a
    /// cell counts as one unit however it is answered.
    pub(super) fn trials_due<'p>(
        &self,
        is_solved: bool,
        progress: Progress<'p>,
    ) -> Result<Option<Progress<'p>>> {
        if self.always_simulates() {
            return Ok(Some(progress));
        }
        progress.advance(1)?;
        Ok((!is_solved).then(|| progress.uncounted()))
    }
}

/// One distribution, from the exact engine's cases and from how many trials gave each value.
pub fn chances<K: Ord + Copy>(
    cases: Option<Vec<ValueChance<K>>>,
    hits: Option<BTreeMap<K, u64>>,
) -> Chances<K> {
    let mut chances = Chances::new();
    for case in cases.into_iter().flatten() {
        let figures = [case.chance, case.at_least].map(|exact| Figure {
            exact: Some(exact),
            estimate: None,
        });
        chances.insert(case.value, figures);
    }
    let Some(hits) = hits else {
        return chances;
    };
    for &value in hits.keys() {
        chances.entry(value).or_default();
    }
    let trials = hits.values().sum();
    let mut at_least = 0;
    for (value, figures) in chances.iter_mut().rev() {
        let hits = hits.get(value).copied().unwrap_or_default();
        at_least += hits;
        for (figure, hits) in figures.iter_mut().zip([hits, at_least]) {
            figure.estimate = Some(chance(hits, trials).into());
        }
    }
    chances
}

fn too_large(limit: Limit) -> Error {
    Error::new(format!(
        "this is too large to solve exactly: it passes the exact engine's limit of {limit}"
    ))
    .help(phrase![
        control("engine").set_to("simulate"),
        " estimates it"
    ])
}
