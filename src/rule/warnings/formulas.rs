//! Formulas that mean one thing here, and another in a book or a chat roller.

use std::collections::HashSet;

use super::Warnings;
use crate::dice::{Comparison, Dice, Expr, ExprKind, Operator, Sides};
use crate::error::{Error, Span};
use crate::number::Number;
use crate::rule::Rule;
use crate::rule::functions::Function;

pub fn warn(warnings: &mut Warnings) {
    let rule = warnings.rule;
    // Inside `successes`, a comparison is made with each die.
    let mut counted = HashSet::new();
    for &part in warnings.parts {
        if let Some((Function::Successes, [test])) = rule.call(part) {
            counted.insert(std::ptr::from_ref(test));
        }
        if !warnings.wants(&part.place) {
            continue;
        }
        let warning = match &part.shape {
            ExprKind::Compare(..) if counted.contains(&std::ptr::from_ref(part)) => None,
            ExprKind::Compare(left, sign, right) => compared_dice(rule, left, *sign, right),
            ExprKind::Chain(first, rest) => chain(first, rest),
            ExprKind::Dice(dice) => digit_die(dice).or_else(|| keeps_all(dice)),
            ExprKind::Call(_, parts) => thousands(parts).or_else(|| reversed_clamp(rule, part)),
            _ => None,
        };
        if let Some(warning) = warning {
            warnings.add(&part.place, warning);
        }
    }
}

/// `3d6!>4`, `1d6!=6` and `13d10>=5`. Brackets round the dice show that their total is meant.
fn compared_dice(rule: &Rule, left: &Expr, sign: Comparison, right: &Expr) -> Option<Error> {
    let ExprKind::Dice(dice) = &left.shape else {
        return None;
    };
    let between = left.place.up_to(&right.place)?;
    if between.trim_start().starts_with(')') {
        return None;
    }
    let touches = !between.starts_with(char::is_whitespace);
    let written = left.place.text();
    let test = format!("{} {}", sign.spelling(), right.place.text());
    let as_total = format!("to compare the total, and say so, write `({written}) {test}`");
    let target = right.whole();
    let sides = dice.sides.number();

    let is_unequal = sign == Comparison::Unequal && between.starts_with('!');
    if touches && (is_unequal || written.ends_with('!')) {
        let plain = written.trim_end_matches('!');
        let face = right.place.text();
        // In `1d6!=6`, the `!` was meant for the dice.
        let (exploding, test) = if is_unequal {
            (format!("{written}!"), format!("== {face}"))
        } else {
            (written.into(), test)
        };
        let top = sides.map_or("…".into(), |sides| sides.to_string());
        let faces = match sign {
            Comparison::Equal | Comparison::Unequal => face.into(),
            Comparison::More | Comparison::AtLeast => format!("{face}..{top}"),
            Comparison::Less | Comparison::AtMost => format!("1..{face}"),
        };
        let cause = format!(
            "this is read as a comparison: whether the total of {written} is {}",
            sign.in_words(face)
        );
        return Some(Error::new(cause).note(as_total).help(format!(
            "to explode on some faces, list them, as in `{plain}!{{{faces}}}`; to count dice, write `successes({exploding} {test})`"
        )));
    }

    let is_a_face = match (target, sides) {
        (Some(target), Some(sides)) => target <= sides,
        _ => false,
    };
    let is_upward = matches!(sign, Comparison::More | Comparison::AtLeast);
    // Nothing but a formula by itself has no outcomes, and there people type as they do in chat.
    let is_alone = rule.all_outcomes().next().is_none();
    let looks_like_a_pool = match dice.count.whole() {
        _ if !dice.picks.is_empty() || !is_a_face => false,
        Some(..=1) => false,
        Some(count) if target < Some(count) => true,
        Some(2) => touches && is_alone,
        Some(_) => is_upward || (touches && is_alone),
        None => touches,
    };
    looks_like_a_pool.then(|| {
        let cause = format!(
            "this is read as a comparison: whether the total of {written} is {}",
            sign.in_words(right.place.text())
        );
        Error::new(cause).note(as_total).help(format!(
            "to count the dice that succeed, write `successes({written} {test})`"
        ))
    })
}

fn chain(first: &Expr, rest: &[(Operator, Expr)]) -> Option<Error> {
    let parts = std::iter::once(first).chain(rest.iter().map(|(_, part)| part));
    let mut pairs = parts.zip(rest);
    pairs.find_map(|(left, (operator, right))| match operator {
        Operator::Subtract => range(left, right, rest.len() == 1),
        Operator::Divide => half_die(left, right).or_else(|| per_level(left, right)),
        Operator::Multiply => times_top_face(left, right),
        _ => None,
    })
}

/// `2-12`, as old books write 2d6.
fn range(left: &Expr, right: &Expr, is_whole_sum: bool) -> Option<Error> {
    let least = left.whole()?;
    let most = right.whole()?;
    let is_spaced = left.place.up_to(&right.place)?.chars().count() > 1;
    let looks_like_a_range = if is_spaced {
        is_whole_sum && least > 0
    } else {
        least >= 0
    };
    if least >= most || !looks_like_a_range {
        return None;
    }
    let cause = format!(
        "`{least}-{most}` is read as {least} minus {most}, which is −{}",
        most - least
    );
    let help = format!(
        "for a roll from {least} to {most}, write `{}`",
        dice_for_range(least, most)
    );
    Some(
        Error::new(cause)
            .at(&left.place.through(&right.place))
            .help(help),
    )
}

/// The fewest ordinary dice, with the least added, that give just this range.
fn dice_for_range(least: i64, most: i64) -> String {
    let ways = [4, 6, 8, 10, 12, 20, 100, 3]
        .into_iter()
        .filter_map(|sides| {
            let count = (most - least) / (sides - 1);
            let fits = count * (sides - 1) == most - least && count <= least.max(1);
            fits.then_some((count, sides))
        });
    let best = ways.min_by_key(|(count, _)| (least - count).abs());
    let (count, sides) = best.unwrap_or((1, most - least + 1));
    match least - count {
        0 => format!("{count}d{sides}"),
        extra if extra < 0 => format!("{count}d{sides} - {}", -extra),
        extra => format!("{count}d{sides} + {extra}"),
    }
}

/// `1/2d6`.
fn half_die(left: &Expr, right: &Expr) -> Option<Error> {
    let ExprKind::Dice(dice) = &right.shape else {
        return None;
    };
    let parts = dice.count.whole().filter(|&parts| parts > 1)?;
    let die = dice.sides.number()?;
    (left.whole() == Some(1) && left.place.up_to(&right.place)? == "/").then(|| {
        Error::new(format!(
            "this is read as 1 divided by {}",
            right.place.text()
        ))
        .help(format!(
            "for part of one die, write `ceil(1d{die} / {parts})`"
        ))
    })
}

/// `1d6/level`, which in a book is a die for each level.
fn per_level(left: &Expr, right: &Expr) -> Option<Error> {
    let ExprKind::Dice(dice) = &left.shape else {
        return None;
    };
    let count = match dice.count.whole()? {
        1 => "level".into(),
        count => format!("{count} * level"),
    };
    let sides = dice.sides.number()?;
    let is_level = matches!(&right.shape, ExprKind::Name(name) if name == "level");
    (is_level && left.place.up_to(&right.place)? == "/").then(|| {
        Error::new(format!(
            "this is read as {} divided by the level",
            left.place.text()
        ))
        .note("to mean that, and say so, put spaces round the `/`")
        .help(format!(
            "for dice for each level, write `({count})d{sides}`"
        ))
    })
}

/// `3d6x6`, which in Foundry explodes on 6. Treasure is often `1d10x10`.
fn times_top_face(left: &Expr, right: &Expr) -> Option<Error> {
    let ExprKind::Dice(dice) = &left.shape else {
        return None;
    };
    let sides = dice
        .sides
        .number()
        .filter(|sides| ![10, 100].contains(sides))?;
    let written = left.place.text();
    (right.whole() == Some(sides) && left.place.up_to(&right.place)? == "x").then(|| {
        Error::new(format!("this is read as {written} times {sides}"))
            .note(format!(
                "to mean that, and say so, write `{written} * {sides}`"
            ))
            .help(format!("for exploding dice, write `{written}!`"))
    })
}

/// `d66`, which tables read as two digits.
fn digit_die(dice: &Dice) -> Option<Error> {
    let Sides::Numbered(written) = &dice.sides else {
        return None;
    };
    let sides = written.whole()?;
    let (die, other) = match sides {
        44 | 66 | 88 => (sides / 11, "10 * 1d# + 1d#"),
        444 | 666 | 888 => (sides / 111, "100 * 1d# + 10 * 1d# + 1d#"),
        6666 => (6, "1000 * 1d# + 100 * 1d# + 10 * 1d# + 1d#"),
        _ => return None,
    };
    let is_bracketed = written.place.after().trim_start().starts_with(')')
        && written.place.before().trim_end().ends_with('(');
    (!is_bracketed).then(|| {
        let other = other.replace('#', &die.to_string());
        Error::new(format!(
            "this is read as one die, numbered from 1 to {sides}"
        ))
        .note(format!("to mean that, and say so, write `d({sides})`"))
        .help(format!("to read d{die}s as digits, write `{other}`"))
    })
}

/// `1d20kh1`, or `3d6kh4`.
fn keeps_all(dice: &Dice) -> Option<Error> {
    let pick = dice.picks.first().filter(|pick| !pick.drops)?;
    let count = dice.count.whole()?;
    let kept = pick.number.whole()?;
    (kept > count || (kept == 1 && count == 1)).then(|| {
        Error::new(format!(
            "this keeps every die: it rolls {count}, and keeps {kept}"
        ))
        .help("the number rolled comes first: `4d6kh3`, or `2d20kh1` for the better of two")
    })
}

/// `min(1,000, hd)`.
fn thousands(parts: &[Expr]) -> Option<Error> {
    parts.windows(2).find_map(|pair| {
        let [left, right] = pair else { return None };
        let digits = right.place.text();
        let is_group = right.whole().is_some() && digits.len() == 3 && digits.starts_with('0');
        (is_group && left.place.up_to(&right.place)? == ",").then(|| {
            Error::new("the comma is read as standing between two numbers")
                .at(&left.place.through(&right.place))
                .help("write thousands with no comma")
        })
    })
}

/// `clamp(5, 4, 1)` and `clamp(1, 6, roll)`.
fn reversed_clamp(rule: &Rule, call: &Expr) -> Option<Error> {
    let (Function::Clamp, [number, least, most]) = rule.call(call)? else {
        return None;
    };
    let written = [number, least, most].map(|part| part.place.text());
    let (cause, order) = match [number, least, most].map(|part| constant(rule, part)) {
        [_, Some(least), Some(most)] if least > most => (
            format!("the least is above the most, so this is always {most}"),
            [0, 2, 1],
        ),
        [Some(first), Some(second), None] if first < second && number.number().is_some() => (
            format!("this keeps {first} between {second} and {}", written[2]),
            [2, 0, 1],
        ),
        _ => return None,
    };
    let reordered = order.map(|at| written[at]).join(", ");
    Some(Error::new(cause).help(format!(
        "the order is number, least, most: `clamp({reordered})`"
    )))
}

/// A plain number, or the name of one.
fn constant(rule: &Rule, formula: &Expr) -> Option<Number> {
    match &formula.shape {
        ExprKind::Name(name) => rule.formula_of(name)?.number(),
        _ => formula.number(),
    }
}

/// How formulas were spaced and bracketed, which shows what their writer had in mind.
trait Spacing {
    fn before(&self) -> &str;
    fn after(&self) -> &str;
    /// What stands between this place and a later one.
    fn up_to(&self, later: &Span) -> Option<&str>;
    fn through(&self, later: &Span) -> Span;
}

impl Spacing for Span {
    fn before(&self) -> &str {
        self.source.text.get(..self.span.start).unwrap_or_default()
    }

    fn after(&self) -> &str {
        self.source.text.get(self.span.end..).unwrap_or_default()
    }

    fn up_to(&self, later: &Span) -> Option<&str> {
        self.source.text.get(self.span.end..later.span.start)
    }

    fn through(&self, later: &Span) -> Span {
        self.with(self.span.start..later.span.end)
    }
}
