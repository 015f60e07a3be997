//! The small tables of a comparison.

use super::answer::stands_alone;
use super::size::{self, Size};
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::{figure, place};
use crate::render::document::Document;
use crate::rule::heading;
use crate::study::compare::Verdict;
use crate::study::contrast::Finding;

const MOST_PATCHES: usize = 5;

/// A row for each metric of one pair, unless the answer has said it all.
pub fn each_metric(document: &mut Document, findings: &[Finding], lexicon: &Lexicon) {
    if stands_alone(findings) {
        return;
    }
    let rows = findings.iter().map(|finding| {
        let label = MetricWords::of(&finding.metric, lexicon).heading();
        (label, finding)
    });
    let caption = format!(
        "What changes from {} to {}",
        lexicon.name(0),
        lexicon.name(1)
    );
    changes(document, caption, rows.collect());
}

/// A row for each finding, under its label. There must be at least one.
pub fn changes(document: &mut Document, caption: String, findings: Vec<(String, &Finding)>) {
    let has_average = findings
        .iter()
        .any(|(_, finding)| finding.gaps.cells > 1 && !finding.is_of_mixed_group());
    let has_verdict = findings
        .iter()
        .any(|(_, finding)| finding.gaps.verdict.is_some());
    let mut header = vec![String::new(), "Change".into()];
    header.extend(has_average.then(|| "On average".into()));
    header.extend(has_verdict.then(|| format!("Within {}?", size::tolerance(findings[0].1))));
    let row = |(label, finding): (String, &Finding)| {
        let mut row = vec![label, change(finding)];
        row.extend(has_average.then(|| average(finding)));
        row.extend(has_verdict.then(|| is_within(finding).into()));
        row
    };
    document.table(caption, &header, 2, findings.into_iter().map(row).collect());
}

fn change(finding: &Finding) -> String {
    let words = MetricWords::of(&finding.metric, &Lexicon::of_pair(&finding.pair));
    let Some(widest) = finding.widest() else {
        let is_none = finding.gaps.margin.is_none();
        return if is_none { "none" } else { "none beyond luck" }.into();
    };
    let size = Size::of(widest.by, finding);
    let way = words.way(widest.by > 0.0);
    match finding.widest_against() {
        None if finding.gaps.cells == 1 => format!("{} {way}", size.whole()),
        None => format!("{} {way}", size.at_most()),
        Some(against) => format!(
            "from {} {way} to {} {}",
            size.whole(),
            Size::of(against.by, finding).bare(),
            words.way(against.by > 0.0),
        ),
    }
}

fn average(finding: &Finding) -> String {
    let mean = finding.mean_difference();
    if finding.blur().is_some_and(|blur| mean.abs() <= blur) {
        return "≈0".into();
    }
    Size::finely(mean, finding).signed(mean)
}

fn is_within(finding: &Finding) -> &'static str {
    match finding.gaps.verdict {
        Some(Verdict::Identical | Verdict::Equivalent) => "yes",
        Some(Verdict::Different) => "no",
        Some(Verdict::Undecided) => "too close to call",
        None => "",
    }
}

/// The few widest gaps, each once. A single one needs no table.
pub fn widest_gaps(document: &mut Document, finding: &Finding, lexicon: &Lexicon) {
    let patches = finding.patches(MOST_PATCHES);
    if patches.len() < 2 {
        return;
    }
    let metric = &finding.metric;
    let places = if metric.is_chance() { 1 } else { 2 };
    let rows = patches.iter().map(|patch| {
        let cell = patch.cells[0];
        let cells = &finding.pair.base.cells;
        // The figures are the first cell's, which must be named unless they all share them.
        let place = match patch.is_uniform {
            true => place::patch(patch, cells, &finding.changing, lexicon),
            false => place::first_of(patch, cells, &finding.changing, lexicon),
        };
        let figures = finding.figures(cell);
        let [base, other] = figures.map(|figure| figure::with_unit(figure, metric, places));
        let difference = finding.pair.difference(cell, metric).unwrap_or_default();
        let change = Size::finely(difference, finding).signed(difference);
        vec![heading(&place), base, other, change]
    });
    let noun = MetricWords::of(metric, lexicon).noun;
    let header = ["", &lexicon.label(0), &lexicon.label(1), "Change"];
    let caption = format!("Where the {noun} differs most");
    document.table(caption, &header, 1, rows.collect());
}
