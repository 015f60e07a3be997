//! Word's own tables, in one size of type that lets them all fit across the page.

use docx_rs::{
    AlignmentType, Shading, Table, TableBorder, TableBorderPosition, TableCell, TableCellMargins,
    TableLayoutType, TableRow, VAlignType, WidthType,
};

use super::styles::{self, StyleName, ink};
use super::{run, twips};
use crate::render::align::Align;
use crate::render::colour::Colour;
use crate::render::document::{Block, Document, Entry, StyledText, Tabular, Tone};
use crate::render::fit;
use crate::render::lettering::{Font, Shaper};
use crate::render::page::{Frame, Setup, Theme};

// In points.
const SMALLEST: f32 = 7.0;
/// Rather than set them any smaller, figures such as `3+ (6+)` take two lines.
const SMALLEST_UNWRAPPED: f32 = 8.0;
const STEP: f32 = 0.5;
// In ems.
const PADDING: f32 = 0.2;
/// What each column may gain so that its table fills the page's width.
const AIR: f32 = 10.0;
/// Labels longer than this may wrap.
const LONG_LABEL: f32 = 8.0;
/// No table is wider, and so none passes Word's limit of 63 columns.
const WIDEST: f32 = 100.0;
const NARROWEST_COLUMN: f32 = 1.6;
/// The reader's font is not ours, and may be a little wider.
const ALLOWANCE: f32 = 1.06;

pub struct TableFitter<'a> {
    shaper: &'a Shaper<'a>,
    pub frame: Frame,
    /// Of the tables' type.
    pub size: f32,
}

impl<'a> TableFitter<'a> {
    /// As on our own pages, a named paper is turned only to keep the tables whole.
    pub fn new(shaper: &'a Shaper<'a>, document: &Document, setup: &Setup) -> Self {
        let mut fitter = Self {
            shaper,
            frame: setup.paper.frame(setup.landscape),
            size: SMALLEST,
        };
        let tables = tables(&document.blocks);
        let [flat, wrapped] = [false, true].map(|wraps| {
            let widths = tables.iter().map(|table| fitter.least(table, wraps));
            widths.map(|ems| ems.iter().sum()).fold(1.0, f32::max)
        });
        let may_turn = setup.landscape.is_none() && setup.paper.may_turn;
        if may_turn && wrapped * SMALLEST > fitter.frame.width {
            fitter.frame = setup.paper.frame(Some(true));
        }
        let widest = match flat * SMALLEST_UNWRAPPED > fitter.frame.width {
            true => wrapped,
            false => flat,
        };
        let size = (fitter.frame.width / widest).min(0.85 * setup.paper.type_size());
        fitter.size = ((size / STEP).floor() * STEP).max(SMALLEST);
        fitter
    }

    /// One that is too wide has its figures wrapped, and failing that comes in parts.
    pub fn parts(&self, table: &Tabular, figures: Align, theme: Theme) -> Vec<Table> {
        let room = (self.frame.width / self.size).min(WIDEST);
        let wraps = !fit::fits(self.least(table, false).iter().sum(), room);
        let part = |columns: &Vec<usize>| {
            let table = table.with_columns(columns);
            let most = self.widths(&table, |_, text| self.width(text));
            let snug = fit::widen(&self.least(&table, wraps), &most, room);
            let needed: f32 = snug.iter().sum();
            let air = ((room - needed) / snug.len() as f32).clamp(0.0, AIR);
            let scale = self.size * (room / needed).min(1.0);
            let widths = snug.iter().map(|ems| twips((ems + air) * scale) as usize);
            let part = WordTable {
                table: &table,
                widths: widths.collect(),
                figures,
                theme,
            };
            part.build(twips(PADDING * self.size) as usize)
        };
        let parts = fit::split(&self.least(table, wraps), table.labels, room);
        let parts = parts.iter().filter(|columns| !columns.is_empty());
        parts.map(part).collect()
    }

    /// Each column's width, with headings and long labels wrapped.
    fn least(&self, table: &Tabular, wraps_figures: bool) -> Vec<f32> {
        self.widths(table, |style, text| {
            let word = text.split(' ').map(|word| self.width(word));
            let word = word.fold(0.0, f32::max);
            match style {
                StyleName::TableLabel => self.width(text).min(LONG_LABEL),
                StyleName::TableFigure if !wraps_figures => self.width(text),
                _ => word,
            }
        })
    }

    fn widths(&self, table: &Tabular, width: impl Fn(StyleName, &str) -> f32) -> Vec<f32> {
        let widest = |(column, heading): (usize, &String)| {
            let entries = table.rows.iter().filter_map(|row| row.get(column));
            let widths = entries.map(|entry| width(style_of(table, column), &entry.text));
            let widest = widths.fold(width(StyleName::TableHeading, heading), f32::max);
            (widest + 2.0 * PADDING).max(NARROWEST_COLUMN)
        };
        table.header.iter().enumerate().map(widest).collect()
    }

    /// Word would break a figure that does not fit, and its digits and signs are wider than ours.
    fn width(&self, text: &str) -> f32 {
        let in_word = |character: char| match character {
            '0'..='9' | '*' | '+' | '/' | '–' | '−' | '†' => 0.52,
            _ => 0.3,
        };
        let ours = self.shaper.line(text, Font::SansBold).width;
        f32::max(ALLOWANCE * ours, text.chars().map(in_word).sum())
    }
}

fn tables(blocks: &[Block]) -> Vec<&Tabular> {
    let mut found = Vec::new();
    for block in blocks {
        match block {
            Block::Table(table) => found.push(table),
            Block::Sheet(sheet) => {
                found.extend(tables(&sheet.text));
                found.extend(sheet.groups.iter().flatten().chain(&sheet.side_tables));
            }
            _ => {}
        }
    }
    found
}

/// The parts of a list as one table, in which each caption has a row.
pub fn joined(parts: &[Tabular]) -> Tabular {
    let mut whole = Tabular {
        caption: String::new(),
        rows: Vec::new(),
        ..parts.first().cloned().unwrap_or_default()
    };
    for part in parts {
        let caption = Entry {
            tone: Tone::Marked,
            ..Entry::from(&part.caption)
        };
        whole
            .rows
            .extend((!part.caption.is_empty()).then(|| vec![caption]));
        whole.rows.extend_from_slice(&part.rows);
    }
    whole
}

fn style_of(table: &Tabular, column: usize) -> StyleName {
    match table.align(column, Align::Centre) {
        Align::Left => StyleName::TableLabel,
        Align::Centre | Align::Right => StyleName::TableFigure,
    }
}

/// The library cannot mark a row to repeat on each page. It marks only headers as uncut, so the
/// one mark stands in for the other. No text can be taken for it, since text is escaped.
pub fn with_repeating_headers(xml: &[u8]) -> Vec<u8> {
    let xml = String::from_utf8_lossy(xml);
    xml.replace("<w:cantSplit", "<w:tblHeader").into()
}

struct WordTable<'a> {
    table: &'a Tabular,
    /// In twips.
    widths: Vec<usize>,
    figures: Align,
    theme: Theme,
}

impl WordTable<'_> {
    fn build(&self, padding: usize) -> Table {
        let head = self.spanner().into_iter().chain(self.header());
        let body = self.table.rows.iter().map(|entries| self.row(entries));
        let rows = head.map(TableRow::cant_split).chain(body).collect();
        // In eighths of a point.
        let rule =
            |position, size, colour| TableBorder::new(position).size(size).color(ink(colour));
        Table::without_borders(rows)
            .style(styles::TABLE)
            .set_grid(self.widths.clone())
            .layout(TableLayoutType::Fixed)
            .width(self.widths.iter().sum(), WidthType::Dxa)
            .margins(TableCellMargins::new().margin(0, padding, 0, padding))
            .set_border(rule(TableBorderPosition::Top, 8, self.theme.accent))
            .set_border(rule(TableBorderPosition::Bottom, 8, self.theme.accent))
            .set_border(rule(TableBorderPosition::InsideH, 2, self.theme.hairline))
    }

    fn spanner(&self) -> Option<TableRow> {
        let table = Some(self.table).filter(|table| table.has_spanner())?;
        let labels = table.label_columns();
        let text = StyledText::plain(&table.spanner);
        let paragraph = StyleName::TableHeading.paragraph().add_run(run(&text));
        let spanner = TableCell::new()
            .add_paragraph(paragraph.keep_next(true))
            .grid_span(table.figure_columns())
            .width(self.widths[labels..].iter().sum(), WidthType::Dxa);
        let cells = (0..labels).map(|column| self.heading(column, ""));
        let cells = cells.chain([shaded(spanner, self.heading_ground())]);
        Some(TableRow::new(cells.collect()))
    }

    fn header(&self) -> Option<TableRow> {
        let headings = self.table.header.iter().enumerate();
        let cells = headings.map(|(column, text)| self.heading(column, text));
        (self.table.has_header()).then(|| TableRow::new(cells.collect()))
    }

    fn heading(&self, column: usize, text: &str) -> TableCell {
        let text = StyledText::plain(text);
        let paragraph = StyleName::TableHeading.paragraph().add_run(run(&text));
        let paragraph = match self.table.align(column, self.figures) {
            Align::Left => paragraph.align(AlignmentType::Left),
            Align::Centre => paragraph,
            Align::Right => paragraph.align(AlignmentType::Right),
        };
        let cell = self.cell(column).add_paragraph(paragraph.keep_next(true));
        let cell = cell.vertical_align(VAlignType::Bottom);
        shaded(cell, self.heading_ground())
    }

    fn heading_ground(&self) -> Option<Colour> {
        self.theme.tints.map(|_| self.theme.accent)
    }

    fn row(&self, entries: &[Entry]) -> TableRow {
        if let [first, rest @ ..] = entries
            && first.tone == Tone::Marked
            && rest.iter().all(|entry| entry.text.is_empty())
        {
            return self.across(&first.text);
        }
        let blank = Entry::default();
        let cell = |column| {
            let entry = entries.get(column).unwrap_or(&blank);
            let text = StyledText {
                bold: matches!(entry.tone, Tone::Turns | Tone::Destroys | Tone::Marked),
                ..StyledText::plain(&entry.text)
            };
            let paragraph = style_of(self.table, column).paragraph().add_run(run(&text));
            let paragraph = match self.table.align(column, self.figures) {
                Align::Right => paragraph.align(AlignmentType::Right),
                Align::Left | Align::Centre => paragraph,
            };
            let cell = self.cell(column).add_paragraph(paragraph);
            let cell = cell.vertical_align(VAlignType::Center);
            shaded(cell, self.theme.ground(entry))
        };
        TableRow::new((0..self.widths.len()).map(cell).collect())
    }

    /// A heading within the table.
    fn across(&self, text: &str) -> TableRow {
        let text = StyledText::plain(text);
        let cell = TableCell::new()
            .add_paragraph(StyleName::TableGroup.paragraph().add_run(run(&text)))
            .grid_span(self.widths.len())
            .width(self.widths.iter().sum(), WidthType::Dxa);
        TableRow::new(vec![shaded(cell, self.theme.tints.map(|tints| tints.band))])
    }

    fn cell(&self, column: usize) -> TableCell {
        TableCell::new().width(self.widths[column], WidthType::Dxa)
    }
}

fn shaded(cell: TableCell, ground: Option<Colour>) -> TableCell {
    match ground {
        Some(colour) => cell.shading(Shading::new().fill(ink(colour))),
        None => cell,
    }
}
