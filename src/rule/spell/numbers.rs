//! Numbers in English: `min(floor(hd), 6)` is 1 for each whole HD, up to 6.

use indexmap::IndexSet;

use super::phrase::{Phrase, Piece, Rounding, Sum, Test, integer};
use crate::dice::Keep;
use crate::number::{self, Number};
use crate::rule::table::{Heading, LookupTable};
use crate::rule::{Role, Rule};
use crate::text::{capital, listed};

/// A table of no more rows than this is said in full where it is used.
const MOST_ROWS_SAID: usize = 5;

pub struct Voice<'r> {
    pub rule: &'r Rule,
    /// The names and tables that have been spoken of, and so need explaining.
    pub mentioned: IndexSet<String>,
    /// Whether a condition has just read the roll.
    pub has_rolled: bool,
}

/// A number in words, and what qualifies it: `half the level`, `rounded down`, `at least 1`.
#[derive(Default)]
pub struct Said {
    pub head: String,
    pub notes: Vec<String>,
    /// Whether the head has several parts, so that what follows might be read as part of the last.
    pub is_compound: bool,
}

impl Said {
    pub fn simple(head: impl Into<String>) -> Self {
        Self {
            head: head.into(),
            ..Self::default()
        }
    }

    pub fn compound(head: String) -> Self {
        Self {
            is_compound: true,
            ..Self::simple(head)
        }
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// At the end of a sentence.
    pub fn whole(self) -> String {
        [vec![self.head], self.notes].concat().join(", ")
    }

    /// With more words to come.
    pub fn within(self) -> String {
        match (self.notes.is_empty(), self.is_compound) {
            (true, _) => self.head,
            (false, false) => format!("{} ({})", self.head, self.notes.join(", ")),
            (false, true) => format!("({})", self.whole()),
        }
    }

    /// Where it must be read as one thing.
    pub fn operand(self) -> String {
        match self.is_compound {
            true => format!("({})", self.whole()),
            false => self.within(),
        }
    }
}

/// What something is counted by: `2 levels above 1`.
pub struct Rate {
    pub unit: String,
    pub is_plural: bool,
    pub note: Option<&'static str>,
}

impl Rate {
    pub fn each(&self) -> String {
        let each = if self.is_plural { "every" } else { "each" };
        format!("for {each} {}", self.unit)
    }

    pub fn of(&self, amount: &str, is_alone: bool) -> Said {
        let head = match is_alone {
            true => format!("{amount} {}", self.each()),
            false => format!("{amount} per {}", self.unit),
        };
        Said {
            notes: self.note.map(String::from).into_iter().collect(),
            ..Said::simple(head)
        }
    }
}

pub fn figure(number: Number) -> String {
    let size = match (number.numer().unsigned_abs(), *number.denom()) {
        (1, 2) => "½".into(),
        (1, 4) => "¼".into(),
        _ => return number::exactly(number).replace('-', "−"),
    };
    match number < Number::ZERO {
        true => format!("−{size}"),
        false => size,
    }
}

/// `a`, `a or b`, or `a, b or c`.
pub fn either(mut options: Vec<String>) -> String {
    match options.pop() {
        Some(last) if !options.is_empty() => format!("{} or {last}", options.join(", ")),
        last => last.unwrap_or_default(),
    }
}

fn share(denominator: i64) -> Option<&'static str> {
    Some(match denominator {
        2 => "half",
        3 => "a third of",
        4 => "a quarter of",
        5 => "a fifth of",
        10 => "a tenth of",
        _ => return None,
    })
}

impl<'r> Voice<'r> {
    pub fn number(&mut self, phrase: &Phrase) -> Said {
        self.say(phrase, true)
    }

    /// A part of a sum is not `alone`, and is said more briefly.
    pub fn say(&mut self, phrase: &Phrase, is_alone: bool) -> Said {
        match phrase {
            Phrase::Number(number) => Said::simple(figure(*number)),
            Phrase::Word(word) if word == "-" => Said::simple("a dash"),
            Phrase::Word(word) if word.is_empty() => Said::simple("blank"),
            Phrase::Word(word) => Said::simple(word),
            Phrase::Name(name, _) => Said::simple(self.name(name, is_alone)),
            Phrase::EarlierAttempts if is_alone => Said::simple("the number of earlier attempts"),
            Phrase::EarlierAttempts => Said::simple("1 per earlier attempt"),
            Phrase::Dice(dice) => self.dice(dice, is_alone),
            Phrase::Rolling(rolling) => {
                let pieces = rolling.pieces.iter().map(|piece| match piece {
                    Piece::Words(words) => words.clone(),
                    Piece::Phrase(phrase) => self.say(phrase, false).operand(),
                });
                Said::simple(pieces.collect::<String>())
            }
            Phrase::Sum(sum) => self.sum(sum, is_alone),
            Phrase::Product(a, b) => {
                let a = self.say(a, false).operand();
                Said::compound(format!("{a} × {}", self.say(b, false).operand()))
            }
            Phrase::Quotient(top, bottom) => self.quotient(top, bottom),
            Phrase::Remainder(top, bottom) => {
                let top = self.number(top).within();
                let bottom = self.number(bottom).operand();
                Said::compound(format!("the remainder when {top} is divided by {bottom}"))
            }
            Phrase::Rounded(rounding, inner) => self.rounded(phrase, *rounding, inner, is_alone),
            Phrase::Size(inner) => self.number(inner).noting("ignoring a minus sign"),
            Phrase::Extreme(which, parts) => self.extreme(*which, parts, is_alone),
            Phrase::Choice(test, yes, no) => self.choice(test, yes, no, is_alone),
            Phrase::Entry(table, keys) => self.entry(table, keys),
            Phrase::Mark(entry) => {
                Said::simple(format!("the mark on {}", self.number(entry).within()))
            }
            Phrase::Test(test) => Said::simple("1").noting(self.when(test)),
        }
    }

    fn name(&mut self, name: &str, is_alone: bool) -> String {
        self.mentioned.insert(name.into());
        let role = self.rule.definitions.get(name).map(|named| &named.role);
        let is_value = matches!(role, Some(Role::Value { .. }));
        match name {
            "roll" if self.has_rolled => format!("the same {}", self.rule.noun(name)),
            "specials" | "hd" | "level" if !is_alone => self.rule.noun(name),
            _ if is_alone || is_value || role.is_none() => self.rule.definite_noun(name),
            _ => self.rule.noun(name),
        }
    }

    pub fn sum(&mut self, sum: &Sum, is_alone: bool) -> Said {
        if let Some((each, rate)) = self.common_rate(sum) {
            let each = self.say(&each, false);
            let each = if is_alone {
                each.within()
            } else {
                each.operand()
            };
            return rate.of(&each, is_alone);
        }
        if let [(factor, term)] = &sum.terms[..]
            && sum.constant == Number::ZERO
            && *factor > Number::ZERO
        {
            return self.multiple(*factor, term, is_alone);
        }
        let mut parts: Vec<_> = sum.terms.clone();
        let constant = (sum.constant, Phrase::Number(Number::ONE));
        // Books write 10 + HD, but 1d6 + 1 and level + 1.
        let is_step = |first: &Phrase| first.name().is_some() && sum.constant < 3.into();
        match &parts[..] {
            _ if sum.constant == Number::ZERO => {}
            [(_, first), ..]
                if sum.constant > Number::ZERO && !first.span().is_rolled && !is_step(first) =>
            {
                parts.insert(0, constant);
            }
            _ => parts.push(constant),
        }
        if let Some(added) = parts.iter().position(|(factor, _)| *factor > Number::ZERO) {
            parts[..=added].rotate_right(1);
        }
        let mut text = String::new();
        for (factor, term) in &parts {
            text += match (text.is_empty(), *factor < Number::ZERO) {
                (true, true) => "−",
                (true, false) => "",
                (false, true) => " − ",
                (false, false) => " + ",
            };
            let said = self.multiple((*factor).max(-*factor), term, false);
            text += &match term {
                Phrase::Product(..) => said.within(),
                _ => said.operand(),
            };
        }
        Said::compound(text)
    }

    fn multiple(&mut self, factor: Number, term: &Phrase, is_alone: bool) -> Said {
        if factor == Number::ONE {
            return self.say(term, is_alone);
        }
        let times = figure(factor);
        let rate = self.rate(term).filter(|_| term.name().is_none());
        match (term, rate, share(*factor.denom())) {
            _ if term.integer() == Some(1) => Said::simple(times),
            (_, Some(rate), _) => rate.of(&times, is_alone),
            (_, _, Some(share)) if *factor.numer() == 1 => {
                Said::simple(format!("{share} {}", self.number(term).operand()))
            }
            _ if is_alone && factor == 2.into() && term.name().is_some() => {
                Said::simple(format!("twice {}", self.number(term).operand()))
            }
            (Phrase::Dice(_), ..) => {
                Said::simple(format!("{} × {times}", self.say(term, false).operand()))
            }
            _ => Said::simple(format!("{times} × {}", self.say(term, false).operand())),
        }
    }

    fn quotient(&mut self, top: &Phrase, bottom: &Phrase) -> Said {
        let top = self.number(top).operand();
        let whole = bottom.number().filter(Number::is_integer);
        match whole.and_then(|whole| share(whole.to_integer())) {
            Some("half") if top.starts_with("the ") => Said::simple(format!("half {top}")),
            Some("half") => Said::simple(format!("half of {top}")),
            Some(share) => Said::simple(format!("{share} {top}")),
            None => Said::compound(format!(
                "{top} divided by {}",
                self.number(bottom).operand()
            )),
        }
    }

    fn rounded(&mut self, all: &Phrase, how: Rounding, inner: &Phrase, is_alone: bool) -> Said {
        // In a sum, "half the level" and "HD" say it best.
        let is_short = match inner {
            Phrase::Quotient(top, step) => top.name().is_some() && step.integer() == Some(2),
            other => other.name().is_some(),
        };
        if let Some(rate) = self.rate(all).filter(|_| is_alone || !is_short) {
            return rate.of("1", is_alone);
        }
        self.say(inner, is_alone).noting(match how {
            Rounding::Down => "rounded down",
            Rounding::Up => "rounded up",
            Rounding::Nearest => "rounded to the nearest",
        })
    }

    /// What a number counts, if it is a count of levels, Hit Dice or the like.
    pub fn rate(&mut self, phrase: &Phrase) -> Option<Rate> {
        let (rounding, inner) = match phrase {
            Phrase::Rounded(rounding @ (Rounding::Down | Rounding::Up), inner) => {
                (Some(*rounding), &**inner)
            }
            other => (None, other),
        };
        let (counted, step) = match inner {
            Phrase::Quotient(top, step) if rounding.is_some() => (&**top, step.number()?),
            other => (other, Number::ONE),
        };
        let (counted, above) = excess(counted)?;
        let [one, several] = match counted {
            Phrase::EarlierAttempts => ["earlier attempt".into(), "earlier attempts".into()],
            other => self.rule.unit(other.name()?)?,
        };
        let mut unit = match (integer(step), rounding) {
            (Some(1), Some(Rounding::Down)) => format!("whole {one}"),
            (Some(1), _) => one,
            (_, Some(Rounding::Down)) if step > Number::ONE => {
                format!("{} full {several}", figure(step))
            }
            _ if step > Number::ONE => format!("{} {several}", figure(step)),
            _ => return None,
        };
        if above != Number::ZERO {
            unit += &format!(" above {}", figure(above));
        }
        self.mentioned.extend(counted.name().map(String::from));
        Some(Rate {
            unit,
            is_plural: step != Number::ONE,
            note: (rounding == Some(Rounding::Up)).then_some("rounded up"),
        })
    }

    fn extreme(&mut self, which: Keep, parts: &[Phrase], is_alone: bool) -> Said {
        let (limit, of_two, of_more) = match which {
            Keep::Highest => ("at least", "higher", "highest"),
            Keep::Lowest => ("up to", "lower", "lowest"),
        };
        if let [part, Phrase::Number(bound)] = parts {
            let limit = match (which, *bound <= Number::ZERO) {
                (Keep::Highest, true) => "no lower than",
                _ => limit,
            };
            let note = format!("{limit} {}", figure(*bound));
            return self.say(part, is_alone).noting(note);
        }
        let which = if parts.len() == 2 { of_two } else { of_more };
        let parts = parts.iter().map(|part| self.number(part).within());
        Said::compound(format!("the {which} of {}", listed(parts)))
    }

    fn choice(&mut self, test: &Test, yes: &Phrase, no: &Phrase, is_alone: bool) -> Said {
        if no.is_nothing() {
            let when = self.when(test);
            let amount = self.say(yes, is_alone);
            return match is_alone {
                true => amount.noting(format!("but only {when}")),
                false => Said::simple(amount.operand()).noting(when),
            };
        }
        let mut cases = Vec::new();
        let mut next = (test, yes, no);
        let usual = loop {
            let amount = self.number(next.1).within();
            cases.push(format!("{amount} {}", self.when(next.0)));
            match next.2 {
                Phrase::Choice(test, yes, no) => next = (test, yes, no),
                usual => break usual,
            }
        };
        let usual = self.number(usual).within();
        match &cases[..] {
            [case] => Said::compound(usual).noting(format!("or {case}")),
            _ => Said::compound(cases.join("; ")).noting(format!("and otherwise {usual}")),
        }
    }

    fn entry(&mut self, name: &str, keys: &[Phrase]) -> Said {
        let role = self.rule.definitions.get(name).map(|named| &named.role);
        if let (Some(Role::Table(table)), [key]) = (role, keys)
            && table.rows.len() <= MOST_ROWS_SAID
            && key.name().is_some()
        {
            return self.in_full(table, key);
        }
        self.mentioned.insert(name.into());
        if self.rule.book_table() == Some(name) && keys.iter().all(|key| key.length() == 1) {
            return Said::simple("the table's entry");
        }
        let title = capital(&self.rule.noun(name));
        let mut key = |key| self.number(key).within();
        Said::simple(match keys {
            [row, Phrase::Word(column)] => {
                format!("the {} for {}", super::nouns::plain(column), key(row))
            }
            _ => format!(
                "the {title} table's entry for {}",
                listed(keys.iter().map(key))
            ),
        })
    }

    /// `1 at levels 2–5, and 2 at level 6 or more`.
    fn in_full(&mut self, table: &LookupTable, key: &Phrase) -> Said {
        let span = key.span();
        let unit = key.name().and_then(|name| self.rule.unit(name));
        let is_met = |row: &&(&Heading, &String)| {
            row.0.band.is_none_or(|band| {
                let low = band.low.map_or(f64::NEG_INFINITY, number::to_f64);
                let high = band.high.map_or(f64::INFINITY, number::to_f64);
                low <= span.most && span.least <= high
            })
        };
        let rows: Vec<_> = table.rows.iter().zip(&table.cells).collect();
        let cases = rows.iter().filter(is_met).map(|(row, entry)| {
            let entry = number::parse(entry).map_or(entry.to_string(), figure);
            let is_run = row.band.is_some_and(|band| band.low != band.high);
            let heading = row_heading(row);
            match &unit {
                Some([_, several]) if is_run => format!("{entry} at {several} {heading}"),
                Some([one, _]) => format!("{entry} at {one} {heading}"),
                None => format!("{entry} for {heading}"),
            }
        });
        let cases = Said::compound(listed(cases));
        match unit {
            Some(_) => cases,
            None => cases.noting(format!("going by {}", self.number(key).within())),
        }
    }
}

/// A table's heading as a book prints it: `9–13`, `14+`, `up to 5`.
pub fn row_heading(heading: &Heading) -> String {
    match heading.band.map(|band| (band.low, band.high)) {
        Some((Some(low), Some(high))) if low == high => figure(low),
        Some((Some(low), Some(high))) if low >= Number::ZERO => {
            format!("{}–{}", figure(low), figure(high))
        }
        Some((Some(low), Some(high))) => format!("{} to {}", figure(low), figure(high)),
        Some((Some(low), None)) => format!("{}+", figure(low)),
        Some((None, Some(high))) => format!("up to {}", figure(high)),
        _ => heading.text.clone(),
    }
}

/// What is counted, and the part of it that is not, if the count cannot go under 0.
pub fn excess(phrase: &Phrase) -> Option<(&Phrase, Number)> {
    let (inner, is_floored) = match phrase {
        Phrase::Extreme(Keep::Highest, parts) if parts[1..] == [Phrase::ZERO] => (&parts[0], true),
        other => (other, false),
    };
    match inner {
        Phrase::Sum(Sum { terms, constant }) if *constant < Number::ZERO => match &terms[..] {
            [(factor, counted)]
                if *factor == Number::ONE && (is_floored || inner.span().least >= 0.0) =>
            {
                Some((counted, -*constant))
            }
            _ => None,
        },
        _ => Some((inner, Number::ZERO)),
    }
}
