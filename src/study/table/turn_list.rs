//! The number that a priest of any level must reach, for each creature.

use super::entries::Entries;
use crate::dice::Expr;
use crate::error::{Error, Result};
use crate::number::Number;
use crate::phrase::{control, phrase};
use crate::rule::clause::{Addends, CheckTarget, Clauses};
use crate::rule::{Rule, Setting};
use crate::study::axis::{AxisName, Points};
use crate::study::cells::Cells;
use crate::text::capital;

pub struct TurnList {
    /// A cell of the grid for each creature.
    pub lines: Vec<usize>,
    pub columns: Vec<TurnColumn>,
}

pub struct TurnColumn {
    /// Which of the rules it is of.
    pub rule: usize,
    /// What the rule calls it, if it has a name.
    pub name: Option<String>,
    /// For each line.
    pub values: Vec<Option<Setting>>,
}

impl TurnList {
    pub fn of(all: &[Entries]) -> Result<Self> {
        let cells = &all[0].cells;
        let axes = creature_axes(cells)?;
        let mut list = Self {
            lines: cells.across(&axes),
            columns: Vec::new(),
        };
        for (rule, entries) in all.iter().enumerate() {
            let columns = columns(entries, &axes)?.into_iter();
            list.columns
                .extend(columns.map(|(name, values)| TurnColumn { rule, name, values }));
        }
        Ok(list)
    }
}

fn creature_axes(cells: &Cells) -> Result<Vec<usize>> {
    if cells.axis(&AxisName::Turn).is_some() || matches!(cells.axes[0].points, Points::Group(_)) {
        return Err(Error::new(
            "a list of Turn numbers is for a list of creatures, or for some Hit Dice",
        )
        .help(phrase!["choose them with ", control("bestiary")]));
    }
    let names = [AxisName::Creature, AxisName::Hd, AxisName::Specials];
    Ok(names.iter().filter_map(|name| cells.axis(name)).collect())
}

type NamedValues = (Option<String>, Vec<Option<Setting>>);

/// The Turn number, any value that the rule prints beside it, and the check's target if that is
/// neither.
fn columns(entries: &Entries, axes: &[usize]) -> Result<Vec<NamedValues>> {
    let (rule, cells) = (entries.rule(), &entries.cells);
    let value = |formula: &Expr, cell| {
        let value = rule.fixed_value(formula, &cells.situation(cell).0);
        value.filter(|_| !reads_level(rule, formula))
    };
    let turn = |cell| {
        let result = entries.sweep.at(entries.worked(cell));
        let turn = result.turn.filter(|_| result.reads_turn)?;
        let formula = rule.value("turn");
        let is_fixed = formula.is_none_or(|formula| !reads_level(rule, formula));
        is_fixed.then_some(Setting::Number(turn))
    };
    let mut columns = vec![(Some("turn".to_string()), steady(cells, axes, turn))];
    if let Some((name, _)) = &rule.beside_turn
        && let Some(formula) = rule.value(name)
    {
        let values = steady(cells, axes, |cell| value(formula, cell));
        columns.push((Some(name.clone()), values));
    }
    if let Some(check) = Clauses::of(rule).check::<Addends>()
        && let CheckTarget::Number(terms) = check.target
        && !terms.0.is_empty()
    {
        let sum = |cell| {
            let mut sum = Number::ZERO;
            for term in &terms.0 {
                let Setting::Number(number) = value(term.formula, cell)? else {
                    return None;
                };
                sum += if term.is_taken { -number } else { number };
            }
            Some(Setting::Number(sum))
        };
        let values = steady(cells, axes, sum);
        if columns.iter().all(|(_, known)| *known != values) {
            let name = terms.only().and_then(Expr::as_name);
            let name = name.filter(|name| rule.value(name).is_some());
            columns.push((name.map(String::from), values));
        }
    }
    columns.retain(|(_, values)| values.iter().any(Option::is_some));
    let is_number = |value: &Option<Setting>| matches!(value, Some(Setting::Number(_)));
    if !columns.iter().flat_map(|(_, values)| values).any(is_number) {
        let cause = format!(
            "{} gives these creatures no one number that a {} of any level must reach",
            capital(&rule.called()),
            rule.words.priest
        );
        return Err(Error::new(cause).help(phrase![
            "choose another setting for ",
            control("cells"),
            ", to see the roll needed at each level"
        ]));
    }
    Ok(columns)
}

fn reads_level(rule: &Rule, formula: &Expr) -> bool {
    let parts = rule.parts_under(formula);
    parts.iter().any(|part| part.as_name() == Some("level"))
}

/// A value for each creature, or none at all if any changes along the grid's other axes.
fn steady(
    cells: &Cells,
    axes: &[usize],
    value: impl Fn(usize) -> Option<Setting>,
) -> Vec<Option<Setting>> {
    let level = cells.level_axis();
    let others = (0..cells.axes.len()).filter(|axis| !axes.contains(axis) && *axis != level);
    let offsets = cells.across(&Vec::from_iter(others));
    let of_line = |line: usize| {
        let first = value(line);
        let mut all = offsets.iter().map(|offset| value(line + offset));
        all.all(|other| other == first).then_some(first)
    };
    let values: Option<_> = cells.across(axes).into_iter().map(of_line).collect();
    values.unwrap_or_default()
}
