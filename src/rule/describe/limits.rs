//! The terms of an encounter in English: attempts, targets, mixed groups and wounds.

use super::phrase::Phrase;
use super::{Describer, sentence};
use crate::rule::terms::EndsOn;

impl<'r> Describer<'r, '_> {
    fn most_attempts(&mut self) -> Option<Phrase> {
        let attempts = self.rule.encounter.attempts.as_ref()?;
        Some(self.folder.number(attempts))
    }

    pub(super) fn allows_retries(&mut self) -> bool {
        let most = self.most_attempts();
        most.is_none_or(|most| most.span().most > 1.0)
    }

    /// The limits on attempts, in sentences.
    pub fn attempts(&mut self) -> Option<String> {
        let rule = self.rule;
        let priest = &rule.words.priest;
        let name = rule.encounter.attempts.as_ref();
        let name = name.and_then(|attempts| self.folder.number(attempts).name().map(String::from));
        let most = match name.and_then(|name| rule.definitions.get_key_value(&name)) {
            Some((name, _)) => Some(self.folder.body(name)),
            None => self.most_attempts(),
        };
        let mut sentences = Vec::from_iter(most.map(|most| match most.integer() {
            Some(0) => format!("The {priest} has no attempt."),
            Some(1) => format!("The {priest} has one attempt."),
            Some(most) => format!("The {priest} has {most} attempts."),
            None => format!(
                "The {priest} has this many attempts: {}.",
                self.voice.number(&most).whole()
            ),
        }));
        if self.allows_retries() && self.spends_all() {
            let creature = &rule.words.creature;
            sentences.push(format!("No {creature} can be targeted twice."));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// Which creatures each attempt targets, unless that is simply all of them.
    pub fn targets(&mut self) -> Option<String> {
        let rule = self.rule;
        let terms = &rule.encounter;
        let mut sentences = Vec::new();
        let is_mixed = self.scope.may_be_mixed && terms.all_kinds;
        let limits = [
            (&terms.targets, " of each kind"),
            (&terms.total_targets, " in all"),
        ];
        for (limit, extent) in limits {
            let limit = limit.as_ref().map(|limit| self.folder.number(limit));
            if let Some(limit) = limit.filter(|limit| !self.voice.is_everyone(limit)) {
                let amount = self.voice.amount(&limit).alone();
                let extent = if is_mixed { extent } else { "" };
                let how = terms
                    .at_random
                    .as_ref()
                    .map_or("", |_| ", picked at random");
                sentences.push(format!("Each attempt targets {amount}{extent}{how}."));
            }
        }
        if let Some(budget) = &terms.budget {
            let cost = terms
                .cost
                .as_ref()
                .map_or("1".into(), |cost| self.number(cost));
            sentences.push(format!(
                "Each attempt has a budget of {}. Each {} that it targets costs {cost}, until the next cannot be paid for.",
                self.number(budget),
                rule.words.creature
            ));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// How an attempt meets several kinds, if it can, and if it does not simply take the first.
    pub fn mixed_groups(&mut self) -> Option<String> {
        let terms = &self.rule.encounter;
        if !self.scope.may_be_mixed || !terms.all_kinds && terms.order.is_none() {
            return None;
        }
        let faces = if terms.all_kinds {
            "every kind"
        } else {
            "one kind"
        };
        let mut said = format!("in a mixed group, each attempt faces {faces}");
        if let Some(order) = &terms.order {
            said += &match self.folder.number(order) {
                order if order.name() == Some("hd") => ", the weakest first".into(),
                order => format!(
                    ", from the lowest up by {}",
                    self.voice.number(&order).whole()
                ),
            };
        }
        let ending = match terms.ends_on {
            _ if !self.allows_retries() => "",
            EndsOn::EveryKind => "",
            EndsOn::AnyKind => " A failure against any kind ends the attempts.",
            EndsOn::AnyKindAtOnce => {
                " A failure against any kind stops it there, and ends the attempts."
            }
        };
        Some(sentence(&said) + ending)
    }

    /// What damage does, if any outcome here deals some.
    pub fn wounds(&mut self) -> Option<String> {
        let rule = self.rule;
        let outcomes = self.outcomes();
        outcomes.iter().find(|told| told.outcome.damage.is_some())?;
        let words = &rule.words;
        let mut said = format!(
            "At 0 hit points, the {} is {}.",
            words.creature, words.destroyed
        );
        if self.allows_retries() {
            said += " Wounds last from one attempt to the next.";
        }
        if let Some(hit_points) = &rule.encounter.hit_points {
            said += &format!(" Its hit points are {}.", self.number(hit_points));
        }
        Some(said)
    }
}
