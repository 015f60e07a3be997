//! The distribution of one handful of dice.

use std::collections::BTreeMap;

use super::{Budget, Result, Weight};
use crate::dice::Keep;
use crate::encounter::{Handful, MOST_EXPLOSIONS, SpecialDie, Take};

/// Each possible value, rising, with its chance.
pub type ValueWeights<W> = Vec<(i64, W)>;

pub fn spread<W: Weight>(dice: &Handful, budget: &mut Budget) -> Result<ValueWeights<W>> {
    let mut faces = match &dice.special {
        Some(die) => special_die(die, budget)?,
        None => numbered_die(dice.sides, dice.explodes),
    };
    budget.spend(faces.len())?;
    // Totals are places in a list, so no face may be under 0 until they are known.
    let lift = -faces[0].0.min(0);
    for (face, _) in &mut faces {
        *face += lift;
    }
    let count = dice.count as usize;
    let (by_total, added) = match dice.take {
        Take::Keep(which, kept) if kept < dice.count => {
            (keep(faces, count, which, kept as usize, budget)?, kept)
        }
        Take::Sum | Take::Keep(..) => (sum(&faces, count, budget)?, dice.count),
        Take::Successes(low, high) => {
            let hits = (high.min(dice.sides) - low.max(1) + 1).max(0);
            let faces = [(0, dice.sides - hits), (1, hits)];
            let faces = faces.map(|(value, ways)| (value, W::ratio(ways, dice.sides)));
            (sum(&faces, count, budget)?, 0)
        }
    };
    let totals = (-lift * added..).zip(by_total);
    Ok(totals.filter(|(_, chance)| !chance.is_zero()).collect())
}

fn numbered_die<W: Weight>(sides: i64, explodes: bool) -> ValueWeights<W> {
    let explosions = if explodes { MOST_EXPLOSIONS } else { 0 };
    let each = W::ratio(1, sides);
    let mut faces = Vec::new();
    let mut chance = W::one();
    for depth in 0..=explosions {
        chance = chance.times(&each);
        let last = if depth == explosions {
            sides
        } else {
            sides - 1
        };
        faces.extend((1..=last).map(|face| (depth * sides + face, chance.clone())));
    }
    faces
}

/// One die, with its reroll and its explosions.
fn special_die<W: Weight>(die: &SpecialDie, budget: &mut Budget) -> Result<ValueWeights<W>> {
    let sides = die.faces.len() as i64;
    let rerolled = die.faces.iter().filter(|face| face.rerolls).count() as i64;
    // A face stands if it comes first and is not rerolled, or if it comes after one that is.
    let mut ways = BTreeMap::<(i64, bool), i64>::new();
    for face in &die.faces {
        let at_once = if face.rerolls { 0 } else { sides };
        *ways.entry((face.value, face.explodes)).or_default() += at_once + rerolled;
    }

    let mut stopped = BTreeMap::<i64, W>::new();
    let mut going = BTreeMap::from([(0, W::one())]);
    for depth in 0..=MOST_EXPLOSIONS {
        for (so_far, weight) in std::mem::take(&mut going) {
            budget.weigh(STEPS_TO_FILE * ways.len(), &weight)?;
            for (&(value, explodes), &ways) in &ways {
                let totals = if explodes && depth < MOST_EXPLOSIONS {
                    &mut going
                } else {
                    &mut stopped
                };
                let chance = weight.times(&W::ratio(ways, sides * sides));
                totals
                    .entry(so_far + value)
                    .or_insert_with(W::zero)
                    .add(&chance);
            }
        }
    }
    Ok(stopped.into_iter().collect())
}

/// Finding a total among others takes about as long as this many steps.
const STEPS_TO_FILE: usize = 20;

/// The chance of each total from 0 up.
fn sum<W: Weight>(faces: &[(i64, W)], count: usize, budget: &mut Budget) -> Result<Vec<W>> {
    let least = faces[0].0 as usize;
    let most = faces[faces.len() - 1].0 as usize;
    // Paid in advance, so that a hopeless case is refused at once.
    let pairs = count * count.saturating_sub(1) / 2;
    budget.spend(
        pairs
            .saturating_mul(most - least)
            .saturating_mul(faces.len()),
    )?;
    Budget::hold(count.saturating_mul(most))?;
    let mut totals = vec![W::one()];
    for _ in 0..count {
        budget.weigh(totals.len() + most, &faces[0].1)?;
        let mut next = vec![W::zero(); totals.len() + most];
        for (total, chance) in possible(&totals) {
            budget.spend(faces.len().saturating_mul(chance.effort() - 1))?;
            for (face, weight) in faces {
                next[total + *face as usize].add(&chance.times(weight));
            }
        }
        totals = next;
    }
    Ok(totals)
}

/// Goes through the faces from the best down, and decides how many dice show each.
fn keep<W: Weight>(
    mut faces: ValueWeights<W>,
    count: usize,
    which: Keep,
    kept: usize,
    budget: &mut Budget,
) -> Result<Vec<W>> {
    let width = kept
        .saturating_mul(faces[faces.len() - 1].0 as usize)
        .saturating_add(1);
    Budget::hold(
        width
            .saturating_mul(kept + 1)
            .saturating_add(count * count / 2),
    )?;
    if kept == 0 {
        return Ok(vec![W::one()]);
    }
    if which == Keep::Highest {
        faces.reverse();
    }
    let mut worse = vec![W::zero(); faces.len()];
    for at in (1..faces.len()).rev() {
        worse[at - 1] = worse[at].clone();
        worse[at - 1].add(&faces[at].1);
    }
    budget.weigh(2 * count * count, &faces[0].1)?;
    let choose = pascal::<W>(count);
    // `totals[placed][sum]`, where `placed` dice show better faces. At `kept` it is settled.
    let mut totals = vec![vec![W::zero(); width]; kept + 1];
    totals[0][0] = W::one();
    for ((face, chance), worse) in faces.iter().zip(&worse) {
        let shows = powers(chance, count);
        let below = powers(worse, count);
        budget.weigh(kept * (2 * count + width / 8), &shows[count])?;
        for placed in (0..kept).rev() {
            let left = count - placed;
            let wanted = kept - placed;
            let exactly = |showing: usize| choose[left][showing].times(&shows[showing]);
            let mut enough = W::zero();
            for showing in wanted..=left {
                enough.add(&exactly(showing).times(&below[left - showing]));
            }
            let ways: Vec<W> = (1..wanted).map(exactly).chain([enough]).collect();
            let (from, to) = totals.split_at_mut(placed + 1);
            for (sum, weight) in possible(&from[placed]) {
                budget.weigh(wanted, &shows[count])?;
                for (more, way) in ways.iter().enumerate() {
                    to[more][sum + (more + 1) * *face as usize].add(&weight.times(way));
                }
            }
        }
    }
    Ok(totals.swap_remove(kept))
}

/// The totals that can come up, with their chances.
fn possible<W: Weight>(totals: &[W]) -> impl Iterator<Item = (usize, &W)> {
    let totals = totals.iter().enumerate();
    totals.filter(|(_, chance)| !chance.is_zero())
}

fn powers<W: Weight>(base: &W, most: usize) -> Vec<W> {
    std::iter::successors(Some(W::one()), |power| Some(power.times(base)))
        .take(most + 1)
        .collect()
}

fn pascal<W: Weight>(rows: usize) -> Vec<Vec<W>> {
    let next = |above: &Vec<W>| {
        let mut row = [&above[..], &[W::zero()]].concat();
        for (entry, left) in row[1..].iter_mut().zip(above) {
            entry.add(left);
        }
        Some(row)
    };
    std::iter::successors(Some(vec![W::one()]), next)
        .take(rows + 1)
        .collect()
}
