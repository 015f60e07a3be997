//! A document as an Excel workbook: its tables as the CSV has them, and its words beside.

use std::io;

use super::{Block, Document, Entry, List, Sheet, Tabular, monospace, rectangle};
use crate::render::xlsx::{CellValue, Placing, Workbook, XlsxCell};

pub fn bytes(document: &Document) -> io::Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    let lines = rectangle::lines(document);
    let texts = lines
        .iter()
        .map(|line| Vec::from_iter(line.entries.iter().map(|entry| &entry.text)));
    let texts: Vec<Vec<&String>> = texts.collect();
    let widths = monospace::widths(texts.first().map_or(0, Vec::len), &texts);
    workbook.start_worksheet("Table", &widths, true)?;
    for line in &lines {
        let mut cells = Vec::from_iter(line.entries.iter().map(cell));
        for (column, cell) in cells.iter_mut().enumerate() {
            cell.bold |= line.is_header;
            if column >= line.labels {
                cell.placing = Placing::Centred;
            }
        }
        workbook.row(cells)?;
    }

    let mut notes = NoteLines::default();
    notes.heading(&document.title);
    notes.blocks(&document.blocks);
    if !notes.rows.is_empty() {
        workbook.start_worksheet("Notes", &[18, 58], false)?;
    }
    for row in notes.rows {
        workbook.row(row)?;
    }
    workbook.finish()
}

/// To the 13 digits of all our data, so that a gap of 5 is not 4.99999999999998.
fn without_noise(number: f64) -> f64 {
    format!("{number:.12e}").parse().unwrap_or(number)
}

fn cell(entry: &Entry) -> XlsxCell {
    let text = entry.text.as_str();
    // A heading such as a level is a number too, so that a formula can look it up.
    let whole = text
        .parse::<i32>()
        .ok()
        .filter(|whole| whole.to_string() == text);
    // A fraction was asked for because it is exact, which a spreadsheet's number is not.
    let is_fraction = text.contains('/') || text.contains("-in-");
    let number = entry
        .number
        .filter(|number| number.is_finite() && !is_fraction)
        .map(without_noise);
    let value = match number.or(whole.map(f64::from)) {
        Some(number) => CellValue::Number(number),
        None if text.is_empty() => CellValue::Empty,
        None => CellValue::Text(text.into()),
    };
    // It shows the places that the page does. One such as `<1` shows all that it has.
    let figures = text.trim_matches(['+', '-', '−', '%']);
    let is_plain = figures.chars().all(|sign| matches!(sign, '0'..='9' | '.'));
    let places = figures.split_once('.').map_or(0, |(_, after)| after.len());
    XlsxCell {
        bold: entry.tone.is_bold(),
        places: is_plain.then_some(places),
        ..XlsxCell::plain(value)
    }
}

/// All but the main tables, a line to a row.
#[derive(Default)]
struct NoteLines {
    rows: Vec<Vec<XlsxCell>>,
}

impl NoteLines {
    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Heading(text) | Block::Subheading(text) => self.heading(text),
                Block::Paragraph(text) => self.line(&text.plain()),
                Block::List(list) => self.list(list),
                Block::Table(table) => self.table(table),
                Block::Chart { .. } => {}
                Block::Sheet(sheet) => self.sheet(sheet),
            }
        }
    }

    fn sheet(&mut self, sheet: &Sheet) {
        self.heading(&sheet.title);
        self.line(&sheet.subtitle);
        self.blocks(&sheet.text);
        if let Some(first) = sheet.groups.iter().flatten().next() {
            if sheet.groups.iter().flatten().count() == 1 {
                self.line(&first.caption);
            }
            if first.has_spanner() {
                self.term("Columns", &first.spanner);
            }
        }
        for (name, meaning) in &sheet.legend {
            self.term(name, meaning);
        }
        sheet.side_tables.iter().for_each(|table| self.table(table));
        self.blocks(&sheet.example);
        sheet.footer.iter().for_each(|line| self.line(line));
    }

    fn list(&mut self, list: &List) {
        for (marker, item) in list.marked("•") {
            self.line(&format!("{marker} {}", item.text.plain()));
            item.under.iter().for_each(|inner| self.list(inner));
        }
    }

    fn table(&mut self, table: &Tabular) {
        self.heading(&table.caption);
        let heading = |text: &String| XlsxCell::text(text).bold();
        self.rows.push(table.header.iter().map(heading).collect());
        for row in &table.rows {
            self.rows.push(row.iter().map(cell).collect());
        }
    }

    fn heading(&mut self, text: &str) {
        if !text.is_empty() {
            self.rows.push(vec![XlsxCell::text(text).bold()]);
        }
    }

    fn term(&mut self, name: &str, meaning: &str) {
        self.rows.push(vec![prose(name).bold(), prose(meaning)]);
    }

    fn line(&mut self, text: &str) {
        if !text.is_empty() {
            self.rows.push(vec![XlsxCell::default(), prose(text)]);
        }
    }
}

fn prose(text: &str) -> XlsxCell {
    XlsxCell::text(text).placed(Placing::Wrapped)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::xlsx::read_back;

    #[test]
    fn figures_are_numbers_and_marks_are_text() {
        let mut table = Tabular::sample(1, &["HD;1;2;3+", "007;T;;"]);
        table.rows[0][2] = Entry::figure("42", 41.75);
        table.rows[0][3] = Entry::figure("1/6", 1.0 / 6.0);
        let document = Document::sample([Block::Sheet(Sheet {
            groups: vec![vec![table]],
            legend: vec![("T".into(), "Turned".into())],
            ..Sheet::default()
        })]);
        let text = |text: &str| CellValue::Text(text.into());
        let number = CellValue::Number;
        let table = vec![
            vec![text("HD"), number(1.0), number(2.0), text("3+")],
            vec![text("007"), text("T"), number(41.75), text("1/6")],
        ];
        let notes = vec![vec![text("T"), text("Turned")]];
        assert_eq!(read_back(bytes(&document).unwrap()), [table, notes]);
    }

    #[test]
    fn a_whole_difference_is_whole() {
        let gap = (0.55 - 0.5) * 100.0;
        assert_ne!(gap, 5.0);
        assert_eq!(
            cell(&Entry::figure("+5", gap)).value,
            CellValue::Number(5.0)
        );
    }

    #[test]
    fn a_figure_shows_the_places_that_the_page_does() {
        let places = |text| cell(&Entry::figure(text, 0.25)).places;
        assert_eq!(["0", "+0.25", "<1"].map(places), [Some(0), Some(2), None]);
    }
}
