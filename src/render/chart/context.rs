//! What every part of a chart is drawn with: its type, its inks and its room.

use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{LEADING, TYPE};
use crate::render::colour::Palette;
use crate::render::lettering::{Font, Shaper, TypeStyle};
use crate::render::picture::{Mark, Picture, Text};

pub const PLAIN: TypeStyle = TypeStyle::new(Font::Sans, TYPE);
/// No title or note needs more.
const MOST_LINES: usize = 40;

#[derive(Clone, Copy)]
pub struct ChartContext<'a> {
    pub shaper: &'a Shaper<'a>,
    pub palette: Palette,
    /// The width to fill, in points.
    pub width: f32,
    /// How wide it may grow to set panels side by side.
    pub widest: f32,
}

impl ChartContext<'_> {
    /// The width of the widest line in any of the labels.
    pub fn measure<'t>(&self, labels: impl IntoIterator<Item = &'t String>) -> f32 {
        let lines = labels.into_iter().flat_map(|label| label.lines());
        self.shaper.widest(lines, Font::Sans) * TYPE
    }

    /// A label broken into lines. An ellipsis stands for those past the `most`.
    pub fn label(&self, text: &str, room: f32, most: usize) -> String {
        let lines = self.shaper.wrap(text, Font::Sans, room / TYPE);
        let kept = lines.iter().take(most).map(|line| line.text.as_str());
        let mut label = kept.collect::<Vec<_>>().join("\n");
        if lines.len() > most {
            // Two letters give up their room to it.
            let cut = label.grapheme_indices(true).nth_back(1);
            label.replace_range(cut.map_or(0, |(start, _)| start).., "…");
        }
        label
    }

    pub fn paragraph(&self, text: &str, style: TypeStyle, room: f32) -> Picture {
        let leading = LEADING * style.size / TYPE;
        let mut picture = Picture::blank(room, 0.0);
        let lines = self.shaper.wrap(text, style.font, room / style.size);
        for line in lines.into_iter().take(MOST_LINES) {
            let text = Text::new(line, style.size, style.colour);
            let x = (room - text.width()) * style.align.share();
            let y = picture.height + leading / 2.0 + Text::DROP * style.size;
            picture.marks.push(Mark::text(x, y, text));
            picture.height += leading;
        }
        picture
    }
}
