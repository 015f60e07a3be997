//! The parts that the report is put together from.

use crate::render::chart::Chart;
use crate::render::document::{Block, Document};
use crate::render::explorer::ReportSection;
use crate::report::names;

/// `id` is what a link to it says.
pub fn section(id: &str, document: Document) -> ReportSection {
    ReportSection {
        id: id.into(),
        title: document.title,
        blocks: document.blocks,
    }
}

pub fn picture(name: &str, chart: Chart) -> Block {
    Block::Chart {
        file: names::svg(name),
        chart,
    }
}
