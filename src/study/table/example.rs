//! One attempt, played out, to show how a table is used.

use super::entries::Entries;
use crate::encounter::Handful;
use crate::error::{Error, Result};
use crate::phrase::control;
use crate::rule::{Consequence, Rule, Setting, Situation};
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::layout::Layout;
use crate::study::story::{Ending, Story};
use crate::text::same_name;

/// An even chance or a little better shows best how a roll matters.
const BEST_CHANCE: f64 = 0.6;
/// A low level is where players begin, but the very lowest may hide what a level adds.
const BEST_LEVEL: i64 = 3;
const MOST_CELLS_SEEN: usize = 400;
const MOST_CELLS_PLAYED: usize = 8;
const MOST_CREATURES: i64 = 10;
/// The most ordinary of this many attempts that have an effect is shown.
const STORIES: usize = 12;
const MOST_SEEDS: u64 = 96;

/// What the designer has chosen. The rest is left to be ordinary.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExampleChoice {
    pub level: Option<String>,
    /// As the table's row is headed: a name, Hit Dice or a Turn number.
    pub creature: Option<String>,
    /// The total of each roll, in order.
    pub dice: Option<Vec<i64>>,
}

pub struct Example {
    pub cell: usize,
    /// How many creatures are faced.
    pub count: i64,
    /// Of one attempt.
    pub story: Story,
}

impl Example {
    /// `None` if nothing can be made to happen.
    pub fn of(entries: &Entries, layout: &Layout, choice: &ExampleChoice) -> Result<Option<Self>> {
        let rule = entries.rule();
        let cells = &entries.cells;
        let mut candidates = chosen_cells(cells, layout, choice)?;
        candidates.sort_by_cached_key(|&cell| {
            let chance = entries.chance(cell).unwrap_or(BEST_CHANCE);
            let is_foregone = !(0.01..0.99).contains(&chance);
            let level = cells.situation(cell).0.level;
            let sixths = ((chance - BEST_CHANCE).abs() * 6.0) as i64;
            (
                chance == 0.0,
                is_foregone,
                sixths,
                (level - BEST_LEVEL).abs(),
            )
        });
        candidates.truncate(MOST_CELLS_SEEN);
        let most = most_creatures(rule, cells);
        let is_chosen = choice.level.is_some() || choice.creature.is_some();
        let mut likely = candidates.iter().copied();
        let likely = likely.find(|&cell| is_likely(rule, &cells.situation(cell).0));
        let mut idle = None;
        for cell in likely.into_iter().chain(candidates).take(MOST_CELLS_PLAYED) {
            let (mut situation, _) = cells.situation(cell);
            (situation.rounds, situation.fight) = (Some(1), None);
            for foe in &mut situation.foes {
                (foe.appearing, foe.count) = (None, foe.count.min(most));
            }
            let count = situation.foes[0].count;
            let story = match &choice.dice {
                Some(dice) => Some(
                    with_dice(rule, &situation, dice)
                        .map_err(|error| error.about(control("example-dice")))?,
                ),
                None => ordinary_story(rule, &situation),
            };
            match story {
                Some(story) => return Ok(Some(Self { cell, count, story })),
                None if is_chosen && idle.is_none() => {
                    let story = Story::play(rule, &situation, 0, None)?;
                    idle = Some(Self { cell, count, story });
                }
                None => {}
            }
        }
        Ok(idle)
    }
}

fn chosen_cells(cells: &Cells, layout: &Layout, choice: &ExampleChoice) -> Result<Vec<usize>> {
    let mut axes = indexmap::IndexSet::from([layout.rows, layout.columns]);
    axes.extend(cells.axis(&AxisName::Hd));
    axes.extend(choice.level.as_ref().map(|_| cells.level_axis()));
    axes.extend(
        choice
            .creature
            .as_ref()
            .and(cells.axis(&AxisName::Creature)),
    );
    let axes = Vec::from_iter(axes);
    let mut chosen = cells.across(&axes);
    let mut keep = |name: &str, axes: &[usize], wanted: &str| {
        let has_it = |&&axis: &&usize| {
            cells.axes[axis]
                .labels()
                .iter()
                .any(|label| same_name(label, wanted))
        };
        let Some(&axis) = axes.iter().find(has_it) else {
            let labels = axes
                .first()
                .map(|&axis| cells.axes[axis].labels())
                .unwrap_or_default();
            let error = Error::new(format!("the table has no {name} `{wanted}`"));
            return Err(error
                .suggest(wanted, labels)
                .about(control(&format!("example-{name}"))));
        };
        chosen.retain(|&cell| same_name(&cells.label(axis, cell), wanted));
        Ok(())
    };
    if let Some(level) = &choice.level {
        keep("level", &[cells.level_axis()], level.trim())?;
    }
    if let Some(creature) = &choice.creature {
        let others = axes
            .iter()
            .copied()
            .filter(|&axis| axis != cells.level_axis());
        keep("creature", &Vec::from_iter(others), creature.trim())?;
    }
    Ok(chosen)
}

/// Where each creature has its own outcome, one shows the arithmetic better than ten.
fn most_creatures(rule: &Rule, cells: &Cells) -> i64 {
    let describer = rule.describe_within(cells.scope());
    let read = describer.read_by_the_check();
    let counts = ["count", "remaining", "fresh", "targets", "total_hd"];
    let is_own = |step: &crate::rule::LiveOutcome| {
        step.is_each || step.wounds() && step.amount(&Consequence::Turned).is_none()
    };
    match describer.steps().iter().any(is_own) {
        _ if counts.iter().any(|count| read.contains(count)) => i64::MAX,
        true => 1,
        false => MOST_CREATURES,
    }
}

/// Whether the rule itself would give such a creature its Turn number and its row.
fn is_likely(rule: &Rule, situation: &Situation) -> bool {
    let mut plain = situation.clone();
    let is_row = |name: &str| rule.input(name).is_some_and(|input| input.creature);
    plain.settings.retain(|(name, _)| !is_row(name));
    plain.foes[0].turn = None;
    let has_its_turn = situation.foes[0].turn.is_none_or(|turn| {
        let own = rule
            .value("turn")
            .and_then(|own| rule.fixed_value(own, &plain));
        own == Some(Setting::Number(turn))
    });
    let mut rows = situation.settings.iter().filter(|(name, _)| is_row(name));
    has_its_turn && rows.all(|(name, row)| rule.suits_row(name, row, &plain))
}

/// Any roll that comes after the designer's own is a middling one.
fn with_dice(rule: &Rule, situation: &Situation, dice: &[i64]) -> Result<Story> {
    let mut dice = dice.to_vec();
    loop {
        let story = Story::play(rule, situation, 0, Some(dice.clone()))?;
        match &story.ending {
            Ending::OutOfDice(_, next) if next.is_plain() => dice.push(middle(next).ceil() as i64),
            Ending::OutOfDice(_, next) => {
                return Err(Error::new(format!(
                    "the attempt also needs a total for {next}"
                )));
            }
            _ => return story.leftovers("attempt").map_or(Ok(story), Err),
        }
    }
}

/// An attempt that has an effect: a mild one that spares some creatures, on middling dice.
fn ordinary_story(rule: &Rule, situation: &Situation) -> Option<Story> {
    let stories = (0..MOST_SEEDS).map_while(|seed| Story::play(rule, situation, seed, None).ok());
    let scored = stories.filter_map(|story| {
        let round = story.rounds.first()?;
        let clash = round.clashes.first()?;
        let removed = clash.destroyed + clash.turned;
        let is_hurt = round
            .aftermath
            .iter()
            .any(|kind| !kind.hit_points.is_empty());
        let has_effect = is_hurt || removed + clash.results.iter().sum::<i64>() > 0;
        let oddness = clash.throws.iter().map(|throw| {
            let middle = middle(&throw.dice);
            (100.0 * (throw.total as f64 - middle).abs() / middle.max(1.0)) as i64
        });
        let oddness = oddness.sum::<i64>() / clash.throws.len().max(1) as i64;
        let score = (
            removed == 0,
            clash.turned == 0,
            removed == clash.targets,
            oddness,
        );
        has_effect.then_some((score, story))
    });
    let (_, story) = scored.take(STORIES).min_by_key(|(score, _)| *score)?;
    Some(story)
}

fn middle(dice: &Handful) -> f64 {
    let tame = Handful {
        explodes: false,
        ..dice.clone()
    };
    let range = tame.map(crate::encounter::Range::only).range();
    (range.least + range.most) as f64 / 2.0
}
