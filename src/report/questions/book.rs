//! Does the d20 formula give the book's results, once asterisks are adjusted?

use crate::error::Result;
use crate::metric::Metric;
use crate::present::lexicon::Lexicon;
use crate::present::{asterisks, place};
use crate::progress::Progress;
use crate::render::document::Document;
use crate::render::explorer::ReportSection;
use crate::report::Brief;
use crate::report::section::section;
use crate::rule::Rule;
use crate::study::asterisks::adjust;
use crate::study::compare::Lineup;
use crate::study::grid::{Foes, Grid};
use crate::study::rule_needs::RuleNeeds;

pub fn ask(brief: &Brief, progress: Progress) -> Result<Option<ReportSection>> {
    if brief.built_in("d20").is_none() {
        return Ok(None);
    }
    let rules = [Rule::built_in("acks")?, Rule::built_in("d20")?];
    let mut grid = Grid::default();
    grid.foes = Foes::Bestiary(RuleNeeds::new(&rules, &grid).classic()?);
    let cells = grid.cells(&rules)?;
    let options = brief.options.solving(&[Metric::Success, Metric::Destroy]);
    let lineup = Lineup::run(&rules, &cells, 0.0, &options, progress)?;
    let Some(asterisks) = adjust(&lineup.pair(0, 1), &options, progress)? else {
        return Ok(None);
    };

    let levels = place::extent(&cells, [cells.level_axis()], &Lexicon::new(&rules));
    let needs = || asterisks.adjustments.iter().map(|it| it.needed.as_ref());
    let answer = if needs().all(|needed| needed.is_some_and(|needed| needed.destroy_matches)) {
        "Yes, once the asterisks are adjusted"
    } else if needs().all(|needed| needed.is_some()) {
        "For success, yes, once the asterisks are adjusted; for destruction, no"
    } else {
        "Not for every creature"
    };
    let mut document = Document::titled("Does the d20 give the book's results?");
    document.paragraph(format!(
        "{answer}. The d20 comes from the ACKS turning table, and counts the asterisks that mark a \
         creature's special abilities. Here the two meet the classic undead, {levels}."
    ));
    asterisks::add(&mut document, &asterisks);
    Ok(Some(section("book", document)))
}
