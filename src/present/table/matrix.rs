//! One panel of a layer, in rows and columns.

use std::ops::Range;

use super::caption::caption;
use super::labels::{Labels, RowFacts};
use super::layer::Layer;
use super::{assumed, unread};
use crate::render::document::Tabular;
use crate::study::axis::AxisName;
use crate::study::table::Tabulation;

pub struct Matrix<'a> {
    tabulation: &'a Tabulation,
    layer: &'a Layer<'a>,
    peers: &'a [&'a Layer<'a>],
    panel: usize,
}

impl Matrix<'_> {
    /// The `peers` are the layers whose rows and columns must line up with its own, itself among
    /// them. The `stats` are headings of the bestiary to print.
    pub fn table(
        tabulation: &Tabulation,
        layer: &Layer,
        peers: &[&Layer],
        panel: usize,
        stats: &[String],
    ) -> Tabular {
        let matrix = Matrix {
            tabulation,
            layer,
            peers,
            panel,
        };
        matrix.tabular(stats)
    }

    fn tabular(&self, stats: &[String]) -> Tabular {
        let layout = &self.tabulation.layout;
        let request = &self.tabulation.request;
        let grid: Vec<Vec<usize>> = layout.matrix(self.panel).map(Iterator::collect).collect();
        let is_alike = |one, other| self.peers.iter().all(|layer| layer.is_same(one, other));
        let rows_are_alike = |one: usize, other: usize| {
            let mut pairs = grid[one].iter().zip(&grid[other]);
            pairs.all(|(&one, &other)| is_alike(one, other))
        };
        let has_idle_hd = layout.cells.axes[layout.rows].name == AxisName::Hd
            && request.has_default_hd
            && (0..grid.len()).all(|row| rows_are_alike(0, row));
        let merges_rows = request.merge || request.merge_rows || has_idle_hd;
        let rows = runs(grid.len(), |one, other| {
            merges_rows && rows_are_alike(one, other)
        });
        let columns = runs(grid[0].len(), |one, other| {
            request.merge && grid.iter().all(|row| is_alike(row[one], row[other]))
        });

        let mut labels = vec![self.axis_labels(layout.rows)];
        labels.extend(self.facts(layout.rows, layout.columns, stats));
        let body = rows.iter().map(|row| {
            let labels = labels.iter().map(|labels| labels.entry(row.clone(), false));
            let cells = columns.iter().map(|column| grid[row.start][column.start]);
            labels
                .chain(cells.map(|cell| self.layer.entry(cell)))
                .collect()
        });
        let (spanner, headings) = self.headings(&columns);
        let assumed = |row: &Range<usize>| {
            let under = |column: &Range<usize>| {
                let lines = grid[row.clone()].iter();
                Vec::from_iter(lines.flat_map(|line| &line[column.clone()]).copied())
            };
            let headed = headings.iter().map(String::as_str);
            let headed = Vec::from_iter(headed.zip(columns.iter().map(under)));
            assumed::of_row(self.layer, &headed)
        };
        let assumed = rows.iter().map(assumed).collect();
        let titles = labels.iter().map(|labels| labels.title.clone());
        let mut table = Tabular {
            caption: caption(self.tabulation, self.layer, self.panel),
            spanner,
            header: titles.chain(headings).collect(),
            labels: labels.len(),
            rows: body.collect(),
            assumed,
        };
        let is_of_creatures = |axis: usize| layout.cells.axes[axis].name == AxisName::Creature;
        if is_of_creatures(layout.rows) {
            unread::add_rows(&mut table, &rows, layout.cells.unread());
        } else if is_of_creatures(layout.columns) {
            unread::add_columns(&mut table, &columns, layout.cells.unread());
        }
        table
    }

    /// What the columns are as a whole, and the heading of each.
    fn headings(&self, columns: &[Range<usize>]) -> (String, Vec<String>) {
        let layout = &self.tabulation.layout;
        let labels = self.axis_labels(layout.columns);
        let merges = self.tabulation.request.merge;
        let mut facts = self.facts(layout.columns, layout.rows, &[]);
        let fact = facts.pop().filter(|_| !merges);
        let is_open = merges && self.peers.iter().all(|it| it.is_open_ended(self.panel));
        let heading = |(at, column): (usize, &Range<usize>)| {
            let text = labels
                .entry(column.clone(), is_open && at + 1 == columns.len())
                .text;
            match &fact {
                Some(fact) => format!("{text} ({})", fact.entry(column.clone(), false).text),
                None => text,
            }
        };
        let spanner = match &fact {
            Some(fact) => format!("{} ({})", labels.title, fact.title),
            None => labels.title.clone(),
        };
        (spanner, columns.iter().enumerate().map(heading).collect())
    }

    fn axis_labels(&self, axis: usize) -> Labels {
        let layout = &self.tabulation.layout;
        let rule = self.layer.entries.rule();
        Labels::of_axis(rule, &layout.cells.axes[axis], axis == layout.rows)
    }

    fn facts(&self, axis: usize, other: usize, stats: &[String]) -> Vec<Labels> {
        let of = |entries| {
            let facts = RowFacts {
                entries,
                axis,
                other,
                panel: self.panel,
                stats,
            };
            facts.all()
        };
        let mut facts = of(self.layer.entries);
        // Only what holds under every rule of the table goes beside it.
        let sides = self.peers.iter().flat_map(|layer| layer.sides());
        for theirs in sides
            .filter(|side| !std::ptr::eq(*side, self.layer.entries))
            .map(of)
        {
            facts.retain(|fact| theirs.contains(fact));
        }
        facts
    }
}

/// The runs of neighbours that are the same.
fn runs(length: usize, is_same: impl Fn(usize, usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in 0..length {
        match runs.last_mut() {
            Some(run) if is_same(run.start, at) => run.end = at + 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}
