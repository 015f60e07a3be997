//! What a review found, as an editor would put it.

mod places;

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::data::{self, cell_fields, cell_header};
use super::metrics::MetricWords;
use super::{figure, place};
use crate::metric::Metric;
use crate::present::legend::led_by;
use crate::render::document::Document;
use crate::render::records::Field;
use crate::study::review::{OddStep, Oddity, Review, Sliver, TWINS_WITHIN, Twins};
use crate::text::{capital, counted, only_if};
use places::{also, lexicon, located, point, points};

pub fn document(review: &Review, notes: Vec<String>) -> Document {
    let lexicon = lexicon(review);
    let mut document = Document::titled(format!("Review of {}", lexicon.name(0)));
    describe(&mut document, review);
    let grid = place::whole_grid(&review.sweep.cells, &lexicon);
    document.paragraph(format!("Checked {grid}."));
    document.list(notes);
    document
}

/// The verdict, and then each finding.
pub fn describe(document: &mut Document, review: &Review) {
    let caveat =
        " Some figures are simulated, so a fault as small as the trials' luck is not seen.";
    document.paragraph(verdict(review) + only_if(review.sweep.widest_margin().is_some(), caveat));
    let item = |oddity| led_by(&(capital(noun(oddity)) + "."), &sentence(review, oddity));
    document.list(review.oddities.iter().map(item).collect());
}

/// Each finding has the cell that shows it best, and under `cells` all those to mark.
pub fn tree(review: &Review, notes: &[String]) -> Value {
    let mut keys: Vec<String> = cell_header(&review.sweep.cells).map(String::from).collect();
    let of_cell = keys.len();
    data::add_columns(&mut keys, ["kind", "text", "cells"]);
    let (cell_keys, own_keys) = keys.split_at(of_cell);
    let located = |cell: usize, goes_by_size: bool| -> Map<String, Value> {
        let fields = cell_fields(&[&review.sweep], cell);
        let mut located: Map<_, _> = (cell_keys.iter().cloned())
            .zip(fields.iter().map(Field::json))
            .collect();
        // A Turn number that the rule did not read would only mislead.
        if !review.sweep.at(cell).reads_turn {
            located["turn"] = Value::Null;
        }
        // So would the first of several sizes that are all alike here.
        if !goes_by_size {
            located["hd"] = Value::Null;
            located["specials"] = Value::Null;
        }
        located
    };
    let finding = |oddity: &Oddity| {
        let goes_by_size = review.goes_by_size(oddity);
        let cells = oddity.cells().into_iter();
        let cells: IndexSet<_> = cells.map(|cell| located(cell, goes_by_size)).collect();
        let mut finding = Map::new();
        finding.insert(own_keys[0].clone(), oddity.name().into());
        finding.insert(own_keys[1].clone(), sentence(review, oddity).into());
        finding.extend(cells[0].clone());
        finding.insert(own_keys[2].clone(), cells.into_iter().collect());
        finding
    };
    let findings: Vec<_> = review.oddities.iter().map(finding).collect();
    let estimated = review.sweep.widest_margin().is_some();
    json!({ "findings": findings, "notes": notes, "estimated": estimated })
}

pub fn noun(oddity: &Oddity) -> &'static str {
    match oddity {
        Oddity::Reversal(_) | Oddity::Cliff(_) | Oddity::Twins(_) | Oddity::Sliver(_) => {
            oddity.name()
        }
        Oddity::Dead(_) => "dead levels",
    }
}

pub fn verdict(review: &Review) -> String {
    let is_reversal = |oddity: &&Oddity| matches!(oddity, Oddity::Reversal(_));
    let reversals = review.oddities.iter().filter(is_reversal).count();
    let others = review.oddities.len() - reversals;
    let worth_a_look = |count, thing| match count {
        1 => format!("one {thing} is worth a look"),
        _ => format!("{} are worth a look", counted(count, thing)),
    };
    let backwards = match reversals {
        1 => "The rule runs backwards in one place".into(),
        _ => format!("The rule runs backwards in {reversals} places"),
    };
    match (reversals, others) {
        (0, 0) => "Nothing looks odd.".into(),
        (0, _) => format!(
            "Nothing runs backwards, but {}.",
            worth_a_look(others, "thing")
        ),
        (_, 0) => format!("{backwards}."),
        _ => format!("{backwards}, and {}.", worth_a_look(others, "other thing")),
    }
}

pub fn sentence(review: &Review, oddity: &Oddity) -> String {
    match oddity {
        Oddity::Reversal(steps) => reversal(review, steps),
        Oddity::Cliff(steps) => cliff(review, steps),
        Oddity::Dead(cells) => dead(review, cells),
        Oddity::Twins(found) => twins(review, found),
        Oddity::Sliver(slivers) => sliver(review, slivers),
    }
}

fn reversal(review: &Review, steps: &[OddStep]) -> String {
    let cells = &review.sweep.cells;
    let worst = &steps[0];
    let [from, to] = [worst.from, worst.to].map(|cell| point(review, worst.axis, cell));
    let [before, after] = figures(review, worst);
    let thing = thing(review, &worst.metric);
    let place = beside(review, worst);
    let mut text = if worst.axis == cells.level_axis() {
        format!("{to} does worse than {from}{place}: {thing} falls from {before} to {after}.")
    } else {
        format!("{to} is easier than {from}{place}: {thing} rises from {before} to {after}.")
    };
    text += &elsewhere(review, steps, "The same happens");
    capital(&text)
}

fn cliff(review: &Review, steps: &[OddStep]) -> String {
    let worst = &steps[0];
    let value = |cell| review.sweep.figure(cell, &worst.metric).value();
    let rises = value(worst.to) > value(worst.from);
    let [before, after] = figures(review, worst);
    format!(
        "At {}, {}{} {} from {} to {after}, far more than at the levels around it.{}",
        point(review, worst.axis, worst.to),
        thing(review, &worst.metric),
        beside(review, worst),
        if rises { "jumps" } else { "drops" },
        before.trim_end_matches('%'),
        elsewhere(review, steps, "It also does so")
    )
}

/// Names the other places that have the worst step's fault.
fn elsewhere(review: &Review, steps: &[OddStep], lead: &str) -> String {
    let worst = &steps[0];
    let is_other = |step: &&OddStep| step.metric == worst.metric && step.to != worst.to;
    let others = steps.iter().filter(is_other).map(|step| step.to);
    also(
        review,
        worst.to,
        others.collect(),
        review.bearing_on(&worst.metric),
        lead,
    )
}

fn dead(review: &Review, dead: &[usize]) -> String {
    let cells = &review.sweep.cells;
    let axis = cells.level_axis();
    let levels: IndexSet<usize> = dead.iter().map(|&cell| cells.along(axis, cell)).collect();
    let verb = if levels.len() == 1 { "gains" } else { "gain" };
    let levels = points(review, axis, dead.iter().copied());
    capital(&format!(
        "{levels} {verb} nothing against any of these creatures."
    ))
}

fn twins(review: &Review, twins: &Twins) -> String {
    const MOST_FAMILIES: usize = 6;
    let stride = review.sweep.cells.stride(twins.axis);
    let rows =
        |family: &Vec<usize>| points(review, twins.axis, family.iter().map(|row| row * stride));
    let in_points = |gap: f64| figure::size(gap * 100.0, 1);
    let likeness = match twins.widest {
        ..1e-9 => "have the same chances at every level".into(),
        widest if widest > TWINS_WITHIN + 1e-9 => {
            let within = in_points(TWINS_WITHIN);
            format!("are each never more than {within} points from another of them")
        }
        widest => format!("are never more than {} points apart", in_points(widest)),
    };
    let again = if twins.widest < 1e-9 { "do" } else { "are" };
    let mut families = Vec::from_iter(twins.families.iter().take(MOST_FAMILIES).map(rows));
    let more = twins.families.len() - families.len();
    families.extend((more > 0).then(|| format!("and {}", counted(more, "more set"))));
    let mut text = capital(&format!("{} {likeness}.", families.remove(0)));
    if !families.is_empty() {
        text += &format!(" So {again} these: {}.", families.join("; "));
    }
    text
}

fn sliver(review: &Review, slivers: &[Sliver]) -> String {
    let cells = &review.sweep.cells;
    let worst = &slivers[0];
    let metrics = review.sweep.metrics.iter();
    let axes = BTreeSet::from_iter(metrics.flat_map(|it| review.bearing_on(it)).copied());
    // An axis along which it always happens says nothing of where.
    let found: IndexSet<usize> = slivers.iter().map(|sliver| sliver.cell).collect();
    let is_throughout = |&axis: &usize| cells.is_throughout(axis, &found);
    let (throughout, axes): (Vec<usize>, Vec<usize>) = axes.into_iter().partition(is_throughout);
    let is_alongside = |cell: &usize| {
        let is_level = |&axis: &usize| cells.along(axis, *cell) == cells.along(axis, worst.cell);
        *cell != worst.cell && throughout.iter().all(is_level)
    };
    let others = found.iter().copied().filter(is_alongside).collect();
    let faces = Vec::from_iter(worst.faces.iter().map(i64::to_string)).join(" or ");
    let (outcome, sides) = (capital(&worst.outcome), worst.sides);
    let place = located(review, worst.cell, &axes);
    format!("“{outcome}” comes up only on a roll of {faces} on the d{sides}{place}.")
        + &also(
            review,
            worst.cell,
            others,
            &axes,
            "It also has only a face or two",
        )
}

/// Such as `the chance to destroy`.
fn thing(review: &Review, metric: &Metric) -> String {
    let average = if metric.is_chance() { "" } else { "average " };
    let words = MetricWords::of(metric, &lexicon(review));
    format!("the {average}{}", words.noun)
}

/// A step's two ends, with as few decimals as tell them apart.
fn figures(review: &Review, step: &OddStep) -> [String; 2] {
    let ends = [step.from, step.to].map(|end| review.sweep.figure(end, &step.metric));
    figure::told_apart(ends, &step.metric, figure::with_unit)
}

/// Where a step is along the other axes that bear on it.
fn beside(review: &Review, step: &OddStep) -> String {
    let mut axes = review.bearing_on(&step.metric).to_vec();
    axes.retain(|&axis| axis != step.axis);
    located(review, step.to, &axes)
}
