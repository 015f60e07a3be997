//! Every word for a metric.

use super::lexicon::Lexicon;
use crate::metric::Metric;
use crate::rule::Words;
use crate::text::{capital, listed, thousands};

pub struct MetricWords {
    /// With no article: `chance of success`, `number destroyed in all`.
    pub noun: String,
    /// The same once it has been named: `chance`.
    pub short_noun: &'static str,
    /// What exactly is measured, for a reader who asks.
    pub meaning: String,
    /// `None` for a chance.
    counted: Option<Counted>,
}

/// What a mean counts, and what happens to those: `creatures` are `destroyed in an encounter`.
struct Counted {
    one: String,
    several: String,
    fate: String,
}

impl MetricWords {
    pub fn of(metric: &Metric, lexicon: &Lexicon) -> Self {
        let Words {
            creature,
            creatures,
            destroyed,
            ..
        } = &lexicon.words;
        let removed = lexicon.removed();
        let chance = |noun: &str, event: String| Self {
            noun: noun.into(),
            short_noun: "chance",
            meaning: format!("the chance that {event}"),
            counted: None,
        };
        let mean = |noun: String, fate: String| Self {
            noun,
            short_noun: "number",
            meaning: format!("the average number of {creatures} {fate}"),
            counted: Some(Counted {
                one: creature.clone(),
                several: creatures.clone(),
                fate,
            }),
        };
        let in_all = |state: &str| {
            let fate = format!("{state} in an encounter");
            mean(format!("number {state} in all"), fate)
        };
        let at_once =
            |state: &str| format!("at least one {creature} is {state} by the first attempt");
        match metric {
            // A stun is a success to its player, but not to this metric.
            Metric::Success if lexicon.only_effect().is_some() => {
                chance(&format!("chance that any are {removed}"), at_once(&removed))
            }
            Metric::Success => chance("chance of success", at_once(&removed)),
            Metric::Destroy if *destroyed == Words::default().destroyed => {
                chance("chance to destroy", at_once(destroyed))
            }
            Metric::Destroy => chance(
                &format!("chance that any are {destroyed}"),
                at_once(destroyed),
            ),
            Metric::Affected => mean(
                format!("number {removed} at the first try"),
                format!("{removed} by the first attempt"),
            ),
            Metric::Cleared if lexicon.is_of_fight => chance(
                &format!("chance that all are {}", lexicon.in_last_round()),
                format!("every {creature} is {}", lexicon.in_last_round()),
            ),
            Metric::Removed if lexicon.is_of_fight => mean(
                format!("number {}", lexicon.in_last_round()),
                lexicon.in_last_round(),
            ),
            Metric::Cleared => chance(
                "chance to clear the group",
                format!("every {creature} is {removed} before the attempts run out"),
            ),
            Metric::Removed => in_all(&removed),
            Metric::Destroyed => in_all(destroyed),
            Metric::Attempts => Self {
                noun: "number of attempts".into(),
                short_noun: "number",
                meaning: "the average number of attempts in an encounter".into(),
                counted: Some(Counted {
                    one: "attempt".into(),
                    several: "attempts".into(),
                    fate: "made in an encounter".into(),
                }),
            },
            Metric::Denied => Self {
                noun: format!("share of rounds that the {creatures} lose"),
                short_noun: "share",
                meaning: format!("the share of the fight's rounds that the {creatures} lose"),
                counted: None,
            },
            Metric::Named(name) => in_all(&lexicon.owner(name).noun(name)),
            Metric::Outcome(name) => {
                let title = lexicon.outcome(name.outcome());
                let event = format!("the first attempt's result is “{title}”");
                chance(&format!("chance of the result “{title}”"), event)
            }
        }
    }

    /// Such as `chance of success and chance to destroy`.
    pub fn nouns<'m>(metrics: impl IntoIterator<Item = &'m Metric>, lexicon: &Lexicon) -> String {
        listed(
            metrics
                .into_iter()
                .map(|metric| Self::of(metric, lexicon).noun),
        )
    }

    /// For a title, or the head of a row: `Chance of success`.
    pub fn heading(&self) -> String {
        capital(&self.noun)
    }

    /// The same where nothing else says that a mean is one: `Average number of attempts`.
    pub fn title(&self) -> String {
        match self.counted {
            Some(_) => format!("Average {}", self.noun),
            None => self.heading(),
        }
    }

    /// For the head of a narrow column: `Success`.
    pub fn column(metric: &Metric, lexicon: &Lexicon) -> String {
        let destroyed = &lexicon.words.destroyed;
        capital(&match metric {
            Metric::Success if lexicon.only_effect().is_some() => "any removed".into(),
            Metric::Success => "success".into(),
            Metric::Destroy => format!("any {destroyed}"),
            Metric::Affected => "removed at once".into(),
            Metric::Cleared if lexicon.is_of_fight => "all gone in last round".into(),
            Metric::Removed if lexicon.is_of_fight => "gone in last round".into(),
            Metric::Cleared => "group cleared".into(),
            Metric::Removed => "removed in all".into(),
            Metric::Destroyed => format!("{destroyed} in all"),
            Metric::Attempts => "attempts".into(),
            Metric::Denied => "rounds denied".into(),
            Metric::Named(name) => lexicon.owner(name).noun(name),
            Metric::Outcome(name) => lexicon.outcome(name.outcome()),
        })
    }

    /// For a chart's scale.
    pub fn unit(&self) -> String {
        match self.counted {
            Some(_) => "Average number".into(),
            None => capital(&format!("{} (%)", self.short_noun)),
        }
    }

    /// A clause that gives a mean, such as `19 of 30 creatures are turned, on average`.
    pub fn averages(&self, mean: &str, out_of: Option<f64>) -> String {
        let Some(Counted { one, several, fate }) = &self.counted else {
            return format!("the {} averages {mean}", self.noun);
        };
        let subject = match out_of {
            Some(all) if all > 1.0 => format!("of {} {several} are", thousands(all)),
            _ if mean == "1" => format!("{one} is"),
            _ => format!("{several} are"),
        };
        format!("on average, {mean} {subject} {fate}")
    }

    /// A clause that says how a figure has moved. `by` is such as `up to 10 points`, or `4.5`.
    pub fn moved(&self, by: &str, is_up: bool, is_one: bool) -> String {
        let Some(counted) = &self.counted else {
            return format!("the {} is {by} {}", self.noun, self.way(is_up));
        };
        let subject = match is_one {
            true => format!("{} is", counted.one),
            false => format!("{} are", counted.several),
        };
        format!("{by} {} {subject} {}", self.way(is_up), counted.fate)
    }

    pub fn way(&self, is_up: bool) -> &'static str {
        match (&self.counted, is_up) {
            (None, true) => "higher",
            (None, false) => "lower",
            (Some(_), true) => "more",
            (Some(_), false) => "fewer",
        }
    }
}
