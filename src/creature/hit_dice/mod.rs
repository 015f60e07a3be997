//! A creature's size, its asterisks, and its hit points.

mod hit_points;
mod size;
mod spelling;
mod token;

use std::fmt;

pub use hit_points::HitPoints;
use hit_points::LikeDice;
pub use spelling::{Assumption, HitDiceSpelling};

use crate::error::{Error, Result};
use crate::number::{self, Number};

/// Hit Dice, with one special ability for each asterisk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HitDice {
    pub hd: Number,
    pub specials: i64,
    pub spelled: Spelled,
    /// Whether a list gave them as the least of more, as in `12+`.
    pub or_more: bool,
}

/// What a spelling of Hit Dice says of hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spelled {
    /// The usual dice and these, as in `3+1` and `10+1d4`.
    Extra(HitPoints),
    /// These alone, as in `4d12+3` and `1d4 hp`.
    Whole(HitPoints),
}

impl Spelled {
    pub const NOTHING: Self = Self::Extra(HitPoints::NONE);
}

impl HitDice {
    pub const ONE: Self = Self::plain(Number::ONE);

    /// With no asterisks, and the usual hit points.
    pub const fn plain(hd: Number) -> Self {
        Self {
            hd,
            specials: 0,
            or_more: false,
            spelled: Spelled::NOTHING,
        }
    }

    /// Checks the limits.
    pub fn new(hd: Number, specials: i64) -> Result<Self> {
        if hd < Number::new(1, 100) || hd > Number::from(1000) {
            let hd = number::decimal(hd);
            return Err(Error::new(format!(
                "{hd} HD is outside the limit of 1/100 to 1,000"
            )));
        }
        Self::plain(hd).with_specials(specials)
    }

    pub fn with_specials(self, specials: i64) -> Result<Self> {
        if !(0..=100).contains(&specials) {
            return Err(Error::new(format!(
                "{specials} special abilities is outside the limit of 0 to 100"
            )));
        }
        Ok(Self { specials, ..self })
    }

    /// As a rule without hit points sees them: `3+1` and `3d12` are both `3`.
    pub fn without_hit_points(self) -> Self {
        Self {
            spelled: Spelled::NOTHING,
            ..self
        }
    }

    /// Unless they are spelled out: 1d8 for each whole HD, or 1d4 under 1 HD, and any extra.
    pub fn hit_points(&self) -> HitPoints {
        match self.spelled {
            Spelled::Whole(hit_points) => hit_points,
            Spelled::Extra(extra) => extra.after(match self.hd.to_integer() {
                0 => LikeDice { count: 1, sides: 4 },
                count => LikeDice { count, sides: 8 },
            }),
        }
    }

    /// As a book prints them, with the 1 of `5+1*`.
    pub fn stat_line(&self) -> String {
        let extra = match self.spelled {
            // A true minus sign keeps a spreadsheet from taking `1-1` for a date.
            Spelled::Extra(extra) if extra != HitPoints::NONE => {
                format!("+{extra}").replace("+-", "−")
            }
            _ => String::new(),
        };
        let more = if self.or_more { "+" } else { "" };
        format!("{}{extra}{more}{}", self.size(), self.asterisks())
    }

    /// With all that tells their hit points apart: `3+1*`, `3d12`.
    pub fn spelling(&self) -> String {
        match self.spelled {
            Spelled::Whole(points) if points.dice().next().is_some() => {
                format!("{points}{}", self.asterisks())
            }
            Spelled::Whole(points) => format!("{points} hp{}", self.asterisks()),
            Spelled::Extra(_) => self.stat_line(),
        }
    }

    fn size(&self) -> String {
        // Books write `1/2`, but `3/2` would be taken for a list.
        if *self.hd.numer() == 1 {
            self.hd.to_string()
        } else {
            number::exactly(self.hd)
        }
    }

    fn asterisks(&self) -> String {
        "*".repeat(self.specials.try_into().unwrap_or(0))
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&(self.size() + &self.asterisks()))
    }
}
