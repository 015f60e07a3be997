//! The claim that the d20 formula gives the book's results once asterisks are adjusted.

use super::Work;
use crate::error::Result;
use crate::metric::Metric;
use crate::present::asterisks;
use crate::render::document::Document;
use crate::rule::Rule;
use crate::study::asterisks::adjust;
use crate::study::compare::Pair;
use crate::study::grid::{Foes, Grid};
use crate::study::roster::Roster;
use crate::study::sweep::Sweep;

pub fn add(document: &mut Document, work: &Work) -> Result<()> {
    if work.brief.built_in("d20").is_none() {
        return Ok(());
    }
    let rules = [Rule::built_in("acks")?, Rule::built_in("d20")?];
    let mut grid = Grid::default();
    grid.foes = Foes::Bestiary(Roster::new(&rules, &grid).classic()?);
    let (cells, options) = (
        grid.cells(&rules)?,
        work.options.solving(&[Metric::Success, Metric::Destroy]),
    );
    let sweeps = Sweep::of_each(&rules, &cells, &options, work.progress.uncounted())?;
    document.heading("Does the d20 formula give the book's results?");
    document.paragraph(format!(
        "The source says that it does, once asterisks are adjusted. This compares it with the ACKS table, for the classic \
         undead at {}.",
        cells.axes[cells.level_axis()].extent()
    ));
    let pair = &Pair::each(&sweeps, work.brief.tolerance)[0];
    if let Some(adjusted) = adjust(pair, &options, work.progress)? {
        asterisks::add(document, pair, &adjusted);
    }
    Ok(())
}
