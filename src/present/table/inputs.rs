//! What a table has counted already, and what it takes for granted.

use crate::number::Number;
use crate::rule::{ChangedPart, Describer, Input, Rule, Setting};
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::text::{either, listed};

/// Such as `your level and Righteous Turning are already counted`, so that none is added twice.
pub fn counted(rule: &Rule, cells: &Cells, describer: &Describer) -> Option<String> {
    let counted = included(rule, cells, describer);
    let verb = if counted.len() == 1 { "is" } else { "are" };
    (!counted.is_empty()).then(|| format!("{} {verb} already counted", listed(counted)))
}

/// The level, if it bears on the table, and the modifiers.
pub fn included(rule: &Rule, cells: &Cells, describer: &Describer) -> Vec<String> {
    let reads_level = describer.read_by_the_check().contains("level");
    let level = reads_level.then(|| rule.definite_noun("level"));
    Vec::from_iter(level.into_iter().chain(modifiers(rule, cells, describer)))
}

/// Those that are worked into the table.
pub fn modifiers(rule: &Rule, cells: &Cells, describer: &Describer) -> Vec<String> {
    let read = describer.read_by_the_check();
    let value = |name: &str| {
        describer
            .assumed()
            .find(|(own, _)| *own == name)
            .map(|(_, value)| value)
    };
    let modifiers = rule.inputs().filter(|(name, input)| {
        // "Add nothing" covers them all, so this names only those that a player would think to add.
        let noun = rule.noun(name);
        let is_modifier = input.creature
            || rule.is_personal(name)
            || noun.ends_with("bonus")
            || noun.ends_with("modifier")
            || cells.axis_called(name).is_some()
            || matches!(input.plain_default(), Some(Setting::Truth(_)));
        read.contains(name)
            && rule.choices(input).is_empty()
            && is_modifier
            && !value(name).is_some_and(is_off)
    });
    let modifiers = modifiers.map(|(name, input)| match input.plain_default() {
        Some(Setting::Truth(_)) => rule.noun(name),
        _ if input.creature => format!("the {}'s {}", rule.words.creature, rule.noun(name)),
        _ => rule.definite_noun(name),
    });
    modifiers.collect()
}

/// The inputs that have one value throughout, where nothing else on the sheet gives it.
pub fn assumed(
    rule: &Rule,
    cells: &Cells,
    describer: &Describer,
    has_own_text: bool,
) -> Option<String> {
    let has_names =
        cells.axis(&AxisName::Creature).is_some() || cells.situation(0).0.foes[0].name.is_some();
    let changes = super::statement::own_changes(rule);
    let is_changed = |name: &str| {
        changes
            .iter()
            .any(|change| change.subject == ChangedPart::Named(name.into()))
    };
    let is_unsaid = |name: &str, input: &Input| match input.creature {
        _ if input.fixed
            || is_changed(name) && rule.choices(input).is_empty()
            || cells.axis_called(name).is_some() =>
        {
            false
        }
        // The small print has what was taken for a listed creature, and any guess.
        true => !has_names && input.note.is_none() && input.by_hit_dice.is_none(),
        false if rule.is_personal(name) || !rule.choices(input).is_empty() => true,
        // An option of a built-in rule that nobody has touched is just that rule.
        false => {
            rule.is_by_designer(&input.default.span) && !(has_own_text && rule.text_gives(name))
        }
    };
    let assumed = describer
        .assumed()
        .filter(|(name, _)| rule.input(name).is_some_and(|input| is_unsaid(name, input)));
    let assumed: Vec<_> = assumed.collect();
    let said = listed(
        assumed
            .iter()
            .map(|(name, value)| rule.setting_in_words(name, value)),
    );
    let choices = assumed.iter().filter_map(|(name, value)| {
        let others = rule
            .choices(rule.input(name)?)
            .into_iter()
            .filter(|other| other != *value);
        let others = either(others.map(|other| other.exactly()));
        (!others.is_empty()).then(|| {
            format!(
                " {} can also be {others}.",
                crate::rule::heading(&rule.definite_noun(name))
            )
        })
    });
    (!said.is_empty()).then(|| format!("This sheet assumes {said}.{}", String::from_iter(choices)))
}

fn is_off(value: &Setting) -> bool {
    *value == Setting::Truth(false) || *value == Setting::Number(Number::ZERO)
}
