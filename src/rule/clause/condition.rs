//! When something happens.

use super::addends::Surroundings;
use super::check::{Checks, Degree, Roller};
use super::{Addends, Clauses, blank, tree};
use crate::dice::{Comparator, Expr, ExprKind, Function, Given, Operator};

const ROLL: &str = Roller::Priest.usual_roll();

#[derive(Clone, Debug, PartialEq)]
pub enum Condition<F> {
    /// In a list of outcomes, this is "otherwise".
    Always,
    Never,
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Check(Degree<F>),
    Save(Degree<F>),
    /// What the priest's dice show, where `roll` is dice alone.
    Natural(Comparator, F),
    /// The priest's two dice are alike.
    Doubles,
    /// The level is at least so many times the Hit Dice.
    LevelTimesHd(F),
    /// The level is at least so much more than the Hit Dice.
    LevelOverHd(F),
    /// The creature has this name.
    Kind(String),
    /// An input is this word.
    Choice {
        input: String,
        word: String,
    },
    /// An input is true.
    Switch(String),
    /// A table's cell is this mark.
    Mark {
        cell: F,
        mark: String,
    },
    /// Any other comparison.
    Compare(F, Comparator, F),
    Formula(F),
}

impl<'r> Clauses<'r> {
    /// A condition that is left out always holds.
    pub fn condition<F: From<Addends<'r>>>(&self, formula: Option<&'r Expr>) -> Condition<F> {
        let Some(formula) = formula else {
            return Condition::Always;
        };
        if let Some((roller, degree)) = self.degree(self.behind(formula)) {
            return Condition::of(roller, degree);
        }
        let parts = || {
            let parts = formula.parts().into_iter();
            parts.map(|part| self.condition(Some(part))).collect()
        };
        match &formula.kind {
            ExprKind::Truth(true) => Condition::Always,
            ExprKind::Truth(false) => Condition::Never,
            ExprKind::Chain(_, rest) if rest[0].0 == Operator::And => Condition::All(parts()),
            ExprKind::Chain(_, rest) if rest[0].0 == Operator::Or => Condition::Any(parts()),
            ExprKind::Not(inner) => self.condition(Some(inner)).denied(),
            ExprKind::Name(name) if self.rule.inputs.contains(name.as_str()) => {
                Condition::Switch(name.clone())
            }
            ExprKind::Call(Function::Is, names) => {
                match (names.len(), names.first().and_then(tree::word)) {
                    (1, Some(name)) => Condition::Kind(name.into()),
                    _ => Condition::Formula(blank(formula)),
                }
            }
            ExprKind::Compare(left, comparison, right) => tree::both_ways(formula)
                .into_iter()
                .find_map(|(left, comparison, right)| self.comparison(left, comparison, right))
                .unwrap_or_else(|| Condition::Compare(blank(left), *comparison, blank(right))),
            _ => Condition::Formula(blank(formula)),
        }
    }

    /// Whose check this formula asks about, and how well it must go.
    pub fn degree<F: From<Addends<'r>>>(&self, formula: &'r Expr) -> Option<(Roller, Degree<F>)> {
        let checks = [
            (Roller::Priest, &self.check),
            (Roller::Creature, &self.save),
        ];
        let mut checks = checks.into_iter();
        checks.find_map(|(roller, check)| Some((roller, check.as_ref()?.degree(formula)?)))
    }

    /// Whether `roll` is dice alone, so that what they show is the natural roll.
    pub fn has_natural_roll(&self) -> bool {
        let roll = self.rule.values.get(ROLL);
        roll.is_some_and(|roll| tree::is_dice(roll))
    }

    /// Whether `roll` is two dice, which can be doubles.
    pub fn can_roll_doubles(&self) -> bool {
        self.rule.values.get(ROLL).is_some_and(|roll| {
            matches!(&roll.kind, ExprKind::Dice(dice)
                if dice.count.whole() == Some(2) && dice.picks.is_empty() && dice.explosion.is_none())
        })
    }

    /// Whether it is a table's cell, perhaps with a mark of its own for some cases.
    pub fn is_cell(&self, formula: &'r Expr) -> bool {
        let formula = self.behind(formula);
        match tree::call(formula, Function::If) {
            Some([_, first, second]) => [(first, second), (second, first)]
                .iter()
                .any(|(cell, mark)| tree::is_lookup(cell) && tree::word(mark).is_some()),
            None => tree::is_lookup(formula),
        }
    }

    fn comparison<F: From<Addends<'r>>>(
        &self,
        left: &'r Expr,
        comparison: Comparator,
        right: &'r Expr,
    ) -> Option<Condition<F>> {
        let is_roll = |formula: &Expr| formula.as_name() == Some(ROLL);
        if let Some(word) = tree::word(right) {
            return match comparison {
                Comparator::Equal => self.equal_to_word(left, word),
                Comparator::Unequal => self.equal_to_word(left, word).map(Condition::denied),
                _ => None,
            };
        }
        if is_roll(left) && self.has_natural_roll() {
            return Some(Condition::Natural(comparison, blank(right)));
        }
        if let Some([pool]) = tree::call(left, Function::Matches) {
            let is_pair = matches!(
                (comparison, right.whole()),
                (Comparator::AtLeast | Comparator::Equal, Some(2)) | (Comparator::More, Some(1))
            );
            let is_doubles = is_pair && is_roll(pool) && self.can_roll_doubles();
            return is_doubles.then_some(Condition::Doubles);
        }
        (comparison == Comparator::AtLeast).then(|| level_against_hd(left, right))?
    }

    fn equal_to_word<F: From<Addends<'r>>>(
        &self,
        subject: &'r Expr,
        word: &str,
    ) -> Option<Condition<F>> {
        match subject
            .as_name()
            .filter(|name| self.rule.inputs.contains(name))
        {
            Some(input) => Some(Condition::Choice {
                input: input.into(),
                word: word.into(),
            }),
            None => self.is_cell(subject).then(|| Condition::Mark {
                cell: blank(subject),
                mark: word.into(),
            }),
        }
    }
}

/// `more >= less`, if that sets the level against the Hit Dice.
fn level_against_hd<'r, F: From<Addends<'r>>>(
    more: &'r Expr,
    less: &'r Expr,
) -> Option<Condition<F>> {
    let is_level = |formula: &Expr| formula.is_given(Given::Level);
    let is_hd = |formula: &Expr| formula.is_given(Given::Hd);
    if let Some((level, hd)) = tree::pair(more, Operator::Subtract) {
        return (is_level(level) && is_hd(hd)).then(|| Condition::LevelOverHd(blank(less)));
    }
    let beside_hd = |sign| match tree::pair(less, sign).filter(|_| is_level(more))? {
        (hd, other) | (other, hd) if is_hd(hd) => Some(blank(other)),
        _ => None,
    };
    let times = beside_hd(Operator::Multiply).map(Condition::LevelTimesHd);
    times.or_else(|| beside_hd(Operator::Add).map(Condition::LevelOverHd))
}

impl<F> Condition<F> {
    pub fn of(roller: Roller, degree: Degree<F>) -> Self {
        match roller {
            Roller::Priest => Self::Check(degree),
            Roller::Creature => Self::Save(degree),
        }
    }

    pub fn denied(self) -> Self {
        match self {
            Self::Check(Degree::Success) => Self::Check(Degree::Failure),
            Self::Check(Degree::Failure) => Self::Check(Degree::Success),
            Self::Save(Degree::Success) => Self::Save(Degree::Failure),
            Self::Save(Degree::Failure) => Self::Save(Degree::Success),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }
}

impl Condition<String> {
    pub fn formula(&self, checks: &Checks) -> String {
        let joined = |parts: &[Self], joint| {
            let parts = parts.iter().map(|part| part.formula(checks));
            let parts: Vec<_> = parts.map(|part| Surroundings::InList.fit(&part)).collect();
            parts.join(joint)
        };
        let compared = |left: &str, comparison: &Comparator, right: &str| {
            let (left, right) = (
                Surroundings::AsSum.fit(left),
                Surroundings::AsSum.fit(right),
            );
            format!("{left} {} {right}", comparison.spelling())
        };
        match self {
            Self::Always => "true".into(),
            Self::Never => "false".into(),
            Self::All(parts) => joined(parts, " and "),
            Self::Any(parts) => joined(parts, " or "),
            Self::Not(inner) => {
                format!("not {}", Surroundings::AfterNot.fit(&inner.formula(checks)))
            }
            Self::Check(degree) => checks.formula(Roller::Priest, degree),
            Self::Save(degree) => checks.formula(Roller::Creature, degree),
            Self::Natural(comparison, face) => compared(ROLL, comparison, face),
            Self::Doubles => format!("matches({ROLL}) == 2"),
            Self::LevelTimesHd(times) => {
                format!("level >= {} * hd", Surroundings::AsFactor.fit(times))
            }
            Self::LevelOverHd(by) => format!("level >= hd + {}", Surroundings::AsTerm.fit(by)),
            Self::Kind(name) => format!("is({})", quoted(name)),
            Self::Choice { input, word } => format!("{input} == {}", quoted(word)),
            Self::Switch(input) => input.clone(),
            Self::Mark { cell, mark } => compared(cell, &Comparator::Equal, &quoted(mark)),
            Self::Compare(left, comparison, right) => compared(left, comparison, right),
            Self::Formula(formula) => formula.trim().into(),
        }
    }
}

fn quoted(word: &str) -> String {
    let quote = if word.contains('\'') { '"' } else { '\'' };
    format!("{quote}{}{quote}", word.trim())
}
