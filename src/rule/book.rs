//! The table that a rule reads its result from, as a book's rules do.

use super::{Role, Rule, Setting, Situation};
use crate::dice::{Expr, ExprKind, Function};
use crate::error::Span;
use crate::text::same_name;

impl Rule {
    /// The formula for the entry that the roll must beat, or else for one that is tested for a mark.
    pub(crate) fn book_entry(&self) -> Option<&Expr> {
        let values = self.definitions.values().filter(|named| named.used);
        let values = values.filter_map(|named| match &named.role {
            Role::Value { formula, .. } => Some(formula),
            _ => None,
        });
        let conditions = self.all_outcomes().flat_map(|outcome| &outcome.when);
        let parts: Vec<_> = conditions.chain(values).flat_map(Expr::walk).collect();
        let beaten = parts.iter().filter_map(|part| match &part.kind {
            ExprKind::Call(Function::Beats, parts) => Some(&parts[1]),
            _ => None,
        });
        let tested = parts.iter().filter_map(|part| match &part.kind {
            ExprKind::Compare(entry, _, mark) if matches!(mark.kind, ExprKind::Word(_)) => {
                Some(&**entry)
            }
            _ => None,
        });
        let mut entries = beaten.chain(tested);
        entries.find(|entry| self.table_behind(entry).is_some())
    }

    /// Whether this very part is dice, or a lookup in a table that has some.
    pub(crate) fn rolls_dice(&self, part: &Expr) -> bool {
        match &part.kind {
            ExprKind::Lookup(name, _) => self.table(name).is_some_and(|table| table.has_dice),
            kind => matches!(kind, ExprKind::Dice(_)),
        }
    }

    /// Whether any part of it does.
    pub(crate) fn rolls(&self, formula: &Expr) -> bool {
        formula.walk().any(|part| self.rolls_dice(part))
    }

    pub(crate) fn book_table(&self) -> Option<&str> {
        self.table_behind(self.book_entry()?)
    }

    /// Where the dice that must beat a table are written, and the most that they show. `None`
    /// unless they are plain dice, with nothing added but inputs.
    pub(crate) fn dice_against(&self, table: &str) -> Option<(&Span, i64)> {
        (self.book_table() == Some(table)).then_some(())?;
        let mut conditions = self
            .all_outcomes()
            .flat_map(|outcome| &outcome.when)
            .flat_map(Expr::walk);
        let total = conditions.find_map(|part| match &part.kind {
            ExprKind::Call(Function::Beats, parts) => Some(&parts[0]),
            _ => None,
        })?;
        let is_plain = |part: &Expr| match &part.kind {
            ExprKind::Name(name) => name == "roll" || self.input(name).is_some(),
            kind => matches!(kind, ExprKind::Chain(..)),
        };
        let roll = self.value("roll").filter(|_| total.walk().all(is_plain))?;
        match &roll.kind {
            ExprKind::Dice(dice) if dice.explosion.is_none() && dice.picks.is_empty() => Some((
                &roll.span,
                dice.count.whole()?.checked_mul(dice.sides.number()?)?,
            )),
            _ => None,
        }
    }

    /// Whether some table that it uses has a row for each of these.
    pub(crate) fn has_rows(&self, names: &[Setting]) -> bool {
        let mut used = self.definitions.values().filter(|named| named.used);
        used.any(|named| match &named.role {
            Role::Table(table) => names.iter().all(|name| {
                let name = name.to_string();
                table.kinds().iter().any(|row| same_name(&row.text, &name))
            }),
            _ => false,
        })
    }

    /// Whether a creature of this size is one that the rule has in mind for a row.
    pub(crate) fn suits_row(&self, input: &str, row: &Setting, situation: &Situation) -> bool {
        let Some(input) = self.input(input) else {
            return false;
        };
        match input.size_of(&row.to_string()) {
            Some(size) => situation.foes[0]
                .hit_dice
                .is_some_and(|own| own.hd == size.least.hd),
            None => self.fixed_value(&input.default, situation).as_ref() == Some(row),
        }
    }

    /// What a table's rows and columns go by, where a formula looks them up by a plain name.
    pub(crate) fn key_nouns(&self, table: &str) -> [Option<String>; 2] {
        let mut parts = self.formulas().flat_map(Expr::walk);
        let keys = parts.find_map(|part| match &part.kind {
            ExprKind::Lookup(name, keys) if name == table => Some(keys),
            _ => None,
        });
        [0, 1].map(|at| Some(self.noun(keys?.get(at)?.as_name()?)))
    }

    /// The table whose entry a formula gives.
    fn table_behind<'r>(&'r self, formula: &'r Expr) -> Option<&'r str> {
        let mut formula = formula;
        // A checked rule has no circles, so this ends.
        loop {
            formula = match &formula.kind {
                ExprKind::Name(name) => self.value(name)?,
                ExprKind::Lookup(name, _) => return Some(name),
                ExprKind::Call(Function::If, parts) => {
                    let mut branches = parts[1..].iter();
                    branches.find(|branch| !matches!(branch.kind, ExprKind::Word(_)))?
                }
                _ => return None,
            };
        }
    }
}
