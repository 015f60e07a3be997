//! A rule's own words, with their blanks filled in.

use super::phrase::{Handful, Phrase, Test};
use super::{Describer, nouns};
use crate::rule::wording::{Prose, Text};

impl<'r> Describer<'r, '_> {
    /// A rule's own text, with its blanks filled in.
    pub fn prose(&mut self, prose: &'r Prose) -> String {
        let mut text = String::new();
        let mut rest = prose.text.as_str();
        for name in prose.blanks() {
            let Some((before, after)) = rest.split_once(&format!("{{{name}}}")) else {
                continue;
            };
            match (before.strip_suffix('('), die_after(after)) {
                (Some(before), Some((sides, after))) => {
                    text += before;
                    text += &self.dice_of(name, sides);
                    rest = after;
                }
                _ => {
                    text += before;
                    text += &self.blank(name);
                    rest = after;
                }
            }
        }
        text + rest
    }

    /// The passages that apply, if any do.
    pub(super) fn text(&mut self, text: &'r Text, joint: &str) -> Option<String> {
        let mut passages = Vec::new();
        for passage in &text.passages {
            if passage.when.as_ref().is_none_or(|when| self.may_hold(when)) {
                passages.push(self.prose(&passage.prose));
            }
        }
        passages.retain(|passage| !passage.is_empty());
        (!passages.is_empty()).then(|| passages.join(joint))
    }

    fn blank(&mut self, name: &'r str) -> String {
        let rule = self.rule;
        if let (None, Some(term)) = (rule.definitions.get(name), rule.words.term(name)) {
            return term.into();
        }
        match self.folder.body(name) {
            Phrase::Test(test) => match *test {
                Test::Settled(true) => "yes".into(),
                Test::Settled(false) => "no".into(),
                test => self.voice.clause(&test),
            },
            phrase => self.voice.number(&phrase).within(),
        }
    }

    /// `({level})d4` in a rule's own text.
    fn dice_of(&mut self, name: &'r str, sides: i64) -> String {
        let dice = Handful {
            site: 0,
            count: self.folder.count_of_dice(name),
            sides: Phrase::Number(sides.into()),
            explodes: false,
            keep: None,
            successes: None,
        };
        self.voice.dice(&dice, true).within()
    }
}

/// The sides of the die in `)d4…`, and what follows.
fn die_after(text: &str) -> Option<(i64, &str)> {
    let text = text.strip_prefix(")d")?;
    let after = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    Some((text[..text.len() - after.len()].parse().ok()?, after))
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let text = nouns::heading(text.trim_end());
    match text.is_empty() || text.ends_with(['.', '!', '?']) {
        true => text,
        false => text + ".",
    }
}

/// A condition and the sentences that follow from it: `On 7 or more: one creature is turned.`
pub fn lead_into(condition: &str, sentences: &str) -> String {
    // Any other first word may be a name, and keeps its capital.
    const COMMON: &[&str] = &[
        "A", "All", "An", "As", "Destroy", "Each", "For", "It", "No", "Nothing", "One", "The",
        "They", "Those", "Turn", "This", "You",
    ];
    let (first, rest) = sentences.split_once(' ').unwrap_or((sentences, ""));
    let joint = if condition.contains(' ') { ':' } else { ',' };
    match COMMON.contains(&first) {
        true => format!("{condition}{joint} {} {rest}", first.to_lowercase()),
        false => format!("{condition}: {sentences}"),
    }
}
