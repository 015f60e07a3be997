//! How each series is told from the others.

use plotters::coord::CoordTranslate;
use plotters::element::DashedPathElement;
use plotters::prelude::{
    Circle, Color, DrawingArea, EmptyElement, PathElement, Rectangle, ShapeStyle,
};

use super::canvas::{Canvas, Drawn, pen, units};
use crate::render::colour::{BLACK, Colour, Palette, WHITE, blend, rgb};

/// Okabe and Ito's palette, less the yellow that vanishes on white.
const COLOURS: [Colour; 7] = [
    rgb(0x0072b2),
    rgb(0xd55e00),
    rgb(0x009e73),
    rgb(0x000000),
    rgb(0xcc79a7),
    rgb(0xe69f00),
    rgb(0x56b4e9),
];

/// The lengths of a dash and of the space after it.
const DASHES: [Option<(f32, f32)>; 5] = [
    None,
    Some((6.0, 3.5)),
    Some((1.5, 2.5)),
    Some((11.0, 3.0)),
    Some((3.5, 5.5)),
];

/// Open shapes of different reach, so that each still shows where curves coincide.
/// The first, with no corners, is a ring.
#[rustfmt::skip]
const MARKERS: [&[(f32, f32)]; 6] = [
    &[],
    &[(-3.3, -3.3), (3.3, -3.3), (3.3, 3.3), (-3.3, 3.3), (-3.3, -3.3)],
    &[(0.0, -4.5), (4.0, 2.6), (-4.0, 2.6), (0.0, -4.5)],
    &[(-3.0, -3.0), (3.0, 3.0), (0.0, 0.0), (3.0, -3.0), (-3.0, 3.0)],
    &[(0.0, -4.5), (3.8, 0.0), (0.0, 4.5), (-3.8, 0.0), (0.0, -4.5)],
    &[(0.0, 4.5), (4.0, -2.6), (-4.0, -2.6), (0.0, 4.5)],
];

/// How a plot shows its series.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Lines,
    Dots,
    Bars,
}

/// The lists' lengths share no factor, so no two series have the same marker and dashes.
#[derive(Clone, Copy)]
pub struct ChartLook {
    pub index: usize,
    /// How many series there are.
    pub count: usize,
    pub palette: Palette,
}

impl ChartLook {
    fn colour(self) -> Colour {
        match self.palette {
            Palette::Colour => COLOURS[self.index % COLOURS.len()],
            Palette::Grey | Palette::OneColour => BLACK,
        }
    }

    pub fn thin(self) -> ShapeStyle {
        pen(self.colour(), 0.95)
    }

    pub fn line<C>(self, area: &DrawingArea<Canvas, C>, points: Vec<C::From>) -> Drawn
    where
        C: CoordTranslate<From: Clone>,
    {
        let pen = pen(self.colour(), 1.3);
        match DASHES[self.index % DASHES.len()] {
            None => area.draw(&PathElement::new(points, pen)),
            Some((on, off)) => {
                area.draw(&DashedPathElement::new(points, units(on), units(off), pen))
            }
        }
    }

    pub fn marker<C: CoordTranslate>(self, area: &DrawingArea<Canvas, C>, at: C::From) -> Drawn {
        let corners = MARKERS[self.index % MARKERS.len()];
        if corners.is_empty() {
            return area.draw(&Circle::new(at, units(2.5), self.thin()));
        }
        let corners = Vec::from_iter(corners.iter().map(|&(x, y)| (units(x), units(y))));
        area.draw(&(EmptyElement::at(at) + PathElement::new(corners, self.thin())))
    }

    pub fn bar<C: CoordTranslate>(
        self,
        area: &DrawingArea<Canvas, C>,
        corners: [C::From; 2],
    ) -> Drawn {
        let colour = match self.palette {
            // Each round of the colours is paler, and none so dark as to hide an interval.
            Palette::Colour => {
                let round = (self.index / COLOURS.len()) as f64;
                let paleness = if self.colour() == BLACK { 0.4 } else { 0.15 };
                blend(&[self.colour(), WHITE], paleness + 0.3 * round)
            }
            Palette::Grey | Palette::OneColour => {
                let share = self.index as f64 / (self.count.max(2) - 1) as f64;
                blend(&[rgb(0x555555), rgb(0xcccccc)], share)
            }
        };
        area.draw(&Rectangle::new(corners, colour.filled()))
    }
}
