//! Outcomes that do less than they say.

use std::collections::HashMap;

use super::Warnings;
use crate::dice::{Comparison, Expr, ExprKind};
use crate::error::Error;
use crate::rule::{Outcome, Rule};

pub fn warn(warnings: &mut Warnings) {
    let rule = warnings.rule;
    for outcomes in [&rule.outcomes, &rule.each_outcomes] {
        shadowed(outcomes, warnings);
        rolled_again(outcomes, warnings);
    }
    for outcome in rule.all_outcomes() {
        results_on_removed(outcome, warnings);
    }
    spent_too_soon(warnings);
}

impl Rule {
    /// Whether it is plain to see that an earlier outcome happens whenever this one would.
    pub(crate) fn is_shadowed(&self, outcome: &Outcome) -> bool {
        [&self.outcomes, &self.each_outcomes]
            .iter()
            .any(|outcomes| {
                let at = outcomes
                    .iter()
                    .position(|other| std::ptr::eq(other, outcome));
                at.is_some_and(|at| shadow(&outcomes[..at], outcome).is_some())
            })
    }
}

fn shadowed(outcomes: &[Outcome], warnings: &mut Warnings) {
    for (at, outcome) in outcomes.iter().enumerate() {
        if let Some(first) = shadow(&outcomes[..at], outcome) {
            let name = &outcome.name;
            let cause = format!(
                "the outcome `{name}` can never happen: `{}` comes first, and holds whenever it does",
                first.name
            );
            let warning = Error::new(cause)
                .note("the first outcome whose `when` holds is the one that happens")
                .help(format!("put `{name}` before `{}`", first.name));
            warnings.add(&outcome.place, warning);
        }
    }
}

fn shadow<'o>(earlier: &'o [Outcome], outcome: &Outcome) -> Option<&'o Outcome> {
    // A variant switches an outcome off with `when = false`.
    if outcome
        .when
        .as_ref()
        .is_some_and(|when| is_truth(when, false))
    {
        return None;
    }
    earlier
        .iter()
        .find(|first| match (&first.when, &outcome.when) {
            (None, _) => true,
            (Some(first), Some(later)) => follows_from(first, later).unwrap_or(false),
            (Some(_), None) => false,
        })
}

/// Whether both hold one name against a number, and `easy` asks no more than `hard`.
fn follows_from(easy: &Expr, hard: &Expr) -> Option<bool> {
    let ExprKind::Compare(name, sign, easy) = &easy.shape else {
        return None;
    };
    let ExprKind::Compare(other_name, other_sign, hard) = &hard.shape else {
        return None;
    };
    let rolls = name
        .walk()
        .any(|part| matches!(part.shape, ExprKind::Dice(_)));
    if rolls || sign != other_sign || !is_same_text(name, other_name) {
        return None;
    }
    match sign {
        Comparison::AtLeast | Comparison::More => Some(easy.number()? <= hard.number()?),
        Comparison::AtMost | Comparison::Less => Some(easy.number()? >= hard.number()?),
        Comparison::Equal | Comparison::Unequal => Some(easy.number()? == hard.number()?),
    }
}

/// `when = "1d20 >= 18"`, and then `when = "1d20 >= 12"`.
fn rolled_again(outcomes: &[Outcome], warnings: &mut Warnings) {
    let conditions = outcomes.iter().filter_map(|outcome| outcome.when.as_ref());
    let mut rolled: HashMap<&str, usize> = HashMap::new();
    for part in conditions.flat_map(Expr::walk) {
        let ExprKind::Compare(left, _, _) = &part.shape else {
            continue;
        };
        let Some(dice) = left
            .walk()
            .find(|part| matches!(part.shape, ExprKind::Dice(_)))
        else {
            continue;
        };
        let written = dice.place.text();
        let times = rolled.entry(left.place.text()).or_default();
        *times += 1;
        if *times == 2 {
            let cause =
                format!("this `{written}` is a new roll, not the one in the condition before it");
            let warning = Error::new(cause)
                .note("to mean two rolls, and say so, give each a name under [values]")
                .help(format!("for one roll, write `roll = \"{written}\"` under [values], and use `roll` in both"));
            warnings.add(&dice.place, warning);
        }
    }
}

/// A result counts only creatures that stay.
fn results_on_removed(outcome: &Outcome, warnings: &mut Warnings) {
    let rule = warnings.rule;
    let is_each = rule
        .each_outcomes
        .iter()
        .any(|each| std::ptr::eq(each, outcome));
    let of_those_that_stay = rule
        .named_results()
        .filter(|result| !result.even_if_removed);
    for result in of_those_that_stay.map(|result| result.name) {
        let Some((place, amount)) = outcome.sets.get(result) else {
            continue;
        };
        let covers = |removed: &Expr| match &removed.shape {
            _ if is_nothing(amount) => false,
            ExprKind::Name(name) if name == "targets" => true,
            _ if is_each => {
                is_truth(removed, true)
                    || removed.whole() > Some(0)
                    || is_same_text(removed, amount)
            }
            ExprKind::Name(_) => is_same_text(removed, amount),
            _ => false,
        };
        if let Some(removal) =
            removals(outcome).find_map(|(key, removed)| covers(removed).then_some(key))
        {
            let cause = format!(
                "`{result}` does not count the creatures that are {removal}: a result counts only those that stay"
            );
            let help = format!(
                "to count them too, write `{result} = {{ about = \"…\", even_if_removed = true }}` under [results]"
            );
            warnings.add(place, Error::new(cause).help(help));
        }
    }
}

/// Creatures that their own outcome spends are out of the ordinary outcome's reach.
fn spent_too_soon(warnings: &mut Warnings) {
    let rule = warnings.rule;
    let mut ordinary = rule.outcomes.iter();
    let Some(removing) = ordinary.find(|outcome| removals(outcome).next().is_some()) else {
        return;
    };
    for outcome in &rule.each_outcomes {
        if let Some((place, amount)) = outcome.sets.get("spent")
            && !is_nothing(amount)
        {
            let cause = format!(
                "creatures that are spent here escape the outcome `{}`, which comes afterwards",
                removing.name
            );
            let help = format!(
                "to spend all that `{0}` leaves, write `spent = \"targets\"` there instead; to spend only these, move what `{0}` does into their own [[each.outcome]]",
                removing.name
            );
            warnings.add(place, Error::new(cause).help(help));
        }
    }
}

fn removals(outcome: &Outcome) -> impl Iterator<Item = (&'static str, &Expr)> {
    ["destroyed", "turned"].into_iter().filter_map(|key| {
        let (_, amount) = outcome.sets.get(key)?;
        (!is_nothing(amount)).then_some((key, amount))
    })
}

fn is_nothing(amount: &Expr) -> bool {
    amount.whole() == Some(0) || is_truth(amount, false)
}

fn is_truth(formula: &Expr, wanted: bool) -> bool {
    matches!(formula.shape, ExprKind::Truth(truth) if truth == wanted)
}

fn is_same_text(first: &Expr, second: &Expr) -> bool {
    first.place.text() == second.place.text()
}
