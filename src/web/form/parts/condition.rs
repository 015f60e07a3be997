//! A condition's sentence: tests that are joined by "and" and "or".

use super::condition_menu::{self, COMPARISONS};
use super::inputs;
use crate::dice::Comparator;
use crate::rule::clause::{Condition, Degree};
use crate::rule::file::FileSlot;
use crate::web::form::composer::{Composer, MenuOptions};
use crate::web::form::reading::RuleReading;

pub type TypedCondition = Condition<String>;

/// Where a condition stands, which decides what it can ask.
#[derive(Clone, Copy, PartialEq)]
pub enum ConditionPlace {
    Outcome {
        is_for_each: bool,
        /// What it is called when it always holds.
        always: &'static str,
    },
    /// The end of a later round.
    Until,
    /// Within a check.
    Modifier,
}

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    And,
    Or,
}

const JOINTS: [(&str, Joint); 2] = [("and", Joint::And), ("or", Joint::Or)];

/// One that cannot be read is shown as it was typed.
pub fn read(rule: &RuleReading, slot: &FileSlot) -> TypedCondition {
    match (rule.formula(slot), rule.file.field(slot)) {
        (None, Some(field)) => Condition::Formula(field.typed()),
        (formula, _) => rule.clauses.condition(formula),
    }
}

pub fn compose(
    form: &mut Composer,
    label: &str,
    whole: &mut TypedCondition,
    place: ConditionPlace,
) -> bool {
    let mut tests = flattened(whole.clone());
    let is_alone = tests.len() == 1;
    let has_or = matches!(whole, Condition::Any(_));
    let mut is_changed = false;
    let mut removed = None;
    for (at, (joint, test)) in tests.iter_mut().enumerate() {
        let label = match at {
            0 => label.into(),
            _ => format!("{label}, part {}", at + 1),
        };
        if at > 0 {
            // "And" binds first, so among both only "or" starts a line.
            if *joint == Joint::Or || !has_or {
                form.line("");
            }
            is_changed |= form.menu(&format!("{label}: and or or"), joint, &JOINTS);
        }
        is_changed |= one_test(form, &label, test, place, is_alone);
        if !is_alone && form.cross(&label.to_lowercase()) {
            removed = Some(at);
        }
    }
    if let Some(at) = removed {
        let (joint, _) = tests.remove(at);
        if let Some((next, _)) = tests.get_mut(at).filter(|_| joint == Joint::Or) {
            *next = joint;
        }
    }
    if is_changed || removed.is_some() {
        *whole = joined(tests);
    }
    is_changed || removed.is_some()
}

/// The condition with one more test, after each of the joints.
pub fn longer(
    rule: &RuleReading,
    whole: &TypedCondition,
    place: ConditionPlace,
) -> MenuOptions<TypedCondition> {
    if matches!(whole, Condition::Always | Condition::Never) {
        return Vec::new();
    }
    let tests = flattened(whole.clone());
    let mut offers = condition_menu::options(rule, place, false).into_iter();
    let is_new = |offer: &TypedCondition| tests.iter().all(|(_, test)| test != offer);
    let is_about_a_roll =
        |offer: &TypedCondition| matches!(offer, Condition::Check(_) | Condition::Save(_));
    let next = offers.find(|(_, offer)| is_new(offer) && !is_about_a_roll(offer));
    let Some((_, next)) = next else {
        return Vec::new();
    };
    let joints = JOINTS.iter().map(|(word, joint)| {
        let tests = tests.iter().cloned().chain([(*joint, next.clone())]);
        (format!("Another condition, with “{word}”"), joined(tests))
    });
    joints.collect()
}

pub fn offer_another(
    form: &mut Composer,
    label: &str,
    whole: &TypedCondition,
    place: ConditionPlace,
) -> Option<TypedCondition> {
    let options = longer(form.rule, whole, place);
    form.offer(&format!("Add to the {}", label.to_lowercase()), "", options)
}

/// What a new modifier may depend on.
pub fn situations(rule: &RuleReading) -> MenuOptions<TypedCondition> {
    let options = condition_menu::options(rule, ConditionPlace::Modifier, false).into_iter();
    options
        .filter(|(_, test)| !matches!(test, Condition::Not(_)))
        .map(|(words, test)| match test {
            Condition::Switch(_) => (format!("When {words}"), test),
            _ => (format!("When {}…", words.trim_end_matches(':')), test),
        })
        .collect()
}

fn one_test(
    form: &mut Composer,
    label: &str,
    test: &mut TypedCondition,
    place: ConditionPlace,
    is_alone: bool,
) -> bool {
    let rule = form.rule;
    let chosen = condition_menu::words(rule, test, place);
    let options = condition_menu::options(rule, place, is_alone);
    let picked = form.pick(label, &chosen, options);
    let is_changed = if chosen == condition_menu::ANY_FORMULA {
        let mut text = test.formula(&rule.checks);
        let is_changed = form.formula(&format!("{label}: formula"), &mut text);
        is_changed
            .then(|| *test = Condition::Formula(text))
            .is_some()
    } else {
        blanks(form, label, test)
    };
    picked.map(|picked| *test = picked).is_some() || is_changed
}

/// What follows the menu's words.
fn blanks(form: &mut Composer, label: &str, test: &mut TypedCondition) -> bool {
    let number = |form: &mut Composer, text| form.formula(&format!("{label}: number"), text);
    let compared = |form: &mut Composer, comparison: &mut Comparator| {
        form.menu(&format!("{label}: comparison"), comparison, &COMPARISONS)
    };
    match test {
        Condition::Check(degree) | Condition::Save(degree) => match degree {
            Degree::Margin(_, by) | Degree::Shortfall(_, by) => number(form, by),
            Degree::Success | Degree::Failure => false,
        },
        Condition::Natural(comparison, text) | Condition::Compare(_, comparison, text) => {
            compared(form, comparison) | number(form, text)
        }
        Condition::LevelTimesHd(text) | Condition::LevelOverHd(text) => number(form, text),
        Condition::Kind(name) => {
            let is_changed = form.word(&format!("{label}: word"), "", name);
            form.say("(this goes by its name; a kind such as demons needs an input for its type)");
            is_changed
        }
        Condition::Mark { mark, .. } => form.word(&format!("{label}: word"), "", mark),
        Condition::Choice { input, word } => {
            let choices = inputs::choices(form.rule, input).into_iter();
            let choices = choices.map(|choice| (choice.clone(), choice)).collect();
            let picked = form.pick(&format!("{label}: word"), word, choices);
            picked.map(|picked| *word = picked).is_some()
        }
        Condition::Not(inner) => blanks(form, label, inner),
        Condition::Always | Condition::Never | Condition::Doubles | Condition::Switch(_) => false,
        Condition::All(_) | Condition::Any(_) | Condition::Formula(_) => false,
    }
}

/// Each test with the joint before it. A group in brackets stays one test.
fn flattened(whole: TypedCondition) -> Vec<(Joint, TypedCondition)> {
    let groups = match whole {
        Condition::Any(groups) => groups,
        group => vec![group],
    };
    let tests = groups.into_iter().flat_map(|group| {
        let tests = match group {
            Condition::All(tests) => tests,
            test => vec![test],
        };
        let joints = std::iter::once(Joint::Or).chain(std::iter::repeat(Joint::And));
        joints.zip(tests)
    });
    tests.collect()
}

fn joined(tests: impl IntoIterator<Item = (Joint, TypedCondition)>) -> TypedCondition {
    let mut groups: Vec<Vec<TypedCondition>> = Vec::new();
    for (joint, test) in tests {
        match groups.last_mut() {
            Some(group) if joint == Joint::And => group.push(test),
            _ => groups.push(vec![test]),
        }
    }
    let gathered = |mut parts: Vec<TypedCondition>,
                    gather: fn(Vec<TypedCondition>) -> TypedCondition| {
        match parts.len() {
            1 => parts.remove(0),
            _ => gather(parts),
        }
    };
    let groups = groups.into_iter().map(|all| gathered(all, Condition::All));
    gathered(groups.collect(), Condition::Any)
}
