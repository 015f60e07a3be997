//! Hit points, as dice and a number to add.

use std::fmt;

use crate::error::{Error, Result};
use crate::text::thousands;

/// A race and three classes.
const MOST_KINDS_OF_DICE: usize = 4;
/// Of dice, of sides, or of points to add. It keeps every sum far from overflowing.
const LARGEST: i64 = 1_000_000;

/// `4d12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LikeDice {
    pub count: i64,
    pub sides: i64,
}

/// `8d12 + 10d8 + 3`, or just `13`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HitPoints {
    /// Counts and sides, with room left for the usual dice. A count of 0 is an unused place.
    dice: [(u32, u32); MOST_KINDS_OF_DICE + 1],
    pub plus: i64,
}

impl HitPoints {
    pub const NONE: Self = Self {
        dice: [(0, 0); MOST_KINDS_OF_DICE + 1],
        plus: 0,
    };

    pub fn dice(&self) -> impl Iterator<Item = LikeDice> + use<> {
        let used = self.dice.into_iter().filter(|&(count, _)| count > 0);
        used.map(|(count, sides)| LikeDice {
            count: count.into(),
            sides: sides.into(),
        })
    }

    pub fn least(&self) -> i64 {
        self.plus + self.dice().map(|dice| dice.count).sum::<i64>()
    }

    pub fn most(&self) -> i64 {
        self.plus + self.dice().map(|dice| dice.count * dice.sides).sum::<i64>()
    }

    pub(super) fn add_points(&mut self, points: i64) -> Result<()> {
        within_limit(points.abs())?;
        self.plus += points;
        Ok(())
    }

    pub(super) fn add_dice(&mut self, dice: LikeDice) -> Result<()> {
        let count = within_limit(dice.count)?;
        let sides = within_limit(dice.sides)?;
        let places = &mut self.dice[1..];
        let place = places
            .iter_mut()
            .find(|place| place.0 == 0 || place.1 == sides)
            .ok_or_else(|| {
                Error::new(format!(
                    "it passes the limit of {MOST_KINDS_OF_DICE} kinds of dice"
                ))
            })?;
        *place = (place.0 + count, sides);
        Ok(())
    }

    /// With so many of its first kind of dice.
    pub(super) fn with_count(mut self, count: i64) -> Self {
        self.dice[1].0 = count as u32;
        self
    }

    /// The same, following the dice that a creature's HD give it.
    pub(super) fn after(mut self, usual: LikeDice) -> Self {
        self.dice[0] = (usual.count as u32, usual.sides as u32);
        self
    }
}

fn within_limit(number: i64) -> Result<u32> {
    if (0..=LARGEST).contains(&number) {
        return Ok(number as u32);
    }
    Err(Error::new(format!(
        "{number} is past the limit of {}",
        thousands(LARGEST)
    )))
}

impl fmt::Display for HitPoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice: Vec<String> = self
            .dice()
            .map(|dice| format!("{}d{}", dice.count, dice.sides))
            .collect();
        match self.plus {
            plus if dice.is_empty() => write!(f, "{plus}"),
            0 => write!(f, "{}", dice.join("+")),
            plus => write!(f, "{}{plus:+}", dice.join("+")),
        }
    }
}
