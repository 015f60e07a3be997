//! The input values that bring a rule closest to a goal: a formula, or a matrix of chances.

use std::path::Path;

use super::Reply;
use super::context::Context;
use super::engine::{measuring, tolerance};
use super::fit::Question;
use super::grid::settle;
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::notes;
use crate::phrase::{control, phrase};
use crate::present::fit::{self, goal};
use crate::present::lexicon::Lexicon;
use crate::present::place;
use crate::render::format::Form;
use crate::render::printer::{Content, Rows};
use crate::rule::Rule;
use crate::study::axis::{Axis, AxisName, Points};
use crate::study::compare::comparable;
use crate::study::fit::Search;
use crate::study::fit::goal::{Goal, Matrix, Tuning};
use crate::study::options::Options;
use crate::study::sweep::Sweep;
use crate::text::same_name;

pub struct Answer {
    pub tuning: Tuning,
    /// The rule that the aim starts from, if it has one.
    base: Option<Sweep>,
    /// How the goal's file was read.
    remarks: Vec<String>,
    /// The winner, as the text of a rule file.
    pub variant: String,
}

impl Question {
    pub fn ask_of_goal(&self, context: &Context) -> Result<Answer> {
        if self.columns.is_some() && self.goal_file().is_none() {
            let cause = phrase!["this is for a spreadsheet given with ", control("to")];
            return Err(Error::new(cause).about(control("columns")));
        }
        let base_rule = self.to.as_ref().filter(|_| self.goal_file().is_none());
        let rules = context.rules([&self.rule].into_iter().chain(base_rule))?;
        let tolerance = tolerance(self.tolerance)?;
        let options = self.engine.options(None)?.metrics(["success"]);
        let options = measuring(options, &self.metric, &rules)?;
        comparable(&rules, &options.metrics)?;
        let is_chance = options.metrics[0].is_chance();
        let aim = (self.aim.as_ref())
            .map(|text| rules[0].aim(text, self.to.as_deref(), is_chance))
            .transpose()?;
        let typed = (self.goal_file())
            .map(|path| self.typed_goal(path, &rules, &options, context))
            .transpose()?;
        let cells = match &typed {
            Some(typed) => typed.goal.cells.clone(),
            None => self.grid.cells(&rules, context)?,
        };
        let search = Search::new(&rules[0], &self.vary, cells.len())?;

        let sweeps = search.variants.len() + rules.len() + usize::from(aim.is_some());
        let progress = context.start(cells.len() * sweeps, &options);
        let sweep = |rule| Sweep::run(rule, &cells, &options, progress);
        let base = rules.get(1).map(sweep).transpose()?;
        let (mut goal, mut remarks, repeats_along) = match (typed, &base) {
            (Some(typed), _) => (typed.goal, typed.remarks, typed.repeats_along),
            (None, Some(base)) => (Goal::of_sweep(base), Vec::new(), Vec::new()),
            (None, None) => (
                Goal::of_zero(&cells, &options.metrics),
                Vec::new(),
                Vec::new(),
            ),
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
        remarks.extend(goal::repeats(&tuning, &repeats_along));
        Ok(Answer {
            variant: self.variant_file(&rules[0], &tuning.winner, "the goal")?,
            tuning,
            base,
            remarks,
        })
    }

    fn typed_goal(
        &self,
        path: &Path,
        rules: &[Rule],
        options: &Options,
        context: &Context,
    ) -> Result<Typed> {
        let [metric]: &[Metric; 1] = (options.metrics[..].try_into()).map_err(|_| {
            Error::new("a matrix is a goal for one metric").about(control("metric"))
        })?;
        let file = path.display().to_string();
        let bytes = (context.files.read(path))
            .map_err(|cause| Error::new(format!("cannot read {file}: {cause}")))?;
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
        let mut matrix = Matrix::read(&file, bytes, across, &axis_headed, metric, rules)?;
        let mut choice = self.grid.clone();
        let names = [&matrix.down, &matrix.across];
        if names.contains(&&AxisName::Creature) && choice.creatures.against.is_none() {
            choice
                .creatures
                .bestiary
                .get_or_insert(super::bestiary::CLASSIC.into());
        }
        let cells = settle(&matrix.widen(choice.grid(rules, context)?), rules, context)?;
        let repeats_along = (0..cells.axes.len())
            .filter(|&axis| !names.contains(&&cells.axes[axis].name))
            .collect();
        if choice.creatures.creature.is_empty() && choice.creatures.against.is_none() {
            matrix.require_creatures(&cells)?;
        }
        let goal = matrix.goal(&cells, metric)?;
        let remarks = matrix.remarks.iter();
        Ok(Typed {
            goal,
            remarks: remarks.map(|remark| goal::remark(&file, remark)).collect(),
            repeats_along,
        })
    }
}

/// A goal from a file.
struct Typed {
    goal: Goal,
    remarks: Vec<String>,
    /// The axes that the file says nothing of.
    repeats_along: Vec<usize>,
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

impl Reply for Answer {
    fn content(&self, form: Form) -> Content<'_> {
        if form == Form::Records {
            let (header, records) = fit::records(&self.tuning.search, &self.tuning.candidates);
            return Content::Records(Rows::of(&header, records));
        }
        Content::Document(goal::document(&self.tuning, self.notes()))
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
