//! The rules to start from, and the words that an editor offers.

use serde::Serialize;

use super::texts::Texts;
use crate::dice::{Function, Given, Keyword};
use crate::error::Result;
use crate::rule::file::variant_of;
use crate::rule::vocabulary::SECTIONS;
use crate::rule::{BUILT_IN, Rule};

/// Every rule has it, but as a value, which the rule may replace.
const TURN: Keyword = Keyword::new("turn", "The Turn number");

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
        let keys = SECTIONS
            .iter()
            .map(|(path, keys)| (*path, keys.iter().map(word).collect()));
        let functions = Function::ALL.map(|function| Word {
            name: function.name(),
            meaning: function.meaning(),
            example: Some(function.example()),
        });
        let names = Given::KEYWORDS.iter().chain([&TURN]).map(word);
        Ok(Self {
            starters: starters.iter().map(example).collect::<Result<_>>()?,
            built_in: built_in.collect::<Result<_>>()?,
            examples: examples.iter().map(example).collect::<Result<_>>()?,
            keys: keys.collect(),
            words: names.chain(functions).collect(),
        })
    }
}

fn word(keyword: &Keyword) -> Word {
    Word {
        name: keyword.name,
        meaning: keyword.meaning,
        example: None,
    }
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
