//! Tokens to a syntax tree, by recursive descent.

use std::ops::Range;

use super::MOST_NESTING;
use super::lexer::{Token, tokens};
use super::syntax::{Dice, Expr, Operator, Shape};
use crate::error::{Error, Place, Result};

/// Parses `text`, which was written at `place`.
pub fn parse(text: &str, place: &Place) -> Result<Expr> {
    // A string with escapes in it differs from its source, so errors point at all of it.
    let offset = place.text().find(text).map(|at| place.span.start + at);
    let locate = |span: Range<usize>| match offset {
        Some(offset) => place.with(offset + span.start..offset + span.end),
        None => place.clone(),
    };
    let mut parser = Parser {
        tokens: tokens(text, &locate)?,
        next: 0,
        depth: 0,
        locate: &locate,
    };
    let formula = parser.either()?;
    match parser.peek() {
        Token::End => Ok(*formula),
        _ => Err(parser.stray()),
    }
}

struct Parser<'a> {
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
    locate: &'a dyn Fn(Range<usize>) -> Place,
}

/// Boxed, so that the deepest nesting fits a thread's stack even in an unoptimised build.
type Parsed = Result<Box<Expr>>;
type Rung<'a> = fn(&mut Parser<'a>) -> Parsed;

impl<'a> Parser<'a> {
    fn either(&mut self) -> Parsed {
        self.chain(&[Operator::Or], Self::both)
    }

    fn both(&mut self) -> Parsed {
        self.chain(&[Operator::And], Self::negation)
    }

    fn negation(&mut self) -> Parsed {
        let start = self.next;
        if !self.take(Token::Not) {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok(self.since(start, Shape::Not(inner)))
    }

    fn comparison(&mut self) -> Parsed {
        let start = self.next;
        let left = self.sum()?;
        let Token::Comparison(comparison) = self.peek() else {
            return Ok(left);
        };
        self.next += 1;
        let right = self.sum()?;
        if let Token::Comparison(_) = self.peek() {
            let error = self.here().error("comparisons cannot be chained");
            return Err(error.help("join two of them, as in `1 <= x and x <= 5`"));
        }
        Ok(self.since(start, Shape::Compare(left, comparison, right)))
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain(&[Operator::Multiply, Operator::Divide], Self::signed)
    }

    fn signed(&mut self) -> Parsed {
        let start = self.next;
        self.take(Token::Operator(Operator::Add));
        if !self.take(Token::Operator(Operator::Subtract)) {
            return self.dice();
        }
        let inner = self.nested(Self::signed)?;
        Ok(self.since(start, Shape::Negate(inner)))
    }

    fn dice(&mut self) -> Parsed {
        let start = self.next;
        let count = match self.peek() {
            Token::Die => self.implied(1),
            _ => self.atom()?,
        };
        if !self.take(Token::Die) {
            return Ok(count);
        }
        let sides = match self.peek() {
            Token::Number(_) | Token::Open => self.atom()?,
            Token::Percent => {
                let hundred = self.implied(100);
                self.next += 1;
                hundred
            }
            _ => {
                let error = self.here().error("a die needs a number of sides");
                return Err(error.help("write `2d6`, `d%` or `1d(sides)`"));
            }
        };
        let explodes = self.take(Token::Bang);
        let mut keep = None;
        if let Token::Keep(which) = self.peek() {
            self.next += 1;
            keep = Some(match self.peek() {
                Token::Number(_) | Token::Open => (which, *self.atom()?),
                _ => (which, *self.implied(1)),
            });
        }
        let dice = Dice {
            count: *count,
            sides: *sides,
            explodes,
            keep,
        };
        Ok(self.since(start, Shape::Dice(dice.into())))
    }

    fn atom(&mut self) -> Parsed {
        let (start, token, place) = (self.next, self.peek(), self.here());
        if token == Token::End {
            return Err(place.error("the formula ends where a number, a name or dice should be"));
        }
        self.next += 1;
        let shape = match token {
            Token::Number(number) => Shape::Number(number),
            Token::Truth(truth) => Shape::Truth(truth),
            Token::Word(word) => Shape::Word(word.trim().into()),
            Token::Name(name) if self.take(Token::Open) => {
                let mut arguments = vec![*self.nested(Self::either)?];
                while self.take(Token::Comma) {
                    arguments.push(*self.nested(Self::either)?);
                }
                self.close(start + 1)?;
                Shape::Call(name.into(), arguments)
            }
            Token::Name(name) => Shape::Name(name.into()),
            Token::Open => {
                let inner = self.nested(Self::either)?;
                self.close(start)?;
                return Ok(inner);
            }
            _ => {
                let error = place.error("a number, a name or dice should stand here");
                let joins = matches!(token, Token::Operator(Operator::And | Operator::Or));
                return Err(if joins {
                    error.help("it goes between two conditions: `a > 1 and b > 2`")
                } else {
                    error
                });
            }
        };
        Ok(self.since(start, shape))
    }

    fn chain(&mut self, operators: &[Operator], part: Rung<'a>) -> Parsed {
        let start = self.next;
        let first = part(self)?;
        let mut rest = Vec::new();
        while let Token::Operator(operator) = self.peek()
            && operators.contains(&operator)
        {
            self.next += 1;
            rest.push((operator, *part(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.since(start, Shape::Chain(first, rest)))
    }

    fn nested(&mut self, part: Rung<'a>) -> Parsed {
        if self.depth == MOST_NESTING {
            let cause = format!("this passes the nesting limit of {MOST_NESTING}");
            return Err(self.here().error(cause));
        }
        self.depth += 1;
        let inner = part(self);
        self.depth -= 1;
        inner
    }

    fn close(&mut self, open: usize) -> Result<()> {
        match self.peek() {
            Token::Close => self.next += 1,
            Token::End => {
                let open = (self.locate)(self.tokens[open].1.clone());
                return Err(open.error("this bracket is never closed"));
            }
            _ => return Err(self.stray()),
        }
        Ok(())
    }

    /// The error for a token that follows a finished formula.
    fn stray(&self) -> Error {
        let place = self.here();
        let error = place.error(format!("`{}` cannot stand here", place.text()));
        error.help(match self.peek() {
            Token::Close => "no bracket is open",
            Token::Comma => "write decimals with a point, and thousands with no comma",
            Token::Name("x" | "X") => "write `*` to multiply",
            Token::Name(name)
                if name.starts_with('d') && (name.contains("dl") || name.contains("dh")) =>
            {
                "dice are written `2d6`; to drop some, say how many to keep: `4d6kh3`"
            }
            Token::Percent => "write 50% as 50, and a remainder as `mod(a, b)`",
            Token::Bang | Token::Keep(_) | Token::Die => {
                "dice are written `2d6`, `2d6!`, `4d6kh3`, `4d6!kl3` or `(1d4)d6`"
            }
            _ => "a sign may be missing, as in `3 * level`; dice are written `2d6` or `2d(sides)`",
        })
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn take(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn here(&self) -> Place {
        (self.locate)(self.tokens[self.next].1.clone())
    }

    fn implied(&self, number: i64) -> Box<Expr> {
        let (shape, place) = (Shape::Number(number.into()), self.here());
        Box::new(Expr { shape, place })
    }

    fn since(&self, start: usize, shape: Shape) -> Box<Expr> {
        let place = (self.locate)(self.tokens[start].1.start..self.tokens[self.next - 1].1.end);
        Box::new(Expr { shape, place })
    }
}
