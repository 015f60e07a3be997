//! What the table of means does not show.

use indexmap::IndexMap;

use super::StandingsWriter;
use crate::present::figure;
use crate::rule::heading;
use crate::study::rank::order::{LeadingRun, Relation};
use crate::text::listed;

/// With more changes of the lead than this, the chart says it better.
const MOST_RUNS: usize = 4;
/// The most sentences of one kind.
const MOST_SAID: usize = 5;

impl StandingsWriter<'_> {
    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.changes_of_lead());
        remarks.extend(self.contrary_worths());
        remarks.extend(self.idle_inputs());
        remarks.extend(self.unstepped_inputs());
        remarks.extend(self.relations());
        remarks
    }

    fn changes_of_lead(&self) -> Option<String> {
        let runs = self.ranking.leading_runs(self.by);
        let level = &self.lexicon.words.level;
        if runs.len() == 1 {
            return None;
        } else if runs.len() > MOST_RUNS {
            let changes = runs.len() - 1;
            return Some(format!(
                "The lead changes hands {changes} times as the {level} rises."
            ));
        }
        let best = if self.metric().is_kindness() {
            "best"
        } else {
            "highest"
        };
        let clause = |(at, run): (usize, &LeadingRun)| {
            let (first, last) = (run.levels.start(), run.levels.end());
            let levels = match at {
                _ if first == last => format!("at {level} {first}"),
                0 => format!("to {level} {last}"),
                at if at + 1 == runs.len() => format!("from {level} {first}"),
                _ => format!("at {level}s {first} to {last}"),
            };
            let verb = if run.rules.len() == 1 { "is" } else { "are" };
            let or_equal = if run.is_shared { " or equal" } else { "" };
            format!(
                "{} {verb} {best}{or_equal} {levels}",
                self.some_names(&run.rules)
            )
        };
        let clauses = Vec::from_iter(runs.iter().enumerate().map(clause));
        Some(format!("The order changes: {}.", clauses.join("; ")))
    }

    /// For the rules whose worth in levels points the other way from their mean.
    fn contrary_worths(&self) -> Option<String> {
        let scores = self.scores();
        let is_contrary = |&rule: &usize| {
            let score = &scores[rule];
            let ways = score.worth.zip(score.advantage);
            let means = || score.by_level.iter().zip(&scores[0].by_level);
            ways.is_some_and(|(worth, ahead)| figure::round(worth, 1) * ahead.mean < 0.0)
                && means().any(|(own, bases)| self.ranking.is_above(own, bases))
                && means().any(|(own, bases)| self.ranking.is_above(bases, own))
        };
        let rules = Vec::from_iter((0..scores.len()).filter(is_contrary));
        let (is, its) = match rules.len() {
            0 => return None,
            1 => ("is", "its"),
            _ => ("are", "their"),
        };
        Some(heading(&format!(
            "{} {is} ahead of {} at some {}s and behind at others, so {its} worth and {its} rank \
             point opposite ways.",
            self.some_names(&rules),
            self.name(0),
            self.lexicon.words.level,
        )))
    }

    /// An input is never called worthless for doing nothing by itself.
    fn idle_inputs(&self) -> Vec<String> {
        let rule = self.lexicon.rules[0];
        let mut idle = IndexMap::new();
        for entrant in self.entrants {
            if let (Some((name, _)), Some(partners)) = (&entrant.variation, &entrant.partners) {
                idle.insert(name.as_str(), partners);
            }
        }
        let mut sentences = Vec::new();
        let mut unexplained = Vec::new();
        for (name, partners) in idle {
            let noun = rule.noun(name);
            let partners = partners.iter();
            let partners = partners.map(|(name, value)| rule.setting_in_words(name, value));
            match Vec::from_iter(partners).join(" or ") {
                partners if partners.is_empty() => unexplained.push(noun),
                partners => sentences.push(heading(&format!(
                    "{noun} acts only with {partners}, so it has no worth alone."
                ))),
            }
        }
        if !unexplained.is_empty() {
            sentences.push(format!(
                "What was tried of {} changes none of these figures. It may still count in other \
                 encounters, or in other ways.",
                listed(unexplained),
            ));
        }
        sentences
    }

    fn unstepped_inputs(&self) -> Option<String> {
        let nouns = self.unstepped.iter();
        let nouns = listed(nouns.map(|name| self.lexicon.rules[0].definite_noun(name)));
        (!nouns.is_empty()).then(|| {
            format!(
                "There is no one value of {nouns} to take a step from. Try some values instead."
            )
        })
    }

    /// Each rule is set against those above it, the strongest first.
    fn relations(&self) -> Vec<String> {
        let mut order = self.ranking.in_order(self.by);
        order.retain(|&rule| self.entrant(rule).partners.is_none());
        let mut related: IndexMap<(Relation, usize), Vec<usize>> = IndexMap::new();
        for (at, &rule) in order.iter().enumerate() {
            if let Some(key) = self.ranking.relation(rule, &order[..at]) {
                related.entry(key).or_default().push(rule);
            }
        }
        // That a bonus is never worse than none goes without saying.
        let is_obvious = self.is_of_one_rule();
        related.retain(|(relation, _), _| !(is_obvious && *relation == Relation::NeverBetter));
        related.sort_by_key(|(relation, _), _| *relation);
        let mut sentences = Vec::new();
        for alike in Vec::from_iter(related).chunk_by(|(one, _), (next, _)| one.0 == next.0) {
            for ((relation, other), rules) in alike.iter().take(MOST_SAID) {
                let names = match rules.len() {
                    3.. if rules.len() + 1 == order.len() => "the others".into(),
                    _ => self.some_names(rules),
                };
                let [is, has, plays] = match rules.len() {
                    1 => ["is", "has", "plays"],
                    _ => ["are", "have", "play"],
                };
                let other = self.name(*other);
                sentences.push(heading(&match relation {
                    Relation::Same => {
                        format!("{names} {has} the same figures as {other} throughout.")
                    }
                    Relation::Alike => format!("{names} {plays} almost like {other} throughout."),
                    Relation::NeverBetter => {
                        format!(
                            "{names} {is} never better than {other}, in any of these encounters."
                        )
                    }
                }));
            }
        }
        sentences
    }
}
