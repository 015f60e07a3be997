//! A cell whose numbers appearing are rolled, as a mixture of ordinary encounters.
//!
//! A rule is bound to a known number of creatures, so it is bound once for each set of numbers
//! that can appear. The exact engine weighs those encounters by their chances. The simulator rolls
//! the numbers for every trial, and then plays each encounter as often as it came up.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::Xxh3Default;

use super::appearing::Appearing;
use super::figures::{Chances, Worked, chances};
use super::options::{Engine, Options};
use super::solutions::Solutions;
use super::weighing::{self, Weighed};
use crate::encounter::{Encounter, Measure, Quantity};
use crate::error::{Error, Result};
use crate::exact::{Budget, Unsolved};
use crate::metric::{Exact, Figure};
use crate::progress::Progress;
use crate::rule::{Foe, Situation};
use crate::simulate::{Seed, Simulation};

pub struct Mixture<'a> {
    /// One for each foe.
    appearing: &'a [Appearing],
    /// With the foes' numbers, from the fewest up.
    parts: Vec<(Vec<i64>, Encounter)>,
}

/// Each set of numbers that can appear, and the situation with just those.
fn situations<'s>(
    situation: &Situation<'s>,
    appearing: &[Appearing],
) -> impl Iterator<Item = (Vec<i64>, Situation<'s>)> {
    let mut sets = vec![Vec::new()];
    for kind in appearing {
        let numbers = kind.numbers();
        let extend = |set: Vec<i64>| {
            numbers
                .iter()
                .map(move |&next| [&set[..], &[next]].concat())
        };
        sets = sets.into_iter().flat_map(extend).collect();
    }
    sets.into_iter().map(|numbers| {
        let mut situation = situation.clone();
        for (foe, &count) in situation.foes.iter_mut().zip(&numbers) {
            *foe = Foe {
                count,
                appearing: None,
                ..*foe
            };
        }
        (numbers, situation)
    })
}

/// What `work` finds in a cell, if it finds the same for every number that can appear.
pub fn agreed<T>(
    situation: &Situation,
    appearing: &[Appearing],
    work: impl Fn(&Situation) -> Result<Option<T>>,
    is_same: impl Fn(&T, &T) -> bool,
) -> Result<Option<T>> {
    let mut agreed = None;
    for (_, situation) in situations(situation, appearing) {
        match (work(&situation)?, &agreed) {
            (Some(found), Some(so_far)) if !is_same(&found, so_far) => return Ok(None),
            (Some(found), _) => agreed = Some(found),
            (None, _) => return Ok(None),
        }
    }
    Ok(agreed)
}

impl<'a> Mixture<'a> {
    pub fn new(
        situation: &Situation,
        appearing: &'a [Appearing],
        encounter: impl Fn(&Situation) -> Result<Encounter>,
    ) -> Result<Self> {
        let part = |(numbers, situation)| Ok((numbers, encounter(&situation)?));
        let parts = situations(situation, appearing).map(part);
        let parts = parts.collect::<Result<_, Error>>()?;
        Ok(Self { appearing, parts })
    }

    /// An encounter that is bound already, which spares binding it again if nothing is rolled.
    pub fn or_only(
        only: Encounter,
        situation: &Situation,
        appearing: &'a [Appearing],
        bind: impl Fn(&Situation) -> Result<Encounter>,
    ) -> Result<Self> {
        if appearing.iter().any(|kind| kind.formula().is_some()) {
            return Self::new(situation, appearing, bind);
        }
        let numbers = appearing.iter().map(Appearing::most).collect();
        let parts = vec![(numbers, only)];
        Ok(Self { appearing, parts })
    }

    /// The same, with what `measures` lists for each encounter. The lists must be alike.
    pub fn measuring(mut self, measures: impl Fn(&Encounter) -> Vec<Measure>) -> Self {
        for (_, part) in &mut self.parts {
            part.measures = measures(part);
        }
        self
    }

    /// The same, rolling the same dice whichever of some like cells it came from.
    pub fn in_no_cell(mut self) -> Self {
        for (_, part) in &mut self.parts {
            part.cell = 0;
        }
        self
    }

    /// The encounter with the most creatures.
    pub fn largest(&self) -> &Encounter {
        let (_, largest) = self.parts.last().expect("some number appears");
        largest
    }

    /// Mixtures that have the same have the same figures.
    pub fn likeness(&self) -> u128 {
        self.print(Encounter::likeness)
    }

    /// The same, for the figures of the first attempt.
    pub fn first_likeness(&self) -> u128 {
        self.print(Encounter::first_likeness)
    }

    fn print(&self, likeness: fn(&Encounter) -> u128) -> u128 {
        let mut print = Xxh3Default::new();
        for (numbers, encounter) in &self.parts {
            print.update(&likeness(encounter).to_le_bytes());
            print.update(&self.chance_of(numbers).value().to_le_bytes());
        }
        print.digest128()
    }

    fn chance_of(&self, numbers: &[i64]) -> Exact {
        let chance = |(kind, number): (&'a Appearing, &i64)| {
            let Appearing::Rolled(dice) = kind else {
                return None;
            };
            let at = dice.cases.binary_search_by_key(number, |case| case.value);
            Some(&dice.cases[at.expect("it can appear")].chance)
        };
        weighing::product(self.appearing.iter().zip(numbers).filter_map(chance))
    }

    /// The largest come first, so that a mixture that is too large soon gives way.
    fn solve<T>(
        &self,
        budget: Budget,
        solve: impl Fn(&Encounter, Budget) -> Result<T, Unsolved>,
    ) -> Result<Vec<Weighed<T>>, Unsolved> {
        let share = budget.shared_among(self.parts.len());
        let weighed = |(numbers, encounter): &(Vec<i64>, _)| {
            Ok((self.chance_of(numbers), solve(encounter, share)?))
        };
        self.parts.iter().rev().map(weighed).collect()
    }

    /// Rolls the numbers for every trial, and says how many trials each encounter has.
    fn deal(&self, simulation: Simulation, progress: Progress) -> Result<Vec<(&Encounter, u64)>> {
        let seed = Seed::of(simulation.seed, self.largest());
        let mut dealt = roll_numbers(self.appearing, simulation, seed, progress)?;
        let parts = self.parts.iter();
        let with_trials = parts.map(|(numbers, part)| (part, dealt.remove(numbers).unwrap_or(0)));
        Ok(with_trials.collect())
    }
}

/// How many trials rolled each set of numbers. Each kind is rolled afresh in every trial.
pub fn roll_numbers(
    appearing: &[Appearing],
    simulation: Simulation,
    seed: Seed,
    progress: Progress,
) -> Result<BTreeMap<Vec<i64>, u64>> {
    let mut dealt = BTreeMap::from([(Vec::new(), simulation.trials)]);
    let mut rolls = 0;
    for kind in appearing {
        for (numbers, trials) in std::mem::take(&mut dealt) {
            rolls += 1;
            let simulation = Simulation {
                trials,
                seed: seed.for_numbers_appearing(rolls),
                ..simulation
            };
            for (number, trials) in kind.roll(simulation, progress.uncounted())? {
                dealt.insert([&numbers[..], &[number]].concat(), trials);
            }
        }
    }
    Ok(dealt)
}

impl Options {
    /// A figure for each of the measures.
    pub(super) fn mixed_figures(
        &self,
        mixture: &Mixture,
        solutions: &Solutions,
        progress: Progress,
    ) -> Result<Worked<Vec<Figure>>> {
        if mixture.parts.len() == 1 {
            return self.figures(mixture.largest(), solutions, progress);
        }
        let solve = |fractions, budget| {
            mixture.solve(budget, |part, budget| {
                solutions.solve(part, fractions, budget)
            })
        };
        // Trials could miss a rare fault, and cannot show that an encounter might never end.
        if self.engine == Some(Engine::Simulate)
            && mixture.parts.iter().any(|(_, part)| part.may_fail())
            && let Err(Unsolved::Fault(error)) = solve(false, Budget::GLANCE)
        {
            return Err(error);
        }
        let solved = self.try_exact(|fractions| solve(fractions, self.budget))?;
        let mut figures = vec![Figure::default(); mixture.largest().measures.len()];
        if let Some(progress) = self.trials_due(solved.found.is_some(), progress)? {
            let dealt = mixture.deal(self.simulation, progress)?;
            let estimates = self.simulation.run_pooled(&dealt, progress)?;
            for (figure, estimate) in figures.iter_mut().zip(estimates) {
                figure.estimate = Some(estimate.into());
            }
        }
        if let Some(parts) = &solved.found {
            for (at, figure) in figures.iter_mut().enumerate() {
                let each = parts.iter().map(|(chance, found)| (chance, &found[at]));
                figure.exact = Some(weighing::mean(each));
            }
        }
        Ok(Worked {
            found: figures,
            too_large: solved.too_large,
        })
    }

    /// The whole distribution of the quantity that each encounter has for its one measure.
    pub(super) fn mixed_spread(
        &self,
        mixture: &Mixture,
        solutions: &Solutions,
        progress: Progress,
    ) -> Result<Worked<Chances<i64>>> {
        let quantity = |part: &Encounter| -> Quantity { part.measures[0].quantity };
        if mixture.parts.len() == 1 {
            return self.spread(mixture.largest(), solutions, progress);
        }
        let solved = self.try_exact(|fractions| {
            let spread = |part: &Encounter, budget| solutions.spread(part, fractions, budget);
            mixture.solve(self.budget, spread).map(weighing::cases)
        })?;
        let mut hits = None;
        if let Some(progress) = self.trials_due(solved.found.is_some(), progress)? {
            let hits: &mut BTreeMap<i64, u64> = hits.insert(BTreeMap::new());
            let dealt = mixture.deal(self.simulation, progress)?;
            for (part, trials) in dealt.into_iter().filter(|(_, trials)| *trials > 0) {
                let simulation = Simulation {
                    trials,
                    ..self.simulation
                };
                for (value, more) in simulation.spread(part, quantity(part), progress)? {
                    *hits.entry(value).or_default() += more;
                }
            }
        }
        Ok(Worked {
            found: chances(solved.found, hits),
            too_large: solved.too_large,
        })
    }
}
