//! Which outcome holds, and what it asks for.

use smallvec::SmallVec;

use super::Binder;
use super::layout::COUNTER;
use crate::dice::Expr;
use crate::encounter::{Op, Range, Term};
use crate::rule::{Consequence, Outcome};

/// The outcomes that may hold. The first whose condition is met does.
pub struct Ruling<'r> {
    pub cases: Vec<RulingCase<'r>>,
    /// Whether they are those for each creature.
    pub own: bool,
    /// The fault of none holding, unless one surely does.
    uncovered: Option<Term>,
}

#[derive(Clone, Copy)]
pub struct RulingCase<'r> {
    /// The outcome's place in its list.
    pub place: usize,
    pub outcome: &'r Outcome,
    when: Term,
}

/// Numbers of creatures, by what becomes of them.
#[derive(Clone)]
pub struct OutcomeAmounts {
    pub destroyed: Term,
    pub turned: Term,
    pub spent: Term,
    /// The rule's named results.
    pub results: Vec<Term>,
}

impl<'r> Binder<'r, '_> {
    pub(super) fn ruling(&mut self, outcomes: &'r [Outcome]) -> Ruling<'r> {
        let own = self.scope.own;
        let mut cases = Vec::new();
        for (place, outcome) in outcomes.iter().enumerate() {
            self.scope.within = &outcome.name;
            let when = match &outcome.when {
                Some(when) => self.truth(when),
                None => Term::ONE,
            };
            if when != Term::ZERO {
                cases.push(RulingCase {
                    place,
                    outcome,
                    when,
                });
            }
            if when == Term::ONE {
                break;
            }
        }
        let is_covered = cases.last().is_some_and(|case| case.when == Term::ONE);
        let uncovered = outcomes.last().filter(|_| !is_covered).map(|last| {
            let error = last.span.error("no outcome covers some of the rolls");
            self.fault(
                error
                    .help("end with an outcome that has no `when`, such as a failure")
                    .form_help("end with an outcome that happens “otherwise”, such as a failure"),
            )
        });
        Ruling {
            cases,
            own,
            uncovered,
        }
    }

    /// `part` of whichever outcome holds.
    pub(super) fn pick(
        &mut self,
        ruling: &Ruling<'r>,
        mut part: impl FnMut(&mut Self, RulingCase<'r>) -> Term,
    ) -> Term {
        let mut parts: SmallVec<[Term; 8]> = SmallVec::new();
        for &case in &ruling.cases {
            self.scope.within = &case.outcome.name;
            parts.push(part(self, case));
        }
        let mut picked = ruling.uncovered.unwrap_or(Term::ZERO);
        for (case, part) in ruling.cases.iter().zip(parts).rev() {
            picked = self.graph.choose(case.when, part, picked);
        }
        picked
    }

    /// Whether the outcome at this place is the one that holds.
    pub(super) fn holds(&mut self, ruling: &Ruling<'r>, place: usize) -> Term {
        self.pick(ruling, |_, case| Term::Const((case.place == place).into()))
    }

    /// What a counter that is `now` is set to.
    pub(super) fn next_value(&mut self, ruling: &Ruling<'r>, counter: &str, now: Term) -> Term {
        self.pick(ruling, |binder, case| {
            match case.outcome.next_value(counter) {
                Some(formula) => binder.whole_within(formula, COUNTER, "a counter"),
                None => now,
            }
        })
    }

    /// The amounts as they are rolled, but none over `most`.
    pub(super) fn asked(&mut self, ruling: &Ruling<'r>, most: i64) -> OutcomeAmounts {
        let results = self.rule.named_results();
        let mut asked = |key: Consequence| {
            self.pick(ruling, |binder, case| {
                let amount = binder.amount_of(case.outcome, &key);
                binder.graph.capped(amount, most)
            })
        };
        OutcomeAmounts {
            destroyed: asked(Consequence::Destroyed),
            turned: asked(Consequence::Turned),
            spent: asked(Consequence::Spent),
            results: results.map(|result| asked(result.consequence())).collect(),
        }
    }

    pub(super) fn amount_of(&mut self, outcome: &'r Outcome, key: &Consequence) -> Term {
        match outcome.amount(key) {
            Some(formula) => self.amount(formula),
            None => Term::ZERO,
        }
    }

    pub(super) fn amount(&mut self, formula: &'r Expr) -> Term {
        let rule = self.rule;
        let amount = self.whole(formula);
        self.within(amount, Range::new(0, i64::MAX), || {
            let error = rule.blame(&formula.span, "a number of creatures comes out negative");
            error.help("write `max(0, …)` around it")
        })
    }

    /// Takes up to `amount` from those that are `left`.
    pub(super) fn take(&mut self, amount: Term, left: &mut Term) -> Term {
        if self.is_everyone(amount) {
            return std::mem::replace(left, Term::ZERO);
        }
        let taken = self.no_more_than(amount, *left);
        *left = self.graph.op(Op::Subtract, *left, taken);
        taken
    }

    /// The lesser of an amount and some of the targets.
    pub(super) fn no_more_than(&mut self, amount: Term, targets: Term) -> Term {
        if amount == Term::ZERO {
            amount
        } else if self.is_everyone(amount) {
            targets
        } else {
            self.graph.op(Op::Min, amount, targets)
        }
    }

    fn is_everyone(&self, amount: Term) -> bool {
        amount != Term::ZERO && amount == self.scope.targets && !self.scope.own
    }
}
