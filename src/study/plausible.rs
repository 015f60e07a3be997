//! A grid may set Turn numbers and Hit Dice apart, and so hold creatures that cannot be.

use super::axis::AxisName;
use super::cells::Cells;
use crate::creature::HitDice;
use crate::rule::{Rule, Setting};

/// As many as a book has ever needed, and more.
const MOST_ASTERISKS: i64 = 20;

/// Whether some number of asterisks gives a cell's Hit Dice its Turn number, by the rule's own
/// formula. True wherever the question does not arise.
pub fn could_be(rule: &Rule, cells: &Cells, cell: usize) -> bool {
    let (mut situation, _) = cells.situation(cell);
    let formula = rule.value("turn").filter(|_| rule.uses("turn"));
    let (Some(formula), Some(turn)) = (formula, situation.foes[0].turn.take()) else {
        return true;
    };
    if !cells.varies(&AxisName::Hd) {
        return true;
    }
    (0..=MOST_ASTERISKS).any(|specials| {
        let foe = &mut situation.foes[0];
        foe.hit_dice = foe.hit_dice.map(|size| HitDice { specials, ..size });
        match rule.fixed_value(formula, &situation) {
            Some(Setting::Number(given)) => given == turn,
            _ => true,
        }
    })
}
