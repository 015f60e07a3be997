//! What plotters draws on: a backend that keeps its shapes as a picture's marks.

use std::convert::Infallible;

use plotters::coord::Shift;
use plotters::prelude::{
    Color, DrawingArea, DrawingAreaErrorKind, FontDesc, FontFamily, FontStyle, FontTransform,
    IntoDrawingArea, ShapeStyle, TextStyle,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use crate::error::{Error, Result};
use crate::render::colour::{BLACK, Colour};
use crate::render::lettering::{Font, Shaper};
use crate::render::picture::{Mark, Outline, Pen, Picture, Shape, Text};

/// The one size of a chart's type, but for its title, in points.
pub const TYPE: f32 = 11.5;
/// From one line to the next.
pub const LEADING: f32 = 13.5;
/// Plotters counts in whole units, so they are made too fine to see.
const UNITS_PER_POINT: f32 = 20.0;

pub type Area<'a> = DrawingArea<Canvas<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<Infallible>>;
type Marked<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

pub struct Canvas<'a> {
    shaper: &'a Shaper<'a>,
    picture: &'a mut Picture,
}

/// What `paint` draws on an area of this many points.
pub fn draw(
    shaper: &Shaper,
    width: f32,
    height: f32,
    paint: impl FnOnce(&Area) -> Drawn,
) -> Result<Picture> {
    let mut picture = Picture::blank(width, height);
    let canvas = Canvas {
        shaper,
        picture: &mut picture,
    };
    paint(&canvas.into_drawing_area())
        .map_err(|cause| Error::new(format!("cannot draw the chart: {cause}")))?;
    Ok(picture)
}

pub fn units(points: f32) -> i32 {
    (points * UNITS_PER_POINT).round() as i32
}

fn points(units: i32) -> f32 {
    units as f32 / UNITS_PER_POINT
}

pub fn pen(colour: Colour, width: f32) -> ShapeStyle {
    Color::stroke_width(&colour, units(width) as u32)
}

/// A label that is centred on its place.
pub fn label_style() -> TextStyle<'static> {
    let size = units(TYPE).into();
    FontDesc::new(FontFamily::SansSerif, size, FontStyle::Normal)
        .color(&BLACK)
        .pos(Pos::new(HPos::Center, VPos::Center))
}

fn colour(style: BackendColor) -> Colour {
    let (red, green, blue) = style.rgb;
    Colour(red, green, blue)
}

impl Canvas<'_> {
    fn stroke(&mut self, (x, y): BackendCoord, outline: Outline, style: &impl BackendStyle) {
        if style.color().alpha > 0.0 {
            let pen = Pen {
                colour: colour(style.color()),
                width: points(style.stroke_width() as i32),
            };
            self.picture.marks.push(Mark {
                x: points(x),
                y: points(y),
                shape: Shape::Stroke(outline, pen),
            });
        }
    }
}

impl DrawingBackend for Canvas<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let Picture { width, height, .. } = *self.picture;
        (units(width) as u32, units(height) as u32)
    }

    fn ensure_prepared(&mut self) -> Marked {
        Ok(())
    }

    fn present(&mut self) -> Marked {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Marked {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Marked {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Marked {
        let corners = path.into_iter().map(|(x, y)| (points(x), points(y)));
        self.stroke((0, 0), Outline::through(&Vec::from_iter(corners)), style);
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        fill: bool,
    ) -> Marked {
        if !fill {
            let start = (left, top);
            let corners = [start, (right, top), (right, bottom), (left, bottom), start];
            return self.draw_path(corners, style);
        }
        if left < right && top < bottom {
            let width = points(right - left);
            let height = points(bottom - top);
            let colour = colour(style.color());
            let block = Mark::block(points(left), points(top), width, height, colour);
            self.picture.marks.push(block);
        }
        Ok(())
    }

    /// Always an open ring, through which other markers show.
    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        _fill: bool,
    ) -> Marked {
        self.stroke(centre, Outline::circle(points(radius as i32)), style);
        Ok(())
    }

    /// `text` may have several lines. Upright text hangs from its place, as under an axis.
    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Marked {
        let size = points(style.size() as i32);
        let count = text.lines().count() as f32;
        let left_share = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        // From the place down to the middle of the first line.
        let first = match style.anchor().v_pos {
            VPos::Top => Text::DROP * size,
            VPos::Center => -(count - 1.0) * LEADING / 2.0,
            VPos::Bottom => -(count - 1.0) * LEADING - Text::DROP * size,
        };
        for (index, line) in text.lines().enumerate() {
            let line = self.shaper.line(line, Font::Sans);
            let mut text = Text::new(line, size, colour(style.color()));
            text.upright = matches!(style.transform(), FontTransform::Rotate270);
            let baseline = index as f32 * LEADING + Text::DROP * size;
            self.picture.marks.push(match text.upright {
                true => Mark::text(points(x) + baseline, points(y) + text.width(), text),
                false => {
                    let start = points(x) - left_share * text.width();
                    Mark::text(start, points(y) + first + baseline, text)
                }
            });
        }
        Ok(())
    }

    /// Left to itself, plotters would measure with a font of its own, or in a browser's page.
    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Marked<(u32, u32)> {
        let width = self.shaper.widest(text.lines(), Font::Sans) * style.size() as f32;
        let height = units(text.lines().count() as f32 * LEADING);
        Ok((width.ceil() as u32, height as u32))
    }
}
