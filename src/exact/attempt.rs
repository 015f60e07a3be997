//! Works one attempt out for every fall of the dice, merging cases that can no longer differ.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::budget::{Budget, Result, Unsolved};
use super::dice::{self, Spread};
use super::plan::{Crowd, Draw, Plan, Stage};
use super::weight::Weight;
use crate::encounter::{Handful, Id, Node, Term, Var};
use crate::error::Error;

pub type Row = SmallVec<[i64; 6]>;
pub type Cases<W> = IndexMap<Row, W, FxBuildHasher>;

/// Both branches of an `If` are worked out, so a fault is a value until a root turns out to be it.
/// Fault `n` is `FAULT + n`, far below any number.
const FAULT: i64 = i64::MIN;

/// Storing a case takes about as long as this many steps.
const STEPS_TO_MERGE: usize = 10;

pub fn merge<W: Weight>(cases: &mut Cases<W>, row: Row, weight: &W) -> Result<()> {
    let values = row.len();
    cases
        .entry(row)
        .and_modify(|sum| sum.add(weight))
        .or_insert_with(|| weight.clone());
    Budget::hold_like(cases.len(), values, weight)
}

fn is_fault(value: i64) -> bool {
    value < FAULT / 2
}

/// Is told each case's values, by node, and its chance.
type Sink<'a, W> = &'a mut dyn FnMut(&[i64], &W) -> Result<()>;

/// The spread of a crowd's sums, for each number of creatures.
type BySize<W> = FxHashMap<i64, Rc<Spread<W>>>;

pub struct Solver<'p, W> {
    plan: &'p Plan,
    faults: &'p [Error],
    pub budget: Budget,
    /// The present case.
    values: Vec<i64>,
    attempt: i64,
    slots: Row,
    so_far: Row,
    once: Rc<Cases<W>>,
    dice: FxHashMap<Handful, Rc<Spread<W>>>,
    /// By the node and its shared values.
    crowds: FxHashMap<(Id, Row), BySize<W>>,
    /// The value of an `Each` is a place in this list of sums.
    sums: IndexSet<Row, FxBuildHasher>,
    /// The cases stored in `dice` and `crowds`.
    stored: usize,
}

impl<'p, W: Weight> Solver<'p, W> {
    pub fn new(plan: &'p Plan, faults: &'p [Error], budget: Budget) -> Result<Self> {
        let mut solver = Self {
            plan,
            faults,
            budget,
            values: plan
                .graph
                .ids()
                .map(|id| plan.graph.settled(Term::Node(id)).unwrap_or_default())
                .collect(),
            attempt: 0,
            slots: Row::new(),
            so_far: Row::new(),
            once: Rc::default(),
            dice: FxHashMap::default(),
            crowds: FxHashMap::default(),
            sums: IndexSet::default(),
            stored: 0,
        };
        let (mut cases, mut held) = (certain(), &[][..]);
        for stage in &plan.once {
            (cases, held) = (solver.merged(stage, held, &cases)?, &stage.remember);
        }
        solver.once = cases.into();
        Ok(solver)
    }

    /// Tells `sink` the roots' values in each case.
    pub fn attempt(&mut self, attempt: i64, slots: &[i64], sink: Sink<W>) -> Result<()> {
        let (plan, faults) = (self.plan, self.faults);
        (self.attempt, self.slots) = (attempt, slots.into());
        let held = plan.once.last().map_or(&[][..], |stage| &stage.remember);
        let mut roots = vec![0; plan.roots.len()];
        self.stages(
            &plan.each_attempt,
            held,
            &self.once.clone(),
            &mut |values, weight| {
                for (value, root) in roots.iter_mut().zip(&plan.roots) {
                    *value = read(values, *root);
                    if is_fault(*value) {
                        return Err(Unsolved::Fault(faults[(*value - FAULT) as usize].clone()));
                    }
                }
                sink(&roots, weight)
            },
        )
    }

    fn stages(
        &mut self,
        stages: &[Stage],
        held: &[Id],
        cases: &Cases<W>,
        sink: Sink<W>,
    ) -> Result<()> {
        let (last, earlier) = stages.split_last().expect("a plan has a stage");
        let (mut later, mut held) = (None, held);
        for stage in earlier {
            later = Some(self.merged(stage, held, later.as_ref().unwrap_or(cases))?);
            held = &stage.remember;
        }
        self.stage(last, held, later.as_ref().unwrap_or(cases), sink)
    }

    fn merged(&mut self, stage: &Stage, held: &[Id], cases: &Cases<W>) -> Result<Cases<W>> {
        let mut next = Cases::with_capacity_and_hasher(14, FxBuildHasher);
        self.stage(stage, held, cases, &mut |values, weight| {
            merge(
                &mut next,
                stage.remember.iter().map(|&id| values[id]).collect(),
                weight,
            )
        })?;
        Ok(next)
    }

    fn stage(&mut self, stage: &Stage, held: &[Id], cases: &Cases<W>, sink: Sink<W>) -> Result<()> {
        let steps = stage.steps.len() + stage.remember.len() + STEPS_TO_MERGE;
        for (row, weight) in cases {
            held.iter()
                .zip(row)
                .for_each(|(&id, &value)| self.values[id] = value);
            let spread = stage
                .draw
                .as_ref()
                .map(|draw| self.draw(draw))
                .transpose()?
                .flatten();
            let falls = spread.as_ref().map_or(1, |(_, spread)| spread.len());
            self.budget.spend(falls.saturating_mul(steps))?;
            self.budget.weigh(2 * falls, weight)?;
            let Some((id, spread)) = spread else {
                self.work_out(&stage.steps);
                sink(&self.values, weight)?;
                continue;
            };
            for (value, chance) in spread.iter() {
                self.values[id] = *value;
                self.work_out(&stage.steps);
                sink(&self.values, &weight.times(chance))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn work_out(&mut self, steps: &[Id]) {
        for &id in steps {
            let value = |term| read(&self.values, term);
            self.values[id] = match self.plan.graph[id] {
                Node::Op(op, a, b) => match (value(a), value(b)) {
                    (a, b) if is_fault(a.min(b)) => a.min(b),
                    (a, b) => op.apply(a, b),
                },
                Node::If(condition, yes, no) => match value(condition) {
                    0 => value(no),
                    1 => value(yes),
                    fault => fault,
                },
                Node::Read(Var::Attempt, _) => self.attempt,
                Node::Read(Var::Slot(slot), _) => self.slots[slot],
                Node::Read(Var::SoFar(sum), _) => self.so_far[sum],
                Node::Total(each, _) if is_fault(self.values[each]) => self.values[each],
                Node::Total(each, sum) => self.sums[self.values[each] as usize][sum],
                Node::Fault(fault) => FAULT + fault as i64,
                Node::Roll(_) | Node::Each(_) => unreachable!("these are drawn"),
            };
        }
    }

    /// The ways that a draw can fall in the present case, unless it has just been given a value.
    fn draw(&mut self, draw: &Draw) -> Result<Option<(Id, Rc<Spread<W>>)>> {
        let graph = &self.plan.graph;
        let (id, value) = match *draw {
            Draw::Each { id, ref crowd } => match read(&self.values, crowd.times) {
                fault if is_fault(fault) => (id, fault),
                times => return Ok(Some((id, self.crowd(id, crowd, times)?))),
            },
            Draw::Roll { id, only_if } if read(&self.values, only_if) == 0 => {
                (id, graph.range(Term::Node(id)).least)
            }
            Draw::Roll { id, .. } => {
                let Node::Roll(roll) = &graph[id] else {
                    unreachable!("the plan says so")
                };
                let mut least = 0;
                let dice = roll.dice.map(|term| read(&self.values, term));
                dice.map(|value| least = value.min(least));
                if !is_fault(least) {
                    return Ok(Some((id, self.roll(dice)?)));
                }
                (id, least)
            }
        };
        self.values[id] = value;
        Ok(None)
    }

    fn roll(&mut self, dice: Handful) -> Result<Rc<Spread<W>>> {
        if let Some(spread) = self.dice.get(&dice) {
            return Ok(spread.clone());
        }
        let spread = dice::spread(dice, &mut self.budget)?;
        let spread = self.store(spread)?;
        self.dice.insert(dice, spread.clone());
        Ok(spread)
    }

    fn store(&mut self, spread: Spread<W>) -> Result<Rc<Spread<W>>> {
        self.stored += spread.len();
        Budget::hold_like(self.stored, 0, &spread[0].1).map(|()| spread.into())
    }

    /// Takes the creatures one at a time.
    fn crowd(&mut self, id: Id, crowd: &Crowd, times: i64) -> Result<Rc<Spread<W>>> {
        let key = (id, crowd.shared.iter().map(|&id| self.values[id]).collect());
        if let Some(spread) = self.crowds.get(&key).and_then(|known| known.get(&times)) {
            return Ok(spread.clone());
        }
        let mut known = self.crowds.remove(&key).unwrap_or_default();
        // Asked for a second number of creatures, it will be asked for the rest.
        let store_all = !known.is_empty();
        let mut one_more = FxHashMap::<Row, Cases<W>>::default();
        let mut sums = Cases::from_iter([(smallvec![0; crowd.adds.len()], W::one())]);
        for tried in 0..=times {
            if tried == times || store_all {
                let mut place = |row: &Row| {
                    if is_fault(row[0]) {
                        row[0]
                    } else {
                        self.sums.insert_full(row.clone()).0 as i64
                    }
                };
                let spread = sums
                    .iter()
                    .map(|(row, weight)| (place(row), weight.clone()))
                    .collect();
                known.insert(tried, self.store(spread)?);
            }
            if tried < times {
                sums = self.next_creature(crowd, &sums, &mut one_more)?;
            }
        }
        let spread = known[&times].clone();
        self.crowds.insert(key, known);
        Ok(spread)
    }

    /// A fault is a row of one value.
    fn next_creature(
        &mut self,
        crowd: &Crowd,
        sums: &Cases<W>,
        known: &mut FxHashMap<Row, Cases<W>>,
    ) -> Result<Cases<W>> {
        let mut next = Cases::with_capacity_and_hasher(sums.len() + 2, FxBuildHasher);
        for (so_far, weight) in sums {
            if is_fault(so_far[0]) {
                merge(&mut next, so_far.clone(), weight)?;
                continue;
            }
            let key: Row = crowd.sums_read.iter().map(|&sum| so_far[sum]).collect();
            if !known.contains_key(&key) {
                self.so_far = so_far.clone();
                let mut adds = Cases::default();
                self.stages(&crowd.stages, &[], &certain(), &mut |values, weight| {
                    merge(
                        &mut adds,
                        crowd.adds.iter().map(|&add| read(values, add)).collect(),
                        weight,
                    )
                })?;
                let cases = known.len().saturating_mul(adds.len());
                Budget::hold_like(cases, crowd.adds.len(), &adds[0])?;
                known.insert(key.clone(), adds);
            }
            for (adds, chance) in &known[&key] {
                self.budget.spend(2 * STEPS_TO_MERGE + adds.len() / 4)?;
                self.budget.weigh(2, weight)?;
                let row = match adds.iter().find(|&&add| is_fault(add)) {
                    Some(&fault) => smallvec![fault],
                    None => so_far
                        .iter()
                        .zip(adds)
                        .map(|(sum, add)| sum + add)
                        .collect(),
                };
                merge(&mut next, row, &weight.times(chance))?;
            }
        }
        Ok(next)
    }
}

#[inline]
fn read(values: &[i64], term: Term) -> i64 {
    match term {
        Term::Const(value) => value,
        Term::Node(id) => values[id],
    }
}

fn certain<W: Weight>() -> Cases<W> {
    Cases::from_iter([(Row::new(), W::one())])
}
