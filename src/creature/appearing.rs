//! The number appearing, as a monster's entry gives it: `3d4 (3d10)`, or an old book's `3-12`.

use crate::error::{Error, Result};
use crate::text::listed;

/// The dice that old books' ranges are made of.
const SIDES: [i64; 7] = [4, 6, 8, 10, 12, 20, 100];

/// As a number or dice. Of several, such as those for a dungeon and a lair, the first is taken.
pub fn number_appearing(text: &str) -> Result<String> {
    let first = first(text);
    match ends(first) {
        Some((least, most)) => dice_for(least, most),
        None => Ok(first.replace('×', "*")),
    }
}

/// `3d4` of `3d4 (3d10)`, `3d4, Lair 3d10` or `Wild 3d4`.
fn first(text: &str) -> &str {
    let text = text.trim();
    let text = match text.split_once([' ', ':']) {
        Some((place, rest)) if ["wild", "lair", "dungeon"].contains(&&*place.to_lowercase()) => {
            rest
        }
        _ => text,
    };
    let mut depth = 0;
    let mut last = ' ';
    for (at, sign) in text.char_indices() {
        match sign {
            // A bracket after a number is a second number, and any other is part of a formula.
            '(' | '[' if depth == 0 && (last.is_ascii_digit() || ")%".contains(last)) => {
                return text[..at].trim();
            }
            ',' | ';' if depth == 0 => return text[..at].trim(),
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        if sign != ' ' {
            last = sign;
        }
    }
    text.trim()
}

fn ends(text: &str) -> Option<(i64, i64)> {
    let (least, most) = text.split_once(['-', '–', '—']).or(text.split_once("to"))?;
    let end = |text: &str| text.trim().parse::<u32>().ok().map(i64::from);
    end(least).zip(end(most))
}

/// The dice that old books mean by a range.
pub(super) fn dice_for(least: i64, most: i64) -> Result<String> {
    if least < 1 {
        return Err(Error::new(
            "it can come to 0, but at least 1 creature must appear",
        ));
    }
    if least == most {
        return Ok(least.to_string());
    }
    match &candidates(least, most)[..] {
        [dice] => Ok(dice.clone()),
        [] => Err(Error::new(
            "it is not the range of any usual dice; write the dice",
        )),
        several => Err(Error::new(format!(
            "it is doubtful, being the range of {}; write the dice",
            listed(several)
        ))),
    }
}

fn candidates(least: i64, most: i64) -> Vec<String> {
    let sides = (most % least == 0).then_some(most / least);
    match sides {
        Some(2 | 3 | 5 | 30) if least == 1 => return vec![format!("1d{most}")],
        // Books roll 30-300 both as thirty dice and as three, times ten.
        Some(sides) if SIDES.contains(&sides) && least % 10 == 0 => {
            return vec![
                format!("{least}d{sides}"),
                format!("{}d{sides}*10", least / 10),
            ];
        }
        Some(sides) if SIDES.contains(&sides) => return vec![format!("{least}d{sides}")],
        _ => {}
    }
    let mut found = Vec::new();
    if sides == Some(3) {
        found.push(format!("{least}d3"));
    }
    if most - least == 2 {
        found.push(format!("1d3+{}", least - 1));
    }
    for sides in SIDES {
        let dice = (most - least) / (sides - 1);
        if (1..least).contains(&dice) && dice * (sides - 1) == most - least {
            found.push(format!("{dice}d{sides}+{}", least - dice));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::number_appearing;

    #[test]
    fn the_first_number_is_taken_and_a_range_becomes_dice() {
        for (text, formula) in [
            ("3d4 (3d10)", "3d4"),
            ("1 (1d4)", "1"),
            ("3d6, Wild 3d10", "3d6"),
            ("Wild 1d6, Lair 2d6", "1d6"),
            ("(1d4+1) × 10 (2d6)", "(1d4+1) * 10"),
            ("max(1, 1d4-1)", "max(1, 1d4-1)"),
            ("3-12", "3d4"),
            ("1–6 (2–12)", "1d6"),
            ("1-2", "1d2"),
            ("2 to 16", "2d8"),
            ("2-6", "2d3"),
            ("2-4", "1d3+1"),
            ("2-5", "1d4+1"),
            ("7-12", "1d6+6"),
            ("3-13", "2d6+1"),
        ] {
            assert_eq!(number_appearing(text).unwrap(), formula);
        }
    }

    #[test]
    fn a_doubtful_range_is_refused() {
        for (text, cause) in [
            ("3-9", "3d3 and 2d4+1"),
            ("30-300", "30d10 and 3d10*10"),
            ("11-20", "3d4+8 and 1d10+10"),
            ("1-7", "any usual dice"),
            ("12-3", "any usual dice"),
            ("0-3", "at least 1"),
        ] {
            let error = number_appearing(text).expect_err(text);
            assert!(error.cause().contains(cause), "{error}");
        }
    }
}
