//! Pages as PDF.

use krilla::color::luma;
use krilla::geom::{PathBuilder, Point, Rect, Size, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla_svg::{SurfaceExt, SvgSettings};

use super::fonts::{self, Fonts};
use super::shape::Glyph;
use super::strip::{Kind, Mark, Page};
use crate::error::{Error, Result};
use crate::text::printable;

pub fn write(title: &str, pages: Vec<Page>, fonts: &Fonts) -> Result<Vec<u8>> {
    let files = fonts.faces.iter().map(|face| face.raw_face().data.to_vec());
    let fonts: Option<Vec<Font>> = files.map(|data| Font::new(data.into(), 0)).collect();
    let fonts = fonts.ok_or_else(fonts::unreadable)?;

    let mut pdf = krilla::Document::new();
    pdf.set_metadata(
        Metadata::new()
            .title(printable(title).into())
            .creator("turnodds".into()),
    );
    for Page {
        size: (width, height),
        marks,
    } in pages
    {
        let mut page =
            pdf.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default());
        let mut surface = page.surface();
        for mark in &marks {
            draw(&mut surface, mark, &fonts);
        }
    }
    pdf.finish().map_err(|error| match error {
        krilla::error::KrillaError::Font(..) => fonts::unreadable(),
        other => Error::new(format!("cannot write the PDF: {other}")),
    })
}

/// `None` if the mark has no area.
fn draw(surface: &mut Surface, mark: &Mark, fonts: &[Font]) -> Option<()> {
    let fill = |grey: u8| {
        Some(Fill {
            paint: luma::Color::new(grey).into(),
            ..Fill::default()
        })
    };
    match &mark.kind {
        Kind::Text {
            line, size, grey, ..
        } => {
            surface.set_fill(fill(*grey));
            let mut start = Point::from_xy(mark.x, mark.y);
            for run in line.glyphs.chunk_by(|a, b| a.face == b.face) {
                let glyphs: Vec<_> = run.iter().map(glyph).collect();
                let font = fonts[run[0].face].clone();
                surface.draw_glyphs(start, &glyphs, font, &line.text, *size, false);
                start.x += size * run.iter().map(|glyph| glyph.advance).sum::<f32>();
            }
        }
        Kind::Fill { height, grey } => {
            let mut path = PathBuilder::new();
            path.push_rect(Rect::from_xywh(mark.x, mark.y, mark.width, *height)?);
            surface.set_fill(fill(*grey));
            surface.draw_path(&path.finish()?);
        }
        Kind::Chart { drawing, scale } => {
            let size = Size::from_wh(mark.width, drawing.tree.size().height() * scale)?;
            surface.push_transform(&Transform::from_translate(mark.x, mark.y));
            surface.draw_svg(&drawing.tree, size, SvgSettings::default());
            surface.pop();
        }
    }
    Some(())
}

fn glyph(glyph: &Glyph) -> KrillaGlyph {
    let (id, (x, y)) = (GlyphId::new(glyph.id.into()), glyph.offset);
    KrillaGlyph::new(id, glyph.advance, x, y, 0.0, glyph.source.clone(), None)
}
