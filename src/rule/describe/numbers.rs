//! Any formula, as a rulebook's arithmetic: `2d6 + level − HD`.

use super::Describer;
use super::nouns::{heading, plain};
use super::procedure::addends;
use super::said::{Grip, Said, figure, mark_in_words};
use crate::dice::{Expr, ExprKind, Function, Given, Operator};
use crate::number::Number;
use crate::rule::clause::tree;
use crate::text::{listed, only_if};

impl Describer<'_> {
    /// A number that stands alone, where a name has its article.
    pub(super) fn number(&self, formula: &Expr) -> Said {
        let said = self.term(formula);
        match formula.as_name() {
            Some(name) => Grip::One.holds(self.rule.definite_noun(name)),
            None => said,
        }
    }

    /// A number that ends its sentence.
    pub(super) fn whole(&self, formula: &Expr) -> String {
        self.number(formula).whole()
    }

    /// A number with more words to come.
    pub(super) fn within(&self, formula: &Expr) -> String {
        self.number(formula).within()
    }

    /// A number among others.
    pub(super) fn term(&self, formula: &Expr) -> Said {
        if let Some(rate) = self.rate(formula, &figure).filter(|_| !is_short(formula)) {
            return rate;
        }
        match &formula.kind {
            _ if formula.is_earlier_attempts() => Grip::Words.holds("1 for each earlier attempt"),
            ExprKind::Number(number) => Grip::One.holds(figure(*number)),
            ExprKind::Word(word) => Grip::One.holds(mark_in_words(word)),
            ExprKind::Truth(truth) => Grip::One.holds(if *truth { "yes" } else { "no" }),
            ExprKind::Name(name) => Grip::One.holds(self.mention(name, self.rule.noun(name))),
            ExprKind::Given(given) => {
                Grip::One.holds(self.mention(given.name(), self.rule.noun(given.name())))
            }
            ExprKind::Chain(first, rest) => match rest[0].0 {
                Operator::Add | Operator::Subtract => self.sum(&addends(formula)),
                Operator::Multiply | Operator::Divide => self.product(first, rest),
                Operator::And | Operator::Or => Grip::Loose.holds(self.clause(formula)),
            },
            ExprKind::Negate(_) => self.sum(&addends(formula)),
            ExprKind::Not(_) | ExprKind::Compare(..) => Grip::Loose.holds(self.clause(formula)),
            ExprKind::Call(function, parts) => self.call(formula, *function, parts),
            ExprKind::Lookup(table, keys) => self.lookup(table, keys),
            ExprKind::Dice(dice) => self.dice(dice),
        }
    }

    /// Terms that are said in words stand apart from those that are joined by signs.
    pub(super) fn sum(&self, terms: &[(bool, &Expr)]) -> Said {
        if let [(false, only)] = terms {
            return self.number(only);
        }
        let (mut signed, mut worded) = (Vec::new(), Vec::new());
        for &(is_taken, term) in terms {
            match self.addend(term) {
                said if said.grip >= Grip::Product => signed.push((is_taken, term, said)),
                said => worded.push((is_taken, term, said.within())),
            }
        }
        // Dice in words come first, if they did in the formula.
        let is_led = worded.first().is_some_and(|(is_taken, term, _)| {
            !is_taken && std::ptr::eq(*term, terms[0].1) && term.is_dice()
        }) && signed.first().is_some_and(|(is_taken, ..)| !is_taken);
        let mut text = String::new();
        if let [(false, only, _)] = signed[..] {
            text = self.within(only);
        } else {
            for (is_taken, _, said) in signed {
                text += &match (text.is_empty(), is_taken) {
                    (true, false) => said.within(),
                    (true, true) => format!("−{}", said.at(Grip::One)),
                    (false, false) => format!(" + {}", said.within()),
                    (false, true) => format!(" − {}", said.within()),
                };
            }
        }
        if text.is_empty() && worded.first().is_none_or(|(is_taken, ..)| *is_taken) {
            text = "0".into();
        }
        if worded.is_empty() {
            return Grip::Sum.holds(text);
        }
        if is_led {
            text = format!("{}, plus {text}", worded.remove(0).2);
        }
        for (is_taken, _, words) in worded {
            text += only_if(
                !text.is_empty(),
                if is_taken { ", less " } else { ", plus " },
            );
            text += &words;
        }
        Grip::Loose.holds(text)
    }

    fn addend(&self, term: &Expr) -> Said {
        match tree::call(term, Function::If) {
            Some([test, some, none]) if none.is_nothing() => {
                let some = self.within(some);
                Grip::Words.holds(format!("{some} if {}", self.short_clause(test)))
            }
            _ => self.term(term),
        }
    }

    fn product(&self, first: &Expr, rest: &[(Operator, Expr)]) -> Said {
        if let [(Operator::Divide, two)] = rest
            && two.whole() == Some(2)
            && first.as_name().is_some()
        {
            return Grip::Product.holds(format!("half {}", self.whole(first)));
        }
        let mut product = self.term(first).at(Grip::One);
        for (operator, factor) in rest {
            let is_divisor = *operator == Operator::Divide;
            let sign = if is_divisor { '÷' } else { '×' };
            product += &format!(" {sign} {}", self.term(factor).at(Grip::One));
        }
        Grip::Product.holds(product)
    }

    fn call(&self, formula: &Expr, function: Function, parts: &[Expr]) -> Said {
        let first = || self.number(&parts[0]);
        let each = || listed(parts.iter().map(|part| self.within(part)));
        let degree = if parts.len() == 2 { "er" } else { "est" };
        if let Some((function, part, limit)) = formula.bounded() {
            return self.number(part).noting(bound(function, &figure(limit)));
        }
        match function {
            Function::Floor if parts[0].is_given(Given::Hd) => Grip::One.holds("whole HD"),
            Function::Floor => first().noting("rounded down"),
            Function::Ceil => first().noting("rounded up"),
            Function::Round => first().noting("rounded to the nearest"),
            Function::Abs => first().noting("ignoring any minus sign"),
            Function::Clamp => {
                let [least, most] = [1, 2].map(|at| self.within(&parts[at]));
                first().noting(format!("kept between {least} and {most}"))
            }
            Function::Min => Grip::Words.holds(format!("the low{degree} of {}", each())),
            Function::Max => Grip::Words.holds(format!("the high{degree} of {}", each())),
            Function::Mod => {
                let [top, bottom] = [0, 1].map(|at| self.term(&parts[at]).at(Grip::One));
                Grip::Words.holds(format!("the remainder of {top} ÷ {bottom}"))
            }
            Function::If => {
                let (then, test) = (self.within(&parts[1]), self.clause(&parts[0]));
                let otherwise = self.whole(&parts[2]);
                Grip::Loose.holds(format!("{then} if {test}; otherwise {otherwise}"))
            }
            Function::Mark => Grip::Words.holds(format!("the mark on {}", first().within())),
            Function::StrongestRow => Grip::Words.holds(format!(
                "the strongest {} among those that remain",
                self.term(&parts[0]).whole()
            )),
            Function::Beats | Function::Is => Grip::Loose.holds(self.clause(formula)),
            Function::Successes
            | Function::Highest
            | Function::Lowest
            | Function::Middle
            | Function::Matches
            | Function::KeepHighest
            | Function::KeepLowest => self.of_pool(function, parts),
        }
    }

    fn lookup(&self, table: &str, keys: &[Expr]) -> Said {
        let title = heading(&self.rule.noun(table));
        let key = |key| self.within(key);
        let is_choice = |row: &Expr| {
            let input = row.as_name().and_then(|name| self.rule.input(name));
            input.is_some_and(|input| !self.rule.choices(input).is_empty())
        };
        let column = keys.get(1).and_then(tree::word).map(plain);
        let (words, grip) = match (keys, column) {
            ([row, _], Some(column)) if is_choice(row) => {
                (format!("{}'s {column}", key(row)), Grip::One)
            }
            ([row, _], Some(column)) => {
                let entry = format!("{} entry for {}", heading(&column), key(row));
                (format!("the {title} table's {entry}"), Grip::Words)
            }
            _ => {
                let keys = listed(keys.iter().map(key));
                (format!("the {title} table's entry for {keys}"), Grip::Words)
            }
        };
        let said = grip.holds(self.mention(table, words));
        match self.rule.table(table).is_some_and(|table| table.has_dice) {
            true => said.noting("rolling any dice there"),
            false => said,
        }
    }

    /// So much for each of something, where `each` says how much: `1d6 for every 2 full levels`.
    pub(super) fn rate(&self, formula: &Expr, each: &dyn Fn(Number) -> String) -> Option<Said> {
        if let Some((function, part, limit)) = formula.bounded() {
            return Some(self.rate(part, each)?.noting(bound(function, &each(limit))));
        }
        let (times, counted) = match tree::pair(formula, Operator::Multiply) {
            Some((times, counted) | (counted, times)) if let Some(times @ 1..) = times.whole() => {
                (times, counted)
            }
            _ => (1, formula),
        };
        let (rounding, counted) = match &counted.kind {
            ExprKind::Call(way @ (Function::Floor | Function::Ceil), parts) => {
                (Some(*way), &parts[0])
            }
            _ => (None, counted),
        };
        let (counted, step) = match tree::pair(counted, Operator::Divide) {
            Some((counted, step)) if rounding.is_some() => {
                (counted, step.whole().filter(|it| *it > 1)?)
            }
            Some(_) => return None,
            None => (counted, 1),
        };
        let [one, several] = self.unit(counted)?;
        let per = match (step, rounding) {
            (1, Some(Function::Floor)) => format!("each whole {one}"),
            (1, _) => format!("each {one}"),
            (_, Some(Function::Floor)) => format!("every {step} full {several}"),
            _ => format!("every {step} {several}"),
        };
        let said = Grip::Words.holds(format!("{} for {per}", each(times.into())));
        Some(match rounding {
            Some(Function::Ceil) => said.noting("rounded up"),
            _ => said,
        })
    }

    /// One and several of what a formula counts: `HD above 6`.
    fn unit(&self, counted: &Expr) -> Option<[String; 2]> {
        let floored = counted.or_none();
        if let Some((whole, above)) = tree::pair(floored, Operator::Subtract) {
            let above = above.whole().filter(|_| whole.as_name().is_some())?;
            let is_never_short =
                counted.bounded().is_some() || whole.is_given(Given::Level) && above == 1;
            let units = is_never_short.then(|| self.unit(whole))??;
            return Some(units.map(|unit| format!("{unit} above {above}")));
        }
        let noun = self.rule.noun(counted.as_name()?);
        match &counted.kind {
            ExprKind::Given(Given::Hd) => Some([noun.clone(), noun]),
            ExprKind::Given(Given::Specials) => Some(["asterisk".into(), noun]),
            ExprKind::Given(Given::Level) => Some([noun.clone(), noun + "s"]),
            ExprKind::Name(name) if noun.ends_with(" level") => {
                Some([self.mention(name, noun.clone()), noun + "s"])
            }
            _ => None,
        }
    }
}

fn bound(function: Function, limit: &str) -> String {
    match function {
        Function::Max => format!("at least {limit}"),
        _ => format!("up to {limit}"),
    }
}

/// Whether it is shorter as arithmetic than as a rate: `3 × level`, `half your level`, `whole HD`.
fn is_short(formula: &Expr) -> bool {
    match &formula.kind {
        ExprKind::Call(Function::Floor | Function::Ceil, parts) => {
            match tree::pair(&parts[0], Operator::Divide) {
                Some((top, bottom)) => top.is_given(Given::Level) && bottom.whole() == Some(2),
                None => true,
            }
        }
        _ => match formula.bounded() {
            Some((_, part, _)) => !matches!(part.kind, ExprKind::Call(..)),
            None => formula.parts().iter().all(|part| part.parts().is_empty()),
        },
    }
}
