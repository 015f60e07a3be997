//! What is asked of a bestiary.

use super::stat_block::Creature;
use crate::error::Result;

#[derive(Default)]
pub struct Reading<'a> {
    /// The traits that columns may set.
    pub wanted: &'a [Wanted],
    /// What is set (a trait, `name`, `hd` or `specials`), and the heading to read it from.
    pub columns: &'a [(String, String)],
    /// The names to keep; all, if there are none.
    pub creatures: &'a [String],
    /// Headings and values. A row must have one of the values given for each heading.
    pub filters: &'a [(String, String)],
}

/// A trait, which is read from the column of its name.
pub struct Wanted {
    pub name: String,
    /// Failing that column, the first of these that the list has.
    pub other_headings: Vec<String>,
}

/// What the caller needs of a creature. A row that falls short is unreadable.
pub trait Needs {
    /// Refuses a text that this trait cannot have.
    fn vet(&self, name: &str, text: &str) -> Result<()>;

    fn needs_hit_dice(&self, creature: &Creature) -> bool;
}
