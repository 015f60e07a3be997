//! What layout makes: marks, gathered in strips that a page break cannot cut.

use std::rc::Rc;

use resvg::usvg;

use super::shape::Line;
use crate::render::document::Align;

/// Shades of grey, which are all that a page uses outside its charts.
pub const INK: u8 = 0;
pub const FAINT: u8 = 70;
pub const BAND: u8 = 234;

#[derive(Clone)]
pub struct Mark {
    pub x: f32,
    /// Down to the baseline of text, and to the top of anything else.
    pub y: f32,
    pub width: f32,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    /// `align` is the part that should stay put if a reader's font differs from ours.
    Text {
        line: Rc<Line>,
        size: f32,
        grey: u8,
        align: Align,
    },
    Fill {
        height: f32,
        grey: u8,
    },
    Chart {
        drawing: Rc<Drawing>,
        scale: f32,
    },
}

pub struct Drawing {
    pub svg: String,
    pub tree: usvg::Tree,
}

impl Mark {
    pub fn fill(x: f32, y: f32, width: f32, height: f32, grey: u8) -> Self {
        Self {
            x,
            y,
            width,
            kind: Kind::Fill { height, grey },
        }
    }
}

#[derive(Clone, Default)]
pub struct Strip {
    /// Space above, which is dropped at the top of a page.
    pub gap: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
    /// Whether it belongs on the same page as the next strip.
    pub keep: bool,
    /// What goes above it if it comes first on a page.
    pub header: Option<Rc<Strip>>,
}

impl Strip {
    pub fn rule(x: f32, width: f32, thickness: f32) -> Self {
        Self {
            height: thickness,
            marks: vec![Mark::fill(x, 0.0, width, thickness, INK)],
            keep: true,
            ..Self::default()
        }
    }

    /// The strips one under another, as one.
    pub fn stack(strips: impl IntoIterator<Item = Self>) -> Self {
        let mut stack = Self::default();
        strips.into_iter().for_each(|strip| stack.push(strip));
        stack
    }

    pub fn push(&mut self, strip: Self) {
        let gap = if self.marks.is_empty() {
            0.0
        } else {
            strip.gap
        };
        self.place(strip, 0.0, self.height + gap);
    }

    pub fn place(&mut self, strip: Self, x: f32, y: f32) {
        self.height = self.height.max(y + strip.height);
        let moved = |mark: Mark| Mark {
            x: mark.x + x,
            y: mark.y + y,
            ..mark
        };
        self.marks.extend(strip.marks.into_iter().map(moved));
    }
}

pub struct Page {
    pub size: (f32, f32),
    pub marks: Vec<Mark>,
}

impl Page {
    pub fn around(content: Strip, width: f32, height: f32, margin: f32) -> Self {
        let mut page = Strip::default();
        page.place(content, margin, margin);
        Self {
            size: (width + 2.0 * margin, height + 2.0 * margin),
            marks: page.marks,
        }
    }
}

/// The height of their [`Strip::stack`].
pub fn height(strips: &[Strip]) -> f32 {
    let all: f32 = strips.iter().map(|strip| strip.gap + strip.height).sum();
    all - strips.first().map_or(0.0, |first| first.gap)
}

/// Puts a gap above the strips.
pub fn spaced(gap: f32, mut strips: Vec<Strip>) -> Vec<Strip> {
    if let Some(first) = strips.first_mut() {
        first.gap = gap;
    }
    strips
}

/// Ties the strips to each other and to the next.
pub fn kept(mut strips: Vec<Strip>) -> Vec<Strip> {
    strips.iter_mut().for_each(|strip| strip.keep = true);
    strips
}
