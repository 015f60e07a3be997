//! The input values that bring a rule closest to another.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, measuring, tolerance};
use super::grid::GridChoice;
use super::spec::Spec;
use crate::error::{Error, Result};
use crate::notes;
use crate::phrase::{control, phrase};
use crate::present::lexicon::Lexicon;
use crate::present::{fit, place};
use crate::render::format::Form;
use crate::render::printer::{Content, Rows};
use crate::rule::{Input, Rule};
use crate::study::axis::Points;
use crate::study::compare::{Pair, all_meet_turn_numbers, comparable};
use crate::study::contrast::Finding;
use crate::study::fit::{Candidate, Search};
use crate::study::sweep::Sweep;

pub const FORMS: &[Form] = &[Form::Prose, Form::Records];

const GOAL_ENDINGS: [&str; 5] = ["csv", "tsv", "xlsx", "ods", "xls"];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FitQuestion"))]
pub struct Question {
    pub rule: String,
    /// A rule to come close to, or one of the question's files that holds a matrix of chances.
    pub to: Option<String>,
    /// A formula for the chance that is wanted, in percent.
    pub aim: Option<String>,
    /// The axis that goes across that matrix, if not the level.
    pub columns: Option<String>,
    /// Names, and the values to try for each.
    pub vary: Vec<(String, String)>,
    pub metric: Vec<String>,
    /// In percentage points.
    pub tolerance: Option<f64>,
    /// What the winner's file is to call the rule's, if it will be in another folder.
    pub extends: Option<String>,
    pub grid: GridChoice,
    pub engine: EngineChoice,
}

pub struct Answer {
    pub search: Search,
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// The goal against the winner.
    pub pair: Pair,
    /// For each metric.
    pub findings: Vec<Finding>,
    /// The winner, as the text of a rule file.
    pub variant: String,
}

impl Question {
    /// What `to` names, if that is a spreadsheet and not a rule.
    pub fn goal_file(&self) -> Option<&Path> {
        let path = Path::new(self.to.as_ref()?);
        let ending = path.extension()?.to_str()?;
        let is_ending = |known: &&str| ending.eq_ignore_ascii_case(known);
        GOAL_ENDINGS.iter().any(is_ending).then_some(path)
    }

    /// Whether it asks for more than to be like another rule.
    pub fn has_goal(&self) -> bool {
        self.aim.is_some() || self.columns.is_some() || self.goal_file().is_some()
    }

    /// The text of a rule file for the winner, as it was measured. `goal` is what it came closest to.
    pub(super) fn variant_file(&self, rule: &Rule, winner: &Sweep, goal: &str) -> Result<String> {
        let cells = &winner.cells;
        let mut set: Vec<&str> = self.vary.iter().map(|(name, _)| name.as_str()).collect();
        let mut measured = Rule::clone(&winner.rule);
        for axis in cells.axes.iter() {
            let name = axis.name.as_str();
            if let Points::Settings(settings) = &axis.points
                && let [setting] = &settings[..]
                && measured.input(name).is_some_and(belongs_to_rule)
            {
                measured = measured.with(name, &setting.exactly())?;
                set.push(name);
            }
        }
        let spec = Spec::parse(&self.rule)?;
        let parent = spec.parent(&measured, &set, self.extends.as_deref());
        let grid = place::whole_grid(cells, &Lexicon::new([rule]));
        Ok(parent.fitted(rule, goal, &grid))
    }

    pub fn ask(&self, context: &Context) -> Result<Answer> {
        let Some(to) = &self.to else {
            return Err(
                Error::new("there is nothing to come close to").help(phrase![
                    "name a rule or a spreadsheet with ",
                    control("to"),
                    ", or give a formula with ",
                    control("aim")
                ]),
            );
        };
        let rules = context.rules([&self.rule, to])?;
        let tolerance = tolerance(self.tolerance)?;
        let options = measuring(
            self.engine.options(None)?.metrics(["success"]),
            &self.metric,
            &rules,
        )?;
        comparable(&rules, &options.metrics)?;
        let cells = self.grid.cells(&rules, context)?;
        all_meet_turn_numbers(&rules, &cells)?;
        let search = Search::new(&rules[0], &self.vary, cells.len())?;

        let progress = context.start(cells.len() * (search.variants.len() + 2), &options);
        let base = Sweep::run(&rules[1], &cells, &options, progress)?;
        let candidates = search.rank(&base, &options, progress)?;
        let winner = search.variant(candidates[0].variant)?;
        let pair = Pair {
            base,
            other: Sweep::run(&winner, &cells, &options, progress)?,
            tolerance,
        };
        let mut findings = Vec::new();
        for metric in &options.metrics {
            findings.push(Finding::new(&pair, metric, &options, progress)?);
        }

        let variant = self.variant_file(&rules[0], &pair.other, &rules[1].name)?;
        Ok(Answer {
            search,
            candidates,
            pair,
            findings,
            variant,
        })
    }
}

/// Whether a value that the grid gives an input is a change to the rule. A creature's row, or
/// anything else that the rule works out from the creature, only says which creatures were met.
fn belongs_to_rule(input: &Input) -> bool {
    let is_worked_out = input.row_of.is_some() || input.plain_default().is_none();
    !(input.fixed || input.takes_dice || input.creature && is_worked_out)
}

impl Reply for Answer {
    fn content(&self, form: Form) -> Content<'_> {
        if form == Form::Records {
            let (header, records) = fit::records(&self.search, &self.candidates);
            return Content::Records(Rows::of(&header, records));
        }
        Content::Document(fit::document(
            &self.search,
            &self.candidates,
            &self.findings,
            self.notes(),
        ))
    }

    fn notes(&self) -> Vec<String> {
        self.pair.sweeps().map(notes::of_sweep).concat()
    }

    fn states_notes(&self) -> bool {
        true
    }
}
