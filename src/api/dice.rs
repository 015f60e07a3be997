//! The distribution of a formula.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::EngineChoice;
use super::grid::GridChoice;
use crate::error::{Error, Result};
use crate::notes;
use crate::phrase::{control, phrase};
use crate::present::dice;
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::Rule;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::distribution::Distribution;
use crate::study::grid::Foes;
use crate::study::notes::TooLarge;

const MOST_FORMULAS: usize = 12;

pub const FORMS: &[Form] = &[Form::Prose, Form::Records];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiceQuestion {
    /// A formula, such as 4d6kh3 or max(0, 2d6 - 7)
    #[cfg_attr(feature = "cli", arg(value_name = "EXPR"))]
    pub formula: String,
    /// More formulas, to compare with it
    #[cfg_attr(feature = "cli", arg(value_name = "OTHER"))]
    pub others: Vec<String>,
    /// Give exact fractions too
    #[cfg_attr(feature = "cli", arg(long))]
    pub fractions: bool,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct DiceAnswer {
    pub distributions: Vec<Distribution>,
    fractions: bool,
}

impl DiceQuestion {
    pub fn ask(&self, context: &Context) -> Result<DiceAnswer> {
        if self.others.len() >= MOST_FORMULAS {
            let cause = format!("this passes the limit of {MOST_FORMULAS} formulas side by side");
            return Err(Error::new(cause));
        }
        let formulas = [&self.formula].into_iter().chain(&self.others);
        let rules = formulas
            .map(|formula| Rule::of_formula(formula))
            .collect::<Result<Vec<_>>>();
        let rules = rules.map_err(|error| self.unquoted(error))?;
        context.warn_of_each(rules.iter().flat_map(Rule::warnings));
        let options = self.engine.options(None)?.with_fractions(self.fractions)?;
        let cells = self.cell(&rules, context)?;
        let progress = context.start(rules.len(), &options);
        let distribution = |rule| Distribution::of(rule, &cells, &options, progress);
        Ok(DiceAnswer {
            distributions: rules.iter().map(distribution).collect::<Result<_>>()?,
            fractions: self.fractions,
        })
    }

    fn unquoted(&self, error: Error) -> Error {
        if self.others.is_empty() {
            return error;
        }
        error
            .note("these are read as several formulas; put double quotes round one that has spaces")
    }

    /// One cell, which has a value for each name that the formula reads.
    fn cell(&self, rules: &[Rule], context: &Context) -> Result<Cells> {
        let mut grid = self.grid.grid(rules, context)?;
        let has_level = grid.has(&AxisName::Level);
        let has_creature = !matches!(grid.foes, Foes::Unnamed) || grid.has(&AxisName::Hd);
        for word in rules.iter().flat_map(Rule::names_from_outside) {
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

impl Reply for DiceAnswer {
    fn content(&self, form: Form) -> Content<'_> {
        if form == Form::Records {
            return Content::records(dice::records(&self.distributions, self.fractions));
        }
        Content::Document(dice::document(&self.distributions))
    }

    fn notes(&self) -> Vec<String> {
        let note = |distribution: &Distribution| {
            let too_large = TooLarge {
                limit: distribution.too_large?,
                is_solved: distribution.trials().is_none(),
            };
            let subject = match self.distributions[..] {
                [_] => "this",
                _ => &distribution.name,
            };
            Some(format!("{subject} {}", notes::passed(too_large)))
        };
        self.distributions.iter().filter_map(note).collect()
    }
}
