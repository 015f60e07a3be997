//! Calls of functions, and lookups in tables.

use super::{Folder, setting};
use crate::dice::{Comparison, Expr, Function, Keep};

use crate::rule::describe::phrase::{Phrase, Rounding, Test};

use crate::rule::Setting;
use crate::rule::describe::span::Interval;
use crate::rule::table::{is_automatic, number_and_mark};

impl<'r, 's> Folder<'r, 's> {
    pub(super) fn lookup(&mut self, formula: &'r Expr, name: &str, parts: &'r [Expr]) -> Phrase {
        if let Some((None, mark)) = self.entry_shown(name).map(number_and_mark) {
            return Phrase::Word(mark.into());
        }
        let keys: Vec<_> = parts.iter().map(|key| self.phrase(key)).collect();
        let is_known = keys.iter().all(Phrase::is_constant);
        let entry = is_known.then(|| self.binder.constant(formula)).flatten();
        entry.map_or(Phrase::Entry(name.into(), keys), setting)
    }

    pub(super) fn call(
        &mut self,
        formula: &'r Expr,
        function: Function,
        parts: &'r [Expr],
    ) -> Phrase {
        match function {
            Function::If => self.choice(parts),
            Function::Successes => self.successes(&parts[0]),
            Function::Highest
            | Function::Lowest
            | Function::Middle
            | Function::Matches
            | Function::KeepHighest
            | Function::KeepLowest => self.pool_reading(formula, function, &parts[0]),
            Function::Beats => self.beats(&parts[0], &parts[1]),
            Function::Is => Phrase::Test(Box::new(match self.binder.constant(formula) {
                Some(holds) => Test::Settled(holds != Setting::Number(0.into())),
                None => {
                    let creature = Phrase::Name("creature".into(), Interval::ANY);
                    Test::compare(creature, Comparison::Equal, self.phrase(&parts[0]))
                }
            })),
            Function::StrongestRow => Phrase::Name("strongest row present".into(), Interval::ANY),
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
    pub(super) fn number_shown(&self, phrase: &Phrase) -> Option<&'s str> {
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
