//! Creatures that are followed one by one, each with a memory of its own.

use super::Binder;
use super::layout::{COUNTER, Memory, Stored};
use super::ruling::Ruling;
use super::sums::KindSums;
use super::throw::Occasion;
use crate::dice::Expr;
use crate::encounter::{Op, Pass, Range, Roster, Term, Var};
use crate::rule::Role;
use crate::rule::language::Type;

/// In the order of how far out of the fight a creature is.
#[derive(Clone, Copy)]
pub enum FightStanding {
    Fresh,
    Spent,
    /// Turned, and perhaps to come back.
    Away,
    Gone,
}

/// What one outcome makes of one creature. At most one of these is true.
#[derive(Clone, Copy)]
pub struct BoundFate {
    pub destroyed: Term,
    pub turned: Term,
    pub spent: Term,
}

impl FightStanding {
    pub fn term(self) -> Term {
        Term::Const(self as i64)
    }
}

impl<'r> Binder<'r, '_> {
    pub(super) fn has_roster(&self) -> bool {
        self.layout.provided.rosters.contains(&self.scope.kind)
    }

    /// Takes every creature of the present kind in turn, and gives the totals of what `work` adds.
    /// The last such pass of a round also ends the round.
    pub(super) fn pass(
        &mut self,
        is_last: bool,
        work: impl FnOnce(&mut Self, &mut KindSums),
    ) -> KindSums {
        let kind = self.scope.kind;
        let stored = Stored::Roster { kind };
        let before = match self.next.get(&stored) {
            Some(&roster) => roster,
            None => self.stored(stored, Range::TRUTH),
        };
        self.forget_own_values();
        self.scope.own = true;
        let mut adds = KindSums::default();
        work(self, &mut adds);
        if let Some(rounds) = self.situation.fight.filter(|_| is_last) {
            self.wear_off(rounds, &mut adds);
        }
        let keeps = self.stands_at_most(FightStanding::Away);
        self.scope.own = false;
        let remembered = std::mem::take(&mut self.scope.remembered);
        let writes = remembered
            .into_iter()
            .map(|(memory, term)| (self.layout.memory(kind, memory), term))
            .collect();
        let pass = Pass {
            before,
            writes,
            keeps,
            is_last,
        };
        let creatures = Term::Const(self.foe(kind).count);
        let (totals, after) = self.add_up(adds, creatures, Some(pass));
        self.next.insert(stored, after);
        totals
    }

    /// What the engines are told of the present kind's creatures, once it is bound.
    pub(super) fn roster(&self) -> Roster {
        let kind = self.scope.kind;
        let tells_fresh_apart = |memory| match memory {
            Memory::Standing | Memory::Targeted => false,
            Memory::Held(hold) => !hold.turns,
            _ => true,
        };
        Roster {
            creatures: self.foe(kind).count as usize,
            memories: self.layout.memories(kind).count(),
            is_ordered: self.scope.reads_order && self.layout.memories(kind).any(tells_fresh_apart),
        }
    }

    /// What the present creature remembers, with all that this pass has changed so far.
    pub(super) fn recall(&mut self, memory: Memory, range: Range) -> Term {
        if !self.open.is_empty() {
            return self.left_open();
        }
        if let Some(&term) = self.scope.remembered.get(&memory) {
            return term;
        }
        let place = self.layout.memory(self.scope.kind, memory);
        self.read(Var::Memory(place), range)
    }

    pub(super) fn remember(&mut self, memory: Memory, term: Term) {
        self.layout.memory(self.scope.kind, memory);
        self.scope.remembered.insert(memory, term);
    }

    pub(super) fn standing(&mut self) -> Term {
        self.recall(Memory::Standing, Range::new(0, FightStanding::Gone as i64))
    }

    pub(super) fn stands_at_most(&mut self, most: FightStanding) -> Term {
        let standing = self.standing();
        self.graph.op(Op::AtMost, standing, most.term())
    }

    pub(super) fn befall(&mut self, fate: BoundFate) {
        let turned = match self.situation.fight {
            Some(_) => FightStanding::Away,
            None => FightStanding::Gone,
        };
        let mut standing = self.standing();
        for (happens, next) in [
            (fate.spent, FightStanding::Spent),
            (fate.turned, turned),
            (fate.destroyed, FightStanding::Gone),
        ] {
            standing = self.graph.choose(happens, next.term(), standing);
        }
        self.remember(Memory::Standing, standing);
    }

    /// Asks for a roster if mere counts cannot follow what these outcomes do.
    pub(super) fn ask_for_roster(&mut self, ruling: &Ruling<'r>) {
        for case in &ruling.cases {
            self.scope.within = &case.outcome.name;
            if self.damage(case.outcome) != Term::ZERO || self.outlasts_counts(case.outcome) {
                self.layout.needed.rosters.insert(self.scope.kind);
            }
        }
    }

    /// The present creature's value of one of its own counters.
    pub(super) fn own_counter(&mut self, definition: usize, start: &'r Expr) -> Term {
        let range = match self.rule.definitions[definition].value_type {
            Type::Truth => Range::TRUTH,
            _ => COUNTER,
        };
        let counter = Memory::Counter { definition };
        let start = self.apart(Occasion::Start, |binder| {
            binder.whole_within(start, COUNTER, "a counter")
        });
        let stored = self.recall(counter, range);
        if start == Term::ZERO {
            return stored;
        }
        let started = Memory::Started { definition };
        let has_started = self.recall(started, Range::TRUTH);
        let now = self.graph.choose(has_started, stored, start);
        self.remember(started, Term::ONE);
        self.remember(counter, now);
        now
    }

    /// The next value of each of a creature's counters that some outcome sets.
    pub(super) fn own_changes(
        &mut self,
        ruling: &Ruling<'r>,
        is_target: Term,
    ) -> Vec<(Memory, Term)> {
        let mut changes = Vec::new();
        for (at, (name, definition)) in self.rule.definitions.iter().enumerate() {
            let mut outcomes = ruling.cases.iter().map(|case| case.outcome);
            if matches!(definition.role, Role::OwnCounter { .. })
                && outcomes.any(|outcome| outcome.next_value(name).is_some())
            {
                let now = self.named_number(name, &definition.span).top;
                let next = self.next_value(ruling, name, now);
                let next = self.graph.choose(is_target, next, now);
                changes.push((Memory::Counter { definition: at }, next));
            }
        }
        changes
    }
}
