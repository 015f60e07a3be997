//! The most important difference between two rules, in a few sentences.

use super::account::Account;
use crate::metric::Metric;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::rule::heading;
use crate::study::contrast::{Finding, most_important};
use crate::text::listed;

/// How the other rule differs from the base. The first sentence can stand alone.
/// The lexicon is that of the findings' pair.
pub fn answer(findings: &[Finding], lexicon: &Lexicon) -> Vec<String> {
    let Some(lead) = most_important(findings) else {
        return vec![no_difference(findings, lexicon)];
    };
    let account = Account::of(lead, lexicon);
    let mut sentences = vec![account.headline(findings)];
    sentences.extend(account.where_widest());
    sentences.extend(account.how_often());
    if findings.len() > 1 && stands_alone(findings) {
        let others = findings.iter().filter(|other| other.metric != lead.metric);
        sentences.push(match covers_all(findings) {
            true => "Nothing else changes.".into(),
            false => format!("There is no change in the {}.", nouns(others, lexicon)),
        });
        return sentences;
    }
    let success = findings
        .iter()
        .find(|other| other.metric == Metric::Success);
    if let Some(success) = success.map(|success| Account::of(success, lexicon)) {
        if lead.metric != Metric::Success {
            sentences.push(heading(&format!("{}.", success.clause(""))));
        }
        let is_told = lead.metric == Metric::Success && account.lost_at_widest().is_some();
        sentences.extend(success.lost_chance().filter(|_| !is_told));
    }
    sentences
}

/// Where the difference that leads the answer is widest.
pub fn instance(findings: &[Finding], lexicon: &Lexicon) -> Option<String> {
    Account::of(most_important(findings)?, lexicon).where_widest()
}

/// Such as `the chance of success is up to 10 points lower`, and then `than`.
pub fn clause(finding: &Finding, lexicon: &Lexicon, than: &str) -> String {
    Account::of(finding, lexicon).clause(than)
}

/// Whether all the findings but one are known to show no difference.
pub fn stands_alone(findings: &[Finding]) -> bool {
    let may_differ = |finding: &&Finding| finding.widest().is_some() || finding.blur().is_some();
    findings.iter().filter(may_differ).count() == 1
}

fn covers_all(findings: &[Finding]) -> bool {
    let is_covered = |metric: &Metric| findings.iter().any(|finding| finding.metric == *metric);
    Metric::STANDARD.iter().all(is_covered)
}

fn nouns<'f>(findings: impl Iterator<Item = &'f Finding>, lexicon: &Lexicon) -> String {
    listed(findings.map(|finding| MetricWords::of(&finding.metric, lexicon).noun))
}

fn no_difference(findings: &[Finding], lexicon: &Lexicon) -> String {
    let both = format!("{} and {}", lexicon.name(1), lexicon.name(0));
    let what = match covers_all(findings) {
        true => "all their odds".into(),
        false => format!("the {}", nouns(findings.iter(), lexicon)),
    };
    if findings.iter().all(|finding| finding.gaps.margin.is_none()) {
        return heading(&format!("{both} are identical in {what}."));
    }
    format!("The trials cannot tell {both} apart in {what}. More trials might.")
}
