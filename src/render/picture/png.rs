//! A picture as PNG, drawn from the very glyphs that were measured.

use tiny_skia::{Color, FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::mark::{Mark, Picture, Shape, Text};
use super::outline::{Outline, PathStep};
use crate::error::{Error, Result};
use crate::render::colour::Colour;
use crate::render::lettering::Fonts;

const MOST_PIXELS: f32 = 100e6;
const POINTS_PER_INCH: f32 = 72.0;
const INCHES_PER_METRE: f32 = 39.370_08;

/// `resolution` is in pixels to the inch.
pub fn write(picture: &Picture, fonts: &Fonts, resolution: f32) -> Result<Vec<u8>> {
    let scale = resolution / POINTS_PER_INCH;
    let width = (picture.width * scale).round();
    let height = (picture.height * scale).round();
    let pixels = (width * height <= MOST_PIXELS).then(|| Pixmap::new(width as u32, height as u32));
    let mut pixels = pixels.flatten().ok_or_else(|| {
        Error::new("the picture would pass the limit of 100 million pixels")
            .help("ask for fewer rows or columns, or for SVG")
    })?;
    pixels.fill(Color::WHITE);
    for mark in &picture.marks {
        draw(&mut pixels, mark, scale, fonts);
    }
    encode(&pixels, resolution)
        .map_err(|cause| Error::new(format!("cannot write the PNG: {cause}")))
}

fn draw(pixels: &mut Pixmap, mark: &Mark, scale: f32, fonts: &Fonts) {
    let origin = Transform::from_scale(scale, scale).pre_translate(mark.x, mark.y);
    match &mark.shape {
        Shape::Text(text) => draw_text(pixels, text, origin, fonts),
        Shape::Block {
            width,
            height,
            colour,
        } => {
            // On whole pixels, rules are sharp and neighbours show no seam.
            let left = (mark.x * scale).round();
            let top = (mark.y * scale).round();
            let right = ((mark.x + width) * scale).round().max(left + 1.0);
            let bottom = ((mark.y + height) * scale).round().max(top + 1.0);
            if let Some(block) = Rect::from_ltrb(left, top, right, bottom) {
                let mut paint = paint(*colour);
                paint.anti_alias = false;
                pixels.fill_rect(block, &paint, Transform::identity(), None);
            }
        }
        Shape::Stroke(outline, pen) => {
            let stroke = Stroke {
                width: pen.width,
                ..Stroke::default()
            };
            if let Some(path) = path(outline) {
                pixels.stroke_path(&path, &paint(pen.colour), &stroke, origin, None);
            }
        }
    }
}

fn draw_text(pixels: &mut Pixmap, text: &Text, origin: Transform, fonts: &Fonts) {
    let mut start = origin.pre_rotate(if text.upright { -90.0 } else { 0.0 });
    for glyph in &text.line.glyphs {
        let outline = Outline::glyph(&fonts.faces[glyph.face], glyph.id, text.size);
        let place = start.pre_translate(glyph.offset.0 * text.size, -glyph.offset.1 * text.size);
        if let Some(path) = path(&outline) {
            pixels.fill_path(&path, &paint(text.colour), FillRule::Winding, place, None);
        }
        start = start.pre_translate(glyph.advance * text.size, 0.0);
    }
}

fn paint(Colour(red, green, blue): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

/// `None` for an empty outline, such as a space's.
fn path(outline: &Outline) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &step in &outline.0 {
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

/// The resolution is recorded, so that a layout program places the picture at its true size.
fn encode(pixels: &Pixmap, resolution: f32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    let per_metre = (resolution * INCHES_PER_METRE).round() as u32;
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    // Every pixel is opaque, so premultiplying has changed none.
    writer.write_image_data(pixels.data())?;
    writer.finish()?;
    Ok(bytes)
}
