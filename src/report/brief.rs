//! What a report is to cover.

use crate::rule::{BUILT_IN, Rule};
use crate::study::cells::Cells;
use crate::study::grid::Grid;
use crate::study::options::Options;

pub struct Brief<'a> {
    pub rules: &'a [Rule],
    pub grid: &'a Grid,
    pub cells: &'a Cells,
    pub options: &'a Options,
    /// If not, the rules' own results are compared as well as the options' metrics.
    pub has_chosen_metrics: bool,
    pub has_classic_bestiary: bool,
    pub tolerance: f64,
    /// The command that would make it again.
    pub command: String,
}

impl Brief<'_> {
    /// Some questions are about built-in rules, and are asked when those are present unchanged.
    pub fn built_in(&self, name: &str) -> Option<usize> {
        let is_unchanged = |rule: &Rule| {
            let file = rule.files.last();
            file.is_some_and(|file| BUILT_IN.contains(&(name, file.text())))
        };
        self.rules
            .iter()
            .position(|rule| rule.name == name && is_unchanged(rule))
    }
}
