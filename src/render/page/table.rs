//! Tables: measured once, then set at whichever size fits.

use std::rc::Rc;

use super::columns::{Column, Widths, lines};
use super::layout::Frame;
use super::look::Look;
use super::prose::{self, Cell, Level, Style};
use super::strip::{self, BAND, Strip, kept};
use crate::render::align::Align;
use crate::render::document::Tabular;
use crate::render::fit;
use crate::render::lettering::Font;
use crate::render::lettering::Shaper;
use crate::render::picture::Mark;

/// A table with its columns' widths in ems.
pub struct Measured<'a> {
    shaper: &'a Shaper<'a>,
    pub table: &'a Tabular,
    figures: Align,
    flat: Widths,
    stacked: Widths,
}

impl<'a> Measured<'a> {
    pub fn new(shaper: &'a Shaper<'a>, table: &'a Tabular, figures: Align) -> Self {
        Self {
            shaper,
            table,
            figures,
            flat: Widths::new(shaper, table, false),
            stacked: Widths::new(shaper, table, true),
        }
    }

    /// With padding.
    fn widths(&self, look: Look) -> Widths {
        let bare = if look.stacked {
            &self.stacked
        } else {
            &self.flat
        };
        bare.padded(look.padding())
    }

    /// The width at which nothing wraps.
    pub fn width(&self, look: Look) -> f32 {
        self.widths(look).most.iter().sum::<f32>() * look.size
    }

    pub fn fits(&self, look: Look, width: f32) -> bool {
        fit::fits(self.widths(look).least.iter().sum(), width / look.size)
    }

    /// The whole table, in as many parts as it needs. Each column may grow by `air` ems.
    pub fn strips(&self, look: Look, frame: Frame, air: f32) -> Vec<Strip> {
        let room = frame.width / look.size;
        let widths = self.widths(look);
        let parts = fit::split(&widths.least, self.table.labels, room);
        let part = |indices: &Vec<usize>| {
            let columns = widths.columns(indices, look.size, room, air);
            strip::spaced(1.3 * look.size, self.part(&columns, look, frame))
        };
        parts.iter().flat_map(part).collect()
    }

    fn part(&self, columns: &[Column], look: Look, frame: Frame) -> Vec<Strip> {
        let Some(width) = columns.last().map(|last| last.x + last.width) else {
            return Vec::new();
        };
        let mut strips = kept(self.head(columns, look, width, frame));
        let header = Rc::new(Strip::stack(strips.clone()));
        let header = (header.height < frame.height / 2.0).then_some(header);

        let level = if self.table.figure_columns() == 0 {
            Level::Top
        } else {
            Level::Middle
        };
        for (at, cells) in self.table.rows.iter().enumerate() {
            let cells: Vec<String> = cells.iter().map(|entry| entry.text.clone()).collect();
            let mut row = kept(self.row(columns, &cells, look, Font::Sans, level));
            for strip in &mut row {
                if at % 2 == 1 {
                    strip
                        .marks
                        .insert(0, Mark::block(0.0, 0.0, width, strip.height, BAND));
                }
                strip.header = header.clone();
            }
            // Neither the first row nor the last is left alone on a page.
            if let Some(last) = row.last_mut() {
                last.keep = at == 0 || at + 2 >= self.table.rows.len();
            }
            strips.extend(row);
        }
        if strip::height(&strips) < frame.height / 2.0 {
            strips = kept(strips);
        }
        strips.push(Strip {
            keep: false,
            ..Strip::rule(0.0, width, 0.9)
        });
        strips
    }

    fn head(&self, columns: &[Column], look: Look, width: f32, frame: Frame) -> Vec<Strip> {
        let (table, size) = (self.table, look.size);
        let text = |text: &str, style, x, width| {
            let cell = Cell::new(self.shaper, &[text], style, x, width);
            prose::row(&[cell], Level::Top, look.row_padding())
        };
        let caption = Style::new(Font::SerifBold, 1.05 * size);
        let mut strips = text(&table.caption, caption, 0.0, frame.width);
        strips.push(Strip::rule(0.0, width, 0.9));
        let first_figure = columns.iter().find(|column| column.index >= table.labels);
        if let Some(&Column { x, .. }) = first_figure.filter(|_| table.has_spanner()) {
            // Over a narrow column or two, the spanner borrows room from the labels.
            let needed = self.shaper.line(&table.spanner, Font::SansBold).width * size;
            let start = x.min(width - needed).max(0.0);
            let style = look.style(Font::SansBold, Align::Centre);
            strips.extend(text(&table.spanner, style, start, width - start));
            strips.push(Strip::rule(x, width - x, 0.3));
        }
        if table.has_header() {
            strips.extend(self.row(columns, &table.header, look, Font::SansBold, Level::Bottom));
            strips.push(Strip::rule(0.0, width, 0.5));
        }
        strips
    }

    fn row(
        &self,
        columns: &[Column],
        cells: &[String],
        look: Look,
        font: Font,
        level: Level,
    ) -> Vec<Strip> {
        let padding = look.padding() * look.size;
        let cell = |&Column { index, x, width }: &Column| {
            let align = self.table.align(index, self.figures);
            let text = cells.get(index).map_or("", String::as_str);
            let lines = lines(
                text,
                look.stacked && font == Font::Sans && align != Align::Left,
            );
            let style = look.style(font, align);
            Cell::new(
                self.shaper,
                &lines,
                style,
                x + padding,
                width - 2.0 * padding,
            )
        };

        prose::row(
            &columns.iter().map(cell).collect::<Vec<_>>(),
            level,
            look.row_padding(),
        )
    }
}
