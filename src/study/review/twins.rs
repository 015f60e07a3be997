//! Rows that are never more than a few points apart.

use super::Review;
use super::oddity::{Oddity, Twins};
use super::table::HAIR;
use crate::study::axis::{AxisName, Points};

/// One face of a d20.
pub const TWINS_WITHIN: f64 = 0.05;

struct TwinRow {
    place: usize,
    /// Every chance in it.
    chances: Vec<Chance>,
    mean: f64,
}

struct Chance {
    value: f64,
    blur: f64,
    likeness: Option<u128>,
}

pub fn find(review: &Review) -> Vec<Oddity> {
    let Some(axis) = rows_axis(review) else {
        return Vec::new();
    };
    let starts = review.starts(axis, &review.chances);
    let cells_of = |place| (starts.iter()).map(move |&start| review.cell(start, axis, place));
    let row = |place| {
        let chance = |cell, metric| {
            Some(Chance {
                value: review.value(cell, metric)?,
                blur: review.blur(cell, metric),
                likeness: review.sweep.likeness(cell, metric),
            })
        };
        let figures = |cell| (review.chances.iter()).filter_map(move |of| chance(cell, of));
        let chances: Vec<Chance> = cells_of(place).flat_map(figures).collect();
        let sum: f64 = chances.iter().map(|chance| chance.value).sum();
        TwinRow {
            place,
            mean: sum / chances.len() as f64,
            chances,
        }
    };
    let rows = (0..review.cells().axes[axis].len()).map(row).collect();
    let twins = |families: Vec<Vec<TwinRow>>| {
        let places = |family: &Vec<TwinRow>| family.iter().map(|row| row.place).collect();
        let rows = families.iter().flatten();
        Oddity::Twins(Twins {
            axis,
            families: families.iter().map(places).collect(),
            widest: (families.iter().map(|family| widest(family))).fold(0.0, f64::max),
            cells: rows.flat_map(|row| cells_of(row.place)).collect(),
        })
    };
    // Rows that are just the same are often so on purpose, and are told last.
    let (same, near): (Vec<_>, Vec<_>) =
        (families(rows).into_iter()).partition(|family| widest(family) < HAIR);
    let groups = [near, same].into_iter().filter(|group| !group.is_empty());
    groups.map(twins).collect()
}

/// The axis that tells creatures apart, if any does.
fn rows_axis(review: &Review) -> Option<usize> {
    let cells = review.cells();
    let rule = &review.sweep.rule;
    let changing = review.bearing_on_any(&review.chances);
    let preference = |axis: usize| match (&cells.axes[axis].name, &cells.axes[axis].points) {
        _ if cells.axes[axis].len() == 1 || review.chances.is_empty() => None,
        (_, Points::Creatures(_)) => Some(0),
        (AxisName::Input(name), _) => rule.input(name)?.creature.then_some(1),
        (AxisName::Turn, _) => Some(2),
        (AxisName::Hd, _) => Some(3),
        _ => None,
    };
    // Where numbers were never meant to matter, as Hit Dice beside a Turn number, they are no rows.
    let has_names = |axis: usize| {
        let own = &cells.axes[axis];
        matches!(own.name, AxisName::Creature | AxisName::Input(_))
    };
    (0..cells.axes.len())
        .filter(|&axis| changing.contains(&axis) || has_names(axis))
        .filter_map(|axis| Some((preference(axis)?, axis)))
        .min()
        .map(|(_, axis)| axis)
}

/// Each row is in one family with its twins, and with theirs. Rows with none are left out.
fn families(mut rows: Vec<TwinRow>) -> Vec<Vec<TwinRow>> {
    let is_near = |gap: f64| gap <= TWINS_WITHIN + HAIR;
    let are_twins = |a: &TwinRow, b: &TwinRow| {
        let mut chances = a.chances.iter().zip(&b.chances);
        is_near((a.mean - b.mean).abs()) && chances.all(|(a, b)| is_near(span([a, b].into_iter())))
    };
    rows.reverse();
    let mut families = Vec::new();
    while let Some(first) = rows.pop() {
        let mut family = vec![first];
        let mut searched = 0;
        while let Some(member) = family.get(searched) {
            let twins: Vec<TwinRow> = rows.extract_if(.., |row| are_twins(member, row)).collect();
            family.extend(twins);
            searched += 1;
        }
        if family.len() > 1 {
            family.sort_by_key(|row| row.place);
            families.push(family);
        }
    }
    families
}

fn widest(family: &[TwinRow]) -> f64 {
    let gap = |column: usize| span(family.iter().map(|row| &row.chances[column]));
    (0..family[0].chances.len()).map(gap).fold(0.0, f64::max)
}

/// The furthest apart that some chances may truly be.
fn span<'a>(chances: impl Iterator<Item = &'a Chance> + Clone) -> f64 {
    let mut likenesses = chances.clone().map(|chance| chance.likeness);
    let first = likenesses.next().flatten();
    if first.is_some() && likenesses.all(|likeness| likeness == first) {
        return 0.0;
    }
    let highs = chances.clone().map(|chance| chance.value + chance.blur);
    let lows = chances.map(|chance| chance.value - chance.blur);
    highs.fold(0.0, f64::max) - lows.fold(1.0, f64::min)
}
