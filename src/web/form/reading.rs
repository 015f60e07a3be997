//! The clauses of a rule that may have mistakes. A formula that cannot be read is left out.

use std::ops::Range;

use indexmap::IndexMap;

use crate::dice::{Expr, ExprKind, Given};
use crate::rule::clause::{Checks, Clauses, OutcomeFormulas, RuleFormulas};
use crate::rule::file::{FileEntry, FileSlot, MergedFile, Section};
use crate::rule::{HIT_POINTS, plural};
use crate::text::free_name;

/// Each is parsed from its own text, so a part's span is bytes of that.
pub struct ParsedFormulas(IndexMap<FileSlot, Expr>);

pub struct RuleReading<'a> {
    pub file: &'a MergedFile,
    pub parsed: &'a ParsedFormulas,
    pub clauses: Clauses<'a>,
    pub checks: Checks,
}

impl ParsedFormulas {
    pub fn of(file: &MergedFile) -> Self {
        let entries = (file.definitions.values()).chain(&file.outcomes);
        let slots = entries
            .chain([&file.encounter])
            .flat_map(|entry| entry.keys.keys().map(|key| entry.slot(key)));
        let parsed = slots.filter(FileSlot::holds_formula).filter_map(|slot| {
            let formula = file.parse(&file.text(&slot)).ok()?;
            Some((slot, formula))
        });
        Self(parsed.collect())
    }

    /// How often formulas read this name.
    pub fn mentions(&self, name: &str) -> usize {
        let names = self.0.values().flat_map(Expr::names);
        names.filter(|read| *read == name).count()
    }

    /// Whether a pool of Hit Dice is spent on creatures at their cost.
    pub fn read_what_is_paid(&self) -> bool {
        let mut givens = self.0.values().flat_map(Expr::givens);
        givens.any(|given| given == Given::Paid)
    }
}

impl<'a> RuleReading<'a> {
    pub fn new(file: &'a MergedFile, formulas: &'a ParsedFormulas) -> Self {
        let clauses = Clauses::among(gather(file, formulas));
        Self {
            file,
            parsed: formulas,
            checks: Checks {
                check: clauses.check(),
                save: clauses.save(),
            },
            clauses,
        }
    }

    pub fn formula(&self, slot: &FileSlot) -> Option<&'a Expr> {
        self.parsed.0.get(slot)
    }

    pub fn formulas(&self) -> impl Iterator<Item = (&'a FileSlot, &'a Expr)> + use<'a> {
        self.parsed.0.iter()
    }

    pub fn mentions(&self, name: &str) -> usize {
        self.parsed.mentions(name)
    }

    /// Whether the slot says anything. A variant may have switched its parent's off.
    pub fn has(&self, slot: &FileSlot) -> bool {
        let text = self.file.text(slot);
        let is_off = text == "false" || (text == "0" && slot.section.holds_outcomes());
        self.file.field(slot).is_some() && !(is_off && self.inherits(slot))
    }

    pub fn inherits(&self, slot: &FileSlot) -> bool {
        let entry = self.file.entry(slot.section, &slot.name);
        entry.is_some_and(|entry| entry.inherited_keys.contains(&slot.key))
    }

    pub fn value(&self, name: &str) -> Option<&'a FileEntry> {
        let entry = self.file.definitions.get(name)?;
        entry.section.holds_values().then_some(entry)
    }

    pub fn defined_in(&self, section: Section) -> impl Iterator<Item = &'a FileEntry> + use<'a> {
        let all = self.file.definitions.values();
        all.filter(move |entry| entry.section == section)
    }

    pub fn is_result(&self, key: &str) -> bool {
        is_result(self.file, key)
    }

    /// Whether the outcome turns or destroys creatures, or gives them a result.
    pub fn affects(&self, outcome: &FileEntry) -> bool {
        let mut keys = outcome.keys.keys();
        keys.any(|key| is_affecting(self.file, key) && self.has(&outcome.slot(key)))
    }

    pub fn faces_every_kind(&self) -> bool {
        self.file.encounter.text("faces").as_deref() == Some("every kind")
    }

    /// The rule's own word for `priest`, `creature` or the like.
    pub fn term(&self, usual: &str) -> String {
        let own = self.file.words.text(usual);
        own.filter(|own| !own.is_empty())
            .unwrap_or_else(|| usual.into())
    }

    pub fn plural(&self) -> String {
        let own = self.file.words.text("creatures");
        own.unwrap_or_else(|| plural(&self.term("creature")))
    }

    pub fn title(&self, outcome: &'a FileEntry) -> &'a str {
        self.file.title(&outcome.name)
    }

    /// This name, or the first like it that the rule does not have.
    pub fn free_name(&self, wanted: &str) -> String {
        free_name(wanted, "_", &|name| {
            self.file.definitions.contains_key(name)
        })
    }

    /// The formula, with each name that differs from a known one only by capitals written as that.
    pub fn with_known_names(&self, typed: &str) -> String {
        let mut text = typed.to_owned();
        let formula = self.file.parse(typed).ok();
        for part in formula.iter().flat_map(Expr::walk) {
            if let ExprKind::Name(name) = &part.kind
                && let Some(known) = self.known_name(name)
            {
                // The two are of one length, so the other spans still hold.
                let range = part.span.range.clone();
                text.replace_range(range.clone(), &typed[range].replace(name, &known));
            }
        }
        text
    }

    fn known_name(&self, name: &str) -> Option<String> {
        if self.file.definitions.contains_key(name) {
            return None;
        }
        let mut defined = self.file.definitions.keys();
        let defined = defined.find(|known| known.eq_ignore_ascii_case(name));
        defined.cloned().or_else(|| {
            let small = name.to_ascii_lowercase();
            let is_supplied = small == "turn" || small == HIT_POINTS;
            (is_supplied || Given::named(&small).is_some()).then_some(small)
        })
    }

    /// Where the rule's own file has this text, within the slot.
    pub fn span(&self, slot: &FileSlot, text: &str) -> Option<Range<usize>> {
        let whole = &self.file.field(slot)?.span;
        let part = whole.text().rfind(text).filter(|_| !text.is_empty());
        let part = part.map(|at| whole.range.start + at);
        let part = part.map(|start| whole.with(start..start + text.len()));
        let span = part.as_ref().unwrap_or(whole);
        self.file.is_own(span).then(|| span.typed_range())
    }
}

fn is_result(file: &MergedFile, key: &str) -> bool {
    let entry = file.definitions.get(key);
    entry.is_some_and(|entry| entry.section == Section::Results)
}

fn is_affecting(file: &MergedFile, key: &str) -> bool {
    key == "turned" || key == "destroyed" || is_result(file, key)
}

fn gather<'a>(file: &'a MergedFile, formulas: &'a ParsedFormulas) -> RuleFormulas<'a> {
    let formula = |entry: &FileEntry, key| formulas.0.get(&entry.slot(key));
    let mut rule = RuleFormulas {
        cost: formula(&file.encounter, "cost"),
        ..RuleFormulas::default()
    };
    for (name, entry) in &file.definitions {
        let value = formula(entry, "formula").map(|value| (name.as_str(), value));
        rule.names.insert(name);
        match entry.section {
            Section::Inputs | Section::Creature => _ = rule.inputs.insert(name),
            Section::Values => rule.values.extend(value),
            Section::EachValues => rule.each_values.extend(value),
            _ => {}
        }
    }
    let outcomes = file.outcomes.iter().map(|outcome| OutcomeFormulas {
        is_for_each: outcome.section == Section::EachOutcome,
        affects: outcome.keys.keys().any(|key| is_affecting(file, key)),
        when: formula(outcome, "when"),
        until: formula(outcome, "until"),
        damage: formula(outcome, "damage"),
    });
    rule.outcomes = outcomes.collect();
    rule
}
