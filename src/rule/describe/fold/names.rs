//! Whether a name is spoken of by name, or by what it stands for.

use super::{Folder, setting};
use crate::dice::Given;
use crate::number::{self, Number};
use crate::rule::describe::phrase::{Phrase, Test};
use crate::rule::describe::span::Interval;
use crate::rule::language::Type;
use crate::rule::{Input, Role, Setting};

/// A value that takes more saying than this keeps its name, and is explained once.
const LONGEST_NUMBER: usize = 5;
const LONGEST_TEST: usize = 16;

impl<'r> Folder<'r, '_> {
    /// What a name stands for, even if it is spoken of by name.
    pub fn body(&mut self, name: &'r str) -> Phrase {
        if let Some(body) = self.bodies.get(name) {
            return body.clone();
        }
        let body = match self.rule.definitions.get(name).map(|named| &named.role) {
            Some(Role::Value { formula, .. }) => self.phrase(formula),
            Some(Role::Counter { start }) => self.phrase(start),
            _ => return self.named(name),
        };
        self.bodies.insert(name, body.clone());
        body
    }

    /// What a name stands for, unless it is a roll that must keep its name.
    pub fn unless_shared(&mut self, name: &'r str) -> Phrase {
        match self.kept.contains(name) {
            true => self.named(name),
            false if self.changing.contains(name) => self.named(name),
            false => self.body(name),
        }
    }

    pub fn named(&mut self, name: &'r str) -> Phrase {
        let by_name = |span| Phrase::Name(name.into(), span);
        let Some(definition) = self.rule.definitions.get(name) else {
            return self.given(name);
        };
        let is_open = self.open.contains(&name);
        match &definition.role {
            Role::Input(input) if is_open => by_name(input_span(input)),
            Role::Input(input) => match self.constant(name) {
                Some(constant) => constant,
                None if input.creature => by_name(input_span(input)),
                None => self.phrase(&input.default),
            },
            Role::Counter { .. } if self.changing.contains(name) => {
                by_name(Interval::whole(f64::NEG_INFINITY, f64::INFINITY))
            }
            Role::Counter { .. } => self.body(name),
            Role::Value { .. } if name == "turn" => {
                let turn = (!is_open).then(|| self.constant(name)).flatten();
                let is_whole = self.body(name).span().is_whole;
                turn.unwrap_or(by_name(Interval {
                    is_whole,
                    ..Interval::ANY
                }))
            }
            Role::Value { .. } => self.value(name, definition.value_type),
            Role::OwnCounter { .. } => by_name(Interval::whole(f64::NEG_INFINITY, f64::INFINITY)),
            Role::Table(_) | Role::Result { .. } => by_name(Interval::ANY),
        }
    }

    fn value(&mut self, name: &'r str, kind: Type) -> Phrase {
        let body = self.body(name);
        let is_short = match kind {
            Type::Truth => body.length() <= LONGEST_TEST,
            _ => body.length() <= LONGEST_NUMBER && needs_no_name(&body),
        };
        let is_worded = self.worded.contains(name) && !matches!(body, Phrase::Entry(..));
        match body {
            _ if body.is_constant() => body,
            _ if self.kept.contains(name) || !is_short => Phrase::Name(name.into(), body.span()),
            Phrase::Name(..) => body,
            Phrase::Test(test) if is_worded => Phrase::Test(Test::Worded(name.into(), test).into()),
            _ if is_worded => Phrase::Name(name.into(), body.span()),
            _ => body,
        }
    }

    fn given(&mut self, name: &'r str) -> Phrase {
        let from = |least| Interval::whole(least, f64::INFINITY);
        let span = match Given::named(name) {
            Some(Given::Level) => {
                let levels = &self.scope.levels;
                Interval::whole(*levels.start() as f64, *levels.end() as f64)
            }
            Some(Given::Count | Given::Attempt | Given::Position) => from(1.0),
            Some(Given::Specials | Given::Remaining | Given::Fresh) => from(0.0),
            Some(Given::Targets | Given::Fallen | Given::Wounds) => from(0.0),
            Some(Given::Hd | Given::HighestHd | Given::LowestHd | Given::TotalHd) => Interval {
                least: 0.0,
                is_whole: self.scope.has_whole_hd,
                ..Interval::ANY
            },
            _ => Interval::ANY,
        };
        let constant = self.constant(name);
        constant.unwrap_or(Phrase::Name(name.into(), span))
    }

    fn constant(&mut self, name: &str) -> Option<Phrase> {
        let definitions = &self.rule.definitions;
        let constant = self
            .binder
            .named_constant(name, &definitions["turn"].span)?;
        let kind = definitions.get(name).map(|named| named.value_type);
        Some(match (constant, kind) {
            (Setting::Number(truth), Some(Type::Truth)) => {
                Phrase::Test(Test::Settled(truth != Number::ZERO).into())
            }
            (constant, _) => setting(constant),
        })
    }
}

/// Dice, a table's entry, and what is added to the roll are clearer where they are used.
/// Anything else is a quantity in its own right, such as a target number.
fn needs_no_name(body: &Phrase) -> bool {
    let is_simple = |part: &Phrase| match part {
        Phrase::Dice(dice) => dice.successes.is_none(),
        Phrase::Name(..) | Phrase::EarlierAttempts => true,
        other => other.is_constant(),
    };
    match body {
        Phrase::Entry(_, keys) => keys.iter().all(is_simple),
        Phrase::Extreme(_, parts) => parts[1].is_constant() && needs_no_name(&parts[0]),
        Phrase::Sum(sum) => {
            let mut terms = sum.terms.iter().map(|(_, term)| term);
            let rolls = terms
                .clone()
                .any(|term| term.has_dice() || term.name() == Some("roll"));
            rolls && terms.all(is_simple)
        }
        other => is_simple(other),
    }
}

fn input_span(input: &Input) -> Interval {
    Interval {
        least: input.least.map_or(f64::NEG_INFINITY, number::to_f64),
        most: input.most.map_or(f64::INFINITY, number::to_f64),
        ..Interval::ANY
    }
}
