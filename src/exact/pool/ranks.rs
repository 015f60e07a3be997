//! The ways that a pool's next die can fall, given the better ones.
//!
//! So many like dice fall in a given order of faces in n! / (a! b! …) ways, where a, b, … of them
//! show each face. So each die brings the dice that were left, over the length of its run so far.
//! These weights are not chances until the last draw has allowed for the dice that are never drawn.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{STATES, SortedPool};
use crate::dice::Keep;
use crate::exact::budget::{Budget, Result};
use crate::exact::cases::STEPS_TO_MERGE;
use crate::exact::dice::{self, ValueWeights};
use crate::exact::weight::Weight;

pub struct RankedDice<'p, W> {
    pool: &'p SortedPool,
    /// In the order in which they are drawn.
    sides: Vec<PoolSide<W>>,
    states: IndexSet<PoolState, FxBuildHasher>,
    /// By the state, and by whether the draw is the last.
    draws: FxHashMap<(usize, bool), Rc<ValueWeights<W>>>,
    /// By the state: the weight of all the ways for the other dice to fall.
    endings: FxHashMap<usize, W>,
    stored: usize,
}

/// One face of one sort of die.
struct PoolSide<W> {
    face: i64,
    sort: usize,
    chance: W,
    /// For each sort, the chance that it shows a later side.
    later: Vec<W>,
}

/// How far the drawing has come.
#[derive(Clone, PartialEq, Eq, Hash)]
struct PoolState {
    side: usize,
    /// The dice that show it so far.
    run: usize,
    /// Of each sort.
    left: SmallVec<[usize; 4]>,
}

impl<'p, W: Weight> RankedDice<'p, W> {
    pub fn new(pool: &'p SortedPool, budget: &mut Budget) -> Result<Self> {
        let mut sides = Vec::new();
        for (sort, (die, _)) in pool.dice.iter().enumerate() {
            let side = |(face, chance)| PoolSide {
                face,
                sort,
                chance,
                later: Vec::new(),
            };
            sides.extend(dice::spread::<W>(die, budget)?.into_iter().map(side));
        }
        Budget::hold_like(sides.len(), pool.dice.len(), &sides[0].chance)?;
        sides.sort_by_key(|side| side.face);
        if pool.end == Keep::Highest {
            sides.reverse();
        }
        let mut later = vec![W::zero(); pool.dice.len()];
        for side in sides.iter_mut().rev() {
            side.later = later.clone();
            later[side.sort].add(&side.chance);
        }
        let start = PoolState {
            side: 0,
            run: 0,
            left: pool.dice.iter().map(|(_, count)| *count).collect(),
        };
        Ok(Self {
            pool,
            sides,
            states: IndexSet::from_iter([start]),
            draws: FxHashMap::default(),
            endings: FxHashMap::default(),
            stored: 0,
        })
    }

    /// `before` is the value of the draw before, if there is one.
    pub fn draw(
        &mut self,
        before: Option<i64>,
        is_last: bool,
        budget: &mut Budget,
    ) -> Result<Rc<ValueWeights<W>>> {
        let from = before.map_or(0, |value| (value % STATES) as usize);
        if let Some(spread) = self.draws.get(&(from, is_last)) {
            return Ok(spread.clone());
        }
        let mut spread = ValueWeights::<W>::new();
        for (state, weight) in self.next_dice(from, budget)? {
            let face = self.sides[self.states[state].side].face;
            if !is_last {
                spread.push((self.pool.value(face, state), weight));
                continue;
            }
            // Nothing reads the state now, so that like faces are one case.
            let value = self.pool.value(face, 0);
            let weight = weight.times(&self.ending(state, budget)?);
            match spread.last_mut() {
                Some((last, sum)) if *last == value => sum.add(&weight),
                _ => spread.push((value, weight)),
            }
        }
        self.stored += spread.len();
        Budget::hold_like(self.stored, 0, &spread[0].1)?;
        let spread = Rc::new(spread);
        self.draws.insert((from, is_last), spread.clone());
        Ok(spread)
    }

    /// Each state that one more die can lead to, with its weight.
    fn next_dice(&mut self, from: usize, budget: &mut Budget) -> Result<Vec<(usize, W)>> {
        let from = self.states[from].clone();
        let mut next = Vec::new();
        for (at, side) in self.sides.iter().enumerate().skip(from.side) {
            let left = from.left[side.sort];
            if left == 0 {
                continue;
            }
            let mut to = from.clone();
            to.side = at;
            to.run = if at == from.side { from.run + 1 } else { 1 };
            to.left[side.sort] -= 1;
            let weight = side.chance.times(&W::ratio(left as i64, to.run as i64));
            next.push((self.states.insert_full(to).0, weight));
            // The dice that are left of this sort have no later side to show.
            if side.later[side.sort].is_zero() {
                break;
            }
        }
        budget.spend(next.len() * (STEPS_TO_MERGE + from.left.len()))?;
        Budget::hold(self.states.len())?;
        Ok(next)
    }

    fn ending(&mut self, state: usize, budget: &mut Budget) -> Result<W> {
        if let Some(ending) = self.endings.get(&state) {
            return Ok(ending.clone());
        }
        let PoolState { side, run, left } = &self.states[state];
        let side = &self.sides[*side];
        // Any number of this side's sort may show it too, and the rest show later ones.
        let mut tying = W::one();
        let mut ending = W::one();
        for more in 1..=left[side.sort] {
            let ways = W::ratio((left[side.sort] - more + 1) as i64, (run + more) as i64);
            tying = tying.times(&side.chance).times(&ways);
            ending = ending.times(&side.later[side.sort]);
            ending.add(&tying);
        }
        for sort in (0..left.len()).filter(|&sort| sort != side.sort) {
            for _ in 0..left[sort] {
                ending = ending.times(&side.later[sort]);
            }
        }
        budget.weigh(4 * left.iter().sum::<usize>(), &ending)?;
        self.endings.insert(state, ending.clone());
        Ok(ending)
    }
}
