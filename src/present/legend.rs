//! A rule in words: what each result does, its limits, and the terms that those use.

use super::repeats::OwnText;
use crate::render::document::{Rich, StyledText};
use crate::rule::{Describer, Glossary, LiveOutcome, Rule, lead_into};
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::text::{capital, listed};
use indexmap::{IndexMap, IndexSet};

/// Terms and their meanings.
pub type Lines = Vec<(String, String)>;

/// A line of a legend, in sentences that can each be left out.
pub struct LegendLine {
    pub term: String,
    pub when: Option<String>,
    pub sentences: Vec<String>,
}

impl LegendLine {
    pub fn new(term: &str, sentences: Vec<String>) -> Self {
        Self {
            term: term.into(),
            when: None,
            sentences,
        }
    }

    /// An outcome's name, and what it does after its condition.
    pub fn outcome(
        rule: &Rule,
        describer: &Describer,
        step: &LiveOutcome,
        states_condition: bool,
    ) -> Self {
        let mut sentences = describer.does(step);
        if sentences.is_empty() {
            sentences.push(match step.is_each {
                true => format!("The {} is not affected.", rule.words.creature),
                false => "Nothing happens.".into(),
            });
        }
        Self {
            term: rule.outcome_title(step.outcome),
            when: states_condition.then(|| describer.when(step)).flatten(),
            sentences,
        }
    }

    pub fn meaning(&self) -> String {
        let sentences = self.sentences.join(" ");
        match &self.when {
            Some(when) => lead_into(when, &sentences),
            None => sentences,
        }
    }
}

/// The limits on targets and attempts.
pub fn limits(describer: &Describer) -> [LegendLine; 4] {
    [
        LegendLine::new("Hit points", describer.wounds()),
        LegendLine::new("Targets", describer.targets()),
        LegendLine::new("Mixed groups", describer.mixed_groups()),
        LegendLine::new("Attempts", describer.attempts()),
    ]
}

/// Some lines, and then the terms that they use. It leaves out what the rule's own text has said,
/// if that is on the same page.
pub fn explained(
    describer: &Describer,
    mut lines: Vec<LegendLine>,
    text: Option<&OwnText>,
) -> Glossary {
    for line in &mut lines {
        let is_said = |sentence: &String| text.is_some_and(|text| text.says(&line.term, sentence));
        line.sentences.retain(|sentence| !is_said(sentence));
        line.when.take_if(|when| is_said(when));
    }
    lines.retain(|line| !line.sentences.is_empty());
    let lines = lines.iter().map(|line| (line.term.clone(), line.meaning()));
    let mut lines: Lines = lines.collect();
    let said = Vec::from_iter(lines.iter().map(|(_, meaning)| meaning.to_lowercase())).join(" ");
    let glossary = describer.glossary(|words| said.contains(&words.to_lowercase()));
    let is_new = |(term, meaning): &(String, String)| {
        let mut sentences = meaning.split_inclusive(". ");
        text.is_none_or(|text| !sentences.all(|sentence| text.says(term, sentence)))
    };
    lines.extend(glossary.lines.into_iter().filter(is_new));
    Glossary { lines, ..glossary }
}

/// The outcomes and the limits. With `has_targets` on the page, the conditions are left out
/// wherever those already tell the outcomes apart.
pub fn results(rule: &Rule, cells: &Cells, has_targets: bool, text: Option<&OwnText>) -> Glossary {
    let describer = rule.describe_within(cells.scope());
    let steps = describer.steps();
    let first_state = |step| describer.states(step).into_iter().next();
    let states: std::collections::HashSet<_> = steps.iter().map(first_state).collect();
    let states_conditions = !has_targets || states.len() < steps.len();
    let line = |step| LegendLine::outcome(rule, &describer, step, states_conditions);
    let mut lines: Vec<_> = steps.iter().map(line).collect();
    if !has_targets {
        let creature = &rule.words.creature;
        let own = format!("Each {creature} has its own result, with its own dice.");
        let own = describer.rolls_for_each().then_some(own);
        let rolls = describer.opening().into_iter().chain(own);
        lines.insert(0, LegendLine::new("Roll", rolls.collect()));
    }
    lines.extend(limits(&describer));
    explained(&describer, lines, text)
}

/// One legend for several rules. What they all say is said once.
pub fn shared(legends: Vec<(String, Lines)>) -> Lines {
    let mut owners: IndexMap<(String, String), Vec<&str>> = IndexMap::new();
    for (rule, lines) in &legends {
        for line in lines {
            owners.entry(line.clone()).or_default().push(rule);
        }
    }
    let terms: IndexSet<String> = owners.keys().map(|(term, _)| term.clone()).collect();
    owners.sort_by_cached_key(|(term, _), _| terms.get_index_of(term));
    let line = |((term, meaning), rules): ((String, String), Vec<&str>)| match rules.len()
        >= legends.len()
    {
        true => (term, meaning),
        false => (term, format!("{}: {meaning}", capital(&listed(rules)))),
    };
    owners.into_iter().map(line).collect()
}

pub fn source_lead(rule: &Rule) -> &'static str {
    if rule.is_adapted {
        "Based on"
    } else {
        "Source"
    }
}

/// Where the rule comes from, and on what terms.
pub fn credit(rule: &Rule) -> Option<String> {
    let lead = source_lead(rule);
    match (rule.source.as_str(), rule.licence.as_str()) {
        ("", "") => None,
        ("", licence) => Some(format!("Licence: {licence}")),
        (source, "") => Some(format!("{lead}: {source}")),
        (source, licence) => Some(format!("{lead}: {source}; {licence}")),
    }
}

/// The readings that bear on some creature of the grid. The `late` ones bear only on what follows
/// the first attempt.
pub fn readings(rule: &Rule, cells: &Cells, wants_late: bool) -> Vec<String> {
    let creatures = cells.across(cells.axis(&AxisName::Creature).as_slice());
    let kinds = creatures
        .into_iter()
        .flat_map(|cell| cells.situation(cell).0.foes);
    let describer = rule.describe_within(cells.scope());
    describer.readings(wants_late, &Vec::from_iter(kinds))
}

/// The same in one line.
pub fn how_it_is_read(rule: &Rule, cells: &Cells, wants_late: bool) -> Option<String> {
    let readings = readings(rule, cells, wants_late).join(" ");
    (!readings.is_empty()).then(|| format!("How we read the rule: {readings}"))
}

/// Some words in bold, and then the rest.
pub fn led_by(lead: &str, rest: &str) -> Rich {
    Rich::from_iter([
        StyledText::bold(lead),
        StyledText::plain(format!(" {rest}")),
    ])
}
