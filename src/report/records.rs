//! The report's CSV files.

use std::io;

use serde_json::Value;

use super::names;
use super::survey::Survey;
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::notes;
use crate::present::data;
use crate::render::records::{Field, Record, RecordFormat, Records};
use crate::study::compare::Pair;

const VERDICT_COLUMNS: [&str; 10] = [
    "base",
    "other",
    "metric",
    "tolerance",
    "verdict",
    "simulated_verdict",
    "cells",
    "cells_beyond",
    "max_gap",
    "mean_gap",
];

pub fn files(survey: &Survey) -> Result<Vec<(String, Vec<u8>)>> {
    let brief = survey.brief;
    let fractions = brief.options.fractions;
    let mut files = Vec::new();
    for (stem, sweep) in names::stems(brief.rules).iter().zip(&survey.sweeps) {
        let header = data::sweep_header(brief.cells, fractions);
        files.push(file(stem, &header, &|records| {
            data::write_sweep(records, sweep, &brief.options.metrics, fractions)
        })?);
    }

    let pairs = || survey.contrasts.iter().map(|contrast| &contrast.pair);
    let header = [&VERDICT_COLUMNS[..], &["assumed"]].concat();
    files.push(file(names::VERDICTS, &header, &|records| {
        pairs().try_for_each(|pair| {
            let metrics = pair.shared(&survey.compared);
            records.write(0..metrics.len(), &|at| vec![verdict(pair, &metrics[at])])
        })
    })?);

    let mut chances = survey.compared.clone();
    chances.retain(Metric::is_chance);
    let header = data::differences_header(brief.cells);
    files.push(file(names::DIFFERENCES, &header, &|records| {
        pairs().try_for_each(|pair| data::write_differences(records, pair, &pair.shared(&chances)))
    })?);
    Ok(files)
}

fn file(
    stem: &str,
    header: &[&str],
    write: &dyn Fn(&mut Records) -> io::Result<()>,
) -> Result<(String, Vec<u8>)> {
    let name = names::csv(stem);
    let mut bytes = Vec::new();
    let mut records = Records::new(RecordFormat::Csv, header, &mut bytes);
    match write(&mut records).and_then(|()| records.finish()) {
        Ok(()) => Ok((name, bytes)),
        Err(cause) => Err(Error::new(format!("cannot write {name}: {cause}"))),
    }
}

/// Some of the keys of `compare`'s JSON.
fn verdict(pair: &Pair, metric: &Metric) -> Record {
    let comparison = data::comparison(pair, metric);
    let field = |column: &&str| match &comparison[column] {
        Value::Null => Field::Empty,
        Value::String(text) => Field::text(text),
        number => Field::of(number),
    };
    let assumed = data::assumed_of_pair(pair, notes::brief_of_sweep);
    VERDICT_COLUMNS.iter().map(field).chain([assumed]).collect()
}
