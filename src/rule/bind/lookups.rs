//! Lookups in a rule's tables.

use super::throw::Purpose;
use super::{Binder, BoundValue, Fraction};
use crate::creature::HitPoints;
use crate::dice::{Comparator, Expr};
use crate::encounter::{Handful, Node, Roll, Term};
use crate::error::{Error, Span};
use crate::rule::Setting;
use crate::rule::table::{Heading, bands, dice_in, is_dash, number_and_mark};
use crate::text::same_name;

/// Searching a long table counts towards the limit on steps.
const HEADINGS_TO_A_STEP: usize = 16;

impl<'r> Binder<'r, '_> {
    pub(super) fn lookup(&mut self, name: &str, keys: &'r [Expr]) -> BoundValue {
        let table = self.rule.table(name).expect("a validated table");
        // A creature that is larger than all the table's has no row.
        let has_no_row = |binder: &mut Self, key| {
            let row = binder.constant(key);
            row.is_some_and(|row| is_dash(&row.to_string()))
        };
        if !table.sizes.is_empty() && keys.iter().any(|key| has_no_row(self, key)) {
            return self.word("-");
        }
        let row = self.heading(&table.rows, &keys[0], (name, "row"));
        let column = keys.get(1).map_or(Term::ZERO, |key| {
            self.heading(&table.columns, key, (name, "column"))
        });
        let at = &keys[0].span;
        self.switch(row, table.rows.len(), at, &mut |binder, row| {
            binder.switch(column, table.columns.len(), at, &mut |binder, column| {
                let cell = &table.cells[row * table.columns.len() + column];
                match table.has_dice.then(|| dice_in(cell)).flatten() {
                    Some(dice) => binder.cell_dice(dice, &keys[0]).into(),
                    None => binder.word(cell),
                }
            })
        })
    }

    /// Each lookup, which its key stands for, has a throw of its own.
    fn cell_dice(&mut self, sum: HitPoints, key: &'r Expr) -> Term {
        let mut terms = vec![Term::Const(sum.plus)];
        for dice in sum.dice() {
            let roll = Roll {
                site: self.site(Purpose::Cell(key, dice.count, dice.sides)),
                in_pool: None,
                own: self.scope.own,
                dice: Handful::plain(Term::Const(dice.count), Term::Const(dice.sides)),
            };
            terms.push(self.graph.add(Node::Roll(roll.into())));
        }
        self.graph.sum(terms)
    }

    /// Among the creatures that remain, the value of an input that comes last in its choices.
    pub(super) fn strongest_row(&mut self, input: &'r Expr) -> BoundValue {
        let rule = self.rule;
        let named = input.as_name().and_then(|name| rule.input(name));
        let named = named.expect("validated as an input");
        let choices = rule.choices(named);
        let table = named.row_of.as_ref().and_then(|(name, _)| rule.table(name));
        let own_kind = self.scope.kind;
        let mut rows = Vec::new();
        for kind in self.kinds() {
            self.enter(kind);
            let row = self.value(input);
            let rank = self.as_constant(row).and_then(|row| {
                let is_same = |choice: &Setting| same_name(&choice.to_string(), &row.to_string());
                choices.iter().position(is_same).or_else(|| match row {
                    Setting::Number(number) => {
                        let holds =
                            |kind: &Heading| kind.band.is_some_and(|band| band.holds(number));
                        table?.kinds().iter().position(holds)
                    }
                    _ => None,
                })
            });
            rows.push((rank, kind, row));
        }
        self.enter(own_kind);
        // A creature with no row is beyond them all.
        rows.sort_by_key(|(rank, ..)| (rank.is_none(), *rank));
        let (_, _, mut strongest) = rows[0];
        for &(_, kind, row) in &rows[1..] {
            let remaining = self.remaining(kind);
            let is_gone = self.graph.is_none(remaining);
            strongest = self.choose(is_gone, strongest, row, &input.span);
        }
        strongest
    }

    /// The place of the heading that a key falls under.
    fn heading(
        &mut self,
        headings: &[Heading],
        key: &'r Expr,
        (table, noun): (&str, &str),
    ) -> Term {
        let at = &key.span;
        let missing =
            |what: &str| at.error(format!("the table `{table}` has no {noun} for {what}"));
        let found = match self.value(key) {
            BoundValue::Number(number) => self.band(headings, number, at, &missing).into(),
            BoundValue::Word(word) => self.each_word(word, at, |binder, word| {
                binder.steps += headings.len() / HEADINGS_TO_A_STEP;
                match (
                    headings
                        .iter()
                        .position(|heading| same_name(&heading.text, word)),
                    number_and_mark(word),
                ) {
                    (Some(found), _) => Term::Const(found as i64).into(),
                    (None, (Some(number), "")) => {
                        binder.band(headings, number.into(), at, &missing).into()
                    }
                    (None, _) => {
                        binder.steps += headings.len();
                        let error = missing(&format!("`{word}`"))
                            .suggest(word, headings.iter().map(|heading| &heading.text));
                        binder.fault(error).into()
                    }
                }
            }),
        };
        self.as_number(found, at).top
    }

    fn band(
        &mut self,
        headings: &[Heading],
        key: Fraction,
        at: &Span,
        missing: &dyn Fn(&str) -> Error,
    ) -> Term {
        self.steps += headings.len() / HEADINGS_TO_A_STEP;
        let advise = |error: Error| {
            error.help("add one, or give the table an open band such as `<=1` or `14+`")
        };
        if let Some(key) = key.constant() {
            let found = headings
                .iter()
                .position(|heading| heading.band.is_some_and(|band| band.holds(key)));
            return found.map_or_else(
                || self.fault(advise(missing(&key.to_string()))),
                |position| Term::Const(position as i64),
            );
        }
        let mut found = self.fault(advise(missing("some of the values that this can take")));
        for (band, place) in bands(headings).into_iter().rev() {
            let mut holds = Term::ONE;
            let comparisons = match band.is_strict {
                true => [Comparator::More, Comparator::Less],
                false => [Comparator::AtLeast, Comparator::AtMost],
            };
            for (end, comparison) in [band.low, band.high].into_iter().zip(comparisons) {
                if let Some(end) = end {
                    let end = self.admit(end, at);
                    let inside = self.compare(key, comparison, end, at);
                    holds = self.graph.and(holds, inside);
                }
            }
            found = self.graph.choose(holds, Term::Const(place as i64), found);
        }
        found
    }
}
