//! The distribution of one handful of dice.

use super::{Budget, Result, Weight};
use crate::dice::Keep;
use crate::encounter::{Handful, MOST_EXPLOSIONS, Take};

/// Each possible value, rising, with its chance.
pub type Spread<W> = Vec<(i64, W)>;

pub fn spread<W: Weight>(dice: Handful, budget: &mut Budget) -> Result<Spread<W>> {
    let faces = faces(dice);
    budget.spend(faces.len())?;
    let count = dice.count as usize;
    let by_value = match dice.take {
        Take::Keep(which, kept) if kept < dice.count => {
            keep(faces, count, which, kept as usize, budget)?
        }
        Take::Sum | Take::Keep(..) => sum(&faces, count, budget)?,
        Take::Successes(low, high) => {
            let hits = (high.min(dice.sides) - low.max(1) + 1).max(0);
            let sides = [(0, dice.sides - hits), (1, hits)];
            sum(
                &sides.map(|(value, ways)| (value, W::ratio(ways, dice.sides))),
                count,
                budget,
            )?
        }
    };
    Ok((0..)
        .zip(by_value)
        .filter(|(_, chance)| !chance.is_zero())
        .collect())
}

fn faces<W: Weight>(dice: Handful) -> Spread<W> {
    let (each, explosions) = (
        W::ratio(1, dice.sides),
        if dice.explodes { MOST_EXPLOSIONS } else { 0 },
    );
    let (mut faces, mut chance) = (Vec::new(), W::one());
    for depth in 0..=explosions {
        chance = chance.times(&each);
        let last = if depth == explosions {
            dice.sides
        } else {
            dice.sides - 1
        };
        faces.extend((1..=last).map(|face| (depth * dice.sides + face, chance.clone())));
    }
    faces
}

/// The chance of each total from 0 up.
fn sum<W: Weight>(faces: &[(i64, W)], count: usize, budget: &mut Budget) -> Result<Vec<W>> {
    let (least, most) = (faces[0].0 as usize, faces[faces.len() - 1].0 as usize);
    // Paid in advance, so that a hopeless case is refused at once.
    budget.spend(count * count.saturating_sub(1) / 2 * (most - least) * faces.len())?;
    Budget::hold(count * most)?;
    let mut totals = vec![W::one()];
    for _ in 0..count {
        budget.weigh(totals.len() + most, &faces[0].1)?;
        let mut next = vec![W::zero(); totals.len() + most];
        for (total, chance) in totals.iter().enumerate().filter(|(_, it)| !it.is_zero()) {
            budget.spend(faces.len() * (chance.effort() - 1))?;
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
    mut faces: Spread<W>,
    count: usize,
    which: Keep,
    kept: usize,
    budget: &mut Budget,
) -> Result<Vec<W>> {
    let width = kept * faces[faces.len() - 1].0 as usize + 1;
    Budget::hold(width * (kept + 1) + count * count / 2)?;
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
        let (shows, below) = (powers(chance, count), powers(worse, count));
        budget.weigh(kept * (2 * count + width / 8), &shows[count])?;
        for placed in (0..kept).rev() {
            let (left, wanted) = (count - placed, kept - placed);
            let exactly = |showing: usize| choose[left][showing].times(&shows[showing]);
            let mut enough = W::zero();
            for showing in wanted..=left {
                enough.add(&exactly(showing).times(&below[left - showing]));
            }
            let ways: Vec<W> = (1..wanted).map(exactly).chain([enough]).collect();
            let (from, to) = totals.split_at_mut(placed + 1);
            for (sum, weight) in from[placed]
                .iter()
                .enumerate()
                .filter(|(_, it)| !it.is_zero())
            {
                budget.weigh(wanted, &shows[count])?;
                for (more, way) in ways.iter().enumerate() {
                    to[more][sum + (more + 1) * *face as usize].add(&weight.times(way));
                }
            }
        }
    }
    Ok(totals.swap_remove(kept))
}

fn powers<W: Weight>(base: &W, most: usize) -> Vec<W> {
    std::iter::successors(Some(W::one()), |power| Some(power.times(base)))
        .take(most + 1)
        .collect()
}

fn pascal<W: Weight>(rows: usize) -> Vec<Vec<W>> {
    let next = |above: &Vec<W>| {
        let mut row = [&above[..], &[W::zero()]].concat();
        row[1..]
            .iter_mut()
            .zip(above)
            .for_each(|(entry, left)| entry.add(left));
        Some(row)
    };
    std::iter::successors(Some(vec![W::one()]), next)
        .take(rows + 1)
        .collect()
}
