//! The rule's text while one edit is made to it.

use std::path::Path;

use super::reading::{ParsedFormulas, RuleReading};
use crate::error::{Error, Result};
use crate::rule::clause::{Checks, Degree, Roller};
use crate::rule::file::{FileSlot, MergedFile, RuleFile, Section, among};
use crate::rule::{Consequence, Rule};
use crate::web::texts::Texts;

pub struct RuleDraft<'a> {
    /// The rule as it was before the edit.
    rule: &'a RuleReading<'a>,
    pub file: RuleFile,
    /// The checks as the edit means to leave them.
    pub checks: Checks,
    refusal: Option<Error>,
    released: Vec<String>,
}

impl<'a> RuleDraft<'a> {
    pub fn new(rule: &'a RuleReading<'a>) -> Result<Self> {
        Ok(Self {
            rule,
            file: RuleFile::parse(rule.file.own_file().span.text())?,
            checks: rule.checks.clone(),
            refusal: None,
            released: Vec::new(),
        })
    }

    /// Leaves the whole rule as it was.
    pub fn refuse(&mut self, error: Error) {
        self.refusal.get_or_insert(error);
    }

    pub fn attempt(&mut self, change: impl FnOnce(&mut RuleFile) -> Result<()>) {
        if let Err(error) = change(&mut self.file) {
            self.refuse(error);
        }
    }

    pub fn set(&mut self, slot: &FileSlot, text: &str) {
        self.attempt(|file| file.set(slot, text));
    }

    /// Sets it, or clears it if the text is empty.
    pub fn write(&mut self, slot: &FileSlot, text: &str) {
        match text.trim() {
            "" => self.clear(slot),
            _ => self.set(slot, text),
        }
    }

    /// Leaving a key out would bring back the parent's, so a variant has to say that there is none.
    pub fn clear(&mut self, slot: &FileSlot) {
        let is_amount = Consequence::TAKING
            .iter()
            .any(|taking| taking.name() == slot.key)
            || self.rule.is_result(&slot.key);
        let none = match slot.section {
            _ if !self.rule.inherits(slot) => return self.file.unset(slot),
            Section::Top | Section::Words | Section::OutcomeWords => return self.file.unset(slot),
            _ if slot.is_prose() => "",
            _ if slot.key == "when" => "true",
            Section::Outcome if is_amount => "0",
            _ => "false",
        };
        self.set(slot, none);
    }

    /// Gives a name a formula, under this heading and no other.
    pub fn define(&mut self, section: Section, name: &str, formula: &str) {
        let old = self.rule.value(name);
        if let Some(old) = old.filter(|old| old.section != section) {
            self.file.remove(old.section, name);
        } else if old.is_some_and(|old| old.text("formula").as_deref() == Some(formula)) {
            return;
        }
        self.set(&FileSlot::new(section, name, "formula"), formula);
    }

    /// Changes a key of a value or a result. A variant's replaces the parent's whole, so the
    /// parent's other keys are copied.
    pub fn amend(&mut self, slot: &FileSlot, text: &str) {
        let entry = self.rule.file.definitions.get(&slot.name);
        if let Some(entry) = entry.filter(|entry| !self.rule.file.is_own(&entry.span)) {
            for (key, field) in &entry.keys {
                self.set(&entry.slot(key), &field.typed());
            }
        }
        match text {
            "" if slot.is_optional() => self.file.unset(slot),
            _ => self.set(slot, text),
        }
    }

    pub fn remove(&mut self, name: &str) {
        if let Some(entry) = self.rule.file.definitions.get(name) {
            self.file.remove(entry.section, name);
        }
    }

    /// Has a name that the form kept out of sight removed, if the edit leaves it unused.
    pub fn release(&mut self, name: &str) {
        self.released.push(name.into());
    }

    /// The new text of the rule `name`. Its variants may use a name that it does not.
    pub fn finish(mut self, name: &str, files: &Texts, has_variants: bool) -> Result<String> {
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        let merged = |file: &RuleFile| merged_with(name, &file.to_string(), files);
        for roller in [Roller::Priest, Roller::Creature] {
            self.keep_ties(roller, merged)?;
        }
        for released in self.released.iter().filter(|_| !has_variants) {
            let with = merged(&self.file)?;
            let is_set = (with.outcomes.iter()).any(|outcome| outcome.get(released).is_some());
            let is_used = is_set || ParsedFormulas::of(&with).mentions(released) > 0;
            let Some(entry) = with.definitions.get(released) else {
                continue;
            };
            if is_used || entry.inherited {
                continue;
            }
            let mut without = self.file.clone();
            without.remove(entry.section, released);
            // The rule's words may speak of it.
            if Rule::checked(name, &merged(&without)?).is_ok()
                || Rule::checked(name, &with).is_err()
            {
                self.file = without;
            }
        }
        let encounter = &self.rule.file.encounter;
        if self.rule.parsed.read_what_is_paid()
            && !self.rule.has(&encounter.slot("budget"))
            && !ParsedFormulas::of(&merged(&self.file)?).read_what_is_paid()
        {
            // The cost came with a shared pool, which has gone.
            self.file.unset(&encounter.slot("cost"));
        }
        Ok(self.file.to_string())
    }

    /// A margin does not say who wins a tie. While no outcome does, a value has to.
    fn keep_ties(
        &mut self,
        roller: Roller,
        merged: impl Fn(&RuleFile) -> Result<MergedFile>,
    ) -> Result<()> {
        let (name, meant) = (roller.success_name(), self.checks.of(roller));
        let old = self.rule.value(name);
        if meant.is_none() && old.is_none() {
            return Ok(());
        }
        let mut without = self.file.clone();
        if let Some(old) = old {
            if ParsedFormulas::of(&merged(&self.file)?).mentions(name) > 0 {
                return Ok(());
            }
            without.remove(old.section, name);
        }
        let file = merged(&without)?;
        let formulas = ParsedFormulas::of(&file);
        let rule = RuleReading::new(&file, &formulas);
        let margin = (meant.zip(rule.checks.of(roller)))
            .filter(|(meant, found)| meant.wins_ties != found.wins_ties)
            .and_then(|(_, found)| rule.value(found.names.margin.as_ref()?));
        match margin {
            Some(margin) => {
                let success = self.checks.formula(roller, &Degree::Success);
                self.define(margin.section, name, &success);
            }
            None => self.file = without,
        }
        Ok(())
    }
}

/// The rule `name`, once it has this text.
pub fn merged_with(name: &str, text: &str, files: &Texts) -> Result<MergedFile> {
    MergedFile::read(Path::new(name), text, &among(files))
}
