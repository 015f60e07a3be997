//! The names and terms in which some rules are spoken of together.

use crate::rule::{Rule, Words, heading};
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::compare::Pair;
use crate::study::sweep::Sweep;
use crate::text::{listed, same_name};

pub struct Lexicon<'r> {
    pub rules: Vec<&'r Rule>,
    /// A term is the rules' own only if they all use it.
    pub words: Words,
    /// In a fight of some length creatures come back, so the removed are those of its last round.
    pub is_of_fight: bool,
    names: Vec<String>,
}

impl<'r> Lexicon<'r> {
    pub fn new(rules: impl IntoIterator<Item = &'r Rule>) -> Self {
        let rules: Vec<&Rule> = rules.into_iter().collect();
        Self {
            words: shared_words(&rules),
            is_of_fight: false,
            names: distinct_names(&rules),
            rules,
        }
    }

    pub fn of_sweeps(sweeps: impl IntoIterator<Item = &'r Sweep>) -> Self {
        let sweeps = Vec::from_iter(sweeps);
        Self::new(sweeps.iter().map(|sweep| &*sweep.rule)).over(&sweeps[0].cells)
    }

    /// For speaking of the figures of this grid.
    pub fn over(self, cells: &Cells) -> Self {
        Self {
            is_of_fight: cells.axis(&AxisName::Fight).is_some(),
            ..self
        }
    }

    /// The base is rule 0, and the other is rule 1.
    pub fn of_pair(pair: &'r Pair) -> Self {
        Self::of_sweeps(pair.sweeps())
    }

    /// For the middle of a sentence: `the d20 with a destroy margin of 3`.
    pub fn name(&self, rule: usize) -> &str {
        &self.names[rule]
    }

    /// For the head of a column or the key of a chart: `d20`.
    pub fn label(&self, rule: usize) -> String {
        let name = self.name(rule);
        let bare = name.strip_prefix("the ").unwrap_or(name);
        heading(&bare.replace(['“', '”'], ""))
    }

    /// Such as `the d6 and the d20`.
    pub fn all(&self) -> String {
        listed(&self.names)
    }

    /// The first rule that has this input or value, which is then the one to word it.
    pub fn owner(&self, name: &str) -> &'r Rule {
        let mut rules = self.rules.iter();
        let owner = rules.find(|rule| rule.definitions.contains_key(name));
        owner.unwrap_or(&self.rules[0])
    }

    /// The title of the outcome with this name.
    pub fn outcome(&self, name: &str) -> String {
        let title = |rule: &&Rule| {
            let mut outcomes = rule.outcomes.iter().chain(&rule.each_outcomes);
            let outcome = outcomes.find(|outcome| same_name(&outcome.name, name))?;
            Some(rule.outcome_title(outcome))
        };
        self.rules
            .iter()
            .find_map(title)
            .unwrap_or_else(|| name.into())
    }

    /// What those that an attempt removes are called: `turned or destroyed`.
    pub fn removed(&self) -> String {
        match self.has_usual_fates() {
            true => "turned or destroyed".into(),
            false => "affected".into(),
        }
    }

    /// The same of those that have not come back, in a fight.
    pub fn still_removed(&self) -> &'static str {
        match self.has_usual_fates() {
            true => "still away or destroyed",
            false => "still affected",
        }
    }

    /// What the metric `removed` counts, in a fight.
    pub fn in_last_round(&self) -> String {
        format!("{} in the last round", self.still_removed())
    }

    fn has_usual_fates(&self) -> bool {
        let usual = Words::default();
        self.words.turned == usual.turned && self.words.destroyed == usual.destroyed
    }

    /// Such as `stunned`, if that is all that one of the rules does to creatures.
    pub fn only_effect(&self) -> Option<String> {
        self.rules.iter().find_map(|rule| rule.only_effect())
    }

    /// `1 creature`, `10 creatures`. The number is as it is to be shown.
    pub fn creatures(&self, number: &str) -> String {
        match number {
            "1" => format!("1 {}", self.words.creature),
            _ => format!("{number} {}", self.words.creatures),
        }
    }
}

fn shared_words(rules: &[&Rule]) -> Words {
    let mut words = Words::default();
    let shared = |term: fn(&Words) -> &String| {
        let first = term(&rules[0].words);
        match rules.iter().all(|rule| term(&rule.words) == first) {
            true => first.clone(),
            false => term(&Words::default()).clone(),
        }
    };
    words.priest = shared(|words| &words.priest);
    words.creature = shared(|words| &words.creature);
    words.creatures = shared(|words| &words.creatures);
    words.level = shared(|words| &words.level);
    words.turn = shared(|words| &words.turn);
    words.turned = shared(|words| &words.turned);
    words.destroyed = shared(|words| &words.destroyed);
    words
}

/// Rules with one title are told apart by their files, or failing that by their order.
fn distinct_names(rules: &[&Rule]) -> Vec<String> {
    let called: Vec<String> = rules.iter().map(|rule| rule.called()).collect();
    let name = |(index, rule): (usize, &&Rule)| {
        let namesakes = (0..rules.len()).filter(|&other| called[other] == called[index]);
        let namesakes: Vec<usize> = namesakes.collect();
        let twins = namesakes.iter();
        let twins = twins.filter(|&&other| rules[other].name == rule.name);
        match (namesakes.len(), twins.count()) {
            (1, _) => called[index].clone(),
            (_, 1) if !rule.name.contains(':') => format!("{} ({})", called[index], rule.name),
            _ => format!("{} (rule {})", called[index], index + 1),
        }
    };
    rules.iter().enumerate().map(name).collect()
}
