//! So much for each level, Hit Die or attempt.

use super::numbers::Voice;
use super::phrase::{Phrase, Rounding, Sum, integer};
use super::said::{Said, figure};
use crate::dice::Keep;
use crate::number::Number;

/// What something is counted by: `2 levels above 1`.
pub struct Rate {
    pub unit: String,
    pub is_plural: bool,
    pub note: Option<&'static str>,
}

impl Rate {
    pub fn each(&self) -> String {
        let each = if self.is_plural { "every" } else { "each" };
        format!("for {each} {}", self.unit)
    }

    pub fn of(&self, amount: &str, is_alone: bool) -> Said {
        let head = match is_alone {
            true => format!("{amount} {}", self.each()),
            false => format!("{amount} per {}", self.unit),
        };
        Said {
            notes: self.note.map(String::from).into_iter().collect(),
            ..Said::simple(head)
        }
    }
}

impl Voice<'_> {
    /// What a number counts, if it is a count of levels, Hit Dice or the like.
    pub fn rate(&mut self, phrase: &Phrase) -> Option<Rate> {
        let (rounding, inner) = match phrase {
            Phrase::Rounded(rounding @ (Rounding::Down | Rounding::Up), inner) => {
                (Some(*rounding), &**inner)
            }
            other => (None, other),
        };
        let (counted, step) = match inner {
            Phrase::Quotient(top, step) if rounding.is_some() => (&**top, step.number()?),
            other => (other, Number::ONE),
        };
        let (counted, above) = excess(counted)?;
        let [one, several] = match counted {
            Phrase::EarlierAttempts => ["earlier attempt".into(), "earlier attempts".into()],
            other => self.rule.unit(other.name()?)?,
        };
        let mut unit = match (integer(step), rounding) {
            (Some(1), Some(Rounding::Down)) => format!("whole {one}"),
            (Some(1), _) => one,
            (_, Some(Rounding::Down)) if step > Number::ONE => {
                format!("{} full {several}", figure(step))
            }
            _ if step > Number::ONE => format!("{} {several}", figure(step)),
            _ => return None,
        };
        if above != Number::ZERO {
            unit += &format!(" above {}", figure(above));
        }
        self.mentioned.extend(counted.name().map(String::from));
        Some(Rate {
            unit,
            is_plural: step != Number::ONE,
            note: (rounding == Some(Rounding::Up)).then_some("rounded up"),
        })
    }
}

/// What is counted, and the part of it that is not, if the count cannot go under 0.
pub fn excess(phrase: &Phrase) -> Option<(&Phrase, Number)> {
    let (inner, is_floored) = match phrase {
        Phrase::Extreme(Keep::Highest, parts) if parts[1..] == [Phrase::ZERO] => (&parts[0], true),
        other => (other, false),
    };
    match inner {
        Phrase::Sum(Sum { terms, constant }) if *constant < Number::ZERO => match &terms[..] {
            [(factor, counted)]
                if *factor == Number::ONE && (is_floored || inner.span().least >= 0.0) =>
            {
                Some((counted, -*constant))
            }
            _ => None,
        },
        _ => Some((inner, Number::ZERO)),
    }
}
