//! Lines of text to strips.

use super::strip::{self, Strip, kept, spaced};
use super::typesetter::Typesetter;
use crate::error::Result;
use crate::render::align::Align;
use crate::render::colour::BLACK;
use crate::render::document::{List, Rich, StyledText};
use crate::render::lettering::{Font, TypeStyle};
use crate::render::picture::{Mark, Picture, Shape, Text};

/// A page break does not cut a row or a paragraph that is this short.
const UNCUT_LINES: usize = 3;
/// Nor does it part a term from a meaning of this many lines.
const UNCUT_MEANING: usize = 6;

/// Text that has been wrapped to a column.
pub struct Passage {
    /// Each line's pieces, from the left.
    pub lines: Vec<Vec<Text>>,
    /// Between the pieces of a line.
    space: f32,
    /// How far to the left of the rest its first line starts.
    overhang: f32,
    align: Align,
    x: f32,
    pub width: f32,
}

impl Passage {
    /// Makes its lines into one, with a `space` between each and the next.
    pub fn join_lines(&mut self, space: f32) {
        self.lines = vec![self.lines.concat()];
        self.space = space;
    }

    fn line(&self, index: usize, baseline: f32) -> Vec<Mark> {
        let pieces = &self.lines[index];
        let spaces = self.space * pieces.len().saturating_sub(1) as f32;
        let width = pieces.iter().map(Text::width).sum::<f32>() + spaces;
        let mut x = self.x + (self.width - width) * self.align.share();
        if index == 0 {
            x -= self.overhang;
        }
        let mut marks = Vec::new();
        for piece in pieces {
            marks.push(Mark::text(x, baseline, piece.clone()));
            x += piece.width() + self.space;
        }
        marks
    }
}

/// How passages stand side by side.
#[derive(Clone, Copy)]
pub struct PassageRow {
    pub size: f32,
    /// From one baseline to the next.
    pub leading: f32,
    /// Above and below.
    pub padding: f32,
    /// Where a shorter passage stands: 0 is the top, and 1 the bottom.
    pub level: f32,
    pub least_lines: usize,
}

impl PassageRow {
    pub fn of_prose(size: f32) -> Self {
        Self {
            size,
            leading: 1.24 * size,
            padding: 0.0,
            level: 0.0,
            least_lines: 0,
        }
    }

    /// A long row has a strip for each line, of which neither end is left alone on a page.
    pub fn set(self, passages: &[Passage]) -> Vec<Strip> {
        let counts = passages.iter().map(|passage| passage.lines.len());
        let count = counts.fold(self.least_lines, usize::max);
        let is_whole = count <= UNCUT_LINES;
        let step = if is_whole { UNCUT_LINES } else { 1 };
        let mut strips = Vec::new();
        for first in (0..count).step_by(step) {
            let end = count.min(first + step);
            let above = if first == 0 { self.padding } else { 0.0 };
            let below = if end == count { self.padding } else { 0.0 };
            let height = above + (end - first) as f32 * self.leading + below;
            let mut picture = Picture::blank(0.0, height);
            for passage in passages {
                let spare = (count - passage.lines.len()) as f32;
                let dropped = if is_whole { spare * self.level } else { 0.0 };
                for index in first..end.min(passage.lines.len()) {
                    let middle = ((index - first) as f32 + dropped + 0.5) * self.leading;
                    let baseline = above + middle + Text::DROP * self.size;
                    picture.marks.extend(passage.line(index, baseline));
                }
            }
            strips.push(Strip {
                keep: !is_whole && (first == 0 || end + 1 == count),
                ..Strip::of(picture)
            });
        }
        strips
    }
}

impl Typesetter<'_> {
    pub fn passage(self, text: &str, style: TypeStyle, x: f32, width: f32) -> Passage {
        let lines = self.shaper.wrap(text, style.font, width / style.size);
        let line = |line| vec![Text::new(line, style.size, style.colour)];
        Passage {
            lines: lines.into_iter().map(line).collect(),
            space: 0.0,
            overhang: 0.0,
            align: style.align,
            x,
            width,
        }
    }

    fn rich_passage(self, text: &Rich, x: f32, overhang: f32) -> Passage {
        let width = self.frame.width - x;
        let spans = text.0.iter().map(|span| (span.text.as_str(), font(span)));
        let spans: Vec<(&str, Font)> = spans.collect();
        let mut lines = Vec::new();
        for pieces in self
            .shaper
            .wrap_spans(&spans, width / self.size, overhang / self.size)
        {
            let texts = pieces.into_iter().map(|piece| {
                let link = text.0[piece.span].web_address();
                let colour = link.map_or(BLACK, |_| self.theme.accent);
                Text {
                    link: link.map(Into::into),
                    ..Text::new(piece.line, self.size, colour)
                }
            });
            lines.push(texts.collect());
        }
        Passage {
            lines,
            space: 0.0,
            overhang,
            align: Align::Left,
            x,
            width,
        }
    }

    /// Text in one style, across the frame.
    pub fn lines(self, text: &str, style: TypeStyle) -> Vec<Strip> {
        PassageRow::of_prose(style.size).set(&[self.passage(text, style, 0.0, self.frame.width)])
    }

    pub fn paragraph(self, text: &Rich) -> Vec<Strip> {
        PassageRow::of_prose(self.size).set(&[self.rich_passage(text, 0.0, 0.0)])
    }

    pub fn list(self, list: &List) -> Vec<Strip> {
        let style = TypeStyle::new(Font::SerifBold, self.size).coloured(self.theme.accent);
        let markers = list.marked("•").map(|(marker, _)| marker);
        let widest = self.shaper.widest(markers, style.font) * self.size;
        let indent = (widest + 0.6 * self.size).min(self.frame.width / 4.0);
        let mut strips = Vec::new();
        for (marker, item) in list.marked("•") {
            let passages = [
                self.passage(&marker, style, 0.0, indent),
                self.rich_passage(&item.text, indent, 0.0),
            ];
            let lines = PassageRow::of_prose(self.size).set(&passages);
            strips.extend(spaced(0.2 * self.size, lines));
            for inner in &item.under {
                let mut under = self.narrowed(self.frame.width - indent).list(inner);
                under.iter_mut().for_each(|strip| strip.indent(indent));
                strips.extend(under);
            }
        }
        strips
    }

    /// Terms in a narrow column, with their meanings beside them. A long term runs into its meaning.
    pub fn glossary(self, entries: &[(String, String)]) -> Vec<Strip> {
        let style = TypeStyle::new(Font::SerifBold, self.size);
        let width = |term: &str| self.shaper.line(term, style.font).width * self.size;
        let room = (5.5 * self.size).min(self.frame.width / 4.0);
        let widths = entries.iter().map(|(term, _)| width(term));
        let widest = widths.filter(|&width| width <= room).fold(0.0, f32::max);
        let indent = widest + 0.8 * self.size;
        let mut strips = Vec::new();
        for (term, meaning) in entries {
            let lines = if width(term) <= room {
                PassageRow::of_prose(self.size).set(&[
                    self.passage(term, style, 0.0, indent),
                    self.rich_passage(&meaning.into(), indent, 0.0),
                ])
            } else {
                let meaning = StyledText::plain(format!("   {meaning}"));
                let text = Rich(vec![StyledText::bold(term), meaning]);
                PassageRow::of_prose(self.size).set(&[self.rich_passage(&text, indent, indent)])
            };
            let lines = match lines.len() <= UNCUT_MEANING {
                true => strip::together(lines),
                false => lines,
            };
            strips.extend(spaced(0.2 * self.size, lines));
        }
        strips
    }

    /// Large type, on one line if it can be, over a thick rule and a thin one.
    pub fn title(self, text: &str) -> Vec<Strip> {
        let width = self.frame.width;
        let filling = width / self.shaper.line(text, Font::SmallCapitals).width;
        let size = filling.clamp(1.5 * self.size, 2.2 * self.size);
        let accent = self.theme.accent;
        let mut strips = self.lines(
            text,
            TypeStyle::new(Font::SmallCapitals, size).coloured(accent),
        );
        if !strips.is_empty() {
            strips.push(Strip::rule(width, 0.14 * self.size, accent));
            strips.push(Strip::rule(width, 0.4, accent).after(0.13 * self.size));
        }
        kept(spaced(2.0 * self.size, bookmarked(text, strips)))
    }

    pub fn heading(self, text: &str) -> Vec<Strip> {
        let style =
            TypeStyle::new(Font::SmallCapitals, 1.4 * self.size).coloured(self.theme.accent);
        let strips = bookmarked(text, self.lines(text, style));
        kept(spaced(1.4 * self.size, strips))
    }

    pub fn subheading(self, text: &str) -> Vec<Strip> {
        let style =
            TypeStyle::new(Font::SmallCapitals, 1.1 * self.size).coloured(self.theme.accent);
        kept(spaced(0.8 * self.size, self.lines(text, style)))
    }

    /// Sets text in two columns where one would make lines too long to follow.
    pub fn in_columns(self, set: impl Fn(Self) -> Result<Vec<Strip>>) -> Result<Vec<Strip>> {
        const LONGEST_LINE: f32 = 46.0;
        const GUTTER: f32 = 1.6;
        if self.frame.width <= LONGEST_LINE * self.size {
            return set(self);
        }
        let width = (self.frame.width - GUTTER * self.size) / 2.0;
        let mut left = set(self.narrowed(width))?;
        let whole = strip::height(&left);
        if whole < 6.0 * self.size || whole > self.tallest() {
            return set(self);
        }
        let taller = |cut: &usize| strip::height(&left[..*cut]).max(strip::height(&left[*cut..]));
        let cuts = (1..left.len()).rev().filter(|&cut| !left[cut - 1].keep);
        let cut = cuts.min_by(|one, other| taller(one).total_cmp(&taller(other)));
        let Some(cut) = cut.filter(|cut| taller(cut) < 0.7 * whole) else {
            return set(self);
        };
        let right = left.split_off(cut);
        let mut both = strip::stack(left);
        both.place(self.frame.width - width, 0.0, strip::stack(right));
        Ok(vec![Strip::of(both)])
    }
}

fn bookmarked(name: &str, mut strips: Vec<Strip>) -> Vec<Strip> {
    let mut marks = strips.iter_mut().flat_map(|strip| &mut strip.picture.marks);
    if let Some(Shape::Text(text)) = marks.next().map(|mark| &mut mark.shape) {
        text.bookmark = Some(name.into());
    }
    strips
}

fn font(span: &StyledText) -> Font {
    match (span.bold, span.italic) {
        (false, false) => Font::Serif,
        (true, false) => Font::SerifBold,
        (false, true) => Font::SerifItalic,
        (true, true) => Font::SerifBoldItalic,
    }
}
