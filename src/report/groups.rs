//! Under the percentile rule, how many creatures should a priest target?

use super::{Work, picture};
use crate::error::Result;
use crate::metric::Metric;
use crate::present::{chart, figure};
use crate::render::document::Document;
use crate::study::compare::rank;
use crate::study::grid::Grid;
use crate::study::layout::Layout;
use crate::study::sweep::Sweep;

pub const CHART: &str = "group-size";

const AXES: [(&str, &str); 6] = [
    ("level", "5"),
    ("hd", "1"),
    ("count", "30"),
    ("rounds", "1..6"),
    ("tier", "lesser"),
    ("group", "1..30"),
];

pub fn add(document: &mut Document, work: &Work) -> Result<()> {
    let Some(rule) = work
        .brief
        .built_in("percentile")
        .map(|at| &work.brief.rules[at])
    else {
        return Ok(());
    };
    let cells = AXES
        .iter()
        .try_fold(Grid::default(), |grid, (name, values)| {
            grid.with(name, values)
        })?
        .cells([rule])?;
    let metric = Metric::Removed;
    let sweep = Sweep::run(
        rule,
        &cells,
        &work.options.solving(std::slice::from_ref(&metric)),
        work.progress.uncounted(),
    )?;
    let [rounds, group] =
        ["rounds", "group"].map(|name| cells.axis_called(name).expect("it is one of AXES"));
    let layout = Layout {
        cells: cells.clone(),
        rows: rounds,
        columns: group,
        further: Vec::new(),
        panels: vec![0],
    };

    let rows = layout.matrix(0).filter_map(|row| {
        let best = row
            .clone()
            .min_by_key(|&cell| -rank(sweep.figure(cell, &metric).value().unwrap_or_default()))?;
        let labels = [rounds, group].map(|axis| cells.axes[axis].label(cells.along(axis, best)));
        Some(
            [
                labels,
                [best, row.last()?]
                    .map(|cell| figure::shown(sweep.figure(cell, &metric), false, 2)),
            ]
            .concat(),
        )
    });
    let rows: Vec<Vec<String>> = rows.collect();
    document.heading("Under percentile, how many creatures should a priest target?");
    if let [rounds, group, best, at_once] = &rows[(rows.len() - 1) / 2][..] {
        document.paragraph(format!(
            "A creature that is targeted and stays cannot be targeted again, so the best group depends on the rounds that \
             there are. Take {}. In {rounds} rounds, groups of {group} remove {best} on average, against {at_once} for all at once.",
            cells.describe(0, cells.fixed())
        ));
    }
    document.table(
        "Mean creatures removed",
        &["Rounds", "Best group", "With that group", "All at once"],
        1,
        rows,
    );
    let mut chart = chart::curves(&[sweep], &metric, &layout, true);
    (chart.title, chart.x_title) = (
        "How many to target under percentile".into(),
        "Creatures targeted in each attempt (group)".into(),
    );
    document.blocks.push(picture(CHART, chart));
    Ok(())
}
