//! Running text: a document's blocks to strips.

use super::strip::{self, Strip, kept, spaced};
use super::table::Measured;
use super::typesetter::Typesetter;
use crate::error::Result;
use crate::render::align::Align;
use crate::render::chart::Chart;
use crate::render::document::{Block, Tabular};

/// Sheets are passed over, since each has a page of its own.
pub fn set(typesetter: Typesetter, blocks: &[Block]) -> Result<Vec<Strip>> {
    let gap = 0.5 * typesetter.size;
    let mut strips: Vec<Strip> = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let mut content = match block {
            Block::Heading(text) => typesetter.heading(text),
            Block::Subheading(text) => typesetter.subheading(text),
            Block::Paragraph(text) => spaced(gap, typesetter.paragraph(text)),
            Block::List(list) => spaced(gap, typesetter.list(list)),
            Block::Table(content) => table(typesetter, content),
            Block::Chart { chart, .. } => vec![figure(typesetter, chart)?],
            Block::Sheet(_) => Vec::new(),
        };
        match (index.checked_sub(1).map(|before| &blocks[before]), block) {
            (Some(Block::Heading(_) | Block::Subheading(_)), Block::Paragraph(_)) => {
                // A few lines between a heading and its table do not part them.
                let is_shown = |next: &Block| matches!(next, Block::Table(_) | Block::Chart { .. });
                let introduces = blocks.get(index + 1).is_some_and(is_shown);
                if introduces && strip::height(&content) < 7.0 * typesetter.size {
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

fn table(typesetter: Typesetter, table: &Tabular) -> Vec<Strip> {
    // A table of words fills the width, as the prose around it does.
    let air = match table.figure_columns() {
        0 => f32::MAX,
        _ => 1.2,
    };
    let table = Measured::new(typesetter.shaper, table, Align::Right);
    let look = table.best_look(0.92 * typesetter.size, typesetter.frame.width);
    table.strips(typesetter, look, air)
}

fn figure(typesetter: Typesetter, chart: &Chart) -> Result<Strip> {
    let Typesetter { shaper, size, .. } = typesetter;
    let width = typesetter.frame.width;
    let picture = chart.in_column(shaper, typesetter.theme.palette, width, 0.72 * size)?;
    let scale = (typesetter.tallest() / picture.height).min(1.0);
    Ok(Strip::of(picture.scaled(scale)).after(1.5 * size))
}
