//! Documents as plain text of a given width.

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::monospace::{self, pad};
use super::{Align, Block, Document, List, Rich, Sheet, Tabular};
use crate::render::fit;
use crate::text::printable;

/// Lines that stand together, with a blank one before the next such.
type Stanza = Vec<String>;

const COLUMN_GAP: usize = 2;
const TABLE_GAP: usize = 4;
/// Labels wrap to spare a table from splitting, but no narrower than this.
const LEAST_LABEL: usize = 18;

pub fn text(document: &Document, width: usize) -> String {
    let mut stanzas = vec![heading(&document.title, "═", width)];
    stanzas.extend(blocks(&document.blocks, width));
    let join = |lines: &Stanza| {
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    };
    let stanzas: Vec<String> = stanzas
        .iter()
        .filter(|lines| !lines.is_empty())
        .map(join)
        .collect();
    stanzas.join("\n")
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

fn wrap(text: &str, width: usize) -> Stanza {
    if text.is_empty() {
        return Stanza::new();
    }
    // Breaking only at spaces keeps `--flag` and `4-in-6` whole.
    let options = Options::new(width.max(1))
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::wrap(&printable(text), options)
        .into_iter()
        .map(String::from)
        .collect()
}

fn widest(lines: &[String]) -> usize {
    lines
        .iter()
        .map(|line| display_width(line))
        .max()
        .unwrap_or(0)
}

/// Sets stanzas side by side, each padded to its width.
fn beside(columns: &[(Stanza, usize, Align)], gap: usize) -> Stanza {
    let height = columns.iter().map(|(lines, ..)| lines.len()).max();
    let line = |at: usize| {
        let cells = columns.iter().map(|(lines, width, align)| {
            pad(lines.get(at).map_or("", String::as_str), *width, *align)
        });
        cells.collect::<Vec<_>>().join(&" ".repeat(gap))
    };
    (0..height.unwrap_or(0)).map(line).collect()
}

fn list(content: &List, width: usize) -> Stanza {
    let mut stanza = Stanza::new();
    for (marker, item) in content.marked("•") {
        let indent = display_width(&marker);
        let room = width.saturating_sub(indent + 1);
        let mut lines = wrap(&plain(&item.text), room);
        lines.extend(item.under.iter().flat_map(|inner| list(inner, room)));
        let columns = [(vec![marker], indent, Align::Left), (lines, 0, Align::Left)];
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
    let mut stanzas = vec![
        [
            heading(&sheet.title, "─", width),
            wrap(&sheet.subtitle, width),
        ]
        .concat(),
    ];
    stanzas.extend(blocks(&sheet.text, width));
    stanzas.extend(sheet.groups.iter().flat_map(|tables| group(tables, width)));

    let terms = sheet
        .legend
        .iter()
        .map(|(term, _)| widest(&wrap(term, width / 3)));
    let indent = terms.max().unwrap_or(0);
    let entry = |(term, meaning): &(String, String)| {
        let meaning = wrap(meaning, width.saturating_sub(indent + COLUMN_GAP));
        beside(
            &[
                (wrap(term, indent), indent, Align::Left),
                (meaning, 0, Align::Left),
            ],
            COLUMN_GAP,
        )
    };
    stanzas.push(sheet.legend.iter().flat_map(entry).collect());
    stanzas.extend(group(&sheet.side_tables, width));
    stanzas.extend(blocks(&sheet.example, width));
    stanzas.push(
        sheet
            .footer
            .iter()
            .flat_map(|line| wrap(line, width))
            .collect(),
    );
    stanzas
}

fn group(tables: &[Tabular], width: usize) -> Vec<Stanza> {
    let parts = tables
        .iter()
        .flat_map(|content| table(content, Align::Centre, width));
    let parts: Vec<_> = parts.map(|lines| (widest(&lines), lines)).collect();
    let widths: Vec<f32> = parts
        .iter()
        .map(|(width, _)| (width + TABLE_GAP) as f32)
        .collect();
    let mut parts = parts
        .into_iter()
        .map(|(width, lines)| (lines, width, Align::Left));
    fit::pack(&widths, width.saturating_add(TABLE_GAP) as f32)
        .into_iter()
        .map(|shelf| {
            beside(
                &parts.by_ref().take(shelf.len()).collect::<Vec<_>>(),
                TABLE_GAP,
            )
        })
        .collect()
}

/// One stanza for each part that the table must be split into.
fn table(table: &Tabular, figures: Align, width: usize) -> Vec<Stanza> {
    let (mut least, mut most) = (Vec::new(), Vec::new());
    let rows: Vec<_> = table.rows.iter().map(|row| table.texts(row)).collect();
    for (column, cells) in monospace::widths(table.header.len(), &rows)
        .into_iter()
        .enumerate()
    {
        let heading = printable(&table.header[column]);
        let word = heading.split(' ').map(display_width).max().unwrap_or(0);
        let limit = if column < table.labels {
            LEAST_LABEL.min(width / 2)
        } else {
            usize::MAX
        };
        least.push((cells.max(word).min(limit) + COLUMN_GAP) as f32);
        most.push((cells.max(display_width(&heading)) + COLUMN_GAP) as f32);
    }
    let room = width.saturating_add(COLUMN_GAP) as f32;
    let draw = |columns: Vec<usize>| {
        let pick = |widths: &[f32]| columns.iter().map(|&at| widths[at]).collect::<Vec<_>>();
        let widths = fit::widen(&pick(&least), &pick(&most), room);
        let widths = widths
            .iter()
            .map(|&width| (width as usize).saturating_sub(COLUMN_GAP));
        let columns: Vec<_> = columns.iter().copied().zip(widths).collect();
        [
            wrap(&table.caption, width),
            part(table, &columns, figures, width),
        ]
        .concat()
    };
    fit::split(&least, table.labels, room)
        .into_iter()
        .map(draw)
        .collect()
}

/// Some of a table's columns, each given with its width.
fn part(table: &Tabular, columns: &[(usize, usize)], figures: Align, width: usize) -> Stanza {
    let row = |texts: Vec<std::borrow::Cow<str>>| {
        let cell = |&(at, width): &(usize, usize)| {
            (wrap(&texts[at], width), width, table.align(at, figures))
        };
        beside(&columns.iter().map(cell).collect::<Vec<_>>(), COLUMN_GAP)
    };
    let span = |columns: &[(usize, usize)]| -> usize {
        columns.iter().map(|(_, width)| width + COLUMN_GAP).sum()
    };
    let whole = span(columns).saturating_sub(COLUMN_GAP);
    let labels = columns.partition_point(|&(at, _)| at < table.labels);

    let mut lines = Stanza::new();
    if table.has_spanner() && labels < columns.len() {
        let indent = span(&columns[..labels]);
        for line in wrap(&table.spanner, width.saturating_sub(indent)) {
            lines.push(" ".repeat(indent) + &pad(&line, whole - indent, Align::Centre));
        }
    }
    if table.has_header() {
        lines.extend(row(table.headings()));
        lines.push("─".repeat(whole));
    }
    lines.extend(
        table
            .rows
            .iter()
            .flat_map(|entries| row(table.texts(entries))),
    );
    lines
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
