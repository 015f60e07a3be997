//! Tables: measured once, then set at whichever size fits.

use std::rc::Rc;

use super::columns::{self, ASIDE_GAP, PlacedColumn};
use super::look::Look;
use super::prose::{Passage, PassageRow};
use super::strip::{self, Strip, kept, spaced};
use super::typesetter::Typesetter;
use crate::render::align::Align;
use crate::render::colour::BLACK;
use crate::render::document::{Entry, Tabular, Tone};
use crate::render::fit::{self, Widths};
use crate::render::lettering::{Font, Shaper, TypeStyle};
use crate::render::picture::{Mark, Picture};

const HAIRLINE: f32 = 0.25;
const STRONG_RULE: f32 = 1.0;

/// A table with its columns' widths in ems.
pub struct Measured<'a> {
    pub table: &'a Tabular,
    /// Centred figures make a matrix, whose columns and rows are even.
    figures: Align,
    flat: Widths,
    stacked: Widths,
    /// The most lines that stacking gives a figure.
    pub stacked_lines: usize,
}

impl<'a> Measured<'a> {
    pub fn new(shaper: &Shaper, table: &'a Tabular, figures: Align) -> Self {
        let entries = table.rows.iter();
        let entries = entries.flat_map(|row| row.iter().skip(table.labels));
        let lines = entries.map(|entry| columns::stretches(&entry.text, true).len());
        Self {
            table,
            figures,
            flat: Widths::new(shaper, table, figures, false),
            stacked: Widths::new(shaper, table, figures, true),
            stacked_lines: lines.fold(1, usize::max),
        }
    }

    /// Gives tables with the same columns the same widths.
    pub fn line_up(tables: &mut [Self]) {
        let flat = Widths::widest(tables.iter().map(|table| &table.flat));
        let stacked = Widths::widest(tables.iter().map(|table| &table.stacked));
        for table in tables {
            table.flat = flat.clone();
            table.stacked = stacked.clone();
        }
    }

    fn widths(&self, look: Look) -> Widths {
        let bare = if look.stacked {
            &self.stacked
        } else {
            &self.flat
        };
        let widths = bare.clone().padded(look.padding());
        if look.even && self.figures == Align::Centre {
            widths.evened(self.table.label_columns())
        } else {
            widths
        }
    }

    /// The width at which nothing wraps.
    pub fn width(&self, look: Look) -> f32 {
        self.widths(look).most.iter().sum::<f32>() * look.size
    }

    pub fn fits(&self, look: Look, width: f32) -> bool {
        let least = self.widths(look).least;
        let room = width / look.size;
        if !look.halved {
            return fit::fits(least.iter().sum(), room);
        }
        let halves = fit::split(&least, self.table.labels, room);
        let fits =
            |half: &Vec<usize>| fit::fits(half.iter().map(|&column| least[column]).sum(), room);
        halves.len() <= 2 && halves.iter().all(fits)
    }

    /// The best look that fits across, in type no larger than `size`.
    pub fn best_look(&self, size: f32, width: f32) -> Look {
        let mut looks = Look::choices(size, self.stacked_lines).into_iter();
        let look = looks.find(|&look| self.fits(look, width));
        look.unwrap_or(Look::SPLIT)
    }

    /// The whole table, in as many parts as it needs. Each column may grow by `air` ems.
    pub fn strips(&self, typesetter: Typesetter, look: Look, air: f32) -> Vec<Strip> {
        let room = typesetter.frame.width / look.size;
        let widths = self.widths(look);
        let is_matrix = self.figures == Align::Centre;
        let mut entries = self.table.rows.iter().flatten();
        let is_tinted = entries.any(|entry| typesetter.theme.ground(entry).is_some());
        let mut strips = Vec::new();
        for indices in fit::split(&widths.least, self.table.labels, room) {
            let columns = widths.columns(&indices, look.size, room, air);
            let Some(last) = columns.last() else { continue };
            let part = TablePart {
                typesetter,
                table: self.table,
                figures: self.figures,
                look,
                width: last.x + last.width,
                columns,
                least_lines: match look.stacked && look.even && is_matrix {
                    true => self.stacked_lines.min(3),
                    false => 1,
                },
                is_banded: !is_tinted,
            };
            strips.extend(spaced(typesetter.size, part.strips()));
        }
        strips
    }
}

/// As many of a table's columns as fit across the page.
struct TablePart<'a> {
    typesetter: Typesetter<'a>,
    table: &'a Tabular,
    figures: Align,
    look: Look,
    columns: Vec<PlacedColumn>,
    width: f32,
    /// Of each row.
    least_lines: usize,
    /// Where entries have tints of their own, bands would confuse them, and hairlines part the rows.
    is_banded: bool,
}

impl TablePart<'_> {
    fn strips(&self) -> Vec<Strip> {
        let half_page = self.typesetter.frame.height / 2.0;
        let mut strips = kept(self.head());
        let header = Rc::new(strip::stack(strips.clone()));
        let header = (header.height < half_page).then_some(header);
        let count = self.table.rows.len();
        for index in 0..count {
            let mut row = kept(self.row(index));
            for strip in &mut row {
                strip.header = header.clone();
            }
            // Neither the first row nor the last is left alone on a page.
            if let Some(last) = row.last_mut() {
                last.keep = index == 0 || index + 2 >= count;
            }
            strips.extend(row);
        }
        if strip::height(&strips) < half_page {
            strips = kept(strips);
        }
        strips.push(self.rule(STRONG_RULE));
        strips
    }

    fn rule(&self, thickness: f32) -> Strip {
        Strip::rule(self.width, thickness, self.typesetter.theme.accent)
    }

    fn head(&self) -> Vec<Strip> {
        let Self {
            typesetter, look, ..
        } = *self;
        let theme = typesetter.theme;
        let caption = TypeStyle::new(Font::SerifBold, typesetter.size).coloured(theme.accent);
        let mut strips = typesetter.lines(&self.table.caption, caption);
        let gap = 0.2 * typesetter.size;

        let row = PassageRow {
            padding: 0.25 * look.size,
            level: 1.0,
            ..look.row()
        };
        let style = TypeStyle::new(Font::SansBold, look.size).coloured(theme.heading_ink());
        let headings = self.headings(row, style);
        if headings.height == 0.0 {
            strips.push(self.rule(STRONG_RULE).after(gap));
        } else if theme.tints.is_some() {
            let mut band = Strip::of(headings).after(gap);
            band.underlay(0.0, self.width, theme.accent);
            strips.push(band);
        } else {
            strips.push(self.rule(STRONG_RULE).after(gap));
            strips.push(Strip::of(headings));
            strips.push(self.rule(0.6));
        }
        strips
    }

    /// Those of labels may rise beside the spanner.
    fn headings(&self, row: PassageRow, style: TypeStyle) -> Picture {
        let set = |columns: &[PlacedColumn]| {
            let passages = columns.iter().map(|column| {
                let style = style.aligned(self.table.align(column.index, self.figures));
                self.passage(&self.table.header[column.index], style, column)
            });
            let row = PassageRow {
                least_lines: 0,
                ..row
            };
            strip::stack(row.set(&Vec::from_iter(passages)))
        };
        let count = self
            .columns
            .partition_point(|column| column.index < self.table.labels);
        let (labels, figures) = self.columns.split_at(count);
        let mut spanned = strip::stack(self.spanner(row, style));
        let edge = figures.first().map_or(0.0, |first| first.x);
        if spanned.marks.iter().any(|mark| mark.x < edge) {
            spanned.append(0.0, 0.0, set(&self.columns));
            return spanned;
        }
        spanned.append(0.0, 0.0, set(figures));
        let labels = set(labels);
        let mut headings = Picture::blank(0.0, spanned.height.max(labels.height));
        for part in [labels, spanned] {
            headings.place(0.0, headings.height - part.height, part);
        }
        headings
    }

    fn spanner(&self, row: PassageRow, style: TypeStyle) -> Vec<Strip> {
        let mut columns = self.columns.iter();
        let first = columns.find(|column| column.index >= self.table.labels);
        let Some(first) = first.filter(|_| self.table.has_spanner()) else {
            return Vec::new();
        };
        let inset = 0.3 * style.size;
        let end = self.width - inset;
        let text = &self.table.spanner;
        // Over a narrow column or two, it borrows room from the labels.
        let needed = self.typesetter.shaper.line(text, style.font).width * style.size;
        let start = (first.x + inset).min(end - needed).max(inset);
        let style = style.aligned(Align::Centre);
        let mut strips = row.set(&[self.typesetter.passage(text, style, start, end - start)]);
        let mut rule = Strip::rule(end - first.x - inset, 0.4, style.colour);
        rule.indent(first.x + inset);
        strips.push(rule);
        strips
    }

    fn row(&self, index: usize) -> Vec<Strip> {
        let entries = &self.table.rows[index];
        let present = || {
            let columns = self.columns.iter();
            columns.filter_map(|column| Some((column, entries.get(column.index)?)))
        };
        let passages = present().map(|(column, entry)| self.entry(entry, column));
        let row = PassageRow {
            level: match self.table.figure_columns() {
                0 => 0.0,
                _ => 0.5,
            },
            least_lines: self.least_lines,
            ..self.look.row()
        };
        let mut strips = row.set(&Vec::from_iter(passages));
        let theme = self.typesetter.theme;
        let band = theme.tints.filter(|_| self.is_banded);
        for strip in &mut strips {
            for (column, entry) in present() {
                if let Some(ground) = theme.ground(entry) {
                    strip.underlay(column.x, column.width, ground);
                }
            }
            if let Some(tints) = band.filter(|_| index % 2 == 1) {
                strip.underlay(0.0, self.width, tints.band);
            }
        }
        let top = &mut strips[0].picture;
        if band.is_none() && index > 0 {
            let hairline = Mark::block(0.0, 0.0, self.width, HAIRLINE, theme.hairline);
            top.marks.push(hairline);
        }
        if theme.tints.is_none() {
            self.staircase(index, top);
        }
        strips
    }

    /// With no tints, a strong line runs between the rolls, the `T`s and the `D`s.
    fn staircase(&self, index: usize, row: &mut Picture) {
        let region = |row: usize, column: &PlacedColumn| {
            let tone = self.table.rows[row].get(column.index)?.tone;
            matches!(tone, Tone::Turns | Tone::Destroys).then_some(tone)
        };
        let half = STRONG_RULE / 2.0;
        for (place, column) in self.columns.iter().enumerate() {
            let here = region(index, column);
            if index > 0 && here != region(index - 1, column) {
                let width = (column.width + STRONG_RULE).min(self.width - column.x + half);
                let step = Mark::block(column.x - half, 0.0, width, STRONG_RULE, BLACK);
                row.marks.push(step);
            }
            if place > 0 && here != region(index, &self.columns[place - 1]) {
                let riser = Mark::block(column.x - half, 0.0, STRONG_RULE, row.height, BLACK);
                row.marks.push(riser);
            }
        }
    }

    fn entry(&self, entry: &Entry, column: &PlacedColumn) -> Passage {
        let Self {
            typesetter, look, ..
        } = *self;
        let align = self.table.align(column.index, self.figures);
        let mut style = TypeStyle::new(columns::font(entry), look.size).aligned(align);
        if columns::names_rows(self.table, self.figures, column.index) {
            style.font = Font::SansBold;
        }
        if entry.tone == Tone::Cannot {
            style.colour = typesetter.theme.muted;
        }
        let mut passage = self.passage(&entry.text, style, column);
        let stretches = columns::stretches(&entry.text, look.stacked);
        if align == Align::Left || stretches.len() < 2 {
            return passage;
        }
        let lines = stretches.iter().flat_map(|stretch| {
            let size = look.size * stretch.scale;
            self.passage(stretch.text, TypeStyle { size, ..style }, column)
                .lines
        });
        passage.lines = lines.collect();
        let flat = columns::figure_width(typesetter.shaper, entry, false);
        if !look.stacked && fit::fits(flat, passage.width / look.size) {
            passage.join_lines(ASIDE_GAP * look.size);
        }
        passage
    }

    fn passage(&self, text: &str, style: TypeStyle, column: &PlacedColumn) -> Passage {
        let padding = self.look.padding() * self.look.size;
        let mut x = column.x + padding;
        let mut width = column.width - 2.0 * padding;
        if style.align == Align::Left {
            // Its gutter is shared between its sides, which keeps it off the edge of a tint.
            x += columns::GUTTER / 2.0 * self.look.size;
            width -= columns::GUTTER / 2.0 * self.look.size;
        }
        self.typesetter.passage(text, style, x, width)
    }
}
