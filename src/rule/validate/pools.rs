//! What can be read as a pool, and what dice ask of the formulas in them.

use super::{CheckedPart, Validator};
use crate::dice::{Dice, Expr, ExprKind, Function, Known, Operator};
use crate::error::Result;
use crate::rule::Role;

use crate::rule::language::Apartness;

impl Validator<'_> {
    /// A pool is dice, a name for one, a sum of them, or what `keep_highest` leaves of one. Notes
    /// how far apart the dice of each name in it must be rolled.
    pub(super) fn pool(&mut self, formula: &Expr, apart: Apartness) -> Result<()> {
        match &formula.kind {
            ExprKind::Dice(_) => return Ok(()),
            ExprKind::Chain(_, rest)
                if rest.iter().all(|(operator, _)| *operator == Operator::Add) =>
            {
                let parts = formula.parts();
                return parts
                    .into_iter()
                    .try_for_each(|part| self.pool(part, apart));
            }
            ExprKind::Name(name) => {
                if let Some((at, _, definition)) = self.rule.definitions.get_full(name)
                    && let Role::Value { formula, .. } = &definition.role
                {
                    if self.apart[at] >= apart {
                        return Ok(());
                    }
                    self.apart[at] = apart;
                    return self.pool(formula, apart);
                }
            }
            ExprKind::Call(Function::KeepHighest | Function::KeepLowest, _) => return Ok(()),
            _ => {}
        }
        let error = formula
            .span
            .error("this is read as a pool of dice, but it is not only dice");
        Err(error.help("a pool is dice, such as `4d6` or `2d6 + 1d8`, or a name for them; add any number to what is read from it"))
    }
}

/// The faces of a special die are listed before the encounter starts.
pub fn require_steady_faces(dice: &Dice, parts: &[CheckedPart]) -> Result<()> {
    if !dice.is_special() {
        return Ok(());
    }
    // The count comes first, and the picks last.
    let of_faces = &parts[1..parts.len() - dice.picks.len()];
    match of_faces
        .iter()
        .find(|part| part.traits.known != Known::Beforehand)
    {
        Some(part) => {
            let cause = "a die that has faces of its own, rerolls, or explodes on chosen faces must be known before the encounter starts";
            let help = "its faces cannot use dice, counters, or what changes between attempts";
            Err(part.formula.span.error(cause).help(help))
        }
        None => Ok(()),
    }
}
