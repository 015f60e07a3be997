//! A rule in its own words: what to roll, how many are affected, and what each result does.

use std::collections::VecDeque;

use indexmap::{IndexMap, IndexSet};

use crate::dice::Shape;
use crate::rule::{Outcome, Role, Rule, Speller};
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::text::{capital, joined, words};

/// Spells a rule out with the inputs that this grid fixes.
pub fn spell<'r, T>(
    rule: &'r Rule,
    cells: &Cells,
    with: impl FnOnce(&mut Speller<'r, '_>) -> T,
) -> T {
    let varies = |name: &str| cells.varies(&AxisName::Input(name.into()));
    let (vary, fixed): (Vec<_>, Vec<_>) = cells
        .situation(0)
        .0
        .settings
        .into_iter()
        .partition(|(name, _)| varies(name));
    let is_open = |name: &&str| rule.input(name).is_some_and(|input| !input.fixed);
    rule.spell(
        &fixed,
        &Vec::from_iter(vary.iter().map(|(name, _)| *name).filter(is_open)),
        with,
    )
}

/// The outcomes and the attempts. With `targets` in the table, the conditions are left out
/// wherever those already tell the outcomes apart.
pub fn results(rule: &Rule, cells: &Cells, targets: bool) -> Vec<(String, String)> {
    spell(rule, cells, |speller| {
        let outcomes = speller.outcomes();
        let removal = |outcome: &Outcome| {
            ["destroyed", "turned"]
                .iter()
                .position(|key| outcome.sets.contains_key(*key))
        };
        let kinds: IndexSet<_> = outcomes.iter().map(|outcome| removal(outcome)).collect();
        let needs_conditions = !targets || kinds.len() < outcomes.len();
        let (mut legend, mut conditions) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            let when = outcome
                .when
                .as_ref()
                .filter(|_| needs_conditions)
                .map(|when| speller.briefly(when));
            let what = what_happens(rule, outcome, speller);
            let meaning = when
                .as_ref()
                .map_or_else(|| capital(&what), |when| format!("If {when}: {what}"));
            legend.push((capital(&outcome.name), meaning));
            conditions.extend(when);
        }
        let attempts = speller.attempts();
        legend.extend(
            attempts
                .as_ref()
                .map(|attempts| ("Attempts".into(), format!("At most {attempts}."))),
        );
        legend.extend(glossary(
            rule,
            &[conditions, Vec::from_iter(attempts)].concat(),
            speller,
        ));
        legend
    })
}

/// The values and small tables that these formulas name, and those that they name in turn.
fn glossary(rule: &Rule, formulas: &[String], speller: &mut Speller) -> Vec<(String, String)> {
    const MOST_TERMS: usize = 12;
    let mut glossary = IndexMap::new();
    let mut unread: VecDeque<String> = formulas.iter().cloned().collect();
    while let Some(formula) = unread.pop_front() {
        for name in words(&formula).filter(|name| *name != "turn") {
            let Some(definition) = rule
                .definitions
                .get(name)
                .filter(|_| !glossary.contains_key(name) && glossary.len() < MOST_TERMS)
            else {
                continue;
            };
            let meaning = match &definition.role {
                Role::Table(table)
                    if table.columns.len() == 1 && table.rows.len() <= MOST_TERMS =>
                {
                    let rows = table
                        .rows
                        .iter()
                        .zip(&table.cells)
                        .map(|(row, cell)| format!("{cell} at {}", row.text));
                    rows.collect::<Vec<_>>().join("; ")
                }
                Role::Value { .. } => speller.about(name),
                _ => continue,
            };
            unread.extend(definition.about.is_none().then(|| meaning.clone()));
            glossary.insert(name.to_string(), meaning);
        }
    }
    glossary.into_iter().collect()
}

fn what_happens<'r>(rule: &'r Rule, outcome: &'r Outcome, speller: &mut Speller<'r, '_>) -> String {
    let is_own = rule
        .each_outcomes
        .iter()
        .any(|own| std::ptr::eq(own, outcome));
    let words = [
        ("destroyed", &*rule.words.destroyed),
        ("turned", &*rule.words.turned),
    ];
    let mut sentences = Vec::new();
    for (key, word) in words
        .into_iter()
        .chain(rule.results().map(|name| (name, name)))
    {
        sentences.extend(outcome.sets.get(key).map(|(_, amount)| match amount.shape {
            Shape::Truth(true) if is_own => format!("the creature is {word}."),
            _ => format!(
                "number {word}: {}.",
                speller.amount(amount).trim_end_matches('.')
            ),
        }));
    }
    if sentences.is_empty() {
        sentences.push(
            if is_own {
                "the creature stays."
            } else {
                "none are affected."
            }
            .into(),
        );
    }
    sentences
        .iter_mut()
        .skip(1)
        .for_each(|sentence| *sentence = capital(sentence));
    sentences.extend(outcome.effect.as_ref().map(|effect| speller.prose(effect)));
    sentences.extend(
        outcome
            .ends
            .as_ref()
            .filter(|ends| speller.may_hold(ends))
            .map(|ends| match ends.shape {
                Shape::Truth(_) => "The priest cannot try again.".into(),
                _ => format!("The priest cannot try again if {}.", speller.briefly(ends)),
            }),
    );
    sentences.join(" ")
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
