//! A picture as SVG whose text can still be edited.

use super::fonts::{Font, Fonts};
use super::strip::{Kind, Mark, Page};
use crate::render::document::Align;
use crate::render::document::html::escape;

pub fn write(page: &Page, fonts: &Fonts) -> String {
    let (width, height) = page.size;
    let family = fonts
        .users_family()
        .map(|name| escape(&name.replace(['\'', '\\'], "")));
    let marks: String = page
        .marks
        .iter()
        .map(|mark| element(mark, family.as_deref()))
        .collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.2}pt\" height=\"{height:.2}pt\" \
         viewBox=\"0 0 {width:.2} {height:.2}\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{marks}</svg>\n"
    )
}

fn element(mark: &Mark, family: Option<&str>) -> String {
    let Mark { x, y, width, .. } = mark;
    let fill = |grey: &u8| format!("fill=\"#{grey:02x}{grey:02x}{grey:02x}\"");
    match &mark.kind {
        Kind::Text {
            line,
            size,
            grey,
            align,
        } => {
            let anchor = match align {
                Align::Left => "start",
                Align::Centre => "middle",
                Align::Right => "end",
            };
            // An embedding sets the direction without swapping the anchor's ends.
            let (open, close) = if line.rtl {
                ("\u{202b}", "\u{202c}")
            } else {
                ("", "")
            };
            format!(
                "<text x=\"{:.2}\" y=\"{y:.2}\" text-anchor=\"{anchor}\" font-size=\"{size:.2}\" \
                 {} {}>{open}{}{close}</text>\n",
                x + width * align.share(),
                font(line.font, family),
                fill(grey),
                escape(&line.text),
            )
        }
        Kind::Fill { height, grey } => {
            format!(
                "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" {}/>\n",
                fill(grey),
            )
        }
        Kind::Chart { drawing, scale } => {
            format!(
                "<g transform=\"translate({x:.2} {y:.2}) scale({scale})\">\n{}</g>\n",
                drawing.svg,
            )
        }
    }
}

/// Our own faces in the order that we try them, then stand-ins of about their width.
fn font(font: Font, users: Option<&str>) -> String {
    const SERIF: &str =
        "'DejaVu Serif Condensed', 'DejaVu Sans Condensed', 'Times New Roman', serif";
    const SANS: &str = "'DejaVu Sans Condensed', Arial, sans-serif";
    const BOLD: &str = " font-weight=\"bold\"";
    let (families, style) = match font {
        Font::Serif => (SERIF, ""),
        Font::SerifBold => (SERIF, BOLD),
        Font::SerifItalic => (SERIF, " font-style=\"italic\""),
        Font::Sans => (SANS, ""),
        Font::SansBold => (SANS, BOLD),
    };
    match users {
        // The user's font was measured in its one style.
        Some(users) => format!("font-family=\"'{users}', {families}\""),
        None => format!("font-family=\"{families}\"{style}"),
    }
}
