//! How each curve looks, and the key that says so.

use plotters::style::text_anchor::HPos;

use super::axis::LABEL;
use super::drawing::{Drawing, Mark, Pen, Xy};
use super::{Curves, colour, limits};
use crate::error::Result;

const DASHES: [&[f64]; 5] = [
    &[],
    &[8.0, 5.0],
    &[2.0, 3.5],
    &[11.0, 3.5, 2.0, 3.5],
    &[4.5, 7.0],
];

/// Open shapes of different reach, so that each still shows where curves coincide.
/// The first, with no corners, is a ring.
#[rustfmt::skip]
const MARKERS: [&[Xy]; 6] = [
    &[],
    &[(-4.5, -4.5), (4.5, -4.5), (4.5, 4.5), (-4.5, 4.5), (-4.5, -4.5)],
    &[(0.0, -6.0), (5.5, 3.5), (-5.5, 3.5), (0.0, -6.0)],
    &[(-4.0, -4.0), (4.0, 4.0), (0.0, 0.0), (4.0, -4.0), (-4.0, 4.0)],
    &[(0.0, -6.0), (5.0, 0.0), (0.0, 6.0), (-5.0, 0.0), (0.0, -6.0)],
    &[(0.0, 6.0), (5.5, -3.5), (-5.5, -3.5), (0.0, 6.0)],
];

/// The lists' lengths share no factor, so no two curves have the same marker and dashes.
#[derive(Clone, Copy)]
pub struct Look(usize);

impl Look {
    pub fn line(self) -> Pen {
        Pen {
            width: 1.75,
            dashes: DASHES[self.0 % DASHES.len()],
            ..self.thin()
        }
    }

    pub fn thin(self) -> Pen {
        Pen::solid(colour::CURVES[self.0 % colour::CURVES.len()], 1.25)
    }

    pub fn marker(self) -> Mark {
        match MARKERS[self.0 % MARKERS.len()] {
            [] => Mark::Ring(3.25, self.thin()),
            corners => Mark::Line(corners.into(), self.thin()),
        }
    }
}

/// A name has the same look in every panel.
pub struct Legend<'a> {
    names: Vec<&'a str>,
    /// For each panel, for each curve.
    pub looks: Vec<Vec<Look>>,
}

impl<'a> Legend<'a> {
    pub fn new(panels: &'a [Curves]) -> Result<Self> {
        let mut legend = Self {
            names: Vec::new(),
            looks: Vec::new(),
        };
        for panel in panels {
            let mut taken = Vec::new();
            for curve in &panel.curves {
                let free = |i: &usize| legend.names[*i] == curve.name && !taken.contains(i);
                let known = (0..legend.names.len()).find(free);
                taken.push(known.unwrap_or_else(|| {
                    legend.names.push(&curve.name);
                    legend.names.len() - 1
                }));
            }
            legend.looks.push(taken.into_iter().map(Look).collect());
        }
        limits::at_most(limits::CURVES, legend.names.len(), "different curves")?;
        Ok(legend)
    }

    /// Entries in columns, as many as fit the room.
    pub fn draw(&self, room: f64) -> Drawing {
        const SAMPLE: f64 = 44.0;
        const INDENT: f64 = SAMPLE + 8.0;
        const GAP: f64 = 22.0;
        if self.names.iter().all(|name| name.is_empty()) {
            return Drawing::default();
        }
        let text = (LABEL.widest(&self.names) + 1.0).min(room - INDENT);
        let pitch = INDENT + text + GAP;
        let most = (((room + GAP) / pitch) as usize).max(1);
        let across = super::frame::balanced(self.names.len(), most);
        let mut key = Drawing::new(across as f64 * pitch - GAP, 0.0);
        for (y, names) in self.names.chunks(across).enumerate() {
            let mut row = Drawing::new(key.width, LABEL.leading());
            for (x, name) in names.iter().enumerate() {
                let look = Look(y * across + x);
                let (left, middle) = (x as f64 * pitch, LABEL.leading() / 2.0);
                row.line([(left, middle), (left + SAMPLE, middle)], look.line());
                row.add((left + SAMPLE / 2.0, middle), look.marker());
                let name = Drawing::paragraph(name, LABEL, text, HPos::Left);
                row.height = row.height.max(name.height);
                row.place((left + INDENT, 0.0), name);
            }
            key.append(0.0, 4.0, row);
        }
        key
    }
}
