//! A rule in words: what to roll, how many are affected, and what each result does.

use crate::rule::{Rule, Scope, Speller, Told, lead_into, sentence};
use crate::study::axis::{AxisName, Points};
use crate::study::cells::Cells;
use crate::text::joined;

/// Spells a rule out for a grid, folding away whatever the grid fixes.
pub fn spell<'r, T>(
    rule: &'r Rule,
    cells: &Cells,
    with: impl FnOnce(&mut Speller<'r, '_>) -> T,
) -> T {
    rule.spell_within(&scope(cells), with)
}

pub fn scope(cells: &Cells) -> Scope<'_> {
    let varying = cells.axes.iter().filter(|axis| axis.len() > 1);
    let levels = match &cells.axes[cells.level_axis()].points {
        Points::Numbers(levels) => levels.iter().min().zip(levels.iter().max()),
        _ => None,
    };
    Scope {
        situation: cells.situation(0).0,
        varying: varying.map(|axis| axis.name.as_str()).collect(),
        creatures_vary: cells.varies(&AxisName::Creature),
        levels: levels.map_or(1..=i64::MAX, |(least, most)| *least..=*most),
        has_whole_hd: cells.axes.iter().all(|axis| has_whole_hd(&axis.points)),
        entry: None,
    }
}

fn has_whole_hd(points: &Points) -> bool {
    match points {
        Points::HitDice(all) => all.iter().all(|hit_dice| hit_dice.hd.is_integer()),
        Points::Numbers(_) | Points::Settings(_) => true,
        _ => false,
    }
}

/// An outcome's name, and what it does after its condition.
pub fn outcome<'r>(
    rule: &Rule,
    speller: &mut Speller<'r, '_>,
    told: &Told<'r>,
    states_condition: bool,
) -> (String, String) {
    let when = states_condition.then(|| speller.when(told)).flatten();
    let does = speller.does(told);
    let meaning = match when {
        Some(when) => lead_into(&when, &does),
        None => does,
    };
    (rule.outcome_title(told.outcome), meaning)
}

/// The limits on targets and attempts, and then the terms that have been used.
pub fn limits(speller: &mut Speller) -> Vec<(String, String)> {
    let targets = speller.targets().map(|said| ("Targets".into(), said));
    let attempts = speller.attempts().map(|said| ("Attempts".into(), said));
    let limits = targets.into_iter().chain(attempts);
    limits.chain(speller.glossary()).collect()
}

/// The outcomes and the limits. With `targets` in the table, the conditions are left out
/// wherever those already tell the outcomes apart.
pub fn results(rule: &Rule, cells: &Cells, targets: bool) -> Vec<(String, String)> {
    spell(rule, cells, |speller| {
        let outcomes = speller.outcomes();
        let mut states: Vec<_> = outcomes
            .iter()
            .map(|told| speller.states(told.outcome).into_iter().next())
            .collect();
        states.sort();
        states.dedup();
        let states_conditions = !targets || states.len() < outcomes.len();
        let mut legend: Vec<_> = outcomes
            .iter()
            .map(|told| outcome(rule, speller, told, states_conditions))
            .collect();
        if let (Some(roll), false) = (speller.roll(), targets) {
            legend.insert(0, ("Roll".into(), sentence(&roll)));
        }
        legend.extend(limits(speller));
        legend
    })
}

/// The source and the readings in force.
pub fn small_print(rule: &Rule, cells: &Cells) -> Vec<String> {
    let line = |lead: &str, text: &str| (!text.is_empty()).then(|| format!("{lead}: {text}"));
    let readings = spell(rule, cells, |speller| speller.readings()).join(" ");
    line(
        if rule.is_adapted {
            "Based on"
        } else {
            "Source"
        },
        &joined([&rule.source, &rule.licence], "; "),
    )
    .into_iter()
    .chain(line("Readings", &readings))
    .collect()
}
