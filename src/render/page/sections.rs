//! A document as runs of pages: its running text, and a run for each sheet.

use super::sheet::{Fitter, SheetLayout};
use super::strip::{self, Strip};
use super::theme::Theme;
use super::typesetter::Typesetter;
use super::{Setup, blocks};
use crate::error::Result;
use crate::render::document::{Block, Document, Sheet};
use crate::render::lettering::Shaper;

/// Strips that start on a new page.
pub struct PageRun<'a> {
    pub typesetter: Typesetter<'a>,
    pub strips: Vec<Strip>,
}

/// There is always at least one.
pub fn sections<'a>(
    document: &Document,
    setup: &Setup,
    shaper: &'a Shaper<'a>,
) -> Result<Vec<PageRun<'a>>> {
    let typesetter = Typesetter {
        shaper,
        theme: Theme::of(setup.style),
        frame: setup.paper.frame(setup.landscape),
        size: setup.paper.type_size(),
    };
    let mut sections = Vec::new();
    let mut title = document.title.as_str();
    let is_sheet = |block: &Block| matches!(block, Block::Sheet(_));
    for run in document.blocks.split_inclusive(is_sheet) {
        let Some((Block::Sheet(sheet), before)) = run.split_last() else {
            let strips = running(typesetter, std::mem::take(&mut title), run)?;
            sections.push(PageRun { typesetter, strips });
            continue;
        };
        // A sheet takes the headings just above it along to its own page.
        let is_heading = |block: &&Block| matches!(block, Block::Heading(_) | Block::Subheading(_));
        let taken = before.iter().rev().take_while(is_heading).count();
        let (text, headings) = before.split_at(before.len() - taken);
        if !text.is_empty() {
            let strips = running(typesetter, std::mem::take(&mut title), text)?;
            sections.push(PageRun { typesetter, strips });
        }
        let title = std::mem::take(&mut title);
        sections.push(fitted(typesetter, setup, title, headings, sheet)?);
    }
    if sections.is_empty() {
        let strips = typesetter.title(title);
        sections.push(PageRun { typesetter, strips });
    }
    Ok(sections)
}

fn running(typesetter: Typesetter, title: &str, text: &[Block]) -> Result<Vec<Strip>> {
    Ok([typesetter.title(title), blocks::set(typesetter, text)?].concat())
}

/// Turning the page is worth it only to keep the tables whole.
fn fitted<'a>(
    typesetter: Typesetter<'a>,
    setup: &Setup,
    title: &str,
    headings: &[Block],
    sheet: &Sheet,
) -> Result<PageRun<'a>> {
    let fitter = Fitter::new(typesetter.shaper, sheet);
    let fit = |typesetter| fitter.fit(typesetter, &running(typesetter, title, headings)?);
    let merit = |setting: &SheetLayout| (setting.is_one_page, setting.is_unsplit);
    let mut best = fit(typesetter)?;
    if setup.landscape.is_none() && setup.paper.may_turn && merit(&best) < (true, true) {
        let frame = setup.paper.frame(Some(true));
        let turned = fit(Typesetter {
            frame,
            ..typesetter
        })?;
        if turned.is_unsplit && merit(&turned) > merit(&best) {
            best = turned;
        }
    }
    if sheet.is_handout && !best.is_one_page && !sheet.example.is_empty() {
        let shorter = Sheet {
            example: Vec::new(),
            ..sheet.clone()
        };
        let section = fitted(typesetter, setup, title, headings, &shorter)?;
        if strip::height(&section.strips) <= section.typesetter.frame.height {
            return Ok(section);
        }
    }
    Ok(PageRun {
        typesetter: best.typesetter,
        strips: best.strips,
    })
}
