//! Finding a check, whether it is a named margin or is spelled out in each condition.

use super::check::{CheckClause, CheckNames, CheckTarget, Degree, Direction, Roller};
use super::lasting::halved_if;
use super::tree::{self, mirrored};
use super::{Addends, OutcomeFormulas, RuleFormulas, blank};
use crate::dice::{Comparator, Expr, ExprKind, Function, Operator};

pub struct FoundCheck<'r> {
    roller: Roller,
    /// The name of the roll, or else its dice.
    roll: &'r Expr,
    adds: Addends<'r>,
    aim: Direction,
    wins_ties: bool,
    target: Addends<'r>,
    is_on_table: bool,
    margin: Option<&'static str>,
}

/// One of the things that a condition joins.
struct Criterion<'r> {
    formula: &'r Expr,
    /// Whether dice that are written in it are rolled for each creature.
    is_for_each: bool,
    is_denied: bool,
}

impl<'r> FoundCheck<'r> {
    pub fn of_priest(rule: &RuleFormulas<'r>) -> Option<Self> {
        let roller = Roller::Priest;
        rule.values.get(roller.usual_roll())?;
        let is_roll = |part: &Expr| part.as_name() == Some(roller.usual_roll());
        let conditions = rule
            .outcomes
            .iter()
            .rev()
            .filter_map(|outcome| outcome.when);
        let on_table = conditions
            .flat_map(|when| criteria(rule, when, false))
            .find_map(|criterion| Self::on_table(criterion.formula, &is_roll));
        let found = on_table.or_else(|| Self::named(rule, roller, roller.usual_margin(), &is_roll));
        if found.is_some() {
            return found;
        }
        let affects = |outcome: &OutcomeFormulas| outcome.affects || outcome.damage.is_some();
        let (outcome, when) = deciding(rule, affects, |_, when| rule.reads(when, is_roll))?;
        let criteria = criteria(rule, when, outcome.is_for_each);
        criteria.iter().find_map(|criterion| {
            let succeeds = affects(outcome) != criterion.is_denied;
            Self::spelled_out(rule, roller, criterion, Some(succeeds), &is_roll)
        })
    }

    pub fn of_creature(rule: &RuleFormulas<'r>, check: Option<&Self>) -> Option<Self> {
        let roller = Roller::Creature;
        let is_own = |part: &Expr| {
            part.as_name()
                .is_some_and(|name| rule.each_values.contains_key(name))
        };
        let is_roll = |part: &Expr| tree::is_dice(part) || rule.creatures_dice(part).is_some();
        let named = Self::named(rule, roller, roller.usual_margin(), &is_own).or_else(|| {
            let is_named_roll = |part: &Expr| rule.creatures_dice(part).is_some();
            let margin = Self::named(rule, roller, Roller::Priest.usual_margin(), &is_named_roll);
            margin.filter(|_| check.is_none())
        });
        if named.is_some() {
            return named;
        }
        let (outcome, when) = deciding(
            rule,
            |outcome| outcome.affects,
            |outcome, when| {
                let reads_own = rule.reads(when, |part| rule.creatures_dice(part).is_some());
                outcome.is_for_each && (reads_own || when.rolls())
            },
        )?;
        // Damage alone does not tell which side is the creature's success.
        let is_known = outcome.affects || outcome.damage.is_none();
        let mut criteria = criteria(rule, when, true);
        criteria.retain(|criterion| {
            criterion.is_for_each && check.is_none_or(|check| !check.is_asked_by(criterion.formula))
        });
        criteria.iter().find_map(|criterion| {
            let succeeds = is_known.then_some(outcome.affects == criterion.is_denied);
            Self::spelled_out(rule, roller, criterion, succeeds, &is_roll)
        })
    }

    /// A value such as `roll + level - turn`, or `chance - roll`.
    fn named(
        rule: &RuleFormulas<'r>,
        roller: Roller,
        name: &'static str,
        is_roll: &dyn Fn(&Expr) -> bool,
    ) -> Option<Self> {
        let formula = rule.values.get(name).or(rule.each_values.get(name))?;
        let mut terms = Addends::split(formula).0;
        let (aim, (roll, adds), target) = if is_roll(terms[0].formula) {
            let last_added = terms.iter().rposition(|term| !term.is_taken)?;
            let target = Addends(terms.split_off(last_added + 1)).negated();
            (Direction::Over, Addends(terms).lead()?, target)
        } else {
            let starts_with_roll = |formula| is_roll(Addends::split(formula).0[0].formula);
            let at =
                (terms.iter()).position(|term| term.is_taken && starts_with_roll(term.formula))?;
            let (first, rest) = Addends(terms.split_off(at)).negated().lead()?;
            let total = Addends::split(first).plus(rest);
            (Direction::Under, total.lead()?, Addends(terms))
        };
        let mut found = Self {
            roller,
            roll,
            adds,
            aim,
            wins_ties: true,
            target,
            is_on_table: false,
            margin: Some(name),
        };
        found.wins_ties = found.ties_in(rule).unwrap_or(true);
        Some(found)
    }

    /// Who wins a tie, by the value that says so, or else by the last condition that asks for a
    /// plain success or failure.
    fn ties_in(&self, rule: &RuleFormulas<'r>) -> Option<bool> {
        let conditions = rule.outcomes.iter().rev().flat_map(|outcome| {
            let halving = outcome.damage.and_then(halved_if).map(|(_, test)| test);
            [outcome.when, outcome.until, halving].into_iter().flatten()
        });
        let name = self.roller.success_name();
        let stated = rule.values.get(name).or(rule.each_values.get(name));
        let conditions = stated.copied().into_iter().chain(conditions);
        let mut criteria = conditions.flat_map(|condition| criteria(rule, condition, true));
        criteria.find_map(|criterion| match self.margin_in(criterion.formula)? {
            (Comparator::AtLeast | Comparator::Less, by) if is_zero(&by) => Some(true),
            (Comparator::More | Comparator::AtMost, by) if is_zero(&by) => Some(false),
            _ => None,
        })
    }

    /// A condition such as `roll + hd < wisdom`, which is a success or a failure.
    fn spelled_out(
        rule: &RuleFormulas<'r>,
        roller: Roller,
        criterion: &Criterion<'r>,
        succeeds: Option<bool>,
        is_roll: &dyn Fn(&Expr) -> bool,
    ) -> Option<Self> {
        let mut ways = tree::both_ways(criterion.formula).into_iter();
        let ((roll, adds), comparison, target) = ways.find_map(|(total, comparison, target)| {
            let total = Addends::split(total).lead()?;
            is_roll(total.0).then_some((total, comparison, Addends::split(target)))
        })?;
        let (is_high, takes_ties) = match comparison {
            Comparator::AtLeast => (true, true),
            Comparator::More => (true, false),
            Comparator::AtMost => (false, true),
            Comparator::Less => (false, false),
            Comparator::Equal | Comparator::Unequal => return None,
        };
        let succeeds = succeeds.unwrap_or(is_high);
        // It could not be written back if the names that it would take were in use.
        let is_nameable = !rule.names.contains(roller.usual_margin())
            && (roll.as_name().is_some() || !rule.names.contains(roller.usual_roll()));
        (is_nameable && !adds.has_dice() && !target.has_dice()).then_some(Self {
            roller,
            roll,
            adds,
            aim: match is_high == succeeds {
                true => Direction::Over,
                false => Direction::Under,
            },
            wins_ties: takes_ties == succeeds,
            target,
            is_on_table: false,
            margin: None,
        })
    }

    fn on_table(criterion: &'r Expr, is_roll: &dyn Fn(&Expr) -> bool) -> Option<Self> {
        let [total, cell] = tree::call(criterion, Function::Beats)?;
        let (roll, adds) = Addends::split(total).lead()?;
        (is_roll(roll) && !criterion.rolls()).then(|| Self {
            roller: Roller::Priest,
            roll,
            adds,
            aim: Direction::Over,
            wins_ties: true,
            target: Addends::whole(cell),
            is_on_table: true,
            margin: None,
        })
    }

    pub fn clause<F: From<Addends<'r>>>(&self, rule: &RuleFormulas<'r>) -> CheckClause<F> {
        let rival = self.target.only().filter(|_| self.roller == Roller::Priest);
        let rival = rival.and_then(|name| name.as_name().zip(rule.creatures_dice(name)));
        CheckClause {
            roller: self.roller,
            dice: blank(rule.value(self.roll).unwrap_or(self.roll)),
            adds: self.adds.clone().into(),
            aim: self.aim,
            wins_ties: self.wins_ties,
            target: match rival {
                _ if self.is_on_table => CheckTarget::Cell(self.target.clone().into()),
                Some((name, dice)) => CheckTarget::Opposed {
                    name: name.into(),
                    dice: blank(dice),
                },
                None => CheckTarget::Number(self.target.clone().into()),
            },
            names: CheckNames {
                roll: self.roll.as_name().map(String::from),
                margin: self.margin.map(String::from),
            },
        }
    }

    /// How well this check must go for the formula to hold, if that is all that it asks.
    pub fn degree<F: From<Addends<'r>>>(&self, formula: &'r Expr) -> Option<Degree<F>> {
        if self.is_on_table {
            let [total, cell] = tree::call(formula, Function::Beats)?;
            let rest = Addends::split(total).without(&self.total())?;
            let is_same = rest.0.is_empty() && tree::same(cell, self.target.only()?);
            return is_same.then_some(Degree::Success);
        }
        let (comparison, by) = self.margin_in(formula)?;
        match (comparison, self.wins_ties) {
            _ if !is_zero(&by) => {}
            (Comparator::AtLeast, true) | (Comparator::More, false) => {
                return Some(Degree::Success);
            }
            (Comparator::Less, true) | (Comparator::AtMost, false) => return Some(Degree::Failure),
            _ => {}
        }
        let [term] = by.0[..] else { return None };
        let (is_short, by) = match &term.formula.kind {
            ExprKind::Negate(inner) => (!term.is_taken, blank(inner)),
            _ => (term.is_taken, blank(term.formula)),
        };
        Some(match is_short {
            true => Degree::Shortfall(mirrored(comparison), by),
            false => Degree::Margin(comparison, by),
        })
    }

    fn is_asked_by(&self, formula: &'r Expr) -> bool {
        self.degree::<Addends>(formula).is_some()
    }

    /// The formula as a comparison of the margin with a number.
    fn margin_in(&self, formula: &'r Expr) -> Option<(Comparator, Addends<'r>)> {
        let mut ways = tree::both_ways(formula).into_iter();
        ways.find_map(|(left, comparison, right)| {
            if self.margin.is_some() {
                let is_margin = left.as_name() == self.margin;
                return is_margin.then(|| (comparison, Addends::whole(right)));
            }
            let more_left = Addends::split(left).without(&self.total())?;
            let more_right = Addends::split(right).without(&self.target)?;
            let by = more_right.plus(more_left.negated());
            Some(match self.aim {
                Direction::Over => (comparison, by),
                Direction::Under => (mirrored(comparison), by.negated()),
            })
        })
    }

    fn total(&self) -> Addends<'r> {
        Addends::whole(self.roll).plus(self.adds.clone())
    }
}

fn is_zero(sum: &Addends) -> bool {
    sum.0.iter().all(|term| term.formula.whole() == Some(0))
}

/// The outcome that parts success from failure: the last that reads the roll and affects
/// creatures, or else the last that reads it at all.
fn deciding<'a, 'r>(
    rule: &'a RuleFormulas<'r>,
    affects: impl Fn(&OutcomeFormulas) -> bool,
    reads_roll: impl Fn(&OutcomeFormulas, &'r Expr) -> bool,
) -> Option<(&'a OutcomeFormulas<'r>, &'r Expr)> {
    let outcomes = rule.outcomes.iter();
    let conditional = outcomes.filter_map(|outcome| Some((outcome, outcome.when?)));
    conditional
        .filter(|(outcome, when)| reads_roll(outcome, when))
        .max_by_key(|(outcome, _)| affects(outcome))
}

/// What a condition joins with `and`, `or` and `not`. A name stands for its value's formula.
fn criteria<'r>(rule: &RuleFormulas<'r>, when: &'r Expr, is_for_each: bool) -> Vec<Criterion<'r>> {
    let mut criteria = Vec::new();
    let mut pending = vec![(when, false)];
    while let Some((formula, is_denied)) = pending.pop() {
        match &formula.kind {
            ExprKind::Not(inner) => pending.push((inner, !is_denied)),
            ExprKind::Chain(_, rest) if matches!(rest[0].0, Operator::And | Operator::Or) => {
                pending.extend(formula.parts().into_iter().map(|part| (part, is_denied)));
            }
            _ => criteria.push(Criterion {
                formula: rule.value(formula).unwrap_or(formula),
                is_for_each: formula
                    .as_name()
                    .map_or(is_for_each, |name| rule.each_values.contains_key(name)),
                is_denied,
            }),
        }
    }
    // The fuller comparison is the check, where a natural roll stands beside it.
    criteria.sort_by_key(|criterion| std::cmp::Reverse(criterion.formula.walk().count()));
    criteria
}
