//! What is settled before the first attempt: the order of the kinds, the limit, and the counters.

use super::layout::COUNTER;
use super::{Binder, KindScope};
use crate::dice::Expr;
use crate::encounter::{MOST_ATTEMPTS, Range, Term};
use crate::error::Result;
use crate::rule::Role;

pub struct BoundOpening {
    /// The most attempts that the rule and the situation allow.
    pub limit: Option<i64>,
    pub counters: Vec<Counter>,
}

pub struct Counter {
    pub definition: usize,
    pub start: i64,
    pub now: Term,
}

impl<'r> Binder<'r, '_> {
    pub(super) fn opening(&mut self) -> Result<BoundOpening> {
        let rule = self.rule;
        self.sort_foes()?;
        let mut limit = self.situation.rounds;
        if let Some(formula) = &rule.encounter.attempts {
            let allowed = Range::new(0, MOST_ATTEMPTS);
            let attempts = self.for_all_kinds(formula, allowed, "the number of attempts")?;
            limit = Some(limit.map_or(attempts, |rounds| rounds.min(attempts)));
        }
        let mut counters = Vec::new();
        for (index, definition) in rule.definitions.values().enumerate() {
            if let Role::Counter { start } = &definition.role {
                counters.push(Counter {
                    definition: index,
                    start: self.for_all_kinds(start, COUNTER, "a counter")?,
                    now: self.counter(index, start),
                });
            }
        }
        Ok(BoundOpening { limit, counters })
    }

    fn sort_foes(&mut self) -> Result<()> {
        let Some(order) = &self.rule.encounter.order else {
            return Ok(());
        };
        let mut ranks = Vec::new();
        for kind in self.kinds() {
            self.scope = KindScope::new(self.rule, kind);
            ranks.push(self.steady(order)?);
        }
        self.order.sort_by_key(|&foe| ranks[foe]);
        self.scope = KindScope::new(self.rule, 0);
        Ok(())
    }

    /// A whole number that must be the same whichever kind it is worked out for.
    fn for_all_kinds(&mut self, formula: &'r Expr, allowed: Range, what: &str) -> Result<i64> {
        let mut numbers = Vec::new();
        for kind in self.kinds() {
            self.enter(kind);
            numbers.push(self.steady_within(formula, allowed, what)?);
        }
        if numbers.iter().any(|number| *number != numbers[0]) {
            let cause = "this differs between the kinds of creature in the group";
            return Err(formula.span.error(cause));
        }
        Ok(numbers[0])
    }
}
