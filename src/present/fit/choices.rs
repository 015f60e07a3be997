//! The choices that were tried, best first.

use crate::metric::Metric;
use crate::notes;
use crate::present::builder::TableBuilder;
use crate::present::lexicon::Lexicon;
use crate::present::{data, figure};
use crate::render::document::Document;
use crate::render::records::{Field, Record};
use crate::study::fit::goal::Tuning;
use crate::study::fit::{Candidate, Search};
use crate::study::sweep::Sweep;
use crate::text::{counted, joined, listed, only_if};

const SHOWN: usize = 10;

/// Such as `6 sides and a bonus of 0`.
pub fn settings(search: &Search, candidate: &Candidate) -> String {
    let (situation, _) = search.variants.situation(candidate.variant);
    let settings = situation.settings.into_iter();
    listed(settings.map(|(name, setting)| search.rule.setting_in_words(name, setting)))
}

/// If others do as well as the first.
pub fn tie(candidates: &[Candidate]) -> Option<String> {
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

pub fn ranking(
    document: &mut Document,
    search: &Search,
    candidates: &[Candidate],
    metric: &Metric,
) {
    if candidates.len() == 1 {
        return;
    }
    let variants = &search.variants;
    let size = |candidate: &Candidate, gap: f64| {
        let size = figure::size(gap * metric.scale(), metric.fine_places());
        format!("{}{size}", only_if(!candidate.is_exact, "≈"))
    };
    let axes = Vec::from_iter(0..variants.axes.len());
    let mut table = TableBuilder::new(&candidates[..candidates.len().min(SHOWN)]);
    table.places(variants, &axes, &Lexicon::new([&search.rule]), |it| {
        it.variant
    });
    table.figures("Worst miss", |it| size(it, it.max_gap));
    table.figures("Average miss", |it| size(it, it.mean_gap));
    let choices = counted(candidates.len(), "choice");
    let unit = only_if(metric.is_chance(), ", in points");
    table.add_to(document, &format!("The nearest of {choices}{unit}"));
}

/// `base` is the rule that the goal comes from, if it has one.
pub fn records(tuning: &Tuning, base: Option<&Sweep>) -> (Vec<String>, Vec<Record>) {
    let variants = &tuning.search.variants;
    let mut header = Vec::from_iter(variants.axes.iter().map(|axis| axis.name.to_string()));
    data::add_columns(&mut header, ["max_gap", "mean_gap", "assumed", "estimated"]);
    let own = notes::brief_of_sweep(&tuning.winner);
    let bases = base
        .map(notes::brief_of_sweep)
        .filter(|bases| *bases != own);
    let assumed = data::assumed_field(&joined([&own, &bases.unwrap_or_default()], " "));
    let record = |candidate: &Candidate| {
        let setting = |axis| data::axis_field(variants, axis, candidate.variant);
        let mut record: Record = (0..variants.axes.len()).map(setting).collect();
        record.extend([candidate.max_gap, candidate.mean_gap].map(|gap| data::number(Some(gap))));
        record.extend([assumed.clone(), Field::of(!candidate.is_exact)]);
        record
    };
    data::without_unused_assumed(header, tuning.candidates.iter().map(record).collect())
}
