//! The input values that bring a rule closest to another, or to a goal.

mod goal_file;

use std::path::Path;

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, MetricChoice, tolerance};
use super::grid::GridChoice;
use super::spec::{Spec, pair};
use crate::error::{Error, Result};
use crate::notes;
use crate::phrase::{control, phrase};
use crate::present::lexicon::Lexicon;
use crate::present::{fit, place};
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::{Input, Rule};
use crate::study::axis::Points;
use crate::study::compare::{all_meet_turn_numbers, comparable};
use crate::study::fit::Search;
use crate::study::fit::goal::{Goal, Tuning};
use crate::study::sweep::Sweep;

pub const FORMS: &[Form] = &[Form::Prose, Form::Records];

const GOAL_ENDINGS: [&str; 5] = ["csv", "tsv", "xlsx", "ods", "xls"];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FitQuestion {
    /// The rule to adjust
    pub rule: String,
    /// The rule to come close to, or a .csv, .xlsx or .ods file with a matrix of percentages
    #[cfg_attr(feature = "cli", arg(long, value_name = "BASE"))]
    pub to: Option<String>,
    /// Whether that matrix was typed into a page, so that messages name no file.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub typed: bool,
    /// The chance that you want, in percent. It reads `base`, which is BASE's chance, and level, turn, hd and the inputs
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMULA"))]
    pub aim: Option<String>,
    /// The axis that goes across the matrix [default: level]
    #[cfg_attr(feature = "cli", arg(long, value_name = "AXIS"))]
    pub columns: Option<String>,
    /// What to try for one of RULE's inputs or values, as in bonus=-2..2 or roll=1d6,1d8; repeat it for several
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME=VALUES", required = true, value_parser = pair))]
    pub vary: Vec<(String, String)>,
    /// The widest gap that counts as equivalent, in percentage points [default: 5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "POINTS"))]
    pub tolerance: Option<f64>,
    /// What the winner's file is to call the rule's, if it will be in another folder.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub extends: Option<String>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub metric: MetricChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct FitAnswer {
    pub tuning: Tuning,
    /// The winner, as the text of a rule file.
    pub variant: String,
    /// The rule that the goal comes from, if it has one.
    base: Option<Sweep>,
    /// Whether the goal is only to be like that rule.
    is_to_match: bool,
    /// How the goal's file was read.
    remarks: Vec<String>,
}

impl FitQuestion {
    /// What `to` names, if that is a spreadsheet and not a rule.
    pub fn goal_file(&self) -> Option<&Path> {
        let path = Path::new(self.to.as_ref()?);
        let ending = path.extension()?.to_str()?;
        let is_ending = |known: &&str| ending.eq_ignore_ascii_case(known);
        GOAL_ENDINGS.iter().any(is_ending).then_some(path)
    }

    /// The rule to adjust, and any that it is to come close to.
    pub fn rules(&self) -> impl Iterator<Item = &String> {
        let base = self.to.as_ref().filter(|_| self.goal_file().is_none());
        [&self.rule].into_iter().chain(base)
    }

    /// The text of a rule file for the winner, as it was measured. `goal` is what it came closest to.
    fn variant_file(&self, rule: &Rule, winner: &Sweep, goal: &str) -> Result<String> {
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

    pub fn ask(&self, context: &Context) -> Result<FitAnswer> {
        self.require_goal()?;
        let rules = context.rules(self.rules())?;
        let tolerance = tolerance(self.tolerance)?;
        let options = self.engine.options(None)?.metrics(["success"]);
        let options = self.metric.over(options, &rules)?;
        comparable(&rules, &options.metrics)?;
        let is_chance = options.metrics[0].is_chance();
        let aim = (self.aim.as_ref())
            .map(|text| rules[0].aim(text, self.to.as_deref(), is_chance))
            .transpose()?;
        let file = (self.goal_file())
            .map(|path| self.read_goal(path, &rules, &options, context))
            .transpose()?;
        let cells = match &file {
            Some(file) => file.goal.cells.clone(),
            None => self.grid.cells(&rules, context)?,
        };
        all_meet_turn_numbers(&rules, &cells)?;
        let search = Search::new(&rules[0], &self.vary, cells.len())?;

        let sweeps = search.variants.len() + rules.len() + usize::from(aim.is_some());
        let progress = context.start(cells.len() * sweeps, &options);
        let sweep = |rule| Sweep::run(rule, &cells, &options, progress);
        let base = rules.get(1).map(sweep).transpose()?;
        let (mut remarks, mut repeats_along) = (Vec::new(), Vec::new());
        let mut goal = match (file, &base) {
            (Some(file), _) => {
                (remarks, repeats_along) = (file.remarks, file.repeats_along);
                file.goal
            }
            (None, Some(base)) => Goal::of_sweep(base),
            (None, None) => Goal::of_zero(&cells, &options.metrics),
        };
        if let Some(aim) = &aim {
            let own = sweep(&rules[0])?;
            goal = goal.aimed(
                |situation, turn, base| aim.value(situation, turn, base),
                &own,
            )?;
            if goal.looks_like_shares() {
                aim.require_percent_sign()?;
            }
        }
        let tuning = Tuning::of(search, goal, tolerance, &options, progress)?;
        remarks.extend(fit::repeats(&tuning, &repeats_along));
        let is_to_match = base.is_some() && aim.is_none();
        let goal = if is_to_match {
            &rules[1].name
        } else {
            "the goal"
        };
        Ok(FitAnswer {
            variant: self.variant_file(&rules[0], &tuning.winner, goal)?,
            tuning,
            base,
            is_to_match,
            remarks,
        })
    }

    fn require_goal(&self) -> Result<()> {
        if self.columns.is_some() && self.goal_file().is_none() {
            let cause = phrase!["this is for a spreadsheet given with ", control("to")];
            return Err(Error::new(cause).about(control("columns")));
        }
        if self.to.is_none() && self.aim.is_none() {
            return Err(
                Error::new("there is nothing to come close to").help(phrase![
                    "name a rule or a spreadsheet with ",
                    control("to"),
                    ", or give a formula with ",
                    control("aim")
                ]),
            );
        }
        Ok(())
    }
}

/// Whether a value that the grid gives an input is a change to the rule. A creature's row, or
/// anything else that the rule works out from the creature, only says which creatures were met.
fn belongs_to_rule(input: &Input) -> bool {
    let is_worked_out = input.row_of.is_some() || input.plain_default().is_none();
    !(input.fixed || input.takes_dice || input.creature && is_worked_out)
}

impl Reply for FitAnswer {
    fn content(&self, form: Form) -> Content<'_> {
        if form == Form::Records {
            return Content::records(fit::records(&self.tuning, self.base.as_ref()));
        }
        let to_match = self.base.as_ref().filter(|_| self.is_to_match);
        let to_match = to_match.map(|sweep| &*sweep.rule);
        Content::Document(fit::document(&self.tuning, to_match, self.notes()))
    }

    fn notes(&self) -> Vec<String> {
        let sweeps = self.base.iter().chain([&self.tuning.winner]);
        let remarks = self.remarks.iter().cloned();
        remarks.chain(sweeps.flat_map(notes::of_sweep)).collect()
    }

    fn states_notes(&self) -> bool {
        true
    }
}
