//! Whether a rule needs to know a creature's Hit Dice.

use super::language::HIT_POINTS;
use super::{Definition, Role, Rule, Setting};
use crate::creature::Creature;
use crate::error::Span;
use crate::number::Number;

/// The names that come from Hit Dice.
const SIZES: [&str; 5] = ["hd", "specials", "highest_hd", "lowest_hd", "total_hd"];

impl Rule {
    /// The creature inputs, and `turn`, whose formulas this creature has no need of.
    pub(crate) fn settled_by(&self, creature: &Creature) -> Vec<&str> {
        let inputs = self.inputs().filter(|(name, input)| {
            let by_name = || self.by_name(input, &creature.name, creature.hit_dice);
            input.creature && (creature.get(name).is_some() || by_name().is_some())
        });
        let turn = creature.get("turn").map(|_| "turn");
        inputs.map(|(name, _)| name).chain(turn).collect()
    }

    /// Whether the odds can depend on Hit Dice, once these names are `settled` some other way.
    pub(crate) fn reads_hit_dice(&self, settled: &[&str]) -> bool {
        let goes_by_size = |(name, input)| {
            self.uses(name)
                && self.goes_by_hit_dice(input)
                && !settled.contains(&name)
                && !settled.contains(&"turn")
        };
        let rolls_hit_dice = self.reads_hit_points()
            && self.encounter.hit_points.is_none()
            && !settled.contains(&HIT_POINTS);
        if rolls_hit_dice || self.inputs().any(goes_by_size) {
            return true;
        }
        // Validation finds which definitions are used, so a copy is given one for each size.
        let span = Span::whole("a stand-in", "1");
        let one = || Setting::Number(Number::ONE).formula(&span);
        let mut rule = self.clone();
        for &name in settled {
            let any_value = self.input(name).and_then(|input| {
                let choice = self.choices(input).into_iter().next();
                choice.or_else(|| input.least.or(input.most).map(Setting::Number))
            });
            let any_value = any_value.or_else(|| self.setting(name, "1").ok());
            match rule.definitions.get_mut(name).map(|known| &mut known.role) {
                Some(Role::Input(input)) => {
                    input.default = any_value.map_or_else(one, |value| value.formula(&span))
                }
                Some(Role::Value { formula, .. }) => *formula = one(),
                _ => {}
            }
        }
        let mut sizes = SIZES.to_vec();
        sizes.retain(|size| !self.definitions.contains_key(*size));
        for &size in &sizes {
            rule.definitions
                .insert(size.into(), Definition::of_value(one()));
        }
        rule.validate().is_err() || sizes.iter().any(|size| rule.uses(size))
    }
}
