//! Text to lines of glyphs. Lengths here are in ems, so one shaping serves every size.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use rustybuzz::{Direction, ShapePlan, UnicodeBuffer};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::{Font, Fonts};
use crate::error::Result;
use crate::render::document::fit;
use crate::text::printable;

pub struct Line {
    pub text: String,
    pub font: Font,
    /// Whether its paragraph reads from the right.
    pub rtl: bool,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

pub struct Glyph {
    pub face: usize,
    pub id: u16,
    pub advance: f32,
    /// Rightwards and upwards.
    pub offset: (f32, f32),
    /// The bytes of the line that it shows.
    #[cfg_attr(
        not(feature = "pdf"),
        allow(dead_code, reason = "only a PDF maps glyphs back to text")
    )]
    pub source: Range<usize>,
}

/// A stretch of text in one face, script and direction.
type Run = (usize, Script, Direction);

pub struct Shaper<'a> {
    pub fonts: Fonts<'a>,
    /// Tables repeat a few cells very many times.
    lines: RefCell<FxHashMap<(String, Font, bool), Rc<Line>>>,
    /// Making a plan takes far longer than shaping a cell.
    plans: RefCell<FxHashMap<(usize, rustybuzz::Script, Direction), ShapePlan>>,
    missing: RefCell<BTreeSet<char>>,
}

impl<'a> Shaper<'a> {
    pub fn new(font: Option<&'a [u8]>) -> Result<Self> {
        Ok(Self {
            fonts: Fonts::new(font)?,
            lines: RefCell::default(),
            plans: RefCell::default(),
            missing: RefCell::default(),
        })
    }

    /// The characters so far that no font has.
    pub fn missing(&self) -> Vec<char> {
        self.missing.borrow().iter().copied().collect()
    }

    /// All of `text` on one line.
    pub fn line(&self, text: &str, font: Font) -> Rc<Line> {
        let text = printable(text);
        let rtl = unicode_bidi::get_base_direction(&*text) == unicode_bidi::Direction::Rtl;
        self.cached(text.trim(), font, rtl)
    }

    /// Lines no wider than `room`; none for empty text.
    pub fn wrap(&self, text: &str, font: Font, room: f32) -> Vec<Rc<Line>> {
        let whole = self.line(text, font);
        if whole.text.is_empty() {
            return Vec::new();
        } else if fit::fits(whole.width, room) {
            return vec![whole];
        }
        let width = |text: &str| self.cached(text, font, whole.rtl).width;
        let too_wide = |piece: &str| !fit::fits(width(piece.trim_end()), room);
        let mut pieces: Vec<&str> = whole.text.split_inclusive(' ').collect();
        let finer: [fn(&str) -> Vec<&str>; 2] = [
            |word| word.split_inclusive('/').collect(),
            |word| word.graphemes(true).collect(),
        ];
        for cut in finer {
            let cut = |piece| {
                if too_wide(piece) {
                    cut(piece)
                } else {
                    vec![piece]
                }
            };
            pieces = pieces.into_iter().flat_map(cut).collect();
        }

        let mut lines = Vec::new();
        let (mut line, mut used) = (String::new(), 0.0);
        for piece in pieces {
            let ink = piece.trim_end();
            if !line.is_empty() && !ink.is_empty() && !fit::fits(used + width(ink), room) {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            line += piece;
            used += width(piece);
        }
        lines.push(line);
        lines
            .iter()
            .map(|line| self.cached(line.trim_end(), font, whole.rtl))
            .collect()
    }

    fn cached(&self, text: &str, font: Font, rtl: bool) -> Rc<Line> {
        let mut lines = self.lines.borrow_mut();
        let line = lines.entry((text.into(), font, rtl)).or_insert_with(|| {
            let runs = self.runs(text, font, rtl).into_iter();
            let glyphs: Vec<_> = runs
                .flat_map(|(run, bytes)| self.shape(text, run, bytes))
                .collect();
            let width = glyphs.iter().map(|glyph| glyph.advance).sum();
            Rc::new(Line {
                text: text.into(),
                font,
                rtl,
                glyphs,
                width,
            })
        });
        line.clone()
    }

    /// In the order that they are seen, from the left.
    fn runs(&self, text: &str, font: Font, rtl: bool) -> Vec<(Run, Range<usize>)> {
        if text.is_empty() {
            return Vec::new();
        }
        let base = if rtl { Level::rtl() } else { Level::ltr() };
        let (levels, stretches) =
            ParagraphBidiInfo::new(text, Some(base)).visual_runs(0..text.len());
        let mut ordered = Vec::new();
        for stretch in stretches {
            let backwards = levels[stretch.start].is_rtl();
            let direction = if backwards {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            };
            let mut runs: Vec<(Run, Range<usize>)> = Vec::new();
            for (at, c) in text[stretch.clone()].char_indices() {
                let bytes = stretch.start + at..stretch.start + at + c.len_utf8();
                let (face, script) = (self.fonts.face_for(c, font), c.script());
                let continues = |&(last_face, last_script, _): &Run| match script {
                    // An accent can be placed only by its letter's face.
                    Script::Inherited => self.fonts.has(last_face, c),
                    Script::Common => face == last_face,
                    _ => (face, script) == (last_face, last_script),
                };
                match runs.last_mut() {
                    Some((run, last)) if continues(run) => last.end = bytes.end,
                    _ => runs.push(((face, script, direction), bytes)),
                }
            }
            if backwards {
                runs.reverse();
            }
            ordered.extend(runs);
        }
        ordered
    }

    fn shape(&self, text: &str, (face, _, direction): Run, bytes: Range<usize>) -> Vec<Glyph> {
        let font = &self.fonts.faces[face];
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text[bytes.clone()]);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let mut plans = self.plans.borrow_mut();
        let plan = (plans.entry((face, script, direction)))
            .or_insert_with(|| ShapePlan::new(font, direction, Some(script), None, &[]));
        let shaped = rustybuzz::shape_with_plan(font, plan, buffer);

        let start = |info: &rustybuzz::GlyphInfo| bytes.start + info.cluster as usize;
        let starts: BTreeSet<usize> = shaped.glyph_infos().iter().map(start).collect();
        let em = |units: i32| units as f32 / font.units_per_em() as f32;
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let glyphs = glyphs.map(|(info, position)| {
            let end = starts.range(start(info) + 1..).next();
            let source = start(info)..end.copied().unwrap_or(bytes.end);
            if info.glyph_id == 0 {
                let lacking = text[source.clone()]
                    .chars()
                    .filter(|&c| !self.fonts.has(face, c));
                self.missing.borrow_mut().extend(lacking);
            }
            Glyph {
                face,
                id: info.glyph_id as u16,
                advance: em(position.x_advance),
                offset: (em(position.x_offset), em(position.y_offset)),
                source,
            }
        });
        glyphs.collect()
    }
}
