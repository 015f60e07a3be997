//! Documents as the page shows them, with each chart drawn.

use serde::Serialize;

use crate::api::Diagnostic;
use crate::error::Result;
use crate::render::chart::Chart;
use crate::render::document::{Block, Document};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownProse {
    title: String,
    blocks: Vec<ShownBlock>,
    messages: Vec<Diagnostic>,
}

#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ShownBlock {
    Chart(DrawnChart),
    Other(Box<Block>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawnChart {
    title: String,
    svg: String,
}

impl ShownProse {
    pub fn of(document: Document, messages: Vec<Diagnostic>) -> Result<Self> {
        Ok(Self {
            title: document.title,
            blocks: ShownBlock::all(document.blocks)?,
            messages,
        })
    }
}

impl ShownBlock {
    pub fn all(blocks: Vec<Block>) -> Result<Vec<Self>> {
        let shown = |block| match block {
            Block::Chart { chart, .. } => DrawnChart::of(chart).map(Self::Chart),
            other => Ok(Self::Other(Box::new(other))),
        };
        blocks.into_iter().map(shown).collect()
    }
}

impl DrawnChart {
    pub fn of(chart: Chart) -> Result<Self> {
        Ok(Self {
            svg: chart.svg()?,
            title: chart.title,
        })
    }
}
