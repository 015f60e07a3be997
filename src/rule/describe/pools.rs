//! Pools and special dice in English: `highest(3dF)` is the highest die of 3 Fate dice.

use super::fold::Folder;
use super::phrase::{Phrase, Piece, Rolling};
use super::span::Interval;
use crate::dice::{Comparison, Dice, Explosion, Expr, ExprKind, Faces, Function, Keep, Sides};

fn words(text: &str) -> Piece {
    Piece::Words(text.into())
}

fn rolling(formula: &Expr, pieces: Vec<Piece>, least: f64) -> Phrase {
    Phrase::Rolling(Box::new(Rolling {
        site: std::ptr::from_ref(formula).addr(),
        pieces,
        span: Interval {
            is_rolled: true,
            ..Interval::whole(least, f64::INFINITY)
        },
    }))
}

impl<'r> Folder<'r, '_> {
    /// Dice that are more than a handful with one `kh` or `kl`.
    pub(super) fn special_dice(&mut self, formula: &'r Expr) -> Phrase {
        let pieces = self.pool(formula);
        rolling(formula, pieces, f64::NEG_INFINITY)
    }

    pub(super) fn pool_reading(
        &mut self,
        formula: &'r Expr,
        function: Function,
        pool: &'r Expr,
    ) -> Phrase {
        let (opening, least) = match function {
            Function::Highest => ("the highest die of ", f64::NEG_INFINITY),
            Function::Lowest => ("the lowest die of ", f64::NEG_INFINITY),
            Function::Middle => ("the middle die of ", f64::NEG_INFINITY),
            Function::Matches => ("the most dice that match in ", 0.0),
            _ => return self.special_dice(formula),
        };
        let pieces = [vec![words(opening)], self.pool(pool)].concat();
        rolling(formula, pieces, least)
    }

    pub(super) fn pool_successes(
        &mut self,
        pool: &'r Expr,
        sign: Comparison,
        target: &'r Expr,
    ) -> Phrase {
        let (before, after) = match sign {
            Comparison::AtLeast => ("", " or more"),
            Comparison::AtMost => ("", " or less"),
            Comparison::More => ("more than ", ""),
            Comparison::Less => ("less than ", ""),
            Comparison::Equal => ("", ""),
            Comparison::Unequal => ("anything but ", ""),
        };
        let mut pieces = vec![
            words(&format!("the number of dice that show {before}")),
            Piece::Phrase(self.phrase(target)),
            words(&format!("{after} in ")),
        ];
        pieces.extend(self.pool(pool));
        rolling(pool, pieces, 0.0)
    }

    fn pool(&mut self, formula: &'r Expr) -> Vec<Piece> {
        match &formula.kind {
            ExprKind::Dice(dice) => self.dice_in_words(dice),
            ExprKind::Name(name) => match self.named(name) {
                // A sum would be read as its total.
                Phrase::Sum(_) | Phrase::Number(_) => {
                    vec![Piece::Phrase(Phrase::Name(name.clone(), Interval::ANY))]
                }
                named => vec![Piece::Phrase(named)],
            },
            ExprKind::Call(function, parts) => {
                let end = match function {
                    Function::KeepLowest => "the lowest ",
                    _ => "the highest ",
                };
                let kept = Piece::Phrase(self.phrase(&parts[1]));
                [
                    vec![words(end), kept, words(" dice of ")],
                    self.pool(&parts[0]),
                ]
                .concat()
            }
            _ => {
                let parts: Vec<_> = formula
                    .parts()
                    .into_iter()
                    .map(|part| self.pool(part))
                    .collect();
                parts.join(&words(" and "))
            }
        }
    }

    fn dice_in_words(&mut self, dice: &'r Dice) -> Vec<Piece> {
        let count = self.phrase(&dice.count);
        let noun = if count.integer() == Some(1) {
            "die"
        } else {
            "dice"
        };
        let mut pieces = match &dice.sides {
            Sides::Numbered(sides) => vec![Piece::Phrase(self.plain_dice(dice, sides))],
            Sides::Fate => vec![Piece::Phrase(count), words(&format!(" Fate {noun}"))],
            Sides::Listed(faces) => {
                let opening = vec![Piece::Phrase(count), words(&format!(" {noun} numbered "))];
                [opening, self.faces(faces, " and ")].concat()
            }
        };
        let mut notes = Vec::new();
        if let Some(reroll) = &dice.reroll {
            let how = if reroll.once {
                " once"
            } else {
                " as often as it takes"
            };
            notes.push(
                [
                    vec![words("rerolling any ")],
                    self.faces(&reroll.faces, " or "),
                    vec![words(how)],
                ]
                .concat(),
            );
        }
        match &dice.explosion {
            Some(Explosion::OnTop) => notes.push(vec![words("exploding")]),
            Some(Explosion::On(faces)) => {
                notes.push([vec![words("exploding on ")], self.faces(faces, " or ")].concat())
            }
            None => {}
        }
        for pick in &dice.picks {
            let verb = if pick.drops { "dropping" } else { "keeping" };
            let end = if pick.end == Keep::Highest {
                "highest"
            } else {
                "lowest"
            };
            let mut note = vec![words(&format!("{verb} the {end}"))];
            let number = self.phrase(&pick.number);
            if number.integer() != Some(1) {
                note.extend([words(" "), Piece::Phrase(number)]);
            }
            notes.push(note);
        }
        if !notes.is_empty() {
            pieces.extend(
                [
                    vec![words(" (")],
                    notes.join(&words(", ")),
                    vec![words(")")],
                ]
                .concat(),
            );
        }
        pieces
    }

    fn faces(&mut self, faces: &'r [Faces], last_joint: &str) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (at, run) in faces.iter().enumerate() {
            if at > 0 {
                pieces.push(words(if at + 1 == faces.len() {
                    last_joint
                } else {
                    ", "
                }));
            }
            pieces.push(Piece::Phrase(self.phrase(run.parts()[0])));
            match run {
                Faces::Only(_) => {}
                Faces::AtMost(_) => pieces.push(words(" or less")),
                Faces::AtLeast(_) => pieces.push(words(" or more")),
                Faces::Between(_, most) => {
                    pieces.extend([words(" to "), Piece::Phrase(self.phrase(most))])
                }
            }
        }
        pieces
    }
}
