//! Measuring and wrapping text.

use std::sync::Once;

use plotters::style::{FontDesc, FontFamily, FontStyle, RGBColor, register_font};

use super::colour::INK;
use crate::text::printable;

/// DejaVu is a wide face, so its digits still look natural when narrowed this much.
pub const NARROW: f64 = 0.8;
/// No title or note needs more, and measuring takes time.
const MOST_CHARACTERS: usize = 4000;

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub colour: RGBColor,
    pub bold: bool,
    pub narrow: bool,
    /// Reads from the bottom up.
    pub upright: bool,
}

impl Font {
    pub const fn new(size: f64) -> Self {
        Self {
            size,
            colour: INK,
            bold: false,
            narrow: false,
            upright: false,
        }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn narrow(self) -> Self {
        Self {
            narrow: true,
            ..self
        }
    }

    pub const fn upright(self) -> Self {
        Self {
            upright: true,
            ..self
        }
    }

    pub const fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    /// From one line to the next.
    pub fn leading(self) -> f64 {
        self.size * 1.3
    }

    /// The face at a size in plotters' units.
    pub fn face(self, size: f64) -> FontDesc<'static> {
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            // The fonts are embedded, so this cannot fail.
            let _ = register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular());
            let _ = register_font("sans-serif", FontStyle::Bold, dejavu::sans::bold());
        });
        let style = if self.bold {
            FontStyle::Bold
        } else {
            FontStyle::Normal
        };
        FontDesc::new(FontFamily::SansSerif, size, style)
    }

    pub fn width(self, text: &str) -> f64 {
        // Plotters measures in whole pixels, and sizes a face by its line: 1.164 em in DejaVu.
        let thousandths = self
            .face(1164.0)
            .box_size(&tidy(text))
            .unwrap_or_default()
            .0;
        // A browser finds ideographs in another font, wider than DejaVu's box for them.
        let ideographs = text.chars().filter(|c| *c >= '\u{2e80}').count();
        let ems = f64::from(thousandths) / 1000.0 + ideographs as f64 / 2.0;
        ems * self.size * if self.narrow { NARROW } else { 1.0 }
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        let widths = texts.into_iter().map(|text| self.width(text.as_ref()));
        widths.fold(0.0, f64::max)
    }

    /// Breaks between words where it can. An ellipsis stands for lines past the `most`.
    pub fn wrap(self, text: &str, room: f64, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        for c in tidy(text).chars() {
            line.push(c);
            if c == ' ' || line.len() == c.len_utf8() || self.width(&line) <= room {
                continue;
            }
            let last = line.len() - c.len_utf8();
            let rest = line.split_off(line.rfind(' ').map_or(last, |space| space + 1));
            if lines.len() + 1 >= most {
                line += &rest;
                while self.width(&format!("{line}…")) > room && line.pop().is_some() {}
                line.push('…');
                break;
            }
            lines.push(line.trim_end().into());
            line = rest;
        }
        lines.extend((!line.is_empty()).then_some(line));
        lines
    }

    /// One line, cut short if need be.
    pub fn shorten(self, text: &str, room: f64) -> String {
        self.wrap(text, room, 1).concat()
    }
}

/// Text as SVG will show it: on one line, with single spaces.
pub fn tidy(text: &str) -> String {
    let text = printable(text);
    let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
    let mut text = words.join(" ");
    if let Some((end, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        text.replace_range(end.., "…");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_at_spaces_then_within_words() {
        let font = Font::new(10.0);
        let room = font.width("00000") + 1.0;
        assert_eq!(font.wrap("11 22  33\n4", room + 4.0, 9), ["11 22", "33 4"]);
        assert_eq!(font.wrap("1 2345678", room, 9), ["1", "23456", "78"]);
        assert_eq!(font.shorten("12345", room), "12345");
        assert_eq!(font.shorten("123456", room), "123…");
    }
}
