//! Binds a rule to one cell, folding all that needs no dice.

mod arithmetic;
mod assemble;
mod attempt;
mod cell;
mod clash;
mod each;
mod formula;
mod given;
mod layout;
mod measure;
mod names;
mod opening;
mod ruling;
mod situation;
mod state;
mod targets;
mod words;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

pub use arithmetic::Fraction;
pub use situation::{Foe, Situation, View};

use super::{Rule, Setting};
use crate::dice::{Dice, Expr};
use crate::encounter::{Effect, Encounter, Graph, Node, Term};
use crate::error::{Error, Place, Result};
use crate::number::Number;
use layout::Layout;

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
    layout: Layout,
    steps: usize,
    /// Those removed so far in this attempt, with what each one cost.
    fallen: Vec<(Term, Number)>,
    /// Names to leave open, when a formula is only being spelled out.
    open: &'s [&'s str],
    scope: Scope<'r>,
    /// The scopes of the other kinds that have been entered.
    set_aside: Vec<Scope<'r>>,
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
        // Counters are taken as constant until an attempt is seen to change them.
        let mut changing = Vec::new();
        loop {
            let mut binder = Binder::new(self, situation, &[]);
            binder.view = view;
            binder.layout = Layout::new(situation.foes.len(), &changing);
            let opening = binder.opening()?;
            let attempt = binder.attempt(&opening.counters)?;
            let seen_to_change: Vec<usize> = (opening.counters.iter().zip(&attempt.counters))
                .filter(|(counter, next)| **next != Term::Const(counter.start))
                .map(|(counter, _)| counter.definition)
                .filter(|counter| !changing.contains(counter))
                .collect();
            if seen_to_change.is_empty() {
                return Ok(binder.assemble(&opening, attempt));
            }
            changing.extend(seen_to_change);
            changing.sort_unstable();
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
            layout: Layout::new(situation.foes.len(), &[]),
            steps: 0,
            fallen: Vec::new(),
            open,
            scope: Scope::new(rule, 0),
            set_aside: Vec::new(),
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

    fn kinds(&self) -> std::ops::Range<usize> {
        0..self.order.len()
    }

    /// Makes a kind the present one, with all that has been worked out for it.
    fn enter(&mut self, kind: usize) {
        if kind == self.scope.kind {
            return;
        }
        let scope = match self.set_aside.iter().position(|scope| scope.kind == kind) {
            Some(at) => self.set_aside.swap_remove(at),
            None => Scope::new(self.rule, kind),
        };
        let left = std::mem::replace(&mut self.scope, scope);
        self.set_aside.push(left);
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
            match fault {
                Some(fault) => self.faults[fault].clone(),
                None => place.error("this has no fixed value"),
            }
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
