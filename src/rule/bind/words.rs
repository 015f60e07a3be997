//! Words and marks. A word that dice decide becomes a choice among the words that it can be.

use super::{Binder, BoundValue, Fraction};
use crate::dice::{Comparator, Expr};
use crate::encounter::{Op, Term};
use crate::error::{Error, Span};
use crate::rule::table::{is_automatic, is_dash, number_and_mark};

impl<'r> Binder<'r, '_> {
    pub(super) fn word(&mut self, word: &str) -> BoundValue {
        let word = if is_dash(word) { "-" } else { word };
        let known = self.words.get_index_of(word);
        BoundValue::Word(Term::Const(
            known.unwrap_or_else(|| self.words.insert_full(word.into()).0) as i64,
        ))
    }

    pub(super) fn choose(
        &mut self,
        condition: Term,
        yes: BoundValue,
        no: BoundValue,
        at: &Span,
    ) -> BoundValue {
        let yes = self.worded_like(yes, no);
        let no = self.worded_like(no, yes);
        let is_word = |value| matches!(value, BoundValue::Word(_));
        // A fault can stand for a word as well as for a number.
        let as_word = |value| match value {
            BoundValue::Word(word) => Some(word),
            BoundValue::Number(number) => self.graph.fault(number.top).map(|_| number.top),
        };
        if (is_word(yes) || is_word(no))
            && let Some(yes) = as_word(yes)
            && let Some(no) = as_word(no)
        {
            return BoundValue::Word(self.graph.choose(condition, yes, no));
        }
        let yes = self.as_number(yes, at);
        let no = self.as_number(no, at);
        BoundValue::Number(self.choose_number(condition, yes, no, at))
    }

    /// A fixed number as a word, if it must stand beside a word that is no number.
    fn worded_like(&mut self, value: BoundValue, other: BoundValue) -> BoundValue {
        if let (BoundValue::Number(number), BoundValue::Word(Term::Const(word))) = (value, other)
            && let Some(number) = number.constant()
            && number_and_mark(&self.words[word as usize]).0.is_none()
        {
            return self.word(&number.to_string());
        }
        value
    }

    /// `case` of whichever whole number below `cases` that `which` turns out to be.
    pub(super) fn switch(
        &mut self,
        which: Term,
        cases: usize,
        at: &Span,
        case: &mut dyn FnMut(&mut Self, usize) -> BoundValue,
    ) -> BoundValue {
        // A choice between two faults has a range that means nothing.
        let range = self.graph.range(which);
        match which {
            Term::Const(which) => case(self, which as usize),
            _ if self.graph.fault(which).is_some() => which.into(),
            _ => {
                let last = range.most.min(cases as i64 - 1);
                let value = self.bisect(which, range.least, last, at, case);
                // With one case left there is no test, but a fault under `which` must still be met.
                let test = self.graph.is_none(which);
                self.choose(test, value, value, at)
            }
        }
    }

    fn bisect(
        &mut self,
        which: Term,
        low: i64,
        high: i64,
        at: &Span,
        case: &mut dyn FnMut(&mut Self, usize) -> BoundValue,
    ) -> BoundValue {
        if low == high {
            return case(self, low as usize);
        }
        if let Some(fault) = self.too_many_steps(at) {
            return fault.into();
        }
        let middle = low.midpoint(high).min(high - 1);
        let is_low = self.graph.op(Op::AtMost, which, Term::Const(middle));
        let yes = self.bisect(which, low, middle, at, case);
        let no = self.bisect(which, middle + 1, high, at, case);
        self.choose(is_low, yes, no, at)
    }

    pub(super) fn each_word(
        &mut self,
        word: Term,
        at: &Span,
        mut case: impl FnMut(&mut Self, &str) -> BoundValue,
    ) -> BoundValue {
        self.switch(word, self.words.len(), at, &mut |binder, which| {
            let word = binder.words[which].clone();
            case(binder, &word)
        })
    }

    pub(super) fn as_number(&mut self, value: BoundValue, at: &Span) -> Fraction {
        let word = match value {
            BoundValue::Number(number) => return number,
            BoundValue::Word(word) => word,
        };
        let number = self.each_word(word, at, |binder, word| match number_and_mark(word) {
            (Some(number), _) => BoundValue::Number(binder.admit(number, at)),
            (None, _) => binder.fault(no_number(word, at)).into(),
        });
        self.as_number(number, at)
    }

    pub(super) fn equal(&mut self, a: BoundValue, b: BoundValue, at: &Span) -> Term {
        let truth = match (a, b) {
            (BoundValue::Number(a), BoundValue::Number(b)) => {
                return self.compare(a, Comparator::Equal, b, at);
            }
            (BoundValue::Word(a), BoundValue::Word(b)) => self.each_word(a, at, |binder, a| {
                binder.each_word(b, at, |binder, b| {
                    Term::Const(binder.rule.marks.are_equal(a, b).into()).into()
                })
            }),
            (BoundValue::Word(word), BoundValue::Number(number))
            | (BoundValue::Number(number), BoundValue::Word(word)) => {
                self.each_word(word, at, |binder, word| {
                    let (cell, _) = number_and_mark(word);
                    let equal = binder.admit(cell.unwrap_or_default(), at);
                    let equal = binder.compare(equal, Comparator::Equal, number, at);
                    binder
                        .graph
                        .and(equal, Term::Const(cell.is_some().into()))
                        .into()
                })
            }
        };
        self.as_number(truth, at).top
    }

    /// Whether a roll meets a cell of a turning table. `T` and `D` need no roll.
    pub(super) fn beats(&mut self, roll: &'r Expr, cell: &'r Expr) -> BoundValue {
        let at = &cell.span;
        let roll = self.number(roll);
        let needed = self.value(cell);
        let reaches = |binder: &mut Self, needed| {
            binder.compare(roll, Comparator::AtLeast, needed, at).into()
        };
        match needed {
            BoundValue::Number(needed) => reaches(self, needed),
            BoundValue::Word(word) => {
                let marks = &self.rule.marks;
                self.each_word(word, at, |binder, word| {
                    match number_and_mark(marks.meaning(word).unwrap_or(word)) {
                        (Some(needed), _) => {
                            let needed = binder.admit(needed, at);
                            reaches(binder, needed)
                        }
                        (None, "-") => Term::ZERO.into(),
                        (None, mark) if mark.eq_ignore_ascii_case("no") => Term::ZERO.into(),
                        (None, mark) if is_automatic(mark) => Term::ONE.into(),
                        (None, _) => binder.fault(unknown_mark(word, at)).into(),
                    }
                })
            }
        }
    }

    pub(super) fn mark(&mut self, cell: &'r Expr) -> BoundValue {
        match self.value(cell) {
            BoundValue::Word(word) => self.each_word(word, &cell.span, |binder, word| {
                binder.word(number_and_mark(word).1)
            }),
            BoundValue::Number(number) => {
                // A number has no mark, but a fault under it must still be met.
                let none = self.word("");
                let test = self.graph.is_none(number.top);
                self.choose(test, none, none, &cell.span)
            }
        }
    }
}

fn unknown_mark(cell: &str, at: &Span) -> Error {
    no_number(cell, at).note(format!(
        "the table can say what it stands for, as in `marks = {{ \"{cell}\" = \"T\" }}`: \"T\", \"D\" or \"-\""
    ))
}

fn no_number(cell: &str, at: &Span) -> Error {
    at.error(format!("this is `{cell}`, where a number is needed"))
        .help(format!(
            "test for it first, with `{} == '{cell}'`; `beats(roll, cell)` knows T, D and -",
            at.text()
        ))
}
