//! A rule in its own words: what to roll, how many are affected, and what each result does.

use indexmap::IndexSet;

use super::layout::joined;
use crate::dice::Shape;
use crate::rule::{Outcome, Rule, Speller};
use crate::study::cells::Cells;
use crate::text::capital;

/// Spells a rule out with the inputs that this grid fixes.
pub fn spell<'r, T>(rule: &'r Rule, cells: &Cells, with: impl FnOnce(&mut Speller<'r, '_>) -> T) -> T {
    let varies = |name: &str| cells.axis(name).is_some_and(|axis| cells.axes[axis].len() > 1);
    let (vary, fixed): (Vec<_>, Vec<_>) = cells.situation(0).0.settings.into_iter().partition(|(name, _)| varies(name));
    let is_open = |name: &&str| rule.input(name).is_some_and(|input| !input.fixed);
    rule.spell(&fixed, &Vec::from_iter(vary.iter().map(|(name, _)| *name).filter(is_open)), with)
}

/// The outcomes and the attempts. With `targets` in the table, the conditions are left out
/// wherever those already tell the outcomes apart.
pub fn results(rule: &Rule, cells: &Cells, targets: bool) -> Vec<(String, String)> {
    spell(rule, cells, |speller| {
        let outcomes = speller.outcomes();
        let removal =
            |outcome: &Outcome| ["destroyed", "turned"].iter().position(|key| outcome.sets.contains_key(*key));
        let kinds: IndexSet<_> = outcomes.iter().map(|outcome| removal(outcome)).collect();
        let needs_conditions = !targets || kinds.len() < outcomes.len();
        let mut named = IndexSet::new();
        let mut legend = Vec::new();
        for outcome in outcomes {
            let when = outcome.when.as_ref().filter(|_| needs_conditions).map(|when| speller.briefly(when));
            let words = when.iter().flat_map(|when| crate::text::words(when));
            named.extend(words.filter(|word| rule.definitions.contains_key(*word)).map(String::from));
            let when = when.map(|when| format!("If {when}:")).unwrap_or_default();
            let what = what_happens(rule, outcome, speller);
            let what = if when.is_empty() { capital(&what) } else { what };
            legend.push((capital(&outcome.name), joined([&when, &what], " ")));
        }
        let explained = named.iter().filter(|name| *name != "turn" && rule.input(name).is_none());
        let explained = explained.map(|name| (name.clone(), speller.about(name))).filter(|(name, about)| name != about);
        legend.splice(0..0, explained.collect::<Vec<_>>());
        legend.extend(speller.attempts().map(|attempts| ("Attempts".into(), format!("At most {attempts}."))));
        legend
    })
}

fn what_happens<'r>(rule: &'r Rule, outcome: &'r Outcome, speller: &mut Speller<'r, '_>) -> String {
    let is_own = rule.each_outcomes.iter().any(|own| std::ptr::eq(own, outcome));
    let words = [("destroyed", &*rule.words.destroyed), ("turned", &*rule.words.turned)];
    let mut sentences = Vec::new();
    for (key, word) in words.into_iter().chain(rule.results().map(|name| (name, name))) {
        sentences.extend(outcome.sets.get(key).map(|(_, amount)| match amount.shape {
            Shape::Truth(true) if is_own => format!("the creature is {word}."),
            _ => format!("number {word}: {}.", speller.amount(amount).trim_end_matches('.')),
        }));
    }
    if sentences.is_empty() {
        sentences.push(if is_own { "the creature stays." } else { "none are affected." }.into());
    }
    sentences.iter_mut().skip(1).for_each(|sentence| *sentence = capital(sentence));
    sentences.extend(outcome.effect.as_ref().map(|effect| speller.prose(effect)));
    sentences.extend(outcome.ends.as_ref().filter(|ends| speller.may_hold(ends)).map(|ends| match ends.shape {
        Shape::Truth(_) => "The priest cannot try again.".into(),
        _ => format!("The priest cannot try again if {}.", speller.briefly(ends)),
    }));
    sentences.join(" ")
}

/// The source and the readings in force.
pub fn small_print(rule: &Rule, cells: &Cells) -> Vec<String> {
    let line = |lead: &str, text: &str| (!text.is_empty()).then(|| format!("{lead}: {text}"));
    let readings = spell(rule, cells, |speller| speller.readings()).join(" ");
    line("Source", &joined([&rule.source, &rule.licence], "; "))
        .into_iter()
        .chain(line("Readings", &readings))
        .collect()
}
