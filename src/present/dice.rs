//! The distribution of a formula, or of several side by side.

use std::collections::BTreeSet;

use super::builder::TableBuilder;
use super::data::ChanceColumns;
use super::figure;
use crate::metric::Figure;
use crate::number::{Number, decimal, exactly};
use crate::render::document::Document;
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

    let values = Vec::from_iter(&distribution.values);
    let mut table = TableBuilder::new(&values);
    table.figures("Value", |(value, _)| exactly(**value));
    table.figures("Chance", |(_, [chance, _])| figure::percent(chance, PLACES));
    table.optional("95% interval", "", |(_, [chance, _])| interval(chance));
    table.figures("At least", |(_, [_, at_least])| {
        figure::percent(at_least, PLACES)
    });
    table.optional("Fraction", "", |(_, [chance, _])| figure::fraction(chance));
    table.bars(|(_, [chance, _])| chance.value());
    table.add_to(&mut document, "");
    document
}

fn side_by_side(distributions: &[Distribution]) -> Document {
    let mut document = Document::titled(listed(distributions.iter().map(|roll| &roll.name)));
    let leads = distributions.iter().map(|roll| {
        if roll.is_condition {
            format!("{} is true {}", roll.name, how_often(roll))
        } else {
            format!("{} averages {}", roll.name, moments(roll)[0])
        }
    });
    document.paragraph(format!("{}.", listed(leads)));
    if distributions.iter().any(|roll| !roll.is_condition) {
        compared(distributions, &mut document);
    }
    for roll in distributions {
        if let Some(trials) = roll.trials() {
            let trials = thousands(trials);
            document.paragraph(format!("{} is simulated, with {trials} trials.", roll.name));
        }
    }
    document
}

fn compared(distributions: &[Distribution], document: &mut Document) {
    if let [first, second] = distributions
        && let Some(ways) = first.against(second)
    {
        let [lower, same, higher] = ways.map(|way| figure::percent(&way, 1));
        document.paragraph(format!(
            "Rolled against each other, {} is higher {higher} of the time, {} is higher {lower}, and they tie {same}.",
            first.name, second.name
        ));
    }
    let mut table = TableBuilder::new(distributions);
    table.labels("Roll", |roll| roll.name.clone());
    table.figures("Mean", |roll| moments(roll)[0].clone());
    table.figures("Standard deviation", |roll| moments(roll)[1].clone());
    table.optional("Exact mean", figure::NONE, |roll| {
        Some(roll.mean_fraction()?.to_string())
    });
    table.add_to(document, "");

    let values = distributions.iter().flat_map(|roll| roll.values.keys());
    let values = Vec::from_iter(BTreeSet::from_iter(values.copied()));
    let captions = ["Chance of each value", "Chance of at least each value"];
    for (at, caption) in captions.into_iter().enumerate() {
        let mut table = TableBuilder::new(&values);
        table.figures("Value", |&value| exactly(value));
        for roll in distributions {
            table.figures(&roll.name, |&value| {
                figure::percent(&roll.at(value)[at], PLACES)
            });
        }
        table.add_to(document, caption);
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

/// Several formulas have a column that tells them apart.
pub fn records(
    distributions: &[Distribution],
    fractions: bool,
) -> (Vec<&'static str>, Vec<Record>) {
    let is_several = distributions.len() > 1;
    let chances = distributions.iter().flat_map(|roll| roll.values.values());
    let columns = ChanceColumns::of(chances, fractions);
    let mut header = Vec::from_iter(is_several.then_some("formula"));
    header.extend(columns.header());
    let mut records = Vec::new();
    for roll in distributions {
        for (&value, chances) in &roll.values {
            let mut record = Record::from_iter(is_several.then(|| Field::text(&roll.name)));
            record.extend(columns.fields(Field::of(decimal(value)), chances));
            records.push(record);
        }
    }
    (header, records)
}
