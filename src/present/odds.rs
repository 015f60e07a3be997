//! One encounter, explained.

use super::figure::{self, NONE};
use super::{legend, target};
use crate::metric::{Figure, Metric};
use crate::notes;
use crate::number::exactly;
use crate::render::document::Document;
use crate::rule::{Foe, Rule};
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::odds::{Odds, Opening};
use crate::text::{capital, joined, listed};

/// Such as `d6: level 3 against 10 × 2* HD`.
pub fn title(rule: &Rule, cells: &Cells) -> String {
    let situation = cells.situation(0).0;
    let foes = listed(
        situation
            .foes
            .iter()
            .map(|foe| format!("{} × {}", foe.count, name(foe))),
    );
    let is_told = |name: &AxisName| {
        matches!(
            name,
            AxisName::Creature
                | AxisName::Level
                | AxisName::Hd
                | AxisName::Specials
                | AxisName::Count
        )
    };
    let rest = cells.describe(
        0,
        cells
            .fixed()
            .filter(|&axis| !is_told(&cells.axes[axis].name)),
    );
    joined(
        [
            &format!("{}: level {} against {foes}", rule.name, situation.level),
            &rest,
        ],
        ", ",
    )
}

pub fn name(foe: &Foe) -> String {
    match (foe.name, foe.hit_dice) {
        (None, Some(hit_dice)) => format!("{hit_dice} HD"),
        (name, _) => name.unwrap_or_default().into(),
    }
}

pub fn describe(document: &mut Document, odds: &Odds) {
    let rule = &odds.sweep.rule;
    let cells = &odds.sweep.cells;
    document.heading(title(rule, cells));
    let foes = cells.situation(0).0.foes;
    if odds.sweep.at(0).limit == Some(0) {
        document.paragraph("No attempt is allowed, so nothing happens.");
        return metrics(document, odds);
    }
    for (foe, opening) in foes.iter().zip(&odds.kinds) {
        let whom = if foes.len() > 1 {
            format!(" against {} alone", name(foe))
        } else {
            String::new()
        };
        turn_number(document, foe, opening);
        if let Some(target) = opening.check.as_ref().and_then(|check| check.target()) {
            let sentence = target::sentence(
                target,
                &legend::spell(rule, cells, |it| it.about("roll")),
                rule,
            );
            document.paragraph(if whom.is_empty() {
                sentence
            } else {
                format!("{}: {sentence}", name(foe))
            });
        }
        outcomes(document, rule, opening, &whom);
    }
    metrics(document, odds);
    let tallest = odds
        .histogram
        .values()
        .filter_map(Figure::value)
        .fold(0.0, f64::max);
    let bars = odds.histogram.iter().map(|(removed, chance)| {
        vec![
            removed.to_string(),
            figure::percent(chance, 2),
            figure::bar(chance.value().unwrap_or_default(), tallest),
        ]
    });
    document.table(
        "Creatures removed in the encounter",
        &["Removed", "Chance", ""],
        0,
        bars.collect(),
    );
    document.list(
        legend::results(rule, cells, false)
            .iter()
            .map(|(term, meaning)| format!("{term}: {meaning}"))
            .collect(),
    );
    document.list(notes::of_sweep(&odds.sweep));
}

fn turn_number(document: &mut Document, foe: &Foe, opening: &Opening) {
    let (Some(turn), false) = (opening.turn, opening.turn_parts.is_empty()) else {
        return;
    };
    let parts = opening
        .turn_parts
        .iter()
        .map(|(part, value)| vec![part.clone(), exactly(*value)]);
    let rows = parts
        .chain([vec!["Turn number".into(), exactly(turn)]])
        .collect();
    let Some(hit_dice) = foe.hit_dice else { return };
    let hd = exactly(hit_dice.hd);
    let specials = hit_dice.specials;
    document.table(
        format!(
            "The Turn number of {} (hd {hd}, specials {specials})",
            name(foe)
        ),
        &["Step", "Adds"],
        1,
        rows,
    );
}

fn outcomes(document: &mut Document, rule: &Rule, opening: &Opening, whom: &str) {
    let (attempts, creatures) = opening.outcomes.split_at(rule.outcomes.len());
    let check = opening.check.as_ref();
    let rows = rule
        .outcomes
        .iter()
        .zip(attempts)
        .enumerate()
        .filter(|(_, (_, it))| it.is_possible());
    let rows = rows.map(|(at, (outcome, chance))| {
        let faces = check.map(|check| target::faces(check, at));
        [outcome.name.clone()]
            .into_iter()
            .chain(faces)
            .chain([figure::percent(chance, 2)])
            .chain(figure::fraction(chance))
            .collect()
    });
    let rows: Vec<Vec<String>> = rows.collect();
    let fractions = attempts
        .iter()
        .find_map(figure::fraction)
        .map(|_| "Fraction");
    let header: Vec<_> = ["Outcome"]
        .into_iter()
        .chain(check.map(|_| "Roll"))
        .chain(["Chance"])
        .chain(fractions)
        .collect();
    if !rows.is_empty() {
        document.table(format!("The first attempt{whom}"), &header, 1, rows);
    }
    let rows = rule
        .each_outcomes
        .iter()
        .zip(creatures)
        .filter(|(_, mean)| mean.is_possible());
    let rows: Vec<_> = rows
        .map(|(outcome, mean)| vec![outcome.name.clone(), figure::shown(mean, false, 3)])
        .collect();
    if !rows.is_empty() {
        document.table(
            format!("Each creature in the first attempt{whom}"),
            &["Outcome", "Mean creatures"],
            1,
            rows,
        );
    }
}

/// A column for the whole group, then one for each kind of a mixed one.
fn metrics(document: &mut Document, odds: &Odds) {
    let sweep = &odds.sweep;
    let cells = &sweep.cells;
    let column = |heading: String, cell, text: &dyn Fn(&Figure, &Metric) -> Option<String>| {
        let texts: Vec<_> = sweep
            .metrics
            .iter()
            .map(|metric| text(sweep.figure(cell, metric), metric))
            .collect();
        texts
            .iter()
            .any(Option::is_some)
            .then_some((heading, texts))
    };
    let places = |metric: &Metric| if metric.is_chance() { 3 } else { 4 };
    let value = |it: &Figure, metric: &Metric| {
        it.value()
            .map(|_| figure::with_unit(it, metric, places(metric)))
    };
    let kind = if sweep.at(0).figures.iter().any(|it| it.exact.is_some()) {
        "Exact"
    } else {
        "Simulated"
    };
    let mut columns = vec![
        column(
            if cells.len() > 1 {
                format!("All ({})", kind.to_lowercase())
            } else {
                kind.into()
            },
            0,
            &value,
        ),
        column("Simulated".into(), 0, &|it, metric| {
            it.exact.as_ref().and_then(|_| {
                value(
                    &Figure {
                        exact: None,
                        ..it.clone()
                    },
                    metric,
                )
            })
        }),
        column("95% interval".into(), 0, &|it, metric| {
            Some(figure::interval(it.estimate.as_ref()?, metric.is_chance()))
        }),
    ];
    columns.extend((1..cells.len()).map(|cell| column(cells.axes[0].label(cell), cell, &value)));
    let columns: Vec<_> = columns.into_iter().flatten().collect();
    let rows = sweep.metrics.iter().enumerate().map(|(at, metric)| {
        let figures = columns
            .iter()
            .map(|(_, texts)| texts[at].clone().unwrap_or(NONE.into()));
        [metric.name().into(), capital(&metric.meaning())]
            .into_iter()
            .chain(figures)
            .collect()
    });
    let header: Vec<&str> = ["Metric", "Meaning"]
        .into_iter()
        .chain(columns.iter().map(|(heading, _)| &**heading))
        .collect();
    document.table("The odds", &header, 2, rows.collect());
    // A fraction can be far too long for a column.
    let fractions = sweep.metrics.iter().filter_map(|it| {
        Some(format!(
            "{} = {}",
            it.name(),
            figure::fraction(sweep.figure(0, it))?
        ))
    });
    document.list(fractions.collect());
}
