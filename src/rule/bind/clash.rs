//! What an attempt does to one kind of creature.

use super::layout::KindSum;
use super::opening::Counter;
use super::ruling::{OutcomeAmounts, Ruling};
use super::sums::KindSums;
use super::{Binder, Kind, RoundEnd};
use crate::encounter::{Effect, Op, Term};
use crate::error::Result;
use crate::rule::{Consequence, Outcome};

pub struct BoundClash {
    pub kind: Kind,
    /// Whether its outcome ends the attempts, if the kind is faced.
    pub ends: Term,
    /// One for each counter.
    pub changes: Vec<CounterChange>,
    /// Whether it surely ends the attempts or leaves fewer fresh creatures.
    pub advances: bool,
}

/// Whether an outcome sets a counter, and to what.
#[derive(Clone, Copy)]
pub struct CounterChange {
    pub happens: Term,
    pub to: Term,
}

impl<'r> Binder<'r, '_> {
    /// The targets must have been chosen.
    pub(super) fn clash(&mut self, counters: &[Counter]) -> Result<BoundClash> {
        let rule = self.rule;
        let faced = self.scope.faced;
        let sums = self.own_outcomes();
        let own = sums.amounts(rule.results().count());

        let removed_on_their_own = self.graph.sum([own.destroyed, own.turned]);
        self.fallen.push((removed_on_their_own, self.scope.cost));
        let roll = rule
            .value("roll")
            .map(|formula| self.named_number("roll", &formula.span));
        let ruling = self.ruling(&rule.outcomes);
        let ends = self.pick(&ruling, |binder, case| binder.ends(case.outcome));
        let mut asked = self.asked(&ruling, self.most_told_apart());
        let advances = self.advances(&ruling);
        let changes = counters
            .iter()
            .map(|counter| self.change(counter.definition, faced, &ruling))
            .collect();
        let (mut effect, round_end) = if self.has_roster() {
            self.on_roster(&ruling, &sums, &own, &mut asked)
        } else {
            self.on_counts(&ruling, &own, &asked)
        };
        self.fallen.pop();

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
            round_end,
            roster: self.roster(),
            memories: self.layout.memories(self.scope.kind).collect(),
            bases: self.scope.bases.clone(),
        };
        Ok(BoundClash {
            kind,
            ends,
            changes,
            advances,
        })
    }

    fn on_counts(
        &mut self,
        ruling: &Ruling<'r>,
        own: &OutcomeAmounts,
        asked: &OutcomeAmounts,
    ) -> (Effect, RoundEnd) {
        self.ask_for_roster(ruling);
        let effect = self.effect(own, asked);
        let Some(rounds) = self.situation.fight else {
            return (effect, RoundEnd::NONE);
        };
        let (turned, absence) = match self.scope.own_absence {
            Some(absence) => (own.turned, absence),
            None => {
                let absence = self.absence(ruling, rounds);
                let others = self.graph.sum([effect.destroyed, own.turned]);
                (self.graph.op(Op::Subtract, effect.removed, others), absence)
            }
        };
        let round_end = self.end_by_counts(&effect, turned, &absence, rounds);
        (effect, round_end)
    }

    fn on_roster(
        &mut self,
        ruling: &Ruling<'r>,
        own_totals: &KindSums,
        own: &OutcomeAmounts,
        asked: &mut OutcomeAmounts,
    ) -> (Effect, RoundEnd) {
        let shared_totals = self.shares_out().then(|| self.share_out(ruling));
        // Damage may destroy more than were asked for, and leave fewer to turn.
        if let Some(totals) = &shared_totals {
            asked.destroyed = totals.get(KindSum::Destroyed);
            asked.turned = totals.get(KindSum::Turned);
            asked.spent = totals.get(KindSum::Spent);
        }
        let effect = self.effect(own, asked);
        let last_totals = shared_totals.as_ref().unwrap_or(own_totals);
        let round_end = match self.situation.fight {
            Some(rounds) => self.end_by_roster(&effect, last_totals, rounds),
            None => RoundEnd::NONE,
        };
        (effect, round_end)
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
    fn effect(&mut self, own: &OutcomeAmounts, asked: &OutcomeAmounts) -> Effect {
        let faced = self.scope.faced;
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
        for (at, result) in self.rule.named_results().enumerate() {
            let asked = self.graph.and(faced, asked.results[at]);
            let both = self.graph.op(Op::Add, asked, own.results[at]);
            let open_to_it = if result.even_if_removed {
                targets
            } else {
                standing
            };
            results.push(self.no_more_than(both, open_to_it));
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
    fn held(&mut self, faced: Term, ruling: &Ruling<'r>, sums: &KindSums) -> Vec<Term> {
        let mut held = Vec::new();
        for place in 0..self.rule.outcomes.len() {
            let holds = self.holds(ruling, place);
            held.push(self.graph.and(faced, holds));
        }
        let own = 0..self.rule.each_outcomes.len();
        held.extend(own.map(|place| sums.get(KindSum::Outcome(place))));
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
        Consequence::TAKING.iter().any(|key| {
            let amount = self.amount_of(outcome, key);
            self.graph.range(amount).least > 0
        })
    }

    fn change(&mut self, counter: usize, faced: Term, ruling: &Ruling<'r>) -> CounterChange {
        let name = self.rule.name_at(counter);
        let place = &self.rule.definitions[counter].span;
        let now = self.named_number(name, place).top;
        let to = self.next_value(ruling, name, now);
        // With one kind faced, an outcome that sets nothing may as well set the present value.
        let sets = if ruling.cases.is_empty() || self.rule.encounter.all_kinds {
            self.pick(ruling, |_, case| {
                Term::Const(case.outcome.next_value(name).is_some().into())
            })
        } else {
            Term::ONE
        };
        CounterChange {
            happens: self.graph.and(faced, sets),
            to,
        }
    }
}
