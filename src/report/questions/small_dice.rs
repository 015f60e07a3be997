//! Would another small die have matched the d20 better?

use crate::error::Result;
use crate::metric::Metric;
use crate::present::lexicon::Lexicon;
use crate::present::{chart, figure, place};
use crate::progress::Progress;
use crate::render::chart::{Chart, HeatMap, Plot, Scale, Tile};
use crate::render::document::Document;
use crate::render::explorer::ReportSection;
use crate::report::section::{picture, section};
use crate::report::{Brief, names};
use crate::rule::Rule;
use crate::study::cells::Cells;
use crate::study::fit::goal::Goal;
use crate::study::fit::{Candidate, Search};
use crate::study::grid::Grid;
use crate::study::sweep::Sweep;
use crate::text::with_article;

/// The axes of the search.
const SIDES: usize = 0;
const BONUS: usize = 1;

pub fn ask(brief: &Brief, progress: Progress) -> Result<Option<ReportSection>> {
    if brief.built_in("d6").and(brief.built_in("d20")).is_none() {
        return Ok(None);
    }
    let text = include_str!("../../../rules/examples/small-die.toml");
    let rule = Rule::parse("small-die", text)?;
    let d20 = Rule::built_in("d20")?;
    let grid = Grid::default().with("turn", "3..16")?.with("hd", "1")?;
    let cells = grid.cells([&rule, &d20])?;
    let options = brief.options.solving(&[Metric::Success]);
    let vary = [("sides", "4..12:2"), ("bonus", "-4..4")];
    let vary = vary.map(|(name, values)| (name.into(), values.into()));
    let search = Search::new(&rule, &vary, cells.len())?;
    let goal = Sweep::run(&d20, &cells, &options, progress)?;
    let candidates = search.rank(&Goal::of_sweep(&goal), &options, progress)?;
    Ok(Some(tell(&search, &candidates, &cells)))
}

/// The best candidate is the first.
fn tell(search: &Search, candidates: &[Candidate], cells: &Cells) -> ReportSection {
    let variants = &search.variants;
    let die = |candidate: &Candidate| format!("d{}", variants.label(SIDES, candidate.variant));
    let variant = |candidate: &Candidate| {
        let bonus = variants.axes[BONUS].number(variants.along(BONUS, candidate.variant));
        let die = with_article(&die(candidate));
        match bonus.map_or(0, |bonus| bonus.to_integer()) {
            0 => format!("{die} with no bonus"),
            bonus => format!("{die} at {}", figure::signed(bonus as f64, 0)),
        }
    };
    let gap = |candidate: &Candidate| figure::size(candidate.max_gap * 100.0, 1);
    let best = &candidates[0];
    let mut text = format!(
        "{}. The closest is {}, whose chance of success is never more than {} from the d20's.",
        if die(best) == "d6" { "No" } else { "Yes" },
        variant(best),
        figure::points(&gap(best)),
    );
    if let Some(next) = candidates.iter().find(|other| die(other) != die(best)) {
        let (gap, variant) = (gap(next), variant(next));
        text += &format!(" The best that another die can do is {gap}, by {variant}.");
    }

    let mut in_order: Vec<&Candidate> = candidates.iter().collect();
    in_order.sort_by_key(|candidate| candidate.variant);
    let tile = |candidate: &&Candidate| {
        Some(Tile {
            value: candidate.max_gap * 100.0,
            label: gap(candidate),
            margin: None,
            marked: candidate.variant == best.variant,
        })
    };
    let rows = in_order.chunks(variants.axes[BONUS].len());
    let panels = vec![HeatMap {
        title: String::new(),
        columns: place::labels(&variants.axes[BONUS]),
        rows: rows.clone().map(|row| die(row[0])).collect(),
        tiles: rows.map(|row| row.iter().map(tile).collect()).collect(),
    }];
    let varying = (0..cells.axes.len()).filter(|&axis| cells.axes[axis].len() > 1);
    let grid = place::extent(cells, varying, &Lexicon::new([&search.rule]));
    let chart = Chart {
        title: "How far each small die is from the d20".into(),
        subtitle: format!("The widest gap in the chance of success, {grid}."),
        notes: vec!["Lower is closer. The closest is outlined.".into()],
        x_title: "Bonus on the roll".into(),
        y_title: "Die".into(),
        unit: "Widest gap (points)".into(),
        plot: Plot::Heat {
            scale: Scale::Rising(chart::widest(&panels)),
            panels,
        },
    };
    let mut document = Document::titled("Would another small die match the d20 better?");
    document.paragraph(text);
    document.blocks.push(picture(names::SMALL_DIE, chart));
    section("small-die", document)
}
