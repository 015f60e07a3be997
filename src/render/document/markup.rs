//! The order of a document's parts, for formats that differ only in how they mark them.

use super::{Align, Block, Document, List, Rich, Sheet, StyledText, Tabular};

/// Each method takes plain text.
pub trait Markup {
    /// Level 1 is the document's title.
    fn heading(&self, level: usize, text: &str) -> String;
    fn paragraph(&self, text: &Rich) -> String;
    fn list(&self, list: &List) -> String;
    /// With its caption.
    fn table(&self, table: &Tabular, figures: Align) -> Vec<MarkupPart>;

    /// `None` for a forum, which cannot show a file that is still on the writer's disk.
    fn picture(&self, _title: &str, _file: &str) -> Option<String> {
        None
    }

    /// A worked example, which a format may put in a box.
    fn set_off(&self, parts: Vec<MarkupPart>) -> Vec<MarkupPart> {
        parts
    }
}

/// A paragraph, list, table or the like, marked up.
pub struct MarkupPart {
    pub text: String,
    /// Whether it heads the next.
    pub leads: bool,
}

impl MarkupPart {
    pub fn plain(text: String) -> Self {
        Self { text, leads: false }
    }
}

pub fn parts(markup: &dyn Markup, document: &Document) -> Vec<MarkupPart> {
    let mut writer = MarkupWriter {
        markup,
        parts: Vec::new(),
    };
    writer.heading(1, &document.title);
    writer.blocks(&document.blocks);
    writer.parts
}

/// The parts, with a blank line between each and the next.
pub fn text(markup: &dyn Markup, document: &Document) -> String {
    let parts = parts(markup, document).into_iter();
    Vec::from_iter(parts.map(|part| part.text + "\n")).join("\n")
}

/// The `pieces` of a table, under its caption in bold.
pub fn captioned(markup: &dyn Markup, table: &Tabular, pieces: Vec<String>) -> Vec<MarkupPart> {
    let mut parts = Vec::new();
    if !table.caption.trim().is_empty() {
        let text = markup.paragraph(&Rich(vec![StyledText::bold(&table.caption)]));
        parts.push(MarkupPart { text, leads: true });
    }
    if !table.header.is_empty() {
        parts.extend(pieces.into_iter().map(MarkupPart::plain));
    }
    parts
}

/// The spanner takes a line of its own, where no heading can span columns.
pub fn under_spanner(markup: &dyn Markup, table: &Tabular, grid: String) -> Vec<String> {
    let line = Rich::from(format!("Columns: {}", table.spanner));
    let spanner = table.has_spanner().then(|| markup.paragraph(&line));
    spanner.into_iter().chain([grid]).collect()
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

struct MarkupWriter<'a> {
    markup: &'a dyn Markup,
    parts: Vec<MarkupPart>,
}

impl MarkupWriter<'_> {
    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Heading(text) => self.heading(2, text),
                Block::Subheading(text) => self.heading(3, text),
                Block::Paragraph(text) => self.paragraph(text),
                Block::List(list) => self.list(list),
                Block::Table(table) => self.table(table, Align::Right),
                Block::Chart { file, chart } => match self.markup.picture(&chart.title, file) {
                    Some(picture) => self.add(picture),
                    None => self.line(StyledText::italic(format!("{} (see {file})", chart.title))),
                },
                Block::Sheet(sheet) => self.sheet(sheet),
            }
        }
    }

    fn sheet(&mut self, sheet: &Sheet) {
        self.heading(2, &sheet.title);
        self.line(StyledText::italic(&sheet.subtitle));
        self.blocks(&sheet.text);
        for table in sheet.groups.iter().flatten() {
            self.table(table, Align::Centre);
        }
        let explained = |(term, meaning): &(String, String)| match term.trim() {
            "" => Rich::from(meaning),
            term => Rich(vec![
                StyledText::bold(term),
                StyledText::plain(format!(": {meaning}")),
            ]),
        };
        self.list(&List::bulleted(sheet.legend.iter().map(explained)));
        for table in &sheet.side_tables {
            self.table(table, Align::Centre);
        }
        let start = self.parts.len();
        self.blocks(&sheet.example);
        let example = self.parts.split_off(start);
        self.parts.extend(self.markup.set_off(example));
        for line in &sheet.footer {
            self.line(StyledText::plain(line));
        }
    }

    fn heading(&mut self, level: usize, text: &str) {
        if !text.trim().is_empty() {
            let text = self.markup.heading(level, text.trim());
            self.parts.push(MarkupPart { text, leads: true });
        }
    }

    fn line(&mut self, span: StyledText) {
        self.paragraph(&Rich(vec![span]));
    }

    fn paragraph(&mut self, text: &Rich) {
        if !text.is_blank() {
            self.add(self.markup.paragraph(text));
        }
    }

    fn list(&mut self, list: &List) {
        if !list.items.is_empty() {
            self.add(self.markup.list(list));
        }
    }

    fn table(&mut self, table: &Tabular, figures: Align) {
        self.parts.extend(self.markup.table(table, figures));
    }

    fn add(&mut self, text: String) {
        self.parts.push(MarkupPart::plain(text));
    }
}
