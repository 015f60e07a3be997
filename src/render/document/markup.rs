//! The order of a document's parts, for formats that differ only in how they mark them.

use super::{Align, Block, Document, List, Rich, Sheet, Span, Tabular};

/// Each method takes plain text.
pub trait Markup {
    /// Level 1 is the document's title.
    fn heading(&self, level: usize, text: &str) -> String;
    fn paragraph(&self, text: &Rich) -> String;
    fn list(&self, list: &List) -> String;
    fn table(&self, table: &Tabular, figures: Align) -> String;
    fn picture(&self, title: &str, file: &str) -> String;
}

/// The parts, with a blank line between each and the next.
pub fn text(markup: &impl Markup, document: &Document) -> String {
    let mut writer = Writer {
        markup,
        parts: Vec::new(),
    };
    writer.heading(1, &document.title);
    writer.blocks(&document.blocks);
    let lines: Vec<String> = writer.parts.into_iter().map(|part| part + "\n").collect();
    lines.join("\n")
}

/// A link's address, with nothing in it that could end the link early.
pub fn address(address: &str) -> String {
    let mut encoded = String::new();
    for byte in address.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~:/?#@!$&+,;=%".contains(&byte) {
            encoded.push(byte.into());
        } else {
            encoded += &format!("%{byte:02X}");
        }
    }
    encoded
}

struct Writer<'a, M> {
    markup: &'a M,
    parts: Vec<String>,
}

impl<M: Markup> Writer<'_, M> {
    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Heading(text) => self.heading(2, text),
                Block::Subheading(text) => self.heading(3, text),
                Block::Paragraph(text) => self.paragraph(text),
                Block::List(list) => self.list(list),
                Block::Table(table) => self.table(table, Align::Right),
                Block::Chart { file, chart } => {
                    self.parts.push(self.markup.picture(&chart.title, file));
                }
                Block::Sheet(sheet) => self.sheet(sheet),
            }
        }
    }

    fn sheet(&mut self, sheet: &Sheet) {
        self.heading(2, &sheet.title);
        self.line(Span::italic(&sheet.subtitle));
        self.blocks(&sheet.text);
        for table in sheet.groups.iter().flatten() {
            self.table(table, Align::Centre);
        }
        let legend = sheet
            .legend
            .iter()
            .map(|(term, meaning)| match term.trim() {
                "" => Rich::from(meaning),
                term => Rich(vec![Span::bold(term), Span::plain(format!(": {meaning}"))]),
            });
        self.list(&List::bulleted(legend));
        for table in &sheet.side_tables {
            self.table(table, Align::Centre);
        }
        self.blocks(&sheet.example);
        for line in &sheet.footer {
            self.line(Span::plain(line));
        }
    }

    fn heading(&mut self, level: usize, text: &str) {
        if !text.trim().is_empty() {
            self.parts.push(self.markup.heading(level, text.trim()));
        }
    }

    fn line(&mut self, span: Span) {
        self.paragraph(&Rich(vec![span]));
    }

    fn paragraph(&mut self, text: &Rich) {
        if !text.is_blank() {
            self.parts.push(self.markup.paragraph(text));
        }
    }

    fn list(&mut self, list: &List) {
        if !list.items.is_empty() {
            self.parts.push(self.markup.list(list));
        }
    }

    fn table(&mut self, table: &Tabular, figures: Align) {
        self.line(Span::bold(&table.caption));
        // No heading can span columns here.
        if table.has_spanner() {
            self.line(Span::plain(format!("Columns: {}", table.spanner)));
        }
        if !table.header.is_empty() {
            self.parts.push(self.markup.table(table, figures));
        }
    }
}
