//! Cuts a formula into tokens.

use std::ops::Range;

use super::syntax::{Comparison, Keep, Operator};
use crate::error::{Place, Result};
use crate::number::{self, Number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Number(Number),
    Truth(bool),
    Word(&'a str),
    Name(&'a str),
    Operator(Operator),
    Comparison(Comparison),
    Not,
    Die,
    Keep(Keep),
    Percent,
    Bang,
    Open,
    Close,
    Comma,
    End,
}

/// Longer spellings first. Spreadsheets' and typesetters' signs mean what they look like.
const SIGNS: &[(&[&str], Token)] = &[
    (&["<=", "≤"], Token::Comparison(Comparison::AtMost)),
    (&[">=", "≥"], Token::Comparison(Comparison::AtLeast)),
    (&["!=", "<>", "≠"], Token::Comparison(Comparison::Unequal)),
    (&["==", "="], Token::Comparison(Comparison::Equal)),
    (&["<"], Token::Comparison(Comparison::Less)),
    (&[">"], Token::Comparison(Comparison::More)),
    (&["+"], Token::Operator(Operator::Add)),
    (&["-", "−", "–"], Token::Operator(Operator::Subtract)),
    (&["*", "×"], Token::Operator(Operator::Multiply)),
    (&["/", "÷"], Token::Operator(Operator::Divide)),
    (&["%"], Token::Percent),
    (&["!"], Token::Bang),
    (&["("], Token::Open),
    (&[")"], Token::Close),
    (&[","], Token::Comma),
];

const KEYWORDS: &[(&str, Token)] = &[
    ("and", Token::Operator(Operator::And)),
    ("or", Token::Operator(Operator::Or)),
    ("not", Token::Not),
    ("true", Token::Truth(true)),
    ("false", Token::Truth(false)),
];

const DICE_MARKS: &[(&str, Token)] = &[
    ("d", Token::Die),
    ("kh", Token::Keep(Keep::Highest)),
    ("kl", Token::Keep(Keep::Lowest)),
];

const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];

/// Whether a formula would read this text as one name.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && letters(text).0 == Token::Name(text)
}

/// The tokens of `text`, with their spans in it, and then `End`.
pub fn tokens<'a>(
    text: &'a str,
    locate: &dyn Fn(Range<usize>) -> Place,
) -> Result<Vec<(Token<'a>, Range<usize>)>> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let refuse = |length: usize, cause: String| locate(start..start + length).error(cause);
        let (token, length) = if first.is_ascii_digit() || first == '.' {
            let digits = leading(rest, |c| c.is_ascii_digit() || c == '.');
            let unreadable = || {
                refuse(digits.len(), "this cannot be read as a number".into())
                    .help("a number has at most one point and 18 digits")
            };
            let number = number::parse(digits).ok_or_else(unreadable)?;
            (Token::Number(number), digits.len())
        } else if starts_name(first) {
            letters(rest)
        } else if let Some(quoted) = rest.strip_prefix(QUOTES) {
            let unclosed = || refuse(rest.len(), "this quote is never closed".into());
            let closers = if first == '"' { &['"'] } else { &QUOTES[..] };
            let (word, after) = quoted.split_once(closers).ok_or_else(unclosed)?;
            (Token::Word(word), rest.len() - after.len())
        } else {
            sign(rest).ok_or_else(|| {
                let error = refuse(first.len_utf8(), format!("`{first}` has no meaning here"));
                match first {
                    '&' | '|' => error.help("write `and` and `or`"),
                    '?' | ':' => error.help("write `if(condition, then, otherwise)`"),
                    ';' => error.help("separate a function's parts with commas"),
                    '[' | ']' | '{' | '}' => error.help("use round brackets"),
                    '^' => error.help("write a square as `level * level`"),
                    _ => error,
                }
            })?
        };
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    let end = text.trim_end().len();
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())]
}

fn sign(text: &str) -> Option<(Token<'static>, usize)> {
    SIGNS.iter().find_map(|(spellings, token)| {
        let spelling = spellings.iter().find(|&&sign| text.starts_with(sign))?;
        Some((*token, spelling.len()))
    })
}

fn letters(text: &str) -> (Token<'_>, usize) {
    let spelled = |table: &[(&str, Token<'static>)], word: &str| {
        let (_, token) = table
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(word))?;
        Some((*token, word.len()))
    };
    let word = leading(text, |c| c.is_alphanumeric() || c == '_');
    // `d6kh3` is dice, but `d20_target` and `dc` are names.
    let mark = leading(word, |c| !c.is_ascii_digit());
    let after_digits = word[mark.len()..].trim_start_matches(|c: char| c.is_ascii_digit());
    let next_mark = leading(after_digits, |c| !c.is_ascii_digit());
    let is_dice = next_mark.is_empty() || spelled(DICE_MARKS, next_mark).is_some();
    spelled(DICE_MARKS, mark)
        .filter(|_| is_dice)
        .or_else(|| spelled(KEYWORDS, word))
        .unwrap_or((Token::Name(word), word.len()))
}
