//! The most important difference between two rules, in a few sentences.

use super::account::Account;
use crate::metric::Metric;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::rule::{heading, sentence};
use crate::study::contrast::{Contrast, Finding, most_important};

/// How the other rule differs from the base, in one sentence.
pub fn verdict(contrast: &Contrast) -> String {
    match most_important(&contrast.findings) {
        Some(lead) => Account::of(lead).headline(&contrast.findings),
        None => no_difference(&contrast.findings, &Lexicon::of_pair(&contrast.pair)),
    }
}

/// Where the difference that the verdict speaks of is widest.
pub fn instance(contrast: &Contrast) -> Option<String> {
    Account::of(most_important(&contrast.findings)?).where_widest()
}

/// How often that difference shows, and what else changes.
pub fn details(findings: &[Finding], lead: &Finding) -> Vec<String> {
    let account = Account::of(lead);
    let mut sentences = Vec::from_iter(account.how_often());
    if findings.len() > 1 && stands_alone(findings) {
        let others = metrics(findings).filter(|metric| **metric != lead.metric);
        let others = MetricWords::nouns(others, &Lexicon::of_pair(&lead.pair));
        sentences.push(match covers_all(findings) {
            true => "Nothing else changes.".into(),
            false => format!("There is no change in the {others}."),
        });
    } else if let Some(success) = findings.iter().find(|it| it.metric == Metric::Success) {
        let success = Account::of(success);
        if lead.metric != Metric::Success {
            sentences.push(sentence(&success.clause("")));
        }
        let is_told = lead.metric == Metric::Success && account.lost_at_widest().is_some();
        sentences.extend(success.lost_chance().filter(|_| !is_told));
    }
    sentences
}

/// Whether all the findings but one are known to show no difference.
pub fn stands_alone(findings: &[Finding]) -> bool {
    let may_differ = |finding: &&Finding| finding.widest().is_some() || finding.blur().is_some();
    findings.iter().filter(may_differ).count() == 1
}

fn metrics(findings: &[Finding]) -> impl Iterator<Item = &Metric> {
    findings.iter().map(|finding| &finding.metric)
}

fn covers_all(findings: &[Finding]) -> bool {
    let is_covered = |wanted| metrics(findings).any(|metric| metric == wanted);
    Metric::STANDARD.iter().all(is_covered)
}

fn no_difference(findings: &[Finding], lexicon: &Lexicon) -> String {
    let both = format!("{} and {}", lexicon.name(1), lexicon.name(0));
    let what = match covers_all(findings) {
        true => "all their odds".into(),
        false => format!("the {}", MetricWords::nouns(metrics(findings), lexicon)),
    };
    if findings.iter().all(|finding| finding.gaps.margin.is_none()) {
        return heading(&format!("{both} are identical in {what}."));
    }
    format!("The trials cannot tell {both} apart in {what}. More trials might.")
}
