//! Dice and pools in English: `(level)d4` is 1d4 for each level.

use super::Describer;
use super::said::{Grip, Said, figure};
use crate::dice::{Comparator, Dice, Explosion, Expr, ExprKind, Faces, Function, Keep, Sides};
use crate::text::{either, listed};

impl Describer<'_> {
    pub(super) fn dice(&self, dice: &Dice) -> Said {
        let mut said = self.handful(&dice.count, &dice.sides);
        if let Some(reroll) = &dice.reroll {
            let faces = either(self.faces(&reroll.faces));
            said = said.noting(match reroll.once {
                true => format!("rerolling any {faces} once"),
                false => format!("rerolling any {faces} as often as it takes"),
            });
        }
        if let Some(explosion) = &dice.explosion {
            said = said.noting(match explosion {
                Explosion::OnTop => "exploding".into(),
                Explosion::On(faces) => format!("exploding on {}", either(self.faces(faces))),
            });
        }
        dice.picks.iter().fold(said, |said, pick| {
            let verb = if pick.drops { "dropping" } else { "keeping" };
            said.noting(format!("{verb} {}", self.picked(pick.end, &pick.number)))
        })
    }

    /// How many dice there are, and of what sort.
    pub(super) fn handful(&self, count: &Expr, sides: &Sides) -> Said {
        if let Some(sides) = sides.number() {
            let each = |count| format!("{}d{sides}", figure(count));
            let as_many = || Grip::Words.holds(format!("as many d{sides} as {}", self.size(count)));
            let plain = count.number().map(|count| Grip::One.holds(each(count)));
            return plain
                .or_else(|| self.rate(count, &each))
                .unwrap_or_else(as_many);
        }
        let is_one = count.whole() == Some(1);
        let dice = if is_one { "die" } else { "dice" };
        let sort = match sides {
            Sides::Numbered(sides) => format!("{dice} with as many sides as {}", self.size(sides)),
            Sides::Fate => format!("Fate {dice}"),
            Sides::Listed(faces) => format!("{dice} numbered {}", listed(self.faces(faces))),
        };
        match count.whole() {
            Some(1) => Grip::Words.holds(format!("a {sort}")),
            Some(count) => Grip::Words.holds(format!("{count} {sort}")),
            None => Grip::Loose.holds(format!("{sort}, as many of them as {}", self.size(count))),
        }
    }

    /// A number that is called `die` or `dice` must not be taken for dice.
    fn size(&self, formula: &Expr) -> String {
        let said = self.within(formula);
        match formula.as_name().map(|name| self.rule.noun(name)) {
            Some(noun) if noun.ends_with("die") || noun.ends_with("dice") => {
                format!("“{noun}” comes to")
            }
            _ => said,
        }
    }

    fn faces(&self, faces: &[Faces]) -> Vec<String> {
        let face = |face: &Expr| self.within(face);
        let run = |run: &Faces| match run {
            Faces::Only(only) => face(only),
            Faces::AtMost(most) => format!("{} or less", face(most)),
            Faces::AtLeast(least) => format!("{} or more", face(least)),
            Faces::Between(least, most) => format!("{} to {}", face(least), face(most)),
        };
        faces.iter().map(run).collect()
    }

    /// `the highest 3`.
    fn picked(&self, end: Keep, number: &Expr) -> String {
        let end = match end {
            Keep::Highest => "highest",
            Keep::Lowest => "lowest",
        };
        match number.whole() {
            Some(1) => format!("the {end}"),
            Some(number) => format!("the {end} {number}"),
            None => format!("as many of the {end} as {}", self.size(number)),
        }
    }

    /// What a die must show to count: `5 or more`.
    pub(super) fn showing(&self, sign: Comparator, face: &Expr) -> String {
        let face = self.number(face).at(Grip::One);
        if sign == Comparator::Equal {
            face
        } else {
            sign.in_words(&face)
        }
    }

    pub(super) fn of_pool(&self, function: Function, parts: &[Expr]) -> Said {
        let pool = |pool| self.number(pool).at(Grip::One);
        let kept = |end| {
            self.number(&parts[0])
                .noting(format!("keeping {}", self.picked(end, &parts[1])))
        };
        let reading = match (function, &parts[0].kind) {
            (Function::KeepHighest, _) => return kept(Keep::Highest),
            (Function::KeepLowest, _) => return kept(Keep::Lowest),
            (_, ExprKind::Compare(dice, sign, face)) => {
                let (face, dice) = (self.showing(*sign, face), pool(dice));
                return Grip::Words.holds(format!("the number of dice in {dice} that show {face}"));
            }
            (Function::Highest, _) => "the highest die of",
            (Function::Lowest, _) => "the lowest die of",
            (Function::Middle, _) => "the middle die of",
            (Function::Matches, _) => "the largest set of matching dice in",
            (other, _) => other.name(),
        };
        Grip::Words.holds(format!("{reading} {}", pool(&parts[0])))
    }
}
