//! The report's CSV files.

use rayon::prelude::*;
use serde_json::Value;

use super::Work;
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::present::data;
use crate::render::records::{Field, Records};

/// The files that are not a rule's own.
pub const OTHERS: [&str; 2] = ["equivalence", "differences"];

const VERDICTS: [&str; 10] = [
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

pub fn files(work: &Work) -> Result<Vec<(String, Vec<u8>)>> {
    let (brief, metrics) = (work.brief, work.shared_metrics());
    let mut files = Vec::new();
    let mut add = |stem: &str,
                   header: &[&str],
                   write: &dyn Fn(&mut Records<Vec<u8>>) -> std::io::Result<()>| {
        let mut records = Records::csv(Vec::new(), header);
        let bytes = write(&mut records).and_then(|()| records.finish());
        files.push((
            format!("{stem}.csv"),
            bytes.map_err(|cause| Error::new(format!("cannot write {stem}.csv: {cause}")))?,
        ));
        Ok::<_, Error>(())
    };
    let fractions = brief.options.fractions;
    for (stem, sweep) in brief.stems().iter().zip(work.sweeps) {
        let header = data::sweep_header(brief.cells, fractions);
        add(stem, &header, &|records| {
            records.write(data::sweep_records(
                sweep,
                &brief.options.metrics,
                fractions,
            ))
        })?;
    }
    add(OTHERS[0], &VERDICTS, &|records| {
        let compared = work.pairs.par_iter().flat_map(|pair| {
            metrics
                .par_iter()
                .map(move |it| data::comparison(pair, it, &pair.gaps(it)))
        });
        records.write(compared.map(|comparison| {
            VERDICTS
                .iter()
                .map(|column| field(&comparison[column]))
                .collect()
        }))
    })?;
    let chances: Vec<Metric> = metrics
        .iter()
        .filter(|metric| metric.is_chance())
        .cloned()
        .collect();
    add(
        OTHERS[1],
        &data::differences_header(brief.cells),
        &|records| {
            work.pairs
                .iter()
                .try_for_each(|pair| data::write_differences(records, pair, &chances))
        },
    )?;
    Ok(files)
}

fn field(value: &Value) -> Field {
    match value {
        Value::Null => Field::Empty,
        Value::String(text) => Field::text(text),
        number => Field::of(number),
    }
}
