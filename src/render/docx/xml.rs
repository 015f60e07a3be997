//! Word's elements. It is strict about the order of those that set properties.

use crate::render::colour::{Colour, hex};
use crate::render::document::StyledText;
use crate::render::office::RELATIONS;
use crate::render::xml::escape;

/// The outermost element of a part.
pub fn root(name: &str, content: &str) -> String {
    const MAIN: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    format!(r#"<w:{name} xmlns:w="{MAIN}" xmlns:r="{RELATIONS}">{content}</w:{name}>"#)
}

pub fn property(name: &str, value: impl std::fmt::Display) -> String {
    format!(r#"<w:{name} w:val="{value}"/>"#)
}

pub fn run(span: &StyledText) -> String {
    let style = match (span.bold, span.italic) {
        (false, false) => String::new(),
        (true, false) => property("rStyle", "Strong"),
        (false, true) => property("rStyle", "Emphasis"),
        (true, true) => property("rStyle", "Strong") + "<w:i/>",
    };
    styled_run(&style, &span.text)
}

pub fn styled_run(style: &str, text: &str) -> String {
    let text = escape(text);
    format!(r#"<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

/// Word measures in twentieths of a point.
pub fn twips(points: f32) -> i32 {
    (20.0 * points).round() as i32
}

pub fn ink(colour: Colour) -> String {
    hex(colour).replace('#', "")
}

pub fn shading(ground: Option<Colour>) -> String {
    let shade = |fill| format!(r#"<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>"#);
    ground.map(ink).map(shade).unwrap_or_default()
}

/// Its thickness is in eighths of a point, and its distance from the text in points.
pub fn border(side: &str, thickness: u8, distance: u8, colour: Colour) -> String {
    let ink = ink(colour);
    format!(r#"<w:{side} w:val="single" w:sz="{thickness}" w:space="{distance}" w:color="{ink}"/>"#)
}

/// In points.
pub fn indent(left: f32, hanging: f32) -> String {
    let (left, hanging) = (twips(left), twips(hanging));
    format!(r#"<w:ind w:left="{left}" w:hanging="{hanging}"/>"#)
}
