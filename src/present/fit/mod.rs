//! How near the best variant comes to a goal, and where it still misses.

mod choices;

pub use choices::records;

use crate::metric::{Metric, ROUNDING};
use crate::present::builder::TableBuilder;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::{figure, place};
use crate::render::document::Document;
use crate::rule::Rule;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::fit::Candidate;
use crate::study::fit::goal::{Miss, Remark, Tuning};
use crate::text::{capital, counted, listed, listed_up_to, only_if, thousands};
use choices::{ranking, tie};

const MOST_ROWS: usize = 10;
/// A table's own rounding, at four decimals of a percentage, is no miss to speak of.
const AS_GOOD_AS_MET: f64 = 1e-6;

/// `to_match` is the rule that the goal is to be like, if that is all that it is.
pub fn document(tuning: &Tuning, to_match: Option<&Rule>, notes: Vec<String>) -> Document {
    let search = &tuning.search;
    let lexicon =
        Lexicon::new([&search.rule].into_iter().chain(to_match)).over(&tuning.winner.cells);
    let goal = to_match.map_or("a goal", |_| lexicon.name(1));
    let mut document = Document::titled(format!("Tuning {} to {goal}", lexicon.name(0)));
    document.paragraph(answer(tuning, &lexicon).join(" "));
    let metric = &tuning.goal.metrics[0];
    ranking(&mut document, search, &tuning.candidates, metric);
    misses(&mut document, tuning, &lexicon);
    let nouns = MetricWords::nouns(&tuning.goal.metrics, &lexicon);
    let grid = place::whole_grid(&tuning.goal.cells, &lexicon);
    document.paragraph(format!("The goal is for the {nouns}, {grid}."));
    document.list(notes);
    document
}

/// The misses that neither rounding nor luck could make, widest first.
fn missed(tuning: &Tuning) -> impl Iterator<Item = &Miss> {
    let least = AS_GOOD_AS_MET + tuning.candidates[0].blur;
    (tuning.misses.iter()).filter(move |miss| miss.by.abs() >= least)
}

fn answer(tuning: &Tuning, lexicon: &Lexicon) -> Vec<String> {
    let best = &tuning.candidates[0];
    let settings = choices::settings(&tuning.search, best);
    let rule = lexicon.name(0);
    let goal = lexicon.rules.get(1).map_or("the goal", |_| lexicon.name(1));
    let tie = tie(&tuning.candidates);
    let Some(worst) = missed(tuning).next() else {
        let caveat = only_if(!best.is_exact, ", as nearly as the trials can tell");
        let nouns = MetricWords::nouns(&tuning.goal.metrics, lexicon);
        let met = match lexicon.rules.len() {
            1 => format!("{} meets the goal with {settings}", capital(rule)),
            _ => format!("With {settings}, {rule} matches {goal}"),
        };
        let met = format!("{met}, in the {nouns}{caveat}.");
        return [met].into_iter().chain(tie).collect();
    };
    let metric = &worst.metric;
    let about = if best.is_exact { "" } else { "about " };
    let at = place::at(&tuning.goal.cells, worst.cell, &tuning.changing, lexicon);
    let way = MetricWords::of(metric, lexicon).way(worst.by > 0.0);
    let worst = format!("{about}{} {way} than {goal} {at}", size(worst.by, metric));
    let mut sentences = vec![format!(
        "{} comes nearest with {settings}: it misses by {about}{} on average, and at worst is {}.",
        capital(rule),
        size(best.mean_gap, metric),
        worst.trim_end()
    )];
    let is_beyond = |miss: &&Miss| miss.by.abs() > tuning.tolerance + best.blur + ROUNDING;
    let beyond = tuning.misses.iter().filter(is_beyond).count();
    if metric.is_chance() && beyond > 0 {
        sentences.push(format!(
            "It is more than {} off in {}{} of {}.",
            size(tuning.tolerance, metric),
            if best.is_exact { "" } else { "at least " },
            thousands(beyond),
            counted(tuning.misses.len(), "matchup")
        ));
    }
    sentences.extend(tie.or_else(|| at_the_edge(&tuning.search.variants, best, lexicon)));
    sentences
}

/// A best value at either end of those tried may not be the best there is.
fn at_the_edge(variants: &Cells, best: &Candidate, lexicon: &Lexicon) -> Option<String> {
    let is_at_edge = |&axis: &usize| {
        let own = &variants.axes[axis];
        let numbers = (0..own.len()).map(|place| own.number(place));
        let Some(numbers) = numbers.collect::<Option<Vec<_>>>() else {
            return false;
        };
        let chosen = numbers.get(variants.along(axis, best.variant));
        let input = lexicon.rules[0].input(own.name.as_str());
        let [least, most] = input.map_or([None; 2], |input| [input.least, input.most]);
        let is_least = chosen == numbers.iter().min() && chosen != least.as_ref();
        let is_most = chosen == numbers.iter().max() && chosen != most.as_ref();
        numbers.len() > 2 && (is_least || is_most)
    };
    let axes = (0..variants.axes.len()).filter(is_at_edge);
    let nouns = listed(axes.map(|axis| place::noun(&variants.axes[axis], lexicon)));
    (!nouns.is_empty()).then(|| format!("A wider range for the {nouns} might do better."))
}

fn misses(document: &mut Document, tuning: &Tuning, lexicon: &Lexicon) {
    let cells = &tuning.goal.cells;

    let mut axes = tuning.changing.clone();
    if axes.is_empty() {
        axes.extend(cells.axis(&AxisName::Level));
    }
    let worst = Vec::from_iter(missed(tuning).take(MOST_ROWS));
    let mut table = TableBuilder::new(&worst);
    table.places(cells, &axes, lexicon, |miss| miss.cell);
    if tuning.goal.metrics.len() > 1 {
        table.labels("", |miss| MetricWords::of(&miss.metric, lexicon).heading());
    }
    table.figures("Goal", |Miss { metric, wanted, .. }| {
        let places = metric.fine_places();
        let wanted = figure::round(wanted * metric.scale(), places);
        format!("{wanted:.*}{}", places as usize, metric.unit())
    });
    table.figures("Rule", |Miss { metric, cell, .. }| {
        figure::with_unit(
            tuning.winner.figure(*cell, metric),
            metric,
            metric.fine_places(),
        )
    });
    table.figures("Miss", |Miss { metric, by, .. }| {
        figure::signed(by * metric.scale(), metric.fine_places())
    });
    let all = missed(tuning).count();
    let part = format!(": the worst {MOST_ROWS} of {}", thousands(all));
    let part = only_if(all > MOST_ROWS, &part);
    table.add_to(document, &format!("Where it still misses{part}"));
}

/// Such as `3.3 points`.
fn size(gap: f64, metric: &Metric) -> String {
    metric.gap(&figure::size(gap * metric.scale(), metric.fine_places()))
}

/// How a goal's file was read.
pub fn remark(file: &str, remark: &Remark) -> String {
    const MOST_LISTED: usize = 8;
    let some = |labels| listed_up_to(MOST_LISTED, labels);
    match remark {
        Remark::Describing(headings) => format!(
            "In {file}, what is under {} is taken to describe the rows.",
            some(headings)
        ),
        Remark::Outside(labels) => format!(
            "In {file}, the figures for {} do not count, since those were not chosen.",
            some(labels)
        ),
    }
}

/// If a file gives one goal for cases that the rule tells apart. It says nothing of these axes.
pub fn repeats(tuning: &Tuning, axes: &[usize]) -> Option<String> {
    let lexicon = Lexicon::new([&tuning.search.rule]);
    let axes = axes.iter().filter(|axis| tuning.changing.contains(axis));
    let spans = listed(axes.map(|&axis| place::span(&tuning.goal.cells.axes[axis], &lexicon)));
    (!spans.is_empty())
        .then(|| format!("The same goal is asked of {spans}, though the rule tells them apart."))
}
