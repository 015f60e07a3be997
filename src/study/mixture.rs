//! A cell as a mixture of encounters. Unless its numbers appearing are rolled, there is only one.
//!
//! A rule is bound to a known number of creatures, so it is bound once for each set of numbers
//! that can appear. The exact engine weighs those encounters by their chances. The simulator rolls
//! the numbers for every trial, and then plays each encounter as often as it came up.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::Xxh3Default;

use super::appearing::Appearing;
use super::chances::{Hits, merge};
use super::weighing::{self, Weighed};
use crate::encounter::{Encounter, Measure};
use crate::error::Result;
use crate::exact::{Budget, Unsolved};
use crate::metric::{Estimate, Exact};
use crate::progress::Progress;
use crate::rule::{Bound, Rule, Situation, View};
use crate::simulate::{Seed, Simulation};

pub struct Mixture<'a> {
    /// One for each foe.
    appearing: &'a [Appearing],
    /// With the foes' numbers, from the fewest up.
    parts: Vec<(Vec<i64>, Encounter)>,
    pub reads_hit_dice: bool,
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
            foe.count = count;
            foe.appearing = None;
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
        rule: &Rule,
        situation: &Situation,
        view: View,
        appearing: &'a [Appearing],
    ) -> Result<Self> {
        let mut parts = Vec::new();
        let mut reads_hit_dice = false;
        for (numbers, situation) in situations(situation, appearing) {
            let bound = rule.bind(&situation, view)?;
            reads_hit_dice |= bound.reads_hit_dice;
            parts.push((numbers, bound.encounter));
        }
        Ok(Self {
            appearing,
            parts,
            reads_hit_dice,
        })
    }

    /// Where no number is rolled, this spares binding the rule again.
    pub fn only(bound: Bound, appearing: &'a [Appearing]) -> Self {
        let numbers = appearing.iter().map(Appearing::most).collect();
        Self {
            appearing,
            parts: vec![(numbers, bound.encounter)],
            reads_hit_dice: bound.reads_hit_dice,
        }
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

    pub fn may_fail(&self) -> bool {
        self.parts.iter().any(|(_, part)| part.may_fail())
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

    /// Solves each encounter, and has `weigh` make one answer of theirs.
    pub fn solve<T>(
        &self,
        budget: Budget,
        solve: impl Fn(&Encounter, Budget) -> Result<T, Unsolved>,
        weigh: fn(&[Weighed<T>]) -> T,
    ) -> Result<T, Unsolved> {
        if let [(_, only)] = &self.parts[..] {
            return solve(only, budget);
        }
        let share = budget.shared_among(self.parts.len());
        let mut solved = Vec::new();
        // The largest come first, so that a mixture that is too large soon gives way.
        for (numbers, encounter) in self.parts.iter().rev() {
            solved.push((self.chance_of(numbers), solve(encounter, share)?));
        }
        Ok(weigh(&solved))
    }

    /// One for each of the measures.
    pub fn estimates(&self, simulation: Simulation, progress: Progress) -> Result<Vec<Estimate>> {
        match &self.parts[..] {
            [(_, only)] => simulation.run(only, progress),
            _ => simulation.run_pooled(&self.deal(simulation, progress)?, progress),
        }
    }

    /// Of the quantity that each encounter has for its one measure.
    pub fn hits(&self, simulation: Simulation, progress: Progress) -> Result<Hits<i64>> {
        let mut hits = Hits::new();
        let dealt = self.deal(simulation, progress)?;
        for (part, trials) in dealt.into_iter().filter(|(_, trials)| *trials > 0) {
            let simulation = Simulation {
                trials,
                ..simulation
            };
            let more = simulation.spread(part, part.measures[0].quantity, progress)?;
            hits = merge(hits, more);
        }
        Ok(hits)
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
