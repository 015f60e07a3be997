//! Adding an outcome, with a condition and a place that suit what it does.

use super::check_text::write_with_checks;
use super::condition::{self, TypedCondition};
use super::condition_menu::{cell_of, lowest_roll};
use super::effects::{self, OutcomeEffect};
use crate::dice::Comparator::{AtLeast, Equal};
use crate::rule::Consequence::{self, Destroyed, Turned};
use crate::rule::clause::{Checks, Condition, Degree, Roller};
use crate::rule::file::{FileEntry, FileSlot, Section};
use crate::text::free_name;
use crate::web::form::composer::Composer;
use crate::web::form::order;
use crate::web::form::reading::RuleReading;

pub fn compose(form: &mut Composer, list: Section) {
    let rule = form.rule;
    let removal = |removal: Consequence| {
        let words = format!("They are {}", rule.term(removal.name()));
        (words, Some(OutcomeEffect::Amount(removal)))
    };
    let mut offers = vec![
        removal(Turned),
        removal(Destroyed),
        ("They take damage".into(), Some(OutcomeEffect::Damage)),
        (
            "They are stunned, or the like".into(),
            Some(OutcomeEffect::NewResult),
        ),
        ("Nothing happens".into(), None),
    ];
    offers.dedup_by(|later, earlier| later.0 == earlier.0);
    form.line("");
    let Some(effect) = form.offer("Add an outcome", "Add an outcome", offers) else {
        return;
    };
    let others: Vec<&FileEntry> = rule.file.outcomes_in(list).collect();
    let conditions = others.iter();
    let conditions: Vec<_> = conditions
        .map(|other| condition::read(rule, &other.slot("when")))
        .collect();
    let otherwise = conditions
        .iter()
        .position(|when| *when == Condition::Always);
    let (name, is_first) = match &effect {
        Some(OutcomeEffect::Amount(Turned)) => ("turn", false),
        Some(OutcomeEffect::Amount(Destroyed)) => ("destroy", true),
        Some(OutcomeEffect::Damage) => ("damage", false),
        Some(_) => ("stun", false),
        None if otherwise.is_none() => ("fail", false),
        None => ("no effect", true),
    };
    let before = if is_first { Some(0) } else { otherwise };
    let before = before.and_then(|at| others.get(at));
    let slot = insert(form, list, name, before.map(|next| next.name.as_str()));
    if before.is_some() || (effect.is_some() && !others.is_empty()) {
        let mut likely = likely_conditions(rule, list, effect.as_ref()).into_iter();
        let when = likely.find(|when| !conditions.contains(when));
        let when = when.unwrap_or(Condition::Never);
        write_with_checks(form, &slot, &when.formula(&rule.checks));
    }
    if let Some(effect) = effect {
        effects::add(form, &slot, &effect);
    }
}

/// Gives a rule's first roll something to decide.
pub fn add_first(form: &mut Composer, list: Section, checks: &Checks) {
    let outcomes = &form.rule.file.outcomes;
    let before = outcomes.first().map(|first| first.name.as_str());
    let slot = insert(form, list, "turn", before);
    let tests = [
        (checks.check.as_ref()).map(|_| Condition::Check(Degree::Success)),
        (checks.save.as_ref()).map(|_| Condition::Save(Degree::Failure)),
    ];
    let when = Condition::All(tests.into_iter().flatten().collect());
    form.draft.set(&slot, &when.formula(checks));
    effects::add(form, &slot, &OutcomeEffect::Amount(Turned));
}

/// Gives the slot of the new outcome's condition.
pub fn insert(form: &mut Composer, list: Section, name: &str, before: Option<&str>) -> FileSlot {
    let rule = form.rule;
    let name = free_name(name, " ", &|name| {
        let mut others = rule.file.outcomes.iter();
        others.any(|other| other.name == name || rule.title(other) == name)
    });
    (form.draft).attempt(|file| order::insert(file, rule.file, list, &name, before));
    FileSlot::new(list, &name, "when")
}

/// The likeliest first.
fn likely_conditions(
    rule: &RuleReading,
    list: Section,
    effect: Option<&OutcomeEffect>,
) -> Vec<TypedCondition> {
    let save = rule.checks.save.as_ref();
    let check = (save.filter(|_| list == Section::EachOutcome)).or(rule.checks.check.as_ref());
    // Each degree is the priest's.
    let goes = |degree: Degree<String>| {
        let has_margin = check?.margin().is_some();
        let is_known = has_margin || matches!(degree, Degree::Success | Degree::Failure);
        is_known.then_some(match check?.roller {
            Roller::Priest => Condition::Check(degree),
            Roller::Creature => Condition::Save(degree.for_the_other_side()),
        })
    };
    let mark = |cell| Condition::Mark {
        cell,
        mark: "D".into(),
    };
    let outclasses = Some(Condition::LevelTimesHd("2".into()));
    let likely = match effect {
        Some(OutcomeEffect::Amount(Destroyed)) => vec![
            goes(Degree::Margin(AtLeast, "5".into())),
            cell_of(rule).map(mark),
            outclasses,
        ],
        Some(_) => vec![
            goes(Degree::Success),
            goes(Degree::Shortfall(Equal, "1".into())),
            outclasses,
        ],
        None => vec![
            rule.clauses.has_natural_roll().then(|| lowest_roll(rule)),
            Some(Condition::Compare("hd".into(), AtLeast, "level + 3".into())),
        ],
    };
    likely.into_iter().flatten().collect()
}
