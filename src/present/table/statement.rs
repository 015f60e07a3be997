//! The rule on its sheet, so that a player could play from it: its text, and its own tables.

use super::rolls::DASH;
use crate::present::legend;
use crate::render::document::{Block, Entry, List, Rich, StyledText, Tabular, from_markdown};
use crate::rule::{ABILITIES, LookupTable, Role, Rule, Scope, heading, row_heading, sentence};
use crate::study::cells::Cells;
use crate::study::table::Entries;

/// The designer's own text, while it is true.
pub fn own_text(rule: &Rule, cells: &Cells) -> Option<Vec<Block>> {
    let text = rule.spell_within(&anywhere(rule, cells), |describer| describer.own_text())?;
    Some(from_markdown(&text))
}

/// The rule at any level and against any creature, with the inputs that the grid sets.
fn anywhere<'a>(rule: &Rule, cells: &'a Cells) -> Scope<'a> {
    let mut scope = cells.scope();
    let is_general = |name: &str| rule.input(name).is_some_and(|input| !input.creature);
    scope
        .situation
        .settings
        .retain(|(name, _)| is_general(name));
    scope.varying.retain(|name| is_general(name));
    Scope::anywhere(&scope.situation.settings, &scope.varying)
}

/// The rule as its formulas tell it.
pub fn told_text(rule: &Rule, cells: &Cells) -> Vec<Block> {
    let mut scope = anywhere(rule, cells);
    // The priest who reads the sheet has abilities of their own, whatever the defaults are.
    let is_unset = |name: &&str| cells.axis_called(name).is_none() && rule.input(name).is_some();
    scope.varying.extend(ABILITIES.into_iter().filter(is_unset));
    rule.spell_within(&scope, |describer| {
        let mut blocks = Vec::new();
        let words = &rule.words;
        let mut opening = Vec::from_iter(describer.own_summary());
        opening.extend(describer.targets());
        opening.extend(
            describer
                .roll()
                .map(|roll| sentence(&format!("Roll {roll}"))),
        );
        let outcomes = describer.outcomes();
        for is_each in [true, false] {
            let mut own: Vec<_> = outcomes
                .iter()
                .filter(|told| told.is_each == is_each)
                .collect();
            let is_alone = own.len() == 1;
            own.retain(|told| !(is_alone && describer.is_idle(told)));
            if is_each && !own.is_empty() {
                opening.push(format!("Then, for each {}:", words.creature));
                if opening.len() == 1 {
                    opening[0] = format!("For each {}:", words.creature);
                }
            }
            let lines = own
                .iter()
                .map(|told| legend::outcome(rule, describer, told, true));
            let lines: Vec<_> = lines.collect();
            if let [(_, only)] = &lines[..] {
                opening.push(only.clone());
            }
            if !lines.is_empty() && !opening.is_empty() {
                blocks.push(Block::Paragraph(
                    std::mem::take(&mut opening).join(" ").into(),
                ));
            }
            if lines.len() > 1 {
                blocks.push(Block::List(List::bulleted(lines.into_iter().map(defined))));
            }
        }
        let limits = [
            describer.wounds(),
            describer.mixed_groups(),
            describer.attempts(),
        ];
        let limits = Vec::from_iter(limits.into_iter().flatten()).join(" ");
        blocks.extend((!limits.is_empty()).then(|| Block::Paragraph(limits.into())));
        let terms = describer.glossary().into_iter();
        blocks.extend(terms.map(|term| Block::Paragraph(defined(term))));
        blocks
    })
}

fn defined((term, meaning): (String, String)) -> Rich {
    Rich::from_iter([
        StyledText::bold(format!("{term}.")),
        StyledText::plain(format!(" {meaning}")),
    ])
}

/// The tables that the sheet's figures come from, but for one that the sheet itself shows.
pub fn tables(entries: &Entries) -> Vec<Tabular> {
    let rule = entries.rule();
    let read = rule.spell_within(&entries.cells.scope(), |describer| describer.read_at_all());
    let shown = rule
        .book_table()
        .filter(|_| entries.shown_rolls().is_some());
    let mut tables = Vec::new();
    for (name, definition) in &rule.definitions {
        if let Role::Table(table) = &definition.role
            && read.contains(name.as_str())
            && (shown != Some(name) || table.columns.len() == 1)
        {
            tables.push(lookup(rule, name, table));
        }
    }
    if read.contains("turn") {
        let steps = rule.spell_within(&anywhere(rule, &entries.cells), |describer| {
            describer.turn_steps()
        });
        let caption = format!("Finding the {}", rule.words.turn);
        tables.push(Tabular::new(
            caption,
            &[""],
            1,
            steps.into_iter().map(|step| [step]),
        ));
    }
    tables
}

fn lookup(rule: &Rule, name: &str, table: &LookupTable) -> Tabular {
    let keys = rule.key_nouns(name);
    let title = heading(&rule.noun(name));
    let columns = table.columns.iter().map(|column| match column.band {
        Some(_) => row_heading(column),
        None => heading(&rule.noun(&column.text)),
    });
    let corner = keys[0].as_deref().map(heading).unwrap_or_default();
    let header: Vec<String> = [corner].into_iter().chain(columns).collect();
    let rows = table
        .rows
        .iter()
        .zip(table.cells.chunks(table.columns.len()));
    let rows = rows.map(|(row, cells)| {
        let label = Entry::from(heading(&row_heading(row)));
        [label]
            .into_iter()
            .chain(cells.iter().map(|cell| table_entry(cell)))
    });
    Tabular {
        spanner: keys[1].as_deref().map(heading).unwrap_or_default(),
        ..Tabular::new(title, &header, 1, rows)
    }
}

fn table_entry(text: &str) -> Entry {
    match crate::number::parse(text) {
        Some(number) => Entry::figure(text.replace('-', "−"), crate::number::to_f64(number)),
        None if text == "-" => DASH.into(),
        None => text.into(),
    }
}
