//! What tells one cell from another, so that no two roll the same dice.

use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3Default;

use super::Binder;
use crate::rule::Role;

impl Binder<'_, '_> {
    /// Inputs count by their values, so that it makes no difference how they were set.
    pub(super) fn cell_hash(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        let situation = self.situation;
        situation.level.hash(&mut hasher);
        for foe in &situation.foes {
            (foe.name, foe.hit_dice, foe.turn, foe.count).hash(&mut hasher);
        }
        for (name, definition) in &self.rule.definitions {
            if let Role::Input(input) = &definition.role {
                match self.setting(name).filter(|_| !input.fixed) {
                    Some(setting) => Some(setting).hash(&mut hasher),
                    None => input.plain_default().hash(&mut hasher),
                }
            }
        }
        hasher.digest128()
    }
}
