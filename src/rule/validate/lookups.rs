//! What a table asks of the keys by which it is looked up.

use std::collections::HashSet;

use super::{CheckedPart, Lookup, Validator};
use crate::error::{Error, Result, Span};
use crate::rule::language::Type;
use crate::rule::table::{Heading, require_seamless};

impl Validator<'_> {
    pub(super) fn lookup(&mut self, name: &str, span: &Span, keys: &[CheckedPart]) -> Result<Type> {
        let rule = self.rule;
        let (Some(at), Some(table)) = (rule.definitions.get_index_of(name), rule.table(name))
        else {
            return Err(self.unknown_function(name).at(span));
        };
        self.definition(at, 0)?;
        let needs_no_column = keys.len() == 1 && table.columns.len() == 1;
        if keys.len() != 2 && !needs_no_column {
            return Err(span.error(format!("this table is used as in `{name}(row, column)`")));
        }
        let sides = [(&table.rows, "row"), (&table.columns, "column")];
        for (key, (headings, noun)) in keys.iter().zip(sides) {
            let span = &key.formula.span;
            if key.traits.value_type == Type::Truth {
                return Err(span.error("a table is looked up by a number or a word"));
            }
            self.lookups.push(Lookup {
                table: name.into(),
                headings,
                noun,
                key: span.clone(),
                is_by_number: key.traits.value_type == Type::Number,
            });
        }
        Ok(Type::Entry)
    }

    /// Names may stand among bands, but only where some word can reach them.
    pub(super) fn mixed_headings(&self) -> Result<()> {
        let by_word: HashSet<_> = self
            .lookups
            .iter()
            .filter(|lookup| !lookup.is_by_number)
            .map(Lookup::side)
            .collect();
        let mut seen = HashSet::new();
        for lookup in self.lookups.iter().filter(|lookup| lookup.is_by_number) {
            if !seen.insert(lookup.side()) {
                continue;
            }
            let is_band = |heading: &Heading| heading.band.is_some();
            let Some(named) = lookup.headings.iter().find(|heading| !is_band(heading)) else {
                require_seamless(lookup.headings, lookup.noun)?;
                continue;
            };
            if !by_word.contains(&lookup.side()) || !lookup.headings.iter().any(is_band) {
                return Err(lookup.out_of_reach(named));
            }
            require_seamless(lookup.headings, lookup.noun)?;
        }
        Ok(())
    }
}

impl Lookup<'_> {
    fn side(&self) -> (&str, &str) {
        (&self.table, self.noun)
    }

    fn out_of_reach(&self, heading: &Heading) -> Error {
        let key = self.key.text();
        let name = &heading.text;
        let cause = format!(
            "`{}` is looked up by `{key}`, but the heading `{name}` is no number or band",
            self.table
        );
        heading.line.error(cause)
            .note(format!("if it is a name, say when it is taken: `if(condition, '{name}', {key})`"))
            .help("write bands as 3, 9-13, 14+ or <=4, and see that no spreadsheet has made them dates")
    }
}
