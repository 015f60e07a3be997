//! A sheet: odds or rolls as a matrix, with the rule, a legend and small print.

mod assumed;
mod bands;
mod by_rule;
mod caption;
mod example;
mod footer;
mod key;
mod labels;
mod layer;
mod matrix;
mod rolls;
mod statement;
mod unread;

pub use footer::notes;

use super::lexicon::Lexicon;
use crate::render::document::{Block, Sheet, Tabular};
use crate::rule::heading;
use crate::study::table::{Entries, Tabulation};
use layer::Layer;
use matrix::Matrix;

/// What a sheet says besides its figures.
#[derive(Clone, Debug, Default)]
pub struct SheetOptions {
    /// The decimal places of a percentage.
    pub places: i32,
    pub shades_rolls: bool,
    pub title: Option<String>,
    pub credit: Option<String>,
    pub parts: Parts,
    /// Headings of the bestiary to print beside each creature.
    pub stats: Vec<String>,
    /// The command that would make it again.
    pub made_with: Option<String>,
}

/// Which of its parts a sheet has.
#[derive(Clone, Copy, Debug)]
pub struct Parts {
    pub title: bool,
    /// The rule, in words.
    pub rule: bool,
    pub legend: bool,
    /// The rule's own tables.
    pub tables: bool,
    pub notes: bool,
    /// The rules' sources and licences.
    pub credits: bool,
}

impl Default for Parts {
    fn default() -> Self {
        Self {
            title: true,
            rule: false,
            legend: true,
            tables: false,
            notes: true,
            credits: true,
        }
    }
}

pub fn sheet(tabulation: &Tabulation, sheet_options: &SheetOptions) -> Sheet {
    let layers = Layer::all(tabulation, sheet_options.places, sheet_options.shades_rolls);
    let group = |&panel: &usize| {
        if tabulation.layout.rule_axis().is_some() {
            return by_rule::tables(tabulation, &layers, panel, &sheet_options.stats);
        }
        let tabular = |layer| {
            let matrix = Matrix {
                tabulation,
                layer,
                peers: &[layer],
                panel,
                stats: &sheet_options.stats,
            };
            matrix.tabular(caption::caption(tabulation, layer, panel))
        };
        layers.iter().map(tabular).collect()
    };
    let mut sheet = Sheet {
        groups: tabulation.layout.panels.iter().map(group).collect(),
        footer: footer::lines(tabulation, &layers, sheet_options),
        ..Sheet::default()
    };
    entitle(&mut sheet, tabulation, sheet_options);
    explain(&mut sheet, tabulation, &layers, sheet_options.parts);
    sheet
}

fn entitle(sheet: &mut Sheet, tabulation: &Tabulation, sheet_options: &SheetOptions) {
    match &tabulation.entries[..] {
        _ if !sheet_options.parts.title => {}
        [only] => {
            sheet.title = only.rule().title.clone();
            sheet.subtitle = heading(&only.rule().settings_in_words().unwrap_or_default());
        }
        all => {
            let lexicon = Lexicon::new(all.iter().map(Entries::rule));
            sheet.title = heading(&format!("{} compared", lexicon.all()));
        }
    }
    if let Some(title) = &sheet_options.title {
        sheet.title = title.clone();
    }
}

/// Adds the rules' text, tables and examples, and the legend.
fn explain(sheet: &mut Sheet, tabulation: &Tabulation, layers: &[Layer], parts: Parts) {
    let has_several = tabulation.entries.len() > 1;
    let mut of_cells = Vec::new();
    let mut of_outcomes = Vec::new();
    for (at, entries) in tabulation.entries.iter().enumerate() {
        let rule = entries.rule();
        let mut is_told = false;
        if parts.rule {
            let own = statement::own_text(rule, &entries.cells);
            is_told = own.is_none();
            sheet
                .text
                .extend(has_several.then(|| Block::Subheading(rule.full_title())));
            sheet
                .text
                .extend(own.unwrap_or_else(|| statement::told_text(rule, &entries.cells)));
        }
        if parts.tables {
            for table in statement::tables(entries) {
                let is_known = |known: &Tabular| known.rows == table.rows;
                if !sheet.side_tables.iter().any(is_known) {
                    sheet.side_tables.push(table);
                }
            }
        }
        let own = layers
            .iter()
            .filter(|layer| std::ptr::eq(layer.entries, entries));
        let Some(first) = own.clone().next() else {
            continue;
        };
        let example = tabulation.examples.get(at).and_then(Option::as_ref);
        if let Some(block) = example.and_then(|example| example::block(first, example)) {
            sheet
                .example
                .extend(has_several.then(|| Block::Subheading(rule.full_title())));
            sheet.example.push(block);
        }
        if parts.legend {
            of_cells.push((rule.called(), own.flat_map(key::cells).collect()));
            // Text that is made from the formulas has told the outcomes already.
            let lines = (!is_told && first.base.is_none()).then(|| key::outcomes(first));
            of_outcomes.push((rule.called(), lines.unwrap_or_default()));
        }
    }
    sheet.legend = [of_cells, of_outcomes].map(key::shared).concat();
}
