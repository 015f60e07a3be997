//! A definition for each term that has been used.

use super::conditions::CHECK;
use super::nouns::{heading, is_state};
use super::procedure::addends;
use super::{Describer, sentence};
use crate::dice::Expr;
use crate::rule::language::Type;
use crate::rule::{Input, Role, Setting};
use crate::text::{either, listed, only_if, with_article};

/// What some sentences leave to be explained.
#[derive(Default)]
pub struct Glossary {
    /// Each term, with its meaning.
    pub lines: Vec<(String, String)>,
    /// The names that were spoken of, among them tables and `turn`, which no line defines.
    pub names: Vec<String>,
}

impl Describer<'_> {
    /// Defines the terms that have been mentioned and that `is_used` accepts by their words, and
    /// those that their definitions mention in turn.
    pub fn glossary(&self, is_used: impl Fn(&str) -> bool) -> Glossary {
        self.mentioned
            .borrow_mut()
            .retain(|_, words| words.iter().any(|words| is_used(words)));
        let mut glossary = Glossary::default();
        loop {
            let mentioned = self.mentioned.borrow();
            let Some(name) = mentioned.keys().nth(glossary.names.len()).cloned() else {
                return glossary;
            };
            drop(mentioned);
            glossary.lines.extend(self.define(&name));
            glossary.names.push(name);
        }
    }

    /// Some sentences, and then a definition of each term in them.
    pub fn with_terms(&self, mut sentences: Vec<String>) -> Vec<String> {
        let glossary = self.glossary(|words| sentences.iter().any(|said| said.contains(words)));
        let terms = glossary.lines.iter();
        sentences.extend(terms.map(|(term, meaning)| format!("{term}: {meaning}")));
        sentences
    }

    fn define(&self, name: &str) -> Option<(String, String)> {
        if name == CHECK {
            let success = self.success(&self.contest()?);
            return Some(("Success".into(), sentence(&format!("If {success}"))));
        }
        let creature = &self.rule.words.creature;
        let noun = self.rule.noun(name);
        let meaning = match &self.rule.definitions.get(name)?.role {
            Role::Table(_) | Role::Result { .. } => return None,
            Role::Value { own: false, .. } if name == "roll" => return None,
            Role::Value { .. } if name == "turn" => {
                // Its steps are set out apart, but they may have terms of their own.
                self.turn_steps();
                return None;
            }
            Role::Value { own, each_kind, .. } => {
                let is_rolled =
                    self.rule.rolls(&self.body(name)?) && self.changes.about(name).is_none();
                let is_shared = !self.procedure.rule.each_outcomes.is_empty();
                let how = match () {
                    _ if !is_rolled => String::new(),
                    _ if *own => format!(" Roll it for each {creature}."),
                    _ if *each_kind && self.scope.may_be_mixed => " Roll it for each kind.".into(),
                    _ if is_shared => " Roll it once for all.".into(),
                    _ => " Roll it once in each attempt.".into(),
                };
                sentence(&self.about(name)?) + &how
            }
            // The rows of the table are its values.
            Role::Input(input) if input.creature && self.scope.sets(name) => return None,
            Role::Input(input) => self.input(name, input)?,
            Role::Counter { .. } | Role::OwnCounter { .. } => {
                let start = self.body(name)?;
                let is_own = self.rule.is_own_counter(name);
                let start = match (start.truth(), self.rule.definitions[name].value_type) {
                    (Some(false), _) if is_own && is_state(&noun) => {
                        format!("no {creature} starts {noun}")
                    }
                    (Some(holds), _) => format!("at first, {}", self.switch(name, holds)),
                    (_, Type::Truth) => {
                        format!("at first, this applies if {}", self.clause(&start))
                    }
                    _ if is_own => format!("each {creature} starts with {}", self.whole(&start)),
                    _ => format!("starts at {}", self.whole(&start)),
                };
                let about = self.own_words(name);
                Vec::from_iter(about.iter().chain([&start]).map(|said| sentence(said))).join(" ")
            }
        };
        Some((heading(&noun), meaning))
    }

    /// What an input is, and how it is found. `None` if its name says all that there is to say.
    fn input(&self, name: &str, input: &Input) -> Option<String> {
        let says_no_more = format!("'s {}.", self.rule.noun(name));
        let about = self.own_words(name).map(|about| sentence(&about));
        let mut sentences = Vec::from_iter(about.filter(|about| !about.ends_with(&says_no_more)));
        if !input.one_of.is_empty() && sentences.is_empty() {
            sentences.push(sentence(&either(input.one_of.iter().map(Setting::exactly))));
        }
        let default = self.body(name).filter(|_| input.plain_default().is_none());
        if self.goes_by_size(name) {
            sentences.push("It goes by name, or else by Hit Dice.".into());
        } else if let Some(default) = default.map(|default| self.whole(&default)) {
            let creature = &self.rule.words.creature;
            sentences.push(match input.creature {
                true => format!("Unless the {creature} has its own, it is {default}."),
                false => sentence(&default),
            });
        }
        if input.singles_out() {
            sentences.extend(self.exceptions(name, input));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// What an input is against the creatures that it singles out, and what is added against any.
    fn exceptions(&self, name: &str, input: &Input) -> impl Iterator<Item = String> {
        let said = |value: &Setting| {
            self.term(&value.clone().formula(&input.default.span))
                .whole()
        };
        let mut values = Vec::new();
        for own in &input.against {
            let creature = with_article(&own.creature);
            values.push(format!("{} against {creature}", said(&own.value)));
        }
        let set = self.scope.setting(name).filter(|_| !input.fixed).cloned();
        if let Some(usual) = set.or(input.plain_default())
            && !self.scope.varying.contains(&name)
        {
            values.push(format!(
                "{}{}",
                only_if(!values.is_empty(), "otherwise "),
                said(&usual)
            ));
        }
        let additions = input.plus_against.iter().map(|own| {
            let added = own.value.to_string();
            let creature = with_article(&own.creature);
            match added.strip_prefix('-') {
                Some(taken) => format!("{taken} less against {creature}"),
                None => format!("{added} more against {creature}"),
            }
        });
        let both = [listed(values), listed(additions)].into_iter();
        both.filter(|said| !said.is_empty())
            .map(|said| format!("It is {said}."))
    }

    /// Puts one of the rule's names in the glossary.
    pub fn explain(&self, name: &str) {
        self.mention(name, self.rule.noun(name));
    }

    /// What the rule says about a value, or else its formula in English.
    pub(super) fn about(&self, name: &str) -> Option<String> {
        if let Some(own) = self.own_words(name) {
            return Some(own);
        }
        let body = self.body(name)?;
        Some(match self.rule.definitions[name].value_type {
            Type::Truth => format!("{} if {}", self.switch(name, true), self.clause(&body)),
            _ => self.whole(&body),
        })
    }

    /// A term's formula, as the procedure has it.
    pub(super) fn body(&self, name: &str) -> Option<Expr> {
        let folded = self.folder.borrow_mut().body(name)?;
        let played = self.procedure.rule.definitions.get(name);
        let played = played.and_then(|term| term.formula());
        Some(played.cloned().unwrap_or(folded))
    }

    /// Whether any dice lie behind a name.
    pub(super) fn is_rolled(&self, name: &str) -> bool {
        let formula = |name: &str| self.rule.definitions.get(name)?.formula();
        let has_dice = |name: &str| formula(name).is_some_and(|it| self.rule.rolls(it));
        let reads_dice = |value| self.read_by(value).into_iter().any(has_dice);
        !self.rule.is_counter(name) && (has_dice(name) || formula(name).is_some_and(reads_dice))
    }

    /// The parts that are added up to make the Turn number, each in English.
    pub fn turn_steps(&self) -> Vec<String> {
        let Some(formula) = self.body("turn") else {
            return Vec::new();
        };
        let step = |(at, (is_taken, part)): (usize, (bool, &Expr))| {
            let verb = match (at, is_taken) {
                (_, true) => "Subtract",
                (0, _) => "Start with",
                _ => "Add",
            };
            format!("{verb} {}", self.whole(part))
        };
        let parts = addends(&formula).into_iter();
        parts.enumerate().map(step).collect()
    }
}
