//! The `[encounter]` section: the terms on which attempts are made.

use crate::dice::Expr;

#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub attempts: Option<Expr>,
    pub targets: Option<Expr>,
    pub all_kinds: bool,
    pub order: Option<Expr>,
    pub cost: Option<Expr>,
}

impl Terms {
    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let formulas = [&self.attempts, &self.targets, &self.order, &self.cost];
        formulas.into_iter().flatten()
    }
}
