//! Do the d20's odds map very closely to a d6, as their source claims?

use crate::error::Result;
use crate::metric::Metric;
use crate::present::builder::TableBuilder;
use crate::present::comparison::{Account, size, tables};
use crate::present::lexicon::Lexicon;
use crate::present::{figure, place};
use crate::progress::Progress;
use crate::render::document::Document;
use crate::render::explorer::ReportSection;
use crate::report::Brief;
use crate::report::section::section;
use crate::report::steps::Steps;
use crate::rule::Rule;
use crate::study::axis::{AxisName, Points};
use crate::study::cells::Cells;
use crate::study::compare::{Pair, Verdict};
use crate::study::contrast::Finding;
use crate::study::sweep::Sweep;
use crate::text::listed;

/// The source gives only the d6's margin that destroys, which could be meant for the d20 as it is.
const LITERAL_MARGIN: &str = "3";

/// In each finding, the d6 is the base.
pub fn ask(brief: &Brief, sweeps: &[Sweep], progress: Progress) -> Result<Option<ReportSection>> {
    let (Some(d6), Some(d20)) = (brief.built_in("d6"), brief.built_in("d20")) else {
        return Ok(None);
    };
    let cells = brief.cells;
    let rules = [d6, d20].map(|rule| brief.rules[rule].clone());
    let usual = Pair {
        base: sweeps[d6].clone(),
        other: sweeps[d20].clone(),
        tolerance: brief.tolerance,
    };
    let run = |rule: &Rule, cells: &Cells, metrics: &[Metric]| {
        Sweep::run(rule, cells, &brief.options.solving(metrics), progress)
    };
    let over = |cells: &Cells, metrics: &[Metric]| -> Result<Pair> {
        Ok(Pair {
            base: run(&rules[0], cells, metrics)?,
            other: run(&rules[1], cells, metrics)?,
            tolerance: brief.tolerance,
        })
    };
    let literal = rules[1].with("destroy_margin", LITERAL_MARGIN)?;
    let literal = Pair {
        other: run(&literal, cells, &[Metric::Destroy])?,
        ..usual.clone()
    };
    let count = cells.axis(&AxisName::Count);
    let count = count.expect("a report has no mixed group");
    let alone = over(
        &cells.with(count, Points::Numbers(vec![1])),
        &[Metric::Cleared],
    )?;
    let skilled = brief.grid.clone().with("proficiency", "true")?;
    let skilled = over(&skilled.cells(&rules)?, &[Metric::Success, Metric::Cleared])?;

    let find = |pair, metric| Finding::new(pair, &metric, brief.options, progress);
    let success = find(&usual, Metric::Success)?;
    let destroy = find(&usual, Metric::Destroy)?;
    let literal = find(&literal, Metric::Destroy)?;
    let cleared = find(&usual, Metric::Cleared)?;
    let alone = find(&alone, Metric::Cleared)?;
    let skilled_success = find(&skilled, Metric::Success)?;
    let skilled_cleared = find(&skilled, Metric::Cleared)?;

    let lexicon = &Lexicon::of_pair(&usual);
    let margin = setting(&rules[1], cells, "destroy_margin");
    let skill = rules[1].noun("proficiency");
    let group = place::span(&cells.axes[count], lexicon);
    let questions = [
        ("To succeed".into(), &success),
        (
            format!("To destroy, if the d20's margin is {margin}"),
            &destroy,
        ),
        (format!("To destroy, if it is {LITERAL_MARGIN}"), &literal),
        (format!("To clear {group}"), &cleared),
        ("To clear a single creature".into(), &alone),
        (format!("To succeed, with {skill}"), &skilled_success),
        (format!("To clear {group}, with {skill}"), &skilled_cleared),
    ];
    let mut document = Document::titled("Do the d20's odds map closely to a d6?");
    document.paragraph(verdict(&success, &questions));
    document.list(vec![
        format!(
            "The source gives no margin that destroys on the d20. If it is {margin}, {}. If it is \
             {LITERAL_MARGIN}, as on the d6, {}.",
            Account::of(&destroy).clause(" than under the d6"),
            Account::of(&literal).clause(""),
        ),
        format!(
            "{skill} works differently under the two. With it, at a Wisdom modifier of {}, {}.",
            setting(&rules[1], cells, "wis"),
            Account::of(&skilled_cleared).clause(" under the d20"),
        ),
    ]);
    let caption = "How each chance changes from the d6 to the d20";
    tables::changes(&mut document, caption, &questions);
    by_steps(&mut document, &usual, lexicon);
    Ok(Some(section("claim", document)))
}

/// The values that an input has in the grid.
fn setting(rule: &Rule, cells: &Cells, name: &str) -> String {
    match cells.axis_called(name) {
        Some(axis) => listed(place::labels(&cells.axes[axis])),
        None => listed(
            rule.input(name)
                .and_then(|input| Some(input.plain_default()?.to_string())),
        ),
    }
}

fn verdict(success: &Finding, questions: &[(String, &Finding)]) -> String {
    let is_within = |(_, finding): &&(String, &Finding)| {
        matches!(
            finding.gaps.verdict,
            Some(Verdict::Identical | Verdict::Equivalent)
        )
    };
    let within = questions.iter().filter(is_within).count();
    let asked = questions.len();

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
fn by_steps(document: &mut Document, pair: &Pair, lexicon: &Lexicon) {
    let metric = &Metric::Success;
    let Some(steps) = Steps::of(&pair.sweeps(), metric) else {
        return;
    };
    let mut table = TableBuilder::new(&steps.cells);
    table.labels("Turn number above level", |&(step, _)| {
        steps.label(step, [" or less", " or more"])
    });
    for (rule, sweep) in pair.sweeps().into_iter().enumerate() {
        table.figures(&lexicon.label(rule), |&(_, cell)| {
            figure::percent(sweep.figure(cell, metric), 1)
        });
    }
    table.figures("Change", |&(_, cell)| {
        figure::signed(pair.difference(cell, metric).unwrap_or_default() * 100.0, 1)
    });
    table.add_to(document, "The chance of success, step by step");
}
