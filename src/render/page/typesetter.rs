//! What every part of a page is set with.

use super::paper::Frame;
use super::theme::Theme;
use crate::render::lettering::Shaper;

#[derive(Clone, Copy)]
pub struct Typesetter<'a> {
    pub shaper: &'a Shaper<'a>,
    pub theme: Theme,
    pub frame: Frame,
    /// Of ordinary prose.
    pub size: f32,
}

impl Typesetter<'_> {
    pub fn narrowed(mut self, width: f32) -> Self {
        self.frame.width = width;
        self
    }

    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// The most that one strip may take and still leave room for its headings.
    pub fn tallest(self) -> f32 {
        (self.frame.height - 9.0 * self.size).max(self.frame.height / 2.0)
    }
}
