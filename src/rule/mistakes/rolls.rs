//! The same dice in two conditions, which are two rolls.

use std::collections::BTreeSet;

use super::MOST_FOLLOWED;
use super::condition::Premise;
use super::spacing::is_bracketed;
use crate::dice::{Dice, Expr, ExprKind, Function, Operator, Sides};
use crate::error::{Error, Result, Span};
use crate::rule::file::{FileSlot, Section};

use crate::rule::{Role, Rule};

/// Dice that decide a comparison.
struct TestedDice<'r> {
    dice: &'r Expr,
    /// How many such dice stand before them in their comparison.
    nth: usize,
    test: &'r Expr,
    /// The names on its own side of the comparison.
    modifiers: BTreeSet<&'r str>,
    /// Which of the conditions it is in.
    condition: usize,
}

pub fn check(rule: &Rule, formulas: &[&Expr]) -> Result<()> {
    for outcomes in [&rule.outcomes, &rule.each_outcomes] {
        let whens = outcomes.iter().filter_map(|outcome| outcome.when.as_ref());
        let own = whens.filter(|when| rule.is_by_designer(&when.span));
        check_together(rule, &Vec::from_iter(own), |_, _| false)?;
    }
    let parts = formulas.iter().flat_map(|formula| formula.walk());
    let joints = parts.filter(|part| is_joint(part) && part.rolls());
    for joint in joints.take(MOST_FOLLOWED) {
        let is_choice = matches!(joint.kind, ExprKind::Call(..));
        // Only one branch is worked out, and the very same test twice can only be two rolls.
        check_together(rule, &joint.parts(), |first, later| {
            is_choice && first.condition > 0 || first.test == later.test
        })?;
    }
    Ok(())
}

/// `and`, `or` or `if`.
fn is_joint(formula: &Expr) -> bool {
    match &formula.kind {
        ExprKind::Chain(_, rest) => matches!(rest[0].0, Operator::And | Operator::Or),
        kind => matches!(kind, ExprKind::Call(Function::If, _)),
    }
}

/// `are_plainly_two` says which pairs of rolls need no word.
fn check_together(
    rule: &Rule,
    conditions: &[&Expr],
    are_plainly_two: impl Fn(&TestedDice, &TestedDice) -> bool,
) -> Result<()> {
    let is_one_roll = |first: &TestedDice, later: &TestedDice| {
        let (one, other) = (first.condition, later.condition);
        // Dice with other modifiers are someone else's.
        one != other
            && (first.modifiers.is_subset(&later.modifiers)
                || later.modifiers.is_subset(&first.modifiers))
            && !are_plainly_two(first, later)
            && !exclude_each_other(rule, conditions[one], conditions[other])
    };
    let rolls = rolls(conditions);
    let repeated = rolls.iter().filter_map(|alike| {
        // Each pair is asked about in the order in which it was written.
        let is_repeat = |&at: &usize| {
            (0..alike.len()).any(|other| is_one_roll(&alike[at.min(other)], &alike[at.max(other)]))
        };
        let repeats = (0..alike.len()).filter(is_repeat);
        let dice: Vec<&Expr> = repeats.map(|at| alike[at].dice).collect();
        (!dice.is_empty()).then_some(dice)
    });
    match &Vec::from_iter(repeated)[..] {
        [] => Ok(()),
        repeated => Err(slip(rule, repeated)),
    }
}

/// As `level < 5 and 1d20 >= 12` does `level >= 5 and 1d20 >= 8`.
fn exclude_each_other(rule: &Rule, first: &Expr, later: &Expr) -> bool {
    Premise::of(rule, first, true).implies(&Premise::of(rule, later, false), &|_| None)
}

/// In groups of like dice, that have like places in their comparisons.
fn rolls<'r>(conditions: &[&'r Expr]) -> Vec<Vec<TestedDice<'r>>> {
    let tests = conditions.iter().enumerate().flat_map(|(at, condition)| {
        let tests = tests_in(condition);
        tests.into_iter().map(move |test| (at, test))
    });
    let mut rolls: Vec<Vec<TestedDice>> = Vec::new();
    for (condition, test) in tests.filter(|(_, test)| test.rolls()).take(MOST_FOLLOWED) {
        let mut earlier = Vec::new();
        let sides = test.parts().into_iter();
        let parts = sides.flat_map(|side| side.walk().map(move |part| (side, part)));
        for (side, dice) in parts
            .take(MOST_FOLLOWED)
            .filter(|(_, part)| may_be_repeated(part))
        {
            let nth = earlier.iter().filter(|other| **other == dice).count();
            earlier.push(dice);
            let modifiers = side.walk().filter_map(Expr::as_name).collect();
            let tested = TestedDice {
                dice,
                nth,
                test,
                modifiers,
                condition,
            };
            match rolls
                .iter_mut()
                .find(|alike| (alike[0].nth, alike[0].dice) == (nth, dice))
            {
                Some(alike) => alike.push(tested),
                None => rolls.push(vec![tested]),
            }
        }
    }
    rolls
}

fn tests_in(condition: &Expr) -> Vec<&Expr> {
    match &condition.kind {
        ExprKind::Compare(..) | ExprKind::Call(Function::Beats, _) => vec![condition],
        ExprKind::Not(inner) => tests_in(inner),
        _ if is_joint(condition) => {
            let parts = condition.parts().into_iter();
            parts.flat_map(|part| tests_in(part)).collect()
        }
        _ => Vec::new(),
    }
}

/// Sides in brackets set dice apart where no roll can be named.
fn may_be_repeated(part: &Expr) -> bool {
    as_dice(part).is_some_and(|dice| {
        let is_nested = dice.parts().iter().any(|part| part.rolls());
        !is_nested && !numbered(dice).is_some_and(is_bracketed)
    })
}

fn as_dice(part: &Expr) -> Option<&Dice> {
    match &part.kind {
        ExprKind::Dice(dice) => Some(dice),
        _ => None,
    }
}

/// Its number of sides, if that is written as a plain number.
fn numbered(dice: &Dice) -> Option<&Expr> {
    match &dice.sides {
        Sides::Numbered(sides) if sides.whole().is_some() => Some(sides),
        _ => None,
    }
}

/// Each of `repeated` is dice that stand in several places.
fn slip(rule: &Rule, repeated: &[Vec<&Expr>]) -> Error {
    let again = repeated[0][1];
    let dice = again.span.text();
    let cause = format!("this `{dice}` is a new roll, not the one in the condition before it");
    let error = again.span.error(cause);
    let mut names = unused_names(rule);
    let name = names.next().expect("names without end");
    let (how, heading) = match section_for(rule, again) {
        _ if rule.takes_statements() => (format!("start with `{name} = {dice};`"), None),
        section => {
            let heading = section.path().join(".");
            (
                format!("write `{name} = \"{dice}\"` under [{heading}] in a rule's file"),
                Some(section),
            )
        }
    };
    let error = error.help(format!(
        "for one roll, {how}, and use `{name}` in each place"
    ));
    let error = match heading {
        Some(_) => error.form_help(
            "for one roll, give it a name with “Add a formula”, and use that in each place",
        ),
        None => error,
    };
    if heading.is_some() && rule.file_of(&again.span).is_none() {
        return set_apart(error, repeated);
    }
    let apart: Vec<Vec<&Expr>> = repeated.iter().flatten().map(|&dice| vec![dice]).collect();
    let other = names.next().expect("names without end");
    error
        .note(format!(
            "for two rolls, give each a name of its own, such as `{name}` and `{other}`"
        ))
        .mend(format!("Roll {dice} once"), naming(rule, repeated, heading))
        .mend(
            format!("Roll {dice} each time"),
            naming(rule, &apart, heading),
        )
}

/// For a setting, or a number appearing.
fn set_apart(error: Error, repeated: &[Vec<&Expr>]) -> Error {
    let again = repeated.iter().flat_map(|dice| &dice[1..]);
    let sides = again.filter_map(|dice| numbered(as_dice(dice)?));
    let edits: Vec<_> = sides
        .filter_map(|sides| Some((sides.span.clone(), format!("({})", sides.whole()?))))
        .collect();
    match edits.first() {
        Some((_, sides)) => error
            .note(format!(
                "for two rolls, put the sides of this one in brackets: `d{sides}`"
            ))
            .mend("Roll each time", edits),
        None => error.note("for two rolls, give each a name of its own there"),
    }
}

fn unused_names(rule: &Rule) -> impl Iterator<Item = String> {
    let numbered = (2..).map(|number| format!("roll_{number}"));
    let names = ["roll", "check"]
        .map(String::from)
        .into_iter()
        .chain(numbered);
    names.filter(|name| !rule.definitions.contains_key(name))
}

/// Dice that are rolled for each creature must still be, once they have a name.
fn section_for(rule: &Rule, dice: &Expr) -> Section {
    let own_values = (rule.definitions.values()).filter_map(|named| match &named.role {
        Role::Value {
            formula, own: true, ..
        }
        | Role::OwnCounter { start: formula } => Some(formula),
        _ => None,
    });
    let mut own = own_values
        .chain(
            rule.each_outcomes
                .iter()
                .flat_map(|outcome| outcome.formulas()),
        )
        .chain(rule.outcomes.iter().flat_map(|outcome| &outcome.until))
        .chain(&rule.encounter.hit_points);
    match own.any(|formula| formula.walk().any(|part| std::ptr::eq(part, dice))) {
        true => Section::EachValues,
        false => Section::Values,
    }
}

/// Gives each of `rolls` a name, under a heading or else before the formula.
fn naming(rule: &Rule, rolls: &[Vec<&Expr>], heading: Option<Section>) -> Vec<(Span, String)> {
    let named: Vec<(String, &Vec<&Expr>)> = unused_names(rule).zip(rolls).collect();
    let uses = named.iter().flat_map(|(name, dice)| {
        dice.iter()
            .map(move |dice| (dice.span.clone(), name.clone()))
    });
    let mut edits: Vec<_> = uses.collect();
    let formulas = named.iter().map(|(name, dice)| (name, dice[0].span.text()));
    let Some(section) = heading else {
        let statements = formulas.map(|(name, dice)| format!("{name} = {dice}; "));
        edits.insert(0, (rolls[0][0].span.with(0..0), statements.collect()));
        return edits;
    };
    // A file must not rest on one that extends it.
    let is_used_in = |file: &&Span| edits.iter().any(|(span, _)| span.shares_source(file));
    let file = rule
        .files
        .iter()
        .find(is_used_in)
        .expect("the dice are in a file");
    rule.rewrite(file, edits, |file| {
        for (name, dice) in formulas {
            file.set(&FileSlot::new(section, name, "formula"), dice)?;
        }
        Ok(())
    })
}
