//! `2-12`, as old books write 2d6.

use super::mend::Respelling;
use super::spacing::{after, before, between, through};
use crate::dice::{Comparator, Expr, ExprKind, Operator};

const USUAL_SIDES: [i64; 8] = [4, 6, 8, 10, 12, 20, 100, 3];

/// For two terms of a `sum`, of which the right is subtracted. `whole` is what the sum is inside.
pub fn range(left: &Expr, right: &Expr, sum: &Expr, whole: Option<&Expr>) -> Option<Respelling> {
    let low = *factors(left).last()?;
    let high = *factors(right).first()?;
    let least = low.whole().filter(|&least| least >= 0)?;
    let most = high.whole().filter(|&most| most > least)?;
    let span = through(low, high);
    let is_all = span.range == sum.span.range;
    let dash = between(low, high);
    let is_range = if dash.chars().count() == 1 {
        let opens = span.range.start == sum.span.range.start && factors(right).len() == 1;
        opens || stands_apart(low, high) || is_added(low) && is_of_plain_dice(least, most)
    } else {
        is_all && least > 0 && dash.trim().chars().count() == 1
    };
    if !is_range {
        return None;
    }

    let dice = dice_for(least, most);
    let mut slip = Respelling {
        span,
        cause: format!("this is {least} minus {most}"),
        purpose: format!("for a roll from {least} to {most}"),
        meant: if is_all || !dice.contains(' ') {
            dice
        } else {
            format!("({dice})")
        },
        kept: if is_all {
            (least - most).to_string()
        } else {
            format!("{least} - {most}")
        },
    };
    if let Some(test) = whole.filter(|_| is_all)
        && let ExprKind::Compare(name, Comparator::Equal, _) = &test.kind
        && let Some(name) = name.as_name()
    {
        slip.span = test.span.clone();
        slip.cause = format!("this asks whether {name} is {least} minus {most}");
        slip.meant = format!("({name} >= {least} and {name} <= {most})");
        slip.kept = format!("{name} == {}", slip.kept);
    }
    Some(slip)
}

fn factors(term: &Expr) -> Vec<&Expr> {
    match &term.kind {
        ExprKind::Chain(_, rest) if matches!(rest[0].0, Operator::Multiply | Operator::Divide) => {
            term.parts()
        }
        _ => vec![term],
    }
}

/// Whether no other sign of arithmetic touches the pair, as in `level + 1-3`.
fn stands_apart(low: &Expr, high: &Expr) -> bool {
    let is_edge = |sign: Option<char>| {
        sign.is_none_or(|sign| sign.is_whitespace() || "\"'(){},;<=>".contains(sign))
    };
    is_edge(before(low).chars().next_back()) && is_edge(after(high).chars().next())
}

/// In `level*2-8` and `roll-1-4`, the first number has another use.
fn is_added(low: &Expr) -> bool {
    !before(low).ends_with(['-', '−', '–', '*', '×', 'x', '/'])
}

fn is_of_plain_dice(least: i64, most: i64) -> bool {
    least > 0 && most % least == 0 && most / least > 3 && USUAL_SIDES.contains(&(most / least))
}

/// The usual dice, with the least added, that give just this range.
fn dice_for(least: i64, most: i64) -> String {
    let ways = USUAL_SIDES.into_iter().filter_map(|sides| {
        let count = (most - least) / (sides - 1);
        let fits = count * (sides - 1) == most - least && count <= least.max(1);
        fits.then_some((count, sides))
    });
    match ways.min_by_key(|(count, _)| (least - count).abs()) {
        None => format!("d{{{least}..{most}}}"),
        Some((count, sides)) if count == least => format!("{count}d{sides}"),
        Some((count, sides)) if count > least => format!("{count}d{sides} - {}", count - least),
        Some((count, sides)) => format!("{count}d{sides} + {}", least - count),
    }
}
