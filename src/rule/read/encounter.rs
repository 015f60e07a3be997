//! The `[encounter]` section.

use crate::error::Result;
use crate::rule::file::MergedFile;
use crate::rule::keys::EncounterKey;
use crate::rule::terms::{EndsOn, Terms};

const FACES: &[(&str, bool)] = &[("one kind", false), ("every kind", true)];
const PICKS: &[(&str, bool)] = &[("in order", false), ("at random", true)];
const ENDINGS: &[(&str, EndsOn)] = &[
    ("every kind", EndsOn::EveryKind),
    ("any kind", EndsOn::AnyKind),
    ("any kind, at once", EndsOn::AnyKindAtOnce),
];

pub fn read(file: &MergedFile) -> Result<Terms> {
    use EncounterKey::*;
    file.encounter.only(EncounterKey::KEYWORDS)?;
    let mut terms = Terms::default();
    for key in EncounterKey::ALL {
        let Some(field) = file.encounter.get(key.name()) else {
            continue;
        };
        // A variant switches its parent's formula off with `false`.
        let is_off = field.truth().is_ok_and(|truth| !truth);
        let formula = || (!is_off).then(|| file.formula(field)).transpose();
        match key {
            Attempts => terms.attempts = formula()?,
            Targets => terms.targets = formula()?,
            Faces => terms.all_kinds = field.one_of(FACES)?,
            Order => terms.order = formula()?,
            Cost => terms.cost = formula()?,
            TotalTargets => terms.total_targets = formula()?,
            Budget => terms.budget = formula()?,
            Pick => terms.at_random = field.one_of(PICKS)?.then(|| field.span.clone()),
            EndsOn => terms.ends_on = field.one_of(ENDINGS)?,
            HitPoints => terms.hit_points = formula()?,
        }
    }
    Ok(terms)
}
