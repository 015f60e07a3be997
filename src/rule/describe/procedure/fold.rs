//! Works out all that is the same in each cell of a scope. The binder does the arithmetic.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::tidy;
use crate::dice::{Comparator, Expr, ExprKind, Function, Given, Operator};
use crate::error::Span;
use crate::number::Number;
use crate::rule::bind::Binder;
use crate::rule::describe::Scope;
use crate::rule::language::Type;
use crate::rule::{Role, Rule, Setting, Situation, number_and_mark};

pub struct FormulaFolder<'a> {
    pub rule: &'a Rule,
    pub scope: Scope<'a>,
    /// The inputs that have been replaced by their values.
    pub assumed: IndexMap<String, Setting>,
    /// The totals of dice that have been thrown, by where those are written.
    pub thrown: Vec<(Span, i64)>,
    /// What is known of the state of the encounter.
    pub state: Vec<(Given, Number)>,
    /// The names of the scope that have no one value.
    open: Vec<&'a str>,
    changing: HashSet<String>,
    /// What each name stands for, and the names that it reads.
    bodies: HashMap<&'a str, (Option<Expr>, IndexSet<&'a str>)>,
    /// The names read so far, but for those in branches that are not taken.
    read: Vec<&'a str>,
}

impl<'a> FormulaFolder<'a> {
    pub fn new(rule: &'a Rule, scope: Scope<'a>) -> Self {
        Self {
            rule,
            assumed: IndexMap::new(),
            thrown: Vec::new(),
            state: Vec::new(),
            open: scope.open(rule),
            scope,
            changing: HashSet::new(),
            bodies: HashMap::new(),
            read: Vec::new(),
        }
    }

    pub fn let_change(&mut self, counter: &str) {
        self.changing.insert(counter.into());
        self.forget();
    }

    /// Once more is known, or less.
    pub fn forget(&mut self) {
        self.bodies.clear();
    }

    pub fn changes(&self, counter: &str) -> bool {
        self.changing.contains(counter)
    }

    pub fn leaves_as_it_is(&mut self, counter: &str, next: &Expr) -> bool {
        let start = self.body(counter).and_then(|start| start.literal());
        match self.changes(counter) {
            // In a mixed group the first kind to set it counts, even if that changes nothing.
            true => next.is_name(counter) && !self.meets_several_kinds(),
            false => next.is_name(counter) || start.is_some() && start == next.literal(),
        }
    }

    pub fn meets_several_kinds(&self) -> bool {
        self.scope.may_be_mixed && self.rule.faces_all_kinds()
    }

    /// The names that have been read since this was last asked.
    pub fn take_read(&mut self) -> std::vec::IntoIter<&'a str> {
        std::mem::take(&mut self.read).into_iter()
    }

    pub fn fold(&mut self, formula: &Expr) -> Expr {
        match &formula.kind {
            _ if let Some(known) = self.known(formula) => known,
            ExprKind::Name(name) => self.named(name).unwrap_or_else(|| formula.clone()),
            ExprKind::Given(given) => self.given(*given, formula),
            ExprKind::Call(Function::If, parts) => self.choice(formula, parts),
            ExprKind::Chain(_, rest) if matches!(rest[0].0, Operator::And | Operator::Or) => {
                self.all_or_any(formula, rest[0].0)
            }
            ExprKind::Call(Function::StrongestRow, parts) => {
                let row = self.fold(&parts[0]);
                if !self.scope.may_be_mixed {
                    return row;
                }
                // Among several kinds it changes as they fall, as the highest HD do.
                self.read.push(Given::HighestHd.name());
                formula.clone()
            }
            // Its test is of each die, and not of their total.
            ExprKind::Call(Function::Successes, parts) => {
                let test = self.with_folded_parts(&parts[0]);
                formula.with(ExprKind::Call(Function::Successes, vec![test]))
            }
            _ => {
                let start = self.read.len();
                let folded = self.with_folded_parts(formula);
                self.settle(folded, start)
            }
        }
    }

    /// Dice that have been thrown, or the one mark of a table that the scope is about.
    fn known(&self, formula: &Expr) -> Option<Expr> {
        let is_thrown = formula.is_dice() || formula.pool().is_some();
        let mut thrown = self.thrown.iter().filter(|_| is_thrown);
        match thrown.find(|(span, _)| span.is_same(&formula.span)) {
            Some(&(_, total)) => Some(formula.with(ExprKind::Number(total.into()))),
            None => self.entry(formula).filter(|_| !self.scope.is_of_numbers()),
        }
    }

    fn entry(&self, formula: &Expr) -> Option<Expr> {
        let entry = self.scope.entry?;
        let is_entry = match (&formula.kind, &self.rule.book_entry()?.kind) {
            (ExprKind::Name(name), ExprKind::Name(entry)) => name == entry,
            (ExprKind::Lookup(table, _), _) => Some(table.as_str()) == self.rule.book_table(),
            _ => false,
        };
        is_entry.then(|| formula.with(ExprKind::Word(entry.into())))
    }

    fn with_folded_parts(&mut self, formula: &Expr) -> Expr {
        let mut folded = formula.clone();
        let reads_mark = formula.reads_a_mark();
        let mut is_rolled = false;
        for (at, part) in folded.parts_mut().into_iter().enumerate() {
            let next = self.entry(part).filter(|_| reads_mark);
            let next = next.unwrap_or_else(|| self.fold(part));
            // "2d6 Hit Dice of creatures" says more than "a third of 2d6".
            let is_per_hd = is_rolled && part.is_given(Given::Hd) && formula.divides_by(at);
            is_rolled |= next.literal().is_none();
            if !is_per_hd {
                *part = next;
            }
        }
        folded
    }

    /// Simplifies a formula whose parts are folded. Its names were read from `start` on.
    fn settle(&mut self, formula: Expr, start: usize) -> Expr {
        let is_fixed = formula.parts().iter().all(|part| part.literal().is_some());
        match &formula.kind {
            ExprKind::Number(_) | ExprKind::Truth(_) | ExprKind::Word(_) | ExprKind::Dice(_) => {
                return formula;
            }
            ExprKind::Lookup(table, _) => self.read.push(self.own_name(table)),
            ExprKind::Call(Function::Is, _) => self.read.push(Function::Is.name()),
            _ => {}
        }
        if is_fixed && let Some(value) = self.binder().constant(&formula) {
            return tidy::literal(value, formula.is_test(), &formula.span);
        }
        if formula.is_test()
            && let Some(truth) = self.surely(&formula, start)
        {
            return formula.with(ExprKind::Truth(truth));
        }
        if let Some((function, part, limit)) = formula.bounded() {
            let sign = match function {
                Function::Max => Comparator::AtLeast,
                _ => Comparator::AtMost,
            };
            if self.surely(&formula.comparing(part, sign, limit), start) == Some(true) {
                return part.clone();
            }
        }
        tidy::tidied(formula)
    }

    /// Whether a number is always at least 1.
    pub fn is_surely_some(&mut self, amount: &Expr) -> bool {
        let start = self.read.len();
        let amount = self.fold(amount);
        let test = amount.comparing(&amount, Comparator::AtLeast, 1.into());
        let is_some = match (&amount.kind, amount.bounded()) {
            (_, Some((Function::Max, _, least))) if least >= 1.into() => true,
            (ExprKind::Name(name), _) if let Some(value) = self.rule.value(name) => {
                self.is_surely_some(value)
            }
            (ExprKind::Call(Function::If, parts), _) => {
                parts[1..].iter().all(|part| self.is_surely_some(part))
            }
            _ => amount.is_everyone() || self.surely(&test, start) == Some(true),
        };
        self.read.truncate(start);
        is_some
    }

    /// What a test comes to, if that is the same at every level and for all dice.
    fn surely(&self, test: &Expr, start: usize) -> Option<bool> {
        let read = &self.read[start..];
        let mut others = read.iter().filter(|name| **name != "level");
        others.all(|name| self.is_steady(name)).then_some(())?;
        let mut levels = self.scope.levels.clone();
        let at = |level| {
            let situation = Situation {
                level,
                ..self.scope.situation.clone()
            };
            Binder::new(self.rule, &situation, &[]).surely(test)
        };
        let first = at(levels.next()?)?;
        (!read.contains(&"level") || levels.all(|level| at(level) == Some(first))).then_some(first)
    }

    fn is_steady(&self, name: &str) -> bool {
        !self.open.contains(&name) && !self.rule.is_counter(name)
    }

    fn binder(&self) -> Binder<'_, '_> {
        Binder::new(self.rule, &self.scope.situation, &self.open)
    }

    fn choice(&mut self, formula: &Expr, parts: &[Expr]) -> Expr {
        let test = self.fold(&parts[0]);
        match test.truth() {
            Some(true) => self.fold(&parts[1]),
            Some(false) => self.fold(&parts[2]),
            None => {
                let parts = vec![test, self.fold(&parts[1]), self.fold(&parts[2])];
                formula.with(ExprKind::Call(Function::If, parts))
            }
        }
    }

    fn all_or_any(&mut self, formula: &Expr, operator: Operator) -> Expr {
        let decisive = operator == Operator::Or;
        let start = self.read.len();
        let mut tests = Vec::new();
        for part in formula.parts() {
            let own_start = self.read.len();
            let test = self.fold(part);
            match test.truth() {
                Some(truth) if truth == decisive => {
                    self.read.drain(start..own_start);
                    return test;
                }
                Some(_) => {}
                None => tests.push((operator, test)),
            }
        }
        tidy::chain(tests, formula).unwrap_or_else(|| formula.with(ExprKind::Truth(!decisive)))
    }

    fn given(&mut self, given: Given, formula: &Expr) -> Expr {
        self.read.push(given.name());
        let mut state = self.state.iter();
        let value = match state.find(|(known, _)| *known == given) {
            Some(&(_, value)) => Some(Setting::Number(value)),
            None if self.open.contains(&given.name()) => None,
            None => self.binder().constant(formula),
        };
        value.map_or(formula.clone(), |value| value.formula(&formula.span))
    }

    fn own_name(&self, name: &str) -> &'a str {
        let definitions = &self.rule.definitions;
        definitions.get_key_value(name).map_or("", |(name, _)| name)
    }

    /// What takes the place of a name, if that is a plain value or only another name.
    fn named(&mut self, name: &str) -> Option<Expr> {
        let name = self.own_name(name);
        self.read.push(name);
        let body = self.body(name)?;
        if self.open.contains(&name) || self.changes(name) {
            return None;
        }
        if let Some(value) = body.literal() {
            let input = self.rule.input(name).map(|_| (name.into(), value));
            self.assumed.extend(input);
            return Some(body);
        }
        let is_alias = matches!(body.kind, ExprKind::Name(_) | ExprKind::Given(_));
        let has_words =
            self.rule.input(name).is_none() && self.rule.definitions[name].about.is_some();
        let keeps_name =
            ["roll", "turn"].contains(&name) || has_words || self.rule.is_counter(name);
        let is_creatures = self.rule.input(name).is_some_and(|input| input.creature);
        (is_alias && !keeps_name && !is_creatures).then_some(body)
    }

    /// What a name stands for, or what a counter starts at. `None` if the cells give it.
    pub fn body(&mut self, name: &str) -> Option<Expr> {
        let name = self.own_name(name);
        if let Some((body, read)) = self.bodies.get(name) {
            self.read.extend(read);
            return body.clone();
        }
        let start = self.read.len();
        let definition = self.rule.definitions.get(name)?;
        let is_chosen = name == "turn" || matches!(definition.role, Role::Input(_));
        let chosen = is_chosen.then(|| self.binder().named_constant(name, &definition.span));
        let goes_by_size = self.scope.goes_by_size(self.rule, name);
        self.read.extend(goes_by_size.then_some(Given::Hd.name()));
        let derived = self.scope.derivation(self.rule, name);
        let formula = derived.or(definition.formula());
        let formula = formula.filter(|_| !self.scope.sets(name) && !goes_by_size);
        let folded = formula.map(|formula| self.fold(formula));
        let body = match chosen.flatten() {
            Some(value) => {
                let is_test = definition.value_type == Type::Truth;
                Some(tidy::literal(value, is_test, &definition.span))
            }
            None => folded,
        };
        let read = self.read[start..].iter().copied().collect();
        self.bodies.insert(name, (body.clone(), read));
        body
    }
}

impl Scope<'_> {
    /// Whether its entry stands for any number with that mark.
    fn is_of_numbers(&self) -> bool {
        self.entry
            .is_some_and(|entry| number_and_mark(entry).0.is_some())
    }
}
