//! A document for a word processor or a layout program, with real tables and named styles.

mod styles;
mod table;
mod xml;

use super::align::Align;
use super::document::{Block, Document, List, Rich, Sheet, StyledText, Tabular};
use super::lettering::Shaper;
use super::office::OfficeFile;
use super::page::{Frame, Setup};
use super::printer::WriteError;
use styles::StyleName;
use table::TableFitter;
use xml::{indent, property, root, run, styled_run, twips};

/// Word has no more.
const DEEPEST_LIST: usize = 8;
/// In points, at each depth.
const LIST_INDENT: f32 = 16.0;
/// Without this, Word opens the file as one of its oldest.
const SETTINGS: &str = r#"<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>"#;

pub fn bytes(document: &Document, setup: &Setup) -> Result<Vec<u8>, WriteError> {
    let shaper = Shaper::new(setup.font.as_deref())?;
    let mut writer = DocxWriter {
        file: OfficeFile::new("word", "wordprocessingml"),
        fitter: TableFitter::new(&shaper, document, setup),
        body: String::new(),
        lists: Vec::new(),
        starts_page: false,
    };
    writer.line(StyleName::Title, &document.title);
    writer.blocks(&document.blocks, StyleName::Body);

    let family = shaper.fonts.users_family();
    let styles = styles::xml(setup, writer.fitter.size, family.as_deref());
    let body = format!(
        "<w:body>{}{}</w:body>",
        writer.body,
        paper(writer.fitter.frame)
    );
    let mut file = writer.file;
    file.part("styles", "styles", &styles)?;
    file.part("numbering", "numbering", &numbering(&writer.lists))?;
    file.part("settings", "settings", &root("settings", SETTINGS))?;
    Ok(file.finish("document", "document.main", &root("document", &body))?)
}

fn paper(frame: Frame) -> String {
    let width = twips(frame.width + 2.0 * frame.margin);
    let height = twips(frame.page_height());
    let way_up = if width > height {
        "landscape"
    } else {
        "portrait"
    };
    let margin = twips(frame.margin);
    let half = margin / 2;
    format!(
        r#"<w:sectPr><w:pgSz w:w="{width}" w:h="{height}" w:orient="{way_up}"/>
<w:pgMar w:top="{margin}" w:right="{margin}" w:bottom="{margin}" w:left="{margin}" w:header="{half}" w:footer="{half}" w:gutter="0"/></w:sectPr>"#
    )
}

/// Each list has a numbering of its own, so that it starts afresh.
fn numbering(lists: &[String]) -> String {
    let mut kinds = String::new();
    let mut uses = String::new();
    for (levels, id) in lists.iter().zip(1..) {
        kinds += &format!(r#"<w:abstractNum w:abstractNumId="{id}">{levels}</w:abstractNum>"#);
        uses += &format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#);
    }
    root("numbering", &(kinds + &uses))
}

struct DocxWriter<'a> {
    file: OfficeFile,
    fitter: TableFitter<'a>,
    body: String,
    /// How each list so far marks its items.
    lists: Vec<String>,
    /// Whether the next paragraph is the first of a new page.
    starts_page: bool,
}

impl DocxWriter<'_> {
    fn blocks(&mut self, blocks: &[Block], style: StyleName) {
        for block in blocks {
            match block {
                Block::Heading(text) => self.line(StyleName::Heading, text),
                Block::Subheading(text) => self.line(StyleName::Subheading, text),
                Block::Paragraph(text) => self.paragraph(style, text),
                Block::List(list) => self.list(list, 0),
                Block::Table(table) => self.table(table, Align::Right),
                Block::Chart { file, chart } => {
                    self.line(StyleName::Caption, &format!("{} (see {file})", chart.title));
                }
                Block::Sheet(sheet) => self.sheet(sheet),
            }
        }
    }

    fn sheet(&mut self, sheet: &Sheet) {
        self.starts_page = !self.body.is_empty();
        self.line(StyleName::Heading, &sheet.title);
        self.line(StyleName::Subtitle, &sheet.subtitle);
        self.blocks(&sheet.text, StyleName::Body);
        for tables in &sheet.groups {
            match sheet.is_list {
                true => self.table(&table::joined(tables), Align::Centre),
                false => tables.iter().for_each(|one| self.table(one, Align::Centre)),
            }
        }
        for (term, meaning) in &sheet.legend {
            let term = run(&StyledText::bold(term));
            let meaning = run(&StyledText::plain(meaning));
            self.add(
                StyleName::Legend,
                "",
                &format!("{term}<w:r><w:tab/></w:r>{meaning}"),
            );
        }
        for table in &sheet.side_tables {
            self.table(table, Align::Centre);
        }
        self.blocks(&sheet.example, StyleName::Example);
        for line in &sheet.footer {
            self.line(StyleName::SmallPrint, line);
        }
    }

    fn line(&mut self, style: StyleName, text: &str) {
        self.paragraph(style, &text.into());
    }

    fn paragraph(&mut self, style: StyleName, text: &Rich) {
        if !text.is_blank() {
            let runs = self.runs(text);
            self.add(style, "", &runs);
        }
    }

    fn list(&mut self, list: &List, depth: usize) {
        let (style, format, mark) = match list.start {
            Some(_) => (StyleName::Numbered, "decimal", format!("%{}.", depth + 1)),
            None => (StyleName::Bulleted, "bullet", "•".into()),
        };
        let start = property("start", list.start.unwrap_or(1));
        let marks = start + &property("numFmt", format) + &property("lvlText", mark);
        let level = |at: usize| {
            let indent = indent(LIST_INDENT * (at + 1) as f32, LIST_INDENT);
            format!(r#"<w:lvl w:ilvl="{at}">{marks}<w:pPr>{indent}</w:pPr></w:lvl>"#)
        };
        self.lists.push((0..=depth).map(level).collect());
        let place = property("ilvl", depth) + &property("numId", self.lists.len());
        for item in &list.items {
            let runs = self.runs(&item.text);
            self.add(style, &format!("<w:numPr>{place}</w:numPr>"), &runs);
            for inner in &item.under {
                self.list(inner, DEEPEST_LIST.min(depth + 1));
            }
        }
    }

    fn table(&mut self, table: &Tabular, figures: Align) {
        self.line(StyleName::Caption, &table.caption);
        for part in self.fitter.parts(table, figures) {
            if self.starts_page {
                self.add(StyleName::AfterTable, "", "");
            }
            self.body += &part;
            // Word joins two tables that touch, and a table has no space of its own under it.
            self.add(StyleName::AfterTable, "", "");
        }
    }

    fn add(&mut self, style: StyleName, layout: &str, runs: &str) {
        self.body += &match std::mem::take(&mut self.starts_page) {
            true => style.paragraph(&format!("<w:pageBreakBefore/>{layout}"), runs),
            false => style.paragraph(layout, runs),
        };
    }

    fn runs(&mut self, text: &Rich) -> String {
        let linked = |span: &StyledText| match span.web_address() {
            Some(address) => {
                let id = self.file.link(address);
                let run = styled_run(&property("rStyle", "Hyperlink"), &span.text);
                format!(r#"<w:hyperlink r:id="{id}">{run}</w:hyperlink>"#)
            }
            None => run(span),
        };
        text.0.iter().map(linked).collect()
    }
}
