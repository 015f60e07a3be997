//! One attempt: who is faced and targeted, which outcome holds, and what it does.

use super::{Binder, Fraction, Kind, Scope};
use crate::dice::Expr;
use crate::encounter::{Each, Effect, MOST_ATTEMPTS, Op, Range, Slot, Term};
use crate::error::Result;
use crate::rule::language::AMOUNTS;
use crate::rule::{Outcome, Role};
use crate::text::thousands;

pub const COUNTER: Range = Range::new(-1_000_000, 1_000_000);

/// The sums that are kept over the creatures: `AMOUNTS`, then how many have been tried.
pub const TRIED: usize = AMOUNTS.len();

pub struct Attempt {
    pub kinds: Vec<Kind>,
    pub ends: Term,
    /// By their definitions.
    pub counters: Vec<(usize, Slot)>,
    pub limit: Option<i64>,
    /// Whether each attempt surely ends the encounter or leaves fewer fresh creatures.
    pub always_advances: bool,
}

/// The outcomes that may hold, each with its condition.
struct Ruling<'r> {
    cases: Vec<(usize, &'r Outcome, Term)>,
    /// What holds if none does.
    otherwise: Option<Term>,
}

impl<'r> Binder<'r, '_> {
    pub(super) fn attempt(&mut self) -> Result<Attempt> {
        let mut attempt = Attempt {
            kinds: Vec::new(),
            ends: Term::ONE,
            counters: Vec::new(),
            limit: None,
            always_advances: true,
        };
        let mut changes = Vec::new();
        let mut taken = Term::ZERO;
        for kind in 0..self.order.len() {
            self.scope = Scope::new(self.rule, kind);
            self.beginning(&mut attempt)?;
            let fresh = self.fresh(kind);
            let none = self.graph.op(Op::AtMost, fresh, Term::ZERO);
            let present = if self.order.len() == 1 {
                Term::ONE
            } else {
                self.graph.not(none)
            };
            let faced = self.graph.choose(taken, Term::ZERO, present);
            if !self.rule.encounter.all_kinds {
                taken = self.graph.or(taken, present);
                self.fallen.clear();
            }
            changes.extend(self.face(faced, &mut attempt)?.into_iter().enumerate());
        }
        // Where several kinds' outcomes set a counter, the first kind's counts.
        for (at, (changes, next)) in changes.into_iter().rev() {
            let slot = &mut attempt.counters[at].1;
            slot.next = self.graph.choose(changes, next, slot.next);
        }
        Ok(attempt)
    }

    /// The limit on attempts and the counters' starts, which must be the same for every kind.
    fn beginning(&mut self, attempt: &mut Attempt) -> Result<()> {
        let rule = self.rule;
        let is_first = self.scope.kind == 0;
        let differs = |formula: &Expr| {
            formula
                .place
                .error("this differs between the kinds of creature in the group")
        };
        if let Some(formula) = &rule.encounter.attempts {
            let limit = self.steady_whole(
                formula,
                Range::new(0, MOST_ATTEMPTS),
                "the number of attempts",
            )?;
            if attempt
                .limit
                .replace(limit)
                .is_some_and(|other| other != limit)
            {
                return Err(differs(formula));
            }
        }
        for (at, definition) in rule.definitions.values().enumerate() {
            let Role::Counter { start: formula } = &definition.role else {
                continue;
            };
            let start = self.steady_whole(formula, COUNTER, "a counter")?;
            if is_first {
                let next = self.counter(at, formula);
                attempt.counters.push((at, Slot { start, next }));
            } else if !attempt
                .counters
                .iter()
                .any(|(it, slot)| (*it, slot.start) == (at, start))
            {
                return Err(differs(formula));
            }
        }
        Ok(())
    }

    fn steady_whole(&mut self, formula: &'r Expr, range: Range, what: &str) -> Result<i64> {
        let whole = self.whole_within(formula, range, what);
        Ok(self
            .settled(Fraction::whole(whole), &formula.place)?
            .to_integer())
    }

    pub(super) fn whole_within(&mut self, formula: &'r Expr, range: Range, what: &str) -> Term {
        let whole = self.whole(formula);
        self.within(whole, range, || {
            let (least, most) = (thousands(range.least), thousands(range.most));
            formula
                .place
                .error(format!("{what} is outside the limit of {least} to {most}"))
        })
    }

    /// Adds what happens to the present kind, and gives its `change` to each counter.
    fn face(&mut self, faced: Term, attempt: &mut Attempt) -> Result<Vec<(Term, Term)>> {
        let rule = self.rule;
        let (kind, fresh) = (self.scope.kind, self.fresh(self.scope.kind));
        if let Some(cost) = &rule.encounter.cost {
            self.scope.cost = self.steady(cost)?;
        }
        let wanted = rule.encounter.targets.as_ref().map_or(fresh, |formula| {
            self.scope.within = "targets";
            self.amount(formula)
        });
        let everyone = matches!(wanted, Term::Const(wanted) if wanted >= self.foe(kind).count);
        let targets = if everyone {
            fresh
        } else {
            self.graph.op(Op::Min, wanted, fresh)
        };
        let targets = self.graph.and(faced, targets);
        self.scope.targets = targets;

        let each = self.each_creature();
        let each_removed = self.graph.sum([each[0], each[1]]);
        self.fallen.push((each_removed, self.scope.cost));
        let roll = rule
            .value("roll")
            .map(|formula| self.named_number("roll", &formula.place));
        let ruling = self.ruling(&rule.outcomes);
        let ends = self.pick(&ruling, |binder, _, outcome| binder.ends(outcome));
        // No amount can pass the count, and saying so early keeps the exact engine's tables short.
        let most = self.graph.range(targets).most;
        let most = Term::Const(if self.view.any_at_all {
            most.min(1)
        } else {
            most
        });
        let mut amounts = self.amounts(&ruling, most);
        attempt.always_advances &= self.advances(&ruling);
        let changes = attempt
            .counters
            .iter()
            .map(|(counter, _)| self.change(*counter, faced, &ruling))
            .collect();
        self.fallen.pop();

        let each_amounts = self.graph.sum(each[..TRIED].iter().copied());
        let mut left = self.graph.op(Op::Subtract, targets, each_amounts);
        let mut standing = targets;
        for (at, amount) in amounts.iter_mut().enumerate() {
            let is_result = at >= AMOUNTS.len();
            let of_each = each[at + usize::from(is_result)];
            *amount = self.graph.and(faced, *amount);
            if is_result {
                let all = self.graph.op(Op::Add, *amount, of_each);
                *amount = self.take(all, &mut { standing });
            } else {
                let taken = self.take(*amount, &mut left);
                *amount = self.graph.op(Op::Add, taken, of_each);
                if AMOUNTS[at] != "spent" {
                    standing = self.graph.op(Op::Subtract, standing, *amount);
                }
            }
        }
        let mut results = amounts.split_off(AMOUNTS.len());
        if self.view.outcomes {
            let counted = self.count_outcomes(&ruling, rule.outcomes.len());
            results.extend(counted.into_iter().map(|held| self.graph.and(faced, held)));
            results.extend(&each[each.len() - rule.each_outcomes.len()..]);
        }
        let removed = self.graph.sum([amounts[0], amounts[1]]);
        let fresh = if targets == fresh {
            left
        } else {
            let untargeted = self.graph.op(Op::Subtract, fresh, targets);
            self.graph.op(Op::Add, untargeted, left)
        };
        self.fallen.push((removed, self.scope.cost));
        let ends = self.graph.choose(faced, ends, Term::ONE);
        attempt.ends = self.graph.and(attempt.ends, ends);
        let reads_turn = rule
            .definitions
            .get_index_of("turn")
            .is_some_and(|at| self.scope.values[at].is_some());
        attempt.kinds.push(Kind {
            foe: self.order[kind],
            turn: rule.uses("turn").then(|| self.turn()).transpose()?,
            reads_turn,
            faced,
            targets,
            roll,
            effect: Effect {
                destroyed: amounts[0],
                removed,
                spent: amounts[2],
                fresh,
                results,
            },
            guessed: self.scope.guessed.clone(),
        });
        Ok(changes)
    }

    /// Takes up to `amount` from those that are `left`.
    fn take(&mut self, amount: Term, left: &mut Term) -> Term {
        if amount == Term::ZERO {
            return amount;
        }
        if amount == self.scope.targets && !self.scope.own {
            return std::mem::replace(left, Term::ZERO);
        }
        let taken = self.graph.op(Op::Min, amount, *left);
        *left = self.graph.op(Op::Subtract, *left, taken);
        taken
    }

    /// The sums over the creatures: `AMOUNTS`, those tried, the results, and perhaps the outcomes.
    fn each_creature(&mut self) -> Vec<Term> {
        let outcomes = &self.rule.each_outcomes;
        if outcomes.is_empty() {
            return vec![Term::ZERO; TRIED + 1 + self.rule.results().count()];
        }
        self.scope.own = true;
        let ruling = self.ruling(outcomes);
        let mut adds = self.amounts(&ruling, Term::ONE);
        let mut left = Term::ONE;
        let mut standing = left;
        for (at, add) in adds.iter_mut().enumerate() {
            let mut unremoved = standing;
            *add = self.take(
                *add,
                if at < TRIED {
                    &mut left
                } else {
                    &mut unremoved
                },
            );
            if at == 1 {
                standing = left;
            }
        }
        adds.insert(TRIED, Term::Const(self.scope.reads_position.into()));
        if self.view.outcomes {
            adds.extend(self.count_outcomes(&ruling, outcomes.len()));
        }
        self.scope.own = false;
        self.graph.each(Each {
            kind: self.scope.kind,
            times: self.scope.targets,
            adds,
        })
    }

    fn ruling(&mut self, outcomes: &'r [Outcome]) -> Ruling<'r> {
        let mut cases = Vec::new();
        for (at, outcome) in outcomes.iter().enumerate() {
            self.scope.within = &outcome.name;
            let when = outcome
                .when
                .as_ref()
                .map_or(Term::ONE, |when| self.truth(when));
            if when != Term::ZERO {
                cases.push((at, outcome, when));
            }
            if when == Term::ONE {
                return Ruling {
                    cases,
                    otherwise: None,
                };
            }
        }
        let otherwise = outcomes.last().map(|last| {
            let error = last.place.error("no outcome covers some of the rolls");
            self.fault(error.help("end with an outcome that has no `when`, such as a failure"))
        });
        Ruling { cases, otherwise }
    }

    /// `part` of whichever outcome holds.
    fn pick(
        &mut self,
        ruling: &Ruling<'r>,
        mut part: impl FnMut(&mut Self, usize, &'r Outcome) -> Term,
    ) -> Term {
        let parts: Vec<Term> = ruling
            .cases
            .iter()
            .map(|&(at, outcome, _)| {
                self.scope.within = &outcome.name;
                part(self, at, outcome)
            })
            .collect();
        let cases = ruling.cases.iter().zip(parts).rev();
        let otherwise = ruling.otherwise.unwrap_or(Term::ZERO);
        cases.fold(otherwise, |rest, ((.., when), part)| {
            self.graph.choose(*when, part, rest)
        })
    }

    /// `AMOUNTS` and then the named results, as rolled but at `most`.
    fn amounts(&mut self, ruling: &Ruling<'r>, most: Term) -> Vec<Term> {
        let keys = AMOUNTS.into_iter().chain(self.rule.results());
        let capped = |binder: &mut Self, outcome, key| {
            let amount = binder.amount_of(outcome, key);
            let (range, limit) = (binder.graph.range(amount), binder.graph.range(most));
            if range.most <= limit.most {
                amount
            } else {
                binder.graph.op(Op::Min, amount, most)
            }
        };
        keys.map(|key| self.pick(ruling, |binder, _, outcome| capped(binder, outcome, key)))
            .collect()
    }

    fn amount_of(&mut self, outcome: &'r Outcome, key: &str) -> Term {
        outcome
            .sets
            .get(key)
            .map_or(Term::ZERO, |(_, formula)| self.amount(formula))
    }

    fn amount(&mut self, formula: &'r Expr) -> Term {
        let (amount, rule) = (self.whole(formula), self.rule);
        self.within(amount, Range::new(0, i64::MAX), || {
            let error = rule.blame(&formula.place, "a number of creatures comes out negative");
            error.help("write `max(0, …)` around it")
        })
    }

    fn ends(&mut self, outcome: &'r Outcome) -> Term {
        outcome
            .ends
            .as_ref()
            .map_or(Term::ZERO, |ends| self.truth(ends))
    }

    fn count_outcomes(&mut self, ruling: &Ruling<'r>, outcomes: usize) -> Vec<Term> {
        let held = |counted| self.pick(ruling, |_, at, _| Term::Const((at == counted).into()));
        (0..outcomes).map(held).collect()
    }

    fn advances(&mut self, ruling: &Ruling<'r>) -> bool {
        let targets = self
            .rule
            .encounter
            .targets
            .as_ref()
            .map_or(Term::ONE, |it| self.amount(it));
        let has_targets = self.graph.range(targets).least > 0;
        !ruling.cases.is_empty()
            && ruling.cases.iter().all(|(_, outcome, _)| {
                self.scope.within = &outcome.name;
                self.ends(outcome) == Term::ONE
                    || has_targets
                        && AMOUNTS.iter().any(|key| {
                            let amount = self.amount_of(outcome, key);
                            self.graph.range(amount).least > 0
                        })
            })
    }

    /// Whether the ruling sets a counter, and to what.
    fn change(&mut self, counter: usize, faced: Term, ruling: &Ruling<'r>) -> (Term, Term) {
        let name = self.rule.name_at(counter);
        let formula = |outcome: &'r Outcome| outcome.sets.get(name).map(|(_, formula)| formula);
        let now = self
            .named_number(name, &self.rule.definitions[counter].place)
            .top;
        let next = self.pick(ruling, |binder, _, outcome| {
            formula(outcome).map_or(now, |formula| {
                binder.whole_within(formula, COUNTER, "a counter")
            })
        });
        let changes = match ruling.cases.is_empty() || self.rule.encounter.all_kinds {
            true => self.pick(ruling, |_, _, outcome| {
                Term::Const(formula(outcome).is_some().into())
            }),
            false => Term::ONE,
        };
        (self.graph.and(faced, changes), next)
    }
}
