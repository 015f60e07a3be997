//! Reads a formula one token at a time.

use num_traits::CheckedAdd;

use super::syntax::{Comparator, Operator};
use crate::number::{self, Number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Number(Number),
    Truth(bool),
    Word(&'a str),
    Name(&'a str),
    Operator(Operator),
    Comparator(Comparator),
    Not,
    /// The `d` of dice that can be nothing else.
    Die,
    /// `kh` or `kl`, which no name can be.
    Keep,
    Percent,
    Bang,
    Open,
    Close,
    OpenBrace,
    CloseBrace,
    Comma,
    /// The `..` of a run of faces.
    To,
    BadNumber,
    UnclosedQuote,
    Unknown(char),
    End,
}

/// Longer spellings first. Spreadsheets' and typesetters' signs mean what they look like.
const SIGNS: &[(&[&str], Token)] = &[
    (&["<=", "≤"], Token::Comparator(Comparator::AtMost)),
    (&[">=", "≥"], Token::Comparator(Comparator::AtLeast)),
    (&["!=", "<>", "≠"], Token::Comparator(Comparator::Unequal)),
    (&["==", "="], Token::Comparator(Comparator::Equal)),
    (&["<"], Token::Comparator(Comparator::Less)),
    (&[">"], Token::Comparator(Comparator::More)),
    (&["+", "＋"], Token::Operator(Operator::Add)),
    (
        &["-", "−", "–", "—", "‐", "‑", "‒"],
        Token::Operator(Operator::Subtract),
    ),
    (&["*", "×", "·", "∗"], Token::Operator(Operator::Multiply)),
    (&["/", "÷", "⁄"], Token::Operator(Operator::Divide)),
    (&["%"], Token::Percent),
    (&["!"], Token::Bang),
    (&["("], Token::Open),
    (&[")"], Token::Close),
    (&["{"], Token::OpenBrace),
    (&["}"], Token::CloseBrace),
    (&[","], Token::Comma),
    (&["..", "…"], Token::To),
];

const KEYWORDS: &[(&str, Token)] = &[
    ("and", Token::Operator(Operator::And)),
    ("or", Token::Operator(Operator::Or)),
    ("not", Token::Not),
    ("true", Token::Truth(true)),
    ("false", Token::Truth(false)),
];

/// A word made only of these and of digits is never a name. The list cannot grow, since files may
/// have any other name.
const RESERVED_MARKS: &[(&str, Token)] =
    &[("d", Token::Die), ("kh", Token::Keep), ("kl", Token::Keep)];

const FRACTIONS: [(char, &str); 6] = [
    ('½', "1/2"),
    ('⅓', "1/3"),
    ('⅔', "2/3"),
    ('¼', "1/4"),
    ('¾', "3/4"),
    ('⅛', "1/8"),
];

const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];

/// Whether a file can give something this name.
pub fn is_name(text: &str) -> bool {
    first_token(text).0 == Token::Name(text)
}

/// The token that `text` starts with, and its length.
pub fn first_token(text: &str) -> (Token<'_>, usize) {
    let Some(first) = text.chars().next() else {
        return (Token::End, 0);
    };
    if let Some(sign) = sign(text) {
        sign
    } else if first.is_ascii_digit() || first == '.' || fraction(text).is_some() {
        numeral(text)
    } else if first.is_alphabetic() || first == '_' {
        letters(text)
    } else if QUOTES.contains(&first) {
        quoted(text, first)
    } else {
        (Token::Unknown(first), first.len_utf8())
    }
}

/// The start of `text`, as far as its characters belong.
pub fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|sign| !belongs(sign)).unwrap_or(text.len())]
}

fn sign(text: &str) -> Option<(Token<'static>, usize)> {
    SIGNS.iter().find_map(|(spellings, token)| {
        let spelling = spellings.iter().find(|&&sign| text.starts_with(sign))?;
        Some((*token, spelling.len()))
    })
}

fn fraction(text: &str) -> Option<(Number, usize)> {
    let (sign, value) = FRACTIONS.iter().find(|(sign, _)| text.starts_with(*sign))?;
    Some((number::parse(value)?, sign.len_utf8()))
}

/// `3`, `0.5`, `½` or `1½`.
fn numeral(text: &str) -> (Token<'static>, usize) {
    let run = leading(text, |sign| sign.is_ascii_digit() || sign == '.');
    let digits = run.split_once("..").map_or(run, |(before, _)| before);
    let whole = if digits.is_empty() {
        Some(Number::ZERO)
    } else {
        number::parse(digits)
    };
    let (part, part_length) = fraction(&text[digits.len()..]).unwrap_or_default();
    let number = whole.and_then(|whole| whole.checked_add(&part));
    (
        number.map_or(Token::BadNumber, Token::Number),
        digits.len() + part_length,
    )
}

fn quoted(text: &str, opener: char) -> (Token<'_>, usize) {
    let closers = if opener == '"' { &['"'] } else { &QUOTES[..] };
    match text[opener.len_utf8()..].split_once(closers) {
        Some((word, after)) => (Token::Word(word), text.len() - after.len()),
        None => (Token::UnclosedQuote, text.len()),
    }
}

fn letters(text: &str) -> (Token<'_>, usize) {
    let spelled = |table: &[(&str, Token<'static>)], word: &str| {
        let (_, token) = table
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(word))?;
        Some((*token, word.len()))
    };
    let is_digit = |sign: char| sign.is_ascii_digit();
    let word = leading(text, |sign| sign.is_alphanumeric() || sign == '_');
    // `d6kh3` is dice, but `d20_target` and `dc` are names.
    let mark = leading(word, |sign| !is_digit(sign));
    let after_digits = word[mark.len()..].trim_start_matches(is_digit);
    let next_mark = leading(after_digits, |sign| !is_digit(sign));
    let is_dice = next_mark.is_empty() || spelled(RESERVED_MARKS, next_mark).is_some();
    spelled(RESERVED_MARKS, mark)
        .filter(|_| is_dice)
        .or_else(|| spelled(KEYWORDS, word))
        .unwrap_or((Token::Name(word), word.len()))
}
