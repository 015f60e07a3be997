//! Whether a rule's own words are still true.
//!
//! Words speak of some formulas. They are dropped once any of those, or anything that they read,
//! has been changed by a later file or a setting. A name in a blank is exempt, since the blank is
//! filled in afresh, and so are an input that chooses between the passages and a name that the
//! words hold `regardless_of`.

use std::collections::HashSet;

use super::scope::Scope;
use crate::dice::Expr;
use crate::error::Span;
use crate::rule::wording::{Prose, Reading, RuleText};
use crate::rule::{Outcome, Role, Rule};

pub struct Changes<'r> {
    rule: &'r Rule,
    /// The inputs that the cells set to something other than the rule's default.
    set: HashSet<&'r str>,
}

/// Some words, and what they make allowance for.
struct Claim<'r> {
    written: usize,
    exempt: HashSet<&'r str>,
}

impl<'r> Changes<'r> {
    pub fn new(rule: &'r Rule, scope: &Scope) -> Self {
        let set = rule.inputs().filter(|(name, input)| {
            let setting = scope.setting(name);
            let differs = setting.is_some() && setting != input.plain_default().as_ref();
            !input.fixed && !input.creature && (differs || scope.varying.contains(name))
        });
        // Words about all of a table's marks say too much where only one is in question.
        let narrowed = rule.book_table().filter(|_| scope.entry.is_some());
        Self {
            rule,
            set: set.map(|(name, _)| name).chain(narrowed).collect(),
        }
    }

    /// How many files came before the one that holds this place. Settings come after them all.
    fn age(&self, place: &Span) -> usize {
        let files = &self.rule.files;
        let is_its_file = |file: &Span| file.source.name == place.source.name;
        match files.iter().position(is_its_file) {
            Some(file) => file,
            None if self.rule.is_setting(place) => files.len(),
            None => 0,
        }
    }

    fn claim(&self, prose: &'r Prose) -> Claim<'r> {
        Claim {
            written: self.age(&prose.span),
            exempt: prose.blanks().collect(),
        }
    }

    fn claim_of(&self, text: &'r RuleText) -> Option<Claim<'r>> {
        let mut claim = self.claim(&text.passages.first()?.prose);
        for passage in &text.passages {
            let choosers = passage.when.iter().flat_map(Expr::names);
            let inputs = choosers.filter(|name| self.rule.input(name).is_some());
            claim.exempt.extend(passage.prose.blanks().chain(inputs));
            let harmless = passage.regardless_of.iter();
            claim.exempt.extend(harmless.map(|(name, _)| name.as_str()));
        }
        Some(claim)
    }

    fn is_later(&self, place: &Span, claim: &Claim) -> bool {
        self.age(place) > claim.written
    }

    fn alter(&self, claim: &Claim, formulas: impl IntoIterator<Item = &'r Expr>) -> bool {
        let mut pending: Vec<_> = formulas.into_iter().collect();
        let mut seen = HashSet::new();
        while let Some(formula) = pending.pop() {
            if self.is_later(&formula.span, claim) {
                return true;
            }
            for name in formula.names() {
                let Some(definition) = self.rule.definitions.get(name) else {
                    continue;
                };
                if self.singles_out_later(name, claim) {
                    return true;
                }
                if claim.exempt.contains(name) || !seen.insert(name) {
                    continue;
                }
                match &definition.role {
                    // Choosing a creature changes nothing about the rule.
                    Role::Input(input) if input.creature && input.fixed => {}
                    Role::Input(_) | Role::Table(_) if self.set.contains(name) => return true,
                    Role::Input(input) => pending.push(&input.default),
                    Role::Value { formula, .. }
                    | Role::Counter { start: formula }
                    | Role::OwnCounter { start: formula } => {
                        pending.push(formula);
                    }
                    _ if self.is_later(&definition.span, claim) => return true,
                    _ => {}
                }
            }
        }
        false
    }

    /// A blank holds one value, so it cannot allow for another against some creatures.
    fn singles_out_later(&self, name: &str, claim: &Claim) -> bool {
        self.rule.input(name).is_some_and(|input| {
            let mut apart = input.against.iter().chain(&input.plus_against);
            apart.any(|own| self.is_later(&own.span, claim))
        })
    }

    fn rename(&self, claim: &Claim) -> bool {
        let renamed = self.rule.words.renamed.as_ref();
        renamed.is_some_and(|place| self.is_later(place, claim))
    }

    /// Whether text about the whole rule still holds.
    pub fn spare(&self, text: &'r RuleText) -> bool {
        let rule = self.rule;
        self.claim_of(text).is_some_and(|claim| {
            let outcomes = rule.all_outcomes().flat_map(Outcome::formulas);
            let terms = rule.encounter.formulas();
            let reshaped = rule.reshaped.as_ref();
            !reshaped.is_some_and(|place| self.is_later(place, &claim))
                && !self.rename(&claim)
                && !self.alter(&claim, outcomes.chain(terms))
        })
    }

    /// The wording of a condition rests on the other outcomes too, since the first that fits wins.
    pub fn spare_condition(&self, text: &'r RuleText, rivals: &'r [Outcome]) -> bool {
        self.claim_of(text).is_some_and(|claim| {
            let mut places = rivals.iter().map(|rival| &rival.span);
            !places.any(|place| self.is_later(place, &claim))
                && !self.alter(&claim, rivals.iter().flat_map(|rival| &rival.when))
        })
    }

    pub fn spare_amounts(&self, text: &'r RuleText, outcome: &'r Outcome) -> bool {
        self.claim_of(text).is_some_and(|claim| {
            let told = outcome.sets.iter().filter(|(key, _)| key.is_counted());
            let amounts = told.map(|(_, (_, amount))| amount);
            let damage = outcome.damage.iter().chain(&outcome.damaged);
            !self.rename(&claim) && !self.alter(&claim, amounts.chain(damage))
        })
    }

    /// An effect outlives a change in how many are affected, but not a change in what befalls them.
    pub fn effect(&self, outcome: &'r Outcome) -> Option<&'r Prose> {
        let effect = outcome.effect.as_ref()?;
        let claim = self.claim(effect);
        let counted = outcome.sets.iter().filter(|(key, _)| key.is_counted());
        let counted: Vec<_> = counted.map(|(_, (place, _))| place).collect();
        let is_changed = counted.iter().any(|place| self.is_later(place, &claim));
        let may_do_otherwise = counted.len() > 1 || outcome.when.is_none();
        let ends = outcome.ends.as_ref();
        let is_stale = is_changed && (may_do_otherwise || has_dice(&effect.text))
            || ends.is_some_and(|ends| self.is_later(&ends.span, &claim) && counted.is_empty());
        let lasting = outcome.for_rounds.iter().chain(&outcome.until);
        (!is_stale && !self.alter(&claim, lasting)).then_some(effect)
    }

    /// What the rule says about a name, if that still holds.
    pub fn about(&self, name: &str) -> Option<&'r Prose> {
        let definition = self.rule.definitions.get(name)?;
        let about = definition.about.as_ref()?;
        match &definition.role {
            Role::Value { formula, .. } if self.alter(&self.claim(about), [formula]) => None,
            _ => Some(about),
        }
    }

    /// A reading allows for any input, but not for other formulas beneath what it is of.
    pub fn overturn(&self, reading: &'r Reading) -> bool {
        let rule = self.rule;
        let Some((of, _)) = &reading.of else {
            return false;
        };
        let mut claim = self.claim(&reading.text);
        claim.exempt.extend(rule.inputs().map(|(name, _)| name));
        let mut outcomes = rule.all_outcomes();
        let limits_retries = outcomes.any(|outcome| outcome.name == *of && outcome.ends.is_some());
        let attempts = rule.encounter.attempts.as_ref().filter(|_| limits_retries);
        let value = rule
            .value(of)
            .filter(|_| !claim.exempt.contains(of.as_str()));
        self.alter(&claim, value.into_iter().chain(attempts))
    }
}

/// Whether some text quotes dice, such as `2d6`.
fn has_dice(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(letter, next)| letter == 'd' && next.is_ascii_digit())
}
