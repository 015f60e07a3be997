//! What a reader of some figures must know, such as a guess that they rest on.

use indexmap::{IndexMap, IndexSet};

use super::axis::AxisName;
use super::cell_result::bases;
use super::cells::Cells;
use super::sweep::Sweep;
use crate::error::Result;
use crate::exact::Limit;
use crate::rule::{Basis, Reason, Rule};

/// The values that each creature took, of which a range of Hit Dice may give several. A creature
/// with no name is `None`, as is the lack of a row.
pub type Taken = IndexMap<Option<String>, IndexSet<Option<Box<str>>>>;

/// Gathered over the parts of one rule's sweep.
#[derive(Clone, Default)]
pub struct Notes {
    /// By an input's definition, and the reason for its value.
    pub taken: IndexMap<(usize, Reason), Taken>,
    /// What a bestiary left open, and for which creatures.
    pub left_open: IndexMap<String, IndexSet<String>>,
    /// The creatures of a bestiary that have no figures, and why.
    pub unread: IndexSet<(String, String)>,
    /// How many cells passed each of the exact engine's limits.
    pub too_large: IndexMap<TooLarge, usize>,
    /// Whether an axis of Turn numbers hides a formula that the rule's author wrote.
    pub ignores_own_turn: bool,
    /// Whether several kinds of creature are met at once.
    pub is_mixed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TooLarge {
    pub limit: Limit,
    /// Whether only the fraction is missing.
    pub is_solved: bool,
}

impl Notes {
    pub fn of(sweep: &Sweep) -> Self {
        let mut notes = Self::default();
        notes.add(sweep);
        notes
    }

    /// For a grid of one encounter, with no engine run.
    pub fn of_cell(rule: &Rule, cells: &Cells) -> Result<Self> {
        let (situation, view) = cells.situation(0);
        let mut notes = Self::default();
        notes.add_cell(cells, 0, &bases(&rule.bind(&situation, view)?));
        Ok(notes)
    }

    pub fn add(&mut self, sweep: &Sweep) {
        self.ignores_own_turn |= sweep.ignores_own_turn();
        let unread = sweep.cells.unread().iter();
        self.unread
            .extend(unread.map(|creature| (creature.name.clone(), creature.cause.clone())));
        let creatures = sweep.cells.axis(&AxisName::Creature);
        let mut last = None;
        for cell in sweep.range.clone() {
            let result = sweep.at(cell);
            // Most cells of a long sweep have nothing to add to the one before.
            let creature = creatures.map(|axis| sweep.cells.along(axis, cell));
            let this = Some((creature, &result.bases));
            if this != last {
                self.add_cell(&sweep.cells, cell, &result.bases);
                last = this;
            }
            if let Some(limit) = result.too_large {
                let is_solved = result.figures.iter().any(|figure| figure.exact.is_some());
                *self
                    .too_large
                    .entry(TooLarge { limit, is_solved })
                    .or_default() += 1;
            }
        }
    }

    fn add_cell(&mut self, cells: &Cells, cell: usize, bases: &[Basis]) {
        let foes = cells.situation(cell).0.foes;
        self.is_mixed |= foes.len() > 1;
        for basis in bases {
            let taken = self.taken.entry((basis.input, basis.reason)).or_default();
            let name = foes[basis.foe].name.map(String::from);
            taken.entry(name).or_default().insert(basis.value.clone());
        }
        for foe in foes {
            for phrase in foe.assumed {
                let names = self.left_open.entry(phrase.clone()).or_default();
                names.extend(foe.name.map(String::from));
            }
        }
    }
}
