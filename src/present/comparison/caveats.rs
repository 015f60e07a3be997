//! What a reader must know about two rules before trusting their comparison.

use crate::present::lexicon::Lexicon;
use crate::rule::{Rule, heading};
use crate::study::compare::Pair;
use crate::study::contrast::Finding;
use crate::study::sweep::Sweep;
use crate::text::{listed, thousands};

/// If an axis of Turn numbers hides a difference between the rules.
pub fn hidden_turn(pair: &Pair) -> Option<String> {
    let is_hidden = pair.base.ignores_own_turn() || pair.other.ignores_own_turn();
    let differ = pair.base.rule.value("turn") != pair.other.rule.value("turn");
    let turn = Lexicon::of_pair(pair).words.turn;
    (is_hidden && differ).then(|| {
        format!(
            "But that is at equal {turn}s, which the two rules work out differently. To compare \
             them against equal creatures, choose Hit Dice and no {turn}s."
        )
    })
}

/// Differences that the first roll does not show.
pub fn whole_encounters(pair: &Pair, findings: &[Finding]) -> Vec<String> {
    let lexicon = Lexicon::of_pair(pair);
    let (situation, _) = pair.base.cells.situation(0);
    let mut sentences = Vec::new();
    if situation.foes.len() > 1 {
        sentences.extend(facing(&lexicon));
    }
    let lasts = |finding: &Finding| !finding.metric.is_of_first_attempt();
    if findings.iter().any(lasts) {
        sentences.extend(attempts(pair, &lexicon));
    }
    sentences
}

/// If the rules go at a mixed group in different ways.
pub fn facing(lexicon: &Lexicon) -> Option<String> {
    let names = |faces_all: bool| {
        let rules = 0..lexicon.rules.len();
        let rules = rules.filter(|&rule| lexicon.rules[rule].faces_all_kinds() == faces_all);
        Vec::from_iter(rules.map(|rule| lexicon.name(rule)))
    };
    let all_at_once = names(true);
    let one_at_a_time = names(false);
    (!all_at_once.is_empty() && !one_at_a_time.is_empty()).then(|| {
        format!(
            "Under {}, one attempt faces every kind at once; under {}, it faces one kind at a time.",
            listed(all_at_once),
            listed(one_at_a_time),
        )
    })
}

fn attempts(pair: &Pair, lexicon: &Lexicon) -> Option<String> {
    let [base, other] = pair.sweeps();
    let mut cells = base.range.clone();
    let same_limits = cells.all(|cell| base.at(cell).limit == other.at(cell).limit);
    let end_alike = ending(&base.rule).is_some() == ending(&other.rule).is_some();
    let under_base = allowed(base, lexicon);
    let under_other = allowed(other, lexicon);
    (!(same_limits && end_alike) && under_base != under_other).then(|| {
        heading(&format!(
            "{} allows {under_other}, while {} allows {under_base}.",
            lexicon.name(1),
            lexicon.name(0),
        ))
    })
}

fn allowed(sweep: &Sweep, lexicon: &Lexicon) -> String {
    let limits = || sweep.range.clone().map(|cell| sweep.at(cell).limit);
    let number = match (limits().min().flatten(), limits().max().flatten()) {
        (Some(0), Some(0)) => return "no attempt".into(),
        (Some(1), Some(1)) => return "one attempt".into(),
        (Some(least), Some(most)) if least == most => format!("up to {} ", thousands(most)),
        (Some(least), Some(most)) => format!("from {} to {} ", thousands(least), thousands(most)),
        _ => String::new(),
    };
    match ending(&sweep.rule) {
        Some(ending) => format!("{number}attempts until {ending}"),
        None if number.is_empty() => {
            let creature = &lexicon.words.creature;
            format!("attempts for as long as any {creature} can be targeted")
        }
        None => format!("{number}attempts"),
    }
}

/// What forbids another attempt, if anything does.
fn ending(rule: &Rule) -> Option<String> {
    let outcomes = rule.outcomes.iter();
    let ending: Vec<_> = outcomes.filter(|outcome| outcome.ends.is_some()).collect();

    match ending.len() {
        0 => None,
        _ if !ending.iter().any(|outcome| outcome.removes()) => Some("one fails".into()),
        _ => {
            let titles = ending.iter().map(|outcome| rule.outcome_title(outcome));
            let titles: Vec<String> = titles.map(|title| format!("“{title}”")).collect();
            Some(format!("the result is {}", titles.join(" or ")))
        }
    }
}
