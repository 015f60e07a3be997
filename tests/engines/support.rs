//! What the tests share.

use std::path::{Path, PathBuf};

use turnodds::{Engine, Grid, Options, Row, Rule, sweep};

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn built_in(name: &str) -> Rule {
    Rule::built_in(name).unwrap_or_else(|error| panic!("{error}"))
}

pub fn parsed(text: &str) -> Rule {
    Rule::parse("mine", text).unwrap_or_else(|error| panic!("{error}"))
}

/// A grid from text such as `level=3 hd=2*`.
pub fn grid(axes: &str) -> Grid {
    axes.split_whitespace().fold(Grid::default(), |grid, axis| {
        let (name, values) = axis.split_once('=').expect("an axis is name=values");
        grid.with(name, values)
            .unwrap_or_else(|error| panic!("{error}"))
    })
}

pub fn rows(rule: &Rule, axes: &str, options: &Options) -> Vec<Row> {
    sweep(std::slice::from_ref(rule), &grid(axes), options)
        .unwrap_or_else(|error| panic!("{error}"))
        .rows
}

/// Holds both engines to some metrics of one cell.
///
/// An estimate may miss by four times its 95% interval's reach. A sound one misses by more about
/// once in five million, when an event is too rare to be seen, and otherwise far less often.
#[track_caller]
pub fn check(rule: &Rule, axes: &str, expected: &[(&str, f64)]) {
    let options = Options::default()
        .engine(Engine::Both)
        .metrics(expected.iter().map(|(metric, _)| metric));
    let rows = rows(rule, axes, &options);
    assert_eq!(rows.len(), expected.len(), "{axes} is not one cell");
    for (row, &(_, truth)) in rows.iter().zip(expected) {
        let (estimate, (low, high)) = (row.estimate.unwrap(), row.interval.unwrap());
        let reach = (high - estimate).max(estimate - low);
        assert!(
            (row.exact.unwrap() - truth).abs() <= 1e-9,
            "{axes}: {truth} is expected of {row:?}"
        );
        assert!(
            (estimate - truth).abs() <= 4.0 * reach + 1e-9,
            "{axes}: {truth} is expected of {row:?}"
        );
    }
}
