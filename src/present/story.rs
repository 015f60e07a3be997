//! An encounter, told round by round.

use serde_json::{Value, json};

use super::{legend, odds, target};
use crate::render::document::Document;
use crate::rule::{Foe, Outcome, Rule};
use crate::study::cells::Cells;
use crate::study::story::{Clash, Ending, Story};
use crate::text::{capital, counted, listed};

pub fn document(rule: &Rule, cells: &Cells, story: &Story) -> Document {
    let mut document = Document::titled(odds::title(rule, cells));
    let foes = cells.situation(0).0.foes;
    for (number, round) in (1..).zip(&story.rounds) {
        let mut lines: Vec<_> = round
            .clashes
            .iter()
            .flat_map(|it| clash(rule, cells, &foes[it.foe], it))
            .collect();
        lines.extend(
            (!round.left.is_empty()).then(|| format!("Left: {}.", left(&foes, &round.left))),
        );
        document.heading(format!("Round {number}"));
        document.list(lines);
    }
    let clashes = || story.rounds.iter().flat_map(|round| &round.clashes);
    let (turned, destroyed): (i64, i64) = (
        clashes().map(|it| it.turned).sum(),
        clashes().map(|it| it.destroyed).sum(),
    );
    let stay = foes.iter().map(|foe| foe.count).sum::<i64>() - turned - destroyed;
    let (words, verb) = (&rule.words, if stay == 1 { "stays" } else { "stay" });
    let lead = if matches!(story.ending, Ending::OutOfDice(..)) {
        "Before that"
    } else {
        "In all"
    };
    let sum = format!(
        "{lead}, {turned} {} and {destroyed} {}; {stay} {verb}.",
        words.turned, words.destroyed
    );
    document.paragraph(format!("{} {sum}", ending(&story.ending)));
    document
}

fn ending(ending: &Ending) -> String {
    match ending {
        Ending::NoneLeft => "The encounter is over: no creature is left.".into(),
        Ending::NoneFresh => "The encounter is over: no creature is left to target.".into(),
        Ending::ByOutcome => "The encounter is over: the rule forbids another attempt.".into(),
        Ending::OutOfAttempts => "The encounter is over: no attempt is left.".into(),
        Ending::OutOfDice(name, dice) => {
            format!("The dice have run out. The next roll is {dice}, for `{name}`.")
        }
    }
}

fn clash(rule: &Rule, cells: &Cells, foe: &Foe, clash: &Clash) -> Vec<String> {
    let mut facing = format!("Facing {} × {}.", clash.targets, odds::name(foe));
    if let Some(check) = &clash.check {
        let target = check.target();
        if let Some(target) = target {
            facing = format!(
                "{facing} {}",
                target::sentence(
                    target,
                    &legend::spell(rule, cells, |it| it.about("roll")),
                    rule
                )
            );
        }
        let ranges = rule
            .outcomes
            .iter()
            .enumerate()
            .map(|(at, outcome)| (&outcome.name, target::faces(check, at)));
        let ranges: Vec<_> = ranges
            .filter(|(_, faces)| !faces.is_empty())
            .map(|(name, faces)| format!("{name} on {faces}"))
            .collect();
        // A target already tells three outcomes apart: to destroy, to turn and to fail.
        if ranges.len() > 1 && (target.is_none() || rule.outcomes.len() > 3) {
            facing = format!("{facing} ({}.)", capital(&ranges.join("; ")));
        }
    }
    let mut lines = vec![facing];
    let throws = clash
        .throws
        .chunk_by(|a, b| (&a.name, a.dice) == (&b.name, b.dice));
    lines.extend(throws.map(|same| {
        format!(
            "{} for {}: {}",
            same[0].dice,
            same[0].name,
            listed(same.iter().map(|throw| throw.total.to_string()))
        )
    }));
    if clash.outcomes.is_empty() {
        return lines;
    }
    let held = || {
        rule.outcomes
            .iter()
            .chain(&rule.each_outcomes)
            .zip(&clash.outcomes)
            .enumerate()
            .filter(|(_, (_, times))| **times > 0)
    };
    let names = held().map(|(at, (outcome, times))| match at < rule.outcomes.len() {
        true => outcome.name.clone(),
        false => format!("{} × {}", times, outcome.name),
    });
    let amounts = [
        (clash.destroyed, &*rule.words.destroyed),
        (clash.turned, &*rule.words.turned),
        (clash.spent, "spent"),
    ];
    let amounts = amounts
        .into_iter()
        .chain(clash.results.iter().copied().zip(rule.results()));
    let amounts = listed(
        amounts
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{count} {word}")),
    );
    // An outcome that was to remove some, but reached none, has no effect to tell.
    let tells = |outcome: &Outcome| !amounts.is_empty() || outcome.sets.is_empty();
    let amounts = if amounts.is_empty() {
        "none affected"
    } else {
        &amounts
    };
    let effects = legend::spell(rule, cells, |speller| {
        let told = held()
            .map(|(_, (outcome, _))| outcome)
            .filter(|outcome| tells(outcome));
        told.filter_map(|outcome| Some(speller.prose(outcome.effect.as_ref()?)))
            .collect::<Vec<_>>()
    });
    lines.push(
        [
            vec![format!("Result: {}; {amounts}.", listed(names))],
            effects,
        ]
        .concat()
        .join(" "),
    );
    lines
}

fn left(foes: &[Foe], left: &[(i64, i64)]) -> String {
    let kinds = foes
        .iter()
        .zip(left)
        .filter(|(_, (fresh, spent))| fresh + spent > 0)
        .map(|(foe, &(fresh, spent))| {
            let who = match foes.len() {
                1 => counted((fresh + spent) as usize, "creature"),
                _ => format!("{} × {}", fresh + spent, odds::name(foe)),
            };
            if spent > 0 {
                format!("{who} ({spent} spent, {fresh} fresh)")
            } else {
                who
            }
        });
    Some(listed(kinds))
        .filter(|kinds| !kinds.is_empty())
        .unwrap_or("none".into())
}

pub fn json(rule: &Rule, cells: &Cells, story: &Story) -> Value {
    let foes = cells.situation(0).0.foes;
    let clash = |clash: &Clash| {
        let throws = clash
            .throws
            .iter()
            .map(|it| json!({ "for": it.name, "dice": it.dice.to_string(), "total": it.total }));
        let held = rule
            .outcomes
            .iter()
            .chain(&rule.each_outcomes)
            .zip(&clash.outcomes)
            .filter(|(_, times)| **times > 0);
        json!({
            "creature": odds::name(&foes[clash.foe]),
            "targets": clash.targets,
            "rolls": Vec::from_iter(throws),
            "outcomes": Value::from_iter(held.map(|(outcome, &times)| (&outcome.name, times))),
            "destroyed": clash.destroyed,
            "turned": clash.turned,
            "spent": clash.spent,
            "results": Value::from_iter(rule.results().zip(clash.results.iter().copied())),
        })
    };
    let rounds = story.rounds.iter().map(|round| {
        let left = (!round.left.is_empty()).then(|| {
            round
                .left
                .iter()
                .map(|(fresh, spent)| fresh + spent)
                .sum::<i64>()
        });
        json!({ "against": Vec::from_iter(round.clashes.iter().map(clash)), "left": left })
    });
    let next = match &story.ending {
        Ending::OutOfDice(name, dice) => json!({ "for": name, "dice": dice.to_string() }),
        _ => Value::Null,
    };
    json!({ "rule": rule.name, "rounds": Vec::from_iter(rounds), "next_roll": next })
}
