//! Tells one cell from another, so that no two roll the same dice.

use super::Binder;
use crate::encounter::Fingerprint;
use crate::rule::{Role, Setting};

impl Binder<'_, '_> {
    /// Inputs count by their values, so that it makes no difference how they were set.
    pub(super) fn cell_hash(&self) -> u128 {
        let mut print = Fingerprint::default();
        print.whole(self.situation.level);
        for foe in &self.situation.foes {
            print.optional(foe.name, Fingerprint::text);
            if let Some(hit_dice) = foe.hit_dice {
                print.number(hit_dice.hd).whole(hit_dice.specials);
            }
            print
                .optional(foe.turn, Fingerprint::number)
                .whole(foe.count);
        }
        for (name, definition) in &self.rule.definitions {
            if let Role::Input(input) = &definition.role {
                let given = self.setting(name).filter(|_| !input.fixed);
                print.optional(given.cloned().or_else(|| input.plain_default()), setting);
            }
        }
        print.finish()
    }
}

fn setting(print: &mut Fingerprint, setting: Setting) -> &mut Fingerprint {
    match setting {
        Setting::Number(number) => print.whole(0).number(number),
        Setting::Truth(truth) => print.whole(1).truth(truth),
        Setting::Word(word) => print.whole(2).text(&word),
    }
}
