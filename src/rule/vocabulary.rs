//! Every key, name and function of the language, for an editor to offer.

use super::keys::{EachKey, EncounterKey, OutcomeKey, TopKey, WordKey};
use super::read::{definitions, inputs, tables, wording};
use crate::dice::{Function, Given, Keyword};

#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub sections: Vec<SectionKeys>,
    pub names: Vec<Offer>,
    pub functions: Vec<Offer>,
}

#[derive(Clone, Debug)]
pub struct SectionKeys {
    /// As TOML writes it, with `*` for a name of the designer's. The top of the file is "".
    pub path: &'static str,
    pub keys: Vec<Offer>,
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub name: &'static str,
    pub meaning: &'static str,
    pub example: Option<&'static str>,
}

const SECTIONS: &[(&str, &[Keyword])] = &[
    ("", TopKey::KEYWORDS),
    ("inputs.*", inputs::KEYS),
    ("creature.*", inputs::KEYS),
    ("values.*", definitions::VALUE_KEYS),
    ("tables.*", tables::KEYS),
    ("counters.*", definitions::COUNTER_KEYS),
    ("results.*", definitions::RESULT_KEYS),
    ("encounter", EncounterKey::KEYWORDS),
    ("outcome", OutcomeKey::KEYWORDS),
    ("each", EachKey::KEYWORDS),
    ("each.values.*", definitions::VALUE_KEYS),
    ("each.counters.*", definitions::COUNTER_KEYS),
    ("each.outcome", OutcomeKey::KEYWORDS),
    ("words", WordKey::KEYWORDS),
    ("words.outcomes.*", wording::OUTCOME_WORD_KEYS),
    ("summary", wording::PASSAGE_KEYS),
    ("text", wording::PASSAGE_KEYS),
    ("readings.*", wording::READING_KEYS),
];

/// Every rule has it, but as a value, which the rule may replace.
const TURN: Keyword = Keyword::new("turn", "The Turn number");

pub fn vocabulary() -> Vocabulary {
    let sections = SECTIONS.iter().map(|&(path, keys)| SectionKeys {
        path,
        keys: keys.iter().copied().map(Offer::from).collect(),
    });
    let names = Given::KEYWORDS.iter().copied();
    let functions = Function::ALL.iter().map(|function| Offer {
        name: function.name(),
        meaning: function.meaning(),
        example: Some(function.example()),
    });
    Vocabulary {
        sections: sections.collect(),
        names: names.chain([TURN]).map(Offer::from).collect(),
        functions: functions.collect(),
    }
}

impl From<Keyword> for Offer {
    fn from(key: Keyword) -> Self {
        Self {
            name: key.name,
            meaning: key.meaning,
            example: None,
        }
    }
}
