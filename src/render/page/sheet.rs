//! Fitting a sheet to one page.

use super::layout::{self, Frame};
use super::look::Look;
use super::prose::{self, Style};
use super::strip::{self, FAINT, Strip, kept, spaced};
use super::table::Measured;
use crate::render::align::Align;
use crate::render::document::Sheet;
use crate::render::fit;
use crate::render::lettering::Font;
use crate::render::lettering::Shaper;

// In ems.
const TABLE_GAP: f32 = 1.8;
const AIR: f32 = 3.5;

pub struct Fitter<'a> {
    shaper: &'a Shaper<'a>,
    sheet: &'a Sheet,
    groups: Vec<Vec<Measured<'a>>>,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub frame: Frame,
    look: Look,
    one_page: bool,
    unsplit: bool,
}

impl Plan {
    /// Turning the page is worth it only to keep the tables whole.
    pub fn or_turned(self, turned: impl FnOnce() -> Self) -> Self {
        let merit = |plan: &Self| (plan.one_page, plan.unsplit);
        let turned = (merit(&self) < (true, true)).then(turned);
        turned
            .filter(|turned| turned.unsplit && merit(turned) > merit(&self))
            .unwrap_or(self)
    }
}

impl<'a> Fitter<'a> {
    pub fn new(shaper: &'a Shaper<'a>, sheet: &'a Sheet) -> Self {
        let measure = |table| Measured::new(shaper, table, Align::Centre);
        let groups = sheet
            .groups
            .iter()
            .map(|tables| tables.iter().map(measure).collect());
        Self {
            shaper,
            sheet,
            groups: groups.collect(),
        }
    }

    /// The best look for a page whose top `taken` points are already used.
    pub fn plan(&self, frame: Frame, taken: f32) -> Plan {
        let unsplit = |look| {
            self.groups
                .iter()
                .flatten()
                .all(|table| table.fits(look, frame.width))
        };
        let longest = |tables: &Vec<Measured>| tables.iter().map(|one| one.table.rows.len()).max();
        let rows: usize = self.groups.iter().filter_map(longest).sum();
        let one_page = |look: &Look| {
            // Counting first saves setting a long table in every size.
            rows as f32 * look.size < frame.height
                && taken + strip::height(&self.set(frame, *look)) <= frame.height
        };
        let (whole, split): (Vec<Look>, Vec<Look>) = Look::choices(frame.size)
            .into_iter()
            .partition(|&look| unsplit(look));
        let candidates = if whole.is_empty() { &split } else { &whole };
        let single = candidates.iter().copied().find(one_page);
        let running = whole.iter().copied().find(|look| look.size < frame.size);
        Plan {
            frame,
            look: single.or(running).unwrap_or(Look::SPLIT),
            one_page: single.is_some(),
            unsplit: !whole.is_empty(),
        }
    }

    pub fn strips(&self, plan: Plan) -> Vec<Strip> {
        self.set(plan.frame, plan.look)
    }

    fn set(&self, frame: Frame, look: Look) -> Vec<Strip> {
        let (shaper, sheet, width) = (self.shaper, self.sheet, frame.width);
        let size = look.size;
        let text = |text: &str, style| prose::paragraph(shaper, text, style, width);

        let mut strips = layout::title(shaper, &sheet.title, size, width);
        let subtitle = text(&sheet.subtitle, Style::new(Font::SerifItalic, size));
        strips.extend(kept(spaced(0.6 * size, subtitle)));
        strips.extend(
            self.groups
                .iter()
                .flat_map(|tables| group(tables, look, frame)),
        );

        strips.extend(spaced(size, self.legend(size.min(frame.size - 1.0), frame)));

        let small = Style {
            grey: FAINT,
            ..Style::new(Font::Sans, (0.7 * size).max(6.0))
        };
        let footer: Vec<Strip> = sheet
            .footer
            .iter()
            .flat_map(|line| text(line, small))
            .collect();
        if !footer.is_empty() {
            // A footer never has a page to itself.
            if let Some(last) = strips.last_mut() {
                last.keep = true;
            }
            strips.push(Strip {
                gap: 0.7 * size,
                ..Strip::rule(0.0, width, 0.3)
            });
            strips.extend(kept(spaced(0.4 * size, footer)));
        }
        strips
    }

    /// A page on its side has width to spare and no height, so its legend takes two columns.
    fn legend(&self, size: f32, frame: Frame) -> Vec<Strip> {
        let entries: Vec<(&str, &str)> = self
            .sheet
            .legend
            .iter()
            .map(|(a, b)| (&**a, &**b))
            .collect();
        let set = |entries, width| prose::hanging(self.shaper, entries, size, width);
        if frame.width > frame.height && entries.len() > 1 {
            let width = (frame.width - TABLE_GAP * size) / 2.0;
            let (left, right) = entries.split_at(entries.len() / 2);
            let mut both = Strip::stack(set(left, width));
            both.place(Strip::stack(set(right, width)), frame.width - width, 0.0);
            if both.height < frame.height / 2.0 {
                return vec![both];
            }
        }
        set(&entries, frame.width)
    }
}

/// Tables stand side by side if they fit across, and are short enough to need no page break.
fn group(tables: &[Measured], look: Look, frame: Frame) -> Vec<Strip> {
    let gap = TABLE_GAP * look.size;
    let widths: Vec<f32> = tables.iter().map(|table| table.width(look) + gap).collect();
    let mut strips = Vec::new();
    for shelf in fit::pack(&widths, frame.width + gap) {
        let (tables, widths) = (&tables[shelf.clone()], &widths[shelf]);
        let short = |one: &Measured| one.table.rows.len() as f32 * look.size < frame.height;
        if tables.len() > 1 && tables.iter().all(short) {
            let stretch = (frame.width + gap) / widths.iter().sum::<f32>();
            let (mut beside, mut x) = (
                Strip {
                    gap: 1.3 * look.size,
                    ..Strip::default()
                },
                0.0,
            );
            for (table, width) in tables.iter().zip(widths) {
                let share = Frame {
                    width: width * stretch - gap,
                    ..frame
                };
                beside.place(Strip::stack(table.strips(look, share, AIR)), x, 0.0);
                x += width * stretch;
            }
            if beside.height <= frame.tallest() {
                strips.push(beside);
                continue;
            }
        }
        strips.extend(
            tables
                .iter()
                .flat_map(|table| table.strips(look, frame, AIR)),
        );
    }
    strips
}
