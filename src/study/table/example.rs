//! One attempt, played out, to show how a table is used.

use super::entries::Entries;
use crate::rule::{Rule, Setting, Situation};
use crate::study::axis::AxisName;
use crate::study::layout::Layout;
use crate::study::story::Story;

/// An even chance or a little better shows best how a roll matters.
const BEST_CHANCE: f64 = 0.6;
/// A low level is where players begin, but the very lowest may hide what a level adds.
const BEST_LEVEL: i64 = 3;
const MOST_CELLS_TRIED: usize = 400;
const MOST_CREATURES: i64 = 10;
const MOST_SEEDS: u64 = 64;

pub struct Example {
    pub cell: usize,
    /// How many creatures are faced.
    pub count: i64,
    /// Of one attempt, in which some creature is affected.
    pub story: Story,
}

impl Example {
    /// `None` if nothing can be made to happen.
    pub fn of(entries: &Entries, layout: &Layout) -> Option<Self> {
        let rule = entries.rule();
        let cells = &entries.cells;
        let shown = [layout.rows, layout.columns];
        let hidden = cells
            .axis(&AxisName::Hd)
            .filter(|axis| !shown.contains(axis));
        let mut candidates = cells.across(&Vec::from_iter(shown.into_iter().chain(hidden)));
        candidates.sort_by_cached_key(|&cell| {
            let chance = entries.chance(cell).unwrap_or(BEST_CHANCE);
            let is_foregone = !(0.01..0.99).contains(&chance);
            let level = cells.situation(cell).0.level;
            let tenths = ((chance - BEST_CHANCE).abs() * 6.0) as i64;
            (
                chance == 0.0,
                is_foregone,
                tenths,
                (level - BEST_LEVEL).abs(),
            )
        });
        candidates.truncate(MOST_CELLS_TRIED);
        let read = rule.spell_within(&cells.scope(), |describer| describer.read_by_the_check());
        let mut counts = ["count", "remaining", "fresh", "targets", "total_hd"].into_iter();
        let heeds_count = counts.any(|count| read.contains(count));
        let mut likely = candidates.iter().copied();
        let likely = likely.find(|&cell| is_likely(rule, &cells.situation(cell).0));
        let mut tried = likely.into_iter().chain(candidates).take(8);
        tried.find_map(|cell| {
            let (mut situation, _) = cells.situation(cell);
            situation.rounds = Some(1);
            for foe in &mut situation.foes {
                foe.appearing = None;
                foe.count = if heeds_count {
                    foe.count
                } else {
                    foe.count.min(MOST_CREATURES)
                };
            }
            let story = telling_story(rule, &situation)?;
            let count = situation.foes[0].count;
            Some(Self { cell, count, story })
        })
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

/// An ordinary success if the dice give one, and else any that has an effect.
fn telling_story(rule: &Rule, situation: &Situation) -> Option<Story> {
    let mut fallback = None;
    for seed in 0..MOST_SEEDS {
        let story = Story::play(rule, situation, seed, None).ok()?;
        let clash = story.rounds.first()?.clashes.first()?;
        if clash.destroyed == 0 && (2..clash.targets).contains(&clash.turned) {
            return Some(story);
        }
        let affected = clash.destroyed + clash.turned + clash.results.iter().sum::<i64>();
        if affected > 0 && fallback.is_none() {
            fallback = Some(story);
        }
    }
    fallback
}
