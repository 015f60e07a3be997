//! SVG to PNG, with no system fonts.

use resvg::{tiny_skia, usvg};

use crate::error::{Error, Result};

/// Twice the drawing's size stays sharp in print and on dense screens.
const SCALE: f32 = 2.0;
const MOST_PIXELS: f32 = 100e6;

/// Reads one of our own drawings.
pub fn parse(svg: &str) -> Result<usvg::Tree> {
    let mut options = usvg::Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_font_data(dejavu::sans::regular().to_vec());
    fonts.load_font_data(dejavu::sans::bold().to_vec());
    // Without this, all text is silently dropped.
    fonts.set_sans_serif_family("DejaVu Sans");
    usvg::Tree::from_str(svg, &options).map_err(cannot_draw)
}

pub fn from_svg(svg: &str) -> Result<Vec<u8>> {
    let tree = parse(svg)?;
    let (width, height) = (tree.size().width() * SCALE, tree.size().height() * SCALE);
    let mut pixels = (width * height <= MOST_PIXELS)
        .then(|| tiny_skia::Pixmap::new(width.ceil() as u32, height.ceil() as u32))
        .flatten()
        .ok_or_else(|| {
            Error::new("the picture would pass the limit of 100 million pixels")
                .help("ask for fewer rows or columns, or for SVG")
        })?;
    let scale = tiny_skia::Transform::from_scale(SCALE, SCALE);
    resvg::render(&tree, scale, &mut pixels.as_mut());
    pixels.encode_png().map_err(cannot_draw)
}

fn cannot_draw(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot draw the picture: {cause}"))
}
