//! Dice, from their `d` on: the sides, then any reroll and explosion, then which dice count.

use super::{Parsed, Parser, is_times};
use crate::dice::foreign::{self, MarkedDice};
use crate::dice::lexer::{Token, first_token, leading};
use crate::dice::syntax::{
    Comparator, Dice, Explosion, Expr, ExprKind, Faces, Keep, Operator, Pick, Reroll, Sides,
};
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
enum DiceMark {
    Reroll { once: bool },
    Pick { drops: bool, end: Keep },
}

#[rustfmt::skip]
const MARKS: [(&str, DiceMark); 7] = [
    ("ro", DiceMark::Reroll { once: true }),
    ("rr", DiceMark::Reroll { once: false }),
    ("k", DiceMark::Pick { drops: false, end: Keep::Highest }),
    ("kh", DiceMark::Pick { drops: false, end: Keep::Highest }),
    ("kl", DiceMark::Pick { drops: false, end: Keep::Lowest }),
    ("dh", DiceMark::Pick { drops: true, end: Keep::Highest }),
    ("dl", DiceMark::Pick { drops: true, end: Keep::Lowest }),
];

fn mark(letters: &str) -> Option<DiceMark> {
    let mut marks = MARKS.iter();
    let (_, mark) = marks.find(|(known, _)| known.eq_ignore_ascii_case(letters))?;
    Some(*mark)
}

/// Whether a word goes on as dice do: `d6ro1` and `dF`, but not `d20_target` or `defence`.
fn looks_like_dice(word: &str) -> bool {
    let Some(after_die) = word.strip_prefix(['d', 'D']) else {
        return false;
    };
    let after_sides = match after_die.strip_prefix(['f', 'F']) {
        Some(after_fate) => after_fate,
        None if starts_with_digit(after_die) => {
            after_die.trim_start_matches(|sign: char| sign.is_ascii_digit())
        }
        None => return false,
    };
    let letters = leading(after_sides, |sign| !sign.is_ascii_digit());
    after_sides.is_empty() || mark(letters).is_some() || foreign::is_mark(letters)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|sign: char| sign.is_ascii_digit())
}

impl<'a> Parser<'a> {
    /// Whether the next token is a die with no number before it.
    pub(super) fn starts_with_die(&self) -> bool {
        match self.token {
            Token::Die => true,
            // A lone `df` is more likely a mistyped `dc` than a Fate die.
            Token::Name(word) => {
                looks_like_dice(word) && !word.starts_with("df") && (self.own_names)(word).is_none()
            }
            _ => false,
        }
    }

    /// The same after a number, where no name could stand.
    pub(super) fn is_at_die(&self) -> bool {
        match self.token {
            Token::Die => true,
            Token::Name(word) => {
                looks_like_dice(word)
                    || word.strip_prefix(['d', 'D']).is_some_and(starts_with_digit)
            }
            _ => false,
        }
    }

    #[expect(
        clippy::boxed_local,
        reason = "it keeps the caller's frame small, as `Parsed` does"
    )]
    pub(super) fn dice(&mut self, start: usize, count: Box<Expr>) -> Parsed {
        self.skip(1);
        let mut dice = Box::new(Dice {
            count: *count,
            sides: self.sides()?,
            reroll: None,
            explosion: None,
            picks: Vec::new(),
        });
        while self.modifier(start, &mut dice)? {}
        Ok(self.since(start, ExprKind::Dice(dice)))
    }

    fn sides(&mut self) -> Result<Sides> {
        match self.token {
            Token::Number(_) if leading(self.rest(), |sign| sign.is_ascii_digit()) == "00" => {
                let error = self.here().error("a die cannot have no sides");
                Err(error.help("percentile dice are written `d%` or `d100`"))
            }
            Token::Number(_) | Token::Open => Ok(Sides::Numbered(*self.atom()?)),
            Token::Percent => {
                let hundred = self.implied(100);
                self.advance();
                Ok(Sides::Numbered(*hundred))
            }
            Token::OpenBrace => self.listed_faces().map(Sides::Listed),
            Token::Name(word) if self.touches() && word.starts_with(['f', 'F']) => {
                self.skip(1);
                Ok(Sides::Fate)
            }
            _ => {
                let error = self.here().error("a die needs a number of sides");
                Err(self.advised_on_sides(error))
            }
        }
    }

    /// `{1, 1, 2}` or `{0, 5..8}`.
    fn listed_faces(&mut self) -> Result<Vec<Faces>> {
        let open = self.range.start;
        self.advance();
        let mut faces = Vec::new();
        loop {
            let first = *self.nested(Self::sum)?;
            faces.push(if self.take(Token::To) {
                Faces::Between(first, *self.nested(Self::sum)?)
            } else {
                Faces::Only(first)
            });
            if !self.take(Token::Comma) {
                break;
            }
        }
        if self.token == Token::Unknown(':') {
            let help = "list a face as often as the die has it, as in `d{1, 1, 1, 2}`";
            return Err(self.stray().help(help));
        }
        self.close(Token::CloseBrace, open)?;
        Ok(faces)
    }

    /// Reads one more thing that is done with the dice, and says whether there was any.
    fn modifier(&mut self, start: usize, dice: &mut Dice) -> Result<bool> {
        let written = &self.text[start..self.read_to];
        if self.token == Token::Bang {
            if dice.explosion.is_some() || !dice.picks.is_empty() {
                return Err(self.out_of_order(written, dice));
            }
            self.advance();
            dice.explosion = Some(match self.token {
                Token::Number(_) if self.touches() => {
                    Explosion::On(vec![Faces::Only(*self.atom()?)])
                }
                Token::OpenBrace => Explosion::On(self.listed_faces()?),
                _ => Explosion::OnTop,
            });
            return Ok(true);
        }
        let letters = leading(self.rest(), char::is_alphabetic);
        match mark(letters) {
            Some(DiceMark::Reroll { once }) => {
                if dice.reroll.is_some() || !dice.picks.is_empty() {
                    return Err(self.out_of_order(written, dice));
                }
                let faces = self.rerolled_faces(written, dice)?;
                dice.reroll = Some(Reroll { once, faces });
            }
            // Some rollers write `4d6k>3` to keep the dice over 3.
            Some(DiceMark::Pick { .. }) if self.rest()[1..].starts_with(['<', '>', '=']) => {
                return Err(self.foreign_mark(written, dice));
            }
            Some(DiceMark::Pick { drops, end }) => {
                self.skip(letters.len());
                let number = match self.token {
                    Token::Number(_) | Token::Open => *self.atom()?,
                    _ => *self.implied(1),
                };
                dice.picks.push(Pick { drops, end, number });
            }
            None if foreign::is_mark(letters) && !self.is_multiplied() => {
                return Err(self.foreign_mark(written, dice));
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    /// Whether an `x` here has a factor after it. Without one it explodes the dice, in Foundry.
    fn is_multiplied(&self) -> bool {
        matches!(self.token, Token::Name(word) if is_times(word))
            && matches!(
                first_token(self.rest()[1..].trim_start()).0,
                Token::Number(_) | Token::Name(_) | Token::Die | Token::Open
            )
    }

    /// What follows `ro` or `rr`: `1`, `<=2`, `>=5` or `{1, 6}`.
    fn rerolled_faces(&mut self, written: &str, dice: &Dice) -> Result<Vec<Faces>> {
        const MARK: usize = 2;
        let faces: fn(Expr) -> Faces = match first_token(self.rest()[MARK..].trim_start()).0 {
            Token::OpenBrace => {
                self.skip(MARK);
                return self.listed_faces();
            }
            Token::Number(_) | Token::Open | Token::Comparator(Comparator::Equal) => Faces::Only,
            Token::Comparator(Comparator::AtMost) => Faces::AtMost,
            Token::Comparator(Comparator::AtLeast) => Faces::AtLeast,
            _ => return Err(self.foreign_mark(written, dice)),
        };
        self.skip(MARK);
        if let Token::Comparator(_) = self.token {
            self.advance();
        }
        Ok(vec![faces(*self.nested(Self::face)?)])
    }

    /// A number, a name or brackets, with or without a minus sign.
    fn face(&mut self) -> Parsed {
        let start = self.range.start;
        if self.take(Token::Operator(Operator::Subtract)) {
            let size = self.atom()?;
            return Ok(self.since(start, ExprKind::Negate(size)));
        }
        self.atom()
    }

    fn out_of_order(&self, written: &str, dice: &Dice) -> Error {
        if !dice.picks.is_empty() {
            let error = self
                .here()
                .error("dice are rerolled and exploded before any is kept");
            return error.help("write them in that order, as in `4d6ro1kh3` or `4d6!kh3`");
        }
        if self.token == Token::Bang {
            let plain = written.trim_end_matches('!');
            let error = self.here().error("`!!` is written with one `!` here");
            return error.help(format!("in `{plain}!`, a die and its further rolls are added up, and kept or dropped as one"));
        }
        let error = self.here().error("dice have only one reroll");
        error.help("give it all the faces, as in `2d6ro<=2` or `2d6ro{1, 6}`")
    }

    fn foreign_mark(&self, written: &str, dice: &Dice) -> Error {
        let handful = MarkedDice {
            written,
            count: dice.count.whole(),
            sides: dice.sides.number(),
        };
        let (length, refusal) = foreign::mark(self.rest(), &handful);
        refusal.at(&self.locate(self.range.start..self.range.start + length))
    }
}
