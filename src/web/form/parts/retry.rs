//! Whether the priest may try again.

use super::new_outcome;
use crate::rule::clause::{Condition, Retry};
use crate::rule::file::{FileEntry, FileSlot, Section};
use crate::web::form::composer::Composer;
use crate::web::form::reading::RuleReading;

const UNLESS: &str = "may try again unless";

/// Where each creature has its own outcome, the attempt's may say nothing but this.
pub fn holder<'a>(rule: &RuleReading<'a>) -> Option<&'a FileEntry> {
    let outcomes: Vec<_> = rule.file.outcomes_in(Section::Outcome).collect();
    let [only] = outcomes[..] else { return None };
    let says_no_more = |key: &String| match key.as_str() {
        "spent" => says_who_is_spent(rule, only),
        key => key == "name" || key == "ends",
    };
    let has_own_outcomes = !rule.file.order(Section::EachOutcome).is_empty();
    (has_own_outcomes && only.keys.keys().all(says_no_more)).then_some(only)
}

pub fn says_who_is_spent(rule: &RuleReading, outcome: &FileEntry) -> bool {
    outcome.section == Section::Outcome && read(rule, outcome) == Retry::OnOthers
}

/// Going on after a success needs no saying.
pub fn has_a_line(rule: &RuleReading, outcome: &FileEntry) -> bool {
    let does_something = rule.affects(outcome) || rule.has(&outcome.slot("damage"));
    outcome.section == Section::Outcome
        && (!does_something || read(rule, outcome) != Retry::Allowed)
}

pub fn compose<'a>(form: &mut Composer<'a>, outcome: &'a FileEntry) {
    let rule = form.rule;
    if has_a_line(rule, outcome) {
        form.line(&format!("The {}", rule.term("priest")));
        sentence(
            form,
            Some(outcome),
            &format!("After {}", rule.title(outcome)),
        );
    }
}

/// For a rule whose outcomes are all the creatures' own.
pub fn after_any_attempt(form: &mut Composer) {
    let rule = form.rule;
    let holder = holder(rule);
    let has_any = |section| !rule.file.order(section).is_empty();
    if holder.is_some() || (has_any(Section::EachOutcome) && !has_any(Section::Outcome)) {
        form.line(&format!("While any are left, the {}", rule.term("priest")));
        sentence(form, holder, "After an attempt");
    }
}

fn sentence(form: &mut Composer, outcome: Option<&FileEntry>, label: &str) {
    let rule = form.rule;
    let old = outcome.map_or(Retry::Allowed, |outcome| read(rule, outcome));
    let unless = match &old {
        Retry::Unless(_) => old.clone(),
        _ => Retry::Unless(Condition::Formula("attempt >= level".into())),
    };
    let mut options = vec![
        ("may try again", Retry::Allowed),
        ("cannot try again", Retry::Never),
        ("may try again, but not on these", Retry::OnOthers),
    ];
    if outcome.is_none() || holder(rule).is_some() || old == Retry::IfAnyFell {
        options.push(("may try again if any fell", Retry::IfAnyFell));
    }
    options.push((UNLESS, unless));
    let mut retry = old.clone();
    let is_changed = form.menu(label, &mut retry, &options);
    if let (Retry::Unless(_), Some(outcome)) = (&old, outcome) {
        form.whole(&outcome.slot("ends"), &format!("{label}: formula"), "");
    }
    if !is_changed {
        return;
    }
    let beside = match outcome {
        Some(outcome) => outcome.slot("ends"),
        None => new_outcome::insert(form, Section::Outcome, "attempt", None),
    };
    let slot = |key| FileSlot::new(beside.section, &beside.name, key);
    let ends = retry.ends(&rule.checks).unwrap_or_default();
    form.draft.write(&slot("ends"), &ends);
    if retry == Retry::OnOthers {
        form.draft.set(&slot("spent"), "targets");
    } else if old == Retry::OnOthers {
        form.draft.clear(&slot("spent"));
    }
}

fn read(rule: &RuleReading, outcome: &FileEntry) -> Retry<String> {
    let (ends, spent) = (outcome.slot("ends"), outcome.slot("spent"));
    match (rule.formula(&ends), outcome.get("ends")) {
        (None, Some(field)) => Retry::Unless(Condition::Formula(field.typed())),
        (ends, _) => rule.clauses.retry(ends, rule.formula(&spent)),
    }
}
