//! The small tables of a comparison.

use super::answer::stands_alone;
use super::size::{self, Size};
use crate::present::builder::TableBuilder;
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
    let (base, other) = (lexicon.name(0), lexicon.name(1));
    let caption = format!("What changes from {base} to {other}");
    changes(document, &caption, &Vec::from_iter(rows));
}

/// A row for each finding, under its label. There must be at least one.
pub fn changes(document: &mut Document, caption: &str, findings: &[(String, &Finding)]) {
    let mut table = TableBuilder::new(findings);
    table.labels("", |(label, _)| label.clone());
    table.labels("Change", |(_, finding)| change(finding));
    let has_average = |finding: &Finding| finding.gaps.cells > 1 && !finding.is_of_mixed_group();
    if findings.iter().any(|(_, finding)| has_average(finding)) {
        table.figures("On average", |(_, finding)| average(finding));
    }
    let is_within = format!("Within {}?", size::tolerance(findings[0].1));
    table.optional(&is_within, "", |(_, finding)| {
        Some(String::from(match finding.gaps.verdict? {
            Verdict::Identical | Verdict::Equivalent => "yes",
            Verdict::Different => "no",
            Verdict::Undecided => "too close to call",
        }))
    });
    table.add_to(document, caption);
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

/// The few widest gaps, each once. A single one needs no table.
pub fn widest_gaps(document: &mut Document, finding: &Finding, lexicon: &Lexicon) {
    let patches = finding.patches(MOST_PATCHES);
    if patches.len() < 2 {
        return;
    }
    let metric = &finding.metric;
    let cells = &finding.pair.base.cells;
    let mut table = TableBuilder::new(&patches);
    // The figures are the first cell's, which must be named unless they all share them.
    table.labels("", |patch| {
        heading(&match patch.is_uniform {
            true => place::patch(patch, cells, &finding.changing, lexicon),
            false => place::first_of(patch, cells, &finding.changing, lexicon),
        })
    });
    for rule in 0..2 {
        table.figures(&lexicon.label(rule), |patch| {
            let figure = finding.figures(patch.cells[0])[rule];
            figure::with_unit(figure, metric, metric.fine_places())
        });
    }
    table.figures("Change", |patch| {
        let gap = finding.pair.difference(patch.cells[0], metric);
        let gap = gap.unwrap_or_default();
        Size::finely(gap, finding).signed(gap)
    });
    let noun = MetricWords::of(metric, lexicon).noun;
    table.add_to(document, &format!("Where the {noun} differs most"));
}
