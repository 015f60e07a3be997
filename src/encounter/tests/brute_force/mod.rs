//! Plays a model out for every fall of the dice, as a referee would. It uses none of the product.

mod falls;
mod formulas;
mod round;

use std::collections::BTreeMap;

use super::model::{Model, ModelCell, Ratio, get};
use falls::Falls;

const MOST_FALLS: usize = 5000;
/// Creatures that remember make for many more states, but each has few dice.
const MOST_FALLS_IN_A_FIGHT: usize = 40_000;
/// An encounter with no limit is followed until less than this is left of it.
const NEGLIGIBLE: f64 = 1e-22;
const MOST_ROUNDS: usize = 2000;

#[derive(Debug, Default)]
pub struct KnownOdds {
    /// In the order of a rule's metrics, and then `denied`.
    pub metrics: [f64; 10],
    pub histogram: BTreeMap<i64, f64>,
    /// The chance of meeting an error, or of never ending.
    pub fault: f64,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Battle {
    /// 0 before the creatures have rolled what they start with.
    round: i64,
    attempts: i64,
    has_ended: bool,
    /// By kind.
    creatures: Vec<Vec<Combatant>>,
    counters: BTreeMap<&'static str, Ratio>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum CombatantStanding {
    #[default]
    Fresh,
    Spent,
    Turned,
    Destroyed,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Combatant {
    standing: CombatantStanding,
    max_hp: i64,
    wounds: i64,
    counters: BTreeMap<&'static str, Ratio>,
    effects: Vec<Toll>,
}

/// Being turned, or else stopped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Toll {
    turns: bool,
    rounds_left: Option<i64>,
    /// The outcome that caused it: whether it is one for each creature, and its place.
    cause: (bool, usize),
}

/// What one round does to one kind.
#[derive(Clone, Copy, Default)]
struct RuledAmounts {
    destroyed: i64,
    turned: i64,
    results: [i64; 2],
    lost: i64,
}

/// One round, for one fall of the dice. Its methods give `None` on meeting an error.
struct BruteReferee<'a> {
    model: &'a Model,
    cell: &'a ModelCell,
    /// As the round began.
    state: &'a Battle,
    falls: &'a mut Falls,
    rolled: BTreeMap<formulas::ModelThrow, i64>,
    kind: usize,
    /// Whether the formula's dice are this kind's alone.
    each_kind: bool,
    /// The creature whose own formula this is.
    creature: Option<Own>,
    targets: i64,
    fallen: i64,
    paid: Ratio,
    charged: Ratio,
}

#[derive(Clone)]
struct Own {
    position: i64,
    is_saving: bool,
    creature: Combatant,
}

/// All that can follow from one state.
#[derive(Default)]
struct Sequel {
    answer: KnownOdds,
    states: BTreeMap<Battle, f64>,
}

struct Game<'a> {
    model: &'a Model,
    cell: &'a ModelCell,
    order: Vec<usize>,
    limit: Option<i64>,
    falls: Falls,
    tried: usize,
}

/// `None` if there are too many falls to try.
pub fn solve(model: &Model, cell: &ModelCell) -> Option<KnownOdds> {
    let creatures = |&(_, count): &(i64, i64)| vec![Combatant::default(); count as usize];
    let mut start = Battle {
        creatures: cell.foes.iter().map(creatures).collect(),
        ..Battle::default()
    };
    let mut falls = Falls::default();
    let mut steady = |formula, kind| {
        let mut referee = BruteReferee::new(model, cell, &start, &mut falls);
        referee.kind = kind;
        referee.number(formula).unwrap()
    };
    let mut order: Vec<usize> = (0..cell.foes.len()).collect();
    order.sort_by_key(|&kind| get(&model.encounter, "order").map(|formula| steady(formula, kind)));
    let attempts =
        get(&model.encounter, "attempts").map(|formula| steady(formula, 0).to_integer() as i64);
    let limit = attempts.into_iter().chain(cell.rounds).min();
    start.counters = (model.counters.iter())
        .map(|(name, formula)| (*name, steady(formula, 0)))
        .collect();
    if limit == Some(0) {
        return Some(KnownOdds {
            histogram: [(0, 1.0)].into(),
            ..KnownOdds::default()
        });
    }
    let game = Game {
        model,
        cell,
        order,
        limit,
        falls,
        tried: 0,
    };
    game.play(start)
}

impl Game<'_> {
    fn play(mut self, start: Battle) -> Option<KnownOdds> {
        let mut answer = KnownOdds::default();
        let mut known = BTreeMap::new();
        let mut states = BTreeMap::from([(start, 1.0)]);
        let mut left_halfway = 0.0;
        for round in 0..MOST_ROUNDS {
            let left: f64 = states.values().sum();
            if left == 0.0 || (self.model.retries && left < NEGLIGIBLE) {
                return Some(answer);
            }
            if round == MOST_ROUNDS / 2 {
                left_halfway = left;
            }
            for (state, here) in std::mem::take(&mut states) {
                if !known.contains_key(&state) {
                    known.insert(state.clone(), self.sequel(&state)?);
                }
                let sequel = &known[&state];
                answer.add(&sequel.answer, here);
                for (next, chance) in &sequel.states {
                    *states.entry(next.clone()).or_default() += here * chance;
                }
            }
        }
        let left: f64 = states.values().sum();
        answer.fault += left;
        (left > left_halfway * (1.0 - 1e-9)).then_some(answer)
    }

    fn sequel(&mut self, state: &Battle) -> Option<Sequel> {
        let most_falls = if self.model.remembers() || self.cell.fight.is_some() {
            MOST_FALLS_IN_A_FIGHT
        } else {
            MOST_FALLS
        };
        let mut sequel = Sequel::default();
        loop {
            let mut referee = BruteReferee::new(self.model, self.cell, state, &mut self.falls);
            let played = referee.round(&self.order, self.limit);
            self.tried += 1;
            if self.tried > most_falls || self.falls.too_many {
                return None;
            }
            let chance = self.falls.chance();
            match played {
                None => sequel.answer.fault += chance,
                Some((next, amounts)) => self.note(&mut sequel, state, next, &amounts, chance),
            }
            if !self.falls.advance() {
                return Some(sequel);
            }
        }
    }

    fn note(
        &self,
        sequel: &mut Sequel,
        state: &Battle,
        mut next: Battle,
        amounts: &[RuledAmounts],
        chance: f64,
    ) {
        let cell = self.cell;
        let seen =
            || (0..cell.foes.len()).filter(|&kind| cell.only.is_none_or(|only| only == kind));
        let sum =
            |part: fn(&RuledAmounts) -> i64| seen().map(|kind| part(&amounts[kind])).sum::<i64>();
        let creatures = || seen().flat_map(|kind| &next.creatures[kind]);
        let count = creatures().count() as i64;
        let removed = creatures().filter(|creature| creature.is_removed()).count() as i64;
        let is_over = match cell.fight {
            Some(rounds) => state.round == rounds,
            None => next.has_ended || !next.has_fresh(),
        };
        let is_first = i64::from(state.round == 1);
        let destroyed = sum(|amounts| amounts.destroyed);
        let affected = is_first * (destroyed + sum(|amounts| amounts.turned));
        let adds = [
            affected.min(1),
            is_first * destroyed.min(1),
            affected,
            i64::from(is_over && removed == count),
            if is_over { removed } else { 0 },
            destroyed,
            next.attempts - state.attempts,
            sum(|amounts| amounts.results[0]),
            sum(|amounts| amounts.results[1]),
        ];
        let answer = &mut sequel.answer;
        for (metric, add) in answer.metrics.iter_mut().zip(adds) {
            *metric += chance * add as f64;
        }
        if let Some(rounds) = cell.fight {
            let lost = sum(|amounts| amounts.lost);
            answer.metrics[9] += chance * lost as f64 / (rounds * count) as f64;
        }
        if is_over {
            *answer.histogram.entry(removed).or_default() += chance;
            return;
        }
        if self.model.retries {
            // Such a rule does not count its attempts.
            next.round = next.round.min(2);
            next.attempts = 0;
        }
        if !self.model.remembers() && cell.fight.is_none() {
            for creatures in &mut next.creatures {
                for creature in creatures
                    .iter_mut()
                    .filter(|creature| creature.is_removed())
                {
                    creature.standing = CombatantStanding::Destroyed;
                }
                creatures.sort();
            }
        }
        *sequel.states.entry(next).or_default() += chance;
    }
}

impl KnownOdds {
    fn add(&mut self, other: &Self, chance: f64) {
        self.fault += chance * other.fault;
        for (metric, more) in self.metrics.iter_mut().zip(other.metrics) {
            *metric += chance * more;
        }
        for (&removed, more) in &other.histogram {
            *self.histogram.entry(removed).or_default() += chance * more;
        }
    }
}

impl Battle {
    fn has_fresh(&self) -> bool {
        (0..self.creatures.len()).any(|kind| !self.fresh(kind).is_empty())
    }

    /// Their places in line.
    fn fresh(&self, kind: usize) -> Vec<usize> {
        let creatures = &self.creatures[kind];
        (0..creatures.len())
            .filter(|&at| creatures[at].standing == CombatantStanding::Fresh)
            .collect()
    }

    fn remaining(&self, kind: usize) -> i64 {
        let creatures = self.creatures[kind].iter();
        creatures.filter(|creature| !creature.is_removed()).count() as i64
    }
}

impl Combatant {
    fn is_removed(&self) -> bool {
        self.standing >= CombatantStanding::Turned
    }
}

impl<'a> BruteReferee<'a> {
    fn new(model: &'a Model, cell: &'a ModelCell, state: &'a Battle, falls: &'a mut Falls) -> Self {
        Self {
            model,
            cell,
            state,
            falls,
            rolled: BTreeMap::new(),
            kind: 0,
            each_kind: false,
            creature: None,
            targets: 0,
            fallen: 0,
            paid: ratio(0),
            charged: ratio(0),
        }
    }
}

fn ratio(whole: impl Into<i128>) -> Ratio {
    Ratio::from_integer(whole.into())
}
