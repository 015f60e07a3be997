//! A rule's text for people: `summary`, `text`, `[words]` and `[readings]`.

use crate::error::Result;
use crate::rule::Rule;
use crate::rule::field::Field;
use crate::rule::language::Key;
use crate::rule::wording::{OutcomeWords, Passage, Prose, Reading, Text};

#[rustfmt::skip]
pub const WORD_KEYS: &[Key] = &[
    Key::new("rule", "What a sentence calls the rule, such as \"the d6\""),
    Key::new("priest", "Who makes the attempt, such as \"cleric\""),
    Key::new("creature", "One of those who are faced, such as \"demon\""),
    Key::new("creatures", "Several of them"),
    Key::new("level", "What sheets call a level, such as \"rank\""),
    Key::new("turn", "What sheets call the Turn number"),
    Key::new("turned", "What sheets call turned creatures"),
    Key::new("destroyed", "What sheets call destroyed creatures"),
    Key::new("names", "What sheets call inputs, values, tables, counters and results"),
    Key::new("outcomes", "Your own wording for outcomes, each under its name"),
];

#[rustfmt::skip]
pub const OUTCOME_WORD_KEYS: &[Key] = &[
    Key::new("name", "What sheets call the outcome"),
    Key::new("when", "Its condition in your words, such as \"On a natural 20\""),
    Key::new("does", "How many it affects, in your words"),
];

#[rustfmt::skip]
pub const PASSAGE_KEYS: &[Key] = &[
    Key::new("text", "The passage"),
    Key::new("regardless_of", "Names that a variant or a setting can change without making it false"),
    Key::new("when", "It shows only while this holds"),
];

#[rustfmt::skip]
pub const READING_KEYS: &[Key] = &[
    Key::new("text", "The line for the footer"),
    Key::new("when", "It shows only while this holds"),
    Key::new("of", "It shows until a variant changes this value or outcome"),
    Key::new("late", "It bears only on what follows the first attempt, so a sheet of rolls leaves it out"),
];

impl Rule {
    pub(super) fn read_words(&mut self, section: &Field) -> Result<()> {
        let words = &mut self.words;
        for field in section.only(WORD_KEYS)? {
            let term = match field.key.as_str() {
                "names" => {
                    for name in field.fields()? {
                        words.names.insert(name.key.clone(), term(name)?);
                    }
                    continue;
                }
                "outcomes" => {
                    for outcome in field.fields()? {
                        let old = words.outcomes.shift_remove(&outcome.key);
                        let new = outcome_words(outcome, old)?;
                        words.outcomes.insert(outcome.key.clone(), new);
                    }
                    continue;
                }
                // Released files may leave these two empty.
                "turned" | "destroyed" => {
                    words.renamed = Some(field.span.clone());
                    field.prose()?.text
                }
                _ => term(field)?.text,
            };
            match field.key.as_str() {
                "rule" => words.rule = Some(term),
                "priest" => words.priest = term,
                "creature" if section.get("creatures").is_none() => {
                    words.creatures = plural(&term);
                    words.creature = term;
                }
                "creature" => words.creature = term,
                "creatures" => words.creatures = term,
                "level" => words.level = term,
                "turn" => words.turn = term,
                "turned" => words.turned = term,
                _ => words.destroyed = term,
            }
        }
        Ok(())
    }

    pub(super) fn read_readings(&mut self, section: &Field) -> Result<()> {
        for field in section.fields()? {
            let reading = Reading {
                text: field.main("text", READING_KEYS)?.prose()?,
                when: field.optional("when", Field::formula)?,
                of: field.optional("of", Field::reference)?,
                is_late: field.optional("late", Field::truth)?.unwrap_or_default(),
            };
            self.readings.insert(field.key.clone(), reading);
        }
        Ok(())
    }
}

fn term(field: &Field) -> Result<Prose> {
    let term = field.prose()?;
    if term.text.is_empty() {
        let error = field.span.error(format!("`{}` is empty", field.key));
        return Err(error.help("leave the line out to keep the usual word"));
    }
    Ok(term)
}

/// A guess, for a rule that gives `creature` but not `creatures`.
fn plural(noun: &str) -> String {
    match noun {
        _ if noun.ends_with("dead") || noun.ends_with("fey") => noun.into(),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        _ => match noun.strip_suffix('y') {
            Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
            _ => format!("{noun}s"),
        },
    }
}

fn outcome_words(section: &Field, old: Option<OutcomeWords>) -> Result<OutcomeWords> {
    section.only(OUTCOME_WORD_KEYS)?;
    let mut words = old.unwrap_or_else(|| OutcomeWords {
        span: section.key_span.clone(),
        name: None,
        when: Text::default(),
        does: Text::default(),
    });
    words.name = section.optional("name", term)?.or(words.name);
    words.when = section.optional("when", line)?.unwrap_or(words.when);
    words.does = section.optional("does", line)?.unwrap_or(words.does);
    Ok(words)
}

/// Text that runs on, whatever lines it was typed on.
pub(super) fn line(field: &Field) -> Result<Text> {
    text(field, Field::prose)
}

/// Text in which lines and blank lines matter.
pub(super) fn markdown(field: &Field) -> Result<Text> {
    text(field, |field| {
        Ok(Prose {
            text: field.text()?.trim().into(),
            span: field.span.clone(),
        })
    })
}

/// One passage, or a list of them.
fn text(field: &Field, prose: fn(&Field) -> Result<Prose>) -> Result<Text> {
    let passage = |field: &Field| {
        let names = field.optional("regardless_of", Field::list)?;
        let names = names.unwrap_or_default().iter().map(Field::reference);
        Ok(Passage {
            regardless_of: names.collect::<Result<_>>()?,
            prose: prose(field.main("text", PASSAGE_KEYS)?)?,
            when: field.optional("when", Field::formula)?,
        })
    };
    let fields = field.list().unwrap_or(std::slice::from_ref(field));
    let passages = fields.iter().map(passage).collect::<Result<_>>()?;
    Ok(Text { passages })
}
