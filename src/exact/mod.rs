//! The exact engine: distributions of dice, and the encounter as a Markov chain.

mod apart;
mod attempt;
mod budget;
mod cases;
mod chain;
mod dice;
mod loops;
mod outlook;
mod plan;
mod planned_step;
mod pool;
mod waiting;
mod weight;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use budget::{Budget, Limit, Unsolved};

use crate::encounter::{Encounter, Measure, Quantity, Summary, Term};
use crate::metric::{Exact, ROUNDING};
use apart::KindsApart;
use attempt::Solver;
use budget::Result;
use chain::{Average, Carried, ChainQuery};
use plan::Plan;
use weight::{Counts, Weight, Wide};

/// A figure for each of the encounter's measures. Any fault that the dice can lead to is found.
pub fn solve(encounter: &Encounter, fractions: bool, budget: Budget) -> Result<Vec<Exact>> {
    if fractions {
        solve_in::<Counts>(encounter, budget)
    } else {
        solve_in::<Wide>(encounter, budget)
    }
}

fn solve_in<W: Weight>(encounter: &Encounter, budget: Budget) -> Result<Vec<Exact>> {
    if let Some(apart) = KindsApart::of(encounter) {
        let figure = |measure: &Measure| {
            let average = average_apart::<W>(&apart, measure, budget)?;
            summed_up(&average, measure, encounter, budget)
        };
        return encounter.measures.iter().map(figure).collect();
    }
    let is_averaged = |measure: &&Measure| {
        matches!(measure.summary, Summary::Mean | Summary::Share)
            || measure.quantity.is_of_first_attempt()
    };
    let quantity = |measure: &Measure| measure.quantity;
    let measures = &encounter.measures;
    let averaged: Vec<Quantity> = measures.iter().filter(is_averaged).map(quantity).collect();
    // What is carried sets the order of the sums, and so the last digit of every mean. So it is
    // always the same, whatever is asked for.
    let query = ChainQuery {
        averaged: &averaged,
        carried: encounter.stayed(),
        cap: 1,
        first_attempt_only: encounter.first_attempt_settles(measures.iter().map(quantity)),
    };
    let found = chain::walk::<W>(encounter, &query, budget)?;
    let mut averages = found.averages.into_iter();
    let figure = |measure: &Measure| {
        let average = if is_averaged(&measure) {
            averages.next().expect("one for each that is averaged")
        } else if measure.quantity == query.carried {
            none_or_some(&found.carried)
        } else {
            none_or_some(&carry(encounter, measure.quantity, 1, budget)?)
        };
        summed_up(&average, measure, encounter, budget)
    };
    measures.iter().map(figure).collect()
}

/// Whether a quantity is sure to be all that it can be. Its mean share alone could be rounded up.
fn is_always_whole<W: Weight>(
    share: &W,
    encounter: &Encounter,
    quantity: Quantity,
    budget: Budget,
) -> Result<bool> {
    if share.exact().value() < 1.0 - ROUNDING {
        return Ok(false);
    }
    let values = carry::<W>(encounter, quantity, quantity.most, budget)?;
    Ok(values[0].0 == quantity.most)
}

fn average_apart<W: Weight>(
    apart: &KindsApart,
    measure: &Measure,
    budget: Budget,
) -> Result<Average<W>> {
    Ok(match measure.summary {
        Summary::Mean | Summary::Share => Average {
            mean: apart.mean(measure.quantity, budget)?,
            ..Average::empty()
        },
        Summary::Any | Summary::Nothing => {
            none_or_some(&apart.carry::<W>(measure.quantity, 1, budget)?)
        }
    })
}

fn summed_up<W: Weight>(
    average: &Average<W>,
    measure: &Measure,
    encounter: &Encounter,
    budget: Budget,
) -> Result<Exact> {
    let quantity = measure.quantity;
    Ok(match measure.summary {
        Summary::Mean => average.mean.exact(),
        Summary::Share => {
            let share = average.mean.times(&W::ratio(1, quantity.most));
            share.chance(is_always_whole(&share, encounter, quantity, budget)?)
        }
        Summary::Any => average.some.chance(average.none.is_zero()),
        Summary::Nothing => average.none.chance(average.some.is_zero()),
    })
}

fn none_or_some<W: Weight>(carried: &Carried<W>) -> Average<W> {
    let mut average = Average::empty();
    for (value, weight) in carried {
        average.count(*value, weight);
    }
    average
}

fn carry<W: Weight>(
    encounter: &Encounter,
    quantity: Quantity,
    cap: i64,
    budget: Budget,
) -> Result<Carried<W>> {
    match KindsApart::of(encounter) {
        Some(apart) => apart.carry(quantity, cap, budget),
        None => chain::carry(encounter, quantity, cap, budget),
    }
}

/// The whole distribution of a quantity, in rising order.
pub fn spread(
    encounter: &Encounter,
    quantity: Quantity,
    fractions: bool,
    mut budget: Budget,
) -> Result<Vec<ValueChance<i64>>> {
    if fractions {
        let chances = carry::<Counts>(encounter, quantity, i64::MAX, budget)?;
        cases(chances.into_vec(), &mut budget)
    } else {
        let chances = carry::<Wide>(encounter, quantity, i64::MAX, budget)?;
        cases(chances.into_vec(), &mut budget)
    }
}

/// One of the values that something can take.
#[derive(Clone)]
pub struct ValueChance<K> {
    pub value: K,
    pub chance: Exact,
    /// The chance of this value or a later one.
    pub at_least: Exact,
}

fn cases<K, W: Weight>(chances: Vec<(K, W)>, budget: &mut Budget) -> Result<Vec<ValueChance<K>>> {
    let is_certain = chances.len() == 1;
    let mut at_least = W::zero();
    let mut cases = Vec::new();
    for (at, (value, chance)) in chances.into_iter().enumerate().rev() {
        at_least.add(&chance);
        budget.weigh(20, &chance)?;
        cases.push(ValueChance {
            value,
            chance: chance.chance(is_certain),
            at_least: at_least.chance(at == 0),
        });
    }
    cases.reverse();
    Ok(cases)
}

/// One attempt of an encounter, from a known state.
pub struct Moment<'a> {
    pub encounter: &'a Encounter,
    pub attempt: i64,
    pub slots: Cow<'a, [i64]>,
}

impl<'a> Moment<'a> {
    pub fn at_start(encounter: &'a Encounter) -> Self {
        Self {
            encounter,
            attempt: 1,
            slots: encounter.start().into(),
        }
    }

    /// The distribution of what `key` makes of some terms, in rising order.
    pub fn cases<K: Ord>(
        &self,
        terms: &[Term],
        fractions: bool,
        key: impl Fn(&[i64]) -> K,
    ) -> Result<Vec<ValueChance<K>>> {
        if fractions {
            self.weigh::<Counts, K>(terms, key)
        } else {
            self.weigh::<Wide, K>(terms, key)
        }
    }

    fn weigh<W: Weight, K: Ord>(
        &self,
        terms: &[Term],
        key: impl Fn(&[i64]) -> K,
    ) -> Result<Vec<ValueChance<K>>> {
        let plan = Plan::new(self.encounter, terms)?;
        let mut solver = Solver::<W>::new(&plan, self.encounter, Budget::FULL)?;
        let mut chances = BTreeMap::<K, W>::new();
        solver.attempt(self.attempt, &self.slots, true, &mut |values, weight| {
            chances
                .entry(key(values))
                .or_insert_with(W::zero)
                .add(weight);
            Budget::hold_like(chances.len(), values.len(), weight)
        })?;
        cases(chances.into_iter().collect(), &mut solver.budget)
    }
}
