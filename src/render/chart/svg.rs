//! A drawing to SVG, through plotters.

use plotters::prelude::{Circle, Color, IntoDrawingArea, PathElement, Rectangle, SVGBackend, Text};
use plotters::style::FontTransform;
use plotters::style::text_anchor::{Pos, VPos};

use super::drawing::{Drawing, Mark, Pen, Xy};
use super::font::{NARROW, tidy};
use crate::error::{Error, Result};

/// Plotters has only whole coordinates, so it draws this many times larger than the picture.
const FINE: f64 = 4.0;

pub fn write(drawing: &Drawing) -> Result<String> {
    let (width, height) = (drawing.width.ceil(), drawing.height.ceil());
    let (right, bottom) = (fine(width), fine(height));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {right} {bottom}\" font-family=\"DejaVu Sans, sans-serif\" \
         stroke-linejoin=\"round\">\n\
         <rect width=\"{right}\" height=\"{bottom}\" fill=\"#FFFFFF\"/>\n"
    );
    for run in drawing.marks.chunk_by(|a, b| extra(&a.1) == extra(&b.1)) {
        let elements = compact(&plot(run)?);
        svg += &match run.first().and_then(|(_, mark)| extra(mark)) {
            Some(attribute) => format!("<g {attribute}>\n{elements}</g>\n"),
            None => elements,
        };
    }
    Ok(svg + "</svg>\n")
}

fn fine(pixels: f64) -> i32 {
    (pixels * FINE).round() as i32
}

/// What plotters cannot say.
fn extra(mark: &Mark) -> Option<String> {
    match mark {
        Mark::Text(_, font, _) if font.narrow => Some(format!("transform=\"scale({NARROW} 1)\"")),
        Mark::Line(_, pen) if !pen.dashes.is_empty() => {
            let dashes: Vec<_> = pen.dashes.iter().map(|d| fine(*d).to_string()).collect();
            Some(format!("stroke-dasharray=\"{}\"", dashes.join(" ")))
        }
        _ => None,
    }
}

fn plot(marks: &[(Xy, Mark)]) -> Result<String> {
    let cannot_draw = |cause| Error::new(format!("cannot draw the chart: {cause}"));
    let stroke = |pen: &Pen| pen.colour.stroke_width(fine(pen.width).unsigned_abs());
    let mut svg = String::new();
    // Plotters moves whatever is outside its page, and narrowed text starts outside ours.
    let area = SVGBackend::with_string(&mut svg, (1 << 30, 1 << 30)).into_drawing_area();
    for &((x, y), ref mark) in marks {
        let at = |(right, down): Xy| (fine(x + right), fine(y + down));
        let origin = at((0.0, 0.0));
        match mark {
            Mark::Block(size, fill) => {
                area.draw(&Rectangle::new([origin, at(*size)], fill.filled()))
            }
            Mark::Ring(radius, pen) => area.draw(&Circle::new(origin, fine(*radius), stroke(pen))),
            Mark::Line(points, pen) => {
                let points: Vec<_> = points.iter().copied().map(at).collect();
                area.draw(&PathElement::new(points, stroke(pen)))
            }
            Mark::Text(text, font, align) => {
                // Plotters divides sizes by 1.24 as it writes them.
                let face = font.face(f64::from(fine(font.size)) * 1.24);
                let style = face.color(&font.colour).pos(Pos::new(*align, VPos::Bottom));
                let drop = font.size * 0.36;
                let (baseline, style) = match (font.upright, font.narrow) {
                    (true, _) => (at((drop, 0.0)), style.transform(FontTransform::Rotate270)),
                    (_, true) => (at((x / NARROW - x, drop)), style),
                    _ => (at((0.0, drop)), style),
                };
                area.draw(&Text::new(tidy(text), baseline, style))
            }
        }
        .map_err(cannot_draw)?;
    }
    area.present().map_err(cannot_draw)?;
    drop(area);
    Ok(svg)
}

/// The elements of a plotters file, with the style that neighbours share said once.
/// That is a third of the size.
fn compact(svg: &str) -> String {
    let elements: Vec<_> = svg.split('<').filter_map(Element::read).collect();
    let mut compact = String::new();
    for run in elements.chunk_by(|a, b| a.style == b.style) {
        compact += &match run {
            [only] => only.write(&only.style),
            _ => {
                let members: String = run.iter().map(|element| element.write("")).collect();
                format!("<g{}>\n{members}</g>\n", run[0].style)
            }
        };
    }
    compact
}

struct Element<'a> {
    tag: &'a str,
    place: String,
    style: String,
    text: &'a str,
}

impl<'a> Element<'a> {
    /// Reads what follows a `<`. Plotters escapes brackets and quotes in text, so none misleads.
    fn read(source: &'a str) -> Option<Self> {
        let (opening, text) = source.split_once('>')?;
        let (tag, _) = opening.split_once(' ').filter(|(tag, _)| *tag != "svg")?;
        let (mut place, mut style) = (String::new(), String::new());
        let mut parts = opening[tag.len()..].split('"');
        while let (Some(name), Some(value)) = (parts.next(), parts.next()) {
            let kept = match (name.trim_matches([' ', '=']), value) {
                // Text is placed by its baseline, on which all viewers agree.
                ("dy" | "font-family", _) | ("opacity", "1") | ("stroke", "none") => continue,
                ("fill" | "stroke" | "stroke-width", _) => &mut style,
                ("font-size" | "font-weight" | "text-anchor", _) => &mut style,
                _ => &mut place,
            };
            *kept += &format!("{name}\"{value}\"");
        }
        Some(Self {
            tag,
            place,
            style,
            text: text.trim(),
        })
    }

    fn write(&self, style: &str) -> String {
        let Self {
            tag, place, text, ..
        } = self;
        match text.is_empty() {
            true => format!("<{tag}{place}{style}/>\n"),
            false => format!("<{tag}{place}{style}>{text}</{tag}>\n"),
        }
    }
}
