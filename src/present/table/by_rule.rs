//! Rules as an axis: each has one row, or one column, of a matrix that they share.

use super::layer::Layer;
use super::matrix::Matrix;
use crate::present::lexicon::Lexicon;
use crate::render::document::Tabular;
use crate::study::table::{Entries, Rolls, Tabulation};
use crate::text::joined;

/// One panel's tables. Rules share one only where their entries mean the same, so that a
/// priest's rolls never stand among saves or percentages.
pub fn tables(
    tabulation: &Tabulation,
    layers: &[Layer],
    panel: usize,
    stats: &[String],
) -> Vec<Tabular> {
    let lexicon = Lexicon::new(tabulation.entries.iter().map(Entries::rule));
    let label = |layer: &Layer| {
        let mut all = tabulation.entries.iter();
        let rule = all.position(|entries| std::ptr::eq(entries, layer.entries));
        lexicon.label(rule.expect("each layer is of one of the rules"))
    };
    let is_down = tabulation.layout.rule_axis() == Some(tabulation.layout.rows);
    let mut left = Vec::from_iter(layers);
    let mut tables = Vec::new();
    while let Some(&first) = left.first() {
        let is_peer = |layer: &mut &Layer| mean_the_same(layer, first);
        let peers: Vec<&Layer> = left.extract_if(.., is_peer).collect();
        let own = |&layer: &&Layer| {
            let mut table = Matrix::table(tabulation, layer, &peers, panel, stats);
            match is_down {
                true => table.rows[0][0] = label(layer).into(),
                false => name_column(&mut table, label(layer)),
            }
            table
        };
        let join = if is_down { add_row } else { add_column };
        let mut table = peers.iter().map(own).reduce(join).unwrap_or_default();
        if first.base.is_some() {
            let minus = format!("Each minus {}", lexicon.name(0));
            table.caption = joined([&minus, &table.caption], ": ");
        }
        tables.push(table);
    }
    tables
}

fn mean_the_same(one: &Layer, other: &Layer) -> bool {
    let are_saves = |layer: &Layer| layer.entries.shown_rolls().map(Rolls::is_of_saves);
    one.metric() == other.metric()
        && one.entries.style == other.entries.style
        && are_saves(one) == are_saves(other)
}

fn name_column(table: &mut Tabular, label: String) {
    for assumed in table.assumed.iter_mut().filter(|words| !words.is_empty()) {
        *assumed = format!("{label}: {assumed}");
    }
    table.header[table.labels] = label;
}

fn add_row(mut table: Tabular, next: Tabular) -> Tabular {
    table.rows.extend(next.rows);
    table.assumed.extend(next.assumed);
    table
}

fn add_column(mut table: Tabular, next: Tabular) -> Tabular {
    table.header.push(next.header[next.labels].clone());
    for (row, more) in table.rows.iter_mut().zip(&next.rows) {
        row.push(more[next.labels].clone());
    }
    for (assumed, more) in table.assumed.iter_mut().zip(&next.assumed) {
        *assumed = joined([assumed, more], "; ");
    }
    table
}
