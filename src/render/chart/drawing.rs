//! Shapes and text in pixels, kept as a list so that a picture can be sized to its content.

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::font::Font;

pub type Xy = (f64, f64);

#[derive(Default)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    /// From the back to the front, each with the origin of its own coordinates.
    pub marks: Vec<(Xy, Mark)>,
}

pub enum Mark {
    Block(Xy, RGBColor),
    Ring(f64, Pen),
    Line(Vec<Xy>, Pen),
    /// The origin is half way up the digits.
    Text(String, Font, HPos),
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: RGBColor,
    pub width: f64,
    /// Lengths on and off in turn; empty for a solid line.
    pub dashes: &'static [f64],
}

impl Pen {
    pub const fn solid(colour: RGBColor, width: f64) -> Self {
        Self {
            colour,
            width,
            dashes: &[],
        }
    }
}

impl Drawing {
    pub fn new(width: f64, height: f64) -> Self {
        Self {
            width,
            height,
            marks: Vec::new(),
        }
    }

    /// Wrapped lines, from the top down; or, in an upright font, from the left.
    pub fn paragraph(text: &str, font: Font, room: f64, align: HPos) -> Self {
        let lines = font.wrap(text, room, usize::MAX);
        let depth = lines.len() as f64 * font.leading();
        let along = match align {
            HPos::Left => 0.0,
            HPos::Center => room / 2.0,
            HPos::Right => room,
        };
        let turned = |x, y| if font.upright { (y, x) } else { (x, y) };
        let (width, height) = turned(room, depth);
        let mut drawing = Self::new(width, height);
        for (index, line) in lines.iter().enumerate() {
            let across = (index as f64 + 0.5) * font.leading();
            drawing.text(turned(along, across), line, font, align);
        }
        drawing
    }

    pub fn add(&mut self, at: Xy, mark: Mark) {
        self.marks.push((at, mark));
    }

    pub fn line(&mut self, points: impl Into<Vec<Xy>>, pen: Pen) {
        self.add((0.0, 0.0), Mark::Line(points.into(), pen));
    }

    pub fn outline(&mut self, at: Xy, (width, height): Xy, pen: Pen) {
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        // One side more than four, so that the first corner is joined too.
        self.add(at, Mark::Line([&corners, &corners[..2]].concat(), pen));
    }

    pub fn text(&mut self, at: Xy, text: &str, font: Font, align: HPos) {
        self.add(at, Mark::Text(text.into(), font, align));
    }

    /// Draws another on top, without growing.
    pub fn place(&mut self, (left, top): Xy, other: Self) {
        let moved = |((x, y), mark)| ((left + x, top + y), mark);
        self.marks.extend(other.marks.into_iter().map(moved));
    }

    /// Grows downwards to hold another. One with no height takes no gap either.
    pub fn append(&mut self, left: f64, gap: f64, other: Self) {
        if other.height > 0.0 {
            let top = self.height + gap;
            self.height = top + other.height;
            self.place((left, top), other);
        }
    }
}
