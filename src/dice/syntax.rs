//! A formula as a tree, in which each name and call is resolved.

use super::{Function, Given};
use crate::error::Span;
use crate::number::Number;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Two formulas are equal if they read alike, wherever they were written.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Number(Number),
    Truth(bool),
    Word(String),
    /// One of the rule's own. Validation refuses any that it lacks.
    Name(String),
    Given(Given),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, kept flat so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Box<Expr>, Comparator, Box<Expr>),
    Call(Function, Vec<Expr>),
    /// One of the rule's tables, by its row and perhaps its column.
    Lookup(String, Vec<Expr>),
    Dice(Box<Dice>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparator {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    pub count: Expr,
    pub sides: Sides,
    pub reroll: Option<Reroll>,
    pub explosion: Option<Explosion>,
    /// Each picks among the dice that the one before it left.
    pub picks: Vec<Pick>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sides {
    /// From 1 to this.
    Numbered(Expr),
    Fate,
    Listed(Vec<Faces>),
}

/// One face, or a run of them.
#[derive(Clone, Debug, PartialEq)]
pub enum Faces {
    Only(Expr),
    AtMost(Expr),
    AtLeast(Expr),
    Between(Expr, Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reroll {
    /// Otherwise it is rerolled until it shows another face.
    pub once: bool,
    pub faces: Vec<Faces>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Explosion {
    OnTop,
    On(Vec<Faces>),
}

/// `kh3` or `dl1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub drops: bool,
    /// The end at which dice are kept, or dropped.
    pub end: Keep,
    pub number: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keep {
    Highest,
    Lowest,
}

impl Expr {
    /// How tightly it holds together. A part that is no tighter than its whole needs brackets.
    pub fn tightness(&self) -> u8 {
        match &self.kind {
            ExprKind::Chain(_, rest) => match rest[0].0 {
                Operator::Or => 0,
                Operator::And => 1,
                Operator::Add | Operator::Subtract => 4,
                Operator::Multiply | Operator::Divide => 5,
            },
            ExprKind::Not(_) => 2,
            ExprKind::Compare(..) => 3,
            ExprKind::Negate(_) => 6,
            ExprKind::Dice(_) => 7,
            _ => 8,
        }
    }

    /// Its value, if it is only a number, with or without a minus sign.
    pub fn number(&self) -> Option<Number> {
        match &self.kind {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Negate(inner) => inner.number().map(|number| -number),
            _ => None,
        }
    }

    /// Its value, if it is only a whole number.
    pub fn whole(&self) -> Option<i64> {
        let number = self.number().filter(Number::is_integer)?;
        Some(number.to_integer())
    }

    /// This formula and all that are inside it, each before its parts.
    pub fn walk(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.parts().into_iter().rev());
            Some(next)
        })
    }

    /// Whether any dice are written in it.
    pub fn rolls(&self) -> bool {
        self.walk()
            .any(|part| matches!(part.kind, ExprKind::Dice(_)))
    }

    pub fn is_name(&self, wanted: &str) -> bool {
        matches!(&self.kind, ExprKind::Name(name) if name == wanted)
    }

    pub fn is_given(&self, wanted: Given) -> bool {
        self.kind == ExprKind::Given(wanted)
    }

    /// The name that it is, whether the rule's own or a given one.
    pub fn as_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            ExprKind::Given(given) => Some(given.name()),
            _ => None,
        }
    }

    /// The rule's own names and tables that it reads.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.walk().filter_map(|part| match &part.kind {
            ExprKind::Name(name) | ExprKind::Lookup(name, _) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn givens(&self) -> impl Iterator<Item = Given> {
        self.walk().filter_map(|part| match part.kind {
            ExprKind::Given(given) => Some(given),
            _ => None,
        })
    }

    /// The formulas directly inside this one, from left to right.
    pub fn parts(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Truth(_) | ExprKind::Word(_) => Vec::new(),
            ExprKind::Name(_) | ExprKind::Given(_) => Vec::new(),
            ExprKind::Negate(inner) | ExprKind::Not(inner) => vec![inner],
            ExprKind::Chain(first, rest) => {
                let rest = rest.iter().map(|(_, part)| part);
                [&**first].into_iter().chain(rest).collect()
            }
            ExprKind::Compare(left, _, right) => vec![left, right],
            ExprKind::Call(_, parts) | ExprKind::Lookup(_, parts) => parts.iter().collect(),
            ExprKind::Dice(dice) => dice.parts(),
        }
    }
}

impl Dice {
    /// Whether its faces must be listed to tell what they do.
    pub fn is_special(&self) -> bool {
        !matches!(self.sides, Sides::Numbered(_))
            || self.reroll.is_some()
            || matches!(self.explosion, Some(Explosion::On(_)))
    }

    /// The count, then all that has to do with faces, then the picks.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut parts = vec![&self.count];
        match &self.sides {
            Sides::Numbered(sides) => parts.push(sides),
            Sides::Listed(faces) => parts.extend(faces.iter().flat_map(Faces::parts)),
            Sides::Fate => {}
        }
        if let Some(reroll) = &self.reroll {
            parts.extend(reroll.faces.iter().flat_map(Faces::parts));
        }
        if let Some(Explosion::On(faces)) = &self.explosion {
            parts.extend(faces.iter().flat_map(Faces::parts));
        }
        parts.extend(self.picks.iter().map(|pick| &pick.number));
        parts
    }
}

impl Sides {
    /// How many there are, if that is written as a plain number.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Numbered(sides) => sides.whole(),
            Self::Fate | Self::Listed(_) => None,
        }
    }
}

impl Faces {
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Only(face) | Self::AtMost(face) | Self::AtLeast(face) => vec![face],
            Self::Between(least, most) => vec![least, most],
        }
    }
}

impl Comparator {
    /// As it is typed.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::More => ">",
            Self::AtLeast => ">=",
        }
    }

    /// The one that holds whenever this does not.
    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::More,
            Self::More => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }

    pub fn in_words(self, number: &str) -> String {
        match self {
            Self::Equal => format!("just {number}"),
            Self::Unequal => format!("anything but {number}"),
            Self::Less => format!("under {number}"),
            Self::AtMost => format!("{number} or less"),
            Self::More => format!("over {number}"),
            Self::AtLeast => format!("{number} or more"),
        }
    }

    pub fn holds(self, left: Number, right: Number) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::More => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

impl Keep {
    pub fn opposite(self) -> Self {
        match self {
            Self::Highest => Self::Lowest,
            Self::Lowest => Self::Highest,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Highest => "kh",
            Self::Lowest => "kl",
        }
    }
}
