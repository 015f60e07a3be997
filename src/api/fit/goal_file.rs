//! A goal that is given as a matrix, in a spreadsheet.

use std::path::Path;

use super::FitQuestion;
use crate::api::bestiary::CLASSIC;
use crate::api::context::Context;
use crate::api::grid::settle;
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::phrase::control;
use crate::present::fit;
use crate::present::lexicon::Lexicon;
use crate::present::place;
use crate::rule::Rule;
use crate::study::axis::{Axis, AxisName, Points};
use crate::study::fit::goal::{Goal, GoalMatrix, TYPED};
use crate::study::options::Options;
use crate::text::same_name;

pub struct GoalFile {
    pub goal: Goal,
    /// How it was read.
    pub remarks: Vec<String>,
    /// The axes that it says nothing of.
    pub repeats_along: Vec<usize>,
}

impl FitQuestion {
    pub(super) fn read_goal(
        &self,
        path: &Path,
        rules: &[Rule],
        options: &Options,
        context: &Context,
    ) -> Result<GoalFile> {
        let [metric]: &[Metric; 1] = (options.metrics[..].try_into()).map_err(|_| {
            Error::new("a matrix is a goal for one metric").about(control("metric"))
        })?;
        let (file, bytes) = context.file(path)?;
        let headings = headings(&rules[0]);
        let axis_headed = |heading: &str| {
            let mut known = headings.iter();
            let (_, axis) = known.find(|(own, _)| same_name(own, heading))?;
            Some(axis.clone())
        };
        let across = match &self.columns {
            None => AxisName::Level,
            Some(name) => axis_headed(name).ok_or_else(|| {
                let names = headings.iter().map(|(_, axis)| axis.as_str());
                let names: indexmap::IndexSet<&str> = names.collect();
                let error = Error::new(format!("there is no axis `{name}`")).suggest(name, names);
                error.about(control("columns"))
            })?,
        };
        let mut matrix = GoalMatrix::read(
            &file,
            bytes,
            self.typed,
            across,
            &axis_headed,
            metric,
            rules,
        )?;
        let mut choice = self.grid.clone();
        let names = [&matrix.down, &matrix.across];
        if names.contains(&&AxisName::Creature) && choice.creatures.against.is_none() {
            choice.creatures.bestiary.get_or_insert(CLASSIC.into());
        }
        let cells = settle(&matrix.widen(choice.grid(rules, context)?), rules, context)?;
        let repeats_along = (0..cells.axes.len())
            .filter(|&axis| !names.contains(&&cells.axes[axis].name))
            .collect();
        if choice.creatures.creature.is_empty() && choice.creatures.against.is_none() {
            matrix.require_creatures(&cells)?;
        }
        let goal = matrix.goal(&cells, metric)?;
        let file = if self.typed { TYPED } else { &file };
        let remarks = matrix.remarks.iter();
        Ok(GoalFile {
            goal,
            remarks: remarks.map(|remark| fit::remark(file, remark)).collect(),
            repeats_along,
        })
    }
}

/// Every heading that an axis may have in a file: its name, and its title in tables.
fn headings(rule: &Rule) -> Vec<(String, AxisName)> {
    let inputs = rule.inputs().map(|(name, _)| AxisName::Input(name.into()));
    let names = [AxisName::Creature].into_iter().chain(AxisName::STANDARD);
    let lexicon = Lexicon::new([rule]);
    let mut headings = vec![("Name".into(), AxisName::Creature)];
    for name in names.chain(inputs) {
        let axis = Axis {
            name: name.clone(),
            points: Points::Numbers(Vec::new()),
        };
        let titles = [
            name.to_string(),
            axis.title().into(),
            place::title(&axis, &lexicon),
        ];
        headings.extend(titles.map(|title| (title, name.clone())));
    }
    headings
}
