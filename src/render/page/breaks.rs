//! Strips to numbered pages, or to one picture.

use std::rc::Rc;

use super::sections::PageRun;
use super::strip::{self, Strip};
use super::typesetter::Typesetter;
use crate::render::align::Align;
use crate::render::colour::MUTED;
use crate::render::fit;
use crate::render::lettering::{Font, TypeStyle};
use crate::render::picture::{Mark, Picture};

pub fn pages(sections: Vec<PageRun>) -> Vec<Picture> {
    let mut contents: Vec<(Typesetter, Picture)> = Vec::new();
    for PageRun { typesetter, strips } in sections {
        let filled = fill(strips, |_| typesetter.frame.height);
        contents.extend(filled.into_iter().map(|content| (typesetter, content)));
    }
    let is_numbered = contents.len() > 1;
    let mut pages = Vec::new();
    for ((typesetter, mut content), number) in contents.into_iter().zip(1..) {
        let frame = typesetter.frame;
        if is_numbered {
            let style = TypeStyle::new(Font::Serif, 0.8 * typesetter.size).aligned(Align::Centre);
            let number = strip::stack(typesetter.lines(&format!("{number}"), style));
            content.place(0.0, frame.height + frame.margin / 9.0, number);
        }
        content.width = frame.width;
        content.height = frame.height;
        let mut page = content.with_margin(frame.margin);
        page.height = frame.page_height();
        pages.push(page);
    }
    pages
}

/// With a line above each page but the first, for when they are shown one under another.
pub fn parted(mut pages: Vec<Picture>) -> Vec<Picture> {
    for page in pages.iter_mut().skip(1) {
        let line = Mark::block(0.0, 0.0, page.width, 0.5, MUTED);
        page.marks.push(line);
    }
    pages
}

/// Everything in one picture that is just large enough.
pub fn cropped(sections: Vec<PageRun>) -> Picture {
    const MARGIN: f32 = 6.0;
    let mut content = strip::stack(sections.into_iter().map(|section| {
        Strip::of(strip::stack(section.strips)).after(section.typesetter.frame.margin)
    }));
    content.width = content.marks.iter().map(Mark::right).fold(0.0, f32::max);
    content.with_margin(MARGIN)
}

/// Pages or columns, each no taller than the `room` for its index.
pub fn fill(strips: Vec<Strip>, room: impl Fn(usize) -> f32) -> Vec<Picture> {
    // The first strip of each run that is kept together asks room for the whole run, if a page has it.
    let mut needs = Vec::with_capacity(strips.len());
    for run in strips.split_inclusive(|strip| !strip.keep) {
        needs.push(strip::height(run));
        needs.extend(run[1..].iter().map(|strip| strip.picture.height));
    }
    let foot = strips.iter().position(|strip| strip.sinks);
    let foot_height = foot.map_or(0.0, |first| strip::height(&strips[first..]));

    let mut pages = Vec::new();
    let mut page = Picture::default();
    for (strip, need) in strips.into_iter().zip(needs) {
        let height = room(pages.len());
        let need = need.min(height);
        let mut gap = strip.gap;
        if page.height == 0.0 {
            gap = 0.0;
        } else if !fit::fits(page.height + gap + need, height) {
            let header = strip.header.map(Rc::unwrap_or_clone);
            pages.push(std::mem::replace(&mut page, header.unwrap_or_default()));
            gap = 0.0;
        }
        if strip.sinks {
            gap = gap.max(height - page.height - foot_height);
        }
        page.append(0.0, gap, strip.picture);
    }
    pages.push(page);
    pages
}
