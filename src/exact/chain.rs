//! The encounter as a Markov chain. States are taken in an order that visits each only once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use smallvec::{SmallVec, smallvec};

use super::attempt::{Cases, Row, Solver, merge};
use super::{Budget, Plan, Result, Unsolved, Weight};
use crate::encounter::{Encounter, endless};
use crate::metric::Exact;

/// The attempt's number (or 1, if nothing depends on it), the fresh creatures, and the slots.
type State = (i64, Reverse<i64>, Row);

/// The chance of each number of creatures that stay for good, in rising order. It is kept
/// apart from the state because the rule does not read it.
type Stayed<W> = SmallVec<[(i64, W); 2]>;

pub struct Chain<'e, W> {
    encounter: &'e Encounter,
    /// The most that `Stayed` tells apart. To know whether all are removed, 1 is enough.
    most_stayed: i64,
    /// Whether the attempt's number is part of the state.
    timed: bool,
    reads_attempt: bool,
    waiting: BTreeMap<State, Stayed<W>>,
    ended: Stayed<W>,
    first: Option<Attempt<W>>,
    /// Removed, destroyed, then the named results.
    means: Vec<W>,
    attempts: W,
}

/// What an attempt does from one state.
struct Attempt<W> {
    /// The chances of removing none and some, then of destroying none and some.
    chances: [[W; 2]; 2],
    means: Vec<W>,
}

impl<'e, W: Weight> Chain<'e, W> {
    pub fn run(encounter: &'e Encounter, histogram: bool, budget: Budget) -> Result<Self> {
        let plan = Plan::new(&encounter.graph, &encounter.roots())?;
        let is_limited = encounter
            .limit
            .is_some_and(|limit| limit <= encounter.longest);
        let mut chain = Self {
            encounter,
            most_stayed: if histogram { encounter.count } else { 1 },
            timed: is_limited || plan.reads_attempt || encounter.counters > 0,
            reads_attempt: plan.reads_attempt,
            waiting: BTreeMap::new(),
            ended: Stayed::new(),
            first: None,
            means: vec![W::zero(); 2 + encounter.effect.results.len()],
            attempts: W::zero(),
        };
        if encounter.limit == Some(0) {
            chain.ended.push((chain.most_stayed, W::one()));
            return Ok(chain);
        }
        let mut solver = Solver::new(&plan, &encounter.faults, budget)?;
        let start = chain.state(1, encounter.start().into());
        chain.waiting.insert(start, smallvec![(0, W::one())]);
        let mut moves = Cases::default();
        while let Some((state, mut stayed)) = chain.waiting.pop_first() {
            let attempt = chain.attempt(&mut solver, &state, &mut moves)?;
            let mut here = W::zero();
            stayed.iter().for_each(|(_, weight)| here.add(weight));
            chain.attempts.add(&here);
            for weight in stayed
                .iter_mut()
                .map(|(_, weight)| weight)
                .chain([&mut here])
            {
                weight.make_up_for(moves.values());
            }
            for (mean, part) in chain.means.iter_mut().zip(&attempt.means) {
                mean.add(&here.times(part));
            }
            chain.first.get_or_insert(attempt);
            solver
                .budget
                .spend(100 + moves.len() * (30 + state.2.len() + 4 * stayed.len()))?;
            solver.budget.weigh(2 * moves.len() * stayed.len(), &here)?;
            for (step, chance) in moves.drain(..) {
                chain.follow(&state, &stayed, &step, &chance)?;
            }
        }
        Ok(chain)
    }

    fn state(&self, attempt: i64, slots: Row) -> State {
        let fresh = slots[..self.encounter.kinds].iter().sum();
        (if self.timed { attempt } else { 1 }, Reverse(fresh), slots)
    }

    /// Fills `moves` with the number that stay for good, then the next slots unless it is over.
    fn attempt(
        &self,
        solver: &mut Solver<W>,
        (number, _, slots): &State,
        moves: &mut Cases<W>,
    ) -> Result<Attempt<W>> {
        let mut attempt = Attempt {
            chances: [(); 2].map(|()| [W::zero(), W::zero()]),
            means: vec![W::zero(); self.means.len()],
        };
        let is_last = self.timed && self.encounter.limit == Some(*number);
        solver.attempt(*number, slots, &mut |roots, weight| {
            let (&[destroyed, removed, spent, fresh], rest) =
                roots.split_first_chunk().expect("an effect");
            let (results, rest) = rest.split_at(self.means.len() - 2);
            if self.first.is_none() {
                attempt.chances[0][usize::from(removed > 0)].add(weight);
                attempt.chances[1][usize::from(destroyed > 0)].add(weight);
            }
            for (mean, &amount) in attempt
                .means
                .iter_mut()
                .zip([removed, destroyed].iter().chain(results))
            {
                if amount > 0 {
                    mean.add(&weight.times(&W::ratio(amount, 1)));
                }
            }
            let is_over = is_last || rest[0] == 1;
            let mut step: Row =
                smallvec![
                    self.most_stayed
                        .min(if is_over { spent + fresh } else { spent })
                ];
            if !is_over {
                step.extend_from_slice(&rest[1..]);
            }
            merge(moves, step, weight)
        })?;
        Ok(attempt)
    }

    fn follow(&mut self, from: &State, stayed: &Stayed<W>, step: &[i64], chance: &W) -> Result<()> {
        let to = if step.len() == 1 {
            &mut self.ended
        } else {
            let next = self.state(from.0 + 1, step[1..].into());
            self.encounter.is_last(from.0).map_err(Unsolved::Fault)?;
            if self.encounter.limit.is_none() && !self.reads_attempt && next.2 == from.2 {
                return Err(Unsolved::Fault(endless()));
            }
            Budget::hold_like(
                self.waiting.len(),
                step.len() + 3 * stayed.len(),
                &stayed[0].1,
            )?;
            self.waiting.entry(next).or_default()
        };
        for (before, weight) in stayed {
            let (after, weight) = (self.most_stayed.min(before + step[0]), weight.times(chance));
            match to.binary_search_by_key(&after, |(stayed, _)| *stayed) {
                Ok(at) => to[at].1.add(&weight),
                Err(at) => to.insert(at, (after, weight)),
            }
        }
        Ok(())
    }

    pub fn metrics(&self) -> Vec<Exact> {
        let zero = W::zero();
        let first = |of: usize| match &self.first {
            Some(first) => first.chances[of][1].chance(first.chances[of][0].is_zero()),
            None => zero.exact(),
        };
        let affected = self.first.as_ref().map_or(&zero, |first| &first.means[0]);
        let cleared = match &self.ended[0] {
            (0, chance) => chance.chance(self.ended.len() == 1),
            _ => zero.exact(),
        };
        let means = self.means[..2]
            .iter()
            .chain([&self.attempts])
            .chain(&self.means[2..]);
        [first(0), first(1), affected.exact(), cleared]
            .into_iter()
            .chain(means.map(W::exact))
            .collect()
    }

    pub fn histogram(&self) -> BTreeMap<i64, Exact> {
        let bar = |(stayed, chance): &(i64, W)| {
            (
                self.encounter.count - stayed,
                chance.chance(self.ended.len() == 1),
            )
        };
        self.ended.iter().map(bar).collect()
    }
}
