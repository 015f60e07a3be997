//! A document's blocks to strips.

use super::look::Look;
use super::prose::{self, Style};
use super::sheet::Fitter;
use super::strip::{self, Strip, kept, spaced};
use super::table::Measured;
use super::{Paper, Setup};
use crate::error::Result;
use crate::render::align::Align;
use crate::render::chart::Chart;
use crate::render::document::{Block, Document, Tabular};
use crate::render::lettering::Font;
use crate::render::lettering::Shaper;

/// The part of a page inside its margins.
#[derive(Clone, Copy)]
pub struct Frame {
    pub width: f32,
    pub height: f32,
    pub margin: f32,
    /// Of ordinary type.
    pub size: f32,
}

impl Frame {
    fn new(paper: Paper, landscape: bool) -> Self {
        let (short, long, margin, size) = match paper {
            Paper::A4 => (595.276, 841.89, 48.0, 10.0),
            Paper::Letter => (612.0, 792.0, 48.0, 10.0),
            Paper::A5 => (419.528, 595.276, 28.0, 9.0),
            Paper::HalfLetter => (396.0, 612.0, 28.0, 9.0),
        };
        let (width, height) = if landscape {
            (long, short)
        } else {
            (short, long)
        };
        Self {
            width: width - 2.0 * margin,
            height: height - 2.0 * margin,
            margin,
            size,
        }
    }

    /// The most that one strip may take and still leave room for its headings.
    pub fn tallest(self) -> f32 {
        self.height - 8.0 * self.size
    }
}

/// Strips that start on a new page.
pub struct Section {
    pub frame: Frame,
    pub strips: Vec<Strip>,
}

/// There is always at least one.
pub fn sections(document: &Document, setup: &Setup, shaper: &Shaper) -> Result<Vec<Section>> {
    let frame = Frame::new(setup.paper, setup.landscape.unwrap_or(false));
    let Frame { width, size, .. } = frame;
    let mut sections = Vec::new();
    let mut strips = Vec::new();
    // Headings wait for what follows them, since a sheet takes them along to its own page.
    let (mut unset_title, mut headings) = (document.title.as_str(), Vec::new());
    for block in &document.blocks {
        let lead = |frame| lead(shaper, unset_title, &headings, frame);
        let content = match block {
            Block::Heading(text) | Block::Subheading(text) => {
                headings.push(text);
                continue;
            }
            Block::Paragraph(text) => {
                let style = Style::new(Font::Serif, size);
                spaced(
                    0.7 * size,
                    prose::paragraph(shaper, &text.plain(), style, width),
                )
            }
            Block::List(list) => {
                let texts: Vec<_> = list.items.iter().map(|item| item.text.plain()).collect();
                let items: Vec<_> = texts.iter().map(|text| ("•", text.as_str())).collect();
                spaced(0.6 * size, prose::hanging(shaper, &items, size, width))
            }
            Block::Table(content) => table(shaper, content, frame),
            Block::Chart { chart, .. } => vec![figure(shaper, chart, setup, frame)?],
            Block::Sheet(sheet) => {
                let fitter = Fitter::new(shaper, sheet);
                let plan = |frame| {
                    let lead = lead(frame);
                    let gap = if lead.is_empty() { 0.0 } else { 2.0 * size };
                    fitter.plan(frame, strip::height(&lead) + gap)
                };
                let plan = match setup.landscape {
                    None => plan(frame).or_turned(|| plan(Frame::new(setup.paper, true))),
                    Some(_) => plan(frame),
                };
                let mut page = lead(plan.frame);
                page.extend(fitter.strips(plan));
                sections.push(Section {
                    frame,
                    strips: std::mem::take(&mut strips),
                });
                sections.push(Section {
                    frame: plan.frame,
                    strips: page,
                });
                (unset_title, headings) = ("", Vec::new());
                continue;
            }
        };
        if !content.is_empty() {
            strips.extend(lead(frame).into_iter().chain(content));
            (unset_title, headings) = ("", Vec::new());
        }
    }
    strips.extend(lead(shaper, unset_title, &headings, frame));
    sections.retain(|section| !section.strips.is_empty());
    if !strips.is_empty() || sections.is_empty() {
        sections.push(Section { frame, strips });
    }
    Ok(sections)
}

fn lead(shaper: &Shaper, document_title: &str, headings: &[&String], frame: Frame) -> Vec<Strip> {
    let Frame { width, size, .. } = frame;
    let style = Style::new(Font::SerifBold, 1.3 * size);
    let mut strips = title(shaper, document_title, size, width);
    for text in headings {
        strips.extend(spaced(
            1.7 * size,
            prose::paragraph(shaper, text, style, width),
        ));
    }
    kept(strips)
}

/// Large type over a thick rule and a thin one. `size` is that of the text below.
pub fn title(shaper: &Shaper, text: &str, size: f32, width: f32) -> Vec<Strip> {
    let mut strips = prose::paragraph(shaper, text, Style::new(Font::SerifBold, 2.0 * size), width);
    if !strips.is_empty() {
        strips.push(Strip {
            gap: 0.3 * size,
            ..Strip::rule(0.0, width, 1.5)
        });
        strips.push(Strip {
            gap: 1.2,
            ..Strip::rule(0.0, width, 0.4)
        });
    }
    kept(spaced(2.0 * size, strips))
}

fn table(shaper: &Shaper, table: &Tabular, frame: Frame) -> Vec<Strip> {
    const AIR: f32 = 1.2;
    let table = Measured::new(shaper, table, Align::Right);
    let mut looks = Look::choices(frame.size - 1.0).into_iter();
    let look = looks
        .find(|&look| table.fits(look, frame.width))
        .unwrap_or(Look::SPLIT);
    let mut strips = spaced(0.8 * frame.size, table.strips(look, frame, AIR));
    if let Some(last) = strips.last_mut() {
        last.height += 0.5 * frame.size;
    }
    strips
}

fn figure(shaper: &Shaper, chart: &Chart, setup: &Setup, frame: Frame) -> Result<Strip> {
    let picture = chart.in_column(shaper, setup.style, frame.width, 0.9 * frame.size)?;
    let scale = (frame.tallest() / picture.height).min(1.0);
    let picture = picture.scaled(scale);
    Ok(Strip {
        gap: frame.size,
        height: picture.height,
        marks: picture.marks,
        ..Strip::default()
    })
}
