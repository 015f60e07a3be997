//! How near the best variant comes to a goal, and where it still misses.

use crate::metric::{Metric, ROUNDING};
use crate::present::figure::{self, scale};
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::place;
use crate::render::document::Document;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::compare::rank;
use crate::study::fit::Candidate;
use crate::study::fit::goal::{Miss, Remark, Tuning};
use crate::text::{capital, counted, listed, thousands};

const MOST_ROWS: usize = 10;
/// A table's own rounding, at four decimals of a percentage, is no miss to speak of.
const AS_GOOD_AS_MET: f64 = 1e-6;

pub fn document(tuning: &Tuning, notes: Vec<String>) -> Document {
    let search = &tuning.search;
    let lexicon = Lexicon::new([&search.rule]);
    let mut document = Document::titled(format!("Tuning {} to a goal", lexicon.name(0)));
    document.paragraph(answer(tuning, &lexicon).join(" "));
    if tuning.candidates.len() > 1 {
        ranking(&mut document, tuning, &lexicon);
    }
    if tuning.candidates[0].max_gap >= AS_GOOD_AS_MET {
        misses(&mut document, tuning, &lexicon);
    }
    let metrics = tuning.goal.metrics.iter();
    let nouns = listed(metrics.map(|metric| MetricWords::of(metric, &lexicon).noun));
    let grid = place::whole_grid(&tuning.goal.cells, &lexicon);
    document.paragraph(format!("The goal is for the {nouns}, {grid}."));
    document.list(notes);
    document
}

fn answer(tuning: &Tuning, lexicon: &Lexicon) -> Vec<String> {
    let best = &tuning.candidates[0];
    let variants = &tuning.search.variants;
    let metric = &tuning.goal.metrics[0];
    let settings = super::settings(&tuning.search, best);
    let rule = lexicon.name(0);
    let mut sentences = vec![match tuning.misses.first() {
        Some(worst) if best.max_gap >= AS_GOOD_AS_MET => {
            let beyond = |miss: &&Miss| miss.by.abs() > tuning.tolerance + ROUNDING;
            let beyond = tuning.misses.iter().filter(beyond).count();
            let at = place::at(&tuning.goal.cells, worst.cell, &tuning.changing, lexicon);
            let way = MetricWords::of(&worst.metric, lexicon).way(worst.by > 0.0);
            let how_often = match beyond {
                _ if !metric.is_chance() => String::new(),
                0 => String::new(),
                _ => format!(
                    " It is more than {} off in {} of {}.",
                    size(tuning.tolerance, metric),
                    thousands(beyond),
                    counted(tuning.misses.len(), "matchup")
                ),
            };
            let worst = format!("{} {way} than the goal {at}", size(worst.by, metric));
            format!(
                "{} comes nearest with {settings}: it misses by {} on average, and at worst is {}.{how_often}",
                capital(rule),
                size(best.mean_gap, metric),
                worst.trim_end()
            )
        }
        _ => format!("{} meets the goal with {settings}.", capital(rule)),
    }];
    let standing = |candidate: &Candidate| (rank(candidate.max_gap), rank(candidate.mean_gap));
    let others = tuning.candidates[1..].iter();
    match others
        .filter(|other| standing(other) == standing(best))
        .count()
    {
        0 if best.max_gap >= AS_GOOD_AS_MET => {
            sentences.extend(at_the_edge(variants, best, lexicon))
        }
        0 => {}
        1 => sentences.push("One other choice does just as well.".into()),
        ties => sentences.push(format!(
            "{} other choices do just as well.",
            thousands(ties)
        )),
    }
    if tuning
        .candidates
        .iter()
        .any(|candidate| !candidate.is_exact)
    {
        let caveat =
            "Some figures are estimates, so chance may have changed the order of close choices.";
        sentences.push(caveat.into());
    }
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

fn ranking(document: &mut Document, tuning: &Tuning, lexicon: &Lexicon) {
    let variants = &tuning.search.variants;
    let metric = &tuning.goal.metrics[0];
    let mut header: Vec<String> = (variants.axes.iter())
        .map(|axis| place::title(axis, lexicon))
        .collect();
    header.extend(["Worst miss".into(), "Average miss".into()]);
    let row = |candidate: &Candidate| {
        let label = |axis| {
            place::label(
                &variants.axes[axis],
                variants.along(axis, candidate.variant),
            )
        };
        let mut row: Vec<String> = (0..variants.axes.len()).map(label).collect();
        let gaps = [candidate.max_gap, candidate.mean_gap];
        row.extend(gaps.map(|gap| figure::size(gap * scale(metric), places(metric))));
        row
    };
    let rows = tuning.candidates.iter().take(MOST_ROWS).map(row).collect();
    let caption = format!(
        "The nearest of {}{}",
        counted(tuning.candidates.len(), "choice"),
        if metric.is_chance() {
            ", in points"
        } else {
            ""
        }
    );
    document.table(caption, &header, variants.axes.len(), rows);
}

fn misses(document: &mut Document, tuning: &Tuning, lexicon: &Lexicon) {
    let cells = &tuning.goal.cells;
    let has_several = tuning.goal.metrics.len() > 1;
    let mut axes = tuning.changing.clone();
    if axes.is_empty() {
        axes.extend(cells.axis(&AxisName::Level));
    }
    let mut header: Vec<String> = (axes.iter())
        .map(|&axis| place::title(&cells.axes[axis], lexicon))
        .collect();
    header.extend(has_several.then(String::new));
    let labels = header.len();
    header.extend(["Goal", "Rule", "Miss"].map(String::from));
    let row = |miss: &Miss| {
        let metric = &miss.metric;
        let label = |&axis: &usize| place::label(&cells.axes[axis], cells.along(axis, miss.cell));
        let mut row: Vec<String> = axes.iter().map(label).collect();
        row.extend(has_several.then(|| MetricWords::of(metric, lexicon).heading()));
        let unit = if metric.is_chance() { "%" } else { "" };
        let wanted = figure::round(miss.wanted * scale(metric), places(metric));
        row.extend([
            format!("{wanted:.*}{unit}", places(metric) as usize),
            figure::with_unit(
                tuning.winner.figure(miss.cell, metric),
                metric,
                places(metric),
            ),
            figure::signed(miss.by * scale(metric), places(metric)),
        ]);
        row
    };
    let missed = || (tuning.misses.iter()).filter(|miss| miss.by.abs() >= AS_GOOD_AS_MET);
    let caption = match missed().count() {
        ..=MOST_ROWS => "Where it still misses".into(),
        all => format!(
            "Where it still misses: the worst {MOST_ROWS} of {}",
            thousands(all)
        ),
    };
    document.table(
        caption,
        &header,
        labels,
        missed().take(MOST_ROWS).map(row).collect(),
    );
}

fn places(metric: &Metric) -> i32 {
    if metric.is_chance() { 1 } else { 2 }
}

/// Such as `3.3 points`.
fn size(gap: f64, metric: &Metric) -> String {
    let number = figure::size(gap * scale(metric), places(metric));
    match metric.is_chance() {
        true if figure::round(gap.abs() * 100.0, 1) == 1.0 => "1 point".into(),
        true => format!("{number} points"),
        false => number,
    }
}

/// How a goal's file was read.
pub fn remark(file: &str, remark: &Remark) -> String {
    const MOST_LISTED: usize = 8;
    let some = |labels: &[String]| {
        let mut shown: Vec<String> = labels.iter().take(MOST_LISTED).cloned().collect();
        let more = labels.len() - shown.len();
        shown.extend((more > 0).then(|| format!("{} more", thousands(more))));
        listed(shown)
    };
    match remark {
        Remark::Describing(headings) => {
            format!(
                "{file}: what is under {} is taken to describe the rows",
                some(headings)
            )
        }
        Remark::Outside(rows) => {
            format!(
                "{file}: the grid has nothing for {}, so those figures do not count",
                some(rows)
            )
        }
        Remark::Tiny { place, value } => format!(
            "{place}: {value} is read as {value}%; if that cell is formatted as a percentage, \
             make it a plain number"
        ),
    }
}
