//! Pictures as the pages of a PDF.

use krilla::action::LinkAction;
use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::error::KrillaError;
use krilla::geom::{Path, PathBuilder, Point, Rect, Transform};
use krilla::metadata::Metadata;
use krilla::outline::OutlineNode;
use krilla::page::PageSettings;
use krilla::paint::{Fill, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

use super::mark::{Mark, Picture, Shape, Text};
use super::outline::{Outline, PathStep};
use crate::error::{Error, Result};
use crate::render::colour::Colour;
use crate::render::lettering::Fonts;
use crate::text::printable;

pub fn write(title: &str, pictures: &[Picture], fonts: &Fonts) -> Result<Vec<u8>> {
    let files = fonts.faces.iter().map(|face| face.file.to_vec());
    let fonts: Option<Vec<Font>> = files.map(|file| Font::new(file.into(), 0)).collect();
    let fonts = fonts.ok_or_else(Fonts::unreadable)?;

    let mut pdf = krilla::Document::new();
    let metadata = Metadata::new().title(printable(title).into());
    pdf.set_metadata(metadata.creator("turnodds".into()));
    for picture in pictures {
        let size = PageSettings::from_wh(picture.width, picture.height);
        let mut page = pdf.start_page_with(size.unwrap_or_default());
        let mut surface = page.surface();
        for mark in &picture.marks {
            draw(&mut surface, mark, &fonts);
        }
        surface.finish();
        for link in picture.marks.iter().filter_map(link) {
            page.add_annotation(link);
        }
    }
    if pictures.len() > 1 {
        pdf.set_outline(bookmarks(pictures));
    }
    pdf.finish().map_err(|error| match error {
        KrillaError::Font(..) => Fonts::unreadable(),
        other => Error::new(format!("cannot write the PDF: {other}")),
    })
}

fn bookmarks(pages: &[Picture]) -> krilla::outline::Outline {
    let mut bookmarks = krilla::outline::Outline::new();
    for (index, page) in pages.iter().enumerate() {
        for mark in &page.marks {
            if let Shape::Text(text) = &mark.shape
                && let Some(name) = &text.bookmark
            {
                let above = Point::from_xy(0.0, (mark.y - 2.0 * text.size).max(0.0));
                let place = XyzDestination::new(index, above);
                bookmarks.push_child(OutlineNode::new(printable(name).into(), place));
            }
        }
    }
    bookmarks
}

fn draw(surface: &mut Surface, mark: &Mark, fonts: &[Font]) {
    match &mark.shape {
        Shape::Text(text) if text.upright => {
            surface.push_transform(&Transform::from_rotate_at(-90.0, mark.x, mark.y));
            draw_text(surface, mark, text, fonts);
            surface.pop();
        }
        Shape::Text(text) => draw_text(surface, mark, text, fonts),
        &Shape::Block {
            width,
            height,
            colour,
        } => {
            fill_with(surface, colour);
            let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
            if let Some(path) = path(mark, &Outline::through(&corners)) {
                surface.draw_path(&path);
            }
        }
        Shape::Stroke(outline, pen) => {
            surface.set_fill(None);
            surface.set_stroke(Some(Stroke {
                paint: paint(pen.colour),
                width: pen.width,
                ..Stroke::default()
            }));
            if let Some(path) = path(mark, outline) {
                surface.draw_path(&path);
            }
        }
    }
}

fn draw_text(surface: &mut Surface, mark: &Mark, text: &Text, fonts: &[Font]) {
    fill_with(surface, text.colour);
    let mut start = Point::from_xy(mark.x, mark.y);
    let line = &text.line;
    for run in line.glyphs.chunk_by(|one, next| one.face == next.face) {
        let glyphs = run.iter().map(|glyph| {
            let id = GlyphId::new(glyph.id.into());
            let (x, y) = glyph.offset;
            KrillaGlyph::new(id, glyph.advance, x, y, 0.0, glyph.source.clone(), None)
        });
        let glyphs: Vec<KrillaGlyph> = glyphs.collect();
        let font = fonts[run[0].face].clone();
        surface.draw_glyphs(start, &glyphs, font, &line.text, text.size, false);
        start.x += text.size * run.iter().map(|glyph| glyph.advance).sum::<f32>();
    }
}

fn link(mark: &Mark) -> Option<Annotation> {
    let Shape::Text(text) = &mark.shape else {
        return None;
    };
    let action = LinkAction::new(text.link.as_deref()?.into());
    let area = Rect::from_xywh(mark.x, mark.y - 0.8 * text.size, text.width(), text.size)?;
    Some(LinkAnnotation::new(area, Target::Action(action.into())).into())
}

fn fill_with(surface: &mut Surface, colour: Colour) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill {
        paint: paint(colour),
        ..Fill::default()
    }));
}

/// A grey is given as one ink, so that a press does not mix it from four.
fn paint(Colour(red, green, blue): Colour) -> Paint {
    if red == green && green == blue {
        luma::Color::new(red).into()
    } else {
        rgb::Color::new(red, green, blue).into()
    }
}

/// `None` for an empty outline.
fn path(mark: &Mark, outline: &Outline) -> Option<Path> {
    let mut path = PathBuilder::new();
    for step in outline.moved(|(x, y)| (mark.x + x, mark.y + y)).0 {
        match step {
            PathStep::Move((x, y)) => path.move_to(x, y),
            PathStep::Line((x, y)) => path.line_to(x, y),
            PathStep::Quadratic((x1, y1), (x, y)) => path.quad_to(x1, y1, x, y),
            PathStep::Cubic((x1, y1), (x2, y2), (x, y)) => path.cubic_to(x1, y1, x2, y2, x, y),
            PathStep::Close => path.close(),
        }
    }
    path.finish()
}
