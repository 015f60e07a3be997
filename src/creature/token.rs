//! The words and signs that Hit Dice are spelled with.

use super::numeral::plain;
use crate::error::{Error, Result};
use crate::number::{self, Number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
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
    D,
    Hp,
    Open,
    Close,
}

pub fn tokens(spelling: &str) -> Result<Vec<Token>> {
    // `⅔` must stay whole, because `2/3` may be a list.
    let spelling = match spelling.chars().count() {
        1 => spelling.to_lowercase(),
        _ => plain(spelling).to_lowercase(),
    };
    // One comma between digits may be a decimal, a list or thousands. After a lone 0 it is a decimal.
    let spelling = match spelling.split(',').collect::<Vec<_>>()[..] {
        ["0", places] => format!("0.{places}"),
        [before, after] if before.ends_with(is_digit) && after.starts_with(is_digit) => {
            return Err(Error::new(
                "its comma can be read in two ways; write `2.5` for a decimal, `2 or 5` for a list",
            ));
        }
        _ => spelling,
    };
    let mut tokens = Vec::new();
    let mut rest = spelling.trim_start();
    while let Some(first) = rest.chars().next() {
        let run = |within: fn(char) -> bool| rest.find(|c| !within(c)).unwrap_or(rest.len());
        let length = run(|c| is_digit(c) || c == '.').max(run(char::is_alphabetic));
        let (piece, after) = rest.split_at(length.max(first.len_utf8()));
        tokens.extend(token(piece)?);
        rest = after.trim_start();
    }
    tokens.dedup_by(|a, b| a == b && *a == Token::Or);
    Ok(tokens)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// `None` for a label that adds nothing.
fn token(piece: &str) -> Result<Option<Token>> {
    Ok(Some(match piece {
        "*" | "∗" | "＊" => Token::Asterisk,
        "+" => Token::Plus,
        "-" | "‐" | "‑" | "‒" | "–" | "—" | "−" => Token::Dash,
        "/" | "⁄" => Token::Slash,
        "or" | "," => Token::Or,
        "to" => Token::To,
        "d" => Token::D,
        "hp" | "hps" | "point" | "points" => Token::Hp,
        "(" | "[" => Token::Open,
        ")" | "]" => Token::Close,
        "hd" | "hit" | "dice" | "die" | ":" => return Ok(None),
        _ => numeral(piece)?,
    }))
}

fn numeral(piece: &str) -> Result<Token> {
    match number::parse(&plain(piece)) {
        Some(value) if value.is_integer() => Ok(Token::Whole(value.to_integer())),
        Some(value) => Ok(Token::Decimal(value)),
        None if piece.contains(is_digit) && piece.matches('.').count() <= 1 => {
            Err(Error::new("it has too many digits"))
        }
        None => Err(Error::new(format!("`{piece}` is not a number"))),
    }
}
