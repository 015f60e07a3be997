//! Would another small die have matched the d20 better?

use super::{Work, claim, picture};
use crate::error::Result;
use crate::metric::Metric;
use crate::present::{chart, figure, fit};
use crate::render::chart::{Chart, HeatMap, Plot, Scale, Tile};
use crate::render::document::Document;
use crate::rule::Rule;
use crate::study::fit::{Candidate, Search};
use crate::study::grid::Grid;
use crate::study::sweep::Sweep;

pub const CHART: &str = "small-die";

pub fn add(document: &mut Document, work: &Work) -> Result<()> {
    if !claim::is_asked(work.brief) {
        return Ok(());
    }
    let (rule, d20) = (
        Rule::parse(
            "small-die",
            include_str!("../../rules/examples/small-die.toml"),
        )?,
        Rule::built_in("d20")?,
    );
    let cells = Grid::default()
        .with("turn", "3..16")?
        .with("hd", "1")?
        .cells([&rule, &d20])?;
    let options = work.options.solving(&[Metric::Success]);
    let vary = [("sides", "4..12:2"), ("bonus", "-4..4")]
        .map(|(name, values)| (name.into(), values.into()));
    let search = Search::new(&rule, &vary, cells.len())?;
    let mut candidates = search.rank(
        &Sweep::run(&d20, &cells, &options, work.progress.uncounted())?,
        &options,
        work.progress.uncounted(),
    )?;

    let variants = &search.variants;
    let [sides, bonuses] = [0, 1].map(|axis| variants.axes[axis].labels());
    let die = |candidate: &Candidate| &sides[variants.along(0, candidate.variant)];
    let describe = |it: &Candidate| {
        format!(
            "{} (worst gap {} points)",
            fit::settings(&search, it),
            figure::size(it.max_gap * 100.0, 1)
        )
    };
    let best = candidates[0];
    let runner_up = candidates
        .iter()
        .find(|it| die(it) != die(&best))
        .map(describe)
        .unwrap_or_default();
    document.heading("Would another small die have matched the d20 better?");
    document.paragraph(format!(
        "{} The d6 rule was tried with {}, and {}. The closest to the d20 in success is {}. The best with another die is {runner_up}.",
        if die(&best) == "6" { "No." } else { "Yes." },
        variants.axes[0].extent(),
        variants.axes[1].extent(),
        describe(&best),
    ));

    candidates.sort_by_key(|candidate| candidate.variant);
    let tile = |it: &Candidate| {
        let value = it.max_gap * 100.0;
        Some(Tile {
            value,
            label: figure::size(value, 1),
            margin: None,
            marked: it.variant == best.variant,
        })
    };
    let tiles = candidates
        .chunks(bonuses.len())
        .map(|row| row.iter().map(tile).collect())
        .collect();
    let rows = sides.iter().map(|sides| format!("d{sides}")).collect();
    let panels = vec![HeatMap {
        title: String::new(),
        columns: bonuses,
        rows,
        tiles,
    }];
    let chart = Chart {
        title: "How far each small die is from the d20".into(),
        subtitle: format!(
            "The worst gap in success over {}. Exact figures.",
            cells.extent()
        ),
        notes: vec!["Lower is closer. The closest is outlined.".into()],
        x_title: "Bonus on the roll".into(),
        y_title: "Die".into(),
        unit: "Worst gap (percentage points)".into(),
        plot: Plot::Heat {
            scale: Scale::Rising(chart::widest(&panels)),
            panels,
        },
    };
    document.blocks.push(picture(CHART, chart));
    Ok(())
}
