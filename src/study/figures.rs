//! Puts one cell to whichever engines the options call for.

use super::chances::{Chances, chances};
use super::mixture::Mixture;
use super::options::{Engine, Options};
use super::solutions::Solutions;
use super::weighing;
use crate::encounter::Encounter;
use crate::error::{Error, Result};
use crate::exact::{Budget, Limit, Unsolved};
use crate::metric::Figure;
use crate::phrase::{control, phrase};
use crate::progress::Progress;

/// What was found, with the exact engine's limit if that was passed on the way.
#[derive(Default)]
pub struct Worked<T> {
    pub found: T,
    pub too_large: Option<Limit>,
}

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

    /// A figure for each of the mixture's measures.
    pub(super) fn figures(
        &self,
        mixture: &Mixture,
        solutions: &Solutions,
        progress: Progress,
    ) -> Result<Worked<Vec<Figure>>> {
        let solve = |fractions, budget| {
            let solve = |part: &Encounter, budget| solutions.solve(part, fractions, budget);
            mixture.solve(budget, solve, weighing::means)
        };
        // Trials could miss a rare fault, and cannot show that an encounter might never end.
        if self.engine == Some(Engine::Simulate)
            && mixture.may_fail()
            && let Err(Unsolved::Fault(error)) = solve(false, Budget::GLANCE)
        {
            return Err(error);
        }
        let solved = self.try_exact(|fractions| solve(fractions, self.budget))?;
        let mut figures = vec![Figure::default(); mixture.largest().measures.len()];
        if let Some(progress) = self.trials_due(solved.found.is_some(), progress)? {
            let estimates = mixture.estimates(self.simulation, progress)?;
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

    /// The whole distribution of the quantity that each encounter has for its one measure.
    pub(super) fn spread(
        &self,
        mixture: &Mixture,
        solutions: &Solutions,
        progress: Progress,
    ) -> Result<Worked<Chances<i64>>> {
        let solved = self.try_exact(|fractions| {
            let spread = |part: &Encounter, budget| solutions.spread(part, fractions, budget);
            mixture.solve(self.budget, spread, weighing::cases)
        })?;
        let hits = self
            .trials_due(solved.found.is_some(), progress)?
            .map(|progress| mixture.hits(self.simulation, progress))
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

fn too_large(limit: Limit) -> Error {
    Error::new(format!(
        "this is too large to solve exactly: it passes the exact engine's limit of {limit}"
    ))
    .help(phrase![
        control("engine").set_to("simulate"),
        " estimates it"
    ])
}
