//! How two rules differ: the answer in a paragraph, and a few small tables.

mod account;
mod answer;
pub mod caveats;
mod milestones;
pub mod size;
pub mod tables;
pub mod trend;

pub use account::{Account, all_lean};
pub use answer::{instance, verdict};

use super::lexicon::Lexicon;
use super::rank::StandingsWriter;
use super::{asterisks, figure, place};
use crate::render::document::Document;
use crate::rule::heading;
use crate::study::contrast::{Contrast, Finding, most_important};
use crate::study::cross_check::Disagreement;

pub fn document(contrasts: &[Contrast], notes: Vec<String>) -> Document {
    let mut document = Document::default();
    for contrast in contrasts {
        document.heading(title(contrast));
        describe(&mut document, contrast);
    }
    let sweeps = contrasts.iter().flat_map(|contrast| contrast.pair.sweeps());
    let grid = place::whole_grid(&contrasts[0].pair.base.cells, &Lexicon::of_sweeps(sweeps));

    document.paragraph(format!("Compared {grid}. {}", method(contrasts)));
    document.list(notes);
    document
}

/// The standings, and then a line or two for each rule.
pub fn of_many(standings: &StandingsWriter, contrasts: &[Contrast]) -> Document {
    let mut document = Document::default();
    document.heading(standings.title());
    standings.add_to(&mut document);
    let base = Lexicon::of_pair(&contrasts[0].pair);
    document.heading(format!("Each against {}", base.name(0)));
    document.list(contrasts.iter().map(in_brief).collect());
    document.paragraph(method(contrasts));
    document
}

/// How the other rule differs most, and where.
pub fn in_brief(contrast: &Contrast) -> String {
    let mut sentences = vec![verdict(contrast)];
    sentences.extend(instance(contrast));
    sentences.extend(caveats::hidden_turn(&contrast.pair));
    sentences.join(" ")
}

/// Such as `The d20 against the d6`.
pub fn title(contrast: &Contrast) -> String {
    let lexicon = Lexicon::of_pair(&contrast.pair);
    heading(&format!("{} against {}", lexicon.name(1), lexicon.name(0)))
}

pub fn describe(document: &mut Document, contrast: &Contrast) {
    let findings = &contrast.findings;
    let lead = most_important(findings);
    let mut opening = vec![verdict(contrast)];
    opening.extend(instance(contrast));
    opening.extend(
        lead.into_iter()
            .flat_map(|lead| answer::details(findings, lead)),
    );
    opening.extend(caveats::hidden_turn(&contrast.pair));
    document.paragraph(opening.join(" "));
    if let Some(lead) = lead {
        let lexicon = &Lexicon::of_pair(&contrast.pair);
        let causes = caveats::whole_encounters(&contrast.pair, findings);
        if !causes.is_empty() {
            document.paragraph(causes.join(" "));
        }
        tables::each_metric(document, findings, lexicon);
        tables::widest_gaps(document, lead, lexicon);
        milestones::add(document, contrast);
    }
    if let Some(adjusted) = &contrast.asterisks {
        asterisks::add(document, adjusted);
    }
}

/// Whether the figures are exact.
fn method(contrasts: &[Contrast]) -> String {
    let findings = contrasts.iter().flat_map(|contrast| &contrast.findings);
    let simulated: Vec<&Finding> = findings.filter(|finding| !finding.gaps.is_exact).collect();
    if simulated.is_empty() {
        return "The figures are exact.".into();
    }
    if simulated.iter().all(|finding| finding.blur().is_none()) {
        return "Where the figures are simulated, both rules roll the very same dice.".into();
    }
    let chances = simulated.iter().filter(|it| it.metric.is_chance());
    let blur = chances.filter_map(|it| it.blur()).reduce(f64::max);
    let blur = blur.map(|blur| figure::points(&figure::rounded_up(blur * 100.0)));
    let size = blur.map_or(String::new(), |blur| format!(" (up to {blur})"));
    format!(
        "Some figures are simulated, and a gap small enough to be luck{size} is not called a difference."
    )
}

pub fn disagreement(disagreement: &Disagreement) -> String {
    let Disagreement {
        rule,
        place,
        metric,
        exact,
        estimate,
    } = disagreement;
    let metric = metric.name();
    format!("{rule} at {place}: {metric} is {exact}, but the trials gave {estimate}")
}
