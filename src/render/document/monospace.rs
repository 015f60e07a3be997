//! Lining up text in type of a fixed width.

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::Align;
use crate::text::printable;

/// Lines that stand together.
pub type Stanza = Vec<String>;

/// A stanza that stands beside others, padded to its width.
pub struct Upright {
    pub lines: Stanza,
    pub width: usize,
    pub align: Align,
}

impl Upright {
    pub fn left(lines: Stanza, width: usize) -> Self {
        let align = Align::Left;
        Self {
            lines,
            width,
            align,
        }
    }
}

pub fn beside(columns: &[Upright], gap: usize) -> Stanza {
    let height = columns.iter().map(|column| column.lines.len()).max();
    let line = |index: usize| {
        let texts = columns.iter().map(|column| {
            let text = column.lines.get(index).map_or("", String::as_str);
            pad(text, column.width, column.align)
        });
        texts.collect::<Vec<_>>().join(&" ".repeat(gap))
    };
    (0..height.unwrap_or(0)).map(line).collect()
}

pub fn wrap(text: &str, width: usize) -> Stanza {
    if text.is_empty() {
        return Stanza::new();
    }
    // Breaking only at spaces keeps `--flag` and `4-in-6` whole.
    let options = Options::new(width.max(1))
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    let text = printable(text);
    let lines = textwrap::wrap(&text, options);
    lines.into_iter().map(String::from).collect()
}

/// Adds spaces to `text` until it is `width` wide.
pub fn pad(text: &str, width: usize, align: Align) -> String {
    let spare = width.saturating_sub(display_width(text));
    let before = (spare as f32 * align.share()) as usize;
    let after = spare.saturating_sub(before);
    [&" ".repeat(before), text, &" ".repeat(after)].concat()
}

/// The widest text in each column.
pub fn widths(columns: usize, rows: &[Vec<impl AsRef<str>>]) -> Vec<usize> {
    let mut widths = vec![0; columns];
    for row in rows {
        for (width, text) in widths.iter_mut().zip(row) {
            *width = display_width(text.as_ref()).max(*width);
        }
    }
    widths
}
