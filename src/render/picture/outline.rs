//! Lines and curves, of a chart's marks or of a letter.

use skrifa::outline::OutlinePen;

use crate::render::lettering::FontFace;

type OutlinePoint = (f32, f32);

#[derive(Clone, Default)]
pub struct Outline(pub Vec<PathStep>);

#[derive(Clone, Copy)]
pub enum PathStep {
    Move(OutlinePoint),
    Line(OutlinePoint),
    /// A control point, and the end.
    Quadratic(OutlinePoint, OutlinePoint),
    /// Two control points, and the end.
    Cubic(OutlinePoint, OutlinePoint, OutlinePoint),
    Close,
}

impl Outline {
    /// Straight lines from point to point, joined up if they end where they began.
    pub fn through(points: &[OutlinePoint]) -> Self {
        let Some((&first, rest)) = points.split_first() else {
            return Self::default();
        };
        let mut steps = vec![PathStep::Move(first)];
        steps.extend(rest.iter().copied().map(PathStep::Line));
        if rest.last() == Some(&first) {
            steps.push(PathStep::Close);
        }
        Self(steps)
    }

    /// Around the origin.
    pub fn circle(radius: f32) -> Self {
        /// The handle that brings a cubic closest to a quarter of a circle.
        const HANDLE: f32 = 0.5523;
        let unit = Self(vec![
            PathStep::Move((1.0, 0.0)),
            PathStep::Cubic((1.0, HANDLE), (HANDLE, 1.0), (0.0, 1.0)),
            PathStep::Cubic((-HANDLE, 1.0), (-1.0, HANDLE), (-1.0, 0.0)),
            PathStep::Cubic((-1.0, -HANDLE), (-HANDLE, -1.0), (0.0, -1.0)),
            PathStep::Cubic((HANDLE, -1.0), (1.0, -HANDLE), (1.0, 0.0)),
            PathStep::Close,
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

    pub fn moved(&self, to: impl Fn(OutlinePoint) -> OutlinePoint) -> Self {
        let steps = self.0.iter().map(|&step| match step {
            PathStep::Move(end) => PathStep::Move(to(end)),
            PathStep::Line(end) => PathStep::Line(to(end)),
            PathStep::Quadratic(control, end) => PathStep::Quadratic(to(control), to(end)),
            PathStep::Cubic(first, second, end) => PathStep::Cubic(to(first), to(second), to(end)),
            PathStep::Close => PathStep::Close,
        });
        Self(steps.collect())
    }
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(PathStep::Move((x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(PathStep::Line((x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.push(PathStep::Quadratic((x1, y1), (x, y)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.push(PathStep::Cubic((x1, y1), (x2, y2), (x, y)));
    }

    fn close(&mut self) {
        self.0.push(PathStep::Close);
    }
}
