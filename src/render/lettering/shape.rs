//! Text to a line of glyphs.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use harfrust::{Direction, GlyphInfo, ShapeOptions, ShapePlan, UnicodeBuffer};
use rustc_hash::FxHashMap;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};

use super::fonts::{Font, Fonts};
use crate::error::Result;
use crate::text::printable;

pub struct ShapedLine {
    pub text: String,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

pub struct Glyph {
    pub face: usize,
    /// 0 is the box that stands for a missing character.
    pub id: u16,
    pub advance: f32,
    /// Rightwards and upwards.
    pub offset: (f32, f32),
    /// The bytes of the line that it shows.
    pub source: Range<usize>,
}

impl ShapedLine {
    /// The characters that no face has.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        let boxes = self.glyphs.iter().filter(|glyph| glyph.id == 0);
        boxes.filter_map(|glyph| self.text[glyph.source.clone()].chars().next())
    }
}

/// A stretch of text in one face, script and direction.
struct ScriptRun {
    face: usize,
    script: Script,
    direction: Direction,
    bytes: Range<usize>,
}

pub struct Shaper<'a> {
    pub fonts: Fonts<'a>,
    /// Tables repeat a few entries very many times.
    lines: RefCell<FxHashMap<(String, Font, bool), Rc<ShapedLine>>>,
    /// Making a plan takes far longer than shaping an entry.
    plans: RefCell<FxHashMap<(usize, Font, harfrust::Script, Direction), ShapePlan>>,
}

impl<'a> Shaper<'a> {
    /// A user's font file is used first, and ours supply the characters that it lacks.
    pub fn new(font: Option<&'a [u8]>) -> Result<Self> {
        Ok(Self {
            fonts: Fonts::new(font)?,
            lines: RefCell::default(),
            plans: RefCell::default(),
        })
    }

    /// All of `text` on one line.
    pub fn line(&self, text: &str, font: Font) -> Rc<ShapedLine> {
        let text = printable(text);
        self.stretch(text.trim(), font, reads_from_right(&text))
    }

    /// The width of the widest, each on one line.
    pub fn widest(&self, texts: impl IntoIterator<Item = impl AsRef<str>>, font: Font) -> f32 {
        let lines = texts.into_iter().map(|text| self.line(text.as_ref(), font));
        lines.map(|line| line.width).fold(0.0, f32::max)
    }

    /// Part of a paragraph of printable text.
    pub(super) fn stretch(&self, text: &str, font: Font, from_right: bool) -> Rc<ShapedLine> {
        let mut lines = self.lines.borrow_mut();
        let line = lines.entry((text.into(), font, from_right));
        let line = line.or_insert_with(|| {
            let runs = self.runs(text, font, from_right);
            let glyphs = runs.iter().flat_map(|run| self.shape(text, font, run));
            let glyphs: Vec<Glyph> = glyphs.collect();
            Rc::new(ShapedLine {
                text: text.into(),
                width: glyphs.iter().map(|glyph| glyph.advance).sum(),
                glyphs,
            })
        });
        line.clone()
    }

    /// In the order that they are seen, from the left.
    fn runs(&self, text: &str, font: Font, from_right: bool) -> Vec<ScriptRun> {
        if text.is_empty() {
            return Vec::new();
        }
        let base = if from_right {
            Level::rtl()
        } else {
            Level::ltr()
        };
        let paragraph = ParagraphBidiInfo::new(text, Some(base));
        let (levels, stretches) = paragraph.visual_runs(0..text.len());
        let mut runs = Vec::new();
        for stretch in stretches {
            if levels[stretch.start].is_rtl() {
                let backwards = self.split(text, stretch, font, Direction::RightToLeft);
                runs.extend(backwards.into_iter().rev());
            } else {
                runs.extend(self.split(text, stretch, font, Direction::LeftToRight));
            }
        }
        runs
    }

    /// Cuts a stretch wherever its face or script changes.
    fn split(
        &self,
        text: &str,
        stretch: Range<usize>,
        font: Font,
        direction: Direction,
    ) -> Vec<ScriptRun> {
        let mut runs: Vec<ScriptRun> = Vec::new();
        for (offset, character) in text[stretch.clone()].char_indices() {
            let start = stretch.start + offset;
            let end = start + character.len_utf8();
            let face = self.fonts.face_for(character, font);
            let script = character.script();
            let continues = |run: &ScriptRun| match script {
                // An accent can be placed only by its letter's face.
                Script::Inherited => self.fonts.has(run.face, character),
                Script::Common => face == run.face,
                _ => face == run.face && script == run.script,
            };
            match runs.last_mut() {
                Some(run) if continues(run) => run.bytes.end = end,
                _ => runs.push(ScriptRun {
                    face,
                    script,
                    direction,
                    bytes: start..end,
                }),
            }
        }
        runs
    }

    fn shape(&self, text: &str, font: Font, run: &ScriptRun) -> Vec<Glyph> {
        let face = &self.fonts.faces[run.face];
        let mut buffer = UnicodeBuffer::new();
        for (offset, character) in text[run.bytes.clone()].char_indices() {
            // A typed apostrophe is drawn curled, though the text keeps it as it was.
            let follows_letter = text[..run.bytes.start + offset].ends_with(char::is_alphabetic);
            let curls = character == '\'' && follows_letter && self.fonts.has(run.face, '’');
            buffer.add(if curls { '’' } else { character }, offset as u32);
        }
        buffer.set_direction(run.direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let mut plans = self.plans.borrow_mut();
        let plan = plans.entry((run.face, font, script, run.direction));
        let shaper = face.shaper();
        let plan = plan.or_insert_with(|| {
            ShapePlan::new(&shaper, run.direction, Some(script), None, &font.features())
        });
        let shaped = shaper.shape(buffer, ShapeOptions::new().plan(Some(plan)));

        let start = |info: &GlyphInfo| run.bytes.start + info.cluster as usize;
        let starts: BTreeSet<usize> = shaped.glyph_infos().iter().map(start).collect();
        let ems = |units: i32| units as f32 / face.units_per_em;
        let mut glyphs = Vec::new();
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let next = starts.range(start(info) + 1..).next();
            glyphs.push(Glyph {
                face: run.face,
                id: info.glyph_id as u16,
                // An SVG leaves a missing character, most often an ideograph, to its reader's fonts.
                advance: match info.glyph_id {
                    0 => 1.0,
                    _ => ems(position.x_advance),
                },
                offset: (ems(position.x_offset), ems(position.y_offset)),
                source: start(info)..next.copied().unwrap_or(run.bytes.end),
            });
        }
        glyphs
    }
}

pub(super) fn reads_from_right(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_to_left_words_are_reordered_and_their_numbers_are_not() {
        let line = Shaper::new(None).unwrap().line("אב 12 גד", Font::Serif);
        let sources = line.glyphs.iter().map(|glyph| glyph.source.clone());
        let seen: String = sources.map(|source| &line.text[source]).collect();
        assert_eq!(seen, "דג 12 בא");
    }

    #[test]
    fn only_what_no_face_has_is_missing() {
        let shaper = Shaper::new(None).unwrap();
        let line = shaper.line("≤⅙ Упырь ő ἀ غول ★ 骨\u{200d}", Font::SerifItalic);
        assert_eq!(line.missing().collect::<String>(), "骨");
    }

    #[test]
    fn an_apostrophe_curls_and_a_mark_for_feet_does_not() {
        let shaper = Shaper::new(None).unwrap();
        let last = |text| shaper.line(text, Font::Serif).glyphs.last().unwrap().id;
        assert_eq!(last("ghouls'"), last("’"));
        assert_ne!(last("30'"), last("’"));
    }

    #[test]
    fn a_tables_figures_are_all_one_width() {
        let shaper = Shaper::new(None).unwrap();
        let width = |text| shaper.line(text, Font::Sans).width;
        assert_eq!(width("111"), width("808"));
    }
}
