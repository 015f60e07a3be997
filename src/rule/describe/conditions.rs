//! Conditions in English, and the check that they speak of.

use indexmap::IndexSet;

use super::nouns::{as_verb, is_plural, is_state};
use super::procedure::addends;
use super::said::{Grip, Said, figure, mark_in_words};
use super::{Describer, sentence};
use crate::dice::{Comparator, Expr, ExprKind, Function, Operator};
use crate::number::Number;
use crate::rule::Role;
use crate::rule::clause::{Addends, CheckClause, CheckTarget, Condition, Degree, Direction, tree};
use crate::rule::table::{is_automatic, is_dash};
use crate::text::{either, joined, only_if, with_article};

/// Stands among the names that have been mentioned, once a condition speaks of a success.
pub(super) const CHECK: &str = "the check";

/// The priest's check, where it is worth a sentence of its own.
pub(super) struct Contest<'p> {
    pub adds: Vec<(bool, &'p Expr)>,
    pub target: Vec<(bool, &'p Expr)>,
    /// How the total must compare with the target. `None` for a table's entry.
    pub needs: Option<Comparator>,
}

impl Describer<'_> {
    /// What the priest rolls, if the rule has a `roll`.
    pub fn roll(&self) -> Option<String> {
        self.rule.value("roll")?;
        let own = self.own_words("roll");
        let roll = own.or_else(|| Some(self.within(&self.body("roll")?)))?;
        Some(match self.rule.definitions["roll"].role {
            Role::Value {
                each_kind: true, ..
            } if self.scope.may_be_mixed => {
                format!("{roll} for each kind of {}", self.rule.words.creature)
            }
            _ => roll,
        })
    }

    /// The sentences that start an attempt. They must be asked for after the outcomes.
    pub fn opening(&self) -> Option<String> {
        self.procedure.rule.value("roll")?;
        let roll = self.roll()?;
        let is_spoken_of = || self.mentioned.borrow_mut().shift_remove(CHECK).is_some();
        let Some(contest) = self.contest().filter(|_| is_spoken_of()) else {
            return Some(sentence(&format!("Roll {roll}")));
        };
        let is_plain =
            |&(is_taken, term): &(bool, &Expr)| !is_taken && self.term(term).grip >= Grip::Product;
        if contest.adds.is_empty() || !contest.adds.iter().all(is_plain) {
            let success = self.success(&contest);
            return Some(format!("Roll {roll}. It is a success if {success}."));
        }
        let (adds, goal) = (self.sum(&contest.adds).whole(), self.goal(&contest));
        Some(format!(
            "Roll {roll} and add {adds}. It is a success if the total {goal}."
        ))
    }

    pub(super) fn contest(&self) -> Option<Contest<'_>> {
        let check: CheckClause<Addends> = self.clauses().check()?;
        let needs = match (check.aim, check.wins_ties) {
            (Direction::Over, true) => Comparator::AtLeast,
            (Direction::Over, false) => Comparator::More,
            (Direction::Under, true) => Comparator::AtMost,
            (Direction::Under, false) => Comparator::Less,
        };
        let (target, needs) = match check.target {
            CheckTarget::Number(target) => (target, Some(needs)),
            CheckTarget::Cell(entry) => (entry, None),
            CheckTarget::Opposed { .. } => return None,
        };
        let [adds, target] = [check.adds, target].map(|sum| opened(&sum));
        let mut terms = adds.iter().chain(&target).map(|(_, term)| term);
        // "On 7 or more" needs no sentence before it.
        let is_bare = check.names.margin.is_none()
            && terms.clone().all(|term| term.number().is_some())
            && adds.is_empty();
        let is_one_roll = self.procedure.rule.each_outcomes.is_empty()
            && !terms.any(|term| self.rule.rolls(term));
        (is_one_roll && !is_bare).then_some(Contest {
            adds,
            target,
            needs,
        })
    }

    /// `roll + level reaches the Turn number`.
    pub(super) fn success(&self, contest: &Contest) -> String {
        let roll = self.rule.definitions["roll"].span.clone();
        let roll = Expr {
            kind: ExprKind::Name("roll".into()),
            span: roll,
        };
        let total = [&[(false, &roll)], &contest.adds[..]].concat();
        format!("{} {}", self.sum(&total).within(), self.goal(contest))
    }

    fn goal(&self, contest: &Contest) -> String {
        let target = self.sum(&contest.target);
        let is_number = contest.target.iter().all(|it| it.1.number().is_some());
        match contest.needs {
            // It ends its sentence, so it needs no brackets.
            Some(sign) => predicate(sign, Grip::One.holds(target.whole()), is_number, false),
            None => self.beats(target),
        }
    }

    /// `on 7 or more`, `on a success, if your level is 5 or more`, or `if the glare reaches the bulk`.
    pub(super) fn if_clause(&self, test: &Expr) -> String {
        if let Some(faces) = self.natural(test).or_else(|| self.known_clause(test)) {
            return format!("on {faces}");
        }
        if let Some((one, other)) = tree::pair(test, Operator::And) {
            for (roll, rest) in [(one, other), (other, one)] {
                if let Some(known) = self.known_clause(roll) {
                    return format!("on {known}, if {}", self.clause(rest));
                }
            }
        }
        format!("if {}", self.clause(test))
    }

    /// What the priest's dice must show.
    fn natural(&self, test: &Expr) -> Option<String> {
        let ExprKind::Compare(roll, sign, face) = &test.kind else {
            return None;
        };
        let is_natural = roll.is_name("roll") && self.clauses().has_natural_roll();
        let face = figure(face.number().filter(|_| is_natural)?);
        Some(match sign {
            Comparator::Equal => format!("a roll of {face}"),
            Comparator::Less | Comparator::More => format!("a roll {}", sign.in_words(&face)),
            _ => sign.in_words(&face),
        })
    }

    /// `a success by 3 or more`, or `doubles`.
    fn known_clause(&self, test: &Expr) -> Option<String> {
        use Comparator::*;
        let degree = match self.clauses().condition::<Addends>(Some(test)) {
            _ if test.as_name().is_some() => return None,
            Condition::Doubles => return Some("doubles".into()),
            Condition::Check(degree) => self.contest().and(Some(degree))?,
            _ => return None,
        };
        let (sign, by) = match degree {
            Degree::Success => return Some(self.mention(CHECK, "a success".into())),
            Degree::Failure => return Some(self.mention(CHECK, "a failure".into())),
            Degree::Margin(sign, by) => (sign, by.only()?.number()?),
            Degree::Shortfall(sign, by) => (tree::mirrored(sign), -by.only()?.number()?),
        };
        let size = figure(by.max(-by));
        let words = match (sign, by > Number::ZERO) {
            _ if by == Number::ZERO => return None,
            (AtLeast, true) => format!("a success by {size} or more"),
            (More, true) => format!("a success by more than {size}"),
            (Equal, true) => format!("a success by exactly {size}"),
            (AtMost, false) => format!("a failure by {size} or more"),
            (Less, false) => format!("a failure by more than {size}"),
            (Equal, false) => format!("a failure by exactly {size}"),
            (AtLeast, false) => format!("a success, or a failure by {size} or less"),
            _ => return None,
        };
        Some(self.mention(CHECK, words))
    }

    /// What can follow "if".
    pub(super) fn clause(&self, test: &Expr) -> String {
        let (subject, rest) = self.statement(test);
        joined([&subject, &rest], " ")
    }

    /// The same, with more words to come.
    pub(super) fn short_clause(&self, test: &Expr) -> String {
        let clause = self.clause(test);
        match clause.contains([',', ';']) {
            true => format!("({clause})"),
            false => clause,
        }
    }

    /// A subject, where it can be shared with a neighbour, and the rest.
    fn statement(&self, test: &Expr) -> (String, String) {
        if let Some(known) = self.known_clause(test) {
            return ("the roll".into(), format!("is {known}"));
        }
        let whole = match &test.kind {
            ExprKind::Compare(left, sign, right) if left.literal().is_some() => {
                return self.comparison(right, tree::mirrored(*sign), left);
            }
            ExprKind::Compare(left, sign, right) => return self.comparison(left, *sign, right),
            ExprKind::Chain(_, rest) => return self.all_or_any(test, rest[0].0),
            ExprKind::Not(inner) => match &inner.kind {
                ExprKind::Name(name) => self.switch(name, false),
                ExprKind::Call(Function::Is, name) => self.creature_is("not ", &name[0]),
                _ => format!("it is not so that {}", self.nested(inner)),
            },
            ExprKind::Name(name) => self.switch(name, true),
            ExprKind::Call(Function::Is, name) => self.creature_is("", &name[0]),
            ExprKind::Call(Function::Beats, parts) => {
                let roll = self.within(&parts[0]);
                format!("{roll} {}", self.beats(self.number(&parts[1])))
            }
            ExprKind::Call(Function::If, parts) => {
                let [test, then, otherwise] = [0, 1, 2].map(|at| self.nested(&parts[at]));
                format!("({then}, where {test}; elsewhere, {otherwise})")
            }
            ExprKind::Call(..) => test.span.text().into(),
            _ if test.truth() == Some(true) => "always".into(),
            _ => "never".into(),
        };
        (String::new(), whole)
    }

    fn comparison(&self, left: &Expr, sign: Comparator, right: &Expr) -> (String, String) {
        let subject = self.within(left);
        let noun = left.as_name().map(|name| self.rule.noun(name));
        let are = noun.is_some_and(|it| is_plural(&it)) && !subject.starts_with("the number of");
        let rest = predicate(sign, self.number(right), right.literal().is_some(), are);
        // Dice that are written twice are two rolls.
        match self.rule.rolls(left) {
            true => (String::new(), format!("{subject} {rest}")),
            false => (subject, rest),
        }
    }

    fn all_or_any(&self, test: &Expr, operator: Operator) -> (String, String) {
        let statement = |part: &Expr| match (&part.kind, self.statement(part)) {
            (ExprKind::Chain(..), (subject, rest)) if subject.is_empty() => {
                (subject, format!("({rest})"))
            }
            (ExprKind::Chain(..), (subject, rest)) => (String::new(), format!("{subject} {rest}")),
            (_, statement) => statement,
        };
        let (subjects, mut said): (Vec<_>, Vec<_>) =
            test.parts().into_iter().map(statement).unzip();
        let is_shared = !subjects[0].is_empty() && subjects.iter().all(|own| *own == subjects[0]);
        // "Is 7 or more, and 9 or less"; but "is not 7, and is 9 or less".
        let is_plain = |rest: &String| rest.starts_with("is ") && !rest.starts_with("is not");
        if !is_shared {
            for (own, rest) in subjects.iter().zip(&mut said) {
                *rest = joined([own, rest], " ");
            }
        } else if said.iter().all(is_plain) {
            for rest in &mut said[1..] {
                rest.replace_range(.."is ".len(), "");
            }
        }
        let is_long = |part: &String| part.contains(" or ") || part.contains(" and ");
        let comma = only_if(said.iter().any(is_long), ",");
        let joint = match operator {
            Operator::And => format!("{comma} and "),
            _ => format!("{comma} or "),
        };
        (only_if(is_shared, &subjects[0]).into(), said.join(&joint))
    }

    /// `reaches the cell`, with what any marks of the rule's tables do.
    fn beats(&self, entry: Said) -> String {
        let rule = &self.procedure.rule;
        let tables = rule.definitions.keys().filter_map(|name| rule.table(name));
        let marks: IndexSet<&String> = tables.flat_map(|table| &table.cells).collect();
        let those = |are: fn(&str) -> bool, how: &str| {
            let mut those = marks.clone();
            those.retain(|mark| are(rule.marks.meaning(mark).unwrap_or(mark)));
            let those = either(those.iter().map(|mark| mark_in_words(mark).into()));
            (!those.is_empty()).then(|| format!("{how} roll reaches {those}"))
        };
        let notes = [those(is_automatic, "any"), those(is_dash, "no")];
        match Vec::from_iter(notes.into_iter().flatten()).join("; ") {
            notes if notes.is_empty() => format!("reaches {}", entry.within()),
            notes => format!("reaches {} ({notes})", entry.within()),
        }
    }

    /// A condition within another, whose "and" or "or" must not be taken for the other's.
    fn nested(&self, test: &Expr) -> String {
        let clause = self.clause(test);
        match test.kind {
            ExprKind::Chain(..) => format!("({clause})"),
            _ => clause,
        }
    }

    /// Whether something that is true or false is so.
    pub(super) fn switch(&self, name: &str, holds: bool) -> String {
        let noun = self.mention(name, self.rule.noun(name));
        let not = if holds { "" } else { "not " };
        match self.rule.definitions[name].role {
            Role::OwnCounter { .. } | Role::Input(crate::rule::Input { creature: true, .. })
                if is_state(&noun) =>
            {
                format!("the {} is {not}{noun}", self.rule.words.creature)
            }
            Role::Value { .. } if self.rule.words.names.contains_key(name) => match holds {
                true => noun,
                false => format!("it is not so that {noun}"),
            },
            Role::Value { own: true, .. } if let Some(verb) = as_verb(&noun) => match holds {
                true => format!("it {noun}"),
                false => format!("it does not {verb}"),
            },
            Role::Value { .. } if holds => format!("the “{noun}” test passes"),
            Role::Value { .. } => format!("the “{noun}” test fails"),
            _ if holds => format!("“{noun}” applies"),
            _ => format!("“{noun}” does not apply"),
        }
    }

    fn creature_is(&self, not: &str, name: &Expr) -> String {
        let name = with_article(&self.term(name).whole());
        format!("the {} is {not}{name}", self.rule.words.creature)
    }
}

/// The terms of a clause's blank, with any brackets among them opened.
pub(super) fn opened<'p>(sum: &Addends<'p>) -> Vec<(bool, &'p Expr)> {
    let terms = sum.0.iter().flat_map(|term| {
        let parts = addends(term.formula).into_iter();
        parts.map(|(is_taken, part)| (is_taken != term.is_taken, part))
    });
    terms.collect()
}

/// `is 7 or more`, `reaches the DC`.
fn predicate(sign: Comparator, other: Said, is_plain: bool, is_plural: bool) -> String {
    let other = other.within();
    let (is, reaches) = if is_plural {
        ("are", "reach")
    } else {
        ("is", "reaches")
    };
    match sign {
        Comparator::Equal if is_plain => format!("{is} {other}"),
        Comparator::Equal => format!("{is} equal to {other}"),
        Comparator::Unequal => format!("{is} not {other}"),
        Comparator::AtLeast if !is_plain => format!("{reaches} {other}"),
        Comparator::AtMost if !is_plain => format!("{is} no more than {other}"),
        _ => format!("{is} {}", sign.in_words(&other)),
    }
}
