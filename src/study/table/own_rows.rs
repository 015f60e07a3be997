//! A rule that goes by the kind of creature has a row for each kind that it names.

use crate::rule::{Rule, Setting};
use crate::study::axis::{Axis, AxisName, Points};
use crate::study::cells::Cells;

/// For a grid in which no creature was chosen: the rules' own rows take the place of the Turn
/// numbers, if all the rules have the same ones.
pub fn with_own_rows(rules: &[Rule], cells: &Cells) -> Option<Cells> {
    let (input, rows) = key(rules.first()?)?;
    let name = AxisName::Input(input.into());
    let is_shared = |rule| key(rule).is_some_and(|own| own.0 == input && own.1 == rows);
    if cells.axis(&name).is_some() || !rules.iter().all(is_shared) {
        return None;
    }
    let mut axes = cells.axes.to_vec();
    let turn = cells.axis(&AxisName::Turn).map(|at| axes.remove(at));
    let own = Axis {
        name,
        points: Points::Settings(rows),
    };
    axes.insert(cells.level_axis() + 1, own);
    let keyed = Cells {
        axes: axes.into(),
        ..cells.clone()
    };
    let reads_turn = |rule: &Rule| {
        rule.spell_within(&keyed.scope(), |describer| {
            describer.read_at_all().contains("turn")
        })
    };
    (turn.is_none() || !rules.iter().any(reads_turn)).then_some(keyed)
}

/// The first input of the creature's that picks a row of a table, and its choices.
fn key(rule: &Rule) -> Option<(&str, Vec<Setting>)> {
    let inputs = rule.inputs();
    let inputs = inputs.filter(|(name, input)| input.creature && !input.fixed && rule.uses(name));
    inputs
        .map(|(name, input)| (name, rule.choices(input)))
        .find(|(_, choices)| choices.len() > 1 && rule.has_rows(choices))
}
