//! Works one attempt out for every fall of the dice, merging cases that can no longer differ.

mod crowd;
mod roster;

use std::hint::select_unpredictable;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{Budget, Result, Unsolved};
use super::cases::{CaseRow, Cases, FAULT, STEPS_TO_MERGE, certain, is_fault, merge};
use super::dice::{self, ValueWeights};
use super::plan::{Crowd, Draw, Plan, Stage};
use super::planned_step::{PlannedStep, Work};
use super::pool::RankedDice;
use super::weight::Weight;
use crate::encounter::{Encounter, Handful, Id, Node, Term, Var};
use roster::Rosters;

/// Is told each case's values, by node, and its chance.
type Sink<'a, W> = &'a mut dyn FnMut(&[i64], &W) -> Result<()>;

/// The spread of a crowd's sums, for each number of creatures.
type BySize<W> = FxHashMap<i64, Rc<ValueWeights<W>>>;

pub struct Solver<'p, W> {
    plan: &'p Plan,
    encounter: &'p Encounter,
    pub budget: Budget,
    /// The present case.
    values: Vec<i64>,
    attempt: i64,
    slots: CaseRow,
    /// Whether no attempt follows, so that what creatures remember afterwards is of no use.
    is_last: bool,
    so_far: CaseRow,
    memory: CaseRow,
    once: Rc<Cases<W>>,
    dice: FxHashMap<Handful, Rc<ValueWeights<W>>>,
    pools: Vec<RankedDice<'p, W>>,
    /// By the node and its shared values.
    crowds: FxHashMap<(Id, CaseRow), BySize<W>>,
    rosters: Rosters<W>,
    /// The value of an `Each` is a place in this list of sums. A roster follows them.
    sums: IndexSet<CaseRow, FxBuildHasher>,
    /// The cases stored in `dice`, `crowds` and `rosters`.
    stored: usize,
}

/// The ways that one node can fall.
struct DrawnNode<W> {
    id: Id,
    spread: Rc<ValueWeights<W>>,
}

impl<'p, W: Weight> Solver<'p, W> {
    pub fn new(plan: &'p Plan, encounter: &'p Encounter, mut budget: Budget) -> Result<Self> {
        let pools = plan
            .pools
            .iter()
            .map(|pool| RankedDice::new(pool, &mut budget));
        let pools = pools.collect::<Result<_>>()?;
        let mut solver = Self {
            plan,
            encounter,
            budget,
            values: plan.registers.values.clone(),
            attempt: 0,
            slots: CaseRow::new(),
            is_last: false,
            so_far: CaseRow::new(),
            memory: CaseRow::new(),
            once: Rc::default(),
            dice: FxHashMap::default(),
            pools,
            crowds: FxHashMap::default(),
            rosters: Rosters::default(),
            sums: IndexSet::default(),
            stored: 0,
        };
        let mut cases = certain(CaseRow::new());
        let mut held: &[Id] = &[];
        for stage in &plan.once {
            cases = solver.merged(stage, held, &cases)?;
            held = &stage.remember;
        }
        solver.once = cases.into();
        Ok(solver)
    }

    /// Tells `sink` the roots' values in each case.
    pub fn attempt(
        &mut self,
        attempt: i64,
        slots: &[i64],
        is_last: bool,
        sink: Sink<W>,
    ) -> Result<()> {
        self.attempt = attempt;
        self.slots = slots.into();
        self.is_last = is_last;
        let plan = self.plan;
        self.budget.spend(plan.of_state.len())?;
        self.work_out(&plan.of_state);
        let faults = &self.encounter.faults;
        let held = plan.once.last().map_or(&[][..], |stage| &stage.remember);
        let once = self.once.clone();
        let mut roots = vec![0; plan.roots.len()];
        self.stages(&plan.each_attempt, held, &once, &mut |values, weight| {
            for (value, root) in roots.iter_mut().zip(&plan.roots) {
                *value = values[*root];
                if is_fault(*value) {
                    return Err(Unsolved::Fault(faults[(*value - FAULT) as usize].clone()));
                }
            }
            sink(&roots, weight)
        })
    }

    /// `held` are the nodes whose values the rows of `cases` give.
    fn stages(
        &mut self,
        stages: &[Stage],
        held: &[Id],
        cases: &Cases<W>,
        sink: Sink<W>,
    ) -> Result<()> {
        let (last, earlier) = stages.split_last().expect("a plan has a stage");
        let mut later = None;
        let mut held = held;
        for stage in earlier {
            later = Some(self.merged(stage, held, later.as_ref().unwrap_or(cases))?);
            held = &stage.remember;
        }
        self.stage(last, held, later.as_ref().unwrap_or(cases), sink)
    }

    fn merged(&mut self, stage: &Stage, held: &[Id], cases: &Cases<W>) -> Result<Cases<W>> {
        let mut next = Cases::with_capacity_and_hasher(14, FxBuildHasher);
        self.stage(stage, held, cases, &mut |values, weight| {
            let row = stage.remember.iter().map(|&id| values[id]).collect();
            merge(&mut next, row, weight)
        })?;
        Ok(next)
    }

    fn stage(&mut self, stage: &Stage, held: &[Id], cases: &Cases<W>, sink: Sink<W>) -> Result<()> {
        let steps = stage.planned.len() + stage.remember.len() + STEPS_TO_MERGE;
        for (row, weight) in cases {
            for (&id, &value) in held.iter().zip(row) {
                self.values[id] = value;
            }
            let drawn = match &stage.draw {
                Some(draw) => self.draw(draw)?,
                None => None,
            };
            let falls = drawn.as_ref().map_or(1, |drawn| drawn.spread.len());
            self.budget.spend(falls.saturating_mul(steps))?;
            self.budget.weigh(2 * falls, weight)?;
            let Some(DrawnNode { id, spread }) = drawn else {
                self.work_out(&stage.planned);
                sink(&self.values, weight)?;
                continue;
            };
            for (value, chance) in spread.iter() {
                self.values[id] = *value;
                self.work_out(&stage.planned);
                sink(&self.values, &weight.times(chance))?;
            }
        }
        Ok(())
    }

    fn work_out(&mut self, steps: &[PlannedStep]) {
        let values = &mut self.values[..];
        for &PlannedStep { to, work } in steps {
            values[to] = match work {
                Work::Op(op, a, b) => match (values[a], values[b]) {
                    (a, b) if is_fault(a.min(b)) => a.min(b),
                    (a, b) => op.apply(a, b),
                },
                Work::If(test, yes, no) => match values[test] {
                    fault if is_fault(fault) => fault,
                    test => select_unpredictable(test == 0, values[no], values[yes]),
                },
                Work::Read(Var::Attempt) => self.attempt,
                Work::Read(Var::Slot(slot)) => self.slots[slot],
                Work::Read(Var::SoFar(sum)) => self.so_far[sum],
                Work::Read(Var::Memory(place)) => self.memory[place],
                Work::Total(each, _) | Work::Roster(each) if is_fault(values[each]) => values[each],
                Work::Total(each, sum) => self.sums[values[each] as usize][sum],
                Work::Roster(each) => {
                    let sums = &self.sums[values[each] as usize];
                    sums[sums.len() - 1]
                }
                Work::Fault(fault) => FAULT + fault as i64,
            };
        }
    }

    /// The ways that a draw can fall in the present case, unless it has just been given a value.
    fn draw(&mut self, draw: &Draw) -> Result<Option<DrawnNode<W>>> {
        let graph = &self.plan.graph;
        match *draw {
            Draw::Each { id, ref crowd } => {
                let times = read(&self.values, crowd.each.times);
                let pass = crowd.each.pass.as_ref();
                let roster = pass.map_or(0, |pass| read(&self.values, pass.before));
                if is_fault(times.min(roster)) {
                    return self.settle(id, times.min(roster));
                }
                let spread = match pass {
                    Some(pass) => self.go_through(id, crowd, pass, roster)?,
                    None => self.crowd(id, crowd, times)?,
                };
                Ok(Some(DrawnNode { id, spread }))
            }
            Draw::Rank {
                id,
                pool,
                before,
                is_last,
            } => {
                let before = before.node().map(|before| self.values[before]);
                let spread = self.pools[pool].draw(before, is_last, &mut self.budget)?;
                Ok(Some(DrawnNode { id, spread }))
            }
            Draw::Roll { id, only_if } if read(&self.values, only_if) == 0 => {
                self.settle(id, graph.range(Term::Node(id)).least)
            }
            Draw::Roll { id, .. } => {
                let Node::Roll(roll) = &graph[id] else {
                    unreachable!("the plan says so")
                };
                let dice = roll.dice.map(|term| read(&self.values, term));
                let mut least = 0;
                dice.map(|value| least = value.min(least));
                if is_fault(least) {
                    return self.settle(id, least);
                }
                let spread = self.roll(dice)?;
                Ok(Some(DrawnNode { id, spread }))
            }
        }
    }

    fn settle(&mut self, id: Id, value: i64) -> Result<Option<DrawnNode<W>>> {
        self.values[id] = value;
        Ok(None)
    }

    fn roll(&mut self, dice: Handful) -> Result<Rc<ValueWeights<W>>> {
        if let Some(spread) = self.dice.get(&dice) {
            return Ok(spread.clone());
        }
        let spread = dice::spread(&dice, &mut self.budget)?;
        let spread = self.store(spread)?;
        self.dice.insert(dice, spread.clone());
        Ok(spread)
    }

    fn store(&mut self, spread: ValueWeights<W>) -> Result<Rc<ValueWeights<W>>> {
        self.stored += spread.len();
        Budget::hold_like(self.stored, 0, &spread[0].1)?;
        Ok(spread.into())
    }

    /// The ways that a crowd's outputs can fall for one creature.
    fn one_creature(&mut self, crowd: &Crowd) -> Result<Cases<W>> {
        let mut cases = Cases::default();
        let start = certain(CaseRow::new());
        self.stages(&crowd.stages, &[], &start, &mut |values, weight| {
            let outputs = crowd.outputs.iter().map(|&output| read(values, output));
            merge(&mut cases, outputs.collect(), weight)
        })?;
        Ok(cases)
    }

    /// The value of an `Each` that comes to this. A fault is a row of one value.
    fn place_of(&mut self, sums: &CaseRow) -> i64 {
        if is_fault(sums[0]) {
            sums[0]
        } else {
            self.sums.insert_full(sums.clone()).0 as i64
        }
    }

    fn shared_values(&self, crowd: &Crowd) -> CaseRow {
        crowd.shared.iter().map(|&id| self.values[id]).collect()
    }
}

#[inline]
fn read(values: &[i64], term: Term) -> i64 {
    match term {
        Term::Const(value) => value,
        Term::Node(id) => values[id],
    }
}
