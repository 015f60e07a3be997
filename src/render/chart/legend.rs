//! The key that names each series.

use super::canvas::{self, LEADING, units};
use super::context::{ChartContext, PLAIN};
use super::look::{ChartLook, Manner};
use super::{Curves, frame, limits};
use crate::error::Result;
use crate::render::colour::Palette;
use crate::render::picture::Picture;

const GAP: f32 = 18.0;

/// A name has the same look in every panel.
pub struct Legend {
    names: Vec<String>,
    /// For each curve of each panel, its place among the names.
    places: Vec<Vec<usize>>,
    palette: Palette,
}

impl Legend {
    pub fn new(panels: &[Curves], palette: Palette) -> Result<Self> {
        let mut names: Vec<String> = Vec::new();
        let mut places = Vec::new();
        for panel in panels {
            let mut taken = Vec::new();
            for curve in &panel.curves {
                let is_free = |place: &usize| names[*place] == curve.name && !taken.contains(place);
                let place = (0..names.len()).find(is_free).unwrap_or(names.len());
                if place == names.len() {
                    names.push(curve.name.clone());
                }
                taken.push(place);
            }
            places.push(taken);
        }
        limits::at_most(limits::CURVES, names.len(), "different curves")?;
        Ok(Self {
            names,
            places,
            palette,
        })
    }

    /// For each curve of a panel.
    pub fn looks(&self, panel: usize) -> Vec<ChartLook> {
        let places = self.places[panel].iter();
        places.map(|&place| self.look(place)).collect()
    }

    fn look(&self, index: usize) -> ChartLook {
        ChartLook {
            index,
            count: self.names.len(),
            palette: self.palette,
        }
    }

    /// Entries in columns, as many as fit across.
    pub fn draw(&self, context: &ChartContext, manner: Manner) -> Result<Picture> {
        let mut key = Picture::default();
        if self.names.iter().all(String::is_empty) {
            return Ok(key);
        }
        let sample_width = if manner == Manner::Lines { 32.0 } else { 12.0 };
        let indent = sample_width + 5.0;
        let room = (context.measure(&self.names) + 1.0).min(context.width - indent);
        let pitch = indent + room + GAP;
        let most = ((context.width + GAP) / pitch) as usize;
        let across = frame::balanced(self.names.len(), most.max(1));
        for (row, names) in self.names.chunks(across).enumerate() {
            let mut entries = Picture::default();
            for (column, name) in names.iter().enumerate() {
                let look = self.look(row * across + column);
                let left = column as f32 * pitch;
                entries.place(left, 0.0, sample(context, look, manner, sample_width)?);
                let name = context.paragraph(name, PLAIN, room);
                entries.place(left + indent, 0.0, name);
            }
            key.append(0.0, 2.0, entries);
        }
        Ok(key)
    }
}

fn sample(context: &ChartContext, look: ChartLook, manner: Manner, width: f32) -> Result<Picture> {
    let right = units(width);
    let middle = units(LEADING / 2.0);
    canvas::draw(context.shaper, width, LEADING, |area| match manner {
        Manner::Lines => {
            look.line(area, vec![(0, middle), (right, middle)])?;
            look.marker(area, (right / 2, middle))
        }
        Manner::Dots => look.marker(area, (right / 2, middle)),
        Manner::Bars => look.bar(area, [(0, units(2.0)), (right, units(LEADING - 2.0))]),
    })
}
