//! The standings: a row for each rule.

use super::{Entrant, StandingsWriter};
use crate::metric::Metric;
use crate::present::builder::TableBuilder;
use crate::present::figure::{self, DASH};
use crate::present::metrics::MetricWords;
use crate::render::document::{Entry, Tabular, Tone};
use crate::rule::{ChangedPart, Rule, RuleChange, heading};
use crate::study::luck;
use crate::study::rank::Score;
use crate::text::{joined, listed, only_if};

/// More changes than this are only counted.
const MOST_CHANGES: usize = 5;
/// In levels.
const WELL_OVER: f64 = 0.2;
/// Marks a worth that does not go with its rank.
pub const AT_ODDS: &str = "†";

impl StandingsWriter<'_> {
    pub(super) fn table(&self) -> Tabular {
        let entrants = self.in_order();
        let mut table = TableBuilder::new(&entrants);
        table.labels("Rank", |entrant| match entrant.place {
            Ok(rule) => self.rank(&self.scores()[rule]),
            Err(_) => DASH.into(),
        });
        if !self.is_of_one_rule() {
            table.labels("Rule", |entrant| match entrant.place {
                Ok(rule) => self.distinct_title(rule),
                Err(_) => entrant.title.clone(),
            });
        }
        table.labels("What it changes", |entrant| match &entrant.place {
            Ok(rule) => self.what_it_changes(*rule),
            Err(error) => {
                let title = only_if(self.is_of_one_rule(), &entrant.title);
                joined([title, &format!("Not ranked: {}", error.cause())], ". ")
            }
        });
        if self.ranking.has_baseline {
            let heading = format!("Worth in {}s", self.lexicon.words.level);
            table.figures(&heading, |entrant| {
                self.entry(entrant, true, &|rule| self.worth(entrant, rule))
            });
        }
        // The figure that gives the order comes first.
        let mut metrics = Vec::from_iter(self.ranking.metrics.iter().enumerate());
        metrics.sort_by_key(|(at, _)| *at != self.by);
        for (at, metric) in metrics {
            let places = match at == self.by {
                true => self.telling_places(),
                false => metric.places(),
            };
            let mean = |rule: usize| mean(&self.ranking.scores[at][rule], metric, places);
            let heading = MetricWords::column(metric, &self.lexicon);
            table.figures(&heading, |entrant| {
                self.entry(entrant, at == self.by, &mean)
            });
        }
        table.captioned("")
    }

    /// Blank for a rule that is not ranked. The strongest are marked in the columns that `decide`.
    fn entry(&self, entrant: &Entrant, decides: bool, of: &dyn Fn(usize) -> Entry) -> Entry {
        let Ok(rule) = entrant.place else {
            return Entry::default();
        };
        let mut entry = of(rule);
        if decides && self.scores()[rule].rank == 1 && self.scores().iter().any(|it| it.rank > 1) {
            entry.tone = Tone::Marked;
        }
        entry
    }

    /// `2=` if it is shared.
    fn rank(&self, score: &Score) -> String {
        let alike = self.scores().iter().filter(|it| it.rank == score.rank);
        format!("{}{}", score.rank, only_if(alike.count() > 1, "="))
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
        let said = |changes: Vec<RuleChange>| in_a_row(in_brief(own, changes));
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
                let about = only_if(score.is_estimated && rule > 0, "≈");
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
        let usual = metric.places();
        (usual..usual + 2).find(tells).unwrap_or(usual + 2)
    }
}

fn mean(score: &Score, metric: &Metric, places: i32) -> Entry {
    let shown = figure::with_unit(&score.mean, metric, places);
    let is_rounded_estimate = luck::margin(&score.mean).is_some() && !shown.starts_with(['<', '>']);
    let about = if is_rounded_estimate { "≈" } else { "" };
    let value = score.mean.value().unwrap_or_default() * metric.scale();
    Entry::figure(format!("{about}{shown}"), value)
}

/// A cell has no room to spell out several formulas, so beside the roll they are only named.
fn in_brief(rule: &Rule, mut changes: Vec<RuleChange>) -> Vec<String> {
    let is_formula = |change: &RuleChange| {
        let ChangedPart::Named(name) = &change.subject else {
            return false;
        };
        name != "roll"
            && change.was.is_some()
            && rule.value(name).is_some_and(|it| it.number().is_none())
    };
    let formulas = changes.iter().filter(|it| is_formula(it));
    let formulas = Vec::from_iter(formulas.map(|change| format!("the {}", change.what)));
    if formulas.len() < 2 {
        return rule.changes_in_words(&changes);
    }
    let is_roll = |change: &mut RuleChange| change.subject == ChangedPart::Named("roll".into());
    let roll = changes
        .extract_if(.., is_roll)
        .last()
        .and_then(|_| rule.describe().roll());
    let own = rule.changes_in_words(&Vec::from_iter(
        changes.iter().filter(|it| is_formula(it)).cloned(),
    ));
    let mut said = rule.changes_in_words(&changes);
    said.retain(|change| !own.contains(change));
    said.splice(0..0, roll.map(|roll| format!("a roll of {roll}")));
    said.push(format!("its own formulas for {}", listed(formulas)));
    said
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
