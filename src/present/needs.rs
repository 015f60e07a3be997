//! What the priest must roll, in sentences.

use std::collections::{BTreeSet, HashSet};

use super::legend::LegendLine;
use crate::number::{Number, printed};
use crate::rule::{Foe, Outcome, Rule, Scope, Situation};
use crate::study::cells::Cells;
use crate::study::check::Check;
use crate::study::faces::Needs;
use crate::study::stretch::{Call, Stretch};
use crate::text::{listed, with_article};

/// An outcome that is spread over more runs than this is not worth listing.
const MOST_RUNS: usize = 6;

/// One check, with what its totals lead to.
pub struct Needed<'a> {
    pub rule: &'a Rule,
    pub cells: &'a Cells,
    pub check: &'a Check,
    pub stretches: &'a [Stretch],
}

impl Needed<'_> {
    /// What succeeds, what destroys, and what has some other result.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.to_succeed());
        sentences.extend(self.other_results());
        sentences
    }

    fn to_succeed(&self) -> Option<String> {
        let target = self.check.target()?;
        let words = &self.rule.words;
        let roll = self.rule.describe_within(self.cells.scope()).roll()?;
        let success = match target.success {
            Needs::Never if self.is_out_of_reach() => {
                return Some(format!("No roll of {roll} reaches any of them."));
            }
            Needs::Never if self.other_results().is_empty() => {
                return Some(format!("No roll of {roll} succeeds."));
            }
            Needs::Never => return Some(format!("The {} rolls {roll}.", words.priest)),
            Needs::Always => format!("Any roll of {roll} succeeds"),
            needs => format!("The {} needs {} on {roll}", words.priest, self.reach(needs)),
        };
        let destroyed = format!("{} are {}", words.creatures, words.destroyed);
        Some(match target.destroy {
            Needs::Never => format!("{success}."),
            same if same == target.success => format!("{success}, and {destroyed}."),
            needs => format!("{success}; on {}, {destroyed}.", self.reach(needs)),
        })
    }

    /// Whether a success can be rolled, but has nothing left for these creatures.
    fn is_out_of_reach(&self) -> bool {
        let mut possible = self.stretches.iter().flat_map(|stretch| &stretch.outcomes);
        let never = self.check.target().map(|it| it.success) == Some(Needs::Never);
        never && possible.any(|&outcome| self.rule.outcomes[outcome].removes())
    }

    /// The outcomes that remove none, but are not failures.
    fn other_results(&self) -> Vec<String> {
        let rule = self.rule;
        let describer = rule.describe_within(self.cells.scope());
        let mut sentences = Vec::new();
        for (index, outcome) in rule.outcomes.iter().enumerate() {
            let Some(totals) = self.totals(index).filter(|_| !outcome.removes()) else {
                continue;
            };
            let step = describer.step(outcome);
            let states = step.map_or(Vec::new(), |step| describer.states(&step));
            if !states.is_empty() {
                let creatures = &rule.words.creatures;
                sentences.push(format!("On {totals}, {creatures} are {}.", listed(states)));
            }
        }
        sentences
    }

    /// Whether [`Self::sentences`] leave out some difference between the outcomes.
    pub fn has_more_to_tell(&self) -> bool {
        let possible = self.stretches.iter().flat_map(|stretch| &stretch.outcomes);
        let possible: BTreeSet<&usize> = possible.collect();
        let effect = |index: &&usize| {
            let outcome = &self.rule.outcomes[**index];
            self.rule
                .counted()
                .find(|key| outcome.sets.contains_key(key))
        };
        let effects: HashSet<_> = possible.iter().map(effect).collect();
        let is_untold = self.check.target().is_none() || self.is_out_of_reach();
        possible.len() > 1 && (is_untold || effects.len() < possible.len())
    }

    /// Such as `Critical on 1 to 6; normal on 7 to 19.`
    pub fn by_outcome(&self) -> Option<String> {
        let mut parts = Vec::new();
        for (index, outcome) in self.rule.outcomes.iter().enumerate() {
            if let Some(totals) = self.totals(index) {
                let title = match parts.is_empty() {
                    true => self.rule.outcome_title(outcome),
                    false => in_sentence(self.rule, outcome),
                };
                parts.push(format!("{title} on {totals}"));
            }
        }
        (!parts.is_empty()).then(|| parts.join("; ") + ".")
    }

    /// The totals that are sure to give an outcome, with no further roll.
    pub fn totals(&self, outcome: usize) -> Option<String> {
        let is_sure = |stretch: &&Stretch| {
            stretch.calls_for.is_none() && stretch.outcomes == BTreeSet::from([outcome])
        };
        let runs = self.stretches.iter().filter(is_sure);
        let runs: Vec<String> = runs.map(|run| self.run(run.low, run.high)).collect();
        (1..=MOST_RUNS).contains(&runs.len()).then(|| listed(runs))
    }

    /// The totals that do not settle the outcome, unless none does.
    pub fn unsettled(&self) -> Vec<String> {
        let is_open = |stretch: &Stretch| stretch.calls_for.is_some() || stretch.outcomes.len() > 1;
        let is_alike = |one: &Stretch, other: &Stretch| {
            is_open(one) == is_open(other) && one.calls_for == other.calls_for
        };
        let runs = self.stretches.chunk_by(is_alike);
        let runs: Vec<&[Stretch]> = runs.filter(|run| is_open(&run[0])).collect();
        if runs.len() > MOST_RUNS || self.stretches.iter().all(is_open) {
            return Vec::new();
        }
        let sentence = |run: &[Stretch]| {
            let totals = self.run(run[0].low, run[run.len() - 1].high);
            match &run[0].calls_for {
                Some(call) => format!("A roll of {totals} calls for {}.", self.call(call)),
                None => format!("On {totals}, other dice decide."),
            }
        };
        runs.into_iter().map(sentence).collect()
    }

    fn call(&self, call: &Call) -> String {
        match self.rule.definitions.contains_key(&call.name) {
            true => {
                let noun = with_article(&self.rule.noun(&call.name));
                format!("{noun} ({})", call.dice)
            }
            false => format!("another roll ({})", call.dice),
        }
    }

    fn reach(&self, needs: Needs) -> String {
        let [lowest, highest] = self.ends();
        match needs {
            Needs::AtLeast(least) => self.run(least, highest),
            Needs::AtMost(most) if most > lowest => format!("{} or less", printed(most)),
            Needs::AtMost(most) => printed(most),
            Needs::Between(low, high) => self.run(low, high),
            Needs::Never | Needs::Always => self.run(lowest, highest),
        }
    }

    fn run(&self, low: Number, high: Number) -> String {
        let [lowest, highest] = self.ends();
        if low == high {
            printed(low)
        } else if high == highest && low > lowest {
            format!("{}+", printed(low))
        } else {
            format!("{} to {}", printed(low), printed(high))
        }
    }

    fn ends(&self) -> [Number; 2] {
        let faces = &self.check.faces;
        [faces[0].total, faces[faces.len() - 1].total]
    }
}

/// What each creature of one kind must roll, if creatures have outcomes of their own.
pub fn of_each(rule: &Rule, cells: &Cells, foe: &Foe) -> Vec<String> {
    let describer = rule.describe_within(Scope::only(Situation {
        foes: vec![*foe],
        ..cells.situation(0).0
    }));
    let mut steps = describer.steps();
    steps.retain(|step| step.is_each);
    // An outcome that does nothing is told only before another, which says “Otherwise”.
    let last = steps
        .iter()
        .rposition(|it| !describer.amounts(it).is_empty());
    steps.truncate(last.map_or(0, |last| last + 1));
    let sentence = |step| {
        let mut line = LegendLine::outcome(rule, &describer, step, true);
        line.sentences
            .truncate(describer.amounts(step).len().max(1));
        line.when.is_some().then(|| line.meaning())
    };
    describer.with_terms(steps.iter().filter_map(sentence).collect())
}

/// An outcome's title, without the capital that a heading gives it.
pub fn in_sentence(rule: &Rule, outcome: &Outcome) -> String {
    let title = rule.outcome_title(outcome);
    let mut letters = title.chars();
    match letters.next() {
        Some(first) if letters.clone().next().is_some_and(char::is_lowercase) => {
            first.to_lowercase().chain(letters).collect()
        }
        _ => title,
    }
}
