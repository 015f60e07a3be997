//! What a reader of some figures must know, such as a guess that they rest on.

use indexmap::{IndexMap, IndexSet};

use super::cell_result::guesses;
use super::cells::Cells;
use super::rows::{self, NamedRow};
use super::sweep::Sweep;
use crate::error::Result;
use crate::exact::Limit;
use crate::rule::Rule;

/// Gathered over the parts of one rule's sweep.
#[derive(Clone, Default)]
pub struct Notes {
    /// By input, the named creatures for which it was guessed.
    pub guessed: IndexMap<usize, IndexSet<String>>,
    /// The row of a book's table that each named creature took.
    pub rows: Vec<NamedRow>,
    /// How many cells passed each of the exact engine's limits.
    pub too_large: IndexMap<TooLarge, usize>,
    /// Whether an axis of Turn numbers hides a formula that the rule's author wrote.
    pub ignores_own_turn: bool,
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
        let mut notes = Self {
            rows: rows::of(rule, cells),
            ..Self::default()
        };
        notes.guess(cells, 0, &guesses(&rule.bind(&situation, view)?));
        Ok(notes)
    }

    pub fn add(&mut self, sweep: &Sweep) {
        if sweep.range.start == 0 {
            self.rows = rows::of(&sweep.rule, &sweep.cells);
        }
        self.ignores_own_turn |= sweep.ignores_own_turn();
        for cell in sweep.range.clone() {
            let result = sweep.at(cell);
            self.guess(&sweep.cells, cell, &result.guessed);
            if let Some(limit) = result.too_large {
                let is_solved = result.figures.iter().any(|figure| figure.exact.is_some());
                *self
                    .too_large
                    .entry(TooLarge { limit, is_solved })
                    .or_default() += 1;
            }
        }
    }

    fn guess(&mut self, cells: &Cells, cell: usize, guessed: &[(usize, usize)]) {
        for &(foe, input) in guessed {
            let names = self.guessed.entry(input).or_default();
            let (situation, _) = cells.situation(cell);
            if let Some(name) = situation.foes[foe].name
                && !names.contains(name)
            {
                names.insert(name.into());
            }
        }
    }
}
