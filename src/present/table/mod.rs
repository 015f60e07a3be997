//! A sheet: odds or rolls as a matrix, with the rule, a legend and small print.

mod assumed;
mod bands;
mod by_rule;
mod caption;
mod example;
mod footer;
mod inputs;
mod key;
mod labels;
mod layer;
mod matrix;
mod rolls;
mod side_tables;
mod statement;
mod turn_list;
mod unread;

pub use footer::{notes, states_notes};
pub use inputs::unsaid;
pub use turn_list::is_turn;

use super::legend;
use super::lexicon::Lexicon;
use super::repeats::OwnText;
use crate::render::document::{Block, Sheet, Tabular, from_markdown};
use crate::rule::{Glossary, heading};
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
    /// The heading by which a list is grouped. The bestiary has it after the `stats`.
    pub group_by: Option<String>,
    /// The command that would make it again.
    pub made_with: Option<String>,
}

/// Which of its parts a sheet has.
#[derive(Clone, Copy, Debug)]
pub struct Parts {
    pub title: bool,
    /// The rule's own text, if it has any that still holds.
    pub text: bool,
    /// Failing that, the rule as its formulas tell it.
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
            text: false,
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
        let tabular =
            |layer| Matrix::table(tabulation, layer, &[layer], panel, &sheet_options.stats);

        layers.iter().map(tabular).collect()
    };
    let mut sheet = Sheet {
        groups: match &tabulation.list {
            Some(list) => vec![turn_list::tables(tabulation, list, sheet_options)],
            None => tabulation.layout.panels.iter().map(group).collect(),
        },
        is_list: tabulation.list.is_some(),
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
    let has_matrix = tabulation.list.is_none();
    let mut of_cells = Vec::new();
    let mut of_outcomes = Vec::new();
    for (at, entries) in tabulation.entries.iter().enumerate() {
        let rule = entries.rule();
        let own = layers
            .iter()
            .filter(|layer| std::ptr::eq(layer.entries, entries));
        let first = own.clone().next();
        let mut account = RuleAccount::of(entries, first, parts);
        // The legend says the same, where there is one.
        if has_matrix && first.is_some() && !account.text.is_empty() && !parts.legend {
            account.text.extend(statement::already_included(entries));
        }
        let example = first.zip(tabulation.examples.get(at).and_then(Option::as_ref));
        let example = example.map(|(layer, example)| example::block(layer, example, has_matrix));
        for (part, blocks) in [
            (&mut sheet.text, account.text),
            (&mut sheet.example, Vec::from_iter(example)),
        ] {
            let is_headed = tabulation.entries.len() > 1 && !blocks.is_empty();
            part.extend(is_headed.then(|| Block::Subheading(rule.full_title())));
            part.extend(blocks);
        }
        for table in account.tables {
            if sheet.side_tables.iter().all(|it| it.rows != table.rows) {
                sheet.side_tables.push(table);
            }
        }
        if parts.legend && first.is_some() {
            let keys = own.filter(|_| has_matrix).flat_map(key::cells);
            of_cells.push((rule.called(), keys.collect()));
            of_outcomes.push((rule.called(), account.legend));
        }
    }
    sheet.legend = legend::shared(of_cells);
    sheet.key_lines = sheet.legend.len();
    sheet.legend.extend(legend::shared(of_outcomes));
}

/// All that a sheet says of one rule, each thing once.
struct RuleAccount {
    text: Vec<Block>,
    legend: Vec<(String, String)>,
    tables: Vec<Tabular>,
}

impl RuleAccount {
    /// `layer` is the rule's first, unless it is only the base of a difference.
    fn of(entries: &Entries, layer: Option<&Layer>, parts: Parts) -> Self {
        let (rule, cells) = (entries.rule(), &entries.cells);
        let anywhere = rule.describe_within(statement::anywhere(rule, cells));
        let own = anywhere.own_text().filter(|_| parts.text);
        let teller = (parts.rule && own.is_none()).then(|| statement::for_any_priest(rule, cells));
        let (text, told_names) = match (&own, &teller) {
            (Some(own), _) => (from_markdown(own), Vec::new()),
            (None, Some(teller)) => statement::told_text(rule, teller),
            (None, None) => Default::default(),
        };
        let options = statement::options(rule, own.as_deref().unwrap_or_default());
        let own = own.map(|own| OwnText::new(&own, &rule.words, anywhere.roll()));
        // Text that is made from the formulas has told the outcomes already.
        let layer = layer.filter(|layer| parts.legend && layer.base.is_none() && teller.is_none());
        let outcomes = layer.map(|layer| key::outcomes(layer, own.as_ref()));
        let Glossary {
            mut lines,
            mut names,
        } = outcomes.unwrap_or_default();
        names.extend(told_names);
        if parts.legend {
            let apart = statement::changes(rule, cells, own.is_none() && teller.is_none());
            let is_new = |line: &(String, String)| !lines.iter().any(|(term, _)| *term == line.0);
            let own_lines = apart.lines.into_iter().chain(options);
            lines.extend(Vec::from_iter(own_lines.filter(is_new)));
            names.extend(apart.names);
        }
        let here = entries.describer();
        let assumed = inputs::assumed(entries, &here, own.is_some());
        lines.extend(assumed.map(|assumed| ("Assumed".into(), assumed)));
        let is_wanted = |name: &str| {
            parts.tables && here.reads(name)
                || teller.as_ref().is_some_and(|teller| teller.reads(name))
        };
        Self {
            text,
            legend: lines,
            tables: side_tables::of(entries, &names, is_wanted),
        }
    }
}
