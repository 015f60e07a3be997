//! The one-trial interpreter. It rolls each die only when a formula comes to need it.
//!
//! `roll` tells its story, the column program is tested against it, and it runs what that cannot.

use rand::distr::{Distribution, Uniform};
use rand_pcg::Pcg32;

use super::pace::Pace;
use super::seed::Seed;
use super::tally::Tally;
use crate::dice::Keep;
use crate::encounter::{
    Count, Each, Encounter, Handful, Id, MOST_EXPLOSIONS, Node, SpecialDie, Take, Term, Var,
};
use crate::error::Result;

/// Where totals come from.
pub trait DiceSource {
    fn total(&mut self, site: usize, dice: Handful) -> Result<i64>;
}

/// Fair dice.
pub struct Rolled {
    generator: Pcg32,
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

impl DiceSource for Rolled {
    fn total(&mut self, _: usize, dice: Handful) -> Result<i64> {
        // Unlike `random_range`, `Uniform` has no bias.
        let die = Uniform::new_inclusive(1, dice.sides as u32).expect("a die has a side");
        let mut side = || i64::from(die.sample(&mut self.generator));
        let faces = (0..dice.count).map(|_| match &dice.special {
            Some(special) => special_die(special, &mut side),
            None => numbered_die(&dice, &mut side),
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

/// One die with its explosions. `side` rolls it.
fn numbered_die(dice: &Handful, mut side: impl FnMut() -> i64) -> i64 {
    let mut total = 0;
    for _ in 0..=MOST_EXPLOSIONS {
        let face = side();
        total += face;
        if !dice.explodes || face < dice.sides {
            break;
        }
    }
    total
}

fn special_die(die: &SpecialDie, mut side: impl FnMut() -> i64) -> i64 {
    let mut total = 0;
    for _ in 0..=MOST_EXPLOSIONS {
        let mut face = die.faces[side() as usize - 1];
        if face.rerolls {
            face = die.faces[side() as usize - 1];
        }
        total += face.value;
        if !face.explodes {
            break;
        }
    }
    total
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
    /// For each kind, what each creature of its roster remembers, one after another.
    pub memories: Vec<Vec<i64>>,
    /// The kind under way, and where the present creature's memory starts.
    creature: (usize, usize),
}

impl<'e, D: DiceSource> Trial<'e, D> {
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
            memories: (encounter.rosters.iter())
                .map(|roster| vec![0; roster.creatures * roster.memories])
                .collect(),
            creature: (0, 0),
        };
        trial.restart();
        trial
    }

    pub fn restart(&mut self) {
        self.slots.clear();
        self.slots
            .extend(self.encounter.slots.iter().map(|slot| slot.start));
        for memory in &mut self.memories {
            memory.fill(0);
        }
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
        let is_over = self.is_over()?;
        std::mem::swap(&mut self.slots, &mut self.next_slots);
        self.begin(self.attempt + 1);
        Ok(!is_over)
    }

    fn is_over(&mut self) -> Result<bool> {
        Ok(self.value(self.encounter.over)? == 1 || self.encounter.is_last(self.attempt)?)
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
            Node::Read(Var::Memory(place), _) => {
                let (kind, start) = self.creature;
                Ok(self.memories[kind][start + place])
            }
            Node::Roster(each) => self.wanted(Term::Node(each)).map(|_| 0),
            Node::Op(op, a, b) => self
                .wanted(a)
                .and_then(|a| Ok(op.apply(a, self.wanted(b)?))),
            Node::If(condition, yes, no) => self
                .wanted(condition)
                .and_then(|holds| self.wanted(if holds == 0 { no } else { yes })),
            Node::Total(each, sum) => self
                .wanted(Term::Node(each))
                .map(|each| self.sums[each as usize][sum]),
            Node::Fault(fault) => return Err(encounter.faults[fault].clone()),
            Node::Roll(ref roll) => match node
                .operands()
                .into_iter()
                .find_map(|operand| self.wanted(operand).err())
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
        let writes = each.pass.as_ref().map_or(&[][..], |pass| &pass.writes);
        let memories = self.encounter.rosters[each.kind].memories;
        let mut outputs = Vec::with_capacity(each.adds.len() + writes.len());
        for creature in 0..times as usize {
            let start = creature * memories;
            self.creature = (each.kind, start);
            for &id in &self.own {
                self.values[id] = None;
            }
            outputs.clear();
            for &term in each
                .adds
                .iter()
                .chain(writes.iter().map(|(_, value)| value))
            {
                outputs.push(self.value(term)?);
            }
            let (adds, written) = outputs.split_at(each.adds.len());
            for (sum, add) in self.sums[at].iter_mut().zip(adds) {
                *sum += add;
            }
            for (&(place, _), &value) in writes.iter().zip(written) {
                self.memories[each.kind][start + place] = value;
            }
        }
        Ok(at as i64)
    }
}

pub fn run(
    encounter: &Encounter,
    seed: Seed,
    trials: u64,
    tally: &mut Tally,
    pace: &mut Pace,
) -> Result<()> {
    let roots = encounter.roots();
    let quantities = tally.quantities.clone();
    let first_attempt_only = encounter.first_attempt_settles(quantities.iter().copied());
    let mut values = vec![0; quantities.len()];
    let mut trial = Trial::new(encounter, Rolled::new(seed));
    let mut other_dice = Rolled::new(seed.for_later_attempts());
    for _ in 0..trials {
        trial.restart();
        values.fill(0);
        loop {
            // Every root's dice are rolled, measured or not, so that the same dice fall either way.
            for &root in &roots {
                trial.value(root)?;
            }
            let is_first = trial.attempt == 1;
            let is_over = first_attempt_only || trial.is_over()?;
            for (value, quantity) in values.iter_mut().zip(&quantities) {
                *value += match quantity.count {
                    Count::First(term) if is_first => trial.value(term)?,
                    Count::First(_) => 0,
                    Count::Total { each, last } if is_over => {
                        trial.value(each)? + trial.value(last)?
                    }
                    Count::Total { each, .. } => trial.value(each)?,
                    Count::Attempts => 1,
                };
            }
            if is_first {
                std::mem::swap(&mut trial.dice, &mut other_dice);
            }
            pace.attempted(1, is_over.into())?;
            if is_over {
                break;
            }
            trial.go_on()?;
        }
        std::mem::swap(&mut trial.dice, &mut other_dice);
        tally.longest = tally.longest.max(trial.attempt);
        for (quantity, &value) in values.iter().enumerate() {
            tally.add(quantity, value, 1);
        }
    }
    tally.trials += trials;
    Ok(())
}
