//! Results as records for spreadsheets and scripts. Their columns are part of the interface.

use std::io;
use std::ops::Range;

use compact_str::{CompactString, ToCompactString, format_compact};
use serde_json::{Value, json};

use super::figure::{fraction, outward, supported};
use crate::metric::{Estimate, Exact, Figure, Metric};
use crate::number::decimal;
use crate::render::records::{Field, Record, Records};
use crate::rule::{Foe, HIT_POINTS};
use crate::study::axis::{AxisName, WHOLE_GROUP};
use crate::study::cells::Cells;
use crate::study::compare::{Lineup, Pair, Verdict};
use crate::study::sweep::Sweep;

const DIGITS: usize = 13;

/// A grid is written a block of cells at a time, so that its text is never all in memory.
pub fn blocks(cells: &Cells) -> impl Iterator<Item = Range<usize>> {
    const BLOCK: usize = 8192;
    let end = cells.len();
    (0..end)
        .step_by(BLOCK)
        .map(move |start| start..end.min(start + BLOCK))
}

/// To 13 significant digits, of `digits` × 10^`exponent`.
fn significant(digits: f64, exponent: i32) -> CompactString {
    const ZEROS: &str = "000000000000000000";
    if exponent == 0 && digits.fract() == 0.0 && digits.abs() < 1e13 {
        return (digits as i64).to_compact_string();
    }
    let text = format_compact!("{:.*e}", DIGITS - 1, digits);
    let Some((mantissa, power)) = text.split_once('e') else {
        return text;
    };
    let mantissa = mantissa.trim_end_matches('0');
    let (first, rest) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (sign, first) = first.split_at(first.len() - 1);
    let power = power.parse().unwrap_or(0) + exponent;
    let places = power.unsigned_abs() as usize;
    let parts = match power {
        -7..0 if exponent == 0 => [sign, "0.", &ZEROS[..places - 1], first, rest],
        0..=18 if exponent == 0 && places < rest.len() => {
            [sign, first, &rest[..places], ".", &rest[places..]]
        }
        0..=18 if exponent == 0 => [sign, first, rest, &ZEROS[..places - rest.len()], ""],
        _ => return format_compact!("{}e{power}", mantissa.trim_end_matches('.')),
    };
    parts.into_iter().collect()
}

pub fn number(value: Option<f64>) -> Field {
    value.map_or(Field::Empty, |value| Field::Number(significant(value, 0)))
}

/// A chance is 1 only if it is certain.
fn exact(exact: Option<&Exact>, is_chance: bool) -> Field {
    let Some(exact) = exact else {
        return Field::Empty;
    };
    Field::Number(match significant(exact.digits, exact.exponent) {
        one if one == "1" && is_chance && !exact.certain => {
            format_compact!("0.{}", "9".repeat(DIGITS))
        }
        text => text,
    })
}

/// Exact if it can be.
pub fn chance(figure: &Figure) -> Field {
    match &figure.exact {
        Some(known) => exact(Some(known), true),
        None => number(figure.value()),
    }
}

/// A rule's own names win: a column of ours that clashes with one takes a trailing `_`.
pub fn add_columns<'a>(header: &mut Vec<String>, ours: impl IntoIterator<Item = &'a str>) {
    for name in ours {
        let mut name = name.to_string();
        while header.contains(&name) {
            name.push('_');
        }
        header.push(name);
    }
}

/// Rounded outward, to about a thousandth of its width.
fn interval(ends: Option<(f64, f64)>) -> [Field; 2] {
    let Some((low, high)) = ends else {
        return [Field::Empty, Field::Empty];
    };
    let (low, high) = outward(low, high, (supported(high - low) + 2).clamp(1, 15));
    [low, high].map(|end| Field::Number(end.trim_end_matches('0').trim_end_matches('.').into()))
}

/// `estimate`, `low`, `high` and `trials`.
fn estimate(estimate: Option<&Estimate>) -> [Field; 4] {
    let [low, high] = interval(estimate.map(|estimate| (estimate.low, estimate.high)));
    [
        number(estimate.map(|estimate| estimate.mean)),
        low,
        high,
        estimate.map_or(Field::Empty, |estimate| Field::of(estimate.trials)),
    ]
}

fn fraction_field(figure: &Figure) -> Field {
    fraction(figure).map_or(Field::Empty, |fraction| Field::Fraction(fraction.into()))
}

/// The columns of a distribution. The simulator's follow where it ran, and the fraction where it
/// was asked for.
pub struct ChanceColumns {
    is_simulated: bool,
    fractions: bool,
}

impl ChanceColumns {
    /// Each value has its own chance, and the chance of at least that.
    pub fn of<'f>(mut values: impl Iterator<Item = &'f [Figure; 2]>, fractions: bool) -> Self {
        Self {
            is_simulated: values.any(|[chance, _]| chance.estimate.is_some()),
            fractions,
        }
    }

    pub fn header(&self) -> Vec<&'static str> {
        let mut header = vec!["value", "probability", "at_least"];
        if self.is_simulated {
            header.extend(["estimate", "low", "high", "trials"]);
        }
        header.extend(self.fractions.then_some("fraction"));
        header
    }

    pub fn fields(&self, value: Field, [own, at_least]: &[Figure; 2]) -> Record {
        let mut fields = vec![value, chance(own), chance(at_least)];
        if self.is_simulated {
            fields.extend(estimate(own.estimate.as_deref()));
        }
        fields.extend(self.fractions.then(|| fraction_field(own)));
        fields
    }
}

/// The columns that say which cell a record is of.
pub fn cell_header(cells: &Cells) -> impl Iterator<Item = &str> {
    let mut header = Vec::from_iter(cells.axis(&AxisName::Creature).map(|_| "creature"));
    header.extend(["level", "turn", "hd", "specials", "count"]);
    header.extend(cells.shows_hit_points().then_some(HIT_POINTS));
    header.extend(
        cells
            .further_axes()
            .into_iter()
            .map(|axis| cells.heading(axis)),
    );
    header.into_iter()
}

/// The Turn number is left empty where these sweeps differ over it.
pub fn cell_fields(sweeps: &[&Sweep], cell: usize) -> Record {
    let cells = &sweeps[0].cells;
    let (situation, view) = cells.situation(cell);
    let foes = match view.only {
        Some(only) => &situation.foes[only..=only],
        None => &situation.foes,
    };
    let foe = (foes.len() == 1).then_some(foes[0]);
    let mut turns = sweeps.iter().filter_map(|sweep| sweep.at(cell).turn);
    let turn = turns
        .next()
        .filter(|first| turns.all(|turn| turn == *first));
    let size = foe.and_then(|foe| foe.hit_dice);

    let mut fields = Record::new();
    if cells.axis(&AxisName::Creature).is_some() {
        fields.push(Field::text(
            foe.and_then(|foe| foe.name).unwrap_or(WHOLE_GROUP),
        ));
    }
    fields.push(Field::of(situation.level));
    for number in [
        turn,
        size.map(|size| size.hd),
        size.map(|size| size.specials.into()),
    ] {
        fields.push(number.map_or(Field::Empty, |number| Field::of(decimal(number))));
    }
    fields.push(count_field(foes));
    if cells.shows_hit_points() {
        // Of two rules, one that uses hit points knows them best.
        let rules = sweeps.iter().map(|sweep| &sweep.rule);
        let rule = foe.and(rules.max_by_key(|rule| rule.reads_hit_points()));
        let points = rule.and_then(|rule| rule.hit_points(&situation, view.only.unwrap_or(0)));
        fields.push(points.map_or(Field::Empty, |points| labelled(points.to_string())));
    }
    let further = cells.further_axes().into_iter();
    fields.extend(further.map(|axis| axis_field(cells, axis, cell)));
    fields
}

/// Where any number is rolled, the sum as dice.
fn count_field(foes: &[Foe]) -> Field {
    if foes.iter().all(|foe| foe.appearing.is_none()) {
        let count: i64 = foes.iter().map(|foe| foe.count).sum();
        return Field::of(count);
    }
    let numbers: Vec<String> = foes.iter().map(Foe::number).collect();
    Field::text(&numbers.join("+"))
}

pub fn axis_field(cells: &Cells, axis: usize, cell: usize) -> Field {
    labelled(cells.label(axis, cell))
}

fn labelled(label: String) -> Field {
    match serde_json::from_str(&label) {
        Ok(Value::Number(_) | Value::Bool(_)) => Field::of(label),
        _ => Field::text(&label),
    }
}

/// The last column of any figures: what they rest on that the user did not give.
fn assumed_heading(cells: &Cells) -> &'static str {
    match cell_header(cells).any(|heading| heading == "assumed") {
        true => "assumed_",
        false => "assumed",
    }
}

pub fn assumed_field(assumed: &str) -> Field {
    match assumed {
        "" => Field::Empty,
        assumed => Field::text(assumed),
    }
}

/// Takes the column of assumptions out, if it is empty in every record.
pub fn without_unused_assumed(
    mut header: Vec<String>,
    mut records: Vec<Record>,
) -> (Vec<String>, Vec<Record>) {
    let is_ours = |heading: &String| heading.trim_end_matches('_') == "assumed";
    if let Some(column) = header.iter().rposition(is_ours)
        && records
            .iter()
            .all(|record| matches!(record[column], Field::Empty))
    {
        header.remove(column);
        for record in &mut records {
            record.remove(column);
        }
    }
    (header, records)
}

/// Each rule's assumptions after its name, unless the two have the same.
pub fn assumed_of_pair(pair: &Pair, assumed: impl Fn(&Sweep) -> String) -> Field {
    let [base, other] = pair.sweeps().map(assumed);
    if base == other {
        return assumed_field(&base);
    }
    let sides = pair.sweeps().into_iter().zip([base, other]);
    let sides = sides.filter(|(_, words)| !words.is_empty());
    let sides = sides.map(|(sweep, words)| format!("{}: {words}", sweep.rule.name));
    Field::text(&sides.collect::<Vec<_>>().join("; "))
}

pub fn sweep_header(cells: &Cells, fractions: bool) -> Vec<&str> {
    let figures = ["metric", "exact", "estimate", "low", "high", "trials"];
    ["rule"]
        .into_iter()
        .chain(cell_header(cells))
        .chain(figures)
        .chain(fractions.then_some("fraction"))
        .chain([assumed_heading(cells)])
        .collect()
}

pub fn write_sweep(
    records: &mut Records,
    sweep: &Sweep,
    metrics: &[Metric],
    fractions: bool,
) -> io::Result<()> {
    records.write(sweep.range.clone(), &|cell| {
        let place = cell_fields(&[sweep], cell);
        let assumed = assumed_field(&sweep.assumed(cell));
        let record = |metric: &Metric| {
            let figure = sweep.figure(cell, metric);
            let mut record = Record::with_capacity(place.len() + 9);
            record.push(Field::text(&sweep.rule.name));
            record.extend(place.iter().cloned());
            record.extend([
                Field::text(metric.name()),
                exact(figure.exact.as_ref(), metric.is_chance()),
            ]);
            record.extend(estimate(figure.estimate.as_deref()));
            record.extend(fractions.then(|| fraction_field(figure)));
            record.push(assumed.clone());
            record
        };
        metrics.iter().map(record).collect()
    })
}

pub fn differences_header(cells: &Cells) -> Vec<&str> {
    let figures = [
        "metric",
        "base_exact",
        "other_exact",
        "difference",
        "estimated_difference",
        "low",
        "high",
    ];
    ["base_rule", "other_rule"]
        .into_iter()
        .chain(cell_header(cells))
        .chain(figures)
        .chain([assumed_heading(cells)])
        .collect()
}

/// `base_rule` and `other_rule`.
pub fn rule_fields(pair: &Pair) -> Record {
    pair.sweeps()
        .map(|sweep| Field::text(&sweep.rule.name))
        .into()
}

pub fn write_differences(records: &mut Records, pair: &Pair, metrics: &[Metric]) -> io::Result<()> {
    let of_cell = |cell| difference_records(pair, cell, metrics);
    blocks(&pair.base.cells).try_for_each(|block| records.write(block, &of_cell))
}

fn difference_records(pair: &Pair, cell: usize, metrics: &[Metric]) -> Vec<Record> {
    let place = cell_fields(&pair.sweeps(), cell);
    let assumed = assumed_of_pair(pair, |sweep| sweep.assumed(cell));
    let record = |metric: &Metric| {
        let mut record = rule_fields(pair);
        record.extend(place.iter().cloned());
        record.push(Field::text(metric.name()));
        for figure in pair.figures(cell, metric) {
            record.push(exact(figure.exact.as_ref(), metric.is_chance()));
        }
        let estimated = pair.estimated_difference(cell, metric);
        record.extend([
            number(pair.difference(cell, metric)),
            number(estimated.map(|(difference, _)| difference)),
        ]);
        record.extend(interval(estimated.map(|(_, ends)| ends)));
        record.push(assumed.clone());
        record
    };
    metrics.iter().map(record).collect()
}

/// An entry for each pair and metric.
pub fn comparisons(lineup: &Lineup, metrics: &[Metric], notes: &[String]) -> Value {
    let mut entries = Vec::new();
    for pair in lineup.pairs() {
        entries.extend(
            pair.shared(metrics)
                .iter()
                .map(|metric| comparison(&pair, metric)),
        );
    }
    json!({ "comparisons": entries, "notes": notes })
}

pub fn comparison(pair: &Pair, metric: &Metric) -> Value {
    const WORST: usize = 10;
    let gaps = pair.gaps(metric);
    let rounded = |value: f64| number(Some(value)).json();
    let is_chance = metric.is_chance();
    let worst = gaps.worst.iter().take(WORST).map(|&cell| {
        let names = cell_header(&pair.base.cells).chain(["base", "other", "difference"]);
        let [base, other] = pair.figures(cell, metric).map(Figure::value);
        let figures = [base, other, pair.difference(cell, metric)].map(number);
        let fields = cell_fields(&pair.sweeps(), cell).into_iter().chain(figures);
        Value::from_iter(names.zip(fields.map(|field| field.json())))
    });
    let [base, other] = gaps.sides;
    json!({
        "base": pair.base.rule.name,
        "other": pair.other.rule.name,
        "metric": metric.name(),
        "tolerance": is_chance.then(|| rounded(pair.tolerance)),
        "verdict": gaps.verdict.map(Verdict::name),
        "cells": gaps.cells,
        "cells_beyond": is_chance.then_some(gaps.beyond),
        "max_gap": rounded(gaps.max),
        "mean_gap": rounded(gaps.mean),
        "exact": gaps.is_exact,
        "simulated_verdict": gaps.simulated_verdict.map(Verdict::name),
        "cells_at_tolerance": is_chance.then_some(gaps.at_tolerance),
        "cells_contested": gaps.contested,
        "mean_gap_contested": rounded(gaps.contested_mean),
        "cells_base_ahead": base.ahead,
        "cells_other_ahead": other.ahead,
        "base_lead": rounded(base.lead),
        "other_lead": rounded(other.lead),
        "cells_impossible_in_base": gaps.is_exact.then_some(base.impossible),
        "cells_impossible_in_other": gaps.is_exact.then_some(other.impossible),
        "worst": Vec::from_iter(worst),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_written_as_it_reads_back_from_13_digits() {
        for power in -7..=18 {
            for digits in [1.0, -1.5, 1.0 / 3.0 * 10.0, 7.25, 1.000_000_000_001_4] {
                let number = digits * 10_f64.powi(power);
                let rounded: f64 = format!("{number:.12e}").parse().unwrap();
                assert_eq!(significant(number, 0), rounded.to_string());
            }
        }
        assert_eq!(significant(-0.0, 0), "0");
        assert_eq!(significant(0.999_999_999_999_99, 0), "1");
        assert_eq!(significant(1e-8, 0), "1e-8");
        assert_eq!(significant(0.25, -400), "2.5e-401");
    }
}
