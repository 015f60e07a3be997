//! The claim that the d20's odds map very closely to a d6, put as several questions.

use super::{Brief, Work};
use crate::error::Result;
use crate::metric::Metric;
use crate::present::comparison;
use crate::present::figure;
use crate::render::document::Document;
use crate::study::axis::{AxisName, Points};
use crate::study::compare::Pair;
use crate::study::contrast::Finding;
use crate::study::sweep::Sweep;
use crate::text::listed;

/// About how many more sweeps of the grid the questions take.
pub const SWEEPS: usize = 3;

pub fn is_asked(brief: &Brief) -> bool {
    brief.built_in("d6").and(brief.built_in("d20")).is_some()
}

pub fn add(document: &mut Document, work: &Work) -> Result<()> {
    let progress = work.progress;
    let (brief, tolerance) = (work.brief, work.brief.tolerance);
    let (Some(d6), Some(d20)) = (brief.built_in("d6"), brief.built_in("d20")) else {
        return Ok(());
    };
    let (sweeps, cells) = ([&work.sweeps[d20], &work.sweeps[d6]], brief.cells);
    steps(document, work, sweeps);

    let options = work
        .options
        .clone()
        .metrics(["success", "destroy", "cleared"])
        .with_fractions(false)?;
    let rules = sweeps.map(|sweep| (*sweep.rule).clone());
    let count = cells
        .axis(&AxisName::Count)
        .expect("a report has no mixed group");
    let [alone, skilled] = [
        cells.with(count, Points::Numbers(vec![1])),
        brief
            .grid
            .clone()
            .with("proficiency", "true")?
            .cells(&rules)?,
    ];
    let (alone, skilled) = (
        Sweep::of_each(&rules, &alone, &options, progress)?,
        Sweep::of_each(&rules, &skilled, &options, progress)?,
    );
    let literal = rules[0].with("destroy_margin", "3")?;
    let literal = Sweep::run(&literal, cells, &options, progress)?;

    let setting = |name| match cells.axis_called(name) {
        Some(axis) => listed(cells.axes[axis].labels()),
        None => rules[0]
            .input(name)
            .and_then(|it| it.plain_default())
            .map(|it| it.to_string())
            .unwrap_or_default(),
    };
    let (margin, wisdom) = (setting("destroy_margin"), setting("wis"));
    let group = cells.axes[count].extent();
    let questions = [
        ("Success".into(), sweeps, Metric::Success),
        (
            format!("Destruction, d20 margin {margin}"),
            sweeps,
            Metric::Destroy,
        ),
        (
            "Destruction, d20 margin 3".into(),
            [&literal, sweeps[1]],
            Metric::Destroy,
        ),
        (format!("Clearing {group}"), sweeps, Metric::Cleared),
        (
            "Clearing 1 creature".into(),
            [&alone[0], &alone[1]],
            Metric::Cleared,
        ),
        (
            "Success, with the proficiency".into(),
            [&skilled[0], &skilled[1]],
            Metric::Success,
        ),
        (
            format!("Clearing {group}, with the proficiency"),
            [&skilled[0], &skilled[1]],
            Metric::Cleared,
        ),
    ];
    let findings = questions.iter().map(
        |(question, [base, other], metric): &(String, [&Sweep; 2], _)| {
            let pair = Pair {
                base: (*base).clone(),
                other: (*other).clone(),
                tolerance,
            };
            Ok((
                question.as_str(),
                Finding::new(&pair, metric, &options, progress)?,
            ))
        },
    );
    let findings = findings.collect::<Result<Vec<_>>>()?;
    document.heading("The answer depends on the question");
    document.paragraph(format!(
        "The source gives no margin that destroys on the d20, so two readings are tried. The proficiency is at Wisdom \
         {wisdom}. Cells that only repeat others count once."
    ));
    let rows = findings
        .iter()
        .map(|(question, finding)| (question.to_string(), finding));
    comparison::tables::changes(
        document,
        "What changes from the d20 to the d6".into(),
        rows.collect(),
    );
    Ok(())
}

/// Success by how far the Turn number is above the level, if that is all that matters.
fn steps(document: &mut Document, work: &Work, sweeps: [&Sweep; 2]) {
    let Some(steps) = super::charts::steps(work, &sweeps.map(Sweep::clone), &Metric::Success)
    else {
        return;
    };
    let label = |at: usize, step: i64| match at {
        0 if steps.has_lower => format!("{step} or less"),
        _ if at == steps.cells.len() - 1 && steps.has_higher => format!("{step} or more"),
        _ => step.to_string(),
    };
    let labels = steps
        .cells
        .iter()
        .enumerate()
        .map(|(at, (step, _))| label(at, *step));
    let header: Vec<String> = ["Turn − level".into()].into_iter().chain(labels).collect();
    let rows = sweeps.iter().rev().map(|sweep| {
        let chance = |(_, cell): &(i64, usize)| {
            figure::shown(sweep.figure(*cell, &Metric::Success), true, 1)
        };
        [sweep.rule.name.clone()]
            .into_iter()
            .chain(steps.cells.iter().map(chance))
            .collect()
    });
    document.table("The chance of success (%)", &header, 1, rows.collect());
}
