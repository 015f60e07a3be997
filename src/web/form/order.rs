//! Adding, renaming, moving and removing outcomes, with all that refers to them by name.

use crate::error::{Error, Result};
use crate::rule::file::{FileEntry, FileSlot, MergedFile, RuleFile, Section, TomlField};
use crate::text::same_name;

/// The keys with which a variant says where an outcome goes.
const PLACING_KEYS: [&str; 2] = ["before", "after"];

/// Adds one that has only its name. It is tried `before` another, or else last.
pub fn insert(
    file: &mut RuleFile,
    merged: &MergedFile,
    section: Section,
    name: &str,
    before: Option<&str>,
) -> Result<()> {
    if merged.inherited_order(section).is_empty() {
        return file.insert_outcome(section, name, before);
    }
    // In a variant, the order of the file says nothing.
    match (before, merged.order(section).last()) {
        (Some(next), _) => file.set(&FileSlot::new(section, name, "before"), next),
        (None, Some(last)) => file.set(&FileSlot::new(section, name, "after"), last),
        (None, None) => Ok(()),
    }
}

/// Where other files know an outcome by its name, that stays, and it is given a title instead.
pub fn rename(
    file: &mut RuleFile,
    merged: &MergedFile,
    outcome: &FileEntry,
    to: &str,
    has_variants: bool,
) -> Result<()> {
    let old = outcome.name.as_str();
    let others = || {
        let all = merged.outcomes.iter();
        all.filter(|other| !std::ptr::eq(*other, outcome))
    };
    if to.is_empty() {
        return Err(Error::new("it needs a name"));
    }
    if to == merged.title(old) {
        return Ok(());
    }
    if others().any(|other| same_name(merged.title(&other.name), to)) {
        return Err(Error::new(format!("the rule already has `{to}`")));
    }
    let is_name_taken = others().any(|other| other.name == to);
    let title = FileSlot::new(Section::OutcomeWords, old, "name");
    if outcome.inherited || has_variants || is_name_taken || merged.field(&title).is_some() {
        return file.set(&title, to);
    }
    file.set(&outcome.slot("name"), to)?;
    for slot in placed_beside(merged, outcome) {
        file.set(&slot, to)?;
    }
    // An attempt's outcome and a creature's may have one name, and then share their words.
    let has_namesake = others().any(|other| other.name == old);
    file.copy_words(old, to);
    if !has_namesake {
        file.remove(Section::OutcomeWords, old);
        for reading in readings_of(merged, old) {
            file.set(&FileSlot::new(Section::Readings, reading, "of"), to)?;
        }
    }
    Ok(())
}

/// Has it tried one place earlier or later.
pub fn shift(
    file: &mut RuleFile,
    merged: &MergedFile,
    outcome: &FileEntry,
    by: isize,
) -> Result<()> {
    let mut order = merged.order(outcome.section);
    let from = order.iter().position(|name| *name == outcome.name);
    let to = from.and_then(|from| from.checked_add_signed(by));
    match (from, to) {
        (Some(from), Some(to)) if to < order.len() => order.swap(from, to),
        _ => return Err(Error::new("it can go no further")),
    }
    arrange(file, merged, outcome.section, &order)
}

pub fn remove(file: &mut RuleFile, merged: &MergedFile, outcome: &FileEntry) -> Result<()> {
    file.remove(outcome.section, &outcome.name);
    if outcome.inherited {
        return Ok(());
    }
    let all = merged.outcomes.iter();
    if all.filter(|other| other.name == outcome.name).count() == 1 {
        file.remove(Section::OutcomeWords, &outcome.name);
        for reading in readings_of(merged, &outcome.name) {
            file.remove(Section::Readings, reading);
        }
    }
    if placed_beside(merged, outcome).next().is_none() {
        return Ok(());
    }
    let mut order = merged.order(outcome.section);
    order.retain(|name| *name != outcome.name);
    arrange(file, merged, outcome.section, &order)
}

/// Makes the file give this order, with no more `before` and `after` than it needs.
fn arrange(
    file: &mut RuleFile,
    merged: &MergedFile,
    section: Section,
    order: &[&str],
) -> Result<()> {
    let mut unplaced = merged.inherited_order(section);
    let is_variant = !unplaced.is_empty();
    for (at, &name) in order.iter().enumerate() {
        let placing = match unplaced.first() {
            Some(&next) if next == name => None,
            Some(&next) => Some(("before", next)),
            None if is_variant => Some(("after", order[at - 1])),
            None => None,
        };
        for key in PLACING_KEYS {
            let slot = FileSlot::new(section, name, key);
            match placing {
                Some((wanted, beside)) if wanted == key => file.set(&slot, beside)?,
                _ => file.unset(&slot),
            }
        }
        if unplaced.contains(&name) {
            file.remove_if_bare(section, name);
        }
        unplaced.retain(|other| *other != name);
    }
    file.sort_outcomes(section, order);
    Ok(())
}

/// The keys in this file that place another outcome by this one.
fn placed_beside(merged: &MergedFile, outcome: &FileEntry) -> impl Iterator<Item = FileSlot> {
    let all = merged.outcomes.iter();
    all.filter(|other| other.section == outcome.section)
        .flat_map(|other| PLACING_KEYS.map(|key| other.slot(key)))
        .filter(|slot| merged.text(slot) == outcome.name)
}

/// This file's readings of an outcome. Where a value has its name too, they are of that.
fn readings_of<'m>(merged: &'m MergedFile, outcome: &str) -> impl Iterator<Item = &'m str> {
    let is_of_it = move |of: &TomlField| {
        merged.is_own(&of.span)
            && of.as_text() == Some(outcome)
            && !merged.definitions.contains_key(outcome)
    };
    let readings = merged.readings.values();
    readings
        .filter(move |reading| reading.get("of").is_some_and(is_of_it))
        .map(|reading| reading.key.as_str())
}
