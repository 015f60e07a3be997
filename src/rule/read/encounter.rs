//! The `[encounter]` section.

use crate::error::Result;
use crate::rule::Rule;
use crate::rule::field::Field;
use crate::rule::language::Key;

#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    Key::new("attempts", "The most attempts that may be made"),
    Key::new("targets", "How many fresh creatures of a kind each attempt targets"),
    Key::new("faces", "In a mixed group: \"one kind\" or \"every kind\""),
    Key::new("order", "Kinds are faced from the lowest value of this formula up"),
    Key::new("cost", "What each removed creature adds to `paid`"),
];

impl Rule {
    pub(super) fn read_encounter(&mut self, section: &Field) -> Result<()> {
        for field in section.only(KEYS)? {
            let terms = &mut self.encounter;
            match field.key.as_str() {
                "attempts" => terms.attempts = Some(field.formula()?),
                "targets" => terms.targets = Some(field.formula()?),
                "order" => terms.order = Some(field.formula()?),
                "cost" => terms.cost = Some(field.formula()?),
                _ => terms.all_kinds = faces_all_kinds(field)?,
            }
            self.drop_readings_of(&field.key);
        }
        Ok(())
    }
}

fn faces_all_kinds(field: &Field) -> Result<bool> {
    match field.text()? {
        "one kind" => Ok(false),
        "every kind" => Ok(true),
        _ => Err(field
            .place
            .error("`faces` is \"one kind\" or \"every kind\"")),
    }
}
