//! Fitting a sheet to one page, in the largest type that suits it.

use super::look::{Look, STEP};
use super::strip::{self, Strip, kept, spaced, together};
use super::table::Measured;
use super::typesetter::Typesetter;
use super::{blocks, flow};
use crate::error::Result;
use crate::render::align::Align;
use crate::render::document::{Sheet, Tabular};
use crate::render::fit;
use crate::render::lettering::{Font, Shaper, TypeStyle};
use crate::render::picture::Picture;

/// How far type may grow past the paper's ordinary size.
const MOST_GROWTH: f32 = 1.3;
/// Rather than set prose any smaller, a sheet takes another page.
const SMALLEST_PROSE: f32 = 8.0;
// In ems.
const TABLE_GAP: f32 = 1.6;
/// What each column may gain so that its table fills the page's width.
const AIR: f32 = 5.0;
const OPENINGS: [f32; 6] = [0.05, 0.1, 0.15, 0.2, 0.27, 0.35];

pub struct Fitter<'a> {
    sheet: &'a Sheet,
    groups: Vec<Vec<Measured<'a>>>,
    side_tables: Vec<Measured<'a>>,
}

/// A sheet as it would be set.
pub struct SheetLayout<'a> {
    /// As it was given.
    pub typesetter: Typesetter<'a>,
    pub strips: Vec<Strip>,
    pub is_one_page: bool,
    pub is_unsplit: bool,
}

impl<'a> Fitter<'a> {
    pub fn new(shaper: &Shaper, sheet: &'a Sheet) -> Self {
        let measure = |tables: &'a Vec<Tabular>| -> Vec<Measured> {
            let measure = |table| Measured::new(shaper, table, Align::Centre);
            tables.iter().map(measure).collect()
        };
        let mut groups: Vec<Vec<Measured>> = sheet.groups.iter().map(measure).collect();
        for tables in groups.iter_mut().filter(|_| sheet.is_list) {
            Measured::line_up(tables);
        }
        Self {
            sheet,
            groups,
            side_tables: measure(&sheet.side_tables),
        }
    }

    /// The best setting under the strips that `lead` up to it.
    pub fn fit<'s>(&self, typesetter: Typesetter<'s>, lead: &[Strip]) -> Result<SheetLayout<'s>> {
        let frame = typesetter.frame;
        let largest = (MOST_GROWTH * typesetter.size / STEP).round() * STEP;
        let looks = self.looks(largest, frame.width);
        let is_unsplit = looks.iter().any(|look| !look.halved);
        let set = |size: f32, look: Look| -> Result<Vec<Strip>> {
            Ok([lead.to_vec(), self.set(typesetter.sized(size), Some(look))?].concat())
        };
        let setting = |strips, is_one_page| SheetLayout {
            typesetter,
            strips,
            is_one_page,
            is_unsplit,
        };
        let longest = |tables: &Vec<Measured>| {
            let rows = tables.iter().map(|measured| measured.table.rows.len());
            match self.sheet.is_list {
                true => Some(rows.sum::<usize>() / flow::MOST_COLUMNS),
                false => rows.max(),
            }
        };
        let rows: usize = self.groups.iter().filter_map(longest).sum();

        let fitting = |size: f32, look: Look| -> Result<Option<Vec<Strip>>> {
            let strips = set(size, look)?;
            Ok((strip::height(&strips) <= frame.height).then_some(strips))
        };

        let candidates = if looks.is_empty() {
            &[Look::SPLIT]
        } else {
            &looks[..]
        };
        // Counting first saves setting a long table, or a long text, in every size.
        let room = frame.height - strip::height(&self.set(typesetter.sized(SMALLEST_PROSE), None)?);
        for &look in candidates
            .iter()
            .filter(|look| rows as f32 * look.size < room)
        {
            let mut prose = (0.95 * look.size).max(SMALLEST_PROSE);
            let Some(mut best) = fitting(prose, look)? else {
                continue;
            };
            // Spare height goes to the prose, as far as that suits the table, and then to the rows.
            let most = (1.15 * look.size).clamp(typesetter.size, largest);
            while prose + STEP <= most
                && let Some(larger) = fitting(prose + STEP, look)?
            {
                prose += STEP;
                best = larger;
            }
            for opening in OPENINGS {
                match fitting(prose, Look { opening, ..look })? {
                    Some(open) => best = open,
                    None => break,
                }
            }
            return Ok(setting(best, true));
        }
        let look = looks.iter().find(|look| look.size <= typesetter.size);
        let look = look.copied().unwrap_or(Look::SPLIT);
        let opening = OPENINGS[1];
        let strips = set(typesetter.size, Look { opening, ..look })?;
        Ok(setting(strips, false))
    }

    /// Those in which every main table fits across, the best first.
    fn looks(&self, largest: f32, width: f32) -> Vec<Look> {
        let tables = || self.groups.iter().flatten();
        let lines = tables().map(|table| table.stacked_lines).max();
        let mut looks = Look::choices(largest, lines.unwrap_or(1));
        looks.retain(|&look| tables().all(|table| table.fits(look, width)));
        looks
    }

    /// With no `look`, the main tables are left out.
    fn set(&self, typesetter: Typesetter, look: Option<Look>) -> Result<Vec<Strip>> {
        let sheet = self.sheet;
        let size = typesetter.size;
        let mut strips = typesetter.title(&sheet.title);
        let subtitle = typesetter.lines(&sheet.subtitle, TypeStyle::new(Font::SerifItalic, size));
        strips.extend(kept(spaced(0.5 * size, subtitle)));

        let text = typesetter.in_columns(|column| blocks::set(column, &sheet.text))?;
        strips.extend(spaced(0.8 * size, text));
        if let Some(look) = look {
            for tables in &self.groups {
                let room = typesetter.frame.height - strip::height(&strips);
                strips.extend(match sheet.is_list {
                    true => flow::in_columns(typesetter, tables, look, room),
                    false => side_by_side(typesetter, tables, look),
                });
            }
        }

        let smaller = typesetter.sized((0.92 * size).max(SMALLEST_PROSE));
        strips.extend(spaced(0.9 * size, self.key(smaller)?));
        strips.extend(spaced(size, self.example(smaller)?));

        let footer = self.footer(typesetter);
        // A footer never has a page to itself.
        if let Some(last) = strips.last_mut() {
            last.keep = !footer.is_empty();
        }
        strips.extend(footer);
        Ok(strips)
    }

    /// The legend, with the side tables under it, or beside it if that takes less height.
    fn key(&self, typesetter: Typesetter) -> Result<Vec<Strip>> {
        let width = typesetter.frame.width;
        let legend = &self.sheet.legend;
        let mut under = typesetter.in_columns(|column| Ok(column.glossary(legend)))?;
        if strip::height(&under) < typesetter.frame.height / 2.0 {
            under = together(under);
        }
        let looks = self.side_tables.iter();
        let looks = looks.map(|table| table.best_look(typesetter.size, width));
        let Some(look) = looks.min_by(|one, other| one.size.total_cmp(&other.size)) else {
            return Ok(under);
        };
        under.extend(side_by_side(typesetter, &self.side_tables, look));

        let widths = self.side_tables.iter().map(|table| table.width(look));
        let side = widths.fold(0.3 * width, f32::max);
        if legend.is_empty() || side > 0.5 * width {
            return Ok(under);
        }
        let left = typesetter.narrowed(width - side - TABLE_GAP * typesetter.size);
        let mut beside = strip::stack(left.glossary(legend));
        let tables = self.side_tables.iter();
        let tables =
            tables.flat_map(|table| table.strips(typesetter.narrowed(side), look, f32::MAX));
        beside.place(width - side, 0.0, strip::stack(tables));
        Ok(
            match beside.height < strip::height(&under).min(typesetter.tallest()) {
                true => vec![Strip::of(beside)],
                false => under,
            },
        )
    }

    /// Set off by a rule down its side, on a tint if there is one.
    fn example(&self, typesetter: Typesetter) -> Result<Vec<Strip>> {
        let inset = 0.9 * typesetter.size;
        let padding = 0.45 * typesetter.size;
        let width = typesetter.frame.width;
        let mut strips = blocks::set(
            typesetter.narrowed(width - 2.0 * inset),
            &self.sheet.example,
        )?;
        if !strips.is_empty() && strip::height(&strips) < typesetter.frame.height / 2.0 {
            strips = vec![Strip::of(strip::stack(strips))];
        }
        let count = strips.len();
        for (index, strip) in strips.iter_mut().enumerate() {
            // The gaps go inside, where the tint covers them.
            let above = if index == 0 { padding } else { strip.gap };
            let mut boxed = Picture::default();
            boxed.place(inset, above, std::mem::take(&mut strip.picture));
            boxed.height += if index + 1 == count { padding } else { 0.0 };
            strip.picture = boxed;
            strip.gap = 0.0;
            strip.underlay(0.0, 1.6, typesetter.theme.accent);
            if let Some(tints) = typesetter.theme.tints {
                strip.underlay(0.0, width, tints.band);
            }
        }
        Ok(strips)
    }

    fn footer(&self, typesetter: Typesetter) -> Vec<Strip> {
        let size = (0.68 * typesetter.size).max(6.5);
        let style = TypeStyle::new(Font::Sans, size).coloured(typesetter.theme.muted);
        let lines = self.sheet.footer.iter();
        let lines: Vec<Strip> = lines
            .flat_map(|line| typesetter.lines(line, style))
            .collect();
        if lines.is_empty() {
            return lines;
        }
        let mut rule = Strip::rule(typesetter.frame.width, 0.3, typesetter.theme.hairline);
        rule.gap = 0.8 * typesetter.size;
        rule.sinks = true;
        together([vec![rule], spaced(0.4 * size, lines)].concat())
    }
}

/// Tables stand side by side if they fit across, and are short enough to need no page break.
fn side_by_side(typesetter: Typesetter, tables: &[Measured], look: Look) -> Vec<Strip> {
    let frame = typesetter.frame;
    let gap = TABLE_GAP * look.size;
    let widths: Vec<f32> = tables.iter().map(|table| table.width(look) + gap).collect();
    let is_short = |one: &Measured| one.table.rows.len() as f32 * look.size < frame.height;
    let mut strips = Vec::new();
    for shelf in fit::pack(&widths, frame.width + gap) {
        let tables = &tables[shelf.clone()];
        let widths = &widths[shelf];
        if tables.len() > 1 && tables.iter().all(is_short) {
            let stretch = (frame.width + gap) / widths.iter().sum::<f32>();
            let mut beside = Picture::default();
            let mut x = 0.0;
            for (table, width) in tables.iter().zip(widths) {
                let share = typesetter.narrowed(width * stretch - gap);
                beside.place(x, 0.0, strip::stack(table.strips(share, look, AIR)));
                x += width * stretch;
            }
            if beside.height <= typesetter.tallest() {
                strips.push(Strip::of(beside).after(typesetter.size));
                continue;
            }
        }
        for table in tables {
            strips.extend(table.strips(typesetter, look, AIR));
        }
    }
    strips
}
