//! The claim that the d20's odds map very closely to a d6.

use super::charts::step_labels;
use super::section::section;
use crate::metric::Metric;
use crate::present::comparison::{self, size, tables};
use crate::present::lexicon::Lexicon;
use crate::present::{figure, place};
use crate::render::document::Document;
use crate::render::explorer::ReportSection;
use crate::report::survey::claim::{LITERAL_MARGIN, SourceClaim};
use crate::report::survey::steps::Steps;
use crate::study::axis::AxisName;
use crate::study::compare::Verdict;
use crate::study::contrast::Finding;
use crate::text::listed;

pub fn tell(claim: &SourceClaim) -> ReportSection {
    let lexicon = &Lexicon::of_pair(&claim.success.pair);
    let cells = &claim.success.pair.base.cells;
    let d20 = lexicon.rules[1];
    let setting = |name| match cells.axis_called(name) {
        Some(axis) => listed(place::labels(&cells.axes[axis])),
        None => {
            let default = d20.input(name).and_then(|input| input.plain_default());
            default
                .map(|default| default.to_string())
                .unwrap_or_default()
        }
    };
    let margin = setting("destroy_margin");
    let skill = d20.noun("proficiency");
    let count = cells
        .axis(&AxisName::Count)
        .expect("a report has no mixed group");
    let group = place::span(&cells.axes[count], lexicon);
    let questions = vec![
        ("To succeed".into(), &claim.success),
        (
            format!("To destroy, if the d20's margin is {margin}"),
            &claim.destroy,
        ),
        (
            format!("To destroy, if it is {LITERAL_MARGIN}"),
            &claim.destroy_by_literal_margin,
        ),
        (format!("To clear {group}"), &claim.cleared),
        ("To clear a single creature".into(), &claim.cleared_alone),
        (format!("To succeed, with {skill}"), &claim.skilled_success),
        (
            format!("To clear {group}, with {skill}"),
            &claim.skilled_cleared,
        ),
    ];

    let mut document = Document::titled("Do the d20's odds map closely to a d6?");
    document.paragraph(verdict(claim, &questions));
    document.list(vec![
        format!(
            "The source gives no margin that destroys on the d20. If it is {margin}, {}. If it is \
             {LITERAL_MARGIN}, as on the d6, {}.",
            comparison::clause(&claim.destroy, lexicon, " than under the d6"),
            comparison::clause(&claim.destroy_by_literal_margin, lexicon, ""),
        ),
        format!(
            "{skill} works differently under the two. With it, at a Wisdom modifier of {}, {}.",
            setting("wis"),
            comparison::clause(&claim.skilled_cleared, lexicon, " under the d20"),
        ),
    ]);
    let caption = "How each chance changes from the d6 to the d20";
    tables::changes(&mut document, caption.into(), questions);
    by_steps(&mut document, &claim.success, lexicon);
    section("claim", document)
}

fn verdict(claim: &SourceClaim, questions: &[(String, &Finding)]) -> String {
    let is_within = |(_, finding): &&(String, &Finding)| {
        matches!(
            finding.gaps.verdict,
            Some(Verdict::Identical | Verdict::Equivalent)
        )
    };
    let within = questions.iter().filter(is_within).count();
    let asked = questions.len();
    let success = &claim.success;
    let tolerance = size::tolerance(success);
    let answer = match within {
        _ if within == asked => "Yes",
        0 if success.gaps.mean <= success.pair.tolerance => "On average, but not everywhere",
        0 => "No",
        _ => "It depends on the question",
    };
    let is_exact = questions.iter().all(|(_, finding)| finding.gaps.is_exact);
    let how_many = match within {
        0 if is_exact => format!("none of the {asked} chances below stays"),
        0 => format!("none of the {asked} chances below is shown to stay"),
        1 => format!("1 of the {asked} chances below stays"),
        _ if within == asked => format!("all {asked} chances below stay"),
        _ => format!("{within} of the {asked} chances below stay"),
    };
    let mean = size::Size::finely(success.gaps.mean, success).whole();
    format!(
        "{answer}. The rules' source says that they do, and the gap in the chance of success averages \
         {mean}. Taking the matchups one by one, {how_many} within {tolerance}."
    )
}

/// It runs down the page, so that a narrow screen shows all of it.
fn by_steps(document: &mut Document, success: &Finding, lexicon: &Lexicon) {
    let Some(steps) = Steps::of(&success.pair.sweeps(), &Metric::Success) else {
        return;
    };
    let row = |(label, &(_, cell)): (String, &(i64, usize))| {
        let [d6, d20] = success
            .figures(cell)
            .map(|chance| figure::percent(chance, 1));
        let change = success
            .pair
            .difference(cell, &Metric::Success)
            .unwrap_or_default();
        vec![label, d6, d20, figure::signed(change * 100.0, 1)]
    };
    let labels = step_labels(&steps, [" or less", " or more"]);
    let rows = labels.into_iter().zip(&steps.cells).map(row);
    let header = [
        "Turn number above level",
        &lexicon.label(0),
        &lexicon.label(1),
        "Change",
    ];
    document.table(
        "The chance of success, step by step",
        &header,
        1,
        rows.collect(),
    );
}
