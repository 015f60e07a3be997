//! A creature that a rule singles out, under a name that is a letter from one in the list.

use super::names::nearly;
use super::{MOST_FOLLOWED, MOST_HINTS};
use crate::creature::is_near_name;
use crate::dice::{Expr, Function};
use crate::error::{Error, Span};
use crate::rule::clause::tree;
use crate::rule::{BUILT_IN, Rule};

/// Shorter names, such as rat and bat, are too often a letter apart.
const SHORTEST: usize = 4;

impl Rule {
    /// Hints, for a run against these creatures. That a list simply lacks one is no mistake.
    pub(crate) fn misspelt_creatures(&self, listed: &[&str]) -> Vec<Error> {
        let hint = |(name, span): (&str, &Span)| {
            if name.len() < SHORTEST || listed.iter().any(|known| is_near_name(known, name)) {
                return None;
            }
            let meant = [name, &format!("{name}s")]
                .into_iter()
                .find_map(|name| nearly(name, listed.iter().copied()));
            let meant = meant.filter(|_| !is_well_known(name))?;
            let cause = format!("no creature here is called `{name}`, so this applies to none");
            Some(span.error(cause).help(format!("did you mean `{meant}`?")))
        };
        let named = self.named_creatures().take(MOST_FOLLOWED);
        named.filter_map(hint).take(MOST_HINTS).collect()
    }

    /// Those in the designer's `is('…')`, `against` and `plus_against`.
    fn named_creatures(&self) -> impl Iterator<Item = (&str, &Span)> {
        let tested = self
            .formulas_in_use()
            .flat_map(Expr::walk)
            .filter_map(|part| {
                let [name] = tree::call(part, Function::Is)?;
                Some((tree::word(name)?, &name.span))
            });
        let inputs = self.inputs().map(|(_, input)| input);
        let excepted = inputs.flat_map(|input| input.against.iter().chain(&input.plus_against));
        let named = tested.chain(excepted.map(|one| (one.creature.as_str(), &one.span)));
        named.filter(|(_, span)| self.is_by_designer(span))
    }
}

/// A ghast is no misspelt ghost: the books' tables have both.
fn is_well_known(name: &str) -> bool {
    let mut words = BUILT_IN
        .iter()
        .flat_map(|(_, text)| text.split(|sign: char| !sign.is_alphabetic()));
    words.any(|word| is_near_name(word, name))
}
