//! The `[encounter]` section.

use crate::error::Result;
use crate::rule::Rule;
use crate::rule::field::Field;
use crate::rule::language::Key;
use crate::rule::terms::EndsOn;

#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    Key::new("attempts", "The most attempts that may be made"),
    Key::new("targets", "How many fresh creatures of a kind each attempt targets"),
    Key::new("faces", "In a mixed group: \"one kind\" or \"every kind\""),
    Key::new("order", "Kinds are faced from the lowest value of this formula up"),
    Key::new("cost", "What each removed creature adds to `paid`, and each target takes from a `budget`"),
    Key::new("total_targets", "How many fresh creatures each attempt targets, of all kinds together"),
    Key::new("budget", "What each attempt has, to pay the `cost` of every creature that it tries"),
    Key::new("pick", "How targets are picked: \"in order\" or \"at random\""),
    Key::new("ends_on", "Whose outcome ends the attempts: \"every kind\", \"any kind\" or \"any kind, at once\""),
    Key::new("hit_points", "A creature's hit points, if they are not 1d8 for each Hit Die"),
];

const FACES: &[(&str, bool)] = &[("one kind", false), ("every kind", true)];
const PICKS: &[(&str, bool)] = &[("in order", false), ("at random", true)];
const ENDINGS: &[(&str, EndsOn)] = &[
    ("every kind", EndsOn::EveryKind),
    ("any kind", EndsOn::AnyKind),
    ("any kind, at once", EndsOn::AnyKindAtOnce),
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
                "total_targets" => terms.total_targets = Some(field.formula()?),
                "budget" => terms.budget = Some(field.formula()?),
                "hit_points" => terms.hit_points = Some(field.formula()?),
                "pick" => terms.at_random = field.one_of(PICKS)?.then(|| field.span.clone()),
                "ends_on" => terms.ends_on = field.one_of(ENDINGS)?,
                _ => terms.all_kinds = field.one_of(FACES)?,
            }
            self.drop_readings_of(&field.key);
        }
        Ok(())
    }
}
