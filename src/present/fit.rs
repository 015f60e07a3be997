//! The variants that come closest to another rule.

pub mod goal;

use super::comparison::{self, size};
use super::figure::{self, scale};
use super::lexicon::Lexicon;
use super::metrics::MetricWords;
use super::{data, place};
use crate::metric::Metric;
use crate::render::document::Document;
use crate::render::records::{Field, Record};
use crate::study::contrast::{Finding, most_important};
use crate::study::fit::{Candidate, Search};
use crate::text::{counted, listed, thousands};

const SHOWN: usize = 10;

/// Such as `6 sides and a bonus of 0`.
pub fn settings(search: &Search, candidate: &Candidate) -> String {
    let (situation, _) = search.variants.situation(candidate.variant);
    let settings = situation.settings.into_iter();
    listed(settings.map(|(name, setting)| search.rule.setting_in_words(name, setting)))
}

/// `winner` has a finding for each metric of the best candidate.
pub fn document(
    search: &Search,
    candidates: &[Candidate],
    winner: &[Finding],
    notes: Vec<String>,
) -> Document {
    let lexicon = Lexicon::new([&search.rule, &winner[0].pair.base.rule]);
    let title = format!("Fitting {} to {}", lexicon.name(0), lexicon.name(1));
    let mut document = Document::titled(title);
    document.paragraph(answer(search, candidates, winner, &lexicon).join(" "));
    ranking(&mut document, search, candidates, &winner[0].metric);
    if let Some(lead) = most_important(winner) {
        document.heading("Where it still misses");
        let lexicon = &Lexicon::of_pair(&lead.pair).calling(1, "the best variant");
        document.paragraph(comparison::answer(winner, lexicon).join(" "));
        comparison::tables::each_metric(&mut document, winner, lexicon);
        comparison::tables::widest_gaps(&mut document, lead, lexicon);
    }
    let grid = place::whole_grid(&winner[0].pair.base.cells, &lexicon);
    document.paragraph(format!("Compared {grid}."));
    document.list(notes);
    document
}

fn answer(
    search: &Search,
    candidates: &[Candidate],
    winner: &[Finding],
    lexicon: &Lexicon,
) -> Vec<String> {
    let best = &candidates[0];
    let nouns = winner.iter();
    let nouns = listed(nouns.map(|finding| MetricWords::of(&finding.metric, lexicon).noun));
    let settings = settings(search, best);
    let goal = lexicon.name(1);
    let mut sentences = vec![match best.max_gap {
        gap if best.blur > 0.0 && gap <= best.blur => {
            format!("With {settings}, the trials cannot tell it from {goal} in the {nouns}.")
        }
        0.0 => {
            format!("With {settings}, it matches {goal} exactly in the {nouns}.")
        }
        gap => format!(
            "It comes closest to {goal} with {settings}: the {nouns} {} then off by {}.",
            if winner.len() == 1 { "is" } else { "are" },
            size::Size::finely(gap, &winner[0]).at_most(),
        ),
    }];
    let only_best = || {
        format!(
            "That is the best of {} variants.",
            thousands(candidates.len())
        )
    };
    sentences.extend(tie(candidates).or((candidates.len() > 1).then(only_best)));
    sentences
}

/// If others do as well as the first.
fn tie(candidates: &[Candidate]) -> Option<String> {
    let best = || candidates.iter().filter(|candidate| candidate.is_best);
    let (others, rest) = match best().count() - 1 {
        0 => return None,
        1 => ("one other choice".into(), "which changes the rule no less"),
        others => (
            counted(others, "other choice"),
            "none of which changes the rule less",
        ),
    };
    Some(match best().all(|candidate| candidate.blur == 0.0) {
        true => format!("It ties with {others}, {rest}."),
        false => format!(
            "The trials cannot tell it from {others}, {rest}. More trials might break the tie."
        ),
    })
}

fn ranking(document: &mut Document, search: &Search, candidates: &[Candidate], metric: &Metric) {
    if candidates.len() == 1 {
        return;
    }
    let variants = &search.variants;
    let row = |candidate: &Candidate| {
        let label = |(axis, values)| place::label(values, variants.along(axis, candidate.variant));
        let about = if candidate.is_exact { "" } else { "≈" };
        let size = |gap| {
            format!(
                "{about}{}",
                figure::size(gap * scale(metric), places(metric))
            )
        };
        let mut row: Vec<String> = variants.axes.iter().enumerate().map(label).collect();
        row.extend([candidate.max_gap, candidate.mean_gap].map(size));
        row
    };
    let lexicon = Lexicon::new([&search.rule]);
    let titles = variants
        .axes
        .iter()
        .map(|axis| place::title(axis, &lexicon));
    let mut header: Vec<String> = titles.collect();
    header.extend(["Worst miss", "Average miss"].map(String::from));
    let unit = if metric.is_chance() {
        ", in points"
    } else {
        ""
    };
    let caption = format!(
        "The nearest of {}{unit}",
        counted(candidates.len(), "choice")
    );
    let rows = candidates.iter().take(SHOWN).map(row);
    document.table(caption, &header, variants.axes.len(), rows.collect());
}

fn places(metric: &Metric) -> i32 {
    if metric.is_chance() { 1 } else { 2 }
}

pub fn records(search: &Search, candidates: &[Candidate]) -> (Vec<String>, Vec<Record>) {
    let variants = &search.variants;
    let mut header = Vec::from_iter(variants.axes.iter().map(|axis| axis.name.to_string()));
    data::add_columns(&mut header, ["max_gap", "mean_gap", "estimated"]);
    let record = |candidate: &Candidate| {
        let setting = |axis| data::axis_field(variants, axis, candidate.variant);
        let mut record: Record = (0..variants.axes.len()).map(setting).collect();
        record.extend([candidate.max_gap, candidate.mean_gap].map(|gap| data::number(Some(gap))));
        record.push(Field::of(!candidate.is_exact));
        record
    };
    (header, candidates.iter().map(record).collect())
}
