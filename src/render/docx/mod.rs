//! A document for a word processor or a layout program, with real tables and named styles.

mod styles;
mod table;

use std::io::{self, Cursor};

use docx_rs::{
    AbstractNumbering, Docx, Hyperlink, HyperlinkType, IndentLevel, Level, LevelJc, LevelText,
    NumberFormat, Numbering, NumberingId, PageMargin, PageOrientationType, Paragraph, Run,
    SpecialIndentType, Start,
};

use super::align::Align;
use super::document::{Block, Document, List, Rich, Sheet, StyledText, Tabular};
use super::lettering::Shaper;
use super::page::{Frame, Setup, Theme};
use super::printer::WriteError;
use crate::text::printable;
use styles::StyleName;
use table::TableFitter;

/// Word has no more.
const DEEPEST_LIST: usize = 8;

pub fn bytes(document: &Document, setup: &Setup) -> Result<Vec<u8>, WriteError> {
    let shaper = Shaper::new(setup.font.as_deref())?;
    let family = shaper.fonts.users_family();
    let fitter = TableFitter::new(&shaper, document, setup);
    let docx = styles::add_to(paper(fitter.frame), setup, fitter.size, family.as_deref());
    let mut writer = DocxWriter {
        docx,
        fitter,
        theme: Theme::of(setup.style),
        lists: 0,
        starts_page: false,
    };
    writer.line(StyleName::Title, &document.title);
    writer.blocks(&document.blocks, StyleName::Body);

    let mut package = writer.docx.build();
    package.document = table::with_repeating_headers(&package.document);
    let mut bytes = Cursor::new(Vec::new());
    package.pack(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

/// Word measures in twentieths of a point.
fn twips(points: f32) -> i32 {
    (20.0 * points).round() as i32
}

fn paper(frame: Frame) -> Docx {
    let width = twips(frame.width + 2.0 * frame.margin);
    let height = twips(frame.page_height());
    let margin = twips(frame.margin);
    let margins = PageMargin {
        top: margin,
        left: margin,
        bottom: margin,
        right: margin,
        header: margin / 2,
        footer: margin / 2,
        gutter: 0,
    };
    let orientation = match width > height {
        true => PageOrientationType::Landscape,
        false => PageOrientationType::Portrait,
    };
    Docx::new()
        .page_size(width as u32, height as u32)
        .page_orient(orientation)
        .page_margin(margins)
}

struct DocxWriter<'a> {
    docx: Docx,
    fitter: TableFitter<'a>,
    theme: Theme,
    /// Each list has a numbering of its own, so that it starts afresh.
    lists: usize,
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
        self.starts_page = !self.docx.document.children.is_empty();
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
            let term = run(&StyledText::bold(term)).add_tab();
            let line = StyleName::Legend.paragraph().add_run(term);
            self.add(line.add_run(run(&StyledText::plain(meaning))));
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
            self.add(paragraph(style, text));
        }
    }

    fn list(&mut self, list: &List, depth: usize) {
        self.lists += 1;
        // The library keeps the first numbering for itself.
        let id = self.lists + 1;
        let (style, format, mark) = match list.start {
            Some(_) => (StyleName::Numbered, "decimal", format!("%{}.", depth + 1)),
            None => (StyleName::Bulleted, "bullet", "•".into()),
        };
        let level = |at: usize| {
            let start = Start::new(list.start.unwrap_or(1) as usize);
            let (format, mark) = (NumberFormat::new(format), LevelText::new(&mark));
            let step = twips(16.0);
            let hanging = Some(SpecialIndentType::Hanging(step));
            Level::new(at, start, format, mark, LevelJc::new("left")).indent(
                Some(step * (at as i32 + 1)),
                hanging,
                None,
                None,
            )
        };
        let levels = (0..=depth).map(level);
        let numbering = levels.fold(AbstractNumbering::new(id), AbstractNumbering::add_level);
        self.change(|docx| {
            docx.add_abstract_numbering(numbering)
                .add_numbering(Numbering::new(id, id))
        });
        for item in &list.items {
            let line = paragraph(style, &item.text);
            self.add(line.numbering(NumberingId::new(id), IndentLevel::new(depth)));
            for inner in &item.under {
                self.list(inner, DEEPEST_LIST.min(depth + 1));
            }
        }
    }

    fn table(&mut self, table: &Tabular, figures: Align) {
        self.line(StyleName::Caption, &table.caption);
        for part in self.fitter.parts(table, figures, self.theme) {
            if self.starts_page {
                self.add(StyleName::AfterTable.paragraph());
            }
            self.change(|docx| docx.add_table(part));
            // Word joins two tables that touch, and a table has no space of its own under it.
            self.add(StyleName::AfterTable.paragraph());
        }
    }

    fn add(&mut self, paragraph: Paragraph) {
        let paragraph = match std::mem::take(&mut self.starts_page) {
            true => paragraph.page_break_before(true),
            false => paragraph,
        };
        self.change(|docx| docx.add_paragraph(paragraph));
    }

    /// The library's builders take the document by value.
    fn change(&mut self, change: impl FnOnce(Docx) -> Docx) {
        self.docx = change(std::mem::take(&mut self.docx));
    }
}

fn paragraph(style: StyleName, text: &Rich) -> Paragraph {
    let add = |paragraph: Paragraph, span: &StyledText| match span.web_address() {
        Some(address) => {
            let link = Hyperlink::new(printable(address), HyperlinkType::External);
            paragraph.add_hyperlink(link.add_run(run(span).style(styles::LINK)))
        }
        None => paragraph.add_run(run(span)),
    };
    text.0.iter().fold(style.paragraph(), add)
}

fn run(span: &StyledText) -> Run {
    let run = Run::new().add_text(printable(&span.text));
    match (span.bold, span.italic) {
        (false, false) => run,
        (true, false) => run.style(styles::STRONG),
        (false, true) => run.style(styles::EMPHASIS),
        (true, true) => run.style(styles::STRONG).italic(),
    }
}
