//! What layout makes: marks, gathered in strips that a page break cannot cut.

use std::rc::Rc;

use crate::render::colour::{BLACK, Colour, MUTED, rgb};
use crate::render::picture::{Mark, Picture};

pub const INK: Colour = BLACK;
pub const FAINT: Colour = MUTED;
pub const BAND: Colour = rgb(0xeaeaea);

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
            marks: vec![Mark::block(x, 0.0, width, thickness, INK)],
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

pub fn page(content: Strip, width: f32, height: f32, margin: f32) -> Picture {
    let marks = content.marks;
    Picture {
        width,
        height,
        marks,
    }
    .with_margin(margin)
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
