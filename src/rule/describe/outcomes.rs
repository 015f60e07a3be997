//! Outcomes in English: when each one happens, and what it does.

use super::nouns::{heading, plain};
use super::phrase::{Phrase, Sum, Test};
use super::{Describer, sentence};
use crate::dice::Expr;
use crate::number::Number;
use crate::rule::{Outcome, Role, Rule};
use crate::text::listed;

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

impl<'r> Describer<'r, '_> {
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
        let effect = self.effect(told.outcome);
        // A rule's own account of the effect may say how long it lasts.
        let is_timed = effect
            .as_ref()
            .is_some_and(|effect| effect.contains("round"));
        sentences.extend(effect);
        sentences.extend(self.duration(told).filter(|_| !is_timed));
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
        let mut amounts = counted.iter().map(|(_, amount)| self.folder.number(amount));
        if !counted.is_empty() && amounts.all(|amount| amount.is_nothing()) {
            return None;
        }
        Some(sentence(&self.prose(effect))).filter(|effect| !effect.is_empty())
    }

    pub(super) fn counted_keys(&self) -> impl Iterator<Item = &'r str> + use<'r> {
        let results = self.rule.results();
        ["destroyed", "turned"].into_iter().chain(results)
    }

    /// What those that an outcome affects are then called: `destroyed`, `stunned`.
    pub fn states(&mut self, outcome: &'r Outcome) -> Vec<String> {
        let mut states = Vec::new();
        for key in self.counted_keys() {
            let amount = outcome.sets.get(key);
            if amount.is_some_and(|(_, amount)| !self.folder.number(amount).is_nothing()) {
                states.push(self.state(key));
            }
        }
        states
    }

    /// The same for an outcome of one creature, with a verb: `is turned and may be destroyed`.
    pub fn fate(&mut self, outcome: &'r Outcome) -> String {
        let mut sure = Vec::new();
        let mut possible = Vec::new();
        for key in self.counted_keys() {
            let Some((_, holds)) = outcome.sets.get(key) else {
                continue;
            };
            match self.folder.test(holds) {
                Test::Settled(false) => {}
                Test::Settled(true) => sure.push(self.state(key)),
                _ => possible.push(self.state(key)),
            }
        }
        let parts = [("is", sure), ("may be", possible)].into_iter();
        let parts = parts.filter(|(_, states)| !states.is_empty());
        listed(parts.map(|(verb, states)| format!("{verb} {}", listed(states))))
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
            let again = format!("the {} ", rule.words.creature);
            sentences.push(sentence(&match said.strip_prefix(&again) {
                Some(rest) if told.is_each && !sentences.is_empty() => format!("it {rest}"),
                _ => said,
            }));
            let is_result = rule.results().any(|result| result == key);
            let about = self.changes.about(key).filter(|_| is_result);
            sentences.extend(about.map(|about| sentence(&self.prose(about))));
        }
        sentences.extend(self.damage(told));
        self.voice.has_rolled = false;
        sentences.retain(|sentence| !sentence.is_empty());
        sentences
    }

    fn amount(&mut self, told: &Told<'r>, key: &str, formula: &'r Expr) -> Option<String> {
        let rule = self.rule;
        let state = self.state(key);
        let mut phrase = self.folder.number(formula);
        let value = phrase
            .name()
            .and_then(|name| rule.definitions.get_key_value(name));
        if let Some((name, _)) = value {
            if let (Some(about), Some(_)) = (self.changes.about(name), rule.value(name)) {
                let about = self.prose(about);
                return Some(match state.as_str() {
                    "turned" => format!("this turns {about}"),
                    "destroyed" => format!("this destroys {about}"),
                    _ => format!("{state}: {about}"),
                });
            }
            let mut conditions = rule.all_outcomes().flat_map(|rival| &rival.when);
            let is_tested = conditions.any(|when| when.names().any(|read| read == name));
            if !is_tested && !self.has_mentioned(name) {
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

    fn damage(&mut self, told: &Told<'r>) -> Option<String> {
        let outcome = told.outcome;
        let damage = self.folder.number(outcome.damage.as_ref()?);
        let damaged = outcome
            .damaged
            .as_ref()
            .map(|some| self.folder.number(some));
        if damage.is_nothing() || damaged.as_ref().is_some_and(Phrase::is_nothing) {
            return None;
        }
        let creature = &self.rule.words.creature;
        let whom = match damaged.filter(|some| !self.voice.is_everyone(some)) {
            _ if told.is_each => format!("the {creature}"),
            Some(_) if self.is_damaged_as_turned(outcome) => "each of them".into(),
            Some(some) => format!("each of {}", self.voice.amount(&some).alone()),
            None => format!("each {creature}"),
        };
        let said = self.voice.number(&damage).whole();
        let once = match damage.has_dice() && !told.is_each {
            true => ", rolled once for all",
            false => "",
        };
        Some(sentence(&match super::amounts::is_plain(&damage) {
            true => format!("{whom} takes {said} damage{once}"),
            false if said.ends_with("damage") => format!("{whom} takes {said}"),
            false => format!("{whom} takes damage equal to {said}{once}"),
        }))
    }

    fn is_damaged_as_turned(&mut self, outcome: &'r Outcome) -> bool {
        let turned = outcome
            .sets
            .get("turned")
            .map(|(_, turned)| self.folder.number(turned));
        turned
            == outcome
                .damaged
                .as_ref()
                .map(|damaged| self.folder.number(damaged))
    }

    /// How long its effect lasts.
    fn duration(&mut self, told: &Told<'r>) -> Option<String> {
        let outcome = told.outcome;
        let rounds = outcome
            .for_rounds
            .as_ref()
            .map(|rounds| self.folder.number(rounds));
        let lasts = rounds.map(|rounds| match super::amounts::is_plain(&rounds) {
            _ if rounds.integer() == Some(1) => "This lasts one round.".into(),
            true => format!("This lasts {} rounds.", self.voice.number(&rounds).within()),
            false => format!(
                "This lasts as many rounds as {}.",
                self.voice.number(&rounds).whole()
            ),
        });
        let until = outcome.until.as_ref().map(|until| self.folder.test(until));
        let creature = &self.rule.words.creature;
        let frees = until.filter(|until| !until.is_never()).map(|until| {
            let when = self.voice.when(&until);
            format!("At the end of each round, each such {creature} recovers {when}.")
        });
        let sentences = Vec::from_iter(lasts.into_iter().chain(frees));
        (!sentences.is_empty()).then(|| sentences.join(" "))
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
            if matches!(role, Some(Role::Counter { .. } | Role::OwnCounter { .. })) {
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
        let spent = self.folder.number(spent);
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
    pub(super) fn spends_all(&mut self) -> bool {
        let outcomes = &self.rule.outcomes;
        let mut amounts = outcomes.iter().map(|outcome| outcome.sets.get("spent"));
        outcomes.len() > 1
            && amounts.all(|spent| {
                spent.is_some_and(|(_, spent)| self.voice.is_everyone(&self.folder.number(spent)))
            })
    }

    fn counter(&mut self, name: &'r str, next: &'r Expr) -> Option<String> {
        let now = self.folder.named(name);
        let next = self.folder.number(next);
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
}

impl Rule {
    /// What an outcome is called, with a capital: `Crumbling critical`.
    pub(crate) fn outcome_title(&self, outcome: &Outcome) -> String {
        let own = self.words.outcomes.get(&outcome.name);
        match own.and_then(|own| own.name.as_ref()) {
            Some(name) => heading(&name.text),
            None => heading(&plain(&outcome.name)),
        }
    }
}
