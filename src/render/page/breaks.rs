//! Strips to numbered pages.

use std::rc::Rc;

use super::layout::{Frame, Section};
use super::prose::{self, Style};
use super::strip::{self, Strip};
use crate::render::align::Align;
use crate::render::fit;
use crate::render::lettering::Font;
use crate::render::lettering::Shaper;
use crate::render::picture::Picture;

pub fn pages(sections: Vec<Section>, shaper: &Shaper) -> Vec<Picture> {
    let mut pages: Vec<(Frame, Strip)> = Vec::new();
    for Section { frame, strips } in sections {
        pages.extend(
            fill(strips, frame.height)
                .into_iter()
                .map(|page| (frame, page)),
        );
    }
    let numbered = pages.len() > 1;
    let finish = |((frame, mut content), number): ((Frame, Strip), usize)| {
        if numbered {
            let style = Style {
                align: Align::Centre,
                ..Style::new(Font::Serif, 0.8 * frame.size)
            };
            let number = prose::paragraph(shaper, &number.to_string(), style, frame.width);
            content.place(Strip::stack(number), 0.0, frame.height + frame.margin / 6.0);
        }
        strip::page(content, frame.width, frame.height, frame.margin)
    };
    pages.into_iter().zip(1..).map(finish).collect()
}

fn fill(strips: Vec<Strip>, height: f32) -> Vec<Strip> {
    // The first strip of each run that is kept together asks room for the whole run.
    let mut needs = Vec::with_capacity(strips.len());
    for run in strips.split_inclusive(|strip| !strip.keep) {
        needs.push(strip::height(run));
        needs.extend(run.iter().skip(1).map(|strip| strip.height));
    }
    let (mut pages, mut page) = (Vec::new(), Strip::default());
    for (strip, need) in strips.into_iter().zip(needs) {
        if !page.marks.is_empty() && !fit::fits(page.height + strip.gap + need, height) {
            let header = strip.header.clone().map(Rc::unwrap_or_clone);
            pages.push(std::mem::replace(&mut page, header.unwrap_or_default()));
        }
        page.push(strip);
    }
    pages.push(page);
    pages
}
