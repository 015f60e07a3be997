//! How many asterisks a creature needs for a formula to give it the odds that a book does.

use super::axis::Points;
use super::compare::Pair;
use super::options::Options;
use super::sweep::Sweep;
use crate::creature::{Creature, HitDice};
use crate::error::Result;
use crate::metric::Metric;
use crate::number::Number;
use crate::progress::Progress;

const MOST_TRIED: i64 = 20;
const MOST_CREATURES: usize = 100;

pub struct Asterisks {
    /// The rule whose asterisks were adjusted, and the one that it was to match.
    pub formula: Sweep,
    pub book: Sweep,
    /// One for each creature that the book gives a chance against.
    pub adjustments: Vec<Adjustment>,
}

pub struct Adjustment {
    pub name: String,
    pub printed: HitDice,
    pub turn: Option<Number>,
    /// The nearest count of asterisks under which `success` matches in all of them.
    pub needed: Option<NeededAsterisks>,
}

pub struct NeededAsterisks {
    pub specials: i64,
    pub turn: Option<Number>,
    pub destroy_matches: bool,
}

/// For a short bestiary.
/// `None` if neither rule reads the Turn number, or if there are no exact figures to match.
pub fn adjust(pair: &Pair, options: &Options, progress: Progress) -> Result<Option<Asterisks>> {
    let cells = &pair.base.cells;
    let reads_turn = |sweep: &Sweep| sweep.range.clone().all(|cell| sweep.at(cell).reads_turn);
    let (formula, book) = if reads_turn(&pair.other) {
        (&pair.other, &pair.base)
    } else {
        (&pair.base, &pair.other)
    };
    let Points::Creatures(creatures) = &cells.axes[0].points else {
        return Ok(None);
    };
    if creatures.len() > MOST_CREATURES
        || !reads_turn(formula)
        || !pair.gaps(&Metric::Success).is_exact
    {
        return Ok(None);
    }
    let options = options.solving(&[Metric::Success, Metric::Destroy]);
    let each = cells.stride(0);
    let adjust = |(at, creature): (usize, &Creature)| {
        let printed = creature.hit_dice?;
        let mut counts: Vec<i64> = (0..=MOST_TRIED.max(printed.specials)).collect();
        counts.sort_by_key(|count| (count - printed.specials).abs());
        let mut needed = None;
        for specials in counts {
            let tried = Creature {
                hit_dice: Some(HitDice {
                    specials,
                    ..printed
                }),
                ..creature.clone()
            };
            let cells = cells.with(0, Points::Creatures(vec![tried].into()));
            // A count of asterisks that the rule cannot handle is simply no match.
            let Ok(sweep) = Sweep::run(&formula.rule, &cells, &options, progress.uncounted())
            else {
                continue;
            };
            let matches = |metric| {
                (0..each).all(|cell| {
                    sweep
                        .figure(cell, metric)
                        .equals(book.figure(at * each + cell, metric))
                })
            };
            if matches(&Metric::Success) {
                needed = Some(NeededAsterisks {
                    specials,
                    turn: sweep.at(0).turn,
                    destroy_matches: matches(&Metric::Destroy),
                });
                break;
            }
        }
        Some(Adjustment {
            name: cells.axes[0].label(at),
            printed,
            turn: formula.at(at * each).turn,
            needed,
        })
    };
    // Enough asterisks would match any row of dashes, or a row that the book lacks.
    let has_chance = |(at, _): &(usize, &Creature)| {
        (0..each).any(|cell| {
            book.figure(at * each + cell, &Metric::Success)
                .is_possible()
        })
    };
    let contested = creatures.iter().enumerate().filter(has_chance);
    let Some(adjustments) = contested.map(adjust).collect() else {
        return Ok(None);
    };
    // A stop must not pass for a failure to match.
    progress.advance(0)?;
    Ok(Some(Asterisks {
        formula: formula.clone(),
        book: book.clone(),
        adjustments,
    }))
}
