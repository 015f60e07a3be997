//! A rule's text for people: `summary`, `text`, `[words]` and `[readings]`.

use indexmap::IndexMap;

use crate::dice::Keyword;
use crate::error::Result;
use crate::rule::file::{FileEntry, MergedFile, TomlField};
use crate::rule::keys::WordKey;
use crate::rule::wording::{OutcomeWords, Prose, Reading, RulePassage, RuleText, Words};

#[rustfmt::skip]
pub const OUTCOME_WORD_KEYS: &[Keyword] = &[
    Keyword::new("name", "What sheets call the outcome"),
    Keyword::new("when", "Its condition in your words, such as \"On a natural 20\""),
    Keyword::new("does", "How many it affects, in your words"),
];

#[rustfmt::skip]
pub const PASSAGE_KEYS: &[Keyword] = &[
    Keyword::new("text", "The passage"),
    Keyword::new("regardless_of", "Names that a variant or a setting can change without making it false"),
    Keyword::new("when", "It shows only while this holds"),
];

#[rustfmt::skip]
pub const READING_KEYS: &[Keyword] = &[
    Keyword::new("text", "The line for the footer"),
    Keyword::new("when", "It shows only while this holds"),
    Keyword::new("creature", "It shows only where a creature of this name is met"),
    Keyword::new("of", "It shows until a variant changes this value or outcome"),
    Keyword::new("late", "It bears only on what follows the first attempt, so a sheet of rolls leaves it out"),
];

pub fn words(file: &MergedFile) -> Result<Words> {
    file.words.only(WordKey::KEYWORDS)?;
    let mut words = Words {
        summary: text(file, file.top.get("summary"), TomlField::prose)?,
        text: text(file, file.top.get("text"), markdown)?,
        ..Words::default()
    };
    for (key, field) in &file.words.keys {
        let term = || term(field).map(|term| term.text);
        // Released files may leave a state's word empty.
        let mut state = || {
            words.renamed = Some(field.span.clone());
            field.prose().map(|state| state.text)
        };
        match WordKey::named(key).expect("its keys are known") {
            WordKey::Rule => words.rule = Some(term()?),
            WordKey::Priest => words.priest = term()?,
            WordKey::Creature => words.creature = term()?,
            WordKey::Creatures => words.creatures = term()?,
            WordKey::Level => words.level = term()?,
            WordKey::Turn => words.turn = term()?,
            WordKey::Turned => words.turned = state()?,
            WordKey::Destroyed => words.destroyed = state()?,
            WordKey::Names | WordKey::Outcomes => unreachable!("they are merged apart"),
        }
    }
    if file.words.get("creatures").is_none() {
        words.creatures = plural(&words.creature);
    }
    for (name, field) in &file.names {
        words.names.insert(name.clone(), term(field)?);
    }
    for (name, entry) in &file.outcome_words {
        words
            .outcomes
            .insert(name.clone(), outcome_words(file, entry)?);
    }
    Ok(words)
}

pub fn readings(file: &MergedFile) -> Result<IndexMap<String, Reading>> {
    let mut readings = IndexMap::new();
    for (name, field) in &file.readings {
        let reading = Reading {
            text: field.main("text", READING_KEYS)?.prose()?,
            when: field.optional("when", |when| file.formula(when))?,
            creature: field
                .optional("creature", TomlField::text)?
                .map(String::from),
            of: field.optional("of", TomlField::reference)?,
            is_late: field
                .optional("late", TomlField::truth)?
                .unwrap_or_default(),
        };
        readings.insert(name.clone(), reading);
    }
    Ok(readings)
}

fn term(field: &TomlField) -> Result<Prose> {
    let term = field.prose()?;
    if term.text.is_empty() {
        let error = field.span.error(format!("`{}` is empty", field.key));
        return Err(error.help("leave the line out to keep the usual word"));
    }
    Ok(term)
}

/// A guess, for a rule that gives `creature` but not `creatures`.
pub fn plural(noun: &str) -> String {
    match noun {
        _ if noun.ends_with("dead") || noun.ends_with("fey") => noun.into(),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        _ => match noun.strip_suffix('y') {
            Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
            _ => format!("{noun}s"),
        },
    }
}

fn outcome_words(file: &MergedFile, entry: &FileEntry) -> Result<OutcomeWords> {
    entry.only(OUTCOME_WORD_KEYS)?;
    Ok(OutcomeWords {
        span: entry.span.clone(),
        name: entry.optional("name", term)?,
        when: text(file, entry.get("when"), TomlField::prose)?,
        does: text(file, entry.get("does"), TomlField::prose)?,
    })
}

/// Text in which lines and blank lines matter.
fn markdown(field: &TomlField) -> Result<Prose> {
    Ok(Prose {
        text: field.text()?.trim().into(),
        span: field.span.clone(),
    })
}

/// One passage, or a list of them.
fn text(
    file: &MergedFile,
    field: Option<&TomlField>,
    prose: fn(&TomlField) -> Result<Prose>,
) -> Result<RuleText> {
    let Some(field) = field else {
        return Ok(RuleText::default());
    };
    let passage = |field: &TomlField| {
        let names = field.optional("regardless_of", TomlField::list)?;
        let names = names.unwrap_or_default().iter().map(TomlField::reference);
        Ok(RulePassage {
            regardless_of: names.collect::<Result<_>>()?,
            prose: prose(field.main("text", PASSAGE_KEYS)?)?,
            when: field.optional("when", |when| file.formula(when))?,
        })
    };
    let fields = field.list().unwrap_or(std::slice::from_ref(field));
    let passages = fields.iter().map(passage).collect::<Result<_>>()?;
    Ok(RuleText { passages })
}
