//! Running text: a document's blocks to strips.

use super::setter::Setter;
use super::strip::{self, Strip, kept, spaced};
use super::table::Measured;
use crate::error::Result;
use crate::render::align::Align;
use crate::render::chart::Chart;
use crate::render::document::{Block, Tabular};

/// Sheets are passed over, since each has a page of its own.
pub fn set(setter: Setter, blocks: &[Block]) -> Result<Vec<Strip>> {
    let gap = 0.5 * setter.size;
    let mut strips: Vec<Strip> = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let mut content = match block {
            Block::Heading(text) => setter.heading(text),
            Block::Subheading(text) => setter.subheading(text),
            Block::Paragraph(text) => spaced(gap, setter.paragraph(text)),
            Block::List(list) => spaced(gap, setter.list(list)),
            Block::Table(content) => table(setter, content),
            Block::Chart { chart, .. } => vec![figure(setter, chart)?],
            Block::Sheet(_) => Vec::new(),
        };
        match (index.checked_sub(1).map(|before| &blocks[before]), block) {
            (Some(Block::Heading(_) | Block::Subheading(_)), Block::Paragraph(_)) => {
                // A few lines between a heading and its table do not part them.
                let is_shown = |next: &Block| matches!(next, Block::Table(_) | Block::Chart { .. });
                let introduces = blocks.get(index + 1).is_some_and(is_shown);
                if introduces && strip::height(&content) < 7.0 * setter.size {
                    content = kept(content);
                }
                content = spaced(0.3 * gap, content);
            }
            (Some(Block::Subheading(_)), _) => content = spaced(0.3 * gap, content),
            (Some(Block::Table(_) | Block::Chart { .. }), Block::Paragraph(_) | Block::List(_)) => {
                content = spaced(2.0 * gap, content);
            }
            _ => {}
        }
        strips.extend(content);
    }
    Ok(strips)
}

fn table(setter: Setter, table: &Tabular) -> Vec<Strip> {
    const AIR: f32 = 1.2;
    let table = Measured::new(setter.shaper, table, Align::Right);
    let look = table.best_look(0.92 * setter.size, setter.frame.width);
    table.strips(setter, look, AIR)
}

fn figure(setter: Setter, chart: &Chart) -> Result<Strip> {
    let Setter { shaper, size, .. } = setter;
    let width = setter.frame.width;
    let picture = chart.in_column(shaper, setter.theme.palette, width, 0.72 * size)?;
    let scale = (setter.tallest() / picture.height).min(1.0);
    Ok(Strip::of(picture.scaled(scale)).after(1.5 * size))
}
