//! Outcomes in English: when each one happens, and what it does.

use super::nouns::{heading, plain};
use super::phrase::{Phrase, Sum, Test};
use super::{Speller, sentence};
use crate::dice::Expr;
use crate::number::Number;
use crate::rule::{Outcome, Role};

/// How many earlier outcomes a condition is narrowed by.
const MOST_RIVALS: usize = 24;

/// Words that can follow "are", though they do not end in "ed".
const STATES: &[&str] = &[
    "afraid", "asleep", "blind", "bound", "broken", "burnt", "dead", "frozen", "held", "helpless",
    "hit", "hurt", "prone", "shaken", "slain", "smitten", "stricken", "struck",
];

/// An outcome that can happen.
#[derive(Clone)]
pub struct Told<'r> {
    pub outcome: &'r Outcome,
    /// Its place among the rule's outcomes, or among those of each creature.
    pub index: usize,
    pub is_each: bool,
    /// What is left of its condition once the earlier outcomes have had their turn.
    test: Test,
    /// Whether the condition can hold when an earlier one does, and so needs an "otherwise".
    overlaps: bool,
}

impl Told<'_> {
    /// Whether it is what happens when nothing else does.
    pub fn is_fallback(&self) -> bool {
        self.test.is_always()
    }
}

impl<'r> Speller<'r, '_> {
    /// Those that can happen, in the order in which they are tried: each creature's come first.
    pub fn outcomes(&mut self) -> Vec<Told<'r>> {
        let rule = self.rule;
        let mut told = self.possible(&rule.each_outcomes, true);
        told.extend(self.possible(&rule.outcomes, false));
        told
    }

    fn possible(&mut self, outcomes: &'r [Outcome], is_each: bool) -> Vec<Told<'r>> {
        let mut earlier: Vec<Test> = Vec::new();
        let mut told = Vec::new();
        for (index, outcome) in outcomes.iter().enumerate() {
            let whole = self.condition(outcome);
            let mut test = whole.clone();
            let mut overlaps = earlier.len() > MOST_RIVALS;
            let mut rest = Test::Settled(true);
            for rival in earlier.iter().take(MOST_RIVALS) {
                match test.after(rival).filter(|_| !whole.is_always()) {
                    Some(narrowed) => test = narrowed,
                    None => overlaps = true,
                }
                rest = Test::all(vec![rest, rival.clone().negated()]);
            }
            if Test::all(vec![rest, test.clone()]).is_never() {
                continue;
            }
            told.push(Told {
                outcome,
                index,
                is_each,
                test,
                overlaps,
            });
            if whole.is_always() {
                break;
            }
            earlier.push(whole);
        }
        told
    }

    pub(super) fn condition(&mut self, outcome: &'r Outcome) -> Test {
        let when = outcome.when.as_ref();
        when.map_or(Test::Settled(true), |when| self.folder.test(when))
    }

    /// Whether a later attempt may need another roll than the first does.
    pub fn conditions_drift(&mut self) -> bool {
        let rule = self.rule;
        let mut conditions = rule.all_outcomes().flat_map(|outcome| &outcome.when);
        self.allows_retries() && conditions.any(|when| self.folder.drifts(when))
    }

    /// Such as `On 7 or more` or `Otherwise`, or nothing if the outcome always happens.
    pub fn when(&mut self, told: &Told<'r>) -> Option<String> {
        let rule = self.rule;
        let rivals = match told.is_each {
            true => &rule.each_outcomes,
            false => &rule.outcomes,
        };
        let own = rule.words.outcomes.get(&told.outcome.name);
        let own = own.filter(|own| self.changes.spare_condition(&own.when, rivals));
        if let Some(when) = own.and_then(|own| self.text(&own.when, " ")) {
            return Some(heading(when.trim_end_matches(['.', ':', ','])));
        }
        match (told.is_fallback(), told.overlaps) {
            (true, overlaps) => overlaps.then(|| "Otherwise".into()),
            (false, true) => Some(format!("Otherwise, {}", self.voice.when(&told.test))),
            (false, false) => Some(heading(&self.voice.when(&told.test))),
        }
    }

    /// All that it does, in sentences.
    pub fn does(&mut self, told: &Told<'r>) -> String {
        let mut sentences = self.amounts(told);
        sentences.extend(self.effect(told.outcome));
        sentences.extend(self.aftermath(told));
        if sentences.is_empty() {
            sentences.push(match told.is_each {
                true => format!("The {} is not affected.", self.rule.words.creature),
                false => "Nothing happens.".into(),
            });
        }
        sentences.join(" ")
    }

    /// Whether it has any bearing on creatures, or on later attempts.
    pub fn is_idle(&mut self, told: &Told<'r>) -> bool {
        self.amounts(told).is_empty()
            && self.effect(told.outcome).is_none()
            && self.aftermath(told).is_empty()
    }

    /// The rule's own account of what an outcome does to those that it affects.
    pub fn effect(&mut self, outcome: &'r Outcome) -> Option<String> {
        let effect = self.changes.effect(outcome)?;
        let counted = self.counted_keys().filter_map(|key| outcome.sets.get(key));
        let counted: Vec<_> = counted.collect();
        let mut amounts = counted.iter().map(|(_, amount)| self.folder.phrase(amount));
        if !counted.is_empty() && amounts.all(|amount| amount.is_nothing()) {
            return None;
        }
        Some(sentence(&self.prose(effect))).filter(|effect| !effect.is_empty())
    }

    fn counted_keys(&self) -> impl Iterator<Item = &'r str> + use<'r> {
        let results = self.rule.results();
        ["destroyed", "turned"].into_iter().chain(results)
    }

    /// What those that an outcome affects are then called: `destroyed`, `stunned`.
    pub fn states(&mut self, outcome: &'r Outcome) -> Vec<String> {
        let mut states = Vec::new();
        for key in self.counted_keys() {
            let amount = outcome.sets.get(key);
            if amount.is_some_and(|(_, amount)| !self.folder.phrase(amount).is_nothing()) {
                states.push(self.state(key));
            }
        }
        states
    }

    fn state(&self, key: &str) -> String {
        match key {
            "destroyed" => self.rule.words.destroyed.clone(),
            "turned" => self.rule.words.turned.clone(),
            result => self.rule.noun(result),
        }
    }

    /// How many are destroyed, turned, or under each result.
    pub fn amounts(&mut self, told: &Told<'r>) -> Vec<String> {
        let rule = self.rule;
        let outcome = told.outcome;
        let own = rule.words.outcomes.get(&outcome.name);
        let own = own.filter(|own| self.changes.spare_amounts(&own.does, outcome));
        if let Some(does) = own.and_then(|own| self.text(&own.does, " ")) {
            return vec![sentence(&does)];
        }
        let mut sentences = Vec::new();
        let conditions = rule.all_outcomes().flat_map(|rival| &rival.when);
        self.voice.has_rolled = conditions.count() > 0 && !told.is_each;
        for key in self.counted_keys() {
            let amount = outcome.sets.get(key);
            let Some(said) = amount.and_then(|(_, amount)| self.amount(told, key, amount)) else {
                continue;
            };
            sentences.push(sentence(&said));
            let is_result = rule.results().any(|result| result == key);
            let about = self.changes.about(key).filter(|_| is_result);
            sentences.extend(about.map(|about| sentence(&self.prose(about))));
        }
        self.voice.has_rolled = false;
        sentences.retain(|sentence| !sentence.is_empty());
        sentences
    }

    fn amount(&mut self, told: &Told<'r>, key: &str, formula: &'r Expr) -> Option<String> {
        let rule = self.rule;
        let state = self.state(key);
        let mut phrase = self.folder.phrase(formula);
        let value = phrase
            .name()
            .and_then(|name| rule.definitions.get_key_value(name));
        if let Some((name, _)) = value {
            if let (Some(about), Some(_)) = (self.changes.about(name), rule.value(name)) {
                return Some(format!("{state}: {}", self.prose(about)));
            }
            if !self.has_mentioned(name) {
                phrase = self.folder.unless_shared(name);
            }
        }
        if phrase.is_nothing() {
            return None;
        }
        let first_word = state.split(' ').next().unwrap_or_default();
        let is_state = first_word.ends_with("ed")
            || STATES.contains(&first_word)
            || ["turned", "destroyed"].contains(&key);
        if !told.is_each {
            let amount = self.voice.amount(&phrase);
            return Some(match is_state {
                true => amount.are(&state),
                false => format!("{state}: {}", amount.alone()),
            });
        }
        let verb = if is_state { "is" } else { "counts as" };
        let said = format!("the {} {verb} {state}", rule.words.creature);
        Some(match Test::of(phrase) {
            Test::Settled(_) => said,
            test => format!("{said} {}", self.voice.when(&test)),
        })
    }

    /// What it means for later attempts, if there can be any.
    fn aftermath(&mut self, told: &Told<'r>) -> Vec<String> {
        if !self.allows_retries() {
            return Vec::new();
        }
        let rule = self.rule;
        let outcome = told.outcome;
        let ends = outcome.ends.as_ref().map(|ends| self.folder.test(ends));
        let no_more = format!("The {} cannot try again", rule.words.priest);
        if ends.as_ref().is_some_and(Test::is_always) {
            return vec![sentence(&no_more)];
        }
        let mut sentences = Vec::from_iter(self.spent(told));
        for (name, (_, next)) in &outcome.sets {
            let role = rule.definitions.get(name).map(|named| &named.role);
            if matches!(role, Some(Role::Counter { .. })) {
                sentences.extend(self.counter(name, next));
            }
        }
        if let Some(ends) = ends.filter(|ends| !ends.is_never()) {
            sentences.push(format!("{no_more} {}", self.voice.when(&ends)));
        }
        sentences.iter().map(|said| sentence(said)).collect()
    }

    fn spent(&mut self, told: &Told<'r>) -> Option<String> {
        let (_, spent) = told.outcome.sets.get("spent")?;
        let spent = self.folder.phrase(spent);
        if spent.is_nothing() || self.spends_all() {
            return None;
        }
        let again = "cannot be targeted again";
        Some(match (told.is_each, self.voice.is_everyone(&spent)) {
            (true, _) => match Test::of(spent) {
                Test::Settled(_) => format!("it {again}"),
                test => format!("it {again} {}", self.voice.when(&test)),
            },
            (false, true) => format!("those that stay {again}"),
            (false, false) => {
                let number = self.voice.number(&spent).whole();
                format!("of those that stay, this many {again}: {number}")
            }
        })
    }

    /// Whether every outcome spends all its targets, which need then be said only once.
    fn spends_all(&mut self) -> bool {
        let outcomes = &self.rule.outcomes;
        let mut amounts = outcomes.iter().map(|outcome| outcome.sets.get("spent"));
        outcomes.len() > 1
            && amounts.all(|spent| {
                spent.is_some_and(|(_, spent)| self.voice.is_everyone(&self.folder.phrase(spent)))
            })
    }

    fn counter(&mut self, name: &'r str, next: &'r Expr) -> Option<String> {
        let now = self.folder.named(name);
        let next = self.folder.phrase(next);
        if next == now {
            return None;
        }
        let counter = self.voice.number(&now).within();
        let terms = Sum::of(next.clone()).terms;
        if !terms.contains(&(Number::ONE, now.clone())) {
            return Some(format!(
                "{counter} becomes {}",
                self.voice.number(&next).whole()
            ));
        }
        let step = Sum::of(next.minus(now));
        let mut factors = step.terms.iter().map(|(factor, _)| *factor);
        let falls = step.constant <= Number::ZERO && factors.all(|factor| factor < Number::ZERO);
        let (verb, step) = match falls {
            true => ("down", Phrase::ZERO.minus(step.phrase())),
            false => ("up", step.phrase()),
        };
        let step = self.voice.number(&step).whole();
        Some(format!("{counter} goes {verb} by {step}"))
    }

    fn most_attempts(&mut self) -> Option<Phrase> {
        let attempts = self.rule.encounter.attempts.as_ref()?;
        Some(self.folder.phrase(attempts))
    }

    fn allows_retries(&mut self) -> bool {
        let most = self.most_attempts();
        most.is_none_or(|most| most.span().most > 1.0)
    }

    /// The limits on attempts, in sentences.
    pub fn attempts(&mut self) -> Option<String> {
        let rule = self.rule;
        let priest = &rule.words.priest;
        let name = rule.encounter.attempts.as_ref();
        let name = name.and_then(|attempts| self.folder.phrase(attempts).name().map(String::from));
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

    /// How many each attempt targets, unless that is all of them.
    pub fn targets(&mut self) -> Option<String> {
        let targets = self.folder.phrase(self.rule.encounter.targets.as_ref()?);
        if self.voice.is_everyone(&targets) {
            return None;
        }
        let amount = self.voice.amount(&targets).alone();
        Some(format!("Each attempt targets {amount}."))
    }
}

impl crate::rule::Rule {
    /// What an outcome is called, with a capital: `Crumbling critical`.
    pub(crate) fn outcome_title(&self, outcome: &Outcome) -> String {
        let own = self.words.outcomes.get(&outcome.name);
        match own.and_then(|own| own.name.as_ref()) {
            Some(name) => heading(&name.text),
            None => heading(&plain(&outcome.name)),
        }
    }
}
