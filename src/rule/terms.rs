//! The `[encounter]` section: the terms on which attempts are made.

use super::keys::EncounterKey;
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
    pub fn formula(&self, key: EncounterKey) -> Option<&Expr> {
        use EncounterKey::*;
        match key {
            Attempts => self.attempts.as_ref(),
            Targets => self.targets.as_ref(),
            Order => self.order.as_ref(),
            Cost => self.cost.as_ref(),
            TotalTargets => self.total_targets.as_ref(),
            Budget => self.budget.as_ref(),
            HitPoints => self.hit_points.as_ref(),
            Faces | Pick | EndsOn => None,
        }
    }

    pub fn formulas_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let Self {
            attempts,
            targets,
            order,
            cost,
            total_targets,
            budget,
            hit_points,
            all_kinds: _,
            at_random: _,
            ends_on: _,
        } = self;
        let formulas = [
            attempts,
            targets,
            order,
            cost,
            total_targets,
            budget,
            hit_points,
        ];
        formulas.into_iter().flatten()
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let keys = EncounterKey::ALL.iter();
        keys.filter_map(|&key| self.formula(key))
    }
}
