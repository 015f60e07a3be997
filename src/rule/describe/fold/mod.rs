//! Turns a rule's formulas into phrases, for the cells that are being spoken of.

mod calls;
mod handfuls;
mod names;

use std::collections::{HashMap, HashSet};

use super::phrase::{Phrase, Sum, Test};
use super::scope::Scope;
use super::span::Interval;
use crate::dice::{Comparison, Expr, ExprKind, Function, Given, Operator};
use crate::number::Number;
use crate::rule::bind::Binder;

use crate::rule::table::number_and_mark;
use crate::rule::{Role, Rule, Setting};

pub struct Folder<'r, 's> {
    pub(super) rule: &'r Rule,
    binder: Binder<'r, 's>,
    /// The names that have no one value here.
    open: &'s [&'s str],
    scope: &'s Scope<'s>,
    /// The values that are spoken of by name, however short they are.
    kept: HashSet<&'r str>,
    /// The values with words of their own.
    worded: HashSet<&'r str>,
    /// The counters that an attempt can change.
    changing: HashSet<&'r str>,
    bodies: HashMap<&'r str, Phrase>,
}

impl<'r, 's> Folder<'r, 's> {
    pub fn new(
        rule: &'r Rule,
        binder: Binder<'r, 's>,
        open: &'s [&'s str],
        scope: &'s Scope<'s>,
        worded: HashSet<&'r str>,
    ) -> Self {
        let mut folder = Self {
            rule,
            binder,
            open,
            scope,
            kept: HashSet::from(["roll", "turn"]),
            worded,
            changing: HashSet::new(),
            bodies: HashMap::new(),
        };
        while let Some(counter) = folder.next_changing() {
            folder.changing.insert(counter);
            folder.bodies.clear();
        }
        folder
    }

    pub fn keep(&mut self, names: impl IntoIterator<Item = &'r str>) {
        self.kept.extend(names);
        self.bodies.clear();
    }

    /// Counters are taken as constant until an outcome is seen to change them.
    fn next_changing(&mut self) -> Option<&'r str> {
        let rule = self.rule;
        for outcome in rule.each_outcomes.iter().chain(&rule.outcomes) {
            for (name, (_, next)) in &outcome.sets {
                let role = rule.definitions.get(name).map(|counter| &counter.role);
                if matches!(role, Some(Role::Counter { .. }))
                    && !self.changing.contains(name.as_str())
                    && self.phrase(next) != self.named(name)
                {
                    return Some(name);
                }
            }
        }
        None
    }

    pub fn is_changing(&self, counter: &str) -> bool {
        self.changing.contains(counter)
    }

    /// The parts of a formula, but for those that a settled condition cuts off.
    pub fn live_parts(&mut self, formula: &'r Expr) -> Vec<&'r Expr> {
        match &formula.kind {
            ExprKind::Call(Function::If, parts) => match (self.test(&parts[0]), &parts[..]) {
                (Test::Settled(true), [test, yes, _]) => vec![test, yes],
                (Test::Settled(false), [test, _, no]) => vec![test, no],
                _ => formula.parts(),
            },
            ExprKind::Chain(_, rest)
                if rest[0].0 == Operator::And && self.test(formula).is_never() =>
            {
                Vec::new()
            }
            _ => formula.parts(),
        }
    }

    pub fn test(&mut self, formula: &'r Expr) -> Test {
        Test::of(self.phrase(formula))
    }

    /// A table's entry such as `7` or `7*` counts as its number.
    pub fn number(&mut self, formula: &'r Expr) -> Phrase {
        match self.phrase(formula) {
            Phrase::Word(word) => number_and_mark(&word)
                .0
                .map_or(Phrase::Word(word), Phrase::Number),
            other => other,
        }
    }

    pub fn phrase(&mut self, formula: &'r Expr) -> Phrase {
        match &formula.kind {
            ExprKind::Number(number) => Phrase::Number(*number),
            ExprKind::Truth(truth) => Phrase::Test(Test::Settled(*truth).into()),
            ExprKind::Word(word) => Phrase::Word(word.clone()),
            ExprKind::Name(name) => self.named(name),
            ExprKind::Negate(inner) => Phrase::ZERO.minus(self.number(inner)),
            ExprKind::Not(inner) => Phrase::Test(self.test(inner).negated().into()),
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::Compare(left, comparison, right) => self.compare(left, *comparison, right),
            ExprKind::Given(given) => self.named(given.name()),
            ExprKind::Call(function, parts) => self.call(formula, *function, parts),
            ExprKind::Lookup(table, keys) => self.lookup(formula, table, keys),
            ExprKind::Dice(dice) => self
                .dice(dice, None)
                .unwrap_or_else(|| self.special_dice(formula)),
        }
    }

    fn chain(&mut self, first: &'r Expr, rest: &'r [(Operator, Expr)]) -> Phrase {
        if let operator @ (Operator::And | Operator::Or) = rest[0].0 {
            let parts = [first].into_iter().chain(rest.iter().map(|(_, part)| part));
            let tests = parts.map(|part| self.test(part)).collect();
            return Phrase::Test(Box::new(match operator {
                Operator::And => Test::all(tests),
                _ => Test::any(tests),
            }));
        }
        let mut all = self.number(first);
        for (operator, part) in rest {
            let is_per_hd = *operator == Operator::Divide && part.is_given(Given::Hd);
            let part = match self.number(part) {
                // "2d6 Hit Dice of creatures" says more than "a third of 2d6".
                Phrase::Number(hd) if is_per_hd && hd != Number::ONE && all.span().is_rolled => {
                    Phrase::Name("hd".into(), Interval::only(hd))
                }
                part => part,
            };
            all = match operator {
                Operator::Subtract => all.minus(part),
                Operator::Multiply => all.times(part),
                Operator::Divide => all.over(part),
                _ => all.plus(part),
            };
        }
        self.counting_earlier_attempts(all)
    }

    /// `attempt - 1` is the number of earlier attempts.
    fn counting_earlier_attempts(&self, phrase: Phrase) -> Phrase {
        let mut sum = Sum::of(phrase);
        for (factor, term) in &mut sum.terms {
            if term.name() == Some("attempt")
                && sum.constant == -*factor
                && !self.rule.definitions.contains_key("attempt")
            {
                *term = Phrase::EarlierAttempts;
                sum.constant = Number::ZERO;
            }
        }
        sum.phrase()
    }

    fn compare(&mut self, left: &'r Expr, comparison: Comparison, right: &'r Expr) -> Phrase {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let sides = [self.phrase(left), self.phrase(right)];
        let is_of_words = is_equality && !sides.iter().any(|side| side.number().is_some());
        let [left, right] = sides.map(|side| match side {
            Phrase::Word(word) if !is_of_words => number_and_mark(&word)
                .0
                .map_or(Phrase::Word(word), Phrase::Number),
            other => other,
        });
        let test = match (&left, &right) {
            (Phrase::Word(one), Phrase::Word(other)) if is_equality => Test::Settled(
                self.rule.marks.are_equal(one, other) == (comparison == Comparison::Equal),
            ),
            // A mark where a number is needed has been ruled out by an earlier test.
            (Phrase::Word(_), _) | (_, Phrase::Word(_)) if !is_of_words => {
                Test::Settled(comparison == Comparison::Unequal)
            }
            (entry, Phrase::Word(word)) | (Phrase::Word(word), entry)
                if number_and_mark(word).0.is_none() && self.number_shown(entry).is_some() =>
            {
                Test::Settled(comparison == Comparison::Unequal)
            }
            _ => Test::compare(left, comparison, right),
        };
        Phrase::Test(test.into())
    }
}

fn setting(setting: Setting) -> Phrase {
    match setting {
        Setting::Number(number) => Phrase::Number(number),
        Setting::Truth(truth) => Phrase::Test(Test::Settled(truth).into()),
        Setting::Word(word) => Phrase::Word(word),
    }
}
