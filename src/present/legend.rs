//! A rule in words: what to roll, how many are affected, and what each result does.

use crate::rule::{Describer, Rule, Told, lead_into, sentence};
use crate::study::cells::Cells;

/// Spells a rule out for a grid, folding away whatever the grid fixes.
pub fn spell<'r, T>(
    rule: &'r Rule,
    cells: &Cells,
    with: impl FnOnce(&mut Describer<'r, '_>) -> T,
) -> T {
    rule.spell_within(&cells.scope(), with)
}

/// An outcome's name, and what it does after its condition.
pub fn outcome<'r>(
    rule: &Rule,
    describer: &mut Describer<'r, '_>,
    told: &Told<'r>,
    states_condition: bool,
) -> (String, String) {
    let when = states_condition.then(|| describer.when(told)).flatten();
    let does = describer.does(told);
    let meaning = match when {
        Some(when) => lead_into(&when, &does),
        None => does,
    };
    (rule.outcome_title(told.outcome), meaning)
}

/// The limits on targets and attempts, and then the terms that have been used.
pub fn limits(describer: &mut Describer) -> Vec<(String, String)> {
    let targets = describer.targets().map(|said| ("Targets".into(), said));
    let attempts = describer.attempts().map(|said| ("Attempts".into(), said));
    let wounds = describer.wounds().map(|said| ("Hit points".into(), said));
    let mixed = describer
        .mixed_groups()
        .map(|said| ("Mixed groups".into(), said));
    let limits = [wounds, targets, mixed, attempts].into_iter().flatten();
    limits.chain(describer.glossary()).collect()
}

/// The outcomes and the limits. With `targets` in the table, the conditions are left out
/// wherever those already tell the outcomes apart.
pub fn results(rule: &Rule, cells: &Cells, targets: bool) -> Vec<(String, String)> {
    spell(rule, cells, |describer| {
        let outcomes = describer.outcomes();
        let mut states: Vec<_> = outcomes
            .iter()
            .map(|told| describer.states(told.outcome).into_iter().next())
            .collect();
        states.sort();
        states.dedup();
        let states_conditions = !targets || states.len() < outcomes.len();
        let mut legend: Vec<_> = outcomes
            .iter()
            .map(|told| outcome(rule, describer, told, states_conditions))
            .collect();
        if let (Some(roll), false) = (describer.roll(), targets) {
            legend.insert(0, ("Roll".into(), sentence(&roll)));
        }
        legend.extend(limits(describer));
        legend
    })
}

/// Where the rule comes from, and on what terms.
pub fn credit(rule: &Rule) -> Option<String> {
    let lead = if rule.is_adapted {
        "Based on"
    } else {
        "Source"
    };
    match (rule.source.as_str(), rule.licence.as_str()) {
        ("", "") => None,
        ("", licence) => Some(format!("Licence: {licence}")),
        (source, "") => Some(format!("{lead}: {source}")),
        (source, licence) => Some(format!("{lead}: {source}; {licence}")),
    }
}

/// The readings in force, in one line.
pub fn readings(rule: &Rule, cells: &Cells, is_of_first_attempt: bool) -> Option<String> {
    let readings = spell(rule, cells, |describer| match is_of_first_attempt {
        true => describer.early_readings(),
        false => describer.readings(),
    });
    (!readings.is_empty()).then(|| format!("How we read the rule: {}", readings.join(" ")))
}

pub fn small_print(rule: &Rule, cells: &Cells) -> Vec<String> {
    credit(rule)
        .into_iter()
        .chain(readings(rule, cells, false))
        .collect()
}
