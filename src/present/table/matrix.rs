//! One panel of a layer, in rows and columns.

use std::ops::Range;

use super::labels::{Labels, RowFacts};
use super::layer::Layer;
use super::{assumed, unread};
use crate::render::document::Tabular;
use crate::study::axis::AxisName;
use crate::study::table::Tabulation;

pub struct Matrix<'a> {
    pub tabulation: &'a Tabulation,
    pub layer: &'a Layer<'a>,
    /// The layers whose rows and columns must line up with its own, itself among them.
    pub peers: &'a [&'a Layer<'a>],
    pub panel: usize,
    /// Headings of the bestiary to print.
    pub stats: &'a [String],
}

impl Matrix<'_> {
    pub fn tabular(&self, caption: String) -> Tabular {
        let layout = &self.tabulation.layout;
        let request = &self.tabulation.request;
        let grid: Vec<Vec<usize>> = layout.matrix(self.panel).map(Iterator::collect).collect();
        let is_alike = |one, other| self.peers.iter().all(|layer| layer.is_same(one, other));
        let merges_rows = request.merge || request.merge_rows;
        let mut rows = runs(grid.len(), |one, other| {
            let mut pairs = grid[one].iter().zip(&grid[other]);
            merges_rows && pairs.all(|(&one, &other)| is_alike(one, other))
        });
        let is_of_hd = layout.cells.axes[layout.rows].name == AxisName::Hd;
        let is_like_first = |row: &Vec<usize>| {
            let mut pairs = grid[0].iter().zip(row);
            pairs.all(|(&first, &cell)| is_alike(first, cell))
        };
        if is_of_hd && request.has_default_hd && grid.iter().all(is_like_first) {
            rows = runs(grid.len(), |_, _| true);
        }
        let columns = runs(grid[0].len(), |one, other| {
            request.merge && grid.iter().all(|row| is_alike(row[one], row[other]))
        });

        let mut labels = vec![self.axis_labels(layout.rows)];
        labels.extend(self.facts(layout.rows, layout.columns, self.stats));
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
            caption,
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
        let fact = self
            .facts(layout.columns, layout.rows, &[])
            .pop()
            .filter(|_| !merges);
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
        Labels::of_axis(
            self.layer.entries.rule(),
            &layout.cells.axes[axis],
            axis == layout.rows,
        )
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
