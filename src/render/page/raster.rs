//! A picture as PNG, drawn from the very glyphs that were measured.

use resvg::tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Transform};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};

use super::fonts::Fonts;
use super::strip::{Kind, Mark, Page};
use crate::error::Result;
use crate::render::png;

/// Printers ask for 300 pixels to the inch.
const PIXELS_PER_POINT: f32 = 300.0 / 72.0;

pub fn write(page: &Page, fonts: &Fonts) -> Result<Vec<u8>> {
    png::paint(page.size, PIXELS_PER_POINT, |pixels, scale| {
        pixels.fill(Color::WHITE);
        for mark in &page.marks {
            draw(pixels, mark, scale.pre_translate(mark.x, mark.y), fonts);
        }
    })
}

fn draw(pixels: &mut Pixmap, mark: &Mark, origin: Transform, fonts: &Fonts) {
    let mut fill = |path: PathBuilder, grey: u8, transform: Transform| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(grey, grey, grey, u8::MAX);
        if let Some(path) = path.finish() {
            pixels.fill_path(&path, &paint, FillRule::Winding, transform, None);
        }
    };
    match &mark.kind {
        Kind::Text {
            line, size, grey, ..
        } => {
            // A font's y axis points up.
            let mut pen = origin.pre_scale(*size, -size);
            for glyph in &line.glyphs {
                let face = &fonts.faces[glyph.face];
                let mut outline = Outline(PathBuilder::new());
                face.outline_glyph(GlyphId(glyph.id), &mut outline);
                let (unit, (x, y)) = (1.0 / face.units_per_em() as f32, glyph.offset);
                fill(
                    outline.0,
                    *grey,
                    pen.pre_translate(x, y).pre_scale(unit, unit),
                );
                pen = pen.pre_translate(glyph.advance, 0.0);
            }
        }
        Kind::Fill { height, grey } => {
            if let Some(rect) = Rect::from_xywh(0.0, 0.0, mark.width, *height) {
                let mut path = PathBuilder::new();
                path.push_rect(rect);
                fill(path, *grey, origin);
            }
        }
        Kind::Chart { drawing, scale } => {
            resvg::render(
                &drawing.tree,
                origin.pre_scale(*scale, *scale),
                &mut pixels.as_mut(),
            );
        }
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
