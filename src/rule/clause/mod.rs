//! Clauses: the parts of a rule that a rulebook has a sentence for.
//!
//! Sheets say them and the form edits them, so the two cannot differ. Each clause has a case for
//! any formula, and is generic in its blanks: [`Addends`] of the tree to say it, or a `String` to
//! edit it and write it back. A named value stays a name, since it may be a roll that is used twice.

mod addends;
mod amount;
mod check;
mod condition;
mod find_check;
mod lasting;
mod modifier;
#[cfg(test)]
mod tests;
pub mod tree;

use std::collections::{HashMap, HashSet};

pub use addends::{Addend, Addends};
pub use amount::AmountClause;
pub use check::{CheckClause, CheckNames, CheckTarget, Checks, Degree, Direction, Roller};
pub use condition::Condition;
pub use lasting::{DamageClause, Retry, halved_if};
pub use modifier::Modifier;

use super::{Outcome, Role, Rule};
use crate::dice::Expr;
use find_check::FoundCheck;

/// Finds the clauses of one rule.
pub struct Clauses<'r> {
    rule: RuleFormulas<'r>,
    check: Option<FoundCheck<'r>>,
    save: Option<FoundCheck<'r>>,
}

/// What clauses are found in. The form gathers these from a file that may have mistakes.
#[derive(Default)]
pub struct RuleFormulas<'r> {
    pub values: HashMap<&'r str, &'r Expr>,
    /// The values that are worked out afresh for each creature.
    pub each_values: HashMap<&'r str, &'r Expr>,
    pub inputs: HashSet<&'r str>,
    /// Every name that the rule defines.
    pub names: HashSet<&'r str>,
    pub cost: Option<&'r Expr>,
    /// In the order in which they are tried.
    pub outcomes: Vec<OutcomeFormulas<'r>>,
}

pub struct OutcomeFormulas<'r> {
    pub is_for_each: bool,
    /// Whether it turns or destroys creatures, or gives them a result.
    pub affects: bool,
    pub when: Option<&'r Expr>,
    pub until: Option<&'r Expr>,
    pub damage: Option<&'r Expr>,
}

impl<'r> Clauses<'r> {
    pub fn of(rule: &'r Rule) -> Self {
        Self::among(RuleFormulas::of(rule))
    }

    pub fn among(rule: RuleFormulas<'r>) -> Self {
        let check = FoundCheck::of_priest(&rule);
        let save = FoundCheck::of_creature(&rule, check.as_ref());
        Self { rule, check, save }
    }

    /// The priest's check, which rolls the value `roll`.
    pub fn check<F: From<Addends<'r>>>(&self) -> Option<CheckClause<F>> {
        Some(self.check.as_ref()?.clause(&self.rule))
    }

    /// The roll that each creature makes against a number.
    pub fn save<F: From<Addends<'r>>>(&self) -> Option<CheckClause<F>> {
        Some(self.save.as_ref()?.clause(&self.rule))
    }

    /// The formula of the value that this names, or else itself.
    pub fn behind(&self, formula: &'r Expr) -> &'r Expr {
        self.rule.value(formula).unwrap_or(formula)
    }
}

impl<'r> RuleFormulas<'r> {
    fn of(rule: &'r Rule) -> Self {
        let mut formulas = Self {
            cost: rule.encounter.cost.as_ref(),
            ..Self::default()
        };
        for (name, definition) in &rule.definitions {
            formulas.names.insert(name);
            match &definition.role {
                Role::Input(_) => _ = formulas.inputs.insert(name),
                Role::Value { formula, own, .. } if *own => {
                    formulas.each_values.insert(name, formula);
                }
                Role::Value { formula, .. } => _ = formulas.values.insert(name, formula),
                _ => {}
            }
        }

        let gather = |outcome: &'r Outcome, is_for_each| OutcomeFormulas {
            is_for_each,
            affects: outcome.affects(),
            when: outcome.when.as_ref(),
            until: outcome.until.as_ref(),
            damage: outcome.damage.as_ref(),
        };
        let own = rule.each_outcomes.iter().map(|own| gather(own, true));
        let shared = rule.outcomes.iter().map(|shared| gather(shared, false));
        formulas.outcomes = own.chain(shared).collect();
        formulas
    }

    /// The formula of the value that this names.
    fn value(&self, formula: &Expr) -> Option<&'r Expr> {
        let name = formula.as_name()?;
        self.values
            .get(name)
            .or(self.each_values.get(name))
            .copied()
    }

    /// The dice behind this name, if each creature rolls them.
    fn creatures_dice(&self, formula: &Expr) -> Option<&'r Expr> {
        let dice = *self.each_values.get(formula.as_name()?)?;
        dice.rolls().then_some(dice)
    }

    /// Whether the test holds of any part of the formula, or of the values that it names.
    fn reads(&self, formula: &'r Expr, test: impl Fn(&Expr) -> bool) -> bool {
        let mut seen = HashSet::new();
        let mut pending = vec![formula];
        while let Some(next) = pending.pop() {
            for part in next.walk() {
                if test(part) {
                    return true;
                }
                if seen.insert(part.as_name()) {
                    pending.extend(self.value(part));
                }
            }
        }
        false
    }
}

/// A whole formula, as a clause's blank.
fn blank<'r, F: From<Addends<'r>>>(formula: &'r Expr) -> F {
    Addends::whole(formula).into()
}
