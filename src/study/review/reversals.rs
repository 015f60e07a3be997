//! A higher level that does worse, or a stronger creature that is easier.

use std::collections::BTreeMap;
use std::slice::from_ref;

use super::Review;
use super::oddity::{OddStep, Oddity, grouped, worst_first};
use super::table::HAIR;
use crate::creature::HitDice;
use crate::metric::Metric;
use crate::number::Number;
use crate::study::axis::{AxisName, Points};

/// One thing outranks another if it is no less in either part, as with Hit Dice and asterisks.
type Rank = (Number, i64);

/// The places of some points of an axis, and of some that are the next rank above them.
struct StrengthRung {
    lower: Vec<usize>,
    higher: Vec<usize>,
}

pub fn find(review: &Review) -> Vec<Oddity> {
    let cells = review.cells();
    let mut groups = Vec::new();
    for axis in review.bearing_on_any(&review.merits) {
        let rungs = rungs(&ranks(review, axis));
        let steps = (review.merits.iter())
            .flat_map(|metric| worst_first(backward_steps(review, axis, &rungs, metric)))
            .collect();
        groups.extend(grouped(steps, |step| cells.along(axis, step.to)));
    }
    let merit = |step: &OddStep| review.merits.iter().position(|own| *own == step.metric);
    groups.sort_by(|a, b| {
        let by_size = b[0].size.total_cmp(&a[0].size);
        merit(&a[0]).cmp(&merit(&b[0])).then(by_size)
    });
    groups.into_iter().map(Oddity::Reversal).collect()
}

fn backward_steps(
    review: &Review,
    axis: usize,
    rungs: &[StrengthRung],
    metric: &Metric,
) -> Vec<OddStep> {
    let is_level = axis == review.cells().level_axis();
    let mut steps = Vec::new();
    for start in review.starts(axis, from_ref(metric)) {
        let cell = |&place: &usize| review.cell(start, axis, place);
        let value = |cell: &usize| review.value(*cell, metric).unwrap_or(f64::INFINITY);
        for rung in rungs {
            let lower = rung.lower.iter().map(cell);
            let Some(from) = lower.min_by(|a, b| value(a).total_cmp(&value(b))) else {
                continue;
            };
            for to in rung.higher.iter().map(cell) {
                let rise = review.rise(from, to, metric).unwrap_or_default();
                let size = if is_level { -rise } else { rise };
                if size > HAIR + review.doubt(from, to, metric) {
                    steps.push(OddStep {
                        metric: metric.clone(),
                        axis,
                        from,
                        to,
                        size,
                    });
                }
            }
        }
    }
    steps
}

/// Each point's rank, if it has one. There are none if the axis runs from nothing weak to anything strong.
fn ranks(review: &Review, axis: usize) -> Vec<Option<Rank>> {
    let of_hit_dice = |hit_dice: &HitDice| Some((hit_dice.hd, hit_dice.specials));
    let own = &review.cells().axes[axis];
    match (&own.name, &own.points) {
        (AxisName::Level | AxisName::Turn | AxisName::Specials, Points::Numbers(numbers)) => {
            numbers
                .iter()
                .map(|&number| Some((number.into(), 0)))
                .collect()
        }
        (_, Points::HitDice(hit_dice)) => hit_dice.iter().map(of_hit_dice).collect(),
        (_, Points::Creatures(creatures)) => (creatures.iter())
            .map(|creature| creature.hit_dice.as_ref().and_then(of_hit_dice))
            .collect(),
        (AxisName::Input(name), Points::Settings(_)) => ranks_of_rows(review, axis, name),
        _ => Vec::new(),
    }
}

/// A rule's own rows are in order of strength if at least two steps in three go the same way.
fn ranks_of_rows(review: &Review, axis: usize, name: &str) -> Vec<Option<Rank>> {
    let rule = &review.sweep.rule;
    let cells = review.cells();
    let Points::Settings(settings) = &cells.axes[axis].points else {
        return Vec::new();
    };
    // A plain list of choices, such as alignments, need have no order at all.
    let rows = rule
        .input(name)
        .filter(|input| input.creature)
        .filter(|input| input.row_of.is_some() || input.plain_default().is_none())
        .map(|input| rule.choices(input))
        .unwrap_or_default();
    let row = |setting| rows.iter().position(|row| row == setting);
    let Some(order) = settings.iter().map(row).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };
    let mut ease = BTreeMap::<usize, f64>::new();
    for cell in 0..cells.len() {
        let value = review.value(cell, &review.merits[0]).unwrap_or_default();
        *ease.entry(order[cells.along(axis, cell)]).or_default() += value;
    }
    let ease: Vec<f64> = ease.into_values().collect();
    let steps = || ease.windows(2).map(|pair| pair[1] - pair[0]);
    let harder = steps().filter(|&step| step < -HAIR).count();
    let easier = steps().filter(|&step| step > HAIR).count();
    let direction = if harder >= 2 * easier {
        1
    } else if easier >= 2 * harder {
        -1
    } else {
        return Vec::new();
    };
    let rank = |row: usize| Some((Number::from(direction * row as i64), 0));
    order.into_iter().map(rank).collect()
}

/// Joins each rank to those just below it, with no other in between.
fn rungs(ranks: &[Option<Rank>]) -> Vec<StrengthRung> {
    let mut by_rank = BTreeMap::<Rank, Vec<usize>>::new();
    for (place, &rank) in ranks.iter().enumerate() {
        if let Some(rank) = rank {
            by_rank.entry(rank).or_default().push(place);
        }
    }
    let mut rungs = Vec::new();
    for (&rank, higher) in &by_rank {
        let (_, most_specials) = rank;
        let mut nearest = None;
        for (&(_, specials), lower) in by_rank.range(..rank).rev() {
            if specials <= most_specials && Some(specials) > nearest {
                nearest = Some(specials);
                rungs.push(StrengthRung {
                    lower: lower.clone(),
                    higher: higher.clone(),
                });
            }
            if nearest == Some(most_specials) {
                break;
            }
        }
    }
    rungs
}
