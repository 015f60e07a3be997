//! Every key of a rule file, for an editor to offer.

use super::keys::{EachKey, EncounterKey, OutcomeKey, TopKey, WordKey};
use super::read::{definitions, inputs, tables, wording};
use crate::dice::Keyword;

/// Each heading as TOML writes it, with `*` for a name of the designer's, and the keys under it.
pub const SECTIONS: &[(&str, &[Keyword])] = &[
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
