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
