//! The encounter as a Markov chain. States are taken in an order that visits each only once.
//!
//! A mean is a sum over the states, so any number of them are found in one walk. Anything more
//! needs a quantity's whole distribution to be carried along, and a walk carries one.

use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use super::attempt::Solver;
use super::budget::{Budget, Result, Unsolved};
use super::cases::{CaseRow, Cases, merge};
use super::loops::{Loops, NO_END, Onward};
use super::outlook::{Forecast, Trail};
use super::plan::Plan;
use super::waiting::{ChainState, Waiting};
use super::weight::Weight;
use crate::encounter::{Count, Encounter, MOST_ATTEMPTS, Quantity, Term};

/// What one walk of the chain is to find.
pub struct ChainQuery<'q> {
    /// Those whose means are wanted.
    pub averaged: &'q [Quantity],
    /// The one whose distribution is wanted.
    pub carried: Quantity,
    /// Its values from this one up are not told apart.
    pub cap: i64,
    pub first_attempt_only: bool,
}

pub struct Findings<W> {
    /// One for each averaged quantity.
    pub averages: Vec<Average<W>>,
    pub carried: Carried<W>,
}

#[derive(Clone)]
pub struct Average<W> {
    pub mean: W,
    /// The chances that it is 0 and that it is not, if the first attempt settles it.
    pub none: W,
    pub some: W,
}

/// The chance of each value of the carried quantity, in rising order. It is kept apart from the
/// state because the rule does not read it.
pub type Carried<W> = SmallVec<[(i64, W); 2]>;

/// Where a quantity is to be found among the values of an attempt's roots.
#[derive(Clone, Copy)]
enum QuantitySource {
    First(usize),
    Total { each: usize, last: Option<usize> },
    Attempts,
}

struct Chain<'e, W> {
    encounter: &'e Encounter,
    /// The attempt that is last because of a limit.
    last: Option<i64>,
    /// Whether the attempt's number is part of the state.
    timed: bool,
    /// Whether it might come back to a state, with nothing to tell the second time from the first.
    may_loop: bool,
    /// Only once it has been seen to.
    loops: Option<Loops<W>>,
    /// The place of `over` among the roots. The next slots follow it.
    over: usize,
    averaged: Vec<QuantitySource>,
    carried: QuantitySource,
    cap: i64,
    waiting: Waiting<Carried<W>>,
    found: Findings<W>,
}

/// The distribution of a quantity, with its values from `cap` up not told apart.
pub fn carry<W: Weight>(
    encounter: &Encounter,
    quantity: Quantity,
    cap: i64,
    budget: Budget,
) -> Result<Carried<W>> {
    let query = ChainQuery {
        averaged: &[],
        carried: quantity,
        cap,
        first_attempt_only: encounter.first_attempt_settles([quantity]),
    };
    Ok(walk(encounter, &query, budget)?.carried)
}

pub fn walk<W: Weight>(
    encounter: &Encounter,
    query: &ChainQuery,
    budget: Budget,
) -> Result<Findings<W>> {
    let plan = Plan::new(encounter, &encounter.roots())?;
    if encounter.limit == Some(0) {
        return Ok(Findings::untried(query));
    }
    let solver = &mut Solver::new(&plan, encounter, budget)?;
    let chain = Chain::new(encounter, query, &plan);
    if let Some(found) = chain.walk(solver)? {
        return Ok(found);
    }
    // Few encounters can loop, and the rest are quicker walked without allowing for it.
    let chain = Chain {
        timed: false,
        loops: Some(Loops::new()),
        ..Chain::new(encounter, query, &plan)
    };
    Ok(chain.walk(solver)?.expect("loops are allowed for"))
}

impl<'e, W: Weight> Chain<'e, W> {
    fn new(encounter: &'e Encounter, query: &ChainQuery, plan: &Plan) -> Self {
        let last = if query.first_attempt_only {
            Some(1)
        } else {
            encounter.limit
        };
        let is_limited = last.is_some_and(|last| last <= encounter.longest);
        // A state can change while no creature falls, unless every attempt is sure to fell one.
        let may_stall = encounter.longest == MOST_ATTEMPTS;
        let remembers = encounter.counters > 0 || (encounter.has_rosters() && may_stall);
        let roots = encounter.roots();
        let source = |quantity: &Quantity| QuantitySource::of(quantity.count, &roots);
        Self {
            encounter,
            last,
            timed: is_limited || plan.reads_attempt || remembers,
            may_loop: last.is_none() && !plan.reads_attempt && encounter.longest == MOST_ATTEMPTS,
            loops: None,
            over: plan.roots.len() - encounter.slots.len() - 1,
            averaged: query.averaged.iter().map(source).collect(),
            carried: source(&query.carried),
            cap: query.cap,
            waiting: Waiting::default(),
            found: Findings {
                averages: vec![Average::empty(); query.averaged.len()],
                carried: Carried::new(),
            },
        }
    }

    /// `None` if it meets a loop that it does not allow for.
    fn walk(mut self, solver: &mut Solver<W>) -> Result<Option<Findings<W>>> {
        let start = self.state(1, self.encounter.start().into());
        self.waiting.at(start).push((0, W::one()));
        let mut onward = Onward {
            added: SmallVec::new(),
            moves: Cases::default(),
        };
        let mut forecast = Forecast::of(self.encounter);
        let mut trail = Trail::default();
        let mut is_first = true;
        while let Some((state, mut carried)) = self.waiting.take_first() {
            onward.added = self.attempt(solver, &state, is_first, &mut onward.moves)?;
            if let Some(loops) = &mut self.loops {
                // Some quantities are of the first attempt alone, so coming back to its state is new.
                if !is_first {
                    loops.straighten(
                        &state.slots,
                        state.fresh.0,
                        &mut onward,
                        &mut solver.budget,
                    )?;
                }
            } else if self.may_loop {
                let stays_put = |step: &CaseRow| step[1..] == state.slots[..];
                if onward.moves.keys().any(stays_put)
                    || (self.timed && trail.has_looped(state.attempt, &state.slots))
                {
                    return Ok(None);
                }
            }
            is_first = false;
            let here = self.count(&onward, &mut carried);
            let moves = onward.moves.len();
            let per_move = 30 + state.slots.len() + 4 * carried.len();
            solver.budget.spend(100)?;
            solver.budget.spend(moves.saturating_mul(per_move))?;
            solver
                .budget
                .weigh(moves.saturating_mul(2 * carried.len()), &here)?;
            if self.has_died_out(&state, &here, &onward.moves)? {
                onward.moves.clear();
            }
            for (step, chance) in onward.moves.drain(..) {
                self.follow(&state, &carried, &step, &chance)?;
            }
            if let Some(forecast) = &mut forecast {
                forecast.note(solver.budget, self.waiting.len(), state.attempt)?;
            }
        }
        Ok(Some(self.found))
    }

    /// Adds a state's part to the means, and gives the chance of reaching it.
    fn count(&mut self, onward: &Onward<W>, carried: &mut Carried<W>) -> W {
        let reached = W::total(carried.iter().map(|(_, weight)| weight));
        let mut here = reached.clone();
        here.make_up_for(onward.moves.values());
        for (_, weight) in carried {
            weight.make_up_for(onward.moves.values());
        }
        let averages = self.found.averages.iter_mut().zip(&self.averaged);
        for ((average, source), added) in averages.zip(&onward.added) {
            match source {
                QuantitySource::First(_) => average.mean.add(added),
                QuantitySource::Total { .. } => average.mean.add(&here.times(added)),
                QuantitySource::Attempts => average.mean.add(&reached.times(added)),
            }
        }
        here
    }

    /// An encounter that counts its attempts never comes back to a state, and so may have no last
    /// one. It is left once the chance of its still going on is far below any digit that is given.
    fn has_died_out(&self, state: &ChainState, here: &W, moves: &Cases<W>) -> Result<bool> {
        const LONG: i64 = 1000;
        const NEGLIGIBLE: f64 = 1e-30;
        if state.attempt < LONG || self.last.is_some() || self.encounter.longest < MOST_ATTEMPTS {
            return Ok(false);
        }
        let gets_on = |step: &CaseRow| {
            step.len() == 1 || self.state(0, step[1..].into()).fresh != state.fresh
        };
        if !moves.keys().any(gets_on) || moves.keys().all(gets_on) {
            return Ok(false);
        }
        let chance = here.exact();
        match chance.fraction {
            Some(_) => Err(NO_END),
            None => Ok(chance.value() < NEGLIGIBLE),
        }
    }

    fn state(&self, attempt: i64, slots: CaseRow) -> ChainState {
        ChainState {
            attempt: if self.timed { attempt } else { 1 },
            fresh: Reverse(slots[..self.encounter.kinds].iter().sum()),
            slots,
        }
    }

    /// Gives the mean that the attempt adds to each averaged quantity. Fills `moves` with what it
    /// adds to the carried one, followed by the next slots unless the encounter is over.
    fn attempt(
        &mut self,
        solver: &mut Solver<W>,
        state: &ChainState,
        is_first: bool,
        moves: &mut Cases<W>,
    ) -> Result<SmallVec<[W; 8]>> {
        let before_dice = |source: &QuantitySource| {
            W::ratio(matches!(source, QuantitySource::Attempts).into(), 1)
        };
        let mut added: SmallVec<[W; 8]> = self.averaged.iter().map(before_dice).collect();
        let counted: SmallVec<[(usize, QuantitySource); 8]> =
            (self.averaged.iter().copied().enumerate())
                .filter(|(_, source)| match source {
                    QuantitySource::First(_) => is_first,
                    QuantitySource::Total { .. } => true,
                    QuantitySource::Attempts => false,
                })
                .collect();
        let is_last = self.timed && self.last == Some(state.attempt);
        solver.attempt(
            state.attempt,
            &state.slots,
            is_last,
            &mut |roots, weight| {
                let is_over = is_last || roots[self.over] == 1;
                for &(at, source) in &counted {
                    let amount = source.amount(roots, is_first, is_over);
                    if amount > 0 {
                        added[at].add(&weight.times(&W::ratio(amount, 1)));
                    }
                    if let QuantitySource::First(_) = source {
                        self.found.averages[at].count(amount, weight);
                    }
                }
                let carried = self.carried.amount(roots, is_first, is_over);
                let mut step: CaseRow = smallvec![carried.min(self.cap)];
                if !is_over {
                    step.extend_from_slice(&roots[self.over + 1..]);
                }
                merge(moves, step, weight)
            },
        )?;
        Ok(added)
    }

    fn follow(
        &mut self,
        from: &ChainState,
        carried: &Carried<W>,
        step: &[i64],
        chance: &W,
    ) -> Result<()> {
        let to = if step.len() == 1 {
            &mut self.found.carried
        } else {
            let next = self.state(from.attempt + 1, step[1..].into());
            self.encounter
                .is_last(from.attempt)
                .map_err(Unsolved::Fault)?;
            let values = step.len() + 3 * carried.len();
            Budget::hold_like(self.waiting.len(), values, &carried[0].1)?;
            self.waiting.at(next)
        };
        for (before, weight) in carried {
            let after = self.cap.min(before + step[0]);
            let weight = weight.times(chance);
            match to.binary_search_by_key(&after, |(value, _)| *value) {
                Ok(at) => to[at].1.add(&weight),
                Err(at) => to.insert(at, (after, weight)),
            }
        }
        Ok(())
    }
}

impl QuantitySource {
    fn of(count: Count, roots: &[Term]) -> Self {
        let place = |term| {
            let place = roots.iter().position(|&root| root == term);
            place.expect("only roots are measured")
        };
        match count {
            Count::First(term) => Self::First(place(term)),
            Count::Total { each, last } => Self::Total {
                each: place(each),
                last: (last != Term::ZERO).then(|| place(last)),
            },
            Count::Attempts => Self::Attempts,
        }
    }

    /// What one fall of the dice adds to the quantity.
    #[inline]
    fn amount(self, roots: &[i64], is_first: bool, is_over: bool) -> i64 {
        match self {
            Self::First(place) if is_first => roots[place],
            Self::First(_) => 0,
            Self::Total {
                each,
                last: Some(last),
            } if is_over => roots[each] + roots[last],
            Self::Total { each, .. } => roots[each],
            Self::Attempts => 1,
        }
    }
}

impl<W: Weight> Findings<W> {
    fn untried(query: &ChainQuery) -> Self {
        let average = |quantity: &Quantity| {
            let mut average = Average::empty();
            average.mean = W::ratio(quantity.untried, 1);
            average.count(quantity.untried, &W::one());
            average
        };
        Self {
            averages: query.averaged.iter().map(average).collect(),
            carried: smallvec![(query.carried.untried.min(query.cap), W::one())],
        }
    }
}

impl<W: Weight> Average<W> {
    pub fn empty() -> Self {
        Self {
            mean: W::zero(),
            none: W::zero(),
            some: W::zero(),
        }
    }

    pub fn count(&mut self, amount: i64, weight: &W) {
        if amount > 0 {
            self.some.add(weight);
        } else {
            self.none.add(weight);
        }
    }
}
