//! An entry of `[tables]`.

use crate::error::{Place, Result};
use crate::rule::field::Field;
use crate::rule::language::Key;
use crate::rule::table::LookupTable;

#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    Key::new("text", "The table, typed as the book prints it"),
    Key::new("file", "A CSV file beside the rule that holds the table"),
    Key::new("about", "What the table is"),
];

/// Reads a file that lies beside the rule.
pub type Beside<'a> = &'a dyn Fn(&str) -> Result<String>;

pub fn read(field: &Field, beside: Beside) -> Result<LookupTable> {
    if let Some(file) = field.get("file") {
        if let Some(text) = field.get("text") {
            return Err(text.key_place.error("give `text` or `file`, not both"));
        }
        let name = field.main("file", KEYS)?.text()?;
        let text = beside(name).map_err(|error| error.at(&file.place))?;
        return LookupTable::parse(&text, &Place::whole(name, &text));
    }
    let text = field.main("text", KEYS)?;
    if text.text()?.trim().to_lowercase().ends_with(".csv") {
        let error = text.place.error("this is read as the table itself");
        let help = format!("write {} = {{ file = {} }}", field.key, text.place.text());
        return Err(error.help(help));
    }
    LookupTable::parse(text.text()?, &text.place)
}
