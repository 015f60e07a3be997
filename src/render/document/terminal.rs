//! Documents as plain text of a given width.

use textwrap::core::display_width;

use super::monospace::{Stanza, Upright, beside, wrap};
use super::typed::{self, COLUMN_GAP};
use super::{Align, Block, Document, List, Rich, Sheet, Tabular};
use crate::render::fit;

const TABLE_GAP: usize = 4;

pub fn text(document: &Document, width: usize) -> String {
    let mut stanzas = vec![heading(&document.title, "═", width)];
    stanzas.extend(blocks(&document.blocks, width));
    stanzas.retain(|lines| !lines.is_empty());
    let joined = |lines: &Stanza| -> String {
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    };
    stanzas.iter().map(joined).collect::<Vec<_>>().join("\n")
}

fn blocks(blocks: &[Block], width: usize) -> Vec<Stanza> {
    let mut stanzas = Vec::new();
    for block in blocks {
        match block {
            Block::Heading(text) => stanzas.push(heading(text, "─", width)),
            Block::Subheading(text) => stanzas.push(heading(text, "·", width)),
            Block::Paragraph(text) => stanzas.push(wrap(&plain(text), width)),
            Block::List(content) => stanzas.push(list(content, width)),
            Block::Table(content) => stanzas.extend(table(content, Align::Right, width)),
            Block::Chart { file, chart } => {
                stanzas.push(wrap(&format!("{} (see {file})", chart.title), width));
            }
            Block::Sheet(content) => stanzas.extend(sheet(content, width)),
        }
    }
    stanzas
}

/// The words, with each link's address after it.
fn plain(text: &Rich) -> String {
    let mut plain = String::new();
    for span in &text.0 {
        plain += &span.text;
        if let Some(address) = span.web_address().filter(|&address| address != span.text) {
            plain += &format!(" ({address})");
        }
    }
    plain
}

fn widest(lines: &[String]) -> usize {
    lines
        .iter()
        .map(|line| display_width(line))
        .max()
        .unwrap_or(0)
}

fn list(content: &List, width: usize) -> Stanza {
    let mut stanza = Stanza::new();
    for (marker, item) in content.marked("•") {
        let indent = display_width(&marker);
        let room = width.saturating_sub(indent + 1);
        let mut lines = wrap(&plain(&item.text), room);
        lines.extend(item.under.iter().flat_map(|inner| list(inner, room)));
        let columns = [Upright::left(vec![marker], indent), Upright::left(lines, 0)];
        stanza.extend(beside(&columns, 1));
    }
    stanza
}

fn heading(text: &str, rule: &str, width: usize) -> Stanza {
    let mut lines = wrap(text, width);
    if !lines.is_empty() {
        lines.push(rule.repeat(widest(&lines)));
    }
    lines
}

fn sheet(sheet: &Sheet, width: usize) -> Vec<Stanza> {
    let mut head = heading(&sheet.title, "─", width);
    head.extend(wrap(&sheet.subtitle, width));
    let mut stanzas = vec![head];
    stanzas.extend(blocks(&sheet.text, width));
    stanzas.extend(sheet.groups.iter().flat_map(|tables| group(tables, width)));
    stanzas.push(legend(&sheet.legend, width));
    stanzas.extend(group(&sheet.side_tables, width));
    stanzas.extend(blocks(&sheet.example, width));
    let footer = sheet.footer.iter().flat_map(|line| wrap(line, width));
    stanzas.push(footer.collect());
    stanzas
}

fn legend(entries: &[(String, String)], width: usize) -> Stanza {
    let terms = entries
        .iter()
        .map(|(term, _)| widest(&wrap(term, width / 3)));
    let indent = terms.max().unwrap_or(0);
    let room = width.saturating_sub(indent + COLUMN_GAP);
    let mut stanza = Stanza::new();
    for (term, meaning) in entries {
        let term = Upright::left(wrap(term, indent), indent);
        let meaning = Upright::left(wrap(meaning, room), 0);
        stanza.extend(beside(&[term, meaning], COLUMN_GAP));
    }
    stanza
}

/// Tables stand side by side where they fit.
fn group(tables: &[Tabular], width: usize) -> Vec<Stanza> {
    let mut parts = Vec::new();
    for lines in tables
        .iter()
        .flat_map(|content| table(content, Align::Centre, width))
    {
        let width = widest(&lines);
        parts.push(Upright::left(lines, width));
    }
    let widths = parts.iter().map(|part| (part.width + TABLE_GAP) as f32);
    let room = width.saturating_add(TABLE_GAP) as f32;
    let shelves = fit::pack(&Vec::from_iter(widths), room).into_iter();
    shelves
        .map(|shelf| beside(&parts[shelf], TABLE_GAP))
        .collect()
}

/// One stanza for each part that the table must be split into.
fn table(table: &Tabular, figures: Align, width: usize) -> Vec<Stanza> {
    let parts = typed::parts(table, figures, width).into_iter();
    let stanza = |part: typed::Part| [wrap(&table.caption, width), part.head, part.body].concat();
    parts.map(stanza).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_table_splits_and_keeps_its_figures_whole() {
        let table = Tabular::sample(1, &["Name;1;2", "Ghoul;3+ (6+);150013126301/595077871104"]);
        let expected = "\
Name         1
──────────────
Ghoul  3+ (6+)

Name                           2
────────────────────────────────
Ghoul  150013126301/595077871104
";
        assert_eq!(text(&Document::sample([Block::Table(table)]), 20), expected);
    }

    #[test]
    fn a_group_stands_side_by_side_only_where_it_fits() {
        let groups = vec![vec![Tabular::sample(1, &["HD;1", "2;T"]); 2]];
        let document = Document::sample([Block::Sheet(Sheet {
            groups,
            ..Sheet::default()
        })]);
        assert!(text(&document, 14).starts_with("HD  1    HD  1\n"));
        assert!(text(&document, 13).starts_with("HD  1\n"));
    }
}
