//! Formulas that mean one thing here, and another in a book or a chat roller.

use super::mend::Respelling;
use super::ranges::range;
use super::spacing::{between, is_bracketed, through};
use crate::dice::{self, Comparator, Dice, Expr, ExprKind, Function, Given, Operator, Sides};
use crate::error::{Result, Span};
use crate::number::Number;
use crate::rule::Rule;

pub fn check(rule: &Rule, formula: &Expr) -> Result<()> {
    let mut pending = vec![(formula, None)];
    while let Some((part, whole)) = pending.pop() {
        if let Some(slip) = slip(rule, part, whole) {
            return Err(slip.error());
        }
        let inner = part.parts().into_iter().rev();
        pending.extend(inner.map(|inner| (inner, Some(part))));
    }
    Ok(())
}

/// Refuses `d66` as a setting of hit points. Gives the text as a stat block has it, with `d66` for
/// `d(66)`.
pub fn in_hit_points(text: &str) -> Result<String> {
    let mut plain = text.to_owned();
    // A stat block's own spellings are no formulas.
    let Ok(formula) = dice::parse(text, &Span::whole("the hit points", text)) else {
        return Ok(plain);
    };
    for part in formula.walk() {
        let ExprKind::Dice(dice) = &part.kind else {
            continue;
        };
        if let Some(slip) = digit_die(part, dice, None) {
            let help = format!(
                "{}, write `hit_points = \"{}\"` under [encounter] in the rule",
                slip.purpose, slip.meant
            );
            let error = slip.span.error(slip.cause).help(help);
            let error = error.form_help(format!(
                "{}, give the rule “Other hit points” of `{}`",
                slip.purpose, slip.meant
            ));
            return Err(error
                .note(format!("to mean that, write `{}`", slip.kept))
                .mend(format!("Use {}", slip.kept), [(slip.span, slip.kept)]));
        }
        if let Some(sides) = dice.sides.number() {
            plain = plain.replace(&format!("d({sides})"), &format!("d{sides}"));
        }
    }
    Ok(plain)
}

/// `whole` is the formula that this one is directly inside.
fn slip(rule: &Rule, part: &Expr, whole: Option<&Expr>) -> Option<Respelling> {
    let function = whole.and_then(|whole| match whole.kind {
        ExprKind::Call(function, _) => Some(function),
        _ => None,
    });
    match &part.kind {
        // Here a comparison is made with each die.
        ExprKind::Compare(..) if function == Some(Function::Successes) => None,
        ExprKind::Compare(left, sign, right) => {
            let is_all = rule.is_lone_formula()
                && (rule.value("roll")).is_some_and(|roll| std::ptr::eq(roll, part));
            let test = TotalTest::of(part, left, *sign, right)?;
            let exploding = test.exploding_faces().filter(|_| is_all);
            exploding.or_else(|| test.pool(is_all))
        }
        ExprKind::Chain(_, rest) => {
            let is_rounded = matches!(
                function,
                Some(Function::Floor | Function::Ceil | Function::Round)
            );
            let mut pairs = part.parts().into_iter().zip(rest);
            pairs.find_map(|(left, (operator, right))| match operator {
                Operator::Subtract => range(left, right, part, whole),
                Operator::Divide if between(left, right) == "/" => part_of_a_die(left, right)
                    .or_else(|| per_level(left, right, whole).filter(|_| !is_rounded)),
                Operator::Multiply => times_top_face(left, right),
                _ => None,
            })
        }
        ExprKind::Dice(dice) => digit_die(part, dice, whole).or_else(|| keeps_all(part, dice)),
        ExprKind::Call(Function::Clamp, parts) => disordered_clamp(rule, part, parts),
        ExprKind::Call(_, parts) | ExprKind::Lookup(_, parts) => thousands(parts),
        _ => None,
    }
}

/// Dice, held against a number that one of them can show.
struct TotalTest<'f> {
    span: &'f Span,
    written: &'f str,
    dice: &'f Dice,
    sides: i64,
    sign: Comparator,
    face: i64,
    /// Whether no space follows the dice.
    touches: bool,
}

impl<'f> TotalTest<'f> {
    /// Brackets round the dice show that their total is meant.
    fn of(test: &'f Expr, left: &'f Expr, sign: Comparator, right: &Expr) -> Option<Self> {
        let ExprKind::Dice(dice) = &left.kind else {
            return None;
        };
        let sides = dice.sides.number()?;
        let face = right.whole().filter(|face| (1..=sides).contains(face))?;
        (dice.picks.is_empty() && !is_bracketed(left)).then(|| Self {
            span: &test.span,
            written: left.span.text(),
            dice,
            sides,
            sign,
            face,
            touches: !between(left, right).starts_with(char::is_whitespace),
        })
    }

    /// `3d6!>4`, where a number is as likely to be wanted as a condition.
    fn exploding_faces(&self) -> Option<Respelling> {
        let plain = self.written.strip_suffix('!').filter(|_| self.touches)?;
        let faces = match self.sign {
            Comparator::More if self.face > 1 => format!("{}..{}", self.face, self.sides),
            Comparator::Less if self.face < self.sides => format!("1..{}", self.face),
            _ => return None,
        };
        Some(self.slip("to explode on some faces", format!("{plain}!{{{faces}}}")))
    }

    /// `3d6>=5`, which as a total is nearly certain, or `5d6==6`, which is nearly impossible.
    fn pool(&self, wants_number: bool) -> Option<Respelling> {
        let is_upward = matches!(self.sign, Comparator::More | Comparator::AtLeast);
        let is_pool = match self.dice.count.whole() {
            None => self.touches,
            Some(..=1) => false,
            Some(count) if self.face < count => true,
            Some(2) => self.sign == Comparator::AtLeast && self.face == 2,
            Some(3) => is_upward,
            Some(_) => true,
        };
        let count = format!("successes({} {})", self.written, self.test());
        is_pool.then(|| match wants_number {
            true => self.slip("to count the dice that succeed", count),
            false => self.slip("for at least one die that does", format!("{count} >= 1")),
        })
    }

    fn test(&self) -> String {
        format!("{} {}", self.sign.spelling(), self.face)
    }

    fn slip(&self, purpose: &str, meant: String) -> Respelling {
        let written = self.written;
        let needed = self.sign.in_words(&self.face.to_string());
        Respelling {
            span: self.span.clone(),
            cause: format!("this asks whether the total of {written} is {needed}"),
            purpose: purpose.into(),
            meant,
            kept: format!("({written}) {}", self.test()),
        }
    }
}

/// The count and the sides of dice that are nothing more.
fn plain_dice(formula: &Expr) -> Option<(i64, i64)> {
    match &formula.kind {
        ExprKind::Dice(dice) if is_plain(dice) => dice.count.whole().zip(dice.sides.number()),
        _ => None,
    }
}

fn is_plain(dice: &Dice) -> bool {
    dice.picks.is_empty() && dice.explosion.is_none() && dice.reroll.is_none()
}

/// `1/2d6` and `level/2d6`.
fn part_of_a_die(left: &Expr, right: &Expr) -> Option<Respelling> {
    let (parts, sides) = plain_dice(right).filter(|(parts, _)| *parts > 1)?;
    let above = left.span.text();
    let (purpose, meant) = match left.whole() {
        Some(1) => ("for part of one die", format!("ceil(1d{sides} / {parts})")),
        Some(share) if (2..parts).contains(&share) => (
            "for part of one die",
            format!("ceil({share} * 1d{sides} / {parts})"),
        ),
        _ if left.is_given(Given::Level) || left.is_given(Given::Hd) => (
            "for that many dice, rounded down",
            format!("(floor({above} / {parts}))d{sides}"),
        ),
        _ => return None,
    };
    Some(Respelling {
        span: through(left, right),
        cause: format!("this is {above} divided by {}", right.span.text()),
        purpose: purpose.into(),
        meant,
        kept: format!("{above} / {}", right.span.text()),
    })
}

/// `1d6/level` and `+5/level`, which in a book are so much for each level.
fn per_level(left: &Expr, right: &Expr, whole: Option<&Expr>) -> Option<Respelling> {
    const MOST_PER_LEVEL: i64 = 10;
    let each = left.span.text();
    let is_added = whole.is_some_and(|whole| matches!(whole.kind, ExprKind::Chain(..)));
    let meant = match (plain_dice(left), left.whole()) {
        _ if !right.is_given(Given::Level) => return None,
        (Some((1, sides)), _) => format!("(level)d{sides}"),
        (Some((count, sides)), _) => format!("({count} * level)d{sides}"),
        (_, Some(1)) if is_added => "level".into(),
        (_, Some(2..=MOST_PER_LEVEL)) if is_added => format!("{each} * level"),
        _ => return None,
    };
    Some(Respelling {
        span: through(left, right),
        cause: format!("this is {each} divided by the level"),
        purpose: format!("for {each} for each level"),
        meant,
        kept: format!("{each} / level"),
    })
}

/// `3d6x6`, which in Foundry explodes on 6. Treasure is often `1d10x10`.
fn times_top_face(left: &Expr, right: &Expr) -> Option<Respelling> {
    let (_, sides) = plain_dice(left).filter(|(_, sides)| ![1, 10, 100].contains(sides))?;
    let written = left.span.text();
    let is_marked = between(left, right).eq_ignore_ascii_case("x");
    (is_marked && right.whole() == Some(sides)).then(|| Respelling {
        span: through(left, right),
        cause: format!("this is {written} times {sides}"),
        purpose: "for exploding dice".into(),
        meant: format!("{written}!"),
        kept: format!("{written} * {sides}"),
    })
}

/// `d66`, which tables read as two digits.
fn digit_die(part: &Expr, dice: &Dice, whole: Option<&Expr>) -> Option<Respelling> {
    let Sides::Numbered(written) = &dice.sides else {
        return None;
    };
    let sides = written.whole().filter(|_| !is_bracketed(written))?;
    let (die, digits) = match sides {
        44 | 66 | 88 => (sides / 11, 2),
        444 | 666 | 888 => (sides / 111, 3),
        6666 => (6, 4),
        _ => return None,
    };
    let with_sides = |sides: String| {
        let start = written.span.range.start - part.span.range.start;
        let mut text = part.span.text().to_owned();
        text.replace_range(start..start + written.span.range.len(), &sides);
        text
    };
    let is_in_call = whole.is_some_and(|whole| matches!(whole.kind, ExprKind::Call(..)));
    let meant = if is_plain(dice) && dice.count.whole() == Some(1) && !is_in_call {
        let tens = (1..digits).rev().map(|place| 10_i64.pow(place));
        let higher: String = tens.map(|ten| format!("{ten} * 1d{die} + ")).collect();
        match whole {
            Some(_) => format!("({higher}1d{die})"),
            None => format!("{higher}1d{die}"),
        }
    } else {
        // Dice that are counted, kept or rerolled must stay dice.
        let is_shown = |tens: &i64| {
            (tens.to_string().bytes()).all(|digit| (1..=die).contains(&i64::from(digit - b'0')))
        };
        let runs = (sides / 10 / die..=sides / 10).filter(is_shown);
        let runs: Vec<String> = runs.map(|tens| format!("{tens}1..{tens}{die}")).collect();
        with_sides(format!("{{{}}}", runs.join(", ")))
    };
    Some(Respelling {
        span: part.span.clone(),
        cause: format!("this is a die that is numbered from 1 to {sides}"),
        purpose: format!("to read d{die}s as digits"),
        meant,
        kept: with_sides(format!("({sides})")),
    })
}

/// `1d20kh1`, or `3d6kh4`.
fn keeps_all(part: &Expr, dice: &Dice) -> Option<Respelling> {
    let [pick] = &dice.picks[..] else { return None };
    let count = dice.count.whole().filter(|&count| count > 0)?;
    let kept = pick.number.whole().filter(|_| !pick.drops)?;
    if kept <= count && (count, kept) != (1, 1) {
        return None;
    }
    let die = dice.one_die(&mut |face| match face.whole() {
        Some(number) if !is_bracketed(face) => number.to_string(),
        _ => format!("({})", face.span.text()),
    });
    Some(Respelling {
        span: part.span.clone(),
        cause: format!("this keeps every die: it rolls {count}, and keeps {kept}"),
        purpose: format!("to roll {} and keep {count}", kept.max(2)),
        meant: format!("{}{die}{}{count}", kept.max(2), pick.end.symbol()),
        kept: format!("{count}{die}"),
    })
}

/// `min(1,000, hd)`.
fn thousands(parts: &[Expr]) -> Option<Respelling> {
    parts.windows(2).find_map(|pair| {
        let [left, right] = pair else { return None };
        let digits = right.span.text();
        let (high, low) = left.whole().zip(right.whole())?;
        let is_group = digits.len() == 3 && digits.starts_with('0');
        (is_group && between(left, right) == ",").then(|| Respelling {
            span: through(left, right),
            cause: format!("this is two numbers, {high} and {low}"),
            purpose: "for one number".into(),
            meant: format!("{high}{digits}"),
            kept: format!("{high}, {low}"),
        })
    })
}

/// `clamp(1, 6, roll)` and `clamp(roll, 6, 1)`.
fn disordered_clamp(rule: &Rule, call: &Expr, parts: &[Expr]) -> Option<Respelling> {
    let [number, least, most] = parts else {
        return None;
    };
    let parts = [number, least, most];
    let is_named_input =
        |part: &Expr| matches!(&part.kind, ExprKind::Name(name) if rule.input(name).is_some());
    let is_input = is_named_input(number);
    let order = match parts.map(|part| constant(rule, part)) {
        [Some(first), Some(second), None] if !is_input && first <= second => [2, 0, 1],
        [Some(_), Some(_), None] if !is_input => [2, 1, 0],
        [Some(first), Some(second), _] if !is_input && first < second && is_named_input(most) => {
            [2, 0, 1]
        }
        [_, Some(least), Some(most)] if least > most => [0, 2, 1],
        [Some(first), None, Some(third)] if !is_input && first > third => [1, 2, 0],
        _ => return None,
    };
    let written = parts.map(|part| part.span.text());
    let [number, least, most] = written;
    Some(Respelling {
        span: call.span.clone(),
        cause: format!("this is {number}, but at least {least} and then at most {most}"),
        purpose: "for the order of number, least and most".into(),
        meant: format!("clamp({})", order.map(|at| written[at]).join(", ")),
        kept: format!("min(max({number}, {least}), {most})"),
    })
}

/// A plain number, or the name of one from the same file. A variant or a setting may choose any.
fn constant(rule: &Rule, formula: &Expr) -> Option<Number> {
    let ExprKind::Name(name) = &formula.kind else {
        return formula.number();
    };
    let named = rule
        .value(name)
        .or(rule.input(name).map(|input| &input.default))?;
    let is_beside = named.span.shares_source(&formula.span);
    named.number().filter(|_| is_beside)
}
