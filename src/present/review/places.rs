//! Where in a rule's table something is, in words.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::present::lexicon::Lexicon;
use crate::present::place;
use crate::rule::Setting;
use crate::study::axis::{AxisName, Points};
use crate::study::review::Review;
use crate::text::{counted, listed_up_to};

/// Longer lists end with "and so many more".
const MOST_LISTED: usize = 6;

pub fn lexicon(review: &Review) -> Lexicon<'_> {
    Lexicon::of_sweeps([&review.sweep])
}

/// Such as ` The same happens at levels 3 to 5.` It names those of the `axes` along which the
/// `others` differ from the cell that has been told.
pub fn also(
    review: &Review,
    told: usize,
    others: BTreeSet<usize>,
    axes: &[usize],
    lead: &str,
) -> String {
    let cells = &review.sweep.cells;
    let mut axes = axes.to_vec();
    axes.retain(|&axis| {
        others
            .iter()
            .any(|&cell| cells.along(axis, cell) != cells.along(axis, told))
    });
    match &axes[..] {
        [] => String::new(),
        &[axis] => {
            let points = points(review, axis, others.iter().copied());
            format!(" {lead} {} {points}.", preposition(review, axis))
        }
        _ if others.len() <= 2 => {
            let places = others.iter().map(|&cell| located(review, cell, &axes));
            format!(" {lead}{}.", Vec::from_iter(places).join(", and"))
        }
        _ => {
            let level = cells.level_axis();
            let mut by_level = Vec::from_iter(others.iter().copied());
            by_level.sort_by_key(|&cell| cells.along(level, cell));
            let levels = points(review, level, by_level);
            let count = counted(others.len(), "other place");
            format!(" {lead} in {count}, at {levels}.")
        }
    }
}

/// Such as ` at level 3 against Wight`, with the space before it.
pub fn located(review: &Review, cell: usize, axes: &[usize]) -> String {
    let mut text = String::new();
    for word in ["at", "against", "with"] {
        let points: Vec<String> = (axes.iter())
            .filter(|&&axis| preposition(review, axis) == word)
            .map(|&axis| point(review, axis, cell))
            .collect();
        if !points.is_empty() {
            text += &format!(" {word} {}", points.join(", "));
        }
    }
    text
}

fn preposition(review: &Review, axis: usize) -> &'static str {
    match &review.sweep.cells.axes[axis].name {
        AxisName::Level => "at",
        AxisName::Input(name) if is_of_creature(review, name) => "against",
        AxisName::Creature | AxisName::Turn | AxisName::Hd | AxisName::Count => "against",
        _ => "with",
    }
}

fn is_of_creature(review: &Review, input: &str) -> bool {
    let input = review.sweep.rule.input(input);
    input.is_some_and(|input| input.creature)
}

/// Whether an axis's values are names, which need no word before them.
fn has_names(review: &Review, axis: usize) -> bool {
    let axis = &review.sweep.cells.axes[axis];
    match (&axis.name, &axis.points) {
        (AxisName::Input(name), Points::Settings(settings)) => {
            is_of_creature(review, name) && matches!(settings[0], Setting::Word(_))
        }
        (name, _) => *name == AxisName::Creature,
    }
}

/// A cell's value along one axis, such as `level 3` or `Wight`.
pub fn point(review: &Review, axis: usize, cell: usize) -> String {
    points(review, axis, [cell])
}

/// The values of some cells along one axis, each once.
pub fn points(review: &Review, axis: usize, of: impl IntoIterator<Item = usize>) -> String {
    let cells = &review.sweep.cells;
    let places: IndexSet<usize> = of.into_iter().map(|cell| cells.along(axis, cell)).collect();
    if !has_names(review, axis) {
        return runs(review, axis, &places);
    }
    let names = places.iter().map(|&place| cells.axes[axis].label(place));
    let names = listed_up_to(MOST_LISTED, names);
    // Words in small letters, such as `wild`, describe creatures and do not name them.
    if names.starts_with(char::is_lowercase) && cells.axes[axis].name != AxisName::Creature {
        return format!("{names} {}", lexicon(review).words.creatures);
    }
    names
}

/// Such as `levels 3 to 7 and 9`.
fn runs(review: &Review, axis: usize, places: &IndexSet<usize>) -> String {
    let axis = &review.sweep.cells.axes[axis];
    let places: Vec<usize> = places.iter().copied().collect();
    let follows = |a: &usize, b: &usize| match (axis.number(*a), axis.number(*b)) {
        (Some(a), Some(b)) => a.is_integer() && b.is_integer() && b > a && b - 1 == a,
        _ => false,
    };
    let mut labels = Vec::new();
    for run in places.chunk_by(follows) {
        match *run {
            [first, _, .., last] => {
                labels.push(format!("{} to {}", axis.label(first), axis.label(last)));
            }
            _ => labels.extend(run.iter().map(|&place| axis.label(place))),
        }
    }
    let labels = listed_up_to(MOST_LISTED, labels);
    let noun = place::noun(axis, &lexicon(review));
    match axis.name {
        AxisName::Level | AxisName::Turn => {
            let plural = if places.len() > 1 { "s" } else { "" };
            format!("{noun}{plural} {labels}")
        }
        AxisName::Input(_) => format!("{noun} {labels}"),
        _ => axis.name.phrase(&labels),
    }
}
