//! A card for each outcome: when it happens, and what it does.

use super::check_text::write_with_checks;
use super::condition::{self, ConditionPlace, TypedCondition};
use super::effects::{self, OutcomeEffect};
use super::{amounts, damage, new_outcome, retry, values};
use crate::rule::clause::Condition;
use crate::rule::file::{FileEntry, Section};
use crate::web::form::composer::Composer;
use crate::web::form::model::OutcomeHead;
use crate::web::form::order;

enum CardAddition {
    Condition(TypedCondition),
    Effect(OutcomeEffect),
}

pub fn compose(form: &mut Composer) {
    let rule = form.rule;
    let holder = retry::holder(rule);
    for section in [Section::EachOutcome, Section::Outcome] {
        let outcomes: Vec<&FileEntry> = rule.file.outcomes_in(section).collect();
        if outcomes.is_empty() || (section == Section::Outcome && holder.is_some()) {
            continue;
        }
        if !rule.file.order(Section::EachOutcome).is_empty() {
            form.card();
            form.aside(&match section {
                Section::EachOutcome => format!("For each {} in turn:", rule.term("creature")),
                _ => "Then, for the whole attempt:".into(),
            });
        }
        for at in 0..outcomes.len() {
            card(form, &outcomes, at);
        }
        form.card();
        new_outcome::compose(form, section);
    }
    if rule.file.outcomes.is_empty() {
        form.card();
        new_outcome::compose(form, Section::Outcome);
    }
}

fn card<'a>(form: &mut Composer<'a>, outcomes: &[&'a FileEntry], at: usize) {
    let rule = form.rule;
    let outcome = outcomes[at];
    let title = rule.title(outcome);
    // An outcome with no condition takes all that is left, so nothing is moved below it.
    let can_rise = |at: usize| {
        let outcome = outcomes.get(at).filter(|_| at > 0);
        outcome.is_some_and(|outcome| outcome.get("when").is_some())
    };
    form.card().outcome = Some(OutcomeHead {
        section: outcome.section,
        name: outcome.name.clone(),
        title: title.into(),
        can_rise: can_rise(at),
        can_sink: can_rise(at + 1),
        is_removable: !outcome.inherited,
    });

    let place = ConditionPlace::Outcome {
        is_for_each: outcome.section == Section::EachOutcome,
        always: if at == 0 { "always" } else { "otherwise" },
    };
    let slot = outcome.slot("when");
    let mut when = condition::read(rule, &slot);
    form.line(match when {
        Condition::Always | Condition::Never => "",
        _ => "when",
    });
    form.at(&slot);
    let label = format!("Condition for {title}");
    if condition::compose(form, &label, &mut when, place) {
        match when {
            Condition::Always if at + 1 == outcomes.len() => form.draft.clear(&slot),
            _ => write_with_checks(form, &slot, &when.formula(&rule.checks)),
        }
    }

    effects::compose(form, outcome);
    retry::compose(form, outcome);
    values::explain(form);
    let description = outcome.slot("effect");
    if rule.has(&description) {
        form.line("");
        let (label, hint) = (format!("Effect of {title}"), "Describe it, for the sheet");
        form.whole(&description, &label, hint);
    }

    let effects = effects::offers(rule, outcome).into_iter();
    let longer = condition::longer(rule, &when, place).into_iter();
    let offers = effects
        .map(|(words, effect)| (words, CardAddition::Effect(effect)))
        .chain(longer.map(|(words, when)| (words, CardAddition::Condition(when))));
    form.line("");
    match form.offer(&format!("Add to {title}"), "", offers.collect()) {
        Some(CardAddition::Condition(when)) => {
            write_with_checks(form, &slot, &when.formula(&rule.checks));
        }
        Some(CardAddition::Effect(effect)) => effects::add(form, &slot, &effect),
        None => {}
    }
}

pub fn remove(form: &mut Composer, outcome: &FileEntry) {
    let rule = form.rule;
    for key in outcome.keys.keys() {
        amounts::release(form, &outcome.slot(key));
    }
    damage::release(form, outcome);
    (form.draft).attempt(|file| order::remove(file, rule.file, outcome));
}
