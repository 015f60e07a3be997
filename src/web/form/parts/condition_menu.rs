//! The tests that a condition's menu offers, and its words for each.

use super::condition::{ConditionPlace, TypedCondition};
use super::{inputs, spoken, who_rolls};
use crate::dice::Comparator;
use crate::rule::clause::{CheckTarget, Condition, Degree, Roller};
use crate::rule::file::Section;
use crate::web::form::composer::MenuOptions;
use crate::web::form::model::Widget;
use crate::web::form::reading::RuleReading;

pub const ANY_FORMULA: &str = "this holds:";

const THE_ROLL: &str = "the roll itself is";

pub const COMPARISONS: [(&str, Comparator); 6] = [
    ("exactly", Comparator::Equal),
    ("at least", Comparator::AtLeast),
    ("at most", Comparator::AtMost),
    ("over", Comparator::More),
    ("under", Comparator::Less),
    ("not", Comparator::Unequal),
];

/// The menu's words for a test. Its blanks follow them.
pub fn words(rule: &RuleReading, test: &TypedCondition, place: ConditionPlace) -> String {
    let (level, creature) = (rule.term("level"), rule.term("creature"));
    match test {
        Condition::Always => match place {
            ConditionPlace::Outcome { always, .. } => always.into(),
            _ => ANY_FORMULA.into(),
        },
        Condition::Never => "never".into(),
        Condition::Check(degree) => of_degree("the check", degree),
        Condition::Save(degree) => of_degree("its save", degree),
        Condition::Natural(..) => THE_ROLL.into(),
        Condition::Compare(left, ..) if left == "roll" => THE_ROLL.into(),
        Condition::Doubles => "the dice are doubles".into(),
        Condition::LevelTimesHd(_) => format!("the {level} is at least its HD times"),
        Condition::LevelOverHd(_) => format!("the {level} is at least its HD plus"),
        Condition::Compare(left, ..) if left == "level" => format!("the {level} is"),
        Condition::Compare(left, ..) if left == "hd" => "its Hit Dice are".into(),
        Condition::Kind(_) => format!("the {creature} is called"),
        Condition::Choice { input, .. } => format!("{} is", spoken(input)),
        Condition::Switch(input) => format!("{} is on", spoken(input)),
        Condition::Mark { cell, .. } if Some(cell) == cell_of(rule).as_ref() => {
            "the table says".into()
        }
        Condition::Not(inner) => match &**inner {
            Condition::Kind(_) => format!("the {creature} is not called"),
            Condition::Choice { input, .. } => format!("{} is not", spoken(input)),
            Condition::Switch(input) => format!("{} is off", spoken(input)),
            _ => ANY_FORMULA.into(),
        },
        Condition::All(_)
        | Condition::Any(_)
        | Condition::Mark { .. }
        | Condition::Compare(..)
        | Condition::Formula(_) => ANY_FORMULA.into(),
    }
}

fn of_degree(roll: &str, degree: &Degree<String>) -> String {
    use Comparator::{AtLeast, Equal, More};
    let compared = |wanted: &Comparator| {
        let mut comparisons = COMPARISONS.iter();
        let found = comparisons.find(|(_, comparison)| comparison == wanted);
        found.map_or("", |(words, _)| words)
    };
    match degree {
        Degree::Success => format!("{roll} succeeds"),
        Degree::Failure => format!("{roll} fails"),
        Degree::Margin(by @ (AtLeast | Equal | More), _) => {
            format!("{roll} succeeds by {}", compared(by))
        }
        Degree::Shortfall(by @ (AtLeast | Equal | More), _) => {
            format!("{roll} fails by {}", compared(by))
        }
        Degree::Margin(by, _) => format!("{roll} fails, or its margin is {}", compared(by)),
        Degree::Shortfall(by, _) => format!("{roll} succeeds, or misses by {}", compared(by)),
    }
}

/// Each test starts with an ordinary number. A test that stands alone may always hold, or never.
pub fn options(
    rule: &RuleReading,
    place: ConditionPlace,
    is_alone: bool,
) -> MenuOptions<TypedCondition> {
    let mut tests = Vec::new();
    let is_outcome = matches!(place, ConditionPlace::Outcome { .. });
    if is_outcome {
        tests.extend(degrees(rule, Roller::Priest));
    }
    if let ConditionPlace::Until
    | ConditionPlace::Outcome {
        is_for_each: true, ..
    } = place
    {
        tests.extend(degrees(rule, Roller::Creature));
    }
    if is_outcome {
        tests.extend(of_the_dice(rule));
    }
    tests.extend([
        Condition::LevelTimesHd("2".into()),
        Condition::LevelOverHd("4".into()),
        Condition::Compare("level".into(), Comparator::AtLeast, "5".into()),
        Condition::Compare("hd".into(), Comparator::AtMost, "2".into()),
    ]);
    for kind in of_inputs(rule).chain([Condition::Kind("ghoul".into())]) {
        tests.extend([kind.clone(), kind.denied()]);
    }
    tests.push(Condition::Formula("attempt == 1".into()));
    if is_outcome && is_alone {
        tests.extend([Condition::Always, Condition::Never]);
    }
    let tests = tests.into_iter();
    let worded = tests.map(|test| (words(rule, &test, place), test));
    worded.collect()
}

fn degrees(rule: &RuleReading, roller: Roller) -> Vec<TypedCondition> {
    let Some(check) = rule.checks.of(roller) else {
        return Vec::new();
    };
    let degrees = [
        Degree::Success,
        Degree::Margin(Comparator::AtLeast, "5".into()),
        Degree::Margin(Comparator::Equal, "1".into()),
        Degree::Failure,
        Degree::Shortfall(Comparator::AtLeast, "5".into()),
        Degree::Shortfall(Comparator::Equal, "1".into()),
    ];
    let degrees = degrees.into_iter().filter(|degree| {
        check.margin().is_some() || matches!(degree, Degree::Success | Degree::Failure)
    });
    let tests = degrees.map(|degree| Condition::of(roller, degree));
    tests.collect()
}

fn of_the_dice(rule: &RuleReading) -> impl Iterator<Item = TypedCondition> {
    let clauses = &rule.clauses;
    let mark = |cell| Condition::Mark {
        cell,
        mark: "D".into(),
    };
    let tests = [
        who_rolls::priests_dice(rule).map(|_| lowest_roll(rule)),
        clauses.can_roll_doubles().then_some(Condition::Doubles),
        cell_of(rule).map(mark),
    ];
    tests.into_iter().flatten()
}

/// Every die shows 1.
pub fn lowest_roll(rule: &RuleReading) -> TypedCondition {
    let roll = rule.value(Roller::Priest.usual_roll());
    let roll = roll.and_then(|roll| rule.formula(&roll.main_slot()));
    let count = roll.and_then(|dice| dice.parts().first()?.whole());
    Condition::Natural(Comparator::Equal, count.unwrap_or(1).to_string())
}

fn of_inputs(rule: &RuleReading) -> impl Iterator<Item = TypedCondition> {
    let all = rule.file.definitions.values();
    all.filter(|entry| entry.section.holds_inputs())
        .filter_map(|entry| match inputs::widget(rule, entry) {
            Widget::Switch => Some(Condition::Switch(entry.name.clone())),
            Widget::Choice { choices } => Some(Condition::Choice {
                input: entry.name.clone(),
                word: (choices.into_iter()).rfind(|word| word.parse::<f64>().is_err())?,
            }),
            Widget::Number { .. } => None,
        })
}

/// The cell that "the table" means.
pub fn cell_of(rule: &RuleReading) -> Option<String> {
    if let Some(CheckTarget::Cell(cell)) = rule.checks.check.as_ref().map(|check| &check.target) {
        return Some(cell.clone());
    }
    let cell = rule.defined_in(Section::Values).find(|value| {
        let formula = rule.formula(&value.main_slot());
        value.name == "cell" && formula.is_some_and(|formula| rule.clauses.is_cell(formula))
    });
    cell.map(|cell| cell.name.clone())
}
