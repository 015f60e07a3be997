//! How many creatures an outcome reaches.

use super::addends::Surroundings;
use super::{Addends, Clauses, blank, tree};
use crate::dice::{Expr, Function, Given, Operator};

#[derive(Clone, Debug, PartialEq)]
pub enum AmountClause<F> {
    /// Every target.
    All,
    /// Any formula.
    Creatures(F),
    HitDice {
        pool: F,
        at_least_one: bool,
    },
    /// One pool for every kind in a mixed group, where each creature costs its Hit Dice.
    SharedHitDice {
        pool: F,
        /// One in the whole attempt, not one of each kind.
        at_least_one: bool,
    },
}

impl<'r> Clauses<'r> {
    pub fn amount<F: From<Addends<'r>>>(&self, formula: &'r Expr) -> AmountClause<F> {
        if formula.is_given(Given::Targets) {
            return AmountClause::All;
        }
        let in_hit_dice = match tree::call(formula, Function::Max) {
            Some([first, second]) => {
                (self.hit_dice(second, Some(first))).or_else(|| self.hit_dice(first, Some(second)))
            }
            None => self.hit_dice(formula, None),
        };
        in_hit_dice.unwrap_or_else(|| AmountClause::Creatures(blank(formula)))
    }

    /// `floor(pool / hd)`, which may be kept from falling under a least number.
    fn hit_dice<F: From<Addends<'r>>>(
        &self,
        formula: &'r Expr,
        least: Option<&'r Expr>,
    ) -> Option<AmountClause<F>> {
        let is_hd = |formula: &Expr| formula.is_given(Given::Hd);
        let [quotient] = tree::call(formula, Function::Floor)?;
        let (pool, _) = tree::pair(quotient, Operator::Divide).filter(|(_, by)| is_hd(by))?;
        let mut terms = Addends::split(pool);
        let is_shared = (terms.0)
            .pop_if(|last| last.is_taken && last.formula.is_given(Given::Paid))
            .is_some();
        if is_shared {
            let at_least_one = match least? {
                least if least.whole() == Some(0) => false,
                least if is_one_until_any_falls(least) => true,
                _ => return None,
            };
            let pool = terms.into();
            return (self.rule.cost.is_some_and(is_hd))
                .then_some(AmountClause::SharedHitDice { pool, at_least_one });
        }
        let at_least_one = match least.map(Expr::whole) {
            None | Some(Some(0)) => false,
            Some(Some(1)) => true,
            Some(_) => return None,
        };
        let pool = blank(pool);
        Some(AmountClause::HitDice { pool, at_least_one })
    }
}

fn is_one_until_any_falls(formula: &Expr) -> bool {
    tree::call(formula, Function::If).is_some_and(|[test, then, otherwise]| {
        tree::is_none_of(test, Given::Fallen)
            && (then.whole(), otherwise.whole()) == (Some(1), Some(0))
    })
}

impl AmountClause<String> {
    pub fn number_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::All => None,
            Self::Creatures(number) => Some(number),
            Self::HitDice { pool, .. } | Self::SharedHitDice { pool, .. } => Some(pool),
        }
    }

    /// A shared pool also needs `cost = "hd"` in the encounter.
    pub fn formula(&self) -> String {
        match self {
            Self::All => "targets".into(),
            Self::Creatures(number) => number.trim().into(),
            Self::HitDice { pool, at_least_one } => {
                let least = u8::from(*at_least_one);
                format!(
                    "max({least}, floor({} / hd))",
                    Surroundings::AsFactor.fit(pool)
                )
            }
            Self::SharedHitDice { pool, at_least_one } => {
                let least = match at_least_one {
                    true => "if(fallen == 0, 1, 0)",
                    false => "0",
                };
                let pool = Surroundings::AsSum.fit(pool);
                format!("max({least}, floor(({pool} - paid) / hd))")
            }
        }
    }
}
