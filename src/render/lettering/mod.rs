//! The one text stack, for pages and charts. Lengths are in ems, so one shaping serves every size.

mod face;
mod fonts;
mod shape;
mod style;
mod wrap;

pub use face::FontFace;
pub use fonts::{Font, Fonts};
pub use shape::{ShapedLine, Shaper};
pub use style::TypeStyle;
