//! Lays out the form's sentences, and hands an edit to the control that it names.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::draft::RuleDraft;
use super::model::{BlankKind, FormBlank, FormCard, FormLine, FormPart, FormPiece, FormTopic};
use super::reading::RuleReading;
use crate::dice::ExprKind;
use crate::error::{Error, Result};
use crate::rule::file::FileSlot;
use crate::text::free_name;

pub struct Composer<'a> {
    pub rule: &'a RuleReading<'a>,
    pub draft: RuleDraft<'a>,
    pub parts: Vec<FormPart>,
    /// A control's label and its new text, until that control is reached.
    pub wanted: Option<(&'a str, &'a str)>,
    /// Where the next blanks are kept in the file.
    pub slot: Option<FileSlot>,
    /// The names that blanks have read, and that no line has explained yet.
    pub mentioned: IndexSet<String>,
    /// The names whose formulas have a blank.
    pub shown: HashSet<String>,
    labels: HashSet<String>,
}

/// A menu's options, each with what it stands for.
pub type MenuOptions<T> = Vec<(String, T)>;

impl<'a> Composer<'a> {
    pub fn new(rule: &'a RuleReading<'a>, wanted: Option<(&'a str, &'a str)>) -> Result<Self> {
        Ok(Self {
            rule,
            draft: RuleDraft::new(rule)?,
            parts: Vec::new(),
            wanted,
            slot: None,
            mentioned: IndexSet::new(),
            shown: HashSet::new(),
            labels: HashSet::new(),
        })
    }

    pub fn part(&mut self, topic: FormTopic, is_folded: bool) {
        self.parts.push(FormPart {
            topic,
            is_folded,
            cards: Vec::new(),
        });
    }

    pub fn card(&mut self) -> &mut FormCard {
        self.cards().push(FormCard {
            outcome: None,
            input: None,
            lines: Vec::new(),
        });
        self.last_card()
    }

    /// Starts a line with these words.
    pub fn line(&mut self, words: &str) {
        self.start_line(false, words);
    }

    /// Starts a line that explains another.
    pub fn aside(&mut self, words: &str) {
        self.start_line(true, words);
    }

    pub fn say(&mut self, words: &str) {
        if !words.is_empty() {
            self.push(FormPiece::Words { text: words.into() });
        }
    }

    pub fn name(&mut self, name: &str) {
        self.push(FormPiece::Name { text: name.into() });
    }

    pub fn at(&mut self, slot: &FileSlot) {
        self.slot = Some(slot.clone());
    }

    /// A blank that needs a formula. Like every control, it tells whether it has been changed.
    pub fn formula(&mut self, label: &str, text: &mut String) -> bool {
        self.optional_formula(label, "", text)
    }

    /// With a hint, it may be empty. Text that is no formula never reaches the file, where it would
    /// break up the clause around it.
    pub fn optional_formula(&mut self, label: &str, hint: &str, text: &mut String) -> bool {
        if let Ok(formula) = self.rule.file.parse(text) {
            self.mentioned
                .extend(formula.walk().filter_map(|part| match &part.kind {
                    ExprKind::Name(name) => Some(name.clone()),
                    _ => None,
                }));
        }
        let Some(typed) = self.blank(label, BlankKind::Formula, hint, text) else {
            return false;
        };
        let refusal = match typed.trim() {
            "" if hint.is_empty() => Some(Error::new("this needs a number, dice or a formula")),
            "" => None,
            _ => self.rule.file.parse(typed).err(),
        };
        self.take(text, &self.rule.with_known_names(typed.trim()), refusal)
    }

    /// A blank for a word or two. With a hint, it may be empty.
    pub fn word(&mut self, label: &str, hint: &str, text: &mut String) -> bool {
        let Some(typed) = self.blank(label, BlankKind::Word, hint, text) else {
            return false;
        };
        let refusal = match typed.trim() {
            "" if hint.is_empty() => Some(Error::new("this needs a word")),
            word if word.contains('"') => Some(Error::new("leave out the quotation marks")),
            _ => None,
        };
        self.take(text, typed.trim(), refusal)
    }

    pub fn prose(&mut self, label: &str, hint: &str, text: &mut String) -> bool {
        let typed = self.blank(label, BlankKind::Prose, hint, text);
        typed.is_some_and(|typed| self.take(text, typed, None))
    }

    /// A blank for all that a slot holds.
    pub fn whole(&mut self, slot: &FileSlot, label: &str, hint: &str) {
        let mut text = match self.rule.has(slot) {
            true => self.rule.file.text(slot),
            false => String::new(),
        };
        self.at(slot);
        let is_changed = match slot.is_prose() {
            true => self.prose(label, hint, &mut text),
            false => self.optional_formula(label, hint, &mut text),
        };
        if is_changed {
            self.draft.write(slot, &text);
        }
    }

    /// A menu of values, of which `value` is one.
    pub fn menu<T: Clone + PartialEq>(
        &mut self,
        label: &str,
        value: &mut T,
        options: &[(impl AsRef<str>, T)],
    ) -> bool {
        let options = options.iter();
        let options: MenuOptions<T> = options
            .map(|(words, option)| (words.as_ref().into(), option.clone()))
            .collect();
        let chosen = options.iter().find(|(_, option)| option == value);
        let chosen = chosen.map(|(words, _)| words.clone()).unwrap_or_default();
        let picked = self.pick(label, &chosen, options);
        picked.map(|picked| *value = picked).is_some()
    }

    /// A menu that shows `chosen`, and gives what is picked in its place.
    pub fn pick<T>(&mut self, label: &str, chosen: &str, options: MenuOptions<T>) -> Option<T> {
        let (label, typed) = self.control(label);
        self.push(FormPiece::Menu {
            label,
            chosen: chosen.into(),
            options: options.iter().map(|(words, _)| words.clone()).collect(),
        });
        self.option(options, typed.filter(|typed| *typed != chosen)?)
    }

    /// A button with these words, which offers things to add.
    pub fn offer<T>(&mut self, label: &str, words: &str, options: MenuOptions<T>) -> Option<T> {
        if options.is_empty() {
            return None;
        }
        let (label, typed) = self.control(label);
        self.push(FormPiece::Add {
            label,
            words: words.into(),
            options: options.iter().map(|(words, _)| words.clone()).collect(),
        });
        self.option(options, typed?)
    }

    /// A cross that removes what the line says.
    pub fn cross(&mut self, what: &str) -> bool {
        let (label, typed) = self.control(&format!("Remove {what}"));
        self.push(FormPiece::Remove { label });
        typed.is_some()
    }

    fn blank(&mut self, label: &str, holds: BlankKind, hint: &str, text: &str) -> Option<&'a str> {
        let (label, typed) = self.control(label);
        let slot = self.slot.as_ref();
        let span = slot.and_then(|slot| self.rule.span(slot, text));
        self.push(FormPiece::Blank(FormBlank {
            label,
            holds,
            text: text.into(),
            hint: hint.into(),
            span,
        }));
        typed
    }

    fn take(&mut self, text: &mut String, typed: &str, refusal: Option<Error>) -> bool {
        if let Some(refusal) = refusal {
            self.draft.refuse(refusal);
            return false;
        }
        std::mem::replace(text, typed.into()) != typed
    }

    fn option<T>(&mut self, options: MenuOptions<T>, wanted: &str) -> Option<T> {
        let found = options.into_iter().find(|(words, _)| words == wanted);
        if found.is_none() {
            let cause = format!("“{wanted}” is no longer on offer there");
            self.draft.refuse(Error::new(cause));
        }
        found.map(|(_, option)| option)
    }

    /// A label of the control's own, and its new text if it is the one that is edited.
    fn control(&mut self, label: &str) -> (String, Option<&'a str>) {
        let label = free_name(label, ", ", &|label| self.labels.contains(label));
        self.labels.insert(label.clone());
        let wanted = self.wanted.take_if(|(wanted, _)| *wanted == label);
        (label, wanted.map(|(_, text)| text))
    }

    fn start_line(&mut self, is_aside: bool, words: &str) {
        let pieces = Vec::new();
        self.last_card().lines.push(FormLine { is_aside, pieces });
        self.say(words);
    }

    fn push(&mut self, piece: FormPiece) {
        let line = self.last_card().lines.last_mut();
        line.expect("a line is started first").pieces.push(piece);
    }

    fn last_card(&mut self) -> &mut FormCard {
        self.cards().last_mut().expect("a card is started first")
    }

    fn cards(&mut self) -> &mut Vec<FormCard> {
        &mut self.parts.last_mut().expect("a part is first").cards
    }
}
