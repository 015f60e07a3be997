//! Pictures and their marks. Lengths are in points, and `y` grows downwards.

use std::rc::Rc;

use super::outline::Outline;
use crate::render::colour::Colour;
use crate::render::lettering::ShapedLine;

#[derive(Clone, Default)]
pub struct Picture {
    pub width: f32,
    pub height: f32,
    /// From the back to the front.
    pub marks: Vec<Mark>,
}

#[derive(Clone)]
pub struct Mark {
    pub x: f32,
    pub y: f32,
    pub shape: Shape,
}

#[derive(Clone)]
pub enum Shape {
    /// From the start of its baseline.
    Text(Text),
    /// From its top left corner.
    Block {
        width: f32,
        height: f32,
        colour: Colour,
    },
    Stroke(Outline, Pen),
}

#[derive(Clone)]
pub struct Text {
    pub line: Rc<ShapedLine>,
    pub size: f32,
    pub colour: Colour,
    /// Reads from the bottom up.
    pub upright: bool,
    /// Where a click on it leads.
    pub link: Option<Rc<str>>,
    /// What a PDF's list of contents calls the part that it starts.
    pub bookmark: Option<Rc<str>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
}

impl Text {
    /// How far below the middle of a line its baseline lies, in ems. This centres capitals.
    pub const DROP: f32 = 0.31;

    pub fn new(line: Rc<ShapedLine>, size: f32, colour: Colour) -> Self {
        Self {
            line,
            size,
            colour,
            upright: false,
            link: None,
            bookmark: None,
        }
    }

    pub fn width(&self) -> f32 {
        self.line.width * self.size
    }
}

impl Mark {
    pub fn block(x: f32, y: f32, width: f32, height: f32, colour: Colour) -> Self {
        let shape = Shape::Block {
            width,
            height,
            colour,
        };
        Self { x, y, shape }
    }

    pub fn text(x: f32, y: f32, text: Text) -> Self {
        let shape = Shape::Text(text);
        Self { x, y, shape }
    }

    /// How far to the right it reaches.
    pub fn right(&self) -> f32 {
        self.x
            + match &self.shape {
                Shape::Text(text) if !text.upright => text.width(),
                Shape::Block { width, .. } => *width,
                Shape::Text(_) | Shape::Stroke(..) => 0.0,
            }
    }

    fn scale(&mut self, factor: f32) {
        self.x *= factor;
        self.y *= factor;
        match &mut self.shape {
            Shape::Text(text) => text.size *= factor,
            Shape::Block { width, height, .. } => {
                *width *= factor;
                *height *= factor;
            }
            Shape::Stroke(outline, pen) => {
                *outline = outline.moved(|(x, y)| (x * factor, y * factor));
                pen.width *= factor;
            }
        }
    }
}

impl Picture {
    pub fn blank(width: f32, height: f32) -> Self {
        Self {
            width,
            height,
            marks: Vec::new(),
        }
    }

    /// The pictures one under another, as one.
    pub fn stack(pictures: impl IntoIterator<Item = Self>) -> Self {
        let mut stack = Self::default();
        for picture in pictures {
            stack.append(0.0, 0.0, picture);
        }
        stack
    }

    /// Draws another on top, and grows to hold it.
    pub fn place(&mut self, x: f32, y: f32, other: Self) {
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        self.marks.extend(other.marks.into_iter().map(|mark| Mark {
            x: mark.x + x,
            y: mark.y + y,
            shape: mark.shape,
        }));
    }

    /// Draws another underneath. One with no height takes no gap either.
    pub fn append(&mut self, x: f32, gap: f32, other: Self) {
        if other.height > 0.0 {
            self.place(x, self.height + gap, other);
        }
    }

    pub fn with_margin(self, margin: f32) -> Self {
        let mut framed = Self::blank(self.width + 2.0 * margin, self.height + 2.0 * margin);
        framed.place(margin, margin, self);
        framed
    }

    pub fn scaled(mut self, factor: f32) -> Self {
        self.width *= factor;
        self.height *= factor;
        for mark in &mut self.marks {
            mark.scale(factor);
        }
        self
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.marks.iter().filter_map(|mark| match &mark.shape {
            Shape::Text(text) => Some(text),
            _ => None,
        })
    }
}

/// A text, and the box around its letters.
#[cfg(test)]
#[derive(Debug)]
pub struct Ink {
    pub text: String,
    pub size: f32,
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

#[cfg(test)]
impl Picture {
    /// Every text, once it is seen to clear the others and to be `margin` inside the edges.
    pub fn legible(&self, margin: f32) -> Vec<Ink> {
        let mut seen: Vec<Ink> = Vec::new();
        for Mark { x, y, shape } in &self.marks {
            let Shape::Text(text) = shape else { continue };
            let above = 0.7 * text.size;
            let below = 0.2 * text.size;
            let [left, top, right, bottom] = match text.upright {
                true => [x - above, y - text.width(), x + below, *y],
                false => [*x, y - above, x + text.width(), y + below],
            };
            let words = &text.line.text;
            let room = [left, top, self.width - right, self.height - bottom];
            assert!(room.iter().all(|&room| room >= margin), "{words} is out");
            for other in &seen {
                let across = other.right.min(right) - other.left.max(left);
                let down = other.bottom.min(bottom) - other.top.max(top);
                assert!(across.min(down) < 0.01, "{words} is on {}", other.text);
            }
            seen.push(Ink {
                text: words.clone(),
                size: text.size,
                left,
                top,
                right,
                bottom,
            });
        }
        seen
    }
}
