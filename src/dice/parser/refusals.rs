//! What the parser says when it can go no further.

use super::Parser;
use crate::dice::lexer::{Token, first_token, leading};
use crate::dice::syntax::{Expr, Operator};
use crate::dice::{MOST_NESTING, foreign, letter_for_digit, looks_like_digit};
use crate::error::Error;

impl Parser<'_> {
    /// For a token that follows a finished formula.
    pub(super) fn stray(&self) -> Error {
        let span = self.here();
        let text = &self.text[self.range.clone()];
        let error = self.unreadable().unwrap_or_else(|| {
            let error = span.error(format!("`{text}` cannot stand here"));
            error.help(match self.token {
                Token::Close | Token::CloseBrace => "no such bracket is open",
                Token::Comma => "write decimals with a point, and thousands with no comma",
                Token::Percent => "write 50% as 50, and a remainder as `mod(a, b)`",
                Token::To => "for a roll from 1 to 6, write `1d6`; for one from 2 to 5, `d{2..5}`",
                Token::Bang | Token::Keep | Token::Die => {
                    "dice are written `2d6`, `2d6!`, `4d6kh3`, `4d6!kl3` or `(1d4)d6`"
                }
                _ => "a sign may be missing, as in `3 * level`; dice are written `2d6` or `2d(sides)`",
            })
        });
        self.advised(error)
    }

    /// For a token that stands where a number, a name or dice should.
    pub(super) fn no_operand(&self) -> Error {
        let span = self.here();
        let error = self.unreadable().unwrap_or_else(|| match self.token {
            Token::End => span.error("the formula ends where a number, a name or dice should be"),
            Token::Operator(Operator::And | Operator::Or) => span
                .error("a number, a name or dice should stand here")
                .help("it goes between two conditions: `a > 1 and b > 2`"),
            _ => span.error("a number, a name or dice should stand here"),
        });
        self.advised(error)
    }

    /// `middle` stands between the two signs.
    pub(super) fn chained_comparison(&self, middle: &Expr) -> Error {
        let error = self.here().error("comparisons cannot be chained");
        let dice = middle.span.text();
        self.advised(match middle.rolls() {
true => error.help(format!("name the roll, as in `roll = \"{dice}\"` under [values], or `roll = {dice};` before a formula by itself; then join two tests of it, as in `7 <= roll and roll <= 9`"))
                .form_help("give the roll a name with “Add a formula”; then join two tests of it, as in `7 <= roll and roll <= 9`"),
            false => error.help("join two of them, as in `1 <= x and x <= 5`"),
        })
    }

    /// `1O` or `1d2O`, if that is where the parser stopped.
    pub(super) fn misread_digits(&self) -> Option<Error> {
        let is_digit = |sign: char| sign.is_ascii_digit();
        let before = self.text[..self.range.start].trim_end_matches(is_digit);
        let word = leading(&self.text[before.len()..], |sign| {
            is_digit(sign) || looks_like_digit(sign)
        });
        let range = before.len()..before.len() + word.len();
        let runs_on = matches!(first_token(&self.text[range.end..]).0, Token::Name(_));
        // After dice, small letters are other rollers' marks.
        let is_mark = before.ends_with(['d', 'D']) && word.contains(['o', 'l']);
        letter_for_digit(word, &self.locate(range)).filter(|_| !runs_on && !is_mark)
    }

    pub(super) fn advised_on_sides(&self, error: Error) -> Error {
        let error = error.help("write `2d6`, `d%` or `1d(sides)`");
        match self.token {
            Token::Unknown(_) => self.advised(error),
            _ => error,
        }
    }

    pub(super) fn too_deep(&self) -> Error {
        let cause = format!("this passes the nesting limit of {MOST_NESTING}");
        self.here().error(cause)
    }

    /// For what is no token at all.
    fn unreadable(&self) -> Option<Error> {
        let span = self.here();
        match self.token {
            Token::BadNumber => Some(
                span.error("this cannot be read as a number")
                    .help("a number has at most one point and 18 digits"),
            ),
            Token::UnclosedQuote => Some(span.error("this quote is never closed")),
            Token::Unknown(sign) => Some(span.error(format!("`{sign}` has no meaning here"))),
            _ => None,
        }
    }

    /// If this is how some other program writes it, shows how it is written here.
    fn advised(&self, error: Error) -> Error {
        let (before, rest) = self.text.split_at(self.range.start);
        match foreign::advice(before, rest) {
            Some(advice) => error.help(advice),
            None => error,
        }
    }
}
