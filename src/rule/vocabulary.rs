//! Every key, name and function of the language, for an editor to offer.

use super::functions::FUNCTIONS;
use super::language::{GIVEN, Key};
use super::read::{self, definitions, encounter, inputs, outcomes, tables, wording};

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

const SECTIONS: &[(&str, &[Key])] = &[
    ("", read::KEYS),
    ("inputs.*", inputs::KEYS),
    ("creature.*", inputs::KEYS),
    ("values.*", definitions::VALUE_KEYS),
    ("tables.*", tables::KEYS),
    ("counters.*", definitions::COUNTER_KEYS),
    ("results.*", definitions::RESULT_KEYS),
    ("encounter", encounter::KEYS),
    ("outcome", outcomes::KEYS),
    ("each", read::EACH_KEYS),
    ("each.values.*", definitions::VALUE_KEYS),
    ("each.counters.*", definitions::COUNTER_KEYS),
    ("each.outcome", outcomes::KEYS),
    ("words", wording::WORD_KEYS),
    ("words.outcomes.*", wording::OUTCOME_WORD_KEYS),
    ("summary", wording::PASSAGE_KEYS),
    ("text", wording::PASSAGE_KEYS),
    ("readings.*", wording::READING_KEYS),
];

/// Every rule has it, but as a value, which the rule may replace.
const TURN: Key = Key::new("turn", "The Turn number");

pub fn vocabulary() -> Vocabulary {
    let sections = SECTIONS.iter().map(|&(path, keys)| SectionKeys {
        path,
        keys: keys.iter().copied().map(Offer::from).collect(),
    });
    let names = GIVEN
        .iter()
        .map(|given| Key::new(given.name, given.meaning));
    let functions = FUNCTIONS.iter().map(|signature| Offer {
        name: signature.name,
        meaning: signature.meaning,
        example: Some(signature.example),
    });
    Vocabulary {
        sections: sections.collect(),
        names: names.chain([TURN]).map(Offer::from).collect(),
        functions: functions.collect(),
    }
}

impl From<Key> for Offer {
    fn from(key: Key) -> Self {
        Self {
            name: key.name,
            meaning: key.meaning,
            example: None,
        }
    }
}
