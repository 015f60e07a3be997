//! Word's own tables, in one size of type that lets them all fit across the page.

use std::ops::Range;

use super::styles::{StyleName, TABLE};
use super::xml::{border, property, run, shading, twips};
use crate::render::align::Align;
use crate::render::colour::Colour;
use crate::render::document::{Block, Document, Entry, StyledText, Tabular, Tone};
use crate::render::fit::{self, Widths};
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
    theme: Theme,
    pub frame: Frame,
    /// Of the tables' type.
    pub size: f32,
}

impl<'a> TableFitter<'a> {
    /// As on our own pages, a named paper is turned only to keep the tables whole.
    pub fn new(shaper: &'a Shaper<'a>, document: &Document, setup: &Setup) -> Self {
        let mut fitter = Self {
            shaper,
            theme: Theme::of(setup.style),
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
    pub fn parts(&self, table: &Tabular, figures: Align) -> Vec<String> {
        let room = (self.frame.width / self.size).min(WIDEST);
        let wraps = !fit::fits(self.least(table, false).iter().sum(), room);
        let widths = Widths {
            least: self.least(table, wraps),
            most: self.widths(table, &|_, text| self.width(text)),
        };
        let part = |columns: &Vec<usize>| {
            let points = widths.filling(columns, room, AIR, self.size);
            let part = WordTable {
                table: &table.with_columns(columns),
                widths: points.into_iter().map(twips).collect(),
                figures,
                theme: self.theme,
            };
            part.xml(twips(PADDING * self.size))
        };
        let parts = fit::split(&widths.least, table.labels, room);
        let parts = parts.iter().filter(|columns| !columns.is_empty());
        parts.map(part).collect()
    }

    /// Each column's width, with headings and long labels wrapped.
    fn least(&self, table: &Tabular, wraps_figures: bool) -> Vec<f32> {
        self.widths(table, &|style, text| {
            let word = text.split(' ').map(|word| self.width(word));
            let word = word.fold(0.0, f32::max);
            match style {
                StyleName::TableLabel => self.width(text).min(LONG_LABEL),
                StyleName::TableFigure if !wraps_figures => self.width(text),
                _ => word,
            }
        })
    }

    fn widths(&self, table: &Tabular, width: &dyn Fn(StyleName, &str) -> f32) -> Vec<f32> {
        let widest = |(column, heading): (usize, &String)| {
            let entries = table.column(column);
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

struct WordTable<'a> {
    table: &'a Tabular,
    /// In twips.
    widths: Vec<i32>,
    figures: Align,
    theme: Theme,
}

impl WordTable<'_> {
    fn xml(&self, padding: i32) -> String {
        let width: i32 = self.widths.iter().sum();
        let borders = border("top", 8, 0, self.theme.accent)
            + &border("bottom", 8, 0, self.theme.accent)
            + &border("insideH", 2, 0, self.theme.hairline);
        let columns = self.widths.iter();
        let grid: String = columns
            .map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#))
            .collect();
        let mut rows = String::new();
        for cells in self.spanner().into_iter().chain(self.header()) {
            // These repeat on each page.
            rows += &format!("<w:tr><w:trPr><w:tblHeader/></w:trPr>{cells}</w:tr>");
        }
        for entries in &self.table.rows {
            rows += &format!("<w:tr>{}</w:tr>", self.row(entries));
        }
        format!(
            r#"<w:tbl><w:tblPr><w:tblStyle w:val="{TABLE}"/><w:tblW w:w="{width}" w:type="dxa"/>
<w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/>
<w:tblCellMar><w:left w:w="{padding}" w:type="dxa"/><w:right w:w="{padding}" w:type="dxa"/></w:tblCellMar>
</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"#
        )
    }

    fn spanner(&self) -> Option<String> {
        let table = Some(self.table).filter(|table| table.has_spanner())?;
        let labels = table.label_columns();
        let blanks = (0..labels).map(|at| self.heading(at..at + 1, Align::Left, ""));
        let spanner = self.heading(labels..self.widths.len(), Align::Centre, &table.spanner);
        Some(blanks.chain([spanner]).collect())
    }

    fn header(&self) -> Option<String> {
        let headings = self.table.header.iter().enumerate();
        let cells = headings
            .map(|(at, text)| self.heading(at..at + 1, self.table.align(at, self.figures), text));
        self.table.has_header().then(|| cells.collect())
    }

    fn heading(&self, columns: Range<usize>, align: Align, text: &str) -> String {
        let layout = match align {
            Align::Left => property("jc", "left"),
            Align::Centre => String::new(),
            Align::Right => property("jc", "right"),
        };
        let text = run(&StyledText::plain(text));
        let paragraph = StyleName::TableHeading.paragraph(&layout, &text);
        let ground = self.theme.tints.map(|_| self.theme.accent);
        self.cell(columns, ground, "bottom", &paragraph)
    }

    fn row(&self, entries: &[Entry]) -> String {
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
                bold: entry.tone.is_bold(),
                ..StyledText::plain(&entry.text)
            };
            let layout = match self.table.align(column, self.figures) {
                Align::Right => property("jc", "right"),
                Align::Left | Align::Centre => String::new(),
            };
            let paragraph = style_of(self.table, column).paragraph(&layout, &run(&text));
            let ground = self.theme.ground(entry);
            self.cell(column..column + 1, ground, "center", &paragraph)
        };
        (0..self.widths.len()).map(cell).collect()
    }

    /// A heading within the table.
    fn across(&self, text: &str) -> String {
        let paragraph = StyleName::TableGroup.paragraph("", &run(&StyledText::plain(text)));
        let ground = self.theme.tints.map(|tints| tints.band);
        self.cell(0..self.widths.len(), ground, "top", &paragraph)
    }

    fn cell(
        &self,
        columns: Range<usize>,
        ground: Option<Colour>,
        level: &str,
        text: &str,
    ) -> String {
        let span = match columns.len() {
            1 => String::new(),
            count => property("gridSpan", count),
        };
        let width: i32 = self.widths[columns].iter().sum();
        let look = span + &shading(ground) + &property("vAlign", level);
        format!(r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{look}</w:tcPr>{text}</w:tc>"#)
    }
}
