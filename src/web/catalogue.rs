//! The rules to start from, and the words that an editor offers.

use serde::Serialize;

use super::texts::Texts;
use crate::error::Result;
use crate::rule::file::variant_of;
use crate::rule::vocabulary::{Offer, vocabulary};
use crate::rule::{BUILT_IN, Rule};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    starters: Vec<Template>,
    built_in: Vec<Template>,
    examples: Vec<Template>,
    /// The keys that may stand under each heading.
    keys: Vec<(&'static str, Vec<Word>)>,
    /// The names and functions that any formula may use.
    words: Vec<Word>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Word {
    name: &'static str,
    meaning: &'static str,
    example: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Template {
    name: String,
    title: String,
    about: String,
    /// The name and text of a new rule that starts from it.
    file: String,
    text: String,
}

impl Catalogue {
    pub fn of(starters: &Texts, examples: &Texts) -> Result<Self> {
        let built_in = BUILT_IN.iter().map(|(name, _)| built_in(name));
        let vocabulary = vocabulary();
        let sections = vocabulary.sections.iter();
        Ok(Self {
            starters: starters.iter().map(example).collect::<Result<_>>()?,
            built_in: built_in.collect::<Result<_>>()?,
            examples: examples.iter().map(example).collect::<Result<_>>()?,
            keys: sections
                .map(|section| (section.path, words(&section.keys)))
                .collect(),
            words: words(&[vocabulary.names.clone(), vocabulary.functions.clone()].concat()),
        })
    }
}

fn words(offers: &[Offer]) -> Vec<Word> {
    let word = |offer: &Offer| Word {
        name: offer.name,
        meaning: offer.meaning,
        example: offer.example,
    };
    offers.iter().map(word).collect()
}

/// A variant, and not a copy, so that its sheets say what it is based on.
fn built_in(name: &str) -> Result<Template> {
    let rule = Rule::built_in(name)?;
    Ok(Template {
        name: name.into(),
        file: format!("my-{name}.toml"),
        text: variant_of(name, &format!("{}, my way", rule.title))?,
        about: summary(&rule),
        title: rule.title,
    })
}

/// An example says what it shows in the comment that it opens with.
fn example((file, text): (&String, &String)) -> Result<Template> {
    let rule = Rule::parse(file, text)?;
    let comment: Vec<&str> = text
        .lines()
        .map_while(|line| line.strip_prefix("# "))
        .collect();
    Ok(Template {
        name: file.clone(),
        about: match comment[..] {
            [] => summary(&rule),
            _ => comment.join(" ").replace('`', ""),
        },
        title: rule.title,
        file: file.clone(),
        text: text.clone(),
    })
}

fn summary(rule: &Rule) -> String {
    rule.describe().summary()
}
