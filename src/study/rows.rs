//! The rows of a book's table that a grid's named creatures take.

use super::axis::Points;
use super::cells::Cells;
use crate::creature::HitDice;
use crate::rule::{RowTaken, Rule};

#[derive(Clone)]
pub struct NamedRow {
    pub creature: String,
    pub hit_dice: Option<HitDice>,
    pub taken: RowTaken,
}

pub fn of(rule: &Rule, cells: &Cells) -> Vec<NamedRow> {
    let firsts = match cells.axes[0].points {
        Points::Creatures(_) => cells.across(&[0]),
        Points::Group(_) => vec![0],
        _ => Vec::new(),
    };
    let mut rows = Vec::new();
    for cell in firsts {
        let (situation, _) = cells.situation(cell);
        for (at, foe) in situation.foes.iter().enumerate() {
            let named = |taken| NamedRow {
                creature: foe.name.unwrap_or_default().into(),
                hit_dice: foe.hit_dice,
                taken,
            };
            rows.extend(rule.rows_taken(&situation, at).into_iter().map(named));
        }
    }
    rows
}
