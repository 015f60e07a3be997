//! What the table of means does not show.

use indexmap::IndexMap;

use super::StandingsWriter;
use crate::present::place::{self, MOST_LISTED};
use crate::rule::heading;
use crate::study::axis::{AxisName, Points};
use crate::study::rank::order::{LeadingRun, Relation};
use crate::study::region::is_run;
use crate::text::listed;

/// The most sentences or clauses of one kind.
const MOST_SAID: usize = 5;

impl StandingsWriter<'_> {
    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.leads_by_level());
        remarks.extend(self.upsets());
        remarks.extend(self.idle_inputs());
        remarks.extend(self.unstepped_inputs());
        remarks.extend(self.relations());
        remarks
    }

    fn best(&self, rules: &[usize]) -> String {
        let verb = if rules.len() == 1 { "is" } else { "are" };
        let best = match self.metric().is_kindness() {
            true => "best",
            false => "highest",
        };
        format!("{} {verb} {best}", self.some_names(rules))
    }

    fn leads_by_level(&self) -> Option<String> {
        let all = self.ranking.leading_runs(self.by);
        let mut leaders: IndexMap<&[usize], Vec<&LeadingRun>> = IndexMap::new();
        for run in &all {
            leaders.entry(&run.rules).or_default().push(run);
        }
        let (level, levels) = (&self.lexicon.words.level, &self.ranking.levels);
        let span = |run: &&LeadingRun| match run.levels.clone().into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first} to {last}"),
        };
        let clause = |(rules, runs): (&&[usize], &Vec<&LeadingRun>)| {
            let (first, last) = runs[0].levels.clone().into_inner();
            let when = match runs.len() {
                1 if first == last => format!("at {level} {first}"),
                1 if first == levels[0] => format!("to {level} {last}"),
                1 if Some(&last) == levels.last() => format!("from {level} {first}"),
                _ => format!("at {level}s {}", listed(runs.iter().map(span))),
            };
            let is_shared = runs.iter().any(|run| run.is_shared);
            let or_equal = if is_shared { " or equal" } else { "" };
            format!("{}{or_equal} {when}", self.best(rules))
        };
        let clauses = Vec::from_iter(leaders.iter().map(clause));
        let is_worth_saying = (2..=MOST_SAID).contains(&clauses.len());
        is_worth_saying.then(|| format!("The order changes: {}.", clauses.join("; ")))
    }

    /// Along each other axis, where the strongest rule is beaten.
    fn upsets(&self) -> Vec<String> {
        let cells = self.ranking.cells();
        let mut sentences = Vec::new();
        for (axis, values) in cells.axes.iter().enumerate() {
            if values.name == AxisName::Level || matches!(values.points, Points::Group(_)) {
                continue;
            }
            let clause = |(rules, places): (Vec<usize>, Vec<usize>)| {
                let place = place::within(cells, vec![(axis, places)], &self.lexicon);
                format!("{} {place}", self.best(&rules))
            };
            let upsets = self.ranking.upsets(self.by, axis).into_iter();
            // A long list would be given by its ends, which would claim those between them too.
            let upsets = upsets.filter(|(_, places)| places.len() <= MOST_LISTED || is_run(places));
            let clauses = Vec::from_iter(upsets.take(MOST_SAID).map(clause));
            if !clauses.is_empty() {
                sentences.push(heading(&format!("{}.", clauses.join("; "))));
            }
        }
        sentences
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
        (!nouns.is_empty()).then(|| format!("Not tried, for want of a fixed value: {nouns}."))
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
                let claim = match relation {
                    Relation::Same => format!("{has} the same figures as {other} throughout"),
                    Relation::Alike => format!("{plays} almost like {other} throughout"),
                    Relation::NeverBetter => {
                        format!("{is} never better than {other}, in any of these encounters")
                    }
                };
                sentences.push(heading(&format!("{names} {claim}.")));
            }
        }
        sentences
    }
}
