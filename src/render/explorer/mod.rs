//! The report as one web page that works offline. Its script only shows what it is given: every
//! figure comes to it already rounded and worded.

mod data;
mod escaped;
#[cfg(test)]
mod tests;

use super::document::{Block, html};
use super::xml::escape;
use crate::error::Result;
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
        let findings = self.findings.iter();
        let closing = self.closing.iter().copied();
        let contents = (findings.clone().map(ReportSection::link))
            .chain([link("explore", "Explore every figure")])
            .chain(closing.clone().map(ReportSection::link));
        let sections = findings.clone().chain(closing.clone());
        let blocks = sections.flat_map(|section| &section.blocks);
        let picture = match self.picture {
            Block::Chart { chart, .. } => format!(
                "<figure class=\"wide\">{}</figure>\n<figure class=\"narrow\">{}</figure>\n",
                chart.svg_within(WIDE..WIDE)?,
                chart.svg_within(NARROW..NARROW)?,
            ),
            reason => html::blocks(std::slice::from_ref(reason))?,
        };
        Ok(format!(
            include_str!("page.html"),
            title = escape(self.title),
            opening = html::blocks(self.opening)?,
            picture = picture,
            contents = contents.collect::<String>(),
            findings = findings
                .map(ReportSection::html)
                .collect::<Result<String>>()?,
            closing = closing
                .map(ReportSection::html)
                .collect::<Result<String>>()?,
            data = self.explorer.json(blocks.chain(self.opening))?,
            style = STYLE,
            script = SCRIPT,
        ))
    }
}

impl ReportSection {
    fn link(&self) -> String {
        link(&self.id, &self.title)
    }

    fn html(&self) -> Result<String> {
        let (id, title) = (escape(&self.id), escape(&self.title));
        let body = html::blocks(&self.blocks)?;
        Ok(format!(
            "<section id=\"{id}\">\n<h2>{title}</h2>\n{body}</section>\n"
        ))
    }
}

fn link(id: &str, title: &str) -> String {
    format!(
        "<li><a href=\"#{}\">{}</a></li>\n",
        escape(id),
        escape(title)
    )
}
