//! The distribution of a formula, or of several side by side.

use std::collections::BTreeSet;

use super::{data, figure};
use crate::metric::Figure;
use crate::number::{Number, decimal, exactly};
use crate::render::document::{Block, Document, Entry, Tabular};
use crate::render::records::{Field, Record};
use crate::study::distribution::Distribution;
use crate::text::{listed, thousands};

const PLACES: i32 = 2;

pub fn document(distributions: &[Distribution]) -> Document {
    match distributions {
        [only] => alone(only),
        _ => side_by_side(distributions),
    }
}

fn alone(distribution: &Distribution) -> Document {
    let mut document = Document::titled(&distribution.name);
    if distribution.is_condition {
        document.paragraph(format!("True {}.", how_often(distribution)));
    }
    let [mean, deviation] = moments(distribution);
    let fraction = match distribution.mean_fraction() {
        Some(fraction) => format!(" ({fraction})"),
        None => String::new(),
    };
    let how = match distribution.trials() {
        Some(trials) => format!(" Simulated, with {} trials.", thousands(trials)),
        None => String::new(),
    };
    document.paragraph(format!(
        "Mean {mean}{fraction}, standard deviation {deviation}.{how}"
    ));

    let chances = || distribution.values.values().map(|[chance, _]| chance);
    let mut header = vec!["Value", "Chance"];
    header.extend(distribution.trials().map(|_| "95% interval"));
    header.push("At least");
    header.extend(chances().find_map(figure::fraction).map(|_| "Fraction"));
    header.push("");
    let tallest = chances().filter_map(Figure::value).fold(0.0, f64::max);
    let rows = distribution
        .values
        .iter()
        .map(|(&value, [chance, at_least])| {
            let mut row = vec![exactly(value), figure::percent(chance, PLACES)];
            row.extend(interval(chance));
            row.push(figure::percent(at_least, PLACES));
            row.extend(figure::fraction(chance));
            let height = chance.value().unwrap_or_default();
            let bar = Entry {
                share: Some(height / tallest),
                ..Entry::from(figure::bar(height, tallest))
            };
            row.into_iter().map(Entry::from).chain([bar])
        });
    let table = Tabular::new("", &header, 0, rows);
    document.blocks.push(Block::Table(table));
    document
}

fn side_by_side(distributions: &[Distribution]) -> Document {
    let names: Vec<&str> = distributions
        .iter()
        .map(|roll| roll.name.as_str())
        .collect();
    let mut document = Document::titled(listed(&names));
    let leads = distributions.iter().map(|roll| {
        if roll.is_condition {
            format!("{} is true {}", roll.name, how_often(roll))
        } else {
            format!("{} averages {}", roll.name, moments(roll)[0])
        }
    });
    document.paragraph(format!("{}.", listed(leads)));
    if distributions.iter().any(|roll| !roll.is_condition) {
        compared(distributions, &names, &mut document);
    }
    for roll in distributions {
        if let Some(trials) = roll.trials() {
            let trials = thousands(trials);
            document.paragraph(format!("{} is simulated, with {trials} trials.", roll.name));
        }
    }
    document
}

fn compared(distributions: &[Distribution], names: &[&str], document: &mut Document) {
    if let [first, second] = distributions
        && let Some(ways) = first.against(second)
    {
        let [lower, same, higher] = ways.map(|way| figure::percent(&way, 1));
        document.paragraph(format!(
            "Rolled against each other, {} is higher {higher} of the time, {} is higher {lower}, and they tie {same}.",
            first.name, second.name
        ));
    }
    let summaries = distributions.iter().map(|roll| {
        let mut row = vec![roll.name.clone()];
        row.extend(moments(roll));
        row.extend(roll.mean_fraction().map(|fraction| fraction.to_string()));
        row
    });
    let mut summaries: Vec<Vec<String>> = summaries.collect();
    let header = ["Roll", "Mean", "Standard deviation", "Exact mean"];
    let width = summaries.iter().map(Vec::len).max().unwrap_or_default();
    for summary in &mut summaries {
        summary.resize(width, figure::NONE.into());
    }
    document.table("", &header[..width], 1, summaries);

    let values = distributions
        .iter()
        .flat_map(|roll| roll.values.keys().copied());
    let values: BTreeSet<Number> = values.collect();
    let header = [&["Value"], names].concat();
    for (at, caption) in ["Chance of each value", "Chance of at least each value"]
        .into_iter()
        .enumerate()
    {
        let rows = values.iter().map(|&value| {
            let chances = distributions
                .iter()
                .map(|roll| figure::percent(&roll.at(value)[at], PLACES));
            [exactly(value)].into_iter().chain(chances).collect()
        });
        document.table(caption, &header, 0, rows.collect());
    }
}

fn how_often(condition: &Distribution) -> String {
    let [holds, _] = condition.at(Number::ONE);
    let chance = figure::percent(&holds, PLACES);
    match interval(&holds) {
        Some(interval) => format!("{chance} of the time (95% interval {interval})"),
        None => format!("{chance} of the time"),
    }
}

/// Only where nothing exact is known.
fn interval(chance: &Figure) -> Option<String> {
    let estimate = chance.only_estimate()?;
    Some(figure::interval(estimate, true))
}

/// The mean and the standard deviation, to the places that any trials support.
fn moments(distribution: &Distribution) -> [String; 2] {
    const MOST_PLACES: i32 = 4;
    let (mean, deviation) = distribution.moments();
    let places = distribution.trials().map_or(MOST_PLACES, |trials| {
        figure::supported(2.0 * deviation / (trials as f64).sqrt()).min(MOST_PLACES)
    });
    [mean, deviation].map(|value| figure::plain(value, places))
}

/// Several formulas have a column that tells them apart. The simulator's columns follow where it
/// ran, and the fraction where it was asked for.
pub fn records(
    distributions: &[Distribution],
    fractions: bool,
) -> (Vec<&'static str>, Vec<Record>) {
    let is_several = distributions.len() > 1;
    let mut figures = distributions.iter().flat_map(|roll| roll.values.values());
    let is_simulated = figures.any(|[chance, _]| chance.estimate.is_some());
    let mut header = Vec::from_iter(is_several.then_some("formula"));
    header.extend(["value", "probability", "at_least"]);
    if is_simulated {
        header.extend(["estimate", "low", "high", "trials"]);
    }
    header.extend(fractions.then_some("fraction"));

    let mut records = Vec::new();
    for roll in distributions {
        for (&value, [chance, at_least]) in &roll.values {
            let mut record = Record::from_iter(is_several.then(|| Field::text(&roll.name)));
            record.extend([
                Field::of(decimal(value)),
                data::chance(chance),
                data::chance(at_least),
            ]);
            if is_simulated {
                record.extend(data::estimate(chance.estimate.as_deref()));
            }
            record.extend(fractions.then(|| data::fraction_field(chance)));
            records.push(record);
        }
    }
    (header, records)
}
