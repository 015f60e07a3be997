//! A bonus or a penalty on a check, such as +2 against demons.

use super::addends::Surroundings;
use super::{Addend, Addends, Checks, Clauses, Condition, Roller, blank, tree};
use crate::dice::Function;

/// `if(when, amount, 0)`, among what a check adds.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifier<F> {
    pub amount: F,
    pub when: Condition<F>,
}

impl<'r> Clauses<'r> {
    /// What a check always adds, and what it adds only at times.
    pub fn modifiers<F: From<Addends<'r>>>(&self, roller: Roller) -> (F, Vec<Modifier<F>>) {
        let check = match roller {
            Roller::Priest => self.check::<Addends>(),
            Roller::Creature => self.save(),
        };
        let adds = check.map(|check| check.adds).unwrap_or_default();
        let mut always = adds.only().map(Addends::split).unwrap_or(adds);
        let mut modifiers = Vec::new();
        always.0.retain(|term| {
            let modifier = self.modifier(term);
            modifier.map(|modifier| modifiers.push(modifier)).is_none()
        });
        (always.into(), modifiers)
    }

    fn modifier<F: From<Addends<'r>>>(&self, term: &Addend<'r>) -> Option<Modifier<F>> {
        let [when, amount, otherwise] = tree::call(term.formula, Function::If)?;
        (!term.is_taken && otherwise.whole() == Some(0)).then(|| Modifier {
            amount: blank(amount),
            when: self.condition(Some(when)),
        })
    }
}

impl Modifier<String> {
    /// All that a check adds, as one formula.
    pub fn added_to(always: &str, modifiers: &[Self], checks: &Checks) -> String {
        let terms = modifiers
            .iter()
            .map(|Self { amount, when }| format!("if({}, {amount}, 0)", when.formula(checks)));
        let always = (!always.is_empty()).then(|| Surroundings::AsSum.fit(always));
        let terms: Vec<String> = always.into_iter().chain(terms).collect();
        terms.join(" + ")
    }
}
