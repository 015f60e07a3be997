//! What a roll has to show, written as turning tables print it.

use crate::number::Number;
use crate::rule::Rule;
use crate::study::check::{Check, Needs, Target};
use crate::text::listed;

pub const DASH: &str = "–";

fn total(total: Number) -> String {
    crate::number::exactly(total).replace('-', "−")
}

fn between(low: Number, high: Number) -> String {
    if low == high {
        total(low)
    } else {
        format!("{} to {}", total(low), total(high))
    }
}

fn needs(needs: Needs) -> String {
    match needs {
        Needs::Never => DASH.into(),
        Needs::Always => "T".into(),
        Needs::AtLeast(least) => format!("{}+", total(least)),
        Needs::AtMost(most) => format!("≤{}", total(most)),
        Needs::Between(low, high) => between(low, high),
    }
}

/// Such as `3+ (6+)`.
pub fn cell(target: Target) -> String {
    match target.destroy {
        Needs::Always => "D".into(),
        Needs::Never => needs(target.success),
        destroy => format!("{} ({})", needs(target.success), needs(destroy)),
    }
}

/// The same in a sentence. `roll` is what is rolled.
pub fn sentence(target: Target, roll: &str, rule: &Rule) -> String {
    let success = match target.success {
        Needs::Never => return format!("No roll of {roll} succeeds."),
        Needs::Always => format!("Any roll of {roll} succeeds"),
        other => format!("The priest needs {} on {roll}", needs(other)),
    };
    match target.destroy {
        Needs::Never => format!("{success}."),
        Needs::Always => format!("{success}, and creatures are {}.", rule.words.destroyed),
        other => format!(
            "{success}; on {} creatures are {}.",
            needs(other),
            rule.words.destroyed
        ),
    }
}

/// The rolls that can lead to an outcome, such as `3 to 5`.
pub fn faces(check: &Check, outcome: usize) -> String {
    const MOST_RUNS: usize = 6;
    let runs = check
        .faces
        .chunk_by(|a, b| a.outcomes.contains(&outcome) == b.outcomes.contains(&outcome));
    let runs: Vec<_> = runs
        .filter(|run| run[0].outcomes.contains(&outcome))
        .collect();
    match runs.len() {
        ..=MOST_RUNS => listed(
            runs.iter()
                .map(|run| between(run[0].total, run[run.len() - 1].total)),
        ),
        _ => "various".into(),
    }
}

/// What the marks in these cells mean, with one of them as the example.
pub fn key(targets: &[Target], rule: &Rule) -> Vec<(String, String)> {
    let (turned, destroyed) = (&rule.words.turned, &rule.words.destroyed);
    let is_roll = |needs: &Needs| !matches!(needs, Needs::Never | Needs::Always);
    let reach = |needs| match needs {
        Needs::AtLeast(least) => format!("{} or more", total(least)),
        Needs::AtMost(most) => format!("{} or less", total(most)),
        other => self::needs(other),
    };
    let mut key = Vec::new();
    if let Some(success) = targets.iter().map(|it| it.success).find(is_roll) {
        key.push((
            needs(success),
            format!("On a roll of {}, creatures are {turned}.", reach(success)),
        ));
    }
    if let Some(destroy) = targets.iter().map(|it| it.destroy).find(is_roll) {
        key.push((
            format!("({})", needs(destroy)),
            format!(
                "On a roll of {}, creatures are {destroyed}.",
                reach(destroy)
            ),
        ));
    }
    let marks = [
        (
            "T",
            format!("The roll cannot fail: creatures are {turned}."),
        ),
        (
            "D",
            format!("Creatures are {destroyed}, whatever the roll."),
        ),
        (DASH, "No roll succeeds.".into()),
    ];
    let is_used = |mark: &str| targets.iter().any(|&target| cell(target).starts_with(mark));
    key.extend(
        marks
            .into_iter()
            .filter(|(mark, _)| is_used(mark))
            .map(|(mark, meaning)| (mark.into(), meaning)),
    );
    key
}
