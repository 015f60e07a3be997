//! Dice in English: `(level)d4 + level` is 1d4 + 1 for each level.

use super::numbers::Voice;
use super::phrase::{Handful, Phrase, Sum};
use super::rates::Rate;
use super::said::Said;
use crate::dice::{Comparison, Keep};
use crate::number::Number;

impl Handful {
    fn is_plain(&self) -> bool {
        self.keep.is_none() && self.successes.is_none() && !self.explodes
    }

    /// So many dice, for each of something.
    fn each(&self) -> Option<(Self, Phrase)> {
        let count = Sum::of(self.count.clone());
        let (dice, counted) = match &count.terms[..] {
            [] => return None,
            [(dice, counted)] if count.constant == Number::ZERO && dice.is_integer() => {
                (*dice, counted.clone())
            }
            _ => (Number::ONE, self.count.clone()),
        };
        let count = Phrase::Number(dice);
        let each = Self {
            count,
            ..self.clone()
        };
        Some((each, counted))
    }
}

impl Voice<'_> {
    pub fn dice(&mut self, dice: &Handful, is_alone: bool) -> Said {
        let mut said = self.handful(dice, is_alone && dice.successes.is_none());
        if dice.explodes {
            said = said.noting("exploding");
        }
        if let Some((which, kept)) = &dice.keep {
            let which = match which {
                Keep::Highest => "highest",
                Keep::Lowest => "lowest",
            };
            said = said.noting(match kept.integer() {
                Some(1) => format!("keeping the {which}"),
                Some(kept) => format!("keeping the {which} {kept}"),
                None => format!(
                    "keeping as many of the {which} as {}",
                    self.number(kept).within()
                ),
            });
        }
        match &dice.successes {
            Some((comparison, target)) => Said::compound(format!(
                "the number of dice that show {} on {}",
                self.success(*comparison, target),
                said.within()
            )),
            None => said,
        }
    }

    /// What a die must show to count: `5 or more`.
    pub fn success(&mut self, comparison: Comparison, target: &Phrase) -> String {
        let target = self.number(target).operand();
        match comparison {
            Comparison::AtLeast => format!("{target} or more"),
            Comparison::AtMost => format!("{target} or less"),
            Comparison::More => format!("more than {target}"),
            Comparison::Less => format!("less than {target}"),
            Comparison::Equal => target,
            Comparison::Unequal => format!("anything but {target}"),
        }
    }

    /// How many dice there are, and of what sort.
    fn handful(&mut self, dice: &Handful, is_alone: bool) -> Said {
        if let Some((each, counted)) = dice.each()
            && let Some(rate) = self.dice_rate(&counted)
        {
            return rate.of(&self.handful(&each, false).operand(), is_alone);
        }
        if let Some(said) = self.with_extra_dice(dice) {
            return said;
        }
        let count = self.number(&dice.count).within();
        match (dice.count.integer(), dice.sides.integer()) {
            (Some(_), Some(sides)) => Said::simple(format!("{count}d{sides}")),
            (None, Some(sides)) => Said::compound(format!("as many d{sides} as {count}")),
            (Some(1), None) if self.names_a_die(&dice.sides) => self.number(&dice.sides),
            (number, None) => {
                let dice_of = match number {
                    Some(1) => "a die".into(),
                    Some(_) => format!("{count} dice"),
                    None => format!("as many dice as {count}, each"),
                };
                let sides = self.number(&dice.sides).within();
                Said::compound(format!("{dice_of} with as many sides as {sides}"))
            }
        }
    }

    /// `2d6 + 1d6 per level`.
    fn with_extra_dice(&mut self, dice: &Handful) -> Option<Said> {
        let count = Sum::of(dice.count.clone());
        let [(factor, counted)] = &count.terms[..] else {
            return None;
        };
        let are_whole = [count.constant, *factor]
            .iter()
            .all(|dice| dice.is_integer() && *dice > Number::ZERO);
        let sides = dice.sides.integer().filter(|_| are_whole)?;
        let extra = self
            .rate(counted)?
            .of(&format!("{factor}d{sides}"), false)
            .within();
        Some(Said::compound(format!(
            "{}d{sides} + {extra}",
            count.constant
        )))
    }

    fn names_a_die(&self, sides: &Phrase) -> bool {
        let noun = sides.name().map(|name| self.rule.noun(name));
        noun.is_some_and(|noun| noun == "die" || noun.ends_with(" die"))
    }

    /// Dice can go by the points of anything that has a name.
    fn dice_rate(&mut self, counted: &Phrase) -> Option<Rate> {
        self.rate(counted).or_else(|| {
            counted.name()?;
            Some(Rate {
                unit: format!("point of {}", self.say(counted, false).within()),
                is_plural: false,
                note: None,
            })
        })
    }

    /// If all the parts of a sum with dice go by one count: what each one counted adds.
    pub fn common_rate(&mut self, sum: &Sum) -> Option<(Phrase, Rate)> {
        let counted = sum.terms.iter().find_map(|(_, term)| match term {
            Phrase::Dice(dice) => Some(dice.each()?.1),
            _ => None,
        })?;
        let mut each = Phrase::ZERO;
        let mut rest = Phrase::Number(sum.constant);
        for (factor, term) in &sum.terms {
            let factor = Phrase::Number(*factor);
            let part = match term {
                Phrase::Dice(dice) if dice.is_plain() => dice.each(),
                _ => None,
            };
            match part.filter(|(_, by)| *by == counted) {
                Some((dice, _)) => each = each.plus(Phrase::Dice(dice.into()).times(factor)),
                None => rest = rest.plus(term.clone().times(factor)),
            }
        }
        // A roll that is multiplied afterwards is not the same as more dice.
        let is_multiplied = Sum::of(each.clone())
            .terms
            .iter()
            .any(|(factor, _)| *factor != Number::ONE);
        let extra = match &Sum::of(rest.clone()).terms[..] {
            _ if is_multiplied => return None,
            _ if rest == Phrase::ZERO => Number::ZERO,
            [(factor, _)] if rest == counted.clone().times(Phrase::Number(*factor)) => *factor,
            _ => return None,
        };
        Some((each.plus(Phrase::Number(extra)), self.dice_rate(&counted)?))
    }

    /// For a count of creatures that goes by level or the like: the part for each, and the rate.
    pub fn part_for_each(&mut self, phrase: &Phrase) -> Option<(Phrase, Rate)> {
        let sum = Sum::of(phrase.clone());
        self.common_rate(&sum).or_else(|| match &sum.terms[..] {
            [(factor, counted)] if sum.constant == Number::ZERO && factor.is_integer() => {
                Some((Phrase::Number(*factor), self.rate(counted)?))
            }
            _ => Some((Phrase::Number(Number::ONE), self.rate(phrase)?)),
        })
    }
}
