//! How one rule stands to the baseline, in one line.

use super::levels;
use crate::metric::Metric;
use crate::present::figure::{self, scale};
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::study::compare::sort_key;
use crate::study::contrast::{Finding, Lean};
use crate::study::rank::{Ranking, Score};
use crate::text::listed;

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
    let base = lexicon.name(0);
    let words = |metric| MetricWords::of(metric, &lexicon);
    let mut tilts = tilts(ranking);
    let size = |tilt: &Tilt| findings[0].pair.weight(0, tilt.metric, tilt.by);
    tilts.sort_by_key(|tilt| -sort_key(size(tilt)));
    let Some(lead) = tilts.first() else {
        let nouns = |findings: Vec<&Finding>| {
            listed(
                findings
                    .iter()
                    .map(|finding| MetricWords::of(&finding.metric, &lexicon).noun),
            )
        };
        let differing = findings.iter().filter(|finding| finding.widest().is_some());
        return match (nouns(differing.collect()), nouns(findings.iter().collect())) {
            (differing, _) if !differing.is_empty() => {
                format!("As strong as {base} on the whole, with differences in the {differing}.")
            }
            (_, all) if findings.iter().all(|finding| finding.blur().is_none()) => {
                format!("The same {all} as {base}.")
            }
            (_, all) => format!("The trials cannot tell it from {base} in the {all}."),
        };
    };
    let is_kinder = lead.by > 0.0;
    if let Some(against) = tilts.iter().find(|tilt| (tilt.by > 0.0) != is_kinder) {
        let way = |tilt: &Tilt| if tilt.by > 0.0 { "higher" } else { "lower" };
        return format!(
            "Beside {base}, the {} is {} on the whole, but the {} is {}.",
            words(lead.metric).noun,
            way(lead),
            words(against.metric).noun,
            way(against),
        );
    }
    let (temper, lean) = match is_kinder {
        true => ("Kinder", Lean::Higher),
        false => ("Harsher", Lean::Lower),
    };
    let agrees = |finding: &Finding| {
        !finding.metric.is_kindness() || [lean, Lean::Neither].contains(&finding.lean())
    };
    let extent = if findings.iter().all(agrees) {
        ""
    } else {
        " on the whole"
    };
    let mut size =
        levels::in_words(lead.score, &lexicon.words.level).unwrap_or_else(|| on_average(lead));
    if *lead.metric != Metric::Success {
        size += &format!(" in the {}", words(lead.metric).noun);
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
    let size = tilt.by.abs() * scale(tilt.metric);
    let is_points = tilt.metric.is_chance();
    let number = figure::plain(size, i32::from(!is_points));
    let about = if tilt.score.is_estimated {
        "about "
    } else {
        ""
    };
    match (number.as_str(), is_points) {
        ("0", _) => "a hair".into(),
        ("1", true) => format!("an average of {about}1 point"),
        (_, true) => format!("an average of {about}{number} points"),
        (_, false) => format!("an average of {about}{number}"),
    }
}
