//! What is known of one creature.

use super::hit_dice::HitDice;

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Creature {
    pub name: String,
    /// A list may leave them out, if no rule reads them.
    pub hit_dice: Option<HitDice>,
    /// Each wanted name whose cell is not empty, with the cell's text. Decimal commas are points.
    pub traits: Vec<(String, String)>,
    /// What its list left open, and how that was taken: "the HD `12+` are taken as 12".
    pub assumed: Vec<String>,
}

pub type CreatureList = Vec<Creature>;

impl Creature {
    /// The text of one of its traits.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, text) = self.traits.iter().find(|(known, _)| known == name)?;
        Some(text)
    }
}
