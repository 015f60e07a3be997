//! Habits from chat rollers, programs and books.

use super::marks::failures;
use crate::dice::lexer::{Token, first_token, leading};

/// A formula that still has a roller's command or brackets round it.
pub fn command(whole: &str) -> Option<String> {
    let whole = whole.trim();
    if let Some(inside) = whole
        .strip_prefix("[[")
        .and_then(|rest| rest.strip_suffix("]]"))
        .filter(|inside| !inside.contains("]]"))
    {
        let formula = after_command(inside).unwrap_or(inside).trim();
        return Some(format!("leave out the square brackets: `{formula}`"));
    }
    let formula = after_command(whole)?;
    let command = whole[..whole.len() - formula.len()].trim();
    if command == "!rr" {
        return Some("one roll gives the odds for all: write only the dice, as in `4d6kh3`".into());
    }
    let formula = formula.split(" named ").next().unwrap_or(formula);
    // What is in square brackets needs advice of its own.
    (!formula.contains(['[', '@'])).then(|| format!("leave out `{command}`: write `{formula}`"))
}

fn after_command(text: &str) -> Option<&str> {
    let (command, formula) = text.split_once(' ')?;
    let formula = formula.trim_start();
    let is_command = match command.strip_prefix(['/', '!', '.']) {
        Some(word) => {
            !word.is_empty()
                && word.chars().all(char::is_alphabetic)
                && command.starts_with(['/', '.'])
                || ["r", "roll", "rr"].contains(&word)
        }
        None => {
            let is_operand = !matches!(
                first_token(formula).0,
                Token::Operator(_) | Token::Comparator(_)
            );
            is_operand && ["roll", "output"].contains(&command.to_lowercase().as_str())
        }
    };
    is_command.then_some(formula)
}

/// `before` was read, and `rest` could not be.
pub fn advice(before: &str, rest: &str) -> Option<String> {
    let follows_value =
        before.ends_with(|sign: char| sign.is_alphanumeric() || ")!%}".contains(sign));
    let advice = match first_token(rest).0 {
        Token::Name(word) if follows_value => return word_advice(before, word, rest),
        Token::Unknown('[' | '#') if follows_value && before.contains(['d', 'D']) => {
            return Some(label(before));
        }
        Token::Unknown('#') if follows_value => {
            "one roll gives the odds for all: write only the dice, as in `4d6kh3`"
        }
        Token::Unknown('[') if rest.starts_with("[[") => "use round brackets, as in `(1d4)d6`",
        Token::Unknown('[' | ']') => "use round brackets",
        Token::Unknown('@' | '$') => SHEET,
        Token::Unknown('?') if rest.starts_with("?{") => SHEET,
        Token::Unknown('&') if rest.starts_with("&{") => return Some(label(before)),
        Token::Unknown('&' | '|') => "write `and` and `or`",
        Token::Unknown(':') if first_token(before).0 == Token::Name(before) => {
            "name a roll with `=`, as in `hand = 3d6; highest(hand)`"
        }
        Token::Unknown('?' | ':') => "write `if(condition, then, otherwise)`",
        Token::Unknown(';') => "separate a function's parts with commas",
        Token::Unknown('^') => POWER,
        Token::Unknown('±') => "for one more or one less, add `d{-1, 1}`",
        Token::OpenBrace
            if rest.contains(['d', 'D']) && rest.contains(|sign: char| sign.is_ascii_digit()) =>
        {
            GROUP
        }
        Token::OpenBrace if rest[1..].starts_with(char::is_alphabetic) => SHEET,
        Token::OpenBrace => {
            "use round brackets; a die with faces of its own is written `d{1, 1, 2}`"
        }
        Token::Comma if starts_with_dice(rest[1..].trim_start()) => GROUP,
        Token::Keep if before.ends_with(')') => {
            "`kh` and `kl` go right after the dice, as in `4d6kh3`; among mixed dice, write `keep_highest(2d6 + 1d8, 2)`"
        }
        Token::Bang if !follows_value => "write `not`",
        Token::Operator(_) if rest.starts_with('*') && before.ends_with('*') => POWER,
        Token::Operator(_) if rest.starts_with('/') && before.ends_with('/') => {
            "to divide and round down, write `floor(1d6 / 2)`"
        }
        Token::Comparator(_) if before.is_empty() => "leave out the sign at the start",
        Token::Comparator(_) if before.ends_with('=') => "write `>=`, `<=` or `==`",
        Token::Comparator(_) if before.ends_with(['<', '>']) => {
            "to count dice, write `successes(4d6 >= 5)`"
        }
        Token::Comparator(_) if !follows_value => SHEET,
        Token::Number(_) if follows_value && rest.trim_end().ends_with('+') => REACH,
        Token::Number(_) if starts_with_dice(rest) && before.parse::<u32>().is_ok() => {
            "one roll gives the odds for all: write only the dice, as in `4d6kh3`; to multiply, write `*`"
        }
        Token::End if before.ends_with('+') && before.contains(['d', 'D']) => {
            "add a number, as in `2d6 + 1`, or test for one, as in `2d6 >= 7`"
        }
        Token::End if before.ends_with('+') => REACH,
        _ => return None,
    };
    Some(advice.into())
}

const SHEET: &str =
    "put the number itself here, or the name of an input, in place of a character sheet's field";
const POWER: &str = "write a square as `level * level`";
const REACH: &str = "for the chance of 7 or more, write `2d6 >= 7`";
const GROUP: &str = "for the better of two totals, write `max(1d8, 2d6)`; for the best among mixed dice, `highest(1d8 + 2d6)` or `keep_highest(1d8 + 2d6, 2)`; to count them, `successes(1d8 + 2d6 >= 5)`";

fn label(before: &str) -> String {
    format!("leave out labels and remarks: `{before}`")
}

fn starts_with_dice(text: &str) -> bool {
    let after_count = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
    first_token(after_count).0 == Token::Die
}

/// For a word that follows a finished formula.
fn word_advice(before: &str, word: &str, rest: &str) -> Option<String> {
    let letters = leading(word, char::is_alphabetic).to_lowercase();
    let digits = leading(word.trim_start_matches(char::is_alphabetic), |sign| {
        sign.is_ascii_digit()
    });
    let after = rest[word.len()..].trim();
    let is_count = before.parse::<u32>().is_ok();
    let has_dice =
        before.contains(['d', 'D']) && before.contains(|sign: char| sign.is_ascii_digit());
    Some(match letters.as_str() {
        "w" | "t" | "к" | "д" if is_count && !digits.is_empty() => {
            format!("a die is a `d` here: `{before}d{digits}`")
        }
        "k" if is_count && !digits.is_empty() => format!(
            "write `{before}d10!kh{digits}` to roll and keep, or `{before}d{digits}` for plain dice"
        ),
        "t" if after.starts_with('[') => {
            "list the table's results as the faces of a die, as in `d{1, 1, 2}`".into()
        }
        "dc" if is_count && after.is_empty() => {
            format!("a coin is a die with two faces: `{before}d{{0, 1}}`")
        }
        "in" if is_count => format!("write `1d{after} <= {before}`"),
        "to" if is_count => {
            format!("for a roll from one to the other, write `d{{{before}..{after}}}`")
        }
        "vs" | "versus" | "against" | "dc" | "tn" => {
            format!("for the chance of reaching a number, write `{before} >= 15`")
        }
        "per" => "for a die for each level, write `(level)d6`".into(),
        "plus" | "minus" | "times" => "write `+`, `-` and `*`".into(),
        "adv" | "advantage" | "dis" | "disadvantage" | "with" => {
            "write `2d20kh1` for advantage, and `2d20kl1` for disadvantage".into()
        }
        "f" | "df" | "cf" if has_dice => failures("6d6"),
        "k" | "r" | "ro" | "rr" | "dl" | "dh" | "e" if has_dice => {
            "what is done with dice goes right after them, as in `4d6ro1dl1 + 2`".into()
        }
        _ if letters.starts_with('d') && is_count => return None,
        _ if ["level", "hd", "turn", "count", "x"].contains(&letters.as_str()) => return None,
        _ if has_dice => {
            format!("leave out labels and remarks, as in `{before}`; or else a sign may be missing")
        }
        _ => return None,
    })
}
