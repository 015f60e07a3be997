//! One size, without its asterisks: `3+1`, `1/2`, `4d12+3` or `1d4 hp`.

use num_traits::CheckedAdd;

use super::hit_points::{HitPoints, LikeDice};
use super::token::HitDiceToken::{self, *};
use super::token::tokens;
use super::{HitDice, Spelled};
use crate::creature::appearing::dice_for;
use crate::error::{Error, Result};
use crate::number::Number;

/// A creature given only hit points has half a Hit Die, if it can have no more than this.
const FEW_HIT_POINTS: i64 = 6;

pub fn size(tokens: &[HitDiceToken]) -> Result<HitDice> {
    let unlabelled = tokens.strip_suffix(&[Hp]).unwrap_or(tokens);
    let is_labelled = tokens.ends_with(&[Hp]);
    let sign = unlabelled
        .iter()
        .position(|token| matches!(token, Plus | Dash));
    let (first, rest) = unlabelled.split_at(sign.unwrap_or(unlabelled.len()));
    let (hd, spelled) = match (first, rest) {
        ([Hp, ..], _) => return Err(only_hit_points()),
        _ if is_labelled && (first.contains(&D) || !rest.starts_with(&[Plus])) => {
            (Number::new(1, 2), Spelled::Whole(few(unlabelled)?))
        }
        ([Whole(1), D, Whole(1..), Slash, Whole(parts @ 2..)], _) => {
            (Number::new(1, *parts), Spelled::Extra(added(rest)?))
        }
        // Racial and class dice add up.
        ([Whole(_), D, Whole(_)], _) => {
            let points = hit_points(unlabelled)?;
            let count: i64 = points.dice().map(|dice| dice.count).sum();
            (count.into(), Spelled::Whole(points))
        }
        ([part @ .., D, Whole(1..)], _) if number(part)? < Number::ONE => {
            (number(part)?, Spelled::Extra(added(rest)?))
        }
        ([Whole(hd)], [Dash, Whole(less)]) if less <= hd => {
            (number(first)?, Spelled::Extra(added(rest)?))
        }
        // `8+1-2` adds one or two hit points, but `4+1-6` may run from 4+1 to 6 HD.
        (_, [Plus, Whole(least), Dash, Whole(most)])
            if is_labelled || number(first)? >= (*most).into() =>
        {
            (number(first)?, Spelled::Extra(between(*least, *most)?))
        }
        (_, [] | [Plus, Whole(_)] | [Plus, Whole(_), D, ..] | [Plus, D, ..]) => {
            (number(first)?, Spelled::Extra(added(rest)?))
        }
        _ => return Err(unknown()),
    };
    Ok(HitDice {
        spelled,
        ..HitDice::new(hd, 0)?
    })
}

impl HitPoints {
    /// `13`, `4d8+1`, or a stat block's `22 (5d8)`, whose dice are what is rolled.
    pub fn parse(text: &str) -> Result<Self> {
        let mut tokens = tokens(text)?;
        tokens.retain(|token| *token != Hp);
        match &tokens[..] {
            [Whole(_), Open, dice @ .., Close] if dice.contains(&D) => hit_points(dice),
            [Whole(least), Dash | To, Whole(most)] => return between(*least, *most),
            tokens => hit_points(tokens),
        }
        .map_err(|_| Error::new("hit points are written like `13`, `4d8+1` or `22 (5d8)`"))
    }
}

/// A sum of dice and numbers.
pub fn hit_points(tokens: &[HitDiceToken]) -> Result<HitPoints> {
    added(&[&[Plus], tokens].concat())
}

/// Dice and numbers, each after its sign.
fn added(mut tokens: &[HitDiceToken]) -> Result<HitPoints> {
    let mut points = HitPoints::NONE;
    loop {
        tokens = match *tokens {
            [] => return Ok(points),
            [
                Plus,
                Whole(count @ 1..),
                D,
                Whole(sides @ 1..),
                ref rest @ ..,
            ] => {
                points.add_dice(LikeDice { count, sides })?;
                rest
            }
            [Plus, D, Whole(sides @ 1..), ref rest @ ..] => {
                points.add_dice(LikeDice { count: 1, sides })?;
                rest
            }
            [Plus, Whole(more), ref rest @ ..] => {
                points.add_points(more)?;
                rest
            }
            [Dash, Whole(less), ref rest @ ..] => {
                points.add_points(-less)?;
                rest
            }
            _ => return Err(unknown()),
        };
    }
}

/// The dice that old books mean by a range of hit points.
fn between(least: i64, most: i64) -> Result<HitPoints> {
    let dice = match least {
        _ if least < 1 || most <= least => return Err(unknown()),
        1 => format!("1d{most}"),
        _ if most - least == 1 => format!("1d2+{}", least - 1),
        _ => dice_for(least, most)?,
    };
    hit_points(&tokens(&dice)?)
}

/// The hit points of a creature too small to have Hit Dice.
fn few(tokens: &[HitDiceToken]) -> Result<HitPoints> {
    let points = match *tokens {
        [Whole(least), Dash | To, Whole(most)] => between(least, most),
        _ => hit_points(tokens),
    };
    let are_few = |points: &HitPoints| (1..=FEW_HIT_POINTS).contains(&points.most());
    points.ok().filter(are_few).ok_or_else(only_hit_points)
}

fn only_hit_points() -> Error {
    Error::new("it gives hit points, not Hit Dice")
}

/// `2`, `0.5`, `1/2` or `1 1/2`.
pub fn number(tokens: &[HitDiceToken]) -> Result<Number> {
    let mixed = |whole: i64, part: Number| part.checked_add(&whole.into()).ok_or_else(unknown);
    match *tokens {
        [Whole(hd)] => Ok(hd.into()),
        [Decimal(hd)] => Ok(hd),
        [Whole(1), Slash, Whole(parts @ 1..)] => Ok(Number::new(1, parts)),
        [Whole(above), Slash, Whole(below @ 1..)] => Err(Error::new(format!(
            "it could be a fraction or a list; write a decimal, or `{} or {}`",
            above.min(below),
            above.max(below)
        ))),
        [Whole(whole), Decimal(part)] if part < Number::ONE => mixed(whole, part),
        [Whole(whole), Whole(above), Slash, Whole(below)] if above < below => {
            mixed(whole, Number::new(above, below))
        }
        _ => Err(unknown()),
    }
}

fn unknown() -> Error {
    Error::new("it is not spelled like `2`, `3+1**`, `1/2`, `4d8` or `7 to 9`")
}
