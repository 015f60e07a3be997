//! The variants that come closest to another rule.

use super::data;
use super::figure::{self, scale};
use crate::render::document::Document;
use crate::render::records::Record;
use crate::study::cells::Cells;
use crate::study::compare::rank;
use crate::study::contrast::Finding;
use crate::study::fit::{Candidate, Search};
use crate::text::{counted, listed};

const SHOWN: usize = 10;

/// Such as `sides 6, bonus 0`.
pub fn settings(variants: &Cells, candidate: &Candidate) -> String {
    variants.describe(candidate.variant, 0..variants.axes.len())
}

/// `winner` has a finding for each metric of the best candidate.
pub fn document(search: &Search, candidates: &[Candidate], winner: &[Finding]) -> Document {
    let (lead, variants, best) = (&winner[0], &search.variants, &candidates[0]);
    let mut document = Document::titled(format!(
        "Fitting {} to {}",
        search.rule.name,
        lead.names()[0]
    ));
    let metrics = listed(winner.iter().map(|it| it.metric.name()));
    let mut answer = format!(
        "Of {}, the closest in {metrics} is {}: its worst gap is {}, and its mean gap {}.",
        counted(candidates.len(), "variant"),
        settings(variants, best),
        lead.with_unit(best.max_gap),
        lead.size(best.mean_gap)
    );
    let ranks = |it: &Candidate| (rank(it.max_gap), rank(it.mean_gap));
    let ties = candidates[1..]
        .iter()
        .filter(|it| ranks(it) == ranks(best))
        .count();
    if ties > 0 {
        answer += &format!(" It ties with {}.", counted(ties, "other"));
    }
    if candidates.iter().any(|it| !it.is_exact) {
        answer +=
            " Some gaps are simulated, so chance may have changed the order of close variants.";
    }
    document.paragraph(answer);
    let rows = (1..).zip(candidates).take(SHOWN).map(|(place, candidate)| {
        let labels = (0..variants.axes.len())
            .map(|axis| variants.axes[axis].label(variants.along(axis, candidate.variant)));
        let size = |gap: f64| {
            if candidate.is_exact {
                figure::size(gap * scale(&lead.metric), 2)
            } else {
                lead.size(gap)
            }
        };
        [format!("{place}")]
            .into_iter()
            .chain(labels)
            .chain([candidate.max_gap, candidate.mean_gap].map(size))
            .collect()
    });
    let names = variants.axes.iter().map(|axis| axis.name.as_str());
    let header: Vec<_> = ["Rank"]
        .into_iter()
        .chain(names)
        .chain(["Worst gap", "Mean gap"])
        .collect();
    let unit = if lead.metric.is_chance() {
        ", with gaps in percentage points"
    } else {
        ""
    };
    document.table(
        format!("The best variants{unit}"),
        &header,
        1,
        rows.collect(),
    );
    document.heading("Where the winner still differs");
    for finding in winner {
        document.paragraph(
            [vec![finding.verdict()], finding.details()]
                .concat()
                .join(" "),
        );
        finding.worst_cells(&mut document);
    }
    document
}

pub fn records<'a>(search: &'a Search, candidates: &[Candidate]) -> (Vec<&'a str>, Vec<Record>) {
    let variants = &search.variants;
    let header = variants
        .axes
        .iter()
        .map(|axis| axis.name.as_str())
        .chain(["max_gap", "mean_gap"]);
    let records = candidates.iter().map(|candidate| {
        let settings = (0..variants.axes.len())
            .map(|axis| data::axis_field(variants, axis, candidate.variant));
        settings
            .chain([candidate.max_gap, candidate.mean_gap].map(|gap| data::number(Some(gap))))
            .collect()
    });
    (header.collect(), records.collect())
}
