//! A matrix for people.

use serde::{Deserialize, Serialize};

use super::Reply;
use super::asking::Asking;
use super::engine::{EngineChoice, measuring};
use super::grid::GridChoice;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::present::table::{self, Trimmings};
use crate::render::document::{Block, Document};
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::study::layout::Wish;
use crate::study::table::{Request, Style, Tabulation};

pub const FORMS: &[Form] = &[Form::Sheet];

const MOST_DECIMALS: u8 = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    pub rules: Vec<String>,
    pub metric: Vec<String>,
    pub cells: Option<Shown>,
    pub decimals: u8,
    pub rows: Option<String>,
    pub columns: Option<String>,
    pub merge: bool,
    pub title: Option<String>,
    pub credit: Option<String>,
    pub bare: bool,
    /// The command that would make it again.
    pub made_with: Option<String>,
    #[serde(flatten)]
    pub grid: GridChoice,
    #[serde(flatten)]
    pub engine: EngineChoice,
}

/// What each cell shows.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Shown {
    /// The roll needed, as books print it
    Target,
    /// Any metric; a chance is in percent
    Percent,
    /// Exact fractions, such as 4-in-6
    Fraction,
}

pub struct Answer {
    pub tabulation: Tabulation,
    pub trimmings: Trimmings,
}

impl Question {
    pub fn ask(&self, asking: &Asking) -> Result<Answer> {
        let rules = asking.rules(&self.rules)?;
        let request = Request {
            style: self.style()?,
            wish: Wish {
                rows: self.rows.clone(),
                columns: self.columns.clone(),
            },
            merge: self.merge,
        };
        let trimmings = self.trimmings()?;
        let options = self.engine.options(None)?.metrics(["success"]);
        let options = measuring(options, &self.metric, &rules)?
            .with_fractions(request.style == Style::Fraction)?;
        let cells = self.grid.cells(&rules, asking)?;
        let progress = asking.start(rules.len() * cells.len(), &options);
        Ok(Answer {
            tabulation: Tabulation::of(&rules, &cells, &options, request, progress)?,
            trimmings,
        })
    }

    fn style(&self) -> Result<Style> {
        let is_of_target = self
            .metric
            .iter()
            .all(|name| name == "success" || name == "destroy");
        match self.cells {
            Some(Shown::Target) if !is_of_target => Err(Error::new(
                "targets show only success and destruction",
            )
            .help(phrase![
                "give ",
                control("cells").set_to("percent"),
                " for another metric"
            ])),
            Some(Shown::Target) => Ok(Style::Target),
            Some(Shown::Fraction) => Ok(Style::Fraction),
            None if self.metric.is_empty() => Ok(Style::Target),
            Some(Shown::Percent) | None => Ok(Style::Percent),
        }
    }

    fn trimmings(&self) -> Result<Trimmings> {
        if self.decimals > MOST_DECIMALS {
            return Err(
                Error::new(format!("the limit is 0 to {MOST_DECIMALS} places"))
                    .about(control("decimals")),
            );
        }
        Ok(Trimmings {
            places: self.decimals.into(),
            title: self.title.clone(),
            credit: self.credit.clone(),
            bare: self.bare,
            made_with: self.made_with.clone(),
        })
    }
}

impl Reply for Answer {
    fn content(&self, _: Form) -> Content<'_> {
        let mut document = Document::default();
        document.blocks.push(Block::Sheet(table::sheet(
            &self.tabulation,
            &self.trimmings,
        )));
        Content::Document(document)
    }

    fn notes(&self) -> Vec<String> {
        table::notes(&self.tabulation)
    }

    fn states_notes(&self) -> bool {
        !self.trimmings.bare
    }
}
