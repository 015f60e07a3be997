//! The variants that come closest to another rule.

pub mod goal;

use super::comparison::{self, size};
use super::figure::{self, scale};
use super::lexicon::Lexicon;
use super::metrics::MetricWords;
use super::{data, place};
use crate::render::document::Document;
use crate::render::records::Record;
use crate::rule::heading;
use crate::study::compare::rank;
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
pub fn document(search: &Search, candidates: &[Candidate], winner: &[Finding]) -> Document {
    let lexicon = Lexicon::new([&search.rule, &winner[0].pair.base.rule]);
    let title = format!("Fitting {} to {}", lexicon.name(0), lexicon.name(1));
    let mut document = Document::titled(title);
    document.paragraph(answer(search, candidates, winner, &lexicon).join(" "));
    if candidates.len() > 1 {
        ranking(&mut document, search, candidates, &winner[0]);
    }
    if let Some(lead) = most_important(winner) {
        document.heading("Where it still misses");
        let lexicon = &Lexicon::of_pair(&lead.pair).calling(1, "the best variant");
        document.paragraph(comparison::answer(winner, lexicon).join(" "));
        comparison::tables::each_metric(&mut document, winner, lexicon);
        comparison::tables::widest_gaps(&mut document, lead, lexicon);
    }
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
        0.0 if best.is_exact => {
            format!("With {settings}, it matches {goal} exactly in the {nouns}.")
        }
        gap => format!(
            "It comes closest to {goal} with {settings}: the {nouns} {} then off by {}.",
            if winner.len() == 1 { "is" } else { "are" },
            size::Size::finely(gap, &winner[0]).at_most(),
        ),
    }];

    let standing = |candidate: &Candidate| (rank(candidate.max_gap), rank(candidate.mean_gap));
    let rivals = candidates[1..].iter();
    let ties = rivals
        .filter(|rival| standing(rival) == standing(best))
        .count();
    let tried = thousands(candidates.len());
    sentences.extend(match ties {
        _ if candidates.len() == 1 => None,
        0 => Some(format!("That is the best of {tried} variants.")),
        _ if ties + 1 == candidates.len() => {
            Some(format!("But all {tried} variants do just as well."))
        }
        1 => Some(format!(
            "Of the {tried} variants tried, 1 other does just as well."
        )),
        _ => Some(format!(
            "Of the {tried} variants tried, {} do just as well.",
            counted(ties, "other")
        )),
    });
    if candidates.iter().any(|candidate| !candidate.is_exact) {
        sentences.push("Some gaps are simulated, so luck may have swapped close variants.".into());
    }
    sentences
}

fn ranking(document: &mut Document, search: &Search, candidates: &[Candidate], lead: &Finding) {
    let variants = &search.variants;
    let row = |(place, candidate): (usize, &Candidate)| {
        let label = |(axis, values)| place::label(values, variants.along(axis, candidate.variant));
        let size = |gap: f64| {
            let places = if lead.metric.is_chance() { 1 } else { 2 };
            let size = figure::size(gap * scale(&lead.metric), places);
            if candidate.is_exact {
                size
            } else {
                format!("≈{size}")
            }
        };
        let mut row = vec![place.to_string()];
        row.extend(variants.axes.iter().enumerate().map(label));
        row.extend([candidate.max_gap, candidate.mean_gap].map(size));
        row
    };
    let names = variants.axes.iter();
    let mut header = vec!["Rank".to_string()];
    header.extend(names.map(|axis| heading(&search.rule.noun(axis.name.as_str()))));
    header.extend(["Widest gap", "Average gap"].map(String::from));
    let caption = match lead.metric.is_chance() {
        true => "The closest variants (gaps in points)",
        false => "The closest variants",
    };
    let rows = (1..).zip(candidates).take(SHOWN).map(row);
    document.table(caption, &header, 1, rows.collect());
}

pub fn records<'a>(search: &'a Search, candidates: &[Candidate]) -> (Vec<&'a str>, Vec<Record>) {
    let variants = &search.variants;
    let names = variants.axes.iter().map(|axis| axis.name.as_str());
    let header = names.chain(["max_gap", "mean_gap"]);
    let record = |candidate: &Candidate| {
        let setting = |axis| data::axis_field(variants, axis, candidate.variant);
        let gaps = [candidate.max_gap, candidate.mean_gap].map(|gap| data::number(Some(gap)));
        (0..variants.axes.len()).map(setting).chain(gaps).collect()
    };
    (header.collect(), candidates.iter().map(record).collect())
}
