//! A rule that goes by the kind of creature has a row for each kind that it names.

use super::RuleNeeds;
use crate::creature::{Creature, CreatureNeeds, HitDice, is_near_name};
use crate::error::{Error, Result};
use crate::rule::{Rule, Setting, heading};
use crate::study::axis::{Axis, AxisName, Points};
use crate::study::cells::Cells;
use crate::study::grid::Grid;
use crate::text::capital;

pub fn has_own_rows(rule: &Rule) -> bool {
    key(rule).is_some()
}

/// Whether only a name can choose its row, so that any other creature takes one and the same.
pub fn goes_by_name_alone(rule: &Rule) -> bool {
    let input = key(rule).and_then(|(name, _)| rule.input(name));
    input.is_some_and(|input| {
        input.row_of.is_some() && input.plain_default().is_some() && input.by_hit_dice.is_none()
    })
}

/// A creature for each of the `owner`'s rows, as all the `rules` are to meet it.
pub fn creatures(owner: &Rule, rules: &[Rule], grid: &Grid) -> Result<Vec<Creature>> {
    let Some((name, rows)) = key(owner) else {
        let cause = format!("{} has no rows or tiers of its own", owner.called());
        return Err(Error::new(cause).help("choose a list of creatures, or Hit Dice"));
    };
    let input = owner.input(name).expect("the key is an input");
    let needs = RuleNeeds::new(rules, grid);
    let classic = RuleNeeds::new(&[], grid).classic()?;
    let creature = |row: &Setting| {
        let row = row.to_string();
        let size = input.size_of(&row);
        let mut creature = Creature {
            name: heading(&row),
            hit_dice: size.map(|size| HitDice {
                or_more: size.most.is_none(),
                ..size.least
            }),
            traits: Vec::new(),
            assumed: Vec::new(),
        };
        // Where another rule has no such row, the name alone must pick the owner's.
        let stranger =
            |rule: &&Rule| rule.input(name).is_some() && rule.setting(name, &row).is_err();
        match rules.iter().find(stranger) {
            None => creature.traits.push((name.into(), row)),
            Some(rule) if input.row_of.is_none() => return Err(unknown(&creature, owner, rule)),
            Some(_) => {}
        }
        if needs.needs_hit_dice(&creature) {
            let is_guessing = |rule: &&Rule| {
                let alone = RuleNeeds::new(std::slice::from_ref(*rule), grid);
                rule.settled_by(&creature).is_empty() && alone.needs_hit_dice(&creature)
            };
            match size {
                Some(size) if size.most == Some(size.least.hd) => {}
                Some(size) => {
                    let assumed = format!("HD taken as {}, its row's least", size.least);
                    creature.assumed.push(assumed);
                }
                None => {
                    let mut namesakes = classic.iter();
                    let namesake =
                        namesakes.find(|other| is_near_name(&other.name, &creature.name));
                    let usual = namesake.and_then(|namesake| namesake.hit_dice);
                    if let Some(rule) = rules.iter().find(is_guessing).filter(|_| usual.is_none()) {
                        return Err(unknown(&creature, owner, rule));
                    }
                    let hit_dice = usual.unwrap_or(HitDice::ONE);
                    creature.hit_dice = Some(hit_dice);
                    creature.assumed.push(format!("HD taken as {hit_dice}"));
                }
            }
        }
        Ok(creature)
    };
    rows.iter().map(creature).collect()
}

fn unknown(creature: &Creature, owner: &Rule, other: &Rule) -> Error {
    Error::new(format!(
        "{} has no row for {}, and {} gives it no Hit Dice to go by",
        capital(&other.called()),
        creature.name,
        owner.called()
    ))
    .help(
        "give its table a column headed HD, or choose a list of creatures that both rules can meet",
    )
}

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
    let reads_turn = |rule: &Rule| rule.describe_within(keyed.scope()).reads("turn");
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
