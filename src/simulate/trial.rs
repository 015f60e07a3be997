//! The one-trial interpreter. It rolls each die only when a formula comes to need it.
//!
//! `roll` tells its story, the column program is tested against it, and it runs what that cannot.

use rand::distr::{Distribution, Uniform};
use rand_pcg::Pcg64Mcg;

use super::Seed;
use super::tally::{Sum, Tally};
use crate::dice::Keep;
use crate::encounter::{Each, Encounter, Handful, Id, MOST_EXPLOSIONS, Node, Take, Term, Var};
use crate::error::Result;

/// Where totals come from.
pub trait Dice {
    fn total(&mut self, site: usize, dice: Handful) -> Result<i64>;
}

/// Fair dice.
pub struct Rolled {
    generator: Pcg64Mcg,
    faces: Vec<i64>,
}

impl Rolled {
    pub fn new(seed: Seed) -> Self {
        Self {
            generator: seed.generator(),
            faces: Vec::new(),
        }
    }
}

impl Dice for Rolled {
    fn total(&mut self, _: usize, dice: Handful) -> Result<i64> {
        // Unlike `random_range`, `Uniform` has no bias.
        let die = Uniform::new_inclusive(1, dice.sides as u32).expect("a die has a side");
        let explosions = if dice.explodes { MOST_EXPLOSIONS } else { 0 };
        let faces = (0..dice.count).map(|_| {
            let mut total = 0;
            for _ in 0..=explosions {
                let face = i64::from(die.sample(&mut self.generator));
                total += face;
                if face < dice.sides {
                    break;
                }
            }
            total
        });
        Ok(match dice.take {
            Take::Sum => faces.sum(),
            Take::Successes(low, high) => {
                faces.filter(|face| (low..=high).contains(face)).count() as i64
            }
            Take::Keep(which, kept) => {
                self.faces.clear();
                self.faces.extend(faces);
                self.faces.sort_unstable_by_key(
                    |&face| if which == Keep::Highest { -face } else { face },
                );
                self.faces.iter().take(kept as usize).sum()
            }
        })
    }
}

pub struct Trial<'e, D> {
    encounter: &'e Encounter,
    pub dice: D,
    pub attempt: i64,
    pub slots: Vec<i64>,
    /// What this attempt has worked out so far.
    values: Vec<Option<i64>>,
    /// The nodes being worked out, each needed by the one before. A graph can be too deep to recurse.
    pending: Vec<Id>,
    own: Vec<Id>,
    crowds: Vec<Id>,
    /// The sums of each `Each` of this attempt, the last of which may be under way.
    sums: Vec<Vec<i64>>,
    next_slots: Vec<i64>,
}

impl<'e, D: Dice> Trial<'e, D> {
    pub fn new(encounter: &'e Encounter, dice: D) -> Self {
        let graph = &encounter.graph;
        let mut trial = Self {
            encounter,
            dice,
            attempt: 1,
            slots: Vec::new(),
            values: vec![None; graph.ids().len()],
            pending: Vec::new(),
            own: graph
                .ids()
                .filter(|&id| graph.facts(Term::Node(id)).own)
                .collect(),
            crowds: graph
                .ids()
                .filter(|&id| matches!(graph[id], Node::Each(_)))
                .collect(),
            sums: Vec::new(),
            next_slots: Vec::new(),
        };
        trial.restart();
        trial
    }

    pub fn restart(&mut self) {
        self.slots.clear();
        self.slots
            .extend(self.encounter.slots.iter().map(|slot| slot.start));
        self.begin(1);
    }

    fn begin(&mut self, attempt: i64) {
        self.attempt = attempt;
        self.values.fill(None);
        self.sums.clear();
    }

    /// Ends this attempt, and says whether another has begun.
    pub fn go_on(&mut self) -> Result<bool> {
        let encounter = self.encounter;
        self.next_slots.clear();
        for slot in &encounter.slots {
            let next = self.value(slot.next)?;
            self.next_slots.push(next);
        }
        let is_over = self.value(encounter.over)? == 1 || encounter.is_last(self.attempt)?;
        std::mem::swap(&mut self.slots, &mut self.next_slots);
        self.begin(self.attempt + 1);
        Ok(!is_over)
    }

    /// A term's value, if this attempt has already needed it.
    pub fn known(&self, term: Term) -> Option<i64> {
        self.wanted(term).ok()
    }

    pub fn value(&mut self, term: Term) -> Result<i64> {
        let outside = self.pending.len();
        loop {
            let id = match (self.pending[outside..].last(), self.wanted(term)) {
                (Some(&id), _) => id,
                (None, Ok(value)) => return Ok(value),
                (None, Err(id)) => {
                    self.pending.push(id);
                    id
                }
            };
            match self.step(id)? {
                Ok(value) => {
                    self.values[id] = Some(value);
                    self.pending.pop();
                }
                Err(operand) => self.pending.push(operand),
            }
        }
    }

    fn wanted(&self, term: Term) -> Result<i64, Id> {
        match term {
            Term::Const(value) => Ok(value),
            Term::Node(id) => self.values[id].ok_or(id),
        }
    }

    /// A node's value, or else the operand to work out first.
    fn step(&mut self, id: Id) -> Result<Result<i64, Id>> {
        let encounter = self.encounter;
        let node = &encounter.graph[id];
        Ok(match *node {
            Node::Read(Var::Attempt, _) => Ok(self.attempt),
            Node::Read(Var::Slot(slot), _) => Ok(self.slots[slot]),
            Node::Read(Var::SoFar(sum), _) => Ok(self.sums[self.sums.len() - 1][sum]),
            Node::Op(op, a, b) => self
                .wanted(a)
                .and_then(|a| Ok(op.apply(a, self.wanted(b)?))),
            Node::If(condition, yes, no) => self
                .wanted(condition)
                .and_then(|it| self.wanted(if it == 0 { no } else { yes })),
            Node::Total(each, sum) => self
                .wanted(Term::Node(each))
                .map(|each| self.sums[each as usize][sum]),
            Node::Fault(fault) => return Err(encounter.faults[fault].clone()),
            Node::Roll(ref roll) => match node
                .operands()
                .into_iter()
                .find_map(|it| self.wanted(it).err())
            {
                Some(operand) => Err(operand),
                None => {
                    let dice = roll.dice.map(|term| self.known(term).unwrap_or_default());
                    Ok(self.dice.total(roll.site, dice)?)
                }
            },
            // Earlier kinds go first, so that one crowd is never begun in the middle of another.
            Node::Each(ref each) => match self.crowds[self.sums.len()] {
                earlier if earlier != id => Err(earlier),
                _ => Ok(self.crowd(each)?),
            },
        })
    }

    fn crowd(&mut self, each: &Each) -> Result<i64> {
        let times = self.value(each.times)?;
        let at = self.sums.len();
        self.sums.push(vec![0; each.adds.len()]);
        let mut adds = vec![0; each.adds.len()];
        for _ in 0..times {
            self.own.iter().for_each(|&id| self.values[id] = None);
            for (add, &term) in adds.iter_mut().zip(&each.adds) {
                *add = self.value(term)?;
            }
            self.sums[at]
                .iter_mut()
                .zip(&adds)
                .for_each(|(sum, add)| *sum += add);
        }
        Ok(at as i64)
    }
}

pub fn run(encounter: &Encounter, seed: Seed, trials: u64, tally: &mut Tally) -> Result<()> {
    let effect = &encounter.effect;
    let counted: Vec<Term> = [effect.destroyed]
        .iter()
        .chain(&effect.results)
        .copied()
        .collect();
    let mut totals = vec![0; counted.len()];
    let mut trial = Trial::new(encounter, Rolled::new(seed));
    for _ in 0..trials {
        trial.restart();
        totals.fill(0);
        tally
            .first_destroyed
            .add(Sum::of(trial.value(effect.destroyed)?, 1));
        tally
            .first_removed
            .add(Sum::of(trial.value(effect.removed)?, 1));
        let (mut attempts, mut stayed) = (0, encounter.count);
        loop {
            attempts += 1;
            stayed -= trial.value(effect.removed)?;
            for (total, &term) in totals.iter_mut().zip(&counted) {
                *total += trial.value(term)?;
            }
            if !trial.go_on()? {
                break;
            }
        }
        tally.add_stayed(stayed, 1);
        tally.attempts.add(Sum::of(attempts, 1));
        tally
            .totals
            .iter_mut()
            .zip(&totals)
            .for_each(|(sum, &total)| sum.add(Sum::of(total, 1)));
    }
    tally.trials += trials;
    Ok(())
}
