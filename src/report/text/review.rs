//! What a review of one rule found, with the figures that it speaks of marked.

use indexmap::{IndexMap, IndexSet};

use super::charts::panel_of;
use crate::metric::Metric;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::{figure, place, review};
use crate::render::document::{Block, Document, Entry, Tabular, Tone};
use crate::study::layout::{AxisChoice, Layout};
use crate::study::review::{Oddity, Review};
use crate::text::joined;

/// Of a longer table, only rows with marks are shown.
const MOST_ROWS: usize = 30;

/// Not every format can set a figure off, so it has a sign as well.
const MARK: &str = "†";

pub fn add(document: &mut Document, review: &Review) {
    review::describe(document, review);
    let mut marked: IndexMap<&str, (&Metric, Vec<usize>)> = IndexMap::new();
    for oddity in &review.oddities {
        let metric = match oddity {
            Oddity::Reversal(steps) | Oddity::Cliff(steps) => &steps[0].metric,
            Oddity::Dead(_) | Oddity::Twins(_) | Oddity::Sliver(_) => &Metric::Success,
        };
        let (_, cells) = marked.entry(metric.name()).or_insert((metric, Vec::new()));
        // Twins are marked by their labels, or they would drown out the rest.
        if !matches!(oddity, Oddity::Twins(_)) {
            cells.extend(oddity.cells());
        }
    }
    for (metric, cells) in marked.values() {
        document
            .blocks
            .extend(table(review, metric, cells).map(Block::Table));
    }
}

fn marked_if(is_marked: bool, text: String) -> Entry {
    match is_marked {
        true => Entry {
            tone: Tone::Marked,
            ..Entry::from(text + MARK)
        },
        false => Entry::from(text),
    }
}

/// The one matrix that has the first of the marked cells in it.
fn table(review: &Review, metric: &Metric, marked: &[usize]) -> Option<Tabular> {
    let sweep = &review.sweep;
    let cells = &sweep.cells;
    let layout = Layout::new(cells, review.bearing_on(metric), &AxisChoice::default()).ok()?;
    let panel = panel_of(&layout, marked.first().copied().unwrap_or_default());
    let spot = |cell| [layout.rows, layout.columns].map(|axis| cells.along(axis, cell));
    let marked = marked
        .iter()
        .filter(|&&cell| panel_of(&layout, cell) == panel);
    let marked: IndexSet<[usize; 2]> = marked.copied().map(spot).collect();

    let down = &cells.axes[layout.rows];
    let is_twin = |row: usize| {
        review.oddities.iter().any(|oddity| match oddity {
            Oddity::Twins(twins) if twins.axis == layout.rows => {
                twins.families.iter().any(|family| family.contains(&row))
            }
            _ => false,
        })
    };
    let entry = |cell| {
        let text = figure::in_matrix(sweep.figure(cell, metric), metric);
        marked_if(marked.contains(&spot(cell)), text)
    };
    let is_shown = |row: usize| {
        down.len() <= MOST_ROWS || is_twin(row) || marked.iter().any(|spot| spot[0] == row)
    };
    let rows = layout
        .matrix(panel)
        .enumerate()
        .filter(|(row, _)| is_shown(*row));
    let rows = rows.take(MOST_ROWS).map(|(row, line)| {
        let label = marked_if(is_twin(row), place::label(down, row));
        [label].into_iter().chain(line.map(entry))
    });

    let lexicon = Lexicon::of_sweeps([sweep]);
    let across = &cells.axes[layout.columns];
    let header = [vec![place::title(down, &lexicon)], place::labels(across)].concat();
    let title = MetricWords::of(metric, &lexicon).title();
    let unit = if metric.is_chance() { "(%)" } else { "" };
    let held = place::at(cells, panel, &layout.further, &lexicon);
    let caption = format!(
        "{}; {MARK} marks those findings",
        joined([&title, unit, &held], " ")
    );
    Some(Tabular {
        spanner: place::title(across, &lexicon),
        ..Tabular::new(caption, &header, 1, rows)
    })
}
