//! Like dice that give one number.

use super::Folder;
use crate::dice::{Comparison, Dice, Expr, ExprKind, Sides};
use crate::number;
use crate::rule::describe::phrase::{Handful, Phrase};

impl<'r> Folder<'r, '_> {
    pub(super) fn successes(&mut self, test: &'r Expr) -> Phrase {
        let ExprKind::Compare(pool, comparison, target) = &test.kind else {
            unreachable!("validated as a comparison");
        };
        if let ExprKind::Dice(dice) = &pool.kind {
            let test = (*comparison, self.number(target));
            if let Some(successes) = self.dice(dice, Some(test)) {
                return successes;
            }
        }
        self.pool_successes(pool, *comparison, target)
    }

    /// "1d4 for each caster level" says more than the sum behind it would.
    pub fn count_of_dice(&mut self, name: &'r str) -> Phrase {
        match self.named(name) {
            sum @ Phrase::Sum(_) => Phrase::Name(name.into(), sum.span()),
            Phrase::Word(word) => number::parse(&word).map_or(Phrase::Word(word), Phrase::Number),
            count => count,
        }
    }

    /// `None` unless they are numbered dice, with no more than one `kh` or `kl`.
    pub(super) fn dice(
        &mut self,
        dice: &'r Dice,
        successes: Option<(Comparison, Phrase)>,
    ) -> Option<Phrase> {
        let keep = match &dice.picks[..] {
            [] => None,
            [pick] if !pick.drops => Some((pick.end, self.number(&pick.number))),
            _ => return None,
        };
        let (Sides::Numbered(sides), false) = (&dice.sides, dice.is_special()) else {
            return None;
        };
        let mut phrase = self.plain_dice(dice, sides);
        if let Phrase::Dice(handful) = &mut phrase {
            handful.explodes = dice.explosion.is_some();
            handful.keep = keep;
            handful.successes = successes;
        }
        Some(phrase)
    }

    /// Their number and sides alone.
    pub fn plain_dice(&mut self, dice: &'r Dice, sides: &'r Expr) -> Phrase {
        let count = match dice.count.as_name() {
            Some(name) => self.count_of_dice(name),
            _ => self.number(&dice.count),
        };
        if count == Phrase::ZERO {
            return count;
        }
        Phrase::Dice(Box::new(Handful {
            site: std::ptr::from_ref(dice).addr(),
            count,
            sides: self.number(sides),
            explodes: false,
            keep: None,
            successes: None,
        }))
    }
}
