//! The report as one web page that works offline. Its script only shows what it is given: every
//! figure comes to it already rounded and worded.

mod data;
mod escaped;
#[cfg(test)]
mod tests;

use minijinja::{Environment, context};

use super::document::html::fragment;
use super::document::{Block, Document};
use crate::error::{Error, Result};
use crate::text::printable;
pub use data::{
    Explorer, ExplorerAxis, ExplorerMetric, Figures, Series, SeriesDifference, ShownFigure,
    has_room,
};

const STYLE: &str = concat!(include_str!("../theme.css"), include_str!("page.css"));

const SCRIPT: &str = concat!(
    include_str!("figures.js"),
    include_str!("takeaway.js"),
    include_str!("tables.js"),
    include_str!("explorer.js"),
);

/// The widths at which the opening chart is drawn, in points: beside the text, and on a phone.
const WIDE: f32 = 420.0;
const NARROW: f32 = 270.0;

pub struct ReportPage<'a> {
    pub title: &'a str,
    pub opening: &'a [Block],
    /// It stands beside the opening, where there is room.
    pub picture: &'a Block,
    pub findings: &'a [ReportSection],
    pub explorer: Explorer,
    /// What follows the explorer.
    pub closing: Vec<&'a ReportSection>,
}

/// A part of the page, which its contents link to.
pub struct ReportSection {
    pub id: String,
    pub title: String,
    pub blocks: Vec<Block>,
}

impl ReportPage<'_> {
    pub fn html(&self) -> Result<String> {
        let findings = self.findings.iter().map(ReportSection::context);
        let closing = self.closing.iter().copied().map(ReportSection::context);
        let picture = match self.picture {
            Block::Chart { chart, .. } => format!(
                "<figure class=\"wide\">{}</figure>\n<figure class=\"narrow\">{}</figure>\n",
                chart.svg_within(WIDE)?,
                chart.svg_within(NARROW)?,
            ),
            reason => html(std::slice::from_ref(reason))?,
        };
        let sections = self.findings.iter().chain(self.closing.iter().copied());
        let blocks = sections.flat_map(|section| &section.blocks);
        let page = context! {
            title => printable(self.title).into_owned(),
            opening => html(self.opening)?,
            picture,
            findings => findings.collect::<Result<Vec<_>>>()?,
            closing => closing.collect::<Result<Vec<_>>>()?,
            data => self.explorer.json(blocks.chain(self.opening))?,
            style => STYLE,
            script => SCRIPT,
        };
        // The name's ending turns on escaping.
        Environment::new()
            .render_named_str("page.html", include_str!("page.html"), page)
            .map_err(|cause| Error::new(format!("cannot write the page: {cause}")))
    }
}

impl ReportSection {
    fn context(&self) -> Result<minijinja::Value> {
        Ok(context! {
            id => &self.id,
            title => printable(&self.title).into_owned(),
            body => html(&self.blocks)?,
        })
    }
}

fn html(blocks: &[Block]) -> Result<String> {
    fragment(&Document {
        title: String::new(),
        blocks: blocks.into(),
    })
}
