//! Hit Dice as a stat block spells them: one size, a range or a list. A spelling that could mean
//! two things is refused.

use super::size::{self, size};
use super::token::HitDiceToken::{self, *};
use super::token::tokens;
use super::{HitDice, Spelled};
use crate::error::{Error, Result};
use crate::number::Number;
use crate::spreadsheet::date;
use crate::spreadsheet::limits::{MOST_CHARACTERS, shortened};

/// What a spelling means.
pub struct HitDiceSpelling {
    /// From the lowest up.
    pub all: Vec<HitDice>,
    pub assumption: Option<Assumption>,
}

/// What had to be assumed, where a spelling gives no definite size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    /// `12 or more` is 12.
    LeastOfMore,
    /// `0` is ½.
    ZeroIsHalf,
}

impl HitDice {
    /// A range or a list gives several, from the lowest up.
    pub fn parse(spelling: &str) -> Result<Vec<Self>> {
        Ok(HitDiceSpelling::read(spelling)?.all)
    }
}

impl HitDiceSpelling {
    pub fn read(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Error::new("no HD is given"));
        }
        let cause = if text.chars().count() > MOST_CHARACTERS {
            format!("it is longer than the limit of {MOST_CHARACTERS} characters")
        } else if date::is_written(text) {
            date::CAUSE.into()
        } else {
            match Self::of_words(text) {
                Ok(spelling) => return Ok(spelling),
                // No number of HD is this large, so saying what it may be costs nothing.
                Err(error) if date::is_serial(text) => {
                    format!("{}, and {}", error.cause(), date::CAUSE)
                }
                Err(error) => error.cause(),
            }
        };
        let text = shortened(text);
        Err(Error::new(format!("cannot read the HD `{text}`: {cause}")))
    }

    fn of_words(text: &str) -> Result<Self> {
        if let Some(size) = stated_twice(text) {
            return Ok(Self {
                all: vec![size],
                assumption: None,
            });
        }
        let mut tokens = without_brackets(&tokens(text)?)?;
        let last = tokens.iter().rposition(|token| *token != Asterisk);
        let assumption = match last.map(|at| (at, tokens[at])) {
            Some((at, Plus | OrMore)) => {
                tokens.remove(at);
                Some(Assumption::LeastOfMore)
            }
            Some((0, Whole(0))) => {
                tokens[0] = Decimal(Number::new(1, 2));
                Some(Assumption::ZeroIsHalf)
            }
            _ => None,
        };
        let all = several(&tokens)?;
        Ok(Self { all, assumption })
    }
}

/// `4 HD; 3d8+1d10+2`, where the dice agree with the number.
fn stated_twice(text: &str) -> Option<HitDice> {
    let (number, dice) = text.split_once(';')?;
    let [number, dice] = [number, dice].map(|part| single(&tokens(part).ok()?).ok());
    let (number, dice) = number.zip(dice)?;
    let agrees = number.hd == dice.hd && matches!(dice.spelled, Spelled::Whole(_));
    agrees.then_some(HitDice {
        specials: number.specials.max(dice.specials),
        ..dice
    })
}

fn several(tokens: &[HitDiceToken]) -> Result<Vec<HitDice>> {
    let find = |wanted| tokens.iter().position(|token| *token == wanted);
    if let Some(at) = find(To)
        && !tokens.ends_with(&[Hp])
    {
        return range(&tokens[..at], &tokens[at + 1..]);
    }
    // `3-5d8` runs from 3d8 to 5d8.
    if let [Whole(least), Dash, Whole(most), D, ..] = tokens
        && least < most
    {
        return range(&[&tokens[..1], &tokens[3..]].concat(), &tokens[2..]);
    }
    // `2-4` is a range, and `3-1` is a hit point less.
    let mut signs = tokens.to_vec();
    signs.retain(|token| *token != Asterisk);
    if let ([low, Dash, high], Some(at)) = (&signs[..], find(Dash))
        && size::number(&[*high])? > size::number(&[*low])?
    {
        return range(&tokens[..at], &tokens[at + 1..]);
    }
    // One slash makes a fraction, and more make a list.
    let slashes = tokens.iter().filter(|token| **token == Slash).count();
    let between = if slashes > 1 && !tokens.contains(&Or) {
        Slash
    } else {
        Or
    };
    list(tokens.split(|token| *token == between))
}

/// Each size of a range or a list may have brackets after it.
fn without_brackets(tokens: &[HitDiceToken]) -> Result<Vec<HitDiceToken>> {
    let unmatched = || Error::new("its brackets do not match");
    let mut kept = Vec::new();
    let mut rest = tokens;
    while let Some(open) = rest.iter().position(|token| *token == Open) {
        let length = rest[open..].iter().position(|token| *token == Close);
        let close = open + length.ok_or_else(unmatched)?;
        let joint = rest[..open]
            .iter()
            .rposition(|token| matches!(token, To | Or));
        let start = joint.map_or(0, |joint| joint + 1);
        kept.extend(&rest[..start]);
        kept.extend(meant(&rest[start..open], &rest[open + 1..close])?);
        rest = &rest[close + 1..];
        let next = rest.iter().find(|token| **token != Asterisk);
        if !matches!(next, None | Some(To | Or | OrMore)) {
            return Err(unclear_brackets());
        }
    }
    if rest.contains(&Close) {
        return Err(unmatched());
    }
    kept.extend(rest);
    Ok(kept)
}

/// Brackets hold hit points, an attack bonus or a remark, except in `45 (6d8+18)`, where they
/// hold the HD.
fn meant<'a>(before: &'a [HitDiceToken], inside: &'a [HitDiceToken]) -> Result<&'a [HitDiceToken]> {
    if inside.contains(&Asterisk) {
        return Err(unclear_brackets());
    }
    let is_number = |token: &HitDiceToken| matches!(token, Whole(_) | Decimal(_));
    let before_label = before.strip_prefix(&[Hp]).unwrap_or(before);
    match (before_label, inside) {
        ([Whole(outer), rest @ ..], [Whole(count), D, ..]) if !rest.contains(&D) => {
            let dice = inside.strip_suffix(&[Hp]).unwrap_or(inside);
            let can_roll = size::hit_points(dice)
                .is_ok_and(|points| (points.least()..=points.most()).contains(outer));
            if matches!(rest, [] | [Hp]) && can_roll {
                Ok(dice)
            } else if outer == count {
                Ok(before)
            } else {
                Err(unclear_brackets())
            }
        }
        (_, [Plus | Dash, Whole(_)]) => Ok(before),
        _ if inside.iter().any(is_number) == inside.contains(&Hp) => Ok(before),
        _ => Err(unclear_brackets()),
    }
}

fn unclear_brackets() -> Error {
    Error::new("what its brackets hold is unclear")
}

fn range(low: &[HitDiceToken], high: &[HitDiceToken]) -> Result<Vec<HitDice>> {
    let ends = list([low, high].into_iter())?;
    let low = ends[0];
    let high = ends[1];
    if !low.hd.is_integer() || !high.hd.is_integer() {
        return Err(Error::new(
            "a range needs whole numbers; write a list, such as `½ or 1`",
        ));
    }
    if low.specials != high.specials {
        return Err(Error::new("the ends of the range have different asterisks"));
    }
    let between = (low.hd.to_integer() + 1..high.hd.to_integer()).map(|hd| HitDice {
        hd: hd.into(),
        spelled: spelled_between(low.spelled, high.spelled, hd),
        ..low
    });
    Ok([low].into_iter().chain(between).chain([high]).collect())
}

/// Those between the ends of a range have other hit points only if both ends agree on them.
fn spelled_between(low: Spelled, high: Spelled, hd: i64) -> Spelled {
    match (low, high) {
        (Spelled::Whole(low), Spelled::Whole(high))
            if low.with_count(hd) == high.with_count(hd) =>
        {
            Spelled::Whole(low.with_count(hd))
        }
        _ if low == high => low,
        _ => Spelled::NOTHING,
    }
}

/// Asterisks after the last alone belong to all.
fn list<'a>(items: impl Iterator<Item = &'a [HitDiceToken]>) -> Result<Vec<HitDice>> {
    let mut all: Vec<HitDice> = items.map(single).collect::<Result<_>>()?;
    if !all.is_sorted_by(|lower, higher| lower.hd < higher.hd) {
        return Err(Error::new("a range or list must run from the lowest HD up"));
    }
    if let Some((last, others)) = all.split_last_mut() {
        if others.iter().all(|other| other.specials == 0) {
            for other in others {
                other.specials = last.specials;
            }
        } else if last.specials == 0 {
            return Err(Error::new("it is unclear which HD the asterisks belong to"));
        }
    }
    Ok(all)
}

fn single(tokens: &[HitDiceToken]) -> Result<HitDice> {
    let is_asterisk = |token: &&HitDiceToken| **token == Asterisk;
    let first = tokens
        .iter()
        .take_while(|token| !is_asterisk(token))
        .count();
    let (before, rest) = tokens.split_at(first);
    let asterisks = rest.iter().take_while(is_asterisk).count();
    let after = &rest[asterisks..];
    if !matches!((before, after), (_, []) | ([_], [Plus | Dash, Whole(_)])) {
        return Err(Error::new(
            "its asterisks must come together, after the number",
        ));
    }
    size(&[before, after].concat())?.with_specials(asterisks as i64)
}
