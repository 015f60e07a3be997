//! A formula's text to a syntax tree, by recursive descent.

mod dice;
mod refusals;

use std::ops::Range;

use super::lexer::{Token, first_token};
use super::syntax::{Expr, ExprKind, Operator};
use super::{Function, Given, MOST_NESTING};
use crate::error::{Excerpt, Result, Span};

/// What a rule means by one of its own words.
pub enum OwnName {
    /// Anything else than a table, with the name under which it is defined.
    Value(String),
    Table,
}

/// A rule's own word wins over the given name, the function or the dice that it looks like.
type OwnNames<'a> = &'a dyn Fn(&str) -> Option<OwnName>;

/// Parses `text`, which was written at `span`.
pub fn parse(text: &str, span: &Span) -> Result<Expr> {
    parse_among(text, span, &|_| None)
}

/// The same, where the designer has names of their own.
pub fn parse_among(text: &str, span: &Span, own_names: OwnNames) -> Result<Expr> {
    let mut parser = Parser {
        text,
        excerpt: Excerpt::new(text, span),
        own_names,
        token: Token::End,
        range: 0..0,
        read_to: 0,
        depth: 0,
    };
    parser.advance();
    let parsed = parser.either().and_then(|formula| match parser.token {
        Token::End => Ok(*formula),
        _ => Err(parser.stray()),
    });
    parsed.map_err(|error| parser.misread_digits().unwrap_or(error))
}

struct Parser<'a> {
    text: &'a str,
    excerpt: Excerpt,
    own_names: OwnNames<'a>,
    /// The next token, and where it is in the text.
    token: Token<'a>,
    range: Range<usize>,
    /// The end of the token before.
    read_to: usize,
    depth: usize,
}

/// Boxed, so that the deepest nesting fits a thread's stack even in an unoptimised build.
type Parsed = Result<Box<Expr>>;
type ParseStep<'a> = fn(&mut Parser<'a>) -> Parsed;

impl<'a> Parser<'a> {
    fn either(&mut self) -> Parsed {
        self.chain(&[Operator::Or], Self::both)
    }

    fn both(&mut self) -> Parsed {
        self.chain(&[Operator::And], Self::negation)
    }

    fn negation(&mut self) -> Parsed {
        let start = self.range.start;
        if !self.take(Token::Not) {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok(self.since(start, ExprKind::Not(inner)))
    }

    fn comparison(&mut self) -> Parsed {
        let start = self.range.start;
        let left = self.sum()?;
        let Token::Comparator(comparison) = self.token else {
            return Ok(left);
        };
        self.advance();
        let right = self.sum()?;
        if let Token::Comparator(_) = self.token {
            return Err(self.chained_comparison(&right));
        }
        Ok(self.since(start, ExprKind::Compare(left, comparison, right)))
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain(&[Operator::Multiply, Operator::Divide], Self::signed)
    }

    fn signed(&mut self) -> Parsed {
        let start = self.range.start;
        self.take(Token::Operator(Operator::Add));
        if !self.take(Token::Operator(Operator::Subtract)) {
            return self.atom_or_dice();
        }
        let inner = self.nested(Self::signed)?;
        Ok(self.since(start, ExprKind::Negate(inner)))
    }

    fn atom_or_dice(&mut self) -> Parsed {
        let start = self.range.start;
        let count = if self.starts_with_die() {
            self.implied(1)
        } else {
            self.atom()?
        };
        if self.is_at_die() {
            self.dice(start, count)
        } else {
            Ok(count)
        }
    }

    fn atom(&mut self) -> Parsed {
        let start = self.range.start;
        let kind = match self.token {
            Token::Number(number) => ExprKind::Number(number),
            Token::Truth(truth) => ExprKind::Truth(truth),
            Token::Word(word) => ExprKind::Word(word.trim().into()),
            Token::Name(name) => return self.name_or_call(name),
            Token::Open => {
                self.advance();
                let inner = self.nested(Self::either)?;
                self.close(Token::Close, start)?;
                return Ok(inner);
            }
            _ => return Err(self.no_operand()),
        };
        self.advance();
        Ok(self.since(start, kind))
    }

    fn name_or_call(&mut self, name: &str) -> Parsed {
        let start = self.range.start;
        let own = (self.own_names)(name);
        self.advance();
        let open = self.range.start;
        if !self.take(Token::Open) {
            let kind = match (own, Given::named(name)) {
                (Some(OwnName::Value(own)), _) => ExprKind::Name(own),
                (None, Some(given)) => ExprKind::Given(given),
                _ => ExprKind::Name(name.into()),
            };
            return Ok(self.since(start, kind));
        }
        let mut arguments = vec![*self.nested(Self::either)?];
        while self.take(Token::Comma) {
            arguments.push(*self.nested(Self::either)?);
        }
        self.close(Token::Close, open)?;
        // Spreadsheets write `IF` and `MAX`.
        let kind = match (own, Function::named(&name.to_ascii_lowercase())) {
            (Some(OwnName::Table), _) | (_, None) => ExprKind::Lookup(name.into(), arguments),
            (_, Some(function)) => ExprKind::Call(function, arguments),
        };
        Ok(self.since(start, kind))
    }

    fn chain(&mut self, operators: &[Operator], part: ParseStep<'a>) -> Parsed {
        let start = self.range.start;
        let first = part(self)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.take_operator(operators) {
            rest.push((operator, *part(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.since(start, ExprKind::Chain(first, rest)))
    }

    fn take_operator(&mut self, wanted: &[Operator]) -> Option<Operator> {
        let (operator, length) = match self.token {
            Token::Operator(operator) => (operator, self.range.len()),
            Token::Name(name) if is_times(name) => (Operator::Multiply, 1),
            _ => return None,
        };
        wanted.contains(&operator).then(|| {
            self.skip(length);
            operator
        })
    }

    fn nested(&mut self, part: ParseStep<'a>) -> Parsed {
        if self.depth == MOST_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let inner = part(self);
        self.depth -= 1;
        inner
    }

    /// Takes the bracket that closes the one at `open`.
    fn close(&mut self, bracket: Token, open: usize) -> Result<()> {
        if self.take(bracket) {
            Ok(())
        } else if self.token == Token::End {
            Err(self
                .locate(open..open + 1)
                .error("this bracket is never closed"))
        } else {
            Err(self.stray())
        }
    }

    fn take(&mut self, token: Token) -> bool {
        let found = self.token == token;
        if found {
            self.advance();
        }
        found
    }

    fn advance(&mut self) {
        self.skip(self.range.len());
    }

    /// Takes the first bytes of the next token. Dice run their marks together, as in `d6ro1kh3`.
    fn skip(&mut self, length: usize) {
        self.read_to = self.range.start + length;
        let rest = self.text[self.read_to..].trim_start();
        let start = if rest.is_empty() {
            self.read_to
        } else {
            self.text.len() - rest.len()
        };
        let (token, length) = first_token(rest);
        self.token = token;
        self.range = start..start + length;
    }

    /// The text from the next token on.
    fn rest(&self) -> &'a str {
        &self.text[self.range.start..]
    }

    /// Whether no space stands before the next token.
    fn touches(&self) -> bool {
        self.range.start == self.read_to
    }

    fn locate(&self, range: Range<usize>) -> Span {
        self.excerpt.locate(range)
    }

    fn here(&self) -> Span {
        self.locate(self.range.clone())
    }

    fn implied(&self, number: i64) -> Box<Expr> {
        Box::new(Expr {
            kind: ExprKind::Number(number.into()),
            span: self.here(),
        })
    }

    fn since(&self, start: usize, kind: ExprKind) -> Box<Expr> {
        let span = self.locate(start..self.read_to);
        Box::new(Expr { kind, span })
    }
}

/// The `x` of `1d6 x 10`, `1d6x10` or `10xd6`. No name can stand where a sign does.
fn is_times(word: &str) -> bool {
    word.strip_prefix(['x', 'X']).is_some_and(|factor| {
        matches!(
            first_token(factor).0,
            Token::End | Token::Number(_) | Token::Die
        )
    })
}
