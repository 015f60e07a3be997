//! A document as runs of pages: its running text, and a run for each sheet.

use super::setter::Setter;
use super::sheet::{Fitter, Setting};
use super::strip::Strip;
use super::theme::Theme;
use super::{Setup, blocks};
use crate::error::Result;
use crate::render::document::{Block, Document, Sheet};
use crate::render::lettering::Shaper;

/// Strips that start on a new page.
pub struct Section<'a> {
    pub setter: Setter<'a>,
    pub strips: Vec<Strip>,
}

/// There is always at least one.
pub fn sections<'a>(
    document: &Document,
    setup: &Setup,
    shaper: &'a Shaper<'a>,
) -> Result<Vec<Section<'a>>> {
    let setter = Setter {
        shaper,
        theme: Theme::of(setup.style),
        frame: setup.paper.frame(setup.landscape),
        size: setup.paper.type_size(),
    };
    let mut sections = Vec::new();
    let mut title = document.title.as_str();
    let mut last_legend: &[(String, String)] = &[];
    let is_sheet = |block: &Block| matches!(block, Block::Sheet(_));
    for run in document.blocks.split_inclusive(is_sheet) {
        let Some((Block::Sheet(sheet), before)) = run.split_last() else {
            let strips = running(setter, std::mem::take(&mut title), run)?;
            sections.push(Section { setter, strips });
            continue;
        };
        // A sheet takes the headings just above it along to its own page.
        let is_heading = |block: &&Block| matches!(block, Block::Heading(_) | Block::Subheading(_));
        let taken = before.iter().rev().take_while(is_heading).count();
        let (text, headings) = before.split_at(before.len() - taken);
        if !text.is_empty() {
            let strips = running(setter, std::mem::take(&mut title), text)?;
            sections.push(Section { setter, strips });
        }
        let mut shown = sheet.clone();
        if !last_legend.is_empty() && sheet.legend == last_legend {
            shown.legend = vec![("Key".into(), "As on the sheet before.".into())];
        }
        last_legend = &sheet.legend;
        let title = std::mem::take(&mut title);
        sections.push(fitted(setter, setup, title, headings, &shown)?);
    }
    if sections.is_empty() {
        let strips = setter.title(title);
        sections.push(Section { setter, strips });
    }
    Ok(sections)
}

fn running(setter: Setter, title: &str, text: &[Block]) -> Result<Vec<Strip>> {
    Ok([setter.title(title), blocks::set(setter, text)?].concat())
}

/// Turning the page is worth it only to keep the tables whole.
fn fitted<'a>(
    setter: Setter<'a>,
    setup: &Setup,
    title: &str,
    headings: &[Block],
    sheet: &Sheet,
) -> Result<Section<'a>> {
    let fitter = Fitter::new(setter.shaper, sheet);
    let fit = |setter| fitter.fit(setter, &running(setter, title, headings)?);
    let merit = |setting: &Setting| (setting.is_one_page, setting.is_unsplit);
    let mut best = fit(setter)?;
    if setup.landscape.is_none() && setup.paper.may_turn && merit(&best) < (true, true) {
        let frame = setup.paper.frame(Some(true));
        let turned = fit(Setter { frame, ..setter })?;
        if turned.is_unsplit && merit(&turned) > merit(&best) {
            best = turned;
        }
    }
    Ok(Section {
        setter: best.setter,
        strips: best.strips,
    })
}
