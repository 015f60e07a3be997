//! Turns a rule's formulas into phrases, for the cells that are being spoken of.

use std::collections::{HashMap, HashSet};

use super::phrase::{Handful, Phrase, Rounding, Sum, Test};
use super::scope::Scope;
use super::span::Span;
use crate::dice::{Comparison, Dice, Expr, Keep, Operator, Shape, Sides};
use crate::number::{self, Number};
use crate::rule::bind::Binder;
use crate::rule::functions::{Function, signature};
use crate::rule::language::{Given, Type, given};
use crate::rule::table::{is_automatic, number_and_mark};
use crate::rule::{Input, Role, Rule, Setting};

/// A value that takes more saying than this keeps its name, and is explained once.
const LONGEST_NUMBER: usize = 5;
const LONGEST_TEST: usize = 16;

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
        let is_if = |name| signature(name).is_some_and(|call| call.function == Function::If);
        match &formula.shape {
            Shape::Call(name, parts) if is_if(name) => match (self.test(&parts[0]), &parts[..]) {
                (Test::Settled(true), [test, yes, _]) => vec![test, yes],
                (Test::Settled(false), [test, _, no]) => vec![test, no],
                _ => formula.parts(),
            },
            Shape::Chain(_, rest)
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
        match &formula.shape {
            Shape::Number(number) => Phrase::Number(*number),
            Shape::Truth(truth) => Phrase::Test(Test::Settled(*truth).into()),
            Shape::Word(word) => Phrase::Word(word.clone()),
            Shape::Name(name) => self.named(name),
            Shape::Negate(inner) => Phrase::ZERO.minus(self.number(inner)),
            Shape::Not(inner) => Phrase::Test(self.test(inner).negated().into()),
            Shape::Chain(first, rest) => self.chain(first, rest),
            Shape::Compare(left, comparison, right) => self.compare(left, *comparison, right),
            Shape::Call(name, parts) => self.call(formula, name, parts),
            Shape::Dice(dice) => self
                .dice(dice, None)
                .unwrap_or_else(|| self.special_dice(formula)),
        }
    }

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
                by_name(Span::whole(f64::NEG_INFINITY, f64::INFINITY))
            }
            Role::Counter { .. } => self.body(name),
            Role::Value { .. } if name == "turn" => {
                let turn = (!is_open).then(|| self.constant(name)).flatten();
                let is_whole = self.body(name).span().is_whole;
                turn.unwrap_or(by_name(Span {
                    is_whole,
                    ..Span::ANY
                }))
            }
            Role::Value { .. } => self.value(name, definition.value_type),
            Role::OwnCounter { .. } => by_name(Span::whole(f64::NEG_INFINITY, f64::INFINITY)),
            Role::Table(_) | Role::Result { .. } => by_name(Span::ANY),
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
        let from = |least| Span::whole(least, f64::INFINITY);
        let span = match given(name).map(|given| given.given) {
            Some(Given::Level) => {
                let levels = &self.scope.levels;
                Span::whole(*levels.start() as f64, *levels.end() as f64)
            }
            Some(Given::Count | Given::Attempt | Given::Position) => from(1.0),
            Some(Given::Specials | Given::Remaining | Given::Fresh) => from(0.0),
            Some(Given::Targets | Given::Fallen | Given::Wounds) => from(0.0),
            Some(Given::Hd | Given::HighestHd | Given::LowestHd | Given::TotalHd) => Span {
                least: 0.0,
                is_whole: self.scope.has_whole_hd,
                ..Span::ANY
            },
            _ => Span::ANY,
        };
        let constant = self.constant(name);
        constant.unwrap_or(Phrase::Name(name.into(), span))
    }

    fn constant(&mut self, name: &str) -> Option<Phrase> {
        let definitions = &self.rule.definitions;
        let constant = self
            .binder
            .named_constant(name, &definitions["turn"].place)?;
        let kind = definitions.get(name).map(|named| named.value_type);
        Some(match (constant, kind) {
            (Setting::Number(truth), Some(Type::Truth)) => {
                Phrase::Test(Test::Settled(truth != Number::ZERO).into())
            }
            (constant, _) => setting(constant),
        })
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
            let is_per_hd = *operator == Operator::Divide
                && matches!(&part.shape, Shape::Name(name) if name == "hd");
            let part = match self.number(part) {
                // "2d6 Hit Dice of creatures" says more than "a third of 2d6".
                Phrase::Number(hd) if is_per_hd && hd != Number::ONE && all.span().is_rolled => {
                    Phrase::Name("hd".into(), Span::only(hd))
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

    fn call(&mut self, formula: &'r Expr, name: &str, parts: &'r [Expr]) -> Phrase {
        let role = self.rule.definitions.get(name).map(|named| &named.role);
        let is_table = matches!(role, Some(Role::Table(_)));
        let Some(signature) = signature(name).filter(|_| !is_table) else {
            if let Some((None, mark)) = self.entry_shown(name).map(number_and_mark) {
                return Phrase::Word(mark.into());
            }
            let keys: Vec<_> = parts.iter().map(|key| self.phrase(key)).collect();
            let is_known = keys.iter().all(Phrase::is_constant);
            let entry = is_known.then(|| self.binder.constant(formula)).flatten();
            return entry.map_or(Phrase::Entry(name.into(), keys), setting);
        };
        match signature.function {
            Function::If => self.choice(parts),
            Function::Successes => self.successes(&parts[0]),
            Function::Highest
            | Function::Lowest
            | Function::Middle
            | Function::Matches
            | Function::KeepHighest
            | Function::KeepLowest => self.pool_reading(formula, signature.function, &parts[0]),
            Function::Beats => self.beats(&parts[0], &parts[1]),
            Function::Mark => match self.phrase(&parts[0]) {
                Phrase::Word(word) => Phrase::Word(number_and_mark(&word).1.into()),
                entry => match self.number_shown(&entry) {
                    Some(shown) => Phrase::Word(number_and_mark(shown).1.into()),
                    None => Phrase::Mark(entry.into()),
                },
            },
            function => {
                let numbers = parts.iter().map(|part| self.number(part)).collect();
                calculate(function, numbers)
            }
        }
    }

    /// What this table is taken to show, if the scope is about one sort of entry.
    fn entry_shown(&self, table: &str) -> Option<&'s str> {
        let (shown_by, entry) = self.scope.entry?;
        (shown_by == table).then_some(entry)
    }

    /// The same for a phrase that looks it up. Its number stands for any number, but its mark is known.
    fn number_shown(&self, phrase: &Phrase) -> Option<&'s str> {
        match phrase {
            Phrase::Entry(table, _) => self.entry_shown(table),
            Phrase::Name(name, _) => self.number_shown(self.bodies.get(name.as_str())?),
            _ => None,
        }
    }

    fn choice(&mut self, parts: &'r [Expr]) -> Phrase {
        let test = self.test(&parts[0]);
        let yes = self.phrase(&parts[1]);
        let no = self.phrase(&parts[2]);
        match (&test, &yes, &no) {
            // A creature with no row has a dash, which needs no saying.
            (Test::OneOf(_, rows, true), Phrase::Word(dash), _)
                if dash == "-" && rows[..] == [yes.clone()] =>
            {
                no
            }
            _ => Phrase::choice(test, yes, no),
        }
    }

    fn beats(&mut self, roll: &'r Expr, entry: &'r Expr) -> Phrase {
        let roll = self.number(roll);
        let test = match self.number(entry) {
            Phrase::Word(mark) => Test::Settled(is_automatic(
                self.rule.marks.meaning(&mark).unwrap_or(&mark),
            )),
            needed @ Phrase::Number(_) => Test::compare(roll, Comparison::AtLeast, needed),
            entry => Test::Beats(roll, entry, true),
        };
        Phrase::Test(test.into())
    }

    fn successes(&mut self, test: &'r Expr) -> Phrase {
        let Shape::Compare(pool, comparison, target) = &test.shape else {
            unreachable!("validated as a comparison");
        };
        if let Shape::Dice(dice) = &pool.shape {
            let test = (*comparison, self.number(target));
            if let Some(successes) = self.dice(dice, Some(test)) {
                return successes;
            }
        }
        self.pool_successes(pool, *comparison, target)
    }

    /// "1d4 for each caster level" says more than the sum behind it would.
    pub fn count_of_dice(&mut self, name: &'r str) -> Phrase {
        match self.named(name) {
            sum @ Phrase::Sum(_) => Phrase::Name(name.into(), sum.span()),
            Phrase::Word(word) => number::parse(&word).map_or(Phrase::Word(word), Phrase::Number),
            count => count,
        }
    }

    /// `None` unless they are numbered dice, with no more than one `kh` or `kl`.
    fn dice(&mut self, dice: &'r Dice, successes: Option<(Comparison, Phrase)>) -> Option<Phrase> {
        let keep = match &dice.picks[..] {
            [] => None,
            [pick] if !pick.drops => Some((pick.end, self.number(&pick.number))),
            _ => return None,
        };
        let (Sides::Numbered(sides), false) = (&dice.sides, dice.is_special()) else {
            return None;
        };
        let mut phrase = self.plain_dice(dice, sides);
        if let Phrase::Dice(handful) = &mut phrase {
            handful.explodes = dice.explosion.is_some();
            handful.keep = keep;
            handful.successes = successes;
        }
        Some(phrase)
    }

    /// Their number and sides alone.
    pub(super) fn plain_dice(&mut self, dice: &'r Dice, sides: &'r Expr) -> Phrase {
        let count = match &dice.count.shape {
            Shape::Name(name) => self.count_of_dice(name),
            _ => self.number(&dice.count),
        };
        if count == Phrase::ZERO {
            return count;
        }
        Phrase::Dice(Box::new(Handful {
            site: std::ptr::from_ref(dice).addr(),
            count,
            sides: self.number(sides),
            explodes: false,
            keep: None,
            successes: None,
        }))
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

fn calculate(function: Function, mut numbers: Vec<Phrase>) -> Phrase {
    match function {
        Function::Min => return Phrase::extreme(Keep::Lowest, numbers),
        Function::Max => return Phrase::extreme(Keep::Highest, numbers),
        _ => {}
    }
    let first = numbers.remove(0);
    match function {
        Function::Floor => first.rounded(Rounding::Down),
        Function::Ceil => first.rounded(Rounding::Up),
        Function::Round => first.rounded(Rounding::Nearest),
        Function::Abs => first.size(),
        Function::Clamp => {
            let raised = Phrase::extreme(Keep::Highest, vec![first, numbers.remove(0)]);
            Phrase::extreme(Keep::Lowest, vec![raised, numbers.remove(0)])
        }
        Function::Mod if first.is_constant() && numbers[0].is_constant() => {
            let divisor = numbers.remove(0);
            let times = first.clone().over(divisor.clone()).rounded(Rounding::Down);
            first.minus(times.times(divisor))
        }
        Function::Mod => Phrase::Remainder(first.into(), numbers.remove(0).into()),
        _ => unreachable!("not arithmetic"),
    }
}

fn setting(setting: Setting) -> Phrase {
    match setting {
        Setting::Number(number) => Phrase::Number(number),
        Setting::Truth(truth) => Phrase::Test(Test::Settled(truth).into()),
        Setting::Word(word) => Phrase::Word(word),
    }
}

fn input_span(input: &Input) -> Span {
    Span {
        least: input.least.map_or(f64::NEG_INFINITY, number::to_f64),
        most: input.most.map_or(f64::INFINITY, number::to_f64),
        ..Span::ANY
    }
}
