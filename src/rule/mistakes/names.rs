//! Names that nothing uses. In a variant this is most often a misspelling, which would leave the
//! rule unchanged.

use super::MOST_FOLLOWED;
use crate::dice::{Expr, Given};
use crate::error::{Error, Result};
use crate::rule::clause::Roller;
use crate::rule::file::{FileSlot, RuleFile, Section};
use crate::rule::keys::EncounterKey;
use crate::rule::{Definition, Role, Rule};

pub fn check(rule: &Rule) -> Result<()> {
    let unread = unused(rule).filter(|(name, _)| !rule.mentions.names.contains(*name));
    for (name, definition) in unread.take(MOST_FOLLOWED) {
        let is_printed = (rule.prose()).any(|prose| prose.blanks().any(|blank| blank == name));
        let slip = misspelt(rule, name, definition).filter(|_| !is_printed);
        if let Some(slip) = slip.or_else(|| misplaced(rule, name, definition, is_printed)) {
            let error = slip.note(format!("to leave the rule as it is, take `{name}` out"));
            let edits = rule.rewrite(&definition.span, Vec::new(), |file| {
                remove(rule, file, name);
                Ok(())
            });
            return Err(match is_printed {
                true => error,
                false => error.mend(format!("Take {name} out"), edits),
            });
        }
    }
    Ok(())
}

pub fn hints(rule: &Rule) -> Vec<Error> {
    let unused = unused(rule).take(MOST_FOLLOWED);
    let mut hints: Vec<Error> = unused
        .map(|(name, definition)| {
            let used = rule.definitions.keys().filter(|name| rule.uses(name));
            let hint = definition.span.error(format!("nothing uses `{name}`"));
            hint.suggest_nearest(name, used)
        })
        .collect();
    for (name, definition) in &rule.definitions {
        if matches!(definition.role, Role::Counter { .. })
            && definition.used
            && rule.is_by_designer(&definition.span)
            && (rule.all_outcomes()).all(|outcome| outcome.next_value(name).is_none())
        {
            let hint = (definition.span).error(format!("the counter `{name}` never changes"));
            hints.push(
                hint.help(format!("set it in an outcome: `{name} = \"{name} + 1\"`"))
                    .form_help(format!("add “A change to {name}” to an outcome")),
            );
        }
    }
    if let Some(cost) = &rule.encounter.cost
        && rule.is_by_designer(&cost.span)
        && rule.encounter.budget.is_none()
        && !(rule.formulas_in_use().flat_map(Expr::givens)).any(|given| given == Given::Paid)
    {
        let hint = (cost.span)
            .error("`cost` only adds to `paid`, which no formula reads")
            .form_cause("the cost only adds to `paid`, which no formula reads");
        hints.push(hint.help("to spend a pool, subtract it: `floor((pool - paid) / hd)`"));
    }
    hints
}

fn unused(rule: &Rule) -> impl Iterator<Item = (&str, &Definition)> {
    let all = rule.definitions.iter();
    all.map(|(name, definition)| (name.as_str(), definition))
        .filter(|(name, definition)| {
            !definition.used
                && !rule.shows(name)
// The form reads these, to remember who wins a tie.
&& ![Roller::Priest, Roller::Creature].map(Roller::success_name).contains(name)
                && !rule.is_lone_formula()
                && rule.is_by_designer(&definition.span)
        })
}

/// `destroy_margn`, where the parent has `destroy_margin`.
fn misspelt(rule: &Rule, name: &str, definition: &Definition) -> Option<Error> {
    let inherited = rule
        .definitions
        .iter()
        .filter(|(_, other)| other.used && !other.span.shares_source(&definition.span));
    let meant = nearly(name, inherited.map(|(other, _)| other.as_str()))?;
    let cause = format!("nothing uses `{name}`, so `{meant}` stays as it was");
    let error = (definition.span.error(cause)).help(format!("did you mean `{meant}`?"));
    let edit = (definition.span.clone(), meant.into());
    Some(error.mend(format!("Use {meant}"), [edit]))
}

/// `attempts` under `[values]`.
fn misplaced(rule: &Rule, name: &str, definition: &Definition, is_printed: bool) -> Option<Error> {
    // `target` and `face` are ordinary names, though a letter from keys.
    const ORDINARY: usize = 6;
    let key = nearly(name, EncounterKey::ALL.iter().map(|key| key.name()))
        .filter(|key| name.len() > ORDINARY || name.eq_ignore_ascii_case(key))?;
    let formula = definition.formula()?;
    let set_beside = rule.encounter.formula(EncounterKey::named(key)?);
    if set_beside.is_some_and(|set| set.span.shares_source(&definition.span)) {
        return None;
    }
    // An input stays, so that it can still be set.
    let typed = formula.span.text();
    let stays = is_printed || rule.input(name).is_some() || typed.contains('\\');
    let text = if stays { name } else { typed };
    let edits = rule.rewrite(&definition.span, Vec::new(), |file| {
        if !stays {
            remove(rule, file, name);
        }
        file.set(&FileSlot::new(Section::Encounter, "", key), text)
    });
    let cause = format!("nothing uses `{name}`: it has no meaning outside [encounter]");
    let help = format!("write `{key} = \"{text}\"` under [encounter]");
    let error = (definition.span.error(cause).help(help))
        .form_cause(format!("nothing uses `{name}`"))
        .form_help("such a thing is set under “Attempts and targets”");
    Some(error.mend(format!("Use it as the encounter's {key}"), edits))
}

fn remove(rule: &Rule, file: &mut RuleFile, name: &str) {
    file.remove(rule.section_of(name), name);
}

/// The name that differs by a slip of the hand: by capitals, underscores, a letter, or two in a long one.
pub(super) fn nearly<'n>(typed: &str, names: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    const SHORT: usize = 2;
    const LONG: usize = 8;
    const LONGEST: usize = 80;
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let typed = plain(typed);
    let allowed = match typed.len() {
        ..=SHORT => 0,
        LONGEST.. => return None,
        LONG.. => 2,
        _ => 1,
    };
    let alike = names.filter(|name| name.len() < LONGEST);
    let distances = alike.map(|name| (strsim::osa_distance(&typed, &plain(name)), name));
    let (distance, name) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= allowed).then_some(name)
}
