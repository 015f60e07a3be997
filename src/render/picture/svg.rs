//! A picture as SVG. Its letters are outlines, so it looks the same in any program, and the text
//! lies unseen over them, to be searched, copied and read aloud.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::mark::{Mark, Picture, Shape, Text};
use super::outline::{Outline, PathStep};
use crate::render::colour::{BLACK, Colour, hex};
use crate::render::lettering::{Fonts, ShapedLine};
use crate::render::xml::escape;

/// Letters are defined at this size, where whole numbers place them finely enough.
const EM: f32 = 1000.0;

pub fn write(title: &str, picture: &Picture, fonts: &Fonts) -> String {
    let mut definitions = Definitions::new(picture, fonts);
    let mut seen = String::new();
    let mut unseen = String::new();
    for mark in &picture.marks {
        seen += &element(mark, &mut definitions);
        if let Shape::Text(text) = &mark.shape
            && is_outlined(text)
        {
            unseen += &text_element(mark, text, "");
        }
    }
    let width = short(picture.width);
    let height = short(picture.height);
    let title = escape(title);
    let definitions = definitions.elements;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" font-family="sans-serif">
<title>{title}</title>
<defs>
{definitions}</defs>
<rect width="{width}" height="{height}" fill="#ffffff"/>
{seen}<g fill="none">
{unseen}</g>
</svg>
"##
    )
}

/// A line with a character that we lack is left to the reader's fonts.
fn is_outlined(text: &Text) -> bool {
    text.line.missing().next().is_none()
}

fn element(mark: &Mark, definitions: &mut Definitions) -> String {
    match &mark.shape {
        Shape::Text(text) if is_outlined(text) => format!(
            "<use xlink:href=\"#{}\" {}{}/>\n",
            definitions.line(text),
            transform(mark, text.upright),
            fill(text.colour),
        ),
        Shape::Text(text) => text_element(mark, text, &fill(text.colour)),
        Shape::Block {
            width,
            height,
            colour,
        } => format!(
            "<rect {} width=\"{}\" height=\"{}\"{}/>\n",
            origin(mark, false),
            short(*width),
            short(*height),
            fill(*colour),
        ),
        Shape::Stroke(outline, pen) => format!(
            "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"/>\n",
            path(&outline.moved(|(x, y)| (mark.x + x, mark.y + y))),
            hex(pen.colour),
            short(pen.width),
        ),
    }
}

fn text_element(mark: &Mark, text: &Text, fill: &str) -> String {
    format!(
        "<text {} font-size=\"{}\" textLength=\"{}\" lengthAdjust=\"spacingAndGlyphs\"{fill}>{}</text>\n",
        origin(mark, text.upright),
        short(text.size),
        short(text.width()),
        escape(&text.line.text),
    )
}

fn origin(mark: &Mark, upright: bool) -> String {
    match upright {
        true => transform(mark, upright),
        false => format!("x=\"{}\" y=\"{}\"", short(mark.x), short(mark.y)),
    }
}

/// Some programs misplace a `use` element that has an `x` and a `y`.
fn transform(mark: &Mark, upright: bool) -> String {
    let (x, y) = (short(mark.x), short(mark.y));
    let turn = if upright { " rotate(-90)" } else { "" };
    format!("transform=\"translate({x} {y}){turn}\"")
}

fn fill(colour: Colour) -> String {
    match colour {
        BLACK => String::new(),
        _ => format!(" fill=\"{}\"", hex(colour)),
    }
}

fn path(outline: &Outline) -> String {
    let point = |(x, y)| format!("{} {}", short(x), short(y));
    let steps = outline.0.iter().map(|&step| match step {
        PathStep::Move(end) => format!("M{}", point(end)),
        PathStep::Line(end) => format!("L{}", point(end)),
        PathStep::Quadratic(control, end) => format!("Q{} {}", point(control), point(end)),
        PathStep::Cubic(first, second, end) => {
            format!("C{} {} {}", point(first), point(second), point(end))
        }
        PathStep::Close => "Z".into(),
    });
    steps.collect()
}

/// To two decimal places at most.
fn short(length: f32) -> f32 {
    // Adding zero drops the sign of a negative zero.
    (length * 100.0).round() / 100.0 + 0.0
}

/// Each letter and each line is defined once, however often it is used.
struct Definitions<'a> {
    fonts: &'a Fonts<'a>,
    /// Keeps these ids apart from those of other pictures in the same web page.
    prefix: String,
    /// By face and glyph.
    glyphs: FxHashMap<(usize, u16), String>,
    /// By the shaper's one copy of the line, and the bits of its size.
    lines: FxHashMap<(*const ShapedLine, u32), String>,
    elements: String,
}

impl<'a> Definitions<'a> {
    fn new(picture: &Picture, fonts: &'a Fonts<'a>) -> Self {
        let mut hash = Xxh3::new();
        for text in picture.texts() {
            hash.update(text.line.text.as_bytes());
            hash.update(&text.width().to_le_bytes());
        }
        Self {
            fonts,
            prefix: format!("t{:06x}", hash.digest() >> 40),
            glyphs: FxHashMap::default(),
            lines: FxHashMap::default(),
            elements: String::new(),
        }
    }

    /// The id of the text's outlines.
    fn line(&mut self, text: &Text) -> String {
        let key = (Rc::as_ptr(&text.line), text.size.to_bits());
        if let Some(id) = self.lines.get(&key) {
            return id.clone();
        }
        let mut letters = String::new();
        let mut start = 0.0;
        for glyph in &text.line.glyphs {
            let id = self.glyph(glyph.face, glyph.id);
            let x = ((start + glyph.offset.0) * EM).round();
            let y = short((-glyph.offset.1 * EM).round());
            letters += &format!("<use xlink:href=\"#{id}\" transform=\"translate({x} {y})\"/>");
            start += glyph.advance;
        }
        let id = format!("{}-{}", self.prefix, self.lines.len());
        let scale = text.size / EM;
        self.elements += &format!("<g id=\"{id}\" transform=\"scale({scale})\">{letters}</g>\n");
        self.lines.insert(key, id.clone());
        id
    }

    fn glyph(&mut self, face: usize, glyph: u16) -> &str {
        let count = self.glyphs.len();
        self.glyphs.entry((face, glyph)).or_insert_with(|| {
            let id = format!("{}_{count}", self.prefix);
            let outline = Outline::glyph(&self.fonts.faces[face], glyph, EM);
            let path = path(&outline.moved(|(x, y)| (x.round(), y.round())));
            self.elements += &format!("<path id=\"{id}\" d=\"{path}\"/>\n");
            id
        })
    }
}
