//! The distribution of one formula.

use super::{data, figure};
use crate::metric::Figure;
use crate::number::{decimal, exactly};
use crate::render::document::Document;
use crate::render::records::{Field, Record};
use crate::study::distribution::Distribution;
use crate::text::thousands;

pub fn document(formula: &str, distribution: &Distribution) -> Document {
    let mut document = Document::titled(formula);
    let chances = || distribution.values.values().map(|[chance, _]| chance);
    let (mean, deviation) = distribution.moments();
    let trials = chances()
        .filter(|it| it.exact.is_none())
        .find_map(|it| Some(it.estimate.as_ref()?.trials));
    let places = trials.map_or(4, |trials| {
        figure::supported(2.0 * deviation / (trials as f64).sqrt()).min(4)
    });
    let fraction = distribution
        .mean_fraction()
        .map(|it| format!(" ({it})"))
        .unwrap_or_default();
    let how = trials
        .map(|trials| format!(" Simulated, with {} trials.", thousands(trials)))
        .unwrap_or_default();
    let [mean, deviation] = [mean, deviation].map(|value| figure::plain(value, places));
    document.paragraph(format!(
        "Mean {mean}{fraction}, standard deviation {deviation}.{how}"
    ));
    let tallest = chances().filter_map(Figure::value).fold(0.0, f64::max);
    let rows = distribution
        .values
        .iter()
        .map(|(&value, [chance, at_least])| {
            let figures = [
                exactly(value),
                figure::percent(chance, 2),
                figure::percent(at_least, 2),
            ];
            let bar = figure::bar(chance.value().unwrap_or_default(), tallest);
            figures
                .into_iter()
                .chain(figure::fraction(chance))
                .chain([bar])
                .collect()
        });
    let fractions = chances().find_map(figure::fraction).map(|_| "Fraction");
    let header: Vec<_> = ["Value", "Chance", "At least"]
        .into_iter()
        .chain(fractions)
        .chain([""])
        .collect();
    document.table("", &header, 0, rows.collect());
    document
}

/// The simulator's columns follow where it ran, and the fraction where it was asked for.
pub fn records(distribution: &Distribution, fractions: bool) -> (Vec<&'static str>, Vec<Record>) {
    let simulated = distribution
        .values
        .values()
        .any(|[chance, _]| chance.estimate.is_some());
    let mut header = vec!["value", "probability", "at_least"];
    header.extend(
        simulated
            .then_some(["estimate", "low", "high", "trials"])
            .into_iter()
            .flatten(),
    );
    header.extend(fractions.then_some("fraction"));
    let best = |figure: &Figure| match &figure.exact {
        Some(exact) => data::exact(Some(exact), true),
        None => data::number(figure.value()),
    };
    let records = distribution
        .values
        .iter()
        .map(|(&value, [chance, at_least])| {
            let mut record = vec![Field::Number(decimal(value)), best(chance), best(at_least)];
            record.extend(
                simulated
                    .then(|| data::estimate(chance.estimate.as_deref()))
                    .into_iter()
                    .flatten(),
            );
            record.extend(fractions.then(|| data::fraction_field(chance)));
            record
        });
    (header, records.collect())
}
