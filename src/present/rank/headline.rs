//! How one rule stands to the baseline, in one line.

use super::levels;
use crate::metric::Metric;
use crate::present::comparison::{Account, all_lean};
use crate::present::figure;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::study::compare::sort_key;
use crate::study::contrast::{Finding, Lean, most_important};
use crate::study::rank::{Ranking, Score};
use crate::text::only_if;

/// A metric in which the two rules' means differ.
struct Tilt<'a> {
    metric: &'a Metric,
    score: &'a Score,
    /// The difference.
    by: f64,
}

/// Such as `Harsher than B/X on the whole, by about a level.` The findings are for the ranking's
/// second rule, against its first.
pub fn headline(ranking: &Ranking, findings: &[Finding]) -> String {
    let lexicon = Lexicon::of_sweeps(&ranking.sweeps[..2]);
    let mut tilts = tilts(ranking);
    let size = |tilt: &Tilt| findings[0].pair.weight(0, tilt.metric, tilt.by);
    tilts.sort_by_key(|tilt| -sort_key(size(tilt)));
    let line = match most_important(findings) {
        _ if !tilts.is_empty() => tilted(&tilts, findings, &lexicon),
        // More of a rule's own result may be good or bad, so neither rule is called as strong.
        Some(lead) if matches!(lead.metric, Metric::Named(_)) => {
            return Account::of(lead).headline(findings);
        }
        _ => level(findings, &lexicon),
    };
    let is_weighed = tilts.is_empty()
        && findings
            .iter()
            .any(|it| matches!(it.metric, Metric::Named(_)));
    match lexicon.only_effect().filter(|_| !is_weighed) {
        Some(state) => format!("{line} That leaves out those that are {state}."),
        None => line,
    }
}

/// For rules whose means are the same.
fn level(findings: &[Finding], lexicon: &Lexicon) -> String {
    let base = lexicon.name(0);
    let all = MetricWords::nouns(findings.iter().map(|it| &it.metric), lexicon);
    let differing = findings.iter().filter(|it| it.widest().is_some());
    let differing = MetricWords::nouns(differing.map(|it| &it.metric), lexicon);
    if !differing.is_empty() {
        format!("As strong as {base} on the whole, with differences in the {differing}.")
    } else if findings.iter().all(|finding| finding.blur().is_none()) {
        format!("The same {all} as {base}.")
    } else {
        format!("The trials cannot tell it from {base} in the {all}.")
    }
}

/// The weightiest tilt is the first.
fn tilted(tilts: &[Tilt], findings: &[Finding], lexicon: &Lexicon) -> String {
    let (base, lead) = (lexicon.name(0), &tilts[0]);
    let noun = |tilt: &Tilt| MetricWords::of(tilt.metric, lexicon).noun;
    let (temper, lean, way, other_way) = match lead.by > 0.0 {
        true => ("Kinder", Lean::Higher, "higher", "lower"),
        false => ("Harsher", Lean::Lower, "lower", "higher"),
    };
    if let Some(against) = tilts.iter().find(|it| (it.by > 0.0) != (lead.by > 0.0)) {
        let (lead, against) = (noun(lead), noun(against));
        return format!(
            "Beside {base}, the {lead} is {way} on the whole, but the {against} is {other_way}."
        );
    }
    let extent = only_if(!all_lean(findings, lean), " on the whole");
    let worth = levels::in_words(lead.score, &lexicon.words.level);
    let mut size = worth.unwrap_or_else(|| on_average(lead));
    if *lead.metric != Metric::Success {
        size += &format!(" in the {}", noun(lead));
    }
    format!("{temper} than {base}{extent}, by {size}.")
}

fn tilts(ranking: &Ranking) -> Vec<Tilt<'_>> {
    let mut tilts = Vec::new();
    for (metric, scores) in ranking.metrics.iter().zip(&ranking.scores) {
        let (base, score) = (&scores[0].mean, &scores[1]);
        let differs = ranking.is_above(base, &score.mean) || ranking.is_above(&score.mean, base);
        if let Some(lead) = score.advantage.filter(|_| differs && metric.is_kindness()) {
            let by = lead.mean;
            tilts.push(Tilt { metric, score, by });
        }
    }
    tilts
}

/// Such as `an average of 9 points`.
fn on_average(tilt: &Tilt) -> String {
    let metric = tilt.metric;
    let about = only_if(tilt.score.is_estimated, "about ");
    match figure::plain(tilt.by.abs() * metric.scale(), metric.places()).as_str() {
        "0" => "a hair".into(),
        size => format!("an average of {about}{}", metric.gap(size)),
    }
}
