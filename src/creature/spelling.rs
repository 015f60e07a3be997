//! What each way of spelling Hit Dice means. One that could mean two things is refused.

use num_traits::CheckedAdd;

use super::HitDice;
use super::token::Token::{self, *};
use super::token::tokens;
use crate::error::{Error, Result};
use crate::number::Number;

/// A creature given only hit points has half a Hit Die, if it can have no more than this.
const FEW_HIT_POINTS: i64 = 6;

pub fn read(spelling: &str) -> Result<Vec<HitDice>> {
    let tokens = without_brackets(&tokens(spelling)?)?;
    if let Some(at) = tokens.iter().position(|token| *token == To)
        && !tokens.ends_with(&[Hp])
    {
        return range(&tokens[..at], &tokens[at + 1..]);
    }
    if let [low, Dash, high, asterisks @ ..] = &tokens[..]
        && asterisks.iter().all(|token| *token == Asterisk)
        && size(&[*high])? > size(&[*low])?
    {
        return range(&[*low], &tokens[2..]);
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

/// The hit points that are added in a spelling such as `3+1**` or `1-1`, and else 0.
pub fn extra_hit_points(spelling: &str) -> i64 {
    let mut tokens = tokens(spelling)
        .and_then(|tokens| without_brackets(&tokens))
        .unwrap_or_default();
    tokens.retain(|token| *token != Asterisk);
    match tokens[..] {
        [Whole(_), Plus, Whole(more)] => more,
        [Whole(hd), Dash, Whole(less)] if less <= hd => -less,
        _ => 0,
    }
}

/// Brackets hold hit points or an attack bonus, except in `45 (6d8+18)`, where they hold the HD.
fn without_brackets(tokens: &[Token]) -> Result<Vec<Token>> {
    let find = |wanted| tokens.iter().position(|token| *token == wanted);
    let (before, inside, after) = match (find(Open), find(Close)) {
        (None, None) => return Ok(tokens.to_vec()),
        (Some(open), Some(close)) if open < close => (
            &tokens[..open],
            &tokens[open + 1..close],
            &tokens[close + 1..],
        ),
        _ => return Err(Error::new("its brackets do not match")),
    };
    let unclear = || Error::new("what its brackets hold is unclear");
    if after.iter().any(|token| *token != Asterisk) || inside.contains(&Asterisk) {
        return Err(unclear());
    }
    let kept = match (before, inside) {
        ([Whole(outer), rest @ ..], [Whole(count), D, ..]) if !rest.contains(&D) => {
            let dice = inside.strip_suffix(&[Hp]).unwrap_or(inside);
            if matches!(rest, [] | [Hp]) && average(dice) == Some(*outer) {
                dice
            } else if outer == count {
                before
            } else {
                return Err(unclear());
            }
        }
        (_, [Plus | Dash, Whole(_)] | [Hp, Whole(_), ..] | [.., Whole(_), Hp]) => before,
        _ => return Err(unclear()),
    };
    Ok([kept, after].concat())
}

/// Rounded down, as stat blocks print it.
fn average(dice: &[Token]) -> Option<i64> {
    let (count, sides, extra) = match *dice {
        [Whole(count), D, Whole(sides)] => (count, sides, 0),
        [Whole(count), D, Whole(sides), Plus, Whole(extra)] => (count, sides, extra),
        [Whole(count), D, Whole(sides), Dash, Whole(less)] => (count, sides, -less),
        _ => return None,
    };
    (count.checked_mul(sides.checked_add(1)?)? / 2).checked_add(extra)
}

fn range(low: &[Token], high: &[Token]) -> Result<Vec<HitDice>> {
    let ends = list([low, high].into_iter())?;
    let (low, high) = (ends[0], ends[1]);
    if !low.hd.is_integer() || !high.hd.is_integer() {
        return Err(Error::new(
            "a range needs whole numbers; write a list, such as `½ or 1`",
        ));
    }
    if low.specials != high.specials {
        return Err(Error::new("the ends of the range have different asterisks"));
    }
    let all = low.hd.to_integer()..=high.hd.to_integer();
    Ok(all
        .map(|hd| HitDice {
            hd: hd.into(),
            ..low
        })
        .collect())
}

/// Asterisks after the last alone belong to all.
fn list<'a>(items: impl Iterator<Item = &'a [Token]>) -> Result<Vec<HitDice>> {
    let mut all: Vec<HitDice> = items.map(single).collect::<Result<_>>()?;
    if !all.is_sorted_by(|a, b| a.hd < b.hd) {
        return Err(Error::new("a range or list must run from the lowest HD up"));
    }
    if let Some((last, others)) = all.split_last_mut() {
        if others.iter().all(|one| one.specials == 0) {
            others
                .iter_mut()
                .for_each(|one| one.specials = last.specials);
        } else if last.specials == 0 {
            return Err(Error::new("it is unclear which HD the asterisks belong to"));
        }
    }
    Ok(all)
}

fn single(tokens: &[Token]) -> Result<HitDice> {
    let is_asterisk = |token: &Token| *token == Asterisk;
    let (before, rest) = tokens.split_at(tokens.iter().take_while(|t| !is_asterisk(t)).count());
    let (asterisks, after) = rest.split_at(rest.iter().take_while(|t| is_asterisk(t)).count());
    match (before, after) {
        (_, []) | ([_], [Plus, Whole(_)]) => {}
        ([Whole(hd)], [Dash, Whole(less)]) if less <= hd => {}
        _ => {
            return Err(Error::new(
                "its asterisks must come together, after the number",
            ));
        }
    }
    HitDice::new(hd(before)?, asterisks.len() as i64)
}

/// Extra or missing hit points do not change HD.
fn hd(tokens: &[Token]) -> Result<Number> {
    match tokens {
        [hd @ .., Plus, Whole(_)]
        | [hd @ .., Plus, Whole(_), Hp]
        | [hd @ .., Plus, Whole(_), D | Dash, Whole(_), Hp] => match hd {
            [_, D, _] if tokens.ends_with(&[Hp]) => Err(only_hit_points()),
            [count @ .., D, Whole(1..)] => dice(count),
            _ => size(hd),
        },
        [Whole(most), Hp] | [Whole(1), D | Dash | To, Whole(most), Hp] | [D, Whole(most), Hp]
            if (1..=FEW_HIT_POINTS).contains(most) =>
        {
            Ok(Number::new(1, 2))
        }
        [.., Hp] | [Hp, ..] => Err(only_hit_points()),
        [count @ .., D, Whole(1..)] | [count @ .., D, Whole(1..), Dash, Whole(_)] => dice(count),
        [Whole(hd), Dash, Whole(less)] if less <= hd => Ok((*hd).into()),
        _ => size(tokens),
    }
}

fn only_hit_points() -> Error {
    Error::new("it gives hit points, not Hit Dice")
}

/// How many dice: `4` in `4d8`, or `1/2` in `1/2 d8`.
fn dice(count: &[Token]) -> Result<Number> {
    match size(count)? {
        count if count.is_integer() || count < 1.into() => Ok(count),
        _ => Err(unknown()),
    }
}

fn size(tokens: &[Token]) -> Result<Number> {
    let mixed = |whole: i64, part: Number| part.checked_add(&whole.into()).ok_or_else(unknown);
    match *tokens {
        [Whole(hd)] => Ok(hd.into()),
        [Decimal(hd)] => Ok(hd),
        [Whole(1), Slash, Whole(parts @ 1..)] => Ok(Number::new(1, parts)),
        [Whole(a), Slash, Whole(b @ 1..)] => Err(Error::new(format!(
            "it could be a fraction or a list; write a decimal, or `{} or {}`",
            a.min(b),
            a.max(b)
        ))),
        [Whole(whole), Decimal(part)] if part < 1.into() => mixed(whole, part),
        [Whole(whole), Whole(a), Slash, Whole(b)] if a < b => mixed(whole, Number::new(a, b)),
        _ => Err(unknown()),
    }
}

fn unknown() -> Error {
    Error::new("it is not spelled like `2`, `3+1**`, `1/2`, `4d8` or `7 to 9`")
}
