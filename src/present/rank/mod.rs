//! Rules in order of strength: a conclusion, one table, a chart and a few remarks.

mod chart;
mod conclusion;
pub mod headline;
mod levels;
mod remarks;
mod table;

use indexmap::IndexMap;

use super::lexicon::Lexicon;
use super::metrics::MetricWords;
use super::{data, defaults, place};
use crate::error::Result;
use crate::metric::Metric;
use crate::notes;
use crate::render::chart::Chart;
use crate::render::document::{Block, Document, List, Rich, Tabular};
use crate::render::records::{Field, Record};
use crate::study::luck;
use crate::study::rank::variation::Variation;
use crate::study::rank::{Ranking, Score};
use crate::study::sweep::Sweep;
use crate::text::listed_up_to;
use table::AT_ODDS;

#[rustfmt::skip]
const COLUMNS: [&str; 10] = [
    "rule", "metric", "mean", "difference", "least", "most", "levels", "rank", "estimated", "assumed",
];

/// A rule that was put forward.
pub struct Entrant {
    /// As it was named in the question, with any setting that was tried.
    pub spec: String,
    /// As data names it.
    pub name: String,
    /// What people call it, should it not be ranked.
    pub title: String,
    /// What was tried, if the ranking made it from the baseline.
    pub variation: Option<Variation>,
    /// If nothing that was tried of its input changes a figure, the steps with which that input acts.
    pub partners: Option<Vec<Variation>>,
    /// Its place among the ranking's sweeps, or why it has none.
    pub place: Result<usize>,
}

impl Entrant {
    /// For a ranking from which no rule was left out.
    pub fn each_of(ranking: &Ranking) -> Vec<Self> {
        let entrant = |(place, sweep): (usize, &Sweep)| Self {
            spec: sweep.rule.name.clone(),
            name: sweep.rule.name.clone(),
            title: sweep.rule.title.clone(),
            variation: None,
            partners: None,
            place: Ok(place),
        };
        ranking.sweeps.iter().enumerate().map(entrant).collect()
    }
}

/// The answer in its parts, for a page that lays them out itself.
pub struct Standings {
    pub conclusion: Rich,
    pub table: Tabular,
    /// One for each row of the table.
    pub rows: Vec<StandingsRow>,
    /// `None` at a single level.
    pub chart: Option<Chart>,
    pub remarks: Vec<Block>,
}

#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StandingsRow {
    /// As it was named, with any setting that was tried.
    pub rule: String,
    pub title: String,
    /// What was tried, if anything.
    pub settings: Vec<(String, String)>,
}

/// A ranking, ready to be told.
pub struct StandingsWriter<'a> {
    ranking: &'a Ranking,
    entrants: &'a [Entrant],
    /// The inputs that could not be given a step, where the others were.
    pub unstepped: &'a [String],
    /// The place of the metric that puts the rules in order.
    by: usize,
    words: MetricWords,
    lexicon: Lexicon<'a>,
}

impl<'a> StandingsWriter<'a> {
    pub fn new(ranking: &'a Ranking, entrants: &'a [Entrant], by: &Metric) -> Self {
        let lexicon = Lexicon::of_sweeps(&ranking.sweeps);
        let mut metrics = ranking.metrics.iter();
        Self {
            ranking,
            entrants,
            unstepped: &[],
            by: metrics.position(|metric| metric == by).unwrap_or(0),
            words: MetricWords::of(by, &lexicon),
            lexicon,
        }
    }

    pub fn standings(&self) -> Standings {
        let row = |entrant: &Entrant| StandingsRow {
            rule: entrant.spec.clone(),
            title: match entrant.place {
                Ok(rule) => self.lexicon.rules[rule].full_title(),
                Err(_) => entrant.title.clone(),
            },
            settings: (entrant.variation.iter())
                .map(|(name, setting)| (name.clone(), setting.exactly()))
                .collect(),
        };
        let remarks = Some(self.remarks()).filter(|remarks| !remarks.is_empty());
        let remarks = remarks.map(|remarks| Block::List(List::bulleted(remarks)));
        let key = Block::Paragraph(self.key().into());
        Standings {
            conclusion: self.conclusion(),
            table: self.table(),
            rows: self.in_order().into_iter().map(row).collect(),
            chart: (self.ranking.levels.len() > 1).then(|| self.chart()),
            remarks: remarks.into_iter().chain([key]).collect(),
        }
    }

    /// With its notes, but not its chart, which is given back.
    pub fn add_to(&self, document: &mut Document) -> Option<Chart> {
        let standings = self.standings();
        document.paragraph(standings.conclusion);
        document.blocks.push(Block::Table(standings.table));
        document.blocks.extend(standings.remarks);
        document.list(self.notes());
        standings.chart
    }

    pub fn title(&self) -> String {
        match self.is_of_one_rule() {
            true => self.lexicon.rules[0].full_title() + ": what each change is worth",
            false => "Standings".into(),
        }
    }

    /// A note that holds for several rules is given once.
    pub fn notes(&self) -> Vec<String> {
        let mut holders: IndexMap<String, Vec<usize>> = IndexMap::new();
        for (rule, sweep) in self.ranking.sweeps.iter().enumerate() {
            for note in notes::for_reader(sweep) {
                holders.entry(note).or_default().push(rule);
            }
        }
        let sentence = |(note, rules): (String, Vec<usize>)| match rules.len() {
            all if all == self.ranking.sweeps.len() => note,
            _ => format!("Under {}: {note}", self.some_names(&rules)),
        };
        let mut notes = defaults::notes(&self.ranking.sweeps);
        notes.extend(holders.into_iter().map(sentence));
        notes
    }

    /// A row for each rule and metric, in the order given.
    pub fn records(&self) -> (Vec<String>, Vec<Record>) {
        let header = Vec::from(COLUMNS.map(String::from));
        let mut records = Vec::new();
        for entrant in self.entrants {
            let rule = entrant.place.as_ref().ok();
            let assumed = rule.map(|&rule| notes::brief_of_sweep(&self.ranking.sweeps[rule]));
            for (metric, scores) in self.ranking.metrics.iter().zip(&self.ranking.scores) {
                let mut record = vec![Field::text(&entrant.name), Field::text(metric.name())];
                if let Some(&rule) = rule {
                    record.extend(fields(&scores[rule], metric));
                }
                record.extend(assumed.as_deref().map(data::assumed_field));
                record.resize(header.len(), Field::Empty);
                records.push(record);
            }
        }
        data::without_unused_assumed(header, records)
    }

    /// What the figures are of.
    fn key(&self) -> String {
        let grid = place::whole_grid(self.ranking.cells(), &self.lexicon);
        let mut sentences = vec![format!("The figures are averages {grid}.")];
        if self.ranking.has_baseline {
            let (base, level) = (self.lexicon.name(0), &self.lexicon.words.level);
            sentences.push(format!(
                "Worth is how many more {level}s it takes to do as well under {base}."
            ));
            if self.scores().iter().any(|score| score.worth.is_none()) {
                sentences.push(format!(
                    "It has a dash where several {level}s do just as well, or none does."
                ));
            }
            if (0..self.scores().len()).any(|rule| self.is_at_odds(rule)) {
                sentences.push(format!(
                    "{AT_ODDS} marks a worth that goes against the rank. Rank goes by how far ahead a \
                     rule is, and worth by how long {base} takes to catch up, so a small lead is \
                     worth many {level}s where {base} improves slowly. Worth also skips any {level} \
                     whose result {base} never gives, or gives at several {level}s."
                ));
            }
        }
        let mut means = self.ranking.scores.iter().flatten();
        if means.any(|score| luck::margin(&score.mean).is_some()) {
            sentences.push(
                "Figures with ≈ are simulated, and rules that the trials cannot tell apart share a rank."
                    .into(),
            );
        }
        sentences.join(" ")
    }

    fn metric(&self) -> &'a Metric {
        &self.ranking.metrics[self.by]
    }

    /// In the metric that puts the rules in order.
    fn scores(&self) -> &'a [Score] {
        &self.ranking.scores[self.by]
    }

    /// The strongest first, and last those that have no figures.
    fn in_order(&self) -> Vec<&'a Entrant> {
        let rank = |rule: &usize| self.scores()[*rule].rank;
        let mut entrants = Vec::from_iter(self.entrants);
        entrants.sort_by_key(|entrant| entrant.place.as_ref().map_or(usize::MAX, rank));
        entrants
    }

    /// Whether the ranking made the rules itself, from the baseline.
    fn is_of_one_rule(&self) -> bool {
        let mut entrants = self.entrants.iter();
        entrants.any(|entrant| entrant.variation.is_some())
    }

    fn entrant(&self, rule: usize) -> &'a Entrant {
        let mut entrants = self.entrants.iter();
        let entrant = entrants.find(|entrant| entrant.place.as_ref().ok() == Some(&rule));
        entrant.expect("each sweep is an entrant's")
    }

    /// For the middle of a sentence. What the ranking made goes by its setting alone.
    fn name(&self, rule: usize) -> String {
        match &self.entrant(rule).variation {
            Some((name, value)) => self.lexicon.rules[0].setting_in_words(name, value),
            None => self.lexicon.name(rule).into(),
        }
    }

    fn some_names(&self, rules: &[usize]) -> String {
        const MOST_NAMED: usize = 3;
        listed_up_to(MOST_NAMED, rules.iter().map(|&rule| self.name(rule)))
    }
}

fn fields(score: &Score, metric: &Metric) -> [Field; 7] {
    let lead = score.advantage;
    [
        match metric.is_chance() {
            true => data::chance(&score.mean),
            false => data::number(score.mean.value()),
        },
        data::number(lead.map(|lead| lead.mean)),
        data::number(lead.map(|lead| lead.least)),
        data::number(lead.map(|lead| lead.most)),
        data::number(score.worth),
        Field::of(score.rank),
        Field::of(score.is_estimated),
    ]
}
