//! The distribution of a formula.

use serde::{Deserialize, Serialize};

use super::Reply;
use super::asking::Asking;
use super::engine::EngineChoice;
use super::grid::GridChoice;
use crate::error::{Error, Result};
use crate::notes;
use crate::phrase::{control, phrase};
use crate::present::dice;
use crate::render::format::Form;
use crate::render::printer::{Content, Rows};
use crate::rule::Rule;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::distribution::Distribution;
use crate::study::grid::Foes;
use crate::study::notes::TooLarge;
use crate::text::words;

pub const FORMS: &[Form] = &[Form::Prose, Form::Records];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    pub formula: String,
    pub fractions: bool,
    #[serde(flatten)]
    pub grid: GridChoice,
    #[serde(flatten)]
    pub engine: EngineChoice,
}

pub struct Answer {
    pub formula: String,
    pub distribution: Distribution,
    fractions: bool,
}

impl Question {
    pub fn ask(&self, asking: &Asking) -> Result<Answer> {
        let rules = [Rule::of_formula(&self.formula)?];
        asking.warn_about(&rules[0]);
        let options = self.engine.options(None)?.with_fractions(self.fractions)?;
        let cells = self.cell(&rules, asking)?;
        let progress = asking.start(1, &options);
        Ok(Answer {
            formula: self.formula.clone(),
            distribution: Distribution::of(&rules[0], &cells, &options, progress)?,
            fractions: self.fractions,
        })
    }

    /// One cell, which has a value for each name that the formula reads.
    fn cell(&self, rules: &[Rule], asking: &Asking) -> Result<Cells> {
        let mut grid = self.grid.grid(rules, asking)?;
        let has_level = grid.has(&AxisName::Level);
        let has_creature = !matches!(grid.foes, Foes::Unnamed) || grid.has(&AxisName::Hd);
        for word in words(&self.formula) {
            let is_given = match AxisName::of(word) {
                AxisName::Level => has_level,
                AxisName::Hd => has_creature,
                AxisName::Turn => has_creature || grid.has(&AxisName::Turn),
                _ => true,
            };
            if !is_given {
                return Err(
                    Error::new(format!("the formula reads `{word}`")).help(phrase![
                        "give ",
                        control(word),
                        " with one value"
                    ]),
                );
            }
        }
        if !has_level {
            grid = grid.with_axis(AxisName::Level, "1")?;
        }
        if !has_creature {
            grid = grid.with_axis(AxisName::Hd, "1")?;
        }
        let cells = grid.cells(rules)?;
        if cells.len() > 1 {
            return Err(Error::new(
                "`dice` takes one value for each option, and one creature",
            ));
        }
        Ok(cells)
    }
}

impl Reply for Answer {
    fn content(&self, form: Form) -> Content<'_> {
        if form == Form::Records {
            let (header, records) = dice::records(&self.distribution, self.fractions);
            return Content::Records(Rows::of(&header, records));
        }
        Content::Document(dice::document(&self.formula, &self.distribution))
    }

    fn notes(&self) -> Vec<String> {
        let Some(limit) = self.distribution.too_large else {
            return Vec::new();
        };
        let is_solved = self
            .distribution
            .values
            .values()
            .any(|[chance, _]| chance.exact.is_some());
        vec![format!(
            "this {}",
            notes::passed(TooLarge { limit, is_solved })
        )]
    }
}
