//! Binds a rule to one cell, folding all that needs no dice.

mod arithmetic;
mod attempt;
mod formula;
mod names;
mod words;

use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use xxhash_rust::xxh3::Xxh3Default;

pub use arithmetic::Fraction;

use super::{Role, Rule, Setting};
use crate::creature::{Creature, HitDice};
use crate::dice::{Dice, Expr};
use crate::encounter::{Effect, Encounter, Graph, MOST_ATTEMPTS, Node, Op, Slot, Term};
use crate::error::{Error, Place, Result};
use crate::number::{self, Number};

/// One cell, as a rule sees it.
#[derive(Clone, Debug, Default)]
pub struct Situation<'a> {
    pub level: i64,
    pub foes: Vec<Foe<'a>>,
    pub rounds: Option<i64>,
    pub settings: Vec<(&'a str, &'a Setting)>,
}

/// Some creatures of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Foe<'a> {
    pub name: Option<&'a str>,
    pub hit_dice: HitDice,
    pub turn: Option<Number>,
    pub count: i64,
    /// A bestiary's cells, by the names of the inputs that they set.
    pub traits: &'a [(String, String)],
}

impl<'a> Foe<'a> {
    pub fn of(creature: &'a Creature, count: i64) -> Self {
        let turn = creature.traits.iter().find(|(name, _)| name == "turn");
        Self {
            name: Some(&creature.name),
            hit_dice: creature.hit_dice,
            turn: turn.and_then(|(_, turn)| number::parse(turn)),
            count,
            traits: &creature.traits,
        }
    }
}

/// What the caller wants to see of the encounter.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    /// Count only what happens to this one of the foes.
    pub only: Option<usize>,
    /// Count each outcome too, as further results: the attempt's, then each creature's.
    pub outcomes: bool,
    /// Whether an amount need only tell none from some, which is far quicker to solve.
    pub any_at_all: bool,
}

pub struct Bound<'r> {
    pub encounter: Encounter,
    /// In the order in which they are faced.
    pub kinds: Vec<Kind>,
    /// The name under which each [`Roll::site`](crate::encounter::Roll) was written.
    pub sites: Vec<&'r str>,
}

/// What an attempt does to one kind of creature.
pub struct Kind {
    /// Which of the situation's foes.
    pub foe: usize,
    pub turn: Option<Number>,
    /// Whether the odds rest on it. A creature with its own row in a table has no need of it.
    pub reads_turn: bool,
    pub faced: Term,
    pub targets: Term,
    /// The check, if the rule has a value named `roll`.
    pub roll: Option<Fraction>,
    pub effect: Effect,
    /// The definitions of the inputs whose default, with its note, was relied on.
    pub guessed: Vec<usize>,
}

/// A formula's value. A truth is the number 0 or 1, and a word is its place in `Binder::words`.
#[derive(Clone, Copy, Debug)]
enum Value {
    Number(Fraction),
    Word(Term),
}

pub struct Binder<'r, 's> {
    rule: &'r Rule,
    situation: &'s Situation<'s>,
    view: View,
    graph: Graph,
    faults: Vec<Error>,
    words: IndexSet<String, FxBuildHasher>,
    sites: IndexMap<*const Dice, &'r str, FxBuildHasher>,
    /// The foes, in the order in which they are faced. Kind `k` is `order[k]`.
    order: Vec<usize>,
    /// The definitions of the counters that change. The others are constants.
    changing: Vec<usize>,
    reads_spent: bool,
    steps: usize,
    /// Those removed so far in this attempt, with what each one cost.
    fallen: Vec<(Term, Number)>,
    /// Names to leave open, when a formula is only being spelled out.
    open: &'s [&'s str],
    scope: Scope<'r>,
}

/// What holds while one kind is being bound.
struct Scope<'r> {
    kind: usize,
    values: Vec<Option<Value>>,
    targets: Term,
    cost: Number,
    /// Whether the formula is worked out for each creature.
    own: bool,
    reads_position: bool,
    /// The name of the formula being bound.
    within: &'r str,
    guessed: Vec<usize>,
}

impl Rule {
    pub(crate) fn bind(&self, situation: &Situation, view: View) -> Result<Bound<'_>> {
        let mut changing = Vec::new();
        // Counters are taken as constant until an attempt is seen to change them.
        loop {
            let mut binder = Binder::new(self, situation, &[]);
            (binder.view, binder.changing) = (view, changing);
            match binder.bind()? {
                Ok(bound) => return Ok(bound),
                Err(more) => changing = more,
            }
        }
    }
}

impl<'r, 's> Binder<'r, 's> {
    pub fn new(rule: &'r Rule, situation: &'s Situation<'s>, open: &'s [&'s str]) -> Self {
        Self {
            rule,
            situation,
            view: View::default(),
            graph: Graph::new(),
            faults: Vec::new(),
            words: IndexSet::default(),
            sites: IndexMap::default(),
            order: (0..situation.foes.len()).collect(),
            changing: Vec::new(),
            reads_spent: false,
            steps: 0,
            fallen: Vec::new(),
            open,
            scope: Scope::new(rule, 0),
        }
    }

    /// A formula's value, if no dice, state or open name bears on it. A truth is 0 or 1.
    pub fn constant(&mut self, formula: &'r Expr) -> Option<Setting> {
        let value = self.value(formula);
        self.as_constant(value)
    }

    pub fn named_constant(&mut self, name: &str, at: &Place) -> Option<Setting> {
        let value = self.named(name, at);
        self.as_constant(value)
    }

    fn as_constant(&self, value: Value) -> Option<Setting> {
        match value {
            Value::Number(number) => number.constant().map(Setting::Number),
            Value::Word(Term::Const(word)) => {
                Some(Setting::Word(self.words[word as usize].clone()))
            }
            Value::Word(_) => None,
        }
    }

    /// The bound rule, or else a longer list of the counters that change.
    fn bind(mut self) -> Result<Result<Bound<'r>, Vec<usize>>> {
        self.sort_foes()?;
        let attempt = self.attempt()?;
        let counters = attempt.counters.iter();
        let changing: Vec<_> = counters
            .filter(|(_, it)| it.next != Term::Const(it.start))
            .map(|(at, _)| *at)
            .collect();
        if changing.iter().any(|at| !self.changing.contains(at)) {
            self.changing.extend(changing);
            self.changing.sort_unstable();
            self.changing.dedup();
            return Ok(Err(self.changing));
        }
        let kinds = attempt.kinds;
        let count = |kind: &Kind| self.situation.foes[kind.foe].count;
        let mut slots: Vec<Slot> = kinds
            .iter()
            .map(|kind| Slot {
                start: count(kind),
                next: kind.effect.fresh,
            })
            .collect();
        let counters = attempt
            .counters
            .iter()
            .filter(|(at, _)| self.changing.contains(at));
        slots.extend(counters.map(|(_, slot)| slot));
        if self.reads_spent {
            for (at, kind) in kinds.iter().enumerate() {
                let spent = self.spent(at);
                slots.push(Slot {
                    start: 0,
                    next: self.graph.op(Op::Add, spent, kind.effect.spent),
                });
            }
        }
        let fresh = self.graph.sum(kinds.iter().map(|kind| kind.effect.fresh));
        let none_fresh = self.graph.op(Op::AtMost, fresh, Term::ZERO);
        let over = self.graph.or(attempt.ends, none_fresh);

        let seen: Vec<&Kind> = kinds
            .iter()
            .filter(|kind| self.view.only.is_none_or(|it| it == kind.foe))
            .collect();
        let mut sum = |part: &dyn Fn(&Effect) -> Term| {
            self.graph.sum(seen.iter().map(|kind| part(&kind.effect)))
        };
        let effect = Effect {
            destroyed: sum(&|it| it.destroyed),
            removed: sum(&|it| it.removed),
            spent: sum(&|it| it.spent),
            fresh: sum(&|it| it.fresh),
            results: (0..kinds[0].effect.results.len())
                .map(|at| sum(&|it| it.results[at]))
                .collect(),
        };
        let limit = [attempt.limit, self.situation.rounds]
            .into_iter()
            .flatten()
            .min();
        let longest = if attempt.always_advances {
            kinds.iter().map(count).sum()
        } else {
            MOST_ATTEMPTS
        };
        let encounter = Encounter {
            cell: self.cell_hash(),
            graph: self.graph,
            slots,
            kinds: kinds.len(),
            counters: self.changing.len(),
            over,
            effect,
            count: seen.into_iter().map(count).sum(),
            limit,
            longest: longest.min(limit.unwrap_or(MOST_ATTEMPTS)),
            faults: self.faults,
        };
        let sites = self.sites.into_values().collect();
        Ok(Ok(Bound {
            encounter,
            kinds,
            sites,
        }))
    }

    fn sort_foes(&mut self) -> Result<()> {
        let Some(order) = &self.rule.encounter.order else {
            return Ok(());
        };
        let mut ranks = Vec::new();
        for kind in 0..self.order.len() {
            self.scope = Scope::new(self.rule, kind);
            ranks.push(self.steady(order)?);
        }
        self.order.sort_by_key(|&foe| ranks[foe]);
        Ok(())
    }

    /// Inputs count by their values, so that it makes no difference how they were set.
    fn cell_hash(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        let situation = self.situation;
        situation.level.hash(&mut hasher);
        for foe in &situation.foes {
            (foe.name, foe.hit_dice, foe.turn, foe.count).hash(&mut hasher);
        }
        for (name, definition) in &self.rule.definitions {
            if let Role::Input(input) = &definition.role {
                match self.setting(name).filter(|_| !input.fixed) {
                    Some(setting) => Some(setting).hash(&mut hasher),
                    None => input.plain_default().hash(&mut hasher),
                }
            }
        }
        hasher.digest128()
    }

    fn foe(&self, kind: usize) -> &'s Foe<'s> {
        &self.situation.foes[self.order[kind]]
    }

    fn fault(&mut self, error: Error) -> Term {
        self.faults.push(error);
        self.graph.add(Node::Fault(self.faults.len() - 1))
    }

    /// `value`, but an error wherever `bad` holds.
    fn unless(&mut self, bad: Term, value: Term, error: impl FnOnce() -> Error) -> Term {
        let facts = self.graph.facts(bad);
        if facts.range.most == 0 && !facts.risky {
            return value;
        }
        let fault = self.fault(error());
        self.graph.choose(bad, fault, value)
    }

    /// A number that the check has shown to need no dice and no state.
    fn steady(&mut self, formula: &'r Expr) -> Result<Number> {
        let number = self.number(formula);
        self.settled(number, &formula.place)
    }

    fn settled(&self, number: Fraction, place: &Place) -> Result<Number> {
        number.constant().ok_or_else(|| {
            let fault = self
                .graph
                .fault(number.top)
                .or(self.graph.fault(number.bottom));
            fault.map_or_else(
                || place.error("this has no fixed value"),
                |it| self.faults[it].clone(),
            )
        })
    }
}

impl Scope<'_> {
    fn new(rule: &Rule, kind: usize) -> Self {
        Self {
            kind,
            values: vec![None; rule.definitions.len()],
            targets: Term::ZERO,
            cost: Number::ONE,
            own: false,
            reads_position: false,
            within: "",
            guessed: Vec::new(),
        }
    }
}
