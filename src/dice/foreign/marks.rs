//! The marks that other rollers put after dice.

use crate::dice::lexer::{Token, first_token, leading};
use crate::dice::syntax::Comparator;
use crate::error::Error;

/// A die with more sides than this is not spelled out face by face.
const MOST_LISTED: i64 = 20;

/// The dice that a mark follows.
pub struct MarkedDice<'a> {
    pub written: &'a str,
    pub count: Option<i64>,
    pub sides: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// Once in Foundry, and again and again in Roll20.
    Reroll,
    /// `ro` and `rr` themselves, with no face or with a sign that rollers read differently.
    Ours,
    Explode,
    ExplodeOnce,
    /// Penetration after a `!`, and otherwise Avrae's dropping of some faces.
    P,
    /// Roll20's drop, or AnyDice's dice of dice.
    D,
    KeepFaces,
    Spelled(&'static str),
    Least,
    Most,
    Successes,
    Failures,
    Parity(i64),
    Margin,
    Sort,
    Matches,
    Unique,
    Edge(&'static str),
    InWords,
}

#[rustfmt::skip]
const HABITS: &[(&[&str], Habit)] = &[
    (&["r", "ir"], Habit::Reroll),
    (&["ro", "rr"], Habit::Ours),
    (&["e", "x", "ie", "ex", "explode", "explodes", "exploding"], Habit::Explode),
    (&["xo", "ra", "o"], Habit::ExplodeOnce),
    (&["p"], Habit::P),
    (&["d"], Habit::D),
    (&["k"], Habit::KeepFaces),
    (&["pl"], Habit::Spelled("dl")),
    (&["ph"], Habit::Spelled("dh")),
    (&["b", "h"], Habit::Spelled("kh")),
    (&["w", "l"], Habit::Spelled("kl")),
    (&["mi", "min"], Habit::Least),
    (&["ma", "max"], Habit::Most),
    (&["cs", "cf", "t"], Habit::Successes),
    (&["f", "df", "sf"], Habit::Failures),
    (&["even"], Habit::Parity(0)),
    (&["odd"], Habit::Parity(1)),
    (&["ms"], Habit::Margin),
    (&["s", "sa", "sd"], Habit::Sort),
    (&["m", "mt"], Habit::Matches),
    (&["u", "uo"], Habit::Unique),
    (&["a", "adv", "advantage"], Habit::Edge("kh")),
    (&["dis", "disadv", "disadvantage"], Habit::Edge("kl")),
    (&["keep", "drop", "reroll", "best", "worst", "take", "with"], Habit::InWords),
];

fn habit(letters: &str) -> Option<Habit> {
    let is_it = |mark: &&str| mark.eq_ignore_ascii_case(letters);
    let (_, habit) = HABITS.iter().find(|(marks, _)| marks.iter().any(is_it))?;
    Some(*habit)
}

pub fn is_mark(letters: &str) -> bool {
    habit(letters).is_some()
}

/// What follows a mark, such as `>=5` or `1`.
#[derive(Default)]
struct FaceTest {
    sign: Option<Comparator>,
    face: Option<i64>,
    length: usize,
}

impl FaceTest {
    fn read(text: &str) -> Self {
        let mut test = Self::default();
        if let (Token::Comparator(sign), length) = first_token(text) {
            test.sign = Some(sign);
            test.length = length;
        }
        let digits = leading(&text[test.length..], |sign| sign.is_ascii_digit());
        test.face = digits.parse::<i32>().ok().map(i64::from);
        test.length += digits.len();
        test
    }

    fn holds(&self, face: i64) -> bool {
        let sign = self.sign.unwrap_or(Comparator::Equal);
        sign.holds(face.into(), self.face.unwrap_or(1).into())
    }

    /// As it follows `ro`, with `<` and `>` taken to include the face or not.
    fn for_reroll(&self, includes: bool) -> String {
        let face = self.face.unwrap_or(1);
        let step = i64::from(!includes);
        match self.sign {
            Some(Comparator::AtMost) => format!("<={face}"),
            Some(Comparator::AtLeast) => format!(">={face}"),
            Some(Comparator::Less) if face - step == 1 => "1".into(),
            Some(Comparator::Less) => format!("<={}", face - step),
            Some(Comparator::More) => format!(">={}", face + step),
            _ => face.to_string(),
        }
    }

    /// As it stands between the braces after `!`.
    fn for_explosion(&self, top: &str) -> Option<String> {
        let face = self.face?;
        Some(match self.sign {
            Some(Comparator::AtMost) => format!("1..{face}"),
            Some(Comparator::Less) => format!("1..{}", face - 1),
            Some(Comparator::AtLeast) => format!("{face}..{top}"),
            Some(Comparator::More) => format!("{}..{top}", face + 1),
            _ => face.to_string(),
        })
    }

    fn is_strict(&self) -> bool {
        matches!(self.sign, Some(Comparator::Less | Comparator::More))
    }
}

/// Refuses the mark that `text` starts with. Gives its length too.
pub fn mark(text: &str, dice: &MarkedDice) -> (usize, Error) {
    let letters = leading(text, char::is_alphabetic);
    let test = FaceTest::read(&text[letters.len()..]);
    let length = letters.len() + test.length;
    let typed = &text[..length];
    let habit = habit(letters).unwrap_or(Habit::InWords);
    let cause = match habit {
        Habit::Reroll => {
            format!("dice rollers disagree on whether `{typed}` rerolls once, or again and again")
        }
        Habit::Ours if test.is_strict() => {
            format!("dice rollers disagree on whether `{typed}` includes the face that it names")
        }
        Habit::Ours => format!("`{letters}` needs the faces that are rerolled"),
        Habit::D => format!(
            "dice rollers disagree on what a second `d` means, as in `{}{typed}`",
            dice.written
        ),
        _ => format!("`{typed}` is not how dice are written here"),
    };
    let mut error = Error::new(cause).help(dice.spelling(habit, letters, &test));
    if habit == Habit::Reroll && test.is_strict() {
        let without = test.for_reroll(false);
        error = error.note(format!(
            "to leave out the face that it names, write `{}ro{without}`",
            dice.written
        ));
    }
    (length, error)
}

impl MarkedDice<'_> {
    fn spelling(&self, habit: Habit, letters: &str, test: &FaceTest) -> String {
        let dice = self.written;
        let number = test.face.unwrap_or(1);
        let top = self.sides.map_or("sides".into(), |sides| sides.to_string());
        let with = test.for_reroll(true);
        let sign = test.sign.map_or(">=", Comparator::spelling);
        match habit {
            Habit::Reroll => format!(
                "write `{dice}ro{with}` to reroll once, or `{dice}rr{with}` to reroll until it is something else"
            ),
            Habit::Ours if test.is_strict() => format!(
                "write `{dice}{letters}{with}` to include {number}, or `{dice}{letters}{}` to leave it out",
                test.for_reroll(false)
            ),
            Habit::Ours => format!("write `{dice}{letters}1`, or `{dice}{letters}<=2`"),
            Habit::Explode => match test.for_explosion(&top) {
                Some(faces) => format!("list the faces that explode: `{dice}!{{{faces}}}`"),
                None => format!("write `{dice}!` for exploding dice"),
            },
            Habit::ExplodeOnce => {
                let face = test.face.map_or(top.clone(), |face| face.to_string());
                let plain = dice.trim_end_matches('!');
                format!("to explode only once, name the dice, as in `first = {plain}`, and write `first + (successes(first == {face}))d{top}`")
            }
            Habit::P if dice.ends_with('!') => {
                let plain = dice.trim_end_matches('!');
                let less = self.sides.map_or("sides - 1".into(), |sides| (sides - 1).to_string());
                format!("for penetrating dice, name them, as in `first = {plain}`, and write `first + (successes(first == {top}))d{{0..{less}}}!`")
            }
            Habit::P => self.refaced(|face| if test.holds(face) { 0 } else { face }),
            Habit::KeepFaces => self.refaced(|face| if test.holds(face) { face } else { 0 }),
            Habit::Least => self.refaced(|face| face.max(number)),
            Habit::Most => self.refaced(|face| face.min(number)),
            Habit::Parity(odd) => self.refaced(|face| i64::from(face % 2 == odd)),
            Habit::D => format!(
                "write `{dice}dl{number}` to drop the lowest, or `({dice})d{}` to roll that many dice",
                test.face.unwrap_or(6)
            ),
            Habit::Spelled(ours) => format!("write `{dice}{ours}{number}`"),
            Habit::Successes if test.face.is_none() => {
                format!("to count dice, write `successes({dice} == {top})`")
            }
            Habit::Successes => {
                let sign = if test.sign.is_none() && letters != "t" { "==" } else { sign };
                format!("to count dice, write `successes({dice} {sign} {number})`; a mark that only colours criticals can be left out")
            }
            Habit::Failures => failures(dice),
            Habit::Margin => format!("for the margin of success, write `{dice} - {number}`"),
            Habit::Sort => format!("sorting changes no total: write `{dice}`"),
            Habit::Matches => format!("for the most dice that show one face, write `matches({dice})`"),
            Habit::Unique => format!("dice that are rerolled until all differ cannot be written; `matches({dice}) == 1` is the chance that they do"),
            Habit::Edge(keep) if self.count == Some(1) => format!("write `2d{top}{keep}1`"),
            Habit::Edge(keep) => {
                let function = if keep == "kh" { "max" } else { "min" };
                format!("write `{function}({dice}, {dice})`")
            }
            Habit::InWords => "write `4d6kh3` to keep the highest three, `4d6dl1` to drop the lowest, `2d6ro1` to reroll ones, or `2d20kh1` for advantage".into(),
        }
    }

    /// The same dice, with other numbers on their faces.
    fn refaced(&self, value: impl Fn(i64) -> i64) -> String {
        let Some(sides @ 1..=MOST_LISTED) = self.sides else {
            return "list what each face counts as, in the way of `2d{2, 2, 3..6}`".into();
        };
        let faces: Vec<String> = (1..=sides).map(|face| value(face).to_string()).collect();
        let count = self
            .count
            .map_or("(count)".into(), |count| count.to_string());
        format!(
            "list what each face counts as: `{count}d{{{}}}`",
            faces.join(",")
        )
    }
}

pub fn failures(dice: &str) -> String {
    format!(
        "to take failures off, name the dice, as in `hand = {dice}`, and write `successes(hand >= 5) - successes(hand == 1)`"
    )
}
