//! SVG to PNG, with no system fonts.

use resvg::{tiny_skia, usvg};

use crate::error::{Error, Result};

/// Twice the drawing's size stays sharp in print and on dense screens.
const SCALE: f32 = 2.0;
const MOST_PIXELS: f32 = 100e6;

/// Reads one of our own drawings. Charts are measured in DejaVu, so a user's `font` supplies only
/// the characters that it lacks.
pub fn parse(svg: &str, font: Option<&[u8]>) -> Result<usvg::Tree> {
    let mut options = usvg::Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_font_data(dejavu::sans::regular().to_vec());
    fonts.load_font_data(dejavu::sans::bold().to_vec());
    if let Some(font) = font {
        fonts.load_font_data(font.to_vec());
    }
    // Without this, all text is silently dropped.
    fonts.set_sans_serif_family("DejaVu Sans");
    usvg::Tree::from_str(svg, &options).map_err(cannot_draw)
}

pub fn from_svg(svg: &str, font: Option<&[u8]>) -> Result<Vec<u8>> {
    let tree = parse(svg, font)?;
    let size = (tree.size().width(), tree.size().height());
    paint(size, SCALE, |pixels, scale| {
        resvg::render(&tree, scale, &mut pixels.as_mut())
    })
}

/// Has `draw` fill a picture of `scale` pixels to each unit of its size.
pub fn paint(
    (width, height): (f32, f32),
    scale: f32,
    draw: impl FnOnce(&mut tiny_skia::Pixmap, tiny_skia::Transform),
) -> Result<Vec<u8>> {
    let (width, height) = (width * scale, height * scale);
    let mut pixels = (width * height <= MOST_PIXELS)
        .then(|| tiny_skia::Pixmap::new(width.ceil() as u32, height.ceil() as u32))
        .flatten()
        .ok_or_else(|| {
            Error::new("the picture would pass the limit of 100 million pixels")
                .help("ask for fewer rows or columns, or for SVG")
        })?;
    draw(&mut pixels, tiny_skia::Transform::from_scale(scale, scale));
    pixels.encode_png().map_err(cannot_draw)
}

fn cannot_draw(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot draw the picture: {cause}"))
}
