//! What a variant changes, read from its files and its settings.

use indexmap::IndexMap;

use super::setting_source;
use crate::error::Span;
use crate::rule::file::{FileEntry, MergedFile, Section, TomlField};
use crate::rule::keys::EncounterKey;
use crate::rule::{LookupTable, Role, Rule};
use crate::text::listed;

/// The keys that give a named thing its value, in place of its section's main key.
const MAIN_KEYS: [&str; 2] = ["formula", "file"];
/// The keys that only explain a thing, or limit what it may be set to.
const IDLE_KEYS: [&str; 6] = ["about", "note", "min", "max", "one_of", "headings"];

/// One thing that a rule has otherwise than the rule that it comes from.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "web", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "web"), derive(ts_rs::TS))]
pub struct RuleChange {
    /// The keys that lead to it in a file: `["inputs", "bonus"]`, or `["outcome", "turn", "when"]`.
    /// That of a new outcome ends at its name.
    pub path: Vec<String>,
    #[cfg_attr(feature = "web", serde(skip))]
    pub subject: ChangedPart,
    /// With no article: `destroy margin`, `number turned on “Turn”`.
    pub what: String,
    /// As it is written. A whole outcome has none, and nor has a table, unless few cells differ.
    pub now: Option<String>,
    /// The same, unless the thing is new.
    pub was: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ChangedPart {
    /// The value of an input, a named formula or a counter.
    Named(String),
    Table(String),
    /// Another key of a named thing.
    Detail(String, String),
    Encounter(EncounterKey),
    /// By whether it is each creature's, and its name.
    Outcome(bool, String),
    OutcomeKey(bool, String, String),
}

/// Each part of a rule, with its path and its text.
type WrittenParts = IndexMap<ChangedPart, (Vec<String>, String)>;

impl Rule {
    /// What its settings change, or else what its file changes of the rule that it extends.
    pub(crate) fn changes(&self) -> Vec<RuleChange> {
        match self.parent_files() {
            [] => Vec::new(),
            files => self.changes_since(written(files)),
        }
    }

    /// What it changes of another rule, if it comes from that one or differs only in its settings.
    pub(crate) fn changes_from(&self, other: &Self) -> Option<Vec<RuleChange>> {
        let mut shared = self.files.iter().zip(&other.files);
        let descends = self.files.len() >= other.files.len()
            && shared.all(|(own, others)| own.text() == others.text());
        descends.then(|| self.changes_since(other.written()))
    }

    /// Whether two rules differ in nothing but their settings.
    pub(crate) fn has_files_of(&self, other: &Self) -> bool {
        let is_same = |(own, others): (&Span, &Span)| own.source.name == others.source.name;
        self.files.len() == other.files.len() && self.files.iter().zip(&other.files).all(is_same)
    }

    /// Whether it is just as it came with turnodds.
    pub(crate) fn is_built_in(&self) -> bool {
        !self.has_settings && !self.files.iter().any(|file| self.is_by_designer(file))
    }

    /// The title of the rule that `changes` starts from.
    pub(crate) fn parent_title(&self) -> Option<String> {
        let parent = MergedFile::of_texts(self.parent_files())?;
        let title = parent.top.get("title").map(text);
        title.or_else(|| Some(parent.own_file().name.clone()))
    }

    fn parent_files(&self) -> &[Span] {
        let own = usize::from(!self.has_settings);
        &self.files[..self.files.len().saturating_sub(own)]
    }

    fn written(&self) -> WrittenParts {
        let mut written = written(&self.files);
        for (name, definition) in &self.definitions {
            let (section, text) = match &definition.role {
                Role::Input(input) if input.fixed => {
                    let plain = input.plain_default().map(|setting| setting.exactly());
                    ("inputs", plain.unwrap_or_default())
                }
                Role::Value { formula, .. } if formula.span.source.name == setting_source(name) => {
                    ("values", formula.span.source.text.clone())
                }
                _ => continue,
            };
            let entry = written.entry(ChangedPart::Named(name.clone()));
            entry
                .or_insert((path(&[section], &[name]), String::new()))
                .1 = text;
        }
        written
    }

    fn changes_since(&self, before: WrittenParts) -> Vec<RuleChange> {
        let mut after = self.written();
        // A setting that only the other rule has, over no text in a file, is undone here.
        for (subject, (path, _)) in &before {
            if !matches!(subject, ChangedPart::Named(_)) {
                continue;
            }
            after
                .entry(subject.clone())
                .or_insert((path.clone(), String::new()));
        }
        let mut changes = Vec::new();
        for (subject, (path, now)) in after {
            let was = before.get(&subject).map(|(_, was)| was.clone());
            let is_in_new_outcome = matches!(&subject, ChangedPart::OutcomeKey(each, name, _)
                if !before.contains_key(&ChangedPart::Outcome(*each, name.clone())));
            let unspaced = |text: &String| text.replace(char::is_whitespace, "");
            if is_in_new_outcome || was.as_ref().map(unspaced) == Some(unspaced(&now)) {
                continue;
            }
            let (now, was) = match subject {
                ChangedPart::Table(_) => was.and_then(|was| changed_cells(&now, &was)).unzip(),
                _ => (Some(now), was),
            };
            let is_shown = |text: &String| !text.is_empty();
            changes.push(RuleChange {
                path,
                what: self.part_in_words(&subject),
                now: now.filter(is_shown),
                was: was.filter(is_shown),
                subject,
            });
        }
        changes
    }
}

/// What a few cells of a table hold now, with where they are, and what they held. `None` if more
/// has changed.
fn changed_cells(now: &str, was: &str) -> Option<(String, String)> {
    const MOST_CELLS: usize = 3;
    let read = |text| LookupTable::parse(text, &Span::whole("the table", text)).ok();
    let (now, was) = (read(now)?, read(was)?);
    let headings = |table: &LookupTable| {
        [&table.rows, &table.columns]
            .map(|all| Vec::from_iter(all.iter().map(|it| it.text.clone())))
    };
    let [rows, columns] = Some(headings(&now)).filter(|own| *own == headings(&was))?;
    let changed = (0..now.cells.len()).filter(|&at| now.cells[at] != was.cells[at]);
    let changed = Vec::from_iter(changed);
    let placed = |&at: &usize| {
        let (row, column) = (&rows[at / columns.len()], &columns[at % columns.len()]);
        format!("{} for {row} under {column}", now.cells[at])
    };
    (1..=MOST_CELLS).contains(&changed.len()).then(|| {
        let before = changed.iter().map(|&at| &was.cells[at]);
        (listed(changed.iter().map(placed)), listed(before))
    })
}

fn path(section: &[&str], keys: &[&str]) -> Vec<String> {
    section.iter().chain(keys).map(|&key| key.into()).collect()
}

fn written(files: &[Span]) -> WrittenParts {
    let mut written = WrittenParts::new();
    let Some(merged) = MergedFile::of_texts(files) else {
        return written;
    };
    let mut add = |subject, entry: &FileEntry, keys: &[&str], text| {
        written.insert(subject, (path(entry.section.path(), keys), text))
    };
    for (name, entry) in &merged.definitions {
        for (key, field) in &entry.keys {
            if MAIN_KEYS.contains(&key.as_str()) || key == entry.section.main_key() {
                let whole = match entry.section {
                    Section::Tables => ChangedPart::Table(name.clone()),
                    _ => ChangedPart::Named(name.clone()),
                };
                let lines = field.as_text().filter(|_| entry.section == Section::Tables);
                add(
                    whole,
                    entry,
                    &[name],
                    lines.map_or_else(|| text(field), String::from),
                );
            } else if !IDLE_KEYS.contains(&key.as_str()) {
                let subject = ChangedPart::Detail(name.clone(), key.clone());
                add(subject, entry, &[name, key], text(field));
            }
        }
    }
    for (name, field) in &merged.encounter.keys {
        let key = EncounterKey::named(name).expect("the rule has been read");
        add(
            ChangedPart::Encounter(key),
            &merged.encounter,
            &[name],
            text(field),
        );
    }
    for outcome in &merged.outcomes {
        let (is_each, name) = (outcome.section == Section::EachOutcome, &outcome.name);
        add(
            ChangedPart::Outcome(is_each, name.clone()),
            outcome,
            &[name],
            String::new(),
        );
        for (key, field) in outcome.keys.iter().filter(|(key, _)| *key != "name") {
            let subject = ChangedPart::OutcomeKey(is_each, name.clone(), key.clone());
            add(subject, outcome, &[name, key], text(field));
        }
    }
    written
}

/// On one line, and without its quotes.
fn text(field: &TomlField) -> String {
    if let Ok(fields) = field.fields() {
        let keyed = |inner: &TomlField| format!("{} {}", inner.key, text(inner));
        return Vec::from_iter(fields.iter().map(keyed)).join(", ");
    }
    let text = field.text().unwrap_or(field.span.text());
    Vec::from_iter(text.split_whitespace()).join(" ")
}
