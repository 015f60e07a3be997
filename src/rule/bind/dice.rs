//! Dice that are rolled as one handful.

use std::sync::Arc;

use super::throw::Purpose;
use super::{Binder, Fraction};
use crate::dice::{Comparator, Dice, Explosion, Expr, Faces, Keep, Pick, Sides};
use crate::encounter::{DieFace, Handful, Node, Op, Range, Roll, SpecialDie, Take, Term};
use crate::error::Result;
use crate::number::Number;
use crate::text::thousands;

const DICE: Range = Range::new(0, 10_000);
const MOST_SIDES: i64 = 10_000;
const SIDES: Range = Range::new(1, MOST_SIDES);
const FACE_VALUES: Range = Range::new(-10_000, 10_000);
/// Listing a die's faces counts towards the limit on steps.
const FACES_TO_A_STEP: usize = 16;

impl<'r> Binder<'r, '_> {
    /// The total of dice with no more than one `kh`, `dl` or the like.
    pub(super) fn dice(&mut self, dice: &'r Dice) -> Term {
        let count = self.dice_count(dice);
        let mut handful = self.handful(dice, count);
        if let Some(pick) = dice.picks.first() {
            let (end, kept) = self.kept(pick, count);
            handful.take = Take::Keep(end, kept);
        }
        self.roll(dice, handful, None)
    }

    /// How many of some dice meet a test, unless they must be rolled one by one to tell.
    pub(super) fn counted_dice(
        &mut self,
        dice: &'r Dice,
        sign: Comparator,
        target: Fraction,
    ) -> Option<Term> {
        if !dice.picks.is_empty() {
            return None;
        }
        let is_plain = !dice.is_special() && dice.explosion.is_none();
        if is_plain && let Some(take) = self.successes_between(sign, target) {
            let count = self.dice_count(dice);
            let handful = self.handful(dice, count);
            return Some(self.roll(dice, Handful { take, ..handful }, None));
        }
        let target = target.constant()?;
        let die = self.special_die(dice).ok()?;
        let counted = die.faces.iter().map(|&face| DieFace {
            value: sign.holds(face.value.into(), target).into(),
            ..face
        });
        let written = format!(
            "{} showing {}",
            die.written,
            sign.in_words(&target.to_string())
        );
        let count = self.dice_count(dice);
        let handful = Handful::special(count, SpecialDie::new(counted.collect(), written));
        Some(self.roll(dice, handful, None))
    }

    fn successes_between(&mut self, sign: Comparator, target: Fraction) -> Option<Take<Term>> {
        let floor = self.floor(target);
        let ceil = self.ceil(target);
        let any = Term::Const(MOST_SIDES);
        let (low, high) = match sign {
            Comparator::AtLeast => (ceil, any),
            Comparator::More => (self.graph.op(Op::Add, floor, Term::ONE), any),
            Comparator::AtMost => (Term::ONE, floor),
            Comparator::Less => (Term::ONE, self.graph.op(Op::Subtract, ceil, Term::ONE)),
            Comparator::Equal => (ceil, floor),
            Comparator::Unequal => return None,
        };
        Some(Take::Successes(low, high))
    }

    fn dice_count(&mut self, dice: &'r Dice) -> Term {
        self.whole_within(&dice.count, DICE, "the number of dice")
    }

    /// Which end of `count` dice a pick keeps, and how many.
    pub(super) fn kept(&mut self, pick: &'r Pick, count: Term) -> (Keep, Term) {
        if !pick.drops {
            return (pick.end, self.kept_number(&pick.number));
        }
        let dropped = self.whole_within(&pick.number, DICE, "the number of dice dropped");
        let left = self.graph.op(Op::Subtract, count, dropped);
        (
            pick.end.opposite(),
            self.graph.op(Op::Max, left, Term::ZERO),
        )
    }

    pub(super) fn kept_number(&mut self, number: &'r Expr) -> Term {
        self.whole_within(number, DICE, "the number of dice kept")
    }

    /// `count` of these dice, added up.
    pub(super) fn handful(&mut self, dice: &'r Dice, count: Term) -> Handful<Term> {
        match &dice.sides {
            Sides::Numbered(sides) if !dice.is_special() => {
                let explodes = dice.explosion.is_some();
                let sides = if explodes {
                    let what = "the number of sides of an exploding die";
                    self.whole_within(sides, Range::new(2, MOST_SIDES), what)
                } else {
                    self.whole_within(sides, SIDES, "the number of sides")
                };
                Handful {
                    explodes,
                    ..Handful::plain(count, sides)
                }
            }
            _ => match self.special_die(dice) {
                Ok(die) => Handful::special(count, die),
                Err(error) => Handful::plain(count, self.fault(error)),
            },
        }
    }

    fn special_die(&mut self, dice: &'r Dice) -> Result<SpecialDie> {
        let mut values = self.face_values(&dice.sides)?;
        self.steps += values.len() / FACES_TO_A_STEP;
        let mut rerolled = Vec::new();
        if let Some(reroll) = &dice.reroll {
            rerolled = self.runs(&reroll.faces)?;
            if !reroll.once {
                // Rerolling until a face stands leaves the others equally likely.
                values.retain(|&value| !is_among(value, &rerolled));
            }
            if values.is_empty() {
                let cause = "every face is rerolled, so the die would never come to rest";
                return Err(reroll.faces[0].parts()[0].span.error(cause));
            }
        }
        let exploding = match &dice.explosion {
            Some(Explosion::On(faces)) => self.runs(faces)?,
            Some(Explosion::OnTop) => {
                let all = self.face_values(&dice.sides)?;
                all.into_iter().max().map(Range::only).into_iter().collect()
            }
            None => Vec::new(),
        };
        let faces = values.iter().map(|&value| DieFace {
            value,
            rerolls: is_among(value, &rerolled),
            explodes: is_among(value, &exploding),
        });
        let faces: Vec<DieFace> = faces.collect();
        self.steps +=
            faces.len() * (rerolled.len() + exploding.len()) / (FACES_TO_A_STEP * FACES_TO_A_STEP);
        if faces.iter().all(|face| face.explodes) {
            let last = dice.parts().pop().unwrap_or(&dice.count);
            return Err(last
                .span
                .error("every face explodes, so the die would never come to rest"));
        }
        let written = dice.one_die(&mut |part| {
            let number = self.steady(part);
            number.as_ref().map(Number::to_string).unwrap_or_default()
        });
        Ok(SpecialDie::new(faces, written))
    }

    fn face_values(&mut self, sides: &'r Sides) -> Result<Vec<i64>> {
        let listed = match sides {
            Sides::Fate => return Ok(vec![-1, 0, 1]),
            Sides::Numbered(written) => {
                let sides = self.steady_within(written, SIDES, "the number of sides")?;
                return Ok((1..=sides).collect());
            }
            Sides::Listed(listed) => listed,
        };
        let mut values = Vec::new();
        for faces in listed {
            let run = self.run(faces)?;
            let span = &faces.parts()[0].span;
            if run.least > run.most {
                return Err(span.error("a run of faces goes from the least to the most"));
            }
            values.extend(run.least..=run.most);
            if values.len() as i64 > MOST_SIDES {
                let most = thousands(MOST_SIDES);
                return Err(span.error(format!("the die passes the limit of {most} faces")));
            }
        }
        Ok(values)
    }

    fn runs(&mut self, faces: &'r [Faces]) -> Result<Vec<Range>> {
        faces.iter().map(|faces| self.run(faces)).collect()
    }

    fn run(&mut self, faces: &'r Faces) -> Result<Range> {
        Ok(match faces {
            Faces::Only(face) => Range::only(self.face_value(face)?),
            Faces::AtMost(face) => Range::new(FACE_VALUES.least, self.face_value(face)?),
            Faces::AtLeast(face) => Range::new(self.face_value(face)?, FACE_VALUES.most),
            Faces::Between(least, most) => {
                Range::new(self.face_value(least)?, self.face_value(most)?)
            }
        })
    }

    fn face_value(&mut self, face: &'r Expr) -> Result<i64> {
        self.steady_within(face, FACE_VALUES, "a face")
    }

    /// The step that rolls a handful. `in_pool` tells apart the dice of a pool.
    pub(super) fn roll(
        &mut self,
        dice: &'r Dice,
        handful: Handful<Term>,
        in_pool: Option<usize>,
    ) -> Term {
        let site = self.site(Purpose::Written(dice));
        let count = handful.count;
        let node = Node::Roll(Box::new(Roll {
            site,
            in_pool,
            own: self.scope.own,
            dice: handful,
        }));
        let operands = node.operands();
        let is_fault = |operand: &&Term| self.graph.fault(**operand).is_some();
        if let Some(fault) = operands.iter().find(is_fault) {
            return *fault;
        }
        if count == Term::ZERO && operands.iter().all(|operand| operand.node().is_none()) {
            return Term::ZERO;
        }
        self.graph.add(node)
    }
}

impl Handful<Term> {
    pub(super) fn special(count: Term, die: SpecialDie) -> Self {
        let sides = Term::Const(die.faces.len() as i64);
        Self {
            special: Some(Arc::new(die)),
            ..Self::plain(count, sides)
        }
    }
}

fn is_among(value: i64, runs: &[Range]) -> bool {
    runs.iter().any(|&run| Range::only(value).within(run))
}
