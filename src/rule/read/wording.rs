//! The `[words]` and `[readings]` sections.

use crate::error::Result;
use crate::rule::Rule;
use crate::rule::field::Field;
use crate::rule::language::Key;
use crate::rule::wording::Reading;

#[rustfmt::skip]
pub const WORD_KEYS: &[Key] = &[
    Key::new("turned", "What sheets call turned creatures"),
    Key::new("destroyed", "What sheets call destroyed creatures"),
];

#[rustfmt::skip]
pub const READING_KEYS: &[Key] = &[
    Key::new("text", "The line for the footer"),
    Key::new("when", "It shows only while this holds"),
    Key::new("of", "It shows until a variant changes this value or outcome"),
];

impl Rule {
    pub(super) fn read_words(&mut self, section: &Field) -> Result<()> {
        for field in section.only(WORD_KEYS)? {
            match field.key.as_str() {
                "turned" => self.words.turned = field.prose()?.text,
                _ => self.words.destroyed = field.prose()?.text,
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
            };
            self.readings.insert(field.key.clone(), reading);
        }
        Ok(())
    }
}
