//! Lines and curves, of a chart's marks or of a letter.

use skrifa::outline::OutlinePen;

use crate::render::lettering::FontFace;

type Point = (f32, f32);

#[derive(Clone, Default)]
pub struct Outline(pub Vec<Step>);

#[derive(Clone, Copy)]
pub enum Step {
    Move(Point),
    Line(Point),
    /// A control point, and the end.
    Quadratic(Point, Point),
    /// Two control points, and the end.
    Cubic(Point, Point, Point),
    Close,
}

impl Outline {
    /// Straight lines from point to point, joined up if they end where they began.
    pub fn through(points: &[Point]) -> Self {
        let Some((&first, rest)) = points.split_first() else {
            return Self::default();
        };
        let mut steps = vec![Step::Move(first)];
        steps.extend(rest.iter().copied().map(Step::Line));
        if rest.last() == Some(&first) {
            steps.push(Step::Close);
        }
        Self(steps)
    }

    /// Around the origin.
    pub fn circle(radius: f32) -> Self {
        /// The handle that brings a cubic closest to a quarter of a circle.
        const HANDLE: f32 = 0.5523;
        let unit = Self(vec![
            Step::Move((1.0, 0.0)),
            Step::Cubic((1.0, HANDLE), (HANDLE, 1.0), (0.0, 1.0)),
            Step::Cubic((-HANDLE, 1.0), (-1.0, HANDLE), (-1.0, 0.0)),
            Step::Cubic((-1.0, -HANDLE), (-HANDLE, -1.0), (0.0, -1.0)),
            Step::Cubic((HANDLE, -1.0), (1.0, -HANDLE), (1.0, 0.0)),
            Step::Close,
        ]);
        unit.moved(|(x, y)| (x * radius, y * radius))
    }

    /// In type of this size, from the origin of its baseline.
    pub fn glyph(face: &FontFace, id: u16, size: f32) -> Self {
        let mut outline = Self::default();
        face.draw(id, &mut outline);
        let unit = size / face.units_per_em;
        // A font's y axis points up.
        outline.moved(|(x, y)| (x * unit, -y * unit))
    }

    pub fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        let steps = self.0.iter().map(|&step| match step {
            Step::Move(end) => Step::Move(to(end)),
            Step::Line(end) => Step::Line(to(end)),
            Step::Quadratic(control, end) => Step::Quadratic(to(control), to(end)),
            Step::Cubic(first, second, end) => Step::Cubic(to(first), to(second), to(end)),
            Step::Close => Step::Close,
        });
        Self(steps.collect())
    }
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(Step::Move((x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(Step::Line((x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.push(Step::Quadratic((x1, y1), (x, y)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.push(Step::Cubic((x1, y1), (x2, y2), (x, y)));
    }

    fn close(&mut self) {
        self.0.push(Step::Close);
    }
}
