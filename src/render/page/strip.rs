//! What layout makes: strips across the page, which a page break cannot cut.

use std::rc::Rc;

use crate::render::colour::Colour;
use crate::render::picture::{Mark, Picture};

#[derive(Clone, Default)]
pub struct Strip {
    /// Space above, which is dropped at the top of a page.
    pub gap: f32,
    pub picture: Picture,
    /// Whether it belongs on the same page as the next strip.
    pub keep: bool,
    /// What goes above it if it comes first on a page.
    pub header: Option<Rc<Picture>>,
    /// Whether it stands at the foot of its page.
    pub sinks: bool,
}

impl Strip {
    pub fn of(picture: Picture) -> Self {
        Self {
            picture,
            ..Self::default()
        }
    }

    pub fn rule(width: f32, thickness: f32, colour: Colour) -> Self {
        let mut rule = Self::of(Picture::blank(width, thickness));
        rule.underlay(0.0, width, colour);
        rule
    }

    pub fn after(self, gap: f32) -> Self {
        Self { gap, ..self }
    }

    /// Colours part of it, from top to bottom, behind all that is there.
    pub fn underlay(&mut self, x: f32, width: f32, colour: Colour) {
        let block = Mark::block(x, 0.0, width, self.picture.height, colour);
        self.picture.marks.insert(0, block);
    }

    pub fn indent(&mut self, by: f32) {
        let content = std::mem::take(&mut self.picture);
        self.picture.place(by, 0.0, content);
    }
}

/// The strips one under another.
pub fn stack(strips: impl IntoIterator<Item = Strip>) -> Picture {
    let mut stack = Picture::default();
    for (index, strip) in strips.into_iter().enumerate() {
        let gap = if index == 0 { 0.0 } else { strip.gap };
        stack.append(0.0, gap, strip.picture);
    }
    stack
}

/// The height of their [`stack`].
pub fn height(strips: &[Strip]) -> f32 {
    let heights = strips.iter().map(|strip| strip.gap + strip.picture.height);
    heights.sum::<f32>() - strips.first().map_or(0.0, |first| first.gap)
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

/// Ties the strips to each other only.
pub fn together(strips: Vec<Strip>) -> Vec<Strip> {
    let mut strips = kept(strips);
    if let Some(last) = strips.last_mut() {
        last.keep = false;
    }
    strips
}
