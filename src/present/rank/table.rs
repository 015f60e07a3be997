//! The standings: a row for each rule.

use super::{Entrant, StandingsWriter};
use crate::error::Error;
use crate::metric::Metric;
use crate::present::figure::{self, DASH, scale};
use crate::present::metrics::MetricWords;
use crate::render::document::{Entry, Tabular, Tone};
use crate::rule::{RuleChange, heading};
use crate::study::luck;
use crate::study::rank::Score;
use crate::text::listed;

/// More changes than this are only counted.
const MOST_CHANGES: usize = 5;
/// In levels.
const WELL_OVER: f64 = 0.2;
/// Marks a worth that does not go with its rank.
pub const AT_ODDS: &str = "†";

impl StandingsWriter<'_> {
    pub(super) fn table(&self) -> Tabular {
        let has_titles = !self.is_of_one_rule();
        let has_worth = self.ranking.has_baseline;
        let mut header = vec!["Rank".to_string()];
        header.extend(has_titles.then(|| "Rule".into()));
        header.push("What it changes".into());
        let labels = header.len();
        header.extend(has_worth.then(|| format!("Worth in {}s", self.lexicon.words.level)));
        // The figure that gives the order comes first.
        let mut metrics = Vec::from_iter(0..self.ranking.metrics.len());
        metrics.sort_by_key(|&metric| metric != self.by);
        let column =
            |&metric: &usize| MetricWords::column(&self.ranking.metrics[metric], &self.lexicon);
        header.extend(metrics.iter().map(column));

        let places = self.telling_places();
        let row = |entrant: &Entrant| {
            let rule = match &entrant.place {
                Ok(rule) => *rule,
                Err(error) => return self.failed_row(entrant, error),
            };
            let score = &self.scores()[rule];
            let mut row = vec![Entry::from(self.rank(score))];
            row.extend(has_titles.then(|| self.distinct_title(rule).into()));
            row.push(self.what_it_changes(rule).into());
            row.extend(has_worth.then(|| self.worth(entrant, rule)));
            for &at in &metrics {
                let metric = &self.ranking.metrics[at];
                let places = if at == self.by {
                    places
                } else {
                    usual_places(metric)
                };
                row.push(mean(&self.ranking.scores[at][rule], metric, places));
            }
            if score.rank == 1 && self.scores().iter().any(|other| other.rank > 1) {
                let figures = row[labels..].iter_mut().take(1 + usize::from(has_worth));
                figures.for_each(|entry| entry.tone = Tone::Marked);
            }
            row
        };
        let whole = |mut row: Vec<Entry>| {
            row.resize(header.len(), Entry::default());
            row
        };
        let rows: Vec<_> = self.in_order().into_iter().map(row).map(whole).collect();
        Tabular::new("", &header, labels, rows)
    }

    fn failed_row(&self, entrant: &Entrant, error: &Error) -> Vec<Entry> {
        let why = format!("Not ranked: {}", error.cause());
        match self.is_of_one_rule() {
            true => vec![DASH.into(), format!("{}. {why}", entrant.title).into()],
            false => vec![DASH.into(), entrant.title.as_str().into(), why.into()],
        }
    }

    /// `2=` if it is shared.
    fn rank(&self, score: &Score) -> String {
        let alike = self
            .scores()
            .iter()
            .filter(|other| other.rank == score.rank);
        let sign = if alike.count() > 1 { "=" } else { "" };
        format!("{}{sign}", score.rank)
    }

    /// Two files with one title are told apart by their names.
    fn distinct_title(&self, rule: usize) -> String {
        let own = self.lexicon.rules[rule];
        let mut others = self.lexicon.rules.iter();
        match others.any(|other| other.title == own.title && !other.has_files_of(own)) {
            true => format!("{} ({})", heading(&own.title), own.name),
            false => heading(&own.title),
        }
    }

    fn what_it_changes(&self, rule: usize) -> String {
        let own = self.lexicon.rules[rule];
        let base = Some(self.lexicon.rules[0]).filter(|_| self.ranking.has_baseline);
        if base.is_some() && rule == 0 {
            return match own.settings_in_words() {
                Some(settings) => format!("The baseline, {settings}"),
                None => "The baseline".into(),
            };
        }
        if self.entrant(rule).variation.is_some() {
            return heading(&self.name(rule));
        }
        let said = |changes: Vec<RuleChange>| in_a_row(own.changes_in_words(&changes));
        if let Some(changes) = base.and_then(|base| own.changes_from(base)) {
            return heading(&said(changes).unwrap_or("nothing".into()));
        }
        match (own.parent_title(), said(own.changes())) {
            _ if own.is_built_in() => "A system of its own".into(),
            (Some(parent), Some(changes)) if parent == own.title => heading(&changes),
            (Some(parent), Some(changes)) => format!("“{parent}”, with {changes}"),
            (Some(parent), None) if parent != own.title => format!("The same as “{parent}”"),
            _ => "A system of its own".into(),
        }
    }

    fn worth(&self, entrant: &Entrant, rule: usize) -> Entry {
        let score = &self.scores()[rule];
        match (&entrant.partners, score.worth) {
            (Some(partners), _) if !partners.is_empty() => "not alone".into(),
            (Some(_), _) => "none here".into(),
            (None, None) => DASH.into(),
            (None, Some(worth)) => {
                let about = if score.is_estimated && rule > 0 {
                    "≈"
                } else {
                    ""
                };
                let shown = figure::signed(figure::round(worth, 1), 1);
                let shown = match shown.as_str() {
                    "0" if worth != 0.0 => "≈0".into(),
                    _ => format!("{about}{shown}"),
                };
                match self.is_at_odds(rule) {
                    true => format!("{shown}{AT_ODDS}").into(),
                    false => Entry::figure(shown, worth),
                }
            }
        }
    }

    /// Whether a rule's worth points the other way from its mean, or is well over that of a rule
    /// that ranks above it.
    pub(super) fn is_at_odds(&self, rule: usize) -> bool {
        let is_contrary = |score: &Score| {
            let ways = score.worth.zip(score.advantage);
            ways.is_some_and(|(worth, ahead)| figure::round(worth, 1) * ahead.mean < 0.0)
        };
        let own = &self.scores()[rule];
        let overtakes = |other: &Score| {
            let worths = own.worth.zip(other.worth);
            other.rank < own.rank
                && !is_contrary(other)
                && worths.is_some_and(|(own, others)| own - others >= WELL_OVER)
        };
        is_contrary(own) || rule > 0 && self.scores().iter().any(overtakes)
    }

    /// As few decimal places as show every difference in rank, within reason.
    fn telling_places(&self) -> i32 {
        let order = self.ranking.in_order(self.by);
        let metric = self.metric();
        let tells = |places: &i32| {
            order.windows(2).all(|pair| {
                let [one, next] = [pair[0], pair[1]].map(|rule| &self.scores()[rule]);
                let shown = |score: &Score| figure::shown(&score.mean, metric.is_chance(), *places);
                one.rank == next.rank || shown(one) != shown(next)
            })
        };
        let usual = usual_places(metric);
        (usual..usual + 2).find(tells).unwrap_or(usual + 2)
    }
}

fn usual_places(metric: &Metric) -> i32 {
    i32::from(!metric.is_chance())
}

fn mean(score: &Score, metric: &Metric, places: i32) -> Entry {
    let shown = figure::with_unit(&score.mean, metric, places);
    let is_rounded_estimate = luck::margin(&score.mean).is_some() && !shown.starts_with(['<', '>']);
    let about = if is_rounded_estimate { "≈" } else { "" };
    let value = score.mean.value().unwrap_or_default() * scale(metric);
    Entry::figure(format!("{about}{shown}"), value)
}

/// `None` if there are none.
fn in_a_row(mut changes: Vec<String>) -> Option<String> {
    if changes.len() > MOST_CHANGES {
        let more = changes.split_off(MOST_CHANGES - 1).len();
        changes.push(format!("{more} more changes"));
    }
    let is_compound = |change: &String| change.contains([',', ':']) || change.contains(" and ");
    match changes.iter().any(is_compound) {
        true => Some(changes.join("; ")),
        false => Some(listed(changes)).filter(|said| !said.is_empty()),
    }
}
