//! Under the percentile rule, how many creatures should a priest target?

use std::slice::from_ref;

use crate::error::Result;
use crate::metric::Metric;
use crate::present::builder::TableBuilder;
use crate::present::lexicon::Lexicon;
use crate::present::{chart, figure};
use crate::progress::Progress;
use crate::render::chart::Chart;
use crate::render::document::Document;
use crate::render::explorer::ReportSection;
use crate::report::section::{picture, section};
use crate::report::{Brief, names};
use crate::study::compare::sort_key;
use crate::study::grid::Grid;
use crate::study::layout::Layout;
use crate::study::sweep::Sweep;

const LEVEL: &str = "5";
const COUNT: &str = "30";
const TIER: &str = "lesser";

pub fn ask(brief: &Brief, progress: Progress) -> Result<Option<ReportSection>> {
    let Some(percentile) = brief.built_in("percentile") else {
        return Ok(None);
    };
    let rule = &brief.rules[percentile];
    let cells = Grid::default()
        .with("level", LEVEL)?
        .with("hd", "1")?
        .with("count", COUNT)?
        .with("rounds", "1..6")?
        .with("tier", TIER)?
        .with("group", &format!("1..{COUNT}"))?
        .cells([rule])?;
    let options = brief.options.solving(&[Metric::Removed]);
    let sweep = Sweep::run(rule, &cells, &options, progress)?;
    let axis = |name| cells.axis_called(name).expect("it was just given");
    let layout = Layout {
        rows: axis("rounds"),
        columns: axis("group"),
        further: Vec::new(),
        panels: vec![0],
        cells,
    };
    Ok(Some(tell(&sweep, &layout)))
}

fn tell(sweep: &Sweep, layout: &Layout) -> ReportSection {
    let metric = &Metric::Removed;
    let mean = |cell| sweep.figure(cell, metric);
    let shortfall = |&cell: &usize| -sort_key(mean(cell).value().unwrap_or_default());
    // For each number of rounds, the best cell, and the one in which all are targeted at once.
    let choices = layout
        .matrix(0)
        .filter_map(|row| row.clone().min_by_key(shortfall).zip(row.last()));
    let choices = Vec::from_iter(choices);
    let rounds = |cell| layout.cells.label(layout.rows, cell);
    let group = |cell| layout.cells.label(layout.columns, cell);
    let number = |cell| figure::in_matrix(mean(cell), metric);
    let foes = format!("{COUNT} {TIER} undead");
    let removed = Lexicon::of_sweeps([sweep]).removed();

    let mut document =
        Document::titled("Under the percentile rule, how many should a priest target?");
    let (best, all_at_once) = choices[(choices.len() - 1) / 2];
    document.paragraph(format!(
        "At level {LEVEL}, with {} rounds to face {foes}, target {} at a time: that turns or destroys \
         {} on average, against {} for targeting them all at once. Those that are targeted and stay \
         cannot be targeted again, so the best number depends on the rounds to hand.",
        rounds(best),
        group(best),
        number(best),
        number(all_at_once),
    ));
    let mut table = TableBuilder::new(&choices);
    table.labels("Rounds", |&(best, _)| rounds(best));
    table.figures("Best to target", |&(best, _)| group(best));
    table.figures("That way", |&(best, _)| number(best));
    table.figures("All at once", |&(_, all_at_once)| number(all_at_once));
    let caption = format!("How many of the {foes} are {removed}, on average");
    table.add_to(&mut document, &caption);
    let chart = Chart {
        title: "How many to target under the percentile rule".into(),
        subtitle: format!("The average number {removed}, at level {LEVEL} against {foes}."),
        x_title: "Number targeted in each attempt".into(),
        ..chart::curves(from_ref(sweep), metric, layout, true)
    };
    document.blocks.push(picture(names::GROUP_SIZE, chart));
    section("group-size", document)
}
