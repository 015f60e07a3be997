//! The report's figures, arranged for its web page.

use super::Work;
use crate::error::Result;
use crate::metric::{Figure, Metric};
use crate::render::document::Document;
use crate::render::explorer::{Axis, Explorer, Measure, Series, Shown};
use crate::study::sweep::Sweep;
use crate::text::capital;

pub fn page(work: &Work, finding: &Document, details: &Document) -> Result<Vec<u8>> {
    let (cells, metrics, (rows, columns)) = (
        work.brief.cells,
        &work.brief.options.metrics,
        (work.layout.rows, work.layout.columns),
    );
    let choices: Vec<usize> = (0..cells.axes.len())
        .filter(|axis| ![rows, columns].contains(axis))
        .collect();
    let order = cells.across(&[&choices[..], &[rows, columns]].concat());
    let axis = |at: usize| Axis {
        title: cells.axes[at].title().into(),
        labels: cells.axes[at].labels(),
    };
    let series = |sweep: &Sweep| Series {
        name: sweep.rule.name.clone(),
        title: sweep.rule.title.clone(),
        notes: crate::notes::of_sweep(sweep),
        figures: order
            .iter()
            .flat_map(|&cell| {
                metrics
                    .iter()
                    .map(move |it| shown(sweep.figure(cell, it), it))
            })
            .collect(),
    };
    let measure = |metric: &Metric| Measure {
        name: metric.name().into(),
        meaning: capital(&metric.meaning()),
        chance: metric.is_chance(),
    };
    let explorer = Explorer {
        finding,
        details,
        rows: axis(rows),
        columns: axis(columns),
        choices: choices.into_iter().map(axis).collect(),
        metrics: metrics.iter().map(measure).collect(),
        rules: work.sweeps.iter().map(series).collect(),
        trials: work.options.simulation.trials,
    };
    explorer.html().map(String::into_bytes)
}

fn shown(figure: &Figure, metric: &Metric) -> Shown {
    let exact = figure.exact.as_ref().map(|exact| match exact.value() {
        _ if !exact.possible() => 0.0,
        _ if exact.certain => 1.0,
        value if metric.is_chance() => value.clamp(f64::MIN_POSITIVE, 1_f64.next_down()),
        value => value.max(f64::MIN_POSITIVE),
    });
    Shown {
        exact,
        simulated: figure
            .estimate
            .as_ref()
            .map(|it| [it.mean, it.low, it.high]),
    }
}
