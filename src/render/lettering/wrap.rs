//! Breaking a paragraph into lines.

use std::ops::Range;
use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use super::fonts::Font;
use super::shape::{ShapedLine, Shaper, reads_from_right};
use crate::render::fit::fits;
use crate::text::printable;

/// As much of one span as stands on one line.
pub struct SetSpan {
    /// Which of the paragraph's spans.
    pub span: usize,
    pub line: Rc<ShapedLine>,
}

impl Shaper<'_> {
    /// Lines no wider than `room`; none for blank text.
    pub fn wrap(&self, text: &str, font: Font, room: f32) -> Vec<Rc<ShapedLine>> {
        let pieces = self
            .wrap_spans(&[(text, font)], room, 0.0)
            .into_iter()
            .flatten();
        pieces.map(|piece| piece.line).collect()
    }

    /// The same for text in several fonts. Each line's pieces run from the left. The first line
    /// may be longer by its `overhang`.
    pub fn wrap_spans(
        &self,
        spans: &[(&str, Font)],
        room: f32,
        overhang: f32,
    ) -> Vec<Vec<SetSpan>> {
        let paragraph = Paragraph::new(self, spans);
        let lines = paragraph.lines(room, overhang).into_iter();
        let lines = lines.map(|bytes| paragraph.pieces(paragraph.trimmed(bytes)));
        lines.filter(|pieces| !pieces.is_empty()).collect()
    }
}

struct Paragraph<'a> {
    shaper: &'a Shaper<'a>,
    text: String,
    /// The bytes of the text that each font sets.
    spans: Vec<(Range<usize>, Font)>,
    from_right: bool,
}

impl<'a> Paragraph<'a> {
    fn new(shaper: &'a Shaper<'a>, spans: &[(&str, Font)]) -> Self {
        let mut text = String::new();
        let mut ranges = Vec::new();
        for (span, font) in spans {
            let start = text.len();
            text += &printable(span);
            ranges.push((start..text.len(), *font));
        }
        Self {
            shaper,
            from_right: reads_from_right(&text),
            text,
            spans: ranges,
        }
    }

    fn lines(&self, room: f32, overhang: f32) -> Vec<Range<usize>> {
        let whole = 0..self.text.len();
        let is_too_wide = |bytes: &Range<usize>| !fits(self.ink(bytes), room);
        if !is_too_wide(&whole) {
            return vec![whole];
        }
        // Each cut is made only in what the one before left too wide.
        let cuts: [fn(&str) -> Vec<&str>; 4] = [
            phrases,
            |text| text.split_inclusive(' ').collect(),
            |word| word.split_inclusive(['/', '-']).collect(),
            |word| word.graphemes(true).collect(),
        ];
        let mut words = vec![whole];
        for cut in cuts {
            let finer = |bytes| match is_too_wide(&bytes) {
                true => self.cut(bytes, cut),
                false => vec![bytes],
            };
            words = words.into_iter().flat_map(finer).collect();
        }

        let mut lines: Vec<Range<usize>> = Vec::new();
        let mut used = 0.0;
        for word in words {
            let room = if lines.len() == 1 {
                room + overhang
            } else {
                room
            };
            match lines.last_mut() {
                Some(line) if fits(used + self.ink(&word), room) => line.end = word.end,
                _ => {
                    lines.push(word.clone());
                    used = 0.0;
                }
            }
            used += self.width(word);
        }
        lines
    }

    fn cut(&self, bytes: Range<usize>, cut: fn(&str) -> Vec<&str>) -> Vec<Range<usize>> {
        let mut end = bytes.start;
        let range = |part: &str| {
            end += part.len();
            end - part.len()..end
        };
        cut(&self.text[bytes]).into_iter().map(range).collect()
    }

    fn trimmed(&self, bytes: Range<usize>) -> Range<usize> {
        let text = &self.text[bytes.clone()];
        let start = bytes.end - text.trim_start().len();
        start..start + text.trim().len()
    }

    /// The width without the spaces at either end.
    fn ink(&self, bytes: &Range<usize>) -> f32 {
        self.width(self.trimmed(bytes.clone()))
    }

    fn width(&self, bytes: Range<usize>) -> f32 {
        let pieces = self.pieces(bytes);
        pieces.iter().map(|piece| piece.line.width).sum()
    }

    fn pieces(&self, bytes: Range<usize>) -> Vec<SetSpan> {
        let mut pieces = Vec::new();
        let first = self
            .spans
            .partition_point(|(range, _)| range.end <= bytes.start);
        let end = self
            .spans
            .partition_point(|(range, _)| range.start < bytes.end);
        for span in first..end {
            let (range, font) = &self.spans[span];
            let shared = range.start.max(bytes.start)..range.end.min(bytes.end);
            if !shared.is_empty() {
                let text = &self.text[shared];
                let line = self.shaper.stretch(text, *font, self.from_right);
                pieces.push(SetSpan { span, line });
            }
        }
        if self.from_right {
            pieces.reverse();
        }
        pieces
    }
}

/// Cuts after spaces, but for those that hold `2d6 + 1` together.
fn phrases(text: &str) -> Vec<&str> {
    const SIGNS: [&str; 5] = [" + ", " − ", " × ", " ÷ ", " = "];
    let mut phrases = Vec::new();
    let mut start = 0;
    for (space, _) in text.match_indices(' ') {
        let is_beside =
            |sign: &&str| text[space..].starts_with(sign) || text[..=space].ends_with(sign);
        if !SIGNS.iter().any(is_beside) {
            phrases.push(&text[start..=space]);
            start = space + 1;
        }
    }
    phrases.push(&text[start..]);
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_breaks_at_spaces_then_within_words() {
        let shaper = Shaper::new(None).unwrap();
        let room = shaper.line("00000", Font::Sans).width + 0.01;
        let lines = |text| -> Vec<String> {
            let lines = shaper.wrap(text, Font::Sans, room);
            lines.iter().map(|line| line.text.clone()).collect()
        };
        assert_eq!(lines("11 22 33\n4"), ["11 22", "33 4"]);
        assert_eq!(lines("123/45678"), ["123/", "45678"]);
        assert_eq!(lines("12345678"), ["12345", "678"]);
        assert_eq!(lines("11 2 + 3"), ["11", "2 + 3"]);
        assert!(lines(" ").is_empty());
    }

    #[test]
    fn a_change_of_font_is_no_place_to_break() {
        let shaper = Shaper::new(None).unwrap();
        let spans = [
            ("00 ", Font::Sans),
            ("11", Font::SansBold),
            ("22", Font::Sans),
        ];
        let lines = shaper.wrap_spans(&spans, shaper.line("00000", Font::Sans).width, 0.0);
        let spans_in = |line: &Vec<SetSpan>| Vec::from_iter(line.iter().map(|piece| piece.span));
        assert_eq!(
            Vec::from_iter(lines.iter().map(spans_in)),
            [vec![0], vec![1, 2]]
        );
    }
}
