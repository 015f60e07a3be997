//! Sizes of paper, and the part of a page that holds type.

use std::str::FromStr;

use serde::Deserialize;

use crate::error::{Error, Result};

const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;
const SHORTEST_SIDE: f32 = 2.0 * INCH;
const LONGEST_SIDE: f32 = 48.0 * INCH;
/// Book printers ask for this much clear at every edge. A narrower page is a card, and no book.
const BOOK_MARGIN: f32 = 0.5 * INCH;
const NARROWEST_BOOK: f32 = 5.0 * INCH;
const PAGE_NUMBER: f32 = 16.0;

/// Each name, with its width and height.
const NAMED: [(&str, f32, f32); 9] = [
    ("a4", 210.0 * MILLIMETRE, 297.0 * MILLIMETRE),
    ("letter", 8.5 * INCH, 11.0 * INCH),
    ("a5", 148.0 * MILLIMETRE, 210.0 * MILLIMETRE),
    ("half-letter", 5.5 * INCH, 8.5 * INCH),
    ("a3", 297.0 * MILLIMETRE, 420.0 * MILLIMETRE),
    ("a6", 105.0 * MILLIMETRE, 148.0 * MILLIMETRE),
    ("b5", 176.0 * MILLIMETRE, 250.0 * MILLIMETRE),
    ("legal", 8.5 * INCH, 14.0 * INCH),
    ("tabloid", 11.0 * INCH, 17.0 * INCH),
];

const UNITS: [(&str, f32); 7] = [
    ("in", INCH),
    ("inch", INCH),
    ("inches", INCH),
    ("\"", INCH),
    ("mm", MILLIMETRE),
    ("cm", 10.0 * MILLIMETRE),
    ("pt", 1.0),
];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Paper {
    width: f32,
    height: f32,
    /// A size that is given in figures is a book's own, so it is not turned unasked.
    pub(in crate::render) may_turn: bool,
}

/// The part of a page inside its margins.
#[derive(Clone, Copy)]
pub struct Frame {
    pub width: f32,
    pub height: f32,
    pub margin: f32,
    /// The margin under it, which holds the page's number.
    pub foot: f32,
}

impl Frame {
    pub fn page_height(self) -> f32 {
        self.margin + self.height + self.foot
    }
}

impl Paper {
    fn named((_, width, height): (&str, f32, f32)) -> Self {
        Self {
            width,
            height,
            may_turn: true,
        }
    }

    pub(in crate::render) fn frame(self, landscape: Option<bool>) -> Frame {
        let short = self.width.min(self.height);
        let long = self.width.max(self.height);
        let is_wide = landscape.unwrap_or(self.width > self.height);
        let mut margin = short / 12.0;
        let mut foot = margin;
        if short >= NARROWEST_BOOK {
            margin = margin.max(BOOK_MARGIN);
            foot = margin.max(BOOK_MARGIN + PAGE_NUMBER);
        }
        Frame {
            width: if is_wide { long } else { short } - 2.0 * margin,
            height: if is_wide { short } else { long } - margin - foot,
            margin,
            foot,
        }
    }

    /// Of ordinary prose: 10 points on half-letter, and 11½ on A4.
    pub(in crate::render) fn type_size(self) -> f32 {
        7.0 + self.width.min(self.height) / 132.0
    }
}

impl Default for Paper {
    fn default() -> Self {
        Self::named(NAMED[0])
    }
}

impl FromStr for Paper {
    type Err = Error;

    /// A name, or a width and height such as `6x9in` or `148 mm × 210 mm`.
    fn from_str(typed: &str) -> Result<Self> {
        let text: String = typed.to_lowercase().split_whitespace().collect();
        let is_called = |name: &str| name == text || name.replace('-', "") == text;
        if let Some(named) = NAMED.into_iter().find(|(name, ..)| is_called(name)) {
            return Ok(Self::named(named));
        }
        let sides = text.split_once(['x', '×']);
        let sides = sides.and_then(|(width, height)| side(width).zip(side(height)));
        let Some((width, height)) = sides else {
            let names = NAMED.map(|(name, ..)| name).join(", ");
            return Err(
                Error::new(format!("`{typed}` is not a size of paper")).help(format!(
                    "give a size such as 6x9in or 148x210mm, or one of {names}"
                )),
            );
        };
        let Some(unit) = height.unit else {
            return Err(Error::new(format!("the paper size `{typed}` has no unit"))
                .help("end it with in, mm, cm or pt, as in 6x9in"));
        };
        let width = width.number * width.unit.unwrap_or(unit);
        let height = height.number * unit;
        if width.min(height) < SHORTEST_SIDE || width.max(height) > LONGEST_SIDE {
            return Err(Error::new(format!(
                "each side of the paper must be from 2 to 48 inches (51 to 1,219 mm), unlike `{typed}`"
            )));
        }
        Ok(Self {
            width,
            height,
            may_turn: false,
        })
    }
}

impl TryFrom<String> for Paper {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self> {
        typed.parse()
    }
}

struct Side {
    number: f32,
    /// In points.
    unit: Option<f32>,
}

fn side(text: &str) -> Option<Side> {
    let is_figure = |character: char| character.is_ascii_digit() || ".,".contains(character);
    let unit = text.trim_start_matches(is_figure);
    let number = text.strip_suffix(unit)?.replace(',', ".").parse().ok()?;
    let unit = match unit {
        "" => None,
        _ => Some(UNITS.iter().find(|(name, _)| *name == unit)?.1),
    };
    Some(Side { number, unit })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(typed: &str) -> [f32; 2] {
        let paper: Paper = typed.parse().unwrap();
        [paper.width.round(), paper.height.round()]
    }

    #[test]
    fn a_size_is_read_as_people_write_it() {
        for typed in [
            "6x9in",
            "6 × 9 in",
            "6inX9in",
            "6\"x9\"",
            "432x648pt",
            "15,24x22.86cm",
        ] {
            assert_eq!(size(typed), [432.0, 648.0], "{typed}");
        }
        assert_eq!(size("148x210mm"), size("A5"));
        assert_eq!(size("Half Letter"), size("5.5x8.5in"));
        assert_eq!(size("9x6in"), [648.0, 432.0]);
    }

    #[test]
    fn a_bad_size_is_refused_with_its_cause() {
        for (typed, cause) in [
            ("6x9", "has no unit"),
            ("6x9mm", "from 2 to 48 inches"),
            ("148x210in", "from 2 to 48 inches"),
            ("6x9ft", "not a size"),
            ("-6x9in", "not a size"),
            ("nanxinfin", "not a size"),
            ("", "not a size"),
        ] {
            let error = typed.parse::<Paper>().unwrap_err();
            assert!(error.cause().contains(cause), "{typed}: {error}");
        }
    }
}
