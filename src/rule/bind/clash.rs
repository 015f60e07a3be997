//! What an attempt does to one kind of creature.

use super::each::Sums;
use super::layout::{COUNTER, Sum};
use super::opening::Counter;
use super::ruling::{Amounts, Ruling};
use super::{Binder, Kind};
use crate::encounter::{Effect, Op, Term};
use crate::error::Result;
use crate::rule::Outcome;
use crate::rule::language::AMOUNTS;

pub struct Clash {
    pub kind: Kind,
    /// Whether its outcome ends the attempts, if the kind is faced.
    pub ends: Term,
    /// One for each counter.
    pub changes: Vec<Change>,
    /// Whether it surely ends the attempts or leaves fewer fresh creatures.
    pub advances: bool,
}

/// Whether an outcome sets a counter, and to what.
#[derive(Clone, Copy)]
pub struct Change {
    pub happens: Term,
    pub to: Term,
}

impl<'r> Binder<'r, '_> {
    /// The targets must have been chosen.
    pub(super) fn clash(&mut self, faced: Term, counters: &[Counter]) -> Result<Clash> {
        let rule = self.rule;
        let sums = self.own_outcomes();
        let own = sums.amounts(rule.results().count());

        let removed_on_their_own = self.graph.sum([own.destroyed, own.turned]);
        self.fallen.push((removed_on_their_own, self.scope.cost));
        let roll = rule
            .value("roll")
            .map(|formula| self.named_number("roll", &formula.place));
        let ruling = self.ruling(&rule.outcomes);
        let ends = self.pick(&ruling, |binder, case| binder.ends(case.outcome));
        let asked = self.asked(&ruling, self.most_told_apart());
        let advances = self.advances(&ruling);
        let changes = counters
            .iter()
            .map(|counter| self.change(counter.definition, faced, &ruling))
            .collect();
        self.fallen.pop();

        let mut effect = self.effect(faced, &own, &asked);
        if self.view.outcomes {
            effect.results.extend(self.held(faced, &ruling, &sums));
        }
        self.fallen.push((effect.removed, self.scope.cost));
        let reads_turn = rule
            .definitions
            .get_index_of("turn")
            .is_some_and(|turn| self.scope.values[turn].is_some());
        let kind = Kind {
            foe: self.order[self.scope.kind],
            turn: rule
                .uses("turn")
                .then(|| self.turn())
                .transpose()?
                .flatten(),
            reads_turn,
            faced,
            targets: self.scope.targets,
            roll,
            effect,
            guessed: self.scope.guessed.clone(),
        };
        Ok(Clash {
            kind,
            ends,
            changes,
            advances,
        })
    }

    /// No amount can pass the targets, and saying so early keeps the exact engine's tables short.
    fn most_told_apart(&self) -> i64 {
        let most = self.graph.range(self.scope.targets).most;
        if self.view.any_at_all {
            most.min(1)
        } else {
            most
        }
    }

    /// The attempt's outcome takes what it asks for from the targets that their own have left.
    fn effect(&mut self, faced: Term, own: &Amounts, asked: &Amounts) -> Effect {
        let targets = self.scope.targets;
        let settled = self.graph.sum([own.destroyed, own.turned, own.spent]);
        let mut left = self.graph.op(Op::Subtract, targets, settled);
        let mut in_all = |asked, own| {
            let asked = self.graph.and(faced, asked);
            let taken = self.take(asked, &mut left);
            self.graph.op(Op::Add, taken, own)
        };
        let destroyed = in_all(asked.destroyed, own.destroyed);
        let turned = in_all(asked.turned, own.turned);
        let spent = in_all(asked.spent, own.spent);
        let removed = self.graph.sum([destroyed, turned]);
        let standing = self.graph.op(Op::Subtract, targets, removed);
        let mut results = Vec::new();
        for (&asked, &own) in asked.results.iter().zip(&own.results) {
            let asked = self.graph.and(faced, asked);
            let both = self.graph.op(Op::Add, asked, own);
            results.push(self.no_more_than(both, standing));
        }
        Effect {
            destroyed,
            removed,
            spent,
            fresh: self.with_untargeted(left),
            results,
        }
    }

    fn with_untargeted(&mut self, left: Term) -> Term {
        let fresh = self.fresh(self.scope.kind);
        if self.scope.targets == fresh {
            return left;
        }
        let untargeted = self.graph.op(Op::Subtract, fresh, self.scope.targets);
        self.graph.op(Op::Add, untargeted, left)
    }

    /// How often each outcome held: the attempt's, then the creatures'.
    fn held(&mut self, faced: Term, ruling: &Ruling<'r>, sums: &Sums) -> Vec<Term> {
        let mut held = Vec::new();
        for place in 0..self.rule.outcomes.len() {
            let holds = self.holds(ruling, place);
            held.push(self.graph.and(faced, holds));
        }
        let own = 0..self.rule.each_outcomes.len();
        held.extend(own.map(|place| sums.get(Sum::Outcome(place))));
        held
    }

    fn ends(&mut self, outcome: &'r Outcome) -> Term {
        match &outcome.ends {
            Some(ends) => self.truth(ends),
            None => Term::ZERO,
        }
    }

    fn advances(&mut self, ruling: &Ruling<'r>) -> bool {
        let has_targets = self.surely_has_targets();
        let mut advances = |outcome: &'r Outcome| {
            self.scope.within = &outcome.name;
            self.ends(outcome) == Term::ONE || (has_targets && self.surely_takes_one(outcome))
        };
        !ruling.cases.is_empty() && ruling.cases.iter().all(|case| advances(case.outcome))
    }

    fn surely_takes_one(&mut self, outcome: &'r Outcome) -> bool {
        AMOUNTS.iter().any(|key| {
            let amount = self.amount_of(outcome, key);
            self.graph.range(amount).least > 0
        })
    }

    fn change(&mut self, counter: usize, faced: Term, ruling: &Ruling<'r>) -> Change {
        let name = self.rule.name_at(counter);
        let place = &self.rule.definitions[counter].place;
        let now = self.named_number(name, place).top;
        let to = self.pick(ruling, |binder, case| match case.outcome.sets.get(name) {
            Some((_, formula)) => binder.whole_within(formula, COUNTER, "a counter"),
            None => now,
        });
        // With one kind faced, an outcome that sets nothing may as well set the present value.
        let sets = if ruling.cases.is_empty() || self.rule.encounter.all_kinds {
            self.pick(ruling, |_, case| {
                Term::Const(case.outcome.sets.contains_key(name).into())
            })
        } else {
            Term::ONE
        };
        Change {
            happens: self.graph.and(faced, sets),
            to,
        }
    }
}
