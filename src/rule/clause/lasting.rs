//! What outlasts an attempt: damage, and whether to try again.

use super::addends::Surroundings;
use super::check::{Checks, Degree, Roller};
use super::{Addends, Clauses, Condition, blank, tree};
use crate::dice::{Expr, Function, Given, Operator};

#[derive(Clone, Debug, PartialEq)]
pub enum DamageClause<F> {
    /// Any formula.
    Full(F),
    /// Rounded down.
    Half(F),
    /// Half to a creature that makes its save.
    HalfOnSave(F),
}

/// Whether the priest may make another attempt.
#[derive(Clone, Debug, PartialEq)]
pub enum Retry<F> {
    Allowed,
    Never,
    /// Not against those that were targeted.
    OnOthers,
    /// Only if this attempt has removed a creature.
    IfAnyFell,
    Unless(Condition<F>),
}

impl<'r> Clauses<'r> {
    pub fn damage<F: From<Addends<'r>>>(&self, formula: &'r Expr) -> DamageClause<F> {
        if let Some((full, test)) = halved_if(formula)
            && let Condition::<F>::Save(Degree::Success) = self.condition(Some(test))
        {
            return DamageClause::HalfOnSave(blank(full));
        }
        match divided(formula) {
            Some((full, by)) if by.whole() == Some(2) => DamageClause::Half(blank(full)),
            _ => DamageClause::Full(blank(formula)),
        }
    }

    /// Any `spent` is an amount of its own, unless the answer is [`Retry::OnOthers`].
    pub fn retry<F: From<Addends<'r>>>(
        &self,
        ends: Option<&'r Expr>,
        spent: Option<&'r Expr>,
    ) -> Retry<F> {
        // `fallen` leaves out those whom the attempt's own outcome removes.
        let outcomes = &self.rule.outcomes;
        let counts_all = outcomes
            .iter()
            .all(|outcome| outcome.is_for_each || (!outcome.affects && outcome.damage.is_none()));
        if counts_all && ends.is_some_and(|ends| tree::is_none_of(ends, Given::Fallen)) {
            return Retry::IfAnyFell;
        }
        let spends_all = spent.is_some_and(|spent| spent.is_given(Given::Targets));
        match ends.map(|ends| self.condition(Some(ends))) {
            None | Some(Condition::Never) if spends_all => Retry::OnOthers,
            None | Some(Condition::Never) => Retry::Allowed,
            Some(Condition::Always) => Retry::Never,
            Some(condition) => Retry::Unless(condition),
        }
    }
}

/// The parts of `floor(full / by)`.
fn divided(formula: &Expr) -> Option<(&Expr, &Expr)> {
    let [quotient] = tree::call(formula, Function::Floor)?;
    tree::pair(quotient, Operator::Divide)
}

/// The parts of `floor(full / if(test, 2, 1))`.
pub fn halved_if(formula: &Expr) -> Option<(&Expr, &Expr)> {
    let (full, by) = divided(formula)?;
    let [test, then, otherwise] = tree::call(by, Function::If)?;
    ((then.whole(), otherwise.whole()) == (Some(2), Some(1))).then_some((full, test))
}

impl DamageClause<String> {
    pub fn full_mut(&mut self) -> &mut String {
        let (Self::Full(full) | Self::Half(full) | Self::HalfOnSave(full)) = self;
        full
    }

    pub fn formula(&self, checks: &Checks) -> String {
        match self {
            Self::Full(full) => full.trim().into(),
            Self::Half(full) => format!("floor({} / 2)", Surroundings::AsFactor.fit(full)),
            Self::HalfOnSave(full) => {
                let saves = checks.formula(Roller::Creature, &Degree::Success);
                let full = Surroundings::AsFactor.fit(full);
                format!("floor({full} / if({saves}, 2, 1))")
            }
        }
    }
}

impl Retry<String> {
    /// The formula for `ends`, if it needs one. [`Self::OnOthers`] needs `spent = "targets"`.
    pub fn ends(&self, checks: &Checks) -> Option<String> {
        match self {
            Self::Allowed | Self::OnOthers => None,
            Self::Never => Some("true".into()),
            Self::IfAnyFell => Some("fallen == 0".into()),
            Self::Unless(condition) => Some(condition.formula(checks)),
        }
    }
}
