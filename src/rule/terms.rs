//! The `[encounter]` section: the terms on which attempts are made.

use crate::dice::Expr;
use crate::error::Span;

#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub attempts: Option<Expr>,
    pub targets: Option<Expr>,
    pub all_kinds: bool,
    pub order: Option<Expr>,
    pub cost: Option<Expr>,
    /// How many creatures an attempt targets, of all kinds together.
    pub total_targets: Option<Expr>,
    /// What an attempt has to pay the `cost` of its targets with.
    pub budget: Option<Expr>,
    /// Where the rule says that targets are picked at random, if it does.
    pub at_random: Option<Span>,
    pub ends_on: EndsOn,
    /// A creature's hit points, if they do not go by its Hit Dice in the usual way.
    pub hit_points: Option<Expr>,
}

/// Whose outcome must end the attempts, when one attempt faces several kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EndsOn {
    #[default]
    EveryKind,
    AnyKind,
    /// The kinds after that one are not faced.
    AnyKindAtOnce,
}

impl Terms {
    /// By its key.
    pub fn formula(&self, key: &str) -> Option<&Expr> {
        match key {
            "attempts" => self.attempts.as_ref(),
            "targets" => self.targets.as_ref(),
            "order" => self.order.as_ref(),
            "cost" => self.cost.as_ref(),
            "total_targets" => self.total_targets.as_ref(),
            "budget" => self.budget.as_ref(),
            "hit_points" => self.hit_points.as_ref(),
            _ => None,
        }
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let formulas = [
            &self.attempts,
            &self.targets,
            &self.order,
            &self.cost,
            &self.total_targets,
            &self.budget,
            &self.hit_points,
        ];
        formulas.into_iter().flatten()
    }
}
