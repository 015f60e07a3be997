//! Binds a rule to one cell, folding all that needs no dice.

mod arithmetic;
mod assemble;
mod attempt;
mod cell;
mod clash;
mod dice;
mod each;
mod fight;
mod formula;
mod given;
mod holds;
mod layout;
mod lookups;
mod measure;
mod names;
mod opening;
mod pool;
mod roster;
mod ruling;
mod share_out;
mod situation;
mod state;
mod sums;
mod targets;
mod throw;
mod words;
mod wounds;

use std::cell::Cell;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

pub use arithmetic::Fraction;
pub use situation::{Foe, Situation, View};

use super::{Basis, Rule, Setting};
use crate::creature::HitDice;
use crate::dice::{Expr, Given};
use crate::encounter::{Effect, Encounter, Graph, Node, Range, Roster, Term};
use crate::error::{Error, Result, Span};
use crate::number::Number;
use fight::Absence;
use layout::{Memory, StateLayout, StateNeeds, Stored};
use throw::{Occasion, Site};

pub struct Bound<'r> {
    pub encounter: Encounter,
    /// In the order in which they are faced.
    pub kinds: Vec<Kind>,
    /// The name under which each [`Roll::site`](crate::encounter::Roll) was written.
    pub sites: Vec<&'r str>,
    /// Where the dice of each site are written, if they are. Empty unless the view tells dice.
    pub written: Vec<Option<Span>>,
    /// The sites whose dice are thrown at the end of a round.
    pub late_sites: Vec<usize>,
    /// In a fight, whether the attempts had ended before this round.
    pub has_ended: Term,
    /// If not, it is the same for creatures of any Hit Dice.
    pub reads_hit_dice: bool,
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
    pub round_end: RoundEnd,
    pub roster: Roster,
    /// What each creature of the roster remembers, in order.
    memories: Vec<Memory>,
    pub bases: Vec<Basis>,
}

/// What the rest of a round of a fight does to one kind, in numbers of creatures.
#[derive(Clone, Copy)]
pub struct RoundEnd {
    /// Those that a result keeps from acting. It is counted only where outcomes are.
    pub stopped: Term,
    pub back: Term,
    /// Those that are sure to come back later, with nothing to roll for it.
    returning: Term,
    /// Any others that are still turned or stopped, but perhaps not for good.
    held: Term,
    /// Those that are now known to be out for the rest of the fight.
    gone: Term,
    /// Not creatures but their rounds: all that are now known to be lost.
    pub lost: Term,
    /// As in [`Fight`](crate::encounter::Fight).
    quiet_until: i64,
}

impl RoundEnd {
    const NONE: Self = Self {
        stopped: Term::ZERO,
        back: Term::ZERO,
        returning: Term::ZERO,
        held: Term::ZERO,
        gone: Term::ZERO,
        lost: Term::ZERO,
        quiet_until: 1,
    };
}

/// A formula's value. A truth is the number 0 or 1, and a word is its place in `Binder::words`.
#[derive(Clone, Copy, Debug)]
enum BoundValue {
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
    sites: IndexMap<Site, &'r str, FxBuildHasher>,
    /// The foes, in the order in which they are faced. Kind `k` is `order[k]`.
    order: Vec<usize>,
    layout: StateLayout,
    /// The next value of each slot that is settled along the way.
    next: IndexMap<Stored, Term, FxBuildHasher>,
    steps: usize,
    reads_hit_dice: Cell<bool>,
    /// Those removed so far in this attempt, with what each one cost.
    fallen: Vec<(Term, Number)>,
    /// Each kind's targets, with what each one takes from the budget.
    charges: Vec<(Term, Number)>,
    /// Names to leave open, when a formula is only being spelled out.
    open: &'s [&'s str],
    scope: KindScope<'r>,
    /// The scopes of the other kinds that have been entered.
    set_aside: Vec<KindScope<'r>>,
}

/// What holds while one kind is being bound.
struct KindScope<'r> {
    kind: usize,
    values: Vec<Option<BoundValue>>,
    faced: Term,
    targets: Term,
    /// Whether every fresh creature is a target, if the kind is faced.
    targets_all: bool,
    cost: Number,
    /// Whether the formula is worked out for each creature.
    own: bool,
    /// Whether its dice are this kind's alone.
    each_kind: bool,
    occasion: Occasion,
    /// Whether it matters to a creature which others come before it.
    reads_order: bool,
    /// How long those that their own outcomes turn stay away, if they are counted and come back.
    own_absence: Option<Absence>,
    /// What the present pass has changed of a creature's memory.
    remembered: IndexMap<Memory, Term, FxBuildHasher>,
    /// The name of the formula being bound.
    within: &'r str,
    bases: Vec<Basis>,
}

impl Rule {
    pub(crate) fn bind(&self, situation: &Situation, view: View) -> Result<Bound<'_>> {
        let mut needs = StateNeeds::default();
        let mut reads_hit_dice = false;
        loop {
            let mut binder = Binder::new(self, situation, &[]);
            binder.view = view;
            binder.reads_hit_dice.set(reads_hit_dice);
            binder.layout = StateLayout::new(situation.foes.len(), needs);
            let opening = binder.opening()?;
            let attempt = binder.attempt(&opening.counters)?;
            if binder.layout.needed == binder.layout.provided {
                return Ok(binder.assemble(&opening, attempt));
            }
            needs = binder.layout.needed;
            reads_hit_dice = binder.reads_hit_dice.get();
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
            layout: StateLayout::new(situation.foes.len(), StateNeeds::default()),
            next: IndexMap::default(),
            steps: 0,
            reads_hit_dice: Cell::new(false),
            fallen: Vec::new(),
            charges: Vec::new(),
            open,
            scope: KindScope::new(rule, 0),
            set_aside: Vec::new(),
        }
    }

    /// A formula's value, if no dice, state or open name bears on it. A truth is 0 or 1.
    pub fn constant(&mut self, formula: &'r Expr) -> Option<Setting> {
        let value = self.value(formula);
        self.as_constant(value)
    }

    /// What a test comes to, if that is the same whatever the dice show.
    pub fn surely(&mut self, test: &'r Expr) -> Option<bool> {
        let truth = self.truth(test);
        self.graph.settled(truth).map(|truth| truth != 0)
    }

    pub fn named_constant(&mut self, name: &str, at: &Span) -> Option<Setting> {
        let value = match Given::named(name) {
            Some(given) if !self.rule.definitions.contains_key(name) => {
                self.given_unless_open(given, at)
            }
            _ => self.named(name, at),
        };
        self.as_constant(value)
    }

    fn as_constant(&self, value: BoundValue) -> Option<Setting> {
        match value {
            BoundValue::Number(number) => number.constant().map(Setting::Number),
            BoundValue::Word(Term::Const(word)) => {
                Some(Setting::Word(self.words[word as usize].clone()))
            }
            BoundValue::Word(_) => None,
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
            None => KindScope::new(self.rule, kind),
        };
        let left = std::mem::replace(&mut self.scope, scope);
        self.set_aside.push(left);
    }

    fn foe(&self, kind: usize) -> &'s Foe<'s> {
        &self.situation.foes[self.order[kind]]
    }

    /// The one way to learn them, so that it is known when they make no difference.
    fn hit_dice_of(&self, kind: usize) -> Option<HitDice> {
        self.reads_hit_dice.set(true);
        self.foe(kind).hit_dice
    }

    fn fault(&mut self, error: Error) -> Term {
        self.faults.push(error);
        self.graph.add(Node::Fault(self.faults.len() - 1))
    }

    /// Stands for what is not to be known, when a formula is only being spelled out.
    fn left_open(&mut self) -> Term {
        self.fault(Error::new("left open"))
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
        self.settled(number, &formula.span)
    }

    /// The same for a whole number, which an error names as `what` if it is outside the range.
    fn steady_within(&mut self, formula: &'r Expr, range: Range, what: &str) -> Result<i64> {
        let whole = self.whole_within(formula, range, what);
        let number = self.settled(Fraction::whole(whole), &formula.span)?;
        Ok(number.to_integer())
    }

    fn settled(&self, number: Fraction, span: &Span) -> Result<Number> {
        number.constant().ok_or_else(|| {
            let fault = self
                .graph
                .fault(number.top)
                .or(self.graph.fault(number.bottom));
            match fault {
                Some(fault) => self.faults[fault].clone(),
                None => span.error("this has no fixed value"),
            }
        })
    }
}

impl KindScope<'_> {
    fn new(rule: &Rule, kind: usize) -> Self {
        Self {
            kind,
            values: vec![None; rule.definitions.len()],
            faced: Term::ZERO,
            targets: Term::ZERO,
            targets_all: false,
            cost: Number::ONE,
            own: false,
            each_kind: false,
            occasion: Occasion::Attempt,
            reads_order: false,
            own_absence: None,
            remembered: IndexMap::default(),
            within: "",
            bases: Vec::new(),
        }
    }
}
