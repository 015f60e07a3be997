//! The pieces of common formulas, which the form shows as blanks in a sentence.
//!
//! This works on the text, so whatever is outside a piece stays as it was typed.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Piece {
    Whole,
    /// `level + 1` in `roll + level + 1 - turn`.
    Adds,
    /// `turn` in the same.
    Against,
    /// `3` in `margin >= 3`.
    Margin,
    /// `2d6` in `floor(2d6 / hd)`.
    Amount,
}

/// What an amount counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Unit {
    HitDiceAtLeastOne,
    HitDice,
    /// One pool for every kind in a mixed group.
    SharedHitDice,
    Creatures,
}

impl Piece {
    /// This piece of the formula, if it has that shape.
    pub fn read(self, formula: &str) -> Option<String> {
        match self {
            Self::Whole => Some(formula.into()),
            Self::Adds => {
                let (added, _) = around_roll(formula)?;
                let text = added.concat();
                Some(unbracketed(text.trim_start().trim_start_matches('+')).into())
            }
            Self::Against => {
                let (_, taken) = around_roll(formula)?;
                let amounts: Vec<_> = taken.iter().map(|term| term[1..].trim()).collect();
                Some(unbracketed(&amounts.join(" + ")).into())
            }
            Self::Margin => {
                let least = after(formula, "margin >=")?;
                terms(least).map(|_| unbracketed(least).into())
            }
            Self::Amount => Some(Unit::split(formula).1.into()),
        }
    }

    /// The formula with this piece replaced, if it has that shape.
    pub fn write(self, formula: &str, text: &str) -> Option<String> {
        let typed = text.trim();
        let joined = |parts: &[&str]| {
            let parts = parts.iter().map(|part| part.trim());
            let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
            parts.join(" ")
        };
        Some(match self {
            Self::Whole => text.into(),
            Self::Adds => {
                let (_, taken) = around_roll(formula)?;
                let typed = typed.trim_start_matches('+').trim_start();
                // Without brackets, a last term that is taken away would be read back as the target.
                let is_plain = terms(typed).is_some_and(|terms| {
                    !typed.starts_with('-') && !terms.last().is_some_and(is_taken)
                });
                joined(&["roll", &signed('+', typed, is_plain), &taken.concat()])
            }
            Self::Against => {
                let (added, _) = around_roll(formula)?;
                let target = signed('-', typed, is_one_term(typed));
                joined(&["roll", &added.concat(), &target])
            }
            Self::Margin => format!("margin >= {}", bracketed(typed, terms(typed).is_some())),
            Self::Amount => Unit::split(formula).0.around(typed),
        })
    }
}

impl Unit {
    /// The unit of an amount, and how many of it.
    pub fn split(formula: &str) -> (Self, &str) {
        let in_hit_dice = [Self::SharedHitDice, Self::HitDiceAtLeastOne, Self::HitDice];
        let found = in_hit_dice.into_iter().find_map(|unit| {
            let (start, end) = unit.frame();
            let amount = before(after(formula, start)?, end)?;
            is_one_term(amount).then(|| (unit, unbracketed(amount)))
        });
        found.unwrap_or((Self::Creatures, formula))
    }

    pub fn around(self, amount: &str) -> String {
        let (start, end) = self.frame();
        let is_plain = self == Self::Creatures || is_one_term(amount);
        format!("{start}{}{end}", bracketed(amount, is_plain))
    }

    fn frame(self) -> (&'static str, &'static str) {
        match self {
            Self::HitDiceAtLeastOne => ("max(1, floor(", " / hd))"),
            Self::HitDice => ("floor(", " / hd)"),
            Self::SharedHitDice => ("max(if(fallen == 0, 1, 0), floor((", " - paid) / hd))"),
            Self::Creatures => ("", ""),
        }
    }
}

/// The terms after a leading `roll`: first the rest, then those at the end that are taken away.
fn around_roll(formula: &str) -> Option<(Vec<&str>, Vec<&str>)> {
    let mut added = terms(formula)?;
    if added.remove(0).trim() != "roll" {
        return None;
    }
    let last_added = added.iter().rposition(|term| !is_taken(term));
    let taken = added.split_off(last_added.map_or(0, |at| at + 1));
    Some((added, taken))
}

/// The terms of a sum, each but the first starting with its sign. A condition is no sum, and
/// neither is a text whose brackets or quotes do not match.
fn terms(formula: &str) -> Option<Vec<&str>> {
    let mut terms = Vec::new();
    let mut outside = String::new();
    let mut start = 0;
    let mut depth = 0_usize;
    let mut is_quoted = false;
    let mut follows_value = false;
    for (at, character) in formula.char_indices() {
        match character {
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.checked_sub(1)?,
            _ if depth > 0 => {}
            '<' | '>' | '=' | '≤' | '≥' | '≠' | ',' | '−' | '–' | '—' => return None,
            '+' | '-' if follows_value => {
                terms.push(&formula[start..at]);
                start = at;
            }
            _ => {}
        }
        outside.push(if depth == 0 { character } else { ' ' });
        if !character.is_whitespace() {
            follows_value = !"+-*/×÷(".contains(character);
        }
    }
    terms.push(&formula[start..]);
    let mut words = outside.split(|character: char| !is_in_name(character));
    let is_condition =
        words.any(|word| ["and", "or", "not"].contains(&word.to_lowercase().as_str()));
    (depth == 0 && !is_quoted && !is_condition).then_some(terms)
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_taken(term: &&str) -> bool {
    term.starts_with('-')
}

fn is_one_term(text: &str) -> bool {
    terms(text).is_some_and(|terms| terms.len() == 1) && !text.trim_start().starts_with('-')
}

fn signed(sign: char, text: &str, is_plain: bool) -> String {
    match text {
        "" => String::new(),
        _ => format!("{sign} {}", bracketed(text, is_plain)),
    }
}

fn bracketed(text: &str, is_plain: bool) -> String {
    if is_plain {
        text.into()
    } else {
        format!("({text})")
    }
}

fn unbracketed(text: &str) -> &str {
    let text = text.trim();
    let inner = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    inner.filter(|inner| terms(inner).is_some()).unwrap_or(text)
}

/// What follows `start`, however the two are spaced.
fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let mut wanted = start.split_whitespace();
    wanted.try_fold(text, |rest, word| rest.trim_start().strip_prefix(word))
}

/// What comes before `end`, however the two are spaced.
fn before<'a>(text: &'a str, end: &str) -> Option<&'a str> {
    let mut wanted = end.split_whitespace().rev();
    wanted.try_fold(text, |rest, word| rest.trim_end().strip_suffix(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_is_what_is_added_and_what_must_be_reached() {
        for (formula, adds, against) in [
            (
                "roll + level + if(a, 1, -1) - turn",
                "level + if(a, 1, -1)",
                "turn",
            ),
            ("roll+level-(10 + hd)", "level", "10 + hd"),
            ("roll + level - hd - 5", "level", "hd + 5"),
            ("roll + 2 * -level", "2 * -level", ""),
            ("roll - (a) - (b)", "", "(a) + (b)"),
        ] {
            assert_eq!(Piece::Adds.read(formula).unwrap(), adds);
            assert_eq!(Piece::Against.read(formula).unwrap(), against);
        }
        for other in [
            "chance - roll",
            "roll * 2 - hd",
            "roll + (a",
            "roll - 1 > 2",
        ] {
            assert_eq!(Piece::Adds.read(other), None, "{other}");
        }
    }

    #[test]
    fn a_piece_reads_back_as_it_was_typed() {
        for (piece, formula) in [
            (Piece::Adds, "roll + level - turn"),
            (Piece::Against, "roll + level - turn"),
            (Piece::Margin, "margin >= 3"),
            (Piece::Amount, "max(1, floor(2d6 / hd))"),
            (Piece::Amount, "floor(pool/hd)"),
        ] {
            for typed in ["level - 1", "-2", "(level)d6", "1 + hd", "2 * (a - b)"] {
                let written = piece.write(formula, typed).unwrap();
                assert_eq!(piece.read(&written).unwrap(), typed, "{written}");
            }
        }
    }

    #[test]
    fn a_sum_is_bracketed_where_it_would_change_its_meaning() {
        let against = Piece::Against.write("roll + level - turn", "7 + hd");
        assert_eq!(against.unwrap(), "roll + level - (7 + hd)");
        let amount = Piece::Amount.write("floor(pool / hd)", "2d6 + level");
        assert_eq!(amount.unwrap(), "floor((2d6 + level) / hd)");
    }

    #[test]
    fn a_formula_that_only_starts_like_a_piece_is_left_whole() {
        assert_eq!(Piece::Margin.read("margin >= 0 and weak"), None);
        for formula in ["floor(1 + 2d6 / hd)", "floor(a / hd) + floor(b / hd)"] {
            assert_eq!(Unit::split(formula), (Unit::Creatures, formula));
        }
    }
}
