//! What is known of one creature, and of a list of them.

use std::ops::Deref;

use super::hit_dice::HitDice;

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Creature {
    pub name: String,
    /// A list may leave them out, if no rule reads them.
    pub hit_dice: Option<HitDice>,
    /// Each wanted name whose cell is not empty, with the cell's text. Decimal commas are points.
    pub traits: Vec<(String, String)>,
    /// What its list left open, and how that was taken: "HD 12+ taken as 12".
    pub assumed: Vec<String>,
}

/// The creatures that have figures, and those of their list that cannot have any.
#[derive(Clone, Debug, Default, Hash)]
pub struct CreatureList {
    pub read: Vec<Creature>,
    pub unread: Vec<UnreadCreature>,
}

#[derive(Clone, Debug, Hash)]
pub struct UnreadCreature {
    /// Failing a name, its place: `Row 7`.
    pub name: String,
    pub cause: String,
    /// How many of those that were read come before it.
    pub after: usize,
}

impl Creature {
    /// The text of one of its traits.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, text) = self.traits.iter().find(|(known, _)| known == name)?;
        Some(text)
    }
}

impl Deref for CreatureList {
    type Target = [Creature];

    fn deref(&self) -> &[Creature] {
        &self.read
    }
}

impl From<Vec<Creature>> for CreatureList {
    fn from(read: Vec<Creature>) -> Self {
        let unread = Vec::new();
        Self { read, unread }
    }
}
