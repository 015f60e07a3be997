//! The words and signs that Hit Dice are spelled with.

use crate::creature::numeral::{in_ascii_digits, plain};
use crate::error::{Error, Result};
use crate::number::{self, Number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitDiceToken {
    Whole(i64),
    /// `0.5` or `½`.
    Decimal(Number),
    Asterisk,
    Plus,
    Dash,
    Slash,
    /// `or`, or a comma.
    Or,
    To,
    /// `or more`, `and up`.
    OrMore,
    D,
    Hp,
    Open,
    Close,
    /// Any other word, inside brackets.
    Word,
}

pub fn tokens(spelling: &str) -> Result<Vec<HitDiceToken>> {
    let spelling = in_ascii_digits(spelling).to_lowercase();
    let spelling = without_decimal_comma(without_source(without_remark(&spelling)))?;
    let mut tokens = Vec::new();
    let mut in_brackets = false;
    let mut rest = spelling.trim_start();
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(first_piece(rest));
        match token(piece) {
            Ok(None) => {}
            Ok(Some(token)) => {
                in_brackets =
                    token == HitDiceToken::Open || in_brackets && token != HitDiceToken::Close;
                tokens.push(token);
            }
            Err(_) if in_brackets && !piece.contains(is_digit) => tokens.push(HitDiceToken::Word),
            Err(error) => return Err(error),
        }
        rest = after.trim_start();
    }
    // `7, 8, or 9`.
    tokens.dedup_by(|next, last| next == last && *next == HitDiceToken::Or);
    Ok(tokens)
}

/// Stat blocks go on after their hit points: `63 (6d8+36); regenerates 5`.
fn without_remark(spelling: &str) -> &str {
    let is_remark = |text: &str| {
        let text = text.trim_start_matches([' ', ',', ';']);
        let word = &text[..first_piece(text)];
        word.starts_with(char::is_alphabetic) && token(word).is_err() && !text.contains("hd")
    };
    let ends = spelling.match_indices([';', ')']);
    ends.map(|(at, mark)| spelling.split_at(at + mark.len()))
        .find(|(_, after)| is_remark(after))
        .map_or(spelling, |(before, _)| before.trim_end_matches(';'))
}

/// Words may say where added hit points come from: `9d6+20+10 from a ward`.
fn without_source(spelling: &str) -> &str {
    const MULTIPLYING: [&str; 7] = ["per", "each", "every", "times", "x", "level", "levels"];
    let sum = spelling.trim_end_matches(|c: char| c.is_alphabetic() || " '’".contains(c));
    let words = &spelling[sum.len()..];
    let is_idle = |word| token(word).is_err() && !MULTIPLYING.contains(&word);
    let before_points = sum.trim_end_matches(is_digit).trim_end();
    let adds_to_dice = before_points.ends_with('+') && sum.ends_with(is_digit) && sum.contains('d');
    match adds_to_dice && words.starts_with(' ') && words.split_whitespace().all(is_idle) {
        true => sum,
        false => spelling,
    }
}

/// One comma between digits may be a decimal, a list or thousands. After a lone 0 it is a decimal.
fn without_decimal_comma(spelling: &str) -> Result<String> {
    match spelling.split(',').collect::<Vec<_>>()[..] {
        ["0", places] => Ok(format!("0.{places}")),
        [before, after] if before.ends_with(is_digit) && after.starts_with(is_digit) => {
            Err(Error::new(
                "its comma can be read in two ways; write `2.5` for a decimal, `2 or 5` for a list",
            ))
        }
        _ => Ok(spelling.into()),
    }
}

const OR_MORE: [&str; 6] = [
    "or more",
    "or higher",
    "or greater",
    "or above",
    "and up",
    "and above",
];

/// The length of the number, word or sign that a text begins with.
fn first_piece(text: &str) -> usize {
    if let Some(phrase) = OR_MORE.iter().find(|phrase| text.starts_with(**phrase)) {
        return phrase.len();
    }
    let run = |within: fn(char) -> bool| text.find(|c| !within(c)).unwrap_or(text.len());
    let number = run(|c| is_digit(c) || c == '.');
    let word = run(char::is_alphabetic);
    let sign = text.chars().next().map_or(0, char::len_utf8);
    number.max(word).max(sign)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// `None` for a label that adds nothing.
fn token(piece: &str) -> Result<Option<HitDiceToken>> {
    Ok(Some(match piece {
        "*" | "∗" | "＊" => HitDiceToken::Asterisk,
        "+" | "plus" => HitDiceToken::Plus,
        "-" | "‐" | "‑" | "‒" | "–" | "—" | "−" => HitDiceToken::Dash,
        "/" | "⁄" => HitDiceToken::Slash,
        "or" | "," => HitDiceToken::Or,
        "to" => HitDiceToken::To,
        "d" => HitDiceToken::D,
        "hp" | "hps" | "point" | "points" => HitDiceToken::Hp,
        "(" | "[" => HitDiceToken::Open,
        ")" | "]" => HitDiceToken::Close,
        "hd" | "hit" | "dice" | "die" | ":" => return Ok(None),
        _ if OR_MORE.contains(&piece) => HitDiceToken::OrMore,
        _ => numeral(piece)?,
    }))
}

fn numeral(piece: &str) -> Result<HitDiceToken> {
    match number::parse(&plain(piece)) {
        Some(value) if value.is_integer() => Ok(HitDiceToken::Whole(value.to_integer())),
        Some(value) => Ok(HitDiceToken::Decimal(value)),
        None if piece.contains(is_digit) && piece.matches('.').count() <= 1 => {
            Err(Error::new("it has too many digits"))
        }
        None => Err(Error::new(format!("`{piece}` is not a number"))),
    }
}
